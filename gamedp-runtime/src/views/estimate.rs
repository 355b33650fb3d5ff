//! The values that iteration passes through.

use super::diagram::Scores;
use crate::goal::Notation;
use std::cmp::Ordering;

/// A value on the way to the true one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Estimate {
    /// The two scores, which a poor policy may take past `i64`; and where it counts, the moves to a
    /// win or a loss.
    Exact([i128; 2], usize),
    Discounted([f64; 2]),
}

impl Estimate {
    pub(super) fn nimber(nimber: u32) -> Self {
        Self::Exact([nimber.into(), 0], 0)
    }

    pub(crate) fn exact(self) -> Option<Scores> {
        let Self::Exact([mover, opponent], _) = self else {
            return None;
        };
        Some(Scores {
            mover: mover.try_into().ok()?,
            opponent: opponent.try_into().ok()?,
        })
    }

    pub(crate) fn real(self) -> [f64; 2] {
        match self {
            Self::Exact(scores, _) => scores.map(|score| score as f64),
            Self::Discounted(scores) => scores,
        }
    }

    /// The moves to a win or a loss, where they count.
    #[cfg(feature = "cli")]
    pub(crate) fn distance(self) -> usize {
        match self {
            Self::Exact(_, distance) => distance,
            Self::Discounted(_) => 0,
        }
    }

    /// The two scores as text.
    pub(crate) fn digits(self) -> [String; 2] {
        match self {
            Self::Exact(scores, _) => scores.map(|score| score.to_string()),
            Self::Discounted(scores) => scores.map(|score| format!("{:.3}", score + 0.0)),
        }
    }

    pub(crate) fn show(self, goal: &Notation) -> String {
        match (self.exact(), self.digits()) {
            (Some(scores), _) => goal.show(scores),
            (_, [mover, opponent]) if goal.columns.len() == 2 => format!("({mover}, {opponent})"),
            (_, [mover, _]) => mover,
        }
    }

    /// Greater is better for the mover.
    pub(super) fn compare(self, other: Self) -> Ordering {
        let key = |[mover, opponent]: [i128; 2], distance: usize| {
            (mover, -opponent, -mover.signum() * distance as i128)
        };
        match (self, other) {
            (Self::Exact(a, near), Self::Exact(b, far)) => key(a, near).cmp(&key(b, far)),
            _ => {
                let a = self.real();
                let b = other.real();
                (a[0], -a[1])
                    .partial_cmp(&(b[0], -b[1]))
                    .unwrap_or(Ordering::Equal)
            }
        }
    }
}
