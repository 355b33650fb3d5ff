///A game, with the solver that `game!` made from its rules.
struct Front<'input> {
    piles: &'input [i32],
    __gd_totals0: gamedp::__private::arith::Prefix,
    most: usize,
    __gd_marker: gamedp::__private::PhantomData<(&'input (),)>,
}
const _: () = {
    use gamedp::__private as __gd;
    use __gd::fallback::*;
    impl<'input> Front<'input> {
        /// The game with these inputs.
        #[must_use]
        fn new(piles: &'input [i32], most: usize) -> Self {
            let __gd_field0: &'input [i32] = piles;
            let __gd_totals0 = __gd::arith::Prefix::new(&__gd_field0);
            let __gd_field1: usize = most;
            Self {
                piles: __gd_field0,
                __gd_totals0,
                most: __gd_field1,
                __gd_marker: __gd::PhantomData,
            }
        }
        #[doc(hidden)]
        fn start(&self) -> __gd::Result<::core::primitive::usize, __gd::Error>
        where
            for<'game> &'game Self: __gd::HasStart,
        {
            __gd::HasStart::absurd(self)
        }
        #[doc(hidden)]
        fn value(&self) -> __gd::Result<__gd::i64, __gd::Error>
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
        ) -> __gd::Result<__gd::i64, __gd::Error> {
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
            let piles = self.piles;
            let most = self.most;
            let _ = (&piles, &most);
            if let __gd::Some(__gd_beyond) = __gd::arith::below_zero(0, __gd_raw0) {
                return __gd::Ok(__gd::Err(__gd_beyond));
            }
            if let __gd::Some(__gd_beyond) = __gd::arith::outside(
                0,
                __gd_raw0,
                __gd::arith::ends::<
                    __gd::i128,
                >(&(0i128..=__gd::exact::of(piles.len(), 1)?)),
            ) {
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
    impl<'input> __gd::Rules for Front<'input> {
        type State = ::core::primitive::usize;
        type Value = __gd::i64;
        #[doc(hidden)]
        type Goal = __gd::goal::MarginGoal;
        #[doc(hidden)]
        type Key = Self::State;
        #[doc(hidden)]
        type Engine = __gd::table::Sweep<Self, 1, __gd::table::Scalar>;
        #[doc(hidden)]
        #[inline(always)]
        fn __expand<__GdVisitor: __gd::rules::Visitor<Self>>(
            &self,
            __gd_state: &Self::State,
            __gd_visitor: &mut __GdVisitor,
        ) -> __gd::Result<(), __gd::rules::Stop> {
            let piles = self.piles;
            let most = self.most;
            let _ = (&piles, &most);
            let i = (*__gd_state);
            let _ = (&i,);
            {
                if __GdVisitor::INTERVALS {
                    '__gd_piece: {
                        let __gd_span = __gd::table::Span::ALL;
                        let __gd_span = __gd_span.at_least(1i128);
                        let __gd_span = __gd_span
                            .at_most(__gd::arith::Probe(&self.most).number()?);
                        let __gd_span = __gd_span
                            .at_most(
                                (__gd::arith::Place::of(&self.piles).items().len()
                                    as __gd::i128) - ((*__gd_state) as __gd::i128),
                            );
                        if __gd_span.is_empty() {
                            break '__gd_piece;
                        }
                        let __gd_interval = __gd::table::Interval {
                            line: 0,
                            origin: [0i128],
                            span: __gd_span
                                .reversed()
                                .shifted(-((*__gd_state) as __gd::i128)),
                        };
                        __gd_visitor
                            .interval(
                                __gd_interval,
                                __gd::formula::gain(
                                    -self.__gd_totals0.total(((*__gd_state) as __gd::i128))?,
                                    0i128,
                                )?,
                                #[inline(always)]
                                |__gd_at| __gd::formula::gain(
                                    self.__gd_totals0.total(-__gd_at)?,
                                    0i128,
                                ),
                            )?;
                    }
                } else {
                    let mut __gd_steps = __gd::arith::Steps::new(1..=most, 4)?;
                    if __gd::rules::may_clamp(self, false) {
                        if let __gd::Ok(__gd_end) = __gd::formula::attempt(|| {
                            let __gd_end = (__gd::arith::Place::of(&self.piles)
                                .items()
                                .len() as __gd::i128) - __gd::arith::Probe(&i).number()?;
                            __gd::Ok(__gd_end)
                        }) {
                            __gd_visitor.clamp(0, &mut __gd_steps, __gd_end, true);
                        }
                    }
                    let mut __gd_steps = __gd::arith::Counter::new(__gd_steps);
                    while let __gd::Some(__gd_item) = __gd_steps.up(4)? {
                        let k = __gd_item;
                        if __GdVisitor::ARGS {
                            __gd_visitor.arg(0, __gd::arith::Probe(&k).arg());
                        }
                        if __GdVisitor::LABELS {
                            __gd_visitor.turn()?;
                            __gd_visitor.label(0, __gd::arith::Probe(&k).slot());
                        }
                        '__gd_move: {
                            let __gd_step = __gd::rules::Step::Next(
                                match self.__gd_place(__gd::exact::add(i, k, 6)?, 5)? {
                                    __gd::Ok(__gd_next) => __gd_next,
                                    __gd::Err(__gd_beyond) => {
                                        __gd_visitor.dropped(0, __gd_beyond);
                                        break '__gd_move;
                                    }
                                },
                            );
                            __gd_visitor
                                .step(
                                    0,
                                    __gd::goal::Gain {
                                        mover: __gd::exact::fit::<
                                            __gd::i64,
                                        >(
                                            __gd::exact::of(
                                                self
                                                    .__gd_totals0
                                                    .sum(&piles, i..__gd::arith::Checked(i, k).plus(8)?, 7)?,
                                                9,
                                            )?,
                                            10,
                                        )?,
                                        opponent: 0,
                                    },
                                    __gd_step,
                                )?;
                        }
                    }
                }
            }
            __gd::Ok(())
        }
        #[doc(hidden)]
        #[inline]
        fn __admit(
            &self,
            __gd_state: &Self::State,
        ) -> __gd::Result<__gd::Option<__gd::rules::Beyond>, __gd::rules::Stop> {
            __gd::Ok(
                self
                    .__gd_place(
                        {
                            let __gd_part0: ::core::primitive::usize = __gd::Clone::clone(
                                &(*__gd_state),
                            );
                            __gd_part0 as __gd::i128
                        },
                        3,
                    )?
                    .err(),
            )
        }
        #[doc(hidden)]
        #[inline(always)]
        fn __doubts<__GdVisitor: __gd::rules::Visitor<Self>>(
            &self,
        ) -> __gd::rules::Doubts {
            let __gd_type0 = __gd::belief::TypeOf::new();
            let __gd_type1 = __gd::belief::TypeOf::new();
            __gd::belief::unused(|
                __gd_state: &Self::State,
                __gd_visitor: &mut __GdVisitor|
            {
                let piles = self.piles;
                let most = self.most;
                let _ = (&piles, &most);
                let _ = __gd::arith::ends::<
                    __gd::i128,
                >(
                    &(0i128..=__gd::exact::of(
                        (
                            {
                                if false {
                                    match (&(piles),) {
                                        (__gd_receiver,) => {
                                            use __gd::belief::markers::*;
                                            __gd_type1.note(&(*__gd_type0.boxed(__gd_receiver)).len());
                                        }
                                    }
                                    __gd::belief::never()
                                }
                            },
                            piles.len(),
                        )
                            .1,
                        0,
                    )?),
                );
                let i = (*__gd_state);
                let _ = (&i,);
                {
                    let __gd_steps = __gd::arith::Steps::new(1..=most, 0)?;
                    let mut __gd_steps = __gd::arith::Counter::new(__gd_steps);
                    while let __gd::Some(__gd_item) = __gd_steps.up(0)? {
                        let k = __gd_item;
                        if __GdVisitor::ARGS {
                            __gd_visitor.arg(0, __gd::arith::Probe(&k).arg());
                        }
                        if __GdVisitor::LABELS {
                            __gd_visitor.turn()?;
                            __gd_visitor.label(0, __gd::arith::Probe(&k).slot());
                        }
                        '__gd_move: {
                            let __gd_step = __gd::rules::Step::Next(
                                match self.__gd_place(__gd::exact::add(i, k, 0)?, 0)? {
                                    __gd::Ok(__gd_next) => __gd_next,
                                    __gd::Err(__gd_beyond) => {
                                        __gd_visitor.dropped(0, __gd_beyond);
                                        break '__gd_move;
                                    }
                                },
                            );
                            __gd_visitor
                                .step(
                                    0,
                                    __gd::goal::Gain {
                                        mover: __gd::exact::fit::<
                                            __gd::i64,
                                        >(
                                            __gd::exact::of(
                                                self
                                                    .__gd_totals0
                                                    .sum(&piles, i..__gd::arith::Checked(i, k).plus(0)?, 0)?,
                                                0,
                                            )?,
                                            0,
                                        )?,
                                        opponent: 0,
                                    },
                                    __gd_step,
                                )?;
                        }
                    }
                }
                __gd::Ok(())
            });
            let __gd_facts = if !(__gd::belief::Same::<i32, __gd::primitive::i32>::NEW
                .is_same())
            {
                __gd::Some(
                    "memoized\n  table:   a hash table by position\n  order:   depth first from the position asked about\n  cost:    a small multiple of the reachable moves at most, and often far less\n  why:     `i32` is not the standard type; rename yours\n  uses:    array table: an array takes over from the hash table once the keys prove dense\n  uses:    pruning: alpha-beta with learned move ordering runs in turns with the plain search, and the one that is ahead gets most of the time",
                )
            } else if !(__gd::belief::Same::<usize, __gd::primitive::usize>::NEW
                .is_same())
            {
                __gd::Some(
                    "memoized\n  table:   a hash table by position\n  order:   depth first from the position asked about\n  cost:    a small multiple of the reachable moves at most, and often far less\n  why:     `usize` is not the standard type; rename yours\n  uses:    array table: an array takes over from the hash table once the keys prove dense\n  uses:    pruning: alpha-beta with learned move ordering runs in turns with the plain search, and the one that is ahead gets most of the time",
                )
            } else if !(__gd_type0
                .owns(
                    __gd::belief::SLICE | __gd::belief::COLLECTION | __gd::belief::VEC
                        | __gd::belief::TEXT | __gd::belief::RANGE,
                    __gd_type1.is_unclaimed(),
                ))
            {
                __gd::Some(
                    "memoized\n  table:   a hash table by position\n  order:   depth first from the position asked about\n  cost:    a small multiple of the reachable moves at most, and often far less\n  why:     `piles.len()` looks like a standard function, but is your own; rename it\n  uses:    array table: an array takes over from the hash table once the keys prove dense\n  uses:    pruning: alpha-beta with learned move ordering runs in turns with the plain search, and the one that is ahead gets most of the time",
                )
            } else {
                __gd::None
            };
            let __gd_calls = { __gd::None };
            __gd::rules::Doubts {
                facts: __gd_facts,
                calls: __gd_calls,
            }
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
        const OUTLINE: &'static __gd::rules::Outline = &__gd::rules::Outline {
            name: "Front",
            file: "",
            clauses: &["state: i in 0..=piles.len();", "goal: margin;"],
            variables: &[
                __gd::rules::Variable {
                    name: "i",
                    range: "0..=piles.len()",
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
                    qualifiers: &["for k in 1..=most"],
                    site: 2,
                    gain: "sum(piles[i..i + k])",
                    formula: "sum(piles[i..i + k]) - V(i + k)",
                },
            ],
            terminals: &[],
            stuck: __gd::None,
            forever: false,
            sites: &[
                ("0", 0),
                ("piles.len()", 0),
                ("try i + k", 0),
                ("0..=piles.len()", 0),
                ("1..=most", 0),
                ("i + k", 0),
                ("i + k", 0),
                ("sum(piles[i..i + k])", 0),
                ("i + k", 0),
                ("sum(piles[i..i + k])", 0),
                ("sum(piles[i..i + k])", 0),
            ],
            plan: "bottom-up\n  table:   a cell for each position with i <= piles.len(), i >= 0, i >= i', where i' is the position asked about\n  order:   by falling i\n  cost:    O(n) time and O(w) memory for `value_at`, where n is the table's side, w is the window\n  why:     every move leads to a cell that comes earlier\n  uses:    search instead: a question that reaches few of the cells is searched; `Solver::engine` tells which answered\n  uses:    rolling window: a move goes back at most `most` in the order, and `value_at` keeps no more\n  uses:    sliding window: the targets of `take` are an interval, whose maximum is kept up in amortised constant time per position, while its ends move one way\n  uses:    clamped loop: `k` skips the values for which the move cannot exist\n  uses:    prefix sums: `sum` over `piles` takes constant time",
            aperiodic: "its goal is not `outcome` or `grundy`",
        };
    }
    #[doc(hidden)]
    #[automatically_derived]
    impl<'input> __gd::table::Lattice<1> for Front<'input> {
        const HALF_SPACES: &'static [__gd::table::HalfSpace<1>] = &[
            __gd::table::HalfSpace {
                normal: [-1],
                fixed: true,
            },
            __gd::table::HalfSpace {
                normal: [1],
                fixed: true,
            },
            __gd::table::HalfSpace {
                normal: [1],
                fixed: false,
            },
        ];
        const LINES: &'static [__gd::table::WindowLine<1>] = &[
            __gd::table::WindowLine {
                direction: [1],
                pivot: 0,
                live: 0,
                again: false,
            },
        ];
        const FORCED: __gd::bool = false;
        const CALLS: __gd::bool = false;
        #[inline(always)]
        fn __point(__gd_state: &Self::State) -> [__gd::i64; 1] {
            let __gd_variables = [(*__gd_state) as __gd::i64];
            [__gd::formula::coordinate([-1], __gd_variables)]
        }
        #[inline(always)]
        fn __state(
            &self,
            __gd_point: [__gd::i64; 1],
        ) -> __gd::Result<__gd::Option<Self::State>, __gd::rules::Stop> {
            let __gd::Some(__gd_part0) = __gd::formula::variable::<
                ::core::primitive::usize,
            >(__gd::formula::coordinate([-1], __gd_point)) else {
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
            let piles = self.piles;
            let most = self.most;
            let _ = (&piles, &most);
            __gd_limits[0] = (__gd::arith::Place::of(&self.piles).items().len()
                as __gd::i128);
            __gd_limits[1] = 0i128;
            __gd::Ok(__gd::Some(__gd::arith::Probe(&self.most).number()?))
        }
    }
};
