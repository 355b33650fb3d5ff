//! The printer for people: the text of `.plan()`, and the rules as messages and views quote them.

mod formula;
mod reasons;
pub mod rules;
mod table;

pub use reasons::{no_table, unreadable};

use crate::analyze::filter::Filter;
use crate::analyze::heap::Growth;
use crate::check::model::Model;
use crate::plan::heap::Method;
use crate::plan::loops::Loop;
use crate::plan::pattern::Patterns;
use crate::plan::table::Cell;
use crate::plan::{Engine, Plan, Search};
use crate::shape::word;
use crate::show::show;
use crate::syntax::tree::Qualifier;

/// The labels of a plan's lines, in the order that they are shown.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Label {
    Table,
    Order,
    Cost,
    Why,
    Uses,
    Blocked,
}

struct Text {
    title: &'static str,
    lines: Vec<(Label, String)>,
}

impl Text {
    fn new(title: &'static str) -> Self {
        Self {
            title,
            lines: Vec::new(),
        }
    }

    fn add(&mut self, label: Label, line: impl Into<String>) {
        self.lines.push((label, line.into()));
    }

    fn finish(mut self) -> String {
        self.lines.sort_by_key(|&(label, _)| label);
        self.lines.dedup();

        let mut text = self.title.to_owned();
        for (label, line) in self.lines {
            let label = match label {
                Label::Table => "table:",
                Label::Order => "order:",
                Label::Cost => "cost:",
                Label::Why => "why:",
                Label::Uses => "uses:",
                Label::Blocked => "blocked:",
            };
            text += &format!("\n  {label:<9}{line}");
        }
        text
    }
}

/// What `.plan()` shows.
pub fn plan(model: &Model, plan: &Plan) -> String {
    let mut text = match &plan.engine {
        Engine::BottomUp(table) => table::bottom_up(model, plan, table),
        Engine::Search(why) => search(model, &plan.search, &no_table(model, why)),
    };

    for found in &plan.loops {
        for line in shortcuts(model, plan, found) {
            text.add(Label::Uses, line);
        }
    }
    for &field in &plan.prefix_sums {
        let name = word(&model.fields[field].name);
        let line = format!("prefix sums: `sum` over `{name}` takes constant time");
        text.add(Label::Uses, line);
    }
    for &method in plan.heap.iter().flat_map(|heap| &heap.methods) {
        text.add(Label::Uses, heap_method(method));
    }
    if let Ok(Some(patterns @ Patterns { from: Some(_), .. })) = &plan.patterns {
        text.add(Label::Uses, pattern_method(patterns));
    }

    text.finish()
}

/// The ways in which a loop skips values.
fn shortcuts(model: &Model, plan: &Plan, found: &Loop) -> Vec<String> {
    let Qualifier::For(binding) = &model.moves[found.rule].qualifiers[found.qualifier] else {
        return Vec::new();
    };
    let name = show(&binding.pattern);

    let mut lines = Vec::new();
    if found.bounds.is_some() {
        lines.push(format!(
            "clamped loop: `{name}` skips the values for which the move cannot exist"
        ));
    }

    // Vector code has loops of its own, which try every value.
    let runs_rules = plan
        .table()
        .is_none_or(|it| matches!(it.cell, Cell::Checked));
    match found.filter.as_ref().filter(|_| runs_rules) {
        Some(Filter::Bit { mask, is_set, .. }) => lines.push(format!(
            "bit skip: `{name}` goes straight to each {} bit of `{}`",
            if *is_set { "set" } else { "clear" },
            show(mask)
        )),
        Some(Filter::Divisor { of, .. }) => lines.push(format!(
            "divisor skip: the values of `{name}` that do not divide `{}` are passed over in bulk",
            word(of)
        )),
        None => {}
    }
    lines
}

/// What `.plan()` shows if rustc denies a belief.
pub fn fallback(model: &Model, plan: &Plan, why: &str) -> String {
    search(model, &plan.search, why).finish()
}

fn search(model: &Model, search: &Search, why: &str) -> Text {
    let mut text = Text::new("memoized");
    text.add(Label::Why, why);

    match *search {
        Search::Memoized {
            array,
            early_exit,
            prunes,
        } => {
            let table = match &model.key {
                Some(key) => format!("a hash table by `{}`", show(&key.value)),
                None => "a hash table by position".to_owned(),
            };
            text.add(Label::Table, table);
            text.add(Label::Order, "depth first from the position asked about");
            let cost = if prunes {
                "a small multiple of the reachable moves at most, and often far less"
            } else {
                "each reachable position once, with its moves"
            };
            text.add(Label::Cost, cost);

            if array {
                let line = "array table: an array takes over from the hash table once the keys \
                            prove dense";
                text.add(Label::Uses, line);
            }
            if early_exit {
                let line = "early exit: the first winning move settles a position";
                text.add(Label::Uses, line);
            }
            if prunes {
                let line = "pruning: alpha-beta with learned move ordering runs in turns with the \
                            plain search, and the one that is ahead gets most of the time";
                text.add(Label::Uses, line);
            }
        }
        Search::Retrograde => {
            let table = "a number for every reachable position, with the moves that lead to it";
            let order =
                "retrograde analysis: backward from the decided positions, nearest the end first";
            text.add(Label::Table, table);
            text.add(Label::Order, order);
            text.add(Label::Cost, "linear in the reachable moves");
        }
    }
    text
}

fn pattern_method(patterns: &Patterns) -> &'static str {
    match (patterns.growth, patterns.values, &patterns.own) {
        (Growth::AllBut, ..) => {
            "pattern search: if the banned takes are a finite set, a proven period with a step \
             answers any larger heap"
        }
        (Growth::Bounded, Some(_), None) => {
            "closed form: if the takes are one interval, a formula answers any large heap"
        }
        _ => {
            "pattern search: the takes are a finite set, so a proven period answers any larger \
             heap, also where scores rise by a step"
        }
    }
}

fn heap_method(method: Method) -> &'static str {
    match method {
        Method::Table => {
            "table of heaps: replaces the search when the inputs make every move leave smaller \
             heaps"
        }
        Method::Period => {
            "period search: if the takes are a finite set, a proven period answers any larger heap"
        }
        Method::Sieve => {
            "sieve: the lost heaps, a bit each, are shifted by each take to give the won ones"
        }
        Method::SparseMex => {
            "sparse mex: half the splits by symmetry, and only those with a rare value where \
             values are sparse"
        }
        Method::NarrowCells => "narrow cells: a byte per heap, widened when a value needs it",
        Method::SlidingWindow => {
            "sliding window: a long interval of takes is counted as it moves, and not read again for \
             each heap"
        }
    }
}
