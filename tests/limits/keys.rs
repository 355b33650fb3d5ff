//! The check of a `key` in a debug build.

#![cfg(debug_assertions)]

use gamedp::{ErrorKind, Outcome, game};

#[test]
fn a_key_that_merges_different_endings() {
    game! {
        state: (n, mine: bool);
        moves: try (n - 1, !mine), try (n - 2, !mine);
        gain: 1;
        terminal: n == 0 => if mine { 5 } else { 0 };
        key: usize = n;
    }
    let error = Game::new().value_at((9, true)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Key);
    for part in [
        "`n` (",
        "keys.rs, line 14",
        "(0, true)",
        "(0, false)",
        "ends at one with",
    ] {
        assert!(error.to_string().contains(part), "no `{part}` in: {error}");
    }
}

#[test]
fn a_key_that_merges_different_moves() {
    game! {
        struct Fibonacci;
        state: (n, most);
        moves: for k in 1..=most.min(n) => (n - k, 2 * k);
        key: usize = n;
    }
    game! {
        struct Endless;
        state: (n, step);
        moves: ((n + step) % 10, 3 - step), (n / 2, step);
        terminal: n == 0, forever => draw;
        key: usize = n;
    }
    assert!(
        Fibonacci::new()
            .value_at((21, 20))
            .unwrap_err()
            .to_string()
            .contains("their moves differ")
    );
    assert_eq!(
        Endless::new().value_at((7, 1)).unwrap_err().kind(),
        ErrorKind::Key
    );
}

#[test]
fn a_key_that_holds_only_within_one_question() {
    game! {
        state: (used: u8, left: u32);
        moves: for k in 1..=4 if used >> k & 1 == 0 => if k >= left { end(win) } else { (used | 1 << k, left - k) };
        key: u8 = used;
    }
    let mut solver = Game::new().solver();
    assert_eq!(solver.value_at((0, 5)), Ok(Outcome::Lose));
    assert_eq!(solver.value_at((0, 4)).unwrap_err().kind(), ErrorKind::Key);
    assert_eq!(solver.value_at((0, 5)), Ok(Outcome::Lose));
}

#[test]
fn a_symmetry_passes() {
    game! {
        state: (a, b);
        moves: for k in 1..=a => (a - k, b), for k in 1..=b => (a, b - k);
        key: (usize, usize) = (a.min(b), a.max(b));
    }
    assert_eq!(Game::new().value_at((30, 30)), Ok(Outcome::Lose));
}
