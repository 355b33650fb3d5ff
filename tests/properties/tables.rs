//! Tables of many shapes, under every goal and with scores of every size.

use crate::agree::{assert_uses, fails_like_the_search, in_any_order, up_to};
use crate::brute::{best_margin, best_outcome, best_totals, nimber, recurrence};
use crate::scores::row;
use gamedp::__private::Path;
use gamedp::{ErrorKind, Nimber, Outcome, Totals, game};

/// Scores that fit 16 bits, that outgrow 16 or 32 bits during a fill, and that need 64 from the start.
const SCALES: [i64; 6] = [9, 3000, 30_000, 1 << 27, 1 << 31, 1 << 45];

/// Scores of one sign at every other place make the margins grow steadily.
fn scores(n: usize, scale: i64) -> [Vec<i64>; 2] {
    let mut lopsided = row(n, 0..=scale);
    lopsided.iter_mut().step_by(2).for_each(|x| *x = -*x);
    [row(n, -scale..=scale), lopsided]
}

#[test]
fn short_takes_from_the_front() {
    game! {
        struct Front(xs: &[i64]);
        state: i in 0..=xs.len();
        moves: take for k in 1..=3 => try i + k;
        gain: sum(xs[i..i + k]);
    }

    let n = 2500;
    for xs in SCALES.into_iter().flat_map(|scale| scores(n, scale)) {
        let mut values = vec![0; n + 1];
        for i in (0..n).rev() {
            let take = |j: usize| xs[i..j].iter().sum::<i64>() - values[j];
            values[i] = best_margin((i + 1..=n.min(i + 3)).map(take));
        }
        let states = (0..=n).rev().step_by(250);
        in_any_order(|| Front::new(&xs), states, |&i| values[i], &[Path::Table]);
    }
}

#[test]
fn near_and_far_steps_with_extra_turns_under_totals() {
    game! {
        struct Hops(xs: &[i64], far: usize);
        state: n;
        moves:
            step if n >= 1 => if xs[n] % 3 == 0 { again(n - 1) } else { n - 1 },
            hop for k in [2, far] if k <= n && xs[n - k] != 0 => n - k;
        gain: step => xs[n], hop => (xs[n - k], 1);
        goal: totals;
    }

    for (far, scale) in [1, 7, 64, 127, 129, 700].into_iter().zip(SCALES) {
        let xs = row(2301, -scale..=scale);
        let mut values: Vec<Totals> = Vec::new();
        for (n, &x) in xs.iter().enumerate() {
            let step = values.last().map(|next| match x % 3 {
                0 => (x + next.mover, next.opponent),
                _ => (x + next.opponent, next.mover),
            });
            let hops = [2, far].into_iter().filter_map(|k| n.checked_sub(k));
            let hops = hops.filter(|&m| xs[m] != 0);
            let hops = hops.map(|m| (xs[m] + values[m].opponent, 1 + values[m].mover));
            values.push(best_totals(hops.chain(step)));
        }
        let states = (0..=2300).step_by(230);
        in_any_order(
            || Hops::new(&xs, far),
            states,
            |&n| values[n],
            &[Path::Table],
        );
    }
}

#[test]
fn a_grid_of_nested_inputs() {
    game! {
        struct Walk(grid: &[Vec<i64>]);
        state: (r, c);
        moves: up if r > 0 => (r - 1, c), left for k in 1..=2 if k <= c && grid[r][c - k] % 7 != 0 => (r, c - k);
        gain: up => grid[r - 1][c], left => grid[r][c - k];
    }

    for (scale, corner) in SCALES
        .into_iter()
        .zip([(47, 47), (16, 200), (130, 20)].repeat(2))
    {
        let cells = row((corner.0 + 1) * (corner.1 + 1), -scale..=scale);
        let mut grid: Vec<Vec<i64>> = cells.chunks(corner.1 + 1).map(<[_]>::to_vec).collect();
        let brute = recurrence(|(r, c): (usize, usize), value| {
            let left = (c.saturating_sub(2)..c).map(|c| (r, c));
            let left = left.filter(|&(r, c)| grid[r][c] % 7 != 0);
            let targets = left.chain(r.checked_sub(1).map(|r| (r, c)));
            best_margin(targets.map(|(r, c)| grid[r][c] - value((r, c))))
        });
        in_any_order(|| Walk::new(&grid), up_to(corner), brute, &[Path::Table]);

        grid[corner.0 / 2].pop();
        let kinds = fails_like_the_search(|| Walk::new(&grid), up_to(corner));
        assert!(kinds.contains(&Some(ErrorKind::Index)));
    }
}

#[test]
fn a_maze_with_draws() {
    game! {
        struct Maze(cells: &[i64], width: usize);
        state: (r, c);
        moves: go for (dr, dc) in [(1, 0), (0, 1), (1, 1), (0, 3)]
            if dr <= r && dc <= c && cells[(r - dr) * width + c - dc] > 3 => (r - dr, c - dc);
        terminal: cells[r * width + c] == 20 => draw, stuck => win;
    }

    for corner in [(50, 63), (9, 300), (140, 17)] {
        let width = corner.1 + 1;
        let cells = row((corner.0 + 1) * width, 0..=20);
        let brute = recurrence(|(r, c): (usize, usize), value| {
            let open = [(1, 0), (0, 1), (1, 1), (0, 3)]
                .into_iter()
                .filter_map(|(dr, dc)| r.checked_sub(dr).zip(c.checked_sub(dc)))
                .filter(|&(r, c)| cells[r * width + c] > 3);
            match cells[r * width + c] {
                20 => Outcome::Draw,
                _ if open.clone().count() == 0 => Outcome::Win,
                _ => best_outcome(open.map(value)),
            }
        });
        in_any_order(
            || Maze::new(&cells, width),
            up_to(corner),
            brute,
            &[Path::Table],
        );
    }
}

#[test]
fn a_terminal_entry_beside_stuck_keeps_its_errors() {
    game! {
        struct Traps(xs: &[i64]);
        state: (a, b);
        moves: try (a - 1, b), try (a, b - 3);
        terminal: xs[a * b] == 20 => draw, stuck => win;
    }

    let xs = row(60 * 60, 0..=20);
    let kinds = fails_like_the_search(|| Traps::new(&xs), [(59, 60), (60, 60)]);
    assert_eq!(kinds, [None, Some(ErrorKind::Index)]);
}

#[test]
fn a_loop_over_the_cuts_of_an_interval() {
    game! {
        struct Cut(xs: &[i64]);
        state: (i, j);
        moves: left for k in i + 1..j => (i, k), right for k in i + 1..j => (k, j);
        gain: left => sum(xs[k..j]) + (k - i) * (j - k), right => xs[k] - xs[i] + (k - i) * (j - k);
    }

    let n = 50;
    for xs in SCALES.map(|scale| row(n, -scale..=scale)) {
        let brute = recurrence(|(i, j): (usize, usize), value| {
            best_margin((i + 1..j).map(|k| {
                let left: i64 = xs[k..j].iter().sum::<i64>() - value((i, k));
                left.max(xs[k] - xs[i] - value((k, j))) + ((k - i) * (j - k)) as i64
            }))
        });
        let states = [(3, 3), (20, 25), (0, 17), (30, n), (4, 45), (0, n)];
        in_any_order(|| Cut::new(&xs), states, brute, &[Path::Table]);
    }
}

#[test]
fn splits_with_one_part_in_the_row() {
    game! {
        struct Chocolate;
        state: (a, b);
        moves:
            across for k in 1..a => split((k, b), (a - k - 1, b)),
            along for k in 1..=3 if 2 * k <= b => split((a, b - 2 * k), (a / 2, k));
    }
    game! {
        struct Strip(xs: &[i64]);
        state: (i, j);
        moves: cut for k in i..j if xs[k] != 0 => split((i, k), (k + 1, j));
    }

    let brute = recurrence(|(a, b): (usize, usize), value| {
        let across = (1..a).map(|k| [(k, b), (a - k - 1, b)]);
        let along = (1..=3.min(b / 2)).map(|k| [(a, b - 2 * k), (a / 2, k)]);
        nimber(across.chain(along).map(|[x, y]| value(x) ^ value(y)))
    });
    in_any_order(Chocolate::new, up_to((30, 70)), brute, &[]);

    let xs = row(70, 0..=2);
    let brute = recurrence(|(i, j): (usize, usize), value| -> Nimber {
        let cuts = (i..j).filter(|&k| xs[k] != 0);
        nimber(cuts.map(|k| value((i, k)) ^ value((k + 1, j))))
    });
    let states = [(3, 3), (20, 25), (0, 17), (30, 70), (4, 65), (0, 70)];
    in_any_order(|| Strip::new(&xs), states, brute, &[Path::Table]);
}

#[test]
fn nimbers_that_outgrow_a_word() {
    game! {
        struct Guarded(xs: &[i64]);
        state: (a, b);
        moves: take for k in 1..=a if xs[k] != 0 => (a - k, b), step if b > 0 => (a, b - 1);
        goal: grundy;
    }

    let xs = row(161, 0..=200);
    let brute = recurrence(|(a, b): (usize, usize), value| {
        let takes = (1..=a).filter(|&k| xs[k] != 0).map(|k| (a - k, b));
        nimber(takes.chain(b.checked_sub(1).map(|b| (a, b))).map(value))
    });
    in_any_order(
        || Guarded::new(&xs),
        up_to((160, 17)),
        brute,
        &[Path::Table],
    );
}

#[test]
fn arithmetic_that_fails_in_one_cell_is_still_an_error() {
    game! {
        struct Ratio(xs: &[i16], ys: &[i16]);
        state: (a, b);
        moves: first if a > 0 && xs[a] + ys[b] != 3 => (a - 1, b), second if b > 0 => (a, b - 1);
        gain: first => 1000 / xs[a], second => (xs[a] * ys[b]) as i64;
    }

    for (x, y) in [(0, 1), (i16::MAX, 1), (200, 200), (i16::MIN, -1)] {
        let (mut xs, mut ys) = (vec![1; 70], vec![1; 70]);
        (xs[60], ys[55]) = (x, y);
        let states = [(59, 69), (69, 54), (69, 69), (59, 50)];
        let kinds = fails_like_the_search(|| Ratio::new(&xs, &ys), states);
        assert_eq!((kinds[0], kinds[2]), (None, Some(ErrorKind::Arithmetic)));
    }
}

#[test]
fn values_at_the_ends_of_each_width() {
    game! {
        struct Ends(xs: &[i64], prize: i64);
        state: n;
        moves: step if n > 0 => n - 1, stay if n > 8 && xs[n] < 0 => again(n - 9), quit if xs[n] == 7 => end(prize);
        gain: step => xs[n], stay => xs[n], quit => 0;
        terminal: xs[n] == 5 => prize;
    }

    let mut xs = vec![0; 2200];
    (xs[1000], xs[1500], xs[1600], xs[1700], xs[2100]) = (5, -1, 1, 7, 1);
    for bits in [7, 14, 15, 30, 31, 62, 63] {
        let edge = i64::MAX >> (63 - bits);
        for prize in [edge, edge - 1, -edge, -edge - 1] {
            let states = [999, 1000, 1001, 1500, 1601, 1700, 2198, 2199];
            let kinds = fails_like_the_search(|| Ends::new(&xs, prize), states);
            assert!(bits == 63 || kinds == [None; 8]);
        }
    }
}

#[test]
fn steps_from_the_inputs_may_be_zero_or_negative() {
    game! {
        struct Listed(steps: &[(i32, i32)]);
        state: (a: i32 in -20..=40, b: i32 in -30..=30);
        moves: go for &(x, y) in steps => try (a - x, b - y);
        gain: a * y - b;
    }

    let states = [(-20, -30), (0, 0), (40, 30), (39, -7)];
    for (last, kind) in [
        ((0, 1), None),
        ((1, -4), None),
        ((-1, 5), None),
        ((90, 0), None),
        ((0, 0), Some(ErrorKind::Cycle)),
    ] {
        let steps = [(1, 0), (2, 3), last];
        assert_eq!(
            fails_like_the_search(|| Listed::new(&steps), states)[2],
            kind
        );
    }
}

#[test]
fn a_while_that_may_hold_again_and_a_cast_that_wraps() {
    game! {
        struct Walls(xs: &[i64]);
        state: (a, b);
        moves:
            slide for k in 1..=a while xs[a - k + b] != 0 => (a - k, b),
            step if b > 0 => (a, b - 1);
        gain: slide => (a * b) as u8, step => xs[b] / 2 - xs[a] % 3;
    }

    let xs = row(130, -4..=4);
    let brute = recurrence(|(a, b): (usize, usize), value| {
        let step = (b > 0).then(|| xs[b] / 2 - xs[a] % 3 - value((a, b - 1)));
        let slides = (0..a).rev().take_while(|to| xs[to + b] != 0);
        best_margin(
            slides
                .map(|to| (a * b % 256) as i64 - value((to, b)))
                .chain(step),
        )
    });
    in_any_order(|| Walls::new(&xs), up_to((60, 60)), brute, &[Path::Table]);
}

#[test]
fn a_loop_to_one_target_is_not_listed_for_its_row_as_well() {
    game! {
        struct Leap(n: usize, least: usize);
        state: (a, b in 0..=n);
        moves:
            leap for k: usize in 1..=4 for _j in least..=3 if b > 6 => try (a - k, n - k.isqrt() + 2),
            step for k in (1..3).chain([]) if k <= a => (a - k, b);
    }
    let brute = recurrence(|(a, b): (usize, usize), value| {
        let leap = (b > 6 && a >= 4).then(|| (a - 4, 18));
        let steps = (1..=a.min(2)).map(|k| (a - k, b));
        best_outcome(steps.chain(leap).map(value))
    });
    in_any_order(|| Leap::new(18, 0), up_to((20, 18)), brute, &[Path::Table]);
}

#[test]
fn a_running_best_for_each_ray_of_a_queen() {
    game! {
        struct Queen(board: &[Vec<i64>], exits: &[i64]);
        state: (r, c);
        moves:
            up for k in 1..=r => (r - k, c),
            left for to in 0..c => (r, to),
            slant for k in 1..=r.min(c) => again((r - k, c - k));
        gain: up => board[r - k][c], left => board[r][to] - board[r][c], slant => k;
        terminal: exits[r + c] % 7 == 0 && r % 3 == 0 => exits[r + c];
    }

    let corner = (40, 150);
    for scale in SCALES {
        let cells = row((corner.0 + 1) * (corner.1 + 1), -scale..=scale);
        let board: Vec<Vec<i64>> = cells.chunks(corner.1 + 1).map(<[_]>::to_vec).collect();
        let exits = row(corner.0 + corner.1 + 1, -scale..=scale);
        let brute = recurrence(|(r, c): (usize, usize), value| {
            if exits[r + c] % 7 == 0 && r % 3 == 0 {
                return exits[r + c];
            }
            let mut worths = Vec::new();
            worths.extend((0..r).map(|to| board[to][c] - value((to, c))));
            worths.extend((0..c).map(|to| board[r][to] - board[r][c] - value((r, to))));
            worths.extend((1..=r.min(c)).map(|k| k as i64 + value((r - k, c - k))));
            best_margin(worths)
        });
        let game = || Queen::new(&board, &exits);
        assert_uses(&game(), "running best");
        in_any_order(game, up_to(corner), brute, &[Path::Window]);
    }
}
