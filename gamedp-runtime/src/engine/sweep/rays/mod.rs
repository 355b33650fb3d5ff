//! Games whose moves are those of a rook or a queen, to every earlier cell in some directions, and
//! perhaps a few fixed steps. Each line of the table keeps a summary of its cells so far.

mod nimbers;
mod outcomes;

use super::kernel::{Inside, Interior, Kernel, RowKernel};
use super::region::Region;
use crate::goal::lane::Merge;
use crate::store::rows::{Planes, Point, Rows};
use std::array::from_fn;
use std::marker::PhantomData;

pub use nimbers::NimberSets;
pub use outcomes::Flags;

/// A game in whose interior the moves lead to every cell `point - j * direction`, for `j` from 1
/// and `M` directions, and to every cell `point - step`.
///
/// That is proven only of a region whose half-spaces are at the limits that the inputs give.
pub trait Rayed<const D: usize, const M: usize>: Inside<D> {
    /// Each is lexicographically positive.
    const DIRECTIONS: [Point<D>; M];
    /// Likewise.
    const STEPS: &'static [Point<D>];
}

/// What the lines of a goal keep.
pub trait Summary<G: Rayed<D, M>, const D: usize, const M: usize> {
    /// Whether it repays for a region of this shape.
    fn suits(region: &Region<D>) -> bool;

    /// The kernel, within `room` bytes.
    fn prepare<'a, L: Merge<Value = G::Value>>(
        game: &'a G,
        region: &Region<D>,
        room: usize,
    ) -> Option<Box<dyn RowKernel<L, D> + 'a>>;
}

/// The kernel of a [`Rayed`] game whose lines keep `S`.
pub struct Rays<S, const M: usize>(PhantomData<S>);

impl<G: Rayed<D, M>, S: Summary<G, D, M>, const D: usize, const M: usize> Kernel<G, D>
    for Rays<S, M>
{
    const VECTOR: bool = true;
    const EXTENDS: bool = false;

    fn suits(region: &Region<D>) -> bool {
        !region.pushed && region.volume(0..D) < 1 << 50 && S::suits(region)
    }

    fn reach(game: &G, region: &Region<D>) -> Option<i64> {
        let is_whole =
            <Self as Kernel<G, D>>::suits(region) && Interior::of(game)?.contains(region);
        is_whole.then(|| G::STEPS.iter().map(|step| step[0]).max().unwrap_or(0))
    }

    fn prepare<'a, L: Merge<Value = G::Value>>(
        game: &'a G,
        region: &Region<D>,
        room: usize,
    ) -> Option<Box<dyn RowKernel<L, D> + 'a>> {
        <Self as Kernel<G, D>>::suits(region).then(|| S::prepare(game, region, room))?
    }
}

/// Whether a direction or a step stays in its row.
#[cfg_attr(not(debug_assertions), inline(always))]
fn is_along<const D: usize>(step: Point<D>) -> bool {
    step[..D - 1].iter().all(|&part| part == 0)
}

/// The cells of an earlier row to which `step` leads from the `len` cells from `point` on, and
/// how many of those `len` come before the first that has the step.
#[cfg_attr(not(debug_assertions), inline(always))]
fn targets<'a, L: Merge, const D: usize>(
    rows: &'a Rows<L, D>,
    region: &Region<D>,
    point: Point<D>,
    len: usize,
    step: Point<D>,
) -> Option<(usize, &'a [L])> {
    let mut target: Point<D> = from_fn(|c| point[c] - step[c]);
    let start = target[D - 1];
    let (first, last) = region.row(target);
    target[D - 1] = first.max(start);
    let count = (last + 1).min(start + len as i64) - target[D - 1];
    if count <= 0 {
        return Some((0, &[]));
    }
    let cells = rows.run(Planes::NONE, target, count as usize)?;
    Some(((target[D - 1] - start) as usize, cells))
}
