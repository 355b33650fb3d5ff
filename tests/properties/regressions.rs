//! Games at the edge of what the analysis reads.

use crate::agree::agree;
use crate::brute::{least_absent, recurrence};
use gamedp::{Engine, ErrorKind, Nimber, game};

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

#[test]
fn a_remainder_keeps_its_side_of_the_table_short() {
    game! {
        struct Odd(by: usize);
        state: (n, rest);
        moves: for k in 1..=3 if k <= n => (n - k, (rest + k) % by);
        gain: rest;
        plan: bottom_up;
    }
    game! {
        struct EachOwn;
        state: (n, mine, theirs);
        moves: for k in 1..=3 if k <= n => (n - k, theirs, (mine + k) % 2);
        gain: mine;
        plan: bottom_up;
    }

    // A table in which they ran up to `n` would pass the limit a hundred times over.
    let (n, most) = (5000, 100_000);
    let mut solver = Odd::new(3).solver().position_limit(most);
    assert_eq!(
        solver.value_at((n, 0)),
        Odd::new(3).solver().memoized().value_at((n, 0))
    );
    assert_eq!(solver.engine(), Some(Engine::Table));
    let mut solver = EachOwn::new().solver().position_limit(most);
    assert_eq!(
        solver.value_at((n, 0, 1)),
        EachOwn::new().solver().memoized().value_at((n, 0, 1))
    );
    assert_eq!(solver.engine(), Some(Engine::Table));

    // A question may still have any value there.
    for n in 0..12 {
        for (mine, theirs) in [(0, 0), (1, 1), (7, 0), (0, 7), (2, 5)] {
            let by_hand = lead(n, mine, theirs);
            assert_eq!(solver.value_at((n, mine, theirs)), Ok(by_hand));
            assert_eq!(EachOwn::new().value_at((n, mine, theirs)), Ok(by_hand));
        }
    }
    fn lead(n: usize, mine: usize, theirs: usize) -> i64 {
        let worth = |k| mine as i64 - lead(n - k, theirs, (mine + k) % 2);
        (1..=n.min(3)).map(worth).max().unwrap_or(0)
    }
}

#[test]
fn a_vast_heap_may_call_code_that_one_line_of_play_does_not() {
    fn least(takes: &[u64]) -> u64 {
        takes[0]
    }
    game! {
        struct Rare(takes: &[u64]);
        state: n: u64;
        moves: try n - 1, if n > 5 && n < 9 => try n - least(takes), if n > 20 => try n - least(takes);
    }
    let mut searched = Rare::new(&[2]).solver().memoized();
    // From 21 on, the takes are 1 and 2.
    for heap in [1 << 40, (1 << 40) + 1, (1 << 40) + 2] {
        assert_eq!(
            Rare::new(&[2]).value_at(heap),
            searched.value_at(300 + heap % 3)
        );
    }
}
