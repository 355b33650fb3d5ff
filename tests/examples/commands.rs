//! The commands.

use crate::program::*;

#[test]
fn every_example_has_every_command() {
    assert_eq!(PROGRAMS.len(), 18);
    for example in PROGRAMS
        .iter()
        .map(|path| path.file_stem().unwrap().to_str().unwrap())
    {
        // With a common score, no position is marked as lost.
        let legend = match example {
            "guess_number" => "a dot is",
            "kill_all_pawns" => "best move",
            "partisan" => "whoever starts",
            _ => "brackets",
        };
        for (command, part) in [
            ("solve", "position: "),
            ("explain", "V("),
            ("table", legend),
            ("graph", "digraph"),
            ("code", "pub fn solve"),
            ("learn", "nothing changed"),
            ("html", "</html>"),
            ("--help", "Commands:"),
        ] {
            let output = run(example, &[command]);
            assert!(
                output.status.success() && !output.stdout.contains(&0x1b),
                "{example} {command}"
            );
            contains(text(&output.stdout), &[part]);
        }
        contains(&dialogue(example, &["play"], b""), &["position: "]);
    }
}

#[test]
fn formats_and_methods() {
    prints(
        "stone_game",
        &["table", "--csv", "--piles", "2,1"],
        &["i,j,value,outcome,best_move\n0,0,2,win,\n"],
    );
    prints(
        "stone_game",
        &["table", "--format", "json"],
        &[r#""goal":"margin""#],
    );
    prints(
        "stone_game",
        &[
            "learn",
            "--method",
            "value",
            "--discount",
            "0.5",
            "--piles",
            "2,1",
        ],
        &["Value iteration", "1.500"],
    );
    fails(
        "stone_game",
        &["learn", "--discount", "2"],
        1,
        "not between 0 and 1",
    );
    assert!(!answer("wythoff", &["code"]).contains("__gd"));
    contains(
        text(&run("nim", &["table"]).stderr),
        &["one position of the sum: n = 5"],
    );
}

#[test]
fn output_goes_to_a_file_only_on_success() {
    let path = format!("{}/page.html", env!("CARGO_TARGET_TMPDIR"));
    assert_eq!(answer("stone_game", &["html", "--output", &path]), "");
    fails(
        "stone_game",
        &["html", "-o", &path, "--piles", "[]"],
        1,
        "below zero",
    );
    assert_eq!(
        std::fs::read_to_string(&path).unwrap(),
        answer("stone_game", &["html"])
    );
    fails(
        "stone_game",
        &["html", "--output", &format!("{path}/x")],
        1,
        "cannot write",
    );
}

#[test]
fn play_has_hints_undo_and_patience() {
    let shown = dialogue(
        "stone_game",
        &["play", "--piles", "1,5,233,7"],
        b"undo\nlft\n\xff\n9\nright\nundo\nhint\nLEFT\n\xef\xbc\x91\n",
    );
    let parts = [
        "no move to undo",
        "`lft` is not one",
        "`9` is not one",
        "you 7, solver 233",
        "Hint: left",
        "You win: you 234, solver 12",
    ];
    contains(&shown, &parts);
    assert!(!dialogue("stone_game", &["play"], b"quit\nleft\n").contains("The solver plays"));
}

#[test]
fn play_follows_sums_extra_moves_and_cycles() {
    contains(
        &dialogue(
            "kayles",
            &["play", "--second", "--at", "7"],
            &b"1\n".repeat(7),
        ),
        &["in part 2", "The solver wins"],
    );
    contains(
        &dialogue("nim", &["play", "--at", "1,2"], b"k=1 in part 2\n1\n"),
        &["You win"],
    );
    contains(
        &dialogue("awkward", &["play", "--two-steps"], b"twice\nquit\n"),
        &["you 1, solver 0"],
    );
    assert_eq!(
        dialogue("cat_and_mouse", &["play"], b"3\n1\n")
            .matches("The solver plays")
            .count(),
        1
    );
}

#[test]
fn play_takes_a_win_that_ends_the_game() {
    // The first winning move, which `solve` keeps, is a slower one.
    let at = "..O/O../X.X";
    prints("tic_tac_toe", &["--at", at], &["first   mark cell=1"]);
    contains(
        &dialogue("tic_tac_toe", &["play", "--second", "--at", at], b""),
        &["The solver plays mark cell=8", "The solver wins"],
    );
    contains(
        &dialogue("tic_tac_toe", &["play", "--at", at], b"hint\n"),
        &["Hint: mark cell=8"],
    );
}

#[test]
fn a_closed_pipe_is_no_panic() {
    let closed = || std::io::pipe().unwrap().1;
    for word in [
        "solve", "explain", "table", "graph", "code", "learn", "play", "html", "--help",
    ] {
        let output = command("stone_game")
            .arg(word)
            .stdout(closed())
            .output()
            .unwrap();
        assert_eq!(
            (output.status.code(), text(&output.stderr)),
            (Some(0), ""),
            "{word}"
        );
    }
    assert_eq!(
        command("stone_game")
            .arg("--wrong")
            .stderr(closed())
            .status()
            .unwrap()
            .code(),
        Some(2)
    );
}

#[test]
fn json_has_every_digit() {
    prints(
        "awkward",
        &["--json", "--words", "a"],
        &[r#""gain":9007199254740993"#],
    );
}
