// Source: Codeforces 917 B, MADMAX.
// Each player has a marble on a DAG with lettered arcs. An arc's letter may not be below the one used just before.
use gamedp::{Outcome, game};

game! {
    pub struct MadMax(arcs: &[Vec<(usize, u8)>]);
    state: (mine, theirs, last: u8);
    moves: roll for &(to, letter) in &arcs[mine] if letter >= last => (theirs, to, letter);
}

pub fn solve(n: usize, list: &[(usize, usize, u8)]) -> Vec<String> {
    let mut arcs = vec![vec![]; n];
    for &(from, to, letter) in list {
        arcs[from - 1].push((to - 1, letter));
    }
    let mut solver = MadMax::new(&arcs).solver();
    let mut winner = |i, j| {
        if solver.value_at((i, j, 0)) == Ok(Outcome::Win) {
            'A'
        } else {
            'B'
        }
    };
    (0..n)
        .map(|i| (0..n).map(|j| winner(i, j)).collect())
        .collect()
}

#[test]
fn samples() {
    assert_eq!(
        solve(4, &[(1, 2, b'b'), (1, 3, b'a'), (2, 4, b'c'), (3, 4, b'b')]),
        ["BAAA", "ABAA", "BBBA", "BBBB"]
    );
    let arcs = [
        (5, 3, b'h'),
        (1, 2, b'c'),
        (3, 1, b'c'),
        (3, 2, b'r'),
        (5, 1, b'r'),
        (4, 3, b'z'),
        (5, 4, b'r'),
        (5, 2, b'h'),
    ];
    assert_eq!(
        solve(5, &arcs),
        ["BABBB", "BBBBB", "AABBB", "AAABA", "AAAAB"]
    );
}
