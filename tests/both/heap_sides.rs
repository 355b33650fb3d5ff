//! A heap beside a turn and the last take, with a common score that rises for ever.

use gamedp::{Player, game};

game! {
    struct Tolls;
    players: max buyer, min seller;
    state: (n: u64, last: u8 in 0..=3);
    moves: take for k in 1..=3_u8 if k + last != 4 => try (n - k as u64, k);
    gain: if buyer { k * k } else { 2 };
}

/// For each heap and last take, the scores with the buyer and with the seller to move.
fn scores(heaps: usize) -> Vec<[[i64; 2]; 4]> {
    let mut scores = vec![[[0; 2]; 4]; heaps];
    for n in 0..heaps {
        for last in 0..4 {
            let takes = (1..=n.min(3)).filter(|&k| k + last != 4);
            let buyer = takes
                .clone()
                .map(|k| (k * k) as i64 + scores[n - k][k][1])
                .max();
            let seller = takes.map(|k| 2 + scores[n - k][k][0]).min();
            scores[n][last] = [buyer.unwrap_or(0), seller.unwrap_or(0)];
        }
    }
    scores
}

#[test]
fn the_pattern_goes_on_from_the_small_heaps() {
    let scores = scores(500);
    let pattern = Tolls::new().solver().pattern(400).unwrap().unwrap();
    let (from, period) = (pattern.preperiod as u64, pattern.period as u64);
    for n in (0..500).chain(100_000_000_000_000_000..100_000_000_000_000_030) {
        let periods = if n < 500 { 0 } else { (n - from) / period };
        let known = scores[(n - periods * period) as usize];
        let mut solver = Tolls::new().solver();
        for (turn, &player) in [Player::First, Player::Second].iter().enumerate() {
            let expected = known[2][turn] + periods as i64 * pattern.step;
            assert_eq!(solver.value_at((n, 2, player)).unwrap(), expected);
        }
    }
}
