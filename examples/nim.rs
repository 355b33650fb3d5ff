//! Nim: players take turns to shrink any one heap, and whoever cannot move loses.
//!
//! The rules describe a single heap. Its Grundy value is the least number that no move reaches (the `mex`):
//!
//! ```text
//! g(n) = mex { g(n - k) : 1 <= k <= n } = n
//! ```
//!
//! Heaps side by side are worth the XOR of their values. The mover loses when that is 0, and otherwise wins by
//! making it 0.

mod common;

use common::{Failure, Flag, Flags};
use gamedp::{Target, game};
use std::io::Write;
use std::process::ExitCode;

game! {
    struct Heap;
    state: n;
    moves: take for k in 1..=n => n - k;
    goal: grundy;
}

const HEAPS: Flag =
    Flag { name: "--heaps", default: "3,4,5", help: "the heaps; the time grows with the square of the largest" };

fn main() -> ExitCode {
    common::run("Take any number of stones from one heap; whoever cannot move loses.", &[HEAPS], solve)
}

fn solve(flags: &Flags, out: &mut dyn Write) -> Result<(), Failure> {
    let heaps: Vec<usize> = flags.get(HEAPS)?;
    let mut solver = Heap::new().solver().memory_limit(flags.memory()?);

    let sum = solver.sum_of(heaps.iter().copied())?;
    let values: Vec<String> =
        heaps.iter().map(|&n| solver.value_at(n).map(|g| g.to_string())).collect::<Result<_, _>>()?;
    writeln!(out, "Grundy value: {} = {}", values.join(" ^ "), sum.value())?;

    let Some((index, winning)) = sum.winning_move() else {
        return Ok(writeln!(out, "the first player loses")?);
    };
    writeln!(out, "the first player wins")?;
    if let &Target::Next(left) = winning.target() {
        writeln!(out, "winning move: take {} from heap {}, leaving {left}", heaps[index] - left, index + 1)?;
    }
    Ok(())
}
