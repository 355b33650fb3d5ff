//! Flags and their values.

use crate::program::*;

fn file(name: &str, bytes: &[u8]) -> String {
    let path = format!("{}/{name}", env!("CARGO_TARGET_TMPDIR"));
    std::fs::write(&path, bytes).unwrap();
    format!("@{path}")
}

#[test]
fn a_list_has_many_spellings() {
    let expected = answer("stone_game", &["explain", "--piles", "-1,-5,233,7"]);
    let wide: Vec<u8> = "\u{feff}-1\r\n-5\r\n233\r\n7"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let files = [
        file("bom.txt", b"\xef\xbb\xbf-1\r\n\r\n-5\r\n233\r\n7\r\n\r\n"),
        file("wide.txt", &wide),
    ];
    let spellings: [&[&str]; 8] = [
        &["--piles=-1,-5,233,7", "explain"],
        &["explain", "--piles", "[-1,", "-5,", "233,", "7]"],
        &["--piles", "-1", "-5", "233", "7", "explain", "--memory=8"],
        &["explain", "--piles", "－１，－５，２３３，７"],
        &["explain", "--piles", "piles = [-1,-5,233,7]"],
        &["--at", "0", "3", "explain", "--piles", "-1;-5;233;7"],
        &["explain", "--piles", &files[0]],
        &["explain", "--piles", &files[1]],
    ];
    for args in spellings {
        assert_eq!(answer("stone_game", args), expected, "{args:?}");
    }
}

#[test]
fn inputs_of_other_types() {
    let args = [
        "--words",
        "a,b",
        "--input-at",
        "9",
        "--title",
        "table of words",
        "--type",
        "(2, [0, -1])",
        "--two_steps",
        "false",
    ];
    prints("awkward", &args, &["word = table of words", "margin: -6"]);
    prints("awkward", &["--two-steps", "explain"], &["> twice"]);
    assert!(answer("awkward", &["--title", "table"]).starts_with("position: word = table\n"));
}

#[test]
fn a_mistake_is_named() {
    let (bad, binary) = (
        file("bad.txt", b"piles\n5\n"),
        file("binary.txt", b"5\n\xff\n"),
    );
    let cases: [(&[&str], &str); 12] = [
        (&["--pile", "1"], "'--piles'"),
        (&["expain"], "'explain'"),
        (
            &["--piles", "1", "solve", "--piles=2"],
            "cannot be used multiple times",
        ),
        (&["--piles"], "a value is required"),
        (&["--piles", "--memory", "1"], "a value is required"),
        (
            &["--piles", "5,x,4"],
            "--piles: item 2: `x` is not an integer",
        ),
        (&["--piles", &bad], "item 1 (line 1): `piles`"),
        (&["--piles", &binary], "is not text"),
        (
            &["--piles", "@no such file"],
            "cannot read the file `no such file`",
        ),
        (&["--at", "1,2,3"], "expected 2 values, but found 3"),
        (
            &["--at", "0,1", "--at", "0,2"],
            "only a game with the goal `grundy`",
        ),
        (&["--memory", "1", "2"], "expected one value"),
    ];
    for (args, message) in cases {
        fails("stone_game", args, 2, message);
    }
    fails(
        "nim",
        &["--at", "3,-1"],
        2,
        "--at: item 2: `-1` is outside `usize`",
    );
    fails(
        "tic_tac_toe",
        &["--at", "XXX"],
        2,
        "write it as `.../.../...`",
    );
    fails("stone_game", &["--piles", "[]"], 1, "`piles.len() - 1`");
}

#[cfg(unix)]
#[test]
fn text_that_is_not_unicode_is_refused() {
    use std::os::unix::ffi::OsStrExt;
    let output = command("nim")
        .arg("--at")
        .arg(std::ffi::OsStr::from_bytes(b"3,\xff"))
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(2));
    contains(text(&output.stderr), &["is not valid Unicode"]);
}

#[test]
fn a_value_may_start_with_hyphens() {
    for board in ["--++++", "--", "-", "--x-o", "-ox", "---", "--a=b"] {
        let position = format!("position: row = {board:?}\n");
        prints("strings", &["--board", board], &[&position]);
        prints(
            "strings",
            &["--board", board, "solve", "--memory", "8"],
            &[&position],
        );
        prints("strings", &["--at", board], &[&position]);
    }
    prints(
        "strings",
        &["--board", "++", "--++", "-ox", "solve"],
        &[r#"row = "++ --++ -ox""#],
    );
    fails("strings", &["--board", "--json"], 2, "a value is required");
    fails("strings", &["--board", "++", "--jsno"], 2, "'--json'");
}

#[test]
fn a_short_flag_may_follow_a_list() {
    let path = format!("{}/after a list.txt", env!("CARGO_TARGET_TMPDIR"));
    let attached = format!("-o{path}");
    let equals = format!("-o={path}");
    let piles = file("piles.txt", b"1 -2 3");
    let expected = answer("stone_game", &["explain", "--piles", "1,-2,3"]);

    let lines: [&[&str]; 7] = [
        &["explain", "--piles", "1", "-2", "3", &attached],
        &["--piles", "1,-2,3", &attached, "explain"],
        &["--piles=1,-2,3", &equals, "explain"],
        &["--piles", &piles, &attached, "explain"],
        &["--piles", "1,-2,3", "--at", "0", "2", &attached, "explain"],
        &[&attached, "--piles", "1,-2,3", "explain"],
        &["--piles", "1", "-2", "3", "-o", &path, "explain"],
    ];
    for args in lines {
        std::fs::write(&path, "").unwrap();
        assert_eq!(answer("stone_game", args), "", "{args:?}");
        assert_eq!(
            std::fs::read_to_string(&path).unwrap(),
            expected,
            "{args:?}"
        );
    }
}

#[test]
fn a_hyphen_is_a_standard_stream() {
    let expected = answer("stone_game", &["--piles", "1,5,2"]);
    for output in [
        &["--output", "-"][..],
        &["-o", "-"],
        &["-o-"],
        &["--output=-"],
    ] {
        assert_eq!(
            answer("stone_game", &[&["--piles", "1,5,2"], output].concat()),
            expected
        );
    }
    assert_eq!(
        dialogue("stone_game", &["--piles", "@-", "-o-"], b"1\n5\n2\n"),
        expected
    );

    fails(
        "strings",
        &["--board", "@-", "--at", "@-"],
        2,
        "only one flag can read standard input",
    );
    fails("strings", &["play", "--board", "@-"], 2, "cannot take `@-`");
}

#[test]
fn a_string_position_is_read_as_it_is_printed() {
    for board in ["++-++", "+ \"+\"\t\\+", ""] {
        let expected = answer("strings", &["--board", board]);
        assert_eq!(
            answer("strings", &["--at", &format!("{board:?}")]),
            expected
        );
        assert_eq!(answer("strings", &["--at", board]), expected);
    }
}
