//! Limits, progress reports and cancellation.

use crate::base::cpu::Cpu;
use crate::base::error::{Error, ErrorKind};
use crate::base::threads::Threads;
use std::ops::ControlFlow;

/// The steps of work (positions, and moves where they are counted) between two progress reports.
pub(crate) const REPORT_EVERY: u64 = 1 << 18;
/// The most memory that a program can address in one piece. Below it, the sum of two sizes fits a
/// `usize`.
pub(crate) const ADDRESSABLE: usize = isize::MAX as usize;
/// No limit is worth raising past these: a terabyte, and days of work at the speed of vector code.
const FEASIBLE_BYTES: u128 = if usize::BITS > 40 {
    1 << 40
} else {
    ADDRESSABLE as u128
};
const FEASIBLE_POSITIONS: u128 = 1 << 50;
/// Each time that small allocations have grown by a step, the system is asked for several steps
/// more. The factor covers what an estimate of their size misses.
const HEADROOM_STEP: usize = 1 << 18;
const HEADROOM: usize = 4 * HEADROOM_STEP;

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
    /// For tests: the pruned search goes alone, however small the question.
    pub pruned: bool,
    pub cpu: Cpu,
    pub threads: Threads,
}

impl Default for Settings {
    #[inline]
    fn default() -> Self {
        let memory = usize::try_from(4_u64 << 30).unwrap_or(ADDRESSABLE);
        Self {
            memory,
            positions: 1 << 36,
            plain: false,
            pruned: false,
            cpu: Cpu::Avx512,
            threads: Threads::default(),
        }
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
    Table,
    /// The fill, dropping cells that it no longer needs.
    Rolling,
    /// Several threads on one row.
    Threads,
    /// A sliding window or a running best in place of a loop.
    Window,
    /// Passes over runs of cells, in place of the rules at each cell.
    Pass,
    /// The same in tiles of many levels.
    Tiles,
    /// Wider cells for a table.
    WideCells,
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
    /// The pruned search.
    Pruned,
}

/// Counts one question's work against the limits.
pub struct Meter<'a> {
    pub(crate) settings: &'a Settings,
    /// Whether later questions will want the table.
    pub(crate) keep: bool,
    /// The bytes held by tables other than the one being filled.
    pub(crate) held: usize,
    /// The bytes held outside the tables: by the answer being built, and by the parts of the open
    /// splits.
    pub(crate) lists: usize,
    /// The bytes in use when the system last had headroom.
    probed: usize,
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
        Self {
            settings,
            keep,
            held: 0,
            lists: 0,
            probed: 0,
            total: None,
            paths: 0,
            positions: 0,
            unreported: 0,
            report,
        }
    }

    #[inline]
    pub(crate) fn took(&mut self, path: Path) {
        self.paths |= 1 << path as u32;
    }

    /// The bytes that all the tables may hold.
    #[inline]
    pub(crate) fn memory(&self) -> usize {
        self.settings.memory.saturating_sub(self.lists)
    }

    /// The bytes that the table being filled may hold.
    #[inline]
    pub(crate) fn room(&self) -> usize {
        self.memory().saturating_sub(self.held)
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
        if bytes > self.room() {
            Err(self.out_of_memory())
        } else {
            Ok(())
        }
    }

    /// Makes sure that the system can give `wanted` bytes and some more, beside tables of `bytes`.
    /// Text and the clone of a position cannot report a refusal, so this meets it before they do.
    #[inline]
    pub(crate) fn keep_headroom(&mut self, bytes: usize, wanted: usize) -> Result<(), Error> {
        let used = bytes + self.held + self.lists + wanted;
        // A table that was dropped may be replaced by small allocations.
        self.probed = self.probed.min(used);
        if used - self.probed < HEADROOM_STEP {
            return Ok(());
        }

        self.probed = used;
        let size = (wanted + HEADROOM).min(self.memory().saturating_sub(bytes));
        with_capacity::<u8>(size).map(|block| drop(std::hint::black_box(block)))
    }

    /// Counts solved positions, in a table that now holds `bytes`.
    #[inline]
    pub(crate) fn count(&mut self, positions: u64, bytes: usize) -> Result<(), Error> {
        self.count_positions(positions)?;
        self.hold(bytes)?;
        self.work(positions, bytes)
    }

    /// Counts positions whose work and memory are reported separately.
    #[inline]
    pub(crate) fn count_positions(&mut self, positions: u64) -> Result<(), Error> {
        self.positions += positions;
        if self.positions > self.settings.positions {
            Err(self.out_of_positions())
        } else {
            Ok(())
        }
    }

    /// Counts steps toward the next progress report.
    #[inline]
    pub(crate) fn work(&mut self, steps: u64, bytes: usize) -> Result<(), Error> {
        if self.adds_up_to_report(steps) {
            self.report(bytes)
        } else {
            Ok(())
        }
    }

    /// The same without the report. Returns whether that is due.
    #[inline]
    pub(crate) fn adds_up_to_report(&mut self, steps: u64) -> bool {
        self.unreported += steps;
        self.unreported >= REPORT_EVERY
    }

    #[inline(never)]
    pub(crate) fn report(&mut self, bytes: usize) -> Result<(), Error> {
        self.unreported = 0;
        let total = self.total.map(|total| total.max(self.positions));
        match (self.report)(Progress {
            positions: self.positions,
            total,
            bytes: bytes + self.held + self.lists,
        }) {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => Err(Error::new(
                ErrorKind::Cancelled,
                format!(
                    "cancelled by the progress callback after {} positions",
                    self.positions
                ),
            )),
        }
    }

    /// The error for work that has reached the memory limit.
    #[cold]
    pub(crate) fn out_of_memory(&self) -> Error {
        self.refusal(0, self.settings.memory as u128 + 1)
    }

    /// The error for work that has reached the position limit.
    #[cold]
    pub(crate) fn out_of_positions(&self) -> Error {
        self.refusal(u128::from(self.settings.positions) + 1, 0)
    }

    /// The error for work that needs at least this much. It advises raising a limit only where that
    /// could be enough.
    #[cold]
    pub(crate) fn refusal(&self, positions: u128, bytes: u128) -> Error {
        let memory = format!("the memory limit of {} bytes", self.settings.memory);
        let count = format!("the position limit of {}", self.settings.positions);
        let (limits, raise) = match (
            positions > self.positions_left().into(),
            bytes > self.memory() as u128,
        ) {
            (false, _) => (memory, "raise `memory_limit`"),
            (true, false) => (count, "raise `position_limit`"),
            (true, true) => (
                format!("{memory} and {count}"),
                "raise `memory_limit`, and raise `position_limit`",
            ),
        };

        let feasible = positions <= FEASIBLE_POSITIONS && bytes <= FEASIBLE_BYTES;
        let advice = if feasible {
            raise
        } else {
            "it is out of reach under any limit, so ask about a smaller position"
        };
        Error::new(
            ErrorKind::Limit,
            format!("it needs more than {limits}; {advice}"),
        )
    }
}

/// [`Vec::push`], with an error where the system refuses memory.
#[inline]
pub(crate) fn push<T>(list: &mut Vec<T>, item: T) -> Result<(), Error> {
    list.try_reserve(1).map_err(refused)?;
    list.push(item);
    Ok(())
}

/// [`Vec::with_capacity`], with an error where the system refuses memory.
#[inline]
pub(crate) fn with_capacity<T>(capacity: usize) -> Result<Vec<T>, Error> {
    let mut list = Vec::new();
    list.try_reserve_exact(capacity).map_err(refused)?;
    Ok(list)
}

/// `vec![item; len]`, with an error where the system refuses memory.
#[inline]
pub(crate) fn repeated<T: Clone>(item: T, len: usize) -> Result<Vec<T>, Error> {
    let mut list = with_capacity(len)?;
    list.resize(len, item);
    Ok(list)
}

/// The error for an allocation that the system refuses.
#[cold]
pub(crate) fn refused<E>(_: E) -> Error {
    Error::new(
        ErrorKind::Limit,
        "the system has no more memory to give; free some, or ask about a smaller position"
            .to_owned(),
    )
}
