//! The goal `margin`: the mover's score less the opponent's.

use super::fold::Best;
use super::notation::{Notation, operand};
use super::recurrence::Goal;
use super::worth::Worth;
use crate::base::value::{Gain, Outcome, Value};

/// A position is worth its best move, and a move its gain less the position that it leaves.
pub struct MarginGoal;

impl Goal for MarginGoal {
    type Value = i64;
    type Fold = Best<Self::Value>;

    const NOTATION: &'static Notation = &Notation {
        name: "margin",
        title: "margin",
        operator: "max",
        has_gains: true,
        impartial: false,
        may_repeat: false,
        columns: &["value"],
        numeric: true,
        turn: [[-1, 0], [0, 0]],
        pattern: "{mover}",
        show: |scores| i64::scored(scores).to_string(),
        outcome: |scores| Self::outcome(i64::scored(scores)),
        passed: |gain, next| format!("{gain} - {}", operand(next)),
    };
    const ZERO_SUM: bool = true;

    #[inline]
    fn outcome(value: i64) -> Outcome {
        Outcome::from(value.cmp(&0))
    }
}

/// A common score, as the views write it.
pub const COMMON_SCORE: &Notation = &Notation {
    name: "score",
    title: "score",
    turn: [[1, 0], [0, 0]],
    passed: |gain, next| format!("{gain} + {}", operand(next)),
    ..*MarginGoal::NOTATION
};

// Only with scores.
impl Worth for i64 {
    const STUCK: Self = 0;
    const WORST: Self = Self::MIN;

    #[inline]
    fn pass(gain: Gain, next: Self) -> Option<Self> {
        gain.mover.checked_sub(next)
    }

    #[inline]
    fn keep(gain: Gain, next: Self) -> Option<Self> {
        gain.mover.checked_add(next)
    }

    #[inline]
    fn beats(self, other: Self) -> bool {
        self > other
    }

    #[inline]
    fn beside(self, other: Self) -> Self {
        self.min(other)
    }
}
