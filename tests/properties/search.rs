//! The tables of the memoized search.

use crate::brute::recurrence;
use gamedp::__private::Path;
use gamedp::{Outcome, game};

#[test]
fn the_array_table_keeps_wins_losses_and_draws() {
    game! {
        struct Pick(top: u32, target: u32);
        state: (used: u32, left: u32);
        moves: for k in 1..=top if used >> (k - 1) & 1 == 0
            => if k > left { end(lose) } else { (used | 1 << (k - 1), left - k) };
        terminal: left == 0, left % 7 == 3 && used.count_ones() > 2 => draw;
        key: u32 = used;
    }
    let mut seen = Vec::new();
    for target in 40..70 {
        let mut brute = recurrence(|(used, left): (u32, u32), value| {
            let picks = (1..=12.min(left)).filter(|k| used >> (k - 1) & 1 == 0);
            match picks.map(|k| value((used | 1 << (k - 1), left - k))).min() {
                _ if left % 7 == 3 && used.count_ones() > 2 => Outcome::Draw,
                Some(Outcome::Lose) => Outcome::Win,
                Some(Outcome::Draw) => Outcome::Draw,
                _ => Outcome::Lose,
            }
        });
        let mut solver = Pick::new(12, target).solver();
        for used in (0..1 << 12).step_by(37) {
            let taken: u32 = (1..=12).filter(|k| used >> (k - 1) & 1 == 1).sum();
            let Some(left) = target.checked_sub(taken) else {
                continue;
            };
            seen.push(brute(&(used, left)));
            assert_eq!(
                solver.value_at((used, left)).ok().as_ref(),
                seen.last(),
                "{target} at {used}"
            );
        }
        assert!(solver.__took(Path::Array));
    }
    assert!(
        [Outcome::Lose, Outcome::Draw, Outcome::Win]
            .iter()
            .all(|outcome| seen.contains(outcome))
    );
}

#[test]
fn a_tuple_of_small_integers_indexes_an_array_that_grows_both_ways() {
    game! {
        struct Walk(prices: &[i64]);
        state: (left: u8, at: i32, rested: bool);
        moves: for step in [-2_i32, 0, 1] if left > 0 if step != 0 || !rested
            => (left - 1, at + step, step == 0);
        gain: prices[(at + step).rem_euclid(7) as usize];
    }
    let mut rng = fastrand::Rng::with_seed(1);
    for size in [3, 1 << 14, 1 << 31, 1 << 56] {
        let prices: Vec<i64> = (0..7).map(|_| rng.i64(-size..size)).collect();
        let mut brute = recurrence(|(left, at, rested): (u8, i32, bool), value| {
            let steps = [-2, 0, 1]
                .into_iter()
                .filter(|&step| left > 0 && (step != 0 || !rested));
            let gain = |step: i32| prices[(at + step).rem_euclid(7) as usize];
            let worths = steps.map(|step| gain(step) - value((left - 1, at + step, step == 0)));
            worths.max().unwrap_or(0_i64)
        });
        let mut solver = Walk::new(&prices).solver().memoized();
        for reach in 1..60 {
            let state = (
                rng.u8(..reach),
                rng.i32(-3..=3) * i32::from(reach),
                rng.bool(),
            );
            assert_eq!(solver.value_at(state), Ok(brute(&state)), "{state:?}");
        }
        assert!(solver.__took(Path::Array));
    }
}

#[test]
fn both_tables_widen_for_larger_totals() {
    game! {
        struct Climb(stride: u64, sign: i64);
        state: at: u64;
        let n = at / stride;
        moves: for k in [1_u64, 3] if k <= n => at - k * stride;
        gain: (sign << (n / 16), k as i64);
        goal: totals;
    }
    for (stride, sign) in [(1, 1), (1, -1), (1 << 40, 1), (1 << 40, -1)] {
        let mut brute = recurrence(|n: u64, value| {
            let worths = [1, 3].into_iter().filter(|&k| k <= n).map(|k| {
                let (theirs, mine): (i64, i64) = value(n - k);
                ((sign << (n / 16)) + mine, k as i64 + theirs)
            });
            worths
                .max_by_key(|&(mine, theirs)| (mine, -theirs))
                .unwrap_or((0, 0))
        });
        let mut solver = Climb::new(stride, sign).solver().memoized();
        for n in (0..800).step_by(9).chain(0..800) {
            let totals = solver.value_at(n * stride).unwrap();
            assert_eq!((totals.mover, totals.opponent), brute(&n), "{n}");
        }
        assert_eq!(solver.__took(Path::Array), stride == 1);
    }
}

#[test]
fn keys_with_a_small_known_range_get_an_array_at_once() {
    game! {
        struct Typed;
        state: (a: u8, b: i8);
        moves: if a == 1 => (0, b);
        plan: memoized;
    }
    game! {
        struct Declared(most: usize);
        state: (a in 0..=most, b: bool);
        moves: if a == 1 => (0, b);
        terminal: forever => draw;
    }
    let mut solver = Typed::new().solver();
    assert_eq!(solver.value_at((1, -128)), Ok(Outcome::Win));
    assert!(solver.__took(Path::Array));
    for (most, is_small) in [(1000, true), (1 << 30, false), (usize::MAX, false)] {
        let mut solver = Declared::new(most).solver();
        assert_eq!(solver.value_at((1, true)), Ok(Outcome::Win));
        assert_eq!(solver.__took(Path::Array), is_small);
    }
}

#[test]
fn a_cycle_of_any_length_is_named_from_where_it_starts() {
    game! {
        struct Round(tail: u64, length: u64);
        state: n: u64;
        moves: stop if n % 2 == 0 => end(0), back if n + 1 == tail + length => tail, on if n + 1 < tail + length => n + 1;
        gain: 1;
    }
    for (tail, length) in [(0, 1), (3, 2), (5000, 1), (1, 7000), (40_000, 30_000)] {
        for limit in [tail + length + 1, u64::MAX] {
            let mut solver = Round::new(tail, length)
                .solver()
                .memoized()
                .position_limit(limit);
            let error = solver.value_at(0).unwrap_err().to_string();
            let last = tail + length - 1;
            assert!(error.starts_with("`tail`"), "{error}");
            assert!(
                error.contains(&format!("n = {last}: the move closes a cycle, {tail} -> ")),
                "{error}"
            );
        }
    }
}
