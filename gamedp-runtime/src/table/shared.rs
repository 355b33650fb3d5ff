//! Sharing a long row among threads.

use super::cells::Table;
use super::monitor::Monitor;
use crate::base::fault::Stop;
use crate::goal::Worth;
use std::ops::Range;

/// A thread gets at least this many cells, which take longer than waking it.
const LEAST_SHARE: usize = 1 << 11;

/// The most cells between two polls, which also bounds the copy that the threads write.
const MOST_CELLS: i64 = 1 << 16;

/// A game whose rows may be shared, if its type allows that.
pub struct Shared<'a, G>(pub &'a G);

impl<G: Sync> Shared<'_, G> {
    /// Fills the cells of `row` after `point`'s outer coordinates on several threads, while that
    /// pays and no `cell` fails. Returns those that are left.
    #[inline]
    pub fn fill_row<V: Worth, const D: usize>(
        self,
        dp: &mut Table<V>,
        mut point: [i64; D],
        mut row: Range<i64>,
        monitor: &mut Monitor<'_>,
        cell: impl Fn(&G, &Table<V>, [i64; D]) -> Result<V, Stop> + Sync,
    ) -> Result<Range<i64>, Stop> {
        // Without the feature there is one thread, and none of this is compiled.
        if const { !cfg!(feature = "parallel") } {
            return Ok(row);
        }
        while monitor.threads.are_several() && row.end - row.start >= 2 * LEAST_SHARE as i64 {
            point[D - 1] = row.start;
            let len = (row.end - row.start).min(MOST_CELLS) as usize;
            let (Some(start), true) = (dp.shape.index(point), len * size_of::<V>() <= monitor.room)
            else {
                break;
            };

            let mut cells = vec![V::EMPTY; len];
            let table = &*dp;
            monitor
                .threads
                .each_chunk(&mut cells, LEAST_SHARE, &|offset, chunk| {
                    let mut point = point;
                    point[D - 1] += offset as i64;
                    for place in chunk {
                        *place = cell(self.0, table, point).map_or(V::EMPTY, V::pack);
                        point[D - 1] += 1;
                    }
                });
            if cells.iter().any(|&cell| V::unpack(cell).is_none()) {
                break;
            }

            dp.cells[start..][..len].copy_from_slice(&cells);
            monitor.has_shared = true;
            let count = u64::from(monitor.interval - dp.fuel) + len as u64;
            dp.fuel = Table::<V>::poll(&dp.cells, dp.shape, count, point, monitor)?;
            row.start += len as i64;
        }
        Ok(row)
    }
}

/// [`Shared`] of a game that is not `Sync`.
pub trait NotShared: Sized {
    /// Leaves the whole row.
    #[inline]
    fn fill_row<V: Worth, C, const D: usize>(
        self,
        _: &mut Table<V>,
        _: [i64; D],
        row: Range<i64>,
        _: &mut Monitor<'_>,
        _: C,
    ) -> Result<Range<i64>, Stop> {
        Ok(row)
    }
}

impl<G> NotShared for Shared<'_, G> {}
