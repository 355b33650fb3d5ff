//! LightOJ 1020: both kinds of play have period 3.
mod setting;
use setting::{Random, Tokens, either};

fn input(random: &mut Random, full: bool) -> Vec<String> {
    let (cases, top): (usize, usize) = if full {
        (10_000, (1 << 31) - 1)
    } else {
        (12, 60)
    };
    let mut lines: Vec<String> = vec![cases.to_string()];
    for case in 0..cases {
        let n: usize = if case == 0 {
            top
        } else {
            random.between(1, top)
        };
        lines.push(format!("{n} {}", either(random.chance(50), "Alice", "Bob")));
    }
    lines
}

fn answer(tokens: &mut Tokens) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for case in 1..=tokens.read::<usize>() {
        let (n, first): (usize, String) = (tokens.read(), tokens.read());
        let alice_wins: bool = if first == "Alice" {
            n % 3 != 1
        } else {
            n % 3 == 0
        };
        lines.push(format!(
            "Case {case}: {}",
            either(alice_wins, "Alice", "Bob")
        ));
    }
    lines
}

fn main() {
    setting::run(input, answer);
}
