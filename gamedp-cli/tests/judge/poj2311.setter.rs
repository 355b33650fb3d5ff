//! POJ 2311: Grundy values of all the sheets, with no cut that leaves a strip of width 1.
mod setting;
use setting::{Random, Tokens, either, line, mex};

fn input(random: &mut Random, full: bool) -> Vec<String> {
    if full {
        (2..=200)
            .flat_map(|w| (2..=200).map(move |h| line(&[w, h])))
            .collect()
    } else {
        (0..8).map(|_| line(&random.list(2, 2, 20))).collect()
    }
}

fn answer(tokens: &mut Tokens) -> Vec<String> {
    let mut grundy: Vec<Vec<usize>> = vec![vec![0; 201]; 201];
    for w in 2..=200 {
        for h in 2..=200 {
            let mut options: Vec<usize> = (2..w - 1)
                .map(|a| grundy[a][h] ^ grundy[w - a][h])
                .collect();
            options.extend((2..h - 1).map(|a| grundy[w][a] ^ grundy[w][h - a]));
            grundy[w][h] = mex(&options);
        }
    }
    let mut lines: Vec<String> = Vec::new();
    while !tokens.is_empty() {
        let (w, h): (usize, usize) = (tokens.read(), tokens.read());
        lines.push(either(grundy[w][h] != 0, "WIN", "LOSE"));
    }
    lines
}

fn main() {
    setting::run(input, answer);
}
