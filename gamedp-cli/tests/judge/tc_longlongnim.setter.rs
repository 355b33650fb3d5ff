//! TopCoder LongLongNim: the last 22 outcomes form a mask, and the masks run into a cycle.
mod setting;
use setting::{Random, Tokens, line};
use std::collections::HashMap;

fn input(random: &mut Random, full: bool) -> Vec<String> {
    let (max, count): (usize, usize) = if full {
        (1_000_000_000, 6)
    } else {
        (random.between(1, 3000), random.between(1, 6))
    };
    let mut takes: Vec<usize> = if full {
        vec![2, 4, 7, 11, 20, 22]
    } else {
        random.distinct(count, 1, 22)
    };
    takes.sort_unstable();
    vec![max.to_string(), count.to_string(), line(&takes)]
}

fn answer(tokens: &mut Tokens) -> Vec<String> {
    let max: usize = tokens.read();
    let takes: usize = tokens.counted().iter().map(|k| 1 << (k - 1)).sum();
    // Bit `k - 1` of `recent` says that heap `n - k` is lost. `lost[n]` counts the lost heaps below `n`.
    let mut recent: usize = 0;
    let mut lost: Vec<usize> = vec![0];
    let mut seen: HashMap<usize, usize> = HashMap::new();
    let (from, to): (usize, usize) = loop {
        let n: usize = lost.len() - 1;
        if let Some(earlier) = seen.insert(recent, n) {
            break (earlier, n);
        }
        let bit: usize = usize::from(recent & takes == 0);
        lost.push(lost[n] + bit);
        recent = (2 * recent + bit) % (1 << 22);
    };
    let laps: usize = (max + 1).saturating_sub(from) / (to - from);
    let total: usize = lost[max + 1 - laps * (to - from)] + laps * (lost[to] - lost[from]);
    // Heap 0 is lost, but does not count.
    vec![(total - 1).to_string()]
}

fn main() {
    setting::run(input, answer);
}
