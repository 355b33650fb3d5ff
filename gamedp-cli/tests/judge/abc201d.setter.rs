//! AtCoder ABC 201 D: one row of margins, filled from the far corner.
mod setting;
use setting::{Random, Tokens, line};

fn input(random: &mut Random, full: bool) -> Vec<String> {
    let (h, w): (usize, usize) = if full {
        (2000, 2000)
    } else {
        (random.between(1, 7), random.between(1, 7))
    };
    let mut lines: Vec<String> = vec![line(&[h, w])];
    for _ in 0..h {
        lines.push(
            (0..w)
                .map(|_| if random.chance(50) { '+' } else { '-' })
                .collect(),
        );
    }
    lines
}

fn answer(tokens: &mut Tokens) -> Vec<String> {
    let (h, w): (usize, usize) = (tokens.read(), tokens.read());
    let grid: Vec<String> = tokens.list(h);
    // What it is worth to enter each cell. Those off the grid are never the best.
    let mut enter: Vec<i32> = vec![i32::MIN; w + 1];
    let mut margin: i32 = 0;
    for (i, row) in grid.iter().enumerate().rev() {
        for (j, cell) in row.bytes().enumerate().rev() {
            margin = if (i, j) == (h - 1, w - 1) {
                0
            } else {
                enter[j].max(enter[j + 1])
            };
            enter[j] = if cell == b'+' { 1 } else { -1 } - margin;
        }
    }
    vec![["Aoki", "Draw", "Takahashi"][(margin.signum() + 1) as usize].into()]
}

fn main() {
    setting::run(input, answer);
}
