///A game, with the solver that `game!` made from its rules.
struct Chomp {}
const _: () = {
    use gamedp::__private as __gd;
    use __gd::fallback::*;
    impl Chomp {
        /// The game with these inputs.
        #[must_use]
        fn new() -> Self {
            Self {}
        }
        #[doc(hidden)]
        fn start(&self) -> __gd::Result<Rows, __gd::Error>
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
            state: Rows,
            #[cfg(not(doc))]
            __gd_state: Rows,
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
            __gd_raw0: Rows,
        ) -> __gd::Result<__gd::arith::Placed<Rows>, __gd::rules::Stop> {
            __gd::Ok(__gd::Ok(__gd_raw0))
        }
    }
    #[automatically_derived]
    impl __gd::Rules for Chomp {
        type State = __gd::bounds::Vetted<
            Rows,
            { <Rows as __gd::bounds::StateVariable>::HOLDS },
        >;
        type Value = __gd::Outcome;
    }
    #[doc(hidden)]
    #[automatically_derived]
    impl __gd::rules::Game for Chomp {
        type Position = __gd::bounds::Vetted<
            Rows,
            { <Rows as __gd::bounds::StateVariable>::HOLDS },
        >;
        type Payoff = __gd::Outcome;
        type Goal = __gd::goal::OutcomeGoal;
        type Key = Self::Position;
        #[inline(always)]
        fn __expand<__GdVisitor: __gd::rules::Visitor<Self>>(
            &self,
            __gd_state: &Self::Position,
            __gd_visitor: &mut __GdVisitor,
        ) -> __gd::Result<(), __gd::rules::Stop> {
            let rows = __gd::arith::Probe(&(*__gd_state)).view();
            let _ = (&rows,);
            if rows.is_empty() {
                __gd_visitor.entry(0);
                __gd_visitor.over(__gd::exact::Ending(__gd::Outcome::Win).outcome());
                return __gd::Ok(());
            }
            for (r, c) in rows.squares() {
                if __GdVisitor::ARGS {
                    __gd_visitor.arg(0, __gd::arith::Probe(&r).arg());
                    __gd_visitor.arg(1, __gd::arith::Probe(&c).arg());
                }
                if __GdVisitor::LABELS {
                    __gd_visitor.turn()?;
                    __gd_visitor.label(0, __gd::arith::Probe(&r).slot());
                    __gd_visitor.label(1, __gd::arith::Probe(&c).slot());
                }
                let __gd_step: __gd::goal::Step<_, __gd::Outcome> = __gd::goal::Step::Next(
                    match self
                        .__gd_place({
                            let __gd_value: Rows = rows.bite(r, c);
                            __gd_value
                        })
                    {
                        __gd::Ok(__gd::Ok(__gd_next)) => __gd_next,
                        __gd::Ok(__gd::Err(__gd_beyond)) => {
                            return __gd::Err(
                                __gd::rules::Stop::beyond(__gd_beyond).located(1),
                            );
                        }
                        __gd::Err(__gd_stop) => return __gd::Err(__gd_stop.located(1)),
                    },
                );
                __gd::at(__gd_visitor.step(0, __gd::goal::NO_GAIN, __gd_step), 2)?;
            }
            __gd::Ok(())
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
        const OUTLINE: &'static __gd::rules::Outline = &__gd::rules::Outline {
            name: "Chomp",
            file: "",
            clauses: &["state: rows: Rows;", "goal: outcome;"],
            variables: &[
                __gd::rules::Variable {
                    name: "rows",
                    range: "",
                    line: 0,
                },
            ],
            players: &[],
            minimises: &[],
            moves: &[
                __gd::rules::MoveText {
                    name: "eat",
                    named: true,
                    args: &["r", "c"],
                    qualifiers: &["for (r, c) in rows.squares()"],
                    site: 0,
                    gain: "",
                    formula: "not V(rows.bite(r, c))",
                },
            ],
            terminals: &[("rows.is_empty()", "win")],
            stuck: __gd::None,
            forever: false,
            sites: &[
                ("rows.bite(r, c)", 0),
                ("rows.bite(r, c)", 0),
                ("rows.bite(r, c)", 0),
            ],
            plan: "memoized\n  table:   a hash table by position\n  order:   depth first from the position asked about\n  cost:    a small multiple of the reachable moves at most, and often far less\n  why:     `rows: Rows` is not spelled as `bool` or an integer type of at most 64 bits, which a table needs\n  uses:    early exit: the first winning move settles a position\n  uses:    pruning: alpha-beta skips the moves that cannot change the answer, and learns in which order to try the rest",
            aperiodic: "the state is not spelled as `bool`s and integers of at most 64 bits",
        };
    }
    #[doc(hidden)]
    #[automatically_derived]
    impl __gd::rules::Planned for Chomp {
        type Engine = __gd::search::Memoized<Self>;
    }
};
