//! Array indices for keys that are made of small integers.
//!
//! Such a key is a [`Point`]. A table hashes its keys at first, and notes their [`Hull`]. Whenever
//! the hash table is full, it asks for a [`Grid`] that covers the hull, and moves to an array if
//! that is [`worthwhile`]. Keys outside the grid are hashed until the next such time, so no bound
//! has to be known and a stray key costs nothing.

use crate::arith::point::{MOST_PARTS, Point};

/// An array may be this many times larger than the hash table that it replaces: it needs no
/// hashing, and the keys of a dense game soon fill it.
const SPARSITY: usize = 32;

/// Whether an array of `new` bytes is better than one of `old` bytes and a hash table of `hashed`.
pub(crate) fn worthwhile(new: usize, old: usize, hashed: usize) -> bool {
    new.saturating_sub(old) / SPARSITY <= hashed
}

/// The least and the greatest value of each part, over some points.
#[derive(Clone, Copy, Default)]
pub(crate) struct Hull(Option<(Point, Point)>);

impl Hull {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn include(&mut self, point: &Point) {
        let (least, greatest) = self.0.get_or_insert((*point, *point));
        for axis in 0..point.len {
            least.parts[axis] = least.parts[axis].min(point.parts[axis]);
            greatest.parts[axis] = greatest.parts[axis].max(point.parts[axis]);
        }
    }
}

/// The values `low..low + len` of one part.
#[derive(Clone, Copy, Default)]
struct Side {
    low: i64,
    len: usize,
}

impl Side {
    /// A side that holds this one and `least..=greatest`. Its length is a power of two, so it grows
    /// only a few times, and the spare values lie where it has just grown.
    fn covering(self, least: i64, greatest: i64) -> Option<Self> {
        let mut low = i128::from(least);
        let mut end = i128::from(greatest) + 1;
        if self.len > 0 {
            low = low.min(self.low.into());
            end = end.max(i128::from(self.low) + self.len as i128);
        }

        let len = usize::try_from(end - low)
            .ok()?
            .checked_next_power_of_two()?;
        let lowest = end - len as i128;
        if low >= 0 && lowest <= 0 {
            low = 0;
        } else if self.len > 0 && least < self.low {
            low = lowest;
        }

        i64::try_from(low + len as i128 - 1).ok()?;
        let low = i64::try_from(low).ok()?;
        Some(Self { low, len })
    }
}

/// A box of points, numbered row by row. The default is empty.
#[derive(Clone, Copy, Default)]
pub(crate) struct Grid {
    sides: [Side; MOST_PARTS],
    axes: usize,
    cells: usize,
}

impl Grid {
    /// The length of its array.
    #[inline]
    pub(crate) fn cells(&self) -> usize {
        self.cells
    }

    /// The index of `point`, if it is in the box.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn index(&self, point: &Point) -> Option<usize> {
        let mut index = 0;
        for axis in 0..point.len {
            let side = self.sides[axis];
            let offset = point.parts[axis].wrapping_sub(side.low) as u64;
            if offset >= side.len as u64 {
                return None;
            }
            index = index * side.len + offset as usize;
        }
        // A key with no parts passes every test above, even in an empty grid.
        (point.len > 0).then_some(index)
    }

    /// A larger grid that holds this one and `hull`. There is none if this one holds `hull`
    /// already, or if the cells could not be counted.
    pub(crate) fn covering(&self, hull: &Hull) -> Option<Self> {
        let (least, greatest) = hull.0.filter(|(least, _)| least.len > 0)?;
        let mut grid = Self {
            axes: least.len,
            cells: 1,
            ..*self
        };

        for (axis, side) in grid.sides[..least.len].iter_mut().enumerate() {
            *side = side.covering(least.parts[axis], greatest.parts[axis])?;
            grid.cells = grid.cells.checked_mul(side.len)?;
        }
        (grid.cells > self.cells).then_some(grid)
    }

    /// Where the cells go in `larger`, which [`Grid::covering`] gave: the indices of each row here,
    /// and the index of its first cell there.
    pub(crate) fn rows_in(
        &self,
        larger: &Self,
    ) -> impl Iterator<Item = (std::ops::Range<usize>, usize)> {
        // The last axes that have not grown go along with the one before them, as the last may have one value.
        let has_grown = |&axis: &usize| self.sides[axis].len != larger.sides[axis].len;
        let first = (0..self.axes).rfind(has_grown).unwrap_or(0);
        let width: usize = self.sides[first..self.axes]
            .iter()
            .map(|side| side.len)
            .product();
        (0..self.cells).step_by(width).map(move |first| {
            let mut rest = first;
            let mut stride = 1;
            let mut target = 0;
            for axis in (0..self.axes).rev() {
                let (old, new) = (self.sides[axis], larger.sides[axis]);
                target += (rest % old.len + old.low.abs_diff(new.low) as usize) * stride;
                rest /= old.len;
                stride *= new.len;
            }
            (first..first + width, target)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::HashMap;

    #[test]
    fn a_growing_grid_keeps_every_key_apart() {
        let mut rng = fastrand::Rng::with_seed(5);
        for _ in 0..200 {
            let base = [0, 40, u64::MAX / 3, u64::MAX - 40][rng.usize(..4)];
            let mut hull = Hull::default();
            let mut grid = Grid::default();
            let mut cells = Vec::new();
            let mut seen = HashMap::new();

            for reach in 1..20 {
                let key = (rng.i8(-reach..reach), rng.bool(), [base + rng.u64(..20)]);
                let point = Point::of(&key).unwrap();
                hull.include(&point);
                seen.insert(key, point);

                if let Some(larger) = grid.covering(&hull) {
                    let mut moved = vec![None; larger.cells()];
                    for (row, first) in grid.rows_in(&larger) {
                        moved[first..][..row.len()].copy_from_slice(&cells[row]);
                    }
                    (grid, cells) = (larger, moved);
                }
                cells[grid.index(&point).unwrap()] = Some(key);

                for (key, point) in &seen {
                    assert_eq!(cells[grid.index(point).unwrap()], Some(*key));
                }
            }
        }
    }

    #[test]
    fn keys_that_no_array_can_hold_have_no_index() {
        assert!(Point::of(&(1_u128 << 64)).is_none());
        assert!(Point::of(&([0_u8; 8], true)).is_none());

        let mut hull = Hull::default();
        hull.include(&Point::of(&i64::MIN).unwrap());
        hull.include(&Point::of(&i64::MAX).unwrap());
        assert!(Grid::default().covering(&hull).is_none());
    }
}
