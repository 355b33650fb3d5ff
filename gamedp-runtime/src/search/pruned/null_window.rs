//! One test: is a position worth at least some goal? It is alpha-beta with a window of no width.
//!
//! The answer is a score. From the goal up it is a lower bound on the position's, and below the goal an upper bound.

use super::order::{Edge, LABELS, Order};
use crate::base::fault::Stop;
use crate::base::value::{Gain, Value};
use crate::goal::Step;
use crate::search::choices::Choices;
use crate::search::descent::{Search, Tactic};
use crate::search::reference::{Recurrence, as_written};
use crate::store::memo::{Bounds, no_bounds};

/// The reference gets one step in this many. See [`Testing::pause`].
const REFERENCE_SHARE: u64 = 32;

/// Scores near the end of an `i64` are left to the reference, which finds where they overflow.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn modest<V: Value>(score: i64) -> Result<i64, Stop> {
    if V::USUAL.is_some() || score.unsigned_abs() < 1 << 48 {
        Ok(score)
    } else {
        Err(Stop::UNKNOWN)
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn modest_score<V: Value>(value: V) -> Result<i64, Stop> {
    modest::<V>(value.scores().mover)
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn with_score<V: Value>(mover: i64) -> V {
    V::scored(Gain { mover, opponent: 0 })
}

/// The bound that answers a test of `goal`, if one does.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn settling([low, high]: Bounds, goal: i64) -> Option<i64> {
    if low >= goal {
        Some(low)
    } else {
        (high < goal).then_some(high)
    }
}

/// What a position is asked.
#[derive(Clone, Copy)]
pub(super) struct Test {
    pub(super) goal: i64,
    /// Whether its mover is the opponent of the question's.
    pub(super) side: bool,
}

/// A move that is yet to be tried.
pub(super) struct Child<S> {
    pub(super) state: S,
    pub(super) edge: Edge,
    pub(super) rank: u64,
}

/// How far a test has come.
pub(super) struct Tally {
    /// The most that a move has yielded, and the label of that move.
    pub(super) best: i64,
    pub(super) label: u16,
    /// Whether the game is over, and whether it is so here or after the move that has settled the test.
    pub(super) is_over: bool,
    pub(super) is_ending: bool,
}

impl Tally {
    /// Adds what a move yields. Returns whether the test goes on.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn raise(&mut self, worth: i64, label: u16, goal: i64) -> bool {
        self.best = self.best.max(worth);
        self.label = label;
        worth < goal
    }
}

/// The tactic of the pruned search.
pub struct Testing<'a, S> {
    pub(super) order: &'a mut Order,
    /// The untried moves of the positions on the call stack.
    pub(super) children: Vec<Child<S>>,
    /// The position that was asked about, unless this search has to go on alone.
    pub(super) root: Option<&'a S>,
    /// What the table has for the position that is being opened.
    pub(super) known: Bounds,
    /// The steps at which the reference next gets its share.
    pub(super) next_share: u64,
}

impl<G: Recurrence + Choices> Search<'_, G, Testing<'_, G::State>> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn known_bounds(&self, state: &G::State) -> Result<Bounds, Stop> {
        Ok(self.memo.bounded::<G>(&*self.game.key(state)?))
    }

    /// The answer to a test of `state`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn tested(&mut self, state: &G::State, goal: i64, side: bool) -> Result<i64, Stop> {
        let (known, goal) = (self.known_bounds(state)?, modest::<G::Value>(goal)?);
        self.burn(1)?;
        match settling(known, goal) {
            Some(score) => modest::<G::Value>(score),
            None => {
                self.tactic.known = known;
                modest_score(self.open(state, goal << 1 | i64::from(side))?)
            }
        }
    }

    /// Shows `visit` each move to a position, until the test is settled or it returns false. The endings go to `tally`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn each_child(
        game: &G,
        state: &G::State,
        goal: i64,
        tally: &mut Tally,
        mut visit: impl FnMut(&mut Tally, G::State, Edge) -> Result<bool, Stop>,
    ) -> Result<(), Stop> {
        let over = game.each_choice::<true>(state, |label, gain, step| {
            let (gain, label) = (modest::<G::Value>(gain)?, (label % LABELS) as u16);
            let (next, again) = match step {
                Step::Next(next) => (next, false),
                Step::Again(next) => (next, true),
                Step::End(value) => {
                    return Ok(tally.raise(gain + modest_score(value)?, label, goal));
                }
            };
            visit(
                tally,
                next,
                Edge {
                    gain,
                    again,
                    place: 0,
                    label,
                },
            )
        })?;
        if let Some(value) = over {
            tally.best = modest_score(value)?;
            tally.is_over = true;
            tally.is_ending = true;
        }
        Ok(())
    }

    /// Tries the moves as the rules make them.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn try_as_made(&mut self, state: &G::State, test: Test, tally: &mut Tally) -> Result<(), Stop> {
        Self::each_child(self.game, state, test.goal, tally, |tally, next, edge| {
            let score = self.tested(&next, edge.next_goal(test.goal), test.side == edge.again)?;
            Ok(tally.raise(edge.yields(score), edge.label, test.goal))
        })
    }
}

impl<G: Recurrence + Choices> Tactic<G> for Testing<'_, G::State> {
    #[inline]
    fn evaluate(
        search: &mut Search<'_, G, Self>,
        state: &G::State,
        aim: i64,
    ) -> Result<G::Value, Stop> {
        let test = Test {
            goal: aim >> 1,
            side: aim & 1 == 1,
        };
        let is_resumed = search.ply == search.anchor;
        let known = if is_resumed {
            search.known_bounds(state)?
        } else {
            search.tactic.known
        };
        let mut tally = Tally {
            best: i64::MIN,
            label: 0,
            is_over: false,
            is_ending: false,
        };
        // At the question itself an order costs nothing, and may find a win that needs little of the game.
        let is_futile = search.tactic.order.is_futile && search.ply > 1;
        if is_futile || !search.try_in_order(state, test, &mut tally)? {
            search.try_as_made(state, test, &mut tally)?;
        }
        // An ending is quicker to find again than to keep. But one that was resumed could be too deep each time.
        if !tally.is_ending || is_resumed || search.ply == 1 {
            search.tactic.order.tests[usize::from(known != no_bounds::<G::Value>())] += 1;
            let mut bounds = if tally.is_over {
                [tally.best; 2]
            } else {
                known
            };
            bounds[usize::from(tally.best < test.goal)] = modest::<G::Value>(tally.best)?;
            let game = search.game;
            search
                .memo
                .put_bounded(game, &*game.key(state)?, bounds, search.gauge.limits)?;
        }
        Ok(with_score(tally.best))
    }

    /// Since the order may put a vast part of the game before the move that wins, the reference gets a fixed share of the
    /// steps, on the same table. Under `margin` it tries every move, so it cannot be the faster by much.
    #[cold]
    fn pause(search: &mut Search<'_, G, Self>) -> Result<(), Stop> {
        let (has_wins, steps) = (G::Value::USUAL.is_some(), search.gauge.steps);
        let Some(root) = search.tactic.root else {
            return Ok(());
        };
        search.tactic.order.review(has_wins, search.ply)?;
        if steps < search.tactic.next_share || !has_wins {
            return Ok(());
        }
        search.tactic.next_share = 2 * steps;
        let share = &mut (steps / REFERENCE_SHARE / 2);
        match as_written(
            search.game,
            search.memo,
            search.gauge.limits,
            root,
            share,
            1,
        ) {
            Ok(_) => Err(Stop::ANSWERED),
            Err(stop) => unless_spent(stop),
        }
    }
}

/// Passes on any failure but a lack of steps.
#[inline(never)]
pub(super) fn unless_spent(stop: Stop) -> Result<(), Stop> {
    if stop == Stop::SPENT {
        Ok(())
    } else {
        Err(stop)
    }
}
