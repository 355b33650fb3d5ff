//! Running a game's generated passes over the rows of a table, a block at a time.

mod block;
mod chain;
mod rays;
mod splits;
mod stretch;
pub mod support;

pub use block::{Block, Read};
pub use stretch::Stretch;

use super::kernel::{Kernel, Overflow, RowKernel};
use super::lattice::Lattice;
use super::region::Region;
use crate::base::cpu::{Cpu, Job};
use crate::base::limits::{Meter, Path};
use crate::base::number::{Number, Size};
use crate::goal::lane::Merge;
use crate::store::rows::{Planes, Point, Rows};
use block::{Buffers, Refusal, Report, Task};
use std::sync::atomic::{AtomicBool, Ordering};

/// The fewest cells that repay setting up the passes.
const SHORTEST: usize = 8;
/// The cells of the first block, and of the longest, whose buffers stay in the first-level cache.
const FIRST_BLOCK: usize = 128;
const LONGEST_BLOCK: usize = 2048;
/// The longest block of a game whose loops cost the same for any number of cells.
const WHOLE_ROW: usize = 1 << 16;
/// Setting up a pass takes about as long as following a link for this many cells.
const PASS_COST: usize = 16;
/// The passes may look at this many items of the inputs for each cell, to find the largest.
const ITEMS_PER_CELL: u128 = 16;
/// The passes over cells that repay waking a thread.
const SHARED_WORK: usize = 1 << 15;
/// Blocks that were refused may come to this many cells more than twice those that were filled.
const MOST_WASTE: usize = 1 << 14;

/// A game with generated passes, for a table with `P` planes.
pub trait Passes<const D: usize, const P: usize>: Lattice<D> {
    /// Whether a loop has a pass that takes one step for all its cells.
    const WHOLE_ROWS: bool;
    /// The direction of each ray, and whether its mover moves again.
    const RAYS: &'static [(Point<D>, bool)];
    /// With rays, how many levels back the passes read, if that is a constant.
    const REACH: Option<i64>;

    /// The passes over one plane of a block, unless an input does not suit them. To bound their
    /// arithmetic it may look at `budget` items of each input.
    fn __passes<N: Number, L: Merge<Number = N>>(
        &self,
        budget: usize,
    ) -> Option<impl Fn(&mut Block<'_, L, D, P>) -> Option<()> + Sync>;
}

/// The kernel of a game with [`Passes`].
pub struct Blocks<const P: usize>;

impl<G: Passes<D, P>, const D: usize, const P: usize> Kernel<G, D> for Blocks<P> {
    const VECTOR: bool = true;
    const EXTENDS: bool = G::RAYS.is_empty();

    fn reach(_: &G, _: &Region<D>) -> Option<i64> {
        G::REACH
    }

    fn prepare<'a, L: Merge<Value = G::Value>>(
        game: &'a G,
        region: &Region<D>,
        room: usize,
    ) -> Option<Box<dyn RowKernel<L, D> + 'a>> {
        let budget = region.volume(0..D).saturating_mul(ITEMS_PER_CELL);
        let passes = game.__passes(budget.try_into().unwrap_or(usize::MAX))?;
        let longest = if G::WHOLE_ROWS {
            WHOLE_ROW
        } else {
            LONGEST_BLOCK
        };
        let mut driver = Driver::<L, D, P>::new(Box::new(Compiled(passes)), longest);
        driver.buffers.rays = rays::Rays::new(G::RAYS, region, room)?;
        Some(Box::new(driver))
    }
}

/// A game's passes, compiled for each instruction set. All else is compiled once for all games.
trait Fill<L: Merge, const D: usize, const P: usize>: Sync {
    fn passes(&self, cpu: Cpu, block: &mut Block<'_, L, D, P>) -> Option<()>;
}

struct Compiled<F>(F);

impl<F, L: Merge, const D: usize, const P: usize> Fill<L, D, P> for Compiled<F>
where
    F: Fn(&mut Block<'_, L, D, P>) -> Option<()> + Sync,
{
    fn passes(&self, cpu: Cpu, block: &mut Block<'_, L, D, P>) -> Option<()> {
        cpu.run(Call(&self.0, block))
    }
}

struct Call<'a, F, B>(&'a F, &'a mut B);

impl<F: Fn(&mut B) -> Option<()>, B> Job for Call<'_, F, B> {
    type Output = Option<()>;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn run<const BYTES: usize>(self) -> Option<()> {
        self.0(self.1)
    }
}

struct Driver<'a, L: Merge, const D: usize, const P: usize> {
    fill: Box<dyn Fill<L, D, P> + 'a>,
    buffers: Buffers<L, D>,
    cells: Vec<L>,
    /// The places of the next block, and the most that it may have.
    len: usize,
    longest: usize,
    /// The passes of the last block, if it read nothing of its own row.
    independent: Option<usize>,
    /// How many more cells refused blocks may have, before the passes are given up.
    credit: usize,
    /// The first cell of the last block.
    last: Option<Point<D>>,
}

impl<'a, L: Merge, const D: usize, const P: usize> Driver<'a, L, D, P> {
    fn new(fill: Box<dyn Fill<L, D, P> + 'a>, longest: usize) -> Self {
        Self {
            fill,
            buffers: Buffers::default(),
            cells: Vec::new(),
            len: FIRST_BLOCK,
            longest,
            independent: None,
            credit: MOST_WASTE,
            last: None,
        }
    }

    fn has_rays(&self) -> bool {
        !self.buffers.rays.crossing.is_empty()
    }

    /// Runs the passes over `len` places from `origin` on, into `self.cells`.
    fn run(
        &mut self,
        table: &Rows<L, D>,
        origin: Point<D>,
        len: usize,
        cpu: Cpu,
    ) -> Result<Report, Refusal> {
        let last = self.last.replace(origin);
        if let Some(along) = &mut self.buffers.rays.along
            && last.is_none_or(|last| last[..D - 1] != origin[..D - 1])
        {
            along.running = L::NONE;
        }

        self.cells.resize(len * P, L::default());
        let task = Task {
            table,
            buffers: &mut self.buffers,
            origin,
            out: &mut self.cells,
        };
        Block::fill(task, cpu, &|block| self.fill.passes(cpu, block))
    }

    /// Fills `self.cells` with up to `len` places from `origin` on. Returns the size of the largest.
    fn block(
        &mut self,
        table: &Rows<L, D>,
        origin: Point<D>,
        len: usize,
        cpu: Cpu,
    ) -> Result<Size, Refusal> {
        // A rule that fails beyond an edge is the usual reason for a refusal.
        let trimmed = len.checked_sub(SHORTEST / 2).filter(|&len| len >= SHORTEST);
        for len in std::iter::once(len).chain(trimmed) {
            match self.run(table, origin, len, cpu) {
                Ok(report) => {
                    if let Some(along) = &mut self.buffers.rays.along {
                        (along.before, along.running) = along.next;
                    }
                    self.credit = self.credit.saturating_add(2 * len);
                    self.adapt(len, &report);
                    return Ok(report.largest);
                }
                Err(Refusal::Irregular) => {
                    self.credit = self.credit.saturating_sub(len + 8 * SHORTEST)
                }
                Err(refusal) => return Err(refusal),
            }
        }
        self.len = (len / 2).max(SHORTEST);
        Err(Refusal::Irregular)
    }

    /// A longer block spreads the cost of each pass over more cells, but turns more moves into links.
    fn adapt(&mut self, len: usize, report: &Report) {
        let setup = report.passes * PASS_COST;
        let following = report.long_links * len;
        if following > setup {
            self.len = (len / 2).max(2 * SHORTEST);
        } else if 4 * following < setup && len == self.len {
            self.len = (2 * len).min(self.longest);
        }
        self.independent = (!report.reads_row).then_some(report.passes);
    }

    /// Fills `self.cells` with `len` places on several threads, if that repays and none refuses.
    fn share(
        &mut self,
        table: &Rows<L, D>,
        origin: Point<D>,
        len: usize,
        meter: &Meter<'_>,
    ) -> Option<Size> {
        let threads = &meter.settings.threads;
        let narrowest = (SHARED_WORK / self.independent?.max(1)).max(8 * SHORTEST);
        if P > 1 || self.has_rays() || !threads.are_several() || len < 2 * narrowest {
            return None;
        }

        let cpu = meter.settings.cpu;
        let refused = AtomicBool::new(false);
        self.cells.resize(len, L::default());
        threads.each_chunk(&mut self.cells, (narrowest, len), &|_, start, chunk| {
            let mut buffers = Buffers::default();
            for (index, out) in chunk.chunks_mut(self.len).enumerate() {
                let mut origin = origin;
                origin[D - 1] += (start + index * self.len) as i64;
                let task = Task {
                    table,
                    buffers: &mut buffers,
                    origin,
                    out,
                };
                if Block::fill(task, cpu, &|block| self.fill.passes(cpu, block)).is_err() {
                    return refused.store(true, Ordering::Relaxed);
                }
            }
        });
        (!refused.into_inner())
            .then(|| Size(self.cells.iter().map(|cell| cell.size()).max().unwrap_or(0)))
    }
}

impl<L: Merge, const D: usize, const P: usize> RowKernel<L, D> for Driver<'_, L, D, P> {
    fn interior(&self, _: Point<D>) -> (i64, i64) {
        (-1 << 61, 1 << 61)
    }

    fn shortest(&self) -> i64 {
        if self.has_rays() { 1 } else { SHORTEST as i64 }
    }

    /// The rays have to be fed at every cell.
    fn absorb(&mut self, rows: &Rows<L, D>, point: Point<D>, len: usize) -> Result<(), Overflow> {
        if !self.has_rays() {
            return Ok(());
        }
        let _ = self.run(rows, point, len, Cpu::Portable);
        let rays = &mut self.buffers.rays;
        if !rays.is_fed || (Size(rows.ceiling) + rays.gain) * Size(2) > Size(L::ROOM) {
            return Err(Overflow);
        }
        if let Some(along) = &mut rays.along {
            along.advance(rows.run(Planes::NONE, point, len).ok_or(Overflow)?);
        }
        Ok(())
    }

    fn fill(
        &mut self,
        rows: &mut Rows<L, D>,
        mut point: Point<D>,
        len: usize,
        _: bool,
        meter: &mut Meter<'_>,
    ) -> Result<bool, Overflow> {
        let row = rows.planes.row;
        let end = point[row] + len as i64;
        while end - point[row] >= self.shortest() {
            let left = (end - point[row]) as usize;
            let len = if left < self.len + SHORTEST {
                left
            } else {
                self.len
            };
            let largest = match self.share(rows, point, left, meter) {
                Some(largest) => {
                    meter.took(Path::Threads);
                    largest
                }
                None => match self.block(rows, point, len, meter.settings.cpu) {
                    Ok(largest) => largest,
                    Err(Refusal::Irregular) if self.credit > 0 => break,
                    Err(_) => return Err(Overflow),
                },
            };
            rows.ceiling = rows.ceiling.max(largest.0);
            rows.row_mut(point)
                .ok_or(Overflow)?
                .cells
                .extend_from_slice(&self.cells);
            point[row] += (self.cells.len() / P) as i64;
            meter.took(Path::Passes);
            meter.took(if size_of::<L>() < size_of::<L::Value>() {
                Path::Narrow
            } else {
                Path::Wide
            });
        }
        Ok(true)
    }

    fn bytes(&self) -> usize {
        self.buffers.bytes() + size_of_val(&self.cells[..])
    }
}
