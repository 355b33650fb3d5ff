//! The types of keys that a table may keep as bytes.

use super::int::Int;
use super::probe::Probe;
use crate::base::player::Player;

/// A type whose `Hash` writes different bytes for unequal values, of which neither is the start of the other. The
/// standard library promises that for its own types. One of the user's may leave out a field.
pub trait Packs {}

impl<T: Int> Packs for T {}
impl Packs for bool {}
impl Packs for char {}
impl Packs for Player {}
impl Packs for String {}
impl<T: Packs> Packs for Option<T> {}
impl<T: Packs> Packs for Vec<T> {}
impl<T: Packs> Packs for Box<[T]> {}
impl<T: Packs, const N: usize> Packs for [T; N] {}
impl<A: Packs, B: Packs> Packs for (A, B) {}
impl<A: Packs, B: Packs, C: Packs> Packs for (A, B, C) {}
impl<A: Packs, B: Packs, C: Packs, D: Packs> Packs for (A, B, C, D) {}
impl<A: Packs, B: Packs, C: Packs, D: Packs, E: Packs> Packs for (A, B, C, D, E) {}

impl<T: Packs> Probe<'_, T> {
    /// Whether the key may be kept as bytes.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[must_use]
    pub fn packs(self) -> bool {
        true
    }
}

/// [`Probe`] of any other type.
pub trait NotPacked: Sized {
    /// It may not.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn packs(self) -> bool {
        false
    }
}

impl<T> NotPacked for Probe<'_, T> {}
