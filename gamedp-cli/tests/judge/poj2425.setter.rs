//! POJ 2425: Grundy values by a depth-first search.
mod setting;
use setting::{Random, Tokens, counted, either, mex};

fn input(random: &mut Random, full: bool) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for _ in 0..5 {
        let (n, questions): (usize, usize) = if full {
            (1000, 20_000)
        } else {
            (random.between(1, 10), 6)
        };
        // The numbers of the nodes are not in the order of the arcs.
        let order: Vec<usize> = random.distinct(n, 0, n - 1);
        let mut arcs: Vec<Vec<usize>> = vec![Vec::new(); n];
        for (i, &v) in order.iter().enumerate() {
            arcs[v].extend(order[..i].iter().filter(|_| random.chance(40)));
        }
        lines.push(n.to_string());
        lines.extend(arcs.iter().map(|targets| counted(targets)));
        for _ in 0..questions {
            let count: usize = if full { 10 } else { random.between(1, 4) };
            lines.push(counted(&random.list(count, 0, n - 1)));
        }
        lines.push("0".into());
    }
    lines
}

fn grundy(v: usize, arcs: &[Vec<usize>], known: &mut [Option<usize>]) -> usize {
    if known[v].is_none() {
        let options: Vec<usize> = arcs[v].iter().map(|&to| grundy(to, arcs, known)).collect();
        known[v] = Some(mex(&options));
    }
    known[v].unwrap()
}

fn answer(tokens: &mut Tokens) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    while !tokens.is_empty() {
        let n: usize = tokens.read();
        let arcs: Vec<Vec<usize>> = (0..n).map(|_| tokens.counted()).collect();
        let mut known: Vec<Option<usize>> = vec![None; n];
        while let count @ 1.. = tokens.read::<usize>() {
            let total: usize =
                (0..count).fold(0, |xor, _| xor ^ grundy(tokens.read(), &arcs, &mut known));
            lines.push(either(total != 0, "WIN", "LOSE"));
        }
    }
    lines
}

fn main() {
    setting::run(input, answer);
}
