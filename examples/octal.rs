//! Octal games: a move takes `k` tokens from a heap, and digit `k` of a code says what it may leave.
//!
//! Add 1 to the digit if the move may leave nothing, 2 if one heap, and 4 if two. Kayles is 0.77. A heap is worth the
//! least value that no move leaves, and two heaps are worth the XOR of theirs:
//!
//! ```text
//! g(n) = mex { 0 if n = k,  g(n - k),  g(a) ^ g(n - k - a) }
//! ```

mod common;

use common::{Failure, Flag, Flags, Value};
use gamedp::game;
use std::io::Write;
use std::process::ExitCode;

game! {
    struct Octal(digits: &[u8]);
    state: n;
    moves:
        clear for k in 1..digits.len() if digits[k] & 1 != 0 if k == n => split(),
        take for k in 1..digits.len() if digits[k] & 2 != 0 if k < n => n - k,
        cut for k in 0..digits.len() if digits[k] & 4 != 0 for a in 1..n if k + a < n => split(a, n - k - a);
}

const CODE: Flag = Flag { name: "--code", default: "0.77", help: "the game's octal code" };
const UP_TO: Flag = Flag { name: "--up-to", default: "1000000", help: "the largest heap to look at for a period" };

/// The digits of a code, starting with the one before the point.
struct Code(Vec<u8>);

impl Value for Code {
    fn read(text: &str) -> Result<Self, String> {
        let (whole, rest) = text.split_once('.').ok_or_else(|| format!("`{text}` has no point; write it as 0.77"))?;
        let first = match whole {
            "" | "0" => 0,
            "4" => 4,
            _ => return Err(format!("`{whole}` cannot stand before the point; only 0 or 4 can")),
        };
        let digit = |symbol: char| symbol.to_digit(8).ok_or_else(|| format!("`{symbol}` is not an octal digit"));
        let digits = rest.chars().map(|symbol| Ok(digit(symbol)? as u8));
        [Ok(first)].into_iter().chain(digits).collect::<Result<_, String>>().map(Self)
    }
}

fn main() -> ExitCode {
    common::run("The Grundy values of an octal game, and their period.", &[CODE, UP_TO], solve)
}

fn solve(flags: &Flags, out: &mut dyn Write) -> Result<(), Failure> {
    let (Code(digits), up_to): (Code, usize) = (flags.get(CODE)?, flags.get(UP_TO)?);
    let mut solver = Octal::new(&digits).solver().memory_limit(flags.memory()?);
    let first: Vec<u32> = (0..20).map(|heap| Ok(solver.value_at(heap)?.0)).collect::<Result<_, Failure>>()?;
    writeln!(out, "values from heap 0: {first:?}")?;
    match solver.period(up_to)? {
        Some(period) => writeln!(out, "{period}")?,
        None => writeln!(out, "no period is proven by the heaps up to {up_to}")?,
    }
    Ok(())
}
