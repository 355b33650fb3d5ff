//! What an engine asks of a goal.

use super::fold::{Fold, Window};
use super::lane::{Lane, Merge};
use super::notation::Notation;
use crate::base::value::{Gain, Outcome, Value, Wide};

/// How the values of a position's moves combine into its own. `None` always means overflow.
pub trait Goal: 'static {
    /// The value of a position.
    type Value: Value;
    /// Combines the values of the moves.
    type Fold: Fold<Self::Value>;
    /// Combines the values of an interval of moves.
    type Window: Window<Self::Value, Fold = Self::Fold>;
    /// The table cell that the checked rules try first.
    type Least: Lane<Value = Self::Value>;
    /// The table cell that vector code tries first.
    type Narrow: Merge<Value = Self::Value>;
    /// A table cell that holds every value.
    type Wide: Merge<Value = Self::Value>;

    /// How the views write and recompute its values.
    const NOTATION: &'static Notation;
    /// The value of a position with no moves, unless the rules say otherwise.
    const STUCK: Self::Value;
    /// What [`Goal::beside`] leaves any value as it is with.
    const NO_PARTS: Self::Value = Self::STUCK;
    /// A value that beats none.
    const WORST: Self::Value;
    /// Whether a value is one score, which the opponent wants low, so that a search can prune.
    const ZERO_SUM: bool = false;
    /// Whether some value is [unbeatable](Goal::unbeatable), so that a search skips the other moves.
    const EXITS_EARLY: bool = false;
    /// Whether adding one amount to every score of the next positions adds it to this one's.
    const KEEPS_STEP: bool = false;

    /// What a move yields when the opponent then faces `next`.
    fn pass(gain: Gain, next: Self::Value) -> Option<Self::Value>;

    /// What a move yields when the mover then faces `next`.
    fn keep(gain: Gain, next: Self::Value) -> Option<Self::Value>;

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

    /// Whether the mover strictly prefers `value` to `other`.
    fn beats(value: Self::Value, other: Self::Value) -> bool;

    /// Whether no other move could be preferred.
    #[inline]
    fn unbeatable(_value: Self::Value) -> bool {
        false
    }

    /// What a best move yields at a position of this value, or `None` if all moves are equally bad.
    #[inline]
    fn aim(value: Self::Value) -> Option<Self::Value> {
        Some(value)
    }

    /// The value of two parts of one move: those of a `split` under `grundy`, or of a `worst`.
    #[inline]
    fn beside(value: Self::Value, _other: Self::Value) -> Self::Value {
        value
    }
}
