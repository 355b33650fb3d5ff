//! A set of nimbers per line, for the moves of a rook or a queen.

use crate::agree::{agree, on_every_cpu};
use crate::brute::{least_absent, recurrence};
use gamedp::__private::Path;
use gamedp::{ErrorKind, Nimber, Rules, game};

/// The values of a board, where a move goes any distance along one of `directions`, and `over` ends the game.
fn board(
    width: i64,
    directions: &[(i64, i64)],
    over: fn(i64, i64) -> bool,
) -> impl FnMut(&(i64, i64)) -> Nimber {
    recurrence(move |(a, b): (i64, i64), value| {
        let ray = |&(x, y): &(i64, i64)| {
            (1..)
                .map(move |k| (a - k * x, b - k * y))
                .take_while(|at| at.0 >= 0 && (0..width).contains(&at.1))
        };
        let values = directions
            .iter()
            .flat_map(ray)
            .map(value)
            .map(|own: Nimber| own.0);
        Nimber(if over(a, b) { 0 } else { least_absent(values) })
    })
}

const QUEEN: [(i64, i64); 3] = [(1, 0), (0, 1), (1, 1)];

#[track_caller]
fn takes_rays<G: Rules<Value = Nimber>>(
    game: impl Fn() -> G,
    state: impl Fn(i64, i64) -> G::State,
    corners: &[(i64, i64)],
    mut brute: impl FnMut(&(i64, i64)) -> Nimber,
) {
    let plan = game().plan().to_string();
    assert!(plan.contains("sliding window"), "{plan}");
    for &(a, b) in corners {
        (0..=a).for_each(|a| (0..=b).for_each(|b| _ = brute(&(a, b))));
        on_every_cpu(&plan, &game, state(a, b), brute(&(a, b)), &[Path::Window]);
    }
    let points: Vec<(i64, i64)> = (0..=24)
        .step_by(6)
        .flat_map(|a| [(a, 17), (a, 24 - a)])
        .collect();
    let point = |own: &G::State| *points.iter().find(|at| state(at.0, at.1) == *own).unwrap();
    agree(
        &plan,
        game,
        points.iter().map(|at| state(at.0, at.1)),
        |own| brute(&point(own)),
    );
}

#[test]
fn a_queen_in_any_spelling() {
    let mut brute = board(i64::MAX, &QUEEN, |_, _| false);
    // Around a word of 64 values, and on thin boards.
    let corners = [
        (20, 14),
        (20, 15),
        (20, 16),
        (33, 33),
        (70, 63),
        (2, 300),
        (300, 1),
    ];
    macro_rules! spelling {
        ($state:expr, { $($rules:tt)* }) => {{
            game! { $($rules)* goal: grundy; }
            takes_rays(Game::new, $state, &corners, &mut brute);
        }};
    }
    spelling!(|a, b| (a as usize, b as usize), {
        state: (a, b);
        moves: for k in 1..=a => (a - k, b), for k in 1..=b => (a, b - k), for k in 1..=a.min(b) => (a - k, b - k);
    });
    spelling!(|a, b| (a as u32, b as u32), {
        state: (a: u32, b: u32);
        moves: for x in 0..a => (x, b), for y in (0..b).rev() => (a, y), for k in 1..=a if k <= b => (a - k, b - k);
        terminal: a == 0 && b == 0;
    });
    spelling!(|a, b| (a as u16, b as u16), {
        state: (a: u16, b: u16);
        moves: for k in 1..=a.max(b) for (x, y) in [(1, 0), (0, 1), (1, 1)] => try (a - k * x, b - k * y);
    });
    spelling!(|a, b| (a as i32, b as i32), {
        state: (a: i32, b: i32);
        moves:
            for k in 1.. while k <= a => (a - k, b),
            for k in 1.. while k <= b => (a, b - k),
            for k in 1.. while k <= a && k <= b => (a - k, b - k);
    });
    spelling!(|a, b| (400 - a as usize, 400 - b as usize), {
        state: (a, b);
        moves:
            for k in 1..=400 - a => (a + k, b),
            for k in 1..=400 - b => (a, b + k),
            for k in 1..=400 - a.max(b) => (a + k, b + k);
    });
}

#[test]
fn other_directions_and_a_terminal_edge() {
    game! {
        state: (a, b in 0..30);
        moves: for (x, y) in [(1, -1), (2, 1), (0, 2), (1, 0)] for k: i64 in 1..=1_000_000_000_000_000_000 => try (a - k * x, b - k * y);
        terminal: b == 0, a < 2;
        goal: grundy;
    }
    let brute = board(30, &[(1, -1), (2, 1), (0, 2), (1, 0)], |a, b| {
        b == 0 || a < 2
    });
    takes_rays(
        Game::new,
        |a, b| (a as usize, b as usize),
        &[(25, 29), (90, 7)],
        brute,
    );
}

#[test]
fn three_heaps_of_nim() {
    game! {
        state: (a, b, c);
        moves: for k in 1..=a => (a - k, b, c), for k in 1..=b => (a, b - k, c), for k in 0..c => (a, b, k);
        goal: grundy;
    }
    for (a, b, c) in [(9, 12, 17), (1, 2, 400), (200, 1, 0), (3, 300, 3)] {
        on_every_cpu(
            "nim",
            Game::new,
            (a, b, c),
            Nimber((a ^ b ^ c) as u32),
            &[Path::Window],
        );
    }
}

#[test]
fn a_question_beyond_the_rules_own_edge() {
    game! {
        state: (a: i64, b: i64);
        moves: for k in 1..=a => (a - k, b), for k in 1..=b => (a, b - k);
        goal: grundy;
    }
    agree(
        "negative",
        Game::new,
        [(-20, 40), (40, -20), (30, 21)],
        |&(a, b)| Nimber((a.max(0) ^ b.max(0)) as u32),
    );
}

#[test]
fn an_open_loop_still_runs_out() {
    game! {
        state: (a: u8, b: u8);
        moves: for k in 1.. while k <= a => (a - k, b), for k in 1.. while k <= b => (a, b - k);
        goal: grundy;
    }
    on_every_cpu(
        "bytes",
        Game::new,
        (254, 9),
        Nimber(254 ^ 9),
        &[Path::Window],
    );
    assert_eq!(
        Game::new().value_at((255, 9)).unwrap_err().kind(),
        ErrorKind::Arithmetic
    );
}

#[test]
fn a_thin_table_needs_no_set_for_each_short_line() {
    game! {
        state: (a, b);
        moves: for k in 1..=a => (a - k, b), for k in 1..=b => (a, b - k);
        goal: grundy;
    }
    on_every_cpu(
        "long sets",
        Game::new,
        (17, 4300),
        Nimber(17 ^ 4300),
        &[Path::Window],
    );
    for (a, b) in [(0, 30_000), (6, 30_000), (30_000, 6)] {
        assert_eq!(
            Game::new()
                .solver()
                .memory_limit(4 << 20)
                .solve_once((a, b)),
            Ok(Nimber((a ^ b) as u32))
        );
    }
}
