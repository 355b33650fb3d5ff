//! Codeforces 1728D: a draw is a mirrored shell around pairs of equal letters, and Alice wins the rest.
mod setting;
use setting::{Random, Tokens, either};

fn input(random: &mut Random, full: bool) -> Vec<String> {
    let mut lines: Vec<String> = vec!["11".into()];
    for case in 0..11 {
        // The long string is a draw, so that a search cannot stop at an early win.
        let long: bool = full && case == 0;
        let pairs: usize = if long {
            980
        } else if full {
            2
        } else {
            random.between(1, 7)
        };
        let shell: usize = if long {
            pairs / 2
        } else {
            random.between(0, pairs)
        };
        let half: Vec<u8> = (0..pairs)
            .map(|_| b'a' + random.between(0, 2) as u8)
            .collect();
        let mut letters: Vec<u8> = half[..shell].to_vec();
        letters.extend(half[shell..].iter().flat_map(|&letter| [letter; 2]));
        letters.extend(half[..shell].iter().rev());
        while !long && random.chance(60) {
            letters[random.between(0, 2 * pairs - 1)] = b'a' + random.between(0, 3) as u8;
        }
        lines.push(String::from_utf8(letters).unwrap());
    }
    lines
}

fn winner(mut letters: &[u8]) -> String {
    while !letters.is_empty() && letters.first() == letters.last() {
        letters = &letters[1..letters.len() - 1];
    }
    either(
        letters.chunks(2).all(|pair| pair[0] == pair[1]),
        "Draw",
        "Alice",
    )
}

fn answer(tokens: &mut Tokens) -> Vec<String> {
    (0..tokens.read::<usize>())
        .map(|_| winner(tokens.read::<String>().as_bytes()))
        .collect()
}

fn main() {
    setting::run(input, answer);
}
