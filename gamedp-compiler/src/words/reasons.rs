//! Why an engine or an optimisation is not used, and what would change that.

use crate::analyze::geometry::{Unbounded, Unordered};
use crate::analyze::{Unreadable, beliefs};
use crate::check::model::Model;
use crate::goals::Goal;
use crate::plan::Plan;
use crate::plan::heap::{NoHeap, Values};
use crate::plan::table::{Blocked, MOST_VARIABLES, NoTable, Table};
use crate::shape::word;
use crate::show::show;

pub fn no_table(model: &Model, why: &NoTable) -> String {
    match why {
        NoTable::Unreadable(why) => unreadable(why),
        NoTable::Declined => "the rules ask for it with `plan`".to_owned(),
        NoTable::Cycles => "`forever` allows cycles, so the positions have no order".to_owned(),
        NoTable::Key => "`key` merges positions, which a table in order cannot; a state without \
                         the spare variables needs no key"
            .to_owned(),
        NoTable::Type(index) => format!(
            "`{}: {}` is not spelled as `bool` or an integer type of at most 64 bits, which a \
             table needs",
            word(&model.variables[*index].name),
            show(&model.variables[*index].ty),
        ),
        NoTable::TooManyVariables => format!("a table has at most {MOST_VARIABLES} variables"),
        NoTable::TooLarge => "the rules are too large to analyse in full".to_owned(),
        NoTable::Unordered(why) => unordered(model, why),
        NoTable::Call(call) => beliefs::unreachable_call(call),
        NoTable::Unbounded(Unbounded { variable, above }) => {
            let name = word(&model.variables[*variable].name);
            let side = if *above { "above" } else { "below" };
            format!(
                "nothing bounds `{name}` from {side}, so a table has no size; declare a range, \
                 as in `{name} in 0..=100`"
            )
        }
    }
}

/// Why the game has no description as one heap, or nothing if it has one.
fn no_heap(plan: &Plan) -> String {
    match &plan.heap {
        Ok(_) => String::new(),
        Err(NoHeap::Unreadable(why)) => unreadable(why),
        Err(NoHeap::Goal) => {
            let served = Goal::list("or", |goal| Values::of(goal).is_some());
            format!("its goal is not {served}")
        }
        Err(NoHeap::Rules(why)) => why.clone(),
    }
}

/// The line for an optimisation that is missed. No spelling makes bits or divisors into arithmetic
/// or an interval, so their games get no advice.
pub(super) fn blocked(
    model: &Model,
    plan: &Plan,
    table: &Table,
    blocked: &Blocked,
) -> Option<String> {
    let filtered = || plan.loops.iter().filter(|found| found.filter.is_some());
    let has_mask = !table.masks.is_empty();
    let is_irregular = has_mask || filtered().next().is_some();

    match blocked {
        Blocked::Vector(why) => {
            let advised = why.rsplit_once("; ").filter(|_| is_irregular);
            let why = advised.map_or(&why[..], |(cause, _advice)| cause);
            Some(format!("no SIMD, because {why}"))
        }
        Blocked::SlidingWindow { rule, why } => {
            let name = model.moves[*rule].label();
            let could_slide = !has_mask && filtered().all(|found| found.rule != *rule);
            could_slide.then(|| format!("no sliding window for `{name}`, because {why}"))
        }
        Blocked::OneHeap => (!is_irregular).then(|| {
            let why = no_heap(plan);
            let period = if plan.patterns.is_ok() {
                ""
            } else {
                "period search, "
            };
            format!("no {period}sieve or sparse mex, because {why}")
        }),
    }
}

pub fn unreadable(why: &Unreadable) -> String {
    match why {
        Unreadable::Ambiguous(name) => {
            format!("a macro and its caller each have a variable `{name}`; rename one")
        }
        Unreadable::Conditional => {
            "a `cfg` inside a rule hides which code there is; put it on a constant".to_owned()
        }
    }
}

fn unordered(model: &Model, why: &Unordered) -> String {
    if let Some(code) = &why.culprit {
        if [" | ", " & ", " ^ ", " << "]
            .iter()
            .any(|op| code.contains(op))
        {
            return unordered_mask(model, code);
        }
        return format!(
            "no fill order can be derived, because `{code}` hides where its move leads; write \
             the target as arithmetic on the state"
        );
    }

    let target = why.rule.map(|rule| show(&model.moves[rule].written));
    format!(
        "no fill order can be derived, because no sum of the variables falls on every move, `{}` \
         included; add a variable that counts down, or a guard that rules out standing still",
        target.unwrap_or_default()
    )
}

/// `code` is a target that is made with bit operators.
fn unordered_mask(model: &Model, code: &str) -> String {
    let needs = "every move sets single bits of it, or every move clears them";
    let has_range = model.variables.iter().any(|it| it.range.is_some());

    if model.goal.exits_early && !has_range && model.forced.is_none() {
        format!(
            "`{code}` is a mask, and a search that stops at the first winning move looks at few \
             masks; `plan: bottom_up` orders one if {needs}"
        )
    } else {
        format!(
            "no fill order can be derived from `{code}`, because a mask orders a table only if \
             {needs}"
        )
    }
}
