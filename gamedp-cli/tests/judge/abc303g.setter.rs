//! AtCoder ABC 303 G: an interval table, with a sliding minimum for each kind of move.
mod setting;
use setting::{Random, Tokens, line};
use std::collections::VecDeque;

fn input(random: &mut Random, full: bool) -> Vec<String> {
    let (n, top): (usize, usize) = if full {
        (3000, 1_000_000_000)
    } else {
        (random.between(1, 12), 30)
    };
    let (b, d): (usize, usize) = if full {
        (700, 1300)
    } else {
        (random.between(1, n), random.between(1, n))
    };
    let fees: Vec<usize> = random.list(2, 1, top);
    vec![
        line(&[n, fees[0], b, fees[1], d]),
        line(&random.list(n, 1, top)),
    ]
}

/// The least of every `width` neighbours.
fn minima(row: &[i64], width: usize) -> Vec<i64> {
    let mut queue: VecDeque<usize> = VecDeque::new();
    let mut least: Vec<i64> = Vec::new();
    for i in 0..row.len() {
        while queue.back().is_some_and(|&j| row[j] >= row[i]) {
            queue.pop_back();
        }
        queue.push_back(i);
        if queue[0] + width <= i {
            queue.pop_front();
        }
        if i + 1 >= width {
            least.push(row[queue[0]]);
        }
    }
    least
}

fn answer(tokens: &mut Tokens) -> Vec<String> {
    let n: usize = tokens.read();
    let offers: [(i64, usize); 3] = [
        (0, 1),
        (tokens.read(), tokens.read()),
        (tokens.read(), tokens.read()),
    ];
    let mut prefix: Vec<i64> = vec![0];
    for i in 0..n {
        prefix.push(prefix[i] + tokens.read::<i64>());
    }
    // `loss[len][i]` is the sum of `len` bags from `i`, plus their margin: the cost of leaving them.
    let mut loss: Vec<Vec<i64>> = vec![vec![0; n + 1]];
    for len in 1..=n {
        let mut row: Vec<i64> = vec![i64::MIN; n - len + 1];
        for (fee, count) in offers {
            let k: usize = count.min(len);
            for (i, least) in minima(&loss[len - k], k + 1).into_iter().enumerate() {
                row[i] = row[i].max(2 * (prefix[i + len] - prefix[i]) - fee - least);
            }
        }
        loss.push(row);
    }
    vec![(loss[n][0] - prefix[n]).to_string()]
}

fn main() {
    setting::run(input, answer);
}
