//! The engine of a game with `forever`.

use super::budget::Budget;
use super::interface::{Engine, too_large};
use super::key_check::KeyCheck;
use super::metered::Metered;
use crate::base::error::{Error, ErrorKind};
use crate::base::limits::{Meter, Path};
use crate::base::value::Outcome;
use crate::rules::{Game, stopped_early};
use crate::search::retrograde::forward::{Need, analyse};
use crate::search::retrograde::graph::PositionGraph;
use crate::store::keyed::Store;

/// Retrograde analysis. It is also the reference, as nothing else can solve a game with cycles.
pub struct Retrograde<G: Game> {
    graph: PositionGraph<G::Position, G::Store>,
    key_check: KeyCheck<G>,
}

impl<G: Game> Default for Retrograde<G> {
    fn default() -> Self {
        Self {
            graph: PositionGraph::default(),
            key_check: KeyCheck::default(),
        }
    }
}

impl<G: Game> Retrograde<G> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn result(&self, game: &G, state: &G::Position) -> Option<(Outcome, Option<u32>)> {
        let Ok(key) = &game.__key(state) else {
            return None;
        };
        let number = self.graph.number_of::<Metered<'_, '_, '_, G>>(key)?;
        Some(self.graph.result_of(number))
    }
}

impl<G: Game<Payoff = Outcome>> Retrograde<G> {
    /// Solves `state`. A failure empties the graph.
    #[inline]
    fn search(
        &mut self,
        game: &G,
        state: &G::Position,
        meter: &mut Meter<'_>,
    ) -> Result<Outcome, Error> {
        let need = match (meter.settings.plain, meter.keep) {
            (true, _) => Need::EveryMove,
            (false, true) => Need::Distances,
            (false, false) => Need::Outcome,
        };
        self.graph.tidy();
        let bytes = self.bytes();
        let mut budget = Budget::new(meter, bytes);
        budget.allows_array = need != Need::EveryMove;
        let metered = Metered::new(game, &budget, &mut self.key_check);
        let answer = match analyse(&metered, &mut self.graph, &budget, state, need) {
            Ok(outcome) => Ok(outcome),
            Err(stop) => {
                let stop = metered.blame(stop, state);
                let error = budget.failure(stop).err().unwrap_or_else(stopped_early);
                Err(too_large(game, state, &error))
            }
        };

        meter.took(Path::Retrograde);
        if self.graph.numbers.has_array() {
            meter.took(Path::Array);
        }
        self.graph.tidy();
        answer
    }
}

impl<G: Game<Payoff = Outcome>> Engine<G> for Retrograde<G> {
    #[inline]
    fn value(
        &mut self,
        game: &G,
        state: &G::Position,
        meter: &mut Meter<'_>,
    ) -> Result<Outcome, Error> {
        if let Some(outcome) = self.known(game, state) {
            self.key_check.see(game, state, &())?;
            return Ok(outcome);
        }
        let positions_left = meter.positions_left();
        loop {
            let resumes = self.graph.is_paused();
            match self.search(game, state, meter) {
                // The cause may lie in what an earlier question left, and out of the reach of this one.
                Err(error)
                    if resumes && (error.is_of_a_rule() || error.kind() == ErrorKind::Limit) =>
                {
                    meter.refund(positions_left);
                }
                answer => return answer,
            }
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn known(&self, game: &G, state: &G::Position) -> Option<Outcome> {
        self.result(game, state).map(|result| result.0)
    }

    #[inline]
    fn bytes(&self) -> usize {
        self.graph.footprint() + self.key_check.bytes()
    }

    fn distance(&self, game: &G, state: &G::Position) -> Option<u32> {
        self.result(game, state)?.1
    }

    fn lasts(&self, game: &G, state: &G::Position, moves: u32) -> bool {
        let lasts = |key: &G::Key| self.graph.lasts::<Metered<'_, '_, '_, G>>(key, moves);
        game.__key(state).is_ok_and(|key| lasts(&key))
    }
}
