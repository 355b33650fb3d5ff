//! Turn two adjacent plus signs into minus signs; each run of pluses is its own game.
//! Published answers: the examples of LeetCode 294.

use gamedp::{Outcome, game};

game! {
    struct Flip;
    state: run;
    moves: flip for a in 0..run if a + 2 <= run => split(a, run - a - 2);
}

fn result(row: &str) -> Outcome {
    Flip::new().solver().sum_of(row.split('-').map(str::len)).unwrap().outcome()
}

#[test]
fn answers() {
    assert_eq!(result("++++"), Outcome::Win); // published
    assert_eq!(result("+"), Outcome::Lose); // published
    assert_eq!(result("+++++"), Outcome::Lose); // brute force
    assert_eq!(result("++-+++--++++"), Outcome::Win); // brute force
    assert_eq!(result("++--++"), Outcome::Lose); // brute force
}
