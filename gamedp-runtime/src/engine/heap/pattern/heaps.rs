//! The positions of a game of one heap: a heap, and beside it a *side*, which is the value of all
//! the other variables, such as the turn.

use crate::arith::numbering::Numbers;
use crate::base::error::Error;
use crate::base::limits::{Meter, push, refused};
use crate::engine::interface::NoPattern;
use crate::rules::Game;
use crate::rules::grid::{Grid, is_position};
use crate::rules::options::each_option;
use std::collections::HashMap;

/// The most sides. Each is a column of every table here, and one that play keeps raising has no end.
const MOST_SIDES: usize = 1 << 12;
/// A side is in a list and in a map, and each may have room for twice as many.
const SIDE_BYTES: usize = 4 * size_of::<(Numbers, usize)>();
/// No heap is larger, so that sums of a few cannot overflow.
const LARGEST: i128 = u64::MAX as i128;

/// The heaps of a game, and some of its sides.
pub struct Heaps<G: Game> {
    grid: Grid<G>,
    /// Which variable is the heap.
    index: usize,
    /// The least heap that is a position and not negative, and the greatest.
    pub(crate) first: i128,
    pub(crate) last: i128,
    /// Each has 0 for the heap.
    sides: Vec<Numbers>,
    places: HashMap<Numbers, usize>,
}

impl<G: Game> Heaps<G> {
    /// With a side for every value of the `bool`s and of the variables with a range. Any other
    /// variable has its value in the opening position, or else 0. The sides count among the lists of `meter`.
    pub(crate) fn new(game: &G, meter: &mut Meter<'_>) -> Result<Self, NoPattern> {
        let mut heaps = Self::without_sides(game)?;
        let opening = game.__opening().and_then(Result::ok);
        let seed = opening.map_or_else(Numbers::default, |state| heaps.grid.numbers(&state));
        heaps.add_all(game, seed, 0, meter)?;
        if heaps.sides.is_empty() {
            return Err(NoPattern::because("its ranges leave it no heap from 0 up"));
        }
        Ok(heaps)
    }

    /// With the side of `state` alone, whose heap is not negative.
    pub(crate) fn around(
        game: &G,
        state: &G::Position,
        meter: &mut Meter<'_>,
    ) -> Result<Self, NoPattern> {
        let mut heaps = Self::without_sides(game)?;
        heaps.add(state, meter)?;
        Ok(heaps)
    }

    fn without_sides(game: &G) -> Result<Self, NoPattern> {
        let index = G::HEAP.map_err(NoPattern::because)?;
        let grid = Grid::<G>::new().ok_or_else(|| {
            NoPattern::because("its state is not a heap beside integers and `bool`s")
        })?;

        let (first, last) = grid.ends(game, &Numbers::default(), index)?;
        Ok(Self {
            first: first.unwrap_or(0).max(0),
            last: last.unwrap_or(grid.limits(index).1).min(LARGEST),
            grid,
            index,
            sides: Vec::new(),
            places: HashMap::new(),
        })
    }

    /// The greatest value of the heap's type.
    pub(super) fn largest(&self) -> i128 {
        self.grid.limits(self.index).1.min(LARGEST)
    }

    pub(super) fn bytes(&self) -> usize {
        (self.sides.capacity() + 2 * self.places.capacity()) * size_of::<Numbers>()
    }

    /// Adds the sides that agree with `side` before the variable with this index.
    fn add_all(
        &mut self,
        game: &G,
        mut side: Numbers,
        index: usize,
        meter: &mut Meter<'_>,
    ) -> Result<(), NoPattern> {
        if index == G::OUTLINE.variables.len() {
            side[self.index] = self.first;
            return match self.grid.state(&side) {
                Some(state) if is_position(game, &state)? => self.add(&state, meter),
                _ => Ok(()),
            };
        }

        let (first, last) = match self.grid.ends(game, &side, index)? {
            _ if index == self.index => (0, 0),
            (Some(first), Some(last)) => (first, last),
            (first, last) => {
                let value = side[index].max(first.unwrap_or(i128::MIN));
                let value = value.min(last.unwrap_or(i128::MAX));
                (value, value)
            }
        };
        if last - first >= MOST_SIDES as i128 {
            return Err(too_many_sides());
        }
        (first..=last).try_for_each(|value| {
            side[index] = value;
            self.add_all(game, side, index + 1, meter)
        })
    }

    /// Adds the side of `state`, if it is new.
    fn add(&mut self, state: &G::Position, meter: &mut Meter<'_>) -> Result<(), NoPattern> {
        let mut side = self.grid.numbers(state);
        side[self.index] = 0;
        if !self.places.contains_key(&side) {
            if self.sides.len() == MOST_SIDES {
                return Err(too_many_sides());
            }
            meter.hold(SIDE_BYTES)?;
            meter.lists += SIDE_BYTES;
            self.places.try_reserve(1).map_err(refused)?;
            self.places.insert(side, self.sides.len());
            push(&mut self.sides, side)?;
        }
        Ok(())
    }

    /// Adds the sides that the moves from one position lead to. Returns whether the game can end
    /// there, or with one of those moves.
    pub(crate) fn follow(
        &mut self,
        game: &G,
        heap: i128,
        side: usize,
        meter: &mut Meter<'_>,
    ) -> Result<bool, NoPattern> {
        let mut moved = false;
        let mut ends = false;
        let mut added = Ok(());
        let state = self.state(heap, side);
        each_option(game, &state, meter.room(), &mut |parts| {
            moved = true;
            ends |= parts.is_empty();
            added = parts.iter().try_for_each(|part| self.add(part, meter));
            meter.work(1, 0)?;
            Ok::<bool, Error>(added.is_ok())
        })?;
        added.map(|()| ends || !moved)
    }

    /// How many sides there are.
    pub(crate) fn width(&self) -> usize {
        self.sides.len()
    }

    /// The position with a heap in `first..=last` and the side with this index.
    pub(crate) fn state(&self, heap: i128, side: usize) -> G::Position {
        let mut numbers = self.sides[side];
        numbers[self.index] = heap;
        let state = self.grid.state(&numbers);
        state.expect("a side comes from a state, and the heap is within its type")
    }

    /// The heap of `state`, and the index of its side if that is one of these.
    pub(crate) fn place(&self, state: &G::Position) -> (i128, Option<usize>) {
        let mut side = self.grid.numbers(state);
        let heap = std::mem::take(&mut side[self.index]);
        match self.sides[..] {
            [only] => (heap, (only == side).then_some(0)),
            _ => (heap, self.places.get(&side).copied()),
        }
    }
}

fn too_many_sides() -> NoPattern {
    NoPattern::because(format!(
        "the variables beside its heap have more than {MOST_SIDES} values"
    ))
}
