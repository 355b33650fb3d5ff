//! The values of the heaps from the least up, and the ways in which their end repeats.

use super::sides::Sides;
use crate::arith::numbering::Numbers;
use crate::base::error::{Error, tolerate};
use crate::base::limits::{Meter, refused, repeated};
use crate::base::period::Pattern;
use crate::base::value::{Gain, Wide};
use std::mem::size_of;

/// Finds the scores of a position, in the user's terms.
pub type Solve<'s> = &'s mut dyn FnMut(&Numbers, &mut Meter<'_>) -> Result<Gain, Error>;

/// A row for each heap, with a value in the user's terms for each side.
pub(crate) struct Rows {
    /// The heap of row 0.
    first: i128,
    width: usize,
    /// Whether a step is added to both scores of a value.
    paired: bool,
    cells: Vec<Gain>,
}

/// From row `start` on, each row is `step` more than the one `length` before it.
#[derive(Clone, Copy)]
pub(crate) struct Repeat {
    pub start: usize,
    pub length: usize,
    pub step: i64,
}

impl Rows {
    pub(crate) fn new(heaps: &Sides, paired: bool) -> Self {
        Self {
            first: heaps.first,
            width: heaps.width(),
            paired,
            cells: Vec::new(),
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.cells.len() / self.width
    }

    // Library only.
    pub(super) fn bytes(&self) -> usize {
        self.cells.capacity() * size_of::<Gain>()
    }

    pub(super) fn get(&self, row: usize, side: usize) -> Gain {
        self.cells[row * self.width + side]
    }

    /// Adds rows until there are `len`. Their memory counts among the lists of `meter`.
    pub(crate) fn extend(
        &mut self,
        heaps: &Sides,
        len: i128,
        meter: &mut Meter<'_>,
        solve: Solve<'_>,
    ) -> Result<(), Error> {
        let more = (len - self.len() as i128).max(0) as u128 * self.width as u128;
        // The search for a repeat needs half as much again.
        // Library only.
        let bytes = more * size_of::<Gain>() as u128 * 3 / 2;
        // Library only.
        if bytes > meter.room() as u128 {
            return Err(meter.refusal(more, bytes));
        }
        // Library only.
        meter.lists += bytes as usize;
        self.cells
            .try_reserve_exact(more as usize)
            .map_err(refused)?;

        // The last heap first, so that one fill covers the rest.
        let new = self.first + self.len() as i128..self.first + len;
        if !new.is_empty() {
            tolerate(solve(&heaps.position(new.end - 1, 0), meter))?;
        }
        for heap in new {
            for side in 0..self.width {
                self.cells.push(solve(&heaps.position(heap, side), meter)?);
            }
        }
        Ok(())
    }

    /// `scores` with `rise` added.
    fn raised(&self, scores: Gain, rise: i128) -> Wide {
        let opponent = if self.paired { rise } else { 0 };
        [
            i128::from(scores.mover) + rise,
            i128::from(scores.opponent) + opponent,
        ]
    }

    /// How much the first score of `row` is above that of `earlier`.
    fn rise(&self, earlier: usize, row: usize) -> i128 {
        i128::from(self.get(row, 0).mover) - i128::from(self.get(earlier, 0).mover)
    }

    /// Whether `row` is `earlier` with `rise` added throughout.
    fn follows(&self, earlier: usize, row: usize, rise: i128) -> bool {
        (0..self.width).all(|side| {
            self.raised(self.get(earlier, side), rise) == self.raised(self.get(row, side), 0)
        })
    }

    /// The shortest repeat, among those with a length that `allows`, in which each of the last
    /// `matched(length)` rows follows the one a length before it. It starts as early as it can.
    /// Without `rising` its step is 0.
    pub(crate) fn repeat(
        &self,
        rising: bool,
        matched: impl Fn(usize) -> Option<usize>,
    ) -> Result<Option<Repeat>, Error> {
        let len = self.len();
        let overlaps = self.overlaps(rising)?;
        let repeat = |length: usize| {
            // With a step, the row that the others are measured from may match too.
            let wanted = matched(length)?.max(1);
            (overlaps[length] + usize::from(rising) >= wanted).then_some(())?;

            let rise = self.rise(len - 1 - length, len - 1) * i128::from(rising);
            let differs = |&row: &usize| !self.follows(row, row + length, rise);
            let start = (0..len - length).rfind(differs).map_or(0, |row| row + 1);
            let step = i64::try_from(rise).ok()?;
            (start + length + wanted <= len).then_some(Repeat {
                start,
                length,
                step,
            })
        };
        Ok((1..len).find_map(repeat))
    }

    /// For each length, how many rows at the end are like those a length before them, by the
    /// Z-algorithm. With `rising`, a row is measured from the first score of the row before.
    fn overlaps(&self, rising: bool) -> Result<Vec<usize>, Error> {
        let len = self.len();
        let comparable = len.saturating_sub(usize::from(rising));
        let alike = |back: usize, further: usize| {
            let row = len - 1 - back;
            let earlier = len - 1 - further;
            let rise = if rising {
                self.rise(earlier - 1, row - 1)
            } else {
                0
            };
            self.follows(earlier, row, rise)
        };

        let mut overlaps = repeated(0, len)?;
        // The match that reaches furthest back.
        let mut known = 0..0;
        for length in 1..comparable {
            let mut overlap = if known.contains(&length) {
                overlaps[length - known.start].min(known.end - length)
            } else {
                0
            };
            while length + overlap < comparable && alike(overlap, length + overlap) {
                overlap += 1;
            }
            if length + overlap > known.end {
                known = length..length + overlap;
            }
            overlaps[length] = overlap;
        }
        Ok(overlaps)
    }

    /// The value of any row, if the rows go on as `repeat` says.
    pub(super) fn continued(&self, repeat: Repeat, row: i128, side: usize) -> Wide {
        let periods = (row - repeat.start as i128).max(0) / repeat.length as i128;
        let row = row - periods * repeat.length as i128;
        self.raised(
            self.get(row as usize, side),
            periods * i128::from(repeat.step),
        )
    }

    /// `repeat` with the least length that gives the same rows, which divides its own.
    pub(super) fn shortest(&self, repeat: Repeat) -> Repeat {
        let whole = repeat.length as i128;
        let shorter = |length: usize| {
            let step = i128::from(repeat.step) * length as i128 / whole;
            let follows = |(row, side): (usize, usize)| {
                let later = self.continued(repeat, (row + length) as i128, side);
                self.raised(self.get(row, side), step) == later
            };
            let rows = repeat.start..repeat.start + repeat.length;
            let mut cells = rows.flat_map(|row| (0..self.width).map(move |side| (row, side)));
            cells.all(follows).then_some(Repeat {
                length,
                step: step as i64,
                ..repeat
            })
        };
        let mut divisors = (1..repeat.length).filter(|&length| repeat.length % length == 0);
        divisors.find_map(shorter).unwrap_or(repeat)
    }

    /// Keeps the first `len` rows.
    pub(super) fn truncate(&mut self, len: usize) {
        self.cells.truncate(len * self.width);
        self.cells.shrink_to_fit();
    }

    pub(crate) fn guessed(&self, repeat: Repeat) -> Pattern {
        Pattern {
            preperiod: usize::try_from(self.first + repeat.start as i128).unwrap_or(usize::MAX),
            period: repeat.length,
            step: repeat.step,
        }
    }
}
