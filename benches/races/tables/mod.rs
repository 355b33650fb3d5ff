//! Ordinary games that an expert solves with a table.

mod experts;
mod games;

use crate::inputs::{edges, many, numbers, takes};
use crate::race::{Race, races};
use games::*;

pub const RACES: &[Race] = races! {
    stone3, 30_000_000, Stone3::new(&[1]), |r, n| numbers(r, n, -1000, 1000);
    dp_k, 10_000_000, DpK::new(&[1]), |r, n| (takes(r, 100, 100_000), n);
    take_score, 1_000_000, TakeScore::new(&[1]), |r, n| (takes(r, 100, 10_000), n);
    fib_nim, 8_000, FibNim::new(), |_, n| n;
    coins, 6_000, Coins::new(&[1]), |r, n| numbers(r, n, 1, 100_000);
    grid, 7_000, Grid::new(&[vec![1]]), |r, n| many(n, || many(n, || if r.bool() { 1_i8 } else { -1 }));
    maze, 6_000, Maze::new(&[vec![true]]), |r, n| many(n, || many(n, || r.u8(..10) > 0));
    ends2, 15_000, Ends2::new(&[1]), |r, n| numbers(r, n, 1, 1000);
    cut, 1_000, Cut::new(&[1]), |r, n| numbers(r, n, 1, 100);
    intervals, 600, Intervals::new(&[]), |r, n| (many(n, || { let a = r.usize(..n); (a, r.usize(a + 1..=n.min(a + 40))) }), n);
    piles3, 200, Piles3::new(), |_, n| n;
    divisor, 500_000, Divisor::new(), |_, n| n;
    split7, 15_000, Split7::new(), |_, n| n;
    draft, 22, Draft::new(&[]), |r, n| many(n, || numbers(r, n, 0, 1_000_000));
    tiny, 1_000_000, Tiny::new(&[1]), |r, n| many(n, || numbers(r, 10, 1, 1000));
    every_n, 20_000_000, Shrink::new(), |_, n| n;
    dots, 24, Dots::new(&[]), |_, n| edges(n / 10, n % 10);
};
