//! The moves of a position, for the searches that do more with them than combine their values.

use crate::base::fault::Stop;
use crate::goal::Step;
use crate::store::keyed::Keyed;

/// A loop may turn for ever behind a winning move, and yield no other. So the pruned search gives up at a position
/// whose loops turn this often.
pub const MOST_TURNS_EACH: u64 = 1 << 20;

/// Takes a move's label, its gain and where it leads, and returns whether it wants the next move. A label is
/// a hash of the move's rule and its `for` variables.
pub trait Chooser<G: Keyed>:
    FnMut(usize, i64, Step<G::State, G::Value>) -> Result<bool, Stop>
{
}

impl<G: Keyed, F> Chooser<G> for F where
    F: FnMut(usize, i64, Step<G::State, G::Value>) -> Result<bool, Stop>
{
}

/// A game with one score and no splits, which can show its moves.
pub trait Choices: Keyed + Sized {
    /// Shows the moves at `state` to `visit`, in the order of the rules. Returns the position's value if it has none.
    /// Only if it is `PRUNING` do they have labels, and does it fail after [`MOST_TURNS_EACH`].
    fn each_choice<const PRUNING: bool>(
        &self,
        state: &Self::State,
        visit: impl Chooser<Self>,
    ) -> Result<Option<Self::Value>, Stop>;

    /// Whether the rules run none of the user's code, and so cannot panic.
    fn is_harmless(&self) -> bool;
}

/// The label of a move with the hash `label` so far, and one more number.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn labelled(label: usize, number: usize) -> usize {
    label.wrapping_mul(67).wrapping_add(number)
}
