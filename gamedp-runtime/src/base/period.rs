//! Periods and patterns in the values of a game of one heap.

use super::error::{Error, ErrorKind};
use std::fmt;

/// The values of a one-heap game repeat for ever: from `preperiod` on, heap `n + period` has the
/// value of heap `n`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Period {
    /// The least heap from which the values repeat.
    pub preperiod: usize,
    /// The least period.
    pub period: usize,
}

impl Period {
    /// The least heap that the period makes equal to `n`.
    #[must_use]
    pub fn reduce(&self, n: usize) -> usize {
        let past = n
            .checked_sub(self.preperiod)
            .and_then(|past| past.checked_rem(self.period));
        past.map_or(n, |past| self.preperiod + past)
    }
}

impl fmt::Display for Period {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!(
            "period {} from heap {}",
            self.period, self.preperiod
        ))
    }
}

/// From `preperiod` on, heap `n + period` is worth heap `n` plus `step`.
///
/// If the state has a turn or other finite parts beside the heap, that holds for each of their
/// values. One from [`pattern`](crate::Solver::pattern) is proven, and one from
/// [`guess`](crate::Solver::guess) is not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Pattern {
    /// The least heap from which it holds.
    pub preperiod: usize,
    /// The least period.
    pub period: usize,
    /// The saltus of a Grundy value, or the rise of a score or of both totals; 0 for an outcome.
    pub step: i64,
}

impl Pattern {
    /// The pattern with these numbers, if a `usize` holds them.
    pub(crate) fn fitted(preperiod: i128, period: i128, step: i64) -> Result<Self, Error> {
        if let (Ok(preperiod), Ok(period)) = (preperiod.try_into(), period.try_into()) {
            return Ok(Self {
                preperiod,
                period,
                step,
            });
        }
        // Library only.
        let text = format!("the period {period} or its start does not fit a `usize`");
        // Library only. Otherwise `Err(OVERFLOW)`
        Err(Error::new(ErrorKind::Arithmetic, text))
    }

    /// The period, if the step is 0.
    pub(crate) fn without_step(self) -> Option<Period> {
        (self.step == 0).then_some(Period {
            preperiod: self.preperiod,
            period: self.period,
        })
    }
}

/// `period 12 from heap 11, rising by 4`.
// Only with patterns.
impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let step = match self.step {
            0 => String::new(),
            1.. => format!(", rising by {}", self.step),
            _ => format!(", falling by {}", self.step.unsigned_abs()),
        };
        f.pad(&format!(
            "period {} from heap {}{step}",
            self.period, self.preperiod
        ))
    }
}
