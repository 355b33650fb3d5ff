//! Combining moves one at a time, and the way of every goal but `grundy`.

use crate::base::fault::Stop;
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

impl<V: Worth> Best<V> {
    /// Whether the remaining moves no longer matter.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn is_won(&self) -> bool {
        self.value.is_unbeatable()
    }

    /// Adds what a move yields if it `counts`, with no branch on that. Its failure is ignored if it does not, or after a win.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn add_if(&mut self, counts: bool, worth: Result<V, Stop>) -> Result<(), Stop> {
        match worth {
            Ok(value) => {
                self.value = [self.value, value][usize::from(counts & value.beats(self.value))];
                self.moved |= counts;
                Ok(())
            }
            Err(stop) if counts && !self.is_won() => Err(stop),
            Err(_) => Ok(()),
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
