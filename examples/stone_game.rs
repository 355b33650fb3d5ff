//! The stone game (LeetCode 486 and 877): players take turns to take the pile at either end of a row.
//!
//! Let `f(i, j)` be how far ahead the mover finishes on the piles `i..=j`. After a move the roles swap, so the
//! opponent's lead on the rest counts against the mover:
//!
//! ```text
//! f(i, i) = piles[i]
//! f(i, j) = max(piles[i] - f(i + 1, j), piles[j] - f(i, j - 1))
//! ```

mod common;

use common::{Failure, Flag, Flags};
use gamedp::{ErrorKind, Target, game};
use std::cmp::Ordering;
use std::io::Write;
use std::process::ExitCode;

game! {
    struct StoneGame(piles: &[i32]);
    state: (i, j);
    start: (0, piles.len() - 1);
    moves: left => (i + 1, j), right => (i, j - 1);
    gain: left => piles[i], right => piles[j];
    terminal: i == j => piles[i];
}

const PILES: Flag = Flag { name: "--piles", default: "5,3,4,5", help: "the row of piles" };
const PLAYERS: [&str; 2] = ["first", "second"];

fn main() -> ExitCode {
    common::run("Take the pile at either end of a row; the larger total wins.", &[PILES], solve)
}

fn solve(flags: &Flags, out: &mut dyn Write) -> Result<(), Failure> {
    let piles: Vec<i32> = flags.get(PILES)?;
    let memory = flags.memory()?;
    let solver = || StoneGame::new(&piles).solver().memory_limit(memory);
    let start = StoneGame::new(&piles).start()?;

    let margin = solver().solve_once(start)?;
    let verdict = match margin.cmp(&0) {
        Ordering::Greater => "the first player wins",
        Ordering::Equal => "a tie",
        Ordering::Less => "the second player wins",
    };
    writeln!(out, "margin: {margin} ({verdict})")?;
    // Every pile is taken, so the totals follow from their sum and their difference.
    let sum: i64 = piles.iter().copied().map(i64::from).sum();
    writeln!(out, "totals: first {}, second {}", (sum + margin) / 2, (sum - margin) / 2)?;
    out.flush()?;

    // The margin needs only the newest intervals, but the line walks back through the whole table.
    let line = match solver().line(start) {
        Err(error) if error.kind() == ErrorKind::Limit => {
            let limit = memory >> 20;
            writeln!(out, "best line: not shown, because it needs a table of more than {limit} MiB; raise --memory")?;
            return Ok(());
        }
        line => line?,
    };
    writeln!(out, "best line:")?;
    for (turn, step) in line.iter().enumerate() {
        writeln!(out, "  {} takes {} from the {}", PLAYERS[turn % 2], step.gain(), step.name())?;
    }
    // The last pile is the terminal value, so no move takes it.
    let last = match line.last().map(|step| step.target()) {
        Some(&Target::Next((i, _))) => i,
        _ => start.0,
    };
    writeln!(out, "  {} takes {}, the last pile", PLAYERS[line.len() % 2], piles[last])?;
    Ok(())
}
