//! Kayles: players take turns to knock down one pin or two neighbours in a row, and whoever cannot move loses.
//!
//! A ball leaves `a` pins to its left and the rest to its right. The two sides never touch again, so they are
//! separate games, worth the XOR of their Grundy values. A row is worth the least value that no ball leaves:
//!
//! ```text
//! g(n) = mex { g(a) ^ g(n - k - a) : k = 1 or 2, 0 <= a <= n - k }
//! ```

mod common;

use common::{Failure, Flag, Flags};
use gamedp::{Target, game};
use std::io::Write;
use std::process::ExitCode;

game! {
    struct Kayles;
    state: n;
    moves: bowl for k in 1..=2 for a in 0..n => try split(a, n - k - a);
}

const PINS: Flag = Flag { name: "--pins", default: "11", help: "the pins in each row" };

fn main() -> ExitCode {
    common::run("Knock down one pin or two neighbours; whoever cannot move loses.", &[PINS], solve)
}

fn solve(flags: &Flags, out: &mut dyn Write) -> Result<(), Failure> {
    let rows: Vec<usize> = flags.get(PINS)?;
    let sum = Kayles::new().solver().memory_limit(flags.memory()?).sum_of(rows.iter().copied())?;
    writeln!(out, "Grundy value: {}", sum.value())?;

    let Some((index, winning)) = sum.winning_move() else {
        return Ok(writeln!(out, "the first player loses")?);
    };
    writeln!(out, "the first player wins")?;
    if let Target::Split(sides) = winning.target() {
        let down = rows[index] - sides.iter().sum::<usize>();
        writeln!(out, "winning move: knock down {down} in row {}, leaving {sides:?}", index + 1)?;
    }
    Ok(())
}
