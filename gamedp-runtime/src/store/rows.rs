//! The table of the bottom-up plan: rows of cells.
//!
//! A cell exists only once it has been filled. A read of any other cell gives `None`, so a wrong fill order or window
//! can cost time, but cannot give a wrong value.

use crate::base::error::Error;
use crate::base::limits::{Meter, refused, with_capacity};
use crate::goal::lane::Lane;

pub use super::planes::{Planes, Point};

/// The filled cells of one row, by their places in it.
#[derive(Default)]
pub(crate) struct Row<L> {
    /// The place of `cells[0]`.
    origin: i64,
    /// The cells before this index are room to grow downward.
    skip: usize,
    level: i64,
    pub(crate) cells: Vec<L>,
}

impl<L: Lane> Row<L> {
    /// The place of the first cell.
    #[inline]
    pub(crate) fn start(&self) -> i64 {
        self.origin + self.skip as i64
    }

    /// The place after the last cell.
    #[inline]
    pub(crate) fn end(&self) -> i64 {
        self.origin + self.cells.len() as i64
    }

    /// Empties the row, to be filled upward from `start`.
    #[inline]
    pub(crate) fn reset(&mut self, level: i64, start: i64) {
        self.cells.clear();
        self.origin = start;
        self.skip = 0;
        self.level = level;
    }

    #[inline]
    pub(crate) fn holds(&self, level: i64) -> bool {
        self.level == level && self.cells.len() > self.skip
    }

    /// The cells, from the first on.
    #[inline]
    pub(crate) fn filled(&mut self) -> &mut [L] {
        &mut self.cells[self.skip..]
    }

    /// Drops the cells before `start`.
    pub(crate) fn forget_before(&mut self, start: i64) {
        let count = (start - self.origin).clamp(0, self.cells.len() as i64);
        self.cells.drain(..count as usize);
        self.origin += count;
        self.skip = 0;
    }

    /// Puts `front` before the first cell.
    pub(crate) fn prepend(&mut self, front: &[L]) -> Result<(), Error> {
        if front.len() > self.skip {
            let room = front.len() - self.skip + self.cells.len() / 4;
            self.cells.try_reserve_exact(room).map_err(refused)?;
            self.cells
                .splice(..0, std::iter::repeat_n(L::default(), room));
            self.origin -= room as i64;
            self.skip += room;
        }
        self.skip -= front.len();
        self.cells[self.skip..][..front.len()].copy_from_slice(front);
        Ok(())
    }

    #[inline]
    pub(crate) fn bytes(&self) -> usize {
        self.cells.capacity() * size_of::<L>()
    }
}

/// Rows, found by the coordinates before their own. With a window, the levels share a ring of rows.
pub struct Rows<L, const D: usize> {
    pub(crate) planes: Planes<D>,
    low: Point<D>,
    extent: [usize; D],
    ring: usize,
    rows: Vec<Row<L>>,
    /// The bytes of the cells.
    pub(crate) cell_bytes: usize,
    /// No live cell has a larger [`Lane::size`]. Kept only for vector code.
    pub(crate) ceiling: u64,
}

impl<L: Lane, const D: usize> Rows<L, D> {
    /// A table with no rows. With `levels`, a power of two, it keeps only that many at a time.
    #[inline]
    pub(crate) fn new(planes: Planes<D>, levels: Option<usize>) -> Self {
        let ring = levels.map_or(usize::MAX, |levels| levels - 1);
        Self {
            planes,
            low: [0; D],
            extent: [0; D],
            ring,
            rows: Vec::new(),
            cell_bytes: 0,
            ceiling: 0,
        }
    }

    #[inline]
    pub(crate) fn bytes(&self) -> usize {
        self.cell_bytes + self.rows.capacity() * size_of::<Row<L>>()
    }

    /// Makes a place for every row in the box from `low` to `high`, which contains the present box.
    #[inline]
    pub(crate) fn cover(
        &mut self,
        low: Point<D>,
        high: Point<D>,
        meter: &Meter<'_>,
    ) -> Result<(), Error> {
        let mut extent: [usize; D] =
            std::array::from_fn(|c| (high[c] - low[c] + 1).try_into().unwrap_or(usize::MAX));
        extent[0] = extent[0].min(self.ring.saturating_add(1));
        let outer = self.planes.row;
        let count = extent[..outer]
            .iter()
            .fold(1_usize, |count, &side| count.saturating_mul(side));
        let appends =
            (0..outer).all(|c| low[c] == self.low[c] && (c == 0 || extent[c] == self.extent[c]));
        let old = if appends {
            Vec::new()
        } else {
            std::mem::take(&mut self.rows)
        };
        meter.hold(
            count
                .saturating_mul(size_of::<Row<L>>())
                .saturating_add(self.cell_bytes),
        )?;
        self.rows
            .try_reserve(count.saturating_sub(self.rows.len()))
            .map_err(refused)?;
        self.rows.resize_with(count, Row::default);
        let old_low = std::mem::replace(&mut self.low, low);
        let old_extent = std::mem::replace(&mut self.extent, extent);
        for (mut index, row) in old.into_iter().enumerate() {
            let mut point = old_low;
            for c in (0..outer).rev() {
                point[c] += (index % old_extent[c]) as i64;
                index /= old_extent[c];
            }
            if let Some(place) = self.row_mut(point) {
                *place = row;
            }
        }
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn index(&self, planes: Planes<D>, point: Point<D>) -> Option<usize> {
        if planes.row == 0 {
            return Some(0);
        }
        let mut index = point[0].wrapping_sub(self.low[0]) as usize & self.ring;
        for c in 1..planes.row {
            let offset = point[c].wrapping_sub(self.low[c]) as u64;
            if offset >= self.extent[c] as u64 {
                return None;
            }
            index = index
                .wrapping_mul(self.extent[c])
                .wrapping_add(offset as usize);
        }
        Some(index)
    }

    /// The place of `point`'s row. In a ring, it may still hold an earlier level.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn row_mut(&mut self, point: Point<D>) -> Option<&mut Row<L>> {
        let index = self.index(self.planes, point)?;
        self.rows.get_mut(index)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn locate(&self, planes: Planes<D>, point: Point<D>) -> Option<(&[L], usize)> {
        let row = self.rows.get(self.index(planes, point)?)?;
        let index = usize::try_from(planes.place(point)?.wrapping_sub(row.origin) as u64).ok()?;
        let is_live = planes.row == 0 || row.level == point[0];
        (is_live && index >= row.skip).then_some((&row.cells, index))
    }

    /// The place of the first cell in `point`'s row, and its cells.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn row(&self, planes: Planes<D>, point: Point<D>) -> Option<(i64, &[L])> {
        let row = self.rows.get(self.index(planes, point)?)?;
        let is_live = planes.row == 0 || row.level == point[0];
        is_live.then(|| (row.start(), &row.cells[row.skip..]))
    }

    /// The cell at `point`, if it is filled. `planes` are the table's own, as a constant.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn get(&self, planes: Planes<D>, point: Point<D>) -> Option<L> {
        let (cells, index) = self.locate(planes, point)?;
        cells.get(index).copied()
    }

    /// The `len` places from `point` on, if all are filled.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn run(&self, planes: Planes<D>, point: Point<D>, len: usize) -> Option<&[L]> {
        let (cells, index) = self.locate(planes, point)?;
        cells.get(index..)?.get(..len)
    }

    /// Makes `cells`, from `point` on, the only row.
    pub(crate) fn replace(&mut self, point: Point<D>, cells: Vec<L>) -> Option<()> {
        self.rows.fill_with(Row::default);
        self.cell_bytes = cells.capacity() * size_of::<L>();
        *self.row_mut(point)? = Row {
            origin: point[D - 1],
            skip: 0,
            level: point[0],
            cells,
        };
        Some(())
    }

    /// The same table in wider cells, if the old and the new fit `room` together.
    pub(crate) fn widened<W: Lane<Value = L::Value>>(self, room: usize) -> Option<Rows<W, D>> {
        let cell_bytes = (self.cell_bytes / size_of::<L>()).checked_mul(size_of::<W>())?;
        (cell_bytes.checked_add(2 * self.bytes() - self.cell_bytes)? <= room).then_some(())?;

        let mut rows = with_capacity(self.rows.len()).ok()?;
        for Row {
            origin,
            skip,
            level,
            cells: old,
        } in self.rows
        {
            let mut cells = with_capacity(old.capacity()).ok()?;
            cells.extend(
                old.iter()
                    .map(|cell| W::pack(cell.unpack()).unwrap_or_default()),
            );
            rows.push(Row {
                origin,
                skip,
                level,
                cells,
            });
        }
        Some(Rows {
            planes: self.planes,
            low: self.low,
            extent: self.extent,
            ring: self.ring,
            rows,
            cell_bytes,
            ceiling: self.ceiling,
        })
    }

    /// The filled cells of each row.
    pub(crate) fn filled(&self) -> impl Iterator<Item = &[L]> {
        self.rows
            .iter()
            .map(|row| row.cells.get(row.skip..).unwrap_or_default())
    }
}
