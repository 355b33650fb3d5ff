//! Filling the missing cells of a region, level by level and row by row.

use super::kernel::{Leap, Overflow, RowKernel};
use super::lattice::Lattice;
use super::lines::Lines;
use super::region::Region;
use super::scalar::{self, Unfilled};
use crate::base::error::Error;
use crate::base::fault::Stop;
use crate::base::limits::{Meter, Path, refused};
use crate::engine::audit::{self, Audit};

use crate::goal::lane::Lane;
use crate::store::rows::{Point, Row, Rows};

/// The cells between two looks at the meter.
pub(super) const CHUNK: i64 = 1 << 12;
/// The same for vector code.
const VECTOR_CHUNK: i64 = 1 << 19;
/// A kernel that leaves no more cells than this to the checked rules needs no windows for them.
const FEW: i64 = 64;

/// The length of the only row of a table that keeps a window of it. Twice the window makes moving
/// the cells to the front cost at most one copy each.
pub(super) fn sliding_len(window: i64) -> i64 {
    2 * (window + CHUNK)
}

/// Why a fill ended early.
pub(super) enum Break<const D: usize> {
    /// The rules failed at this cell, or read a cell that is not filled. The cell may be unreachable.
    Fault(Point<D>, Stop),
    /// A value may not fit the cells. The table is whole up to this level, if any is given.
    TooWide(Option<i64>),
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
    /// The cells that the checked rules have filled, while the windows are yet to be made.
    pub unwindowed: Option<i64>,
    /// Whether a kernel may come to need the size of the cells.
    pub measures: bool,
    /// Whether wider cells are there to try.
    pub narrow: bool,
    /// How far back a move can read, when the rest may be dropped.
    pub window: Option<i64>,
}

impl<G: Lattice<D>, L: Lane<Value = G::Value>, const D: usize> Fill<'_, '_, G, L, D> {
    /// The coordinate along a row.
    const ROW: usize = G::PLANES.row;

    /// The point `offset` places after `start`, which is in the first plane.
    fn along(mut start: Point<D>, offset: i64) -> Point<D> {
        start[Self::ROW] += offset / G::PLANES.count();
        G::PLANES.in_plane(start, offset % G::PLANES.count())
    }

    pub(super) fn levels(&mut self, (first, last): (i64, i64)) -> Result<(), Break<D>> {
        self.rows
            .cover(self.region.low, self.region.high, self.meter)?;
        let mut point = G::PLANES.in_plane(self.region.low, 0);
        if Self::ROW == 0 {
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
            self.region.next_row(Self::ROW, &mut point);
        }
        Ok(())
    }

    /// Checks a sample of the cells from `start` up to the coordinate `end`.
    fn audit(&mut self, start: Point<D>, end: i64) -> Result<(), Error> {
        let position = |offset: u64| {
            self.game
                .__state(Self::along(start, offset as i64))
                .ok()
                .flatten()
        };
        let table = |state: &G::State| self.rows.get(G::PLANES, G::__point(state)).map(L::unpack);
        self.audit.sample(
            self.game,
            ((end - start[Self::ROW]) * G::PLANES.count()) as u64,
            &position,
            &table,
            self.meter.room(),
        )
    }

    /// Checks the middle cell of a leap, while the table still has the row that it started from.
    fn audit_leap(&mut self, leap: &Leap<L, D>) -> Result<(), Error> {
        let middle = leap.cells.len() / 2;
        let point = Self::along(leap.start, middle as i64);
        let Ok(Some(state)) = self.game.__state(point) else {
            return Ok(());
        };

        let table = |state: &G::State| {
            let at = G::__point(state);
            if at == point {
                leap.cells.get(middle).copied()
            } else {
                self.rows.get(G::PLANES, at)
            }
            .map(L::unpack)
        };
        self.audit.pass_over(leap.solved);
        self.audit
            .check(self.game, &state, &table, self.meter.room())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn bytes(&self) -> usize {
        self.rows.bytes() + self.lines.bytes + self.aside
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn place(&mut self, point: Point<D>) -> Result<&mut Row<L>, Break<D>> {
        self.rows
            .row_mut(point)
            .ok_or(Break::Fault(point, Stop::UNKNOWN))
    }

    #[inline]
    fn row(&mut self, point: Point<D>) -> Result<(), Break<D>> {
        let (first, last) = self.region.span_along(G::HALF_SPACES, Self::ROW, point);
        if first > last {
            return Ok(self.meter.work(1, self.bytes())?);
        }

        let level = if Self::ROW == 0 { 0 } else { point[0] };
        let start = first * G::PLANES.count();
        let row = self.place(point)?;
        if !row.holds(level) {
            row.reset(level, start);
        } else if start < row.start() && self.window.is_none() {
            self.extend_down(point, level, start)
                .map_err(|stop| match stop {
                    Break::TooWide(_) => Break::TooWide(None),
                    stop => stop,
                })?;
        }
        self.extend_up(point, last + 1)
    }

    /// Fills the cells below a row's first in a row of their own, since they may read each other but not the rest.
    #[cold]
    fn extend_down(&mut self, point: Point<D>, level: i64, start: i64) -> Result<(), Break<D>> {
        let mut old = std::mem::take(self.place(point)?);
        self.place(point)?.reset(level, start);
        self.extend_up(point, old.start() / G::PLANES.count())?;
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
        let planes = G::PLANES.count();
        point[Self::ROW] = self.place(point)?.end() / planes;
        let count = end - point[Self::ROW];
        if count <= 0 {
            return Ok(());
        }
        let sliding = self.window.filter(|_| Self::ROW == 0);
        let held = self.place(point)?.filled().len() as i64 / planes;
        let kept = sliding.map_or(count, |window| count.min(sliding_len(window) - held));
        self.reserve(point, kept * planes)?;

        let interior = self.kernel.as_ref().map(|kernel| kernel.interior(point));
        let (inner_start, inner_end) =
            interior.map_or((end, end), |(first, last)| (first, end.min(last + 1)));
        while point[Self::ROW] < end {
            let at = point[Self::ROW];
            let shortest = self.kernel.as_ref().map(|kernel| kernel.shortest());
            let stop = if at < inner_start {
                self.scalar(point, inner_start.min(end).min(at + CHUNK))?
            } else if shortest.is_some_and(|shortest| inner_end - at >= shortest) {
                let chunk = if sliding.is_some() {
                    CHUNK
                } else {
                    VECTOR_CHUNK / planes
                };
                self.vector(point, inner_end.min(at + chunk))?
            } else {
                self.scalar(point, end.min(at + CHUNK))?
            };
            if audit::ENABLED && (self.kernel.is_some() || !G::LINES.is_empty()) {
                self.audit(point, stop)?;
            }
            self.meter
                .count(((stop - at) * planes) as u64, self.bytes())?;
            point[Self::ROW] = stop;

            if let Some(window) = sliding {
                let row = self.place(point)?;
                if stop - row.start() / planes + CHUNK >= sliding_len(window) {
                    row.forget_before((stop - window) * planes);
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
                .try_reserve_exact(count.max((capacity - len) + (capacity / 2).min(spare)))
                .map_err(refused)?;
            self.rows.cell_bytes += (row.cells.capacity() - capacity) * size_of::<L>();
        }
        Ok(())
    }

    /// Makes the windows once the checked rules have filled enough cells to repay them.
    fn prepare_windows(&mut self, count: i64) {
        let Some(before) = self.unwindowed else {
            return;
        };
        self.unwindowed = Some(before + count);
        let enough = if self.kernel.is_some() { FEW } else { 0 };
        if before + count > enough {
            self.lines.prepare(
                G::LINES,
                self.region,
                self.meter.keep,
                self.meter.room() / 4,
            );
            self.unwindowed = None;
        }
    }

    /// Fills from `point` up to `end` with the checked rules, or until the windows outgrow the limit. Returns where it
    /// stopped.
    fn scalar(&mut self, point: Point<D>, end: i64) -> Result<i64, Break<D>> {
        if !G::LINES.is_empty() {
            self.prepare_windows(end - point[Self::ROW]);
        }
        let room = self.meter.room().saturating_sub(self.rows.bytes());
        let mut row = std::mem::take(self.place(point)?);
        let start = row.start();
        let old = row.filled().len();
        let count = ((end - point[Self::ROW]) * G::PLANES.count()) as usize;
        row.cells.resize(row.cells.len() + count, L::default());

        let len = match scalar::fill(
            self.game,
            self.rows,
            (start, row.filled()),
            point,
            self.lines,
            room,
        ) {
            Ok(len) => len,
            Err(Unfilled::Fault(point, stop)) => return Err(Break::Fault(point, stop)),
            Err(Unfilled::TooWide) => {
                row.cells.truncate(row.cells.len() - count);
                *self.place(point)? = row;
                return Err(Break::TooWide(Some(point[0])));
            }
        };
        row.cells.truncate(row.cells.len() - (old + count - len));

        let cells = &row.filled()[old..];
        if self.measures {
            let sizes = cells.iter().map(|cell| cell.size());
            self.rows.ceiling = sizes.fold(self.rows.ceiling, u64::max);
        }

        if !G::LINES.is_empty() && self.lines.is_used() {
            self.meter.took(Path::Window);
        }

        let end = row.end() / G::PLANES.count();
        *self.place(point)? = row;
        let count = (end - point[Self::ROW]) as usize;
        self.kernel
            .take_if(|kernel| kernel.absorb(self.rows, point, count).is_err());
        Ok(end)
    }

    /// Fills from `point` up to `end` with vector code. Returns where it stopped.
    fn vector(&mut self, point: Point<D>, end: i64) -> Result<i64, Break<D>> {
        let Some(kernel) = &mut self.kernel else {
            return Ok(point[Self::ROW]);
        };
        let filled = kernel.fill(
            self.rows,
            point,
            (end - point[Self::ROW]) as usize,
            self.window.is_some(),
            self.meter,
        );
        self.aside = kernel.bytes();
        self.meter.hold(self.bytes())?;
        match filled {
            Ok(true) => {
                let at = self.place(point)?.end() / G::PLANES.count();
                if at == end {
                    Ok(end)
                } else {
                    let mut point = point;
                    point[Self::ROW] = at;
                    self.scalar(point, end.min(at + 4))
                }
            }
            Ok(false) => Err(Break::Fault(point, Stop::UNKNOWN)),
            Err(Overflow) if self.narrow => Err(Break::TooWide(Some(point[0]))),
            Err(Overflow) => {
                self.kernel = None;
                self.aside = 0;
                Ok(point[Self::ROW])
            }
        }
    }
}
