//! Several levels of a stencil at once, for games whose moves read only the two nearest cells of the level before.
//!
//! The row is cut into tiles, and each tile into one strip per vector lane. A strip starts wider than it ends, by one
//! cell per level, so strips need nothing from each other: a cell's neighbour is the same lane of the next vector,
//! every load is aligned, and tiles may run on different threads. Each pass carries [`DEPTH`] levels in registers.

use super::region::dot;
use super::terms::{Stencil, Tabulated};
use crate::base::cpu::Job;
use crate::goal::lane::Lane;
use crate::store::rows::Point;
use std::array::from_fn;
use std::marker::PhantomData;

/// The levels in one pass.
pub(super) const DEPTH: usize = 4;
/// The fewest cells in a row, and the fewest levels, that repay dealing them into lanes.
pub(super) const SHORTEST: usize = 128;
pub(super) const LOWEST: usize = 16;
/// The most levels in one tile.
pub(super) const HEIGHT: usize = 256;
/// The bytes of a tile's result. With its terms, a tile stays within the second-level cache.
pub(super) const WIDTH: usize = 64 << 10;

/// `out`, from `point` on, is to be found `height` levels above `below`, which is that much longer.
pub(super) struct Tile<'a, G, L, const D: usize, const M: usize, const T: usize> {
    pub out: &'a mut [L],
    pub below: &'a [L],
    pub point: Point<D>,
    pub height: usize,
    pub terms: &'a [Tabulated<L>; T],
    pub scratch: &'a mut Vec<L>,
    pub game: PhantomData<fn() -> G>,
}

impl<G: Stencil<D, M, T>, L: Lane, const D: usize, const M: usize, const T: usize> Job
    for Tile<'_, G, L, D, M, T>
{
    type Output = ();

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn run<const BYTES: usize>(self) {
        match BYTES / size_of::<L>() {
            ..=2 => self.climb::<2>(),
            4 => self.climb::<4>(),
            8 => self.climb::<8>(),
            _ => self.climb::<16>(),
        }
    }
}

impl<G: Stencil<D, M, T>, L: Lane, const D: usize, const M: usize, const T: usize>
    Tile<'_, G, L, D, M, T>
{
    /// Each level is stored one place further right than the one below it, so that a cell reads its own place and the
    /// one before, and a pass can work in place.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn climb<const W: usize>(self) {
        let (strip, height) = (self.out.len().div_ceil(W), self.height);
        let len = strip + height;
        // From one level to the next, the values of a term that a place reads move by its drift.
        let extents: [usize; T] = from_fn(|index| {
            Self::drift(index).map_or(0, |drift| len + drift.unsigned_abs() * height)
        });
        let total = len + extents.iter().sum::<usize>();
        self.scratch
            .resize(self.scratch.len().max(total * W + 64), L::default());
        let aligned = self.scratch.as_ptr().align_offset(64).min(64);
        let (cells, mut rest) = self.scratch[aligned..]
            .as_chunks_mut::<W>()
            .0
            .split_at_mut(len);
        deal(cells, self.below, 0, strip);

        let mut bottom = self.point;
        bottom[0] -= height as i64;
        let mut terms = [&[][..]; T];
        for index in 0..T {
            let (values, lowest) = (
                &self.terms[index],
                Self::drift(index).unwrap_or(0).min(0) * height as isize,
            );
            let own = rest.split_off_mut(..extents[index]).unwrap_or_default();
            deal(
                own,
                &values.values,
                (dot(G::TERMS[index].form, bottom) - values.first) as isize + lowest,
                strip,
            );
            terms[index] = own;
        }
        for done in (0..height).step_by(DEPTH) {
            let (mut moving, mut fixed) = (terms, [[L::default(); T]; DEPTH]);
            for index in 0..T {
                if let Some(drift) = Self::drift(index) {
                    let levels = if drift < 0 {
                        height - done - DEPTH
                    } else {
                        done + 1
                    };
                    moving[index] = &terms[index][done + drift.unsigned_abs() * levels..];
                    continue;
                }
                for level in 0..DEPTH {
                    let at = dot(G::TERMS[index].form, bottom)
                        + G::TERMS[index].form[0] * (done + level + 1) as i64;
                    fixed[level][index] = self.terms[index].tail(at)[0];
                }
            }
            // What lies left of the levels' shift is never read again.
            Self::pass(&mut cells[done..], moving, fixed);
        }
        for (lane, out) in self.out.chunks_mut(strip).enumerate().take(W) {
            for (out, cell) in out.iter_mut().zip(&cells[height..]) {
                *out = cell[lane];
            }
        }
    }

    /// `None` for a term that is the same along a row.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn drift(index: usize) -> Option<isize> {
        let form = G::TERMS[index].form;
        (form[D - 1] != 0).then(|| form[0] as isize - 1)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn pass<const W: usize>(cells: &mut [[L; W]], moving: [&[[L; W]]; T], fixed: [[L; T]; DEPTH]) {
        let mut terms = [[&[][..]; T]; DEPTH];
        for level in 0..DEPTH {
            for index in 0..T {
                if let Some(drift) = Self::drift(index) {
                    let levels = if drift < 0 { DEPTH - 1 - level } else { level };
                    terms[level][index] =
                        &moving[index][drift.unsigned_abs() * levels..][..cells.len()];
                }
            }
        }
        let mut before = [[L::default(); W]; DEPTH];
        for at in 0..cells.len() {
            let mut block = cells[at];
            for level in 0..DEPTH {
                let mut next = block;
                for lane in 0..W {
                    let read = from_fn(|step| {
                        if G::STEPS[step][D - 1] == 0 {
                            before[level][lane]
                        } else {
                            block[lane]
                        }
                    });
                    let term = |index: usize| {
                        Self::drift(index)
                            .map_or(fixed[level][index], |_| terms[level][index][at][lane])
                    };
                    next[lane] = G::__cell(read, from_fn(term));
                }
                (before[level], block) = (block, next);
            }
            cells[at] = block;
            // The lanes are the vector. Without this barrier, the optimiser vectorises across places too, and shuffles.
            std::hint::black_box(());
        }
    }
}

/// Copies `values`, from the index `first` on, into the lanes, each lane starting `strip` further. Where there is no
/// value, a lane keeps what it held: only cells that are thrown away read it.
#[cfg_attr(not(debug_assertions), inline(always))]
fn deal<L: Copy, const W: usize>(vectors: &mut [[L; W]], values: &[L], first: isize, strip: usize) {
    let starts: [isize; W] = from_fn(|lane| first + (lane * strip) as isize);
    let inside = |start: isize| ((-start).max(0), values.len() as isize - start);
    let whole = inside(starts[0]).0.min(vectors.len() as isize)
        ..inside(starts[W - 1]).1.min(vectors.len() as isize);
    let whole = whole.start as usize..whole.end.max(whole.start) as usize;
    if !whole.is_empty() {
        let lanes =
            starts.map(|start| &values[(start + whole.start as isize) as usize..][..whole.len()]);
        for (at, vector) in vectors[whole.clone()].iter_mut().enumerate() {
            *vector = from_fn(|lane| lanes[lane][at]);
        }
    }
    for at in (0..whole.start).chain(whole.end..vectors.len()) {
        for lane in 0..W {
            if let Some(&value) = values.get((starts[lane] + at as isize) as usize) {
                vectors[at][lane] = value;
            }
        }
    }
}
