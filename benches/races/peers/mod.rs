//! Board games of `search` against the crate `minimax`, and a larger board against the hand-written solver.

mod experts;

mod games {
    pub use crate::search::games::{
        connect4 as connect4_minimax, connect4 as connect5x5, ttt as ttt_minimax,
    };
}

use crate::race::{Race, races};
use crate::search::games::{Connect, Ttt};

pub const RACES: &[Race] = races! {
    ttt_minimax, 0, Ttt::new(), |_, _| ();
    connect4_minimax, 54, Connect::new(5, 4), |_, n| (n as u32 / 10, n as u32 % 10);
    connect5x5, 55, Connect::new(5, 5), |_, n| (n as u32 / 10, n as u32 % 10);
};
