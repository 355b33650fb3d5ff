//! Something kept for each line of one direction that crosses the rows of a table.
//!
//! The lines are numbered by where they enter the box, so those through one row are neighbours.

use super::region::Region;
use crate::base::limits::repeated;
use crate::store::rows::Point;
use std::array::from_fn;

pub(super) struct Crossing<T, const D: usize> {
    direction: Point<D>,
    /// The first coordinate that changes along the lines.
    pivot: usize,
    /// The corner and the sides of the box that their entries lie in.
    low: Point<D>,
    sides: Point<D>,
    items: Vec<T>,
}

impl<T: Clone, const D: usize> Crossing<T, D> {
    fn empty(direction: Point<D>, region: &Region<D>) -> Self {
        let pivot = direction.iter().position(|&part| part != 0).unwrap_or(0);
        let side = |c: usize| region.high[c] - region.low[c] + 1;
        let longest = (side(pivot) - 1) / direction[pivot];
        let mut low: Point<D> = from_fn(|c| region.low[c] - longest * direction[c].max(0));
        let mut sides: Point<D> = from_fn(|c| side(c) + longest * direction[c].abs());
        low[pivot] = region.low[pivot];
        sides[pivot] = direction[pivot];
        Self {
            direction,
            pivot,
            low,
            sides,
            items: Vec::new(),
        }
    }

    /// The number of lines.
    pub(super) fn count(direction: Point<D>, region: &Region<D>) -> u128 {
        let sides = Self::empty(direction, region).sides.into_iter();
        sides.fold(1, |count, side| count.saturating_mul(side as u128))
    }

    /// `item` for each line and for some `spare` ones after the last, if that fits `room` bytes.
    pub(super) fn new(
        direction: Point<D>,
        region: &Region<D>,
        (item, spare): (T, usize),
        room: usize,
    ) -> Option<Self> {
        let count = usize::try_from(Self::count(direction, region)).ok();
        let count = count.filter(|&count| count <= room / size_of::<T>())?;
        Some(Self {
            items: repeated(item, count + spare).ok()?,
            ..Self::empty(direction, region)
        })
    }

    /// The items of the lines through `len` cells from `point` on, which is in the box.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn through(&mut self, point: Point<D>, len: usize) -> &mut [T] {
        let offset = point[self.pivot] - self.low[self.pivot];
        let steps = match self.direction[self.pivot] {
            1 => offset,
            step => offset / step,
        };
        let entry = |c: usize| point[c] - steps * self.direction[c] - self.low[c];
        let index = (0..D).fold(0, |index, c| index * self.sides[c] + entry(c));
        &mut self.items[index as usize..][..len]
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.items[..])
    }
}
