//! A proven period.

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
