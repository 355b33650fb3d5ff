//! The two ways to combine moves: one at a time, and an interval of a line of cells at a time.
//!
//! A window is right for any sequence of intervals. It takes constant time on average while their
//! ends move one way, and never more than the length of the interval. For nimbers, a
//! tree makes it logarithmic wherever they move.

use crate::base::value::Gain;

/// Accumulates the moves of one position at a time.
pub trait Fold<V>: Default {
    /// Adds what a move yields. Returns whether the remaining moves no longer matter.
    fn add(&mut self, value: V) -> bool;

    /// Whether nothing has been added.
    fn is_empty(&self) -> bool;

    /// The position's value. Leaves the fold empty.
    fn finish(&mut self) -> V;
}

/// The most windows that one position reads. The macro keeps within it.
pub const MOST_WINDOWS: usize = 16;

/// What is known of the values along one line.
pub trait Window<V>: Default {
    /// Holds the moves that are in no window.
    type Fold;

    /// Whether [`Window::finish`] needs the windows.
    const DEFERRED: bool;

    /// Takes in the moves to the cells `first..=last`, each of which yields `gain` plus what
    /// `value` gives for it. Adds what it allocates to `bytes`. `None` if `value` fails or a score
    /// overflows.
    fn cover(
        &mut self,
        span: (i64, i64),
        gain: Gain,
        value: impl Fn(i64) -> Option<V>,
        fold: &mut Self::Fold,
        bytes: &mut usize,
    ) -> Option<()>;

    /// Forgets the line.
    fn clear(&mut self);

    /// The value of a position whose moves are in `fold` and in the windows that were covered for
    /// it.
    fn finish(windows: &[Option<&Self>], fold: &mut Self::Fold) -> V;
}

/// Makes room for `len` items.
#[inline]
pub(crate) fn grow<T>(items: &mut Vec<T>, len: usize, bytes: &mut usize) -> Option<()> {
    let before = items.capacity();
    items.try_reserve(len - items.len()).ok()?;
    *bytes += (items.capacity() - before) * size_of::<T>();
    Some(())
}
