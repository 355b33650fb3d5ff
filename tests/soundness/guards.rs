//! Code that can panic runs only under its guards, and only at positions that play reaches.

use crate::{agree, assert_plan};
use gamedp::{Outcome, game};
use std::collections::HashMap;
use std::sync::LazyLock;

game! {
    struct Extra(extra: Option<usize>);
    state: n;
    moves: try n - 1, more if extra.is_some() => try n - extra.unwrap();
}

game! {
    struct Largest(takes: &[usize]);
    state: n;
    moves: take for k in 1..=*takes.iter().max().unwrap() => try n - k;
    gain: k;
    terminal: takes.is_empty();
}

game! {
    struct Bonus(bonus: Option<usize>);
    state: (i, j);
    moves: down => try (i - 1, j), left => try (i, j - 1);
    gain: down => if bonus.is_some() { bonus.unwrap() } else { 1 }, left => j;
}

#[test]
fn behind_a_guard() {
    assert_eq!(Extra::new(None).value_at(11), Ok(Outcome::Win));
}

#[test]
fn behind_a_terminal_entry() {
    assert_eq!(Largest::new(&[]).value_at(11), Ok(0));
}

#[test]
fn behind_an_if_in_a_gain() {
    assert_eq!(Bonus::new(None).value_at((40, 40)), Ok(20));
}

struct Prizes(HashMap<usize, i64>);

impl Prizes {
    fn get(&self, n: usize) -> i64 {
        self.0[&n]
    }
}

static PRIZES: LazyLock<HashMap<usize, i64>> = LazyLock::new(|| HashMap::from([(2, 1), (4, 2)]));

game! {
    struct Method(prizes: &Prizes);
    state: n;
    moves: try n - 2;
    gain: prizes.get(n);
}

game! {
    struct Static;
    state: n;
    moves: try n - 2;
    gain: PRIZES[&n];
}

game! {
    /// The stride halves, but never below 1.
    struct Stride;
    state: (n, s);
    moves: take for k in (1..=n).step_by(s) => (n - k, s), halve if s > 1 && n > 0 => (n - 1, s / 2);
}

#[test]
fn own_method_named_get() {
    assert_eq!(Method::new(&Prizes(PRIZES.clone())).value_at(4), Ok(1));
}

#[test]
fn static_map() {
    assert_eq!(Static::new().value_at(4), Ok(1));
}

#[test]
fn step_by() {
    assert_eq!(Stride::new().value_at((1, 1)), Ok(Outcome::Win));
}

game! {
    /// Only an odd heap needs the input.
    struct Odd(extra: Option<usize>);
    state: n;
    moves: try n - 2, more if n == 7 => try n - extra.unwrap();
}

game! {
    struct Last(prize: Option<i64>);
    state: n;
    moves: n - 2;
    gain: 1;
    terminal: n == 0, n == 1 => prize.unwrap();
}

game! {
    struct Over(step: Option<usize>);
    state: (i, j);
    moves: (i + 1, j), (i, j - 1);
    gain: step.unwrap();
    terminal: i >= j;
}

game! {
    struct Most(takes: &[usize]);
    state: n;
    moves: take for k in 1..=n if k <= *takes.iter().max().unwrap() => n - k;
    gain: k;
}

struct Money(usize);

impl std::ops::Add<usize> for &Money {
    type Output = usize;

    fn add(self, n: usize) -> usize {
        assert!(n.is_multiple_of(2));
        self.0 + n
    }
}

game! {
    struct Operator(money: &Money);
    state: n;
    moves: try n - 2;
    gain: (money + n) as i64;
}

#[test]
fn behind_a_guard_on_the_position() {
    assert_eq!(Odd::new(None).value_at(1000), Ok(Outcome::Lose));
    agree(|| Odd::new(Some(1)), [7, 1000, 1001]);
}

#[test]
fn in_the_value_of_an_ending() {
    assert_eq!(Last::new(None).value_at(1002), Ok(1));
    assert_plan(Last::new(None), &["bottom-up"]);
    agree(|| Last::new(Some(5)), [1001, 1002]);
}

#[test]
fn at_a_position_that_is_over() {
    assert_eq!(Over::new(None).value_at((5, 5)), Ok(0));
    assert_plan(Over::new(Some(1)), &["bottom-up", "skew"]);
}

#[test]
fn a_call_that_play_makes_keeps_the_table() {
    assert_plan(Most::new(&[3]), &["bottom-up", "sliding window"]);
    assert_eq!(Most::new(&[]).value_at(0), Ok(0));
    // A search would need far more than this.
    assert_eq!(
        Most::new(&[3, 40])
            .solver()
            .memory_limit(1 << 20)
            .solve_once(400_040),
        Ok(40)
    );
}

#[test]
fn own_operator() {
    assert_eq!(Operator::new(&Money(1)).value_at(4), Ok(2));
}
