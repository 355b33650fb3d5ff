//! More table games, written without regard to what the compiler optimises.

mod experts;
mod games;

use crate::inputs::{many, numbers};
use crate::race::{Race, races};
use games::*;

pub const RACES: &[Race] = races! {
    uneven, 20_000_000, Uneven::new(&[1]), |r, n| numbers(r, n, -1000, 1000);
    tastes, 15_000, Tastes::new(&[1], &[1]), |r, n| (numbers(r, n, 1, 1000), numbers(r, n, 1, 1000));
    stacks3, 330, Stacks3::new(&[1], &[1], &[1]), |r, n| [(); 3].map(|()| numbers(r, n, 1, 1000));
    word_chain, 22, WordChain::new(&[]), |r, n| many(n, || (r.usize(..LETTERS), r.usize(..LETTERS)));
    chancellor, 6_000, Chancellor::new(&[vec![false]]), |r, n| many(n, || many(n, || r.usize(..4 * n) == 0));
    rook_score, 5_000, RookScore::new(&[vec![1]]), |r, n| many(n, || numbers(r, n, -1000, 1000));
    burn, 7_000, Burn::new(&[1]), |r, n| numbers(r, n, -500, 1000);
    paper, 550, Paper::new(), |_, n| n;
    digits, 20_000_000, Digits::new(1), |_, n| n;
    gates, 15_000, Gates::new(&[vec![0]], &[vec![true]]), |r, n| (many(1000, || many(r.usize(1..=4), || r.usize(..1000))), many(n, || many(1000, || r.u8(..10) < 7)), many(20 * n, || (r.usize(..n), r.usize(..1000))));
};
