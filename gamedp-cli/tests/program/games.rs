//! Plain solvers give the right answers, in time and within the stack.

use crate::run::*;
use std::fs;

/// Codeforces takes 64 KiB, and this leaves room for reading the input.
const MOST_BYTES: usize = 60_000;

/// Whether the file's own code needs a later Rust than an old judge has.
fn is_too_new(source: &str) -> bool {
    std::env::var_os("GAMEDP_JUDGE").is_some() && source.contains(".isqrt()")
}

#[test]
fn every_known_game_expands_to_a_small_file_that_passes_its_tests() {
    let mut passed = 0;
    for entry in fs::read_dir(repository().join("tests/games")).unwrap() {
        let path = entry.unwrap().path();
        let source = fs::read_to_string(&path).unwrap();
        if !path.ends_with("main.rs") && !is_too_new(&source) {
            let (code, _) = expand(&source);
            assert!(code.len() < MOST_BYTES, "{path:?} has {} bytes", code.len());
            contains(&judge(&code, &["--test"], ""), &["test result: ok"]);
            passed += 1;
        }
    }
    assert!(passed > 40);
}

#[test]
fn the_games_that_tempt_a_table_pass_under_every_edition() {
    let output = gamedp()
        .arg("expand")
        .arg(repository().join("tests/both/main.rs"))
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", text(&output.stderr));

    let is_old = std::env::var_os("GAMEDP_JUDGE").is_some();
    // Rust 1.75 has no edition 2024. Without the checks of a debug build, a missed overflow is silent.
    for (edition, checks) in [
        ("2018", "off"),
        (if is_old { "2021" } else { "2024" }, "on"),
    ] {
        let checks = format!("-Coverflow-checks={checks}");
        let printed = judge(
            &text(&output.stdout),
            &["--test", "--edition", edition, &checks],
            "",
        );
        contains(&printed, &["test result: ok"]);
    }
}

#[test]
fn a_line_of_a_million_moves_fits_the_stack() {
    let source = r#"
        gamedp::game! { struct Memo; state: n; moves: try n - 1; gain: n % 3; plan: memoized; }
        gamedp::game! { struct Table; state: n; moves: try n - 1; gain: n % 3; }
        gamedp::game! { struct Pruned; state: n: u128; moves: try n - 1; gain: n % 3; }
        gamedp::game! { struct Queue; state: n; moves: try n - 1; terminal: forever => draw; }
        fn main() -> Result<(), gamedp::Error> {
            let n = 1_000_001;
            let lead = (1..=n as i64).fold(0, |lead, n| n % 3 - lead);
            let found = [Memo::new().value_at(n)?, Table::new().value_at(n)?, Pruned::new().value_at(n as u128)?];
            assert_eq!(found, [lead; 3]);
            print!("{} {}", Queue::new().value_at(n)?, Table::new().solver().line(n)?.len());
            Ok(())
        }"#;
    assert_eq!(judge(&expand(source).0, &["-O"], ""), "win 1000001");
}

#[test]
fn many_questions_share_a_table() {
    let source = r#"
        use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
        static CELLS: AtomicUsize = AtomicUsize::new(0);
        fn counted() -> i64 { CELLS.fetch_add(1, Relaxed); 1 }
        gamedp::game! { state: n in 0..=5000; moves: try n - 1; gain: counted(); }
        fn main() {
            let mut solver = Game::new().solver();
            let sum: i64 = (0..=5000).map(|n| solver.value_at(n).unwrap()).sum();
            print!("{sum} {}", CELLS.load(Relaxed) < 20_000);
        }"#;
    assert_eq!(printed(source), "2500 true");
}

#[test]
fn windows_and_prefix_sums_stay() {
    let source = "gamedp::game! {
        struct Front(xs: &[i32], most: usize);
        state: i in 0..=xs.len();
        moves: take for k in 1..=most => try i + k;
        gain: sum(xs[i..i + k]);
    }
    fn main() { print!(\"{:?}\", Front::new(&[1, 2, 3, -9], usize::MAX).value_at(0)); }";
    let (code, notes) = expand(source);

    contains(&code, &["windows.best(", "totals0.sum("]);
    assert_eq!((&*judge(&code, &[], ""), &*notes), ("Ok(15)", ""));
}

#[test]
fn a_guard_on_a_vast_input_keeps_its_meaning_beside_a_window() {
    let rules = "(xs: &[i64], most: usize); state: n;
        moves: for k in 1..=most if xs[n] % 3 != 0 => try n - k; gain: k;";
    let source = format!(
        "gamedp::game! {{ struct Table{rules} }}
        gamedp::game! {{ struct Memo{rules} plan: memoized; }}
        fn main() {{
            let xs: Vec<i64> = (0..40).map(|n| i64::MAX - n * n / 3).collect();
            for n in 0..40 {{
                assert_eq!(Table::new(&xs, 4).value_at(n), Memo::new(&xs, 4).value_at(n));
            }}
        }}"
    );
    let (code, _) = expand(&source);

    contains(&code, &["windows.best("]);
    judge(&code, &[], "");
}

#[test]
fn a_table_that_grows_toward_zero_stops_there() {
    let source = "gamedp::game! { state: (a in 0..=20, b); moves: try (a + 1, b - 1); gain: 1; }
        fn main() {
            let mut solver = Game::new().solver();
            for (a, b) in [(9, 9), (5, 7), (3, 4), (2, 3), (0, 1)] {
                assert_eq!(solver.value_at((a, b)), Ok(b as i64 % 2));
            }
        }";
    printed(source);
}

#[test]
fn a_vast_position_gets_its_value() {
    let source =
        "gamedp::game! { struct Up(top: i64); state: n: i64 in ..=top; moves: try n + 1; gain: 1; }
        fn main() {
            let top = 1_000_000_000_000_000_000;
            assert_eq!(Up::new(top).value_at(top - 3), Ok(1));
            assert_eq!(Up::new(10).value_at(7), Ok(1));
        }";
    printed(source);
}

#[test]
fn a_guard_may_end_in_a_struct_literal() {
    let source = "#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)] struct At { x: u8 }
        gamedp::game! { state: at: At; moves: if at != At { x: 0 } => At { x: at.x - 1 }; }
        fn main() { print!(\"{:?}\", Game::new().value_at(At { x: 3 })); }";
    assert_eq!(printed(source), "Ok(Win)");
}

#[test]
fn a_bound_is_not_computed_where_the_rules_would_not_reach_it() {
    let source = "gamedp::game! {
            struct Jump(from: Option<i64>);
            state: n: i64;
            moves: if n > 0 => n - 1, if n == from.unwrap() => n - 5;
            terminal: from.is_none() => win;
        }
        fn main() { print!(\"{:?}\", Jump::new(None).value_at(3)); }";
    assert_eq!(printed(source), "Ok(Win)");
}

#[test]
fn a_cast_wraps_even_where_the_rules_ask_for_a_table() {
    let source = "gamedp::game! {
            state: n;
            moves: for k in 1..=(n as u8) as usize => n - k;
            gain: k;
            plan: bottom_up;
        }
        fn main() { print!(\"{:?}\", [255, 256, 300].map(|n| Game::new().value_at(n).unwrap())); }";
    assert_eq!(printed(source), "[255, 0, 44]");
}

#[test]
fn a_panic_behind_a_winning_move_is_not_heard() {
    let source = fs::read_to_string(repository().join("tests/quiet.rs")).unwrap();
    contains(&judge(&expand(&source).0, &["--test"], ""), &["1 passed"]);
}

#[test]
fn where_a_panic_aborts_only_harmless_rules_are_pruned() {
    // Without pruning, the first would need billions of positions, and with it the second would abort.
    let source = "
        gamedp::game! {
            struct Late;
            state: (n: u128, seen: u64);
            moves: for k in 0..50 if n > 0 && seen >> k & 1 == 0 => (n, seen | 1 << k), if n > 0 => (0, seen);
        }
        gamedp::game! {
            struct Trapped;
            state: n: u128;
            moves: if n == 9999 => 5000, if n == 9999 => n.checked_sub(1 << 20).unwrap(), if n < 9999 => try n - 1;
        }
        fn main() { print!(\"{:?} {:?}\", Late::new().value_at((1, 0)), Trapped::new().value_at(9999)); }";
    let printed = judge(&expand(source).0, &["-Cpanic=abort"], "");
    assert_eq!(printed, "Ok(Win) Ok(Win)");
}

#[test]
fn a_file_that_would_be_too_large_with_pruning_says_that_it_has_none() {
    let source = fs::read_to_string(repository().join("tests/games/cf729f_financiers.rs")).unwrap();
    contains(&expand(&source).1, &["it does not prune"]);
}
