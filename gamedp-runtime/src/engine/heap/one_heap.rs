//! What generated code tells the one-heap engine about a game.

use crate::base::fault::Stop;
use crate::heap::Description;
use crate::heap::sequence::Sequence;
use crate::rules::Game;

/// A game whose position is one integer, and whose rules are linear in it.
pub trait OneHeap: Game {
    /// Its table.
    type Values: Sequence<Value = Self::Payoff>;
    /// Whether the heap is the position. Otherwise play counts up, and the heap is its negative.
    const NATURAL: bool;
    /// Whether the heap decides how long a loop runs.
    const OPEN: bool;
    /// Whether its takes may be an interval, or all but a few.
    const HAS_PATTERNS: bool;
    /// The least heap that this engine solves unasked, if any.
    const FROM: Option<i128>;
    /// The greatest value of the position's type.
    const LARGEST: i128;

    /// The heap of a position.
    fn __heap(state: &Self::Position) -> i128;

    /// The position with this value.
    fn __position(value: i128) -> Option<Self::Position>;

    /// Reports every terminal entry and move.
    fn __describe(&self, description: &mut Description) -> Result<(), Stop>;
}
