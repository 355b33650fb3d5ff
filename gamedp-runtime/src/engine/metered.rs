//! A game of the library as the searches see it. Here a fault gets its position, and a key its check.

use super::budget::Budget;
use super::cycle::cycle;
use super::fold_moves::fold_moves;
use super::key_check::KeyCheck;
use super::speculation::is_harmless;
use crate::arith::point::Point;
use crate::base::fault::Stop;
use crate::base::weigh::weigh;
use crate::goal::{Gain, Step, Worth};
use crate::rules::{Game, Visitor};
use crate::search::choices::{Choices, Chooser, MOST_TURNS_EACH, labelled};
use crate::search::gauge::Gauge;
use crate::search::reference::Recurrence;
use crate::store::allowance::{Allowance, list_bytes};
use crate::store::keyed::{Keyed, Valued};
use std::borrow::Cow;
use std::cell::RefCell;

pub(super) struct Metered<'a, 'b, 'm, G: Game> {
    game: &'a G,
    budget: &'a Budget<'b, 'm>,
    key_check: RefCell<&'a mut KeyCheck<G>>,
}

impl<'a, 'b, 'm, G: Game> Metered<'a, 'b, 'm, G> {
    #[inline]
    pub(super) fn new(
        game: &'a G,
        budget: &'a Budget<'b, 'm>,
        key_check: &'a mut KeyCheck<G>,
    ) -> Self {
        Self {
            game,
            budget,
            key_check: RefCell::new(key_check),
        }
    }

    /// If `stop` is the fault of a rule at `state`, keeps its error.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn blame(&self, stop: Stop, state: &G::Position) -> Stop {
        if stop.is_fault() {
            self.report(stop, state)
        } else {
            stop
        }
    }

    #[cold]
    fn report(&self, stop: Stop, state: &G::Position) -> Stop {
        match stop.met_in(self.game, state) {
            Some(error) => self.budget.halt(error),
            None => Stop::HALTED,
        }
    }
}

impl<G: Game> Valued for Metered<'_, '_, '_, G> {
    type State = G::Position;
    type Value = G::Payoff;
}

impl<G: Game> Keyed for Metered<'_, '_, '_, G> {
    type Key = G::Key;
    type Store = G::Store;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn key<'s>(&self, state: &'s G::Position) -> Result<Cow<'s, G::Key>, Stop> {
        // A constant, so that a game with no key does not compile the comparison.
        if const { G::CHECKED_KEY.is_some() } {
            let checked = self
                .key_check
                .borrow_mut()
                .see(self.game, state, self.budget);
            checked.map_err(|error| self.budget.halt(error))?;
        }
        if const { G::OUTLINE.forever } {
            return self
                .game
                .__key(state)
                .map_err(|stop| self.blame(stop, state));
        }
        self.game.__key(state)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn key_point(key: &G::Key) -> Option<Point> {
        G::__coordinates(key)
    }

    #[inline]
    fn key_extent(&self) -> Option<[Point; 2]> {
        self.game.__extent()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn key_packs(key: &G::Key) -> bool {
        G::__packs(key)
    }
}

impl<G: Game> Recurrence for Metered<'_, '_, '_, G> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn recurrence(
        &self,
        state: &G::Position,
        mut value: impl FnMut(&G::Position) -> Result<G::Payoff, Stop>,
    ) -> Result<G::Payoff, Stop> {
        // The faults at `next` have been reported, but for one of its key.
        let found = fold_moves::<G, false>(
            self.game,
            state,
            self.budget,
            #[cfg_attr(not(debug_assertions), inline(always))]
            |next| match value(next) {
                Err(stop) => Err(self.blame(stop, next)),
                found => found,
            },
        );
        match found {
            Err(stop) => Err(self.blame(stop, state)),
            found => found,
        }
    }

    fn conclude(
        &self,
        line: Vec<(G::Position, i64)>,
        gauge: Gauge<'_>,
        answer: Result<G::Payoff, Stop>,
    ) -> Result<G::Payoff, Stop> {
        let [is_spent, may_repeat] = match &answer {
            Ok(_) => [false; 2],
            Err(stop) => why_stopped(stop),
        };
        if may_repeat && let Some(error) = cycle(self.game, &line) {
            return Err(self.budget.halt(error));
        }
        if const { std::mem::needs_drop::<G::Position>() } {
            self.budget
                .release(line.iter().map(|call| weigh(&call.0)).sum());
        }
        self.budget.release(list_bytes(&line));
        if answer.is_ok() || is_spent {
            gauge.settle()?;
        }
        answer
    }
}

impl<G: Game> Choices for Metered<'_, '_, '_, G> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn each_choice<const PRUNING: bool>(
        &self,
        state: &G::Position,
        visit: impl Chooser<Self>,
    ) -> Result<Option<G::Payoff>, Stop> {
        let mut lister = Lister::<G, _, PRUNING> {
            visit,
            over: Some(G::Payoff::STUCK),
            turns_left: MOST_TURNS_EACH,
            loops: [0; 3],
        };
        match self.game.__expand(state, &mut lister) {
            // Retrograde analysis is its own reference, but a fault that pruning meets may be one that play does not.
            Err(stop) if stop != Stop::ENOUGH => Err(if PRUNING {
                stop
            } else {
                self.blame(stop, state)
            }),
            _ => Ok(lister.over),
        }
    }

    #[inline]
    fn is_harmless(&self) -> bool {
        is_harmless(self.game)
    }
}

/// Whether a search has only used up its steps, and whether it may have met a cycle. A limit may come before that shows.
fn why_stopped(stop: &Stop) -> [bool; 2] {
    [
        *stop == Stop::SPENT,
        *stop == Stop::REPEATS || *stop == Stop::out_of_room(),
    ]
}

/// Shows the moves of a position to `visit`.
struct Lister<G: Game, F, const PRUNING: bool> {
    visit: F,
    /// The value of the position, for as long as it has had no move.
    over: Option<G::Payoff>,
    turns_left: u64,
    /// The values of the outermost loops.
    loops: [usize; 3],
}

impl<G: Game, F, const PRUNING: bool> Visitor<G> for Lister<G, F, PRUNING>
where
    F: FnMut(usize, i64, Step<G::Position, G::Payoff>) -> Result<bool, Stop>,
{
    const LABELS: bool = PRUNING;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn over(&mut self, value: G::Payoff) {
        self.over = Some(value);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn turn(&mut self) -> Result<(), Stop> {
        if self.turns_left == 0 {
            return Err(Stop::UNKNOWN);
        }
        self.turns_left -= 1;
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn label(&mut self, index: usize, value: Option<usize>) {
        let ([first, second, _], value) = (self.loops, value.unwrap_or(0));
        self.loops = match index {
            0 => [value, 0, 0],
            1 => [first, value, 0],
            2 => [first, second, value],
            _ => self.loops,
        };
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn step(
        &mut self,
        rule: usize,
        gain: Gain,
        step: Step<G::Position, G::Payoff>,
    ) -> Result<(), Stop> {
        let [first, second, third] = self.loops;
        let label = labelled(labelled(labelled(rule, third), second), first);
        self.over = None;
        match (self.visit)(label, gain.mover, step) {
            Ok(true) => Ok(()),
            Ok(false) => Err(Stop::ENOUGH),
            Err(stop) => Err(stop),
        }
    }

    /// A game with `worst` is left to the reference, and the macro allows no split under `forever`.
    fn split(&mut self, _: usize, _: Gain, _: &[G::Position]) -> Result<(), Stop> {
        Err(Stop::UNKNOWN)
    }

    fn room(&self) -> usize {
        0
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn moved(&self) -> bool {
        self.over.is_none()
    }
}
