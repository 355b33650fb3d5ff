//! What a search for a pattern knows of a game.

use super::sides::Counted;
use crate::arith::numbering::Numbers;
use crate::base::error::Error;
use crate::heap::description::Description;

/// A game of one heap whose rules can be described for all heaps at once.
pub struct Subject<'a> {
    pub(crate) game: &'a dyn Counted,
    /// Reports every terminal entry and move, for the positions that differ from this one only in their heap, and not
    /// in any remainder of it that the rules take. It gives false where it cannot.
    pub(crate) describe: &'a dyn Fn(&Numbers, &mut Description) -> Result<bool, Error>,
    /// Whether its values are pairs of totals.
    pub(crate) has_pairs: bool,
    /// Whether a move passes on what is added to the value of its target.
    pub(crate) keeps_step: bool,
}
