//! The bottom-up plan: when to fill a table, how much of it, and when to search instead.
//!
//! A fill may visit positions that play cannot reach. So it never reports a fault itself: it hands the question to the
//! search, which meets the fault only if it is real.

mod cell;
mod density;
mod fill;
mod kernel;
mod lines;
mod rays;
mod region;
mod stencil;
mod tile;

pub use kernel::{Inside, Kernel, Scalar};
pub use lines::Line;
pub use rays::{Rayed, Rays};
pub use region::Face;
pub use stencil::{Stencil, Term, Vector};

use super::audit::Audit;
use super::permit::Permit;
use super::{Engine, memoized, too_large};
use crate::arith::exact::Wide;
use crate::base::error::{Error, ErrorKind};
use crate::base::fault::Stop;
use crate::base::limits::{Meter, Path};
use crate::goal::Goal;
use crate::goal::lane::Lane;
use crate::rules::Rules;
use crate::store::memo::Memo;
use crate::store::rows::{Point, Row, Rows};
use fill::{Break, CHUNK, Fill};
use lines::Lines;
use region::{Region, Unfit};
use std::marker::PhantomData;

/// A fill of this many cells starts without further thought.
const SMALL: u128 = 1 << 12;
/// Vector code is prepared for a region whose box has more points than this.
const TINY: u128 = 1 << 8;
/// Before a larger fill, a search gets one step for this many cells, in case few of them are reachable.
const CELLS_PER_STEP: u128 = 256;
/// The steps that a search gets when no table fits, before the question may be refused.
const LAST_CHANCE: u64 = 1 << 20;

/// A game whose positions are the points of a grid, with an order in which every move leads to an earlier point.
pub trait Lattice<const D: usize>: Rules {
    /// The sides of the region that a fill covers.
    const FACES: &'static [Face<D>];
    /// The directions of the runs that the rules show in place of loops.
    const LINES: &'static [Line<D>] = &[];
    /// Whether the rules say `plan: bottom_up`.
    const FORCED: bool;
    /// Whether the rules call the user's own functions.
    const CALLS: bool;

    /// The point of `state`, modulo 2^64.
    fn __point(state: &Self::State) -> Point<D>;

    /// The position at `point`, if there is one.
    fn __state(&self, point: Point<D>) -> Result<Option<Self::State>, Stop>;

    /// Sets the limits of the faces that the inputs decide. Returns how many levels a move can descend, if known.
    fn __bounds(&self, limits: &mut [Wide]) -> Result<Option<Wide>, Stop>;
}

enum Cells<A: Goal, const D: usize> {
    Narrow(Rows<A::Narrow, D>),
    Wide(Rows<A::Wide, D>),
}

impl<A: Goal, const D: usize> Cells<A, D> {
    #[inline]
    fn get(&self, point: Point<D>) -> Option<A::Value> {
        match self {
            Self::Narrow(rows) => rows.get(point).map(Lane::unpack),
            Self::Wide(rows) => rows.get(point).map(Lane::unpack),
        }
    }

    fn bytes(&self) -> usize {
        match self {
            Self::Narrow(rows) => rows.bytes(),
            Self::Wide(rows) => rows.bytes(),
        }
    }
}

struct Table<A: Goal, const D: usize> {
    region: Region<D>,
    cells: Cells<A, D>,
}

/// A fill that is about to start.
struct Work<A: Goal, const D: usize> {
    region: Region<D>,
    /// The table that it extends.
    base: Option<Table<A, D>>,
    /// How many levels it keeps behind the one being filled, if not all.
    window: Option<i64>,
    cells: u128,
}

/// The bottom-up engine for `D` variables, with the vector code `K`.
pub struct Sweep<G: Rules, const D: usize, K> {
    table: Option<Table<G::Goal, D>>,
    lines: Lines<G::Goal, D>,
    /// A cell at which a fill broke off, and the fault there if it was one.
    obstacle: Option<(Point<D>, Option<Error>)>,
    /// The cells filled for tables that were dropped, which a growing table may spend on cells that nobody asked for.
    credit: u128,
    permit: Permit,
    audit: Audit,
    kernel: PhantomData<K>,
}

impl<G: Rules, const D: usize, K> Default for Sweep<G, D, K> {
    #[inline]
    fn default() -> Self {
        Self {
            table: None,
            lines: Lines::default(),
            obstacle: None,
            credit: 0,
            permit: Permit::default(),
            audit: Audit::default(),
            kernel: PhantomData,
        }
    }
}

impl<G: Lattice<D>, const D: usize, K: Kernel<G, D>> Engine<G> for Sweep<G, D, K> {
    #[inline]
    fn value(
        &mut self,
        game: &G,
        state: &G::State,
        memo: &mut Memo<G>,
        meter: &mut Meter<'_>,
    ) -> Result<G::Value, Error> {
        match self
            .table
            .as_ref()
            .and_then(|table| table.cells.get(G::__point(state)))
        {
            Some(value) => Ok(value),
            None => self.solve(game, state, memo, meter),
        }
    }

    fn rank(state: &G::State) -> Vec<i64> {
        G::__point(state).to_vec()
    }

    fn bytes(&self) -> usize {
        self.table.as_ref().map_or(0, |table| table.cells.bytes()) + self.lines.bytes
    }
}

impl<G: Lattice<D>, const D: usize, K: Kernel<G, D>> Sweep<G, D, K> {
    fn solve(
        &mut self,
        game: &G,
        state: &G::State,
        memo: &mut Memo<G>,
        meter: &mut Meter<'_>,
    ) -> Result<G::Value, Error> {
        if let Some(value) = memoized::known(game, state, memo) {
            return Ok(value);
        }
        if !self.permit.allows(game, state) {
            return self.search(game, state, memo, meter);
        }
        let (region, reach) = Region::around(game, state);
        let region = match region {
            Ok(region) if !self.blocks(&region) => region,
            Ok(_) | Err(Unfit::Outside) => return self.search(game, state, memo, meter),
            Err(Unfit::Vast) => {
                let long = reach.is_some_and(|reach| reach < 1 << 20);
                return self.beyond_limits(
                    game,
                    state,
                    memo,
                    meter,
                    long,
                    &meter.refusal(u128::MAX, 0),
                );
            }
        };
        let alone =
            Self::has_kernel(&region, region.volume(0..D)) && K::needs_no_table(game, &region);
        let work = self.work(region, if alone { Some(0) } else { reach }, meter);
        let bytes = Self::bytes_for(&work);
        if work.cells > meter.positions_left().into() || bytes > meter.memory() as u128 {
            let error = meter.refusal(work.cells, bytes);
            let most = meter.positions_left().min(meter.memory() as u64 / 16);
            let long =
                reach.is_some_and(|reach| region.volume(0..1) / reach.max(1) as u128 > most.into());
            self.table = self.table.take().or(work.base);
            return self.beyond_limits(game, state, memo, meter, long, &error);
        }
        if work.cells > SMALL && !G::FORCED {
            let steps = (work.cells / CELLS_PER_STEP).min((bytes / 64).max(1 << 13));
            meter.held = self.bytes() + work.base.as_ref().map_or(0, |table| table.cells.bytes());
            if let Some(answer) =
                memoized::probe(game, state, memo, meter, steps as u64).transpose()
            {
                self.table = self.table.take().or(work.base);
                return answer;
            }
        }
        if bytes + memo.bytes() as u128 > meter.memory() as u128 {
            *memo = Memo::default();
        }
        if let Some(dropped) = self.table.take() {
            self.credit += dropped.region.volume(0..D);
        }
        meter.held = memo.bytes();
        let (left, grown) = (meter.positions_left(), work.base.is_some());
        match self.fill(game, work, G::__point(state), meter) {
            Ok(value) => Ok(value),
            Err(Break::Failed(error)) => Err(too_large::<G>(state, &error)),
            Err(broken) => {
                if let Break::Fault(point, stop) = broken {
                    let state = game.__state(point).ok().flatten();
                    self.obstacle = Some((point, stop.at::<G>(state.as_ref())));
                }
                meter.refund(left);
                // A table that grew past the question may have met the fault only there.
                if !grown || self.blocks(&region) {
                    return self.search(game, state, memo, meter);
                }
                self.solve(game, state, memo, meter)
            }
        }
    }

    /// Whether a fill of `cells` of `region` repays preparing the kernel.
    fn has_kernel(region: &Region<D>, cells: u128) -> bool {
        K::VECTOR && region.volume(0..D) > TINY && (!K::EXTENDS || cells > 4 * region.volume(0..1))
    }

    fn blocks(&self, region: &Region<D>) -> bool {
        self.obstacle
            .as_ref()
            .is_some_and(|(point, _)| region.contains(*point))
    }

    /// Grows the table to cover `own`, unless the cells between the two would cost more than starting over.
    fn work(&mut self, own: Region<D>, reach: Option<i64>, meter: &Meter<'_>) -> Work<G::Goal, D> {
        let volume = own.volume(0..D);
        let alone = || {
            if volume <= SMALL.min(meter.positions_left().into()) {
                volume
            } else {
                own.cells_beyond(None)
            }
        };
        if let Some(table) = self.table.as_ref().filter(|_| meter.keep) {
            // One long row grows ahead of the questions, so that asking in order costs a lookup each.
            let ahead = if D == 1 && !G::CALLS {
                (volume / 8)
                    .min(meter.positions_left() as u128 / 2)
                    .min(256)
            } else {
                0
            };
            let joined = [ahead as i64, 0]
                .into_iter()
                .filter_map(|ahead| table.region.joined(&own, ahead).ok());
            if let Some(region) = joined.into_iter().find(|region| !self.blocks(region)) {
                let cells = region.cells_beyond(Some(&table.region));
                let excess = if cells <= 256 {
                    0
                } else {
                    cells.saturating_sub(2 * alone() + 256)
                };
                if excess <= self.credit && cells <= meter.positions_left().into() {
                    let work = Work {
                        region,
                        base: self.table.take(),
                        window: None,
                        cells,
                    };
                    if Self::bytes_for(&work) <= meter.memory() as u128 {
                        self.credit -= excess;
                        return work;
                    }
                    self.table = work.base;
                }
            }
        }
        // One more level than a move descends, for a sliding window to see the cell that leaves it.
        let window = reach
            .map(|reach| reach + 1)
            .filter(|&window| !meter.keep && 2 * (window as u128) < own.volume(0..1));
        Work {
            region: own,
            base: None,
            window,
            cells: alone(),
        }
    }

    /// The least memory that the table needs once `work` is done.
    fn bytes_for(work: &Work<G::Goal, D>) -> u128 {
        let cell = if K::VECTOR {
            size_of::<<G::Goal as Goal>::Narrow>()
        } else {
            size_of::<<G::Goal as Goal>::Wide>()
        };
        let (cells, rows) = match work.window {
            Some(window) if D == 1 => (2 * (window + CHUNK) as u128, 1),
            Some(window) => {
                let levels = ring(window) as u128;
                (
                    levels.saturating_mul(work.region.volume(1..D)),
                    levels.saturating_mul(work.region.volume(1..D - 1)),
                )
            }
            None => (work.cells, work.region.volume(0..D - 1)),
        };
        let base = work
            .base
            .as_ref()
            .map_or(0, |table| table.cells.bytes() as u128);
        let directory = rows.saturating_mul(size_of::<Row<u8>>() as u128);
        cells
            .min(work.cells)
            .saturating_mul(cell as u128)
            .saturating_add(base.max(directory))
    }

    fn fill(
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
        } = work;
        meter.total = u64::try_from(count).ok();
        meter.took(Path::Sweep);
        if window.is_some() {
            meter.took(Path::Rolling);
        }
        let vector = (K::EXTENDS || base.is_none()) && Self::has_kernel(&region, count);
        let mut levels = region.levels_beyond(base.as_ref().map(|table| &table.region));
        let mut cells = match base {
            Some(table) => table.cells,
            None if K::VECTOR && (vector || meter.keep) => {
                Cells::Narrow(Rows::new(window.map(ring)))
            }
            None => Cells::Wide(Rows::new(window.map(ring))),
        };
        if !G::LINES.is_empty() && region.volume(0..D) > TINY {
            self.lines
                .prepare(G::LINES, &region, meter.keep, meter.room() / 4);
        }
        let left = meter.positions_left();
        loop {
            let filled = match &mut cells {
                Cells::Wide(rows) => self
                    .filler(game, &region, rows, window, vector, meter)
                    .levels(levels),
                Cells::Narrow(rows) if K::VECTOR => Fill {
                    narrow: true,
                    ..self.filler(game, &region, rows, window, vector, meter)
                }
                .levels(levels),
                Cells::Narrow(_) => Err(Break::TooWide),
            };
            match filled {
                Err(Break::TooWide) if matches!(cells, Cells::Narrow(_)) => {
                    (cells, levels) = (
                        Cells::Wide(Rows::new(window.map(ring))),
                        region.levels_beyond(None),
                    );
                    meter.refund(left);
                }
                filled => break filled?,
            }
        }
        let value = cells.get(asked).ok_or(Break::Fault(asked, Stop::UNKNOWN))?;
        if window.is_none() {
            self.table = Some(Table { region, cells });
        }
        Ok(value)
    }

    #[inline]
    fn filler<'a, 'm, L: Lane<Value = G::Value>>(
        &'a mut self,
        game: &'a G,
        region: &'a Region<D>,
        rows: &'a mut Rows<L, D>,
        window: Option<i64>,
        vector: bool,
        meter: &'a mut Meter<'m>,
    ) -> Fill<'a, 'm, G, L, D> {
        let kernel = if vector {
            K::prepare(game, region, meter.room())
        } else {
            None
        };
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
            window,
            fold: Default::default(),
        }
    }

    fn search(
        &mut self,
        game: &G,
        state: &G::State,
        memo: &mut Memo<G>,
        meter: &mut Meter<'_>,
    ) -> Result<G::Value, Error> {
        if self.bytes() > meter.memory() / 2 {
            (self.table, self.lines) = (None, Lines::default());
        }
        (meter.held, meter.total) = (self.bytes(), None);
        memoized::search(game, state, memo, meter).map_err(|error| match &self.obstacle {
            Some((_, Some(fault)))
                if error.kind() == ErrorKind::Limit && fault.kind() != ErrorKind::Limit =>
            {
                Error::new(
                    ErrorKind::Limit,
                    format!("{error}. A table would do, but for this fault: {fault}"),
                )
            }
            _ => error,
        })
    }

    /// Searches a position whose table does not fit, or refuses it if the search cannot fit either. `long` says that
    /// a single line of play across the table is too much.
    #[cold]
    fn beyond_limits(
        &mut self,
        game: &G,
        state: &G::State,
        memo: &mut Memo<G>,
        meter: &mut Meter<'_>,
        long: bool,
        error: &Error,
    ) -> Result<G::Value, Error> {
        if !long
            && !density::is_dense(
                game,
                state,
                meter.memory().saturating_sub(self.bytes() + memo.bytes()),
            )
        {
            return self.search(game, state, memo, meter);
        }
        meter.held = self.bytes();
        memoized::probe(game, state, memo, meter, LAST_CHANCE)?
            .ok_or_else(|| too_large::<G>(state, error))
    }
}

/// The levels in a ring that keeps `window - 1` behind the one being filled.
fn ring(window: i64) -> usize {
    usize::try_from(window)
        .ok()
        .and_then(usize::checked_next_power_of_two)
        .unwrap_or(1 << (usize::BITS - 1))
}
