//! UVa 10561: try each cell, and judge the rest by Grundy values of the safe runs.
mod setting;
use setting::{Random, Tokens, either, line, mex};

fn input(random: &mut Random, full: bool) -> Vec<String> {
    let cases: usize = if full { 99 } else { 12 };
    let mut lines: Vec<String> = vec![cases.to_string()];
    for _ in 0..cases {
        let n: usize = if full { 200 } else { random.between(3, 25) };
        let mut row: Vec<u8> = vec![b'.'; n];
        for _ in 0..random.between(0, 4) {
            let at: usize = random.between(0, n - 1);
            if !completes(&row, at) {
                row[at] = b'X';
            }
        }
        lines.push(String::from_utf8(row).unwrap());
    }
    lines
}

fn marked(row: &[u8], at: usize) -> Vec<u8> {
    let mut after: Vec<u8> = row.to_vec();
    after[at] = b'X';
    after
}

fn completes(row: &[u8], at: usize) -> bool {
    marked(row, at).windows(3).any(|cells| cells == b"XXX")
}

fn is_lost(row: &[u8], grundy: &[usize]) -> bool {
    if row
        .windows(3)
        .any(|cells| cells.iter().filter(|&&cell| cell == b'X').count() >= 2)
    {
        return false;
    }
    let gaps: Vec<usize> = row.split(|&cell| cell == b'X').map(<[u8]>::len).collect();
    let mut total: usize = 0;
    for (i, gap) in gaps.iter().enumerate() {
        let sides: usize = usize::from(i > 0) + usize::from(i + 1 < gaps.len());
        total ^= grundy[gap.saturating_sub(2 * sides)];
    }
    total == 0
}

fn answer(tokens: &mut Tokens) -> Vec<String> {
    let mut grundy: Vec<usize> = Vec::new();
    for n in 0..=200_usize {
        let options: Vec<usize> = (0..n)
            .map(|i| grundy[i.saturating_sub(2)] ^ grundy[n.saturating_sub(i + 3)])
            .collect();
        grundy.push(mex(&options));
    }
    let mut lines: Vec<String> = Vec::new();
    for _ in 0..tokens.read::<usize>() {
        let row: Vec<u8> = tokens.read::<String>().into_bytes();
        let wins: Vec<usize> = (0..row.len())
            .filter(|&i| {
                row[i] == b'.' && (completes(&row, i) || is_lost(&marked(&row, i), &grundy))
            })
            .map(|i| i + 1)
            .collect();
        lines.push(either(wins.is_empty(), "LOSING", "WINNING"));
        lines.push(line(&wins));
    }
    lines
}

fn main() {
    setting::run(input, answer);
}
