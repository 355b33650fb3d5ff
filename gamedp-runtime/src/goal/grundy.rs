//! The goal `grundy`: the Nim heap that a position equals.

use super::fold::Mex;
use super::notation::Notation;
use super::recurrence::Goal;
use super::worth::Worth;
use crate::base::value::{Gain, Nimber, Outcome, Value};

/// A position is worth the mex of the positions that its moves leave.
pub struct GrundyGoal;

impl Goal for GrundyGoal {
    type Value = Nimber;
    type Fold = Mex;

    const NOTATION: &'static Notation = &Notation {
        name: "grundy",
        title: "grundy",
        operator: "mex",
        has_gains: false,
        impartial: true,
        may_repeat: false,
        columns: &["value"],
        numeric: true,
        turn: [[1, 0], [0, 0]],
        pattern: "*{mover}",
        show: |scores| Nimber::scored(scores).to_string(),
        outcome: |scores| Self::outcome(Nimber::scored(scores)),
        passed: |_, next| next.to_owned(),
    };

    #[inline]
    fn outcome(value: Nimber) -> Outcome {
        value.outcome()
    }

    #[inline]
    fn aim(value: Nimber) -> Option<Nimber> {
        (value.0 != 0).then_some(Nimber(0))
    }
}

impl Worth for Nimber {
    const STUCK: Self = Self(0);
    const WORST: Self = Self(1);
    const NO_PARTS: Option<Self> = Some(Self(0));

    #[inline]
    fn pass(_: Gain, next: Self) -> Option<Self> {
        Some(next)
    }

    #[inline]
    fn keep(_: Gain, next: Self) -> Option<Self> {
        Some(next)
    }

    #[inline]
    fn beats(self, other: Self) -> bool {
        self.0 == 0 && other.0 != 0
    }

    #[inline]
    fn beside(self, other: Self) -> Self {
        self ^ other
    }
}
