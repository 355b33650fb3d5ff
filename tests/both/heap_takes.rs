//! A subtraction game, with every set of takes up to 7.

use gamedp::{Outcome, game};

game! {
    struct Take(takes: &[u64]);
    state: n: u64;
    moves: take for &k in takes => try n - k;
}

const HUGE: u64 = 1_000_000_000_000_000_000;

#[test]
fn a_huge_heap_is_worth_the_small_one_that_the_period_gives() {
    for set in 1..128 {
        let takes: Vec<u64> = (1..8).filter(|k| set >> (k - 1) & 1 == 1).collect();
        let mut lost: Vec<u64> = Vec::new();
        for n in 0..300 {
            if !takes.iter().any(|&k| k <= n && lost.contains(&(n - k))) {
                lost.push(n);
            }
        }
        let mut solver = Take::new(&takes).solver();
        assert_eq!(solver.lost(0..300).unwrap(), lost);

        let period = solver.period(300).unwrap().unwrap();
        let (from, length) = (period.preperiod as u64, period.period as u64);
        let is_won = !lost.contains(&(from + (HUGE - from) % length));
        assert_eq!(
            Take::new(&takes).value_at(HUGE).unwrap(),
            Outcome::from(is_won)
        );
    }
}

#[test]
fn large_takes_reach_few_heaps() {
    let takes = [1_000_000_000_000, 3_000_000_000_000];
    assert_eq!(
        Take::new(&takes).value_at(20_000_000_000_001).unwrap(),
        Outcome::Lose
    );
}
