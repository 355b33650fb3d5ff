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
    type Least = i8;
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
    const WORST: Outcome = Outcome::Lose;
    const ZERO_SUM: bool = true;
    const EXITS_EARLY: bool = true;

    #[inline]
    fn pass(_: Gain, next: Outcome) -> Option<Outcome> {
        Some(!next)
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
    const EMPTY: Self = Self::MIN;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn pack(value: Outcome) -> Option<Self> {
        Some(value as Self)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn unpack(self) -> Outcome {
        match self.clamp(-1, 1) {
            -1 => Outcome::Lose,
            0 => Outcome::Draw,
            _ => Outcome::Win,
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn plus(self, other: Self) -> Self {
        other
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn minus(self, next: Self) -> Self {
        next.wrapping_neg()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn best<const M: usize>(moves: [Self; M]) -> Self {
        reduce(moves, Self::max)
    }
}

/// A link is a win if the move exists, so that the lesser of it and what follows is the result.
impl Merge for i8 {
    type Number = i32;
    type Best = Self;
    const NONE: Self = -2;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn ending([mover, _]: [i32; 2]) -> Self {
        mover as Self
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn link(_: [i32; 2]) -> Self {
        1
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn follow(link: Self, next: Self, again: bool) -> Self {
        link.min(if again { next } else { next.wrapping_neg() })
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn neutral(again: bool) -> Self {
        if again { 1 } else { -1 }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn merge(a: Self, b: Self) -> Self {
        std::hint::select_unpredictable(a > b, a, b)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn is_unbeatable(best: Self) -> bool {
        best == 1
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn after(link: Self::Best, best: Self::Best) -> Self::Best {
        link.min(best)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn exactly(cell: Self) -> Self {
        cell
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn finish(best: Self) -> Self {
        best
    }

    /// A cell is the opposite of the one before, clamped between a least and a greatest outcome. Two
    /// such steps make a plain clamp of the cell two before, and two of those one of the cell four
    /// before. So a few rounds of vector code close the bounds of all cells.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn scan(
        best: &mut [Self],
        link: &mut [Self],
        spare: &mut Vec<Self>,
        cells: &mut [Self],
    ) -> bool {
        let len = best.len();
        best[0] = best[0].max(Self::follow(link[0], cells[0], false));
        link[0] = Self::NONE;
        for (least, greatest) in best.iter_mut().zip(&mut *link) {
            *least = (*least).max(-1);
            *greatest = (*greatest).max(*least);
        }

        spare.resize(2 * len, 0);
        let mut bounds = (best, &mut link[..len]);
        let mut closer = spare.split_at_mut(len);
        let mut step = 1;
        loop {
            let is_open = match step {
                1 => narrow(&bounds, &mut closer, 1, |least, greatest| {
                    (-greatest, -least)
                }),
                _ => narrow(&bounds, &mut closer, step.min(len), |least, greatest| {
                    (least, greatest)
                }),
            };
            std::mem::swap(&mut bounds, &mut closer);
            step *= 2;
            if !is_open {
                cells[1..].copy_from_slice(bounds.0);
                return true;
            }
        }
    }
}

/// The least and the greatest outcome that each cell may have.
type Bounds<'a> = (&'a mut [i8], &'a mut [i8]);

/// Clamps the bounds of the cell `step` before, as `seen` from each cell, to that cell's own.
/// Returns whether any cell is still in doubt.
#[cfg_attr(not(debug_assertions), inline(always))]
fn narrow(
    bounds: &Bounds<'_>,
    closer: &mut Bounds<'_>,
    step: usize,
    seen: impl Fn(i8, i8) -> (i8, i8),
) -> bool {
    let (least, greatest) = (&*bounds.0, &*bounds.1);
    closer.0[..step].copy_from_slice(&least[..step]);
    closer.1[..step].copy_from_slice(&greatest[..step]);

    let before = least.iter().zip(greatest);
    let cells = least[step..].iter().zip(&greatest[step..]);
    let results = closer.0[step..].iter_mut().zip(&mut closer.1[step..]);
    let mut doubt = 0;
    for (((&low, &high), (&least, &greatest)), result) in before.zip(cells).zip(results) {
        let (low, high) = seen(low, high);
        *result.0 = low.max(least).min(greatest);
        *result.1 = high.max(least).min(greatest);
        doubt |= *result.0 ^ *result.1;
    }
    doubt != 0
}
