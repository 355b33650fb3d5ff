//! Whether the values of a game of one heap can have a proven pattern, and which engine proves it.

use super::heap::{NoHeap, OneHeap, Values};
use crate::analyze::Facts;
use crate::analyze::heap::{BEYOND_SEARCH, Growth, Heap, Regular, growth, regular};
use crate::check::model::Model;
use crate::program::Table;

/// The least heap for which a question looks for a pattern unasked. A fill up to a smaller one takes
/// milliseconds.
const LARGE: i128 = 1 << 20;

/// The theorems beyond plain periods.
pub struct Patterns {
    /// The description that it reads, unless that is the one of [`OneHeap`].
    pub own: Option<Regular>,
    /// The table of an impartial game, whose solver has these theorems. Any other gets a rung above its engines.
    pub values: Option<Values>,
    pub growth: Growth,
    /// The least heap for which it runs unasked, if any.
    pub from: Option<i128>,
}

/// `None` if the methods for one heap find every period that can be proven. An error says what
/// stands in the way of a proof.
pub(super) fn plan(
    model: &Model,
    facts: &Facts,
    variable: &Result<usize, String>,
    (table, heap): (Option<&Table>, &Result<OneHeap, NoHeap>),
) -> Result<Option<Patterns>, String> {
    if let Some(why) = &facts.unreadable {
        return Err(why.explain());
    }
    let index = variable.clone()?;
    if table.is_some_and(|table| table.counts_up(index)) {
        return Err("play counts up; let the state be what is left to take".to_owned());
    }

    let heap = heap.as_ref().ok();
    let grows = |heap: &Heap| heap.ways.iter().any(|way| way.grows);
    let shared = heap.map(|heap| &heap.description).filter(|it| !grows(it));
    let own = shared
        .is_none()
        .then(|| regular(model, index))
        .transpose()?;
    let (description, symbols) = match (&own, shared) {
        (Some(own), _) => (&own.description, &own.symbols),
        (None, Some(shared)) => (shared, &facts.reading.symbols),
        (None, None) => return Ok(None),
    };

    let growth = growth(model, description, symbols)?;
    let has_interval = description.ways.iter().any(|way| way.is_span());
    if own.is_none() && (description.splits || (growth == Growth::Bounded && !has_interval)) {
        return Ok(None);
    }

    let is_declined = table.is_none() && (model.forced.is_some() || model.key.is_some());
    let may_run_ahead =
        facts.reading.calls.forbidden.is_none() && (table.is_some() || heap.is_some());
    let from = match may_run_ahead {
        false => BEYOND_SEARCH,
        _ if description.is_impartial => 0,
        _ => LARGE,
    };
    Ok(Some(Patterns {
        values: Values::of(model.goal).filter(|_| description.is_impartial),
        own,
        growth,
        from: (!is_declined).then_some(from),
    }))
}

impl Patterns {
    /// The slot of a loop in its own description, if it lists the moves of a heap by intervals.
    pub(super) fn slot(&self, rule: usize, qualifier: usize) -> Option<usize> {
        let description = &self.own.as_ref()?.description;
        let is_long =
            |way: &crate::analyze::heap::MovePath| way.rule == Some(rule) && way.is_span();
        let skips = self.values.is_some() && description.ways.iter().any(is_long);
        description.slot(rule, qualifier).filter(|_| skips)
    }
}
