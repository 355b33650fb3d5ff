//! The steps from a game's rules to its fast solver: the program as a reader sees it, at first and after each rewrite.

use super::names::{self, Names};
use super::surroundings::Surroundings;
use super::{layout, summary};
use crate::analyze::analyze;
use crate::analyze::beliefs::Stake;
use crate::check::model::Model;
use crate::plan::{Plan, plan};
use crate::print::textbook::{Method, Textbook};
use crate::print::{Options, Printer};
use crate::program::Note;
use crate::rewrite::listing::region::Region;
use crate::rewrite::{self, Context};
use crate::shape::word;
use crate::words::steps::{self, Told};
use std::collections::BTreeSet;

/// The types of the standard library that a step may name with no path.
const COLLECTIONS: [&str; 5] = ["BTreeMap", "BTreeSet", "HashMap", "HashSet", "VecDeque"];

/// One form of a game's solver.
#[doc(hidden)]
#[derive(Clone)]
pub struct Step {
    /// What it does, in a few words.
    pub title: String,
    /// What has changed, and why that is allowed.
    pub words: String,
    /// Its time and memory.
    pub cost: String,
    /// The function `solve`, with comments that tie its lines to the rules.
    pub code: String,
}

/// The way from the rules of a game to its fast solver.
#[doc(hidden)]
pub struct Derivation {
    /// The game's name.
    pub name: String,
    /// The recurrence, as a comment.
    pub recurrence: String,
    /// The solver that a teacher would write.
    pub textbook: Step,
    /// From plain recursion on.
    pub steps: Vec<Step>,
}

struct Deriver<'a> {
    model: &'a Model,
    around: &'a Surroundings,
    is_own_copy: &'a dyn Fn(&syn::Type) -> bool,
    /// With the rewrites so far.
    plan: Plan,
    steps: Vec<Step>,
    /// Whether a rewrite that the listings lack has made the library's cost lower than theirs.
    is_behind: bool,
}

/// The steps of the game whose whole plan is `finished`. `is_own_copy` tells whether a type of the user's is `Copy`.
pub fn derivation(
    model: &Model,
    finished: &Plan,
    around: &Surroundings,
    is_own_copy: &dyn Fn(&syn::Type) -> bool,
) -> syn::Result<Derivation> {
    let plan = plan(model, analyze(model), Some(0), false)?;
    let mut deriver = Deriver {
        model,
        around,
        is_own_copy,
        plan,
        steps: Vec::new(),
        is_behind: false,
    };
    let mut beliefs = finished
        .preconditions
        .beliefs
        .iter()
        .filter(|it| it.stake == Stake::Facts);
    let trusts_facts = beliefs.all(|belief| around.confirms(model, belief));

    let search = if model.forever.is_some() {
        Method::Retrograde
    } else {
        Method::Memo
    };
    deriver.push(steps::recursion(model), Method::Recursion);
    deriver.push(steps::search(model, &deriver.plan), search);
    let mut textbook = deriver.steps[1].clone();

    let mut region = deriver.region().filter(|_| trusts_facts);
    if let Some(region) = &region {
        deriver.push(
            steps::table(model, &deriver.plan, region),
            Method::Table(region),
        );
        if region.is_whole {
            textbook = deriver.steps[2].clone();
        }
    }

    let mut period = None;
    let count = match (trusts_facts, &region) {
        (false, _) => 0,
        (true, None) => rewrite::OF_THE_RULES,
        (true, Some(_)) => rewrite::ALL.len(),
    };
    for index in 0..count {
        if index == rewrite::IN_THE_TEXTBOOK {
            period = region
                .as_ref()
                .and_then(|region| deriver.period(finished, region));
        }
        if !deriver.rewrite(index, finished, &mut region, search)
            || index >= rewrite::IN_THE_TEXTBOOK
        {
            continue;
        }
        // A solver that first has to mark the cells which play reaches is no textbook's, and its memo is.
        textbook.code = match region.as_ref().filter(|region| region.is_whole) {
            Some(region) => deriver.code(Method::Table(region)),
            None => deriver.code(search),
        };
    }

    let last = deriver.steps.len() - 1;
    if region.is_none() {
        deriver.steps[last].words += &steps::stop(model, finished);
    }
    deriver.steps[last].words += &steps::heap_methods(finished);
    let unlisted = || {
        let (told, code) = (
            steps::pattern(model, finished)?,
            deriver.steps[last].code.clone(),
        );
        Some(step(told, code))
    };
    let period = period.or_else(unlisted);
    deriver.steps.extend(period);
    Ok(Derivation {
        name: names::unescape(&word(&model.name)),
        recurrence: names::unescape(&summary::summary(model)),
        textbook,
        steps: deriver.steps,
    })
}

fn step(Told { title, words, cost }: Told, code: String) -> Step {
    Step {
        title: title.to_owned(),
        words: names::unescape(&words),
        cost,
        code,
    }
}

impl Deriver<'_> {
    fn region(&self) -> Option<Region> {
        Region::of(self.model, self.plan.program.fill.as_ref()?)
    }

    fn push(&mut self, told: Told, method: Method<'_>) {
        self.steps.push(step(told, self.code(method)));
    }

    /// Applies the rewrite with this index, and adds its step if it has an effect that lasts.
    fn rewrite(
        &mut self,
        index: usize,
        finished: &Plan,
        region: &mut Option<Region>,
        search: Method<'static>,
    ) -> bool {
        let effects = |plan: &Plan| -> Vec<String> {
            let effect = |note: &Note| match note {
                Note::Applied(_, effect) => Some(effect.clone()),
                Note::Blocked(..) => None,
            };
            plan.program.notes.iter().filter_map(effect).collect()
        };

        let (_, rewrite, explanation) = &rewrite::ALL[index];
        let (before, cost) = (
            effects(&self.plan).len(),
            steps::cost(self.model, &self.plan),
        );
        let context = Context {
            model: self.model,
            facts: &self.plan.facts,
            has_heap: self.plan.heap.is_ok(),
            is_lean: false,
        };
        rewrite(&mut self.plan.program, &context);
        let effects: Vec<String> = effects(&self.plan).into_iter().skip(before).collect();
        if effects.is_empty() || self.plan.program.has_passes() && !finished.program.has_passes() {
            return false;
        }

        let last = self.steps[self.steps.len() - 1].clone();
        // A proof takes most of the time. Where the new coordinates have no plain loops, the listing stays as it was.
        let code = match region {
            None => self.code(search),
            Some(region) if region.is_of(self.plan.program.fill.as_ref()) => {
                self.code(Method::Table(region))
            }
            Some(region) => self.region().map_or(last.code.clone(), |new| {
                *region = new;
                self.code(Method::Table(region))
            }),
        };
        let mut told = steps::rewrite(
            self.model,
            &self.plan,
            explanation,
            &effects,
            code == last.code,
        );
        self.is_behind |= code == last.code && told.cost != cost || code.contains("Window");
        told.cost = match region {
            None => last.cost,
            Some(_) if self.is_behind => steps::in_the_library(&told.cost),
            Some(_) => told.cost,
        };
        self.steps.push(step(told, code));
        true
    }

    /// The step that proves a period of the textbook's table, if the library does and plain code can.
    fn period(&self, finished: &Plan, region: &Region) -> Option<Step> {
        let told = steps::period(self.model, finished, region)?;
        Some(step(told, self.code(Method::Period(region))))
    }

    fn code(&self, method: Method<'_>) -> String {
        let options = Options {
            is_library: false,
            trusts_facts: true,
            has_recurrence: false,
            is_brief: false,
        };
        let mut printer = Printer::new(self.model, &self.plan, options);
        let textbook = Textbook::new(
            self.model,
            &self.plan,
            &printer.names,
            method,
            self.is_own_copy,
        );
        printer.textbook = Some(textbook);
        let [solve, helpers] = printer
            .writer()
            .map(|writer| writer.solve())
            .unwrap_or_default();

        // The helpers have scopes of their own, so their names are in nobody's way.
        let mut names = Names::new(&solve, &printer, self.around);
        names.trusts_prelude = true;
        names.take_imports();
        let parts =
            [solve, helpers].map(|code| names::unescape(&layout::lines(names.shorten(code), 0)));
        let code = parts.join("\n\n").trim_end().to_owned();

        let named: BTreeSet<&str> = crate::show::words(&code).collect();
        let imports: Vec<&str> = COLLECTIONS
            .into_iter()
            .filter(|name| named.contains(name))
            .collect();
        match imports[..] {
            [] => code,
            [only] => format!("use std::collections::{only};\n\n{code}"),
            _ => format!(
                "use std::collections::{{{}}};\n\n{code}",
                imports.join(", ")
            ),
        }
    }
}
