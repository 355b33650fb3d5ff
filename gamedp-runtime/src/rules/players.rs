//! A common score, which the engines see as a margin: they negate it where the mover is `min`.

use super::Game;
use crate::base::error::{Error, ErrorKind};
use crate::base::moves::Move;
use crate::goal::{COMMON_SCORE, Gain, Goal, Notation, Value};

/// How the views write the values of a game.
pub(crate) fn notation<G: Game>() -> &'static Notation {
    if G::OUTLINE.has_common_score() {
        COMMON_SCORE
    } else {
        G::Goal::NOTATION
    }
}

/// Turns `scores` that an engine has for the mover at `state` into the user's terms.
#[inline]
pub(crate) fn stated_scores<G: Game>(state: &G::Position, scores: Gain) -> Result<Gain, Error> {
    if !G::OUTLINE.is_minimiser(G::__turn(state)) {
        return Ok(scores);
    }
    match scores.mover.checked_neg() {
        Some(mover) => Ok(Gain { mover, opponent: 0 }),
        None => Err(overflow::<G>(state)),
    }
}

/// The same for a value.
#[inline]
pub(crate) fn stated<G: Game>(state: &G::Position, value: G::Payoff) -> Result<G::Payoff, Error> {
    if !G::OUTLINE.has_common_score() {
        return Ok(value);
    }
    stated_scores::<G>(state, value.scores()).map(G::Payoff::scored)
}

/// The same for a move from `state`.
pub(crate) fn restate<G: Game>(
    state: &G::Position,
    found: &mut Move<G::Position, G::Payoff>,
) -> Result<(), Error> {
    found.gain = stated_scores::<G>(state, found.gain)?;
    found.value = stated::<G>(state, found.value)?;
    Ok(())
}

#[cold]
fn overflow<G: Game>(state: &G::Position) -> Error {
    let position = G::OUTLINE.position(state);
    let text = format!("the score at position {position} overflows `i64`; scale the gains down");
    Error::new(ErrorKind::Arithmetic, text)
}
