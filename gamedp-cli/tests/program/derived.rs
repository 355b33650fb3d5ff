//! Every step of `derive` compiles by itself, and gives the library's answers.

#![allow(clippy::type_complexity)]

use crate::run::*;
use gamedp::{Nimber, Outcome, Player, Totals};
use std::fmt::Debug;

/// A value as a step prints it.
trait Printed {
    fn printed(self) -> String;
}

impl Printed for Outcome {
    fn printed(self) -> String {
        (self.cmp(&Self::Draw) as i8).to_string()
    }
}

impl Printed for i64 {
    fn printed(self) -> String {
        self.to_string()
    }
}

impl Printed for Totals {
    fn printed(self) -> String {
        format!("{:?}", (self.mover, self.opponent))
    }
}

impl Printed for Nimber {
    fn printed(self) -> String {
        self.0.to_string()
    }
}

/// A position as Rust for a step, whose turn is a `bool`.
fn position(state: &impl Debug) -> String {
    let text = format!("{state:?}");
    text.replace("First", "false").replace("Second", "true")
}

struct Case {
    rules: &'static str,
    inputs: &'static str,
    /// Each position with the library's value. The first is small enough for plain recursion.
    answers: Vec<(String, String)>,
    /// The titles of steps that have to be there, each with a listing of its own.
    titles: &'static [&'static str],
}

macro_rules! case {
    ({ $($rules:tt)* } ($($input:expr),*) [$($state:expr),*] $titles:expr) => {{
        gamedp::game! { $($rules)* }
        let answer = |state| (position(&state), Game::new($($input),*).value_at(state).unwrap().printed());
        Case {
            rules: stringify!($($rules)*),
            inputs: stringify!($($input,)*),
            answers: vec![$(answer($state)),*],
            titles: &$titles,
        }
    }};
}

fn check(cases: &[Case]) {
    let (mut program, mut main, mut expected) = (String::new(), String::new(), String::new());
    for (index, case) in cases.iter().enumerate() {
        let steps = steps(&succeed(&["derive", "-"], case.rules));
        for title in case.titles {
            let is_it = |pair: &[Step]| pair[1].title == *title && pair[0].code != pair[1].code;
            assert!(
                steps.windows(2).any(is_it),
                "no listing for `{title}`: {steps:#?}"
            );
        }

        for (number, step) in steps.iter().enumerate() {
            let module = format!("case_{index}_step_{number}");
            program += &format!(
                "#[allow(unused_variables)] mod {module} {{\n{}\n}}\n",
                step.code
            );
            let is_last = number + 1 == steps.len();
            let is_fit = |(at, (state, _)): &(usize, &(String, String))| match number {
                0 => *at == 0,
                _ => is_last || !state.contains("000000000"),
            };
            for (_, (state, value)) in case.answers.iter().enumerate().filter(is_fit) {
                let call = format!("{module}::solve({} {state})", case.inputs);
                main += &format!("println!(\"{module} at {state}: {{:?}}\", {call});\n");
                expected += &format!("{module} at {state}: {value}\n");
            }
        }
    }
    let printed = judge(&format!("{program}fn main() {{\n{main}}}"), &[], "");
    let printed = printed.replace(": true", ": 1").replace(": false", ": -1");
    for (line, expected) in printed.lines().zip(expected.lines()) {
        assert_eq!(line, expected, "{program}");
    }
    assert_eq!(printed.lines().count(), expected.lines().count());
}

#[test]
fn games_of_scores() {
    check(&[
        case!({ struct Game(piles: &[i32]); state: (i, j); moves: left => (i + 1, j), right => (i, j - 1);
            gain: left => piles[i], right => piles[j]; terminal: i == j => piles[i]; }
            (&[3, 90, -1, 2, 40, 7, 5, 6]) [(0, 7), (2, 6), (3, 3)]
            ["Add a memo", "Fill a table", "Fill by diagonals", "Give each move a pass", "Fuse the passes", "Keep only the rows that are read"]),
        case!({ struct Game(xs: Vec<u8>); let n = xs.len(); state: (i in 0..=n, m); goal: totals;
            moves: take for x in 1..=2 * m => try (i + x, m.max(x)); gain: sum(xs[i..i + x]); }
            (vec![2, 7, 9, 4, 4, 200, 1, 8, 30]) [(0, 1), (2, 3), (9, 1), (1, 40)] ["Fill a table", "Store running totals"]),
        case!({ struct Game(xs: &[i64], most: usize); state: i in 0..=xs.len();
            moves: take for k in 1..=most => try i + k; gain: sum(xs[i..i + k]); }
            (&[1, 2, 3, -9, 5, -20, 4, 4, -1, 7], 3) [0, 4, 10] ["Shorten a loop", "Slide a window"]),
        case!({ struct Game(w: &[i64]); state: (a, b); gain: first => w[a] + k, second => 2 * k - w[b], both => 1;
            moves: first for k in 1..=a => (a - k, b), second for k in 1..=b => (a, b - k), both for k in 1..=a.min(b) => (a - k, b - k); }
            (&[3, -8, 4, 1, -5, 9, 2, 6, -7, 0]) [(3, 3), (9, 7), (0, 9), (6, 9)] ["Keep a running best"]),
        case!({ struct Game(w: &[Vec<i32>]); players: max high, min low; state: (r in 0..3, c in 0..4);
            moves: down => try (r + 1, c), right => try (r, c + 1); gain: w[r][c]; }
            (&[vec![1, -5, 3, 0], vec![4, 2, -8, 7], vec![-1, 6, 2, 9]]) [(0, 0, Player::First), (1, 0, Player::Second)] ["Fill a table"]),
        case!({ struct Game(w: &[i64]); players: min low, max high; state: (i, j); terminal: i == j => 3;
            moves: (i + 1, j), (i, j - 1); gain: w[i] - w[j]; }
            (&[5, -3, 8, 1, 9, -4, 2]) [(0, 6, Player::First), (0, 6, Player::Second), (1, 4, Player::Second)] ["Give each move a pass", "Skip half the table"]),
        case!({ players: min tester; state: (eggs, floors); gain: 1; terminal: floors == 0 => 0, eggs == 1 => floors;
            moves: drop for x in 1..=floors => worst((eggs - 1, x - 1), (eggs, floors - x)); }
            () [(2, 6), (2, 100), (3, 30)] ["Fill a table"]),
        case!({ struct Game(xs: &[i64], width: usize); state: (day, at in 0..xs.len()); terminal: day == 0; gain: xs[to];
            moves: hop for to in at..at + width => try (day - 1, to); goal: totals; }
            (&[4, -2, 7, 1, 0, -6, 3, 8, -1, 5, 2, -9], 4) [(3, 0), (8, 2), (5, 11)] ["Fill a table"]),
        case!({ struct Game(xs: &[i64], width: usize); state: (day, at); terminal: day == 0 => xs[at];
            moves: hop for k in 0..width => (day - 1, at + k); gain: k; }
            (&[4, -2, 7, 1, 0, -6, 3, 8, -1, 5, 2, -9, 6, 6, -3, 1], 4) [(2, 0), (5, 0), (3, 6)] ["Add a memo"]),
        case!({ state: (a, b); moves: cut for x in 0..a for y in 0..b => (x, y); gain: x * 3 - y; terminal: stuck => a + b; }
            () [(3, 3), (9, 12), (14, 2)] ["Keep a running best"]),
        case!({ struct Game(price: &[i32]); state: taken: u32; gain: price[k];
            moves: take for k in 0..price.len() if taken >> k & 1 == 0 => taken | 1 << k; }
            (&[4, -2, 7, 1, 9]) [0, 5, 31] ["Fill a table", "Walk the bits", "Drop the test of a bit"]),
        case!({ struct Game(a: &[Vec<i8>]); let h = a.len(); let w = a[0].len(); state: (i in 0..h, j in 0..w);
            moves: down if i + 1 < h => (i + 1, j), right if j + 1 < w => (i, j + 1); gain: down => a[i + 1][j], right => a[i][j + 1]; }
            (&[vec![1, -5, 3, 0], vec![4, 2, -8, 7], vec![-1, 6, 2, 9]]) [(0, 0), (1, 2)] ["Give each move a pass"]),
        case!({ state: x: i8 in -20..=20; moves: for d in [-3, -1] => try x + d; gain: x * d; } () [-12, 20, -20] ["Fill a table"]),
        case!({ struct Game(slices: &[i32]); state: i; moves: eat => i + 1, give => again(i + 1); goal: totals;
            gain: eat => (slices[i], 0), give => (0, slices[i]); terminal: i == slices.len(); }
            (&[141, 592, 653, 10, 21]) [0, 3] ["Keep only the rows that are read"]),
    ]);
}

#[test]
fn passes_are_written_out() {
    check(&[
        // The first cell of a row has moves already, at a constant and at a formula.
        case!({ struct Game(xs: &[i64]); state: (day, b in 3..=20); moves: for k in 1..=b + 2 => try (day - 1, k); gain: xs[k]; }
            (&[3, -8, 4, 1, -5, 9, 2, 6, -7, 0, 11, -2, 5, 5, -9, 7, 1, -4, 8, -6, 2, 10, -3, 4]) [(2, 3), (9, 4), (6, 20)] ["Keep a running best"]),
        case!({ state: (day: i32 in 0..=30, b: i32 in -2..=20); moves: for k in 0..day + b => try (day - 1, k); gain: 2 * k - b; goal: totals; }
            () [(2, 1), (9, -2), (6, 20)] ["Keep a running best"]),
        case!({ struct Game(ks: &[usize]); state: (a, b); gain: b;
            moves: for k: &usize in ks => try (a - k, b), try (a - 1, b + 1); }
            (&[2, 5]) [(6, 0), (30, 4), (0, 2)] ["Give each move a pass"]),
        case!({ players: min tester; state: (a, b); moves: if a > 1 => worst((a - 1, b), (a - 2, b + 1)); gain: b; }
            () [(5, 0), (24, 3), (1, 1)] ["Give each move a pass"]),
    ]);
}

#[test]
fn a_sum_may_stand_in_the_guard_of_an_arm() {
    check(&[
        case!({ struct Game(xs: &[i64]); state: i; terminal: i >= xs.len(); gain: xs[i];
            moves: match i { at if sum(xs[at..]) > 4 => i + 2, _ => i + 1 }; }
            (&[3, -8, 4, 1, -5, 9]) [0, 1, 4] ["Add a memo"]),
    ]);
}

#[test]
fn games_of_heaps() {
    check(&[
        case!({ state: n; moves: take for k in [1, 3, 4] => try n - k; } () [9, 0, 100, 1_000_000_000_000] ["Stop at the period"]),
        case!({ struct Game(takes: &[u64]); state: n: u64; moves: take for k in takes => try n - k; goal: grundy; }
            (&[2, 5, 7]) [12, 0, 77, 1_000_000_000_001] ["Stop at the period"]),
        case!({ state: n; moves: bowl for k in 1..=2 for a in 0..n => try split(a, n - k - a); }
            () [6, 70, 71, 1_000_000_000_003] ["Shorten a loop", "Stop at the period"]),
        case!({ state: n; moves: mark for a in 0..n => split(a.saturating_sub(1), n.saturating_sub(a + 2)); }
            () [7, 51, 52, 1_000_000_000_005] ["Stop at the period"]),
        case!({ state: n; moves: for k in [2, 3] if k <= n for a in 0..=(n - k) / 2 => split(a, n - k - a); }
            () [8, 40, 1_000_000_000_002] ["Fill a table"]),
        case!({ struct Game(most: usize); state: n; moves: for k in 1..=most => try n - k; terminal: n == 1 => lose; }
            (5) [8, 0, 1, 61, 1_000_000_000_003] ["Stop at the period"]),
        case!({ state: n; moves: try n - 1, try n - 4; terminal: stuck => win; } () [9, 0, 1_000_000_000_002] ["Stop at the period"]),
        case!({ state: n; moves: take for k in 1.. while k * k <= n => n - k * k; } () [7, 0, 300] ["Fill a table"]),
        case!({ struct Game(takes: &[usize]); state: n; moves: for &k in takes if k <= n => n - k; }
            (&[2, 3, 9]) [7, 0, 300] ["Sieve the won heaps"]),
        case!({ state: n: i32; moves: for x in 1..n if n % x == 0 => n - x; } () [9, -3, 40] ["Fill a table"]),
        case!({ state: (a, b); goal: grundy; moves: for k in 1..=a => (a - k, b), for k in 1..=b => (a, b - k), for k in 1..=a.min(b) => (a - k, b - k); }
            () [(3, 4), (12, 9), (0, 7)] ["Slide a window"]),
        case!({ state: (a, b); moves: for k in 1..=a => (a - k, b), for k in 1..=b => (a, b - k), for k in 1..=a.min(b) => (a - k, b - k); }
            () [(3, 5), (16, 26), (16, 25), (10, 6)] ["Keep a running best"]),
        case!({ struct Game(xs: &[u8]); state: (a, b); terminal: stuck => draw;
            moves: for k in 1..=a => if xs[a] % 2 == 0 { end(win) } else { (a - k, b) }, for k in 1..=b => (a, b - k); }
            (&[0, 5, 2, 7, 3, 1, 2, 5]) [(3, 2), (6, 0), (7, 9), (1, 1)] ["Slide a window"]),
        case!({ state: (a, b); terminal: stuck => draw;
            moves: for k in 1..=a => if a == k + 2 { end(win) } else { (a - k, b) }, for k in 1..=b => (a, b - k); }
            () [(3, 2), (2, 0), (2, 9), (1, 1), (8, 5)] ["Keep a running best"]),
        case!({ state: (n, cap); moves: take for k in 1..=cap.min(n) => (n - k, 2 * k); } () [(8, 7), (21, 20), (30, 29)] ["Fill a table"]),
        case!({ players: left, right; state: n; moves: small if left for k in [1, 2] => try n - k, large if right for k in [2, 3] => try n - k; }
            () [(6, Player::First), (1, Player::Second), (40, Player::Second)] ["Fill a table"]),
        case!({ state: (x in 1..=15, y in 1..=15); moves: try (x - 2, y + 1), try (x - 2, y - 1), try (x + 1, y - 2), try (x - 1, y - 2); }
            () [(5, 3), (8, 8), (15, 15), (13, 14)] ["Fill a table"]),
    ]);
}

#[test]
fn games_that_are_searched() {
    check(&[
        case!({ struct Game(max: u32, target: u32); state: (used: u32, total: u32); terminal: stuck => draw; key: u32 = used;
            moves: pick for k in 1..=max if used >> k & 1 == 0 => if total + k >= target { end(win) } else { (used | 1 << k, total + k) }; }
            (6, 17) [(0, 0), (2, 1)] ["Add a memo", "Walk the bits"]),
        case!({ struct Game(arcs: &[(usize, usize)]); state: at; moves: push for &(from, to) in arcs if from == at => to; terminal: forever => draw; }
            (&[(0, 1), (1, 0), (1, 2), (2, 3), (4, 3), (4, 4), (5, 4), (5, 5)]) [0, 2, 3, 4, 5] ["Work back from the endings"]),
        case!({ struct Game(next: &[Vec<usize>]); state: v; moves: for &to in &next[v] => to; goal: grundy; }
            (&[vec![], vec![0], vec![0, 1], vec![4], vec![2, 0]]) [3, 2, 4] ["Add a memo"]),
        case!({ state: (a: u64, b: u64); let (lo, hi) = (a.min(b), a.max(b)); terminal: lo == 0 => lose; moves: for k in 1..=hi / lo => (lo, hi - k * lo); }
            () [(25, 7), (34, 12), (15, 24)] ["Add a memo"]),
        case!({ struct Game(n: usize); state: k; moves: for n in 1..=n => { let k = k + n; if k > 6 { end(k) } else { k } }; gain: k; }
            (3) [0, 2] ["Add a memo"]),
    ]);
}
