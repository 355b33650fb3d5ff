//! Listing the moves of one position from the rules, with the reasons why others do not exist.

use super::diagram::{Edge, Way};
use super::text::printable;
use crate::arith::int::Int;
use crate::arith::steps::Steps;
use crate::base::error::Error;
use crate::base::fault::{Beyond, Stop};
use crate::base::limits::push;
use crate::base::moves::{Arg, Move, Target, label};
use crate::base::weigh::{BLOCK, weigh_all};
use crate::goal::{Gain, Step, Value, Worth};
use crate::rules::Visitor;
use crate::solve::solver::Question;
use crate::solve::solver::Rules;
use std::slice::from_ref;

/// The most moves that do not exist which are kept for one position. More would bury those that do.
const MOST_ABSENT: usize = 24;
/// The values that a clamped loop still takes at each end, to show why they fail.
const SLACK: i128 = 3;

/// A move that the rules mention, and that does not exist at this position.
#[derive(Clone)]
pub(crate) struct Absent {
    pub rule: usize,
    pub name: String,
    /// How many moves come before it.
    pub after: usize,
    pub why: String,
}

/// A move as the rules gave it, before its targets have values.
pub(super) struct Seen<G: Rules> {
    pub rule: usize,
    pub name: String,
    pub way: Way,
    pub targets: Vec<G::State>,
    pub gain: Gain,
    pub end: G::Value,
}

impl<G: Rules> Seen<G> {
    pub(super) fn of(found: &Move<G::State, G::Value>) -> Self {
        let (way, targets) = match found.target() {
            Target::Next(state) => (Way::Next, from_ref(state)),
            Target::Again(state) => (Way::Again, from_ref(state)),
            Target::Split(parts) => (Way::Split, &parts[..]),
            Target::End => (Way::End, &[][..]),
        };

        // A `Move` has the sum of its gain and its ending.
        let gain = found.gain;
        let worth = found.value().scores();
        let ending = Gain {
            mover: worth.mover.wrapping_sub(gain.mover),
            opponent: worth.opponent.wrapping_sub(gain.opponent),
        };
        let end = if way == Way::End {
            G::Value::scored(ending)
        } else {
            G::Value::STUCK
        };
        Self {
            rule: found.rule,
            name: printable(found.to_string()),
            way,
            targets: targets.to_vec(),
            gain,
            end,
        }
    }
}

/// Lists the moves of one position.
pub(super) struct Recorder<'q, 'a, G: Rules> {
    question: &'q mut Question<'a, G>,
    failure: Option<Error>,
    most: usize,
    explains: bool,
    args: Vec<Arg>,
    pub entry: Option<usize>,
    pub seen: Vec<Seen<G>>,
    pub more: bool,
    pub absent: Vec<Absent>,
    pub skipped: Vec<usize>,
}

impl<'q, 'a, G: Rules> Recorder<'q, 'a, G> {
    pub(super) fn run(
        question: &'q mut Question<'a, G>,
        state: &G::State,
        most: usize,
        explains: bool,
    ) -> Result<Self, Error> {
        let game = question.game;
        let mut recorder = Self {
            question,
            failure: None,
            most,
            explains,
            args: Vec::new(),
            entry: None,
            seen: Vec::new(),
            more: false,
            absent: Vec::new(),
            skipped: Vec::new(),
        };
        let fault = game
            .__expand(state, &mut recorder)
            .err()
            .and_then(|stop| stop.at::<G>(Some(state)));
        fault.or(recorder.failure.take()).map_or(Ok(recorder), Err)
    }

    fn name(&self, rule: usize, args: usize) -> String {
        let text = &G::OUTLINE.moves[rule];
        printable(label(
            text.name,
            text.args.iter().copied().zip(&self.args).take(args),
        ))
    }

    fn add(
        &mut self,
        rule: usize,
        way: Way,
        targets: &[G::State],
        gain: Gain,
        end: G::Value,
    ) -> Result<(), Stop> {
        self.more = self.seen.len() >= self.most;
        if self.more {
            return Err(Stop::ENOUGH);
        }

        let name = self.name(rule, usize::MAX);
        // The name and the targets are held twice, here and in the recorded position.
        let bytes = 2 * (size_of::<Seen<G>>() + BLOCK + name.len() + weigh_all(targets))
            + size_of::<Edge>();
        let charged = self.question.charge("view", bytes);
        let seen = charged.map(|()| Seen {
            rule,
            name,
            way,
            targets: targets.to_vec(),
            gain,
            end,
        });
        self.failure = seen.and_then(|seen| push(&mut self.seen, seen)).err();
        if self.failure.is_some() {
            Err(Stop::HALTED)
        } else {
            Ok(())
        }
    }

    fn lack(&mut self, rule: usize, args: usize, why: impl FnOnce() -> String) {
        if self.explains && self.absent.len() < MOST_ABSENT {
            self.absent.push(Absent {
                rule,
                name: self.name(rule, args),
                after: self.seen.len(),
                why: why(),
            });
        } else {
            self.leave_out(rule);
        }
    }

    fn leave_out(&mut self, rule: usize) {
        if self.skipped.last() != Some(&rule) {
            self.skipped.push(rule);
        }
    }
}

impl<G: Rules> Visitor<G> for Recorder<'_, '_, G> {
    const ARGS: bool = true;
    const REFUSALS: bool = true;

    fn over(&mut self, _: G::Value) {}

    fn step(
        &mut self,
        rule: usize,
        gain: Gain,
        step: Step<G::State, G::Value>,
    ) -> Result<(), Stop> {
        match &step {
            Step::Next(state) => self.add(rule, Way::Next, from_ref(state), gain, G::Value::STUCK),
            Step::Again(state) => {
                self.add(rule, Way::Again, from_ref(state), gain, G::Value::STUCK)
            }
            Step::End(value) => self.add(rule, Way::End, &[], gain, *value),
        }
    }

    fn split(&mut self, rule: usize, gain: Gain, parts: &[G::State]) -> Result<(), Stop> {
        self.add(rule, Way::Split, parts, gain, G::Value::STUCK)
    }

    fn room(&self) -> usize {
        self.question.room()
    }

    fn moved(&self) -> bool {
        !self.seen.is_empty()
    }

    fn arg(&mut self, index: usize, value: Arg) {
        self.args.truncate(index);
        self.args.push(value);
    }

    fn entry(&mut self, index: usize) {
        self.entry = Some(index);
    }

    fn refused(&mut self, rule: usize, qualifier: usize, args: usize) {
        self.lack(rule, args, || {
            format!(
                "`{}` does not hold",
                G::OUTLINE.moves[rule].qualifiers[qualifier]
            )
        });
    }

    fn dropped(&mut self, rule: usize, beyond: Beyond) {
        self.lack(rule, usize::MAX, || {
            format!("dropped by `try`: {}", beyond.describe(G::OUTLINE))
        });
    }

    fn clamp<T: Int>(&mut self, rule: usize, steps: &mut Steps<T>, end: i128, above: bool) {
        let first = steps.first();
        let last = steps.last();
        let slack = if self.explains { SLACK } else { 0 };

        if above {
            steps.at_most(end.max(first - 1) + slack);
        } else {
            steps.at_least(end.min(last + 1) - slack);
        }
        if (first, last) != (steps.first(), steps.last()) {
            self.leave_out(rule);
        }
    }
}
