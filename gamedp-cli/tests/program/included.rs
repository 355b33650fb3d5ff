//! A submission that is spread over several files.

use crate::run::*;
use std::fs;
use std::process::Output;
use tempfile::TempDir;

const GAME: &str = "gamedp::game! { state: n; moves: try n - 1; }\n";

fn saved(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

fn expand_in(folder: &TempDir, arguments: &[&str]) -> Output {
    gamedp()
        .current_dir(folder)
        .arg("expand")
        .args(arguments)
        .output()
        .unwrap()
}

/// The message for `a.rs`, which has a game and then this text.
fn refused(rest: &str, others: &[(&str, &str)]) -> String {
    let root = format!("{GAME}{rest}");
    let output = expand_in(&saved(&[&[("a.rs", &*root)], others].concat()), &["a.rs"]);
    assert_eq!(
        (output.status.code(), &*text(&output.stdout)),
        (Some(1), "")
    );
    text(&output.stderr).replace('\\', "/")
}

#[test]
fn every_file_is_put_in_its_place() {
    let root = r#"#![doc = include_str!("data/text.txt")]
        #[macro_use] mod helpers;
        pub(crate) mod r#type;
        #[path = "../elsewhere/rules.rs"] mod rules;
        mod outer { pub mod inner; }
        include!("data/items.rs");
        std::include! { "data/more.rs", }
        fn main() {
            let bytes: &[u8; 7] = include_bytes!("data/text.txt");
            let product = 2 * include!("data/sum.in");
            let lead = rules::Front::new(&PILES).value_at(0).unwrap();
            let parts = helpers::deep::ONE + r#type::near::TWO + outer::inner::FOUR + twice!(MORE);
            print!("{:?} {} {product} {lead} {parts}", ::core::include_str!("data/text.txt"), bytes[0]);
        }"#;
    let rules = "\u{feff}use gamedp::game;\r\ngame! {\r\n pub struct Front(xs: &[i32]);\r\n \
        state: i in 0..=xs.len();\r\n moves: for k in include!(\"takes.in\") => try i + k; gain: xs[i];\r\n}";
    let helpers = "#!/bin/sh\n//! Helpers.\n#![allow(unused)]\npub mod deep;\n\
        macro_rules! twice { ($x:expr) => { 2 * $x }; } // No line break.";
    let folder = saved(&[
        ("src/a.rs", root),
        ("src/helpers.rs", helpers),
        ("src/helpers/deep.rs", "pub const ONE: u8 = 1;"),
        ("src/type/mod.rs", "pub mod near;"),
        ("src/type/near.rs", "pub const TWO: u8 = 2;"),
        ("src/outer/inner.rs", "pub const FOUR: u8 = 4;"),
        ("elsewhere/rules.rs", rules),
        ("elsewhere/takes.in", "[1, 2]"),
        (
            "src/data/items.rs",
            "const PILES: [i32; 3] = include!(\"piles.in\");",
        ),
        ("src/data/piles.in", "[5, 1, 2]"),
        ("src/data/more.rs", "const MORE: u8 = 4;"),
        ("src/data/sum.in", "3 + 4 // Seven."),
        ("src/data/text.txt", "\"é\\\r\n}"),
    ]);

    let output = expand_in(&folder, &["src/a.rs"]);
    assert_eq!(text(&output.stderr), "");
    assert_eq!(
        judge(&text(&output.stdout), &[], ""),
        r#""\"é\\\r\n}" 34 14 4 15"#
    );
}

#[test]
fn a_mistake_is_shown_in_the_file_that_has_it() {
    let rules = "\n\ngamedp::game! { struct B; state: n; muves: n - 1; }";
    let after = "mod fine;\nmod rules;\nuse gamedp::Table;";
    let message = refused(after, &[("fine.rs", "// é\n\n\n"), ("rules.rs", rules)]);
    contains(&message, &["rules.rs:3:37", "^^^^^", "a.rs:4:13"]);
    contains(
        &refused("mod open;", &[("open.rs", "\nfn f() {")]),
        &["this is not Rust", "open.rs:2"],
    );
}

#[test]
fn the_line_that_stands_in_the_way_is_named() {
    let others = [
        ("twice.rs", ""),
        ("twice/mod.rs", ""),
        ("round.rs", "include!(\"a.rs\");"),
    ];
    for (line, cause, place) in [
        (
            "mod absent;",
            "cannot find the module `absent` in absent.rs or absent/mod.rs",
            "a.rs:2",
        ),
        ("mod twice;", "is in both", "a.rs:2"),
        (
            "include!(\"absent.rs\");",
            "cannot read absent.rs",
            "a.rs:2",
        ),
        ("include!(\"twice\");", "it is not a file", "a.rs:2"),
        (
            "include!(\"round.rs\");",
            "a.rs includes itself",
            "round.rs:1",
        ),
        (
            "include!(concat!(env!(\"OUT_DIR\"), \"/b.rs\"));",
            "write its path as one string",
            "a.rs:2",
        ),
        (
            "macro_rules! m { ($name:ident) => { mod $name; } }",
            "inside `macro_rules`",
            "a.rs:2",
        ),
    ] {
        contains(&refused(line, &others), &[cause, place]);
    }
}

#[test]
fn what_a_cfg_may_leave_out_only_gets_a_note() {
    let root = format!(
        "{GAME}#[cfg(any())] mod local;
        #[cfg(any())] include!(\"debug.rs\");
        #[cfg(any())] fn sample() -> &'static str {{ include_str!(\"absent.txt\") }}
        fn main() {{ print!(\"{{}}\", Game::new().value_at(1).unwrap()); }}"
    );
    let output = expand_in(&saved(&[("a.rs", &root), ("debug.rs", "oops")]), &["a.rs"]);

    contains(
        &text(&output.stderr),
        &[
            "a.rs:2: cannot find",
            "a.rs:3: cannot inline",
            "a.rs:4: cannot read",
        ],
    );
    assert_eq!(judge(&text(&output.stdout), &[], ""), "win");
}

#[test]
fn files_that_double_at_each_level_are_refused() {
    let level = |at: usize| {
        (
            format!("{at}.rs"),
            format!("include!(\"{}.rs\");", at + 1).repeat(2),
        )
    };
    let levels: Vec<(String, String)> = (0..40).map(level).collect();
    let mut files: Vec<(&str, &str)> = levels.iter().map(|it| (&*it.0, &*it.1)).collect();
    files.push(("40.rs", ""));
    contains(
        &refused("include!(\"0.rs\");", &files),
        &["more than 16 MiB"],
    );
}

#[test]
fn the_output_never_replaces_a_file_that_was_read() {
    let folder = saved(&[("a.rs", &format!("{GAME}mod b;")), ("b.rs", "// Mine.")]);
    let output = expand_in(&folder, &["a.rs", "--output", "b.rs"]);

    contains(&text(&output.stderr), &["does not overwrite its input"]);
    assert_eq!(
        fs::read_to_string(folder.path().join("b.rs")).unwrap(),
        "// Mine."
    );
}
