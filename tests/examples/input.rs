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
    let wide: Vec<u8> = "\u{feff}-1\r\n-5\r\n233\r\n7".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let files = [file("bom.txt", b"\xef\xbb\xbf-1\r\n\r\n-5\r\n233\r\n7\r\n\r\n"), file("wide.txt", &wide)];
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
    let (bad, binary) = (file("bad.txt", b"piles\n5\n"), file("binary.txt", b"5\n\xff\n"));
    let cases: [(&[&str], &str); 12] = [
        (&["--pile", "1"], "'--piles'"),
        (&["expain"], "'explain'"),
        (&["--piles", "1", "solve", "--piles=2"], "cannot be used multiple times"),
        (&["--piles"], "a value is required"),
        (&["--piles", "--memory", "1"], "a value is required"),
        (&["--piles", "5,x,4"], "--piles: item 2: `x` is not an integer"),
        (&["--piles", &bad], "item 1 (line 1): `piles`"),
        (&["--piles", &binary], "is not text"),
        (&["--piles", "@no such file"], "cannot read the file `no such file`"),
        (&["--at", "1,2,3"], "expected 2 values, but found 3"),
        (&["--at", "0,1", "--at", "0,2"], "only a game with the goal `grundy`"),
        (&["--memory", "1", "2"], "expected one value"),
    ];
    for (args, message) in cases {
        fails("stone_game", args, 2, message);
    }
    fails("nim", &["--at", "3,-1"], 2, "--at: item 2: `-1` is outside `usize`");
    fails("tic_tac_toe", &["--at", "XXX"], 2, "write it as `.../.../...`");
    fails("stone_game", &["--piles", "[]"], 1, "`piles.len() - 1`");
}

#[cfg(unix)]
#[test]
fn text_that_is_not_unicode_is_refused() {
    use std::os::unix::ffi::OsStrExt;
    let output = command("nim").arg("--at").arg(std::ffi::OsStr::from_bytes(b"3,\xff")).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    contains(text(&output.stderr), &["is not valid Unicode"]);
}
