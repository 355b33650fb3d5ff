//! The textbook solver and its derivation, as data for the tab Code.

use crate::views::derivation::{Derivation, MARK, Step, formatted};
use crate::views::text::{json, json_list, json_object};

/// Parts the steps, so that one run of rustfmt serves them all.
const BREAK: &str = "\n// __gd_step\n";

/// The textbook solver, and then each step.
pub(super) fn code(derivation: &Derivation<'_>) -> String {
    let steps = || [&derivation.textbook].into_iter().chain(derivation.steps);
    let codes: Vec<&str> = steps().map(|step| step.code).collect();
    let codes = formatted(&codes.join(BREAK)).replace("\r\n", "\n");

    json_list(steps().zip(codes.split(BREAK)).map(|(step, code)| {
        let Step {
            title, words, cost, ..
        } = step;
        let lines = lines(code).into_iter();
        let lines = lines.map(|(text, key)| json_list([json(text), json(key)]));
        json_object([
            ("title", json(title)),
            ("words", json(words)),
            ("cost", json(cost)),
            ("lines", json_list(lines)),
        ])
    }))
}

/// Each line with the key of its rule, or with nothing. A mark lasts until the next one or the end of its block, and
/// one that ends in `^` takes in the head of that block.
fn lines(code: &str) -> Vec<(&str, &str)> {
    let depth = |line: &str| line.len() - line.trim_start().len();
    let mut lines: Vec<(&str, &str)> = Vec::new();
    let (mut key, mut least) = ("", 0);
    for line in code.trim_matches('\n').lines() {
        let Some(mark) = line.trim_start().strip_prefix(MARK) else {
            if depth(line) < least {
                (key, least) = ("", 0);
            }
            lines.push((line, key));
            continue;
        };
        (key, least) = (mark.trim().trim_end_matches('^'), depth(line));
        if mark.ends_with('^') {
            let is_head = |it: &(&str, &str)| it.0.split_whitespace().any(|word| word == "if");
            let head = lines.iter().rposition(is_head).unwrap_or(lines.len());
            lines[head..].iter_mut().for_each(|it| it.1 = key);
        }
    }
    lines
}
