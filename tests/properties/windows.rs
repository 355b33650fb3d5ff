//! Sliding windows, in the spellings that should get them.

use crate::agree::{agree, on_every_cpu};
use crate::brute::{best_totals, least_absent, recurrence, win_if};
use crate::scores::row;
use gamedp::__private::Path;
use gamedp::{ErrorKind, Nimber, Outcome, Rules, Totals, game};

/// Asserts that the first of `states` takes a window, and that all of them agree with `brute`.
#[track_caller]
fn slides<G: Rules>(
    game: impl Fn() -> G,
    states: Vec<G::State>,
    mut brute: impl FnMut(&G::State) -> G::Value,
) {
    let plan = game().plan().to_string();
    assert!(
        plan.contains("sliding window:") && !plan.contains("blocked"),
        "{plan}"
    );
    // Last to first, so that the recursion of `brute` stays shallow.
    states.iter().rev().for_each(|state| _ = brute(state));
    on_every_cpu(
        &plan,
        &game,
        states[0].clone(),
        brute(&states[0]),
        &[Path::Window],
    );
    agree(&plan, game, states, brute);
}

fn front(xs: &[i64], least: usize, most: usize) -> Vec<i128> {
    let mut values = vec![0; xs.len() + 1];
    for i in (0..xs.len()).rev() {
        let worth = |to: usize| xs[i..to].iter().map(|&x| i128::from(x)).sum::<i128>() - values[to];
        values[i] = (i + least..=xs.len().min(i.saturating_add(most)))
            .map(worth)
            .max()
            .unwrap_or(0);
    }
    values
}

#[test]
fn taking_from_the_front_in_any_spelling() {
    macro_rules! spelling {
        ($state:expr, { $($rules:tt)* }) => {{
            game! { $($rules)* }
            for (least, most) in [(1, 5), (1, 17), (3, 64), (1, usize::MAX / 4)] {
                let xs = row(300, -1000..=1000);
                let (values, state): (_, fn(usize) -> _) = (front(&xs, least, most), $state);
                let states: Vec<_> = (0..=300).step_by(23).map(state).collect();
                let index = |own: &_| (0..=300).position(|i| state(i) == *own).unwrap();
                slides(|| G::new(&xs, least, most), states, |own| values[index(own)] as i64);
            }
        }};
    }
    spelling!(|i| i, {
        struct G(xs: &[i64], least: usize, most: usize);
        state: i in 0..=xs.len();
        moves: for k in least..=most => try i + k;
        gain: sum(xs[i..i + k]);
    });
    spelling!(|i| i, {
        struct G(xs: &[i64], least: usize, most: usize);
        state: i;
        moves: for to in i + least..=(i + most).min(xs.len()) => to;
        gain: sum(xs[i..]) - sum(xs[to..]);
    });
    spelling!(|i| i, {
        struct G(xs: &[i64], least: usize, most: usize);
        state: i;
        moves: for k in 1.. while k <= most && i + k <= xs.len() if k >= least => i + k;
        gain: sum(xs[i..i + k]);
    });
    spelling!(|i| 300 - i as u32, {
        struct G(xs: &[i64], least: usize, most: usize);
        let n = xs.len();
        state: left: u32;
        let at = n - left as usize;
        moves: for k in (least..most + 1).rev() => try left - k;
        gain: sum(xs[at..at + k]);
    });
}

game! {
    struct Front(xs: &[i64], most: usize);
    state: i in 0..=xs.len();
    moves: for k in 1..=most => try i + k;
    gain: sum(xs[i..i + k]);
}

#[test]
fn scores_near_the_limits_are_exact_or_an_error() {
    for scale in [
        i64::from(i32::MAX),
        i64::MAX / 400,
        i64::MAX / 30,
        i64::MAX / 4,
    ] {
        for xs in [
            row(300, -scale..=scale),
            row(300, 0..=scale),
            row(300, -scale..=0),
        ] {
            let (value, searched) = (
                Front::new(&xs, 9).value_at(0),
                Front::new(&xs, 9).solver().memoized().value_at(0),
            );
            match value {
                Ok(value) => assert_eq!(i128::from(value), front(&xs, 1, 9)[0]),
                Err(ref error) => assert_eq!(error.kind(), ErrorKind::Arithmetic),
            }
            assert!(searched.is_err() || value == searched, "{scale}");
        }
    }
}

#[test]
fn a_fault_inside_a_window_is_reported() {
    game! {
        struct Short(xs: &[i64], n: usize);
        state: i in 0..=n;
        moves: for k in 1..=40 => try i + k;
        gain: sum(xs[i..i + k]);
    }
    game! {
        struct Unguarded;
        state: n;
        moves: for k in 1..=40 if n > 38 => n - k;
        gain: k;
    }
    game! {
        struct Wrapping;
        state: n;
        moves: for k in 1..=n => n - (k as u8 as usize).max(1);
        gain: n % 7;
    }
    assert_eq!(
        Short::new(&row(299, 0..=9), 300)
            .value_at(0)
            .unwrap_err()
            .kind(),
        ErrorKind::Index
    );
    assert_eq!(
        Unguarded::new().value_at(500).unwrap_err().kind(),
        ErrorKind::Edge
    );
    let brute = recurrence(|n: usize, value| {
        (1..=n.min(255))
            .map(|k| (n % 7) as i64 - value(n - k))
            .max()
            .unwrap_or(0)
    });
    agree("wrapping", Wrapping::new, (0..600).step_by(50), brute);
}

#[test]
fn a_choice_in_the_target_gives_two_windows() {
    game! {
        struct Doubling(xs: &[i64]);
        let n = xs.len();
        state: (i, m);
        moves: for x in 1..=2 * m if i + x <= n => (i + x, m.max(x));
        gain: sum(xs[i..i + x]);
        goal: totals;
    }
    for n in [33, 50] {
        let xs = row(n, -9..=9);
        let brute = recurrence(|(i, m): (usize, usize), value| {
            best_totals((1..=(2 * m).min(n - i)).map(|x| {
                let next: Totals = value((i + x, m.max(x)));
                (xs[i..i + x].iter().sum::<i64>() + next.opponent, next.mover)
            }))
        });
        slides(
            || Doubling::new(&xs),
            vec![(0, 1), (0, 7), (5, 2), (20, 30), (n, 1)],
            brute,
        );
    }
}

#[test]
fn strides_gaps_endings_and_extra_moves() {
    game! {
        struct Mixed(xs: &[i64]);
        state: (n, last in 0..=20);
        moves:
            pairs for k in 1..=20 if k != last => if 2 * k > n { end(n) } else { (n - 2 * k, k) },
            repeat for k in 1..=n / 3 => again((n - 3 * k, last)),
            single if n > 0 => (n - 1, 0);
        gain: pairs => 5, repeat => xs[n - 3 * k] - k, single => xs[n];
        terminal: n == 17 => 40;
    }
    let xs = row(101, -30..=30);
    let brute = recurrence(|(n, last): (usize, usize), value| {
        let mut worths: Vec<i64> = Vec::new();
        for k in (1..=20).filter(|&k| k != last) {
            worths.push(if 2 * k > n {
                5 + n as i64
            } else {
                5 - value((n - 2 * k, k))
            });
        }
        worths.extend((1..=n / 3).map(|k| xs[n - 3 * k] - k as i64 + value((n - 3 * k, last))));
        worths.extend((n > 0).then(|| xs[n] - value((n - 1, 0))));
        if n == 17 {
            40
        } else {
            worths.into_iter().max().unwrap()
        }
    });
    slides(
        || Mixed::new(&xs),
        (0..=100).rev().step_by(9).map(|n| (n, n % 21)).collect(),
        brute,
    );
}

#[test]
fn an_interval_that_jumps_about() {
    game! {
        struct Jumps(low: &[usize], high: &[usize]);
        state: n in 0..low.len();
        moves: for k in low[n]..=high[n] if k > 0 => try n - k;
        goal: grundy;
    }
    let [low, high] = [0..=6, 4..=90].map(|range| {
        row(400, range)
            .into_iter()
            .map(|x| x as usize)
            .collect::<Vec<_>>()
    });
    let brute = recurrence(|n: usize, value| {
        Nimber(least_absent(
            (low[n].max(1)..=high[n].min(n))
                .map(|k| value(n - k))
                .map(|own: Nimber| own.0),
        ))
    });
    let game = || Jumps::new(&low, &high);
    assert!(game().plan().to_string().contains("sliding window:"));
    let mut solver = game().solver();
    assert!(solver.value_at(399).is_ok() && solver.__took(Path::Window));
    agree("jumps", game, (0..400).step_by(19), brute);
}

#[test]
fn a_queen_with_a_limited_reach() {
    game! {
        struct Values(most: usize);
        state: (a, b);
        moves: for (x, y) in [(1, 0), (0, 1), (1, 1)] for k in 1..=most => try (a - k * x, b - k * y);
        goal: grundy;
    }
    game! {
        struct Misere(most: usize);
        state: (a, b);
        moves: for (x, y) in [(1, 0), (0, 1), (1, 1)] for k in 1..=most => try (a - k * x, b - k * y);
        terminal: (a, b) == (9, 4) => draw, stuck => win;
    }
    for most in [5, 11, 70] {
        let targets = move |(a, b): (usize, usize)| {
            let rays = (1..=most).flat_map(|k| [(k, 0), (0, k), (k, k)]);
            rays.filter(move |&(x, y)| x <= a && y <= b)
                .map(move |(x, y)| (a - x, b - y))
        };
        let states = vec![(40, 45), (3, 60), (60, 2), (20, 20), (0, 0)];
        let brute = recurrence(|at, value| {
            Nimber(least_absent(
                targets(at).map(value).map(|own: Nimber| own.0),
            ))
        });
        slides(|| Values::new(most), states.clone(), brute);
        let brute = recurrence(|at, value| match targets(at).map(value).min() {
            _ if at == (9, 4) => Outcome::Draw,
            Some(Outcome::Draw) => Outcome::Draw,
            worst => win_if(worst != Some(Outcome::Win)),
        });
        slides(|| Misere::new(most), states, brute);
    }
}

#[test]
fn the_plan_names_what_blocks_a_window() {
    game! {
        struct Squared;
        state: n;
        moves: take for k in 1..=n => n - k;
        gain: k * k;
    }
    game! {
        struct Odd;
        state: n;
        moves: take for k in 1..=n if k.count_ones() == 2 => n - k;
        gain: k;
    }
    assert!(
        Squared::new()
            .plan()
            .to_string()
            .contains("no sliding window for `take`, because the gain `k * k` mixes")
    );
    assert!(
        Odd::new()
            .plan()
            .to_string()
            .contains("no sliding window for `take`, because `k.count_ones()`")
    );
}
