//! Where the moves of a position lead, without solving anything.

use crate::base::fault::Stop;
use crate::goal::Gain;
use crate::rules::{Rules, Step, Visitor};
use crate::solve::solver::Question;

/// The first moves of a position.
pub(super) struct Peek<G: Rules> {
    /// Each move's index in the `moves` clause, and the positions that it leaves.
    pub moves: Vec<(usize, Vec<G::State>)>,
    /// Whether that is all of them, and no rule failed.
    pub whole: bool,
    most: usize,
    room: usize,
}

impl<G: Rules> Question<'_, G> {
    /// The first `most` moves of `state`. A rule that fails ends the list, and is left for a
    /// question about the position to report.
    pub(super) fn peek(&self, state: &G::State, most: usize) -> Peek<G> {
        let mut peek = Peek {
            moves: Vec::new(),
            whole: false,
            most,
            room: self.room(),
        };
        peek.whole = self.game.__expand(state, &mut peek).is_ok();
        peek
    }

    /// Whether `state` has no move.
    pub(super) fn is_over(&self, state: &G::State) -> bool {
        self.peek(state, 0).whole
    }
}

impl<G: Rules> Peek<G> {
    /// The positions that the moves leave, in order.
    pub(super) fn targets(self) -> impl Iterator<Item = G::State> {
        self.moves.into_iter().flat_map(|(_, targets)| targets)
    }

    fn add(&mut self, rule: usize, targets: Vec<G::State>) -> Result<(), Stop> {
        if self.moves.len() == self.most {
            return Err(Stop::ENOUGH);
        }
        self.moves.push((rule, targets));
        Ok(())
    }
}

impl<G: Rules> Visitor<G> for Peek<G> {
    fn over(&mut self, _: G::Value) {}

    fn step(&mut self, rule: usize, _: Gain, step: Step<G::State, G::Value>) -> Result<(), Stop> {
        match step {
            Step::Next(state) | Step::Again(state) => self.add(rule, vec![state]),
            Step::End(_) => self.add(rule, Vec::new()),
        }
    }

    fn split(&mut self, rule: usize, _: Gain, parts: &[G::State]) -> Result<(), Stop> {
        self.add(rule, parts.to_vec())
    }

    fn room(&self) -> usize {
        self.room
    }

    fn moved(&self) -> bool {
        !self.moves.is_empty()
    }
}
