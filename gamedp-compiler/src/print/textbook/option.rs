//! The choice of a method for `solve`, and what the printer gathers while it writes that.

use super::worth::{Fold, Worth};
use crate::analyze::kinds::Kinds;
use crate::analyze::literals::literal_type;
use crate::check::model::Model;
use crate::check::types::Int;
use crate::plan::Plan;
use crate::print::rule_names::RuleNames;
use crate::program::Running;
use crate::rewrite::listing::region::Region;
use crate::rewrite::listing::{Listing, listing};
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

impl<'a> Method<'a> {
    pub(super) fn region(self) -> Option<&'a Region> {
        match self {
            Self::Table(region) | Self::Period(region) => Some(region),
            _ => None,
        }
    }
}

/// A variable that lasts from one cell to the next.
pub(super) struct Keeper {
    pub name: Ident,
    /// The number of its running best, if it is one.
    pub running: Option<usize>,
    /// What follows its name in its `let`, if it lasts for the whole fill.
    pub start: Option<TokenStream>,
}

/// The option, and what it gathers on its way.
pub struct Textbook<'a> {
    pub(super) method: Method<'a>,
    pub(super) listing: Listing,
    pub(super) is_own_copy: &'a dyn Fn(&syn::Type) -> bool,
    pub(super) worth: Worth,
    pub(super) fold: Fold,
    /// The type of the names that only literals type.
    pub(super) literals: Int,
    /// Whether each cell of the row has a variable for its moves, and the running best that moves join in place of that.
    pub(super) gathers_row: Cell<bool>,
    pub(super) joined: RefCell<Option<Running>>,
    /// The variables of the running bests and the windows, and the items beside `solve`.
    pub(super) keepers: RefCell<Vec<Keeper>>,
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
        let listing = listing(model, &plan.facts, &plan.program, method.region());
        Self {
            method,
            is_own_copy,
            worth,
            fold: Fold::of(model, worth, listing.has_passes, &|name| {
                names.all.contains(name)
            }),
            literals: literal_type(model, &plan.facts.reading),
            listing,
            gathers_row: Cell::new(false),
            joined: RefCell::default(),
            keepers: RefCell::default(),
            helpers: RefCell::default(),
        }
    }
}
