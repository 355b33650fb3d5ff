//! Codeforces 1312F: Grundy values up to the first five rows that repeat.
mod setting;
use setting::{Random, Tokens, line, mex};

fn input(random: &mut Random, full: bool) -> Vec<String> {
    let (cases, top): (usize, usize) = if full {
        (1000, 10_usize.pow(18))
    } else {
        (5, 200)
    };
    let mut lines: Vec<String> = vec![cases.to_string()];
    for _ in 0..cases {
        let n: usize = if full { 300 } else { random.between(1, 5) };
        lines.push(format!("{n} {}", line(&random.list(3, 1, 5))));
        lines.push(line(&random.list(n, 1, top)));
    }
    lines
}

/// A row of values for each heap, by the last attack, and the period of the rows at the end.
fn table(takes: &[usize]) -> (Vec<[usize; 3]>, usize) {
    let mut rows: Vec<[usize; 3]> = vec![[0; 3]];
    loop {
        let n: usize = rows.len();
        let [x, y, z]: [usize; 3] = [0, 1, 2].map(|kind| rows[n.saturating_sub(takes[kind])][kind]);
        rows.push([mex(&[x, y, z]), mex(&[x, z]), mex(&[x, y])]);
        if let Some(at) = rows[..n].windows(5).position(|old| old == &rows[n - 4..]) {
            return (rows, n - 4 - at);
        }
    }
}

fn winning_moves(tokens: &mut Tokens) -> String {
    let n: usize = tokens.read();
    let (takes, heaps): (Vec<usize>, Vec<usize>) = (tokens.list(3), tokens.list(n));
    let (rows, period): (Vec<[usize; 3]>, usize) = table(&takes);
    let from: usize = rows.len() - period;
    let row = |a: usize| -> [usize; 3] {
        rows[if a < from {
            a
        } else {
            from + (a - from) % period
        }]
    };
    let total: usize = heaps.iter().fold(0, |xor, &a| xor ^ row(a)[0]);
    let wins = |a: usize| -> usize {
        (0..3)
            .filter(|&kind| row(a.saturating_sub(takes[kind]))[kind] == total ^ row(a)[0])
            .count()
    };
    heaps.into_iter().map(wins).sum::<usize>().to_string()
}

fn answer(tokens: &mut Tokens) -> Vec<String> {
    (0..tokens.read::<usize>())
        .map(|_| winning_moves(tokens))
        .collect()
}

fn main() {
    setting::run(input, answer);
}
