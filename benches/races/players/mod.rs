//! Games with `players`: against a hand-written table, and against the same game with a turn kept by hand.

mod experts;
mod games;

use crate::inputs::{many, numbers};
use crate::race::{Race, races};
use games::*;

pub const RACES: &[Race] = races! {
    guess, 1000, Guess::new(1), |_, n| n;
    pawns, 17, Pawns::new(&[vec![0]]), |r, n| many(n + 1, || numbers(r, n, 1, 30));
    tolls, 10_000, Tolls::new(&[1]), |r, n| numbers(r, n, -1000, 1000);
};
