//! Table games of the sorts that contests have, against the same recurrences by hand.

mod experts;
mod games;

use crate::inputs::{many, numbers};
use crate::race::{Race, races};
use fastrand::Rng;
use games::*;

pub const RACES: &[Race] = races! {
    toll, 8_000, Toll::new(&[1]), |r, n| many(n, || r.i64(1..=1_000_000_000));
    pies, 20_000_000, Pies::new(&[1]), |r, n| numbers(r, n, 1, 100_000);
    leaps, 1_000_000, Leaps::new(&[], &[]), |r, n| permutation(r, n);
    lucky, 10_000, Lucky::new(&[], &[], 7), |r, n| (many(n, || r.usize(..10)), many(n, || r.bool()), 1009_usize);
    tug, 4_000, Tug::new(&[vec![1]]), |r, n| many(n, || numbers(r, n, -1000, 1000));
    pot, 3_000, Pot::new(&[], 1), |r, n| (many(n, || (r.usize(1..=100), r.usize(1..=1000))), 10 * n);
    knight, 3_000, Knight::new(1), |_, n| n as i32;
    borrow, 2_000, Borrow::new(1), |_, n| n;
};

/// Where each number is, and the number at each place.
fn permutation(r: &mut Rng, n: usize) -> (Vec<usize>, Vec<usize>) {
    let mut number: Vec<usize> = (0..n).collect();
    r.shuffle(&mut number);
    let mut at = vec![0; n];
    for (place, &v) in number.iter().enumerate() {
        at[v] = place;
    }
    (at, number)
}
