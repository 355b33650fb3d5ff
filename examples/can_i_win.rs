//! Can I Win (LeetCode 464): players take turns to pick an unused number from `1..=max`, and whoever brings the
//! running total to the target wins.
//!
//! ```text
//! won(used) = there is an unused k for which total + k >= target, or the opponent loses from used + {k}
//! ```
//!
//! The total is the sum of the used numbers. It is in the state because that is handy, and `key` keeps it out of the
//! table, which then has at most one entry for each of the `2^max` sets.

mod common;

use common::{Failure, Flag, Flags};
use gamedp::{Outcome, game};
use std::io::Write;
use std::process::ExitCode;

game! {
    struct CanIWin(max: u32, target: u32);
    state: (used: u64, total: u32);
    start: (0, 0);
    moves: pick for k in 1..=max if used >> k & 1 == 0
        => if total + k >= target { end(win) } else { (used | 1 << k, total + k) };
    terminal: stuck => draw;
    key: u64 = used;
}

const MAX: Flag = Flag { name: "--max", default: "10", help: "the largest number, at most 63" };
const TARGET: Flag = Flag { name: "--target", default: "21", help: "the total to reach" };

fn main() -> ExitCode {
    common::run("Pick unused numbers from 1 to --max; whoever reaches the target wins.", &[MAX, TARGET], solve)
}

fn solve(flags: &Flags, out: &mut dyn Write) -> Result<(), Failure> {
    let max: u32 = flags.get(MAX)?;
    if max >= u64::BITS {
        return Err(Failure::Usage(format!("--max: {max} is above 63, the last bit of the set of used numbers")));
    }
    let mut solver = CanIWin::new(max, flags.get(TARGET)?).solver().memory_limit(flags.memory()?);
    let start = solver.game().start()?;

    match solver.value_at(start)? {
        Outcome::Lose => writeln!(out, "the first player loses")?,
        Outcome::Draw => writeln!(out, "nobody wins: the numbers run out before the target")?,
        Outcome::Win => {
            writeln!(out, "the first player wins")?;
            if let Some(k) = solver.best_move(start)?.and_then(|best| best.arg("k")) {
                writeln!(out, "winning move: pick {k}")?;
            }
        }
    }
    Ok(())
}
