//! One game for each goal that stands in for all table games, so that the searches are compiled
//! once for them all.

use super::any_game::{AnyGame, AnyVisitor, shortened};
use crate::arith::point::Point;
use crate::base::fault::Stop;
use crate::base::outline::Outline;
use crate::goal::{Gain, Goal, Step, Value};
use crate::rules::parts::Parts;
use crate::rules::{Each, FailedAssumptions, Game, Visitor};
use crate::store::dense::Dense;
use crate::table::{Coordinates, padded};
use std::borrow::Cow;
use std::marker::PhantomData;

/// The game that is being asked about. A solver keeps tables of this type from one question to the
/// next, so the type cannot have that game's lifetime. A position is its first `N` coordinates.
pub(super) struct Erased<A, const N: usize>(&'static dyn AnyGame, PhantomData<A>);

impl<A, const N: usize> Erased<A, N> {
    /// Calls `ask` with the stand-in for `game`.
    pub(super) fn with<T>(game: &dyn AnyGame, ask: impl FnOnce(&Self) -> T) -> T {
        // SAFETY: only the lifetime changes. `ask` gets a mere borrow of the stand-in, which is not
        // `Clone` and never hands out its field, so the reference cannot outlive this call.
        let game = unsafe { std::mem::transmute::<&dyn AnyGame, &'static dyn AnyGame>(game) };
        ask(&Self(game, PhantomData))
    }
}

impl<A: Goal, const N: usize> Game for Erased<A, N> {
    type Position = [i64; N];
    type Payoff = A::Value;
    type Goal = A;
    type Key = [i64; N];
    type Store = Dense<[i64; N]>;
    const OUTLINE: &'static Outline = &Outline::EMPTY;

    fn __outline(&self) -> &'static Outline {
        self.0.outline()
    }

    fn __failed_assumptions<V: Visitor<Self>>(&self) -> FailedAssumptions {
        FailedAssumptions {
            facts: None,
            calls: None,
            pattern: None,
            is_harmless: self.0.is_harmless(),
        }
    }

    fn __brief(&self, state: &[i64; N]) -> String {
        self.0.brief(&padded(state))
    }

    fn __expand<V: Visitor<Self>>(&self, state: &[i64; N], visitor: &mut V) -> Result<(), Stop> {
        self.0
            .expand(&padded(state), &mut Typed(visitor, PhantomData), V::LABELS)
    }

    fn __key<'s>(&self, state: &'s [i64; N]) -> Result<Cow<'s, [i64; N]>, Stop> {
        Ok(Cow::Borrowed(state))
    }

    fn __coordinates(key: &[i64; N]) -> Option<Point> {
        Some(Point {
            parts: padded(key),
            len: N,
        })
    }

    fn __variables(state: &[i64; N], each: Each<'_>) {
        each(state);
    }
}

/// Gives the values of the moves their type again.
struct Typed<'a, A, V, const N: usize>(&'a mut V, PhantomData<A>);

impl<A: Goal, V: Visitor<Erased<A, N>>, const N: usize> AnyVisitor for Typed<'_, A, V, N> {
    fn over(&mut self, value: Gain) {
        self.0.over(Value::scored(value));
    }

    fn step(&mut self, rule: usize, gain: Gain, step: Step<Coordinates, Gain>) -> Result<(), Stop> {
        let step = match step {
            Step::Next(point) => Step::Next(shortened(&point)),
            Step::Again(point) => Step::Again(shortened(&point)),
            Step::End(value) => Step::End(Value::scored(value)),
        };
        self.0.step(rule, gain, step)
    }

    fn split(&mut self, rule: usize, gain: Gain, parts: &Parts<Coordinates>) -> Result<(), Stop> {
        let mut short = Parts::new(self.0.room());
        for part in parts.as_slice() {
            short.push(shortened(part))?;
        }
        self.0.split_list(rule, gain, &short)
    }

    fn room(&self) -> usize {
        self.0.room()
    }

    fn moved(&self) -> bool {
        self.0.moved()
    }

    fn turn(&mut self) -> Result<(), Stop> {
        self.0.turn()
    }

    fn label(&mut self, index: usize, value: Option<usize>) {
        self.0.label(index, value);
    }
}
