//! One cell of the table, from the checked rules.

use super::lattice::Lattice;
use super::lines::Lines;
use crate::base::fault::Stop;
use crate::goal::fold::{Fold, MOST_WINDOWS, Window};

use crate::goal::{Gain, Goal, Value};
use crate::rules::interval::Interval;
use crate::rules::{Step, Visitor, split_worth};
use crate::store::rows::Point;
use std::array::from_fn;
use std::convert::identity;

/// An interval of no more moves than this is read cell by cell.
const SHORT_RUN: i64 = 4;
/// In place of the slot of a window that a position does not use.
const UNUSED: usize = usize::MAX;

/// The cells that are filled so far.
pub(super) trait Filled<V, const D: usize>: Copy {
    fn get(self, point: Point<D>) -> Option<V>;
}

/// Reads the values of a position's moves from the table. With `LOOPS` it takes no intervals.
pub(super) struct Cell<'a, G: Lattice<D>, T, const D: usize, const LOOPS: bool> {
    table: T,
    lines: &'a mut Lines<G::Goal, D>,
    fold: &'a mut <G::Goal as Goal>::Fold,
    /// For each line, the slot of the window that holds moves of this position.
    windows: [usize; MOST_WINDOWS],
    ended: Option<G::Value>,
    room: usize,
}

impl<'a, G: Lattice<D>, T: Filled<G::Value, D>, const D: usize, const LOOPS: bool>
    Cell<'a, G, T, D, LOOPS>
{
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn new(
        table: T,
        lines: &'a mut Lines<G::Goal, D>,
        fold: &'a mut <G::Goal as Goal>::Fold,
        room: usize,
    ) -> Self {
        Self {
            table,
            lines,
            fold,
            windows: [UNUSED; MOST_WINDOWS],
            ended: None,
            room,
        }
    }

    /// The value at `point`. A point that is not a position gets a filler that no move can read.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn solve(mut self, game: &G, point: Point<D>) -> Result<G::Value, Stop> {
        let Some(state) = game.__state(point)? else {
            return Ok(G::Goal::STUCK);
        };
        let result = game.__expand(&state, &mut self);
        let folded = if Self::INTERVALS && <G::Goal as Goal>::Window::DEFERRED {
            let mut windows = [None; MOST_WINDOWS];
            for line in 0..G::LINES.len() {
                windows[line] = self
                    .lines
                    .slots
                    .get(self.windows[line])
                    .map(|slot| &slot.window);
            }
            Window::finish(&windows[..G::LINES.len()], self.fold)
        } else {
            self.fold.finish()
        };

        match self.ended {
            Some(value) => Ok(value),
            None if Self::INTERVALS && result.is_err() => {
                Self::retry(self.table, self.lines, game, point, self.room)
            }
            None => result.map(|()| folded),
        }
    }

    #[cold]
    #[inline(never)]
    fn retry(
        table: T,
        lines: &mut Lines<G::Goal, D>,
        game: &G,
        point: Point<D>,
        room: usize,
    ) -> Result<G::Value, Stop> {
        Cell::<G, T, D, true>::new(table, lines, &mut Default::default(), room).solve(game, point)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn value(&self, state: &G::State) -> Result<G::Value, Stop> {
        self.table.get(G::__point(state)).ok_or(Stop::UNKNOWN)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn cover(
        &mut self,
        index: usize,
        origin: Point<D>,
        span: (i64, i64),
        gain: Gain,
        rest: impl Fn(i128) -> Result<Gain, Stop>,
    ) -> Option<()> {
        let line = &G::LINES[index];
        let table = self.table;
        let rest = &rest;
        let value = identity(
            #[cfg_attr(not(debug_assertions), inline(always))]
            move |at: i64| {
                let line = &G::LINES[index];
                let next = table.get(from_fn(|c| {
                    origin[c].wrapping_add(at.wrapping_mul(line.direction[c]))
                }))?;
                let rest = rest(at.into()).ok()?;
                if line.again {
                    G::Goal::keep(rest, next)
                } else {
                    G::Goal::pass(rest, next)
                }
            },
        );
        if span.1 - span.0 >= SHORT_RUN
            && let Some((slot, window, bytes)) = self.lines.claim(index, line, origin)
        {
            window.cover(span, gain, value, self.fold, bytes)?;
            self.windows[index] = slot;
            return Some(());
        }

        for at in span.0..span.1 + 1 {
            self.fold.add(G::Goal::keep(gain, value(at)?)?);
        }
        Some(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn add(&mut self, value: G::Value) -> Result<(), Stop> {
        if self.fold.add(value) {
            self.ended = Some(value);
            return Err(Stop::ENOUGH);
        }
        Ok(())
    }
}

impl<G: Lattice<D>, T: Filled<G::Value, D>, const D: usize, const LOOPS: bool> Visitor<G>
    for Cell<'_, G, T, D, LOOPS>
{
    const INTERVALS: bool = !LOOPS && !G::LINES.is_empty();

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn over(&mut self, value: G::Value) {
        self.ended = Some(value);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn step(
        &mut self,
        rule: usize,
        gain: Gain,
        step: Step<G::State, G::Value>,
    ) -> Result<(), Stop> {
        let value = step.worth::<G>(rule, gain, |state| self.value(state))?;
        self.add(value)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn split(&mut self, rule: usize, gain: Gain, parts: &[G::State]) -> Result<(), Stop> {
        let value = split_worth::<G>(rule, gain, parts, |state| self.value(state))?;
        self.add(value)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn interval<const N: usize>(
        &mut self,
        run: Interval<N>,
        gain: Gain,
        rest: impl Fn(i128) -> Result<Gain, Stop>,
    ) -> Result<(), Stop> {
        let (first, last) = if G::LINES[run.line].direction == [0; D] {
            (0, 0)
        } else {
            (run.span.first, run.span.last)
        };
        if first < -1 << 60 || last > 1 << 60 {
            return Err(Stop::UNKNOWN);
        }
        self.cover(
            run.line,
            from_fn(|c| run.origin[c] as i64),
            (first as i64, last as i64),
            gain,
            rest,
        )
        .ok_or(Stop::UNKNOWN)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn ending(&mut self, gain: Gain, value: Gain) -> Result<(), Stop> {
        self.fold
            .add(G::Goal::keep(gain, G::Value::scored(value)).ok_or(Stop::UNKNOWN)?);
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn room(&self) -> usize {
        self.room
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn moved(&self) -> bool {
        !self.fold.is_empty()
            || self.windows[..G::LINES.len()]
                .iter()
                .any(|&slot| slot != UNUSED)
    }
}
