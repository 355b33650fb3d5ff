//! A subtraction game: players take turns to remove an allowed number of stones, and whoever cannot move loses.
//!
//! A heap is won exactly when some move leaves the opponent a lost one:
//!
//! ```text
//! won(n) = there is an allowed k <= n for which won(n - k) is false
//! ```
//!
//! With the takes 1, 2 and 3 this is LeetCode 292, and the lost heaps are the multiples of 4.

mod common;

use common::{Failure, Flag, Flags};
use gamedp::{Outcome, game};
use std::io::Write;
use std::process::ExitCode;

game! {
    struct TakeAway(takes: &[usize]);
    state: n;
    moves: take for &k in takes if k <= n => n - k;
}

const STONES: Flag = Flag { name: "--stones", default: "21", help: "the size of the heap" };
const TAKES: Flag = Flag { name: "--takes", default: "1,2,3", help: "the numbers of stones that a move may remove" };
const LARGEST_LISTED: usize = 40;

fn main() -> ExitCode {
    common::run("Remove stones from one heap; whoever cannot move loses.", &[STONES, TAKES], solve)
}

fn solve(flags: &Flags, out: &mut dyn Write) -> Result<(), Failure> {
    let stones: usize = flags.get(STONES)?;
    let takes: Vec<usize> = flags.get(TAKES)?;
    let memory = flags.memory()?;
    let outcome = |n: usize| TakeAway::new(&takes).solver().memory_limit(memory).solve_once(n);

    if outcome(stones)? == Outcome::Win {
        writeln!(out, "the first player wins")?;
        // `best_move` would keep a cell for every heap, while `solve_once` keeps only the latest few.
        for &k in takes.iter().filter(|&&k| k <= stones) {
            if outcome(stones - k)? == Outcome::Lose {
                writeln!(out, "winning move: take {k}, leaving {}", stones - k)?;
                break;
            }
        }
    } else {
        writeln!(out, "the first player loses")?;
    }

    let largest = stones.min(LARGEST_LISTED);
    let mut lost = Vec::new();
    for n in 0..=largest {
        if outcome(n)? == Outcome::Lose {
            lost.push(n);
        }
    }
    writeln!(out, "lost heaps up to {largest}: {lost:?}")?;
    Ok(())
}
