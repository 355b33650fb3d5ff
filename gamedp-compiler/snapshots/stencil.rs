///A game, with the solver that `game!` made from its rules.
pub struct Ends<'input> {
    piles: &'input [i32],
    __gd_marker: gamedp::__private::PhantomData<(&'input (),)>,
}
const _: () = {
    use gamedp::__private as __gd;
    use __gd::fallback::*;
    impl<'input> Ends<'input> {
        /// The game with these inputs.
        #[must_use]
        pub fn new(piles: &'input [i32]) -> Self {
            let __gd_field0: &'input [i32] = piles;
            Self {
                piles: __gd_field0,
                __gd_marker: __gd::PhantomData,
            }
        }
        /// The opening position.
        ///
        /// # Errors
        /// When the `start` clause fails, or gives a position beyond an edge.
        pub fn start(
            &self,
        ) -> __gd::Result<
            (::core::primitive::usize, ::core::primitive::usize),
            __gd::Error,
        > {
            let piles = self.piles;
            let _ = (&piles,);
            __gd::rules::start(
                self,
                __gd::formula::attempt(|| {
                    let __gd_start: (
                        ::core::primitive::usize,
                        ::core::primitive::usize,
                    ) = (0, __gd::arith::Checked(piles.len(), 1).minus(0)?);
                    __gd::Ok(__gd_start)
                }),
            )
        }
        /// The value of the opening position.
        ///
        /// # Errors
        /// When a rule fails at a position that the answer needs, or the work passes the
        /// default limits.
        pub fn value(&self) -> __gd::Result<__gd::i64, __gd::Error> {
            __gd::Rules::value_at(self, Self::start(self)?)
        }
        /// The value of a position, found in the least memory.
        ///
        /// # Errors
        /// When a rule fails at a position that the answer needs, or the work passes the
        /// default limits.
        pub fn value_at(
            &self,
            #[cfg(doc)]
            state: (::core::primitive::usize, ::core::primitive::usize),
            #[cfg(not(doc))]
            __gd_state: (::core::primitive::usize, ::core::primitive::usize),
        ) -> __gd::Result<__gd::i64, __gd::Error> {
            #[cfg(doc)]
            let __gd_state = state;
            __gd::Rules::value_at(self, __gd_state)
        }
        /// How the game is solved, and why.
        #[must_use]
        pub fn plan(&self) -> __gd::Plan {
            __gd::Rules::plan(self)
        }
        /// A solver that keeps its table between questions.
        #[must_use]
        pub fn solver(self) -> __gd::Solver<Self> {
            __gd::Rules::solver(self)
        }
        #[cfg_attr(not(debug_assertions), inline(always))]
        #[doc(hidden)]
        fn __gd_place(
            &self,
            (__gd_raw0, __gd_raw1): (__gd::i128, __gd::i128),
            __gd_site: __gd::rules::Site,
        ) -> __gd::Result<
            __gd::arith::Placed<(::core::primitive::usize, ::core::primitive::usize)>,
            __gd::rules::Stop,
        > {
            if let __gd::Some(__gd_beyond) = __gd::arith::below_zero(0, __gd_raw0) {
                return __gd::Ok(__gd::Err(__gd_beyond));
            }
            if let __gd::Some(__gd_beyond) = __gd::arith::below_zero(1, __gd_raw1) {
                return __gd::Ok(__gd::Err(__gd_beyond));
            }
            let __gd_raw0: ::core::primitive::usize = __gd::exact::fit(
                __gd_raw0,
                __gd_site,
            )?;
            let __gd_raw1: ::core::primitive::usize = __gd::exact::fit(
                __gd_raw1,
                __gd_site,
            )?;
            __gd::Ok(__gd::Ok((__gd_raw0, __gd_raw1)))
        }
    }
    #[automatically_derived]
    impl<'input> __gd::Rules for Ends<'input> {
        type State = (::core::primitive::usize, ::core::primitive::usize);
        type Value = __gd::i64;
        #[doc(hidden)]
        type Goal = __gd::goal::MarginGoal;
        #[doc(hidden)]
        type Key = Self::State;
        #[doc(hidden)]
        type Engine = __gd::table::Sweep<Self, 2, __gd::table::Vector<2, 2>>;
        #[doc(hidden)]
        #[inline(always)]
        fn __expand<__GdVisitor: __gd::rules::Visitor<Self>>(
            &self,
            __gd_state: &Self::State,
            __gd_visitor: &mut __GdVisitor,
        ) -> __gd::Result<(), __gd::rules::Stop> {
            let piles = self.piles;
            let _ = (&piles,);
            let i = __gd_state.0;
            let j = __gd_state.1;
            let _ = (&i, &j);
            if i == j {
                __gd_visitor.entry(0);
                __gd_visitor
                    .over(
                        __gd::exact::fit::<
                            __gd::i64,
                        >(
                            __gd::exact::of(
                                piles[__gd::arith::Indexing(&piles, i).check(3)?],
                                4,
                            )?,
                            5,
                        )?,
                    );
                return __gd::Ok(());
            }
            {
                let __gd_step = __gd::rules::Step::Next(
                    match self
                        .__gd_place(
                            (
                                __gd::exact::add(i, 1i128, 7)?,
                                {
                                    let __gd_value: ::core::primitive::usize = j.clone();
                                    __gd_value as __gd::i128
                                },
                            ),
                            6,
                        )?
                    {
                        __gd::Ok(__gd_next) => __gd_next,
                        __gd::Err(__gd_beyond) => {
                            return __gd::Err(__gd::rules::Stop::beyond(__gd_beyond, 6));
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
                                    piles[__gd::arith::Indexing(&piles, i).check(8)?],
                                    9,
                                )?,
                                10,
                            )?,
                            opponent: 0,
                        },
                        __gd_step,
                    )?;
            }
            {
                let __gd_step = __gd::rules::Step::Next(
                    match self
                        .__gd_place(
                            (
                                {
                                    let __gd_value: ::core::primitive::usize = i.clone();
                                    __gd_value as __gd::i128
                                },
                                __gd::exact::sub(j, 1i128, 12)?,
                            ),
                            11,
                        )?
                    {
                        __gd::Ok(__gd_next) => __gd_next,
                        __gd::Err(__gd_beyond) => {
                            return __gd::Err(__gd::rules::Stop::beyond(__gd_beyond, 11));
                        }
                    },
                );
                __gd_visitor
                    .step(
                        1,
                        __gd::goal::Gain {
                            mover: __gd::exact::fit::<
                                __gd::i64,
                            >(
                                __gd::exact::of(
                                    piles[__gd::arith::Indexing(&piles, j).check(13)?],
                                    14,
                                )?,
                                15,
                            )?,
                            opponent: 0,
                        },
                        __gd_step,
                    )?;
            }
            __gd::Ok(())
        }
        #[doc(hidden)]
        #[inline(always)]
        fn __doubts<__GdVisitor: __gd::rules::Visitor<Self>>(
            &self,
        ) -> __gd::rules::Doubts {
            let __gd_facts = if !(__gd::belief::Same::<i32, __gd::primitive::i32>::NEW
                .is_same())
            {
                __gd::Some(
                    "memoized\n  table:   a hash table by position\n  order:   depth first from the position asked about\n  cost:    a small multiple of the reachable moves at most, and often far less\n  why:     `i32` is not the standard type; rename yours\n  uses:    array table: an array takes over from the hash table once the keys prove dense\n  uses:    pruning: alpha-beta with learned move ordering runs in turns with the plain search, and the one that is ahead gets most of the time",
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
            __gd_each(&__gd_state.0);
            __gd_each(&__gd_state.1);
        }
        #[doc(hidden)]
        const OUTLINE: &'static __gd::rules::Outline = &__gd::rules::Outline {
            name: "Ends",
            file: "",
            clauses: &[
                "state: (i, j);",
                "start: (0, piles.len() - 1);",
                "goal: margin;",
            ],
            variables: &[
                __gd::rules::Variable {
                    name: "i",
                    range: "",
                    line: 0,
                },
                __gd::rules::Variable {
                    name: "j",
                    range: "",
                    line: 0,
                },
            ],
            players: &[],
            minimises: &[],
            moves: &[
                __gd::rules::MoveText {
                    name: "left",
                    named: true,
                    args: &[],
                    qualifiers: &[],
                    site: 1,
                    gain: "piles[i]",
                    formula: "piles[i] - V(i + 1, j)",
                },
                __gd::rules::MoveText {
                    name: "right",
                    named: true,
                    args: &[],
                    qualifiers: &[],
                    site: 2,
                    gain: "piles[j]",
                    formula: "piles[j] - V(i, j - 1)",
                },
            ],
            terminals: &[("i == j", "piles[i]")],
            stuck: __gd::None,
            forever: false,
            sites: &[
                ("piles.len() - 1", 0),
                ("(i + 1, j)", 0),
                ("(i, j - 1)", 0),
                ("piles[i]", 0),
                ("piles[i]", 0),
                ("piles[i]", 0),
                ("(i + 1, j)", 0),
                ("i + 1", 0),
                ("piles[i]", 0),
                ("piles[i]", 0),
                ("piles[i]", 0),
                ("(i, j - 1)", 0),
                ("j - 1", 0),
                ("piles[j]", 0),
                ("piles[j]", 0),
                ("piles[j]", 0),
            ],
            plan: "bottom-up\n  table:   a cell for each position with j - i >= 0, i >= 0, j >= 0, i >= i', j <= j', j - i <= j' - i', where (i', j') is the position asked about\n  order:   by rising j - i, then by rising i\n  cost:    O(n^2) time and O(n) memory for `value_at`, where n is the table's side\n  why:     every move leads to a cell that comes earlier\n  uses:    search instead: a question that reaches few of the cells is searched; `Solver::engine` tells which answered\n  uses:    rolling window: a move goes back at most `1` in the order, and `value_at` keeps no more\n  uses:    vector code: cells of equal j - i are filled with SIMD, in the narrowest lanes that cannot overflow\n  uses:    cache tiles: `value_at` carries four levels per pass in registers, a strip of the row in each lane",
            aperiodic: "its goal is not `outcome` or `grundy`",
        };
    }
    #[doc(hidden)]
    #[automatically_derived]
    impl<'input> __gd::table::Lattice<2> for Ends<'input> {
        const HALF_SPACES: &'static [__gd::table::HalfSpace<2>] = &[
            __gd::table::HalfSpace {
                normal: [-1, 0],
                fixed: true,
            },
            __gd::table::HalfSpace {
                normal: [0, -1],
                fixed: true,
            },
            __gd::table::HalfSpace {
                normal: [-1, -1],
                fixed: true,
            },
            __gd::table::HalfSpace {
                normal: [0, -1],
                fixed: false,
            },
            __gd::table::HalfSpace {
                normal: [1, 1],
                fixed: false,
            },
            __gd::table::HalfSpace {
                normal: [1, 0],
                fixed: false,
            },
        ];
        const FORCED: __gd::bool = false;
        const CALLS: __gd::bool = false;
        #[inline(always)]
        fn __point(__gd_state: &Self::State) -> [__gd::i64; 2] {
            let __gd_variables = [__gd_state.0 as __gd::i64, __gd_state.1 as __gd::i64];
            [
                __gd::formula::coordinate([-1, 1], __gd_variables),
                __gd::formula::coordinate([1, 0], __gd_variables),
            ]
        }
        #[inline(always)]
        fn __state(
            &self,
            __gd_point: [__gd::i64; 2],
        ) -> __gd::Result<__gd::Option<Self::State>, __gd::rules::Stop> {
            let __gd::Some(__gd_part0) = __gd::formula::variable::<
                ::core::primitive::usize,
            >(__gd::formula::coordinate([0, 1], __gd_point)) else {
                return __gd::Ok(__gd::None)
            };
            let __gd::Some(__gd_part1) = __gd::formula::variable::<
                ::core::primitive::usize,
            >(__gd::formula::coordinate([1, 1], __gd_point)) else {
                return __gd::Ok(__gd::None)
            };
            let __gd_state = (__gd_part0, __gd_part1);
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
            let _ = (&piles,);
            __gd_limits[0] = 0i128;
            __gd_limits[1] = 0i128;
            __gd_limits[2] = 0i128;
            __gd::Ok(__gd::Some(1i128))
        }
    }
    #[doc(hidden)]
    #[automatically_derived]
    impl<'input> __gd::table::Inside<2> for Ends<'input> {
        fn __interior(
            &self,
        ) -> __gd::Result<__gd::Vec<([__gd::i64; 2], __gd::i128)>, __gd::rules::Stop> {
            let piles = self.piles;
            let _ = (&piles,);
            __gd::Ok(
                <[_]>::to_vec(
                    &[
                        ([0, 1], 18446744073709551614i128),
                        (
                            [0, 1],
                            (__gd::arith::Place::of(&self.piles).items().len()
                                as __gd::i128) - 1i128,
                        ),
                        ([-1, -1], -1i128),
                        (
                            [1, 1],
                            (__gd::arith::Place::of(&self.piles).items().len()
                                as __gd::i128) - 1i128,
                        ),
                        ([-1, 0], -1i128),
                    ],
                ),
            )
        }
    }
    #[doc(hidden)]
    #[automatically_derived]
    impl<'input> __gd::table::Stencil<2, 2, 2> for Ends<'input> {
        const TILED: __gd::bool = true;
        const STEPS: [[__gd::i64; 2]; 2] = [[-1, 1], [-1, 0]];
        const TERMS: [__gd::table::Term<2>; 2] = [
            __gd::table::Term {
                step: 0,
                form: [0, 1],
            },
            __gd::table::Term {
                step: 1,
                form: [1, 1],
            },
        ];
        #[inline(always)]
        fn __cell<__GdLane: __gd::goal::Lane>(
            __gd_next: [__GdLane; 2],
            __gd_term: [__GdLane; 2],
        ) -> __GdLane {
            __GdLane::best([
                __gd_term[0].minus(__gd_next[0]),
                __gd_term[1].minus(__gd_next[1]),
            ])
        }
        #[inline]
        fn __term(
            &self,
            __gd_index: __gd::usize,
            __gd_at: __gd::i128,
        ) -> __gd::Result<__gd::goal::Gain, __gd::rules::Stop> {
            let piles = self.piles;
            let _ = (&piles,);
            match __gd_index {
                0 => {
                    __gd::formula::gain(
                        __gd::arith::Place::of(&self.piles).at(__gd_at).load()?,
                        0i128,
                    )
                }
                1 => {
                    __gd::formula::gain(
                        __gd::arith::Place::of(&self.piles).at(__gd_at).load()?,
                        0i128,
                    )
                }
                _ => __gd::Ok(__gd::goal::NO_GAIN),
            }
        }
    }
};
