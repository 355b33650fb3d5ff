//! The commands `code` and `derive`.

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
fn the_textbook_solver_of_the_stone_game_is_its_recurrence_and_two_loops() {
    let code = answer("stone_game", &["code"]);
    assert!(code.lines().count() <= 30, "{code}");
    contains(
        &code,
        &[
            "`gamedp expand`",
            "// V(i, j) = max of",
            "assert!(max_j < piles.len());",
            "for j in i..=max_j {",
            "let left = piles[i] as i64 - dp[i + 1][j];",
        ],
    );
}

#[test]
fn every_example_has_a_solver_and_a_derivation_with_no_plumbing() {
    for program in PROGRAMS.iter() {
        let example = program.file_stem().unwrap().to_str().unwrap();
        for (command, part) in [("code", "// V("), ("derive", "// Step 2: ")] {
            let code = answer(example, &[command]);
            contains(&code, &[part, "pub fn solve"]);
            assert!(!code.contains("__gd") && !code.contains("i128"), "{code}");
        }
    }
}

#[test]
fn a_type_of_the_users_is_passed_as_the_rules_see_it() {
    contains(&answer("tic_tac_toe", &["code"]), &["board: Board)"]);
    contains(&answer("awkward", &["code"]), &["let word = &position;"]);
}
