///A game, with the solver that `game!` made from its rules.
struct Front<'input> {
    piles: &'input [i32],
    __gd_totals0: gamedp::__private::arith::PrefixSums,
    most: usize,
    __gd_borrows: gamedp::__private::PhantomData<(&'input (),)>,
}
const _: () = {
    use gamedp::__private as __gd;
    use __gd::fallback::*;
    impl<'input> Front<'input> {
        /// The game with these inputs.
        #[must_use]
        fn new(piles: &'input [i32], most: usize) -> Self {
            let __gd_totals0 = __gd::arith::PrefixSums::new(&piles);
            Self {
                piles,
                __gd_totals0,
                most,
                __gd_borrows: __gd::PhantomData,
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
                >(&(0i128..=__gd::at(__gd::exact::exact(piles.len()), 0)?)),
            ) {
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
            __gd::formula::transform(&[[-1]], [(*__gd_state) as __gd::i64])
        }
    }
    #[automatically_derived]
    impl<'input> __gd::Rules for Front<'input> {
        type State = ::core::primitive::usize;
        type Value = __gd::i64;
    }
    #[doc(hidden)]
    #[automatically_derived]
    impl<'input> __gd::rules::Game for Front<'input> {
        type Position = ::core::primitive::usize;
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
            let most = self.most;
            let _ = (&piles, &most);
            let i = (*__gd_state);
            let _ = (&i,);
            let mut __gd_steps = __gd::at(__gd::arith::Steps::new(1..=most), 3)?;
            if __gd::rules::may_clamp(self, false) {
                if let __gd::Ok(__gd_bound) = __gd::formula::attempt(|| {
                    {
                        let __gd_result = (__gd::arith::Place::of(&self.piles)
                            .items()
                            .len() as __gd::i128) - __gd::arith::Probe(&i).number()?;
                        __gd::Ok(__gd_result)
                    }
                }) {
                    __gd_visitor.clamp(0, &mut __gd_steps, __gd_bound, true);
                }
            }
            let mut __gd_steps = __gd::arith::Counter::new(__gd_steps);
            while let __gd::Some(__gd_item) = __gd::at(__gd_steps.up(), 4)? {
                let k = __gd_item;
                if __GdVisitor::ARGS {
                    __gd_visitor.arg(0, __gd::arith::Probe(&k).arg());
                }
                if __GdVisitor::LABELS {
                    __gd_visitor.turn()?;
                    __gd_visitor.label(0, __gd::arith::Probe(&k).slot());
                }
                '__gd_one_move: {
                    let __gd_step: __gd::goal::Step<_, __gd::i64> = __gd::goal::Step::Next(
                        match self.__gd_place(__gd::at(__gd::exact::add(i, k), 5)?) {
                            __gd::Ok(__gd::Ok(__gd_next)) => __gd_next,
                            __gd::Ok(__gd::Err(__gd_beyond)) => {
                                __gd_visitor.dropped(0, __gd_beyond);
                                break '__gd_one_move;
                            }
                            __gd::Err(__gd_stop) => {
                                return __gd::Err(__gd_stop.located(6));
                            }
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
                                                    __gd::at(
                                                        self
                                                            .__gd_totals0
                                                            .sum(
                                                                &piles,
                                                                i..__gd::at(__gd::arith::Checked(i, k).plus(), 7)?,
                                                            ),
                                                        8,
                                                    )?,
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
                }
            }
            __gd::Ok(())
        }
        #[inline]
        fn __admit(
            &self,
            __gd_state: &Self::Position,
        ) -> __gd::Result<__gd::Option<__gd::rules::Beyond>, __gd::rules::Stop> {
            __gd::Ok(__gd::at(self.__gd_place((*__gd_state) as __gd::i128), 2)?.err())
        }
        #[inline(always)]
        fn __failed_assumptions<__GdVisitor: __gd::rules::Visitor<Self>>(
            &self,
        ) -> __gd::rules::FailedAssumptions {
            let __gd_type0 = __gd::belief::TypeOf::new();
            let __gd_type1 = __gd::belief::TypeOf::new();
            __gd::belief::unused(|
                __gd_state: &Self::Position,
                __gd_visitor: &mut __GdVisitor|
            {
                let piles = self.piles;
                let most = self.most;
                let _ = (&piles, &most);
                let _ = __gd::arith::ends::<
                    __gd::i128,
                >(
                    &(0i128..=__gd::exact::exact(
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
                    )?),
                );
                let i = (*__gd_state);
                let _ = (&i,);
                for k in 1..=most {
                    if __GdVisitor::ARGS {
                        __gd_visitor.arg(0, __gd::arith::Probe(&k).arg());
                    }
                    if __GdVisitor::LABELS {
                        __gd_visitor.turn()?;
                        __gd_visitor.label(0, __gd::arith::Probe(&k).slot());
                    }
                    '__gd_one_move: {
                        let __gd_step: __gd::goal::Step<_, __gd::i64> = __gd::goal::Step::Next(
                            match self.__gd_place(__gd::exact::add(i, k)?)? {
                                __gd::Ok(__gd_next) => __gd_next,
                                __gd::Err(_) => break '__gd_one_move,
                            },
                        );
                        __gd_visitor
                            .step(
                                0,
                                <__gd::i64 as __gd::goal::Value>::scores(
                                    __gd::exact::fit::<
                                        __gd::i64,
                                    >(
                                        __gd::exact::exact(
                                            self
                                                .__gd_totals0
                                                .sum(&piles, i..__gd::arith::Checked(i, k).plus()?)?,
                                        )?,
                                    )?,
                                ),
                                __gd_step,
                            )?;
                    }
                }
                __gd::Ok(())
            });
            let __gd_facts = if !(__gd::belief::Same::<i32, __gd::primitive::i32>::NEW
                .is_same())
            {
                __gd::Some(
                    "memoized\n  table:   a hash table by position\n  order:   depth first from the position asked about\n  cost:    a small multiple of the reachable moves at most, and often far less\n  why:     `i32` is not the standard type; rename yours\n  uses:    array table: an array takes over from the hash table once the keys prove dense\n  uses:    pruning: alpha-beta skips the moves that cannot change the answer, and learns in which order to try the rest",
                )
            } else if !(__gd::belief::Same::<usize, __gd::primitive::usize>::NEW
                .is_same())
            {
                __gd::Some(
                    "memoized\n  table:   a hash table by position\n  order:   depth first from the position asked about\n  cost:    a small multiple of the reachable moves at most, and often far less\n  why:     `usize` is not the standard type; rename yours\n  uses:    array table: an array takes over from the hash table once the keys prove dense\n  uses:    pruning: alpha-beta skips the moves that cannot change the answer, and learns in which order to try the rest",
                )
            } else if !(__gd_type0
                .owns(
                    __gd::belief::SLICE | __gd::belief::COLLECTION | __gd::belief::VEC
                        | __gd::belief::TEXT | __gd::belief::RANGE,
                    __gd_type1.is_unclaimed(),
                ))
            {
                __gd::Some(
                    "memoized\n  table:   a hash table by position\n  order:   depth first from the position asked about\n  cost:    a small multiple of the reachable moves at most, and often far less\n  why:     `piles.len()` looks like a standard function, but is your own; rename it\n  uses:    array table: an array takes over from the hash table once the keys prove dense\n  uses:    pruning: alpha-beta skips the moves that cannot change the answer, and learns in which order to try the rest",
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
            __gd_each(&(*__gd_state));
        }
        const HEAP: __gd::Result<__gd::usize, &'static __gd::primitive::str> = __gd::Ok(
            0,
        );
        #[inline]
        fn __numbering() -> __gd::Option<__gd::arith::Numbering<Self::Position>> {
            __gd::arith::StateType::<Self::Position>(__gd::PhantomData).numbering()
        }
        #[inline]
        fn __range(
            &self,
            __gd_state: &Self::Position,
            __gd_index: __gd::usize,
        ) -> __gd::Result<__gd::rules::Ends, __gd::rules::Stop> {
            let piles = self.piles;
            let most = self.most;
            let _ = (&piles, &most);
            if __gd_index == 0 {
                return __gd::Ok(
                    __gd::arith::ends::<
                        __gd::i128,
                    >(&(0i128..=__gd::at(__gd::exact::exact(piles.len()), 12)?)),
                );
            }
            let i = (*__gd_state);
            let _ = (&i,);
            __gd::Ok(__gd::rules::NO_ENDS)
        }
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
                    site: 1,
                    gain: "sum(piles[i..i + k])",
                    formula: "sum(piles[i..i + k]) - V(i + k)",
                },
            ],
            terminals: &[],
            stuck: __gd::None,
            forever: false,
            sites: &[
                ("piles.len()", 0),
                ("try i + k", 0),
                ("0..=piles.len()", 0),
                ("1..=most", 0),
                ("1..=most", 0),
                ("i + k", 0),
                ("i + k", 0),
                ("i + k", 0),
                ("sum(piles[i..i + k])", 0),
                ("sum(piles[i..i + k])", 0),
                ("sum(piles[i..i + k])", 0),
                ("try i + k", 0),
                ("piles.len()", 0),
            ],
            plan: "bottom-up\n  table:   a cell for each position with i <= piles.len(), i >= 0, i >= i', where i' is the position asked about\n  order:   by falling i\n  cost:    O(n) time and O(w) memory for `value_at`, where n is the table's side, w is the window\n  why:     every move leads to a cell that comes earlier\n  uses:    search instead: a question that reaches few of the cells is searched; `Solver::engine` tells which answered\n  uses:    clamped loop: `k` skips the values for which the move cannot exist\n  uses:    prefix sums: `sum` over `piles` takes constant time\n  uses:    no range test: every cell is inside the declared ranges\n  uses:    sliding window: the targets of `take` are an interval, whose maximum is kept up in amortised constant time per position, while its ends move one way\n  uses:    rolling window: cell `i` reads no further than cell `i + most`, so `most + 2` cells are enough",
            aperiodic: "play counts up; let the state be what is left to take",
        };
    }
    #[doc(hidden)]
    #[automatically_derived]
    impl<'input> __gd::rules::Planned for Front<'input> {
        type Engine = __gd::table::Tabled<Self, 1>;
    }
    #[doc(hidden)]
    #[automatically_derived]
    impl<'input> __gd::table::Grid<::core::primitive::usize, __gd::i64, 1>
    for Front<'input> {
        type Scratch = __gd::table::Windows<__gd::table::BestWindow<__gd::i64>, 1>;
        #[inline]
        fn point(__gd_state: &::core::primitive::usize) -> [__gd::i64; 1] {
            Self::__gd_coordinates(__gd_state)
        }
        fn layout(&self) -> __gd::Result<__gd::table::Layout, __gd::rules::Stop> {
            let piles = self.piles;
            let most = self.most;
            let _ = (&piles, &most);
            __gd::Ok(__gd::table::Layout {
                sides: __gd::Vec::from([
                    __gd::table::Side::fixed(
                        &[-1],
                        (__gd::arith::Place::of(&self.piles).items().len() as __gd::i128),
                    ),
                    __gd::table::Side::fixed(&[1], 0i128),
                    __gd::table::Side::movable(&[1], __gd::None),
                ]),
                reach: __gd::Some(__gd::arith::Probe(&self.most).number()? + 1),
                skips_moves: true,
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
            let most = self.most;
            let _ = (&piles, &most);
            let __gd_windows = __gd_scratch;
            __gd_windows
                .prepare(
                    &[
                        __gd::table::Line {
                            direction: [1],
                            pivot: 0,
                            live: 0,
                        },
                    ],
                    __gd_dp,
                    __gd_monitor,
                )?;
            let mut __gd_row = __gd::table::Row::<1>::new(&[], __gd_region.span(&[]));
            while let __gd::Some(__gd_run) = __gd_dp
                .next_run(&mut __gd_row, __gd_monitor)?
            {
                let mut __gd_dp = __gd_dp.cells(true, false);
                for __gd_x0 in __gd_run {
                    let __gd_value = __gd::formula::attempt(|| {
                        let mut __gd_best = __gd::goal::Best::<__gd::i64>::default();
                        let __gd_state = &__gd::formula::variable::<
                            ::core::primitive::usize,
                        >(-__gd_x0)?;
                        let i = (*__gd_state);
                        let _ = (&i,);
                        let __gd_shortcut = __gd::formula::attempt(|| {
                            {
                                let __gd_first = 1i128;
                                let __gd_last = __gd::arith::Probe(&self.most).number()?;
                                let __gd_last = __gd::formula::min(
                                    __gd_last,
                                    (__gd::arith::Place::of(&self.piles).items().len()
                                        as __gd::i128) - __gd::arith::Probe(&i).number()?,
                                );
                                if __gd_first <= __gd_last {
                                    let __gd_worth0 = |__gd_at: __gd::i128| {
                                        return __gd::Ok(
                                            __gd::Some(
                                                __gd::goal::minus(
                                                    __gd::exact::fit::<
                                                        __gd::i64,
                                                    >(
                                                        __gd::arith::Place::of(self.__gd_totals0.totals()?)
                                                            .at(-__gd_at)
                                                            .load()?,
                                                    )?,
                                                    __gd_dp.get([__gd_at as __gd::i64])?,
                                                )?,
                                            ),
                                        );
                                    };
                                    if let __gd::Some(__gd_found) = __gd_windows
                                        .best(
                                            (0, [0i128]),
                                            (
                                                -__gd::arith::Probe(&i).number()? - __gd_last,
                                                -__gd::arith::Probe(&i).number()? - __gd_first,
                                            ),
                                            __gd_worth0,
                                        )?
                                    {
                                        __gd_best
                                            .add(
                                                __gd::goal::plus(
                                                    __gd::exact::fit::<
                                                        __gd::i64,
                                                    >(
                                                        -__gd::arith::Place::of(self.__gd_totals0.totals()?)
                                                            .at(__gd::arith::Probe(&i).number()?)
                                                            .load()?,
                                                    )?,
                                                    __gd_found,
                                                )?,
                                            );
                                    }
                                }
                            }
                            __gd::Ok(())
                        });
                        if let __gd::Err(__gd_stop) = __gd_shortcut {
                            __gd::table::recover(__gd_stop)?;
                            let mut __gd_steps = __gd::arith::Steps::new(1..=most)?;
                            if let __gd::Ok(__gd_bound) = __gd::formula::attempt(|| {
                                {
                                    let __gd_result = (__gd::arith::Place::of(&self.piles)
                                        .items()
                                        .len() as __gd::i128) - __gd::arith::Probe(&i).number()?;
                                    __gd::Ok(__gd_result)
                                }
                            }) {
                                __gd_steps.at_most(__gd_bound);
                            }
                            let mut __gd_steps = __gd::arith::Counter::new(__gd_steps);
                            while let __gd::Some(__gd_item) = __gd_steps.up()? {
                                let k = __gd_item;
                                let _ = (&k,);
                                '__gd_one_move: {
                                    let __gd_next = match self
                                        .__gd_place(__gd::exact::add(i, k)?)?
                                    {
                                        __gd::Ok(__gd_next) => __gd_next,
                                        __gd::Err(_) => break '__gd_one_move,
                                    };
                                    __gd_best
                                        .add(
                                            __gd::goal::minus(
                                                __gd::exact::fit::<
                                                    __gd::i64,
                                                >(
                                                    __gd::exact::exact(
                                                        self
                                                            .__gd_totals0
                                                            .sum(&piles, i..__gd::arith::Checked(i, k).plus()?)?,
                                                    )?,
                                                )?,
                                                __gd_dp.get(Self::__gd_coordinates(&__gd_next))?,
                                            )?,
                                        );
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
    impl<'input> __gd::table::HasTable<1> for Front<'input> {
        const CALLS_USER: __gd::bool = false;
        #[inline]
        fn __state(__gd_point: [__gd::i64; 1]) -> Self::Position {
            let __gd_values = __gd::formula::transform(&[[-1]], __gd_point);
            __gd_values[0] as ::core::primitive::usize
        }
        #[inline]
        fn __numbers(__gd_state: &Self::Position) -> [__gd::i128; 1] {
            [(*__gd_state) as __gd::i128]
        }
    }
};
