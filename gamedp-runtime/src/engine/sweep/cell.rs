//! One cell of the table, from the checked rules.

use super::Lattice;
use crate::fault::Stop;
use crate::fold::Fold;
use crate::goal::{Gain, Goal};
use crate::lane::Lane;
use crate::rules::{Step, Visitor, split_worth};
use crate::table::rows::{Point, Rows};

/// Reads the values of a position's moves from the table.
pub(super) struct Cell<'a, G: Lattice<D>, L, const D: usize> {
    pub rows: &'a Rows<L, D>,
    pub fold: &'a mut <G::Value as Goal>::Fold,
    pub ended: Option<G::Value>,
}

impl<G: Lattice<D>, L: Lane<Value = G::Value>, const D: usize> Cell<'_, G, L, D> {
    /// The value at `point`. A point that is not a position gets a filler that no move can read.
    #[inline(always)]
    pub(super) fn solve(mut self, game: &G, point: Point<D>) -> Result<G::Value, Stop> {
        let Some(state) = game.__state(point)? else { return Ok(G::Value::STUCK) };
        let result = game.__expand(&state, &mut self);
        let folded = self.fold.finish();
        match self.ended {
            Some(value) => Ok(value),
            None => result.map(|()| folded),
        }
    }

    #[inline(always)]
    fn value(&self, state: &G::State) -> Result<G::Value, Stop> {
        self.rows.get(G::__point(state)).map(L::unpack).ok_or(Stop::QUIET)
    }

    #[inline(always)]
    fn add(&mut self, value: G::Value) -> Result<(), Stop> {
        if self.fold.add(value) {
            self.ended = Some(value);
            return Err(Stop::QUIET);
        }
        Ok(())
    }
}

impl<G: Lattice<D>, L: Lane<Value = G::Value>, const D: usize> Visitor<G> for Cell<'_, G, L, D> {
    #[inline(always)]
    fn over(&mut self, value: G::Value) {
        self.ended = Some(value);
    }

    #[inline(always)]
    fn step(&mut self, rule: usize, gain: Gain, step: Step<G::State, G::Value>) -> Result<(), Stop> {
        let value = step.worth::<G>(rule, gain, |state| self.value(state))?;
        self.add(value)
    }

    #[inline(always)]
    fn split(&mut self, _: usize, parts: &[G::State]) -> Result<(), Stop> {
        let value = split_worth(parts, |state| self.value(state))?;
        self.add(value)
    }

    #[inline(always)]
    fn moved(&self) -> bool {
        !self.fold.is_empty()
    }
}
