//! The command `code`.

use crate::program::*;

/// The leading comment of the expansion without its slashes, and its code.
fn comment_and_code(example: &str) -> (String, String) {
    let text = answer(example, &["code", "--expansion"]);
    let (comment, code) = text.split_once("\n\n").unwrap();
    let lines = comment
        .lines()
        .map(|line| line.strip_prefix("//").unwrap().trim());
    (lines.collect::<Vec<&str>>().join("\n"), code.to_owned())
}

#[test]
fn the_comment_has_the_recurrence_that_explain_gives() {
    for example in ["stone_game", "kayles", "tic_tac_toe", "cat_and_mouse"] {
        let explanation = answer(example, &["explain"]);
        let (recurrence, _) = explanation.split_once("\n\n").unwrap();
        let lines: Vec<&str> = recurrence.lines().map(str::trim).collect();

        let (comment, _) = comment_and_code(example);
        assert!(comment.starts_with(&lines.join("\n")), "{comment}");
    }
}

#[test]
fn the_code_has_the_rules_and_the_plan_of_its_game() {
    let (comment, code) = comment_and_code("stone_game");
    contains(&comment, &["rolling window", "skew"]);
    contains(
        &code,
        &["Rules for StoneGame", "type Value = i64;", "piles"],
    );

    let (comment, code) = comment_and_code("kayles");
    assert!(!comment.contains("skew"), "{comment}");
    contains(
        &code,
        &["Rules for Kayles", "type Value = Nimber;", ".split("],
    );
}

#[test]
fn the_code_is_formatted_and_has_no_plumbing() {
    for program in PROGRAMS.iter() {
        let example = program.file_stem().unwrap().to_str().unwrap();
        let (_, code) = comment_and_code(example);

        assert!(code.lines().any(|line| line == "}"), "{example}:\n{code}");
        for part in [
            "__gd",
            "__private",
            "$crate",
            "primitive::",
            "doc(hidden)",
            "let _ = (&",
            "fn value_at",
            "const OUTLINE",
        ] {
            assert!(!code.contains(part), "`{part}` in {example}:\n{code}");
        }
    }
}

#[test]
fn the_plain_code_of_the_stone_game_is_its_recurrence_its_loops_and_their_passes() {
    let code = answer("stone_game", &["code"]);
    let is_code = |line: &&str| !line.is_empty() && !line.starts_with("//");
    let (own, _support) = code.split_once("\nmod gamedp {").unwrap();
    let count = |text: &str| text.lines().map(str::trim).filter(is_code).count();
    let (_, passes) = own.split_once("impl<'a> Passes").unwrap();
    let (passes, _) = passes.split_once("impl<'a> Rules").unwrap();

    let counts = [count(own) - count(passes), count(passes)];
    assert!(
        counts[0] <= 70 && counts[1] <= 60,
        "{counts:?} lines:\n{code}"
    );
    contains(
        &code,
        &[
            "// V(i, j) = max of",
            "// rolling window: a move goes back at most `1`",
            "for x0 in",
            "for x1 in",
            "// left",
        ],
    );
}

#[test]
fn the_plain_code_of_every_example_has_no_plumbing() {
    for program in PROGRAMS.iter() {
        let example = program.file_stem().unwrap().to_str().unwrap();
        let code = answer(example, &["code"]);

        contains(&code, &["// V(", "fn value_at("]);
        assert!(!code.contains("__gd") && !code.contains("unsafe"), "{code}");
    }
}
