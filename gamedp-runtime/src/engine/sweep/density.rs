//! Whether a search is bound to visit much of a table that is too large.

use super::lattice::Lattice;
use crate::base::fault::Stop;
use crate::goal::Gain;
use crate::rules::{Step, Visitor};
use crate::store::rows::Point;

/// A position with more moves than this reaches too much to search: the look alone
/// takes as long as the search that precedes a refusal.
const MOST_MOVES: u32 = 1 << 20;

/// Whether `state` has a step to a neighbouring cell for each coordinate, or a vast number of
/// moves.
pub(crate) fn is_dense<G: Lattice<D>, const D: usize>(
    game: &G,
    state: &G::State,
    room: usize,
) -> bool {
    let mut survey = Survey {
        from: G::__point(state),
        steps: Vec::new(),
        moves: 0,
        room,
    };
    game.__expand(state, &mut survey)
        .is_err_and(|stop| stop.is_enough())
}

struct Survey<const D: usize> {
    from: Point<D>,
    steps: Vec<Point<D>>,
    moves: u32,
    room: usize,
}

impl<const D: usize> Survey<D> {
    fn see(&mut self, targets: impl Iterator<Item = Point<D>>) -> Result<(), Stop> {
        for target in targets {
            let step: Point<D> = std::array::from_fn(|c| target[c].wrapping_sub(self.from[c]));
            if step.iter().map(|c| c.unsigned_abs()).max() == Some(1) && !self.steps.contains(&step)
            {
                self.steps.push(step);
            }
        }
        self.moves += 1;
        if self.steps.len() >= D || self.moves > MOST_MOVES {
            Err(Stop::ENOUGH)
        } else {
            Ok(())
        }
    }
}

impl<G: Lattice<D>, const D: usize> Visitor<G> for Survey<D> {
    fn over(&mut self, _: G::Value) {}

    fn step(&mut self, _: usize, _: Gain, step: Step<G::State, G::Value>) -> Result<(), Stop> {
        match step {
            Step::Next(state) | Step::Again(state) => self.see([G::__point(&state)].into_iter()),
            Step::End(_) => self.see([].into_iter()),
        }
    }

    fn split(&mut self, _: usize, _: Gain, parts: &[G::State]) -> Result<(), Stop> {
        self.see(parts.iter().map(G::__point))
    }

    fn room(&self) -> usize {
        self.room
    }

    fn moved(&self) -> bool {
        self.moves > 0
    }
}
