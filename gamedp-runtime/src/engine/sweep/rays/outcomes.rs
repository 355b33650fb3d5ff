//! Outcomes by rays. Each line keeps one byte: the best that a move along it yields.
//!
//! The lines that cross a row have neighbouring bytes, so a row takes one vector loop to read each
//! direction and one to update it.

use super::{Rayed, Summary, is_along, targets};
use crate::base::cpu::Job;
use crate::base::limits::{Meter, Path};
use crate::base::value::Outcome;
use crate::engine::sweep::crossing::Crossing;
use crate::engine::sweep::kernel::{Interior, Overflow, RowKernel};
use crate::engine::sweep::region::Region;
use crate::goal::lane::Merge;
use crate::store::rows::{Planes, Point, Rows};
use std::marker::PhantomData;

const NO_MOVE: i8 = -2;
const WIN: i8 = Outcome::Win as i8;
/// Loops take this many cells at a time, and run on into spare bytes in place of a slow tail.
const CHUNK: usize = 64;

/// A byte for each line.
pub struct Flags;

impl<G: Rayed<D, M, Value = Outcome>, const D: usize, const M: usize> Summary<G, D, M> for Flags {
    fn suits(region: &Region<D>) -> bool {
        let is_few = |direction: Point<D>| {
            Crossing::<i8, D>::count(direction, region) <= 4 * region.volume(0..D)
        };
        let suits = |direction: Point<D>| {
            if is_along(direction) {
                direction[D - 1] == 1
            } else {
                is_few(direction)
            }
        };
        G::DIRECTIONS.into_iter().all(suits)
    }

    fn prepare<'a, L: Merge<Value = Outcome>>(
        game: &'a G,
        region: &Region<D>,
        room: usize,
    ) -> Option<Box<dyn RowKernel<L, D> + 'a>> {
        let mut lines = Vec::new();
        for direction in G::DIRECTIONS.into_iter().filter(|&it| !is_along(it)) {
            lines.push(Crossing::new(
                direction,
                region,
                (NO_MOVE, CHUNK),
                room / (2 * M),
            )?);
        }
        Some(Box::new(Prepared::<G, D, M> {
            interior: Interior::of(game)?,
            region: *region,
            lines,
            best: Vec::new(),
            along: (region.low, NO_MOVE),
            game: PhantomData,
        }))
    }
}

struct Prepared<G, const D: usize, const M: usize> {
    interior: Interior<D>,
    region: Region<D>,
    lines: Vec<Crossing<i8, D>>,
    /// The cells being filled.
    best: Vec<i8>,
    /// A point of the newest row, and the best that a move back along that row yields.
    along: (Point<D>, i8),
    game: PhantomData<G>,
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn raise(best: &mut [i8], others: &[i8]) {
    for (best, others) in best
        .as_chunks_mut::<CHUNK>()
        .0
        .iter_mut()
        .zip(others.as_chunks::<CHUNK>().0)
    {
        *best = std::array::from_fn(|at| best[at].max(others[at]));
    }
}

/// What a move to `cell` yields.
#[cfg_attr(not(debug_assertions), inline(always))]
fn yielded(cell: impl Merge<Value = Outcome>) -> i8 {
    -(cell.unpack() as i8)
}

impl<G: Rayed<D, M>, const D: usize, const M: usize> Prepared<G, D, M> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn enter_row(&mut self, point: Point<D>) {
        if self.along.0[..D - 1] != point[..D - 1] {
            self.along = (point, NO_MOVE);
        }
    }

    /// Adds the cells in `best`, from `point` on, to the lines that cross the row.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn update(&mut self, point: Point<D>, len: usize) {
        let padded = len.next_multiple_of(CHUNK);
        self.best.resize(padded, 0);
        for (index, cells) in self.best.as_chunks_mut::<CHUNK>().0.iter_mut().enumerate() {
            let count = (len - index * CHUNK).min(CHUNK) as u8;
            *cells = std::array::from_fn(|at| {
                if (at as u8) < count {
                    -cells[at]
                } else {
                    NO_MOVE
                }
            });
        }
        for lines in &mut self.lines {
            raise(lines.through(point, padded), &self.best);
        }
    }

    /// Adds the moves that stay in the row, after the cells `before`. Returns how many cells come
    /// before the first that has no move.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn follow_row<L: Merge<Value = Outcome>>(&mut self, before: &[L], len: usize) -> usize {
        let has_ray = G::DIRECTIONS.into_iter().any(is_along);
        let best = &mut self.best[..len];
        let mut at = 0;
        while at < len {
            if has_ray && self.along.1 == WIN {
                best[at..].fill(WIN);
                break;
            }
            if best[at..].first_chunk() == Some(&[WIN; 16]) {
                self.along.1 = self.along.1.max(-WIN);
                at += 16;
                continue;
            }

            let mut worth = best[at].max(if has_ray { self.along.1 } else { NO_MOVE });
            for step in G::STEPS.iter().filter(|&&step| is_along(step)) {
                let back = step[D - 1] as usize;
                if at >= back {
                    worth = worth.max(-best[at - back]);
                } else if before.len() + at >= back {
                    worth = worth.max(yielded(before[before.len() + at - back]));
                }
            }
            if worth == NO_MOVE {
                return at;
            }
            best[at] = worth;
            self.along.1 = self.along.1.max(-worth);
            at += 1;
        }
        len
    }
}

impl<G: Rayed<D, M>, L: Merge<Value = Outcome>, const D: usize, const M: usize> RowKernel<L, D>
    for Prepared<G, D, M>
{
    fn interior(&self, point: Point<D>) -> (i64, i64) {
        self.interior.row(point)
    }

    fn shortest(&self) -> i64 {
        1
    }

    fn fill(
        &mut self,
        rows: &mut Rows<L, D>,
        point: Point<D>,
        len: usize,
        _: bool,
        meter: &mut Meter<'_>,
    ) -> Result<bool, Overflow> {
        meter.took(Path::Rays);
        Ok(meter
            .settings
            .cpu
            .run(Stretch {
                rays: self,
                rows,
                point,
                len,
            })
            .is_some())
    }

    fn absorb(&mut self, rows: &Rows<L, D>, point: Point<D>, len: usize) -> Result<(), Overflow> {
        let cells = rows.run(Planes::NONE, point, len).ok_or(Overflow)?;
        self.enter_row(point);
        self.along.1 = cells
            .iter()
            .map(|&cell| yielded(cell))
            .fold(self.along.1, i8::max);
        self.best.clear();
        self.best.extend(cells.iter().map(|&cell| -yielded(cell)));
        self.update(point, len);
        Ok(())
    }

    fn bytes(&self) -> usize {
        self.best.capacity() + self.lines.iter().map(Crossing::bytes).sum::<usize>()
    }
}

struct Stretch<'a, G, L, const D: usize, const M: usize> {
    rays: &'a mut Prepared<G, D, M>,
    rows: &'a mut Rows<L, D>,
    point: Point<D>,
    len: usize,
}

impl<G: Rayed<D, M>, L: Merge<Value = Outcome>, const D: usize, const M: usize> Job
    for Stretch<'_, G, L, D, M>
{
    type Output = Option<()>;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn run<const BYTES: usize>(self) -> Option<()> {
        let Self {
            rays,
            rows,
            point,
            len,
        } = self;
        let padded = len.next_multiple_of(CHUNK);
        rays.best.clear();
        rays.best.resize(padded, NO_MOVE);
        for lines in &mut rays.lines {
            raise(&mut rays.best, lines.through(point, padded));
        }
        for &step in G::STEPS.iter().filter(|&&step| !is_along(step)) {
            let (skipped, cells) = targets(rows, &rays.region, point, len, step)?;
            for (best, &cell) in rays.best[skipped..].iter_mut().zip(cells) {
                *best = (*best).max(yielded(cell));
            }
        }

        let row = rows.row_mut(point)?;
        rays.enter_row(point);
        let len = rays.follow_row(row.filled(), len);

        let cell = |&best: &i8| L::ending([crate::base::number::Number::of(best.into()); 2]);
        row.cells.extend(rays.best[..len].iter().map(cell));
        rays.update(point, len);
        Some(())
    }
}
