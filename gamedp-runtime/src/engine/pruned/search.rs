//! The tests, on a stack of their own, so that they can go to any depth and pause at any step.

use super::bounds::{Bounds, Spot, Table, value};
use super::moves::{BATCH, Child, LABELS, Lister, Look, look, rank};
use crate::base::error::{Error, ErrorKind};
use crate::base::limits::{Meter, Path, push, refused, repeated};
use crate::base::weigh::weigh;
use crate::goal::{Goal, Value};
use crate::rules::Rules;
use crate::store::key_check::KeyCheck;

/// The steps between two looks at the meter.
const FUEL: u64 = 1 << 10;
/// The tests that follow the last result. They are the cheapest, but may creep, so later ones halve the gap.
const GREEDY_TESTS: u32 = 6;
/// The counts of successes are halved at this, so that they fit a rank and follow the recent ones.
const MOST_SUCCESSES: u32 = 1 << 22;

/// Why the search has no answer, and will have none.
pub(crate) enum GaveUp {
    /// A rule failed, play repeated a position, a score is too large, or a limit is reached.
    Unfit,
    /// Cancellation, or a key that merges unlike positions.
    Failed(Box<Error>),
}

impl From<Error> for GaveUp {
    #[cold]
    fn from(error: Error) -> Self {
        if error.kind() == ErrorKind::Limit {
            Self::Unfit
        } else {
            Self::Failed(Box::new(error))
        }
    }
}

/// A position that is being tested.
struct Frame {
    /// Its place in `children`.
    node: usize,
    spot: Spot,
    bounds: Bounds,
    goal: i64,
    /// The most that a move has yielded, which below the goal is only an upper bound.
    best: i64,
    /// Its moves are in `children` from here on. Those yet to try are in `order` from here on, the next one last.
    children: usize,
    order: usize,
    /// The moves that it has listed, if it has more.
    listed: Option<usize>,
    /// How many of its moves have been searched, and the work that had been done before it.
    searched: u32,
    steps_before: u64,
}

/// The pruned search, and what it keeps between questions.
pub(crate) struct Pruned<G: Rules> {
    table: Table<G>,
    /// For each label and each side, how much work its move has saved.
    successes: Vec<u32>,
    frames: Vec<Frame>,
    /// The position asked about, then the moves of each frame.
    children: Vec<Child<G::State>>,
    /// The rank of a move, and in the low bits its place among those of its frame.
    order: Vec<u64>,
    /// What the positions in `children` hold on the heap.
    owned: usize,
    /// The tests of the question so far, and the last result.
    tests: u32,
    result: i64,
    steps: u64,
    expansions: u64,
}

impl<G: Rules> Default for Pruned<G> {
    #[inline]
    fn default() -> Self {
        Self {
            table: Table::default(),
            successes: Vec::new(),
            frames: Vec::new(),
            children: Vec::new(),
            order: Vec::new(),
            owned: 0,
            tests: 0,
            result: 0,
            steps: 0,
            expansions: 0,
        }
    }
}

/// What a step of the search works with.
struct Context<'a, 'm, G: Rules> {
    game: &'a G,
    key_check: &'a mut KeyCheck<G>,
    meter: &'a mut Meter<'m>,
}

impl<G: Rules> Pruned<G> {
    fn stack_bytes(&self) -> usize {
        self.frames.capacity() * size_of::<Frame>()
            + self.children.capacity() * size_of::<Child<G::State>>()
            + self.order.capacity() * size_of::<u64>()
            + size_of_val(&self.successes[..])
            + self.owned
    }

    pub(crate) fn bytes(&self) -> usize {
        self.table.bytes() + self.stack_bytes()
    }

    /// The value of `state`, if its bounds have met.
    #[inline]
    pub(crate) fn known(&self, game: &G, state: &G::State) -> Option<G::Value> {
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
        self.order.clear();
        self.owned = 0;
        self.tests = 0;
        self.result = 0;
    }

    /// Works on `state` for about `steps` more. After an error it has to be dropped or abandoned.
    pub(crate) fn advance(
        &mut self,
        game: &G,
        state: &G::State,
        key_check: &mut KeyCheck<G>,
        meter: &mut Meter<'_>,
        steps: u64,
    ) -> Result<Option<G::Value>, GaveUp> {
        if self.children.is_empty() {
            push(
                &mut self.children,
                Child {
                    state: state.clone(),
                    gain: 0,
                    again: true,
                    place: 0,
                    label: 0,
                },
            )?;
        }
        if self.successes.is_empty() {
            self.successes = repeated(0, 2 * LABELS)?;
        }

        let context = &mut Context {
            game,
            key_check,
            meter,
        };
        let end = self.steps.saturating_add(steps);
        while self.steps < end {
            if self.frames.is_empty() {
                let key = game.__key(state).map_err(|_| GaveUp::Unfit)?;
                let bounds = self.table.find(&key).0.unwrap_or(Table::<G>::UNKNOWN);
                if bounds.low == bounds.high {
                    context.meter.took(Path::Pruned);
                    self.abandon(game);
                    return Ok(Some(value(bounds.low)));
                }
                let goal = self.next_goal(bounds);
                self.tests += 1;
                if let Some(result) = self.enter(context, 0, goal)? {
                    self.result = result;
                }
            }

            let before = self.steps;
            while !self.frames.is_empty() && self.steps - before < FUEL {
                self.step(context)?;
            }
            context.meter.hold(self.bytes())?;
            context.meter.work(self.steps - before, self.bytes())?;
        }
        Ok(None)
    }

    /// Where the counts of successes start for the position after the deepest frame.
    #[inline(always)]
    fn side(&self) -> usize {
        self.frames.len() % 2 * LABELS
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

    /// Tries one more move of the deepest frame, or closes frames.
    #[inline(always)]
    fn step(&mut self, context: &mut Context<'_, '_, G>) -> Result<(), GaveUp> {
        let Some(frame) = self.frames.last_mut() else {
            return Ok(());
        };
        let mut result = if frame.best >= frame.goal {
            self.close(context.game, None)?
        } else if self.order.len() > frame.order {
            let node = frame.children + self.order.pop().map_or(0, |rank| usize::from(rank as u16));
            frame.searched += 1;
            let goal = self.children[node].goal(frame.goal);
            let Some(result) = self.enter(context, node, goal)? else {
                return Ok(());
            };
            (node, result)
        } else if let Some(listed) = frame.listed {
            let mut frame = self.frames.pop().ok_or(GaveUp::Unfit)?;
            let result = self.list(context, &mut frame, listed);
            self.frames.push(frame);
            return result;
        } else {
            self.close(context.game, None)?
        };

        while let Some(frame) = self.frames.last_mut() {
            let (node, score) = result;
            frame.best = frame.best.max(self.children[node].worth(score));
            if frame.best < frame.goal {
                return Ok(());
            }
            result = self.close(context.game, Some(node))?;
        }
        self.result = result.1;
        Ok(())
    }

    /// Starts the test of a child. Returns its result if the table has that.
    #[inline(always)]
    fn enter(
        &mut self,
        context: &mut Context<'_, '_, G>,
        node: usize,
        goal: i64,
    ) -> Result<Option<i64>, GaveUp> {
        self.steps += 1;
        let goal = Table::<G>::admit(goal)?;
        let state = &self.children[node].state;
        let key = context.game.__key(state).map_err(|_| GaveUp::Unfit)?;
        context
            .key_check
            .see(context.game, state, context.meter.room())?;
        let (known, spot) = self.table.find(&key);
        let bounds = known.unwrap_or(Table::<G>::UNKNOWN);
        if bounds.low >= goal {
            return Ok(Some(bounds.low));
        }
        if bounds.high < goal {
            return Ok(Some(bounds.high));
        }

        if bounds.is_open {
            return Err(GaveUp::Unfit);
        }
        drop(key);

        let mut frame = Frame {
            node,
            spot,
            bounds,
            goal,
            best: i64::MIN,
            children: self.children.len(),
            order: self.order.len(),
            listed: None,
            searched: 0,
            steps_before: self.steps,
        };
        self.list(context, &mut frame, 0)?;
        let is_settled =
            frame.best >= goal || (self.order.len() == frame.order && frame.listed.is_none());
        if is_settled && node > 0 {
            // To find this again is quicker than to keep it.
            self.forget_children(frame.children);
            self.order.truncate(frame.order);
            return Ok(Some(frame.best));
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
                .__key(&self.children[node].state)
                .map_err(|_| GaveUp::Unfit)?;
            frame.spot = self
                .table
                .insert(&key, spot, open, self.stack_bytes(), context.meter)?;
        }
        self.expansions += 1;
        push(&mut self.frames, frame)?;
        Ok(None)
    }

    /// Lists and ranks the moves of `frame`, from the one at `skip` on. It is not on the stack meanwhile.
    #[inline(never)]
    fn list(
        &mut self,
        context: &mut Context<'_, '_, G>,
        frame: &mut Frame,
        skip: usize,
    ) -> Result<(), GaveUp> {
        let side = self.side();
        let first = frame.children;
        self.forget_children(first);
        let count = skip.clamp(BATCH, u16::MAX.into());
        if self.children.capacity() - first < count {
            context.meter.hold(
                self.bytes()
                    .saturating_add(2 * (first + count) * size_of::<Child<G::State>>()),
            )?;
            self.children.try_reserve(count).map_err(refused)?;
        }
        self.order.try_reserve(count).map_err(refused)?;

        let state = self.children[frame.node].state.clone();
        let mut lister = Lister::<G> {
            children: &mut self.children,
            skip,
            end: skip + count,
            goal: frame.goal,
            count: 0,
            best: frame.best,
            over: None,
            loops: [0; 3],
        };
        if context
            .game
            .__expand(&state, &mut lister)
            .is_err_and(|stop| !stop.is_enough())
        {
            return Err(GaveUp::Unfit);
        }
        self.steps += lister.count as u64;
        frame.best = lister.best;
        frame.listed = (lister.count > lister.end).then_some(lister.end);
        if lister.count == 0 {
            frame.best = Table::<G>::admit(lister.over.unwrap_or(G::Goal::STUCK.scores().mover))?;
            frame.bounds.low = frame.best;
            frame.bounds.high = frame.best;
        }

        let children = &self.children[first..];
        if std::mem::needs_drop::<G::State>() {
            self.owned += children
                .iter()
                .map(|child| weigh(&child.state))
                .sum::<usize>();
        }
        for (index, child) in children.iter().enumerate() {
            if frame.best >= frame.goal {
                return Ok(());
            }
            match look(context.game, &child.state).ok_or(GaveUp::Unfit)? {
                Look::Over(score) => frame.best = frame.best.max(child.worth(score)),
                Look::Replies(replies) => {
                    self.steps += replies as u64 / 4 + 1;
                    let successes = self.successes[side + usize::from(child.label)];
                    let rank = rank(child, child.place == frame.bounds.best, replies, successes);
                    self.order.push(rank | index as u64);
                }
            }
        }
        // Among equals, the earliest in the rules is tried first.
        self.order[frame.order..].sort_unstable_by_key(|rank| rank ^ u64::from(u16::MAX));
        Ok(())
    }

    #[inline(always)]
    fn forget_children(&mut self, first: usize) {
        if std::mem::needs_drop::<G::State>() {
            let owned: usize = self.children[first..]
                .iter()
                .map(|child| weigh(&child.state))
                .sum();
            self.owned = self.owned.saturating_sub(owned);
        }
        self.children.truncate(first);
    }

    /// Ends the test of the deepest frame, whose goal the move `cut` may have reached. Returns its
    /// place in `children`, and its result.
    #[inline(always)]
    fn close(&mut self, game: &G, cut: Option<usize>) -> Result<(usize, i64), GaveUp> {
        let frame = self.frames.pop().ok_or(GaveUp::Unfit)?;
        let side = self.side();
        let best = Table::<G>::admit(frame.best)?;
        let mut bounds = frame.bounds;
        if best >= frame.goal {
            bounds.low = best;
        } else {
            bounds.high = best;
        }

        if let Some(child) = cut.map(|node| &self.children[node]) {
            bounds.best = child.place;
            let successes = &mut self.successes[side + usize::from(child.label)];
            *successes +=
                (self.steps - frame.steps_before).min(u64::from(MOST_SUCCESSES / 4)) as u32;
            if *successes >= MOST_SUCCESSES {
                self.successes.iter_mut().for_each(|count| *count /= 2);
            }
        }

        self.store(game, &frame, bounds)?;
        self.forget_children(frame.children);
        self.order.truncate(frame.order);
        Ok((frame.node, best))
    }

    #[inline(always)]
    fn store(&mut self, game: &G, frame: &Frame, bounds: Bounds) -> Result<(), GaveUp> {
        let mut spot = frame.spot;
        if self.table.has_moved(spot) {
            let key = game
                .__key(&self.children[frame.node].state)
                .map_err(|_| GaveUp::Unfit)?;
            spot = self.table.find(&key).1;
        }
        self.table.set(spot, bounds);
        Ok(())
    }
}
