//! More searched games, written without regard to what the solver optimises.

#![allow(
    clippy::manual_contains,
    reason = "it misreads `marks & square == square`"
)]

mod experts;
mod games;

use crate::inputs::{many, numbers};
use crate::race::{Race, races};
use fastrand::Rng;
use games::*;

pub const RACES: &[Race] = races! {
    corners, 14, Corners::new(&[]), |r, n| (squares(), many(400, || quiet_board(r, n)));
    othello, 12, Othello::new(), |r, n| many(8, || endgame(r, n));
    clobber, 54, Clobber::new(5), |_, n| (n / 10, n % 10);
    rook_ending, 8, RookEnding::new(8), |_, n| n as i8;
    runners, 64, Runners::new(&[1]), |r, n| numbers(r, n, -1000, 1000);
};

/// The corners of each upright square of a 5x5 board.
fn squares() -> Vec<u32> {
    let mut all = Vec::new();
    for side in 1..5 {
        let edge = 1 | 1 << side;
        for y in 0..5 - side {
            all.extend((0..5 - side).map(|x| (edge | edge << (5 * side)) << (5 * y + x)));
        }
    }
    all
}

/// Random marks that leave `empty` cells, and no square that one more mark would complete.
fn quiet_board(r: &mut Rng, empty: usize) -> (u32, u32) {
    let squares = squares();
    let mut cells: Vec<u32> = (0..25).collect();
    loop {
        r.shuffle(&mut cells);
        let (mine, theirs) = cells
            .iter()
            .skip(empty)
            .fold((0_u32, 0), |(mine, theirs), cell| {
                (theirs, mine | 1 << cell)
            });
        let balance = |square: u32| {
            (mine & square)
                .count_ones()
                .abs_diff((theirs & square).count_ones())
        };
        if squares.iter().all(|&square| balance(square) < 3) {
            return (mine, theirs);
        }
    }
}

/// Othello after random play, with `empty` cells left unless it ends sooner.
fn endgame(r: &mut Rng, empty: usize) -> (u64, u64) {
    let (mut mine, mut theirs) = (1 << 28 | 1 << 35, 1 << 27 | 1 << 36);
    for _ in empty..60 {
        if legal(mine, theirs) == 0 {
            (mine, theirs) = (theirs, mine);
        }
        if let Some(cell) = r.choice(bits(legal(mine, theirs)).collect::<Vec<u32>>()) {
            (mine, theirs) = place(mine, theirs, cell);
        }
    }
    (mine, theirs)
}
