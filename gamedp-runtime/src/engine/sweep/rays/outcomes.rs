//! Outcomes by rays. Each line keeps one byte: the best that a move along it yields.
//!
//! The lines that cross a row have neighbouring bytes, so a row takes one vector loop to read each
//! direction and one to update it.

use super::{Rayed, Summary, is_along, targets};
use crate::base::cpu::Job;
use crate::base::limits::{Meter, Path, repeated};
use crate::base::value::Outcome;
use crate::engine::sweep::kernel::{Interior, Overflow, RowKernel};
use crate::engine::sweep::region::Region;
use crate::goal::lane::Merge;
use crate::store::rows::{Point, Rows};
use std::marker::PhantomData;

const NO_MOVE: i8 = -2;
const WIN: i8 = Outcome::Win as i8;
/// Loops take this many cells at a time, and run on into spare bytes in place of a slow tail.
const CHUNK: usize = 64;

/// A byte for each line.
pub struct Flags;

/// The lines of one direction that crosses the rows, numbered by where they enter the box.
struct Lines<const D: usize> {
    direction: Point<D>,
    /// The first coordinate that changes along them.
    pivot: usize,
    /// The corner and the sides of the box that the entries lie in.
    low: Point<D>,
    sides: Point<D>,
    best: Vec<i8>,
}

impl<const D: usize> Lines<D> {
    /// The lines with no bytes yet, and how many they are.
    fn new(direction: Point<D>, region: &Region<D>) -> (Self, u128) {
        let pivot = direction.iter().position(|&part| part != 0).unwrap_or(0);
        let side = |c: usize| region.high[c] - region.low[c] + 1;
        let longest = (side(pivot) - 1) / direction[pivot];
        let mut low: Point<D> =
            std::array::from_fn(|c| region.low[c] - longest * direction[c].max(0));
        let mut sides: Point<D> = std::array::from_fn(|c| side(c) + longest * direction[c].abs());
        low[pivot] = region.low[pivot];
        sides[pivot] = direction[pivot];

        let count = sides
            .iter()
            .fold(1, |count: u128, &side| count.saturating_mul(side as u128));
        (
            Self {
                direction,
                pivot,
                low,
                sides,
                best: Vec::new(),
            },
            count,
        )
    }

    /// The bytes of the lines through `len` cells from `point` on.
    #[inline(always)]
    fn crossing(&mut self, point: Point<D>, len: usize) -> &mut [i8] {
        let offset = point[self.pivot] - self.low[self.pivot];
        let steps = match self.direction[self.pivot] {
            1 => offset,
            step => offset / step,
        };
        let entry = |c: usize| point[c] - steps * self.direction[c] - self.low[c];
        let index = (0..D).fold(0, |index, c| index * self.sides[c] + entry(c));
        &mut self.best[index as usize..][..len]
    }
}

impl<G: Rayed<D, M, Value = Outcome>, const D: usize, const M: usize> Summary<G, D, M> for Flags {
    fn suits(region: &Region<D>) -> bool {
        let is_few =
            |direction: Point<D>| Lines::new(direction, region).1 <= 4 * region.volume(0..D);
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
            let (empty, count) = Lines::new(direction, region);
            (count <= (room / (2 * M)) as u128).then_some(())?;
            let best = repeated(NO_MOVE, count as usize + CHUNK).ok()?;
            lines.push(Lines { best, ..empty });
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
    lines: Vec<Lines<D>>,
    /// The cells being filled.
    best: Vec<i8>,
    /// A point of the newest row, and the best that a move back along that row yields.
    along: (Point<D>, i8),
    game: PhantomData<G>,
}

#[inline(always)]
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
#[inline(always)]
fn yielded(cell: impl Merge<Value = Outcome>) -> i8 {
    -(cell.unpack() as i8)
}

impl<G: Rayed<D, M>, const D: usize, const M: usize> Prepared<G, D, M> {
    #[inline(always)]
    fn enter_row(&mut self, point: Point<D>) {
        if self.along.0[..D - 1] != point[..D - 1] {
            self.along = (point, NO_MOVE);
        }
    }

    /// Adds `cells`, from `point` on, to the lines that cross the row.
    #[inline(always)]
    fn update<L: Merge<Value = Outcome>>(&mut self, point: Point<D>, cells: &[L]) {
        let padded = cells.len().next_multiple_of(CHUNK);
        self.best.clear();
        self.best.extend(cells.iter().map(|&cell| yielded(cell)));
        self.best.resize(padded, NO_MOVE);
        for lines in &mut self.lines {
            raise(lines.crossing(point, padded), &self.best);
        }
    }

    /// Adds the moves that stay in the row, after the cells `before`. Returns how many cells come
    /// before the first that has no move.
    #[inline(always)]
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

    fn absorb(&mut self, point: Point<D>, cells: &[L]) -> Result<(), Overflow> {
        self.enter_row(point);
        self.along.1 = cells
            .iter()
            .map(|&cell| yielded(cell))
            .fold(self.along.1, i8::max);
        self.update(point, cells);
        Ok(())
    }

    fn bytes(&self) -> usize {
        self.best.capacity()
            + self
                .lines
                .iter()
                .map(|lines| lines.best.len())
                .sum::<usize>()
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

    #[inline(always)]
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
            raise(&mut rays.best, lines.crossing(point, padded));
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
        let start = row.cells.len();
        let cell = |&best: &i8| L::ending([crate::base::number::Number::of(best.into()); 2]);
        row.cells.extend(rays.best[..len].iter().map(cell));
        rays.update(point, &row.cells[start..]);
        Some(())
    }
}
