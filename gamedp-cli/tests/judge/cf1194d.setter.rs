//! Codeforces 1194D: the period is 3, or k + 1 if 3 divides k.
mod setting;
use setting::{Random, Tokens, either, line};

fn input(random: &mut Random, full: bool) -> Vec<String> {
    let mut lines: Vec<String> = vec!["100".into()];
    for case in 0..100 {
        // The full size has k of every magnitude, and every other k is a multiple of 3.
        let top: usize = if full { 10_usize.pow(1 + case % 9) } else { 20 };
        let k: usize = random.between(3, top);
        let n: usize = if full {
            random.between(900_000_000, 1_000_000_000)
        } else {
            random.between(0, 200)
        };
        lines.push(line(&[n, if case % 2 == 0 { k - k % 3 } else { k }]));
    }
    lines
}

fn answer(tokens: &mut Tokens) -> Vec<String> {
    (0..tokens.read::<usize>())
        .map(|_| {
            let (n, k): (usize, usize) = (tokens.read(), tokens.read());
            let rest: usize = if k % 3 == 0 { n % (k + 1) } else { n % 3 };
            either(rest % 3 != 0 || rest == k, "Alice", "Bob")
        })
        .collect()
}

fn main() {
    setting::run(input, answer);
}
