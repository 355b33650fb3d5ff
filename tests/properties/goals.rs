//! Each goal on heaps, intervals and grids, and draws on graphs.

use crate::agree::agree;
use crate::brute::{best_totals, least_absent, recurrence, win_if};
use fastrand::Rng;
use gamedp::{Nimber, Outcome, Totals, game};

fn for_seeds(test: impl Fn(&str, &mut Rng)) {
    for seed in 0..12 {
        test(&format!("seed {seed}"), &mut Rng::with_seed(seed));
    }
}

fn takes(rng: &mut Rng) -> Vec<usize> {
    (0..rng.usize(1..5)).map(|_| rng.usize(1..10)).collect()
}

/// The range is small, so that ties are common.
fn scores(rng: &mut Rng, len: usize) -> Vec<i64> {
    (0..len).map(|_| rng.i64(-4..=4)).collect()
}

fn intervals(n: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..n).flat_map(move |i| (i..n).map(move |j| (i, j)))
}

fn cells(rows: usize, columns: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..rows).flat_map(move |r| (0..columns).map(move |c| (r, c)))
}

#[test]
fn outcomes_on_heaps() {
    game! {
        struct Normal(set: &[usize]);
        state: n;
        moves: take for &k in set => try n - k;
    }
    game! {
        struct Misere(set: &[usize]);
        state: n;
        moves: take for &k in set if k <= n => n - k;
        terminal: stuck => win;
    }
    for_seeds(|case, rng| {
        let set = takes(rng);
        let brute = |stuck: bool| {
            let set = &set;
            recurrence(move |n: usize, value| {
                let next: Vec<Outcome> = set
                    .iter()
                    .filter_map(|&k| n.checked_sub(k))
                    .map(value)
                    .collect();
                win_if(if next.is_empty() {
                    stuck
                } else {
                    next.contains(&Outcome::Lose)
                })
            })
        };
        agree(case, || Normal::new(&set), 0..150, brute(false));
        agree(case, || Misere::new(&set), 0..150, brute(true));
    });
}

#[test]
fn scores_on_heaps() {
    game! {
        struct Margin(set: &[usize], xs: &[i64]);
        state: n;
        moves: take for &k in set if k <= n => if k % 3 == 0 { again(n - k) } else { n - k }, quit => end(-3);
        gain: take => xs[n - k], quit => xs[n];
    }
    game! {
        struct Both(set: &[usize], xs: &[i64]);
        state: n;
        moves: take for &k in set if k <= n => if k % 3 == 0 { again(n - k) } else { n - k };
        gain: (xs[n], xs[n - k]);
        goal: totals;
    }
    for_seeds(|case, rng| {
        let (set, xs) = (takes(rng), scores(rng, 80));
        let margin = recurrence(|n: usize, value: &mut dyn FnMut(usize) -> i64| {
            let legal = set.iter().filter(|&&k| k <= n);
            legal
                .map(|&k| xs[n - k] + value(n - k) * if k % 3 == 0 { 1 } else { -1 })
                .fold(xs[n] - 3, i64::max)
        });
        agree(case, || Margin::new(&set, &xs), 0..80, margin);
        let both = recurrence(|n: usize, value| {
            best_totals(set.iter().filter(|&&k| k <= n).map(|&k| {
                let Totals { mover, opponent } = value(n - k);
                let (mine, theirs) = if k % 3 == 0 {
                    (mover, opponent)
                } else {
                    (opponent, mover)
                };
                (xs[n] + mine, xs[n - k] + theirs)
            }))
        });
        agree(case, || Both::new(&set, &xs), 0..80, both);
    });
}

#[test]
fn nimbers_on_heaps() {
    game! {
        struct Bowl(set: &[usize]);
        state: n;
        moves: bowl for &k in set for a in 0..n => try split(a, n - k - a);
    }
    for_seeds(|case, rng| {
        let set = takes(rng);
        let mut brute = recurrence(|n: usize, value| {
            let parts = set
                .iter()
                .filter_map(|&k| n.checked_sub(k))
                .flat_map(|m| (0..=m).map(move |a| (a, m - a)));
            least_absent(parts.map(|(a, b)| value(a) ^ value(b)))
        });
        agree(case, || Bowl::new(&set), 0..40, |n| Nimber(brute(n)));
    });
}

#[test]
fn every_goal_on_intervals() {
    game! {
        struct Trim(xs: &[i64]);
        state: (i, j);
        moves: left if xs[i] >= -1 => (i + 1, j), right if xs[j] <= 1 => (i, j - 1);
        terminal: i == j => lose, stuck => win;
    }
    game! {
        struct Margin(xs: &[i64]);
        state: (i, j);
        moves: left => if xs[i] < 0 { again((i + 1, j)) } else { (i + 1, j) }, right => (i, j - 1);
        gain: left => xs[i], right => xs[j];
        terminal: i == j => xs[i];
    }
    game! {
        struct Both(xs: &[i64]);
        state: (i, j);
        moves: left => (i + 1, j), right => (i, j - 1), quit => end((1, 2));
        gain: left => (xs[i], xs[j]), right => xs[j], _ => 0;
        terminal: i == j => xs[i];
        goal: totals;
    }
    game! {
        struct Cut(xs: &[i64]);
        state: (i in 0..=xs.len(), j in i..=xs.len());
        moves: cut for k in i..j if xs[k] != 0 => split((i, k), (k + 1, j));
    }
    for_seeds(|case, rng| {
        let n = rng.usize(1..22);
        let xs = scores(rng, n);
        let trim = recurrence(|(i, j): (usize, usize), value| {
            let (left, right) = (xs[i] >= -1, xs[j] <= 1);
            let mut loses = |state| value(state) == Outcome::Lose;
            win_if(
                i < j
                    && (!(left || right)
                        || left && loses((i + 1, j))
                        || right && loses((i, j - 1))),
            )
        });
        agree(case, || Trim::new(&xs), intervals(n), trim);
        let margin = recurrence(|(i, j): (usize, usize), value| {
            if i == j {
                return xs[i];
            }
            let left: i64 = if xs[i] < 0 {
                xs[i] + value((i + 1, j))
            } else {
                xs[i] - value((i + 1, j))
            };
            left.max(xs[j] - value((i, j - 1)))
        });
        agree(case, || Margin::new(&xs), intervals(n), margin);
        let both = recurrence(|(i, j): (usize, usize), value| {
            if i == j {
                return Totals {
                    mover: xs[i],
                    opponent: 0,
                };
            }
            let (left, right): (Totals, Totals) = (value((i + 1, j)), value((i, j - 1)));
            best_totals([
                (xs[i] + left.opponent, xs[j] + left.mover),
                (xs[j] + right.opponent, right.mover),
                (1, 2),
            ])
        });
        agree(case, || Both::new(&xs), intervals(n), both);
        let mut cut = recurrence(|(i, j): (usize, usize), value| {
            least_absent(
                (i..j)
                    .filter(|&k| xs[k] != 0)
                    .map(|k| value((i, k)) ^ value((k + 1, j))),
            )
        });
        agree(
            case,
            || Cut::new(&xs),
            intervals(n + 1),
            |state| Nimber(cut(state)),
        );
    });
}

#[test]
fn every_goal_on_ranged_grids() {
    game! {
        struct Walk(h: usize, w: usize, xs: &[i64]);
        state: (r in 0..h, c in 0..w);
        moves: down => try (r + 1, c), jump => try again((r + 1, c + 2)), truce if xs[r * w + c] > 1 => end(draw);
    }
    game! {
        struct Margin(h: usize, w: usize, xs: &[i64]);
        state: (r in 0..h, c in 0..w);
        moves: down => try (r + 1, c), left => try (r, c - 1);
        gain: down => xs[r * w + c], left => 1 - xs[r * w + c];
    }
    game! {
        struct Both(h: usize, w: usize, xs: &[i64]);
        state: (r in 0..h, c in 0..w);
        moves: down => try (r + 1, c), right => try again((r, c + 1));
        gain: xs[r * w + c];
        goal: totals;
    }
    game! {
        struct Rook(h: usize, w: usize);
        state: (r in 0..h, c in 0..w);
        moves: down for k in 1..=3 => try (r + k, c), left for k in 1..=c => (r, c - k);
        goal: grundy;
    }
    for_seeds(|case, rng| {
        let (h, w) = (rng.usize(1..20), rng.usize(1..20));
        let xs = scores(rng, h * w);
        let mut walk = recurrence(
            |(r, c): (usize, usize), value: &mut dyn FnMut((usize, usize)) -> i32| {
                let down = (r + 1 < h).then(|| -value((r + 1, c)));
                let jump = (r + 1 < h && c + 2 < w).then(|| value((r + 1, c + 2)));
                down.max(jump)
                    .max((xs[r * w + c] > 1).then_some(0))
                    .unwrap_or(-1)
            },
        );
        let outcomes = [Outcome::Lose, Outcome::Draw, Outcome::Win];
        agree(
            case,
            || Walk::new(h, w, &xs),
            cells(h, w),
            |state| outcomes[(walk(state) + 1) as usize],
        );
        let margin = recurrence(
            |(r, c): (usize, usize), value: &mut dyn FnMut((usize, usize)) -> i64| {
                let down = (r + 1 < h).then(|| xs[r * w + c] - value((r + 1, c)));
                down.max((c > 0).then(|| 1 - xs[r * w + c] - value((r, c - 1))))
                    .unwrap_or(0)
            },
        );
        agree(case, || Margin::new(h, w, &xs), cells(h, w), margin);
        let both = recurrence(
            |(r, c): (usize, usize), value: &mut dyn FnMut((usize, usize)) -> Totals| {
                let gain = xs[r * w + c];
                let down = (r + 1 < h)
                    .then(|| value((r + 1, c)))
                    .map(|next| (gain + next.opponent, next.mover));
                let right = (c + 1 < w)
                    .then(|| value((r, c + 1)))
                    .map(|next| (gain + next.mover, next.opponent));
                best_totals(down.into_iter().chain(right))
            },
        );
        agree(case, || Both::new(h, w, &xs), cells(h, w), both);
        let mut rook = recurrence(|(r, c): (usize, usize), value| {
            least_absent(
                (r + 1..h.min(r + 4))
                    .map(|to| (to, c))
                    .chain((0..c).map(|to| (r, to)))
                    .map(value),
            )
        });
        agree(
            case,
            || Rook::new(h, w),
            cells(h, w),
            |state| Nimber(rook(state)),
        );
    });
}

#[test]
fn draws_on_graphs_are_what_the_fixed_point_leaves_open() {
    game! {
        struct Token(edges: &[Vec<usize>]);
        state: v;
        moves: go for &to in edges[v].iter() => to;
        terminal: forever => draw;
    }
    let mut seen = Vec::new();
    for seed in 0..150 {
        let mut rng = Rng::with_seed(seed);
        let n = rng.usize(1..25);
        let edges: Vec<Vec<usize>> = (0..n)
            .map(|_| (0..rng.usize(..4)).map(|_| rng.usize(..n)).collect())
            .collect();
        let mut values = vec![Outcome::Draw; n];
        // Each round that changes anything decides a vertex, so `n` rounds are enough.
        for (v, next) in (0..n).flat_map(|_| edges.iter().enumerate()) {
            if next.iter().any(|&to| values[to] == Outcome::Lose) {
                values[v] = Outcome::Win;
            } else if next.iter().all(|&to| values[to] == Outcome::Win) {
                values[v] = Outcome::Lose;
            }
        }
        agree(
            &format!("seed {seed}"),
            || Token::new(&edges),
            0..n,
            |&v| values[v],
        );
        seen.extend(values);
    }
    assert!(
        [Outcome::Lose, Outcome::Draw, Outcome::Win]
            .iter()
            .all(|outcome| seen.contains(outcome))
    );
}
