//! The values, turns and targets of gamedp, as the evaluator's numbers.

use crate::gamedp::{Nimber, Outcome, Player, Target, Totals};
use crate::numbers::Numbers;
use gamedp_random::{State, TURN, Value};

impl Numbers for Player {
    const SLOT: Option<usize> = Some(TURN);

    fn read(numbers: &[i128]) -> Self {
        [Self::First, Self::Second][numbers[0] as usize]
    }
    fn write(&self) -> State {
        (*self == Self::Second).write()
    }
}

/// The value type of a goal.
pub trait Score {
    fn value(self) -> Value;
}

impl Score for Outcome {
    fn value(self) -> Value {
        [
            i128::from(self == Self::Win) - i128::from(self == Self::Lose),
            0,
        ]
    }
}

impl Score for i64 {
    fn value(self) -> Value {
        [self.into(), 0]
    }
}

impl Score for Totals {
    fn value(self) -> Value {
        [self.mover.into(), self.opponent.into()]
    }
}

impl Score for Nimber {
    fn value(self) -> Value {
        [self.0.into(), 0]
    }
}

pub fn positions<S: Numbers>(target: &Target<S>) -> Vec<State> {
    match target {
        Target::Next(next) | Target::Again(next) => vec![next.write()],
        Target::End => Vec::new(),
        Target::Split(parts) => parts.iter().map(|part| part.write()).collect(),
    }
}
