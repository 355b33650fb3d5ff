//! AtCoder ABC 368 F: a sieve for the number of prime factors, which is the Grundy value.
mod setting;
use setting::{Random, Tokens, either, line};

const TOP: usize = 100_000;

fn input(random: &mut Random, full: bool) -> Vec<String> {
    let numbers: Vec<usize> = if full {
        [random.distinct(TOP - 1, 2, TOP), vec![TOP]].concat()
    } else {
        let n: usize = random.between(1, 5);
        random.list(n, 2, 60)
    };
    vec![numbers.len().to_string(), line(&numbers)]
}

fn answer(tokens: &mut Tokens) -> Vec<String> {
    let mut factors: Vec<usize> = vec![0; TOP + 1];
    for d in 1..=TOP {
        for n in (2 * d..=TOP).step_by(d) {
            factors[n] = factors[n].max(factors[d] + 1);
        }
    }
    let total: usize = tokens.counted().iter().fold(0, |xor, &n| xor ^ factors[n]);
    vec![either(total != 0, "Anna", "Bruno")]
}

fn main() {
    setting::run(input, answer);
}
