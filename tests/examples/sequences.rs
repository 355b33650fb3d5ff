//! The command `sequence`, and what `solve` says of patterns and sums.

use crate::program::{answer, command, contains, fails, prints};
use serde_json::{Value, json};
use std::io::{BufRead, BufReader};
use std::process::Stdio;

#[test]
fn one_heap_is_a_b_file() {
    let first = answer("grundys_game", &["sequence", "--to", "5"]);
    assert_eq!(first, "0 0\n1 0\n2 0\n3 1\n4 0\n5 2\n");
    let lost = answer("grundys_game", &["sequence", "--to", "3000", "--lost"]);
    assert_eq!(
        (lost.lines().count(), lost.lines().last()),
        (42, Some("1222"))
    );

    let csv = answer("take_away", &["sequence", "--stones", "1", "--csv"]);
    assert_eq!(csv, "n,value\n0,lose\n1,win\n");
    fails("nim", &["sequence", "--to", "x"], 2, "--to");
}

#[test]
fn two_heaps_list_every_lost_position() {
    let text = answer(
        "wythoff",
        &["sequence", "--to", "200,200", "--lost", "--json"],
    );
    let listed: Value = serde_json::from_str(&text).unwrap();
    assert_eq!(listed["positions"].as_array().unwrap().len(), 153);
    assert_eq!(listed["positions"][3], json!({"state": {"a": 3, "b": 5}}));
}

#[test]
fn a_sequence_streams() {
    let mut endless = command("nim");
    let endless = endless.args(["sequence", "--to", "10^18"]);
    let mut child = endless.stdout(Stdio::piped()).spawn().unwrap();
    let line = BufReader::new(child.stdout.take().unwrap()).lines().nth(7);
    assert_eq!(line.unwrap().unwrap(), "7 7");
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_huge_sum_has_its_winning_move() {
    let parts = [
        "*1000000000000000000 ^ *5 = *1000000000000000005",
        "period 1 from heap 0, rising by 1",
        "take k=999999999999999995 at n = 1000000000000000000, leaving 5",
    ];
    prints("nim", &["--at", "10^18,5"], &parts);

    let args = ["--grundy", "--takes", "1,3,4", "--at", "5,7"];
    prints("take_away", &args, &["*3 ^ *0 = *3", "take k=3 at n = 5"]);
}

#[test]
fn the_pattern_comes_before_a_line_that_goes_through_splits() {
    let text = answer("kayles", &["--at", "5"]);
    let (before, line) = text.split_once("best line:").unwrap();
    contains(before, &["period 12 from heap 71"]);
    contains(
        line,
        &[
            "split(2, 2)",
            "at n = 2",
            "beside 2",
            "the second player loses",
        ],
    );

    let args = ["--code", "0.137", "--up-to", "60"];
    prints("octal", &args, &["no period is proven", "no guess fits"]);
    let args = ["--code", "0.77", "--up-to", "160"];
    prints("octal", &args, &["not proven: period 12 from heap 71"]);
    prints("grundys_game", &[], &["in the move `cut`, a guard ties"]);
}
