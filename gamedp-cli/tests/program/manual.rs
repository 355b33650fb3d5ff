//! The manual's programs run as a judge runs them, and its generated code is what `gamedp` prints.

use crate::run::*;

/// The blocks of a page whose fence starts with this language.
pub fn blocks(page: &str, language: &str) -> Vec<String> {
    let text = std::fs::read_to_string(repository().join(page)).unwrap();
    let fenced = text
        .split("```")
        .skip(1)
        .step_by(2)
        .filter_map(|block| block.split_once('\n'));
    fenced
        .filter(|it| it.0.starts_with(language))
        .map(|it| it.1.to_owned())
        .collect()
}

#[test]
fn the_program_for_standard_input_answers_its_sample() {
    let (code, _) = expand(&blocks("docs/submitting.md", "rust")[0]);
    assert_eq!(judge(&code, &["-O"], "4\n10 80 90 30\n"), "10\n");
}

#[test]
fn the_solution_for_leetcode_fits_its_harness() {
    let (code, _) = expand(&blocks("docs/submitting.md", "rust")[1]);
    let harness = "struct Solution;
        fn main() { print!(\"{}\", Solution::get_money_amount(10)); }";
    assert_eq!(judge(&format!("{code}{harness}"), &["-O"], ""), "16");
}

#[test]
fn the_excerpts_in_the_tutorial_are_from_its_derivation() {
    let second = &blocks("docs/tutorial.md", "rust")[1];
    let (_, rules) = second.split_once("game! {").unwrap();
    let code = succeed(&["derive", "-"], rules.split_once('}').unwrap().0);
    let trimmed = |text: &str| {
        text.lines()
            .map(str::trim)
            .collect::<Vec<&str>>()
            .join("\n")
    };

    let excerpts = blocks("docs/tutorial.md", "rust,ignore");
    assert_eq!(excerpts.len(), 3);
    for excerpt in excerpts {
        contains(&trimmed(&code), &[&trimmed(&excerpt)]);
    }
}
