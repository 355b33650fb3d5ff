//! Watching over a fill: its limits, and the cells at which the rules fail.

use super::growth::Work;
use super::region::{Coordinates, Layout, padded};
use crate::base::cpu::Cpu;
use crate::base::fault::Stop;
use crate::base::limits::Path;
use crate::base::threads::Threads;
use crate::base::value::Gain;

/// The cells between two polls: enough to hide their cost.
pub(crate) const POLL_EVERY: u32 = 1 << 10;

/// Hears how many cells have been filled, which was the latest if that has a value, and how to read
/// the table. It returns the cells until the next poll.
pub(crate) type Poll<'a> =
    &'a mut dyn FnMut(u64, Option<&[i64]>, &dyn Fn(&[i64]) -> Option<Gain>) -> Result<u32, Stop>;

/// Decides whether a fill goes on. A cell whose rules fail stays empty, as play may never reach it.
pub struct Monitor<'a> {
    // Library only. Otherwise `borrows: std::marker::PhantomData<&'a ()>,`
    pub(crate) poll: Poll<'a>,
    // Library only.
    pub(crate) threads: &'a Threads,
    // Library only.
    pub(crate) cpu: Cpu,
    /// The bytes that the windows, or the parts of a split, may take.
    pub room: usize,
    /// Whether later questions will want the table.
    pub(crate) is_kept: bool,
    /// The cells from the last poll to the next.
    interval: u32,
    /// The failures since the last poll, and those in a row before it.
    failures: u32,
    streak: u64,
    longest_streak: u64,
    /// The first cell that failed.
    // Library only.
    pub(crate) failure: Option<Coordinates>,
    /// The [`Path`]s that the loops have taken, a bit each.
    // Library only.
    pub(crate) paths: u32,
}

impl<'a> Monitor<'a> {
    pub(crate) fn new(
        layout: &Layout,
        work: &Work,
        // Library only.
        poll: Poll<'a>,
        // Library only.
        threads: &'a Threads,
    ) -> Self {
        // Once whole levels have failed, all that follows is likely to depend on them.
        let is_strict = work.is_guess || layout.calls_user;
        Self {
            // Library only. Otherwise `borrows: Default::default(),`
            poll,
            // Library only.
            threads,
            // Library only.
            cpu: Cpu::default(),
            room: usize::MAX,
            is_kept: work.is_kept,
            interval: 0,
            failures: 0,
            streak: 0,
            longest_streak: if is_strict {
                0
            } else {
                4 * work.shape.level + (1 << 16)
            },
            // Library only.
            failure: None,
            // Library only.
            paths: 0,
        }
    }

    // Library only.
    #[inline]
    pub(crate) fn took(&mut self, path: Path) {
        self.paths |= 1 << path as u32;
    }

    /// Takes note of a cell that has no value.
    #[cold]
    pub(crate) fn fail(&mut self, point: &[i64], stop: Stop) -> Result<(), Stop> {
        if stop == Stop::NO_POSITION {
            return Ok(());
        }
        // Library only.
        self.failure.get_or_insert(padded(point));
        self.failures += 1;
        if self.streak >= self.longest_streak || stop.is_limit() {
            return Err(stop);
        }
        Ok(())
    }

    /// Reports the cells since the last report, which have left this `fuel`. Returns the cells until the next.
    #[cold]
    pub(crate) fn report(
        &mut self,
        fuel: i64,
        // Library only.
        latest: Option<&[i64]>,
        // Library only.
        read: &dyn Fn(&[i64]) -> Option<Gain>,
    ) -> Result<i64, Stop> {
        let count = (i64::from(self.interval) - fuel) as u64;
        let have_all_failed = u64::from(std::mem::take(&mut self.failures)) == count;
        self.streak = if have_all_failed {
            self.streak + count
        } else {
            0
        };
        // Library only. Otherwise `self.interval = POLL_EVERY;`
        self.interval = (self.poll)(count, latest, read)?.max(1);
        Ok(self.interval.into())
    }
}
