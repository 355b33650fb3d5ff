//! The moves of one test as a list, which is sifted and then tried in order.

use super::null_window::{Child, Tally, Test, Testing, modest, settling};
use crate::base::fault::Stop;
use crate::base::value::Value;
use crate::base::weigh::weigh;
use crate::search::choices::Choices;
use crate::search::descent::Search;
use crate::search::reference::Recurrence;
use crate::store::allowance::make_space;
use crate::store::memo::no_bounds;

/// Only this many moves of a position are put in order.
const MOST_CHILDREN: usize = 256;

impl<G: Recurrence + Choices> Search<'_, G, Testing<'_, G::State>> {
    /// Lists the moves, and tries them in the order of their ranks. Returns false if the test needs moves that did not
    /// fit the list.
    #[inline(never)]
    pub(super) fn try_in_order(
        &mut self,
        state: &G::State,
        test: Test,
        tally: &mut Tally,
    ) -> Result<bool, Stop> {
        let (limits, before, mut owned) = (self.gauge.limits, self.gauge.steps, 0);
        let mut children = std::mem::take(&mut self.tactic.children);
        let first = children.len();
        let mut result = make_space(&mut children, MOST_CHILDREN, limits);
        if result.is_ok() {
            result = Self::each_child(self.game, state, test.goal, tally, |_, state, mut edge| {
                let (place, bytes) = (children.len() - first, weigh(&state));
                if bytes > 0 {
                    limits.claim(bytes)?;
                    owned += bytes;
                }
                edge.place = place as u8;
                children.push(Child {
                    state,
                    edge,
                    rank: 0,
                });
                Ok(place + 1 < MOST_CHILDREN)
            });
        }
        self.gauge.steps += (children.len() - first) as u64;
        let is_whole = children.len() - first < MOST_CHILDREN;
        if result.is_ok() {
            result = self.sift(&mut children, first, test, tally);
        }
        self.tactic.children = children;
        let is_sifted = tally.best >= test.goal;
        if result.is_ok() {
            result = self.try_listed(first, test, tally);
        }
        self.tactic.children.truncate(first);
        if owned > 0 {
            limits.release(owned);
        }
        result?;

        let order = &mut *self.tactic.order;
        order.refuter = (tally.best >= test.goal && !tally.is_over).then_some(tally.label);
        if order.refuter.is_some() && !is_sifted {
            order.credit(test.side, tally.label, self.gauge.steps - before);
        }
        Ok(is_whole || tally.best >= test.goal)
    }

    /// Tries the children from `first` on.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn try_listed(&mut self, first: usize, test: Test, tally: &mut Tally) -> Result<(), Stop> {
        let (count, mut tried) = (self.tactic.children.len() - first, 0);
        while tally.best < test.goal && tried < count {
            let Testing {
                children, order, ..
            } = &mut self.tactic;
            let refuter = order
                .refuter
                .take()
                .filter(|_| tried > 0 && order.wants_block());
            let (mut next, mut highest) = (first, 0);
            for at in first..children.len() {
                let is_block = Some(children[at].edge.label) == refuter;
                let rank = children[at].rank | u64::from(is_block) << 63;
                if rank > highest {
                    next = at;
                    highest = rank;
                }
            }
            let Child { state, edge, .. } = children.swap_remove(next);
            let score = self.tested(&state, edge.next_goal(test.goal), test.side == edge.again)?;
            let is_reached = !tally.raise(edge.yields(score), edge.label, test.goal);
            tried += 1;
            if tried == 2 && count > 2 {
                self.tactic.order.seconds[(highest >> 63) as usize].observe(is_reached);
            }
            if is_reached && count > 1 {
                self.tactic.order.firsts.observe(tried == 1);
            }
        }
        Ok(())
    }

    /// Ranks the `children` from `first` on, and drops those that need no search: what they yield goes to `tally`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn sift(
        &mut self,
        children: &mut Vec<Child<G::State>>,
        first: usize,
        test: Test,
        tally: &mut Tally,
    ) -> Result<(), Stop> {
        let (finisher, mut gains) = (self.tactic.order.finishers[usize::from(test.side)], 0);
        for at in first..children.len() {
            gains |= children[at].edge.gain ^ children[first].edge.gain;
            if children[at].edge.label == finisher {
                children.swap(first, at);
            }
        }
        // Gains rank before replies, so where those differ, to count these would seldom change the order.
        let most = match children.len() - first {
            _ if gains != 0 => 0,
            0 | 1 => 1,
            _ => self.tactic.order.replies_to_count(),
        };
        let (mut at, mut fewest, mut greatest) = (first, most, 0);
        while at < children.len() && tally.best < test.goal {
            let Child { state, edge, rank } = &mut children[at];
            let (known, mut replies) = (self.known_bounds(state)?, 0);
            let mut score = settling(known, edge.next_goal(test.goal));
            self.tactic.order.hits.observe(score.is_some());
            if score.is_none() && most > 0 {
                let over = self.game.each_choice::<true>(state, |_, _, _| {
                    replies += 1;
                    Ok(replies < most)
                })?;
                self.gauge.steps += 1 + replies / 4;
                score = over.map(|value| value.scores().mover);
            }
            if let Some(score) = score {
                if !tally.raise(
                    edge.yields(modest::<G::Value>(score)?),
                    edge.label,
                    test.goal,
                ) {
                    tally.is_ending = known == no_bounds::<G::Value>();
                    self.tactic.order.finishers[usize::from(test.side)] = edge.label;
                    return Ok(());
                }
                children.swap_remove(at);
                continue;
            }
            *rank = self.tactic.order.rank_of(test.side, *edge, replies);
            fewest = fewest.min(replies);
            greatest = greatest.max(replies);
            at += 1;
        }
        if gains == 0 && at > first + 1 {
            self.tactic.order.counted(fewest < greatest);
        }
        Ok(())
    }
}
