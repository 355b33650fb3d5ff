//! What `gamedp expand` says of a slow spelling or a tight limit, and that its advice removes the cause.

use crate::run::{contains, expand, feed, gamedp, judge, text};

fn file(rules: &str, main: &str) -> String {
    format!("gamedp::game! {{ {rules} }} fn main() {{ {main} }}")
}

#[test]
fn a_slow_spelling_has_its_cost_and_the_advised_one_has_no_note() {
    for (slow, parts, advised) in [
        (
            "state: n; moves: for k in 1..=n if k * k <= n => n - k * k;",
            ["O(n^2) time", "`k * k <= n`", "write `while` for `if`"],
            "state: n; moves: for k in 1..=n while k * k <= n => n - k * k;",
        ),
        (
            "state: n; moves: for k in 1..=n if matches!(k, 1 | 3 | 4) => n - k;",
            [
                "it is searched",
                "`matches!(k, 1 | 3 | 4)`",
                "with `==` and `||`",
            ],
            "state: n; moves: for k in 1..=n if k == 1 || k == 3 || k == 4 => n - k;",
        ),
        (
            "state: n; moves: for k in (1..).map(|k| k * k).take_while(|&s| s <= n) => n - k;",
            ["it is searched", "as a `while`", "a `map` as a `let`"],
            "state: n; moves: for i in 1.. let k = i * i while k <= n => n - k;",
        ),
        (
            "struct G(a: &[i32]); state: i; moves: for j in i + 1..=a.len() => j; gain: a[i..j].iter().sum::<i32>();",
            [
                "it is searched",
                "`a[i..j].iter().sum::<i32>()`",
                "`sum(xs[a..b])`",
            ],
            "struct G(a: &[i32]); state: i; moves: for j in i + 1..=a.len() => j; gain: sum(a[i..j]);",
        ),
        (
            "state: (a, b); moves: for x in 0..=a for y in 0..=b if x + y > 0 && (x == 0 || y == 0) => (a - x, b - y);",
            [
                "O(n^4) time",
                "x == 0 || y == 0",
                "a move for each of its cases",
            ],
            "state: (a, b); moves: for x in 1..=a => (a - x, b), for y in 1..=b => (a, b - y);",
        ),
        (
            "state: p: (usize, usize); moves: if p.0 > 0 => (p.0 - 1, p.1 + 1), if p.1 > 1 => (p.0, p.1 - 2);",
            [
                "it is searched",
                "`p: (usize, usize)`",
                "each of its parts a variable",
            ],
            "state: (a, b); moves: if a > 0 => (a - 1, b + 1), if b > 1 => (a, b - 2);",
        ),
    ] {
        contains(&expand(&file(slow, "")).1, &parts);
        assert_eq!(expand(&file(advised, "")).1, "", "{advised}");
    }
}

#[test]
fn a_game_that_is_searched_in_any_spelling_has_no_note() {
    for rules in [
        "state: board: Vec<u8>; moves: if !board.is_empty() => board[1..].to_vec();",
        "state: used: u32; moves: for i in 0..20 if used >> i & 1 == 0 => used | 1 << i;",
        "state: (n, used: u64); moves: for k in 1..=n if used >> k & 1 == 0 => (n - k, used | 1 << k); goal: grundy;",
        "state: n; moves: (n + 1) % 9; terminal: forever => draw;",
    ] {
        assert_eq!(expand(&file(rules, "")).1, "", "{rules}");
    }
}

#[test]
fn a_range_keeps_the_window_that_a_pattern_has_displaced() {
    let rules = |heap: &str| {
        format!(
            "struct Game(more: usize); players: a, b; state: {heap}; moves: if a for k in 1..=30 + more => try n - k, if b for k in 1..=40 + more => try n - k;"
        )
    };
    let ask = |extra: usize, heap: usize| {
        format!(
            "print!(\"{{:?}}\", Game::new({extra}).value_at(({heap}, gamedp::Player::Second)));"
        )
    };

    let (code, notes) = expand(&file(&rules("n"), &ask(0, 1 << 60)));
    contains(
        &notes,
        &["gives up the sliding window", "`n in 0..=1_000_000`"],
    );
    assert_eq!(judge(&code, &[], ""), "Ok(Win)");

    let (code, notes) = expand(&file(
        &rules("n in 0..=1_000_000"),
        &ask(200_000, 1_000_000),
    ));
    assert_eq!((&*judge(&code, &[], ""), &*notes), ("Ok(Win)", ""));
}

#[test]
fn a_range_keeps_the_table_that_a_pattern_has_displaced() {
    let rules = |heap: &str| {
        format!(
            "state: ({heap}, c in 0..1000); moves: for k in 1..=5 => try (n - k, (3 * c + 1) % 1000); gain: c;"
        )
    };
    let ask = "Game::new().value_at((9, 0));";
    contains(
        &expand(&file(&rules("n"), ask)).1,
        &["gives up the game's own table", "`n in 0..=1_000_000`"],
    );
    let (code, notes) = expand(&file(&rules("n in 0..=1_000_000"), ask));
    assert_eq!((code.contains("= Tabled<"), &*notes), (true, ""));
}

/// The octal game 0.16, whose period shows only after half a million heaps.
const LONG_PERIOD: &str = "state: n; moves: if n == 1 => 0, if n > 2 => n - 2, for a in 1..n if a + 2 < n => split(a, n - 2 - a);";

#[test]
fn a_file_that_asks_for_a_period_keeps_the_sparse_mex() {
    let ask = "let mut solver = Game::new().solver(); print!(\"{}\", solver.period(1_000_000).unwrap().unwrap());";
    let (code, notes) = expand(&file(LONG_PERIOD, ask));
    assert!(code.len() < 60_000);
    assert_eq!(
        (&*judge(&code, &["-O"], ""), &*notes),
        ("period 149459 from heap 105351", "")
    );
}

#[test]
fn a_larger_size_keeps_the_sparse_mex_beside_the_moves() {
    let source = file(LONG_PERIOD, "Game::new().solver().best_move(9);");
    let notes =
        |bytes: &str| text(&feed(gamedp().args(["expand", "-", "--size", bytes]), &source).stderr);
    contains(
        &expand(&source).1,
        &["gives up the sparse mex", "a larger `--size`"],
    );
    contains(&notes("1000"), &["no form of it fits in 1000"]);
    assert_eq!(notes("65536"), "");
}
