//! The tables of the memoized search.

use crate::brute::recurrence;
use gamedp::__private::Path;
use gamedp::{Outcome, game};

#[test]
fn the_array_table_keeps_wins_losses_and_draws() {
    game! {
        struct Pick(top: u32, target: u32);
        state: (used: u32, left: u32);
        moves: for k in 1..=top if used >> (k - 1) & 1 == 0
            => if k > left { end(lose) } else { (used | 1 << (k - 1), left - k) };
        terminal: left == 0, left % 7 == 3 && used.count_ones() > 2 => draw;
        key: u32 = used;
    }
    let mut seen = Vec::new();
    for target in 40..70 {
        let mut brute = recurrence(|(used, left): (u32, u32), value| {
            let picks = (1..=12.min(left)).filter(|k| used >> (k - 1) & 1 == 0);
            match picks.map(|k| value((used | 1 << (k - 1), left - k))).min() {
                _ if left % 7 == 3 && used.count_ones() > 2 => Outcome::Draw,
                Some(Outcome::Lose) => Outcome::Win,
                Some(Outcome::Draw) => Outcome::Draw,
                _ => Outcome::Lose,
            }
        });
        let mut solver = Pick::new(12, target).solver();
        for used in (0..1 << 12).step_by(37) {
            let taken: u32 = (1..=12).filter(|k| used >> (k - 1) & 1 == 1).sum();
            let Some(left) = target.checked_sub(taken) else {
                continue;
            };
            seen.push(brute(&(used, left)));
            assert_eq!(
                solver.value_at((used, left)).ok().as_ref(),
                seen.last(),
                "{target} at {used}"
            );
        }
        assert!(solver.__took(Path::Array));
    }
    assert!(
        [Outcome::Lose, Outcome::Draw, Outcome::Win]
            .iter()
            .all(|outcome| seen.contains(outcome))
    );
}
