// Source: Codeforces 38 F, Smart Boy.
// Add a letter at either end, staying inside some word. Winning comes first, then one's own score, then the other's.
use gamedp::game;
use std::collections::HashMap;

/// There is no goal "outcome, then totals", so the winner gets a bonus that outweighs any score.
const PRIZE: i64 = 1 << 40;

game! {
    pub struct SmartBoy(found_in: &HashMap<String, i64>);
    state: s: String;
    start: String::new();
    moves: add for c in 'a'..='z' for t in [format!("{c}{s}"), format!("{s}{c}")] if found_in.contains_key(&t) => t;
    gain: worth(&t) + found_in[&t];
    terminal: stuck => (0, PRIZE);
    goal: totals;
}

fn worth(s: &str) -> i64 {
    let letters = || s.bytes().map(|b| (b - b'a' + 1) as i64);
    letters().sum::<i64>() * letters().max().unwrap()
}

pub fn solve(words: &[&str]) -> (bool, i64, i64) {
    let mut found_in = HashMap::new();
    for w in words {
        let parts: std::collections::HashSet<_> = (0..w.len())
            .flat_map(|i| (i + 1..=w.len()).map(move |j| &w[i..j]))
            .collect();
        for part in parts {
            *found_in.entry(part.to_string()).or_insert(0) += 1;
        }
    }
    let totals = SmartBoy::new(&found_in).value().unwrap();
    (
        totals.mover >= PRIZE,
        totals.mover % PRIZE,
        totals.opponent % PRIZE,
    )
}

#[test]
fn samples() {
    assert_eq!(solve(&["aba", "abac"]), (false, 29, 35));
    assert_eq!(solve(&["artem", "nik", "max"]), (true, 2403, 1882));
}
