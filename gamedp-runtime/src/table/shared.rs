//! Sharing a long row among threads.

use super::cell::Stored;
use super::cells::{Cells, Row, Table};
use super::lane::Lane;
use super::monitor::Monitor;
use super::run::Filled;
use super::shape::Shape;
use super::sweep::{Passes, Sweep, run_passes};
use super::tiles::{AnyPasses, Lean, Tiled, fill_all};
use crate::base::fault::Stop;
use crate::base::limits::Path;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};

/// A thread gets at least this many cells as written, which take longer than waking it.
const LEAST_SHARE: usize = 1 << 11;

/// The most cells between two polls, which also bounds the copy that the threads write.
const MOST_CELLS: i64 = 1 << 16;

/// A game whose rows may be shared, if its type allows that.
pub struct Shared<'a, G>(pub &'a G);

/// How many cells of `row` to share next, if each thread can have the `least`.
#[inline]
fn share<const D: usize>(row: &Row<D>, least: usize, monitor: &Monitor<'_>) -> Option<usize> {
    let is_long = monitor.threads.are_several() && row.left >= 2 * least as i64;
    is_long.then(|| row.left.min(MOST_CELLS.max(8 * least as i64)) as usize)
}

impl<G: Sync> Shared<'_, G> {
    /// Fills cells of `row` on several threads, while that pays and no `cell` fails.
    #[inline]
    pub fn fill_row<V: Stored, const D: usize>(
        self,
        dp: &mut Table<V>,
        row: &mut Row<D>,
        monitor: &mut Monitor<'_>,
        cell: impl Fn(&G, &Cells<'_, V>, [i64; D]) -> Result<V, Stop> + Sync,
    ) -> Result<(), Stop> {
        // Without the feature there is one thread, and none of this is compiled.
        if const { !cfg!(feature = "parallel") } {
            return Ok(());
        }
        while let Some(len) = share(row, LEAST_SHARE, monitor)
            && len * size_of::<Option<V>>() <= monitor.room
        {
            let (mut values, mut cells) = (vec![None; len], dp.cells(true, true));
            let at = |offset: usize| shifted(row.point, offset);
            monitor
                .threads
                .each_chunk(&mut values, LEAST_SHARE, &|start, chunk| {
                    for (offset, value) in chunk.iter_mut().enumerate() {
                        *value = cell(self.0, &cells, at(start + offset)).ok();
                    }
                });
            if values.contains(&None) {
                break;
            }

            for (offset, value) in values.into_iter().flatten().enumerate() {
                cells.store(at(offset), Ok(value), monitor)?;
            }
            monitor.took(Path::Threads);
            dp.close(row, len as i64);
            dp.poll_after(row, monitor)?;
        }
        Ok(())
    }

    /// The same by the game's passes, which fill so many cells in the time of one as written.
    #[inline]
    pub fn pass_over_row<V: Stored<Narrow: Lane, Wide: Lane>, const D: usize>(
        self,
        sweep: &mut Sweep<'_, G, V, D>,
        row: &mut Row<D>,
        speed: usize,
        monitor: &mut Monitor<'_>,
    ) -> Result<(), Stop>
    where
        G: Passes<D>,
    {
        if const { !cfg!(feature = "parallel") } {
            return Ok(());
        }
        let least = speed * LEAST_SHARE;
        while let Some(len) = share(row, least, monitor)
            && sweep.is_ready()?
        {
            let gap = sweep.gap(row.point, len)?;
            let cells = gap.start..gap.start + len;
            let (place, dp) = ((row.point, len, gap), &mut *sweep.dp);
            let is_filled = if dp.wide.is_empty() {
                self.in_chunks(&mut dp.narrow, &dp.shape, place, least, monitor)
            } else {
                self.in_chunks(&mut dp.wide, &dp.shape, place, least, monitor)
            };
            if !is_filled {
                dp.erase(cells);
                break;
            }

            sweep.overwrite(row.point[0], cells);
            monitor.took(Path::Threads);
            sweep.dp.close(row, len as i64);
            sweep.dp.poll_after(row, monitor)?;
        }
        Ok(())
    }

    /// Whether the passes fill all `len` cells from `point`, at the start of `gap`.
    fn in_chunks<C: Lane, const D: usize>(
        &self,
        cells: &mut [C],
        shape: &Shape,
        (point, len, gap): ([i64; D], usize, Range<usize>),
        least: usize,
        monitor: &Monitor<'_>,
    ) -> bool
    where
        G: Passes<D>,
    {
        let (filled, out) = Filled::around(cells, shape, gap);
        let (has_failed, cpu) = (AtomicBool::new(false), monitor.cpu);
        let passes: AnyPasses<'_, C, D> = &|run, running| run_passes(self.0, run, running, cpu);
        monitor
            .threads
            .each_chunk(&mut out[..len], least, &|start, chunk| {
                if fill_all(passes, shifted(point, start), &filled, chunk).is_none() {
                    has_failed.store(true, Ordering::Relaxed);
                }
            });
        !has_failed.into_inner()
    }

    /// The next of `levels` that the caller has to fill, after those that tiles can.
    #[inline]
    pub fn next_level<V: Stored<Narrow: Tiled, Wide: Tiled>>(
        self,
        sweep: &mut Sweep<'_, G, V, 2>,
        levels: &mut Range<i64>,
        lean: Lean,
        monitor: &mut Monitor<'_>,
    ) -> Result<Option<i64>, Stop>
    where
        G: Passes<2>,
    {
        while lean.suits(sweep.region, &sweep.dp.shape, levels)
            && sweep.fill_band(levels, lean, monitor)?
        {}
        Ok(levels.next())
    }
}

/// The cell `offset` further along the row.
#[inline]
fn shifted<const D: usize>(mut point: [i64; D], offset: usize) -> [i64; D] {
    point[D - 1] += offset as i64;
    point
}

/// [`Shared`] of a game that is not `Sync`.
pub trait NotShared: Sized {
    /// Leaves the whole row.
    #[inline]
    fn fill_row<V: Stored, R, C>(
        self,
        _: &mut Table<V>,
        _: R,
        _: &mut Monitor<'_>,
        _: C,
    ) -> Result<(), Stop> {
        Ok(())
    }

    /// Leaves the whole row.
    #[inline]
    fn pass_over_row<S, R>(self, _: S, _: R, _: usize, _: &mut Monitor<'_>) -> Result<(), Stop> {
        Ok(())
    }

    /// Leaves every level.
    #[inline]
    fn next_level<S>(
        self,
        _: S,
        levels: &mut Range<i64>,
        _: Lean,
        _: &mut Monitor<'_>,
    ) -> Result<Option<i64>, Stop> {
        Ok(levels.next())
    }
}

impl<G> NotShared for Shared<'_, G> {}
