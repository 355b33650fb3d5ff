//! The questions that users ask.

use super::answered::Engine;
use super::listing::Listing;
use super::question::MoveOf;
pub(crate) use super::question::Question;
use crate::base::cpu::Cpu;
use crate::base::error::{Error, ErrorKind};
use crate::base::limits::{ADDRESSABLE, Meter, Path, Progress, Settings};
use crate::base::outline::Plan;
use crate::base::value::Outcome;
use crate::engine::speculation::failed_assumptions;
use crate::engine::{Engine as _, Planned};
use crate::goal::{Goal, Worth};
use crate::rules::admit;
use crate::rules::players::{restate, stated};
use std::fmt;
use std::hash::Hash;
use std::ops::ControlFlow;

/// A game made by `game!`. Name it in generic code; only the macro implements it.
pub trait Rules:
    Planned<Position = <Self as Rules>::State, Payoff = <Self as Rules>::Value>
{
    /// A position: the state variable, or the tuple of them.
    type State: Clone + Eq + Hash + fmt::Debug;
    /// The value of a position: [`Outcome`](crate::Outcome), `i64`, [`Totals`](crate::Totals) or
    /// [`Nimber`](crate::Nimber).
    type Value: Worth;

    /// The value of `state`, found in the least memory.
    ///
    /// # Errors
    /// When a rule fails at a position that the answer needs, or the work passes the default
    /// limits.
    fn value_at(&self, state: Self::State) -> Result<Self::Value, Error> {
        stated::<Self>(&state, solve_once(self, &state)?)
    }

    /// A solver that keeps its table between questions.
    fn solver(self) -> Solver<Self> {
        Solver::new(self)
    }

    /// How the game is solved, and why.
    fn plan(&self) -> Plan {
        Plan(failed_assumptions(self).any().unwrap_or(Self::OUTLINE.plan))
    }
}

/// Answers questions about a game, and keeps its table from one to the next.
///
/// Get one from the game's `solver` method. `P` is the type of the
/// [`on_progress`](Solver::on_progress) callback.
///
/// Every question fails with an [`Error`] when a rule fails at a position that the answer needs,
/// when the work passes a limit, or when the callback cancels it. The solver stays usable
/// afterwards.
pub struct Solver<G: Rules, P = fn(Progress) -> ControlFlow<()>> {
    game: G,
    engine: G::Engine,
    settings: Settings,
    progress: P,
    paths: u32,
    /// The paths of the latest answer that took any.
    latest: u32,
}

fn quiet(_: Progress) -> ControlFlow<()> {
    ControlFlow::Continue(())
}

/// The moves from `state`, in the user's terms.
fn restated<G: Rules>(
    state: &G::State,
    mut moves: Vec<MoveOf<G>>,
) -> Result<Vec<MoveOf<G>>, Error> {
    moves
        .iter_mut()
        .try_for_each(|found| restate::<G>(state, found))?;
    Ok(moves)
}

/// One answer under the default settings.
fn solve_once<G: Rules>(game: &G, state: &G::State) -> Result<G::Value, Error> {
    admit(game, state)?;
    let settings = Settings::default();
    let mut report = quiet;
    let meter = Meter::new(&settings, false, &mut report);
    Question {
        game,
        meter,
        engine: &mut G::Engine::default(),
    }
    .value(state)
}

impl<G: Rules> Solver<G> {
    fn new(game: G) -> Self {
        Self {
            game,
            engine: G::Engine::default(),
            settings: Settings::default(),
            progress: quiet,
            paths: 0,
            latest: 0,
        }
    }
}

impl<G: Rules, P: FnMut(Progress) -> ControlFlow<()>> Solver<G, P> {
    /// Uses a plain memoized search, with no period or other theorem: the reference for every other
    /// plan.
    #[must_use]
    pub fn memoized(mut self) -> Self {
        self.settings.plain = true;
        self.engine = G::Engine::default();
        self.latest = 0;
        self
    }

    /// Refuses work whose tables, lists and views need more than `bytes`. The default is 4 GiB.
    #[must_use]
    pub fn memory_limit(mut self, bytes: usize) -> Self {
        self.settings.memory = bytes.min(ADDRESSABLE);
        self
    }

    /// Refuses a question that needs more than `count` new positions. The default is 2^36.
    #[must_use]
    pub fn position_limit(mut self, count: u64) -> Self {
        self.settings.positions = count;
        self
    }

    /// Lets up to `count` threads share the long rows of a table, where `.plan()` lists "shared
    /// rows"; 0 means one per core.
    ///
    /// The answers are the same, and your own functions are still called only on the calling
    /// thread. It needs the cargo feature `parallel`.
    #[cfg(feature = "parallel")]
    #[must_use]
    pub fn threads(mut self, count: usize) -> Self {
        self.settings.threads = crate::base::threads::Threads::new(count);
        self
    }

    /// Calls `progress` at least once per 2^20 positions. When it returns `Break`, the question is
    /// cancelled.
    #[must_use]
    pub fn on_progress<F: FnMut(Progress) -> ControlFlow<()>>(self, progress: F) -> Solver<G, F> {
        Solver {
            game: self.game,
            engine: self.engine,
            settings: self.settings,
            progress,
            paths: self.paths,
            latest: self.latest,
        }
    }

    /// The game.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The engine that found the latest answer, or `None` before the first.
    ///
    /// The [`Plan`](crate::Plan) is made from the rules alone, and each question then goes to the
    /// engine that suits it. A question that fails, or that only looks up what earlier ones found,
    /// does not change this.
    pub fn engine(&self) -> Option<Engine> {
        Engine::of(self.latest)
    }

    #[inline]
    pub(crate) fn ask<T>(
        &mut self,
        keep: bool,
        ask: impl FnOnce(&mut Question<'_, G>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let meter = Meter::new(&self.settings, keep, &mut self.progress);
        let mut question = Question {
            game: &self.game,
            meter,
            engine: &mut self.engine,
        };
        let answer = ask(&mut question);
        self.paths |= question.meter.paths;
        if answer.is_ok() && question.meter.paths != 0 {
            self.latest = question.meter.paths;
        }
        answer
    }

    /// The value of `state`.
    #[inline]
    pub fn value_at(&mut self, state: G::State) -> Result<G::Value, Error> {
        stated::<G>(&state, self.for_mover(&state)?)
    }

    /// The value of `state`, if that takes no more than a look-up, and no key has to be checked.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn known(&self, state: &G::State) -> Option<G::Value> {
        if G::CHECKED_KEY.is_some() {
            return None;
        }
        self.engine.known(&self.game, state)
    }

    /// The value as the engines have it, which differs only for a common score.
    #[inline]
    fn for_mover(&mut self, state: &G::State) -> Result<G::Value, Error> {
        admit(&self.game, state)?;
        match self.known(state) {
            Some(value) => Ok(value),
            None => self.solve(state),
        }
    }

    #[inline(never)]
    fn solve(&mut self, state: &G::State) -> Result<G::Value, Error> {
        self.ask(true, |question| question.value(state))
    }

    /// Who wins from `state`: the sign of a margin or of `mover - opponent`; a nimber other than
    /// zero wins. For a common score it is the sign as the mover sees it.
    #[inline]
    pub fn outcome_at(&mut self, state: G::State) -> Result<Outcome, Error> {
        admit(&self.game, &state)?;
        match self.known(&state) {
            Some(value) => Ok(G::Goal::outcome(value)),
            None => self.decide(&state),
        }
    }

    #[inline(never)]
    fn decide(&mut self, state: &G::State) -> Result<Outcome, Error> {
        self.ask(true, |question| question.outcome(state))
    }

    /// How many moves remain from `state` when the winner hurries and the loser delays, or `None` for a draw.
    ///
    /// A position that is over gives 0, and a move to `end` counts as one. A game without `forever` gives
    /// [`ErrorKind::Unsupported`].
    pub fn distance_at(&mut self, state: G::State) -> Result<Option<u32>, Error> {
        if !G::OUTLINE.forever {
            let text = "`distance_at` needs a game with `terminal: forever => draw`; under the goal `outcome` that may be \
                        added even if play never repeats";
            return Err(Error::new(ErrorKind::Unsupported, text.to_owned()));
        }
        self.for_mover(&state)?;
        Ok(self.engine.distance(&self.game, &state))
    }

    /// The value of `state` in the least memory, under this solver's settings.
    pub fn solve_once(mut self, state: G::State) -> Result<G::Value, Error> {
        self.__solve_once(state)
    }

    /// Every move from `state`, in declaration order. There are none once the game is over.
    pub fn moves(&mut self, state: G::State) -> Result<Vec<MoveOf<G>>, Error> {
        self.ask(true, |question| {
            admit(question.game, &state)?;
            restated::<G>(&state, Listing::all(question, &state)?)
        })
    }

    /// The first best move from `state`, or `None` once the game is over.
    ///
    /// Under `forever` it is the fastest win or the slowest loss. Under `grundy` it is the first
    /// move that leaves 0, or else the first move.
    pub fn best_move(&mut self, state: G::State) -> Result<Option<MoveOf<G>>, Error> {
        let mut best = self.ask(true, |question| question.best_move(&state))?;
        best.iter_mut()
            .try_for_each(|best| restate::<G>(&state, best))?;
        Ok(best)
    }

    /// Every move from `state` that is as good as the best, in declaration order.
    pub fn best_moves(&mut self, state: G::State) -> Result<Vec<MoveOf<G>>, Error> {
        restated::<G>(
            &state,
            self.ask(true, |question| question.best_moves(&state))?,
        )
    }

    /// Best play from `state`, until the game ends, splits or repeats a position.
    pub fn line(&mut self, state: G::State) -> Result<Vec<MoveOf<G>>, Error> {
        let mut line = self.ask(true, |question| question.line(&state))?;
        let mut from = &state;
        for found in &mut line {
            restate::<G>(from, found)?;
            from = found.next().unwrap_or(from);
        }
        Ok(line)
    }

    #[doc(hidden)]
    pub fn __solve_once(&mut self, state: G::State) -> Result<G::Value, Error> {
        stated::<G>(
            &state,
            self.ask(false, |question| question.admitted(&state))?,
        )
    }

    #[doc(hidden)]
    #[must_use]
    pub fn __cpu(mut self, cpu: Cpu) -> Self {
        self.settings.cpu = cpu;
        self
    }

    #[doc(hidden)]
    #[must_use]
    pub fn __pruned(mut self) -> Self {
        self.settings.pruned = true;
        self
    }

    #[doc(hidden)]
    pub fn __took(&self, path: Path) -> bool {
        self.paths >> path as u32 & 1 == 1
    }
}

impl<G: Rules, P> fmt::Debug for Solver<G, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("game", &std::any::type_name::<G>())
            .field("memory_limit", &self.settings.memory)
            .field("position_limit", &self.settings.positions)
            .finish_non_exhaustive()
    }
}
