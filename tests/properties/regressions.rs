//! Games at the edge of what the analysis reads.

use crate::agree::agree;
use crate::brute::{least_absent, recurrence};
use gamedp::{ErrorKind, Nimber, game};

#[test]
fn a_shortened_loop_still_divides_by_zero() {
    game! {
        struct Remainder(by: usize, wanted: usize);
        state: n;
        moves: for k in 1..=n if k % by == wanted => n - k;
        goal: grundy;
    }
    assert_eq!(
        Remainder::new(0, 57)
            .value_at(17)
            .map_err(|error| error.kind()),
        Err(ErrorKind::Arithmetic)
    );
    assert_eq!(Remainder::new(100, 57).value_at(17), Ok(Nimber(0)));
    assert_eq!(Remainder::new(100, 57).value_at(57), Ok(Nimber(1)));
}

#[test]
fn a_loop_starts_at_a_name_that_a_condition_binds() {
    game! {
        struct IfLet;
        state: n;
        moves: if let Some(rest) = n.checked_sub(5) for to in rest..n if to.count_ones() % 2 == 0 => to;
        goal: grundy;
    }
    game! {
        struct WhileLet;
        state: n;
        moves: for k in [5] while let Some(rest) = n.checked_sub(k) for to in rest..n if to.count_ones() % 2 == 0 => to;
        goal: grundy;
    }
    let mut brute = recurrence(|n: usize, value| {
        let targets = (n.saturating_sub(5)..n).filter(|to| n >= 5 && to.count_ones() % 2 == 0);
        Nimber(least_absent(targets.map(value).map(|own: Nimber| own.0)))
    });
    agree("if let", IfLet::new, 0..300, &mut brute);
    agree("while let", WhileLet::new, 0..300, brute);
}

#[test]
fn a_guard_of_a_long_loop_uses_a_name_that_a_condition_binds() {
    game! {
        state: n;
        moves: for k in 1..=n while let Some(rest) = n.checked_sub(3) if rest.count_ones() > 1 => n - k;
        gain: k;
    }
    let brute = recurrence(|n: usize, value| {
        let takes = (1..=n).filter(|_| n >= 3 && (n - 3).count_ones() > 1);
        takes.map(|k| k as i64 - value(n - k)).max().unwrap_or(0)
    });
    agree("while let", Game::new, (0..300).step_by(7), brute);
}
