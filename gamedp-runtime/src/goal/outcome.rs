//! The goal `outcome`: win, lose or draw.

use super::best::{Best, Extremes};
use super::lane::{Lane, Merge, reduce};
use super::notation::Notation;
use super::recurrence::Goal;
use crate::base::value::{Gain, Outcome, Value};

/// A position is worth its best move, and a move the reverse of the position that it leaves.
pub struct OutcomeGoal;

impl Goal for OutcomeGoal {
    type Value = Outcome;
    type Fold = Best<Self>;
    type Window = Extremes<Self>;
    type Narrow = i8;
    type Wide = i8;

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
    const STUCK: Outcome = Outcome::Lose;

    #[inline]
    fn pass(_: Gain, next: Outcome) -> Option<Outcome> {
        Some(next.reversed())
    }

    #[inline]
    fn keep(_: Gain, next: Outcome) -> Option<Outcome> {
        Some(next)
    }

    #[inline]
    fn outcome(value: Outcome) -> Outcome {
        value
    }

    #[inline]
    fn beats(value: Outcome, other: Outcome) -> bool {
        value > other
    }

    #[inline]
    fn unbeatable(value: Outcome) -> bool {
        value == Outcome::Win
    }
}

impl Lane for i8 {
    type Value = Outcome;
    const LIMIT: u64 = 0;

    #[inline(always)]
    fn pack(value: Outcome) -> Option<Self> {
        Some(value as Self)
    }

    #[inline(always)]
    fn unpack(self) -> Outcome {
        Outcome::from_sign(self.cmp(&0))
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        other
    }

    #[inline(always)]
    fn minus(self, next: Self) -> Self {
        next.wrapping_neg()
    }

    #[inline(always)]
    fn best<const M: usize>(moves: [Self; M]) -> Self {
        reduce(moves, Self::max)
    }
}

/// A link is a win if the move exists, so that the lesser of it and what follows is the result.
impl Merge for i8 {
    type Number = i32;
    type Best = Self;
    const NONE: Self = -2;

    #[inline(always)]
    fn ending([mover, _]: [i32; 2]) -> Self {
        mover as Self
    }

    #[inline(always)]
    fn link(_: [i32; 2]) -> Self {
        1
    }

    #[inline(always)]
    fn follow(link: Self, next: Self, again: bool) -> Self {
        link.min(if again { next } else { next.wrapping_neg() })
    }

    #[inline(always)]
    fn neutral(again: bool) -> Self {
        if again { 1 } else { -1 }
    }

    #[inline(always)]
    fn merge(a: Self, b: Self) -> Self {
        a.max(b)
    }

    #[inline(always)]
    fn is_unbeatable(best: Self) -> bool {
        best == 1
    }

    #[inline(always)]
    fn exactly(cell: Self) -> Self {
        cell
    }

    #[inline(always)]
    fn finish(best: Self) -> Self {
        best
    }
}
