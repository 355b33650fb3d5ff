//! The choice of a method for `solve`, and what the printer gathers while it writes that.

use super::worth::{Fold, Worth};
use crate::analyze::kinds::Kinds;
use crate::analyze::literals::literal_type;
use crate::check::model::Model;
use crate::check::types::Int;
use crate::plan::Plan;
use crate::print::rule_names::RuleNames;
use crate::print::sum::Sum;
use crate::rewrite::listing::region::Region;
use proc_macro2::{Ident, TokenStream};
use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;

/// How `solve` gets the value of a target.
#[derive(Clone, Copy)]
pub enum Method<'a> {
    Recursion,
    Memo,
    /// From what is decided so far, in a game whose play may go on for ever.
    Retrograde,
    Table(&'a Region),
    /// From a table of heaps, which ends once it has a proven period.
    Period(&'a Region),
}

/// What is done with each target, where the moves are not weighed.
#[derive(Clone, Copy)]
pub(super) enum Visit {
    /// Note that play reaches it.
    Mark,
    /// Note how much its move takes.
    Take,
}

/// The option, and what it gathers on its way.
pub struct Textbook<'a> {
    pub(super) method: Method<'a>,
    pub(super) is_own_copy: &'a dyn Fn(&syn::Type) -> bool,
    pub(super) worth: Worth,
    pub(super) fold: Fold,
    /// The type of the names that only literals type.
    pub(super) literals: Int,
    pub(super) visit: Cell<Option<Visit>>,
    /// The move that is being printed.
    pub(super) rule: Cell<Option<usize>>,
    /// What the ends of the loops around a statement keep from being negative.
    pub(super) ensured: RefCell<Vec<Sum>>,
    /// Whether the innermost of those walks the bits of its mask.
    pub(super) walks_bits: Cell<bool>,
    /// Whether the table keeps only the levels that moves reach.
    pub(super) is_rolled: Cell<bool>,
    /// The variables that last for the whole fill, and the items beside `solve`.
    pub(super) keepers: RefCell<Vec<(Ident, TokenStream)>>,
    pub(super) helpers: RefCell<BTreeSet<&'static str>>,
}

impl<'a> Textbook<'a> {
    /// `is_own_copy` tells whether a type of the user's is `Copy`.
    pub fn new(
        model: &Model,
        plan: &Plan,
        names: &RuleNames,
        method: Method<'a>,
        is_own_copy: &'a dyn Fn(&syn::Type) -> bool,
    ) -> Self {
        let worth = Worth::of(model, &|rule| {
            Kinds::of_rule(model, &plan.facts.reading, rule)
        });
        let has_shortcuts =
            plan.program.has_passes() && matches!(method, Method::Table(region) if region.is_whole);
        Self {
            method,
            is_own_copy,
            worth,
            fold: Fold::of(model, worth, has_shortcuts, &|name| {
                names.all.contains(name)
            }),
            literals: literal_type(model, &plan.facts.reading),
            visit: Cell::new(None),
            rule: Cell::new(None),
            ensured: RefCell::default(),
            walks_bits: Cell::new(false),
            is_rolled: Cell::new(false),
            keepers: RefCell::default(),
            helpers: RefCell::default(),
        }
    }
}
