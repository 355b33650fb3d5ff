//! Array indices for keys that are made of small integers.

use crate::arith::numbering::MOST_PARTS;
use crate::arith::point::Point;

/// An axis up to this long has at most a quarter to spare. A longer one is a power of two.
const SHORT_AXIS: usize = 32;

/// The least and the greatest value of each part, over some points.
#[derive(Clone, Copy, Default)]
pub(super) struct Hull(Option<(Point, Point)>);

impl Hull {
    pub(super) fn include(&mut self, point: &Point) {
        let (least, greatest) = self.0.get_or_insert((*point, *point));
        for axis in 0..point.len {
            least.parts[axis] = least.parts[axis].min(point.parts[axis]);
            greatest.parts[axis] = greatest.parts[axis].max(point.parts[axis]);
        }
    }
}

/// The values `low..low + len` of one part.
#[derive(Clone, Copy, Default)]
struct Axis {
    low: i64,
    len: usize,
}

impl Axis {
    /// An axis that holds this one and `least..=greatest`. Its length is rounded up, so it grows only a few times,
    /// and the spare values lie where it has just grown.
    fn covering(self, least: i64, greatest: i64) -> Option<Self> {
        let mut low = i128::from(least);
        let mut end = i128::from(greatest) + 1;
        if self.len > 0 {
            low = low.min(self.low.into());
            end = end.max(i128::from(self.low) + self.len as i128);
        }

        let needed = usize::try_from(end - low).ok()?;
        let len = needed.checked_next_power_of_two()?;
        // A short axis is often one of many, whose spare values would multiply.
        let len = if len <= SHORT_AXIS {
            needed.next_multiple_of(len.div_ceil(8))
        } else {
            len
        };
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
pub(super) struct Lattice {
    sides: [Axis; MOST_PARTS],
    axes: usize,
    cells: usize,
}

impl Lattice {
    /// The length of its array.
    #[inline]
    pub(super) fn volume(&self) -> usize {
        self.cells
    }

    /// The index of `point`, if it is in the box.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn index(&self, point: &Point) -> Option<usize> {
        let mut index = 0;
        for axis in 0..point.len {
            let side = self.sides[axis];
            let offset = point.parts[axis].wrapping_sub(side.low) as u64;
            if offset >= side.len as u64 {
                return None;
            }
            index = index * side.len + offset as usize;
        }
        // A key with no parts passes every test above, even in an empty lattice.
        (point.len > 0).then_some(index)
    }

    /// A larger lattice that holds this one and `hull`. There is none if this one holds `hull`
    /// already, or if the cells could not be counted.
    pub(super) fn covering(&self, hull: &Hull) -> Option<Self> {
        let (least, greatest) = hull.0.filter(|(least, _)| least.len > 0)?;
        let mut lattice = Self {
            axes: least.len,
            cells: 1,
            ..*self
        };

        for (axis, side) in lattice.sides[..least.len].iter_mut().enumerate() {
            *side = side.covering(least.parts[axis], greatest.parts[axis])?;
            lattice.cells = lattice.cells.checked_mul(side.len)?;
        }
        (lattice.cells > self.cells).then_some(lattice)
    }

    /// How many cells at a time stay side by side in `larger`, which [`Lattice::covering`] gave. The last axes that have not
    /// grown go along with the one before them, as the last may have one value.
    pub(super) fn row_in(&self, larger: &Self) -> usize {
        let has_grown = |&axis: &usize| self.sides[axis].len != larger.sides[axis].len;
        let first = (0..self.axes).rfind(has_grown).unwrap_or(0);
        self.sides[first..self.axes]
            .iter()
            .map(|side| side.len)
            .product()
    }

    /// The index there of the cell with this `index`.
    pub(super) fn index_in(&self, larger: &Self, mut index: usize) -> usize {
        let (mut target, mut stride) = (0, 1);
        for axis in (0..self.axes).rev() {
            let (old, new) = (self.sides[axis], larger.sides[axis]);
            target += (index % old.len + old.low.abs_diff(new.low) as usize) * stride;
            index /= old.len;
            stride *= new.len;
        }
        target
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::HashMap;

    #[test]
    fn a_growing_lattice_keeps_every_key_apart() {
        let mut rng = fastrand::Rng::with_seed(5);
        for _ in 0..200 {
            let base = [0, 40, u64::MAX / 3, u64::MAX - 40][rng.usize(..4)];
            let mut hull = Hull::default();
            let mut lattice = Lattice::default();
            let mut cells = Vec::new();
            let mut seen = HashMap::new();

            for reach in 1..20 {
                let key = (rng.i8(-reach..reach), rng.bool(), [base + rng.u64(..20)]);
                let point = Point::of(&key).unwrap();
                hull.include(&point);
                seen.insert(key, point);

                if let Some(larger) = lattice.covering(&hull) {
                    let mut moved = vec![None; larger.volume()];
                    let row = lattice.row_in(&larger);
                    for first in (0..cells.len()).step_by(row) {
                        moved[lattice.index_in(&larger, first)..][..row]
                            .copy_from_slice(&cells[first..][..row]);
                    }
                    (lattice, cells) = (larger, moved);
                }
                cells[lattice.index(&point).unwrap()] = Some(key);

                for (key, point) in &seen {
                    assert_eq!(cells[lattice.index(point).unwrap()], Some(*key));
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
        assert!(Lattice::default().covering(&hull).is_none());
    }
}
