//! Play round a ring in which most positions move to most others, some of them twice.

use gamedp::{Outcome, Player, game};

game! {
    struct Ring(size: usize, steps: [Vec<usize>; 2]);
    players: left, right;
    state: at;
    moves: for &step in &steps[right as usize] => (at + step) % size;
    terminal: at == 0 => lose, forever => draw;
}

/// For each position and mover, the outcome and the moves to the end, by trying them all round after round.
fn solved(size: usize, steps: &[Vec<usize>; 2]) -> Vec<[Option<(Outcome, u32)>; 2]> {
    let mut known = vec![[None; 2]; size];
    known[0] = [Some((Outcome::Lose, 0)); 2];
    for round in 1..2 * size as u32 {
        let before = known.clone();
        for (at, turn) in (1..size).flat_map(|at| (0..2).map(move |turn| (at, turn))) {
            let next = || {
                steps[turn]
                    .iter()
                    .map(|step| before[(at + step) % size][1 - turn].map(|it| it.0))
            };
            let wins = next().any(|it| it == Some(Outcome::Lose));
            if before[at][turn].is_none() && (wins || next().all(|it| it == Some(Outcome::Win))) {
                known[at][turn] = Some((Outcome::from(wins), round));
            }
        }
        if known == before {
            break;
        }
    }
    known
}

#[test]
fn every_outcome_and_distance_is_that_of_a_sweep() {
    let (mut seed, mut far) = (7_usize, 0);
    let mut below = |bound: usize| {
        seed = seed * 48_271 % 65_537;
        seed % bound
    };
    for _ in 0..30 {
        let size = 100 + below(200);
        // Steps of similar lengths make long games.
        let steps = [0, 1].map(|_| {
            let (least, spread) = (1 + below(size / 2), 1 + below(size / 3));
            (0..40 + below(60))
                .map(|_| least + below(spread))
                .collect::<Vec<usize>>()
        });
        let mut solver = Ring::new(size, steps.clone()).solver();
        for (at, both) in solved(size, &steps).iter().enumerate() {
            for (known, &player) in both.iter().zip(&[Player::First, Player::Second]) {
                assert_eq!(
                    solver.value_at((at, player)),
                    Ok(known.map_or(Outcome::Draw, |it| it.0))
                );
                assert_eq!(solver.distance_at((at, player)), Ok(known.map(|it| it.1)));
                far += usize::from(known.is_some_and(|it| it.1 > 2));
            }
        }
    }
    assert!(far > 100);
}
