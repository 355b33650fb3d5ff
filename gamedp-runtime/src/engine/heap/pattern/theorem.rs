//! What generated code tells the engine for patterns, and what its theorems have in common.

use super::heaps::Heaps;
use super::law::Law;
use super::moves::Loops;
use super::rows::{Repeat, Rows, Solve};
use crate::base::error::Error;
use crate::base::fault::Stop;
use crate::base::limits::Meter;
use crate::engine::heap::description::Description;
use crate::engine::interface::NoPattern;
use crate::rules::Game;

/// The rows that a search starts with. Fewer would save nothing.
const FIRST_ROWS: i128 = 64;
/// A question looks for a pattern with this fraction of the work that it would need without one, so
/// that a search in vain costs little.
const SHARE: i128 = 16;
/// And in at most this many positions: about a second, after which a refusal is more useful than a
/// wait.
pub(super) const MOST_HEAPS: i128 = 1 << 20;

/// A game of one heap whose rules can be described for all heaps at once.
pub trait Regular: Game {
    /// The theorem that may cover it.
    type Theorem: Theorem<Self>;
    /// Whether the description is that of the engine for one heap, which finds plain periods.
    const SHARED: bool;
    /// The least heap for which a question looks for a pattern, if any does.
    const UNASKED: Option<i128>;

    /// The heap of a position.
    fn __size(state: &Self::Position) -> i128;

    /// Reports every terminal entry and move, for the positions that differ from `state` only in
    /// their heap, and not in any remainder of it that the rules take.
    fn __describe_at(
        &self,
        state: &Self::Position,
        description: &mut Description,
    ) -> Result<(), Stop>;
}

/// A way to prove a pattern.
pub trait Theorem<G: Game> {
    /// Looks for a proof. It adds the sides that play goes on to.
    fn prove(
        game: &G,
        heaps: &mut Heaps<G>,
        effort: Effort,
        meter: &mut Meter<'_>,
        solve: Solve<'_, G>,
    ) -> Result<Finding<Proof>, NoPattern>;
}

/// How far a search for a pattern goes.
#[derive(Clone, Copy)]
pub enum Effort {
    /// To this heap, as the user asks.
    UpTo(i128),
    /// As far as is worth it for a question about this heap.
    For(i128),
}

impl Effort {
    /// The last heap to look at. `positions` guesses how many an answer for a heap needs without a
    /// pattern.
    pub(super) fn last(self, positions: impl Fn(i128) -> i128) -> i128 {
        match self {
            Self::UpTo(heap) => heap,
            Self::For(heap) => (positions(heap) / SHARE).min(MOST_HEAPS),
        }
    }
}

/// The result of a search.
pub enum Finding<T> {
    /// It succeeded.
    Proven(T),
    /// More heaps might prove a pattern.
    Unproven,
    /// The engine for one heap covers these rules.
    Plain,
}

/// A proven pattern.
pub struct Proof {
    pub(super) law: Law,
    /// The greatest heap that the proof looks at.
    pub(super) needs: i128,
    /// The law holds below this heap, from which on a rule may fail.
    pub(super) ceiling: i128,
    /// The most that a move takes, if play ends only below the heap `.1`.
    pub(super) pace: Option<(i128, i128)>,
    pub(super) loops: Option<Loops>,
}

/// What a theorem asks of the rows.
pub(super) struct Check {
    /// From this heap on, the rules repeat with the modulus.
    pub from: i128,
    pub modulus: usize,
    /// How many rows must repeat.
    pub width: i128,
    pub rising: bool,
}

impl Check {
    /// The greatest heap that a repeat of this length, from this heap on, needs.
    pub(super) fn needs(&self, start: i128, length: usize) -> i128 {
        self.from.max(start + self.width) + length as i128 - 1
    }

    /// Adds rows, up to the heap `top`, until they pass the check and the test. Gives them with
    /// their repeat.
    pub(super) fn search<G: Game>(
        &self,
        heaps: &Heaps<G>,
        top: i128,
        meter: &mut Meter<'_>,
        solve: Solve<'_, G>,
        test: &dyn Fn(&Rows, Repeat) -> bool,
    ) -> Result<Option<(Rows, Repeat)>, Error> {
        let most = top - heaps.first + 1;
        let least = self.needs(heaps.first, self.modulus) - heaps.first + 1;
        if least > most {
            return Ok(None);
        }

        let mut rows = Rows::new(heaps);
        let mut len = least.max(FIRST_ROWS).min(most);
        loop {
            rows.extend(heaps, len, meter, solve)?;
            let matched = |length: usize| {
                let is_regular = heaps.first + len - length as i128 >= self.from;
                (is_regular && length.is_multiple_of(self.modulus)).then_some(self.width as usize)
            };
            match rows.repeat(self.rising, matched)? {
                Some(repeat) if test(&rows, repeat) => return Ok(Some((rows, repeat))),
                _ if len == most => return Ok(None),
                // Geometric, so that all the searches cost a constant factor more than the last.
                _ => len = most.min(len + len / 2),
            }
        }
    }
}

/// The description for the side and the remainders of `state`. It may take `turns`, and leaves the
/// rest of them.
pub(super) fn describe<G: Regular>(
    game: &G,
    state: &G::Position,
    turns: &mut u64,
) -> Result<Description, NoPattern> {
    let mut description = Description::whole(*turns);
    let described = game.__describe_at(state, &mut description);
    *turns = description.turns_left();

    match described.map_err(|stop| stop.at::<G>(None)) {
        Ok(()) if !description.partial => Ok(description),
        Err(Some(error)) => Err(error.into()),
        _ if description.is_spent() => Err(NoPattern::because(
            "its loops have too many values to list; it may have about 2^20 moves",
        )),
        _ => Err(NoPattern::because(
            "a guard reads a value that is not a standard integer or a collection of them, or \
             cuts the takes into too many intervals",
        )),
    }
}

/// Refuses rules that may fail at the heap `ceiling`. An overflow near the end of the type is no
/// reason to deny that the game has a pattern.
pub(super) fn check_faults<G: Game>(heaps: &Heaps<G>, ceiling: i128) -> Result<(), NoPattern> {
    if ceiling <= heaps.last.min(heaps.largest() / 4) {
        let heap = ceiling.max(heaps.first);
        return Err(NoPattern::because(format!(
            "a rule may fail at heap {heap}"
        )));
    }
    Ok(())
}
