//! Listing a position's moves with their values.

use crate::arith::int::Int;
use crate::arith::steps::Steps;
use crate::base::error::Error;
use crate::base::fault::Stop;
use crate::base::limits::{push, with_capacity};
use crate::base::moves::{Arg, Move, Target};
use crate::engine::{Engine, Planned};
use crate::goal::{Gain, Step, Value, Worth, split_worth};
use crate::heap::hints::{Stretch, skip_to_stretch};
use crate::rules::Visitor;
use crate::rules::parts::Parts;
use crate::solve::question::{MoveOf, Question};

/// What a move has to yield, and under `forever` how soon.
///
/// It is taken as soon as its position is solved, since the engine may drop that to solve the target of a move.
#[derive(Clone, Copy)]
pub(crate) struct Standard<V> {
    /// With none, any value will do.
    pub(crate) aim: Option<V>,
    pub(crate) to_end: Option<u32>,
}

impl<G: Planned> Question<'_, G> {
    /// Whether a move meets `standard`. It has just been found to yield `worth`, and leads to `next` unless it ends or splits.
    pub(crate) fn meets(
        &self,
        standard: Standard<G::Payoff>,
        worth: G::Payoff,
        next: Option<&G::Position>,
    ) -> bool {
        let distance = |state: &G::Position| self.engine.distance(self.game, state);
        let on_time = |to_end| next.map_or(Some(0), distance).map(|left| left + 1) == Some(to_end);
        standard.aim.is_none_or(|aim| worth == aim) && standard.to_end.is_none_or(on_time)
    }
}

/// The moves that a listing is for.
#[derive(Clone, Copy)]
enum Wanted<V> {
    All(Standard<V>),
    First(Standard<V>),
    /// The first that leaves this Grundy value, or any. It gets no value, which may be too large.
    Leaving(Option<u64>),
}

/// Collects the moves that are wanted.
pub(crate) struct Listing<'q, 'a, G: Planned> {
    question: &'q mut Question<'a, G>,
    wanted: Wanted<G::Payoff>,
    /// The only parts of the loops in which a move can be the first that is wanted.
    stretches: Option<Vec<Stretch>>,
    args: Vec<Arg>,
    found: Vec<MoveOf<G>>,
    moved: bool,
    failure: Option<Error>,
}

impl<'q, 'a, G: Planned> Listing<'q, 'a, G> {
    pub(crate) fn all(
        question: &'q mut Question<'a, G>,
        state: &G::Position,
    ) -> Result<Vec<MoveOf<G>>, Error> {
        let (aim, to_end) = (None, None);
        Self::all_meeting(question, state, Standard { aim, to_end })
    }

    pub(crate) fn all_meeting(
        question: &'q mut Question<'a, G>,
        state: &G::Position,
        standard: Standard<G::Payoff>,
    ) -> Result<Vec<MoveOf<G>>, Error> {
        let hints = question.move_hints(state)?;
        question.afford("list of moves", hints.moves)?;
        Self::run(question, state, Wanted::All(standard), None)
    }

    pub(crate) fn first_meeting(
        question: &'q mut Question<'a, G>,
        state: &G::Position,
        standard: Standard<G::Payoff>,
    ) -> Result<Option<MoveOf<G>>, Error> {
        let score = standard.aim.map(|value| value.scores().mover.into());
        Self::find(question, state, Wanted::First(standard), score)
    }

    /// The first move that is worth `value`.
    pub(crate) fn first_worth(
        question: &'q mut Question<'a, G>,
        state: &G::Position,
        value: G::Payoff,
    ) -> Result<Option<MoveOf<G>>, Error> {
        let (aim, to_end) = (Some(value), None);
        Self::first_meeting(question, state, Standard { aim, to_end })
    }

    /// The first move that leaves this Grundy value, or with `None` the first of all. Its own
    /// value means nothing.
    pub(crate) fn first_leaving(
        question: &'q mut Question<'a, G>,
        state: &G::Position,
        value: Option<u64>,
    ) -> Result<Option<MoveOf<G>>, Error> {
        Self::find(
            question,
            state,
            Wanted::Leaving(value),
            value.map(i128::from),
        )
    }

    fn find(
        question: &'q mut Question<'a, G>,
        state: &G::Position,
        wanted: Wanted<G::Payoff>,
        score: Option<i128>,
    ) -> Result<Option<MoveOf<G>>, Error> {
        // This solves the position, which may prove a pattern.
        question.move_hints(state)?;
        let stretches = question
            .engine
            .stretches(state, score)
            .filter(|_| !question.meter.settings.plain);
        Ok(Self::run(question, state, wanted, stretches)?.pop())
    }

    fn run(
        question: &'q mut Question<'a, G>,
        state: &G::Position,
        wanted: Wanted<G::Payoff>,
        stretches: Option<Vec<Stretch>>,
    ) -> Result<Vec<MoveOf<G>>, Error> {
        let game = question.game;
        let mut listing = Self {
            question,
            wanted,
            stretches,
            args: Vec::new(),
            found: Vec::new(),
            moved: false,
            failure: None,
        };
        let fault = game
            .__expand(state, &mut listing)
            .err()
            .and_then(|stop| stop.at::<G>(Some(state)));
        fault.or(listing.failure).map_or(Ok(listing.found), Err)
    }

    fn fail(&mut self, error: Error) -> Stop {
        self.failure = Some(error);
        Stop::HALTED
    }

    fn value(&mut self, state: &G::Position) -> Result<G::Payoff, Stop> {
        if let Wanted::Leaving(_) = self.wanted {
            return Ok(G::Payoff::STUCK);
        }
        self.question.value(state).map_err(|error| self.fail(error))
    }

    /// The Grundy value that a move leaves.
    fn grundy(&mut self, target: &Target<G::Position>) -> Result<u64, Stop> {
        let mut parts = target.parts().iter();
        let sum = parts.try_fold(0, |sum, part| Ok(sum ^ self.question.grundy(part)?));
        sum.map_err(|error| self.fail(error))
    }

    fn add(
        &mut self,
        rule: usize,
        target: Target<G::Position>,
        gain: Gain,
        value: G::Payoff,
    ) -> Result<(), Stop> {
        self.moved = true;
        let found = Move::new(
            rule,
            &G::OUTLINE.moves[rule],
            &self.args,
            target,
            gain,
            value,
        );
        let is_wanted = match self.wanted {
            Wanted::All(standard) | Wanted::First(standard) => {
                self.question.meets(standard, value, found.next())
            }
            Wanted::Leaving(None) => true,
            Wanted::Leaving(Some(value)) => self.grundy(found.target())? == value,
        };
        let kept = match self.wanted {
            _ if !is_wanted => Ok(()),
            Wanted::All(_) => self
                .question
                .charge("list of moves", found.bytes())
                .and_then(|()| push(&mut self.found, found)),
            Wanted::First(_) | Wanted::Leaving(_) => {
                self.found.push(found);
                return Err(Stop::ENOUGH);
            }
        };

        let bytes = self.question.bytes();
        kept.and_then(|()| self.question.meter.work(1, bytes))
            .map_err(|error| self.fail(error))
    }
}

impl<G: Planned> Visitor<G> for Listing<'_, '_, G> {
    const ARGS: bool = true;

    fn over(&mut self, _: G::Payoff) {}

    fn step(
        &mut self,
        rule: usize,
        gain: Gain,
        step: Step<G::Position, G::Payoff>,
    ) -> Result<(), Stop> {
        // A target that is no nearer the end need not be solved.
        if let Wanted::All(standard) | Wanted::First(standard) = self.wanted
            && let (Some(to_end), Step::Next(next) | Step::Again(next)) = (standard.to_end, &step)
            && self.question.engine.lasts(self.question.game, next, to_end)
        {
            self.moved = true;
            return Ok(());
        }
        let value = step.worth(gain, |state| self.value(state))?;
        let target = match step {
            Step::Next(state) => Target::Next(state),
            Step::Again(state) => Target::Again(state),
            Step::End(_) => Target::End,
        };
        self.add(rule, target, gain, value)
    }

    fn split(&mut self, rule: usize, gain: Gain, parts: &[G::Position]) -> Result<(), Stop> {
        let mut worst: Option<(G::Payoff, usize)> = None;
        let mut index = 0;
        let value = split_worth(gain, parts, |state| {
            let value = self.value(state)?;
            if worst.is_none_or(|(least, _)| G::Payoff::beats(least, value)) {
                worst = Some((value, index));
            }
            index += 1;
            Ok(value)
        })?;
        if let Some((_, index)) = worst.filter(|_| G::OUTLINE.has_common_score()) {
            return self.add(rule, Target::Again(parts[index].clone()), gain, value);
        }

        let mut copy = with_capacity(parts.len()).map_err(|error| self.fail(error))?;
        copy.extend_from_slice(parts);
        self.add(rule, Target::Split(copy), gain, value)
    }

    /// Half of what is left, since a move holds a copy of its parts.
    fn room(&self) -> usize {
        self.question.room() / 2
    }

    fn split_list(
        &mut self,
        rule: usize,
        gain: Gain,
        parts: &Parts<G::Position>,
    ) -> Result<(), Stop> {
        self.question.meter.lists += parts.bytes();
        let result = self.split(rule, gain, parts.as_slice());
        self.question.meter.lists -= parts.bytes();
        result
    }

    fn moved(&self) -> bool {
        self.moved
    }

    fn arg(&mut self, index: usize, value: Arg) {
        self.args.truncate(index);
        self.args.push(value);
    }

    fn skip<T: Int>(&self, rule: usize, slot: usize, steps: &mut Steps<T>, backward: bool) {
        if let Some(stretches) = &self.stretches {
            skip_to_stretch(stretches, (rule, slot), steps, backward);
        }
    }
}
