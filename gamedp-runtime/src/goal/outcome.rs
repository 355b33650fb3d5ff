//! The goal `outcome`: win, lose or draw.

use super::fold::Best;
use super::notation::Notation;
use super::recurrence::Goal;
use super::worth::Worth;
use crate::base::value::{Gain, Outcome, Value};

/// A position is worth its best move, and a move the reverse of the position that it leaves.
pub struct OutcomeGoal;

impl Goal for OutcomeGoal {
    type Value = Outcome;
    type Fold = Best<Self::Value>;

    const NOTATION: &'static Notation = &Notation {
        name: "outcome",
        title: "outcome",
        operator: "any",
        has_gains: false,
        impartial: false,
        may_repeat: true,
        columns: &["value"],
        numeric: false,
        turn: [[-1, 0], [0, 0]],
        pattern: "{outcome}",
        show: |scores| Outcome::scored(scores).to_string(),
        outcome: |scores| Self::outcome(Outcome::scored(scores)),
        passed: |_, next| format!("not {next}"),
    };
    const ZERO_SUM: bool = true;
    const EXITS_EARLY: bool = true;

    #[inline]
    fn outcome(value: Outcome) -> Outcome {
        value
    }
}

impl Worth for Outcome {
    const STUCK: Self = Self::Lose;
    const WORST: Self = Self::Lose;

    #[inline]
    fn pass(_: Gain, next: Self) -> Option<Self> {
        Some(!next)
    }

    #[inline]
    fn keep(_: Gain, next: Self) -> Option<Self> {
        Some(next)
    }

    #[inline]
    fn beats(self, other: Self) -> bool {
        self > other
    }

    #[inline]
    fn is_unbeatable(self) -> bool {
        self == Self::Win
    }
}
