//! Filling the missing cells of a region, level by level and row by row.

use super::cell::Cell;
use super::kernel::{Leap, Overflow, RowKernel};
use super::lattice::Lattice;
use super::lines::Lines;
use super::region::Region;
use crate::base::error::Error;
use crate::base::fault::Stop;
use crate::base::limits::{Meter, Path, refused};
use crate::engine::audit::{self, Audit};
use crate::goal::Goal;
use crate::goal::lane::Lane;
use crate::store::rows::{Point, Row, Rows};

/// The cells between two looks at the meter.
pub(super) const CHUNK: i64 = 1 << 12;
/// The same for vector code.
const VECTOR_CHUNK: i64 = 1 << 19;

/// Why a fill ended early.
pub(super) enum Break<const D: usize> {
    /// The rules failed at this cell, or read a cell that is not filled. The cell may be unreachable.
    Fault(Point<D>, Stop),
    /// A value may not fit the cells.
    TooWide,
    /// A limit, or cancellation.
    Failed(Error),
}

impl<const D: usize> From<Error> for Break<D> {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

pub(super) struct Fill<'a, 'm, G: Lattice<D>, L, const D: usize> {
    pub game: &'a G,
    pub region: &'a Region<D>,
    pub rows: &'a mut Rows<L, D>,
    pub lines: &'a mut Lines<G::Goal, D>,
    pub audit: &'a mut Audit,
    pub meter: &'a mut Meter<'m>,
    pub kernel: Option<Box<dyn RowKernel<L, D> + 'a>>,
    /// The bytes of the kernel.
    pub aside: usize,
    /// Whether wider cells are there to try.
    pub narrow: bool,
    /// How far back a move can read, when the rest may be dropped.
    pub window: Option<i64>,
    pub fold: <G::Goal as Goal>::Fold,
}

/// The point `offset` cells further along its row.
fn along<const D: usize>(mut point: Point<D>, offset: i64) -> Point<D> {
    point[D - 1] += offset;
    point
}

impl<G: Lattice<D>, L: Lane<Value = G::Value>, const D: usize> Fill<'_, '_, G, L, D> {
    pub(super) fn levels(&mut self, (first, last): (i64, i64)) -> Result<(), Break<D>> {
        self.rows
            .cover(self.region.low, self.region.high, self.meter)?;
        let mut point = self.region.low;
        if D == 1 {
            return self.row(point);
        }
        point[0] = first;
        let mut check_leap = audit::ENABLED;
        while point[0] <= last {
            self.row(point)?;
            while let Some(kernel) = self.kernel.as_ref().filter(|_| self.window.is_some()) {
                // The check of a leap searches the cells that it skipped, so it covers only a short first one.
                let Some(leap) = kernel.leap(self.rows, self.region, point, check_leap, self.meter)
                else {
                    break;
                };
                if std::mem::take(&mut check_leap) {
                    self.audit_leap(&leap)?;
                }
                point[0] = leap.start[0];
                self.rows
                    .replace(leap.start, leap.cells)
                    .ok_or(Break::Fault(point, Stop::UNKNOWN))?;
                self.meter.count_in_steps(leap.solved, self.bytes())?;
            }
            let mut c = D.saturating_sub(2);
            while c > 0 && point[c] == self.region.high[c] {
                point[c] = self.region.low[c];
                c -= 1;
            }
            point[c] += 1;
        }
        Ok(())
    }

    /// Checks a sample of the cells from `start` up to the coordinate `end`.
    fn audit(&mut self, start: Point<D>, end: i64) -> Result<(), Error> {
        let position = |offset: u64| {
            self.game
                .__state(along(start, offset as i64))
                .ok()
                .flatten()
        };
        let table = |state: &G::State| self.rows.get(G::__point(state)).map(L::unpack);
        self.audit.sample(
            self.game,
            (end - start[D - 1]) as u64,
            &position,
            &table,
            self.meter.room(),
        )
    }

    /// Checks the middle cell of a leap, while the table still has the row that it started from.
    fn audit_leap(&mut self, leap: &Leap<L, D>) -> Result<(), Error> {
        let middle = leap.cells.len() / 2;
        let point = along(leap.start, middle as i64);
        let Ok(Some(state)) = self.game.__state(point) else {
            return Ok(());
        };

        let table = |state: &G::State| {
            let at = G::__point(state);
            if at == point {
                leap.cells.get(middle).copied()
            } else {
                self.rows.get(at)
            }
            .map(L::unpack)
        };
        self.audit.pass_over(leap.solved);
        self.audit
            .check(self.game, &state, &table, self.meter.room())
    }

    #[inline(always)]
    fn bytes(&self) -> usize {
        self.rows.bytes() + self.lines.bytes + self.aside
    }

    #[inline(always)]
    fn place(&mut self, point: Point<D>) -> Result<&mut Row<L>, Break<D>> {
        self.rows
            .row_mut(point)
            .ok_or(Break::Fault(point, Stop::UNKNOWN))
    }

    #[inline]
    fn row(&mut self, point: Point<D>) -> Result<(), Break<D>> {
        let (first, last) = self.region.row(point);
        if first > last {
            return Ok(self.meter.work(1, self.bytes())?);
        }
        let level = if D == 1 { 0 } else { point[0] };
        let row = self.place(point)?;
        if !row.holds(level) {
            row.reset(level, first);
        } else if first < row.start() {
            self.extend_down(point, level, first)?;
        }
        self.extend_up(point, last + 1)
    }

    /// Fills the cells below a row's first in a row of their own, since they may read each other but not the rest.
    #[cold]
    fn extend_down(&mut self, point: Point<D>, level: i64, first: i64) -> Result<(), Break<D>> {
        let mut old = std::mem::take(self.place(point)?);
        self.place(point)?.reset(level, first);
        self.extend_up(point, old.start())?;
        let row = self.place(point)?;
        let before = old.bytes() + row.bytes();
        old.prepend(&row.cells)?;
        let after = old.bytes();
        *row = old;
        self.rows.cell_bytes = self.rows.cell_bytes + after - before;
        Ok(())
    }

    /// Fills `point`'s row up to the coordinate `end`.
    #[inline]
    fn extend_up(&mut self, mut point: Point<D>, end: i64) -> Result<(), Break<D>> {
        point[D - 1] = self.place(point)?.end();
        if point[D - 1] >= end {
            return Ok(());
        }
        let sliding = self.window.filter(|_| D == 1);
        let count = end - point[D - 1];
        self.reserve(
            point,
            sliding.map_or(count, |window| count.min(2 * (window + CHUNK))),
        )?;
        let inner = self.kernel.as_ref().map(|kernel| kernel.interior(point));
        let (inner_start, inner_end) =
            inner.map_or((end, end), |(first, last)| (first, end.min(last + 1)));
        while point[D - 1] < end {
            let at = point[D - 1];
            let stop = if at >= inner_start
                && self
                    .kernel
                    .as_ref()
                    .is_some_and(|kernel| inner_end - at >= kernel.shortest())
            {
                self.vector(point, inner_end.min(at + VECTOR_CHUNK))?
            } else {
                self.scalar(
                    point,
                    if at < inner_start {
                        inner_start.min(end)
                    } else {
                        end
                    }
                    .min(at + CHUNK),
                )?
            };
            if audit::ENABLED && (self.kernel.is_some() || !G::LINES.is_empty()) {
                self.audit(point, stop)?;
            }
            self.meter.count((stop - at) as u64, self.bytes())?;
            point[D - 1] = stop;
            if let Some(window) = sliding {
                let row = self.place(point)?;
                if stop - row.start() >= 2 * window + CHUNK {
                    row.forget_before(stop - window);
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn reserve(&mut self, point: Point<D>, count: i64) -> Result<(), Break<D>> {
        let count = usize::try_from(count).unwrap_or(usize::MAX);
        let spare = self.meter.room().saturating_sub(self.bytes()) / size_of::<L>();
        let row = self
            .rows
            .row_mut(point)
            .ok_or(Break::Fault(point, Stop::UNKNOWN))?;
        let (len, capacity) = (row.cells.len(), row.cells.capacity());
        if capacity - len < count {
            if count - (capacity - len) > spare {
                return Err(self.meter.out_of_memory().into());
            }
            row.cells
                .try_reserve_exact(count.max((capacity - len) + (capacity / 4).min(spare)))
                .map_err(refused)?;
            self.rows.cell_bytes += (row.cells.capacity() - capacity) * size_of::<L>();
        }
        Ok(())
    }

    /// Fills from `point` up to `end` with the checked rules, or until the windows outgrow the limit. Returns where it
    /// stopped.
    fn scalar(&mut self, mut point: Point<D>, end: i64) -> Result<i64, Break<D>> {
        let room = self.meter.room().saturating_sub(self.rows.bytes());
        let (rows, mut fold, start) = (&mut *self.rows, std::mem::take(&mut self.fold), point);
        while point[D - 1] < end {
            let value = Cell::<G, L, D, false>::new(rows, self.lines, &mut fold, room)
                .solve(self.game, point);
            let cell =
                L::pack(value.map_err(|stop| Break::Fault(point, stop))?).ok_or(Break::TooWide)?;
            rows.ceiling = rows.ceiling.max(cell.size());
            rows.row_mut(point)
                .ok_or(Break::Fault(point, Stop::UNKNOWN))?
                .cells
                .push(cell);
            point[D - 1] += 1;
            if !G::LINES.is_empty() && self.lines.bytes > room {
                break;
            }
        }
        let end = point[D - 1];
        self.fold = fold;
        let cells = rows
            .run(start, (end - start[D - 1]) as usize)
            .unwrap_or_default();
        self.kernel
            .take_if(|kernel| kernel.absorb(start, cells).is_err());
        if !G::LINES.is_empty() && self.lines.is_used() {
            self.meter.took(Path::Window);
        }
        Ok(end)
    }

    /// Fills from `point` up to `end` with vector code. Returns where it stopped.
    fn vector(&mut self, point: Point<D>, end: i64) -> Result<i64, Break<D>> {
        let Some(kernel) = &mut self.kernel else {
            return Ok(point[D - 1]);
        };
        let filled = kernel.fill(
            self.rows,
            point,
            (end - point[D - 1]) as usize,
            self.window.is_some(),
            self.meter,
        );
        self.aside = kernel.bytes();
        self.meter.hold(self.bytes())?;
        match filled {
            Ok(true) => {
                let at = self.place(point)?.end();
                if at == end {
                    Ok(end)
                } else {
                    let mut point = point;
                    point[D - 1] = at;
                    self.scalar(point, end.min(at + 4))
                }
            }
            Ok(false) => Err(Break::Fault(point, Stop::UNKNOWN)),
            Err(Overflow) if self.narrow => Err(Break::TooWide),
            Err(Overflow) => {
                (self.kernel, self.aside) = (None, 0);
                Ok(point[D - 1])
            }
        }
    }
}
