//! Rays beside fixed steps, intervals that jump about, and tables that grow ahead of the questions.

use crate::agree::{assert_uses, fails_like_the_search, in_any_order, up_to};
use crate::brute::{best_margin, best_outcome, nimber, recurrence};
use crate::scores::row;
use gamedp::__private::Path;
use gamedp::{ErrorKind, Outcome, game};

/// The moves of a queen that may also leap like a knight.
fn amazon((a, b): (usize, usize)) -> impl Iterator<Item = (usize, usize)> {
    let straight = (0..a)
        .map(move |a| (a, b))
        .chain((0..b).map(move |b| (a, b)));
    let leaps = [(1, 2), (2, 1), (0, 3)].into_iter();
    let steps = leaps.chain((1..=a).map(|k| (k, k)));
    straight.chain(steps.filter_map(move |(x, y)| a.checked_sub(x).zip(b.checked_sub(y))))
}

const CORNERS: [(usize, usize); 3] = [(47, 47), (17, 130), (129, 16)];

#[test]
fn rays_beside_steps() {
    macro_rules! amazon {
        ($name:ident, $($clauses:tt)*) => {
            game! {
                struct $name;
                state: (a, b);
                moves:
                    for k in 1..=a => (a - k, b),
                    for k in 1..=b => (a, b - k),
                    for k in 1..=a.min(b) => (a - k, b - k),
                    try (a - 1, b - 2), try (a - 2, b - 1), try (a, b - 3);
                $($clauses)*
            }
        };
    }
    amazon!(Nimbers, goal: grundy;);
    amazon!(Normal,);
    amazon!(Misere, terminal: stuck => win;);
    amazon!(Drawn, terminal: stuck => draw;);

    for corner in CORNERS {
        let brute = recurrence(|at, value| nimber(amazon(at).map(value)));
        in_any_order(Nimbers::new, up_to(corner), brute, &[Path::Window]);

        let ending_in = |last: Outcome| {
            recurrence(move |at, value| match at {
                (0, 0) => last,
                _ => best_outcome(amazon(at).map(value)),
            })
        };
        in_any_order(
            Normal::new,
            up_to(corner),
            ending_in(Outcome::Lose),
            &[Path::Window],
        );
        in_any_order(Misere::new, up_to(corner), ending_in(Outcome::Win), &[]);
        in_any_order(Drawn::new, up_to(corner), ending_in(Outcome::Draw), &[]);
    }
}

#[test]
fn rays_on_three_heaps() {
    game! {
        struct Piles;
        state: (a, b, c);
        moves:
            for k in 1..=a => (a - k, b, c),
            for k in 1..=c => (a, b, c - k),
            for k in 1..=b.min(c) => (a, b - k, c - k),
            try (a - 1, b - 2, c);
    }

    let brute = recurrence(|(a, b, c): (usize, usize, usize), value| {
        let single = (0..a).map(|a| (a, b, c)).chain((0..c).map(|c| (a, b, c)));
        let double = (1..=b.min(c)).map(|k| (a, b - k, c - k));
        let step = (a > 0 && b > 1).then(|| (a - 1, b - 2, c));
        best_outcome(single.chain(double).chain(step).map(value))
    });
    let states = (0..60).map(|at| (at % 7, at % 9, at + 10));
    in_any_order(Piles::new, states, brute, &[Path::Window]);
}

#[test]
fn the_mex_of_intervals_that_jump() {
    game! {
        struct Jumps(least: &[usize], most: &[usize]);
        state: n;
        moves: take for k in least[n]..=most[n] => n - k;
        goal: grundy;
    }

    let mut rng = fastrand::Rng::with_seed(2);
    for (nearest, shortest) in [(1, 0), (1, 300), (40, 0), (500, 20)] {
        let least: Vec<usize> = (0..=700).map(|_| rng.usize(1..=nearest)).collect();
        let most: Vec<usize> = (0..=700).map(|n| rng.usize(shortest.min(n)..=n)).collect();
        let mut values = Vec::new();
        for n in 0..=700 {
            values.push(nimber((least[n]..=most[n]).map(|k| values[n - k])));
        }
        let states = (0..=700).step_by(50);
        in_any_order(
            || Jumps::new(&least, &most),
            states,
            |&n| values[n],
            &[Path::Window],
        );
    }
}

#[test]
fn pairs_from_the_inputs_as_intervals() {
    game! {
        struct Spans(spans: &[(usize, usize)]);
        state: (from, to);
        moves: pick for &(l, r) in spans if from <= l && r <= to => split((from, l), (r, to));
    }

    let mut rng = fastrand::Rng::with_seed(3);
    for count in [0, 5, 40] {
        let starts = row(count, 0..=55).into_iter().map(|l| l as usize);
        let spans: Vec<_> = starts.map(|l| (l, l + rng.usize(1..12))).collect();
        let brute = recurrence(|(from, to): (usize, usize), value| {
            let inside = spans.iter().filter(|&&(l, r)| from <= l && r <= to);
            nimber(inside.map(|&(l, r)| value((from, l)) ^ value((r, to))))
        });
        let states = [(9, 3), (5, 5), (20, 40), (0, 30), (11, 60), (0, 64)];
        in_any_order(|| Spans::new(&spans), states, brute, &[Path::Table]);
    }
}

#[test]
fn a_table_that_grows_ahead_stops_at_the_end_of_the_inputs() {
    game! {
        struct Doubling(xs: &[i64]);
        state: (n, most);
        moves: take for k in 1..=most.min(n) => (n - k, 2 * k);
        gain: xs[n - 1] * k as i64;
    }

    let xs = row(70, -50..=50);
    let brute = recurrence(|(n, most): (usize, usize), value| {
        best_margin((1..=most.min(n)).map(|k| xs[n - 1] * k as i64 - value((n - k, 2 * k))))
    });
    let states = (1..=70).map(|n| (n, n - 1));
    in_any_order(|| Doubling::new(&xs), states, brute, &[Path::Table]);
}

#[test]
fn takes_from_a_list_with_a_limit() {
    game! {
        struct AtMost(takes: &[usize]);
        state: (n, most);
        moves: take for &k in takes if 0 < k && k <= n && k <= most => (n - k, 2 * k);
        gain: k * k % 7;
    }
    game! {
        struct AtLeast(takes: &[usize]);
        state: (n, least in 0..=60);
        moves: take for &k in takes if 0 < k && k <= n && 2 * least <= 3 * k => try (n - k, k);
        goal: grundy;
    }
    game! {
        struct Stopped(takes: &[usize]);
        state: (n, most);
        moves: take for &k in takes if 0 < k && k <= n && k < most => (n - k, k + 3);
        terminal: most == 40, stuck => win;
    }
    let takes = [9, 0, 1, 33, 4, 61, 2, 17, 4];
    let legal = |n: usize| takes.into_iter().filter(move |k| (1..=n).contains(k));

    let brute = recurrence(|(n, most): (usize, usize), value| {
        best_margin(legal(n.min(most)).map(|k| (k * k % 7) as i64 - value((n - k, 2 * k))))
    });
    assert_uses(&AtMost::new(&takes), "moves per row");
    in_any_order(
        || AtMost::new(&takes),
        up_to((70, 40)),
        brute,
        &[Path::Table],
    );

    let brute = recurrence(|(n, least): (usize, usize), value| {
        nimber(
            legal(n.min(60))
                .filter(|k| 2 * least <= 3 * k)
                .map(|k| value((n - k, k))),
        )
    });
    assert_uses(&AtLeast::new(&takes), "moves per row");
    in_any_order(
        || AtLeast::new(&takes),
        up_to((64, 20)),
        brute,
        &[Path::Table],
    );

    let brute = recurrence(|(n, most): (usize, usize), value| {
        let moves: Vec<usize> = legal(n).filter(|&k| k < most).collect();
        match moves[..] {
            _ if most == 40 => Outcome::Lose,
            [] => Outcome::Win,
            _ => best_outcome(moves.into_iter().map(|k| value((n - k, k + 3)))),
        }
    });
    assert_uses(&Stopped::new(&takes), "moves per row");
    in_any_order(|| Stopped::new(&takes), up_to((45, 40)), brute, &[]);
}

#[test]
fn a_move_to_any_cell_of_a_rectangle_and_one_that_fails_in_part_of_a_row() {
    game! {
        struct Corner(xs: &[i64]);
        state: (a, b);
        moves: for x in 0..a for y in 0..b => (x, y);
        gain: xs[x + y];
    }
    let xs = row(40, -99..=99);
    let brute = recurrence(|(a, b): (usize, usize), value| {
        let targets = (0..a).flat_map(|x| (0..b).map(move |y| (x, y)));
        best_margin(targets.map(|(x, y)| xs[x + y] - value((x, y))))
    });
    assert_uses(&Corner::new(&xs), "running best");
    in_any_order(|| Corner::new(&xs), up_to((18, 22)), brute, &[Path::Table]);

    let kinds = fails_like_the_search(|| Corner::new(&xs), [(5, 60), (20, 22), (5, 36), (5, 37)]);
    assert_eq!(
        kinds,
        [
            Some(ErrorKind::Index),
            Some(ErrorKind::Index),
            None,
            Some(ErrorKind::Index)
        ]
    );
}

#[test]
fn a_while_ends_each_cell_s_loop_at_its_own_turn() {
    game! {
        struct FromTop;
        state: (a in 0..37, b in 0..37);
        moves: for k in (1..=b + 2).rev() while a + k == 26 => try (a + k, k);
        gain: k + a;
        plan: bottom_up;
    }
    game! {
        struct Guarded;
        state: (a in 0..37, b in 0..37);
        moves: for k in (1..40).rev() if k <= b + 2 while a + k == 26 => try (a + k, k);
        gain: k + a;
        plan: bottom_up;
    }
    // Only the first turn can be a move, and none follows it.
    let brute = |&(a, b): &(usize, usize)| if a + b == 24 { 26 } else { 0 };
    let states = [(9, 14), (9, 15), (3, 21), (0, 36)];
    in_any_order(FromTop::new, states, brute, &[Path::Table]);
    in_any_order(Guarded::new, states, brute, &[Path::Table]);
}
