//! One question in progress: the tables that answer it, and the memory that its answer takes.

use crate::base::error::{Error, ErrorKind};
use crate::base::limits::Meter;
use crate::base::moves::Move;
use crate::base::period::Pattern;
use crate::base::value::{Outcome, Wide, widened};
use crate::engine::Engine;
use crate::engine::Planned;
use crate::goal::Goal;
use crate::heap::hints::MoveHints;
use crate::heap::pattern::refusal::NoPattern;
use crate::rules::{Game, admit};

pub(super) type MoveOf<G> = Move<<G as Game>::Position, <G as Game>::Payoff>;

/// One question in progress.
pub(crate) struct Question<'a, G: Planned> {
    pub(crate) game: &'a G,
    pub(crate) meter: Meter<'a>,
    /// What a solver keeps between questions.
    pub(crate) engine: &'a mut G::Engine,
}

impl<G: Planned> Question<'_, G> {
    /// The value of a position that is inside the edges.
    #[inline]
    pub(crate) fn value(&mut self, state: &G::Position) -> Result<G::Payoff, Error> {
        self.engine.value(self.game, state, &mut self.meter)
    }

    /// The same as scores, which a pattern gives also where the value's type cannot hold them.
    #[inline]
    pub(crate) fn wide(&mut self, state: &G::Position) -> Result<Wide, Error> {
        if let Some(wide) = self.engine.wide(self.game, state, &mut self.meter)? {
            return Ok(wide);
        }
        self.value(state).map(widened)
    }

    /// The Grundy value, in a game that has them.
    pub(crate) fn grundy(&mut self, state: &G::Position) -> Result<u64, Error> {
        // It is at most the number of heaps that a move can leave.
        self.wide(state).map(|[value, _]| value as u64)
    }

    /// Who wins.
    #[inline]
    pub(crate) fn outcome(&mut self, state: &G::Position) -> Result<Outcome, Error> {
        self.wide(state).map(G::Goal::wide_outcome)
    }

    pub(crate) fn bytes(&self) -> usize {
        self.engine.bytes()
    }

    /// What the engine knows about the moves of `state` without listing them.
    pub(super) fn move_hints(&mut self, state: &G::Position) -> Result<MoveHints, Error> {
        if self.meter.settings.plain {
            return Ok(MoveHints::default());
        }
        self.engine.move_hints(self.game, state, &mut self.meter)
    }

    /// Refuses a list that is known to have too many moves.
    pub(crate) fn afford(&self, list: &str, moves: i128) -> Result<(), Error> {
        let bytes = moves.max(0) as u128 * size_of::<MoveOf<G>>() as u128;
        if bytes > self.meter.memory() as u128 {
            Err(too_many(list, &self.meter.refusal(0, bytes)))
        } else {
            Ok(())
        }
    }

    /// The bytes that the limit leaves for more lists.
    pub(crate) fn room(&self) -> usize {
        self.meter.memory().saturating_sub(self.bytes())
    }

    /// Counts `bytes` that are about to join the answer, which an error calls `list`.
    pub(crate) fn charge(&mut self, list: &str, bytes: usize) -> Result<(), Error> {
        if bytes > self.room() {
            return Err(too_many(list, &self.meter.out_of_memory()));
        }

        self.meter
            .keep_headroom(self.bytes(), bytes)
            .map_err(|error| too_many(list, &error))?;
        self.meter.lists += bytes;
        Ok(())
    }

    #[inline]
    pub(super) fn admitted(&mut self, state: &G::Position) -> Result<G::Payoff, Error> {
        admit(self.game, state)?;
        self.value(state)
    }

    pub(crate) fn pattern(&mut self, up_to: usize) -> Result<Option<Pattern>, NoPattern> {
        self.engine.pattern(self.game, up_to, &mut self.meter)
    }
}

/// Names the list in a `Limit` error. Other errors pass unchanged.
pub(crate) fn too_many(list: &str, error: &Error) -> Error {
    match error.kind() {
        ErrorKind::Limit => {
            Error::new(ErrorKind::Limit, format!("the {list} is too long: {error}"))
        }
        _ => error.clone(),
    }
}
