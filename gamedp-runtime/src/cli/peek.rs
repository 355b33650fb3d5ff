//! Where the moves of a position lead, without solving anything.

use crate::rules::options::each_ruled_option;
use crate::solve::solver::Question;
use crate::solve::solver::Rules;

/// A move, without its value.
pub(super) struct Glimpse<G: Rules> {
    /// Its index in the `moves` clause.
    pub rule: usize,
    pub targets: Vec<G::State>,
}

impl<G: Rules> Question<'_, G> {
    /// The first `most` moves of `state`. A rule that fails ends the list, and is left for a
    /// question about the position to report.
    pub(super) fn peek(&self, state: &G::State, most: usize) -> Vec<Glimpse<G>> {
        let mut moves = Vec::new();
        _ = each_ruled_option(self.game, state, self.room(), &mut |rule, targets| {
            let targets = targets.to_vec();
            moves.push(Glimpse { rule, targets });
            Ok(moves.len() < most)
        });
        moves
    }

    /// Whether `state` has no move.
    pub(super) fn is_over(&self, state: &G::State) -> bool {
        self.peek(state, 1).is_empty()
    }
}

/// The positions that `moves` leave, in order.
pub(super) fn targets<G: Rules>(moves: Vec<Glimpse<G>>) -> impl Iterator<Item = G::State> {
    moves.into_iter().flat_map(|glimpse| glimpse.targets)
}
