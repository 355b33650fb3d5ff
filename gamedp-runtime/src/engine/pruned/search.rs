//! The tests, on a stack of their own, so that they can go to any depth and pause at any step.

use super::bounds::{Bounds, Spot, Table, value};
use super::gave_up::GaveUp;
use super::moves::{BATCH, Child, Lister, Look, look};
use super::order::{Order, take_next};
use crate::base::limits::{Meter, Path, push, refused};
use crate::base::weigh::weigh;
use crate::goal::{Value, Worth};
use crate::rules::Game;
use crate::store::key_check::KeyCheck;
use std::mem::needs_drop;

/// The steps between two looks at the meter.
const FUEL: u64 = 1 << 10;
/// The tests that follow the last result. They are the cheapest, but may creep, so later ones halve
/// the gap.
const GREEDY_TESTS: u32 = 6;
/// A step is a move that is listed. This many replies are counted in the same time.
const REPLIES_PER_STEP: u64 = 4;

/// A position that is being tested.
struct Frame<S> {
    /// The move that leads to it.
    arrival: Child<S>,
    /// Whether its mover is the opponent of the question's.
    side: bool,
    spot: Spot,
    bounds: Bounds,
    goal: i64,
    /// The most that a move has yielded, which below the goal is only an upper bound.
    best: i64,
    /// Its moves that are yet to be tried are in `children` from here on.
    first: usize,
    /// The moves that it has listed, if it has more.
    listed: Option<usize>,
    /// How many of its moves have been searched, and the work that had been done before it.
    searched: u32,
    steps_before: u64,
}

/// The end of a test, as the move to its position sees it.
#[derive(Clone, Copy)]
struct Reply {
    worth: i64,
    place: u8,
    label: u16,
}

impl Reply {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn to<S>(child: &Child<S>, score: i64) -> Self {
        Self {
            worth: child.worth(score),
            place: child.place,
            label: child.label,
        }
    }
}

/// The pruned search, and what it keeps between questions.
pub(crate) struct Pruned<G: Game> {
    table: Table<G>,
    order: Order,
    frames: Vec<Frame<G::Position>>,
    children: Vec<Child<G::Position>>,
    /// What the positions in those two lists hold on the heap.
    owned: usize,
    /// The tests of the question so far, and the last result.
    tests: u32,
    result: i64,
    steps: u64,
    expansions: u64,
    /// The label of the reply that has just settled a test.
    refuter: Option<u16>,
}

impl<G: Game> Default for Pruned<G> {
    #[inline]
    fn default() -> Self {
        Self {
            table: Table::default(),
            order: Order::default(),
            frames: Vec::new(),
            children: Vec::new(),
            owned: 0,
            tests: 0,
            result: 0,
            steps: 0,
            expansions: 0,
            refuter: None,
        }
    }
}

/// What a step of the search works with.
struct Context<'a, 'm, G: Game> {
    game: &'a G,
    key_check: &'a mut KeyCheck<G>,
    meter: &'a mut Meter<'m>,
}

impl<G: Game> Context<'_, '_, G> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn find(
        &mut self,
        table: &Table<G>,
        state: &G::Position,
    ) -> Result<(Option<Bounds>, Spot), GaveUp> {
        self.key_check.see(self.game, state, self.meter.room())?;
        Ok(table.find(&*self.game.__key(state).map_err(|_| GaveUp::Unfit)?))
    }
}

impl<G: Game> Pruned<G> {
    fn stack_bytes(&self) -> usize {
        self.frames.capacity() * size_of::<Frame<G::Position>>()
            + self.children.capacity() * size_of::<Child<G::Position>>()
            + self.order.bytes()
            + self.owned
    }

    pub(crate) fn bytes(&self) -> usize {
        self.table.bytes() + self.stack_bytes()
    }

    /// The value of `state`, if its bounds have met.
    #[inline]
    pub(crate) fn known(&self, game: &G, state: &G::Position) -> Option<G::Payoff> {
        if self.table.len == 0 {
            return None;
        }
        let bounds = self.table.find(&*game.__key(state).ok()?).0?;
        (bounds.low == bounds.high).then(|| value(bounds.low))
    }

    /// The fewest moves from the question to a position whose test is done.
    pub(crate) fn progress(&self) -> usize {
        let nearest = self.frames.iter().position(|frame| frame.searched > 1);
        if self.tests > 1 {
            0
        } else {
            nearest.unwrap_or(self.frames.len())
        }
    }

    /// Whether it has tested its positions so often that one exact look at each would be cheaper.
    pub(crate) fn repeats_itself(&self) -> bool {
        self.expansions > 3 * self.table.len
    }

    /// Drops the question that it was working on.
    pub(crate) fn abandon(&mut self, game: &G) {
        while let Some(frame) = self.frames.pop() {
            if self.store(game, &frame, frame.bounds).is_err() {
                return *self = Self::default();
            }
        }
        self.children.clear();
        self.owned = 0;
        self.tests = 0;
        self.result = 0;
    }

    /// Works on `state` for about `steps` more. After an error it has to be dropped or abandoned.
    pub(crate) fn advance(
        &mut self,
        game: &G,
        state: &G::Position,
        key_check: &mut KeyCheck<G>,
        meter: &mut Meter<'_>,
        steps: u64,
    ) -> Result<Option<G::Payoff>, GaveUp> {
        self.order.prepare()?;
        let context = &mut Context {
            game,
            key_check,
            meter,
        };

        let end = self.steps.saturating_add(steps);
        while self.steps < end {
            let before = self.steps;
            if self.frames.is_empty()
                && let Some(score) = self.next_test(context, state)?
            {
                context.meter.took(Path::Pruned);
                self.abandon(game);
                return Ok(Some(value(score)));
            }

            while !self.frames.is_empty() && self.steps - before < FUEL {
                self.step(context)?;
            }
            context.meter.hold(self.bytes())?;
            context.meter.work(self.steps - before, self.bytes())?;
        }
        Ok(None)
    }

    /// Starts a test of the question, or returns its score if the bounds have met.
    fn next_test(
        &mut self,
        context: &mut Context<'_, '_, G>,
        state: &G::Position,
    ) -> Result<Option<i64>, GaveUp> {
        let known = context.find(&self.table, state)?.0;
        let bounds = known.unwrap_or(Table::<G>::UNKNOWN);
        if bounds.low == bounds.high {
            return Ok(Some(bounds.low));
        }

        let goal = self.next_goal(bounds);
        self.tests += 1;
        self.owned = weigh(state);
        self.enter(context, Child::root(state.clone()), false, goal)?;
        Ok(None)
    }

    /// A goal above `low` and at most `high`.
    fn next_goal(&self, Bounds { low, high, .. }: Bounds) -> i64 {
        let stride = 1 << self.tests.saturating_sub(GREEDY_TESTS).min(32);
        let end = Table::<G>::END;
        let goal = match (low > -end, high < end) {
            _ if self.tests == 0 => 1,
            _ if self.tests <= GREEDY_TESTS => self.result,
            (true, false) => low + stride,
            (false, true) => high - stride,
            _ => low + (high - low + 1) / 2,
        };
        goal.clamp(low + 1, high)
    }

    /// Tries one more move of the deepest frame, and closes the frames that this settles.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn step(&mut self, context: &mut Context<'_, '_, G>) -> Result<(), GaveUp> {
        let Some(frame) = self.frames.last_mut() else {
            return Ok(());
        };
        let mut reply = if frame.best >= frame.goal {
            self.close(context.game, None)?
        } else if let Some(child) = take_next(&mut self.children, frame.first, self.refuter.take())
        {
            frame.searched += 1;
            let side = frame.side == child.again;
            let goal = child.goal(frame.goal);
            let Some(reply) = self.enter(context, child, side, goal)? else {
                return Ok(());
            };
            reply
        } else if frame.listed.is_some() {
            return self.list_more(context);
        } else {
            self.close(context.game, None)?
        };

        while let Some(frame) = self.frames.last_mut() {
            frame.best = frame.best.max(reply.worth);
            if frame.best < frame.goal {
                return Ok(());
            }
            reply = self.close(context.game, Some(reply))?;
        }
        self.result = reply.worth;
        Ok(())
    }

    /// Starts the test of the position that a move leads to. Returns its result, unless that needs
    /// a frame.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn enter(
        &mut self,
        context: &mut Context<'_, '_, G>,
        arrival: Child<G::Position>,
        side: bool,
        goal: i64,
    ) -> Result<Option<Reply>, GaveUp> {
        self.steps += 1;
        let goal = Table::<G>::admit(goal)?;
        let (known, spot) = context.find(&self.table, &arrival.state)?;
        let bounds = known.unwrap_or(Table::<G>::UNKNOWN);
        if let Some(score) = bounds.settle(goal) {
            self.release(&arrival.state);
            return Ok(Some(Reply::to(&arrival, score)));
        }
        if bounds.is_open {
            return Err(GaveUp::Unfit);
        }

        let mut frame = Frame {
            arrival,
            side,
            spot,
            bounds,
            goal,
            best: i64::MIN,
            first: self.children.len(),
            listed: None,
            searched: 0,
            steps_before: self.steps,
        };
        self.list(context, &mut frame)?;
        let has_more = self.children.len() > frame.first || frame.listed.is_some();
        if (frame.best >= goal || !has_more) && !self.frames.is_empty() {
            // To find this again is quicker than to keep it.
            self.forget(&frame);
            return Ok(Some(Reply::to(&frame.arrival, frame.best)));
        }

        let open = Bounds {
            is_open: true,
            ..bounds
        };
        if known.is_some() {
            self.table.set(spot, open);
        } else {
            let key = context
                .game
                .__key(&frame.arrival.state)
                .map_err(|_| GaveUp::Unfit)?;
            frame.spot = self
                .table
                .insert(&key, spot, open, self.stack_bytes(), context.meter)?;
        }
        self.expansions += 1;
        push(&mut self.frames, frame)?;
        Ok(None)
    }

    #[cold]
    fn list_more(&mut self, context: &mut Context<'_, '_, G>) -> Result<(), GaveUp> {
        let mut frame = self.frames.pop().ok_or(GaveUp::Unfit)?;
        let result = self.list(context, &mut frame);
        self.frames.push(frame);
        result
    }

    /// Lists and ranks the next batch of the moves of `frame`, which is off the stack meanwhile.
    #[inline(never)]
    fn list(
        &mut self,
        context: &mut Context<'_, '_, G>,
        frame: &mut Frame<G::Position>,
    ) -> Result<(), GaveUp> {
        let skip = frame.listed.unwrap_or(0);
        let count = skip.max(BATCH);
        if self.children.capacity() - frame.first < count {
            let growth = (frame.first + count).saturating_mul(2 * size_of::<Child<G::Position>>());
            context.meter.hold(self.bytes().saturating_add(growth))?;
            self.children.try_reserve(count).map_err(refused)?;
        }

        let room = context.meter.room().saturating_sub(self.bytes());
        let mut lister = Lister::<G>::new(&mut self.children, skip..skip + count, frame.goal, room);
        let expanded = context.game.__expand(&frame.arrival.state, &mut lister);
        if expanded.is_err_and(|stop| !stop.is_enough()) {
            return Err(GaveUp::Unfit);
        }
        self.steps += lister.count as u64;
        self.owned += lister.owned;
        frame.best = frame.best.max(lister.best);
        frame.listed = (lister.count > skip + count).then_some(skip + count);
        if lister.count == 0 {
            frame.best = Table::<G>::admit(lister.over.unwrap_or(G::Payoff::STUCK.scores().mover))?;
            frame.bounds.low = frame.best;
            frame.bounds.high = frame.best;
        }

        self.rank(context, frame)
    }

    /// Looks at the position after each new move, and drops those that need no search.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn rank(
        &mut self,
        context: &mut Context<'_, '_, G>,
        frame: &mut Frame<G::Position>,
    ) -> Result<(), GaveUp> {
        let children = &mut self.children[frame.first..];
        let finisher = self.order.finishers[usize::from(frame.side)];
        if let Some(at) = children.iter().position(|child| child.label == finisher) {
            children.swap(0, at);
        }

        let most = self.order.replies_to_count();
        let mut fewest = most;
        let mut greatest = 0;
        let mut at = frame.first;
        while let Some(child) = self.children.get_mut(at)
            && frame.best < frame.goal
        {
            let known = context.find(&self.table, &child.state)?.0;
            let seen = match known.and_then(|bounds| bounds.settle(child.goal(frame.goal))) {
                Some(score) => Look::Settled(score),
                None => look(context.game, &child.state, most).ok_or(GaveUp::Unfit)?,
            };

            match seen {
                Look::Settled(score) => {
                    frame.best = frame.best.max(child.worth(score));
                    if frame.best >= frame.goal {
                        self.order.finishers[usize::from(frame.side)] = child.label;
                        self.refuter = Some(child.label);
                        return Ok(());
                    }
                    let settled = self.children.swap_remove(at);
                    self.release(&settled.state);
                }
                Look::Replies(replies) => {
                    self.steps += replies as u64 / REPLIES_PER_STEP + 1;
                    child.rank = self
                        .order
                        .rank(frame.side, child, frame.bounds.best, replies);
                    fewest = fewest.min(replies);
                    greatest = greatest.max(replies);
                    at += 1;
                }
            }
        }
        self.order.counted(fewest < greatest);
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn release(&mut self, state: &G::Position) {
        if needs_drop::<G::Position>() {
            self.owned = self.owned.saturating_sub(weigh(state));
        }
    }

    /// Drops the moves of a frame that is off the stack.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn forget(&mut self, frame: &Frame<G::Position>) {
        self.release(&frame.arrival.state);
        if needs_drop::<G::Position>() {
            let untried = self.children[frame.first..].iter();
            let owned: usize = untried.map(|child| weigh(&child.state)).sum();
            self.owned = self.owned.saturating_sub(owned);
        }
        self.children.truncate(frame.first);
    }

    /// Ends the test of the deepest frame, whose goal the move of `cut` has reached, if any.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn close(&mut self, game: &G, cut: Option<Reply>) -> Result<Reply, GaveUp> {
        let best = Table::<G>::admit(self.frames.last().ok_or(GaveUp::Unfit)?.best)?;
        let frame = self.frames.pop().ok_or(GaveUp::Unfit)?;
        let mut bounds = frame.bounds;
        if best >= frame.goal {
            bounds.low = best;
        } else {
            bounds.high = best;
        }
        self.refuter = cut.map(|cut| cut.label);
        if let Some(cut) = cut {
            bounds.best = cut.place;

            self.order
                .credit(frame.side, cut.label, self.steps - frame.steps_before);
        }

        self.store(game, &frame, bounds)?;
        self.forget(&frame);
        Ok(Reply::to(&frame.arrival, best))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn store(
        &mut self,
        game: &G,
        frame: &Frame<G::Position>,
        bounds: Bounds,
    ) -> Result<(), GaveUp> {
        let mut spot = frame.spot;
        if self.table.has_moved(spot) {
            let key = game
                .__key(&frame.arrival.state)
                .map_err(|_| GaveUp::Unfit)?;
            spot = self.table.find(&key).1;
        }
        self.table.set(spot, bounds);
        Ok(())
    }
}
