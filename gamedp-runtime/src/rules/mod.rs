//! The one view of a game that every engine shares.

pub mod grid;
pub mod interval;
pub mod options;
pub mod parts;
pub mod players;

use crate::arith::int::Int;
use crate::arith::numbering::Numbering;
use crate::arith::point::Point;
use crate::arith::steps::Steps;
use crate::base::error::{Error, ErrorKind};
use crate::base::fault::{Beyond, Site, Stop};
use crate::base::moves::Arg;
use crate::base::outline::{Outline, Plan};
use crate::base::player::Player;
use crate::engine::Engine;
use crate::goal::{Gain, Goal, Value};
use crate::rules::interval::Interval;
use crate::rules::parts::Parts;
use crate::solve::solver::{Solver, solve_once};
use std::borrow::Cow;
use std::fmt::Debug;
use std::hash::Hash;
use std::ops::Bound;

/// A game made by `game!`. Name it in generic code; only the macro implements it.
pub trait Rules: Sized {
    /// A position: the state variable, or the tuple of them.
    type State: Clone + Eq + Hash + Debug;
    /// The value of a position: [`Outcome`](crate::Outcome), `i64`, [`Totals`](crate::Totals) or
    /// [`Nimber`](crate::Nimber).
    type Value: Value;

    /// The value of `state`, found in the least memory.
    ///
    /// # Errors
    /// When a rule fails at a position that the answer needs, or the work passes the default
    /// limits.
    fn value_at(&self, state: Self::State) -> Result<Self::Value, Error> {
        players::stated::<Self>(&state, solve_once(self, &state)?)
    }

    /// A solver that keeps its table between questions.
    fn solver(self) -> Solver<Self> {
        Solver::new(self)
    }

    /// How the game is solved, and why.
    fn plan(&self) -> Plan {
        Plan(
            crate::engine::permit::doubts(self)
                .any()
                .unwrap_or(Self::OUTLINE.plan),
        )
    }

    #[doc(hidden)]
    type Goal: Goal<Value = Self::Value>;
    #[doc(hidden)]
    type Key: Clone + Eq + Hash;
    #[doc(hidden)]
    type Engine: Engine<Self>;
    #[doc(hidden)]
    const OUTLINE: &'static Outline;
    /// The site of the `key` clause, in a build that checks it.
    #[doc(hidden)]
    const CHECKED_KEY: Option<Site> = None;

    /// How many calls play has to make before a fast path may, if the rules call the user's code at
    /// all.
    #[doc(hidden)]
    const AWAITED: Option<usize> = None;

    /// What rustc denies of the beliefs of the analysis. `V` is any visitor.
    #[doc(hidden)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __doubts<V: Visitor<Self>>(&self) -> Doubts {
        Doubts {
            facts: None,
            calls: None,
            pattern: None,
        }
    }

    /// Shows `visitor` the terminal value of `state`, or else each of its moves.
    #[doc(hidden)]
    fn __expand<V: Visitor<Self>>(&self, state: &Self::State, visitor: &mut V) -> Result<(), Stop>;

    /// Tests a position that comes from outside the rules against the edges.
    #[doc(hidden)]
    #[inline]
    fn __admit(&self, _state: &Self::State) -> Result<Option<Beyond>, Stop> {
        Ok(None)
    }

    #[doc(hidden)]
    fn __key<'s>(&self, state: &'s Self::State) -> Result<Cow<'s, Self::Key>, Stop>;

    /// Whose turn it is, in a game with two `players`.
    #[doc(hidden)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __turn(_state: &Self::State) -> Player {
        Player::First
    }

    /// Shows each variable of `state`.
    #[doc(hidden)]
    fn __variables(state: &Self::State, each: Each<'_>);

    /// The parts of the key, when it is made of integers.
    #[doc(hidden)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __coordinates(_key: &Self::Key) -> Option<Point> {
        None
    }

    /// The index of the variable that is the heap, or why this is no game of one heap.
    #[doc(hidden)]
    const HEAP: Result<usize, &'static str> = Err("its state is not one heap");
    /// Whether play counts that heap down, and the rules may run at heaps that it does not reach.
    #[doc(hidden)]
    const ANY_HEAP: bool = false;
    /// Whether the moves take from that heap, so that the smaller heaps belong to the same game.
    #[doc(hidden)]
    const TAKES: bool = false;

    /// The state as numbers, when it is made of integers and `bool`s.
    #[doc(hidden)]
    fn __numbering() -> Option<Numbering<Self::State>> {
        None
    }

    /// The declared range of the integer variable with this index. Those before it are as in
    /// `state`.
    #[doc(hidden)]
    fn __range(&self, _state: &Self::State, _index: usize) -> Result<Ends, Stop> {
        Ok(NO_ENDS)
    }

    /// The result of the `start` clause, if there is one.
    #[doc(hidden)]
    fn __opening(&self) -> Option<Result<Self::State, Error>> {
        None
    }
}

/// The two ends of a range.
pub type Ends = (Bound<i128>, Bound<i128>);
/// The range of a variable that declares none.
pub const NO_ENDS: Ends = (Bound::Unbounded, Bound::Unbounded);

/// The beliefs that rustc denies, each kind as the text that `.plan()` then has.
#[derive(Clone, Copy)]
pub struct Doubts {
    /// One that the facts about the rules rest on.
    pub facts: Option<&'static str>,
    /// One that some code is not the user's.
    pub calls: Option<&'static str>,
    /// One that only the proof of a pattern rests on, as the reason for a refusal.
    pub pattern: Option<&'static str>,
}

impl Doubts {
    pub(crate) fn any(self) -> Option<&'static str> {
        self.facts.or(self.calls)
    }
}

/// Receives the variables of a position.
pub type Each<'a> = &'a mut dyn FnMut(&dyn Debug);

/// Where a move that is not a split leads.
pub enum Step<S, V> {
    /// The opponent moves from here.
    Next(S),
    /// The mover moves again from here.
    Again(S),
    /// The game ends, worth this to the mover.
    End(V),
}

impl<S, V: Value> Step<S, V> {
    /// What the move with this step yields, given the values of positions.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn worth<G: Rules<Value = V>>(
        &self,
        rule: usize,
        gain: Gain,
        value: impl FnOnce(&S) -> Result<V, Stop>,
    ) -> Result<V, Stop> {
        let worth = match self {
            Self::Next(state) | Self::Again(state) => {
                let next = value(state)?;
                if matches!(self, Self::Next(_)) {
                    G::Goal::pass(gain, next)
                } else {
                    G::Goal::keep(gain, next)
                }
            }
            Self::End(value) => G::Goal::keep(gain, *value),
        };
        worth.ok_or_else(|| Stop::score_overflow(G::OUTLINE.moves[rule].site))
    }
}

/// What a move to a `split` or a `worst` of `parts` yields, given the values of positions.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn split_worth<G: Rules>(
    rule: usize,
    gain: Gain,
    parts: &[G::State],
    mut value: impl FnMut(&G::State) -> Result<G::Value, Stop>,
) -> Result<G::Value, Stop> {
    let site = || G::OUTLINE.moves[rule].site;
    if parts.is_empty() && G::OUTLINE.has_common_score() {
        return Err(Stop::no_choice(site()));
    }

    let mut whole = G::Goal::NO_PARTS;
    for part in parts {
        whole = G::Goal::beside(whole, value(part)?);
    }
    G::Goal::keep(gain, whole).ok_or_else(|| Stop::score_overflow(site()))
}

/// Gives the closure that computes a gain its type.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn gain(gain: Gain) -> Result<Gain, Stop> {
    Ok(gain)
}

/// Receives the moves of one position. `rule` is the index of the entry of `moves`.
pub trait Visitor<G: Rules> {
    /// Whether [`Visitor::arg`] is wanted.
    const ARGS: bool = false;
    /// Whether [`Visitor::label`] and [`Visitor::turn`] are wanted.
    const LABELS: bool = false;
    /// Whether [`Visitor::refused`] is wanted for every value of a loop.
    const REFUSALS: bool = false;
    /// Whether it takes [`Visitor::interval`] and [`Visitor::ending`] in place of a loop. The rules then
    /// stop with [`Stop::UNKNOWN`] where only the loop can tell what happens.
    const INTERVALS: bool = false;

    /// The game is over, worth `value`.
    fn over(&mut self, value: G::Value);

    /// A move.
    fn step(&mut self, rule: usize, gain: Gain, step: Step<G::State, G::Value>)
    -> Result<(), Stop>;

    /// A move to a sum of positions, or under a common score to the worst of them.
    fn split(&mut self, rule: usize, gain: Gain, parts: &[G::State]) -> Result<(), Stop>;

    /// The bytes that the list of a `split(..iterable)` may take.
    fn room(&self) -> usize;

    /// A move to the sum of such a list. A visitor that solves positions meanwhile counts its
    /// memory.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn split_list(&mut self, rule: usize, gain: Gain, parts: &Parts<G::State>) -> Result<(), Stop> {
        self.split(rule, gain, parts.as_slice())
    }

    /// The moves of `run`. Each scores `gain`, plus what `rest` gives for its place on the line.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn interval<const D: usize>(
        &mut self,
        _run: Interval<D>,
        _gain: Gain,
        _rest: impl Fn(i128) -> Result<Gain, Stop>,
    ) -> Result<(), Stop> {
        Err(Stop::UNKNOWN)
    }

    /// Moves of a loop that score `gain` and end the game, worth `value` as [`Value::scored`] reads
    /// it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn ending(&mut self, _gain: Gain, _value: Gain) -> Result<(), Stop> {
        Err(Stop::UNKNOWN)
    }

    /// Whether any move has been shown.
    fn moved(&self) -> bool;

    /// The `for` variable with this index in its move has a new value.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn arg(&mut self, _index: usize, _value: Arg) {}

    /// The same, with the value only if it is a natural number.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn label(&mut self, _index: usize, _value: Option<usize>) {}

    /// A loop has begun another turn.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn turn(&mut self) -> Result<(), Stop> {
        Ok(())
    }

    /// The terminal entry with this index applies.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn entry(&mut self, _index: usize) {}

    /// The move's qualifier with this index does not hold, when `args` of its `for` variables have
    /// values.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn refused(&mut self, _rule: usize, _qualifier: usize, _args: usize) {}

    /// The rules are about to make the awaited call with this index.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn calls(&self, _index: usize) {}

    /// A `try` has dropped the move.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn dropped(&mut self, _rule: usize, _beyond: Beyond) {}

    /// No value of a loop below `end`, or with `above` above it, gives a move.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn clamp<T: Int>(&mut self, _rule: usize, steps: &mut Steps<T>, end: i128, above: bool) {
        if above {
            steps.at_most(end)
        } else {
            steps.at_least(end)
        }
    }

    /// May drop the next values of a loop of a one-heap game. `slot` is the loop's place in the
    /// game's description.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn skip<T: Int>(&self, _rule: usize, _slot: usize, _steps: &mut Steps<T>, _backward: bool) {}
}

impl Stop {
    /// The error for a fault met at `state`; `None` if no rule failed.
    #[cold]
    pub(crate) fn at<G: Rules>(mut self, state: Option<&G::State>) -> Option<Error> {
        let fault = self.take_fault()?;
        Some(fault.report(G::OUTLINE, state.map(|state| G::OUTLINE.position(state))))
    }

    /// The error for a stop where no visitor takes part, so that it can only be a fault.
    #[cold]
    pub(crate) fn into_error<G: Rules>(self, state: Option<&G::State>) -> Error {
        self.at::<G>(state).unwrap_or_else(|| {
            Error::new(ErrorKind::Cancelled, "the rules stopped early".to_owned())
        })
    }
}

/// Refuses a position beyond an edge.
#[inline]
pub(crate) fn admit<G: Rules>(game: &G, state: &G::State) -> Result<(), Error> {
    match game.__admit(state) {
        Ok(None) => Ok(()),
        Ok(Some(beyond)) => Err(outside::<G>(state, beyond)),
        Err(stop) => Err(stop.into_error::<G>(Some(state))),
    }
}

#[cold]
fn outside<G: Rules>(state: &G::State, beyond: Beyond) -> Error {
    let position = G::OUTLINE.position(state);
    let cause = beyond.describe(G::OUTLINE);
    let place = G::OUTLINE.place(G::OUTLINE.variables[beyond.variable].line);
    Error::new(
        ErrorKind::Edge,
        format!(
            "{position} is not a position of this game: {cause} ({place}); ask about another, \
             or widen the range"
        ),
    )
}

/// The opening position, from the result of the `start` clause.
///
/// # Errors
/// When the clause fails or gives a position beyond an edge.
pub fn start<G: Rules>(game: &G, state: Result<G::State, Stop>) -> Result<G::State, Error> {
    let state = state.map_err(|stop| stop.into_error::<G>(None))?;
    admit(game, &state)?;
    Ok(state)
}

/// The bound on `start` and `value` of a game without a `start` clause. Nothing implements it.
#[diagnostic::on_unimplemented(
    message = "this game has no `start` clause, so it has no opening position",
    label = "needs `start: position;` in the rules",
    note = "add the clause, or ask about a position with `.value_at(position)`"
)]
pub trait HasStart {
    /// Stands in for the body of those methods.
    fn absurd<T>(self) -> T;
}
