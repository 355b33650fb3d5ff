//! Codeforces 786A: retrograde analysis that counts the open moves and stores no arcs.
mod setting;
use setting::{Random, Tokens, counted, line};

fn input(random: &mut Random, full: bool) -> Vec<String> {
    let n: usize = if full { 7000 } else { random.between(2, 12) };
    let mut lines: Vec<String> = vec![n.to_string()];
    for size in [6000, 3500] {
        let count: usize = if full { size } else { random.between(1, n / 2) };
        lines.push(counted(&random.distinct(count, 1, n - 1)));
    }
    lines
}

fn answer(tokens: &mut Tokens) -> Vec<String> {
    let n: usize = tokens.read();
    let steps: [Vec<usize>; 2] = [tokens.counted(), tokens.counted()];
    let mut open: [Vec<usize>; 2] = [0, 1].map(|player| vec![steps[player].len(); n]);
    let mut result: [Vec<&str>; 2] = [vec!["Loop"; n], vec!["Loop"; n]];
    (result[0][0], result[1][0]) = ("Lose", "Lose");
    let mut decided: Vec<(usize, usize)> = vec![(0, 0), (1, 0)];
    while let Some((player, at)) = decided.pop() {
        let (other, lost): (usize, bool) = (1 - player, result[player][at] == "Lose");
        for step in &steps[other] {
            let from: usize = (at + n - step) % n;
            open[other][from] -= 1;
            if (lost || open[other][from] == 0) && result[other][from] == "Loop" {
                result[other][from] = if lost { "Win" } else { "Lose" };
                decided.push((other, from));
            }
        }
    }
    result.iter().map(|row| line(&row[1..])).collect()
}

fn main() {
    setting::run(input, answer);
}
