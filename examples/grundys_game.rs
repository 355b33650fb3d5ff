//! Grundy's game: split a heap into two heaps of different sizes. Whoever cannot move loses.
//!
//! The two heaps are separate games, worth the XOR of their values, and a heap is worth the least value that no split
//! leaves. Nobody knows whether the values ever repeat.
//!
//! ```text
//! g(n) = mex { g(a) ^ g(n - a) : 0 < a < n, a != n - a }
//! ```

mod common;

use common::{Failure, Flag, Flags};
use gamedp::{Target, game};
use std::io::Write;
use std::process::ExitCode;

game! {
    struct GrundysGame;
    state: n;
    moves: cut for a in 1..n if a != n - a => split(a, n - a);
}

const HEAPS: Flag = Flag { name: "--heaps", default: "100", help: "the sizes of the heaps" };

fn main() -> ExitCode {
    common::run("Split a heap into two unequal heaps; whoever cannot move loses.", &[HEAPS], solve)
}

fn solve(flags: &Flags, out: &mut dyn Write) -> Result<(), Failure> {
    let heaps: Vec<usize> = flags.get(HEAPS)?;
    let sum = GrundysGame::new().solver().memory_limit(flags.memory()?).sum_of(heaps.iter().copied())?;
    writeln!(out, "Grundy value: {}", sum.value())?;
    let Some((index, winning)) = sum.winning_move() else {
        return Ok(writeln!(out, "the first player loses")?);
    };
    writeln!(out, "the first player wins")?;
    if let Target::Split(parts) = winning.target() {
        writeln!(out, "winning move: split {} into {parts:?}", heaps[index])?;
    }
    Ok(())
}
