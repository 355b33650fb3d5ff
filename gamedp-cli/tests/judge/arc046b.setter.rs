//! AtCoder ARC 046 B: equal limits give the period a + 1, and otherwise the larger limit wins a large heap.
mod setting;
use setting::{Random, Tokens, either, line};

fn input(random: &mut Random, full: bool) -> Vec<String> {
    let (n, a, b): (usize, usize, usize) = if full {
        (1_000_000_000, 99_999_999, 99_999_999)
    } else {
        (
            random.between(1, 20),
            random.between(1, 4),
            random.between(1, 4),
        )
    };
    vec![n.to_string(), line(&[a, b])]
}

fn answer(tokens: &mut Tokens) -> Vec<String> {
    let (n, a, b): (usize, usize, usize) = (tokens.read(), tokens.read(), tokens.read());
    let won: bool = if a == b {
        n % (a + 1) != 0
    } else {
        n <= a || a > b
    };
    vec![either(won, "Takahashi", "Aoki")]
}

fn main() {
    setting::run(input, answer);
}
