//! Filling a table by a game's passes wherever they vouch for their results, and elsewhere by its rules as written.

use super::cell::{Cell, Stored, cell_bytes};
use super::cells::{Cells, Row, Table};
use super::lane::Lane;
use super::monitor::Monitor;
use super::region::Region;
use super::room::Scratch;
use super::run::{Filled, Run};
use super::running::Running;
use super::shape::Shape;
use crate::base::cpu::Cpu;
use crate::base::fault::Stop;
use crate::base::limits::Path;
use std::ops::Range;

/// Passes take as long to start as a run of this many cells takes as written.
const SHORTEST_RUN: i64 = 12;
/// A run of this many cells stays in the first cache from one pass to the next, with what it reads.
pub const LONGEST_RUN: i64 = 1 << 12;
/// After this many runs in a row have failed, it no longer pays to look for the parts that would not.
const MOST_MISSES: u32 = 64;
/// A level with fewer cells is emptied faster than it could be told which of them need that.
const LONG_LEVEL: u64 = 1 << 8;

/// A game whose rules can run one move at a time over a run of cells, in unchecked arithmetic.
pub trait Passes<const D: usize> {
    /// Whether vector instructions help.
    // Library only.
    const VECTORISES: bool = true;
    /// Whether a running best or a window stands in for a loop, so that a cell as written costs far more.
    const SKIPS_MOVES: bool = false;

    /// Bounds on the size of the gains that the passes do not test, and of all else that they compute, where
    /// no coordinate is larger than `far`.
    fn magnitudes(&self, far: f64, budget: &mut i64) -> Result<[f64; 2], Stop>;

    /// Gives every cell of `run` its value, or fails.
    fn passes<C: Lane>(
        &self,
        run: &mut Run<'_, C, D>,
        running: &mut Running<C, D>,
    ) -> Result<(), Stop>;
}

/// What the passes keep from one fill of a table to the next.
pub struct PassScratch<V: Stored, const D: usize> {
    narrow: Running<V::Narrow, D>,
    wide: Running<V::Wide, D>,
    /// The latest arguments of [`Passes::magnitudes`], and the bound on the gains if all else was small.
    far: i64,
    budget: i64,
    gains: Option<f64>,
}

impl<V: Stored, const D: usize> Default for PassScratch<V, D> {
    #[inline]
    fn default() -> Self {
        Self {
            narrow: Running::default(),
            wide: Running::default(),
            far: 0,
            budget: 0,
            gains: None,
        }
    }
}

impl<V: Stored, const D: usize> Scratch for PassScratch<V, D> {
    // Library only.
    fn bytes(&self) -> usize {
        self.narrow.room.used + self.wide.room.used
    }
}

/// A table while one region of it is being filled.
///
/// To empty a level of a ring would take as long as a pass. So the old values stay where a run will overwrite
/// them. They are in the gap that passes cannot read, and go before anything else can.
pub struct Sweep<'a, G, V: Stored, const D: usize> {
    pub(super) game: &'a G,
    pub(super) region: &'a Region,
    pub(super) dp: &'a mut Table<V>,
    kept: &'a mut PassScratch<V, D>,
    /// Whether the magnitudes have been checked for this region.
    is_checked: bool,
    /// The most cells of the next run, and how many runs in a row have failed.
    limit: i64,
    misses: u32,
    /// The cells of the current level that may still have old values.
    // Only with tuning.
    stale: Range<usize>,
    /// For each level of the ring, the cells that may have values. It has none if levels are emptied at once.
    // Only with tuning.
    pub(super) written: Vec<Range<usize>>,
}

impl<G, V: Stored, const D: usize> Sweep<'_, G, V, D> {
    /// Empties the stale cells before `end`.
    // Only with tuning.
    #[inline]
    pub(super) fn erase_stale(&mut self, end: usize) {
        let end = end.min(self.stale.end);
        if self.stale.start < end {
            self.dp.erase(self.stale.start..end);
            self.stale.start = end;
        }
    }
}

// Only with tuning.
impl<G, V: Stored, const D: usize> Drop for Sweep<'_, G, V, D> {
    fn drop(&mut self) {
        self.erase_stale(usize::MAX);
    }
}

/// An empty range for each level of a ring whose levels are long, and else none.
fn unwritten(shape: &Shape) -> Vec<Range<usize>> {
    let is_lazy = shape.is_rolling() && shape.level >= LONG_LEVEL;
    vec![0..0; if is_lazy { shape.live as usize } else { 0 }]
}

/// The passes of `game`, in the best instructions that `cpu` allows. This is their one copy for each kind of cell.
#[inline(never)]
pub(super) fn run_passes<G: Passes<D>, C: Lane, const D: usize>(
    game: &G,
    run: &mut Run<'_, C, D>,
    running: &mut Running<C, D>,
    cpu: Cpu,
) -> Result<(), Stop> {
    if !G::VECTORISES {
        return game.passes(run, running);
    }
    cpu.vectorised(
        #[inline(always)]
        || game.passes(run, running),
    )
}

/// Tries the passes on `len` cells from `point`, at the start of `gap`. Returns how many they took on.
#[inline]
fn try_run<G: Passes<D>, C: Lane, const D: usize>(
    game: &G,
    (cells, shape, running): (&mut [C], &Shape, &mut Running<C, D>),
    (point, len, gap): ([i64; D], usize, Range<usize>),
    monitor: &Monitor<'_>,
) -> (i64, Result<(), Stop>) {
    let (filled, out) = Filled::around(cells, shape, gap);
    let mut run = Run::new(point, &filled, &mut out[..len]);
    // Library only.
    running.room.most = monitor.room;
    // Library only. Otherwise `let result = game.passes(&mut run, running);`
    let result = run_passes(game, &mut run, running, monitor.cpu);
    if result.is_err() {
        run.out.fill(C::EMPTY);
    }
    (run.out.len() as i64, result)
}

impl<'a, G: Passes<D>, V: Stored, const D: usize> Sweep<'a, G, V, D>
where
    V::Narrow: Lane,
    V::Wide: Lane,
{
    /// Starts on `region`.
    #[inline]
    pub fn new(
        game: &'a G,
        region: &'a Region,
        dp: &'a mut Table<V>,
        kept: &'a mut PassScratch<V, D>,
    ) -> Self {
        if dp.is_new && G::SKIPS_MOVES {
            *kept = PassScratch::default();
            (kept.narrow.is_whole, kept.wide.is_whole) = (true, true);
        }
        // Only with tuning.
        let written = unwritten(&dp.shape);
        Self {
            game,
            region,
            dp,
            kept,
            is_checked: false,
            limit: LONGEST_RUN,
            misses: 0,
            // Only with tuning.
            stale: 0..0,
            // Only with tuning.
            written,
        }
    }

    /// As [`Table::cells`].
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn cells(&mut self, may_roll: bool, may_slant: bool) -> Cells<'_, V> {
        self.dp.cells(may_roll, may_slant)
    }

    /// As [`Table::enter`].
    #[inline]
    pub fn enter(&mut self, level: i64) {
        // Only with tuning.
        if !self.written.is_empty() {
            self.erase_stale(usize::MAX);
            self.dp.shape.turn_to(level, 1);
            self.stale = std::mem::take(&mut self.written[self.dp.shape.slot(level) as usize]);
            return;
        }
        self.dp.enter(level);
    }

    /// Fills `row` by the passes, up to the next run that the caller has to fill.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn next_run(
        &mut self,
        row: &mut Row<D>,
        monitor: &mut Monitor<'_>,
    ) -> Result<Option<Range<i64>>, Stop> {
        let mut most = row.left;
        if row.left >= if G::SKIPS_MOVES { 1 } else { SHORTEST_RUN } {
            most = self.advance(row, monitor)?;
        }
        // Only with tuning.
        if row.left > 0 && !self.written.is_empty() {
            self.erase_stale(usize::MAX);
            let (slot, len) = (
                self.dp.shape.slot(row.point[0]) as usize,
                self.dp.shape.level as usize,
            );
            self.written[slot] = slot * len..(slot + 1) * len;
        }
        // The lines have seen no further than the run that failed.
        let later = row.left - most;
        row.left = most;
        let run = self.dp.next_run(row, monitor);
        row.left += later;
        run
    }

    /// Whether the passes may run. It fails if they could in wider cells.
    pub(super) fn is_ready(&mut self) -> Result<bool, Stop> {
        let kept = &mut *self.kept;
        if !std::mem::replace(&mut self.is_checked, true) {
            let far = self.region.far();
            let cells = if G::SKIPS_MOVES {
                u128::MAX
            } else {
                self.region.volume()
            };
            let budget = 2 * cells.min(1 << 60) as i64;
            // Both are doubled, so that a growing table seldom reads the inputs again.
            if far > kept.far || (kept.gains.is_none() && budget > 2 * kept.budget) {
                (kept.far, kept.budget) = (2 * far, budget);
                let found = self.game.magnitudes(kept.far as f64, &mut { budget }).ok();
                kept.gains = found.filter(|it| is_small::<i64>(it[1])).map(|it| it[0]);
            }
        }
        match self.kept.gains {
            Some(gains) if self.can_widen() && !is_small::<V::Narrow>(gains) => {
                Err(Stop::TOO_NARROW)
            }
            Some(gains) if !self.dp.has_large && is_small::<V::Wide>(gains) => Ok(true),
            _ => {
                (self.kept.narrow.is_whole, self.kept.wide.is_whole) = (false, false);
                Ok(false)
            }
        }
    }

    fn can_widen(&self) -> bool {
        cell_bytes::<V>()[0] < cell_bytes::<V>()[1] && self.dp.wide.is_empty()
    }

    /// Notes that the passes have given `cells` of this `level` their values.
    // Only with tuning.
    #[inline]
    pub(super) fn overwrite(&mut self, level: i64, cells: Range<usize>) {
        self.erase_stale(cells.start);
        self.stale.start = self.stale.start.max(cells.end);
        if let Some(written) = self.written.get_mut(self.dp.shape.slot(level) as usize) {
            if written.end == 0 {
                written.start = cells.start;
            }
            written.end = written.end.max(cells.end);
        }
    }

    /// The `len` cells from `point`, and any stale ones after them. Those before are emptied.
    #[inline]
    pub(super) fn gap(&mut self, point: [i64; D], len: usize) -> Result<Range<usize>, Stop> {
        let start = self.dp.shape.index(point).ok_or(Stop::UNKNOWN)?;
        // Only with tuning.
        self.erase_stale(start);
        // Only with tuning.
        if !self.stale.is_empty() {
            return Ok(start..self.stale.end.max(start + len));
        }
        Ok(start..start + len)
    }

    /// Takes runs off `row` until one fails that is not worth halving. Returns how long that is.
    #[inline(never)]
    fn advance(&mut self, row: &mut Row<D>, monitor: &mut Monitor<'_>) -> Result<i64, Stop> {
        if !self.is_ready()? {
            return Ok(row.left);
        }
        while row.left > 0 {
            self.dp.poll_after(row, monitor)?;
            let len = self.dp.open(row, self.limit) as usize;
            let gap = self.gap(row.point, len)?;
            let (start, place, dp) = (gap.start, (row.point, len, gap), &mut *self.dp);
            let (len, result) = if dp.wide.is_empty() {
                try_run(
                    self.game,
                    (&mut dp.narrow[..], &dp.shape, &mut self.kept.narrow),
                    place,
                    monitor,
                )
            } else {
                try_run(
                    self.game,
                    (&mut dp.wide[..], &dp.shape, &mut self.kept.wide),
                    place,
                    monitor,
                )
            };

            let Err(stop) = result else {
                // Only with tuning.
                self.overwrite(row.point[0], start..start + len as usize);
                self.dp.close(row, len);
                (self.limit, self.misses) = (LONGEST_RUN.min(2 * self.limit), 0);
                // Library only.
                monitor.took(Path::Pass);
                // Library only.
                if G::SKIPS_MOVES {
                    monitor.took(Path::Window);
                }
                continue;
            };
            let is_final = len <= SHORTEST_RUN || self.misses >= MOST_MISSES;
            // A running best may be large where no value is, and then nothing else would widen the cells.
            if self.can_widen() && (stop == Stop::TOO_NARROW || (G::SKIPS_MOVES && is_final)) {
                return Err(Stop::TOO_NARROW);
            } else if stop.is_limit() {
                return Err(stop);
            }
            self.misses = self.misses.saturating_add(1);
            self.limit = if self.misses < MOST_MISSES {
                SHORTEST_RUN.max(len / 4)
            } else {
                LONGEST_RUN
            };
            if is_final {
                return Ok(len);
            }
        }
        Ok(0)
    }
}

/// Whether a score of this size is small, with room for the rounding of its bound.
fn is_small<C: Cell>(size: f64) -> bool {
    size < 0.999 * C::LIMIT as f64
}
