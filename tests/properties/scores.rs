//! Rows of many lengths, with scores near the limits of 32 and 64 bits.

use crate::agree::{CPUS, in_any_order, on_every_cpu, up_to};
use crate::brute::{best_margin, best_totals, least_absent, recurrence, whole_row, win_if};
use fastrand::Rng;
use gamedp::__private::Path;
use gamedp::{ErrorKind, Nimber, Totals, game};
use std::ops::RangeInclusive;

game! {
    pub struct TakeAnEnd(xs: &[i64]);
    state: (i, j);
    start: (0, xs.len() - 1);
    moves: left => (i + 1, j), right => (i, j - 1);
    gain: left => xs[i], right => xs[j];
    terminal: i == j => xs[i];
}

game! {
    struct ScoreTheRest(xs: &[i64]);
    state: (i, j);
    moves: left => (i + 1, j), right => (i, j - 1);
    gain: left => sum(xs[i + 1..=j]), right => sum(xs[i..j]);
    terminal: i == j => 0;
}

game! {
    struct KeepTotals(xs: &[i64]);
    state: (i, j);
    moves: left => (i + 1, j), right => (i, j - 1);
    gain: left => xs[i], right => xs[j];
    terminal: i == j => xs[i];
    goal: totals;
}

fn sizes() -> impl Iterator<Item = usize> {
    (1..70).chain(120..140).chain(250..270).chain([601])
}

pub fn row(n: usize, values: RangeInclusive<i64>) -> Vec<i64> {
    let mut rng = Rng::with_seed(n as u64);
    (0..n).map(|_| rng.i64(values.clone())).collect()
}

const ROLLS: &[Path] = &[Path::Table, Path::Rolling];

/// A short row has too few levels to roll.
fn paths(n: usize) -> &'static [Path] {
    if n < 32 { &[] } else { ROLLS }
}

fn take_an_end(xs: &[i64], paths: &[Path]) {
    let x = |i: usize| i128::from(xs[i]);
    let value = whole_row(xs.len(), x, |i, j, left, right| {
        (x(i) - left).max(x(j) - right)
    });
    on_every_cpu(
        "take an end",
        || TakeAnEnd::new(xs),
        (0, xs.len() - 1),
        value.try_into().unwrap(),
        paths,
    );
}

fn score_the_rest(xs: &[i64], paths: &[Path]) {
    let join = |i: usize, _, (left, rest): (i64, i64), (right, front): (i64, i64)| {
        ((rest - left).max(front - right), xs[i] + rest)
    };
    let (value, _) = whole_row(xs.len(), |i| (0, xs[i]), join);
    on_every_cpu(
        "score the rest",
        || ScoreTheRest::new(xs),
        (0, xs.len() - 1),
        value,
        paths,
    );
}

fn keep_totals(xs: &[i64], paths: &[Path]) {
    let join = |i: usize, j: usize, left: Totals, right: Totals| {
        best_totals([
            (xs[i] + left.opponent, left.mover),
            (xs[j] + right.opponent, right.mover),
        ])
    };
    let value = whole_row(
        xs.len(),
        |i| Totals {
            mover: xs[i],
            opponent: 0,
        },
        join,
    );
    on_every_cpu(
        "totals",
        || KeepTotals::new(xs),
        (0, xs.len() - 1),
        value,
        paths,
    );
}

type Check = fn(&[i64], &[Path]);

const GAMES: [Check; 3] = [take_an_end, score_the_rest, keep_totals];

#[test]
fn small_scores() {
    for n in sizes() {
        for check in GAMES {
            check(&row(n, -1000..=1000), paths(n));
        }
    }
}

#[test]
fn large_scores() {
    for n in sizes().filter(|n| n % 3 == 1) {
        for check in GAMES {
            check(&row(n, -(1 << 40)..=1 << 40), paths(n));
        }
    }
}

#[test]
fn scores_that_outgrow_32_bits() {
    for (n, sign) in [(64, 1), (131, -1), (260, 1), (261, -1)] {
        // Every gain fits in 32 bits, but the player who gets the large ones passes that about halfway.
        let large = sign * (1 << 33) / n as i64;
        let xs: Vec<i64> = row(n, -9..=9)
            .iter()
            .zip([large, 0].iter().cycle())
            .map(|(a, b)| a + b)
            .collect();
        take_an_end(&xs, ROLLS);
        keep_totals(&xs, ROLLS);
    }
}

#[test]
fn scores_at_the_limits_of_32_bits_are_exact() {
    for n in [33, 150] {
        for limit in [i64::from(i32::MAX), i64::from(i32::MIN)] {
            for check in GAMES {
                check(&row(n, limit - 2..=limit + 2), ROLLS);
                for share in [1, 2, 4] {
                    let mut xs = row(n, -2..=2);
                    xs[n / 2] = limit / share;
                    check(&xs, &[Path::Table]);
                }
            }
        }
    }
}

#[test]
fn scores_near_the_limits_of_64_bits_are_exact() {
    for n in [2, 33, 64, 260] {
        for large in [i64::MAX - 1000, i64::MIN + 1000, i64::MAX / 2] {
            let mut xs = row(n, -2..=2);
            xs[n / 2] = large;
            take_an_end(&xs, &[]);
            score_the_rest(&xs, &[]);
            keep_totals(&xs, &[]);
        }
    }
}

#[test]
fn overflow_of_64_bits_is_an_error() {
    for n in [4, 34, 130, 260] {
        // The first player can take every large pile, and together they pass the limit.
        let large = i64::MAX / (n as i64 / 2) + 1;
        let xs: Vec<i64> = [large, 0].into_iter().cycle().take(n).collect();
        for cpu in CPUS {
            let margin = TakeAnEnd::new(&xs)
                .solver()
                .__cpu(cpu)
                .solve_once((0, n - 1));
            assert_eq!(
                margin.map_err(|error| error.kind()),
                Err(ErrorKind::Arithmetic),
                "{n} piles, {cpu:?}"
            );
            let totals = KeepTotals::new(&xs)
                .solver()
                .__cpu(cpu)
                .solve_once((0, n - 1));
            assert_eq!(
                totals.map_err(|error| error.kind()),
                Err(ErrorKind::Arithmetic),
                "{n} piles, {cpu:?}"
            );
        }
    }
}

#[test]
fn outcomes_and_nimbers_on_grids() {
    game! {
        struct Wins;
        state: (a, b);
        moves: try (a - 1, b), try (a - 2, b - 1), try (a - 1, b - 3);
    }
    game! {
        struct Nimbers;
        state: (a, b);
        moves: try (a - 1, b), try (a - 2, b - 1), try (a - 1, b - 3);
        goal: grundy;
    }
    let mut table: Vec<Vec<u32>> = Vec::new();
    for a in 0..=601_usize {
        let cell = |b: usize| {
            let steps = [(1, 0), (2, 1), (1, 3)]
                .into_iter()
                .filter(|&(x, y)| x <= a && y <= b);
            least_absent(steps.map(|(x, y)| table[a - x][b - y]))
        };
        table.push((0..=601).map(cell).collect());
    }
    for b in sizes() {
        // Far from the edge `b = 0` the values ignore `b`, so `a` is large enough for play to reach it.
        let a = b / 2 + 40;
        on_every_cpu(
            "grundy grid",
            Nimbers::new,
            (a, b),
            Nimber(table[a][b]),
            paths(b),
        );
        on_every_cpu(
            "outcome grid",
            Wins::new,
            (a, b),
            win_if(table[a][b] != 0),
            paths(b),
        );
    }
}

#[test]
#[cfg(feature = "parallel")]
fn threads_share_long_rows() {
    let several = std::thread::available_parallelism().unwrap().get() > 1;
    for (n, threads) in [(4400, 2), (300, 0), (300, 1), (300, usize::MAX)] {
        let xs = row(n, -1 << 40..=1 << 40);
        let value = whole_row(
            n,
            |i| xs[i],
            |i, j, left, right| (xs[i] - left).max(xs[j] - right),
        );
        let mut solver = TakeAnEnd::new(&xs).solver().threads(threads);
        assert_eq!(solver.__solve_once((0, n - 1)), Ok(value));
        assert_eq!(solver.__took(Path::Threads), several && n > 300);
    }
}

#[test]
#[cfg(feature = "parallel")]
fn threads_share_a_single_row() {
    game! {
        struct Strip(xs: &[i64]);
        state: (left in 0..=4, at in 0..xs.len());
        moves: stay => try (left - 1, at), shift => try (left - 1, at + 1), leap => try (left - 2, at + 70_000);
        gain: stay => xs[at], _ => left;
        plan: bottom_up;
    }
    let xs = row(350_000, -1000..=1000);
    let (mut shared, mut searched) = (
        Strip::new(&xs).solver().threads(2),
        Strip::new(&xs).solver().memoized(),
    );
    for at in (0..120_000).step_by(997) {
        assert_eq!(shared.value_at((4, at)), searched.value_at((4, at)));
    }
    assert_eq!(
        shared.__took(Path::Threads),
        std::thread::available_parallelism().unwrap().get() > 1
    );
}

#[test]
fn varying_steps_and_mixed_gains() {
    game! {
        struct Halving;
        state: (a, b);
        moves: if a > 0 => (a / 2, b), try (a, b - 1);
        gain: a * b;
    }
    let brute = recurrence(|(a, b): (usize, usize), value| {
        let targets = [
            (a > 0).then_some((a / 2, b)),
            b.checked_sub(1).map(|b| (a, b)),
        ];
        best_margin(
            targets
                .into_iter()
                .flatten()
                .map(|to| (a * b) as i64 - value(to)),
        )
    });
    in_any_order(Halving::new, up_to((90, 70)), brute, &[Path::Table]);
}
