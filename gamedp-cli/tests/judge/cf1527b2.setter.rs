//! Codeforces 1527B2: cases by the number of zeros, and by whether the string is a palindrome.
mod setting;
use setting::{Random, Tokens, either};

fn input(random: &mut Random, full: bool) -> Vec<String> {
    let cases: usize = if full { 1000 } else { 30 };
    let mut lines: Vec<String> = vec![cases.to_string()];
    for _ in 0..cases {
        let n: usize = if full {
            random.between(999, 1000)
        } else {
            random.between(1, 9)
        };
        let zeros: usize = random.between(0, 100);
        let mut bits: Vec<char> = (0..n)
            .map(|_| if random.chance(zeros) { '0' } else { '1' })
            .collect();
        bits[random.between(0, (n - 1) / 2)] = '0';
        if random.chance(40) {
            for i in 0..n / 2 {
                bits[n - 1 - i] = bits[i];
            }
        }
        lines.push(n.to_string());
        lines.push(bits.into_iter().collect());
    }
    lines
}

fn winner(tokens: &mut Tokens) -> String {
    let (n, bits): (usize, String) = (tokens.read(), tokens.read());
    let zeros: usize = bits.matches('0').count();
    if bits.bytes().eq(bits.bytes().rev()) {
        either(zeros % 2 == 1 && zeros > 1, "ALICE", "BOB")
    } else {
        either(
            zeros == 2 && n % 2 == 1 && bits.as_bytes()[n / 2] == b'0',
            "DRAW",
            "ALICE",
        )
    }
}

fn answer(tokens: &mut Tokens) -> Vec<String> {
    (0..tokens.read::<usize>())
        .map(|_| winner(tokens))
        .collect()
}

fn main() {
    setting::run(input, answer);
}
