//! A cast is the identity only where its type holds the value, wherever it stands.

use crate::{agree, assert_plan};
use gamedp::{Nimber, Outcome, game};

game! {
    /// A limit of -1 means no limit.
    struct Capped(limit: i32);
    state: n;
    let cap = limit as usize;
    moves: take for k in 1..=n if k <= cap => n - k;
}

#[test]
fn minus_one_as_usize_is_huge() {
    assert_eq!(Capped::new(-1).solver().moves(1).unwrap().len(), 1);
    assert_eq!(Capped::new(-1).value_at(1), Ok(Outcome::Win));
}

#[test]
fn memoized_agrees() {
    assert_eq!(
        Capped::new(-1).solver().memoized().value_at(1),
        Ok(Outcome::Win)
    );
}

game! {
    struct Window;
    state: n;
    let most = n as u8 as usize;
    moves: take for k in 1..=most => n - k;
    gain: k;
}

game! {
    struct Rays;
    state: (a, b);
    let most = a as u8 as usize;
    moves: first for k in 1..=most => (a - k, b), second for k in 1..=b => (a, b - k);
    goal: grundy;
}

game! {
    struct Ending(stop: i32);
    state: n;
    moves: take for k in 1..=n => n - k;
    gain: k;
    terminal: n >= stop as usize => 1;
}

#[test]
fn window() {
    assert_eq!(Window::new().value_at(256), Ok(0)); // 256 as u8 is 0, so there is no move.
}

#[test]
fn rays() {
    assert_eq!(Rays::new().value_at((256, 0)), Ok(Nimber(0)));
}

#[test]
fn terminal() {
    assert_eq!(Ending::new(-1).value_at(12), Ok(12)); // -1 as usize is never reached; take everything.
}

game! {
    struct Wrapped;
    state: n;
    let most = n as u8 as usize;
    moves: take for k in 1..=n if k <= most => n - k;
    goal: grundy;
}

game! {
    struct Ranged(limit: i32);
    state: n in 0..=limit as usize;
    moves: take for k in 1..=40 => try n - k;
    gain: k;
}

game! {
    struct Inner(worth: &[i32]);
    state: n;
    moves: take for k in 1..=n if worth[k as u8 as usize].pow(1) != 0 => n - k;
    goal: grundy;
}

game! {
    struct Plain(xs: &[i32], most: i32);
    state: i in 0..=xs.len();
    moves: take for k in 1..=most as usize => try i + k;
    gain: sum(xs[i..i + k]) - k as i64;
}

#[test]
fn a_cast_of_the_state_before_a_loop() {
    assert_eq!(Wrapped::new().solver().moves(258).unwrap().len(), 2);
    assert_eq!(Wrapped::new().solver().moves(255).unwrap().len(), 255);
    assert_eq!(Wrapped::new().value_at(256), Ok(Nimber(0)));
}

#[test]
fn a_cast_in_a_range() {
    assert_eq!(Ranged::new(-1).value_at(40), Ok(40));
    agree(|| Ranged::new(-1), [0, 41, 300, 5000]);
}

#[test]
fn a_cast_inside_unread_code() {
    assert_eq!(Inner::new(&[1; 256]).value_at(300), Ok(Nimber(300)));
}

#[test]
fn casts_that_fit_keep_the_window() {
    let xs: Vec<i32> = (0..500).map(|i| i * 37 % 23 - 9).collect();
    if cfg!(target_pointer_width = "64") {
        assert_plan(Plain::new(&xs, 30), &["bottom-up", "sliding window"]);
    }
    agree(|| Plain::new(&xs, 30), [0, 250]);
}
