//! The open positions of a search that are not on the call stack.

use crate::base::fault::Stop;
use crate::store::allowance::{Allowance, make_space};
use crate::store::keyed::{Keyed, Valued};

/// A position, and what the search is asked about it.
pub type Call<G> = (<G as Valued>::State, i64);

/// Adds a call to `line`. What its position owns has been claimed.
#[inline(never)]
pub(super) fn park<G: Keyed>(
    line: &mut Vec<Call<G>>,
    state: &G::State,
    aim: i64,
    limits: &dyn Allowance,
) -> Result<(), Stop> {
    make_space(line, 1, limits)?;
    line.push((state.clone(), aim));
    Ok(())
}

/// Compares the positions of `line` from `first` on with one earlier position, which moves on whenever the line has
/// doubled (Brent's method). That finds a cycle within a few rounds of it.
#[inline(never)]
pub(super) fn seek_cycle<G: Keyed>(game: &G, line: &[Call<G>], first: usize) -> Result<(), Stop> {
    let mark = line.len().next_power_of_two() / 4;
    let key = game.key(&line[mark].0)?;
    for at in first.max(mark + 1)..line.len() {
        if *game.key(&line[at].0)? == *key {
            return Err(Stop::REPEATS);
        }
    }
    Ok(())
}
