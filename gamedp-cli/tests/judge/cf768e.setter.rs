//! Codeforces 768E: a heap is worth the greatest number of different takes that fit in it.
mod setting;
use setting::{Random, Tokens, either};

fn input(random: &mut Random, full: bool) -> Vec<String> {
    let (n, top): (usize, usize) = if full {
        (1_000_000, 60)
    } else {
        (random.between(1, 4), 16)
    };
    let mut lines: Vec<String> = vec![n.to_string()];
    lines.extend(random.list(n, 1, top).iter().map(usize::to_string));
    lines
}

fn answer(tokens: &mut Tokens) -> Vec<String> {
    let value = |n: usize| -> usize { (1..).take_while(|k| k * (k + 1) / 2 <= n).count() };
    let total: usize = tokens.counted().iter().fold(0, |xor, &n| xor ^ value(n));
    vec![either(total == 0, "YES", "NO")]
}

fn main() {
    setting::run(input, answer);
}
