//! Why an engine or an optimisation is not used, and what would change that.

use crate::analyze::geometry::{Unbounded, Unordered};
use crate::analyze::{Unreadable, beliefs};
use crate::check::model::Model;
use crate::goals::Goal;
use crate::plan::Plan;
use crate::plan::heap::{NoHeap, Values};
use crate::plan::table::{Blocked, MOST_VARIABLES, NoTable};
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
pub fn no_heap(plan: &Plan) -> String {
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

pub(super) fn blocked(model: &Model, plan: &Plan, blocked: &Blocked) -> String {
    match blocked {
        Blocked::Vector(why) => format!("no SIMD, because {}", why),
        Blocked::SlidingWindow { rule, why } => {
            let name = model.moves[*rule].label();
            format!("no sliding window for `{name}`, because {why}")
        }
        Blocked::OneHeap => {
            let why = no_heap(plan);
            format!("no period search, sieve or sparse mex, because {why}")
        }
    }
}

fn unreadable(why: &Unreadable) -> String {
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
