//! Whether a fast path may run. It rests on the beliefs of the analysis, and it runs the user's
//! code ahead of the rules.

use crate::base::fault::Stop;
use crate::goal::{Gain, Step};
use crate::rules::{FailedAssumptions, Game, Visitor};
use std::cell::Cell;

/// The most moves of one position that a trial looks at. Rules rarely differ between the later
/// turns of a loop.
const MOST_MOVES: u32 = 64;
/// The most positions in a trial: a line of play that is any longer is too deep for the search
/// that would follow.
const MOST_POSITIONS: u32 = 1 << 24;
/// The room for the parts of one split. A game with more has no table.
const MOST_BYTES: usize = 1 << 12;
/// A trial that failed within this many positions is cheap enough to try again for the next
/// question.
const SHORT: u32 = 64;

/// What rustc denies of the beliefs about `game`. It is a constant once inlined.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn failed_assumptions<G: Game>(game: &G) -> FailedAssumptions {
    game.__failed_assumptions::<TrialPlay<G>>()
}

/// Whether the rules surely run none of the user's code.
#[inline]
pub fn is_harmless<G: Game>(game: &G) -> bool {
    let failed_assumptions = failed_assumptions(game);
    failed_assumptions.is_harmless && failed_assumptions.any().is_none()
}

/// Whether a loop may be cut to its bounds, which with `runs_code` have a copy of the user's code
/// in them.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn may_clamp<G: Game>(game: &G, runs_code: bool) -> bool {
    let failed_assumptions = failed_assumptions(game);
    failed_assumptions.facts.is_none() && !(runs_code && failed_assumptions.calls.is_some())
}

/// What an engine has found out about running ahead of the rules.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Speculation {
    #[default]
    Unknown,
    Allowed,
    Refused,
}

impl Speculation {
    /// Whether a fast path may answer a question about `state`.
    ///
    /// Code that mentions only the inputs does the same wherever it runs. So once the rules
    /// themselves have run it, it is safe anywhere. This plays one line from `state` to see that
    /// they do.
    #[inline]
    pub(crate) fn allows<G: Game>(&mut self, game: &G, state: &G::Position) -> bool {
        if failed_assumptions(game).any().is_some() {
            return false;
        }
        // As a constant, this keeps the trial out of the games that need none.
        if const { G::AWAITED.is_none() } {
            return true;
        }
        if *self == Self::Unknown {
            *self = play_trial(game, state, G::AWAITED.unwrap_or(0));
        }
        *self == Self::Allowed
    }
}

/// Whether the game is not over at `state`, and no rule fails there at once.
pub(crate) fn goes_on<G: Game>(game: &G, state: &G::Position) -> bool {
    G::AWAITED.is_none() || play_trial(game, state, 0) == Speculation::Allowed
}

#[cold]
fn play_trial<G: Game>(game: &G, state: &G::Position, awaited: usize) -> Speculation {
    let mut trial = TrialPlay::<G> {
        made: vec![Cell::new(false); awaited],
        next: None,
        moves: 0,
        ended: false,
    };
    let mut position = state.clone();
    for played in 0..MOST_POSITIONS {
        trial.moves = 0;
        let fails = game
            .__expand(&position, &mut trial)
            .is_err_and(|stop| stop.is_fault());
        let stops = fails || (played == 0 && trial.ended);
        if !stops && trial.made.iter().all(Cell::get) {
            return Speculation::Allowed;
        }
        match trial.next.take().filter(|next| !stops && *next != position) {
            Some(next) => position = next,
            None if played < SHORT => return Speculation::Unknown,
            None => break,
        }
    }
    Speculation::Refused
}

struct TrialPlay<G: Game> {
    /// For each awaited call, whether the rules have made it.
    made: Vec<Cell<bool>>,
    /// Where the first move that goes on leads.
    next: Option<G::Position>,
    moves: u32,
    /// Whether a terminal entry has applied.
    ended: bool,
}

impl<G: Game> TrialPlay<G> {
    fn see(&mut self, target: Option<&G::Position>) -> Result<(), Stop> {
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

impl<G: Game> Visitor<G> for TrialPlay<G> {
    fn over(&mut self, _: G::Payoff) {}

    fn entry(&mut self, _: usize) {
        self.ended = true;
    }

    fn step(&mut self, _: usize, _: Gain, step: Step<G::Position, G::Payoff>) -> Result<(), Stop> {
        match &step {
            Step::Next(state) | Step::Again(state) => self.see(Some(state)),
            Step::End(_) => self.see(None),
        }
    }

    fn split(&mut self, _: usize, _: Gain, parts: &[G::Position]) -> Result<(), Stop> {
        self.see(parts.last())
    }

    fn room(&self) -> usize {
        MOST_BYTES
    }

    fn moved(&self) -> bool {
        self.moves > 0
    }

    fn calls(&self, index: usize) {
        // A trial that only asks whether the game goes on awaits none.
        if let Some(made) = self.made.get(index) {
            made.set(true);
        }
    }
}
