//! What cannot be expanded is refused, with its cause and its place.

use crate::run::*;

const GAME: &str = "gamedp::game! { state: n; moves: try n - 1; }\n";

#[test]
fn a_mistake_in_the_rules_has_a_line_and_a_caret() {
    let message = refusal("\ngamedp::game! {\n    state: n;\n    muves: n - 1;\n}");
    contains(
        &message,
        &["<stdin>:4:5", "4 |     muves: n - 1;", "^^^^^", "`moves`"],
    );
}

#[test]
fn each_unfit_file_has_its_own_message() {
    for (source, cause) in [
        ("fn main() {}".to_owned(), "has no game"),
        (String::new(), "has no game"),
        ("fn main() {".to_owned(), "this is not Rust"),
        (
            format!("macro_rules! m {{ () => {{ {GAME} }} }}"),
            "inside `macro_rules`",
        ),
        (
            format!("{GAME}gamedp::cli!(Game);"),
            "`cli!` needs the library",
        ),
        (
            format!("{GAME}use gamedp::Table;"),
            "`gamedp::Table` is not available",
        ),
        (
            format!("{GAME}fn f() {{ Game::new().solver().explain(3); }}"),
            "`explain` is not available",
        ),
        (
            format!("{GAME}{}{}", "(".repeat(9999), ")".repeat(9999)),
            "nested more than",
        ),
    ] {
        contains(&refusal(&source), &[cause]);
    }
}

#[test]
fn a_power_with_a_caret_is_refused_and_other_xors_are_not() {
    let game =
        |gain: &str| format!("gamedp::game! {{ state: n; moves: try n - 1; gain: {gain}; }}");
    for power in [
        "2^3",
        "10 ^ 9 + 7",
        "n % (10^9 + 7)",
        "3 * 10^5",
        "n.min(2_usize^20)",
        "-2^3",
        "f!(1^1)",
    ] {
        contains(
            &refusal(&game(power)),
            &["is XOR in Rust, not a power", ".pow(", "0x"],
        );
    }
    for xor in [
        "0x2 ^ 3",
        "2 ^ 0b11",
        "n ^ 3",
        "n % 2 ^ 1",
        "n >> 2 ^ 3",
        "n & 6 ^ 2",
        "(n, n).0 ^ 3",
    ] {
        expand(&game(xor));
    }
}

#[test]
fn a_method_of_another_type_is_not_ours() {
    let main = "struct Own; impl Own { fn table(&self) -> usize { 1 } }
        fn main() {
            let map = std::collections::BTreeMap::from([(1, 2)]);
            print!(\"{}\", Own.table() + map.values().count());
        }";
    assert_eq!(printed(&format!("{GAME}{main}")), "2");
}

#[test]
fn a_missing_file_is_named() {
    let output = gamedp().args(["expand", "absent.rs"]).output().unwrap();
    contains(&text(&output.stderr), &["cannot read absent.rs"]);
}
