///A game, with the solver that `game!` made from its rules.
struct Game {}
const _: () = {
    use gamedp::__private as __gd;
    use __gd::fallback::*;
    impl Game {
        /// The game with these inputs.
        #[must_use]
        fn new() -> Self {
            Self {}
        }
        #[doc(hidden)]
        fn start(&self) -> __gd::Result<::core::primitive::usize, __gd::Error>
        where
            for<'game> &'game Self: __gd::HasStart,
        {
            __gd::HasStart::absurd(self)
        }
        #[doc(hidden)]
        fn value(&self) -> __gd::Result<__gd::Outcome, __gd::Error>
        where
            for<'game> &'game Self: __gd::HasStart,
        {
            __gd::HasStart::absurd(self)
        }
        /// The value of a position, found in the least memory.
        ///
        /// # Errors
        /// When a rule fails at a position that the answer needs, or the work passes the
        /// default limits.
        fn value_at(
            &self,
            #[cfg(doc)]
            state: ::core::primitive::usize,
            #[cfg(not(doc))]
            __gd_state: ::core::primitive::usize,
        ) -> __gd::Result<__gd::Outcome, __gd::Error> {
            #[cfg(doc)]
            let __gd_state = state;
            __gd::Rules::value_at(self, __gd_state)
        }
        /// How the game is solved, and why.
        #[must_use]
        fn plan(&self) -> __gd::Plan {
            __gd::Rules::plan(self)
        }
        /// A solver that keeps its table between questions.
        #[must_use]
        fn solver(self) -> __gd::Solver<Self> {
            __gd::Rules::solver(self)
        }
        #[cfg_attr(not(debug_assertions), inline(always))]
        #[doc(hidden)]
        fn __gd_place(
            &self,
            __gd_raw0: __gd::i128,
            __gd_site: __gd::rules::Site,
        ) -> __gd::Result<
            __gd::arith::Placed<::core::primitive::usize>,
            __gd::rules::Stop,
        > {
            if let __gd::Some(__gd_beyond) = __gd::arith::below_zero(0, __gd_raw0) {
                return __gd::Ok(__gd::Err(__gd_beyond));
            }
            let __gd_raw0: ::core::primitive::usize = __gd::exact::fit(
                __gd_raw0,
                __gd_site,
            )?;
            __gd::Ok(__gd::Ok(__gd_raw0))
        }
    }
    #[automatically_derived]
    impl __gd::Rules for Game {
        type State = ::core::primitive::usize;
        type Value = __gd::Outcome;
        #[doc(hidden)]
        type Goal = __gd::goal::OutcomeGoal;
        #[doc(hidden)]
        type Key = Self::State;
        #[doc(hidden)]
        type Engine = __gd::heap::Heap<
            Self,
            __gd::table::Sweep<Self, 1, __gd::table::Scalar>,
        >;
        #[doc(hidden)]
        #[inline(always)]
        fn __expand<__GdVisitor: __gd::rules::Visitor<Self>>(
            &self,
            __gd_state: &Self::State,
            __gd_visitor: &mut __GdVisitor,
        ) -> __gd::Result<(), __gd::rules::Stop> {
            let n = (*__gd_state);
            let _ = (&n,);
            {
                for k in [1, 3, 4] {
                    if __GdVisitor::ARGS {
                        __gd_visitor.arg(0, __gd::arith::Probe(&k).arg());
                    }
                    if __GdVisitor::LABELS {
                        __gd_visitor.turn()?;
                        __gd_visitor.label(0, __gd::arith::Probe(&k).slot());
                    }
                    if k <= n {
                        let __gd_step = __gd::rules::Step::Next(
                            match self.__gd_place(__gd::exact::sub(n, k, 2)?, 1)? {
                                __gd::Ok(__gd_next) => __gd_next,
                                __gd::Err(__gd_beyond) => {
                                    return __gd::Err(__gd::rules::Stop::beyond(__gd_beyond, 1));
                                }
                            },
                        );
                        __gd_visitor.step(0, __gd::goal::NO_GAIN, __gd_step)?;
                    } else {
                        __gd_visitor.refused(0, 1, 1);
                    }
                }
            }
            __gd::Ok(())
        }
        #[doc(hidden)]
        #[inline(always)]
        fn __key<'game>(
            &self,
            __gd_state: &'game Self::State,
        ) -> __gd::Result<__gd::Cow<'game, Self::Key>, __gd::rules::Stop> {
            __gd::Ok(__gd::Cow::Borrowed(__gd_state))
        }
        #[doc(hidden)]
        #[inline(always)]
        fn __coordinates(__gd_key: &Self::Key) -> __gd::Option<__gd::search::Point> {
            __gd::arith::Probe(__gd_key).point()
        }
        #[doc(hidden)]
        fn __variables(__gd_state: &Self::State, __gd_each: __gd::rules::Each<'_>) {
            __gd_each(&(*__gd_state));
        }
        #[doc(hidden)]
        const HEAP: __gd::Result<__gd::usize, &'static __gd::primitive::str> = __gd::Ok(
            0,
        );
        #[doc(hidden)]
        const ANY_HEAP: __gd::bool = true;
        #[doc(hidden)]
        const TAKES: __gd::bool = true;
        #[doc(hidden)]
        #[inline]
        fn __numbering() -> __gd::Option<__gd::arith::Numbering<Self::State>> {
            __gd::arith::StateType::<Self::State>(__gd::PhantomData).numbering()
        }
        #[doc(hidden)]
        const OUTLINE: &'static __gd::rules::Outline = &__gd::rules::Outline {
            name: "Game",
            file: "",
            clauses: &["state: n;", "goal: outcome;"],
            variables: &[
                __gd::rules::Variable {
                    name: "n",
                    range: "",
                    line: 0,
                },
            ],
            players: &[],
            minimises: &[],
            moves: &[
                __gd::rules::MoveText {
                    name: "take",
                    named: true,
                    args: &["k"],
                    qualifiers: &["for k in [1, 3, 4]", "if k <= n"],
                    site: 0,
                    gain: "",
                    formula: "not V(n - k)",
                },
            ],
            terminals: &[],
            stuck: __gd::None,
            forever: false,
            sites: &[("n - k", 0), ("n - k", 0), ("n - k", 0)],
            plan: "bottom-up\n  table:   a cell for each position with n >= 0, n <= n', where n' is the position asked about\n  order:   by rising n\n  cost:    at most O(n) time and O(1) memory for `value_at`, where n is the table's side\n  why:     every move leads to a cell that comes earlier\n  uses:    search instead: a question that reaches few of the cells is searched; `Solver::engine` tells which answered\n  uses:    rolling window: a move goes back at most `4` in the order, and `value_at` keeps no more\n  uses:    period search: if the takes are a finite set, a proven period answers any larger heap\n  uses:    sieve: the lost heaps, a bit each, are shifted by each take to give the won ones",
            aperiodic: "",
        };
    }
    #[doc(hidden)]
    #[automatically_derived]
    impl __gd::table::Lattice<1> for Game {
        const HALF_SPACES: &'static [__gd::table::HalfSpace<1>] = &[
            __gd::table::HalfSpace {
                normal: [-1],
                fixed: true,
            },
            __gd::table::HalfSpace {
                normal: [1],
                fixed: false,
            },
        ];
        const FORCED: __gd::bool = false;
        const CALLS: __gd::bool = false;
        #[inline(always)]
        fn __point(__gd_state: &Self::State) -> [__gd::i64; 1] {
            let __gd_variables = [(*__gd_state) as __gd::i64];
            [__gd::formula::coordinate([1], __gd_variables)]
        }
        #[inline(always)]
        fn __state(
            &self,
            __gd_point: [__gd::i64; 1],
        ) -> __gd::Result<__gd::Option<Self::State>, __gd::rules::Stop> {
            let __gd::Some(__gd_part0) = __gd::formula::variable::<
                ::core::primitive::usize,
            >(__gd::formula::coordinate([1], __gd_point)) else {
                return __gd::Ok(__gd::None)
            };
            let __gd_state = __gd_part0;
            __gd::Ok(
                __gd::Rules::__admit(self, &__gd_state)?.is_none().then_some(__gd_state),
            )
        }
        #[inline]
        fn __bounds(
            &self,
            __gd_limits: &mut [__gd::i128],
        ) -> __gd::Result<__gd::Option<__gd::i128>, __gd::rules::Stop> {
            __gd_limits[0] = 0i128;
            __gd::Ok(__gd::Some(4i128))
        }
    }
    #[doc(hidden)]
    #[automatically_derived]
    impl __gd::heap::OneHeap for Game {
        type Values = __gd::heap::Outcomes;
        const NATURAL: __gd::bool = true;
        const OPEN: __gd::bool = false;
        const FROM: __gd::Option<__gd::i128> = __gd::Some(0i128);
        const LARGEST: __gd::i128 = 18446744073709551615i128;
        #[inline]
        fn __heap(__gd_state: &Self::State) -> __gd::i128 {
            __gd::formula::wide(*__gd_state)
        }
        fn __position(__gd_value: __gd::i128) -> __gd::Option<Self::State> {
            __gd::exact::fit::<::core::primitive::usize>(__gd_value, 0).ok()
        }
        fn __describe(
            &self,
            __gd_description: &mut __gd::heap::Description,
        ) -> __gd::Result<(), __gd::rules::Stop> {
            let __gd_domain = __gd_description
                .positions(
                    &__gd::heap::Test::All(
                        &[
                            __gd::heap::Test::Holds([1, 0, 0, 0i128]),
                            __gd::heap::Test::Holds([-1, 0, 0, 18446744073709551615i128]),
                        ],
                    ),
                )?;
            {
                for k in [1, 3, 4] {
                    let _ = (&k,);
                    let _ = __gd::arith::Typed(0 as __gd::primitive::usize, &(k))
                        .number();
                    __gd_description.turn()?;
                    let __gd_domain = __gd_description
                        .keep(
                            &__gd_domain,
                            &__gd::heap::Test::Holds([
                                1,
                                0,
                                0,
                                -__gd::arith::Probe(&k).number()?,
                            ]),
                        )?;
                    if !__gd_domain.is_empty() {
                        __gd_description
                            .add(
                                0,
                                &__gd_domain,
                                &__gd::heap::Test::All(&[]),
                                __gd::heap::Effect::Next([
                                    1,
                                    0,
                                    0,
                                    -__gd::arith::Probe(&k).number()?,
                                ]),
                            )?;
                    }
                }
            }
            __gd::Ok(())
        }
    }
};
