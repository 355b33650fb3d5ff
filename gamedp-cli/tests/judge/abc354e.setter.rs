//! AtCoder ABC 354 E: a table of all the sets of cards.
mod setting;
use setting::{Random, Tokens, either, line};

fn input(random: &mut Random, full: bool) -> Vec<String> {
    // With few different numbers, most pairs match and play reaches most sets.
    let (n, top): (usize, usize) = if full {
        (18, 2)
    } else {
        (random.between(1, 10), 6)
    };
    let mut lines: Vec<String> = vec![n.to_string()];
    lines.extend((0..n).map(|_| line(&random.list(2, 1, top))));
    lines
}

fn answer(tokens: &mut Tokens) -> Vec<String> {
    let n: usize = tokens.read();
    let cards: Vec<(u32, u32)> = (0..n).map(|_| (tokens.read(), tokens.read())).collect();
    let pairs: Vec<usize> = (0..n)
        .flat_map(|i| (0..i).map(move |j| (i, j)))
        .filter(|&(i, j)| cards[i].0 == cards[j].0 || cards[i].1 == cards[j].1)
        .map(|(i, j)| (1 << i) | (1 << j))
        .collect();
    let mut won: Vec<bool> = vec![false; 1 << n];
    for set in 0..1 << n {
        won[set] = pairs
            .iter()
            .any(|&pair| set & pair == pair && !won[set ^ pair]);
    }
    vec![either(won[(1 << n) - 1], "Takahashi", "Aoki")]
}

fn main() {
    setting::run(input, answer);
}
