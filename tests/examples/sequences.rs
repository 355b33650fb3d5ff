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
fn a_b_file_starts_at_its_offset_and_numbers_its_lost_heaps() {
    let listed = |flags: &str| {
        let args: Vec<&str> = ["sequence"].into_iter().chain(flags.split(' ')).collect();
        answer("grundys_game", &args)
    };
    assert_eq!(listed("--from 3 --to 5"), "3 1\n4 0\n5 2\n");
    assert_eq!(listed("--from 5 --to 5"), "5 2\n");
    assert_eq!(
        listed("--from 2 --to 9 --lost --numbered"),
        "1 2\n2 4\n3 7\n"
    );
    assert_eq!(
        listed("--from 3 --to 4 --numbered --csv"),
        "number,n,value\n1,3,1\n2,4,0\n"
    );
    let json = listed("--from 3 --to 9 --lost --numbered --json");
    let json: Value = serde_json::from_str(&json).unwrap();
    assert_eq!(
        json["positions"][1],
        json!({"number": 2, "state": {"n": 7}})
    );

    let far = ["sequence", "--from", "10^18", "--to", "10^18"];
    assert_eq!(answer("nim", &far), format!("{0} {0}\n", 10_u64.pow(18)));
    let pairs = ["sequence", "--from", "2,4", "--to", "7,10", "--lost"];
    assert_eq!(answer("wythoff", &pairs), "3 5\n4 7\n6 10\n7 4\n");
    let backward = ["sequence", "--from", "6", "--to", "5"];
    fails("nim", &backward, 2, "past its last value 5");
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
