//! Retrograde analysis, for `forever => draw`: list the reachable positions, nearest first, and
//! work back from the decided ones.
//!
//! Each move is listed once and followed backward once. Positions are decided in order of their
//! distance from the end, which makes wins fastest and losses slowest; those never decided are
//! draws.
//!
//! For example, take the moves `a -> b`, `b -> a` and `b -> c`, where `c` has none. Then `c` is
//! lost at distance 0. That makes `b` won at distance 1, and `a`, whose last open move that was,
//! lost at distance 2.
//!
//! A question whose table is not kept needs no distances. It works back after each position that it
//! lists, takes any winning move as the last of its position, and stops once it has its answer.

mod backward;
mod forward;
mod table;

pub use table::Retrograde;

use super::Engine;
use crate::base::error::Error;
use crate::base::limits::{Meter, Path};
use crate::base::value::Outcome;
use crate::rules::Game;
use crate::store::memo::Memo;
use forward::Analysis;

impl<G: Game<Payoff = Outcome>> Engine<G> for Retrograde<G> {
    fn value(
        &mut self,
        game: &G,
        state: &G::Position,
        memo: &mut Memo<G>,
        meter: &mut Meter<'_>,
    ) -> Result<Outcome, Error> {
        if let Some(outcome) = self.known(game, state) {
            return Ok(outcome);
        }
        if self.busy {
            *self = Self::default();
        }
        self.busy = true;
        meter.took(Path::Retrograde);

        let hasty = !meter.settings.plain && !meter.keep;
        let outcome = Analysis::new(game, self, &mut memo.key_check, meter, hasty).solve(state);
        if outcome.is_ok() && !hasty {
            self.commit();
        } else {
            *self = Self::default();
        }
        outcome.map_err(|error| super::too_large(game, state, &error))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn known(&self, game: &G, state: &G::Position) -> Option<Outcome> {
        self.node(game, state).map(|node| node.outcome)
    }

    /// A plain search cannot solve a game with cycles.
    #[inline]
    fn reference(
        &mut self,
        game: &G,
        state: &G::Position,
        memo: &mut Memo<G>,
        meter: &mut Meter<'_>,
    ) -> Result<G::Payoff, Error> {
        self.value(game, state, memo, meter)
    }

    fn bytes(&self) -> usize {
        self.size()
    }

    fn distance(&self, game: &G, state: &G::Position) -> Option<usize> {
        self.node(game, state).map(|node| match node.outcome {
            Outcome::Draw => 0,
            _ => node.count as usize,
        })
    }
}
