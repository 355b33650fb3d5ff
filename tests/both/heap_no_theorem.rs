//! Games of one heap that no theorem covers have values, and an error for their period.

use gamedp::{Outcome, game};

game! {
    struct Squares;
    state: n;
    moves: take for k in 1.. while k * k <= n => n - k * k;
}

game! {
    struct Count(goal: u32);
    state: n: u32;
    moves: add for k in 1..=3 if n + k <= goal => n + k;
}

#[test]
fn squares_have_no_period() {
    let mut solver = Squares::new().solver();
    assert_eq!(
        solver.lost(0..40).unwrap(),
        [0, 2, 5, 7, 10, 12, 15, 17, 20, 22, 34, 39]
    );
    assert_eq!(solver.lost(0..100_000).unwrap().len(), 2781);
    assert!(solver.period(1000).is_err());
}

#[test]
fn play_that_counts_up_has_none_and_is_answered_by_one() {
    assert_eq!(
        Count::new(4_000_000_000).value_at(0).unwrap(),
        Outcome::Lose
    );
    assert!(Count::new(100).solver().pattern(1000).is_err());
}
