//! The outermost arithmetic of targets, gains and values.

use crate::{gains, kind, losses, nexts};
use gamedp::{ErrorKind, Outcome, Totals, game};

#[test]
fn only_the_result_meets_the_edges() {
    game! {
        state: n: u8;
        moves: if n == 200 => n * 2 - 399, if n == 200 => -(3 - n), if n == 200 => (n << 4) - (n * 16);
    }
    assert_eq!(nexts(Game::new(), 200), [1, 197, 0]);
}

#[test]
fn integer_types_and_references_mix() {
    game! {
        struct Mixed(a: i8, b: u64, c: &u16, more: &[i128]);
        state: n;
        moves: for d in more => try n + a - b * c + d;
        gain: a * b - c + d - n;
    }
    let game = || Mixed::new(-2, 3, &4, &[1, -7]);
    assert_eq!(nexts(game(), 20), [7]);
    assert_eq!(gains(game(), 20), [-29]);
}

#[test]
fn exactness_passes_through_tuples_and_arms() {
    game! {
        struct Arms(small: u8, signed: i32);
        state: (i, j: u8);
        moves:
            if i == 1 => (if j > 0 { i - 2 + small } else { i + signed }, match j { 0 => small + 1 - 200, _ => j - 1 }),
            if i == 1 => ((i - 5) + (if j > 0 { small } else { signed + 5 }), 0);
        gain: if j > 0 { small * small } else { signed };
    }
    assert_eq!(nexts(Arms::new(255, -1), (1, 1)), [(254, 0), (251, 0)]);
    assert_eq!(nexts(Arms::new(255, -1), (1, 0)), [(0, 56), (0, 0)]);
    assert_eq!(gains(Arms::new(255, -1), (1, 1)), [65_025, 65_025]);
    assert_eq!(gains(Arms::new(255, -1), (1, 0)), [-1, -1]);
}

#[test]
fn unsigned_scores_may_go_below_zero() {
    game! {
        struct Costs(costs: &[u32]);
        state: n;
        moves: n - 1;
        gain: (-costs[n], n - 5);
        terminal: n == 0 => (costs[0] - costs[1], -costs.len());
        goal: totals;
    }
    assert_eq!(
        Costs::new(&[1, 7]).value_at(1).unwrap(),
        Totals {
            mover: -9,
            opponent: -10
        }
    );
}

#[test]
fn a_shift_is_exact() {
    game! {
        struct Shift(by: i32);
        state: n;
        moves: end(1 << by);
        goal: margin;
    }
    game! {
        struct Powers;
        state: n: u8;
        moves: for k in 0..100 => try n - (1 << k);
    }
    assert_eq!(Shift::new(62).value_at(0).unwrap(), 1 << 62);
    for by in [-1, 63, 64, 127, 128, 1000] {
        assert_eq!(
            kind(Shift::new(by).value_at(0)),
            ErrorKind::Arithmetic,
            "{by}"
        );
    }
    assert_eq!(losses(&Powers::new(), 0..10), [0, 3, 6, 9]);
}

#[test]
fn a_value_is_any_primitive_integer_that_fits() {
    game! {
        struct Value(large: u128, small: i128);
        state: n;
        moves: n - 1;
        terminal: n == 0 => large, n == 1 => small, n == 2 => 5_000_000_000, n == 3 => b'a';
        goal: margin;
    }
    assert_eq!(
        crate::values(&Value::new(7, -7), 0..4),
        [7, -7, 5_000_000_000, 97]
    );
    assert_eq!(
        kind(Value::new(1 << 63, 0).value_at(0)),
        ErrorKind::Arithmetic
    );
    assert_eq!(
        kind(Value::new(u128::MAX, 0).value_at(0)),
        ErrorKind::Arithmetic
    );
    assert_eq!(
        kind(Value::new(0, i128::MIN).value_at(1)),
        ErrorKind::Arithmetic
    );
}

#[test]
fn huge_operands_may_cancel() {
    game! {
        struct Cancel(a: u128, b: u128);
        state: n;
        moves: try n - (a - b);
        gain: b - a;
    }
    assert_eq!(nexts(Cancel::new(u128::MAX, u128::MAX - 2), 3), [1]);
    assert_eq!(gains(Cancel::new(u128::MAX, u128::MAX - 2), 3), [-2]);
}

#[test]
fn the_least_margin_cannot_be_negated() {
    game! {
        state: n;
        moves: n - 1;
        gain: n - 2;
        terminal: n == 0 => i64::MIN;
    }
    assert_eq!(Game::new().value_at(0).unwrap(), i64::MIN);
    assert_eq!(Game::new().value_at(1).unwrap(), i64::MAX);
    assert_eq!(Game::new().value_at(2).unwrap(), -i64::MAX);
    assert_eq!(kind(Game::new().value_at(3)), ErrorKind::Arithmetic);
}

#[test]
fn states_of_128_bits() {
    game! {
        struct Unsigned;
        state: n: u128;
        moves: try n - (1 << 126), if n == 5 => n + u128::MAX;
    }
    game! {
        struct Signed;
        state: n: i128 in i128::MIN..=0;
        moves: try n * 2 - 1;
    }
    assert_eq!(Unsigned::new().value_at(u128::MAX).unwrap(), Outcome::Win);
    assert_eq!(kind(Unsigned::new().value_at(5)), ErrorKind::Arithmetic);
    assert_eq!(Signed::new().solver().line(0).unwrap().len(), 127);
}

#[test]
fn an_alias_of_an_integer_is_an_integer() {
    type Heap = u8;
    game! {
        struct Aliased(takes: &[i64]);
        state: n: Heap;
        moves: for k in takes => try n - k + 1;
    }
    game! {
        struct Ranged;
        state: (n: Heap in 0..=255, m: Heap);
        moves: try (n + 200, m), try (n, m - 1);
    }
    assert_eq!(nexts(Aliased::new(&[2, 4, 300]), 3), [2, 0]);
    assert_eq!(
        kind(Aliased::new(&[-300]).value_at(0)),
        ErrorKind::Arithmetic
    );
    assert_eq!(nexts(Ranged::new(), (100, 1)), [(100, 0)]);
    assert_eq!(nexts(Ranged::new(), (55, 0)), [(255, 0)]);
}

#[test]
fn a_target_without_such_an_operator_has_the_variables_type() {
    game! {
        state: mask: u64;
        moves: for bit in [3, 40] if mask >> bit & 1 == 1 => mask & !(1 << bit), if mask == 1 => 10_000_000_000 / 4 % 2;
    }
    assert_eq!(nexts(Game::new(), 1 << 40 | 8), [1 << 40, 8]);
    assert_eq!(nexts(Game::new(), 1), [0]);
}
