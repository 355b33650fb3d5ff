//! `gamedp run`, from a file of rules to an answer.

use crate::manual::blocks;
use crate::run::*;
use std::fs;
use std::path::Path;
use std::process::{Command, Output};
use tempfile::TempDir;

const RULES: &str = "state: n; moves: take for k in [1, 2] => try n - k;";
const LOST: [&str; 4] = ["sequence", "--to", "10", "--lost"];

/// A folder of files, whose name has a space in it.
struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(
            tempfile::Builder::new()
                .prefix("my games")
                .tempdir()
                .unwrap(),
        );
        files
            .iter()
            .for_each(|(name, text)| folder.write(name, text));
        folder
    }

    fn write(&self, name: &str, text: &str) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    /// The tests share a cache, and do without optimisation, which is most of its first build.
    fn command(&self, words: &[&str]) -> Command {
        let mut command = gamedp();
        let cache = Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache");
        command.arg("run").args(words).current_dir(&self.0);
        command
            .env("XDG_CACHE_HOME", cache)
            .env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0");
        command
    }

    fn run(&self, words: &[&str]) -> Output {
        feed(&mut self.command(words), "")
    }

    fn answer(&self, words: &[&str]) -> String {
        let output = self.run(words);
        assert!(output.status.success(), "{}", text(&output.stderr));
        text(&output.stdout)
    }

    fn lost(&self, file: &str) -> String {
        self.answer(&[&[file], &LOST[..]].concat())
            .replace('\n', " ")
    }

    fn fails(&self, words: &[&str], code: i32, parts: &[&str]) {
        let output = self.run(words);
        contains(&text(&output.stderr), parts);
        assert_eq!(
            (output.status.code(), &*text(&output.stdout)),
            (Some(code), "")
        );
    }
}

#[test]
fn the_files_in_the_manual_print_what_it_shows() {
    for page in [
        "README.md",
        "docs/rules-files.md",
        "docs/impartial-games.md",
    ] {
        let (rules, session) = (&blocks(page, "game")[0], &blocks(page, "console")[0]);
        for turn in session.split("$ gamedp run ").skip(1) {
            let (command, printed) = turn.split_once('\n').unwrap();
            let words: Vec<&str> = command.split(' ').collect();
            assert_eq!(Folder::with(&[(words[0], rules)]).answer(&words), printed);
        }
    }
}

#[test]
fn an_edit_is_never_answered_by_the_old_program() {
    let folder = Folder::with(&[("new.game", RULES)]);
    assert_eq!(folder.lost("new.game"), "0 3 6 9 ");

    // It has the same length and the same time.
    let path = folder.0.path().join("new.game");
    let time = fs::metadata(&path).unwrap().modified().unwrap();
    folder.write("new.game", &RULES.replace('2', "3"));
    fs::File::options()
        .append(true)
        .open(&path)
        .unwrap()
        .set_modified(time)
        .unwrap();
    assert_eq!(folder.lost("new.game"), "0 2 4 6 8 10 ");

    folder.write("new.game", &RULES.replace("- k", "- q"));
    folder.fails(
        &[&["new.game"], &LOST[..]].concat(),
        1,
        &["new.game:1:", "`q`"],
    );
    folder.write("new.game", RULES);
    assert_eq!(folder.lost("new.game"), "0 3 6 9 ");
}

#[test]
fn the_streams_the_commands_and_the_exit_code_are_the_games() {
    let saved = format!(
        "\u{feff}// Two stones at most.\r\n\r\n{}\r\n// The end",
        RULES.replace("; ", ";\r\n")
    );
    let folder = Folder::with(&[("Take Two.GAME", &saved)]);
    let file = folder.0.path().join("Take Two.GAME");
    let file = file.to_str().unwrap();

    contains(
        &folder.answer(&[file, "--at", "4"]),
        &["the first player wins"],
    );
    contains(&folder.answer(&[file, "--help"]), &["sequence", "derive"]);
    folder.fails(&[file], 2, &["needs --at"]);
    folder.fails(&[file, "sequense"], 2, &["sequence"]);
    contains(
        &folder.answer(&[file, "--", "--at", "4", "html"]),
        &["<!DOCTYPE html>"],
    );
    assert_eq!(folder.answer(&[file, "code"]), succeed(&["code", file], ""));
    let played = feed(&mut folder.command(&[file, "play", "--at", "2"]), "2\n");
    contains(&text(&played.stdout), &["You win"]);

    folder.fails(
        &[file, "html", "--at", "4", "-o", "Take Two.GAME"],
        1,
        &["is the input file"],
    );
    assert_eq!(fs::read_to_string(file).unwrap(), saved);
}

#[test]
fn rust_keeps_its_helpers_and_defaults_and_loses_its_main() {
    let source = r#"//! A file with two games.
        mod sizes;
        gamedp::game! { struct Listed(takes: &[usize]); state: n; moves: for &k in takes => try n - k; }
        gamedp::cli!(Listed, takes = include_str!("takes.txt"), to = "10");
        mod inner {
            fn check() {
                gamedp::game! { struct Hidden; state: n; moves: for k in 1..=crate::sizes::most::MOST => try n - k; }
            }
        }
        fn main() { this_crate::is_missing(); }"#;
    let folder = Folder::with(&[
        ("two.rs", source),
        ("takes.txt", "1,3,4"),
        ("sizes.rs", "pub mod most;"),
        ("sizes/most.rs", "pub const MOST: usize = 3;"),
    ]);
    assert_eq!(
        folder.answer(&["two.rs", "sequence", "--lost"]),
        "0\n2\n7\n9\n"
    );

    let hidden = [&["--game", "Hidden", "two.rs"], &LOST[..]].concat();
    assert_eq!(folder.answer(&hidden), "0\n4\n8\n");
    folder.write("sizes/most.rs", "\npub const MOST: usize = \"4\";");
    folder.fails(&hidden, 1, &["sizes/most.rs:2:"]);
    folder.fails(
        &["--game", "Other", "two.rs"],
        1,
        &["no game `Other`", "`Listed`, `Hidden`"],
    );
}

#[test]
fn games_run_side_by_side() {
    let rules = [3, 4, 5].map(|most| format!("state: n; moves: for k in 1..={most} => try n - k;"));
    let folder = Folder::with(&[
        ("a.game", &rules[0]),
        ("b.game", &rules[1]),
        ("c.game", &rules[2]),
    ]);
    let lost = std::thread::scope(|scope| {
        let running =
            ["a.game", "b.game", "c.game", "a.game"].map(|file| scope.spawn(|| folder.lost(file)));
        running.map(|thread| thread.join().unwrap())
    });
    assert_eq!(lost, ["0 4 8 ", "0 5 10 ", "0 6 ", "0 4 8 "]);
}

#[test]
fn what_needs_no_build_is_refused_at_once() {
    let two = "gamedp::game! { struct A; state: n; moves: try n - 1; } gamedp::game! { struct B; state: n; moves: try n - 1; }";
    let folder = Folder::with(&[
        ("typo.game", "\nstate: n;\n  muves: n - 1;"),
        ("empty.game", ""),
        ("none.rs", "fn main() {}"),
        ("two.rs", two),
        ("fine.game", "state: n; moves: try n - 7;"),
    ]);
    folder.fails(&["typo.game"], 1, &["typo.game:3:3", "`moves`"]);
    folder.fails(&["empty.game"], 1, &["`state`"]);
    folder.fails(&["none.rs"], 1, &["has no game"]);
    folder.fails(&["two.rs"], 1, &["several games: `A`, `B`", "--game A"]);
    folder.fails(&["absent.game"], 1, &["cannot read absent.game"]);

    let output = folder
        .command(&["fine.game"])
        .env("PATH", "")
        .output()
        .unwrap();
    contains(&text(&output.stderr), &["cannot start cargo"]);
}
