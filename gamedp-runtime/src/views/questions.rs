//! The solver's questions that give a view.

use super::explain::{Explanation, MOST_ROWS};
use super::graph::{self, Graph};
use super::iterate::Method;
use super::rounds::Rounds;
use super::table::Table;
use crate::base::error::Error;
use crate::base::limits::Progress;
use crate::rules::admit;
use crate::rules::players::notation;
use crate::solve::solver::Rules;
use crate::solve::solver::Solver;
use std::ops::ControlFlow;

impl<G: Rules, P: FnMut(Progress) -> ControlFlow<()>> Solver<G, P> {
    /// The recurrence in symbols, a row for each move of `state`, and then the recurrence with its
    /// numbers filled in.
    pub fn explain(&mut self, state: G::State) -> Result<Explanation, Error> {
        self.ask(true, |question| {
            admit(question.game, &state)?;
            let recorded = question.record(&state, MOST_ROWS, true)?;
            Ok(Explanation::new(
                G::OUTLINE,
                notation::<G>(),
                &recorded.node,
                &recorded.absent,
                &recorded.skipped,
            ))
        })
    }

    /// The values of the positions that play can reach from `state`; for one heap, alone or with a
    /// turn, of every heap up to it. A heap at which a rule fails is marked.
    pub fn table(&mut self, state: G::State) -> Result<Table, Error> {
        self.ask(true, |question| question.table(&state))
    }

    /// The positions that play can reach from `state`, and their moves.
    pub fn graph(&mut self, state: G::State) -> Result<Graph, Error> {
        self.ask(true, |question| {
            Ok(Graph(question.diagram(&state, graph::EXTENT)?.0))
        })
    }

    /// Value iteration on the positions that play can reach from `state`: from a guess of zero,
    /// each round applies the recurrence to all of them at once.
    ///
    /// A `discount` between 0 and 1 scales the next position's value in each move. Without one, the
    /// last round has the solver's values. More than 100,000 positions or a million moves are a
    /// [`Limit`](crate::ErrorKind::Limit) error.
    pub fn value_iteration(
        &mut self,
        state: G::State,
        discount: Option<f64>,
    ) -> Result<Rounds<G>, Error> {
        self.ask(true, |question| {
            question.rounds(&state, Method::Value, discount)
        })
    }

    /// Policy iteration: from the policy of always playing the first move, each round switches to
    /// the moves that look best and then finds what they are worth. The rest is as for
    /// [`Solver::value_iteration`].
    pub fn policy_iteration(
        &mut self,
        state: G::State,
        discount: Option<f64>,
    ) -> Result<Rounds<G>, Error> {
        self.ask(true, |question| {
            question.rounds(&state, Method::Policy, discount)
        })
    }
}
