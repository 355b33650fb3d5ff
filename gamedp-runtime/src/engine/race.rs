//! The bottom rung of the ladder: the plain search and the pruned one, in turns.
//!
//! Pruning can save nearly all the work, or only add to it, and the rules do not tell which. So both
//! searches get a number of steps that doubles with each round, and keep what they have found. After the
//! first rounds, the one that has finished a position nearer to the question gets most of the steps.
//!
//! The plain search starts, and carries on alone if the other gives up. So what it can answer is
//! answered, and every error is one of its own.

use super::interface::Engine;
use super::memoized::{attempt, known, search};
use super::pruned::{GaveUp, Pruned, progress_of_plain};
use crate::base::error::{Error, ErrorKind};
use crate::base::limits::Meter;
use crate::goal::Goal;
use crate::rules::Rules;
use crate::store::memo::Memo;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// The steps of the first round, which are enough for most small questions.
const FIRST_STEPS: u64 = 1 << 12;
/// From rounds of this many steps on, progress says which search is the better.
const TELLING_STEPS: u64 = 1 << 14;
/// The search that is behind gets this fraction of the other's steps.
const HANDICAP: u64 = 16;
/// A step of the plain search takes about half as long.
const PLAIN_STEPS: u64 = 2;
/// The deepest that progress is compared. Deeper down, a game is a long line, where pruning saves little.
const DEEPEST: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Leader {
    Undecided,
    Plain,
    Pruned,
}

/// The engine of a game with no table.
pub struct Memoized<G: Rules> {
    /// `None` once it has given up.
    pruned: Option<Pruned<G>>,
    leader: Leader,
}

impl<G: Rules> Default for Memoized<G> {
    #[inline]
    fn default() -> Self {
        Self {
            pruned: Some(Pruned::default()),
            leader: Leader::Undecided,
        }
    }
}

impl<G: Rules> Engine<G> for Memoized<G> {
    #[inline]
    fn value(
        &mut self,
        game: &G,
        state: &G::State,
        memo: &mut Memo<G>,
        meter: &mut Meter<'_>,
    ) -> Result<G::Value, Error> {
        if !G::Goal::ZERO_SUM {
            return search(game, state, memo, meter);
        }
        if let Some(value) = self.known(game, state).or_else(|| known(game, state, memo)) {
            return Ok(value);
        }

        let positions_left = meter.positions_left();
        if let Some(value) = self.race(game, state, memo, meter)? {
            return Ok(value);
        }
        meter.refund(positions_left);
        meter.held = 0;
        search(game, state, memo, meter)
    }

    #[inline(always)]
    fn known(&self, game: &G, state: &G::State) -> Option<G::Value> {
        if G::Goal::ZERO_SUM {
            self.pruned.as_ref()?.known(game, state)
        } else {
            None
        }
    }

    fn bytes(&self) -> usize {
        self.pruned.as_ref().map_or(0, Pruned::bytes)
    }
}

impl<G: Rules> Memoized<G> {
    /// The value of `state`, unless the plain search has to go on alone.
    fn race(
        &mut self,
        game: &G,
        state: &G::State,
        memo: &mut Memo<G>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<G::Value>, Error> {
        // It is taken out, so that a panic leaves no open positions behind.
        let Some(mut pruned) = self.pruned.take() else {
            return Ok(None);
        };
        let answer = self.rounds(&mut pruned, game, state, memo, meter);
        if !matches!(answer, Ok(None)) {
            pruned.abandon(game);
            self.pruned = Some(pruned);
        }
        answer
    }

    fn rounds(
        &mut self,
        pruned: &mut Pruned<G>,
        game: &G,
        state: &G::State,
        memo: &mut Memo<G>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<G::Value>, Error> {
        let mut steps = FIRST_STEPS;
        let mut is_plain_spent = meter.settings.pruned;
        loop {
            let leader = self.leader;
            let share = |behind: Leader| {
                if leader == behind {
                    steps / HANDICAP
                } else {
                    steps
                }
            };
            if !is_plain_spent {
                meter.held = pruned.bytes();
                let positions_left = meter.positions_left();
                match attempt(
                    game,
                    state,
                    memo,
                    meter,
                    share(Leader::Pruned) * PLAIN_STEPS,
                ) {
                    Err(error)
                        if error.kind() == ErrorKind::Limit
                            && meter.held == 0
                            && steps == FIRST_STEPS =>
                    {
                        return Err(error);
                    }
                    Err(error) if error.kind() == ErrorKind::Limit => {
                        meter.refund(positions_left);
                        is_plain_spent = true;
                    }
                    Ok(None) => {}
                    answer => return answer,
                }
            }

            // The user's code may panic behind a winning move, where the plain search does not look.
            meter.held = memo.bytes();
            let advanced = catch_unwind(AssertUnwindSafe(|| {
                let found = pruned.advance(
                    game,
                    state,
                    &mut memo.key_check,
                    meter,
                    share(Leader::Plain),
                )?;
                let is_telling = found.is_none() && steps >= TELLING_STEPS;
                let depth = pruned.progress().min(DEEPEST);
                let is_behind = || {
                    pruned.repeats_itself()
                        || depth == DEEPEST
                        || progress_of_plain(game, state, memo, depth) < depth
                };
                Ok((found, is_telling.then(|| !is_plain_spent && is_behind())))
            }));
            match advanced {
                Ok(Ok((Some(value), _))) => return Ok(Some(value)),
                Ok(Ok((None, Some(is_behind)))) => {
                    self.leader = if is_behind {
                        Leader::Plain
                    } else {
                        Leader::Pruned
                    }
                }
                Ok(Ok((None, None))) => {}
                Ok(Err(GaveUp::Failed(error))) => return Err(*error),
                Ok(Err(GaveUp::Unfit)) | Err(_) => return Ok(None),
            }
            steps = steps.saturating_mul(2).min(1 << 60);
        }
    }
}
