///A game, with the solver that `game!` made from its rules.
pub struct Ends<'input> {
    piles: &'input [i32],
    __gd_borrows: gamedp::__private::PhantomData<(&'input (),)>,
}
const _: () = {
    use gamedp::__private as __gd;
    use __gd::fallback::*;
    impl<'input> Ends<'input> {
        /// The game with these inputs.
        #[must_use]
        pub fn new(piles: &'input [i32]) -> Self {
            Self {
                piles,
                __gd_borrows: __gd::PhantomData,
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
            __gd::rules::start(
                self,
                __gd::formula::attempt(|| {
                    let piles = self.piles;
                    let _ = (&piles,);
                    let __gd_start: (
                        ::core::primitive::usize,
                        ::core::primitive::usize,
                    ) = (0, __gd::at(__gd::arith::Checked(piles.len(), 1).minus(), 0)?);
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
            __gd::Ok({
                let __gd_result = (
                    __gd::exact::fit::<::core::primitive::usize>(__gd_raw0)?,
                    __gd::exact::fit::<::core::primitive::usize>(__gd_raw1)?,
                );
                __gd::Ok(__gd_result)
            })
        }
        #[doc(hidden)]
        #[inline(always)]
        fn __gd_coordinates(
            __gd_state: &(::core::primitive::usize, ::core::primitive::usize),
        ) -> [__gd::i64; 2] {
            __gd::formula::transform(
                &[[-1, 1], [1, 0]],
                [__gd_state.0 as __gd::i64, __gd_state.1 as __gd::i64],
            )
        }
    }
    #[automatically_derived]
    impl<'input> __gd::Rules for Ends<'input> {
        type State = (::core::primitive::usize, ::core::primitive::usize);
        type Value = __gd::i64;
    }
    #[doc(hidden)]
    #[automatically_derived]
    impl<'input> __gd::rules::Game for Ends<'input> {
        type Position = (::core::primitive::usize, ::core::primitive::usize);
        type Payoff = __gd::i64;
        type Goal = __gd::goal::MarginGoal;
        type Key = Self::Position;
        #[inline(always)]
        fn __expand<__GdVisitor: __gd::rules::Visitor<Self>>(
            &self,
            __gd_state: &Self::Position,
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
                        __gd::at(
                            __gd::exact::fit::<
                                __gd::i64,
                            >(
                                __gd::at(
                                    __gd::exact::exact(
                                        piles[__gd::at(
                                            __gd::arith::Indexing(&piles, i).check(),
                                            3,
                                        )?],
                                    ),
                                    4,
                                )?,
                            ),
                            5,
                        )?,
                    );
                return __gd::Ok(());
            }
            let __gd_step: __gd::goal::Step<_, __gd::i64> = __gd::goal::Step::Next(
                match self
                    .__gd_place((
                        __gd::at(__gd::exact::add(i, 1i128), 6)?,
                        __gd::arith::wide::<::core::primitive::usize>(j),
                    ))
                {
                    __gd::Ok(__gd::Ok(__gd_next)) => __gd_next,
                    __gd::Ok(__gd::Err(__gd_beyond)) => {
                        return __gd::Err(
                            __gd::rules::Stop::beyond(__gd_beyond).located(7),
                        );
                    }
                    __gd::Err(__gd_stop) => return __gd::Err(__gd_stop.located(7)),
                },
            );
            __gd::at(
                __gd_visitor
                    .step(
                        0,
                        <__gd::i64 as __gd::goal::Value>::scores(
                            __gd::at(
                                __gd::exact::fit::<
                                    __gd::i64,
                                >(
                                    __gd::at(
                                        __gd::exact::exact(
                                            piles[__gd::at(
                                                __gd::arith::Indexing(&piles, i).check(),
                                                8,
                                            )?],
                                        ),
                                        9,
                                    )?,
                                ),
                                10,
                            )?,
                        ),
                        __gd_step,
                    ),
                11,
            )?;
            let __gd_step: __gd::goal::Step<_, __gd::i64> = __gd::goal::Step::Next(
                match self
                    .__gd_place((
                        __gd::arith::wide::<::core::primitive::usize>(i),
                        __gd::at(__gd::exact::sub(j, 1i128), 12)?,
                    ))
                {
                    __gd::Ok(__gd::Ok(__gd_next)) => __gd_next,
                    __gd::Ok(__gd::Err(__gd_beyond)) => {
                        return __gd::Err(
                            __gd::rules::Stop::beyond(__gd_beyond).located(13),
                        );
                    }
                    __gd::Err(__gd_stop) => return __gd::Err(__gd_stop.located(13)),
                },
            );
            __gd::at(
                __gd_visitor
                    .step(
                        1,
                        <__gd::i64 as __gd::goal::Value>::scores(
                            __gd::at(
                                __gd::exact::fit::<
                                    __gd::i64,
                                >(
                                    __gd::at(
                                        __gd::exact::exact(
                                            piles[__gd::at(
                                                __gd::arith::Indexing(&piles, j).check(),
                                                14,
                                            )?],
                                        ),
                                        15,
                                    )?,
                                ),
                                16,
                            )?,
                        ),
                        __gd_step,
                    ),
                17,
            )?;
            __gd::Ok(())
        }
        #[inline(always)]
        fn __failed_assumptions<__GdVisitor: __gd::rules::Visitor<Self>>(
            &self,
        ) -> __gd::rules::FailedAssumptions {
            let __gd_facts = if !(__gd::belief::Same::<i32, __gd::primitive::i32>::NEW
                .is_same())
            {
                __gd::Some(
                    "memoized\n  table:   a hash table by position\n  order:   depth first from the position asked about\n  cost:    a small multiple of the reachable moves at most, and often far less\n  why:     `i32` is not the standard type; rename yours\n  uses:    array table: an array takes over from the hash table once the keys prove dense\n  uses:    pruning: alpha-beta skips the moves that cannot change the answer, and learns in which order to try the rest",
                )
            } else {
                __gd::None
            };
            let __gd_calls = { __gd::None };
            let __gd_pattern = { __gd::None };
            let __gd_panics: __gd::Option<&__gd::primitive::str> = __gd::Some("");
            __gd::rules::FailedAssumptions {
                facts: __gd_facts,
                calls: __gd_calls,
                pattern: __gd_pattern,
                is_harmless: __gd_panics.is_none(),
            }
        }
        #[inline(always)]
        fn __key<'game>(
            &self,
            __gd_state: &'game Self::Position,
        ) -> __gd::Result<__gd::Cow<'game, Self::Key>, __gd::rules::Stop> {
            __gd::Ok(__gd::Cow::Borrowed(__gd_state))
        }
        type Store = __gd::search::Dense<Self::Key>;
        #[inline(always)]
        fn __coordinates(__gd_key: &Self::Key) -> __gd::Option<__gd::search::Point> {
            __gd::arith::Probe(__gd_key).lattice_point()
        }
        fn __variables(__gd_state: &Self::Position, __gd_each: __gd::rules::Each<'_>) {
            __gd_each(&__gd_state.0);
            __gd_each(&__gd_state.1);
        }
        const HEAP: __gd::Result<__gd::usize, &'static __gd::primitive::str> = __gd::Err(
            "`j` is a second heap beside `i`; if it stays small, declare its range, as in `j in 0..=3`",
        );
        #[inline]
        fn __numbering() -> __gd::Option<__gd::arith::Numbering<Self::Position>> {
            __gd::arith::StateType::<Self::Position>(__gd::PhantomData).numbering()
        }
        #[inline]
        fn __opening(&self) -> __gd::Option<__gd::Result<Self::Position, __gd::Error>> {
            __gd::Some(Self::start(self))
        }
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
                ("i + 1", 0),
                ("(i + 1, j)", 0),
                ("piles[i]", 0),
                ("piles[i]", 0),
                ("piles[i]", 0),
                ("(i + 1, j)", 0),
                ("j - 1", 0),
                ("(i, j - 1)", 0),
                ("piles[j]", 0),
                ("piles[j]", 0),
                ("piles[j]", 0),
                ("(i, j - 1)", 0),
            ],
            plan: "bottom-up\n  table:   a cell for each position with j - i >= 0, i >= 0, j >= 0, i >= i', j <= j', j - i <= j' - i', where (i', j') is the position asked about\n  order:   by rising j - i, then by rising i\n  cost:    O(n^2) time and O(n) memory for `value_at`, where n is the table's side\n  why:     every move leads to a cell that comes earlier\n  uses:    search instead: a question that reaches few of the cells is searched; `Solver::engine` tells which answered\n  uses:    skew: no move stays among the cells of equal j - i\n  uses:    fewer sides: the other sides of the table imply `j >= 0`, so no row is cut by it\n  uses:    passes: each move runs over many cells of a row at once, after one check of the largest numbers\n  uses:    fused moves: the moves `left` and `right` share a pass\n  uses:    slices: reads are cut to slices where they can be, so that a pass is vector code\n  uses:    rolling window: row `j - i` reads no further than row `j - i - 1`, so two rows are enough\n  uses:    shared rows: the cells of a row are independent, so `Solver::threads` can share a long one\n  uses:    tiles: a long row is filled in tiles of many levels, which stay in the cache",
            aperiodic: "`j` is a second heap beside `i`; if it stays small, declare its range, as in `j in 0..=3`",
        };
    }
    #[doc(hidden)]
    #[automatically_derived]
    impl<'input> __gd::rules::Planned for Ends<'input> {
        type Engine = __gd::table::Tabled<Self, 2>;
    }
    #[doc(hidden)]
    #[automatically_derived]
    impl<
        'input,
    > __gd::table::Grid<
        (::core::primitive::usize, ::core::primitive::usize),
        __gd::i64,
        2,
    > for Ends<'input> {
        type Scratch = __gd::table::PassScratch<__gd::i64, 2>;
        #[inline]
        fn point(
            __gd_state: &(::core::primitive::usize, ::core::primitive::usize),
        ) -> [__gd::i64; 2] {
            Self::__gd_coordinates(__gd_state)
        }
        fn layout(&self) -> __gd::Result<__gd::table::Layout, __gd::rules::Stop> {
            let piles = self.piles;
            let _ = (&piles,);
            __gd::Ok(__gd::table::Layout {
                sides: __gd::Vec::from([
                    __gd::table::Side::fixed(&[-1, 0], 0i128),
                    __gd::table::Side::fixed(&[0, -1], 0i128),
                    __gd::table::Side::movable(&[0, -1], __gd::None),
                    __gd::table::Side::movable(&[1, 1], __gd::None),
                    __gd::table::Side::movable(&[1, 0], __gd::None),
                ]),
                reach: __gd::Some(1i128),
                speed: 16,
                ..__gd::Default::default()
            })
        }
        fn fill(
            &self,
            __gd_region: &__gd::table::Region,
            __gd_dp: &mut __gd::table::Table<__gd::i64>,
            __gd_scratch: &mut Self::Scratch,
            __gd_monitor: &mut __gd::table::Monitor<'_>,
        ) -> __gd::Result<(), __gd::rules::Stop> {
            let piles = self.piles;
            let _ = (&piles,);
            let __gd_dp = &mut __gd::table::Sweep::new(
                self,
                __gd_region,
                __gd_dp,
                __gd_scratch,
            );
            let (mut __gd_levels, __gd_lean) = (
                __gd_region.span(&[]),
                __gd::table::Lean {
                    reach: 1,
                    back: 0,
                    ahead: 1,
                },
            );
            while let __gd::Some(__gd_x0) = __gd::table::Shared(self)
                .next_level(__gd_dp, &mut __gd_levels, __gd_lean, __gd_monitor)?
            {
                __gd_dp.enter(__gd_x0);
                let mut __gd_row = __gd::table::Row::<
                    2,
                >::new(&[__gd_x0], __gd_region.span(&[__gd_x0]));
                __gd::table::Shared(self)
                    .pass_over_row(__gd_dp, &mut __gd_row, 16, __gd_monitor)?;
                while let __gd::Some(__gd_run) = __gd_dp
                    .next_run(&mut __gd_row, __gd_monitor)?
                {
                    let mut __gd_dp = __gd_dp.cells(true, false);
                    for __gd_x1 in __gd_run {
                        let __gd_value = __gd::formula::attempt(|| {
                            let mut __gd_best = __gd::goal::Best::<__gd::i64>::default();
                            let __gd_state = &(
                                __gd::formula::variable::<
                                    ::core::primitive::usize,
                                >(__gd_x1)?,
                                __gd::formula::variable::<
                                    ::core::primitive::usize,
                                >(__gd_x0 + __gd_x1)?,
                            );
                            let i = __gd_state.0;
                            let j = __gd_state.1;
                            let _ = (&i, &j);
                            if i == j {
                                return {
                                    let __gd_result = __gd::exact::fit::<
                                        __gd::i64,
                                    >(
                                        __gd::exact::exact(
                                            piles[__gd::arith::Indexing(&piles, i).check()?],
                                        )?,
                                    )?;
                                    __gd::Ok(__gd_result)
                                };
                            }
                            let __gd_next = __gd::arith::inside(
                                self
                                    .__gd_place((
                                        __gd::exact::add(i, 1i128)?,
                                        __gd::arith::wide::<::core::primitive::usize>(j),
                                    ))?,
                            )?;
                            __gd_best
                                .add(
                                    __gd::goal::minus(
                                        __gd::exact::fit::<
                                            __gd::i64,
                                        >(
                                            __gd::exact::exact(
                                                piles[__gd::arith::Indexing(&piles, i).check()?],
                                            )?,
                                        )?,
                                        __gd_dp.get(Self::__gd_coordinates(&__gd_next))?,
                                    )?,
                                );
                            let __gd_next = __gd::arith::inside(
                                self
                                    .__gd_place((
                                        __gd::arith::wide::<::core::primitive::usize>(i),
                                        __gd::exact::sub(j, 1i128)?,
                                    ))?,
                            )?;
                            __gd_best
                                .add(
                                    __gd::goal::minus(
                                        __gd::exact::fit::<
                                            __gd::i64,
                                        >(
                                            __gd::exact::exact(
                                                piles[__gd::arith::Indexing(&piles, j).check()?],
                                            )?,
                                        )?,
                                        __gd_dp.get(Self::__gd_coordinates(&__gd_next))?,
                                    )?,
                                );
                            __gd::Ok(__gd_best.finish())
                        });
                        __gd_dp.store([__gd_x0, __gd_x1], __gd_value, __gd_monitor)?;
                    }
                }
            }
            __gd::Ok(())
        }
    }
    #[doc(hidden)]
    #[automatically_derived]
    impl<'input> __gd::table::Passes<2> for Ends<'input> {
        fn magnitudes(
            &self,
            __gd_far: __gd::f64,
            __gd_budget: &mut __gd::i64,
        ) -> __gd::Result<[__gd::f64; 2], __gd::rules::Stop> {
            let piles = self.piles;
            let _ = (&piles,);
            let __gd_largest0 = __gd::table::largest(
                __gd::arith::Place::of(&self.piles).items(),
                __gd_budget,
                |__gd_item, __gd_budget| __gd::Ok(
                    __gd::arith::Place::of(__gd_item).size(),
                ),
            )? as __gd::f64;
            __gd::Ok([
                __gd_largest0,
                __gd_largest0
                    + (__gd::i128::abs(
                        (__gd::arith::Place::of(&self.piles).items().len() as __gd::i128),
                    ) as __gd::f64) + 3.0 * __gd_far + 4294967296.0,
            ])
        }
        #[cfg_attr(not(debug_assertions), inline(always))]
        fn passes<__GdCell: __gd::table::Lane>(
            &self,
            __gd_run: &mut __gd::table::Run<'_, __GdCell, 2>,
            __gd_running: &mut __gd::table::Running<__GdCell, 2>,
        ) -> __gd::Result<(), __gd::rules::Stop> {
            let piles = self.piles;
            let _ = (&piles,);
            let [__gd_x0, __gd_x1] = __gd_run.point;
            let __gd_i_0 = __gd_x1;
            let __gd_j_1 = __gd_x0 + __gd_x1;
            let (__gd_dp, __gd_span) = (__gd_run.filled(true, false), __gd_run.whole());
            if __gd_i_0 < __gd_j_1 {
                __gd::formula::check(
                    ({
                        __gd_i_0 + __gd_span.last
                            < (__gd::arith::Place::of(&self.piles).items().len()
                                as __gd::i64)
                    }
                        && {
                            __gd_j_1 + __gd_span.last
                                < (__gd::arith::Place::of(&self.piles).items().len()
                                    as __gd::i64)
                        }),
                )?;
                let __gd_items0 = __gd_span
                    .slice(__gd::arith::Place::of(&self.piles).items(), __gd_i_0, 1)?;
                let __gd_next1 = &__gd_dp
                    .row(
                        [__gd_j_1 - __gd_i_0 - 1, __gd_i_0 + 1],
                        __gd_span,
                    )?[..__gd_span.count()];
                let __gd_items2 = __gd_span
                    .slice(__gd::arith::Place::of(&self.piles).items(), __gd_j_1, 1)?;
                let __gd_next3 = &__gd_dp
                    .row(
                        [__gd_j_1 - __gd_i_0 - 1, __gd_i_0],
                        __gd_span,
                    )?[..__gd_span.count()];
                let __gd_out = __gd_run.begin(__gd_span, true);
                let mut __gd_marks = __GdCell::of(0, 0);
                for __gd_lane in 0..__gd_span.count() {
                    let mut __gd_best = __GdCell::passing(
                        __GdCell::of(
                            __gd::arith::Place::of(&__gd_items0[__gd_lane]).small(),
                            0,
                        ),
                        __gd_next1[__gd_lane],
                    );
                    __gd_best = __GdCell::better(
                        __gd_best,
                        __GdCell::passing(
                            __GdCell::of(
                                __gd::arith::Place::of(&__gd_items2[__gd_lane]).small(),
                                0,
                            ),
                            __gd_next3[__gd_lane],
                        ),
                    );
                    __gd_out[__gd_lane] = __gd_best;
                    __gd_marks = __GdCell::mark(__gd_best, __gd_marks);
                }
                __gd_run.vouch(__gd_span, __gd_marks);
            }
            if __gd_j_1 <= __gd_i_0 {
                __gd::formula::check(
                    __gd_i_0 + __gd_span.last
                        < (__gd::arith::Place::of(&self.piles).items().len()
                            as __gd::i64),
                )?;
                let __gd_items0 = __gd_span
                    .slice(__gd::arith::Place::of(&self.piles).items(), __gd_i_0, 1)?;
                let __gd_out = __gd_run.begin(__gd_span, false);
                let mut __gd_marks = __GdCell::of(0, 0);
                for __gd_lane in 0..__gd_span.count() {
                    let mut __gd_best = __gd_out[__gd_lane];
                    __gd_best = __GdCell::better(
                        __gd_best,
                        __GdCell::of(
                            __gd::arith::Place::of(&__gd_items0[__gd_lane]).small(),
                            0,
                        ),
                    );
                    __gd_out[__gd_lane] = __gd_best;
                    __gd_marks = __GdCell::mark(__gd_best, __gd_marks);
                }
                __gd_run.vouch(__gd_span, __gd_marks);
            }
            if !__gd_run.is_settled() {
                let __gd_out = __gd_run.begin(__gd_span, false);
                let mut __gd_marks = __GdCell::of(0, 0);
                for __gd_lane in 0..__gd_span.count() {
                    let mut __gd_best = __gd_out[__gd_lane];
                    if __GdCell::is_blank(__gd_best) {
                        __gd_best = __GdCell::of(0, 0);
                    }
                    __gd_out[__gd_lane] = __gd_best;
                    __gd_marks = __GdCell::mark(__gd_best, __gd_marks);
                }
                __gd::formula::check(__GdCell::is_clear(__gd_marks))?;
            }
            __gd::Ok(())
        }
    }
    #[doc(hidden)]
    #[automatically_derived]
    impl<'input> __gd::table::HasTable<2> for Ends<'input> {
        const CALLS_USER: __gd::bool = false;
        #[inline]
        fn __state(__gd_point: [__gd::i64; 2]) -> Self::Position {
            let __gd_values = __gd::formula::transform(&[[0, 1], [1, 1]], __gd_point);
            (
                __gd_values[0] as ::core::primitive::usize,
                __gd_values[1] as ::core::primitive::usize,
            )
        }
        #[inline]
        fn __numbers(__gd_state: &Self::Position) -> [__gd::i128; 2] {
            [__gd_state.0 as __gd::i128, __gd_state.1 as __gd::i128]
        }
    }
};
