//! Stone Game II (LeetCode 1140): a move takes the first `x` piles of a row, for `1 <= x <= 2m`. `m` starts at 1 and
//! then becomes `max(m, x)`.
//!
//! Let `f(i, m)` be the pair (the mover's stones, the opponent's stones) from pile `i` on. After a move the roles
//! swap, and so does the pair:
//!
//! ```text
//! f(n, m) = (0, 0)
//! f(i, m) = the best, over x, of (sum(piles[i..i + x]) + b, a), where (a, b) = f(i + x, max(m, x))
//! ```

mod common;

use common::{Failure, Flag, Flags};
use gamedp::{Target, game};
use std::io::Write;
use std::process::ExitCode;

game! {
    struct StoneGameII(piles: &[i32]);
    state: (i in 0..=piles.len(), m);
    start: (0, 1);
    moves: take for x in 1..=2 * m => try (i + x, m.max(x));
    gain: sum(piles[i..i + x]);
    goal: totals;
}

const PILES: Flag = Flag { name: "--piles", default: "2,7,9,4,4", help: "the row of piles" };
const PLAYERS: [&str; 2] = ["first", "second"];

fn main() -> ExitCode {
    common::run("Take up to 2m piles from the front of a row; m is the most taken so far.", &[PILES], solve)
}

fn solve(flags: &Flags, out: &mut dyn Write) -> Result<(), Failure> {
    let piles: Vec<i32> = flags.get(PILES)?;
    let mut solver = StoneGameII::new(&piles).solver().memory_limit(flags.memory()?);
    let start = solver.game().start()?;

    let totals = solver.value_at(start)?;
    writeln!(out, "totals: first {}, second {}", totals.mover, totals.opponent)?;

    let line = solver.line(start)?;
    writeln!(out, "best line:")?;
    let mut from = start.0;
    for (turn, step) in line.iter().enumerate() {
        if let &Target::Next((to, _)) = step.target() {
            writeln!(out, "  {} takes {:?}", PLAYERS[turn % 2], &piles[from..to])?;
            from = to;
        }
    }
    Ok(())
}
