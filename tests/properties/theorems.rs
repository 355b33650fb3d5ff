//! Known results, which need no brute force.

use crate::agree::agree;
use crate::brute::win_if;
use crate::scores::TakeAnEnd;
use fastrand::Rng;
use gamedp::game;

#[test]
fn the_first_player_wins_an_even_row_with_an_odd_total() {
    for seed in 0..100 {
        let mut rng = Rng::with_seed(seed);
        let mut piles: Vec<i64> = (0..2 * rng.usize(1..50)).map(|_| rng.i64(1..500)).collect();
        piles[0] += 1 - piles.iter().sum::<i64>() % 2;
        // The first player can take all the even piles, or all the odd ones.
        let assured = piles
            .chunks(2)
            .map(|pair| pair[0] - pair[1])
            .sum::<i64>()
            .abs();
        let margin = TakeAnEnd::new(&piles).value().unwrap();
        assert!(
            margin > 0 && margin >= assured,
            "seed {seed}: a margin of {margin}, with {assured} assured"
        );
    }
}

#[test]
fn taking_one_to_three_is_lost_exactly_at_multiples_of_four() {
    game! {
        state: n;
        moves: take for k in 1..=3 => try n - k;
    }
    agree(
        "take 1 to 3",
        Game::new,
        (0..300).chain(20_000..20_004),
        |n| win_if(n % 4 != 0),
    );
}
