//! How each `for` of the moves is run: its variable's type, and the values that it skips.

use super::heap::OneHeap;
use super::pattern::Patterns;
use crate::analyze::Facts;
use crate::analyze::affine::{Affine, Cond, Sym};
use crate::analyze::clamp::Clamp;
use crate::analyze::filter::{Filter, filter};
use crate::analyze::symbols::{Def, Symbols};
use crate::check::model::Model;

#[derive(Default)]
pub struct Loop {
    pub rule: usize,
    pub qualifier: usize,
    /// A type for the variable, where Rust's choice of `i32` would be too small.
    pub ty: Option<&'static str>,
    /// Whether its range is open, or so long that it might as well be.
    pub open: bool,
    /// Whether it is known to run over integers of at most 64 bits.
    pub is_integer: bool,
    pub bounds: Option<Bounds>,
    /// Its slot in the description of a one-heap game, whose methods may skip values.
    pub heap_slot: Option<usize>,
    /// The values that its first guard lets through.
    pub filter: Option<Filter>,
}

/// The values for which a loop's move can exist.
pub struct Bounds {
    pub first: Option<Affine>,
    pub last: Option<Affine>,
    /// What has to be tested before the bounds are used.
    pub valid: Option<Cond>,
    /// Whether computing them runs a copy of the user's code.
    pub runs_code: bool,
    pub(super) unrolled: bool,
}

impl Loop {
    /// Whether it needs a counter that can be moved and that reports overflow, in place of
    /// Rust's `for`.
    pub fn is_stepped(&self) -> bool {
        self.open || self.bounds.is_some() || self.heap_slot.is_some() || self.filter.is_some()
    }
}

/// `patterns` is that engine if it has a description of its own, which then numbers the slots.
pub(super) fn plan(
    model: &Model,
    facts: &Facts,
    heap: Option<&OneHeap>,
    patterns: Option<&Patterns>,
) -> Vec<Loop> {
    let slot = |clamp: &Clamp| match patterns {
        Some(patterns) => patterns.slot(clamp.rule, clamp.qualifier),
        None => heap?.description.slot(clamp.rule, clamp.qualifier),
    };
    let plan_loop = |clamp: &Clamp| Loop {
        rule: clamp.rule,
        qualifier: clamp.qualifier,
        ty: clamp.ty,
        open: clamp.open,
        is_integer: clamp.is_integer && facts.unreadable.is_none(),
        bounds: clamp.cuts().then(|| bounds(facts, clamp)),
        heap_slot: slot(clamp),
        filter: filter(&model.moves[clamp.rule], clamp.qualifier)
            .filter(|_| facts.unreadable.is_none() && heap.is_none() && slot(clamp).is_none()),
    };
    facts.clamps.iter().map(plan_loop).collect()
}

fn bounds(facts: &Facts, clamp: &Clamp) -> Bounds {
    let unrolled = facts.unrolled.as_ref().filter(|_| clamp.unrolled);
    let symbols = &unrolled.unwrap_or(&facts.reading).symbols;

    let ends = clamp.first.iter().chain(&clamp.last);
    let mut formulas = ends.chain(clamp.valid.iter().flat_map(Cond::rows));

    Bounds {
        first: clamp.first.clone(),
        last: clamp.last.clone(),
        valid: clamp.valid.clone().filter(|valid| *valid != Cond::TRUE),
        runs_code: formulas.any(|formula| runs_code(symbols, formula)),
        unrolled: clamp.unrolled,
    }
}

/// Whether `formula` has a copy of the user's code in it.
fn runs_code(symbols: &Symbols, formula: &Affine) -> bool {
    let is_copy =
        |sym: Sym| matches!(symbols[sym].def, Def::Code { .. }) && symbols[sym].alias.is_none();
    formula.syms().any(|sym| symbols.uses(sym, &is_copy))
}
