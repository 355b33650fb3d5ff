//! Refusals for size, and their advice.

use crate::games::{Lanes, Searched};
use gamedp::{Error, ErrorKind, Nimber, Solver, game};
use std::panic::{RefUnwindSafe, UnwindSafe};

game! {
    struct Countdown;
    state: n: u64;
    moves: try n - 1;
}

fn advice<T>(answer: Result<T, Error>) -> [bool; 2] {
    let error = answer.err().unwrap();
    assert_eq!(error.kind(), ErrorKind::Limit);
    ["raise `memory_limit`", "raise `position_limit`"]
        .map(|advice| error.to_string().contains(advice))
}

#[test]
fn a_refusal_names_the_limits_that_are_worth_raising() {
    let solver = || Lanes::new().solver();
    assert_eq!(
        advice(solver().memory_limit(1 << 13).value_at((2000, 2000))),
        [true, false]
    );
    assert_eq!(
        advice(solver().position_limit(100).value_at((2000, 2000))),
        [false, true]
    );
    assert_eq!(
        advice(
            solver()
                .memory_limit(1 << 13)
                .position_limit(100)
                .value_at((2000, 2000))
        ),
        [true, true]
    );
    assert_eq!(
        advice(
            Searched::new()
                .solver()
                .memory_limit(1 << 16)
                .value_at((2000, 2000))
        ),
        [true, false]
    );
}

#[test]
fn a_hopeless_question_is_not_told_to_raise_a_limit() {
    for side in [1 << 30, 1 << 60] {
        assert_eq!(
            advice(
                Lanes::new()
                    .solver()
                    .memory_limit(1 << 16)
                    .value_at((side, side))
            ),
            [false, false]
        );
    }
    assert_eq!(
        advice(Countdown::new().solver().line(1 << 60)),
        [false, false]
    );
}

#[test]
fn a_split_with_too_many_parts_leaves_the_solver_usable() {
    game! {
        state: n: u64;
        moves: turn for a in 1..=n => split(..a..n);
    }
    for solver in [Game::new().solver(), Game::new().solver().memoized()] {
        let mut solver = solver.memory_limit(1 << 20);
        assert_eq!(
            solver.value_at(10_u64.pow(18)).unwrap_err().kind(),
            ErrorKind::Limit
        );
        assert_eq!(solver.value_at(24), Ok(Nimber(8)));
    }
}

/// The tests are built with every feature.
#[test]
fn a_feature_takes_no_auto_trait_from_a_solver() {
    fn has_all<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}
    has_all::<Solver<Countdown>>();
    has_all::<Solver<Lanes>>();
    has_all::<Solver<Searched>>();
}
