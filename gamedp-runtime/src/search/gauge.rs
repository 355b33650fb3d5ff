//! Counting the work of a search.

use crate::base::fault::Stop;
use crate::store::allowance::Allowance;

/// Counts steps, and reports them now and then. Every choice of a search rests on these and never on a clock,
/// so a run can be repeated.
pub struct Gauge<'a> {
    pub(crate) limits: &'a dyn Allowance,
    pub(crate) steps: u64,
    /// The new positions since the last report. Each is a step too, so none can slip past the limit on them.
    pub(crate) positions: u64,
    /// The steps at the last report, at the next, and at which the search gives up.
    marks: [u64; 3],
}

impl<'a> Gauge<'a> {
    #[inline]
    pub(crate) fn up_to(most: u64, limits: &'a dyn Allowance) -> Self {
        Self {
            limits,
            steps: 0,
            positions: 0,
            marks: [0, 0, most],
        }
    }

    /// Counts `steps`, and returns whether it is time to [`Gauge::send`] them.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn tick(&mut self, steps: u64) -> bool {
        self.steps += steps;
        self.steps >= self.marks[1]
    }

    /// Counts `steps`, and reports them if it is time.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn toll(&mut self, steps: u64) -> Result<(), Stop> {
        if self.tick(steps) {
            self.send()
        } else {
            Ok(())
        }
    }

    /// Reports the work so far, and fails if that is too much.
    #[cold]
    pub(crate) fn send(&mut self) -> Result<(), Stop> {
        let [last, _, most] = self.marks;
        let more = self
            .limits
            .spend(std::mem::take(&mut self.positions), self.steps - last)?;
        self.marks = [self.steps, most.min(self.steps + more), most];
        if self.steps < most {
            Ok(())
        } else {
            Err(Stop::SPENT)
        }
    }

    /// Reports what is left, at the end of a search.
    pub(crate) fn settle(&self) -> Result<(), Stop> {
        self.limits
            .spend(self.positions, self.steps - self.marks[0])
            .map(drop)
    }
}
