//! The cells of a table.

use super::growth::Work;
use super::monitor::Monitor;
use super::region::{Layout, Region};
use super::room::Scratch;
use super::shape::Shape;
use crate::base::fault::Stop;
use crate::goal::Worth;

/// A game whose positions `S` are points with `D` coordinates, and the loops that fill its table.
pub trait Grid<S, V: Worth, const D: usize> {
    /// What the loops keep between fills.
    type Scratch: Scratch;

    /// The coordinates of `state`, modulo 2^64.
    fn point(state: &S) -> [i64; D];

    /// The table's sides.
    fn layout(&self) -> Result<Layout, Stop>;

    /// Fills `region`.
    fn fill(
        &self,
        region: &Region,
        dp: &mut Table<V>,
        scratch: &mut Self::Scratch,
        monitor: &mut Monitor<'_>,
    ) -> Result<(), Stop>;
}

/// The values of the positions in a box. A cell is empty until it has its final value, so a wrong
/// order or a wrong side makes a read fail.
pub struct Table<V: Worth> {
    pub(crate) cells: Vec<V::Cell>,
    pub(crate) shape: Shape,
    /// The cells until the next poll.
    pub(crate) fuel: u32,
}

impl<V: Worth> Default for Table<V> {
    #[inline]
    fn default() -> Self {
        Self {
            cells: Vec::new(),
            shape: Shape::default(),
            fuel: 0,
        }
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn read<V: Worth, const D: usize>(cells: &[V::Cell], shape: &Shape, point: [i64; D]) -> Option<V> {
    V::unpack(*cells.get(shape.index(point)?)?)
}

impl<V: Worth> Table<V> {
    /// The value at `point`, if the table has it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn get<const D: usize>(&self, point: [i64; D]) -> Result<V, Stop> {
        match read(&self.cells, &self.shape, point) {
            Some(value) => Ok(value),
            None => Err(Stop::UNKNOWN),
        }
    }

    /// Starts on the next level. In a ring, that takes the place of the oldest.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn enter<const D: usize>(&mut self, level: i64) {
        if self.shape.ring != !0 {
            self.shape.oldest = level - self.shape.ring as i64;
            let len = self.shape.lens[1..D].iter().product::<u64>() as usize;
            let slot = (level - self.shape.low[0]) as u64 & self.shape.ring;
            self.cells[slot as usize * len..][..len].fill(V::EMPTY);
        }
    }

    /// Gives the cell at `point` its value, or leaves it empty.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn store<const D: usize>(
        &mut self,
        point: [i64; D],
        value: Result<V, Stop>,
        monitor: &mut Monitor<'_>,
    ) -> Result<(), Stop> {
        // The calls below get copies, so that the optimiser can keep the rest in registers.
        match (value, self.shape.index(point)) {
            (Ok(value), Some(index)) => self.cells[index] = value.pack(),
            (value, _) => monitor.fail(&{ point }, value.err().unwrap_or(Stop::UNKNOWN))?,
        }
        self.fuel -= 1;
        if self.fuel == 0 {
            self.fuel = Self::poll(
                &self.cells,
                self.shape,
                monitor.interval.into(),
                point,
                monitor,
            )?;
        }
        Ok(())
    }

    /// Reports `count` cells, of which the `latest` is at this point.
    #[inline(never)]
    pub(crate) fn poll<const D: usize>(
        cells: &[V::Cell],
        shape: Shape,
        count: u64,
        latest: [i64; D],
        monitor: &mut Monitor<'_>,
    ) -> Result<u32, Stop> {
        let read =
            |point: &[i64]| read::<V, D>(cells, &shape, point.try_into().ok()?).map(V::scores);
        monitor.report(count, Some(&latest), &read)
    }

    /// Does `work` with the loops of `game`.
    pub(crate) fn fill<S, G: Grid<S, V, D>, const D: usize>(
        &mut self,
        game: &G,
        work: &Work,
        scratch: &mut G::Scratch,
        monitor: &mut Monitor<'_>,
    ) -> Result<(), Stop> {
        self.reshape(work).ok_or_else(Stop::out_of_room)?;
        self.fuel = monitor.report(0, None, &|_| None)?;
        // A panic may leave a window half changed, so it must not survive one.
        let mut taken = std::mem::take(scratch);
        for part in &work.parts {
            game.fill(part, self, &mut taken, monitor)?;
        }
        *scratch = taken;
        monitor.report((monitor.interval - self.fuel).into(), None, &|_| None)?;
        Ok(())
    }

    /// Makes room for `work`, unless the system refuses it.
    fn reshape(&mut self, work: &Work) -> Option<()> {
        if !work.extends {
            *self = Self::default();
        } else if work.shape == self.shape {
            return Some(());
        }
        let (shape, count) = (work.shape, usize::try_from(work.shape.count()).ok()?);
        let mut cells = Vec::new();
        cells.try_reserve_exact(count).ok()?;
        cells.resize(count, V::EMPTY);

        let row = self.shape.lens[shape.axes - 1] as usize;
        let mut start = 0;
        while start < self.cells.len() {
            let place = self.shape.moved(start, &shape);
            cells[place..][..row].copy_from_slice(&self.cells[start..][..row]);
            start += row;
        }
        *self = Self {
            cells,
            shape,
            fuel: 0,
        };
        Some(())
    }
}
