//! HDU 4664: Dawson's Kayles, whose values have period 34 from heap 53.
mod setting;
use setting::{Random, Tokens, either, line, mex};

fn input(random: &mut Random, full: bool) -> Vec<String> {
    let mut lines: Vec<String> = vec!["100".into()];
    for _ in 0..100 {
        let (n, top): (usize, usize) = if full {
            (100, 1_000_000_000)
        } else {
            (random.between(1, 3), 300)
        };
        lines.extend([n.to_string(), line(&random.list(n, 1, top))]);
    }
    lines
}

fn answer(tokens: &mut Tokens) -> Vec<String> {
    let mut grundy: Vec<usize> = vec![0, 0];
    for n in 2..134 {
        let options: Vec<usize> = (0..=n - 2).map(|a| grundy[a] ^ grundy[n - 2 - a]).collect();
        grundy.push(mex(&options));
    }
    let value = |n: usize| -> usize { grundy[if n < 100 { n } else { 100 + (n - 100) % 34 }] };
    (0..tokens.read::<usize>())
        .map(|_| {
            let total: usize = tokens.counted().iter().fold(0, |xor, &n| xor ^ value(n));
            either(total != 0, "Carol", "Dave")
        })
        .collect()
}

fn main() {
    setting::run(input, answer);
}
