//! Paint two adjacent blank squares of a strip (Dawson's Kayles).
//! Published: Project Euler 306; aaron-siegel/cgsuite, lib/core/src/test/scala/org/cgsuite/lang/GameHeapTest.scala.

use gamedp::{Nimber, Outcome, game};

game! {
    struct Strip;
    state: n;
    moves: paint for a in 0..n => try split(a, n - 2 - a);
}

fn wins(limit: usize) -> usize {
    let mut solver = Strip::new().solver();
    (1..=limit).filter(|&n| solver.outcome_at(n).unwrap() == Outcome::Win).count()
}

fn period() -> Option<(usize, usize)> {
    Strip::new().solver().period(400).unwrap().map(|p| (p.preperiod, p.period))
}

#[test]
fn answers() {
    assert_eq!(wins(5), 3); // published
    assert_eq!(wins(50), 40); // published
    assert_eq!(Strip::new().value_at(17).unwrap(), Nimber(2)); // published
    assert_eq!(period(), Some((53, 34))); // published
}
