//! The statements that are spelled otherwise for a reader, and what all parts of `solve` ask of the printer.

use super::option::{Method, Textbook};
use super::worth::Fold;
use crate::analyze::affine::Cond;
use crate::analyze::kinds::Kinds;
use crate::check::model::Model;
use crate::check::types::is_copy;
use crate::plan::Plan;
use crate::print::expressions::{guarded, joined, ours, path};
use crate::print::formula::Scope;
use crate::print::printer::Printer;
use crate::program::{Call, Expr, Stmt};
use crate::rewrite::listing::region::Region;
use crate::shape::{bare, conjuncts, word};
use proc_macro2::{Ident, TokenStream};
use quote::quote;

/// A printer that has the option.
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
    /// The code for `stmt`, unless that is the same with a runtime.
    pub fn stmt(&self, stmt: &Stmt, scope: &Scope<'_, '_>) -> Option<TokenStream> {
        let block = |block: &[Stmt]| self.printer.block(block, scope);
        Some(match stmt {
            Stmt::Rule(rule, body) => self.rule(*rule, body, scope),
            Stmt::ForEach(found) => self.for_each(found, scope),
            Stmt::Move(rule) => self.written_move(*rule),
            Stmt::MoveIf(guard, rule) => guarded(
                guard.as_ref().map(|it| self.code(it)),
                self.written_move(*rule),
            ),
            Stmt::If(Expr::Tested(cond), yes, _) => {
                let links = conjuncts(bare(cond))
                    .into_iter()
                    .skip(self.walks_bits.get().into());
                guarded(joined(links.map(|link| self.code(link)), "&&"), block(yes))
            }
            Stmt::If(Expr::User(cond), yes, no) if matches!(no.last(), Some(Stmt::Break)) => {
                let (stop, rest) = (self.negation(cond)?, block(yes));
                quote!(if #stop { break; } #rest)
            }
            Stmt::If(Expr::IsWanted, yes, _) => guarded(self.has_parity(), block(yes)),
            Stmt::If(Expr::Holds(cond), yes, _) if *cond == Cond::TRUE => match yes.first() {
                Some(Stmt::Call(Call::SetCoordinate(axis, value))) => {
                    self.at_coordinate(*axis, *value, block(&yes[1..]))
                }
                _ => block(yes),
            },
            Stmt::For { axis, body, .. } => self.coordinate_loop(*axis, body, scope),
            Stmt::Store(cell) => self.store(cell, scope),
            Stmt::Call(Call::Sieve(cell)) => self.sieve(cell, scope),
            Stmt::Attempt(..) | Stmt::Call(_) => quote!(),
            _ => return None,
        })
    }

    /// The statements of a move, under its name.
    fn rule(&self, rule: usize, body: &[Stmt], scope: &Scope<'_, '_>) -> TokenStream {
        self.rule.set(Some(rule));
        let (shortcut, written) = match body {
            [Stmt::Attempt(shortcut, written)] => (self.windows(rule, shortcut), &written[..]),
            body => (None, body),
        };
        let code = shortcut.unwrap_or_else(|| self.printer.block(written, scope));
        let is_bare = !written.iter().any(|stmt| matches!(stmt, Stmt::Bind(_)));
        self.marked_rule(Some(rule), if is_bare { code } else { quote!({ #code }) })
    }

    /// `code`, with the name of its move if the code does not tell, and with the marks that tie it to that.
    pub(super) fn marked_rule(&self, rule: Option<usize>, code: TokenStream) -> TokenStream {
        let Some(rule) = rule.filter(|_| !code.is_empty()) else {
            return code;
        };
        let is_needed =
            self.model.moves.len() > 1 && (self.fold != Fold::Named || self.visit.get().is_some());
        let name = self.model.moves[rule].name.as_ref().filter(|_| is_needed);
        let name = name.and_then(|name| self.printer.remark(&word(name)));
        let (start, end) = (self.mark(&format!("rule{rule}")), self.mark(""));
        quote!(#start #name #code #end)
    }

    /// A comment from which the page learns that the next lines belong to the rule with this key.
    pub(super) fn mark(&self, key: &str) -> Option<TokenStream> {
        self.printer.remark(&format!("__gd_rule {key}"))
    }

    pub(super) fn region(&self) -> Option<&'a Region> {
        match self.method {
            Method::Table(region) | Method::Period(region) => Some(region),
            _ => None,
        }
    }

    /// The names that the gain of the move with this index sees, or else a terminal entry.
    pub(super) fn kinds(&self, rule: Option<usize>) -> Kinds {
        Kinds::of_rule(self.model, &self.plan.facts.reading, rule)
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

    /// The variable that gathers the moves of a position.
    pub(super) fn gatherer(&self) -> syn::Expr {
        path(
            &self
                .fold
                .start(None)
                .map_or_else(|| ours("best"), |it| it.0),
        )
    }
}
