//! One question in progress: the tables that answer it, and the memory that its answer takes.

use crate::base::error::{Error, ErrorKind};
use crate::base::limits::Meter;
use crate::base::moves::Move;
use crate::base::period::Pattern;
use crate::base::value::{Outcome, Wide, widened};
use crate::engine::Planned;
use crate::engine::{Engine, MoveHints, NoPattern, memoized};
use crate::goal::Goal;
use crate::rules::{Game, admit};
use crate::store::memo::Memo;

pub(super) type MoveOf<G> = Move<<G as Game>::Position, <G as Game>::Payoff>;

/// What a solver keeps between questions.
pub(super) struct Tables<G: Planned> {
    engine: G::Engine,
    memo: Memo<G>,
}

impl<G: Planned> Default for Tables<G> {
    #[inline]
    fn default() -> Self {
        Self {
            engine: G::Engine::default(),
            memo: Memo::default(),
        }
    }
}

impl<G: Planned> Tables<G> {
    /// The value of `state`, if that takes no more than a look-up.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn known(&self, game: &G, state: &G::Position) -> Option<G::Payoff> {
        if G::CHECKED_KEY.is_some() {
            return None;
        }
        match self.engine.known(game, state) {
            None if G::Engine::USES_MEMO && !G::OUTLINE.forever => {
                memoized::known(game, state, &self.memo)
            }
            found => found,
        }
    }

    #[inline]
    pub(super) fn value(
        &mut self,
        game: &G,
        state: &G::Position,
        meter: &mut Meter<'_>,
    ) -> Result<G::Payoff, Error> {
        self.memo.key_check.see(game, state, meter.room())?;
        if meter.settings.plain {
            self.engine.reference(game, state, &mut self.memo, meter)
        } else {
            self.engine.value(game, state, &mut self.memo, meter)
        }
    }
}

/// One question in progress.
pub(crate) struct Question<'a, G: Planned> {
    pub(crate) game: &'a G,
    pub(crate) meter: Meter<'a>,
    pub(super) tables: &'a mut Tables<G>,
}

impl<G: Planned> Question<'_, G> {
    /// The value of a position that is inside the edges.
    #[inline]
    pub(crate) fn value(&mut self, state: &G::Position) -> Result<G::Payoff, Error> {
        self.tables.value(self.game, state, &mut self.meter)
    }

    /// The same as scores, which a pattern gives also where the value's type cannot hold them.
    #[inline]
    pub(crate) fn wide(&mut self, state: &G::Position) -> Result<Wide, Error> {
        let Tables { engine, memo } = self.tables;
        if !self.meter.settings.plain
            && let Some(wide) = engine.wide(self.game, state, memo, &mut self.meter)?
        {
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
        self.tables.engine.bytes() + self.tables.memo.bytes()
    }

    /// What the engine knows about the moves of `state` without listing them.
    pub(super) fn move_hints(&mut self, state: &G::Position) -> Result<MoveHints, Error> {
        if self.meter.settings.plain {
            return Ok(MoveHints::default());
        }
        let Tables { engine, memo } = self.tables;
        engine.move_hints(self.game, state, memo, &mut self.meter)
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

    pub(crate) fn engine(&self) -> &G::Engine {
        &self.tables.engine
    }

    pub(crate) fn pattern(&mut self, up_to: usize) -> Result<Option<Pattern>, NoPattern> {
        let Tables { engine, memo } = self.tables;
        engine.pattern(self.game, up_to, memo, &mut self.meter)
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
