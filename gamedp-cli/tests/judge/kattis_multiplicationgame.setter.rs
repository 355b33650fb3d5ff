//! Kattis multiplicationgame: cases by the exponents of the prime factors.
mod setting;
use setting::{Random, Tokens, either};

fn input(random: &mut Random, full: bool) -> Vec<String> {
    let (cases, top): (usize, usize) = if full {
        (10_000, (1 << 31) - 1)
    } else {
        (40, 3000)
    };
    let mut lines: Vec<String> = vec![cases.to_string()];
    for _ in 0..cases {
        // Most numbers have only small prime factors, and so many divisors.
        let primes: &[usize] = &[2, 3, 5, 7, 11, 13, 17, 19][..if random.chance(70) {
            8
        } else {
            random.between(1, 3)
        }];
        let mut n: usize = if random.chance(10) {
            random.between(2, top)
        } else {
            1
        };
        loop {
            let kinds: usize = random.between(1, primes.len());
            let p: usize = primes[random.between(0, kinds - 1)];
            if n * p > top {
                break;
            }
            n *= p;
        }
        lines.push(format!("{n} {}", either(random.chance(50), "Alice", "Bob")));
    }
    lines
}

fn exponents(mut n: u32) -> Vec<usize> {
    let mut found: Vec<usize> = Vec::new();
    let mut p: u32 = 2;
    while p * p <= n {
        let mut exponent: usize = 0;
        while n % p == 0 {
            n /= p;
            exponent += 1;
        }
        found.extend((exponent > 0).then_some(exponent));
        p += 1;
    }
    found.extend((n > 1).then_some(1));
    found
}

fn winner(tokens: &mut Tokens) -> String {
    let (n, first): (u32, String) = (tokens.read(), tokens.read());
    let won: bool = match exponents(n)[..] {
        [a] => a % 2 == 1,
        [a, b] if a.abs_diff(b) <= 1 => a != b,
        _ => return "tie".into(),
    };
    either(won == (first == "Alice"), "Alice", "Bob")
}

fn answer(tokens: &mut Tokens) -> Vec<String> {
    (0..tokens.read::<usize>())
        .map(|_| winner(tokens))
        .collect()
}

fn main() {
    setting::run(input, answer);
}
