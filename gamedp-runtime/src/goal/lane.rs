//! Table cells, with the unchecked arithmetic that vector code needs.
//!
//! The operations wrap. The caller first proves, from [`Lane::size`] and [`Lane::LIMIT`], that no
//! result can.

use crate::base::value::Gain;

/// One value as a table stores it, and as one lane of a vector holds it.
pub trait Lane: Copy + Default + Send + Sync + 'static {
    /// The goal's value type.
    type Value;
    /// The largest score that a lane holds.
    const LIMIT: u64;

    /// The cell for `value`, if it fits.
    fn pack(value: Self::Value) -> Option<Self>;

    /// The value of this cell.
    fn unpack(self) -> Self::Value;

    /// The low bits of a term of a gain.
    fn gain(_gain: Gain) -> Self {
        Self::default()
    }

    /// The magnitude of the score in this cell.
    #[inline(always)]
    fn size(self) -> u64 {
        0
    }

    /// Adds two terms of a gain, or a gain and the value of a position where the mover moves again.
    fn plus(self, other: Self) -> Self;

    /// What this gain yields when the opponent then faces `next`.
    fn minus(self, next: Self) -> Self;

    /// The value of a position whose moves yield `moves`.
    fn best<const M: usize>(moves: [Self; M]) -> Self;
}

/// The move that `pick` prefers.
#[inline(always)]
pub(super) fn reduce<L: Copy, const M: usize>(moves: [L; M], pick: impl Fn(L, L) -> L) -> L {
    let mut best = moves[0];
    for &other in &moves[1..] {
        best = pick(best, other);
    }
    best
}
