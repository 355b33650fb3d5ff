//! The methods for a game of one heap, which work from a description of all heaps at once.

use crate::analyze::geometry::Geometry;
use crate::analyze::heap::{BEYOND_SEARCH, Growth, Heap, growth};
use crate::analyze::{Facts, Unreadable};
use crate::check::model::Model;
use crate::goals::Goal;
use crate::program::Table;

pub struct OneHeap {
    pub description: Heap,
    pub values: Values,
    pub counts_down: bool,
    /// The least heap that is solved from the description. With `None`, only `period` uses it.
    pub from: Option<i128>,
    /// The methods that can apply. The inputs decide which of them does.
    pub methods: Vec<Method>,
}

/// What is kept for each heap.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Values {
    Outcomes,
    Nimbers,
}

#[derive(Clone, Copy)]
pub enum Method {
    Table,
    Period,
    Sieve,
    SparseMex,
    NarrowCells,
    SlidingWindow,
}

pub enum NoHeap {
    Unreadable(Unreadable),
    /// The methods do not serve the game's goal.
    Goal,
    /// What the analysis could not describe.
    Rules(String),
}

impl NoHeap {
    pub fn explain(&self) -> String {
        match self {
            Self::Unreadable(why) => why.explain(),
            Self::Goal => {
                let served = Goal::list("or", |goal| Values::of(goal).is_some());
                format!("its goal is not {served}")
            }
            Self::Rules(why) => why.clone(),
        }
    }
}

impl Values {
    /// `None` for a goal that the methods do not serve.
    pub fn of(goal: Goal) -> Option<Self> {
        match goal {
            Goal::Outcome => Some(Self::Outcomes),
            Goal::Grundy => Some(Self::Nimbers),
            _ => None,
        }
    }
}

/// The description, with no method chosen yet.
pub(super) fn describe(model: &Model, facts: &mut Facts) -> Result<OneHeap, NoHeap> {
    if let Some(why) = &facts.unreadable {
        return Err(NoHeap::Unreadable(why.clone()));
    }

    Ok(OneHeap {
        values: Values::of(model.goal).ok_or(NoHeap::Goal)?,
        description: facts.heap(model).map_err(NoHeap::Rules)?,
        counts_down: true,
        from: None,
        methods: Vec::new(),
    })
}

/// Whether play counts down the variable with this index, and the rules may run at any value of it.
pub(super) fn runs_at_any_heap(
    index: usize,
    table: Option<&(Table, Geometry)>,
    heap: Option<&OneHeap>,
) -> bool {
    let Some((table, geometry)) = table else {
        return heap.is_some();
    };
    geometry.masks.is_empty() && !table.counts_up(index)
}

impl OneHeap {
    pub(super) fn choose_methods(&mut self, model: &Model, facts: &Facts, table: Option<&Table>) {
        self.counts_down = table.is_none_or(|table| table.order.forms[0][0] > 0);

        let from = match table {
            Some(_) => 0,
            None if model.forced.is_some() || model.key.is_some() => return,
            None if facts.reading.calls.forbidden.is_some() => BEYOND_SEARCH,
            None => 0,
        };
        self.from = Some(from);

        let heap = &self.description;
        let always = from == 0;
        let has_interval = heap.ways.iter().any(|way| way.is_span());
        // Where play counts up the takes are negative, and only the runtime can tell.
        let is_bounded =
            !self.counts_down || growth(model, heap, &facts.reading.symbols) == Ok(Growth::Bounded);
        let methods = [
            (Method::Table, always && table.is_none()),
            (Method::Period, !heap.open && is_bounded),
            (Method::Sieve, always && self.values == Values::Outcomes),
            (Method::SparseMex, always && heap.splits),
            (Method::NarrowCells, always && heap.splits),
            (Method::SlidingWindow, always && has_interval),
        ];
        self.methods = methods
            .into_iter()
            .filter_map(|(method, applies)| applies.then_some(method))
            .collect();
    }
}
