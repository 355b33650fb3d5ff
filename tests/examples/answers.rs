//! What each example answers.

use crate::program::*;
use serde_json::{Value, json};

#[test]
fn stone_game_prints_what_the_readme_shows() {
    let shown = format!(
        "```text\n{}```",
        answer("stone_game", &["--piles", "5,3,4,5"])
    );
    assert!(
        include_str!("../../README.md")
            .replace("\r\n", "\n")
            .contains(&shown),
        "{shown}"
    );
}

#[test]
fn stone_game() {
    prints(
        "stone_game",
        &["--piles", "1,5,2"],
        &[
            "margin: -2 (the second player wins)",
            "totals: first 3, second 5",
        ],
    );
    prints(
        "stone_game",
        &["--piles", "-7"],
        &["margin: -7 ", "totals: first -7, second 0"],
    );
    prints(
        "stone_game",
        &["--piles", &["2147483647"; 4].join(",")],
        &[
            "(neither player wins)",
            "first 4294967294, second 4294967294",
        ],
    );
    let long = ["1"; 2001].join(",");
    prints(
        "stone_game",
        &["--piles", &long, "--memory", "1"],
        &["margin: 1 (", "cut: ", "raise --memory"],
    );
    prints(
        "stone_game",
        &["--piles", &long[..601]],
        &["totals: first 151, second 150", "(cut: 100 more moves"],
    );
}

#[test]
fn stone_game_as_json() {
    let found: Value = serde_json::from_str(&answer(
        "stone_game",
        &["solve", "--json", "--piles", "1,5,233,7"],
    ))
    .unwrap();
    assert_eq!(
        json!([found["value"], found["winner"], found["totals"]]),
        json!([222, "first", {"first": 234, "second": 12}])
    );
    assert_eq!(
        found["line"][0],
        json!({"player": "first", "move": "left", "target": "(1, 3)", "gain": 1, "scores": {"first": 1, "second": 0}})
    );
}

#[test]
fn take_away() {
    prints(
        "take_away",
        &[],
        &[
            "the first player wins",
            "first   take k=1  20",
            "period 4 from heap 0",
        ],
    );
    prints(
        "take_away",
        &["--stones", "14", "--takes", "1,3,4"],
        &["the second player wins"],
    );
    prints(
        "take_away",
        &["--stones", &usize::MAX.to_string()],
        &["first   take k=3", "cut: play goes on"],
    );
    fails("take_away", &["--takes", "0,1"], 1, "cycle");
}

#[test]
fn sums_of_heaps() {
    prints(
        "nim",
        &[],
        &[
            "*3 ^ *4 ^ *5 = *2 (the first player wins)",
            "winning move: take k=2 at n = 3, leaving 1",
        ],
    );
    prints(
        "nim",
        &["--at", "1", "--at", "2,3"],
        &["*1 ^ *2 ^ *3 = *0 (the second player wins)"],
    );
    prints("kayles", &[], &["grundy: *6", "split(5, 5)"]);
    prints(
        "kayles",
        &["--at", "10^18,5"],
        &["*1 ^ *4 = *5", "winning move: bowl k=2 a=3"],
    );
    prints(
        "grundys_game",
        &["--at", "100,7"],
        &["= *2", "at n = 100, leaving split(18, 82)"],
    );
}

#[test]
fn octal() {
    prints(
        "octal",
        &["--code", "0.77"],
        &[
            "values from heap 0: *0 *1 *2 *3 *1 *4 *3",
            "period 12 from heap 71",
        ],
    );
    prints(
        "octal",
        &["--code", "0.6", "--up-to", "2000"],
        &["no period is proven by the heaps up to 2000"],
    );
    fails("octal", &["--code", "0.78"], 2, "`8` is not an octal digit");
}

#[test]
fn can_i_win() {
    prints(
        "can_i_win",
        &["--max", "10", "--target", "11"],
        &["outcome: lose"],
    );
    prints(
        "can_i_win",
        &["--max", "4", "--target", "6"],
        &["outcome: win", "first   pick k=1"],
    );
    prints(
        "can_i_win",
        &["--max", "5", "--target", "50"],
        &["outcome: draw"],
    );
    fails(
        "can_i_win",
        &["--max", "30", "--target", "400", "--memory", "1"],
        1,
        "raise --memory",
    );
}

#[test]
fn the_others() {
    prints(
        "stone_game_ii",
        &["--piles", "1,2,3,4,5,100"],
        &["totals: first 104, second 11"],
    );
    prints("wythoff", &["--at", "(6, 10)"], &["grundy: *0"]);
    prints("tic_tac_toe", &[], &["outcome: draw"]);
    prints("tic_tac_toe", &["--at", ".O./.X./..."], &["outcome: win"]);
    prints(
        "cat_and_mouse",
        &[],
        &["outcome: draw", "the position repeats"],
    );
    prints(
        "cat_and_mouse",
        &["--graph", "[[1,3],[0],[3],[0,2]]"],
        &["outcome: win"],
    );
}

#[test]
fn connect_four_is_a_draw_on_four_by_four() {
    prints("connect_four", &["--height", "4"], &["outcome: draw"]);

    // `X` moves, and has three in a column; then `O` moves, and cannot block both ends of a row.
    prints(
        "connect_four",
        &["--height", "4", "--at", "..../X.../XO../XOO."],
        &["outcome: win"],
    );
    prints(
        "connect_four",
        &["--width", "5", "--height", "2", "--at", ".OO../.XXX."],
        &["outcome: lose"],
    );
}

#[test]
fn connect_four_refuses_a_board_that_does_not_fit() {
    fails("connect_four", &["--width", "9"], 2, "from 1 to 8");
    fails("connect_four", &["--height", "8"], 2, "from 1 to 7");
    fails("connect_four", &["--height", "0"], 2, "from 1 to 7");
}

#[test]
fn kill_all_pawns_adds_up_one_score() {
    prints(
        "kill_all_pawns",
        &[],
        &[
            "score: 8 (alice wants it high, bob wants it low)",
            "\n  bob     capture",
        ],
    );
    for at in ["3,7,bob", "(3, 7, Bob)", "3 7 second"] {
        prints(
            "kill_all_pawns",
            &["--at", at],
            &["(at, left, turn) = (3, 7, bob)"],
        );
    }
    prints("kill_all_pawns", &["--at", "3,7"], &["= (3, 7, alice)"]);
    fails(
        "kill_all_pawns",
        &["--at", "3,7,carol"],
        2,
        "`alice` or `bob`",
    );

    let found: Value = serde_json::from_str(&answer("kill_all_pawns", &["--json"])).unwrap();
    assert_eq!(
        json!([
            found["value"],
            found["winner"],
            found["totals"],
            found["line"][1]["player"]
        ]),
        json!([8, null, {"score": 8}, "bob"])
    );
    let played = dialogue("kill_all_pawns", &["play", "--second"], b"hint\n1\n");
    contains(
        &played,
        &["You are bob, and want the score low.", "best play gives 8."],
    );
}

#[test]
fn guess_number_meets_the_worst_luck() {
    prints(
        "guess_number",
        &[],
        &["score: 16 (guesser wants it low)", "guesser  guess g=7"],
    );
    let played = dialogue("guess_number", &["play", "--n", "3"], b"1\n1\n");
    contains(
        &played,
        &[
            "The adversary picks (2, 4).",
            "The score is 3; best play gives 2.",
        ],
    );
    fails("guess_number", &["play", "--second"], 2, "no second player");
}
