//! The printer's option for a reader: the program as one function `solve`, in Rust's own types and arithmetic.
//!
//! The printer walks the same statements. This module has those that are spelled otherwise with no runtime to call, and
//! the function around them. It leaves out each check of the program, so a table comes only with a [`Region`], which
//! says what makes them needless.

mod axes;
mod cells;
mod edges;
mod exact;
mod expressions;
mod formulas;
mod helpers;
mod kinds;
mod literals;
mod loops;
mod moves;
mod passes;
mod recurrence;
mod search;
mod shortcuts;
mod signature;
mod sum;
mod table;
mod turns;
mod values;

use super::formula::Scope;
use super::printer::Printer;
use crate::analyze::affine::Cond;
use crate::check::model::Model;
use crate::check::types::{Int, is_copy};
use crate::plan::Plan;
use crate::plan::region::Region;
use crate::program::{Call, Expr, Stmt};
use crate::shape::{bare, conjuncts, word};
use expressions::{guarded, joined, ours, path};
use kinds::Kinds;
use proc_macro2::{Ident, TokenStream};
use quote::quote;
use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use values::{Fold, Worth};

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
enum Visit {
    /// Note that play reaches it.
    Mark,
    /// Note how much its move takes.
    Take,
}

/// The option, and what it gathers on its way.
pub struct Textbook<'a> {
    method: Method<'a>,
    is_own_copy: &'a dyn Fn(&syn::Type) -> bool,
    worth: Worth,
    fold: Fold,
    /// The type of the names that only literals type.
    literals: Int,
    visit: Cell<Option<Visit>>,
    /// The move that is being printed.
    rule: Cell<Option<usize>>,
    /// What the ends of the loops around a statement keep from being negative.
    ensured: RefCell<Vec<sum::Sum>>,
    /// Whether the innermost of those walks the bits of its mask.
    walks_bits: Cell<bool>,
    /// Whether the table keeps only the levels that moves reach.
    is_rolled: Cell<bool>,
    /// The variables that last for the whole fill, and the items beside `solve`.
    keepers: RefCell<Vec<(Ident, TokenStream)>>,
    helpers: RefCell<BTreeSet<&'static str>>,
}

impl<'a> Textbook<'a> {
    /// `is_own_copy` tells whether a type of the user's is `Copy`.
    pub fn new(
        printer: &Printer<'_>,
        method: Method<'a>,
        is_own_copy: &'a dyn Fn(&syn::Type) -> bool,
    ) -> Self {
        let (model, plan) = (printer.model, printer.plan);
        let worth = Worth::of(model, &|rule| {
            Kinds::of_rule(model, &plan.facts.reading, rule)
        });
        let has_passes = plan
            .program
            .fill
            .as_ref()
            .is_some_and(|fill| fill.passes.is_some());
        let has_shortcuts =
            has_passes && matches!(method, Method::Table(region) if region.is_whole);
        Self {
            method,
            is_own_copy,
            worth,
            fold: Fold::of(model, worth, has_shortcuts, &|name| {
                printer.names.all.contains(name)
            }),
            literals: literals::literal_type(model, &plan.facts.reading),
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

/// A printer that has the option.
pub struct Writer<'p, 'a> {
    printer: &'p Printer<'a>,
    model: &'a Model,
    plan: &'a Plan,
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
    pub(super) fn stmt(&self, stmt: &Stmt, scope: &Scope<'_, '_>) -> Option<TokenStream> {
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
    fn marked_rule(&self, rule: Option<usize>, code: TokenStream) -> TokenStream {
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
    fn mark(&self, key: &str) -> Option<TokenStream> {
        self.printer.remark(&format!("__gd_rule {key}"))
    }

    fn region(&self) -> Option<&'a Region> {
        match self.method {
            Method::Table(region) | Method::Period(region) => Some(region),
            _ => None,
        }
    }

    /// The names that the gain of the move with this index sees, or else a terminal entry.
    fn kinds(&self, rule: Option<usize>) -> Kinds {
        Kinds::of_rule(self.model, &self.plan.facts.reading, rule)
    }

    fn is_copy(&self, ty: &syn::Type) -> bool {
        is_copy(ty, self.is_own_copy)
    }

    /// The name by which our code finds a field or a variable, even where a rule has given its own to something else.
    fn outer(&self, name: &Ident) -> Ident {
        match self.printer.names.is_rebound(name) {
            true => ours(&format!("outer_{}", word(name))),
            false => name.clone(),
        }
    }

    /// That of the variable which holds where the second player is to move.
    fn turn(&self) -> Ident {
        self.outer(&self.model.variables[self.model.variables.len() - 1].name)
    }

    /// The variable that gathers the moves of a position.
    fn gatherer(&self) -> syn::Expr {
        path(
            &self
                .fold
                .start(None)
                .map_or_else(|| ours("best"), |it| it.0),
        )
    }
}
