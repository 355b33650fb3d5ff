//! The positions of a game of one heap as numbers, and back.

use crate::arith::numbering::Numbers;
use crate::base::error::Error;
use crate::base::limits::Meter;
use crate::heap::pattern::refusal::NoPattern;
use crate::heap::pattern::sides::{Counted, Options, Sides};
use crate::rules::Game;
use crate::rules::grid::{Grid, is_position};
use crate::rules::options::each_option;

/// A game whose state is a heap beside integers and `bool`s.
pub(crate) struct Numbered<'a, G: Game> {
    pub game: &'a G,
    grid: Grid<G>,
    heap: usize,
}

impl<'a, G: Game> Numbered<'a, G> {
    pub(super) fn new(game: &'a G) -> Result<Self, NoPattern> {
        let heap = G::HEAP.map_err(NoPattern::because)?;
        let why = "its state is not a heap beside integers and `bool`s";
        let grid = Grid::new().ok_or_else(|| NoPattern::because(why))?;
        Ok(Self { game, grid, heap })
    }

    /// The state of a position from some [`Sides`].
    pub(crate) fn state(&self, position: &Numbers) -> G::Position {
        let state = self.grid.state(position);
        state.expect("a side comes from a state, and the heap is within its type")
    }
}

impl<G: Game> Counted for Numbered<'_, G> {
    fn variables(&self) -> (usize, &[(i128, i128)]) {
        (self.heap, self.grid.all_limits())
    }

    fn declared(
        &self,
        position: &Numbers,
        index: usize,
    ) -> Result<(Option<i128>, Option<i128>), Error> {
        self.grid.ends(self.game, position, index)
    }

    fn is_position(&self, position: &Numbers) -> Result<bool, Error> {
        let state = self.grid.state(position);
        state.map_or(Ok(false), |state| is_position(self.game, &state))
    }

    fn opening(&self) -> Numbers {
        let opening = self.game.__opening().and_then(Result::ok);
        opening.map_or_else(Numbers::default, |state| self.grid.numbers(&state))
    }

    fn options(&self, position: &Numbers, room: usize, each: Options<'_>) -> Result<(), Error> {
        each_option(self.game, &self.state(position), room, &mut |parts| {
            let parts: Vec<Numbers> = parts.iter().map(|it| self.grid.numbers(it)).collect();
            each(&parts)
        })
    }
}

/// The heaps of a game with all its declared sides, as states.
pub(crate) struct Heaps<'a, G: Game> {
    pub numbered: Numbered<'a, G>,
    pub sides: Sides,
}

impl<'a, G: Game> Heaps<'a, G> {
    pub(crate) fn new(game: &'a G, meter: &mut Meter<'_>) -> Result<Self, NoPattern> {
        let numbered = Numbered::new(game)?;
        let sides = Sides::every_side(&numbered, meter)?;
        Ok(Self { numbered, sides })
    }

    /// The position with a heap in `first..=last` and the side with this index.
    pub(crate) fn state(&self, heap: i128, side: usize) -> G::Position {
        self.numbered.state(&self.sides.position(heap, side))
    }

    /// The heap of `state`, and the index of its side if that is one of these.
    pub(crate) fn place(&self, state: &G::Position) -> (i128, Option<usize>) {
        self.sides.locate(&self.numbered.grid.numbers(state))
    }
}

impl<G: Game> std::ops::Deref for Heaps<'_, G> {
    type Target = Sides;

    fn deref(&self) -> &Sides {
        &self.sides
    }
}
