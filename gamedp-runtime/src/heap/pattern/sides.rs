//! The positions of a game of one heap: a heap, and beside it a *side*, which is the value of all
//! the other variables, such as the turn.

use super::refusal::NoPattern;
use crate::arith::numbering::Numbers;
use crate::base::error::Error;
use crate::base::limits::{Meter, push, refused};
use std::collections::HashMap;

/// The most sides. Each is a column of every table here, and one that play keeps raising has no end.
const MOST_SIDES: usize = 1 << 12;
/// A side is in a list and in a map, and each may have room for twice as many.
const SIDE_BYTES: usize = 4 * size_of::<(Numbers, usize)>();
/// No heap is larger, so that sums of a few cannot overflow.
const LARGEST_HEAP: i128 = u64::MAX as i128;

/// So few sides are found faster in their list than by a hash.
const FEW_SIDES: usize = 8;

/// Receives the positions that one move leaves, and says whether to go on.
pub type Options<'a> = &'a mut dyn FnMut(&[Numbers]) -> Result<bool, Error>;

/// A game of one heap whose positions are numbers.
pub trait Counted {
    /// Which variable is the heap, and the least and the greatest value of each variable's type.
    fn variables(&self) -> (usize, &[(i128, i128)]);

    /// The ends that the rules declare for a variable, when those before it are as in `position`. A `bool` has both.
    fn declared(
        &self,
        position: &Numbers,
        index: usize,
    ) -> Result<(Option<i128>, Option<i128>), Error>;

    /// Whether it is inside the types and the edges.
    fn is_position(&self, position: &Numbers) -> Result<bool, Error>;

    /// The opening position, or else zeros.
    fn opening(&self) -> Numbers;

    /// Shows `each` what every move from `position` leaves. The parts of a split may take `room` bytes.
    fn options(&self, position: &Numbers, room: usize, each: Options<'_>) -> Result<(), Error>;
}

/// The heaps of a game, and some of its sides.
pub struct Sides {
    /// Which variable is the heap.
    index: usize,
    /// The least heap that is a position and not negative, and the greatest.
    pub(crate) first: i128,
    pub(crate) last: i128,
    /// The greatest value of the heap's type.
    pub(super) largest: i128,
    /// Each has 0 for the heap.
    sides: Vec<Numbers>,
    // Only with tuning.
    places: HashMap<Numbers, usize>,
}

impl Sides {
    /// With a side for every value of the `bool`s and of the variables with a range. Any other
    /// variable has its value in the opening position, or else 0. The sides count among the lists of `meter`.
    pub(crate) fn every_side(game: &dyn Counted, meter: &mut Meter<'_>) -> Result<Self, NoPattern> {
        let mut heaps = Self::without_sides(game)?;
        heaps.add_all(game, game.opening(), 0, meter)?;
        if heaps.sides.is_empty() {
            return Err(NoPattern::because("its ranges leave it no heap from 0 up"));
        }
        Ok(heaps)
    }

    /// With the side of `position` alone, whose heap is not negative.
    pub(crate) fn one_side(
        game: &dyn Counted,
        position: &Numbers,
        meter: &mut Meter<'_>,
    ) -> Result<Self, NoPattern> {
        let mut heaps = Self::without_sides(game)?;
        heaps.add_side(position, meter)?;
        Ok(heaps)
    }

    fn without_sides(game: &dyn Counted) -> Result<Self, NoPattern> {
        let (index, limits) = game.variables();
        let (first, last) = game.declared(&Numbers::default(), index)?;
        let largest = limits[index].1.min(LARGEST_HEAP);
        Ok(Self {
            index,
            first: first.unwrap_or(0).max(0),
            last: last.unwrap_or(largest).min(largest),
            largest,
            sides: Vec::new(),
            // Only with tuning.
            places: HashMap::new(),
        })
    }

    // Library only.
    pub(super) fn bytes(&self) -> usize {
        (self.sides.capacity() + 2 * self.places.capacity()) * size_of::<Numbers>()
    }

    /// Adds the sides that agree with `side` before the variable with this index.
    fn add_all(
        &mut self,
        game: &dyn Counted,
        mut side: Numbers,
        index: usize,
        meter: &mut Meter<'_>,
    ) -> Result<(), NoPattern> {
        if index == game.variables().1.len() {
            side[self.index] = self.first;
            if game.is_position(&side)? {
                self.add_side(&side, meter)?;
            }
            return Ok(());
        }

        let (first, last) = match game.declared(&side, index)? {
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

    /// Adds the side of `position`, if it is new.
    fn add_side(&mut self, position: &Numbers, meter: &mut Meter<'_>) -> Result<(), NoPattern> {
        let mut side = *position;
        side[self.index] = 0;
        if self.locate(&side).1.is_none() {
            if self.sides.len() == MOST_SIDES {
                return Err(too_many_sides());
            }
            // Library only.
            meter.hold(SIDE_BYTES)?;
            // Library only.
            meter.lists += SIDE_BYTES;
            // Library only.
            self.places.try_reserve(1).map_err(refused)?;
            // Only with tuning.
            self.places.insert(side, self.sides.len());
            push(&mut self.sides, side)?;
        }
        Ok(())
    }

    /// Adds the sides that the moves from one position lead to. Returns whether the game can end
    /// there, or with one of those moves.
    pub(crate) fn follow(
        &mut self,
        game: &dyn Counted,
        heap: i128,
        side: usize,
        meter: &mut Meter<'_>,
    ) -> Result<bool, NoPattern> {
        let mut moved = false;
        let mut ends = false;
        let mut added = Ok(());
        game.options(&self.position(heap, side), meter.room(), &mut |parts| {
            moved = true;
            ends |= parts.is_empty();
            added = parts.iter().try_for_each(|part| self.add_side(part, meter));
            // Library only.
            meter.work(1, 0)?;
            Ok(added.is_ok())
        })?;
        added.map(|()| ends || !moved)
    }

    /// How many sides there are.
    pub(crate) fn width(&self) -> usize {
        self.sides.len()
    }

    /// The position with a heap in `first..=last` and the side with this index.
    pub(crate) fn position(&self, heap: i128, side: usize) -> Numbers {
        let mut numbers = self.sides[side];
        numbers[self.index] = heap;
        numbers
    }

    /// The heap of `position`, and the index of its side if that is one of these.
    pub(crate) fn locate(&self, position: &Numbers) -> (i128, Option<usize>) {
        let mut side = *position;
        let heap = std::mem::take(&mut side[self.index]);
        // Only with tuning.
        if self.sides.len() > FEW_SIDES {
            return (heap, self.places.get(&side).copied());
        }
        (heap, self.sides.iter().position(|known| *known == side))
    }
}

fn too_many_sides() -> NoPattern {
    NoPattern::because(format!(
        "the variables beside its heap have more than {MOST_SIDES} values"
    ))
}
