//! Combining moves one at a time, and the way of every goal but `grundy`.

use crate::goal::worth::Worth;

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
pub struct Best<V> {
    value: V,
    moved: bool,
}

impl<V: Worth> Default for Best<V> {
    #[inline]
    fn default() -> Self {
        Self {
            value: V::WORST,
            moved: false,
        }
    }
}

impl<V: Worth> Fold<V> for Best<V> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn add(&mut self, value: V) -> bool {
        self.value = if value.beats(self.value) {
            value
        } else {
            self.value
        };
        self.moved = true;
        value.is_unbeatable()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn is_empty(&self) -> bool {
        !self.moved
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn finish(&mut self) -> V {
        let Self { value, moved } = std::mem::take(self);
        if moved { value } else { V::STUCK }
    }
}
