//! Combining the values of a position's moves.

mod mex;
pub(crate) mod splits;
mod tally;
mod window;

pub use mex::{Mex, mex};
pub(crate) use tally::Tally;
pub use window::{Extremes, MOST_WINDOWS, Present, Window};

use crate::goal::Goal;

/// Accumulates the moves of one position at a time.
pub trait Fold<V>: Default {
    /// Adds what a move yields. Returns whether the remaining moves no longer matter.
    fn add(&mut self, value: V) -> bool;

    /// Whether nothing has been added.
    fn is_empty(&self) -> bool;

    /// The position's value. Leaves the fold empty.
    fn finish(&mut self) -> V;
}

/// The best move's value.
pub struct Best<V>(Option<V>);

impl<V> Default for Best<V> {
    #[inline]
    fn default() -> Self {
        Self(None)
    }
}

impl<V: Goal> Fold<V> for Best<V> {
    #[inline(always)]
    fn add(&mut self, value: V) -> bool {
        self.0 = Some(match self.0 {
            Some(best) if best.beats(value) => best,
            _ => value,
        });
        value.unbeatable()
    }

    #[inline(always)]
    fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    #[inline(always)]
    fn finish(&mut self) -> V {
        self.0.take().unwrap_or(V::STUCK)
    }
}
