//! The strategy ladder: which engine a question goes to, and what happens when that one gives up.
//!
//! The macro names the highest rung that the rules allow, and a question climbs down from there.
//!
//! | Rung | Engine | Gives up with |
//! |---|---|---|
//! | [`Patterned`] | A proven pattern, for a large heap with scores or other variables | [`NoPattern`], or no proof yet |
//! | [`Heap`] | One heap, from a description of its moves | [`HeapGaveUp`] |
//! | [`Tabled`](super::tabled::Tabled) | A table, filled by the game's loops | An empty cell, or a cheaper search |
//! | [`Memoized`](super::Memoized) | Depth-first search, pruned where that pays | Nothing: its errors are the answer |
//!
//! Retrograde analysis stands apart: nothing else can solve a game with cycles.

use super::heap::{HeapEngine, OneHeap, PatternEngine, Regular, SolveState};
use super::interface::{Engine, too_large};
use crate::base::error::{Error, ErrorKind, tolerate};
use crate::base::limits::{Meter, Path};
use crate::base::period::Pattern;
use crate::base::value::{Wide, narrowed, widened};
use crate::goal::Goal;
use crate::heap::hints::{MoveHints, Stretch};
use crate::heap::pattern::refusal::NoPattern;
use crate::heap::solver::{HeapGaveUp, NoPeriod};
use crate::rules::Game;

/// The top rung, for a [`Regular`] game. `E` is the rung below.
#[derive(Default)]
pub struct Patterned<E> {
    patterns: PatternEngine,
    below: E,
}

impl<G: Regular, E: Engine<G>> Engine<G> for Patterned<E> {
    const FILLS_FREELY: bool = E::FILLS_FREELY;

    #[inline]
    fn value(
        &mut self,
        game: &G,
        state: &G::Position,
        meter: &mut Meter<'_>,
    ) -> Result<G::Payoff, Error> {
        match self.wide(game, state, meter)? {
            Some(wide) => narrowed(wide).ok_or_else(|| too_wide::<G>(state, wide)),
            None => self
                .below
                .value(game, state, meter)
                .map_err(|error| self.without_pattern::<G>(state, error)),
        }
    }

    #[inline]
    fn wide(
        &mut self,
        game: &G,
        state: &G::Position,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Wide>, Error> {
        if meter.settings.plain {
            return Ok(None);
        }
        let found = self.patterns.get::<G>(state);
        if found.is_some()
            || !PatternEngine::is_large::<G>(state)
            || self.below.known(game, state).is_some()
        {
            return Ok(found);
        }
        self.apart(game, meter, |patterns, meter, solve| {
            patterns.prepare(game, state, meter, solve)
        })?;
        Ok(self.patterns.get::<G>(state))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn known(&self, game: &G, state: &G::Position) -> Option<G::Payoff> {
        let found = self.below.known(game, state);
        found.or_else(|| narrowed(self.patterns.get::<G>(state)?))
    }

    fn bytes(&self) -> usize {
        self.patterns.bytes() + self.below.bytes()
    }

    fn move_hints(
        &mut self,
        game: &G,
        state: &G::Position,
        meter: &mut Meter<'_>,
    ) -> Result<MoveHints, Error> {
        self.wide(game, state, meter)?;
        Ok(self.patterns.move_hints::<G>(state).unwrap_or_default())
    }

    fn rank(state: &G::Position) -> Vec<i64> {
        E::rank(state)
    }

    fn heaps_up_to(state: &G::Position, most: usize) -> Vec<G::Position> {
        E::heaps_up_to(state, most)
    }

    fn pattern(
        &mut self,
        game: &G,
        up_to: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Pattern>, NoPattern> {
        self.apart(game, meter, |patterns, meter, solve| {
            patterns.pattern(game, up_to, meter, solve)
        })
    }
}

impl<E> Patterned<E> {
    /// Runs a search for a pattern. Its values come from a rung below of its own, which is then
    /// dropped, so that a search in vain leaves the question as it was.
    #[inline(never)]
    fn apart<G: Regular, T>(
        &mut self,
        game: &G,
        meter: &mut Meter<'_>,
        search: impl FnOnce(&mut PatternEngine, &mut Meter<'_>, SolveState<'_, G>) -> T,
    ) -> T
    where
        E: Engine<G>,
    {
        let Meter {
            keep,
            held,
            lists,
            total,
            paths,
            ..
        } = *meter;
        let proofs = self.patterns.made();
        meter.keep = true;
        meter.held = 0;
        meter.lists += self.bytes();

        let mut below = E::default();
        let found = search(&mut self.patterns, meter, &mut |state, meter| {
            below.value(game, state, meter)
        });

        meter.keep = keep;
        meter.held = held;
        meter.lists = lists;
        meter.total = total;
        meter.paths = paths;
        if self.patterns.made() != proofs {
            meter.took(Path::Period);
        }
        found
    }

    /// Adds to a `Limit` error that a pattern would have helped.
    #[cold]
    fn without_pattern<G: Regular>(&self, state: &G::Position, error: Error) -> Error {
        if error.kind() != ErrorKind::Limit || !self.patterns.is_undecided::<G>(state) {
            return error;
        }
        let advice = "`pattern(up_to)` searches further";
        let text = format!("{error}. A brief search proved no pattern; {advice}");
        Error::new(ErrorKind::Limit, text)
    }
}

/// The error for a value that a pattern gives, and that its type cannot hold.
#[cold]
fn too_wide<G: Game>(state: &G::Position, [value, _]: Wide) -> Error {
    let position = G::OUTLINE.position(state);
    let text = if G::Goal::NOTATION.impartial {
        format!(
            "the Grundy value {value} at position {position} passes the 32 bits of a `Nimber`; \
             `grundy_at` and `move_to` work with 64"
        )
    } else {
        format!("the score at position {position} overflows `i64`; scale the gains down")
    };
    Error::new(ErrorKind::Arithmetic, text)
}

/// The rung for a [`OneHeap`] game. `E` is the rung below.
pub struct Heap<G: OneHeap, E> {
    heaps: HeapEngine<G>,
    below: E,
}

impl<G: OneHeap, E: Default> Default for Heap<G, E> {
    #[inline]
    fn default() -> Self {
        Self {
            heaps: HeapEngine::default(),
            below: E::default(),
        }
    }
}

impl<G: OneHeap, E: Engine<G>> Engine<G> for Heap<G, E> {
    const FILLS_FREELY: bool = E::FILLS_FREELY;

    #[inline]
    fn value(
        &mut self,
        game: &G,
        state: &G::Position,
        meter: &mut Meter<'_>,
    ) -> Result<G::Payoff, Error> {
        match self.heaps.get(state) {
            _ if meter.settings.plain => self.below.value(game, state, meter),
            Some(value) => Ok(value),
            None if self.heaps.accepts(game, state) => self.climb_down(game, state, meter),
            None => self.below.value(game, state, meter),
        }
    }

    #[inline]
    fn wide(
        &mut self,
        game: &G,
        state: &G::Position,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Wide>, Error> {
        if !HeapEngine::<G>::CAN_RISE || meter.settings.plain {
            return Ok(None);
        }
        if let Some(nimber) = self.heaps.nimber(state) {
            return Ok(Some([nimber, 0]));
        }
        match (self.value(game, state, meter), self.heaps.nimber(state)) {
            (Err(error), Some(nimber)) if error.kind() == ErrorKind::Arithmetic => {
                Ok(Some([nimber, 0]))
            }
            (value, _) => value.map(|value| Some(widened(value))),
        }
    }

    fn stretches(&self, state: &G::Position, value: Option<i128>) -> Option<Vec<Stretch>> {
        self.heaps.stretches(state, value)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn known(&self, game: &G, state: &G::Position) -> Option<G::Payoff> {
        self.heaps
            .get(state)
            .or_else(|| self.below.known(game, state))
    }

    fn bytes(&self) -> usize {
        self.heaps.bytes() + self.below.bytes()
    }

    fn move_hints(
        &mut self,
        game: &G,
        state: &G::Position,
        meter: &mut Meter<'_>,
    ) -> Result<MoveHints, Error> {
        // If this fails, the values of the moves decide whether it matters.
        tolerate(self.value(game, state, meter))?;
        Ok(self.heaps.move_hints(state).unwrap_or_default())
    }

    fn rank(state: &G::Position) -> Vec<i64> {
        E::rank(state)
    }

    fn heaps_up_to(state: &G::Position, most: usize) -> Vec<G::Position> {
        HeapEngine::<G>::heaps_up_to(state, most)
    }

    fn pattern(
        &mut self,
        game: &G,
        up_to: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Pattern>, NoPattern> {
        meter.held = self.below.bytes();
        match self.heaps.period(game, up_to, meter) {
            Ok(period) => Ok(period),
            Err(NoPeriod::Failed(error)) => Err(error.into()),
            // Where the macro sees the reason too, it can name the rule.
            Err(NoPeriod::Unsupported(_)) if !G::OUTLINE.aperiodic.is_empty() => {
                Err(NoPattern::because(G::OUTLINE.aperiodic))
            }
            Err(NoPeriod::Unsupported(why)) => Err(NoPattern::because(why)),
            Err(NoPeriod::MayFailAt(heap)) => {
                // If the fault is real, the rules as written have the better message.
                if let Some(state) = G::__position(heap) {
                    self.below.value(game, &state, meter)?;
                }
                Err(NoPattern::because(format!(
                    "a rule may fail at heap {heap}"
                )))
            }
        }
    }
}

impl<G: OneHeap, E: Engine<G>> Heap<G, E> {
    fn climb_down(
        &mut self,
        game: &G,
        state: &G::Position,
        meter: &mut Meter<'_>,
    ) -> Result<G::Payoff, Error> {
        let positions_left = meter.positions_left();
        let steps = self.heaps.prepare(game, state, meter);
        meter.held = self.heaps.bytes();
        if let Some(value) = self.below.probe(game, state, meter, steps)? {
            return Ok(value);
        }
        meter.held = self.below.bytes();

        let searched = match self.heaps.fill(game, state, meter) {
            Ok(()) => {
                let nimber = self.heaps.nimber(state).unwrap_or_default();
                return self
                    .heaps
                    .get(state)
                    .ok_or_else(|| too_wide::<G>(state, [nimber, 0]));
            }
            Err(HeapGaveUp::Failed(error)) => return Err(error),
            // The rules as written need a larger table for splits, and all of it.
            Err(HeapGaveUp::SplitsTooLarge { error, searched }) => {
                return Err(without_period(too_large(game, state, &error), searched));
            }
            Err(HeapGaveUp::TooLarge { searched }) => searched,
            Err(HeapGaveUp::NotCovered) => None,
        };

        // The rung below needs a table of its own, and the search one more.
        if self.heaps.bytes() > meter.memory() / 4 {
            self.heaps.clear();
        }
        meter.refund(positions_left);
        self.below
            .value(game, state, meter)
            .map_err(|error| without_period(error, searched))
    }
}

/// Adds to a `Limit` error that a period would have helped.
fn without_period(error: Error, searched: Option<usize>) -> Error {
    let Some(heaps) = searched.filter(|_| error.kind() == ErrorKind::Limit) else {
        return error;
    };
    let advice = "`period(up_to)` searches further";
    let text = format!("{error}. No period was proven in the first {heaps} heaps; {advice}");
    Error::new(ErrorKind::Limit, text)
}
