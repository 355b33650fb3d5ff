//! UVa 10891: the best total of each stretch, with running minima over its prefixes and suffixes.
mod setting;
use setting::{Random, Tokens, line};

fn input(random: &mut Random, full: bool) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for _ in 0..if full { 200 } else { 8 } {
        let n: usize = if full { 100 } else { random.between(1, 10) };
        let numbers: Vec<i64> = (0..n)
            .map(|_| random.between(0, 20_000) as i64 - 10_000)
            .collect();
        lines.push(n.to_string());
        lines.push(line(&numbers));
    }
    lines.push("0".into());
    lines
}

fn answer(tokens: &mut Tokens) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    while let n @ 1.. = tokens.read::<usize>() {
        let numbers: Vec<i64> = tokens.list(n);
        // The least total so far of a stretch that ends at each number, the empty one included.
        let mut ending: Vec<i64> = vec![0; n];
        let mut lead: i64 = 0;
        for i in (0..n).rev() {
            let (mut sum, mut starting): (i64, i64) = (0, 0);
            for j in i..n {
                sum += numbers[j];
                let best: i64 = sum - starting.min(ending[j]);
                starting = starting.min(best);
                ending[j] = ending[j].min(best);
                lead = 2 * best - sum;
            }
        }
        lines.push(lead.to_string());
    }
    lines
}

fn main() {
    setting::run(input, answer);
}
