//! Searched games of the sorts that contests have, against the same recursions by hand.

mod experts;
mod games;

use crate::inputs::{many, numbers};
use crate::race::{Race, races};
use fastrand::Rng;
use games::*;

pub const RACES: &[Race] = races! {
    flip, 27, Flip::new(), |_, n| n;
    reach, 19, Reach::new(1, 1), |_, n| n as u32;
    geography, 30, Geography::new(&[]), |r, n| many(6, || roads(r, n));
    tricks, 9, Tricks::new(&[]), |r, n| many(3, || (numbers(r, 2 * n, 1, 9), hand(r, n)));
    dollar, 30, Dollar::new(), |_, n| n as u8;
};

/// For each of `n` towns, the three to which a road leads.
fn roads(r: &mut Rng, n: usize) -> Vec<Vec<u8>> {
    many(n, || many(3, || r.u8(..n as u8)))
}

/// Half of `2 * n` cards.
fn hand(r: &mut Rng, n: usize) -> u32 {
    let mut cards: Vec<usize> = (0..2 * n).collect();
    r.shuffle(&mut cards);
    cards[..n].iter().map(|card| 1 << card).sum()
}
