// Source: Codeforces 87 C, Interesting Game.
// Cut a heap into k >= 2 heaps of consecutive sizes. Report the least k that wins, or -1.
use gamedp::{Nimber, game};

game! {
    pub struct Staircase;
    state: n;
    moves: cut for k in 2.. let steps = k * (k - 1) / 2 while steps + k <= n if (n - steps) % k == 0
        let low = (n - steps) / k => split(..low..low + k);
}

pub fn solve(n: usize) -> i64 {
    let best = Staircase::new().solver().best_move(n).unwrap();
    best.filter(|m| m.value() == Nimber(0))
        .map_or(-1, |m| m.arg("k").unwrap())
}

#[test]
fn samples() {
    assert_eq!([3, 6, 100].map(solve), [2, -1, 8]);
}
