//! The bottom rung of the ladder: the plain search and the pruned one, in turns.
//!
//! Pruning can save nearly all the work, or only add to it, and the rules do not tell which. So both
//! searches get a number of steps that doubles with each round, and keep what they have found. The
//! one that had finished a position nearer to the question, for the same effort, gets most of the
//! steps. For example, let the plain search be done with a position 9 moves down after 4,000 steps,
//! and the pruned one with a position 7 moves down. Then the plain one gets a small share, until it
//! has had 8,000 steps and the two are compared again.
//!
//! The plain search starts, and carries on alone if the other gives up. So what it can answer is
//! answered, and every error is one of its own.

use super::interface::Engine;
use super::memoized::{attempt, known, search};
use super::pruned::{GaveUp, Pruned, progress_of_plain};
use crate::base::error::{Error, ErrorKind};
use crate::base::limits::Meter;
use crate::goal::Goal;
use crate::rules::Game;
use crate::store::memo::Memo;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// The steps of the first round, which are enough for most small questions.
const FIRST_STEPS: u64 = 1 << 10;
/// A step of the plain search takes about half as long.
const PLAIN_STEPS: u64 = 2;
/// The deepest that progress is compared. Deeper down, a game is a long line, where pruning saves
/// little.
const DEEPEST: u8 = u8::MAX;
/// The pruned search holds many positions at once, some of them on the call stack.
const LARGEST_STATE: usize = 1 << 10;
/// The steps of the search that is behind are halved at most this often, so that it can catch up.
const MOST_LEAD: i32 = 5;

/// How far a search had come with each amount of effort.
struct Pace {
    steps: u64,
    /// By the logarithm of its steps, the fewest moves from the question to a position that it was
    /// done with.
    depths: [u8; u64::BITS as usize],
}

impl Pace {
    const START: Self = Self {
        steps: 1,
        depths: [DEEPEST; u64::BITS as usize],
    };

    fn record(&mut self, steps: u64, depth: usize) {
        let earlier = self.steps.ilog2() as usize;
        self.steps = self.steps.saturating_add(steps);
        let now = self.steps.ilog2() as usize;
        self.depths[now.min(earlier + 1)..].fill(depth.min(DEEPEST.into()) as u8);
    }

    /// How often the steps of the plain search are halved, or if negative those of the pruned one.
    fn lead(plain: &Self, pruned: &Self) -> i32 {
        let effort = plain.steps.min(pruned.steps).ilog2() as usize;
        if pruned.depths[effort] == DEEPEST {
            return -MOST_LEAD;
        }
        let lead = i32::from(plain.depths[effort]) - i32::from(pruned.depths[effort]);
        // A tie goes to pruning, which can gain far more than it can lose.
        (2 * lead + 1).clamp(-MOST_LEAD, MOST_LEAD)
    }
}

/// The engine of a game with no table.
pub struct Memoized<G: Game> {
    /// `None` once it has given up.
    pruned: Option<Pruned<G>>,
    /// The latest [`Pace::lead`].
    lead: i32,
}

impl<G: Game> Default for Memoized<G> {
    #[inline]
    fn default() -> Self {
        Self {
            pruned: Some(Pruned::default()),
            lead: 0,
        }
    }
}

impl<G: Game> Engine<G> for Memoized<G> {
    #[inline]
    fn value(
        &mut self,
        game: &G,
        state: &G::Position,
        memo: &mut Memo<G>,
        meter: &mut Meter<'_>,
    ) -> Result<G::Payoff, Error> {
        if const { !Self::PRUNES } {
            return search(game, state, memo, meter);
        }
        if let Some(value) = self.known(game, state).or_else(|| known(game, state, memo)) {
            return Ok(value);
        }

        let positions_left = meter.positions_left();
        let held = meter.held;
        let raced = self.race(game, state, memo, meter);
        meter.held = held;
        raced.transpose().unwrap_or_else(|| {
            meter.refund(positions_left);
            let answer = search(game, state, memo, meter);
            if answer.is_err() {
                // The question was at fault, so the next one may be pruned.
                *self = Self::default();
            }
            answer
        })
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn known(&self, game: &G, state: &G::Position) -> Option<G::Payoff> {
        if Self::PRUNES {
            self.pruned.as_ref()?.known(game, state)
        } else {
            None
        }
    }

    #[inline]
    fn reference(
        &mut self,
        game: &G,
        state: &G::Position,
        memo: &mut Memo<G>,
        meter: &mut Meter<'_>,
    ) -> Result<G::Payoff, Error> {
        search(game, state, memo, meter)
    }

    fn bytes(&self) -> usize {
        self.pruned.as_ref().map_or(0, Pruned::bytes)
    }
}

impl<G: Game> Memoized<G> {
    /// The user's code may panic behind a winning move, where the plain search does not look. So a
    /// goal with such moves is pruned only where a panic can be caught.
    const PRUNES: bool = G::Goal::ZERO_SUM
        && size_of::<G::Position>() <= LARGEST_STATE
        && (cfg!(panic = "unwind") || !G::Goal::EXITS_EARLY);

    /// The value of `state`, unless the plain search has to go on alone.
    fn race(
        &mut self,
        game: &G,
        state: &G::Position,
        memo: &mut Memo<G>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<G::Payoff>, Error> {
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
        state: &G::Position,
        memo: &mut Memo<G>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<G::Payoff>, Error> {
        let held = meter.held;
        let mut plain_pace = Pace::START;
        let mut pruned_pace = Pace::START;
        let mut is_plain_spent = meter.settings.pruned;
        let mut steps = FIRST_STEPS;
        loop {
            let plain_steps = steps >> self.lead.max(0);
            let pruned_steps = steps >> (-self.lead).max(0);

            if !is_plain_spent {
                meter.held = held + pruned.bytes();
                let positions_left = meter.positions_left();
                match attempt(game, state, memo, meter, plain_steps * PLAIN_STEPS) {
                    Ok(None) => {}
                    Err(error) if error.kind() == ErrorKind::Limit => {
                        meter.refund(positions_left);
                        is_plain_spent = true;
                    }
                    answer => return answer,
                }
            }

            meter.held = held + memo.bytes();
            let advanced = catch_unwind(AssertUnwindSafe(|| {
                let found =
                    pruned.advance(game, state, &mut memo.key_check, meter, pruned_steps)?;
                if found.is_none() {
                    let room = meter.room().saturating_sub(pruned.bytes());
                    let depth = progress_of_plain(game, state, memo, DEEPEST.into(), room);
                    plain_pace.record(plain_steps, depth);
                    pruned_pace.record(pruned_steps, pruned.progress());
                }
                Ok(found)
            }));
            match advanced {
                Ok(Ok(None)) => {}
                Ok(Ok(found)) => return Ok(found),
                Ok(Err(GaveUp::Failed(error))) => return Err(*error),
                Ok(Err(GaveUp::Unfit)) | Err(_) => return Ok(None),
            }

            self.lead = if is_plain_spent {
                MOST_LEAD
            } else if pruned.repeats_itself() {
                -MOST_LEAD
            } else {
                Pace::lead(&plain_pace, &pruned_pace)
            };
            steps = steps.saturating_mul(2).min(u64::MAX / PLAIN_STEPS);
        }
    }
}
