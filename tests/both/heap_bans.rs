//! Any take but 1, 4, 7 or 8: the values rise for ever, past the 32 bits of a `Nimber`.

use gamedp::{Nimber, Outcome, Target, game};

game! {
    struct AllBut(banned: &[u64]);
    state: n: u64;
    moves: take for k in 1..=n if !banned.contains(&k) => n - k;
    goal: grundy;
}

const HUGE: u64 = 1_000_000_000_000_000_000;

#[test]
fn the_pattern_has_a_step() {
    let mut solver = AllBut::new(&[1, 4, 7, 8]).solver();
    assert_eq!(solver.values(0..6).unwrap(), [0, 0, 1, 1, 2, 2].map(Nimber));
    assert_eq!(solver.lost(0..1000).unwrap(), [0, 1, 8]);
    let pattern = solver.pattern(200).unwrap().unwrap();
    assert_eq!(pattern.to_string(), "period 12 from heap 11, rising by 4");
    assert!(solver.period(200).is_err());
}

#[test]
fn a_value_too_wide_is_an_error_and_a_u64() {
    let mut solver = AllBut::new(&[1, 4, 7, 8]).solver();
    assert!(solver.value_at(HUGE).is_err());
    assert_eq!(solver.outcome_at(HUGE).unwrap(), Outcome::Win);
    assert_eq!(solver.grundy_at(HUGE).unwrap(), 333_333_333_333_333_334);
    assert_eq!(solver.move_to(HUGE, 2).unwrap(), Some(Target::Next(12)));
}
