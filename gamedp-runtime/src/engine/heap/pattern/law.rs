//! The value of every heap, from a finite amount of data. Heaps are counted from the least, as rows.

use super::interval::Interval;
use super::rows::{Repeat, Rows};
use crate::base::value::Wide;

pub(super) enum Law {
    /// The rows up to the end of the first period.
    Listed(Rows, Repeat),
    Interval(Interval),
    /// The rows up to the ceiling of the proof, in which no pattern was found.
    Filled(Vec<i32>),
}

impl Law {
    /// The law of rows that go on as `repeat` says, with its least period.
    pub(super) fn listed(mut rows: Rows, repeat: Repeat) -> Self {
        let repeat = rows.shortest(repeat);
        rows.truncate(repeat.start + repeat.length);
        Self::Listed(rows, repeat)
    }

    pub(super) fn bytes(&self) -> usize {
        match self {
            Self::Listed(rows, _) => rows.bytes(),
            Self::Interval(_) => 0,
            Self::Filled(values) => size_of_val(&values[..]),
        }
    }

    /// The first row of the pattern, its period and its step.
    pub(super) fn pattern(&self) -> Option<(i128, i128, i64)> {
        match self {
            Self::Listed(_, repeat) => {
                Some((repeat.start as i128, repeat.length as i128, repeat.step))
            }
            Self::Interval(interval) => Some(interval.pattern()),
            Self::Filled(_) => None,
        }
    }

    /// The scores of a position, in the user's terms.
    pub(super) fn value(&self, row: i128, side: usize) -> Wide {
        match self {
            Self::Listed(rows, repeat) => rows.continued(*repeat, row, side),
            Self::Interval(interval) => [interval.value(row), 0],
            Self::Filled(values) => [values[row as usize].into(), 0],
        }
    }

    /// The first and the last of the rows `low..=high` that have this value on their only side.
    pub(super) fn extremes(&self, value: i128, (low, high): (i128, i128)) -> Option<(i128, i128)> {
        // The first and the last row of a run that repeats with a period.
        let clipped = |(first, last): (i128, i128), period: i128| {
            let earliest = low.max(first + ((low - last).max(0) + period - 1) / period * period);
            let latest = high.min(last + (high - first).div_euclid(period) * period);
            (earliest <= high).then_some((earliest, latest))
        };
        let hull = |a: (i128, i128), b: (i128, i128)| (a.0.min(b.0), a.1.max(b.1));

        let (rows, repeat) = match self {
            Self::Listed(rows, repeat) => (rows, repeat),
            Self::Interval(interval) => {
                let (period, runs) = interval.runs(value);
                return runs
                    .into_iter()
                    .filter_map(|run| clipped(run, period))
                    .reduce(hull);
            }
            Self::Filled(values) => {
                let rows = low..=high.min(values.len() as i128 - 1);
                let mut found = rows.filter(|&row| i128::from(values[row as usize]) == value);
                let earliest = found.next()?;
                return Some((earliest, found.next_back().unwrap_or(earliest)));
            }
        };
        let period = repeat.length as i128;
        let step = i128::from(repeat.step);
        let only = |row: i128| (low..=high).contains(&row).then_some((row, row));
        let like = |index: usize| {
            let row = index as i128;
            match value - i128::from(rows.get(index, 0).mover) {
                0 if index < repeat.start => only(row),
                _ if index < repeat.start => None,
                0 if step == 0 => clipped((row, row), period),
                rise @ 0.. if step > 0 && rise % step == 0 => only(row + rise / step * period),
                _ => None,
            }
        };
        (0..rows.len()).filter_map(like).reduce(hull)
    }
}
