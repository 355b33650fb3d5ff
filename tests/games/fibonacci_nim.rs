//! Fibonacci Nim: take at most twice what was just taken; the opener may not take everything.
//! Published answers: aaron-siegel/cgsuite, lib/core/src/test/scala/org/cgsuite/lang/GameHeapTest.scala.

use gamedp::{Nimber, game};

game! {
    struct FibonacciNim(stones: usize);
    // The published values are indexed by the last take, which is half of `cap`.
    state: (n, cap);
    start: (stones, stones - 1);
    moves: take for k in 1..=cap.min(n) => (n - k, 2 * k);
    goal: grundy;
}

fn lost_openings(limit: usize) -> Vec<usize> {
    (1..=limit).filter(|&n| FibonacciNim::new(n).value().unwrap() == Nimber(0)).collect()
}

#[test]
fn answers() {
    assert_eq!(FibonacciNim::new(10).value_at((10, 2)).unwrap(), Nimber(2)); // published
    assert_eq!(FibonacciNim::new(10).value_at((10, 8)).unwrap(), Nimber(5)); // published
    assert_eq!(lost_openings(40), [1, 2, 3, 5, 8, 13, 21, 34]); // brute force
}
