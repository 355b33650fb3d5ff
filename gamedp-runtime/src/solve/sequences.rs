//! The values of many positions, and the patterns in them.

use super::question::{Question, too_many};
use super::solver::Solver;
use crate::base::error::{Error, ErrorKind, tolerate};
use crate::base::limits::{Progress, push};
use crate::base::period::{Pattern, Period};
use crate::base::value::{Outcome, Value};
use crate::base::weigh::weigh_listed;
use crate::engine::Engine;
use crate::engine::heap::Heaps;
use crate::engine::speculation::Speculation;
use crate::goal::Goal;
use crate::heap::pattern::refusal::NoPattern;
use crate::heap::pattern::rows::Rows;
use crate::rules::admit;
use crate::rules::players::{stated, stated_scores};
use crate::solve::solver::Rules;
use std::ops::ControlFlow;

/// The most positions that are solved ahead of their turn: enough that the overhead of a question
/// vanishes, and few enough that a stream keeps flowing.
const LONGEST_BATCH: usize = 1 << 12;
/// A guess takes its sides from the moves of this many of the largest heaps.
const FOLLOWED_HEAPS: i128 = 64;
/// A guessed period must fit the upper half of the heaps this often.
const REPEATS: usize = 3;

impl<G: Rules, P: FnMut(Progress) -> ControlFlow<()>> Solver<G, P> {
    /// The value of each of `states`, in order. They cost about as much as the largest alone.
    pub fn values(
        &mut self,
        states: impl IntoIterator<Item = G::State>,
    ) -> Result<Vec<G::Value>, Error> {
        let mut values = Vec::new();
        self.ask(true, |question| {
            question.each(states, |question, state| {
                let value = stated::<G>(&state, question.value(&state)?)?;
                question.charge("list of values", 2 * size_of::<G::Value>())?;
                push(&mut values, value)
            })
        })?;
        Ok(values)
    }

    /// Those of `states` that the mover loses, in order.
    pub fn lost(
        &mut self,
        states: impl IntoIterator<Item = G::State>,
    ) -> Result<Vec<G::State>, Error> {
        let mut lost = Vec::new();
        self.ask(true, |question| {
            question.each(states, |question, state| {
                if question.outcome(&state)? != Outcome::Lose {
                    return Ok(());
                }
                question.charge("list of lost positions", weigh_listed(&state))?;
                push(&mut lost, state)
            })
        })?;
        Ok(lost)
    }

    /// The pattern of a game of one heap, if the heaps up to `up_to` prove one. The search stops at
    /// the proof, and later questions use it.
    ///
    /// Rules that no theorem covers give an [`Unsupported`](ErrorKind::Unsupported) error that says
    /// which is in the way.
    pub fn pattern(&mut self, up_to: usize) -> Result<Option<Pattern>, Error> {
        self.ask(true, |question| {
            let proven = question.pattern(up_to);
            proven.map_err(|why| why.into_error::<G>("pattern"))
        })
    }

    /// The [pattern](Solver::pattern) of a game whose values repeat with no step. If they rise or
    /// fall, that is an [`Unsupported`](ErrorKind::Unsupported) error.
    pub fn period(&mut self, up_to: usize) -> Result<Option<Period>, Error> {
        self.ask(true, |question| question.period(up_to))
    }

    /// A pattern that is not proven, for any game of one heap: the one of least period that fits
    /// the upper half of the heaps up to `up_to` three times or more. No answer rests on it.
    pub fn guess(&mut self, up_to: usize) -> Result<Option<Pattern>, Error> {
        self.ask(true, |question| {
            question.guess(up_to).map_err(|why| match why {
                NoPattern::Failed(error) => too_many("list of values", &error),
                NoPattern::Unsupported(why) => Error::new(
                    ErrorKind::Unsupported,
                    format!("`guess` needs a game of one heap: {why}"),
                ),
            })
        })
    }
}

impl<'a, G: Rules> Question<'a, G> {
    /// Shows `visit` each of `states`, which it will ask about.
    pub(crate) fn each<E: From<Error>>(
        &mut self,
        states: impl IntoIterator<Item = G::State>,
        mut visit: impl FnMut(&mut Self, G::State) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut states = states.into_iter().fuse();
        let mut batch = Vec::new();
        let mut seen = 0;
        loop {
            // Large positions make a batch short, as it is not counted against the limit.
            let (most, mut room) = ((seen + 1).min(LONGEST_BATCH as u64), self.room() / 4);
            while (batch.len() as u64) < most
                && (batch.is_empty() || room > 0)
                && let Some(state) = states.next()
            {
                room = room.saturating_sub(weigh_listed(&state));
                push(&mut batch, state)?;
            }
            let Some(last) = batch.last() else {
                return Ok(());
            };

            // One fill then covers the batch. If it fails, the first position that does says why.
            let positions_left = self.meter.positions_left();
            let solved = admit(self.game, last).and_then(|()| self.outcome(last));
            if tolerate(solved)?.is_none() {
                self.meter.refund(positions_left);
            }

            for state in batch.drain(..) {
                // A pattern answers without solving any position, and the list may have no end.
                seen += 1;
                if seen > self.meter.settings.positions {
                    return Err(too_many("list", &self.meter.out_of_positions()).into());
                }
                self.meter.work(1, self.bytes())?;
                admit(self.game, &state)?;
                visit(self, state)?;
            }
        }
    }

    pub(crate) fn period(&mut self, up_to: usize) -> Result<Option<Period>, Error> {
        let proven = self.pattern(up_to);
        let Some(pattern) = proven.map_err(|why| why.into_error::<G>("period"))? else {
            return Ok(None);
        };
        pattern.without_step().map(Some).ok_or_else(|| {
            let text = format!("the values never repeat, but `pattern` proves {pattern}");
            Error::new(ErrorKind::Unsupported, text)
        })
    }

    /// Whether a view of `state` may run the rules at other heaps, which play need not reach.
    pub(crate) fn may_list(&self, state: &G::State) -> bool {
        G::ANY_HEAP && Speculation::default().allows(self.game, state)
    }

    /// The heaps, with the sides that play reaches from those just below `up_to`.
    pub(crate) fn sides(&mut self, up_to: usize) -> Result<Heaps<'a, G>, NoPattern> {
        let game = self.game;
        let mut heaps = Heaps::new(game, &mut self.meter)?;
        let top = heaps.last.min(up_to as i128);

        let mut side = 0;
        while side < heaps.width() && G::OUTLINE.variables.len() > 1 {
            for heap in heaps.first.max(top - FOLLOWED_HEAPS)..=top {
                heaps
                    .sides
                    .follow(&heaps.numbered, heap, side, &mut self.meter)?;
            }
            side += 1;
        }
        Ok(heaps)
    }

    pub(crate) fn guess(&mut self, up_to: usize) -> Result<Option<Pattern>, NoPattern> {
        let game = self.game;
        let heaps = self.sides(up_to)?;
        let mut rows = Rows::new(&heaps, G::Goal::NOTATION.columns.len() == 2);
        let len = heaps.last.min(up_to as i128) - heaps.first + 1;
        rows.extend(&heaps, len, &mut self.meter, &mut |position, meter| {
            let state = heaps.numbered.state(position);
            stated_scores::<G>(&state, self.engine.value(game, &state, meter)?.scores())
        })?;

        let half = rows.len().div_ceil(2);
        let fitted = |length: usize| (length * REPEATS <= half).then(|| half - length);
        let repeat = rows.repeat(G::Goal::NOTATION.numeric, fitted)?;
        Ok(repeat.map(|repeat| rows.guessed(repeat)))
    }
}
