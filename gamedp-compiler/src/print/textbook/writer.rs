//! What all parts of `solve` ask of the printer.

use super::option::Textbook;
use crate::analyze::kinds::Kinds;
use crate::check::model::Model;
use crate::check::types::is_copy;
use crate::plan::Plan;
use crate::print::expressions::ours;
use crate::print::printer::{Printer, Sink};
use crate::rewrite::listing::region::Region;
use crate::shape::word;
use proc_macro2::{Ident, TokenStream};

/// The style of a printer that has the option.
pub struct Writer<'p, 'a> {
    pub(super) printer: &'p Printer<'a>,
    pub(super) model: &'a Model,
    pub(super) plan: &'a Plan,
    textbook: &'p Textbook<'a>,
}

impl<'a> std::ops::Deref for Writer<'_, 'a> {
    type Target = Textbook<'a>;

    fn deref(&self) -> &Textbook<'a> {
        self.textbook
    }
}

impl<'a> Printer<'a> {
    pub fn writer(&self) -> Option<Writer<'_, 'a>> {
        Some(Writer {
            printer: self,
            model: self.model,
            plan: self.plan,
            textbook: self.textbook.as_ref()?,
        })
    }
}

impl<'a> Writer<'_, 'a> {
    pub(super) fn code(&self, expr: &syn::Expr) -> syn::Expr {
        self.printer.code(expr)
    }

    /// Whether the targets are only noted, and the moves not weighed.
    pub(super) fn is_noting(&self) -> bool {
        matches!(self.printer.sink.get(), Sink::Marks | Sink::Takes)
    }

    /// A comment from which the page learns that the next lines belong to the rule with this key.
    pub(super) fn mark(&self, key: &str) -> Option<TokenStream> {
        self.printer.remark(&format!("__gd_rule {key}"))
    }

    pub(super) fn region(&self) -> Option<&'a Region> {
        self.method.region()
    }

    /// The names that the gain of the move with this index sees, or else a terminal entry.
    pub(super) fn kinds(&self, rule: Option<usize>) -> Kinds {
        Kinds::of_rule(self.model, &self.plan.facts.reading, rule)
    }

    /// The same inside its target.
    pub(super) fn target_kinds(&self, rule: usize) -> Kinds {
        self.kinds(Some(rule))
            .inside(&self.model.moves[rule].target)
    }

    pub(super) fn is_copy(&self, ty: &syn::Type) -> bool {
        is_copy(ty, self.is_own_copy)
    }

    /// The name by which our code finds a field or a variable, even where a rule has given its own to something else.
    pub(super) fn outer(&self, name: &Ident) -> Ident {
        match self.printer.names.is_rebound(name) {
            true => ours(&format!("outer_{}", word(name))),
            false => name.clone(),
        }
    }

    /// That of the variable which holds where the second player is to move.
    pub(super) fn turn(&self) -> Ident {
        self.outer(&self.model.variables[self.model.variables.len() - 1].name)
    }
}
