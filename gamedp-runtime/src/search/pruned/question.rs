//! A question to the pruned search: tests close in on the value (Plaat's MTD(f)), and the reference has the last word.

use super::null_window::{Testing, unless_spent, with_score};
use super::order::Order;
use super::quiet::{can_catch, quietly};
use crate::base::fault::Stop;
use crate::base::value::Value;
use crate::search::choices::Choices;
use crate::search::descent::Search;
use crate::search::gauge::Gauge;
use crate::search::reference::{Recurrence, as_written};
use crate::store::allowance::Allowance;
use crate::store::memo::{Memo, no_bounds};
use std::mem::size_of;

/// The reference first gets this many steps, which are enough for most small questions.
const FIRST_STEPS: u64 = 1 << 10;
/// The pruned search holds many positions at once, some of them on the call stack.
const LARGEST_STATE: usize = 1 << 10;
/// The tests that follow the last result. They are the cheapest, but may creep, so later ones halve the gap.
const GREEDY_TESTS: u32 = 6;

/// What the pruned search keeps between questions, beside the table.
#[derive(Default)]
pub struct Pruning {
    order: Order,
    /// Whether it has given up on a question that the reference then answered.
    is_unfit: bool,
    /// Whether it found the latest answer.
    pub(crate) has_answered: bool,
    /// For tests: the reference gets no steps unless this search fails, and no panic is hidden.
    pub(crate) goes_alone: bool,
}

impl Pruning {
    /// The value of `state`. It tries moves that play does not need, which may fail or never end. So after any fault it
    /// leaves the question to the reference.
    pub fn answer<G: Recurrence + Choices>(
        &mut self,
        game: &G,
        memo: &mut Memo<G::Store>,
        limits: &dyn Allowance,
        state: &G::State,
    ) -> Result<G::Value, Stop> {
        // The user's code may panic behind a winning move. Under `margin` the reference would meet that too.
        let is_safe =
            G::Value::USUAL.is_none() || can_catch() || game.is_harmless() || self.goes_alone;
        let may_prune = is_safe && !self.is_unfit && size_of::<G::State>() <= LARGEST_STATE;
        let mut steps = if may_prune {
            FIRST_STEPS * u64::from(!self.goes_alone)
        } else {
            u64::MAX
        };
        let was_empty = memo.footprint() == 0;
        self.has_answered = false;
        match as_written(game, memo, limits, state, &mut steps, 1) {
            Ok(value) => return Ok(value),
            Err(stop) => unless_spent(stop)?,
        }

        let is_guarded = can_catch() && !self.goes_alone;
        let stop = match quietly(is_guarded, &mut || self.close_in(game, memo, limits, state)) {
            Ok(score) => {
                self.has_answered = true;
                return Ok(with_score(score));
            }
            Err(stop) => stop,
        };
        let (has_failed, is_out_of_room) = self.give_up(stop)?;
        if has_failed {
            // Bounds are of no use to the reference, and may have made the table wide.
            if was_empty || is_out_of_room {
                *memo = Memo::default();
            }
            limits.start_again(memo.footprint());
        }
        let answer = as_written(game, memo, limits, state, &mut { u64::MAX }, 1);
        // If the question was at fault, the next one may be pruned.
        self.is_unfit = has_failed && answer.is_ok();
        answer
    }

    /// Passes on a `stop` that ends the question. Otherwise returns whether this search has failed, and if for want of room.
    fn give_up(&mut self, stop: Stop) -> Result<(bool, bool), Stop> {
        if stop == Stop::HALTED {
            return Err(stop);
        } else if stop != Stop::ANSWERED {
            self.order = Order::default();
        }
        Ok((stop != Stop::ANSWERED, stop == Stop::out_of_room()))
    }

    fn close_in<G: Recurrence + Choices>(
        &mut self,
        game: &G,
        memo: &mut Memo<G::Store>,
        limits: &dyn Allowance,
        state: &G::State,
    ) -> Result<i64, Stop> {
        self.order.get_ready(limits)?;
        let root = if self.goes_alone { None } else { Some(state) };
        let tactic = Testing {
            order: &mut self.order,
            children: Vec::new(),
            root,
            known: no_bounds::<G::Value>(),
            next_share: 64 * FIRST_STEPS,
        };
        let mut search = Search::with(tactic, game, memo, Gauge::up_to(u64::MAX, limits));
        let (mut bounds, mut goal, mut count) = (no_bounds::<G::Value>(), 1, 0);
        loop {
            let score = search.tested(state, goal, false)?;
            bounds[usize::from(score < goal)] = score;
            if bounds[0] >= bounds[1] {
                search.gauge.settle()?;
                return Ok(score);
            }
            count += 1;
            goal = next_goal(bounds, score, count);
        }
    }

    /// The bytes that it has claimed.
    pub fn footprint(&self) -> usize {
        self.order.footprint()
    }
}

/// A goal above `low` and at most `high`, after `count` tests of which the last gave `score`.
fn next_goal([low, high]: [i64; 2], score: i64, count: u32) -> i64 {
    let stride = 1 << count.saturating_sub(GREEDY_TESTS).min(48);
    let goal = match (low, high) {
        _ if count <= GREEDY_TESTS => score,
        (_, i64::MAX) => low + stride,
        (i64::MIN, _) => high - stride,
        _ => low + (high - low + 1) / 2,
    };
    goal.clamp(low + 1, high)
}
