//! Filling many levels of a long ring a tile at a time, so that the cells stay in the first cache.
//!
//! A tile has a small ring of its own, and runs the game's passes there. It starts wider than its result by
//! as much as the moves lean, so it needs nothing of its neighbours, and threads can share the tiles of a band.
//!
//! ```text
//! last level     [ first tile ][ second tile ]
//!                [ first tile   ]
//! first level    [ first tile      ]
//! ```

use super::cell::{Pair, Stored};
use super::lane::Lane;
use super::monitor::{Monitor, POLL_EVERY};
use super::region::Region;
use super::run::{Filled, Run};
use super::running::Running;
use super::shape::Shape;
use super::sweep::{LONGEST_RUN, Passes, Sweep, run_passes};
use crate::base::fault::Stop;
use crate::base::limits::Path;
use std::ops::Range;

/// The bytes of a tile's result in one level. Two such and two inputs fit a cache of 48 KiB.
const TILE_BYTES: usize = 10 << 10;
/// The levels of a band. The cells that two tiles both fill grow with this, and the copying falls.
const BAND: i64 = 160;
/// A shorter row stays in the first cache by itself.
const LONG_ROW: i64 = 1 << 12;
/// The bytes of a line of the cache. A vector that crosses one takes twice as long to load.
const LINE: usize = 64;

/// How far the moves of a game go.
#[derive(Clone, Copy)]
pub struct Lean {
    /// The most levels.
    pub reach: i64,
    /// The most cells toward the start of the row, for each level.
    pub back: i64,
    /// The same toward its end.
    pub ahead: i64,
}

impl Lean {
    /// Whether a band starts at the first of `levels`. Bands have fixed places, so one that fails is not tried again.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn suits(self, region: &Region, shape: &Shape, levels: &Range<i64>) -> bool {
        let is_long = |row: Range<i64>| row.end - row.start >= LONG_ROW;
        shape.level >= LONG_ROW as u64
            && (levels.start - region.low[0]) % BAND == self.reach
            && levels.end - levels.start >= BAND
            && shape.is_rolling()
            && is_long(region.span(&[levels.start]))
    }
}

/// The passes of a game.
pub type AnyPasses<'a, C, const D: usize> =
    &'a (dyn Fn(&mut Run<'_, C, D>, &mut Running<C, D>) -> Result<(), Stop> + Sync);

/// Fills all of `out`, which starts at `point`, by `passes` that keep nothing from one run to the next.
pub(super) fn fill_all<C: Lane, const D: usize>(
    passes: AnyPasses<'_, C, D>,
    mut point: [i64; D],
    filled: &Filled<'_, C>,
    mut out: &mut [C],
) -> Option<()> {
    let mut running = Running::default();
    while !out.is_empty() {
        let len = out.len().min(LONGEST_RUN as usize);
        let mut run = Run::new(point, filled, &mut out[..len]);
        passes(&mut run, &mut running).ok()?;
        let done = run.out.len();
        point[D - 1] += done as i64;
        out = &mut out[done..];
    }
    Some(())
}

/// A cell for which this crate has compiled the tiles, so that no game has to.
pub trait Tiled: Lane {
    /// As `fill_tiles`.
    fn fill_tiles(
        rules: (AnyPasses<'_, Self, 2>, &Region),
        ring: (&mut [Self], &mut Shape),
        band: (i64, Lean),
        monitor: &mut Monitor<'_>,
    ) -> Option<()>;
}

macro_rules! tiled {
    ($($cell:ty),*) => {$(
        impl Tiled for $cell {
            fn fill_tiles(
                rules: (AnyPasses<'_, Self, 2>, &Region),
                ring: (&mut [Self], &mut Shape),
                band: (i64, Lean),
                monitor: &mut Monitor<'_>,
            ) -> Option<()> {
                fill_tiles(rules, ring, band, monitor)
            }
        }
    )*};
}
tiled!(i8, i16, i32, i64, Pair<i32>, Pair<i64>);

/// The levels from `first` on, and what their tiles read.
struct Band<'a, C> {
    passes: AnyPasses<'a, C, 2>,
    region: &'a Region,
    cells: &'a [C],
    shape: &'a Shape,
    first: i64,
    lean: Lean,
}

/// The part of `row` that is inside `other`.
fn within(row: Range<i64>, other: Range<i64>) -> Range<i64> {
    let start = row.start.clamp(other.start, other.end);
    start..row.end.clamp(start, other.end)
}

impl<C: Lane> Band<'_, C> {
    /// The cells `result` of the last levels, one level after another.
    fn tile(&self, result: Range<i64>) -> Option<Vec<C>> {
        let (Lean { reach, back, ahead }, end) = (self.lean, self.first + BAND);
        let needed = |level: i64| {
            result.start - back * (end - 1 - level)..result.end + ahead * (end - 1 - level)
        };
        let all = needed(self.first - reach);
        let len = ((all.end - all.start) as usize).next_multiple_of(LINE);
        let mut shape = Shape::rows(self.first - reach..end, all.start, len);
        shape.roll(reach.into());

        let mut memory = vec![C::EMPTY; shape.count() as usize + LINE];
        let aligned = memory.as_ptr().align_offset(LINE).min(LINE);
        let cells = &mut memory[aligned..][..shape.count() as usize];
        let mut written = vec![0..0; shape.live as usize];
        for level in self.first - reach..end {
            let row = within(self.region.span(&[level]), needed(level));
            let origin = shape.turn_to(level, 1).start as i64 - all.start;
            let place = (origin + row.start) as usize..(origin + row.end) as usize;
            // The passes overwrite the rest.
            let old = std::mem::replace(&mut written[shape.slot(level) as usize], place.clone());
            cells[old.start..place.start.clamp(old.start, old.end)].fill(C::EMPTY);
            cells[place.end.clamp(old.start, old.end)..old.end].fill(C::EMPTY);

            let (filled, out) = Filled::around(cells, &shape, place);
            if level < self.first && !out.is_empty() {
                let start = self.shape.index([level, row.start])?;
                out.copy_from_slice(self.cells.get(start..start + out.len())?);
                continue;
            }
            fill_all(self.passes, [level, row.start], &filled, out)?;
        }

        let mut last = Vec::new();
        for level in end - reach..end {
            last.extend_from_slice(
                &cells[shape.index([level, result.start])?..]
                    [..(result.end - result.start) as usize],
            );
        }
        Some(last)
    }
}

/// Fills the band from `first` on in the ring `cells`, unless a tile fails. Then the ring is as it was.
fn fill_tiles<C: Lane>(
    (passes, region): (AnyPasses<'_, C, 2>, &Region),
    (cells, shape): (&mut [C], &mut Shape),
    (first, lean): (i64, Lean),
    monitor: &mut Monitor<'_>,
) -> Option<()> {
    let last_levels = first + BAND - lean.reach..first + BAND;
    let rows = || last_levels.clone().map(|level| region.span(&[level]));
    let (start, end) = (
        rows().map(|row| row.start).min()?,
        rows().map(|row| row.end).max()?,
    );
    let width = (TILE_BYTES / size_of::<C>()) as i64;
    // The results are a second copy of the ring at most, and each thread has a tile.
    (2 * size_of_val(cells) <= monitor.room).then_some(())?;

    let mut tiles = vec![None; ((end - start).max(0) as usize).div_ceil(width as usize)];
    let place =
        |index: usize| start + index as i64 * width..end.min(start + (index as i64 + 1) * width);
    let band = Band {
        passes,
        region,
        cells,
        shape,
        first,
        lean,
    };
    monitor.threads.each_chunk(&mut tiles, 1, &|offset, chunk| {
        for (index, tile) in chunk.iter_mut().enumerate() {
            *tile = band.tile(place(offset + index));
        }
    });
    tiles.iter().all(Option::is_some).then_some(())?;

    cells.fill(C::EMPTY);
    shape.turn_to(last_levels.end - 1, 1);
    for (index, tile) in tiles.iter().flatten().enumerate() {
        let place = place(index);
        for (level, values) in last_levels
            .clone()
            .zip(tile.chunks((place.end - place.start) as usize))
        {
            let row = within(region.span(&[level]), place.clone());
            if let Some(at) = shape.index([level, row.start]) {
                let values =
                    &values[(row.start - place.start) as usize..(row.end - place.start) as usize];
                cells[at..][..values.len()].copy_from_slice(values);
            }
        }
    }
    Some(())
}

impl<G: Passes<2> + Sync, V: Stored<Narrow: Tiled, Wide: Tiled>> Sweep<'_, G, V, 2> {
    /// Takes a band off `levels`, if tiles can fill it.
    #[inline(never)]
    pub(super) fn fill_band(
        &mut self,
        levels: &mut Range<i64>,
        lean: Lean,
        monitor: &mut Monitor<'_>,
    ) -> Result<bool, Stop> {
        if !self.is_ready()? {
            return Ok(false);
        }
        self.erase_stale(usize::MAX);
        let (game, region, cpu) = (self.game, self.region, monitor.cpu);
        let (band, dp) = ((levels.start, lean), &mut *self.dp);
        let filled = if dp.wide.is_empty() {
            let passes: AnyPasses<'_, V::Narrow, 2> =
                &|run, running| run_passes(game, run, running, cpu);
            Tiled::fill_tiles(
                (passes, region),
                (&mut dp.narrow, &mut dp.shape),
                band,
                monitor,
            )
        } else {
            let passes: AnyPasses<'_, V::Wide, 2> =
                &|run, running| run_passes(game, run, running, cpu);
            Tiled::fill_tiles(
                (passes, region),
                (&mut dp.wide, &mut dp.shape),
                band,
                monitor,
            )
        };
        if filled.is_none() {
            return Ok(false);
        }

        let len = dp.shape.level as usize;
        for (slot, written) in self.written.iter_mut().enumerate() {
            *written = slot * len..(slot + 1) * len;
        }
        monitor.took(Path::Tiles);
        if monitor.threads.are_several() {
            monitor.took(Path::Threads);
        }
        for level in levels.by_ref().take(BAND as usize) {
            let mut row = self.region.span(&[level]);
            // Progress is reported as often as without tiles.
            while !row.is_empty() {
                let count = (row.end - row.start).min(i64::from(POLL_EVERY) << 6);
                (row.start, dp.fuel) = (row.start + count, dp.fuel - count);
                if dp.fuel <= 0 {
                    dp.poll([level, row.start - 1], monitor)?;
                }
            }
        }
        Ok(true)
    }
}
