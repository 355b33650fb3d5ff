//! The one view of a game that every engine shares.

pub mod grid;
pub mod options;
pub mod parts;
pub mod players;

use crate::arith::formula::{Ends, NO_ENDS};
use crate::arith::int::Int;
use crate::arith::numbering::Numbering;
use crate::arith::point::Point;
use crate::arith::steps::Steps;
use crate::base::error::{Error, ErrorKind};
use crate::base::fault::{Beyond, Site, Stop};
use crate::base::moves::Arg;
use crate::base::outline::Outline;
use crate::base::player::Player;
use crate::goal::{Gain, Goal, Step, Worth};
use crate::rules::parts::Parts;
use crate::store::keyed::Store;
use std::borrow::Cow;
use std::fmt::Debug;
use std::hash::Hash;

/// The rules of a game, as the engines read them. Users know it by [`Rules`](crate::Rules).
pub trait Game: Sized {
    /// Its `Rules::State`.
    type Position: Clone + Eq + Hash + Debug;
    /// Its `Rules::Value`.
    type Payoff: Worth;
    #[doc(hidden)]
    type Goal: Goal<Value = Self::Payoff>;
    #[doc(hidden)]
    type Key: Clone + Eq + Hash;
    /// The kind of table in which a search keeps its keys.
    #[doc(hidden)]
    type Store: Store<Key = Self::Key>;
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
    fn __failed_assumptions<V: Visitor<Self>>(&self) -> FailedAssumptions {
        FailedAssumptions {
            facts: None,
            calls: None,
            pattern: None,
            is_harmless: false,
        }
    }

    /// Shows `visitor` the terminal value of `state`, or else each of its moves.
    #[doc(hidden)]
    fn __expand<V: Visitor<Self>>(
        &self,
        state: &Self::Position,
        visitor: &mut V,
    ) -> Result<(), Stop>;

    /// Tests a position that comes from outside the rules against the edges.
    #[doc(hidden)]
    #[inline]
    fn __admit(&self, _state: &Self::Position) -> Result<Option<Beyond>, Stop> {
        Ok(None)
    }

    #[doc(hidden)]
    fn __key<'s>(&self, state: &'s Self::Position) -> Result<Cow<'s, Self::Key>, Stop>;

    /// The text of the rules. A stand-in for many games has that of the one behind it.
    #[doc(hidden)]
    #[inline]
    fn __outline(&self) -> &'static Outline {
        Self::OUTLINE
    }

    /// `state` as messages quote it.
    #[doc(hidden)]
    fn __brief(&self, state: &Self::Position) -> String {
        Self::OUTLINE.brief(state)
    }

    /// Whose turn it is, in a game with two `players`.
    #[doc(hidden)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __turn(_state: &Self::Position) -> Player {
        Player::First
    }

    /// Shows each variable of `state`.
    #[doc(hidden)]
    fn __variables(state: &Self::Position, each: Each<'_>);

    /// The parts of the key, when it is made of integers.
    #[doc(hidden)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __coordinates(_key: &Self::Key) -> Option<Point> {
        None
    }

    /// The least and the greatest of those, if the rules tell.
    #[doc(hidden)]
    #[inline]
    fn __extent(&self) -> Option<[Point; 2]> {
        None
    }

    /// Whether a table may keep the key as bytes.
    #[doc(hidden)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __packs(_key: &Self::Key) -> bool {
        false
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
    fn __numbering() -> Option<Numbering<Self::Position>> {
        None
    }

    /// The declared range of the integer variable with this index. Those before it are as in
    /// `state`.
    #[doc(hidden)]
    fn __range(&self, _state: &Self::Position, _index: usize) -> Result<Ends, Stop> {
        Ok(NO_ENDS)
    }

    /// The result of the `start` clause, if there is one.
    #[doc(hidden)]
    fn __opening(&self) -> Option<Result<Self::Position, Error>> {
        None
    }
}

/// The beliefs that rustc denies, each kind as the text that `.plan()` then has.
#[derive(Clone, Copy)]
pub struct FailedAssumptions {
    /// One that the facts about the rules rest on.
    pub facts: Option<&'static str>,
    /// One that some code is not the user's.
    pub calls: Option<&'static str>,
    /// One that only the proof of a pattern rests on, as the reason for a refusal.
    pub pattern: Option<&'static str>,
    /// Whether those hold that only show the rules to run none of the user's code.
    pub is_harmless: bool,
}

impl FailedAssumptions {
    pub(crate) fn any(self) -> Option<&'static str> {
        self.facts.or(self.calls)
    }
}

/// Receives the variables of a position.
pub type Each<'a> = &'a mut dyn FnMut(&dyn Debug);

/// Receives the moves of one position. `rule` is the index of the entry of `moves`.
pub trait Visitor<G: Game> {
    /// Whether [`Visitor::arg`] is wanted.
    const ARGS: bool = false;
    /// Whether [`Visitor::label`] and [`Visitor::turn`] are wanted.
    const LABELS: bool = false;
    /// Whether [`Visitor::refused`] is wanted for every value of a loop.
    const REFUSALS: bool = false;

    /// The game is over, worth `value`.
    fn over(&mut self, value: G::Payoff);

    /// A move.
    fn step(
        &mut self,
        rule: usize,
        gain: Gain,
        step: Step<G::Position, G::Payoff>,
    ) -> Result<(), Stop>;

    /// A move to a sum of positions, or under a common score to the worst of them.
    fn split(&mut self, rule: usize, gain: Gain, parts: &[G::Position]) -> Result<(), Stop>;

    /// The bytes that the list of a `split(..iterable)` may take.
    fn room(&self) -> usize;

    /// A move to the sum of such a list. A visitor that solves positions meanwhile counts its
    /// memory.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn split_list(
        &mut self,
        rule: usize,
        gain: Gain,
        parts: &Parts<G::Position>,
    ) -> Result<(), Stop> {
        self.split(rule, gain, parts.as_slice())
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
    pub(crate) fn at<G: Game>(self, state: Option<&G::Position>) -> Option<Error> {
        self.reported(G::OUTLINE, state.map(|state| G::OUTLINE.position(state)))
    }

    /// The same, through the game itself, which a stand-in needs.
    #[cold]
    pub(crate) fn met_in<G: Game>(self, game: &G, state: &G::Position) -> Option<Error> {
        let position = position(game, state);
        self.reported(game.__outline(), Some(position))
    }

    fn reported(mut self, outline: &Outline, position: Option<String>) -> Option<Error> {
        Some(self.take_fault()?.report(outline, position))
    }

    /// The error for a stop where no visitor takes part, so that it can only be a fault.
    #[cold]
    pub(crate) fn into_error<G: Game>(self, state: Option<&G::Position>) -> Error {
        self.at::<G>(state).unwrap_or_else(stopped_early)
    }
}

#[cold]
pub(crate) fn stopped_early() -> Error {
    Error::new(ErrorKind::Cancelled, "the rules stopped early".to_owned())
}

/// `state` with the names of its variables.
#[cold]
pub(crate) fn position<G: Game>(game: &G, state: &G::Position) -> String {
    game.__outline().labelled(&game.__brief(state))
}

/// Refuses a position beyond an edge.
#[inline]
pub(crate) fn admit<G: Game>(game: &G, state: &G::Position) -> Result<(), Error> {
    match game.__admit(state) {
        Ok(None) => Ok(()),
        Ok(Some(beyond)) => Err(outside(G::OUTLINE, &G::OUTLINE.position(state), beyond)),
        Err(stop) => Err(stop.into_error::<G>(Some(state))),
    }
}

#[cold]
fn outside(outline: &Outline, position: &str, beyond: Beyond) -> Error {
    let cause = beyond.describe(outline);
    let place = outline.place(outline.variables[beyond.variable].line);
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
pub fn start<G: Game>(game: &G, state: Result<G::Position, Stop>) -> Result<G::Position, Error> {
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
