//! The rewrites that make and improve passes, with scores on both sides of what each kind of cell can hold.

use crate::agree::{CPUS, assert_uses, fails_like_the_search, in_any_order, on_every_cpu, up_to};
use crate::brute::{best_totals, nimber, recurrence, win_if};
use crate::scores::row;
use gamedp::__private::Path;
use gamedp::{ErrorKind, Nimber, Outcome, Player, Rules, Totals, game};
use std::ops::Not;

/// Rows of `n` scores. The first is tame. In the others an item or a sum crosses a limit of `i32` or `i64` cells.
fn edges(n: usize) -> Vec<Vec<i64>> {
    let mut rows = vec![row(n, -99..=99)];
    for limit in [1 << 29, 1 << 31, 1 << 61, i64::MAX] {
        let share = limit / n as i64 * 4;
        let spike = |size| (0..n).map(|i| if i == n / 2 { size } else { 1 }).collect();
        let tilted = (0..n as i64).map(|i| i % 2 * share).collect();
        rows.extend([
            row(n, -share..=share),
            tilted,
            spike(limit - 1),
            spike(-limit),
        ]);
    }
    rows
}

/// Asserts that the game uses `rewrites`, and for all `edges` gives the margins of `moves` or fails with the search.
///
/// `moves` lists each gain with its target. The last of `states` is the largest.
#[track_caller]
fn is_exact<G: Rules<Value = i64, State: Copy>>(
    game: impl Fn(&'static [i64]) -> G,
    (n, rewrites): (usize, &[&str]),
    states: &[G::State],
    moves: impl Fn(&dyn Fn(usize) -> i128, G::State) -> Vec<(i128, G::State)>,
) {
    for (case, xs) in edges(n).into_iter().enumerate() {
        let xs = &*xs.leak();
        let mut brute = recurrence(|at, value| {
            let moves = moves(&|i| xs[i].into(), at).into_iter();
            moves.map(|(gain, to)| gain - value(to)).max().unwrap_or(0)
        });
        let mut reused = CPUS.map(|cpu| game(xs).solver().__cpu(cpu));
        for &at in states {
            let answers = reused.iter_mut().map(|solver| solver.value_at(at));
            for answer in answers.chain([game(xs).value_at(at)]) {
                match answer {
                    Ok(value) => assert_eq!(i128::from(value), brute(&at), "{case} at {at:?}"),
                    Err(error) => {
                        let searched = game(xs).solver().memoized().value_at(at);
                        assert_eq!(error.kind(), ErrorKind::Arithmetic, "{case} at {at:?}");
                        assert!(searched.is_err(), "{case} at {at:?}: {error}");
                    }
                }
            }
        }

        let top = states[states.len() - 1];
        match case {
            0 => {
                rewrites.iter().for_each(|it| assert_uses(&game(xs), it));
                on_every_cpu("tame", || game(xs), top, brute(&top) as i64, &[Path::Pass]);
            }
            7 => {
                let paths = [Path::Pass, Path::WideCells];
                on_every_cpu("wide", || game(xs), top, brute(&top) as i64, &paths);
            }
            _ => {}
        }
    }
}

game! {
    struct Ends(xs: &[i64]);
    state: (i, j);
    moves: left => (i + 1, j), right => (i, j - 1);
    gain: left => xs[i], right => xs[j];
    terminal: i == j;
}

#[test]
fn fused_slices_of_a_skewed_table() {
    is_exact(
        Ends::new,
        (80, &["passes", "fused moves", "slices"]),
        &[(30, 33), (5, 70), (0, 79)],
        |x, (i, j)| match i < j {
            true => vec![(x(i), (i + 1, j)), (x(j), (i, j - 1))],
            false => vec![],
        },
    );
}

#[test]
fn a_short_window_in_locals() {
    game! {
        struct Steps(xs: &[i64]);
        state: n;
        moves: for k in 1..=3 => try n - k;
        gain: xs[n - k];
    }
    is_exact(
        Steps::new,
        (300, &["locals", "peeled edges"]),
        &[2, 40, 170, 300],
        |x, n| (1..=n.min(3)).map(|k| (x(n - k), n - k)).collect(),
    );
}

#[test]
fn a_step_round_a_ring() {
    game! {
        struct Round(xs: &[i64]);
        let n = xs.len();
        state: (left, at in 0..n);
        moves: near => try (left - 1, (at + 1) % n), far => try (left - 1, (at + 7) % n);
        gain: near => xs[at], far => xs[(at + 3) % n];
    }
    is_exact(
        Round::new,
        (50, &["ring"]),
        &up_to((45, 49)),
        |x, (left, at)| {
            let moves = [(x(at), 1), (x((at + 3) % 50), 7)].into_iter();
            let moves = moves.filter(|_| left > 0);
            moves
                .map(|(gain, by)| (gain, (left - 1, (at + by) % 50)))
                .collect()
        },
    );
}

#[test]
fn running_bests_along_rows_and_columns() {
    game! {
        struct Rook(xs: &[i64]);
        state: (a, b);
        moves: up for k in 1..=a => (a - k, b), left for k in 1..=b => (a, b - k);
        gain: up => xs[a - k], left => xs[b - k] - xs[a];
    }
    is_exact(
        Rook::new,
        (30, &["running best"]),
        &up_to((27, 29)),
        |x, (a, b)| {
            let up = (0..a).map(|to| (x(to), (to, b)));
            up.chain((0..b).map(|to| (x(to) - x(a), (a, to)))).collect()
        },
    );
}

#[test]
fn a_running_best_of_a_rectangle() {
    game! {
        struct Corner(xs: &[i64]);
        state: (n, a, b);
        moves: for i in 0..=a for j in 0..=b => try (n - 1, i, j);
        gain: xs[i] - xs[j];
    }
    let states = [(1, 2, 9), (2, 11, 3), (3, 13, 13)];
    is_exact(
        Corner::new,
        (14, &["running best"]),
        &states,
        |x, (n, a, b)| {
            let cells = (0..=a).flat_map(|i| (0..=b).map(move |j| (i, j)));
            let cells = cells.filter(|_| n > 0);
            cells.map(|(i, j)| (x(i) - x(j), (n - 1, i, j))).collect()
        },
    );
}

#[test]
fn a_window_on_the_row_before() {
    game! {
        struct Hops(xs: &[i64], most: usize);
        state: (n, i in 0..xs.len());
        moves: for to in i..=i + most if i + most < xs.len() => try (n - 1, to);
        gain: xs[to] - xs[i];
    }
    is_exact(
        |xs| Hops::new(xs, 9),
        (120, &["sliding window"]),
        &[(1, 100), (3, 115), (4, 40), (12, 0)],
        |x, (n, i)| {
            let targets = (i..=i + 9).filter(|_| n > 0 && i + 9 < 120);
            targets.map(|to| (x(to) - x(i), (n - 1, to))).collect()
        },
    );
}

#[test]
fn tiles_of_long_rows_on_any_number_of_threads() {
    game! {
        struct Drift(xs: &[i64], wage: i64);
        state: (n, i in 0..xs.len());
        moves: back => try (n - 1, i - 1), ahead => try (n - 1, i + 3), rest => try again((n - 2, i));
        gain: back => xs[i], ahead => -xs[i], rest => wage;
    }
    // Play from here passes both ends of the row.
    const START: (usize, usize) = (1300, 1200);
    const LEN: usize = 4900;
    // The last wage makes the values outgrow a narrow cell in the middle of a band.
    let cases = [
        (-99..=99, -1),
        (-1 << 40..=1 << 40, -1),
        (-1 << 24..=1 << 24, 1 << 20),
    ];
    for ((threads, cpu), (scores, wage)) in [1, 2, 3].into_iter().zip(CPUS).zip(cases) {
        let xs = row(LEN, scores);
        let mut rows = vec![vec![0; LEN]];
        for n in 1..=START.0 {
            let value = |i: usize| {
                let back = (i > 0).then(|| xs[i] - rows[n - 1][i - 1]);
                let ahead = rows[n - 1].get(i + 3).map(|next| -xs[i] - next);
                let rest = (n > 1).then(|| wage + rows[n - 2][i]);
                back.max(ahead).max(rest).unwrap()
            };
            rows.push((0..LEN).map(value).collect());
        }

        let solver = Drift::new(&xs, wage).solver();
        #[cfg(feature = "parallel")]
        let solver = solver.threads(threads);
        let mut solver = solver.__cpu(cpu);
        assert_eq!(solver.__solve_once(START), Ok(rows[START.0][START.1]));
        assert!(solver.__took(Path::Tiles), "{threads} threads");
        assert_eq!(solver.__took(Path::WideCells), threads > 1);
    }
}

#[test]
fn a_scan_skips_wins_but_no_draw_and_no_ending() {
    game! {
        struct Chancellor(marks: &[i64]);
        state: (a, b);
        moves: for k in 1..=a => (a - k, b), for k in 2..=b => (a, b - k), try (a - 1, b - 2);
        terminal: marks[a] + marks[b] == 37 => lose, marks[a] + marks[b] == 1 => draw;
    }
    let marks = row(90, 0..=20);
    let mut brute = recurrence(|(a, b): (usize, usize), value| match marks[a] + marks[b] {
        37 => Outcome::Lose,
        1 => Outcome::Draw,
        _ => {
            let jump = (a >= 1 && b >= 2).then(|| (a - 1, b - 2));
            let rays = (0..a).map(|to| (to, b)).chain((1..b).map(|to| (a, to - 1)));
            let moves = rays.chain(jump).map(|to| Outcome::not(value(to)));
            moves.max().unwrap_or(Outcome::Lose)
        }
    });
    assert_uses(&Chancellor::new(&marks), "skipped wins");
    for cpu in CPUS {
        let mut solver = Chancellor::new(&marks).solver().__cpu(cpu);
        for at in (0..90 * 90).rev().map(|cell| (cell / 90, cell % 90)) {
            assert_eq!(solver.value_at(at), Ok(brute(&at)), "{at:?}");
        }
        assert!(solver.__took(Path::Pass));
    }
}

#[test]
fn a_rectangle_of_an_earlier_level_survives_the_edges_of_the_table() {
    game! {
        struct Find(wanted: &[i64], grid: &[Vec<i64>]);
        state: (k, r, c);
        moves: for i in r..grid.len() for j in c..grid[0].len() if grid[i][j] == wanted[k] => (k + 1, i + 1, j + 1);
        terminal: k == wanted.len();
        plan: bottom_up;
    }
    let cells = row(20 * 24 + 9, 1..=30);
    let (wanted, grid) = cells.split_at(9);
    let grid: Vec<Vec<i64>> = grid.chunks(24).map(<[i64]>::to_vec).collect();
    let mut brute = recurrence(|(k, r, c): (usize, usize, usize), value| {
        let mut finds = (r..20).flat_map(|i| (c..24).map(move |j| (i, j)));
        win_if(
            k < 9
                && finds.any(|(i, j)| {
                    grid[i][j] == wanted[k] && value((k + 1, i + 1, j + 1)) == Outcome::Lose
                }),
        )
    });
    for at in [(0, 0, 0), (1, 3, 0), (4, 10, 12), (8, 19, 23)] {
        let game = || Find::new(wanted, &grid);
        on_every_cpu("find", game, at, brute(&at), &[Path::Pass, Path::Window]);
    }
}

#[test]
fn a_running_best_beside_a_gain_that_the_cell_reads() {
    game! {
        struct Leave(xs: &[i64]);
        state: (r, c);
        moves: for k in 1..=r => (r - k, c), for k in 1..=c => (r, c - k), for k in 1..=r.min(c) => (r - k, c - k);
        gain: xs[r] - xs[c];
    }
    is_exact(
        Leave::new,
        (30, &["running best"]),
        &[(0, 0), (3, 17), (29, 0), (29, 29)],
        |x, (r, c)| {
            let straight = (0..r).map(|to| (to, c)).chain((0..c).map(|to| (r, to)));
            let targets = straight.chain((1..=r.min(c)).map(|k| (r - k, c - k)));
            targets.map(|to| (x(r) - x(c), to)).collect()
        },
    );
    let kinds = fails_like_the_search(|| Leave::new(&[1; 20]), [(19, 19), (19, 20), (20, 0)]);
    assert_eq!(
        kinds,
        [None, Some(ErrorKind::Index), Some(ErrorKind::Index)]
    );
}

#[test]
fn half_of_a_table_by_parity() {
    game! {
        struct Tastes(xs: &[i64]);
        players: max high, min low;
        state: (i, j);
        moves: left => (i + 1, j), right => (i, j - 1);
        gain: left => xs[i], right => xs[j];
        terminal: i == j;
    }
    for size in [99, 1 << 28, 1 << 54] {
        let xs = row(60, -size..=size);
        let mut brute = recurrence(|(i, j, turn): (usize, usize, Player), value| {
            if i == j {
                return 0;
            }
            let other = if turn == Player::First {
                Player::Second
            } else {
                Player::First
            };
            let (left, right) = (
                xs[i] + value((i + 1, j, other)),
                xs[j] + value((i, j - 1, other)),
            );
            if turn == Player::First {
                left.max(right)
            } else {
                left.min(right)
            }
        });
        let spans = [(9, 9), (20, 41), (3, 57), (0, 59)].into_iter();
        let states = spans.flat_map(|(i, j)| [(i, j, Player::First), (i, j, Player::Second)]);
        assert_uses(&Tastes::new(&xs), "parity");
        in_any_order(|| Tastes::new(&xs), states, &mut brute, &[Path::Table]);
    }
}

#[test]
fn every_goal_has_its_lanes() {
    const STEPS: [(usize, usize); 3] = [(1, 0), (1, 2), (2, 1)];
    let targets = |(a, b): (usize, usize)| {
        let steps = STEPS
            .into_iter()
            .filter(move |step| step.0 <= a && step.1 <= b);
        steps.map(move |step| (a - step.0, b - step.1))
    };
    macro_rules! steps {
        ($xs:expr, { $($rules:tt)* }, $rule:expr) => {{
            game! { $($rules)* }
            in_any_order(|| G::new($xs), up_to((40, 60)), recurrence($rule), &[Path::Pass]);
        }};
    }
    steps!(
        40,
        {
            struct G(n: usize);
            state: (a in 0..=n, b);
            moves: try (a - 1, b), try (a - 1, b - 2), try (a - 2, b - 1);
        },
        |at, value| win_if(targets(at).any(|to| value(to) == Outcome::Lose))
    );
    steps!(
        40,
        {
            struct G(n: usize);
            state: (a in 0..=n, b);
            moves: try (a - 1, b), try (a - 1, b - 2), try (a - 2, b - 1);
            goal: grundy;
        },
        |at, value: &mut dyn FnMut(_) -> Nimber| nimber(targets(at).map(value))
    );
    for size in [9, 1 << 25, 1 << 29, 1 << 56] {
        let xs = row(61, -size..=size);
        steps!(
            &xs,
            {
                struct G(xs: &[i64]);
                state: (a, b);
                moves: try (a - 1, b), try (a - 1, b - 2), try (a - 2, b - 1);
                gain: xs[b];
                goal: totals;
            },
            |at, value: &mut dyn FnMut(_) -> Totals| {
                let after = targets(at).map(value);
                best_totals(after.map(|next| (xs[at.1] + next.opponent, next.mover)))
            }
        );
    }
}

#[test]
fn nimbers_outgrow_their_cells() {
    // With a second variable, the one-heap engine does not answer.
    game! {
        struct Nim;
        state: (n, pile in 0..1);
        moves: for k in 1..=n => (n - k, pile);
        goal: grundy;
        plan: bottom_up;
    }
    let mut solver = Nim::new().solver();
    for (n, is_wide) in [(100, false), (8192, true), (8191, true), (33_000, true)] {
        assert_eq!(solver.value_at((n, 0)), Ok(Nimber(n as u32)));
        assert_eq!(solver.__took(Path::WideCells), is_wide, "{n}");
    }
}

#[test]
fn a_fault_in_the_middle_of_a_pass_is_the_search_s() {
    let xs = row(50, -9..=9);
    let kinds = fails_like_the_search(|| Ends::new(&xs), [(0, 49), (0, 50), (20, 70), (1, 48)]);
    assert_eq!(
        kinds,
        [None, Some(ErrorKind::Index), Some(ErrorKind::Index), None]
    );
}

#[test]
fn a_graph_gets_a_table_only_while_its_arcs_lead_forward() {
    game! {
        struct Walk(next: &[Vec<usize>]);
        state: v;
        moves: for &to in &next[v] => to;
    }
    let mut rng = fastrand::Rng::with_seed(1);
    let arcs = |v: usize| {
        (0..3)
            .map(|_| v + rng.usize(1..9))
            .filter(|&to| to < 400)
            .collect()
    };
    let forward: Vec<Vec<usize>> = (0..400).map(arcs).collect();
    let mirror = |arcs: &Vec<usize>| arcs.iter().map(|to| 399 - to).collect();
    let backward: Vec<Vec<usize>> = forward.iter().rev().map(mirror).collect();

    for (next, top, path) in [(&forward, 0, Path::Table), (&backward, 399, Path::Search)] {
        let brute = recurrence(|v: usize, value| {
            win_if(next[v].iter().any(|&to| value(to) == Outcome::Lose))
        });
        in_any_order(|| Walk::new(next), [200, 150, 250, top], brute, &[path]);
    }

    let (mut cyclic, mut loose) = (forward.clone(), forward);
    (cyclic[0], cyclic[1], loose[0]) = (vec![1], vec![0], vec![400]);
    for (next, kind) in [(&cyclic, ErrorKind::Cycle), (&loose, ErrorKind::Index)] {
        assert_eq!(
            fails_like_the_search(|| Walk::new(next), [9, 0]),
            [None, Some(kind)]
        );
    }
}
