//! The bottom rung of the ladder: the reference and the pruned search, on one table.

use super::budget::Budget;
use super::interface::{Engine, too_large};
use super::key_check::KeyCheck;
use super::metered::Metered;
use crate::base::error::{Error, ErrorKind};
use crate::base::limits::{Meter, Path};
use crate::goal::Goal;
use crate::rules::Game;
use crate::search::pruned::question::Pruning;
use crate::search::reference::as_written;
use crate::store::keyed::Store;
use crate::store::memo::Memo;

/// The engine of a game with no table.
pub struct Memoized<G: Game> {
    memo: Memo<G::Store>,
    pruning: Pruning,
    key_check: KeyCheck<G>,
}

impl<G: Game> Default for Memoized<G> {
    #[inline]
    fn default() -> Self {
        Self {
            memo: Memo::default(),
            pruning: Pruning::default(),
            key_check: KeyCheck::default(),
        }
    }
}

impl<G: Game> Memoized<G> {
    /// The value of `state`, or `None` if the reference needs more than about so many `steps`. With no such limit, it prunes
    /// unless the solver is `.memoized()`.
    pub(super) fn attempt(
        &mut self,
        game: &G,
        state: &G::Position,
        meter: &mut Meter<'_>,
        steps: Option<u64>,
    ) -> Result<Option<G::Payoff>, Error> {
        let known = self.known(game, state);
        if known.is_some() && G::CHECKED_KEY.is_none() {
            return Ok(known);
        }
        let may_prune = steps.is_none() && !meter.settings.plain;
        (self.pruning.goes_alone, self.pruning.has_answered) = (meter.settings.pruned, false);
        let bytes = self.bytes();
        let budget = Budget::new(meter, bytes);
        let metered = Metered::new(game, &budget, &mut self.key_check);
        let answer = if const { G::Goal::ZERO_SUM } && may_prune {
            self.pruning
                .answer(&metered, &mut self.memo, &budget, state)
        } else {
            as_written(
                &metered,
                &mut self.memo,
                &budget,
                state,
                &mut steps.unwrap_or(u64::MAX),
                1,
            )
        };
        let answer = match answer {
            Ok(value) => Ok(Some(value)),
            Err(stop) => {
                let stop = metered.blame(stop, state);
                budget.failure(stop).map(|()| None)
            }
        };

        if known.is_none() {
            meter.took(Path::Search);
            if self.pruning.has_answered {
                meter.took(Path::Pruned);
            }
            if self.memo.store.has_array() {
                meter.took(Path::Array);
            }
        }
        match answer {
            Err(error) if error.kind() == ErrorKind::Limit => {
                *self = Self::default();
                Err(too_large(game, state, &error))
            }
            answer => answer,
        }
    }
}

impl<G: Game> Engine<G> for Memoized<G> {
    #[inline]
    fn value(
        &mut self,
        game: &G,
        state: &G::Position,
        meter: &mut Meter<'_>,
    ) -> Result<G::Payoff, Error> {
        match self.attempt(game, state, meter, None) {
            Ok(Some(value)) => Ok(value),
            Ok(None) => Err(meter.out_of_positions()),
            Err(error) => Err(error),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn known(&self, game: &G, state: &G::Position) -> Option<G::Payoff> {
        match game.__key(state) {
            Ok(ref key) => self.memo.solved::<Metered<'_, '_, '_, G>>(key),
            Err(_) => None,
        }
    }

    fn probe(
        &mut self,
        game: &G,
        state: &G::Position,
        meter: &mut Meter<'_>,
        steps: u64,
    ) -> Result<Option<G::Payoff>, Error> {
        if steps == 0 {
            return Ok(self.known(game, state));
        }
        let (left, paths, is_fresh) = (meter.positions_left(), meter.paths, self.bytes() == 0);
        match self.attempt(game, state, meter, Some(steps)) {
            Ok(Some(value)) => return Ok(Some(value)),
            Err(error) if error.kind() != ErrorKind::Limit => return Err(error),
            _ => {}
        }
        meter.refund(left);
        meter.paths = paths;
        if is_fresh {
            *self = Self::default();
        }
        Ok(None)
    }

    #[inline]
    fn bytes(&self) -> usize {
        self.memo.footprint() + self.pruning.footprint() + self.key_check.bytes()
    }
}
