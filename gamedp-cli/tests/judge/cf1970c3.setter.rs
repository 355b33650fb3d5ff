//! Codeforces 1970C3: count the winning moves of each node, and then move the root.
mod setting;
use setting::{Random, Tokens, either, line};

fn input(random: &mut Random, full: bool) -> Vec<String> {
    let n: usize = if full { 200_000 } else { random.between(2, 14) };
    let names: Vec<usize> = random.distinct(n, 1, n);
    let mut lines: Vec<String> = vec![line(&[n, n])];
    for v in 1..n {
        // Half of the full tree is a hub with legs of two edges, none of them a winning move. The rest is deep.
        let parent: usize = match v {
            _ if !full => random.between(0, v - 1),
            1..=100_000 if v % 2 == 1 => 0,
            1..=100_000 => v - 1,
            100_001 => 0,
            _ => random.between((v - 3).max(100_001), v - 1),
        };
        lines.push(line(&[names[parent], names[v]]));
    }
    lines.push(line(&random.distinct(n, 1, n)));
    lines
}

fn answer(tokens: &mut Tokens) -> Vec<String> {
    let (n, rounds): (usize, usize) = (tokens.read(), tokens.read());
    let mut adjacent: Vec<Vec<usize>> = vec![Vec::new(); n + 1];
    for _ in 1..n {
        let (u, v): (usize, usize) = (tokens.read(), tokens.read());
        adjacent[u].push(v);
        adjacent[v].push(u);
    }
    let mut order: Vec<(usize, usize)> = vec![(1, 0)];
    for i in 0..n {
        let (v, parent): (usize, usize) = order[i];
        order.extend(
            adjacent[v]
                .iter()
                .filter(|&&to| to != parent)
                .map(|&to| (to, v)),
        );
    }
    let mut wins: Vec<usize> = vec![0; n + 1];
    for &(v, parent) in order[1..].iter().rev() {
        wins[parent] += usize::from(wins[v] == 0);
    }
    for &(v, parent) in &order[1..] {
        wins[v] += usize::from(wins[parent] == usize::from(wins[v] == 0));
    }
    (0..rounds)
        .map(|_| either(wins[tokens.read::<usize>()] > 0, "Ron", "Hermione"))
        .collect()
}

fn main() {
    setting::run(input, answer);
}
