//! The user's methods, traits, modules and types under standard names.

use crate::{agree, assert_plan};
use gamedp::{Nimber, game};
use std::collections::HashSet;

struct Rule;

impl Rule {
    /// The most that may be taken from a heap.
    fn max(&self, _heap: usize) -> usize {
        3
    }
}

game! {
    struct Heap(rule: &Rule);
    state: n;
    moves: take for k in 1..=n if k <= rule.max(n) => n - k;
    goal: grundy;
}

#[test]
fn at_most_three() {
    assert_eq!(
        Heap::new(&Rule).solver().memoized().value_at(4),
        Ok(Nimber(0))
    );
    assert_eq!(Heap::new(&Rule).value_at(4), Ok(Nimber(0)));
}

mod own {
    use crate::assert_plan;
    use gamedp::{Nimber, game};

    mod cmp {
        pub fn max(_: usize, _: usize) -> usize {
            3
        }
    }

    trait Digits {
        fn abs(self) -> usize;
        fn abs_diff(&self, other: usize) -> usize;
    }

    impl Digits for usize {
        fn abs(self) -> usize {
            3
        }

        fn abs_diff(&self, _: usize) -> usize {
            3
        }
    }

    trait Even {
        fn get(&self, n: usize) -> i64;
    }

    impl Even for Vec<i64> {
        fn get(&self, n: usize) -> i64 {
            assert!(n.is_multiple_of(2));
            self[n]
        }
    }

    game! {
        struct Module;
        state: n;
        moves: take for k in 1..=n if k <= cmp::max(n, 1) => n - k;
        goal: grundy;
    }

    game! {
        struct OnInteger;
        state: n;
        moves: take for k in 1..=n if k <= n.abs() => n - k;
        goal: grundy;
    }

    game! {
        struct OnReference(zeros: &[usize]);
        state: n;
        moves: take for zero in zeros for k in 1..=n if k <= zero.abs_diff(n) => n - k;
        goal: grundy;
    }

    game! {
        struct OnVec(prizes: Vec<i64>);
        state: n;
        moves: try n - 2;
        gain: prizes.get(n);
    }

    #[test]
    fn a_module() {
        assert_eq!(Module::new().value_at(400), Ok(Nimber(0)));
        assert_plan(Module::new(), &["memoized", "`cmp::max(n, 1)`"]);
    }

    #[test]
    fn a_trait() {
        assert_eq!(OnInteger::new().value_at(400), Ok(Nimber(0)));
        assert_eq!(OnReference::new(&[0]).value_at(400), Ok(Nimber(0)));
        assert_eq!(OnVec::new(vec![0, 0, 1, 0, 2]).value_at(4), Ok(1));
    }
}

#[expect(non_camel_case_types)]
mod own_types {
    use gamedp::{Nimber, game};

    type u32 = u8;

    game! {
        struct Narrow;
        state: n;
        moves: take for k in 1..=n if k as u32 <= 3 => n - k;
        goal: grundy;
    }

    #[test]
    fn an_alias_named_like_a_primitive() {
        assert_eq!(Narrow::new().solver().moves(300).unwrap().len(), 7);
        assert_eq!(Narrow::new().value_at(4), Ok(Nimber(0)));
    }
}

/// Equal to every number, which no integer is.
#[derive(Clone, Copy)]
struct Anything;

impl PartialEq<Anything> for usize {
    fn eq(&self, _: &Anything) -> bool {
        true
    }
}

game! {
    struct Wild(any: Anything);
    state: n;
    moves: take for k in 1..=n if k == any && 1_usize == any => n - k;
    goal: grundy;
}

#[test]
fn own_comparison() {
    assert_eq!(Wild::new(Anything).value_at(100), Ok(Nimber(100)));
}

use std::cmp::{self, min};

const MOST: usize = 30;

game! {
    struct Paths(xs: &[i32]);
    state: n;
    moves: take for k in 1..=min(cmp::min(n, 40), usize::max(Ord::min(n, MOST), MOST.min(n))) => n - k;
    gain: i64::from(xs[n]) + k;
}

game! {
    struct Methods(worth: Vec<i64>, rows: &[Vec<u8>], banned: &HashSet<usize>, fixed: [u8; 3], text: &str);
    state: n;
    moves:
        for &k in fixed.iter().rev().skip(1) if !banned.contains(&n) && worth.first() != Some(&7) => try n - k,
        if rows[n % 2].len() > fixed.len() && text.as_bytes().get(n).is_none() && (n & 3).count_ones() > 0 => n - 1;
    gain: worth.get(n).copied().unwrap_or(1);
}

#[test]
fn the_standard_ones_keep_their_plan() {
    let xs: Vec<i32> = (0..400).map(|i| i * 31 % 17).collect();
    assert_plan(Paths::new(&xs), &["bottom-up", "sliding window"]);
    agree(|| Paths::new(&xs), [0, 29, 399]);

    let (rows, banned) = ([vec![0; 4], vec![]], HashSet::from([5]));
    let methods = || Methods::new(vec![3, 1, 4], &rows, &banned, [1, 2, 3], "ab");
    assert_plan(methods(), &["bottom-up"]);
    agree(methods, [0, 9, 300]);
}
