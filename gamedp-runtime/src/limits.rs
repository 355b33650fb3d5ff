//! Limits, progress reports and cancellation.

use crate::engine::cpu::Cpu;
use crate::engine::threads::Threads;
use crate::error::{Error, ErrorKind};
use std::ops::ControlFlow;

/// The steps of work (positions, and moves where they are counted) between two progress reports.
pub(crate) const REPORT_EVERY: u64 = 1 << 18;

/// How far a question has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The positions solved for this question so far.
    pub positions: u64,
    /// An estimate of all the positions that it needs, where the plan has one.
    pub total: Option<u64>,
    /// The bytes that the tables hold.
    pub bytes: usize,
}

/// A solver's settings.
pub(crate) struct Settings {
    pub memory: usize,
    pub positions: u64,
    pub plain: bool,
    pub cpu: Cpu,
    pub threads: Threads,
}

impl Default for Settings {
    #[inline]
    fn default() -> Self {
        let memory = usize::try_from(4_u64 << 30).unwrap_or(usize::MAX);
        Self { memory, positions: 1 << 36, plain: false, cpu: Cpu::Avx512, threads: Threads::default() }
    }
}

/// A way of solving. Tests use these to confirm that a fast path ran.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Path {
    /// The memoized search.
    Search,
    /// The search, with an array for its table.
    Array,
    /// Retrograde analysis.
    Retrograde,
    /// The bottom-up fill.
    Sweep,
    /// The fill, dropping cells that it no longer needs.
    Rolling,
    /// Vector code in narrow lanes.
    Narrow,
    /// Vector code in wide lanes.
    Wide,
    /// Vector code for several levels at once.
    Tiles,
    /// Several threads on one row.
    Threads,
    /// A set of nimbers for each line of the table.
    Rays,
    /// A sliding window in place of a loop.
    Window,
    /// A one-heap game, filled from a description of its moves.
    Heap,
    /// The sieve of lost heaps.
    Sieve,
    /// The mex of splits, with no mask.
    Splits,
    /// The mex of splits, by rare and common values.
    Sparse,
    /// Wider cells for Grundy values.
    Widened,
    /// A proven period.
    Period,
}

/// Counts one question's work against the limits.
pub struct Meter<'a> {
    pub(crate) settings: &'a Settings,
    /// Whether later questions will want the table.
    pub(crate) keep: bool,
    /// The bytes held by tables other than the one being filled.
    pub(crate) held: usize,
    pub(crate) total: Option<u64>,
    pub(crate) paths: u32,
    positions: u64,
    unreported: u64,
    report: &'a mut dyn FnMut(Progress) -> ControlFlow<()>,
}

impl<'a> Meter<'a> {
    #[inline]
    pub(crate) fn new(
        settings: &'a Settings,
        keep: bool,
        report: &'a mut dyn FnMut(Progress) -> ControlFlow<()>,
    ) -> Self {
        Self { settings, keep, held: 0, total: None, paths: 0, positions: 0, unreported: 0, report }
    }

    #[inline]
    pub(crate) fn took(&mut self, path: Path) {
        self.paths |= 1 << path as u32;
    }

    /// The bytes that the table being filled may hold.
    #[inline]
    pub(crate) fn room(&self) -> usize {
        self.settings.memory.saturating_sub(self.held)
    }

    #[inline]
    pub(crate) fn positions_left(&self) -> u64 {
        self.settings.positions.saturating_sub(self.positions)
    }

    /// Forgets the positions of an attempt that was given up.
    #[inline]
    pub(crate) fn refund(&mut self, positions_left: u64) {
        self.positions = self.settings.positions - positions_left;
    }

    /// Refuses a table of this size.
    #[inline]
    pub(crate) fn hold(&self, bytes: usize) -> Result<(), Error> {
        if bytes > self.room() { Err(self.out_of_memory()) } else { Ok(()) }
    }

    /// Counts solved positions, in a table that now holds `bytes`.
    #[inline]
    pub(crate) fn count(&mut self, positions: u64, bytes: usize) -> Result<(), Error> {
        self.positions += positions;
        if self.positions > self.settings.positions {
            return Err(self.out_of_positions());
        }
        self.hold(bytes)?;
        self.work(positions, bytes)
    }

    /// Counts a position whose work and memory are reported separately.
    #[inline(always)]
    pub(crate) fn count_one(&mut self) -> Result<(), Error> {
        self.positions += 1;
        if self.positions > self.settings.positions { Err(self.out_of_positions()) } else { Ok(()) }
    }

    /// Counts many positions that were solved at once, with a report for each share of them.
    pub(crate) fn count_in_steps(&mut self, mut positions: u64, bytes: usize) -> Result<(), Error> {
        while positions > 0 {
            let share = positions.min(REPORT_EVERY);
            self.count(share, bytes)?;
            positions -= share;
        }
        Ok(())
    }

    /// Counts steps toward the next progress report.
    #[inline]
    pub(crate) fn work(&mut self, steps: u64, bytes: usize) -> Result<(), Error> {
        self.unreported += steps;
        if self.unreported >= REPORT_EVERY { self.report(bytes) } else { Ok(()) }
    }

    #[inline(never)]
    fn report(&mut self, bytes: usize) -> Result<(), Error> {
        self.unreported = 0;
        let total = self.total.map(|total| total.max(self.positions));
        match (self.report)(Progress { positions: self.positions, total, bytes: bytes + self.held }) {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => Err(Error::new(
                ErrorKind::Cancelled,
                format!("cancelled by the progress callback after {} positions", self.positions),
            )),
        }
    }

    #[cold]
    pub(crate) fn out_of_memory(&self) -> Error {
        let limit = self.settings.memory;
        let text = format!("it needs more than the memory limit of {limit} bytes; raise `memory_limit`");
        Error::new(ErrorKind::Limit, text)
    }

    #[cold]
    pub(crate) fn out_of_positions(&self) -> Error {
        let limit = self.settings.positions;
        let text = format!("it needs more than the position limit of {limit}; raise `position_limit`");
        Error::new(ErrorKind::Limit, text)
    }
}

/// The error for an allocation that the system refuses.
#[cold]
pub(crate) fn refused<E>(_: E) -> Error {
    Error::new(
        ErrorKind::Limit,
        "the system has no more memory to give; free some, or ask about a smaller position".to_owned(),
    )
}
