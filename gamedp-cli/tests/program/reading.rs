//! What `code` and `derive` print is fit to be read.

use crate::run::*;
use std::fs;
use std::process::Command;

const STONES: &str = "struct StoneGame(piles: &[i32]); state: (i, j); moves: left => (i + 1, j), right => (i, j - 1);
    gain: left => piles[i], right => piles[j]; terminal: i == j => piles[i];";

fn known_games() -> Vec<String> {
    let files = fs::read_dir(repository().join("tests/games")).unwrap();
    let files = files
        .map(|entry| entry.unwrap().path())
        .filter(|path| !path.ends_with("main.rs"));
    files
        .map(|path| fs::read_to_string(path).unwrap())
        .collect()
}

#[test]
fn the_textbook_solvers_are_short_and_plain_and_compile() {
    let (mut lengths, mut program) = (Vec::new(), String::new());
    for (index, source) in known_games().iter().enumerate() {
        let code = succeed(&["code", "-"], source);
        contains(&code, &["`gamedp expand`", "// V(", "pub fn solve"]);
        let lines: Vec<&str> = code
            .lines()
            .map(str::trim)
            .filter(|it| !it.is_empty() && !it.starts_with("//"))
            .collect();
        lengths.push(lines.len());

        let plain = lines.join("\n");
        let words = || plain.split(|it: char| !it.is_alphanumeric() && it != '_');
        for word in words().filter(|word| !source.contains(word)) {
            let is_type = ["i8", "u32", "i64", "u64"]
                .iter()
                .any(|ty| word.ends_with(ty));
            let is_numbered = word.starts_with(char::is_alphabetic)
                && word.ends_with(char::is_numeric)
                && !is_type;
            let is_magic = word.parse::<u64>().is_ok_and(|number| number > 20);
            assert!(
                !is_numbered
                    && !is_magic
                    && !["MAX", "MIN"].contains(&word)
                    && !word.contains("gd"),
                "`{word}` in\n{code}"
            );
        }
        let tokens: Vec<&str> = words().filter(|it| !it.is_empty()).collect();
        let is_chain =
            |four: &[&str]| four[0] == "as" && four[2] == "as" && plain.contains(&four.join(" "));
        assert!(!tokens.windows(4).any(is_chain), "{code}");
        program += &format!("pub mod game_{index} {{\n{code}}}\n");
    }
    lengths.sort_unstable();
    assert!(
        lengths.len() > 40 && lengths[lengths.len() / 2] <= 30,
        "{lengths:?}"
    );
    judge(&format!("{program}fn main() {{}}"), &["-Adead-code"], "");
}

#[test]
fn every_step_of_every_known_game_compiles() {
    let texts = known_games()
        .into_iter()
        .map(|source| succeed(&["derive", "-"], &source));
    let steps = texts.flat_map(|text| steps(&text)).enumerate();
    let program: String = steps
        .map(|(index, step)| format!("pub mod step_{index} {{\n{}\n}}\n", step.code))
        .collect();
    judge(
        &format!("{program}fn main() {{}}"),
        &["-Adead-code", "-Aunused-variables"],
        "",
    );
}

#[test]
fn the_steps_speak_of_their_game() {
    let text = succeed(&["derive", "-"], STONES);
    let prose = text.replace("\n// ", " ");
    contains(
        &prose,
        &[
            "by falling i, then by rising j",
            "The moves `left` and `right` share a pass",
            "Row `j - i` reads no further than row `j - i - 1`, so two rows are enough.",
            "O(n^2) time and O(n) memory",
        ],
    );
    let titles: Vec<String> = steps(&text).into_iter().map(|step| step.title).collect();
    assert_eq!(
        titles[..4],
        [
            "Plain recursion",
            "Add a memo",
            "Fill a table",
            "Fill by diagonals"
        ]
    );

    let searched = succeed(
        &["derive", "-"],
        "state: s: String; moves: if !s.is_empty() => s[1..].to_owned();",
    );
    assert_eq!(steps(&searched).len(), 2);
    contains(
        &searched.replace("\n// ", " "),
        &["stops at the search: `s: String`"],
    );
}

#[test]
fn no_step_has_code_that_does_nothing() {
    let listings = |rules: &str| -> String {
        let found = steps(&succeed(&["derive", "-"], rules));
        found.into_iter().map(|step| step.code).collect()
    };
    // No move comes before the first cell of a row.
    let carried =
        listings("state: (n, most); moves: take for k in 1..=most if k <= n => (n - k, 2 * k);");
    assert!(
        carried.contains("take_so_far") && !carried.contains("if most == 0"),
        "{carried}"
    );
    // An ending that loses adds nothing to `wins`.
    let lost = listings("state: n; terminal: n == 0; moves: n - 1, n / 2, n / 3;");
    assert!(lost.contains("wins[n]") && !lost.contains("{}"), "{lost}");
}

#[test]
fn no_step_promises_a_period_that_the_gains_rule_out() {
    let has_period = |gain: &str| {
        let rules = format!(
            "struct Row(xs: &[i64]); state: n; moves: for k in [1, 3] => try n - k; gain: {gain};"
        );
        let found = steps(&succeed(&["derive", "-"], &rules));
        found.iter().any(|step| step.title == "Stop at the period")
    };
    assert!(has_period("xs[k]"));
    assert!(!has_period("xs[n]"));
}

#[test]
fn both_print_as_rustfmt_would_and_work_without_it() {
    for command in ["code", "derive"] {
        let printed = succeed(&[command, "-"], STONES);
        let again = feed(
            Command::new("rustfmt").args(["--edition", "2024"]),
            &printed,
        );
        assert_eq!(text(&again.stdout), printed);
    }
    let output = feed(gamedp().args(["code", "-"]).env("PATH", ""), STONES);
    let main = "fn main() { print!(\"{}\", solve(&[5, 3, 4, 5], (0, 3))); }";
    assert_eq!(judge(&(text(&output.stdout) + main), &[], ""), "1");
}

#[test]
fn a_solver_brings_the_items_that_its_rules_use_and_no_others() {
    let source = "use gamedp::{Outcome, game};
        use std::collections::BTreeSet;
        use std::io::Read;
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)] struct Cell(u8);
        #[derive(Clone, Debug, PartialEq, Eq, Hash)] struct Bag(BTreeSet<u8>);
        impl Bag { fn without(&self, item: u8) -> Self { Self(&self.0 - &BTreeSet::from([item])) } }
        fn verdict(cell: Cell) -> Outcome { Outcome::from(cell.0.cmp(&LINE)) }
        const LINE: u8 = 2;
        fn unused() {}
        fn main() {
            game! {
                state: (bag: Bag, last: Cell);
                moves: for &item in &bag.0 => (bag.without(item), Cell(item));
                terminal: stuck => verdict(last);
            }
        }";
    let code = succeed(&["code", "-"], source);
    assert!(
        !code.contains("fn unused") && !code.contains("Read"),
        "{code}"
    );
    let main = "fn main() { print!(\"{:?}\", [[1, 2], [1, 3]].map(|it| solve((Bag(it.into()), Cell(0))))); }";
    assert_eq!(judge(&(code + main), &["-Aunused"], ""), "[0, 1]");
}

#[test]
fn several_games_get_a_module_each_and_a_mistake_its_place() {
    let source = "gamedp::game! { struct TakeOne; state: n; moves: try n - 1; } gamedp::game! { struct Mod; state: n; moves: try n - 2; }";
    let main = "fn main() { print!(\"{} {}\", take_one::solve(3), mod_::solve(4)); }";
    assert_eq!(
        judge(&(succeed(&["code", "-"], source) + main), &[], ""),
        "true false"
    );

    for command in ["code", "derive"] {
        let output = feed(gamedp().args([command, "-"]), "state: n;\nmuves: n - 1;");
        assert_eq!(output.status.code(), Some(1));
        contains(&text(&output.stderr), &["<stdin>:2:1", "`moves`"]);
    }
}
