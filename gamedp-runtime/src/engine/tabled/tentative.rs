//! The rung for a game whose table rests on a guess at the order of its inputs.

use super::rung::{HasTable, Tabled};
use crate::base::error::{Error, ErrorKind};
use crate::base::limits::Meter;
use crate::engine::interface::Engine;
use crate::engine::memoized::Memoized;

/// Tries the table. A wrong guess is common, so what follows is the search with the game's own types.
pub struct Tentative<G: HasTable<D>, const D: usize> {
    /// `None` once it has failed to answer.
    table: Option<Tabled<G, D>>,
    search: Memoized<G>,
}

impl<G: HasTable<D>, const D: usize> Default for Tentative<G, D> {
    #[inline]
    fn default() -> Self {
        let mut table = Tabled::default();
        table.driver.leaves_search = true;
        Self {
            table: Some(table),
            search: Memoized::default(),
        }
    }
}

impl<G: HasTable<D>, const D: usize> Engine<G> for Tentative<G, D> {
    #[inline]
    fn value(
        &mut self,
        game: &G,
        state: &G::Position,
        meter: &mut Meter<'_>,
    ) -> Result<G::Payoff, Error> {
        if let Some(table) = self.table.as_mut().filter(|_| !meter.settings.plain) {
            let (positions_left, paths, held) = (meter.positions_left(), meter.paths, meter.held);
            match table.value(game, state, meter) {
                Err(error) if error.kind() != ErrorKind::Cancelled => self.table = None,
                answer => return answer,
            }
            meter.refund(positions_left);
            (meter.paths, meter.held, meter.total) = (paths, held, None);
        }
        self.search.value(game, state, meter)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn known(&self, game: &G, state: &G::Position) -> Option<G::Payoff> {
        let filled = self
            .table
            .as_ref()
            .and_then(|table| table.known(game, state));
        filled.or_else(|| self.search.known(game, state))
    }

    fn bytes(&self) -> usize {
        self.table.as_ref().map_or(0, Engine::bytes) + self.search.bytes()
    }
}
