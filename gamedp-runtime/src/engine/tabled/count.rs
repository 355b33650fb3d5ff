//! About how many cells a region has. Its box may have many times more.

use crate::table::{Coordinates, Region};

/// A size is estimated from this many rows.
const SAMPLE: u128 = 128;

impl Region {
    /// About how many cells it has.
    pub(super) fn cells(&self) -> u128 {
        self.cells_in_rows(0, self.volume() / self.len(self.axes - 1))
    }

    /// About how many cells come after `first` in the fill order, up to `last`.
    pub(super) fn cells_between(&self, first: &Coordinates, last: &Coordinates) -> u128 {
        let row_number = |point: &Coordinates| {
            (0..self.axes - 1).fold(0, |number: u128, c| {
                let offset = point[c].clamp(self.low[c], self.high[c]) - self.low[c];
                let before = number.saturating_mul(self.len(c));
                before.saturating_add(offset as u128)
            })
        };
        let up_to = |point: &Coordinates| {
            let row = self.row(point);
            let end = point[self.axes - 1].saturating_add(1).min(row.end);
            end.saturating_sub(row.start).max(0) as u128
        };

        let start = row_number(first);
        let whole = self.cells_in_rows(start, row_number(last).saturating_sub(start));
        whole
            .saturating_add(up_to(last))
            .saturating_sub(up_to(first))
    }

    /// The last coordinates of the cells that have `point`'s others.
    fn row(&self, point: &Coordinates) -> std::ops::Range<i64> {
        let outer = &point[..self.axes - 1];
        let is_inside = (0..outer.len()).all(|c| self.span(&outer[..c]).contains(&outer[c]));
        if is_inside { self.span(outer) } else { 0..0 }
    }

    /// About the cells in so many `rows` of the box, from the one numbered `start`.
    fn cells_in_rows(&self, start: u128, rows: u128) -> u128 {
        let samples = rows.min(SAMPLE);
        let cells_of = |sample: u128| {
            // Evenly spaced, with a scramble so that the samples do not share their later coordinates.
            let step = rows / samples;
            let scramble = if self.axes > 2 {
                sample * 0x9E37_79B9_7F4A_7C15 % step
            } else {
                step / 2
            };
            let mut index = start + sample * step + sample * (rows % samples) / samples + scramble;
            let mut point = self.low;
            for c in (0..self.axes - 1).rev() {
                point[c] += (index % self.len(c)) as i64;
                index /= self.len(c);
            }
            let row = self.row(&point);
            (row.end - row.start).max(0) as u128
        };
        let sampled: u128 = (0..samples).map(cells_of).sum();
        sampled.saturating_mul(rows) / samples.max(1)
    }
}
