//! The examples, run as programs: what they print and how they exit.

use std::ffi::OsStr;
use std::path::PathBuf;
use std::process::{Command, Output};
use std::sync::LazyLock;

const EXAMPLES: [&str; 8] =
    ["stone_game", "take_away", "nim", "can_i_win", "stone_game_ii", "kayles", "octal", "grundys_game"];

/// `cargo test --test examples` does not build the examples, and only Cargo knows where they go.
static PROGRAMS: LazyLock<Vec<PathBuf>> = LazyLock::new(|| {
    let build = Command::new(env!("CARGO"))
        .args(["build", "--quiet", "--examples", "--message-format=json-render-diagnostics"])
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .output()
        .unwrap();
    assert!(build.status.success(), "{}", text(&build.stderr));
    let path = |line: &str| Some(line.split_once(r#""executable":""#)?.1.split_once('"')?.0.replace(r"\\", r"\"));
    text(&build.stdout).lines().filter_map(path).map(PathBuf::from).collect()
});

fn text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap()
}

fn command(example: &str) -> Command {
    Command::new(PROGRAMS.iter().find(|path| path.file_stem() == Some(OsStr::new(example))).unwrap())
}

fn run(example: &str, args: &[&str]) -> Output {
    command(example).args(args).output().unwrap()
}

#[track_caller]
fn answer(example: &str, args: &[&str]) -> String {
    let output = run(example, args);
    assert_eq!((output.status.code(), text(&output.stderr)), (Some(0), ""), "{example} {args:?}");
    text(&output.stdout).to_owned()
}

#[track_caller]
fn prints(example: &str, args: &[&str], lines: &[&str]) {
    assert_eq!(answer(example, args).lines().collect::<Vec<_>>(), lines);
}

#[track_caller]
fn fails(example: &str, args: &[&str], code: i32, message: &str) {
    let output = run(example, args);
    assert_eq!((output.status.code(), text(&output.stdout)), (Some(code), ""), "{example} {args:?}");
    let error = text(&output.stderr);
    assert!(error.starts_with("error: ") && error.contains(message), "{example} {args:?}: {error}");
}

#[test]
fn stone_game_prints_what_the_readme_shows() {
    let shown = format!("```text\n{}```", answer("stone_game", &["--piles", "5,3,4,5"]));
    assert!(include_str!("../README.md").replace("\r\n", "\n").contains(&shown), "{shown}");
}

#[test]
fn stone_game_shows_margin_totals_and_line() {
    let lost = [
        "margin: -2 (the second player wins)",
        "totals: first 3, second 5",
        "best line:",
        "  first takes 1 from the left",
        "  second takes 5 from the left",
        "  first takes 2, the last pile",
    ];
    prints("stone_game", &["--piles", "1,5,2"], &lost);
    let single = [
        "margin: -7 (the second player wins)",
        "totals: first -7, second 0",
        "best line:",
        "  first takes -7, the last pile",
    ];
    prints("stone_game", &["--piles", "-7"], &single);
    let tie = answer("stone_game", &["--piles", &["2147483647"; 4].join(",")]);
    assert!(tie.starts_with("margin: 0 (a tie)\ntotals: first 4294967294, second 4294967294\n"), "{tie}");
}

#[test]
fn stone_game_says_why_a_long_line_is_left_out() {
    let lines = [
        "margin: 1 (the first player wins)",
        "totals: first 1001, second 1000",
        "best line: not shown, because it needs a table of more than 1 MiB; raise --memory",
    ];
    prints("stone_game", &["--piles", &["1"; 2001].join(","), "--memory", "1"], &lines);
}

#[test]
fn take_away_solves_any_subtraction_set() {
    let won =
        ["the first player wins", "winning move: take 1, leaving 20", "lost heaps up to 21: [0, 4, 8, 12, 16, 20]"];
    prints("take_away", &[], &won);
    let lost = ["the first player loses", "lost heaps up to 14: [0, 2, 7, 9, 14]"];
    prints("take_away", &["--stones", "14", "--takes", "1,3,4"], &lost);
}

#[test]
fn take_away_finds_a_move_in_a_heap_larger_than_its_memory() {
    let found = answer("take_away", &["--stones", "2000001", "--memory", "1"]);
    assert!(found.contains("winning move: take 1, leaving 2000000\n"), "{found}");
}

#[test]
fn take_away_answers_the_largest_heap() {
    let found = answer("take_away", &["--stones", &usize::MAX.to_string()]);
    assert!(found.contains(&format!("winning move: take 3, leaving {}\n", usize::MAX - 3)), "{found}");
}

#[test]
fn nim_xors_its_heaps() {
    let won =
        ["Grundy value: *3 ^ *4 ^ *5 = *2", "the first player wins", "winning move: take 2 from heap 1, leaving 1"];
    prints("nim", &[], &won);
    prints("nim", &["--heaps", "1,2,3"], &["Grundy value: *1 ^ *2 ^ *3 = *0", "the first player loses"]);
}

#[test]
fn can_i_win_has_three_outcomes() {
    prints("can_i_win", &["--max", "10", "--target", "11"], &["the first player loses"]);
    prints("can_i_win", &["--max", "4", "--target", "6"], &["the first player wins", "winning move: pick 1"]);
    prints("can_i_win", &["--max", "63", "--target", "1"], &["the first player wins", "winning move: pick 1"]);
    prints("can_i_win", &["--max", "5", "--target", "50"], &["nobody wins: the numbers run out before the target"]);
    fails("can_i_win", &["--max", "64"], 2, "--max: 64 is above 63");
}

#[test]
fn stone_game_ii_shows_totals_and_line() {
    let lines = [
        "totals: first 10, second 16",
        "best line:",
        "  first takes [2]",
        "  second takes [7, 9]",
        "  first takes [4, 4]",
    ];
    prints("stone_game_ii", &[], &lines);
    assert!(answer("stone_game_ii", &["--piles", "1,2,3,4,5,100"]).starts_with("totals: first 104, second 11\n"));
}

#[test]
fn kayles_splits_a_row() {
    let won = ["Grundy value: *6", "the first player wins", "winning move: knock down 1 in row 1, leaving [5, 5]"];
    prints("kayles", &[], &won);
    prints("kayles", &["--pins", "1,4"], &["Grundy value: *0", "the first player loses"]);
}

#[test]
fn octal_proves_a_period() {
    assert!(answer("octal", &[]).ends_with("period 12 from heap 71\n"));
    assert!(answer("octal", &["--code", "0.6", "--up-to", "2000"]).contains("no period is proven"));
    fails("octal", &["--code", "0.78"], 2, "`8` is not an octal digit");
}

#[test]
fn grundys_game_splits_a_heap() {
    let won = ["Grundy value: *2", "the first player wins", "winning move: split 100 into [18, 82]"];
    prints("grundys_game", &["--heaps", "100,7"], &won);
}

#[test]
fn every_example_has_defaults_and_help() {
    assert_eq!(PROGRAMS.len(), EXAMPLES.len());
    for example in EXAMPLES {
        assert!(answer(example, &[]).lines().count() > 0, "{example}");
        for flag in ["--help", "-h"] {
            assert!(answer(example, &[flag]).contains(&format!("--example {example} -- [flags]")), "{example}");
        }
    }
}

#[test]
fn a_list_has_several_spellings() {
    let expected = answer("stone_game", &["--piles", "1,-5,233,7"]);
    let spellings: [&[&str]; 5] = [
        &["--piles=1,-5,233,7"],
        &["--piles", "[1, -5, 233, 7]"],
        &["--piles", "[1,", "-5,", "233,", "7]"],
        &["--piles", " 1 -5  233 7 "],
        &["--piles", "1", "-5", "233", "7", "--memory=8"],
    ];
    for args in spellings {
        assert_eq!(answer("stone_game", args), expected, "{args:?}");
    }
}

#[test]
fn a_bad_command_line_is_named() {
    let cases: [(&[&str], &str); 13] = [
        (&["--pile", "1"], "unknown flag --pile"),
        (&["--piles", "1", "--piles=2"], "--piles is given twice"),
        (&["--piles"], "--piles needs a value"),
        (&["--piles", "--memory", "1"], "--piles needs a value"),
        (&["5,3"], "`5,3` does not follow a flag"),
        (&["--piles", "5,x,4"], "--piles: item 2: cannot read `x`"),
        (&["--piles", "5,,4"], "--piles: item 2 is missing"),
        (&["--piles", "5,4,"], "--piles: item 3 is missing"),
        (&["--piles", "[5,4"], "cannot read `[5`"),
        (&["--piles", "2147483648"], "cannot read `2147483648` as i32"),
        (&["--piles", "[]"], "--piles: the list is empty"),
        (&["--piles="], "--piles: the list is empty"),
        (&["--memory", "1", "2"], "--memory: cannot read `1 2`"),
    ];
    for (args, message) in cases {
        fails("stone_game", args, 2, message);
    }
    fails("nim", &["--heaps", "3,-1"], 2, "--heaps: item 2: cannot read `-1`");
}

#[cfg(unix)]
#[test]
fn text_that_is_not_unicode_is_a_bad_item() {
    use std::os::unix::ffi::OsStrExt;
    let output = command("nim").arg("--heaps").arg(OsStr::from_bytes(b"3,\xff")).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(text(&output.stderr).contains("--heaps: item 2"));
}

#[test]
fn an_error_of_the_game_is_printed() {
    fails("take_away", &["--takes", "0,1"], 1, "cycle");
    fails("can_i_win", &["--max", "30", "--target", "400", "--memory", "1"], 1, "--memory sets the memory limit");
}

#[test]
fn a_closed_pipe_is_no_panic() {
    let closed = || std::io::pipe().unwrap().1;
    for example in EXAMPLES {
        for args in [&[][..], &["--help"]] {
            let output = command(example).args(args).stdout(closed()).output().unwrap();
            assert_eq!((output.status.code(), text(&output.stderr)), (Some(0), ""), "{example} {args:?}");
        }
        assert_eq!(command(example).arg("--wrong").stderr(closed()).status().unwrap().code(), Some(2), "{example}");
    }
}
