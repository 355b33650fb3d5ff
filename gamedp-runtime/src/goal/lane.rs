//! Table cells, with the unchecked arithmetic that vector code needs.
//!
//! The operations wrap. The caller first proves, from [`Lane::size`] and [`Lane::LIMIT`], that no
//! result can.

use crate::base::number::Number;
use crate::base::value::Gain;

/// One value as a table stores it, and as one lane of a vector holds it.
pub trait Lane: Copy + Default + PartialEq + Send + Sync + 'static {
    /// The goal's value type.
    type Value;
    /// The largest score that a lane holds.
    const LIMIT: u64;

    /// Marks a cell that is not filled. A value that packs to it makes a read fail.
    const EMPTY: Self;

    /// The cell for `value`, if it fits.
    fn pack(value: Self::Value) -> Option<Self>;

    /// The value of this cell.
    fn unpack(self) -> Self::Value;

    /// The low bits of a term of a gain.
    fn gain(_gain: Gain) -> Self {
        Self::default()
    }

    /// The magnitude of the score in this cell.
    #[cfg_attr(not(debug_assertions), inline(always))]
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

/// A lane whose moves can be merged one at a time, in any order and any number of times.
pub trait Merge: Lane {
    /// What the gains are computed in.
    type Number: Number;
    /// What a cell needs to know of its moves so far.
    type Best: Copy + Default + PartialEq + Send + Sync;
    /// No move.
    const NONE: Self::Best;
    /// The largest score that may arise while moves are merged.
    const ROOM: u64 = u64::MAX;

    /// The cell for an ending with these scores for the mover and the opponent.
    fn ending(scores: [Self::Number; 2]) -> Self;

    /// A move with this gain, before it is known where it leads.
    fn link(gain: [Self::Number; 2]) -> Self::Best;

    /// The same move to `next`. From [`Merge::NONE`] it gives what loses to every move.
    fn follow(link: Self::Best, next: Self, again: bool) -> Self::Best;

    /// The `next` with which [`Merge::follow`] leaves a link as it is.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn neutral(_again: bool) -> Self {
        Self::default()
    }

    /// The moves of both.
    fn merge(a: Self::Best, b: Self::Best) -> Self::Best;

    /// The gain of `link` and then moves that yield `best`, or `NONE` if either is.
    fn after(link: Self::Best, best: Self::Best) -> Self::Best;

    /// Merges a link into `best` where the turn passes, and each cell waits for the one before.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn chain(best: Self::Best, link: Self::Best, next: Self) -> Self::Best {
        Self::merge(best, Self::follow(link, next, false))
    }

    /// Whether no other move could change the cell.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn is_unbeatable(_: Self::Best) -> bool {
        false
    }

    /// Moves that make `cell`.
    fn exactly(cell: Self) -> Self::Best;

    /// The cell with these moves.
    fn finish(best: Self::Best) -> Self;

    /// Fills `cells[1..]`, each of which has the moves in `best` and the `link` to the cell before,
    /// if the goal has a faster way than one after another. It may overwrite the other slices.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn scan(
        _best: &mut [Self::Best],
        _link: &mut [Self::Best],
        _spare: &mut Vec<Self::Best>,
        _cells: &mut [Self],
    ) -> bool {
        false
    }

    /// Whether [`Merge::finish`] had room for all that this cell depends on.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn is_exact(self) -> bool {
        true
    }

    /// Two parts of one move, as [`Goal::beside`](super::Goal::beside).
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn beside(self, _other: Self) -> Self {
        self
    }
}

/// The move that `pick` prefers.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn reduce<L: Copy, const M: usize>(moves: [L; M], pick: impl Fn(L, L) -> L) -> L {
    let mut best = moves[0];
    for &other in &moves[1..] {
        best = pick(best, other);
    }
    best
}
