//! Games with fixed steps, and the terms of their gains.

use super::kernel::Inside;
use crate::base::fault::Stop;
use crate::goal::Gain;
use crate::goal::lane::Lane;
use crate::store::rows::Point;

/// A term of a move's gain that depends on the position only through `form . point`.
pub struct Term<const D: usize> {
    /// The index of its move in [`Stencil::STEPS`].
    pub step: usize,
    /// Its last entry is 1, or 0 for a term that is the same along a row.
    pub form: Point<D>,
}

/// A game with `M` fixed steps, whose gains are sums of `T` terms.
pub trait Stencil<const D: usize, const M: usize, const T: usize>: Inside<D> {
    /// Where each move leads, relative to the position.
    const STEPS: [Point<D>; M];
    /// Whether each goes one level back, to the same or the next cell of the row.
    const TILED: bool;
    /// The terms of the gains.
    const TERMS: [Term<D>; T];

    /// The term with this index, where its form is `at`.
    fn __term(&self, index: usize, at: i128) -> Result<Gain, Stop>;

    /// An interior cell, from the cells that its moves lead to and the terms.
    fn __cell<L: Lane>(next: [L; M], term: [L; T]) -> L;
}

/// A term's values, for each value of its form from `first` on.
pub(super) struct Tabulated<L> {
    pub first: i64,
    pub values: Vec<L>,
}

impl<L> Tabulated<L> {
    /// The values from `at` on.
    #[inline]
    pub(super) fn tail(&self, at: i64) -> &[L] {
        usize::try_from(at - self.first)
            .ok()
            .and_then(|index| self.values.get(index..))
            .unwrap_or_default()
    }
}
