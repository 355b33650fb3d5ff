//! Contest problems at their full sizes, where trying every move of every position is too slow.

mod experts;
mod games;

use crate::race::{Race, races};
use games::*;

pub const RACES: &[Race] = races! {
    bags, 3_000, Bags::new(&[1], 1, 1, 1, 1), |_, n| shop(n);
    bags_by_len, 3_000, BagsByLen::new(&[1], 1, 1, 1, 1), |_, n| shop(n);
    bowls, 300_000, Bowls::new(&[0]), |_, n| (0..n).map(|i| i.min(1 + i * 7919 % 1_000_003 % (i + 1))).collect::<Vec<usize>>();
    half, 2_000_000, Half::new(), |_, n| n;
    three_piles, 400, ThreePiles::new(), |_, n| n;
};

fn shop(n: usize) -> Shop {
    let x = (0..n as i64)
        .map(|i| i * 7_919_993 % 1_000_000_007)
        .collect();
    (
        x,
        900_000_000,
        (n * 7 / 30).max(1),
        1_000_000_000,
        (n / 2).max(1),
    )
}
