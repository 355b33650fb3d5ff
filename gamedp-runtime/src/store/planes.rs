//! How the points of a table fall into rows.
//!
//! A row runs along the last coordinate, unless that is a small variable such as the turn, which
//! would make every row two cells long. Then the row runs along the coordinate before the small
//! ones, and holds a *plane* for each of their values. With `(n, turn)` the one row is
//!
//! ```text
//! place   0      1      2      3      4
//! point   (0,0)  (0,1)  (1,0)  (1,1)  (2,0)  ...
//! ```

/// A position in the coordinates of the fill order. The first coordinate is its level.
pub type Point<const D: usize> = [i64; D];

/// The small coordinates at the end of a point.
#[derive(Clone, Copy)]
pub struct Planes<const D: usize> {
    /// The coordinate along which a row runs.
    pub row: usize,
    /// The least value of each later coordinate.
    pub low: Point<D>,
    /// How many values it has.
    pub sides: Point<D>,
}

impl<const D: usize> Planes<D> {
    /// Rows along the last coordinate.
    pub const NONE: Self = Self {
        row: D - 1,
        low: [0; D],
        sides: [1; D],
    };

    /// The number of planes.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn count(self) -> i64 {
        (self.row + 1..D).map(|c| self.sides[c]).product()
    }

    /// The place of `point` in its row, if it is in one of the planes.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn place(self, point: Point<D>) -> Option<i64> {
        let mut place = point[self.row];
        for c in self.row + 1..D {
            let offset = point[c].wrapping_sub(self.low[c]);
            if offset as u64 >= self.sides[c] as u64 {
                return None;
            }
            place = place.checked_mul(self.sides[c])?.wrapping_add(offset);
        }
        Some(place)
    }

    /// `point`, moved to the plane with this number.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn in_plane(self, mut point: Point<D>, mut plane: i64) -> Point<D> {
        for c in (self.row + 1..D).rev() {
            point[c] = self.low[c] + plane % self.sides[c];
            plane /= self.sides[c];
        }
        point
    }

    /// Whether two points are in one row.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn share_row(self, a: Point<D>, b: Point<D>) -> bool {
        (0..self.row).all(|c| a[c] == b[c])
    }
}
