//! The printer for people: the text of `.plan()`, and the rules as messages and views quote them.

mod formula;
mod reasons;
pub mod rules;
mod table;

pub use reasons::{no_heap, no_table};

use crate::check::model::Model;
use crate::plan::heap::Method;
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

    for found in plan.loops.iter().filter(|found| found.bounds.is_some()) {
        if let Qualifier::For(binding) = &model.moves[found.rule].qualifiers[found.qualifier] {
            let name = show(&binding.pattern);
            let line =
                format!("clamped loop: `{name}` skips the values for which the move cannot exist");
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

    text.finish()
}

/// What `.plan()` shows if rustc denies a belief.
pub fn fallback(model: &Model, plan: &Plan, why: &str) -> String {
    search(model, &plan.search, why).finish()
}

fn search(model: &Model, search: &Search, why: &str) -> Text {
    let mut text = Text::new("memoized");
    text.add(Label::Why, why);

    match *search {
        Search::Memoized { array, early_exit } => {
            let table = match &model.key {
                Some(key) => format!("a hash table by `{}`", show(&key.value)),
                None => "a hash table by position".to_owned(),
            };
            text.add(Label::Table, table);
            text.add(Label::Order, "depth first from the position asked about");
            text.add(Label::Cost, "each reachable position once, with its moves");

            if array {
                let line = "array table: an array takes over from the hash table once the keys \
                            prove dense";
                text.add(Label::Uses, line);
            }
            if early_exit {
                let line = "early exit: the first winning move settles a position";
                text.add(Label::Uses, line);
            }
        }
        Search::Retrograde => {
            let table = "a hash table of every reachable position, with the moves that lead to it";
            let order =
                "retrograde analysis: backward from the decided positions, nearest the end first";
            text.add(Label::Table, table);
            text.add(Label::Order, order);
            text.add(Label::Cost, "linear in the reachable moves");
        }
    }
    text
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
            "sliding window: a long interval of takes is counted as it moves, in constant time \
             per heap"
        }
    }
}
