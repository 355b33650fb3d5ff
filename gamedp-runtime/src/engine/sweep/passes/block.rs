//! A block of cells of one row, filled move by move.
//!
//! Generated code makes one *pass* for each move: a loop over the cells that have the move, which merges what it yields
//! into their best so far. A pass has no branch and no check, so it is vector code.
//!
//! A move to a cell of the same block cannot be valued yet. Its pass writes only its gain, into a *link* for its step,
//! and [`chain`](super::chain) follows the links when all passes are done. With `moves: n - 1, n - 5000` and a block of
//! the cells 8192..10240, the second move reads 3192..5240 from the table, and the first is a link.

use super::chain::Chain;
use super::rays::Rays;
use super::splits::{Waiting, merge_sums, settle};
use super::stretch::Stretch;
use crate::base::cpu::{Cpu, Job};
use crate::base::number::{Number, Size};
use crate::goal::lane::Merge;
use crate::store::rows::{Planes, Point, Rows};

/// Where the moves of a pass lead.
#[derive(Clone, Copy)]
pub enum Read<const D: usize> {
    /// From the first cell to this one, and from each later cell one further along its row.
    Along(Point<D>),
    /// From every cell to this one.
    Fixed(Point<D>),
    /// To the cells that [`Block::gather`] has read for this part.
    Gathered,
}

/// Where a pass merges what its move yields, and the cells that each part of the move leads to.
type Operands<'b, L, const N: usize> = (&'b mut [<L as Merge>::Best], [&'b [L]; N]);

/// Why a block was not filled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// A rule may fail in it, or a move leads to a cell that is not filled.
    Irregular,
    /// A number may not fit the lanes.
    TooLarge,
}

/// One block to fill.
pub(super) struct Task<'a, L: Merge, const D: usize> {
    pub table: &'a Rows<L, D>,
    pub buffers: &'a mut Buffers<L, D>,
    pub origin: Point<D>,
    pub out: &'a mut [L],
}

/// The buffers of a block, kept from one to the next. Each holds its planes one after another.
#[derive(Default)]
pub(super) struct Buffers<L: Merge, const D: usize> {
    best: Vec<L::Best>,
    /// What a cell and all after it have, and what a cell and all before it have.
    onward: Vec<L::Best>,
    backward: Vec<L::Best>,
    /// The cells that the parts of a move lead to, where they are not a slice of the table.
    read: [Vec<L>; 2],
    chain: Chain<L>,
    waiting: Vec<Waiting<D>>,
    pub rays: Rays<L, D>,
}

impl<L: Merge, const D: usize> Buffers<L, D> {
    pub(super) fn bytes(&self) -> usize {
        let bests = self.best.len() + self.onward.len() + self.backward.len();
        let cells = self.read[0].len() + self.read[1].len();
        bests * size_of::<L::Best>()
            + cells * size_of::<L>()
            + self.chain.bytes()
            + size_of_val(&self.waiting[..])
            + self.rays.bytes()
    }
}

/// What filling a block took.
pub(super) struct Report {
    /// The size of its largest cell.
    pub largest: Size,
    pub passes: usize,
    /// The links that a block of half the length would not have.
    pub long_links: usize,
    pub reads_row: bool,
}

/// The cells of a row from one point on, in a table with `P` planes.
pub struct Block<'a, L: Merge, const D: usize, const P: usize> {
    table: &'a Rows<L, D>,
    buffers: &'a mut Buffers<L, D>,
    origin: Point<D>,
    len: usize,
    /// The plane that the passes are for, and its cells whose value a move can still change.
    plane: usize,
    open: Stretch,
    /// Whether the plane has entries in `onward` and in `backward`.
    marked: [bool; 2],
    stuck: [L; P],
    gain: Size,
    too_large: bool,
    passes: usize,
    reads_row: bool,
}

impl<'a, L: Merge, const D: usize, const P: usize> Block<'a, L, D, P> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn planes_of(table: &Rows<L, D>) -> Planes<D> {
        if P == 1 { Planes::NONE } else { table.planes }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn planes(&self) -> Planes<D> {
        Self::planes_of(self.table)
    }

    /// The coordinate along the row of the block's first cell.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn first(&self) -> i64 {
        self.origin[self.planes().row]
    }

    /// Fills the block of `task`, by running `passes` over each of its planes.
    pub(super) fn fill(
        task: Task<'a, L, D>,
        cpu: Cpu,
        passes: &dyn Fn(&mut Block<'_, L, D, P>) -> Option<()>,
    ) -> Result<Report, Refusal> {
        let Task {
            table,
            buffers,
            origin,
            out,
        } = task;
        cpu.run(Reset(&mut buffers.best, out.len(), L::NONE));
        buffers.chain.start(out.len());
        buffers.waiting.clear();
        buffers.rays.is_fed = false;
        if let Some(along) = &mut buffers.rays.along {
            along.start(out.len());
        }
        let mut block = Self {
            table,
            buffers,
            origin,
            len: out.len() / P,
            plane: 0,
            open: Stretch::ALL,
            marked: [false; 2],
            stuck: [L::default(); P],
            gain: Size(0),
            too_large: false,
            passes: 0,
            reads_row: false,
        };

        for plane in 0..P {
            block.plane = plane;
            block.open = block.whole();
            if passes(&mut block).is_none() {
                return Err(if block.too_large {
                    Refusal::TooLarge
                } else {
                    Refusal::Irregular
                });
            }
            block.spread_marks();
        }

        // Each link on the way adds a gain, and a link that is absent must still lose to every move.
        let ceiling = Size(table.ceiling);
        let gain = block.gain + block.buffers.rays.gain;
        let is_chained =
            block.buffers.chain.links().next().is_some() || block.buffers.rays.along.is_some();
        let reach = if is_chained {
            (ceiling + gain * Size(out.len() as u64 + 1)) * Size(2)
        } else {
            ceiling + gain
        };
        if reach > Size(L::ROOM) {
            return Err(Refusal::TooLarge);
        }

        let long_links = block
            .buffers
            .chain
            .links()
            .filter(|step| 2 * step > out.len())
            .count();
        let largest = cpu.run(Finish {
            table,
            buffers: block.buffers,
            stuck: block.stuck,
            out,
        });
        Ok(Report {
            largest: largest.ok_or(Refusal::Irregular)?,
            passes: block.passes,
            long_links,
            reads_row: block.reads_row,
        })
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn whole(&self) -> Stretch {
        let first = self.first();
        Stretch {
            first,
            last: first + self.len as i64 - 1,
        }
    }

    /// The coordinates of the first cell of the plane.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[must_use]
    pub fn point(&self) -> Point<D> {
        self.planes().in_plane(self.origin, self.plane as i64)
    }

    /// The cells whose value a move can still change.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[must_use]
    pub fn open(&self) -> Stretch {
        self.open
    }

    /// Goes on if numbers of this size fit the lanes.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn fits(&mut self, size: Size) -> Option<()> {
        if size > Size(L::Number::MAX) {
            self.too_large = true;
            return None;
        }
        Some(())
    }

    /// Takes note of the size of a gain, with the ending that follows it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn gains(&mut self, size: Size) {
        self.gain = self.gain.max(size);
        self.passes += 1;
    }

    /// Sets the value of a cell of this plane that has no move.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn stuck(&mut self, value: [i64; 2]) -> Option<()> {
        let size = Size::of(value[0]).max(Size::of(value[1]));
        self.fits(size)?;
        self.gain = self.gain.max(size);
        self.stuck[self.plane] = L::ending(value.map(L::Number::of));
        Some(())
    }

    /// The filled cell at `point`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[must_use]
    pub fn cell(&self, point: Point<D>) -> Option<L> {
        self.table.get(self.planes(), point)
    }

    /// The place of `cells` in a buffer.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn place(&self, cells: Stretch) -> usize {
        self.plane * self.len + (cells.first - self.first()) as usize
    }

    /// The best so far of each of `cells`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn best(&mut self, cells: Stretch) -> Option<&mut [L::Best]> {
        let place = self.place(cells);
        self.buffers.best.get_mut(place..)?.get_mut(..cells.len())
    }

    /// Reads one part of a move for each of `cells`, from the point that `target` gives, if the cell has the move.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn gather(
        &mut self,
        part: usize,
        cells: Stretch,
        target: impl Fn(usize) -> Option<Point<D>>,
    ) -> Option<()> {
        let planes = self.planes();
        let read = &mut self.buffers.read[part];
        read.resize(read.len().max(cells.len()), L::default());
        for (at, cell) in read[..cells.len()].iter_mut().enumerate() {
            if let Some(point) = target(at) {
                *cell = self.table.get(planes, point)?;
            }
        }
        Some(())
    }

    /// The same where all the points are in the row of `point`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn gather_row(
        &mut self,
        part: usize,
        cells: Stretch,
        point: Point<D>,
        target: impl Fn(usize) -> Option<Point<D>>,
    ) -> Option<()> {
        let planes = self.planes();
        let (start, row) = self.table.row(planes, point).unwrap_or_default();
        let Some(last) = row.len().checked_sub(1) else {
            return self.gather(part, cells, target);
        };

        // With no exit from the loop, the places can be computed a vector at a time.
        let read = &mut self.buffers.read[part];
        read.resize(read.len().max(cells.len()), L::default());
        let mut is_filled = true;
        for (at, cell) in read[..cells.len()].iter_mut().enumerate() {
            let place = target(at).map_or(Some(start), |point| planes.place(point));
            let index = place.map_or(u64::MAX, |place| place.wrapping_sub(start) as u64);
            is_filled &= index <= last as u64;
            *cell = row[..=last][index.min(last as u64) as usize];
        }
        is_filled.then_some(())
    }

    /// For a pass over `cells`: where to merge what the move yields, and the cells that it leads to.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn moves<const N: usize>(
        &mut self,
        cells: Stretch,
        reads: [Read<D>; N],
        again: bool,
    ) -> Option<Operands<'_, L, N>> {
        let len = cells.len();
        let place = self.place(cells);
        if let [Read::Along(target)] = reads[..]
            && self.is_in_row(target)
            && target[self.planes().row] + len as i64 > self.first()
        {
            self.remember(target, len)?;
            let step = self.distance(target)?
                - P as i64 * (cells.first - self.first())
                - self.plane as i64;
            let step = usize::try_from(-step).ok().filter(|&step| step > 0)?;
            let (gains, neutral) = self.buffers.chain.link(step, again)?;
            return Some((
                gains.get_mut(place..)?.get_mut(..len)?,
                [neutral.get(..len)?; N],
            ));
        }

        let mut parts = [&[][..]; N];
        for ((part, read), buffer) in parts.iter_mut().zip(reads).zip(&mut self.buffers.read) {
            *part = Self::part(self.table, read, len, buffer)?.get(..len)?;
        }
        Some((self.buffers.best.get_mut(place..)?.get_mut(..len)?, parts))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn part<'b>(
        table: &'b Rows<L, D>,
        read: Read<D>,
        len: usize,
        buffer: &'b mut Vec<L>,
    ) -> Option<&'b [L]> {
        let planes = Self::planes_of(table);
        match read {
            Read::Along(target) if P == 1 => return table.run(planes, target, len),
            Read::Along(target) => {
                let (cells, last) = table
                    .run(planes, target, (len - 1) * P + 1)?
                    .as_chunks::<P>();
                buffer.clear();
                buffer.extend(cells.iter().map(|planes| planes[0]));
                buffer.extend(last);
            }
            Read::Fixed(target) => {
                buffer.clear();
                buffer.resize(len, table.get(planes, target)?);
            }
            Read::Gathered => {}
        }
        Some(buffer)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn is_in_row(&mut self, point: Point<D>) -> bool {
        let is_in_row = self.planes().share_row(point, self.origin);
        self.reads_row |= is_in_row;
        is_in_row
    }

    /// How many cells after the block's first `point` comes, in the same row.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn distance(&self, point: Point<D>) -> Option<i64> {
        Some(self.planes().place(point)? - P as i64 * self.first())
    }

    /// Gives the chain those of `len` cells from `target` on that lie before the block.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn remember(&mut self, target: Point<D>, len: usize) -> Option<()> {
        let before = (self.first() - target[self.planes().row]).min(len as i64);
        if before > 0 {
            let distance = self.distance(target)?.unsigned_abs() as usize;
            let cells = self
                .table
                .run(self.planes(), target, (before as usize - 1) * P + 1)?;
            self.buffers.chain.remember(distance, cells)?;
        }
        Some(())
    }

    /// For the pass that feeds the ray with this index, as [`Self::moves`].
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn feed(
        &mut self,
        ray: usize,
        cells: Stretch,
        target: Point<D>,
    ) -> Option<Operands<'_, L, 1>> {
        let len = cells.len();
        let place = self.place(cells);
        let mut point = self.origin;
        point[D - 1] = cells.first;
        let rays = &mut self.buffers.rays;
        if let Some(lines) = rays.crossing.get_mut(ray)? {
            return Some((
                lines.through(point, len),
                [self.table.run(Planes::NONE, target, len)?],
            ));
        }

        let along = rays.along.as_mut()?;
        if place == 0 {
            along.before = self.table.get(Planes::NONE, target)?;
        }
        Some((
            along.fed.get_mut(place..)?.get_mut(..len)?,
            [along.neutral.get(..len)?],
        ))
    }

    /// Takes note that the feeding passes are done, with all the gains so far.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn fed(&mut self) {
        self.buffers.rays.gain = self.buffers.rays.gain.max(std::mem::take(&mut self.gain));
        self.buffers.rays.is_fed = true;
    }

    /// For the second pass of a ray: where to merge what it yields, and what follows each cell's gain.
    /// That is nothing yet along the row.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[allow(clippy::type_complexity)]
    pub fn ray(
        &mut self,
        ray: usize,
        cells: Stretch,
    ) -> Option<(&mut [L::Best], Option<&[L::Best]>)> {
        let len = cells.len();
        let place = self.place(cells);
        let mut point = self.origin;
        point[D - 1] = cells.first;
        let Buffers { best, rays, .. } = &mut *self.buffers;
        let (into, running) = match rays.crossing.get_mut(ray)? {
            Some(lines) => (best, Some(&*lines.through(point, len))),
            None => (&mut rays.along.as_mut()?.own, None),
        };
        Some((into.get_mut(place..)?.get_mut(..len)?, running))
    }

    /// A split into the cell `fixed` of this row, and a cell of another row that is `along` for the first of
    /// `cells` and one further for each later one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn split(&mut self, cells: Stretch, fixed: Point<D>, along: Point<D>) -> Option<()> {
        self.reads_row = true;
        self.passes += 1;
        let place = self.place(cells);
        if let Some(fixed) = self.cell(fixed) {
            let others = self.table.run(self.planes(), along, cells.len())?;
            merge_sums(self.best(cells)?, fixed, others);
        } else {
            let source = usize::try_from(self.distance(fixed)?)
                .ok()
                .filter(|&source| source < place)?;
            self.buffers.waiting.push(Waiting {
                source,
                place,
                len: cells.len(),
                along,
            });
        }
        Some(())
    }

    /// A move that yields the same at each of `cells`. If they reach an end of the row, it costs one step.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn everywhere(&mut self, cells: Stretch, worth: L::Best) -> Option<()> {
        let (side, at) = match (cells.last == self.open.last, cells.first == self.open.first) {
            (true, _) => (0, cells.first),
            (_, true) => (1, cells.last),
            _ => {
                self.best(cells)?
                    .iter_mut()
                    .for_each(|best| *best = L::merge(*best, worth));
                return Some(());
            }
        };
        if L::is_unbeatable(worth) {
            self.best(cells)?.fill(worth);
            self.open = if side == 0 {
                Stretch {
                    last: at - 1,
                    ..self.open
                }
            } else {
                Stretch {
                    first: at + 1,
                    ..self.open
                }
            };
            return Some(());
        }

        let place = (at - self.first()) as usize;
        let marks = if side == 0 {
            &mut self.buffers.onward
        } else {
            &mut self.buffers.backward
        };
        if !std::mem::replace(&mut self.marked[side], true) {
            marks.clear();
            marks.resize(self.len, L::NONE);
        }
        let mark = marks.get_mut(place)?;
        *mark = L::merge(*mark, worth);
        Some(())
    }

    /// Merges each mark into the open cells that it stands for.
    fn spread_marks(&mut self) {
        let marked = std::mem::take(&mut self.marked);
        let first = self.first();
        let Buffers {
            best,
            onward,
            backward,
            ..
        } = &mut *self.buffers;
        let best = &mut best[self.plane * self.len..][..self.len];
        let spread = |running: L::Best, (best, mark): (&mut L::Best, &L::Best)| {
            let running = L::merge(running, *mark);
            *best = L::merge(*best, running);
            running
        };

        let closed_before = (self.open.first - first) as usize;
        let closed_from = (self.open.last + 1 - first) as usize;
        if marked[0] {
            best[..closed_from]
                .iter_mut()
                .zip(&*onward)
                .fold(L::NONE, spread);
        }
        if marked[1] {
            best.iter_mut()
                .zip(&*backward)
                .skip(closed_before)
                .rev()
                .fold(L::NONE, spread);
        }
    }
}

/// Makes a buffer so many copies of one value.
struct Reset<'a, T>(&'a mut Vec<T>, usize, T);

impl<T: Copy> Job for Reset<'_, T> {
    type Output = ();

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn run<const BYTES: usize>(self) {
        let Self(buffer, len, value) = self;
        buffer.resize(len, value);
        buffer.fill(value);
    }
}

/// Gives the cells their values, and returns the size of the largest if all are exact.
struct Finish<'a, L: Merge, const D: usize, const P: usize> {
    table: &'a Rows<L, D>,
    buffers: &'a mut Buffers<L, D>,
    stuck: [L; P],
    out: &'a mut [L],
}

impl<L: Merge, const D: usize, const P: usize> Job for Finish<'_, L, D, P> {
    type Output = Option<Size>;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn run<const BYTES: usize>(self) -> Option<Size> {
        let Buffers {
            best,
            chain,
            waiting,
            rays,
            ..
        } = self.buffers;
        if !waiting.is_empty() {
            (P == 1 && chain.links().next().is_none()).then_some(())?;
            settle(waiting, self.table, best)?;
        }

        let mut largest = L::Number::of(0);
        let mut exact = true;
        let mut measure = |cell: L| {
            largest = largest.max(L::Number::of(cell.size() as i64));
            exact &= cell.is_exact();
            cell
        };

        let has_links = chain.links().next().is_some();
        if let Some(along) = &mut rays.along {
            (!has_links).then_some(())?;
            along.finish(best, self.stuck[0], self.out);
            self.out.iter().for_each(|&cell| _ = measure(cell));
        } else if P == 1 && !has_links {
            let stuck = L::exactly(self.stuck[0]);
            for (out, &best) in self.out.iter_mut().zip(&*best) {
                *out = measure(L::finish(if best == L::NONE { stuck } else { best }));
            }
        } else {
            for (out, &cell) in self.out.iter_mut().zip(chain.finish(best, self.stuck)) {
                *out = measure(cell);
            }
        }
        exact.then_some(Size::of(largest.wide()))
    }
}
