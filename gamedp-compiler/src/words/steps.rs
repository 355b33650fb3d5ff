//! What each step of a derivation says, in the terms of its game.

use super::cost::Cost;
use super::table::order;
use crate::analyze::heap::{Regular, may_be_vast};
use crate::analyze::phrase::Words;
use crate::check::model::Model;
use crate::plan::heap::Method;
use crate::plan::{Plan, Search};
use crate::program::Fill;
use crate::rewrite::Explanation;
use crate::rewrite::listing::region::Region;
use crate::show::show;

pub struct Told {
    pub title: &'static str,
    pub words: String,
    pub cost: String,
}

/// The state's variables, as in "`(i, j)`".
fn state(model: &Model) -> String {
    let names: Vec<String> = model
        .variables
        .iter()
        .map(|it| crate::shape::word(&it.name))
        .collect();
    match &names[..] {
        [only] => format!("`{only}`"),
        names => format!("`({})`", names.join(", ")),
    }
}

/// The moves, as in "`left` and `right`".
fn moves(model: &Model) -> String {
    let mut labels: Vec<String> = model
        .moves
        .iter()
        .map(|rule| format!("`{}`", rule.label()))
        .collect();
    labels.dedup();
    match labels.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => labels.concat(),
    }
}

pub fn recursion(model: &Model) -> Told {
    let repeats = model.forever.map(|_| " A position that comes up again on the same line is a draw, since a winner never has to repeat one.");
    Told {
        title: "Plain recursion",
        words: format!(
            "The rules are a recurrence: the value of {} comes from the values of the positions that {} can lead to.{}",
            state(model),
            moves(model),
            repeats.unwrap_or_default()
        ),
        cost: "One call for each line of play, which is often exponential time, and memory for the longest line.".to_owned(),
    }
}

/// The memo, or for a game whose play may go on for ever, retrograde analysis.
pub fn search(model: &Model, plan: &Plan) -> Told {
    let state = state(model);
    if let Search::Retrograde = plan.search {
        return Told {
            title: "Work back from the endings",
            words: format!(
                "A memo would be wrong here, as a draw by repetition depends on the line that led to it. So each {state} counts as \
                 drawn until its moves decide it, and then the positions that lead to it are looked at again."
            ),
            cost: "Each reachable position once more for each target that is decided, and memory for the reachable moves.".to_owned(),
        };
    }
    let key = model.key.as_ref().map(|key| {
        format!(
            " Positions with the same `{}` share an entry, as `key` says.",
            show(&key.value)
        )
    });
    Told {
        title: "Add a memo",
        words: format!(
            "Many lines of play reach the same {state}, and its value does not depend on the line. So it is worked out once and kept.{}",
            key.unwrap_or_default()
        ),
        cost:
            "Each reachable position once, with its moves, and an entry of a hash table for each."
                .to_owned(),
    }
}

/// What the last step of a game with no listed table adds.
pub fn stop(model: &Model, plan: &Plan) -> String {
    let prunes = matches!(plan.search, Search::Memoized { prunes: true, .. });
    match (&plan.no_table, &plan.search) {
        (_, Search::Retrograde) => String::new(),
        (Some(why), _) => {
            let pruning = if prunes { " The library also prunes this search, by alpha-beta." } else { "" };
            format!(" The derivation stops at the search: {}.{pruning}", why.explain(model))
        }
        (None, _) => " The derivation stops at the search. The library first tries a table, which rests on what only its checks can tell.".to_owned(),
    }
}

pub fn table(model: &Model, plan: &Plan, region: &Region) -> Told {
    let order = plan
        .program
        .fill
        .as_ref()
        .map(|fill| order(&words(model, fill), &fill.table));
    let reach = match region.is_whole {
        true => "",
        false => {
            " A rule may fail at a position that play never reaches, so a first sweep marks those that it does."
        }
    };
    Told {
        title: "Fill a table",
        words: format!(
            "Take the positions {}, and every move leads to an earlier one. So loops in that order find each value ready, with no \
             recursion and no hashing.{reach}",
            order.unwrap_or_default(),
        ),
        cost: cost(model, plan),
    }
}

fn words<'a>(model: &'a Model, fill: &'a Fill) -> Words<'a> {
    Words {
        model,
        symbols: fill.symbols(),
    }
}

/// The time and the memory of the table so far.
pub fn cost(model: &Model, plan: &Plan) -> String {
    let cost = plan
        .program
        .fill
        .as_ref()
        .map(|fill| Cost::of(model, plan, fill).text(""));
    sentence(&cost.unwrap_or_default()) + "."
}

pub fn in_the_library(cost: &str) -> String {
    format!("In the library: {cost} The listing takes longer.")
}

fn sentence(text: &str) -> String {
    let mut letters = text.chars();
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .collect()
}

/// The step of a rewrite that has had these `effects`. If it `is_unseen`, the listing is that of the step before.
pub fn rewrite(
    model: &Model,
    plan: &Plan,
    explanation: &Explanation,
    effects: &[String],
    is_unseen: bool,
) -> Told {
    let mut text = explanation
        .text
        .replace("{moves}", &moves(model))
        .replace("{state}", &state(model));
    if let Some(fill) = &plan.program.fill {
        let (words, forms) = (words(model, fill), &fill.table.order.forms);
        let mut names: Vec<String> = forms
            .iter()
            .map(|form| format!("`{}`", words.coordinate(form)))
            .collect();
        let along = names.pop().unwrap_or_default();
        let row = match names.is_empty() {
            true => "the table".to_owned(),
            false => format!("a row of equal {}", names.join(" and ")),
        };
        text = text
            .replace("{row}", &row)
            .replace("{along}", &along)
            .replace("{order}", &order(&words, &fill.table));
    }
    let unseen = if is_unseen {
        " The library's loops change here, and this listing stays as it was."
    } else {
        ""
    };
    Told {
        title: explanation.title,
        words: sentence(&text.replace("{effect}", &effects.join("; "))) + unseen,
        cost: cost(model, plan),
    }
}

/// What the last step of a game of one heap adds: the library's methods for those that are no rewrites of its loops.
pub fn heap_methods(plan: &Plan) -> String {
    let methods = plan.heap.iter().flat_map(|heap| &heap.methods);
    let methods = methods.filter(|method| !matches!(method, Method::Period | Method::Table));
    let lines = methods.filter_map(|&method| super::heap_method(method).split_once(": "));
    let lines: Vec<String> = lines
        .filter(|it| !plan.program.has(it.0))
        .map(|(name, how)| format!("{name} ({how})"))
        .collect();
    match lines.is_empty() {
        true => String::new(),
        false => format!(" For one heap the library also has: {}.", lines.join("; ")),
    }
}

/// Whether the library looks for a plain period of the game's one heap.
fn has_period(plan: &Plan) -> bool {
    let mut methods = plan.heap.iter().flat_map(|heap| &heap.methods);
    methods.any(|method| matches!(method, Method::Period))
}

/// The step that proves a period, if `region` has what that takes.
pub fn period(model: &Model, plan: &Plan, region: &Region) -> Option<Told> {
    let most = region.largest_take.as_ref()?;
    let is_known = has_period(plan) || matches!(plan.patterns, Ok(Some(_)));
    let (heap, most) = (
        state(model),
        most.as_constant()
            .map_or("`most`".to_owned(), |most| most.to_string()),
    );
    let why = match model.has_split() {
        true => "Once the values have repeated up to twice where they start to, each split of a larger heap has a part that repeats, so \
                 they do for ever (Guy and Smith)."
            .to_owned(),
        false => format!("So once {most} values in a row have come round again, all later ones do."),
    };
    is_known.then(|| Told {
        title: "Stop at the period",
        words: format!("Go back to the plain table. No move takes more than {most} from {heap}, and past that the rules treat all heaps alike. {why}"),
        cost: "The time and the memory depend on where the values start to repeat and on their period, and not on the heap.".to_owned(),
    })
}

/// The step for a pattern that only the library proves, if it looks for one.
pub fn pattern(model: &Model, plan: &Plan) -> Option<Told> {
    // A search that the rules show to be in vain is no step toward the solver.
    let is_of_use =
        |own: &Regular| may_be_vast(&own.description, &own.symbols, &plan.facts.reading);
    let effect = match &plan.patterns {
        Ok(Some(patterns)) if patterns.from.is_some() && patterns.own.iter().all(is_of_use) => {
            super::pattern_method(patterns)
        }
        _ => has_period(plan).then(|| super::heap_method(Method::Period))?,
    };
    let heap = model.variable_name(*plan.heap_variable.as_ref().unwrap_or(&0));
    Some(Told {
        title: "Stop at the period",
        words: format!(
            "The library looks for a repeat in the values as `{heap}` grows: {}. It checks the theorem as it runs, and this listing stays as it was.",
            effect.split_once(": ").map_or(effect, |it| it.1)
        ),
        cost: "In the library, once a pattern is proven, constant time for any heap.".to_owned(),
    })
}
