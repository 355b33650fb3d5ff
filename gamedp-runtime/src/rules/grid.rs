//! The positions of a game whose variables are all integers or `bool`s, by their numbers.

use super::Game;
use crate::arith::formula::declared_in;
use crate::arith::numbering::{Numbering, Numbers};
use crate::base::error::Error;

pub(crate) struct Grid<G: Game>(Numbering<G::Position>);

impl<G: Game> Grid<G> {
    /// `None` if some variable is neither an integer nor a `bool`.
    pub(crate) fn new() -> Option<Self> {
        G::__numbering()
            .filter(|numbering| numbering.limits.len() == G::OUTLINE.variables.len())
            .map(Self)
    }

    pub(crate) fn numbers(&self, state: &G::Position) -> Numbers {
        (self.0.numbers)(state)
    }

    /// The state, if its types hold these numbers. It may be beyond an edge.
    pub(crate) fn state(&self, numbers: &Numbers) -> Option<G::Position> {
        (self.0.state)(numbers)
    }

    /// The least and the greatest value of the type of the variable with this index.
    pub(crate) fn limits(&self, index: usize) -> (i128, i128) {
        self.0.limits[index]
    }

    /// Those of every variable.
    pub(crate) fn all_limits(&self) -> &'static [(i128, i128)] {
        self.0.limits
    }

    /// The ends that the rules declare for a variable, when those before it are as in `numbers`.
    /// A `bool` has both.
    pub(crate) fn ends(
        &self,
        game: &G,
        numbers: &Numbers,
        index: usize,
    ) -> Result<(Option<i128>, Option<i128>), Error> {
        let (least, most) = self.limits(index);
        let Some(state) = self.state(numbers).filter(|_| most > 1) else {
            return Ok((Some(least), Some(most)));
        };

        let range = game
            .__range(&state, index)
            .map_err(|stop| stop.into_error::<G>(None))?;
        Ok(declared_in(range, (least, most)))
    }
}

/// Whether `state` is inside the edges.
pub(crate) fn is_position<G: Game>(game: &G, state: &G::Position) -> Result<bool, Error> {
    match game.__admit(state) {
        Ok(beyond) => Ok(beyond.is_none()),
        Err(stop) => Err(stop.into_error::<G>(Some(state))),
    }
}
