//! Grundy values of any size, and sums of positions.

use super::listing::Listing;
use super::question::{MoveOf, Question};
use super::solver::Solver;
use crate::base::error::Error;
use crate::base::limits::{Progress, push};
use crate::base::moves::{Sum, Target};
use crate::base::value::{Nimber, Outcome};
use crate::base::weigh::weigh_listed;
use crate::rules::admit;
use crate::solve::solver::Rules;
use std::ops::ControlFlow;

/// The questions for the goal `grundy`.
impl<G: Rules<Value = Nimber>, P: FnMut(Progress) -> ControlFlow<()>> Solver<G, P> {
    /// The Grundy value of `state`, also where it passes the 32 bits of a [`Nimber`].
    pub fn grundy_at(&mut self, state: G::State) -> Result<u64, Error> {
        self.ask(true, |question| {
            admit(question.game, &state)?;
            question.grundy(&state)
        })
    }

    /// Where the earliest move from `state` to the Grundy value `value` leads, if there is one.
    ///
    /// It plays sums of different games: move in one to the XOR of the others' values.
    pub fn move_to(
        &mut self,
        state: G::State,
        value: u64,
    ) -> Result<Option<Target<G::State>>, Error> {
        self.ask(true, |question| {
            admit(question.game, &state)?;
            let found = question.move_to(&state, value)?;
            Ok(found.map(|found| found.target().clone()))
        })
    }

    /// The sum of `states`, played side by side.
    pub fn sum_of(
        &mut self,
        states: impl IntoIterator<Item = G::State>,
    ) -> Result<Sum<G::State>, Error> {
        self.ask(true, |question| {
            let mut parts = Vec::new();
            for state in states {
                let part = (question.admitted(&state)?, state);
                question.charge("sum", weigh_listed(&part))?;
                push(&mut parts, part)?;
            }

            let value = parts.iter().fold(Nimber(0), |sum, part| sum ^ part.0);
            if value != Nimber(0) {
                for (index, (nimber, state)) in parts.iter().enumerate() {
                    if let Some(found) = Listing::first_worth(question, state, *nimber ^ value)? {
                        return Ok(Sum {
                            value,
                            winning: Some((index, found)),
                        });
                    }
                }
            }
            Ok(Sum {
                value,
                winning: None,
            })
        })
    }

    /// Who wins the sum of `states` when whoever makes the last move loses. Grundy values do not
    /// tell that, so it is a search over whole sums, for small heaps.
    pub fn misere_sum_of(
        &mut self,
        states: impl IntoIterator<Item = G::State>,
    ) -> Result<Outcome, Error> {
        self.ask(true, |question| question.misere_sum(states))
    }
}

impl<G: Rules> Question<'_, G> {
    /// The earliest move from `state` that leaves this Grundy value.
    pub(crate) fn move_to(
        &mut self,
        state: &G::State,
        value: u64,
    ) -> Result<Option<MoveOf<G>>, Error> {
        // A mex is the value of no move.
        if self.grundy(state)? == value {
            return Ok(None);
        }
        Listing::first_leaving(self, state, Some(value))
    }
}
