//! Tests every step of the derivations of one batch of random games. See the crate `gamedp-random`.

#![allow(
    dead_code,
    unused_macros,
    unused_imports,
    reason = "a batch may have no games"
)]

#[path = "../../batch/src/numbers.rs"]
mod numbers;
#[path = "../../batch/src/user.rs"]
mod user;

use gamedp_random::{Answer, Inputs, Mode, Solvers, State, Subject, Value};
use numbers::{Numbers, with_inputs};
use std::process::ExitCode;

include!(concat!(env!("OUT_DIR"), "/all.rs"));

type Ask = fn(&Inputs, &[i128]) -> Value;

struct Step(Option<(&'static str, Ask)>, Inputs);

impl Step {
    /// `Mode::Once` has the index of the step.
    fn of(steps: &[(&'static str, Ask)], inputs: &Inputs, mode: Mode) -> Box<dyn Subject> {
        let Mode::Once(index) = mode else {
            panic!("a step answers one question");
        };
        Box::new(Self(steps.get(index).copied(), inputs.clone()))
    }
}

impl Subject for Step {
    fn value(&mut self, state: State) -> Answer<Value> {
        let (_, ask) = self.0.ok_or((None, "there is no such step".to_owned()))?;
        Ok(ask(&self.1, &state))
    }

    fn paths(&self) -> Vec<String> {
        self.0.iter().map(|step| step.0.to_owned()).collect()
    }
}

/// The type of a value in a step.
trait Score {
    fn value(self) -> Value;
}

impl Score for bool {
    fn value(self) -> Value {
        [if self { 1 } else { -1 }, 0]
    }
}

impl Score for (i64, i64) {
    fn value(self) -> Value {
        [self.0.into(), self.1.into()]
    }
}

macro_rules! single {
    ($($ty:ty)*) => {$(
        impl Score for $ty {
            fn value(self) -> Value {
                [self.into(), 0]
            }
        }
    )*};
}

single!(i8 u32 i64);

fn main() -> ExitCode {
    gamedp_random::batch_main(GAMES, Solvers::Steps)
}

#[test]
fn every_step_agrees_with_the_evaluator() {
    let tally = gamedp_random::test_batch(GAMES, Solvers::Steps, None);
    assert_eq!(tally.get("mismatches"), 0);
    assert!(
        tally.get("questions that a step refuses") * 10 < tally.get("questions to a step"),
        "{tally}"
    );

    for title in [
        "Plain recursion",
        "Add a memo",
        "Work back from the endings",
        "Fill a table",
        "Fill by diagonals",
        "Give each move a pass",
        "Keep a running best",
        "Slide a window",
        "Keep only the rows that are read",
        "Stop at the period",
    ] {
        let count = tally.get(&format!("games that took {title}"));
        assert!(count > 0, "no game took {title}:\n{tally}");
    }
}
