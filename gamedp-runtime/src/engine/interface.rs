//! What a solver asks of the engines that the macro chose for a game.

use crate::base::error::{Error, ErrorKind};
use crate::base::limits::Meter;
use crate::base::period::Pattern;
use crate::base::value::Wide;
use crate::heap::hints::{MoveHints, Stretch};
use crate::heap::pattern::refusal::NoPattern;
use crate::rules::{Game, position};

/// A game, with the engine that the macro chose for it.
pub trait Planned: Game {
    /// The highest rung that its rules allow.
    type Engine: Engine<Self>;
}

/// A plan's tables and its way of filling them.
pub trait Engine<G: Game>: Default {
    /// Whether it has a table, and the rules run none of the user's code in it.
    const FILLS_FREELY: bool = false;

    /// The value of `state`. For a solver that is `.memoized()`, it is the reference's.
    fn value(
        &mut self,
        game: &G,
        state: &G::Position,
        meter: &mut Meter<'_>,
    ) -> Result<G::Payoff, Error>;

    /// The value of `state`, if that takes no more than a look at a table.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn known(&self, _game: &G, _state: &G::Position) -> Option<G::Payoff> {
        None
    }

    /// The value of `state`, if the reference finds it within about so many `steps`. If not, that leaves no trace.
    #[inline]
    fn probe(
        &mut self,
        _: &G,
        _state: &G::Position,
        _: &mut Meter<'_>,
        _steps: u64,
    ) -> Result<Option<G::Payoff>, Error> {
        Ok(None)
    }

    /// The value of `state` for its mover, if a pattern gives it. It may look for one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn wide(
        &mut self,
        _: &G,
        _state: &G::Position,
        _: &mut Meter<'_>,
    ) -> Result<Option<Wide>, Error> {
        Ok(None)
    }

    /// The bytes that the engine holds.
    fn bytes(&self) -> usize;

    /// In a game with `forever`, the moves from a solved position to the end, unless it is drawn.
    fn distance(&self, _game: &G, _state: &G::Position) -> Option<u32> {
        None
    }

    /// In such a game, whether play from an unsolved position is known to last at least so many `moves`.
    fn lasts(&self, _game: &G, _state: &G::Position, _moves: u32) -> bool {
        false
    }

    /// What is known about the moves of `state` without listing them. It may solve `state`.
    #[inline]
    fn move_hints(
        &mut self,
        _: &G,
        _state: &G::Position,
        _: &mut Meter<'_>,
    ) -> Result<MoveHints, Error> {
        Ok(MoveHints::default())
    }

    /// The parts of the loops of a solved position that hold its first move, and its first one
    /// worth the score `value`, if a pattern tells them.
    #[inline]
    fn stretches(&self, _state: &G::Position, _value: Option<i128>) -> Option<Vec<Stretch>> {
        None
    }

    /// The place of `state` in the order of a fill, if the engine has one.
    fn rank(_state: &G::Position) -> Vec<i64> {
        Vec::new()
    }

    /// For a one-heap game whose rules may run at any heap, the first `most` of the heaps from 0 to
    /// `state`.
    fn heaps_up_to(_state: &G::Position, _most: usize) -> Vec<G::Position> {
        Vec::new()
    }

    /// The pattern that the heaps up to `up_to` prove.
    fn pattern(
        &mut self,
        _: &G,
        _up_to: usize,
        _: &mut Meter<'_>,
    ) -> Result<Option<Pattern>, NoPattern> {
        Err(NoPattern::because(G::OUTLINE.aperiodic))
    }
}

impl NoPattern {
    /// The error of the `question` with this name.
    #[cold]
    pub(crate) fn into_error<G: Game>(self, question: &str) -> Error {
        let why = match self {
            Self::Failed(error) => return error,
            Self::Unsupported(why) => why,
        };
        let advice = if G::HEAP.is_ok() {
            "`guess` looks for a pattern without a proof"
        } else {
            "`values` and `lost` list any positions, but `guess` too needs one heap"
        };
        let text = format!("`{question}` does not cover this game: {why}. {advice}");
        Error::new(ErrorKind::Unsupported, text)
    }
}

/// Names the position in a `Limit` error. Other errors pass unchanged.
#[cold]
pub(crate) fn too_large<G: Game>(game: &G, state: &G::Position, error: &Error) -> Error {
    too_large_at(&position(game, state), error)
}

/// The same for a position that is text already.
#[cold]
pub(crate) fn too_large_at(position: &str, error: &Error) -> Error {
    match error.kind() {
        ErrorKind::Limit => {
            let text = format!("the position {position} is too large: {error}");
            Error::new(ErrorKind::Limit, text)
        }
        _ => error.clone(),
    }
}
