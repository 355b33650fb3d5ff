//! Count the n for which Nim on heaps n, 2n and 3n is lost (Project Euler 301, with small limits).
//! No published answers; all come from an independent brute force.

use gamedp::{Outcome, game};

game! {
    struct NimHeap;
    state: n;
    moves: leave for rest in 0..n => rest;
    goal: grundy;
}

fn losing(limit: usize) -> usize {
    let mut solver = NimHeap::new().solver();
    (1..=limit).filter(|&n| solver.sum_of([n, 2 * n, 3 * n]).unwrap().outcome() == Outcome::Lose).count()
}

#[test]
fn answers() {
    assert_eq!(losing(1), 1); // brute force
    assert_eq!(losing(4), 3); // brute force
    assert_eq!(losing(8), 5); // brute force
}
