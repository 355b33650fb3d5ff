//! AtCoder ABC 297 G: a heap is worth its remainder by l + r, divided by l.
mod setting;
use setting::{Random, Tokens, either, line};

fn input(random: &mut Random, full: bool) -> Vec<String> {
    let (n, l, r, top): (usize, usize, usize, usize) = if full {
        (200_000, 1_234, 123_456_789, 1_000_000_000)
    } else {
        let l: usize = random.between(1, 6);
        (random.between(1, 4), l, l + random.between(0, 8), 100)
    };
    vec![line(&[n, l, r]), line(&random.list(n, 1, top))]
}

fn answer(tokens: &mut Tokens) -> Vec<String> {
    let (n, l, r): (usize, usize, usize) = (tokens.read(), tokens.read(), tokens.read());
    let heaps: Vec<usize> = tokens.list(n);
    let total: usize = heaps.iter().fold(0, |xor, a| xor ^ (a % (l + r) / l));
    vec![either(total != 0, "First", "Second")]
}

fn main() {
    setting::run(input, answer);
}
