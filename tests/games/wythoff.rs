//! Take any amount from one of two heaps, or the same amount from both.
//! Published answers: aaron-siegel/cgsuite, lib/core/src/test/scala/org/cgsuite/lang/GameHeapTest.scala.

use gamedp::{Nimber, game};

game! {
    struct Wythoff;
    state: (a, b);
    moves:
        first for k in 1..=a => (a - k, b),
        second for k in 1..=b => (a, b - k),
        both for k in 1..=a.min(b) => (a - k, b - k);
    goal: grundy;
}

fn row(a: usize) -> Vec<u32> {
    let mut solver = Wythoff::new().solver();
    (0..=20)
        .map(|b| solver.value_at((a, b)).unwrap().0)
        .collect()
}

fn move_count(a: usize, b: usize) -> usize {
    Wythoff::new().solver().moves((a, b)).unwrap().len()
}

#[test]
fn answers() {
    assert_eq!(
        row(10),
        [
            10, 11, 9, 8, 13, 12, 0, 15, 16, 17, 14, 18, 7, 6, 2, 3, 1, 4, 5, 23, 28
        ]
    ); // published
    assert_eq!(move_count(10, 10), 30); // published
    assert_eq!(Wythoff::new().value_at((12, 20)).unwrap(), Nimber(0)); // brute force
}
