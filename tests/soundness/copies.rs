//! A copy of an expression has the type that the expression has in the rules.

use crate::agree;
use gamedp::{Nimber, game};
use std::iter::successors;

game! {
    /// Take a Fibonacci number.
    struct Fibonacci;
    state: n;
    moves: take for (k, _) in successors(Some((1, 2)), |&(a, b)| Some((b, a + b))).take(80) if k <= n => n - k;
    goal: grundy;
}

game! {
    struct Named;
    state: n: u64;
    moves: take for (k, _) in [(1, "one"), ((4 << 30) + 2, "many")] if k <= n => n - k;
    goal: grundy;
}

#[test]
fn does_not_panic() {
    assert_eq!(Fibonacci::new().value_at(71), Ok(Nimber(5)));
}

#[test]
fn does_not_wrap() {
    assert_eq!(
        Named::new().solver().memoized().value_at(101),
        Ok(Nimber(1))
    );
    assert_eq!(Named::new().value_at(101), Ok(Nimber(1)));
}

fn is_small(take: u64) -> bool {
    take < 5
}

fn same<T>(value: T) -> T {
    value
}

game! {
    struct Pair;
    state: n: u64;
    let (small, large) = same((2, (4 << 30) + 1));
    moves: if small <= n => n - small, if large <= n => n - large;
    goal: grundy;
}

game! {
    /// Only a call whose value goes unused gives the takes their type.
    struct Unread;
    state: n: u64;
    moves: take for (k, _) in [(1, ()), ((4 << 30) + 2, ())] let _ = is_small(k) => try n - k;
    goal: grundy;
}

game! {
    struct Summed(parts: &[usize]);
    state: n;
    moves: take for k in 1..=n.min(parts.iter().sum()) => n - k;
    goal: grundy;
}

game! {
    struct Shifted;
    state: n: u64;
    moves: take for k in [1, 2, 3 << 30] if k <= n => n - k;
    gain: k;
}

#[test]
fn names_from_a_pattern() {
    assert_eq!(Pair::new().value_at(101), Ok(Nimber(0)));
    assert_eq!(Unread::new().value_at(101), Ok(Nimber(1)));
    agree(Pair::new, 60..80);
}

#[test]
fn an_argument_that_its_method_types() {
    assert_eq!(Summed::new(&[1, 2]).value_at(103), Ok(Nimber(3)));
}

#[test]
fn the_items_of_a_list() {
    agree(Shifted::new, [0, 7, 5000]);
}
