//! Depth-first search with a table.
//!
//! The search recurses, which is fastest, until it has used [`STACK`] bytes of the call stack. Then
//! the open positions unwind onto a list on the heap, and are resumed from there, deepest first. A
//! resumed position lists its moves again and finds the earlier ones in the table.
//!
//! For example, let the only move be `n - 1`, with stack for three positions. The search of 7 opens
//! 7, 6 and 5, and has no room for 4, so the list becomes `[7, 6, 5, 4]`. Resuming 4 gets as far as
//! 1, and resuming that reaches the end. Then 2, 3, ..., 7 each find their move in the table.
//!
//! An unoptimised build gives every temporary a place of its own in the frame, and a position may
//! be large. So such a build inlines nothing here that handles one, and holds only one frame of the
//! rules past [`STACK`].

use super::cycle::cycle;
use super::interface::too_large;
use crate::base::error::{Error, ErrorKind};
use crate::base::fault::Stop;
use crate::base::limits::{Meter, Path, refused};
use crate::base::weigh::weigh;
use crate::goal::fold::Fold;
use crate::goal::{Gain, Goal, Step, split_worth};
use crate::rules::parts::Parts;
use crate::rules::{Game, Visitor};
use crate::store::marks::Mark;
use crate::store::memo::{Memo, Opened, Spot};

/// The call stack that a search may use: a small share of any thread's, and hundreds of positions
/// deep, so that few games unwind at all.
const STACK: usize = 48 << 10;
/// A resumed position stays on the stack while its moves go deep, so that it is not replayed once
/// per move. This many may do so at a time, since each holds a frame of the rules.
const ANCHORS: u32 = 4;
/// The steps between two looks at the meter: enough to hide its cost, and far fewer than between
/// two progress reports.
const FUEL: u64 = 1 << 10;

/// The cause of a [`Stop::HALTED`].
enum Halt<S> {
    /// The call stack is used up.
    Deep,
    /// The move with this index leads to an open position.
    Cycle(Box<S>, usize),
    /// The steps that the search was given are used up.
    Budget,
    Failed(Error),
}

struct Search<'a, 'm, G: Game> {
    game: &'a G,
    memo: &'a mut Memo<G>,
    meter: &'a mut Meter<'m>,
    /// The open positions that are not on the call stack, from the root down.
    line: Vec<G::Position>,
    /// The heap bytes of the open positions, on the call stack too.
    open_owned: usize,
    halt: Option<Halt<G::Position>>,
    stack_base: usize,
    anchors: u32,
    fuel: u64,
    budget: u64,
}

/// The value of `state`.
#[inline]
pub(crate) fn search<G: Game>(
    game: &G,
    state: &G::Position,
    memo: &mut Memo<G>,
    meter: &mut Meter<'_>,
) -> Result<G::Payoff, Error> {
    attempt(game, state, memo, meter, u64::MAX)?.ok_or_else(|| meter.out_of_positions())
}

/// The value of `state` if the table has it.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn known<G: Game>(game: &G, state: &G::Position, memo: &Memo<G>) -> Option<G::Payoff> {
    let Ok(key) = &game.__key(state) else {
        return None;
    };
    match memo.find(key).0 {
        Mark::Solved(value) => Some(value),
        _ => None,
    }
}

/// The value of `state`, or `None` if that takes more than about `budget` steps.
#[inline]
pub(crate) fn attempt<G: Game>(
    game: &G,
    state: &G::Position,
    memo: &mut Memo<G>,
    meter: &mut Meter<'_>,
    budget: u64,
) -> Result<Option<G::Payoff>, Error> {
    if let Some(value) = known(game, state, memo) {
        return Ok(Some(value));
    }

    if memo.busy {
        *memo = Memo::default();
    }
    memo.busy = true;
    meter.took(Path::Search);
    let line = Vec::new();
    let fuel = FUEL.min(budget).max(1);
    let mut search = Search {
        game,
        memo,
        meter,
        line,
        open_owned: 0,
        halt: None,
        stack_base: depth(),
        anchors: 0,
        fuel,
        budget,
    };
    let result = match search.anchored(state, 0) {
        Ok(value) => Ok(Some(value)),
        Err(_) => search.give_up(),
    };

    memo.busy = false;
    result.map_err(|error| match error.kind() {
        ErrorKind::Limit => {
            *memo = Memo::default();
            too_large(game, state, &error)
        }
        _ => error,
    })
}

/// A search that gives up after `steps`, or at a limit.
pub(crate) fn probe<G: Game>(
    game: &G,
    state: &G::Position,
    memo: &mut Memo<G>,
    meter: &mut Meter<'_>,
    steps: u64,
) -> Result<Option<G::Payoff>, Error> {
    let left = meter.positions_left();
    let paths = meter.paths;
    let fresh = memo.bytes() == 0;
    match attempt(game, state, memo, meter, steps) {
        Ok(Some(value)) => return Ok(Some(value)),
        Err(error) if error.kind() != ErrorKind::Limit => return Err(error),
        _ => {}
    }
    meter.refund(left);
    meter.paths = paths;
    if fresh {
        *memo = Memo::default();
    }
    Ok(None)
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn depth() -> usize {
    let marker = 0_u8;
    std::ptr::from_ref(&marker).addr()
}

impl<G: Game> Search<'_, '_, G> {
    #[cold]
    #[inline(never)]
    fn halt(&mut self, halt: Halt<G::Position>) -> Stop {
        self.halt = Some(halt);
        Stop::HALTED
    }

    #[cold]
    #[inline(never)]
    fn fail(&mut self, stop: Stop, state: &G::Position) -> Stop {
        match stop.met_in(self.game, state) {
            Some(error) => self.halt(Halt::Failed(error)),
            None => Stop::HALTED,
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn bytes(&self) -> usize {
        self.memo.bytes() + self.line.capacity() * size_of::<G::Position>() + self.open_owned
    }

    /// Counts one step: a new position, or a move that was weighed.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn burn(&mut self) -> Result<(), Stop> {
        self.fuel -= 1;
        if self.fuel == 0 {
            self.refuel()
        } else {
            Ok(())
        }
    }

    #[cold]
    #[inline(never)]
    fn refuel(&mut self) -> Result<(), Stop> {
        self.fuel = FUEL;
        self.budget = self.budget.saturating_sub(FUEL);
        if self.budget == 0 {
            return Err(self.halt(Halt::Budget));
        }
        self.meter
            .hold(self.bytes())
            .and_then(|()| self.meter.work(FUEL, self.bytes()))
            .map_err(|error| self.halt(Halt::Failed(error)))
    }

    /// The value of `state`, reached by the move `rule`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn value(&mut self, state: &G::Position, rule: usize) -> Result<G::Payoff, Stop> {
        let key = self.game.__key(state);
        let key: &G::Key = match key {
            Ok(ref key) => key,
            Err(stop) => return Err(self.fail(stop, state)),
        };
        self.memo
            .key_check
            .see(self.game, state, self.meter.room())
            .map_err(|error| self.halt(Halt::Failed(error)))?;
        match self.memo.find(key) {
            (Mark::Solved(value), _) => Ok(value),
            (Mark::Unknown, spot) => self.descend(state, key, spot),
            (Mark::Open, _) => Err(self.repeats(state, rule)),
        }
    }

    #[cold]
    #[inline(never)]
    fn repeats(&mut self, state: &G::Position, rule: usize) -> Stop {
        self.halt(Halt::Cycle(Box::new(state.clone()), rule))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn is_deep(&self) -> bool {
        depth().abs_diff(self.stack_base) > STACK
    }

    /// Counts a new position that owns memory.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn count_owner(&mut self, owned: usize) -> Result<(), Error> {
        self.open_owned += owned;
        let bytes = self.bytes();
        self.meter.count(1, bytes)?;
        self.meter.keep_headroom(bytes, 0)
    }

    #[inline(never)]
    fn descend(
        &mut self,
        state: &G::Position,
        key: &G::Key,
        spot: Spot,
    ) -> Result<G::Payoff, Stop> {
        self.burn()?;
        // The table asks before it grows, so only what positions own has to be watched at each of
        // them.
        let owns = std::mem::needs_drop::<G::Key>() || std::mem::needs_drop::<G::Position>();
        let owned = weigh(state);
        let counted = if owns {
            self.count_owner(owned)
        } else {
            self.meter.count_one()
        };
        let opened = counted.and_then(|()| self.memo.open(key, spot, self.meter));
        let at = opened.map_err(|error| self.halt(Halt::Failed(error)))?;
        let result = if self.is_deep() {
            Err(self.halt(Halt::Deep))
        } else {
            self.evaluate::<false>(state)
        };
        let result =
            result.and_then(|value| self.close(key, at, Mark::Solved(value)).map(|()| value));
        self.open_owned -= owned.min(self.open_owned);
        if result.is_err() {
            self.park(state);
        }
        result
    }

    #[cold]
    #[inline(never)]
    fn park(&mut self, state: &G::Position) {
        self.open_owned += weigh(state);
        match self.lengthen_line() {
            Ok(()) => self.line.push(state.clone()),
            Err(error) => self.halt = Some(Halt::Failed(error)),
        }
    }

    /// Makes room on the line for one more position. In a deep game it outweighs the table, so it
    /// too asks before it grows.
    fn lengthen_line(&mut self) -> Result<(), Error> {
        if self.line.len() == self.line.capacity() {
            let growth = size_of_val(&self.line[..]);
            self.meter.hold(self.bytes().saturating_add(growth))?;
        }
        self.line.try_reserve(1).map_err(refused)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn evaluate<const RESUMED: bool>(&mut self, state: &G::Position) -> Result<G::Payoff, Stop> {
        let game = self.game;
        let mut frame = Frame::<G, RESUMED> {
            search: self,
            fold: Default::default(),
            ended: None,
        };
        let result = game.__expand(state, &mut frame);
        match (frame.ended, result) {
            (Some(value), _) => Ok(value),
            (None, Ok(())) => Ok(frame.fold.finish()),
            (None, Err(stop)) => Err(self.fail(stop, state)),
        }
    }

    /// Like `value`, but finishes the positions that unwind for depth. On a halt, they are left
    /// deepest first.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn anchored(&mut self, state: &G::Position, rule: usize) -> Result<G::Payoff, Stop> {
        let base = self.line.len();
        self.value(state, rule)
            .or_else(|stop| self.resume(base, stop))
    }

    /// Finishes the positions of the line from `base` on, which `stop` has just unwound.
    #[inline(never)]
    fn resume(&mut self, base: usize, stop: Stop) -> Result<G::Payoff, Stop> {
        let mut unwound = base;
        let mut result = Err(stop);
        self.anchors += 1;

        loop {
            self.line[unwound..].reverse();
            if result.is_err()
                && self
                    .halt
                    .take_if(|halt| matches!(halt, Halt::Deep))
                    .is_none()
            {
                self.line[base..].reverse();
                break;
            }
            if self.line.len() == base {
                break;
            }
            let Some(next) = &self.line.pop() else { break };
            unwound = self.line.len();
            result = self
                .evaluate::<true>(next)
                .and_then(|value| self.mark(next, Mark::Solved(value)).map(|()| value));
            self.open_owned -= weigh(next).min(self.open_owned);
            if result.is_err() {
                self.park(next);
            }
        }

        self.anchors -= 1;
        result
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn close(&mut self, key: &G::Key, at: Opened, mark: Mark<G::Payoff>) -> Result<(), Stop> {
        self.memo
            .close(key, at, mark, self.meter)
            .map_err(|error| self.halt(Halt::Failed(error)))
    }

    fn mark(&mut self, state: &G::Position, mark: Mark<G::Payoff>) -> Result<(), Stop> {
        match self.game.__key(state) {
            Ok(ref key) => self
                .memo
                .mark(key, mark, self.meter)
                .map_err(|error| self.halt(Halt::Failed(error))),
            Err(stop) => Err(self.fail(stop, state)),
        }
    }

    /// Forgets the open positions and reports the halt.
    #[cold]
    fn give_up(mut self) -> Result<Option<G::Payoff>, Error> {
        let mut line = std::mem::take(&mut self.line);
        let halt = self.halt.take();
        line.reverse();
        if line
            .iter()
            .any(|state| self.mark(state, Mark::Unknown).is_err())
        {
            *self.memo = Memo::default();
        }
        match halt {
            Some(Halt::Failed(error)) => Err(error),
            Some(Halt::Cycle(state, rule)) => Err(cycle(self.game, &line, &state, rule)),
            _ => Ok(None),
        }
    }
}

/// Combines the moves of one open position.
struct Frame<'s, 'a, 'm, G: Game, const RESUMED: bool> {
    search: &'s mut Search<'a, 'm, G>,
    fold: <G::Goal as Goal>::Fold,
    ended: Option<G::Payoff>,
}

impl<G: Game, const RESUMED: bool> Frame<'_, '_, '_, G, RESUMED> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn value(&mut self, state: &G::Position, rule: usize) -> Result<G::Payoff, Stop> {
        if RESUMED && self.search.anchors <= ANCHORS && !self.search.is_deep() {
            self.search.anchored(state, rule)
        } else {
            self.search.value(state, rule)
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn add(&mut self, value: G::Payoff) -> Result<(), Stop> {
        if self.fold.add(value) {
            self.ended = Some(value);
            return Err(Stop::ENOUGH);
        }
        self.search.burn()
    }
}

impl<G: Game, const RESUMED: bool> Visitor<G> for Frame<'_, '_, '_, G, RESUMED> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn over(&mut self, value: G::Payoff) {
        self.ended = Some(value);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn step(
        &mut self,
        rule: usize,
        gain: Gain,
        step: Step<G::Position, G::Payoff>,
    ) -> Result<(), Stop> {
        let value = step.worth(gain, |state| self.value(state, rule))?;
        self.add(value)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn split(&mut self, rule: usize, gain: Gain, parts: &[G::Position]) -> Result<(), Stop> {
        let value = split_worth(gain, parts, |state| self.value(state, rule))?;
        self.add(value)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn room(&self) -> usize {
        self.search.meter.room().saturating_sub(self.search.bytes())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn split_list(
        &mut self,
        rule: usize,
        gain: Gain,
        parts: &Parts<G::Position>,
    ) -> Result<(), Stop> {
        self.search.meter.lists += parts.bytes();
        let result = self.split(rule, gain, parts.as_slice());
        self.search.meter.lists -= parts.bytes();
        result
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn moved(&self) -> bool {
        !self.fold.is_empty()
    }
}
