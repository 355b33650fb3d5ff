//! Luogu P3185: each bean is a game of its own, with a Grundy value by its jar.
mod setting;
use setting::{Random, Tokens, line, mex};

fn input(random: &mut Random, full: bool) -> Vec<String> {
    let mut lines: Vec<String> = vec!["10".into()];
    for _ in 0..10 {
        let (n, top): (usize, usize) = if full {
            (21, 10_000)
        } else {
            (random.between(2, 8), 3)
        };
        lines.push(n.to_string());
        lines.push(line(&random.list(n, 0, top)));
    }
    lines
}

fn answer(tokens: &mut Tokens) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for _ in 0..tokens.read::<usize>() {
        let beans: Vec<usize> = tokens.counted();
        let n: usize = beans.len();
        let pairs = |i: usize| (i + 1..n).flat_map(move |j| (j..n).map(move |k| (j, k)));
        let mut grundy: Vec<usize> = vec![0; n];
        for i in (0..n).rev() {
            let options: Vec<usize> = pairs(i).map(|(j, k)| grundy[j] ^ grundy[k]).collect();
            grundy[i] = mex(&options);
        }
        let total: usize = (0..n).fold(0, |xor, i| xor ^ (beans[i] % 2 * grundy[i]));
        let wins: Vec<[usize; 3]> = (0..n)
            .flat_map(|i| pairs(i).map(move |(j, k)| [i, j, k]))
            .filter(|&[i, j, k]| beans[i] > 0 && grundy[i] ^ grundy[j] ^ grundy[k] == total)
            .collect();
        lines.push(wins.first().map_or("-1 -1 -1".into(), |first| line(first)));
        lines.push(wins.len().to_string());
    }
    lines
}

fn main() {
    setting::run(input, answer);
}
