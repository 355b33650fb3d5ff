//! Whether a fast path may run. It rests on the beliefs of the analysis, and it runs the user's
//! code ahead of the rules.

use crate::base::fault::Stop;
use crate::goal::Gain;
use crate::rules::{Doubts, Rules, Step, Visitor};
use std::cell::Cell;

/// The most moves of one position that a rehearsal looks at. Rules rarely differ between the later
/// turns of a loop.
const MOST_MOVES: u32 = 64;
/// The most positions in a rehearsal: a line of play that is any longer is too deep for the search
/// that would follow.
const MOST_POSITIONS: u32 = 1 << 24;
/// The room for the parts of one split. A game with more has no table.
const MOST_BYTES: usize = 1 << 12;
/// A rehearsal that failed within this many positions is cheap enough to try again for the next
/// question.
const SHORT: u32 = 64;

/// What rustc denies of the beliefs about `game`. It is a constant once inlined.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn doubts<G: Rules>(game: &G) -> Doubts {
    game.__doubts::<Rehearsal<G>>()
}

/// Whether a loop may be cut to its bounds, which with `runs_code` have a copy of the user's code
/// in them.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn may_clamp<G: Rules>(game: &G, runs_code: bool) -> bool {
    let doubts = doubts(game);
    doubts.facts.is_none() && !(runs_code && doubts.calls.is_some())
}

/// What an engine has found out about running ahead of the rules.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Permit {
    #[default]
    Unknown,
    Granted,
    Refused,
}

impl Permit {
    /// Whether a fast path may answer a question about `state`.
    ///
    /// Code that mentions only the inputs does the same wherever it runs. So once the rules
    /// themselves have run it, it is safe anywhere. This plays one line from `state` to see that
    /// they do.
    #[inline]
    pub(crate) fn allows<G: Rules>(&mut self, game: &G, state: &G::State) -> bool {
        if doubts(game).any().is_some() {
            return false;
        }
        let Some(awaited) = G::AWAITED else {
            return true;
        };
        if *self == Self::Unknown {
            *self = rehearse(game, state, awaited);
        }
        *self == Self::Granted
    }
}

/// Whether the game is not over at `state`, and no rule fails there at once.
pub(crate) fn goes_on<G: Rules>(game: &G, state: &G::State) -> bool {
    G::AWAITED.is_none() || rehearse(game, state, 0) == Permit::Granted
}

#[cold]
fn rehearse<G: Rules>(game: &G, state: &G::State, awaited: usize) -> Permit {
    let mut rehearsal = Rehearsal::<G> {
        made: vec![Cell::new(false); awaited],
        next: None,
        moves: 0,
        ended: false,
    };
    let mut position = state.clone();
    for played in 0..MOST_POSITIONS {
        rehearsal.moves = 0;
        let fails = game
            .__expand(&position, &mut rehearsal)
            .is_err_and(|stop| stop.is_fault());
        let stops = fails || (played == 0 && rehearsal.ended);
        if !stops && rehearsal.made.iter().all(Cell::get) {
            return Permit::Granted;
        }
        match rehearsal
            .next
            .take()
            .filter(|next| !stops && *next != position)
        {
            Some(next) => position = next,
            None if played < SHORT => return Permit::Unknown,
            None => break,
        }
    }
    Permit::Refused
}

struct Rehearsal<G: Rules> {
    /// For each awaited call, whether the rules have made it.
    made: Vec<Cell<bool>>,
    /// Where the first move that goes on leads.
    next: Option<G::State>,
    moves: u32,
    /// Whether a terminal entry has applied.
    ended: bool,
}

impl<G: Rules> Rehearsal<G> {
    fn see(&mut self, target: Option<&G::State>) -> Result<(), Stop> {
        if self.next.is_none() {
            self.next = target.cloned();
        }
        self.moves += 1;
        if self.moves < MOST_MOVES {
            Ok(())
        } else {
            Err(Stop::ENOUGH)
        }
    }
}

impl<G: Rules> Visitor<G> for Rehearsal<G> {
    fn over(&mut self, _: G::Value) {}

    fn entry(&mut self, _: usize) {
        self.ended = true;
    }

    fn step(&mut self, _: usize, _: Gain, step: Step<G::State, G::Value>) -> Result<(), Stop> {
        match &step {
            Step::Next(state) | Step::Again(state) => self.see(Some(state)),
            Step::End(_) => self.see(None),
        }
    }

    fn split(&mut self, _: usize, _: Gain, parts: &[G::State]) -> Result<(), Stop> {
        self.see(parts.last())
    }

    fn room(&self) -> usize {
        MOST_BYTES
    }

    fn moved(&self) -> bool {
        self.moves > 0
    }

    fn calls(&self, index: usize) {
        self.made[index].set(true);
    }
}
