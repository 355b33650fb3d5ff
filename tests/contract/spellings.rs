//! Rust that is legal in a rule, however unusual.

use crate::{gains, losses, nexts, values};
use gamedp::{Nimber, Outcome, game};
use std::collections::{BTreeMap, HashSet};

#[test]
fn unsuffixed_literals_are_inferred() {
    game! {
        struct Literals(xs: &[i64]);
        state: n: u64;
        let big = 5_000_000_000;
        moves:
            a for k in [1, 2] if n > big => n - big * k,
            b for k in 0..2 if xs[k] > 0 => try n - 9_000_000_000 - k,
            c for k in [4_000_000_000, 9_999_999_999] if k < n => n % k;
        gain: a => -k, b => xs[k] * 3_000_000_000, c => 1 - 2;
        terminal: n <= 5_000_000_000;
    }
    assert_eq!(
        nexts(Literals::new(&[0, 1]), 10_000_000_000),
        [5_000_000_000, 0, 999_999_999, 2_000_000_000, 1]
    );
    assert_eq!(
        gains(Literals::new(&[0, 1]), 10_000_000_000),
        [-1, -2, 3_000_000_000, -1, -1]
    );
}

#[test]
fn methods_apply_to_the_results_of_arithmetic() {
    game! {
        state: n: i64;
        moves: for k in 1..=2 if (n - k).abs() < n && (2 * n).pow(2) > (1 + n).min(3) && (k + n).count_ones() > 0
            => (n - k).max(0);
        gain: (-n).signum() * (10 - n).rem_euclid(4) + 2_i64.pow(n as u32 - 1);
    }
    assert_eq!(nexts(Game::new(), 3), [2, 1]);
    assert_eq!(gains(Game::new(), 3), [1, 1]);
}

#[test]
fn bit_tricks_infer_their_types() {
    game! {
        state: mask: u64;
        let low = mask & mask.wrapping_neg();
        moves:
            one for bit in 0..64 if mask & (1 << bit) != 0 => mask ^ 1 << bit,
            two if mask & low << 1 != 0 => mask & !(3 * low),
            all if mask == (1 << 41) - 1 - ((1 << 39) - 1) => mask >> 63;
    }
    assert_eq!(nexts(Game::new(), 3 << 39), [1 << 40, 1 << 39, 0, 0]);
}

#[test]
fn turbofish_and_comparisons_keep_their_commas() {
    game! {
        state: n;
        let sizes: BTreeMap<usize, Vec<u8>> = BTreeMap::<usize, Vec<u8>>::from([(1, vec![]), (2, vec![])]);
        moves:
            if n < 9 && n > 0 => std::cmp::min::<usize>(n - 1, 3),
            for k in sizes.keys().map(|&k| (k, k)).collect::<BTreeMap<_, _>>().into_values() => try n - k,
            if <usize as From<u8>>::from(4) < n => "2".parse::<usize>().unwrap();
        terminal: n < 1, n > 99;
    }
    assert_eq!(nexts(Game::new(), 6), [3, 5, 4, 2]);
}

#[test]
fn closures_keep_their_commas_and_keywords() {
    game! {
        state: n;
        let gap = |a: usize, b: usize| if a > b { a - b } else { b.saturating_sub(a) };
        let twice = move |k: usize| -> usize { 2 * k };
        moves:
            for k in (1..=n).filter(|k| n % k == 0) if gap(k, n) > 0 => n - k,
            if n > 5 => (0..3).fold(0, |total, k| total + twice(k)) / 2;
    }
    assert_eq!(nexts(Game::new(), 6), [5, 4, 3, 3]);
}

#[test]
fn conditionals_stand_inside_qualifiers() {
    game! {
        state: n;
        moves:
            let most = if n > 5 { 2 } else if n > 0 { 1 } else { 0 } for k in 1..=most => n - k,
            for k in if n > 5 { 3..4 } else { 0..0 } if match k { 3 => true, _ => n > 99 } => n - k,
            if if n > 6 { true } else { n == 1 } => 0,
            if matches!(n, 7 | 9) => { let mut left = n; while left > 2 { left -= 2; } left };
    }
    assert_eq!(nexts(Game::new(), 7), [6, 5, 4, 0, 1]);
    assert_eq!(nexts(Game::new(), 2), [1]);
}

#[test]
fn struct_literals_stand_anywhere() {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    struct Heaps {
        a: u8,
        b: u8,
    }
    game! {
        state: heaps: Heaps;
        start: Heaps { a: 2, ..Default::default() };
        let Heaps { a, b } = heaps;
        moves:
            if heaps != Heaps { a: 0, b } => Heaps { a: a - 1, ..heaps },
            for next in [Heaps { a, b: 0 }] if b > 0 => next;
        terminal: heaps == Heaps { a: 1, b: 1 } => win;
    }
    assert_eq!(Game::new().value().unwrap(), Outcome::Lose);
    assert_eq!(
        nexts(Game::new(), Heaps { a: 2, b: 1 }),
        [Heaps { a: 1, b: 1 }, Heaps { a: 2, b: 0 }]
    );
}

#[test]
fn iterator_adapters_are_iterables() {
    game! {
        struct Adapters(set: &HashSet<usize>);
        state: n;
        moves:
            for k in (1..=3).rev() => try n - k,
            for k in (1..=n).step_by(4) => n - k,
            for k in (0..n).rev().step_by(5) => k,
            for k in std::iter::successors(Some(1), |k| Some(k * 3)) while k <= n => n - k,
            for &k in set if k <= n => n - k,
            for k in (2..).step_by(2) while k * k <= n => n - k;
    }
    assert_eq!(
        nexts(Adapters::new(&HashSet::from([6])), 7),
        [4, 5, 6, 6, 2, 6, 1, 6, 4, 1, 5]
    );
}

#[test]
fn constant_tables_of_steps() {
    const STEPS: [(i32, i32); 3] = [(-1, 0), (0, -1), (-1, -1)];
    const SIDE: usize = 4;
    game! {
        state: (x in 0..SIDE, y in 0..SIDE);
        moves: for (dx, dy) in STEPS => try (x + dx, y + dy);
    }
    let cells = (0..SIDE).flat_map(|x| (0..SIDE).map(move |y| (x, y)));
    assert_eq!(
        losses(&Game::new(), cells),
        [(0, 0), (0, 2), (2, 0), (2, 2)]
    );
}

#[test]
fn if_let_chains_and_targets() {
    game! {
        struct Chained(xs: &[usize]);
        state: n;
        moves:
            if let Some(&k) = xs.first() && k <= n => n - k,
            if n > 1 && let Some(m) = n.checked_sub(2) => m,
            if let Some(k) = xs.get(1) { try n - k } else { end(lose) };
        terminal: let Some(0) = n.checked_sub(1) => win;
    }
    assert_eq!(nexts(Chained::new(&[1, 3]), 5), [4, 3, 2]);
    assert_eq!(
        values(&Chained::new(&[]), 0..4),
        [Outcome::Lose, Outcome::Win, Outcome::Win, Outcome::Lose]
    );
}

#[test]
fn blocks_with_statements_are_ordinary_rust() {
    game! {
        state: heaps: Vec<u8>;
        moves: for at in 0..heaps.len() for k in 1..=heaps[at] => {
            let mut next = heaps.clone();
            next[at] -= k;
            next.sort_unstable();
            next
        };
        goal: grundy;
    }
    assert_eq!(Game::new().value_at(vec![1, 2, 4]).unwrap(), Nimber(7));
}

#[test]
fn trailing_commas_comments_and_unused_names() {
    game! {
        struct Loose(spare: &str);
        state: (n, idle,);
        moves:
            // A comment; with => punctuation, in it.
            one if ";,=>".len() == 4 && ';' != ',' => try (n - 1, idle,), /* another */
            two for _ in 0..2 => try (n - 2, 0),;
        gain: one => 0x10, _ => 0b11_u8,;
        terminal: n == 100,;
    }
    assert_eq!(gains(Loose::new(""), (2, 7)), [16, 3, 3]);
}

#[test]
fn temporaries_live_as_long_as_in_rust() {
    fn row(n: usize) -> Vec<usize> {
        (0..n).collect()
    }
    game! {
        state: n;
        let tail = &row(n + 1)[1..];
        moves: for &to in row(n).iter().skip(2) if tail[0] + row(n)[1] == 2 => to, for to in &row(n + 1)[..n.min(1)] => *to;
    }
    assert_eq!(nexts(Game::new(), 4), [2, 3, 0]);
}

#[test]
fn arms_may_diverge() {
    game! {
        state: n;
        moves: if n > 0 => match n % 2 { 0 => n - 2, 1 => n - 1, _ => unreachable!() };
        gain: if n < 100 { n } else { panic!("too large") };
    }
    assert_eq!(Game::new().value_at(5).unwrap(), 3);
}

#[test]
fn casts_end_where_rust_ends_them() {
    game! {
        struct Casts(xs: &[u8]);
        state: n: i32;
        moves: for k in 0..xs.len() as i32 if (k as usize) < xs.len() && n > k => n - 1 - k as i64, if n as u8 > 200 => 0;
        gain: xs[n as usize % xs.len()] as i8 as i64 + (n > 1) as i64;
    }
    assert_eq!(gains(Casts::new(&[255, 1]), 2), [0, 0]);
}

#[test]
fn a_loop_over_an_indexed_row_or_an_array_input() {
    game! {
        struct Rows(rows: Vec<Vec<usize>>, fixed: [usize; 2]);
        state: n;
        moves: for k in &rows[n % 2] => try n - k, for k in fixed => try n - k, for row in rows => try n - row.len();
    }
    assert_eq!(
        nexts(Rows::new(vec![vec![1], vec![2, 3]], [4, 9]), 5),
        [3, 2, 1, 4, 3]
    );
}
