//! A subtraction game: players take turns to remove an allowed number of stones, and whoever cannot move loses.
//!
//! A heap is won exactly when some move leaves the opponent a lost one:
//!
//! ```text
//! won(n) = there is an allowed k <= n for which won(n - k) is false
//! ```
//!
//! With the takes 1, 2 and 3 this is LeetCode 292, and the lost heaps are the multiples of 4.
//!
//! `--grundy` gives Grundy values in place of outcomes, and with it `--at 5,7` plays heaps side by side.

use std::process::ExitCode;

mod outcomes {
    gamedp::game! {
        /// Remove an allowed number of stones from the heap; whoever cannot move loses. For Grundy values and
        /// sums of heaps, add --grundy.
        struct TakeAway(takes: &[usize], stones: usize);
        state: n;
        start: stones;
        moves: take for &k in takes if k <= n => n - k;
    }

    gamedp::cli!(TakeAway, takes = "1,2,3", stones = "21");
    pub const MAIN: fn() -> super::ExitCode = main;
}

mod nimbers {
    gamedp::game! {
        /// Remove an allowed number of stones from one heap; whoever cannot move loses.
        struct TakeAway(
            takes: &[usize],
            stones: usize,
            /// Give Grundy values, so that `--at` takes several heaps
            _grundy: bool,
        );
        state: n;
        start: stones;
        moves: take for &k in takes if k <= n => n - k;
        goal: grundy;
    }

    gamedp::cli!(TakeAway, takes = "1,2,3", stones = "21");
    pub const MAIN: fn() -> super::ExitCode = main;
}

/// A goal is part of a game's type, so the flag picks between two games.
fn main() -> ExitCode {
    if std::env::args_os().any(|word| word == "--grundy") {
        nimbers::MAIN()
    } else {
        outcomes::MAIN()
    }
}
