//! How much of a table a question needs, and filling it.

use super::fill::{Break, Fill, sliding_len};
use super::kernel::{Kernel, RowKernel};
use super::lattice::Lattice;
use super::lines::Lines;
use super::region::{FAR, Region, Unfit};
use super::scout::Scout;
use crate::base::error::Error;
use crate::base::fault::Stop;
use crate::base::limits::{Meter, Path};
use crate::engine::Memoized;
use crate::engine::audit::Audit;
use crate::engine::permit::Permit;
use crate::goal::Goal;
use crate::goal::lane::{Lane, Merge};
use crate::rules::Rules;
use crate::store::rows::{Planes, Point, Row, Rows};
use std::marker::PhantomData;

/// A fill of this many cells takes microseconds, so counting them or searching first cannot pay.
pub(crate) const SMALL_FILL: u128 = 1 << 12;
/// A region of at most this many points is filled before vector code or windows could be set up.
const TINY: u128 = 1 << 8;
/// Cells that nobody asked for are free up to this many, which cost about as much as starting a
/// fill.
const SPARE_CELLS: u128 = 256;
/// A table grows by at least this many eighths of a side. Less would copy its rows too often.
const AHEAD: i64 = 2;
/// The least that the search holds for each position on its line of play: a key and a mark.
const BYTES_PER_DEPTH: u64 = 16;

/// Why a question gets no table.
pub(crate) enum NoTable {
    /// The fill would rest on a belief that rustc denies, or run the user's code too early.
    NotPermitted,
    /// The position is outside the grid.
    Outside,
    /// An earlier fill broke off at a cell that this one needs.
    Blocked,
    /// It passes a limit. With `too_deep`, so does a single line of play across it.
    TooLarge { error: Error, too_deep: bool },
}

/// Why a fill gave no answer.
pub(crate) enum FillGaveUp {
    /// A rule failed at a cell, which play may never reach.
    Fault,
    /// The same, but only where the table grew past the question, or kept too little. Another may do.
    TryAnother,
    /// A limit, or cancellation.
    Failed(Error),
}

/// A table in one of the goal's kinds of cell. A fill goes on in the next when a value does not fit.
enum Cells<A: Goal, const D: usize> {
    Least(Rows<A::Least, D>),
    Narrow(Rows<A::Narrow, D>),
    Wide(Rows<A::Wide, D>),
}

impl<A: Goal, const D: usize> Cells<A, D> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn get(&self, planes: Planes<D>, point: Point<D>) -> Option<A::Value> {
        match self {
            Self::Least(rows) => rows.get(planes, point).map(Lane::unpack),
            Self::Narrow(rows) => rows.get(planes, point).map(Lane::unpack),
            Self::Wide(rows) => rows.get(planes, point).map(Lane::unpack),
        }
    }

    /// The table in the next kind of cell, and whether `room` was enough to keep its values.
    fn widened(self, room: usize, planes: Planes<D>, ring: Option<usize>) -> (Self, bool) {
        let is_least =
            matches!(self, Self::Least(_)) && size_of::<A::Least>() < size_of::<A::Narrow>();
        let kept = match self {
            Self::Least(rows) if is_least => rows.widened(room).map(Self::Narrow),
            Self::Least(rows) => rows.widened(room).map(Self::Wide),
            Self::Narrow(rows) => rows.widened(room).map(Self::Wide),
            wide => Some(wide),
        };
        match kept {
            Some(cells) => (cells, true),
            None if is_least => (Self::Narrow(Rows::new(planes, ring)), false),
            None => (Self::Wide(Rows::new(planes, ring)), false),
        }
    }

    fn bytes(&self) -> usize {
        match self {
            Self::Least(rows) => rows.bytes(),
            Self::Narrow(rows) => rows.bytes(),
            Self::Wide(rows) => rows.bytes(),
        }
    }
}

struct GridTable<A: Goal, const D: usize> {
    region: Region<D>,
    cells: Cells<A, D>,
}

/// A fill that is about to start.
pub(crate) struct Work<A: Goal, const D: usize> {
    region: Region<D>,
    /// The table that it extends.
    base: Option<GridTable<A, D>>,
    /// How many levels it keeps behind the one being filled, if not all.
    window: Option<i64>,
    /// The size of the table that it grows from, if any. It may then cover more than the question needs.
    grown_from: u128,
    /// Whether it keeps too few levels for the checked rules.
    needs_kernel: bool,
    /// How many are new.
    pub cells: u128,
}

impl<A: Goal, const D: usize> Work<A, D> {
    /// Whether it adds little to a table that is already there.
    pub(crate) fn is_extension(&self) -> bool {
        self.region.volume(0..D) <= 3 * self.grown_from
    }

    /// The bytes of the table that it extends.
    pub(crate) fn held(&self) -> usize {
        self.base.as_ref().map_or(0, |table| table.cells.bytes())
    }
}

/// The bottom-up engine for `D` variables, with the vector code `K`.
pub struct Sweep<G: Rules, const D: usize, K> {
    table: Option<GridTable<G::Goal, D>>,
    lines: Lines<G::Goal, D>,
    /// A cell at which a fill broke off, and the fault there if it was one.
    obstacle: Option<(Point<D>, Option<Error>)>,
    /// The cells filled for tables that were dropped, which a growing table may spend on cells that
    /// nobody asked for.
    credit: u128,
    /// The work of the searches that have stood in for a fill since the last one.
    pub(crate) searched: f64,
    /// Whether a fill that needed its kernel has broken off.
    kernel_failed: bool,
    permit: Permit,
    audit: Audit,
    kernel: PhantomData<K>,
    /// The rung below, which only the ladder uses.
    pub(crate) below: Memoized<G>,
}

impl<G: Rules, const D: usize, K> Default for Sweep<G, D, K> {
    #[inline]
    fn default() -> Self {
        Self {
            table: None,
            lines: Lines::default(),
            obstacle: None,
            credit: 0,
            searched: 0.0,
            kernel_failed: false,
            permit: Permit::default(),
            audit: Audit::default(),
            kernel: PhantomData,
            below: Memoized::default(),
        }
    }
}

impl<G: Lattice<D>, const D: usize, K: Kernel<G, D>> Sweep<G, D, K> {
    /// The value of `state`, if the table has it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn get(&self, state: &G::State) -> Option<G::Value> {
        self.table.as_ref()?.cells.get(G::PLANES, G::__point(state))
    }

    /// The value of `state`, if its table is so small that nothing need be planned or kept.
    #[inline]
    pub(crate) fn small(game: &G, state: &G::State) -> Option<G::Value> {
        let may_fill = game.__may_fill(state) && Permit::default().allows(game, state);
        may_fill.then(|| super::small::solve(game, state))?
    }

    /// The bytes that it holds, without the rung below.
    pub(crate) fn held(&self) -> usize {
        self.table.as_ref().map_or(0, |table| table.cells.bytes()) + self.lines.bytes
    }

    /// Frees them.
    pub(crate) fn clear(&mut self) {
        self.table = None;
        self.lines = Lines::default();
    }

    /// The fault at which a fill broke off.
    pub(crate) fn fault(&self) -> Option<&Error> {
        self.obstacle.as_ref()?.1.as_ref()
    }

    /// The fill that would answer `state`. It goes to [`Self::fill`] or [`Self::abandon`].
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn plan(
        &mut self,
        game: &G,
        state: &G::State,
        meter: &Meter<'_>,
    ) -> Result<Work<G::Goal, D>, NoTable> {
        if !game.__may_fill(state) || !self.permit.allows(game, state) {
            return Err(NoTable::NotPermitted);
        }

        let (region, reach) = Region::around(game, state);
        let is_too_deep = |levels: u128| {
            let deepest = meter
                .positions_left()
                .min(meter.memory() as u64 / BYTES_PER_DEPTH);
            reach.is_some_and(|reach| levels / reach.max(1) as u128 > deepest.into())
        };
        let region = region.map_err(|unfit| match unfit {
            Unfit::Outside => NoTable::Outside,
            Unfit::Vast => NoTable::TooLarge {
                error: meter.refusal(u128::MAX, 0),
                too_deep: is_too_deep(G::__point(state)[0].saturating_abs().max(FAR) as u128),
            },
        })?;
        if self.blocks(&region) {
            return Err(NoTable::Blocked);
        }

        let has_kernel = Self::has_kernel(&region, region.volume(0..D));
        let kernel_reach = (has_kernel && !self.kernel_failed)
            .then(|| K::reach(game, &region))
            .flatten();
        let mut work = self.work(region, kernel_reach.or(reach), meter);
        work.needs_kernel = kernel_reach.is_some() && work.window.is_some();
        let bytes = Self::bytes_for(&work);
        if work.cells <= meter.positions_left().into() && bytes <= meter.memory() as u128 {
            return Ok(work);
        }

        let error = meter.refusal(work.cells, bytes);
        self.abandon(work);
        let too_deep = is_too_deep(region.volume(0..1));
        Err(NoTable::TooLarge { error, too_deep })
    }

    /// A scout at `state`, which gives up at a position with more than `most_moves`.
    #[inline(never)]
    pub(crate) fn scout(game: &G, state: &G::State, most_moves: u64) -> Scout<D> {
        let region = Region::around(game, state).0.ok();
        Scout::new(G::__point(state), region, most_moves)
    }

    /// Takes back the table that `work` would have extended.
    pub(crate) fn abandon(&mut self, work: Work<G::Goal, D>) {
        self.table = self.table.take().or(work.base);
    }

    /// Does `work`, and reads `state` from the table.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn fill(
        &mut self,
        game: &G,
        state: &G::State,
        work: Work<G::Goal, D>,
        meter: &mut Meter<'_>,
    ) -> Result<G::Value, FillGaveUp> {
        if let Some(dropped) = self.table.take() {
            self.credit += dropped.region.volume(0..D);
        }
        self.searched = 0.0;
        let positions_left = meter.positions_left();
        let grown = work.grown_from > 0;
        let needs_kernel = work.needs_kernel;

        match self.fill_levels(game, work, G::__point(state), meter) {
            Ok(value) => return Ok(value),
            Err(Break::Failed(error)) => return Err(FillGaveUp::Failed(error)),
            Err(_) if needs_kernel => {
                self.kernel_failed = true;
                meter.refund(positions_left);
                return Err(FillGaveUp::TryAnother);
            }
            Err(Break::TooWide(_)) => {}
            Err(Break::Fault(point, stop)) => {
                let state = game.__state(point).ok().flatten();
                self.obstacle = Some((point, stop.at::<G>(state.as_ref())));
            }
        }

        meter.refund(positions_left);
        let unblocked = |needed| !self.blocks(&needed);
        if grown && Region::around(game, state).0.is_ok_and(unblocked) {
            Err(FillGaveUp::TryAnother)
        } else {
            Err(FillGaveUp::Fault)
        }
    }

    /// Whether a fill of `cells` of `region` repays preparing the kernel.
    fn has_kernel(region: &Region<D>, cells: u128) -> bool {
        let is_long = G::PLANES.row == 0 || cells > 4 * region.volume(0..1);
        K::VECTOR && region.volume(0..D) > TINY && (!K::EXTENDS || is_long)
    }

    fn blocks(&self, region: &Region<D>) -> bool {
        self.obstacle
            .as_ref()
            .is_some_and(|(point, _)| region.contains(*point))
    }

    /// Grows the table to cover `needed`, unless the cells between the two would cost more than
    /// starting over.
    fn work(
        &mut self,
        needed: Region<D>,
        reach: Option<i64>,
        meter: &Meter<'_>,
    ) -> Work<G::Goal, D> {
        let volume = needed.volume(0..D);
        let alone = || {
            if volume <= SMALL_FILL.min(meter.positions_left().into()) {
                volume
            } else {
                needed.cells_beyond(None)
            }
        };

        // A table grows ahead of the questions, so that asking in any order costs about one fill. The
        // user's own code may not be ready for such positions.
        // Rays start over, so their table doubles if it can.
        let ahead: &[i64] = if G::CALLS {
            &[0]
        } else if K::EXTENDS {
            &[AHEAD, 0]
        } else {
            &[8, AHEAD, 0]
        };
        for &eighths in ahead {
            if let Some(work) = self.growth(&needed, eighths, alone, meter) {
                return work;
            }
        }

        // One more level than a move descends, for a sliding window to see the cell that leaves it.
        let window = reach
            .map(|reach| reach + 1)
            .filter(|&window| !meter.keep && 2 * (window as u128) < needed.volume(0..1));
        Work {
            region: needed,
            base: None,
            window,
            grown_from: 0,
            needs_kernel: false,
            cells: alone(),
        }
    }

    /// The fill that joins `needed` to the table, with `eighths` to spare, unless that costs far more
    /// than the `alone` cells of a new table.
    fn growth(
        &mut self,
        needed: &Region<D>,
        eighths: i64,
        alone: impl Fn() -> u128,
        meter: &Meter<'_>,
    ) -> Option<Work<G::Goal, D>> {
        let table = self.table.as_ref().filter(|_| meter.keep)?;
        let region = table.region.joined(needed, eighths).ok()?;
        // Rays start over, as they are far faster than any other way to add cells.
        let extends = K::EXTENDS || eighths == 0 || !K::suits(&region);
        let new = region.cells_beyond(Some(&table.region));
        let cells = if extends {
            new
        } else {
            region.cells_beyond(None)
        };
        // To double a table costs no more than it has already.
        let is_free = new <= SPARE_CELLS || (!G::CALLS && new <= table.region.volume(0..D) * 5 / 4);
        let excess = if is_free {
            0
        } else {
            new.saturating_sub(2 * alone() + SPARE_CELLS)
        };
        let allowed = meter.positions_left() >> u32::from(eighths > 0);
        if self.blocks(&region) || excess > self.credit || cells > allowed.into() {
            return None;
        }

        let grown_from = table.region.volume(0..D);
        let base = self.table.take_if(|_| extends);
        let work = Work {
            region,
            base,
            window: None,
            cells,
            grown_from,
            needs_kernel: false,
        };
        if Self::bytes_for(&work) > (meter.memory() >> u32::from(eighths > 0)) as u128 {
            self.abandon(work);
            return None;
        }
        self.credit -= excess;
        Some(work)
    }

    /// The least memory that the table needs once `work` is done.
    pub(crate) fn bytes_for(work: &Work<G::Goal, D>) -> u128 {
        let cell = if K::VECTOR {
            size_of::<<G::Goal as Goal>::Narrow>()
        } else {
            size_of::<<G::Goal as Goal>::Least>()
        };
        let outer = G::PLANES.row;
        let (cells, rows) = match work.window {
            Some(window) if outer == 0 => {
                (sliding_len(window) as u128 * G::PLANES.count() as u128, 1)
            }
            Some(window) => {
                let levels = ring(window) as u128;
                (
                    levels.saturating_mul(work.region.volume(1..D)),
                    levels.saturating_mul(work.region.volume(1..outer)),
                )
            }
            None => (work.cells, work.region.volume(0..outer)),
        };
        let base = work.held() as u128;
        let directory = rows.saturating_mul(size_of::<Row<u8>>() as u128);
        cells
            .min(work.cells)
            .saturating_mul(cell as u128)
            .saturating_add(base.max(directory))
    }

    fn fill_levels(
        &mut self,
        game: &G,
        work: Work<G::Goal, D>,
        asked: Point<D>,
        meter: &mut Meter<'_>,
    ) -> Result<G::Value, Break<D>> {
        let Work {
            region,
            base,
            window,
            cells: count,
            ..
        } = work;
        meter.total = u64::try_from(count).ok();
        meter.took(Path::Sweep);
        if window.is_some() {
            meter.took(Path::Rolling);
        }

        let vector = (K::EXTENDS || base.is_none()) && Self::has_kernel(&region, count);
        let mut levels = region.levels_beyond(base.as_ref().map(|table| &table.region));
        let ring = window.map(ring);
        let mut cells = match base {
            Some(table) => table.cells,
            None if K::VECTOR => Cells::Narrow(Rows::new(G::PLANES, ring)),
            None => Cells::Least(Rows::new(G::PLANES, ring)),
        };

        let left = meter.positions_left();
        loop {
            let filled = match &mut cells {
                Cells::Least(rows) if !K::VECTOR => self
                    .filler(game, &region, rows, window, None, meter)
                    .levels(levels),
                Cells::Least(_) => Err(Break::TooWide(None)),
                Cells::Narrow(rows) => {
                    let kernel = Self::kernel(vector, game, &region, meter);
                    let fill = self.filler(game, &region, rows, window, kernel, meter);
                    Fill {
                        narrow: true,
                        ..fill
                    }
                    .levels(levels)
                }
                Cells::Wide(rows) => {
                    let kernel = Self::kernel(vector, game, &region, meter);
                    self.filler(game, &region, rows, window, kernel, meter)
                        .levels(levels)
                }
            };

            let level = match filled {
                Err(Break::TooWide(level)) if !matches!(cells, Cells::Wide(_)) => {
                    level.filter(|_| K::EXTENDS)
                }
                filled => break filled?,
            };
            let (wider, is_kept) =
                cells.widened(level.map_or(0, |_| meter.room()), G::PLANES, ring);
            cells = wider;
            if let Some(level) = level.filter(|_| is_kept) {
                levels.0 = level;
            } else {
                levels = region.levels_beyond(None);
                meter.refund(left);
            }
        }

        let value = cells
            .get(G::PLANES, asked)
            .ok_or(Break::Fault(asked, Stop::UNKNOWN))?;
        if window.is_none() {
            self.table = Some(GridTable { region, cells });
        }
        Ok(value)
    }

    fn kernel<'a, L: Merge<Value = G::Value>>(
        is_wanted: bool,
        game: &'a G,
        region: &Region<D>,
        meter: &Meter<'_>,
    ) -> Option<Box<dyn RowKernel<L, D> + 'a>> {
        is_wanted.then(|| K::prepare(game, region, meter.room()))?
    }

    #[inline]
    fn filler<'a, 'm, L: Lane<Value = G::Value>>(
        &'a mut self,
        game: &'a G,
        region: &'a Region<D>,
        rows: &'a mut Rows<L, D>,
        window: Option<i64>,
        kernel: Option<Box<dyn RowKernel<L, D> + 'a>>,
        meter: &'a mut Meter<'m>,
    ) -> Fill<'a, 'm, G, L, D> {
        let aside = kernel.as_ref().map_or(0, |kernel| kernel.bytes());
        Fill {
            aside,
            game,
            region,
            rows,
            lines: &mut self.lines,
            audit: &mut self.audit,
            meter,
            kernel,
            narrow: false,
            measures: K::VECTOR,
            unwindowed: (region.volume(0..D) > TINY).then_some(0),
            window,
        }
    }
}

/// The levels in a ring that keeps `window - 1` behind the one being filled.
fn ring(window: i64) -> usize {
    usize::try_from(window)
        .ok()
        .and_then(usize::checked_next_power_of_two)
        .unwrap_or(1 << (usize::BITS - 1))
}
