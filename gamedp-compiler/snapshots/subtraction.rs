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
        ) -> __gd::Result<
            __gd::arith::Placed<::core::primitive::usize>,
            __gd::rules::Stop,
        > {
            if let __gd::Some(__gd_beyond) = __gd::arith::below_zero(0, __gd_raw0) {
                return __gd::Ok(__gd::Err(__gd_beyond));
            }
            __gd::Ok({
                let __gd_result = __gd::exact::fit::<
                    ::core::primitive::usize,
                >(__gd_raw0)?;
                __gd::Ok(__gd_result)
            })
        }
        #[doc(hidden)]
        #[inline(always)]
        fn __gd_coordinates(__gd_state: &::core::primitive::usize) -> [__gd::i64; 1] {
            __gd::formula::transform(&[[1]], [(*__gd_state) as __gd::i64])
        }
    }
    #[automatically_derived]
    impl __gd::Rules for Game {
        type State = ::core::primitive::usize;
        type Value = __gd::Outcome;
    }
    #[doc(hidden)]
    #[automatically_derived]
    impl __gd::rules::Game for Game {
        type Position = ::core::primitive::usize;
        type Payoff = __gd::Outcome;
        type Goal = __gd::goal::OutcomeGoal;
        type Key = Self::Position;
        #[inline(always)]
        fn __expand<__GdVisitor: __gd::rules::Visitor<Self>>(
            &self,
            __gd_state: &Self::Position,
            __gd_visitor: &mut __GdVisitor,
        ) -> __gd::Result<(), __gd::rules::Stop> {
            let n = (*__gd_state);
            let _ = (&n,);
            for k in [1, 3, 4] {
                if __GdVisitor::ARGS {
                    __gd_visitor.arg(0, __gd::arith::Probe(&k).arg());
                }
                if __GdVisitor::LABELS {
                    __gd_visitor.turn()?;
                    __gd_visitor.label(0, __gd::arith::Probe(&k).slot());
                }
                if k <= n {
                    let __gd_step: __gd::goal::Step<_, __gd::Outcome> = __gd::goal::Step::Next(
                        match self.__gd_place(__gd::at(__gd::exact::sub(n, k), 1)?) {
                            __gd::Ok(__gd::Ok(__gd_next)) => __gd_next,
                            __gd::Ok(__gd::Err(__gd_beyond)) => {
                                return __gd::Err(
                                    __gd::rules::Stop::beyond(__gd_beyond).located(2),
                                );
                            }
                            __gd::Err(__gd_stop) => {
                                return __gd::Err(__gd_stop.located(2));
                            }
                        },
                    );
                    __gd::at(__gd_visitor.step(0, __gd::goal::NO_GAIN, __gd_step), 3)?;
                } else {
                    __gd_visitor.refused(0, 1, 1);
                }
            }
            __gd::Ok(())
        }
        #[inline(always)]
        fn __failed_assumptions<__GdVisitor: __gd::rules::Visitor<Self>>(
            &self,
        ) -> __gd::rules::FailedAssumptions {
            let __gd_facts = { __gd::None };
            let __gd_calls = { __gd::None };
            let __gd_pattern = { __gd::None };
            let __gd_panics: __gd::Option<&__gd::primitive::str> = { __gd::None };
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
            __gd_each(&(*__gd_state));
        }
        const HEAP: __gd::Result<__gd::usize, &'static __gd::primitive::str> = __gd::Ok(
            0,
        );
        const ANY_HEAP: __gd::bool = true;
        const TAKES: __gd::bool = true;
        #[inline]
        fn __numbering() -> __gd::Option<__gd::arith::Numbering<Self::Position>> {
            __gd::arith::StateType::<Self::Position>(__gd::PhantomData).numbering()
        }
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
            sites: &[("n - k", 0), ("n - k", 0), ("n - k", 0), ("n - k", 0)],
            plan: "bottom-up\n  table:   a cell for each position with n >= 0, n <= n', where n' is the position asked about\n  order:   by rising n\n  cost:    at most O(n) time and O(1) memory for `value_at`, where n is the table's side\n  why:     every move leads to a cell that comes earlier\n  uses:    search instead: a question that reaches few of the cells is searched; `Solver::engine` tells which answered\n  uses:    passes: each move runs over many cells of a row at once, after one check of the largest numbers\n  uses:    locals: the last 4 cells of a row stay in registers\n  uses:    peeled edges: the cells at which a guard changes get runs of their own\n  uses:    slices: reads are cut to slices where they can be, so that a pass is vector code\n  uses:    rolling window: cell `n` reads no further than cell `n - 4`, so 5 cells are enough\n  uses:    period search: if the takes are a finite set, a proven period answers any larger heap\n  uses:    sieve: the lost heaps, a bit each, are shifted by each take to give the won ones",
            aperiodic: "",
        };
    }
    #[doc(hidden)]
    #[automatically_derived]
    impl __gd::rules::Planned for Game {
        type Engine = __gd::heap::Heap<Self, __gd::table::Tabled<Self, 1>>;
    }
    #[doc(hidden)]
    #[automatically_derived]
    impl __gd::table::Grid<::core::primitive::usize, __gd::Outcome, 1> for Game {
        type Scratch = __gd::table::PassScratch<__gd::Outcome, 1>;
        #[inline]
        fn point(__gd_state: &::core::primitive::usize) -> [__gd::i64; 1] {
            Self::__gd_coordinates(__gd_state)
        }
        fn layout(&self) -> __gd::Result<__gd::table::Layout, __gd::rules::Stop> {
            __gd::Ok(__gd::table::Layout {
                sides: __gd::Vec::from([
                    __gd::table::Side::fixed(&[-1], 0i128),
                    __gd::table::Side::movable(&[1], __gd::None),
                ]),
                reach: __gd::Some(4i128),
                speed: 4,
                ..__gd::Default::default()
            })
        }
        fn fill(
            &self,
            __gd_region: &__gd::table::Region,
            __gd_dp: &mut __gd::table::Table<__gd::Outcome>,
            __gd_scratch: &mut Self::Scratch,
            __gd_monitor: &mut __gd::table::Monitor<'_>,
        ) -> __gd::Result<(), __gd::rules::Stop> {
            let __gd_dp = &mut __gd::table::Sweep::new(
                self,
                __gd_region,
                __gd_dp,
                __gd_scratch,
            );
            let mut __gd_row = __gd::table::Row::<1>::new(&[], __gd_region.span(&[]));
            while let __gd::Some(__gd_run) = __gd_dp
                .next_run(&mut __gd_row, __gd_monitor)?
            {
                let mut __gd_dp = __gd_dp.cells(true, false);
                for __gd_x0 in __gd_run {
                    let __gd_value = __gd::formula::attempt(|| {
                        let mut __gd_best = __gd::goal::Best::<__gd::Outcome>::default();
                        let __gd_state = &__gd::formula::variable::<
                            ::core::primitive::usize,
                        >(__gd_x0)?;
                        let n = (*__gd_state);
                        let _ = (&n,);
                        for k in [1, 3, 4] {
                            let _ = (&k,);
                            if k <= n {
                                let __gd_next = __gd::arith::inside(
                                    self.__gd_place(__gd::exact::sub(n, k)?)?,
                                )?;
                                if __gd_best
                                    .add(!__gd_dp.get(Self::__gd_coordinates(&__gd_next))?)
                                {
                                    return __gd::Ok(__gd_best.finish());
                                }
                            }
                        }
                        __gd::Ok(__gd_best.finish())
                    });
                    __gd_dp.store([__gd_x0], __gd_value, __gd_monitor)?;
                }
            }
            __gd::Ok(())
        }
    }
    #[doc(hidden)]
    #[automatically_derived]
    impl __gd::table::Passes<1> for Game {
        const VECTORISES: __gd::bool = false;
        fn magnitudes(
            &self,
            __gd_far: __gd::f64,
            __gd_budget: &mut __gd::i64,
        ) -> __gd::Result<[__gd::f64; 2], __gd::rules::Stop> {
            __gd::Ok([0.0, __gd_far + 4.0])
        }
        #[cfg_attr(not(debug_assertions), inline(always))]
        fn passes<__GdCell: __gd::table::Lane>(
            &self,
            __gd_run: &mut __gd::table::Run<'_, __GdCell, 1>,
            __gd_running: &mut __gd::table::Running<__GdCell, 1>,
        ) -> __gd::Result<(), __gd::rules::Stop> {
            let [__gd_x0] = __gd_run.point;
            let __gd_n_0 = __gd_x0;
            __gd_run.steady(__gd_n_0 - 4, 1);
            __gd_run.steady(__gd_n_0 - 3, 1);
            __gd_run.steady(__gd_n_0 - 1, 1);
            let (__gd_dp, __gd_span) = (__gd_run.filled(true, false), __gd_run.whole());
            let mut __gd_back1 = __gd_dp.cell([__gd_n_0 - 1]);
            let mut __gd_back2 = __gd_dp.cell([__gd_n_0 - 2]);
            let mut __gd_back3 = __gd_dp.cell([__gd_n_0 - 3]);
            let mut __gd_back4 = __gd_dp.cell([__gd_n_0 - 4]);
            __gd::formula::check(
                __gd_n_0 <= 3
                    || !(__GdCell::is_blank(__gd_back1) | __GdCell::is_blank(__gd_back2)
                        | __GdCell::is_blank(__gd_back3)
                        | __GdCell::is_blank(__gd_back4)),
            )?;
            __gd::formula::check(
                __gd_n_0 <= 2
                    || !(__GdCell::is_blank(__gd_back1) | __GdCell::is_blank(__gd_back2)
                        | __GdCell::is_blank(__gd_back3)),
            )?;
            __gd::formula::check(__gd_n_0 <= 0 || !(__GdCell::is_blank(__gd_back1)))?;
            let __gd_holds0 = __gd_n_0 >= 4;
            let __gd_holds1 = __gd_n_0 >= 3;
            let __gd_holds2 = __gd_n_0 > 0;
            let __gd_out = __gd_run.begin(__gd_span, true);
            for __gd_lane in 0..__gd_span.count() {
                let mut __gd_best = __GdCell::EMPTY;
                if __GdCell::is_blank(__gd_best) & !((__gd_holds0)) & !((__gd_holds1))
                    & !((__gd_holds2))
                {
                    __gd_best = __GdCell::of(-1i64, 0);
                }
                if __gd_holds0 {
                    __gd_best = __GdCell::better(
                        __gd_best,
                        __GdCell::turned(__gd_back4),
                    );
                }
                if __gd_holds1 {
                    __gd_best = __GdCell::better(
                        __gd_best,
                        __GdCell::turned(__gd_back3),
                    );
                }
                if __gd_holds2 {
                    __gd_best = __GdCell::better(
                        __gd_best,
                        __GdCell::turned(__gd_back1),
                    );
                }
                __gd_out[__gd_lane] = __gd_best;
                __gd::formula::check(__GdCell::is_small(__gd_best))?;
                __gd_back4 = __gd_back3;
                __gd_back3 = __gd_back2;
                __gd_back2 = __gd_back1;
                __gd_back1 = __gd_best;
            }
            __gd::Ok(())
        }
    }
    #[doc(hidden)]
    #[automatically_derived]
    impl __gd::table::HasTable<1> for Game {
        const CALLS_USER: __gd::bool = false;
        #[inline]
        fn __state(__gd_point: [__gd::i64; 1]) -> Self::Position {
            let __gd_values = __gd::formula::transform(&[[1]], __gd_point);
            __gd_values[0] as ::core::primitive::usize
        }
        #[inline]
        fn __numbers(__gd_state: &Self::Position) -> [__gd::i128; 1] {
            [(*__gd_state) as __gd::i128]
        }
    }
    #[doc(hidden)]
    #[automatically_derived]
    impl __gd::heap::OneHeap for Game {
        type Values = __gd::heap::Outcomes;
        const NATURAL: __gd::bool = true;
        const OPEN: __gd::bool = false;
        const HAS_PATTERNS: __gd::bool = false;
        const FROM: __gd::Option<__gd::i128> = __gd::Some(0i128);
        const LARGEST: __gd::i128 = 18446744073709551615i128;
        #[inline]
        fn __heap(__gd_state: &Self::Position) -> __gd::i128 {
            __gd::arith::wide(*__gd_state)
        }
        fn __position(__gd_value: __gd::i128) -> __gd::Option<Self::Position> {
            __gd::exact::fit::<::core::primitive::usize>(__gd_value).ok()
        }
        fn __describe(
            &self,
            __gd_description: &mut __gd::heap::Description,
        ) -> __gd::Result<(), __gd::rules::Stop> {
            let __gd_domain = __gd_description
                .positions(
                    &__gd::heap::When::All(
                        &[
                            __gd::heap::When::Holds([1, 0, 0, 0]),
                            __gd::heap::When::Holds([-1, 0, 0, 18446744073709551615]),
                        ],
                    ),
                )?;
            for k in [1, 3, 4] {
                let _ = (&k,);
                let _ = __gd::arith::Typed(0 as __gd::primitive::usize, &(k)).number();
                __gd_description.turn()?;
                let __gd_domain = __gd_description
                    .keep(
                        &__gd_domain,
                        &__gd::heap::When::Holds([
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
                            &__gd::heap::When::All(&[]),
                            __gd::heap::Effect::Next([
                                1,
                                0,
                                0,
                                -__gd::arith::Probe(&k).number()?,
                            ]),
                        )?;
                }
            }
            __gd::Ok(())
        }
    }
};
