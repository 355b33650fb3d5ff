//! What an engine asks of a goal.

use super::fold::Fold;
use super::notation::Notation;
use super::worth::Worth;
use crate::base::value::{Gain, Outcome, Value, Wide};

/// How the values of a position's moves combine into its own.
pub trait Goal: 'static {
    /// The value of a position.
    type Value: Worth;
    /// Combines the values of the moves.
    type Fold: Fold<Self::Value>;

    /// How the views write and recompute its values.
    const NOTATION: &'static Notation;
    /// Whether a value is one score, which the opponent wants low, so that a search can prune.
    const ZERO_SUM: bool = false;
    /// Whether some value is [unbeatable](Worth::is_unbeatable), so that a search skips the other moves.
    const EXITS_EARLY: bool = false;
    /// Whether adding one amount to every score of the next positions adds it to this one's.
    const KEEPS_STEP: bool = false;

    /// Who wins.
    fn outcome(value: Self::Value) -> Outcome;

    /// The same for scores of any size, of which only the lead matters.
    #[inline]
    fn wide_outcome([mover, opponent]: Wide) -> Outcome {
        Self::outcome(Value::scored(Gain {
            mover: (mover - opponent).signum() as i64,
            opponent: 0,
        }))
    }

    /// What a best move yields at a position of this value, or `None` if all moves are equally bad.
    #[inline]
    fn aim(value: Self::Value) -> Option<Self::Value> {
        Some(value)
    }
}
