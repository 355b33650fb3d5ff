//! Code that fills a stretch of a row without the checked rules.

use super::lattice::Lattice;
use super::region::{Region, cut, dot, narrow};
use crate::base::fault::Stop;
use crate::base::limits::Meter;
use crate::goal::lane::Merge;
use crate::store::rows::{Point, Rows};

/// A game whose rules are simple within some linear constraints.
pub trait Inside<const D: usize>: Lattice<D> {
    /// The constraints, as inequalities `normal . point <= limit`.
    fn __interior(&self) -> Result<Vec<(Point<D>, i128)>, Stop>;
}

/// Where a kernel applies.
pub(super) struct Interior<const D: usize>(Vec<(Point<D>, i64)>);

impl<const D: usize> Interior<D> {
    pub(super) fn of(game: &impl Inside<D>) -> Option<Self> {
        Some(Self(
            game.__interior()
                .ok()?
                .into_iter()
                .map(|(normal, limit)| (normal, narrow(limit)))
                .collect(),
        ))
    }

    pub(super) fn contains(&self, region: &Region<D>) -> bool {
        self.0
            .iter()
            .all(|&(normal, limit)| region.span(normal).1 <= limit)
    }

    /// Its first and last coordinate in `point`'s row.
    pub(super) fn row(&self, mut point: Point<D>) -> (i64, i64) {
        point[D - 1] = 0;
        let whole = (narrow(i128::MIN), narrow(i128::MAX));
        self.0.iter().fold(whole, |span, &(normal, limit)| {
            cut(span, normal[D - 1], limit - dot(normal, point))
        })
    }
}

/// The values may not fit the lanes, or there is no room for the kernel's own memory.
pub struct Overflow;

/// A row that was computed from a much earlier one.
pub struct Leap<L, const D: usize> {
    /// The point of its first cell.
    pub(super) start: Point<D>,
    pub(super) cells: Vec<L>,
    /// About how many cells that solved.
    pub(super) solved: u64,
}

/// A kernel, ready for one region and one type of cell.
pub trait RowKernel<L, const D: usize> {
    /// The first and last coordinate of the interior in `point`'s row.
    fn interior(&self, point: Point<D>) -> (i64, i64);

    /// Fewer cells than this are not worth a call.
    fn shortest(&self) -> i64 {
        4
    }

    /// Appends `len` interior cells from `point` on. Returns whether the cells that they read were
    /// filled.
    fn fill(
        &mut self,
        rows: &mut Rows<L, D>,
        point: Point<D>,
        len: usize,
        rolling: bool,
        meter: &mut Meter<'_>,
    ) -> Result<bool, Overflow>;

    /// Takes note of the `len` cells from `point` on, which the checked rules filled.
    fn absorb(&mut self, _: &Rows<L, D>, _point: Point<D>, _len: usize) -> Result<(), Overflow> {
        Ok(())
    }

    /// Computes a later row of `region` straight from the one at `point`, in a table that keeps
    /// only the newest. With `short`, it skips as few levels as it can. `None` where the rules need
    /// each row.
    fn leap(
        &self,
        _: &mut Rows<L, D>,
        _: &Region<D>,
        _point: Point<D>,
        _short: bool,
        _: &mut Meter<'_>,
    ) -> Option<Leap<L, D>> {
        None
    }

    /// The bytes that it holds, or needed when it failed.
    fn bytes(&self) -> usize;
}

/// A game's choice of kernel.
pub trait Kernel<G: Lattice<D>, const D: usize> {
    /// Whether there is any.
    const VECTOR: bool;
    /// Whether it can extend a table that it did not start.
    const EXTENDS: bool = true;

    /// Whether it can fill a region of this shape.
    fn suits(_region: &Region<D>) -> bool {
        true
    }

    /// How many levels back it reads, if it fills all of `region` and reads less than the rules do.
    fn reach(_game: &G, _region: &Region<D>) -> Option<i64> {
        None
    }

    /// Prepares it for `region`, within `room` bytes. `None` if this input is beyond it.
    fn prepare<'a, L: Merge<Value = G::Value>>(
        game: &'a G,
        region: &Region<D>,
        room: usize,
    ) -> Option<Box<dyn RowKernel<L, D> + 'a>>;
}

/// No kernel.
pub struct Scalar;

impl<G: Lattice<D>, const D: usize> Kernel<G, D> for Scalar {
    const VECTOR: bool = false;

    #[inline]
    fn prepare<'a, L: Merge>(
        _: &'a G,
        _: &Region<D>,
        _: usize,
    ) -> Option<Box<dyn RowKernel<L, D> + 'a>> {
        None
    }
}
