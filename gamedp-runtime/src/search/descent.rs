//! Depth-first search to any depth, on a bounded part of the call stack.
//!
//! A search recurses, which is fastest, until it has used [`STACK`] bytes. Then the open positions unwind onto a
//! list on the heap, and are resumed from there, deepest first. A resumed position lists its moves again and finds
//! the earlier ones in the table.
//!
//! For example, let the only move be `n - 1`, with stack for three positions. The search of 7 opens 7, 6 and 5, and
//! has no room for 4, so the list becomes `[7, 6, 5, 4]`. Resuming 4 gets as far as 1, and resuming that reaches the
//! end. Then 2, 3, ..., 7 each find their move in the table.
//!
//! No position is checked for a cycle as it is opened. Play that repeats never ends, so it shows on that list.
//!
//! An unoptimised build gives every temporary a place of its own in the frame, and a position may be large. So such
//! a build inlines nothing here that handles one, and holds only one frame of the rules past [`STACK`].

use super::gauge::Gauge;
use super::line::{Call, park, seek_cycle};
use crate::base::fault::Stop;
use crate::base::weigh::weigh;
use crate::store::keyed::Keyed;
use crate::store::memo::Memo;

/// The call stack that a search may use: a small share of any thread's, and hundreds of positions deep, so that few
/// games unwind at all.
const STACK: usize = 48 << 10;
/// A resumed position stays on the stack while its moves go deep, so that it is not replayed once per move. This many
/// may do so at a time, since each holds a frame of the rules.
const ANCHORS: u32 = 4;

/// What a search does at a position.
pub trait Tactic<G: Keyed>: Sized {
    /// Answers the question `aim` there, with [`Search::open`] for the positions that the table lacks, and notes the answer in
    /// the table.
    fn evaluate(
        search: &mut Search<'_, G, Self>,
        state: &G::State,
        aim: i64,
    ) -> Result<G::Value, Stop>;

    /// Runs after each report of the work.
    fn pause(_: &mut Search<'_, G, Self>) -> Result<(), Stop> {
        Ok(())
    }
}

/// A search in progress.
pub struct Search<'a, G: Keyed, T> {
    pub(crate) game: &'a G,
    pub(crate) memo: &'a mut Memo<G::Store>,
    pub(crate) gauge: Gauge<'a>,
    pub(crate) tactic: T,
    /// The open positions that are not on the call stack. After a failure it has them all, deepest first.
    pub(crate) line: Vec<Call<G>>,
    /// How many positions are open, and how many were when the latest one was resumed.
    pub(crate) ply: usize,
    pub(crate) anchor: usize,
    anchors: u32,
    stack_base: usize,
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn stack_depth() -> usize {
    let marker = 0_u8;
    std::ptr::addr_of!(marker) as usize
}

impl<'a, G: Keyed, T: Tactic<G>> Search<'a, G, T> {
    #[inline]
    pub(crate) fn with(
        tactic: T,
        game: &'a G,
        memo: &'a mut Memo<G::Store>,
        gauge: Gauge<'a>,
    ) -> Self {
        let (line, stack_base) = (Vec::new(), stack_depth());
        Self {
            game,
            memo,
            gauge,
            tactic,
            line,
            ply: 0,
            anchor: 0,
            anchors: 0,
            stack_base,
        }
    }

    /// Counts steps of work.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn burn(&mut self, steps: u64) -> Result<(), Stop> {
        if self.gauge.tick(steps) {
            self.gauge.send()?;
            return T::pause(self);
        }
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn is_deep(&self) -> bool {
        stack_depth().abs_diff(self.stack_base) > STACK
    }

    /// The answer at a position for which the table has none.
    #[inline(never)]
    pub(crate) fn open(&mut self, state: &G::State, aim: i64) -> Result<G::Value, Stop> {
        let first = self.line.len();
        // Library only.
        let (owned, limits) = (weigh(state), self.gauge.limits);
        // Library only.
        self.gauge.positions += 1;
        self.burn(1)?;
        // Library only.
        if owned > 0 {
            limits.claim(owned)?;
        }
        self.ply += 1;
        let result = if self.is_deep() {
            Err(Stop::TOO_DEEP)
        } else {
            T::evaluate(self, state, aim)
        };
        self.ply -= 1;
        match result {
            // Library only.
            Ok(_) if owned > 0 => limits.release(owned),
            Ok(_) => {}
            Err(stop) => return self.unwind(state, aim, first, stop),
        }
        result
    }

    /// Puts `state` on the line, where the positions below it start at `first`. If the move to it is that of an anchor,
    /// this finishes them all.
    #[cold]
    fn unwind(
        &mut self,
        state: &G::State,
        aim: i64,
        first: usize,
        stop: Stop,
    ) -> Result<G::Value, Stop> {
        park::<G>(&mut self.line, state, aim, self.gauge.limits)?;
        let has_room = self.anchors == 0 || self.anchors < ANCHORS && !self.is_deep();
        if stop != Stop::TOO_DEEP || self.ply != self.anchor || !has_room {
            return Err(stop);
        }
        let ply = self.ply;
        self.anchors += 1;
        let result = self.resume(first, ply);
        if result.is_err() {
            self.line[first..].reverse();
        }
        self.anchors -= 1;
        self.anchor = ply;
        self.ply = ply;
        result
    }

    /// Finishes the positions of the line from `first` on, below `ply` others.
    #[inline(never)]
    fn resume(&mut self, first: usize, ply: usize) -> Result<G::Value, Stop> {
        let (mut unwound, mut result) = (first, Err(Stop::TOO_DEEP));
        loop {
            self.line[unwound..].reverse();
            match &result {
                Err(stop) if *stop == Stop::TOO_DEEP => seek_cycle(self.game, &self.line, unwound)?,
                Ok(_) if self.line.len() > first => {}
                _ => return result,
            }
            let Some(call) = self.line.pop() else {
                return result;
            };
            unwound = self.line.len();
            self.ply = ply + unwound - first + 1;
            self.anchor = self.ply;
            result = T::evaluate(self, &call.0, call.1);
            match result {
                // Library only. Otherwise `Ok(_) => {}`
                Ok(_) => self.gauge.limits.release(weigh(&call.0)),
                Err(_) => park::<G>(&mut self.line, &call.0, call.1, self.gauge.limits)?,
            }
        }
    }
}
