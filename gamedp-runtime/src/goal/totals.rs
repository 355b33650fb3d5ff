//! The goal `totals`: each player's own score.

use super::fold::Best;
use super::notation::Notation;
use super::recurrence::Goal;
use super::worth::Worth;
use crate::base::value::{Gain, NO_GAIN, Outcome, Totals, Value};

/// The mover wants the most, and among equals the least for the opponent.
pub struct TotalsGoal;

impl Goal for TotalsGoal {
    type Value = Totals;
    type Fold = Best<Self::Value>;

    const NOTATION: &'static Notation = &Notation {
        name: "totals",
        title: "value",
        operator: "max",
        has_gains: true,
        impartial: false,
        may_repeat: false,
        columns: &["mover", "opponent"],
        numeric: true,
        turn: [[0, 1], [1, 0]],
        pattern: "({mover}, {opponent})",
        show: |scores| Totals::scored(scores).to_string(),
        outcome: |scores| Self::outcome(Totals::scored(scores)),
        passed: |gain, next| format!("{gain} + swap{next}"),
    };
    const KEEPS_STEP: bool = true;

    #[inline]
    fn outcome(value: Totals) -> Outcome {
        Outcome::from(value.mover.cmp(&value.opponent))
    }
}

impl Worth for Totals {
    const STUCK: Self = NO_GAIN;
    const WORST: Self = Self {
        mover: i64::MIN,
        opponent: i64::MAX,
    };

    #[inline]
    fn pass(gain: Gain, next: Self) -> Option<Self> {
        let swapped = Self {
            mover: next.opponent,
            opponent: next.mover,
        };
        Self::keep(gain, swapped)
    }

    #[inline]
    fn keep(gain: Gain, next: Self) -> Option<Self> {
        Some(Self {
            mover: gain.mover.checked_add(next.mover)?,
            opponent: gain.opponent.checked_add(next.opponent)?,
        })
    }

    #[inline]
    fn beats(self, other: Self) -> bool {
        (self.mover, other.opponent) > (other.mover, self.opponent)
    }
}
