//! What `solve` and the page say about the heaps of a game: their first values, and a proven or
//! guessed pattern.

use super::context::Context;
use super::failure::in_flags;
use crate::base::error::{Error, ErrorKind};
use crate::base::period::{Pattern, Period};
use crate::engine::Engine;
use crate::engine::heap::Heaps;
use crate::goal::Value;
use crate::heap::pattern::refusal::NoPattern;
use crate::rules::options::each_option;
use crate::rules::players::notation;
use crate::solve::solver::Question;
use crate::solve::solver::Rules;
use crate::views::text::{json_object, or_null};

/// The first heaps whose values are printed: about one line.
const FIRST_HEAPS: usize = 24;
/// The default of `--up-to`. With splits the search is quadratic, and this many heaps are quick.
pub(super) const PATTERN_HEAPS: usize = 10_000;
/// Without `--up-to`, a search has at most this many positions, and a guess about this many moves.
const MOST_WORK: usize = 1 << 22;
/// The fewest heaps that are worth a guess.
const FEWEST_HEAPS: usize = 16;

#[derive(Default)]
pub(super) struct Findings {
    pub lines: Vec<String>,
    pub proven: Option<Pattern>,
    pub guessed: Option<Pattern>,
    /// Why a search proved nothing.
    pub unproven: Option<String>,
    /// The last heap that a guess was tried on.
    pub examined: Option<usize>,
}

impl Findings {
    /// `up_to` is the value of that flag, which also allows the rules to run at any heap.
    pub(super) fn of<G: Rules>(
        context: &mut Context<'_, G>,
        state: &G::State,
        up_to: Option<usize>,
    ) -> Result<Self, Error> {
        let goal = notation::<G>();
        let heaps = G::Engine::heaps_up_to(state, FIRST_HEAPS).into_iter();
        let values = heaps.map_while(|heap| context.solver.value_at(heap).ok());
        let values: Vec<String> = values.map(|value| goal.show(value.scores())).collect();

        let mut findings = Self::default();
        if !values.is_empty() {
            let values = values.join(" ");
            findings.lines.push(format!("values from heap 0: {values}"));
        }
        context.ask(|question| {
            if up_to.is_some() || !values.is_empty() || question.may_list(state) {
                findings.search(question, up_to);
            }
            Ok(findings)
        })
    }

    /// A rule that fails at a heap which play does not reach is not worth a word.
    fn search<G: Rules>(&mut self, question: &mut Question<'_, G>, given: Option<usize>) {
        let Ok(heaps) = Heaps::new(question.game, &mut question.meter) else {
            return;
        };
        let up_to = given.unwrap_or(PATTERN_HEAPS.min(MOST_WORK / heaps.width()));
        let why = match question.pattern(up_to) {
            Ok(Some(pattern)) => {
                self.proven = Some(pattern);
                return self.lines.push(pattern.to_string());
            }
            Ok(None) => {
                format!("no period is proven by the heaps up to {up_to}; --up-to looks further")
            }
            Err(NoPattern::Unsupported(why)) => format!("no theorem proves a pattern: {why}"),
            Err(NoPattern::Failed(error)) if error.kind() == ErrorKind::Limit => {
                self.unproven = Some(in_flags(&error));
                return self.lines.push(in_flags(&error));
            }
            Err(NoPattern::Failed(_)) => return,
        };
        self.unproven = Some(why.clone());

        let Some(up_to) = given.or_else(|| affordable(question, up_to)) else {
            return;
        };
        let Ok(guessed) = question.guess(up_to) else {
            return;
        };
        self.guessed = guessed;
        self.examined = Some(up_to);
        self.lines.push(why);
        self.lines.push(match guessed {
            Some(guess) => format!("a guess from the heaps up to {up_to}, not proven: {guess}"),
            None => format!("no guess fits the heaps up to {up_to}"),
        });
    }

    pub(super) fn json(&self) -> [(&'static str, String); 3] {
        let json = |pattern: Pattern| {
            json_object([
                ("preperiod", pattern.preperiod.to_string()),
                ("period", pattern.period.to_string()),
                ("step", pattern.step.to_string()),
            ])
        };
        let period = self.proven.and_then(Pattern::without_step);
        [
            ("period", or_null(period.map(Period::json))),
            ("pattern", or_null(self.proven.map(json))),
            ("guess", or_null(self.guessed.map(json))),
        ]
    }
}

/// The most heaps, up to `most`, that a guess can wait for, by the moves of the largest. A variable
/// that takes more values as the heap grows is a second heap, so there is then no guess.
fn affordable<G: Rules>(question: &mut Question<'_, G>, most: usize) -> Option<usize> {
    let width = question.sides(2 * FEWEST_HEAPS).ok()?.width();
    (question.sides(4 * FEWEST_HEAPS).ok()?.width() == width).then_some(())?;

    let is_quick = |&up_to: &usize| {
        let Ok(heaps) = question.sides(up_to) else {
            return false;
        };
        let mut left = MOST_WORK / heaps.width() / up_to;
        let state = heaps.state((up_to as i128).min(heaps.last).max(heaps.first), 0);
        let counted = each_option(question.game, &state, question.room(), &mut |_| {
            left = left.saturating_sub(1);
            Ok(left > 0)
        });
        counted.is_ok() && left > 0
    };
    let doubled = |&up_to: &usize| (up_to < most).then(|| most.min(2 * up_to));
    let sizes = std::iter::successors(Some(FEWEST_HEAPS), doubled);
    sizes.take_while(is_quick).last()
}
