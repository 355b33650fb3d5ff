//! Codeforces 731E: a running maximum over the prefix sums, from the right.
mod setting;
use setting::{Random, Tokens, line};

fn input(random: &mut Random, full: bool) -> Vec<String> {
    let n: usize = if full { 200_000 } else { random.between(2, 30) };
    let a: Vec<i64> = (0..n)
        .map(|_| random.between(0, 20_000) as i64 - 10_000)
        .collect();
    vec![n.to_string(), line(&a)]
}

fn answer(tokens: &mut Tokens) -> Vec<String> {
    let n: usize = tokens.read();
    let a: Vec<i64> = tokens.list(n);
    let mut prefix: i64 = a.iter().sum();
    let mut best: i64 = prefix;
    for value in a[2..].iter().rev() {
        prefix -= value;
        best = best.max(prefix - best);
    }
    vec![best.to_string()]
}

fn main() {
    setting::run(input, answer);
}
