//! The rules at one position: the terminal entries, the moves, and the value that those give.

use super::snippets::{guarded, names};
use super::writer::Writer;
use crate::print::expressions::{joined, opposite, ours, tail};
use crate::print::formula::Scope;
use crate::print::style::Score;
use crate::program::{Expr, Reduce, Stmt};
use crate::shape::binds_names;
use proc_macro2::TokenStream;
use quote::quote;

pub(super) struct Recurrence {
    /// Each terminal entry: the `let`s before it, its condition, its mark and its value.
    endings: Vec<(TokenStream, syn::Expr, Option<TokenStream>, syn::Expr)>,
    pub moves: TokenStream,
    /// What marks the statement that has `value`, if that may be the one for a position with no move.
    pub stuck_mark: Option<TokenStream>,
    pub value: syn::Expr,
}

impl Writer<'_, '_> {
    pub(super) fn recurrence(&self, rules: &[Stmt], scope: &Scope<'_, '_>) -> Recurrence {
        let value = |score: Score<'_>| self.value_code(&self.score(score, scope));
        let (mut endings, mut start) = (Vec::new(), 0);
        let mut stuck = (quote!(), value(Score::Written(None)));
        let mut end = rules.len();
        for (at, stmt) in rules.iter().enumerate() {
            let Stmt::If(cond, over, _) = stmt else {
                continue;
            };
            let (entry, result, bindings) = match (cond, over.split_last()) {
                (_, Some((Stmt::Return(entry, result), bindings))) => {
                    (*entry, Score::Written(result.as_deref()), bindings)
                }
                (Expr::IsStuck, Some((Stmt::Reduce(Reduce::End { value, .. }), bindings))) => {
                    (None, Score::Formula(value), bindings)
                }
                _ => continue,
            };
            match (cond, entry) {
                (Expr::User(cond), Some(entry)) => {
                    let before = self.printer.block(&rules[start..at], scope);
                    endings.push((
                        before,
                        self.code(cond),
                        self.mark(&format!("entry{entry}^")),
                        value(result),
                    ));
                    start = at + 1;
                }
                _ => (stuck, end) = ((self.printer.block(bindings, scope), value(result)), at),
            }
        }

        let moves = self.printer.block(&rules[start..end], scope);
        let gatherer = self
            .fold
            .start(
                (!names(&moves, &ours("options")) && !names(&moves, &ours("seen")))
                    .then_some(self.worth),
            )
            .filter(|_| !self.is_noting() && !self.gathers_row.get());
        let gatherer = gatherer.map(|(name, start)| quote!(let mut #name = #start;));
        let (last, value) = self.finish(&self.gatherer(), stuck);
        let last = (!self.is_noting()).then_some(last);
        Recurrence {
            endings,
            moves: quote!(#gatherer #moves #last),
            stuck_mark: self.model.stuck.as_ref().and_then(|_| self.mark("stuck")),
            value,
        }
    }

    /// The `let`s by which our `code` finds the variables whose names a rule reuses.
    pub(super) fn outer_variables(&self, code: &TokenStream) -> TokenStream {
        let variables = self
            .model
            .variables
            .iter()
            .map(|it| (&it.name, self.outer(&it.name)));
        let hidden = variables.filter(|(name, outer)| outer != *name && names(code, outer));
        hidden
            .map(|(name, outer)| quote!(let #outer = #name;))
            .collect()
    }

    /// The assertion that the position is inside the declared ranges.
    pub(super) fn assert_edges(&self) -> Option<TokenStream> {
        joined(self.edges(&self.own_position(), None), "&&").map(|inside| quote!(assert!(#inside);))
    }
}

impl Recurrence {
    /// The terminal entries, each of which returns.
    pub(super) fn returns(&self) -> TokenStream {
        let endings = self.endings.iter();
        endings
            .map(|(before, cond, mark, value)| quote!(#before if #cond { #mark return #value; }))
            .collect()
    }

    /// The statement that `assign` makes of the position's value. With `is_apart`, no `let` of the rules is in its scope.
    pub(super) fn assigned(
        &self,
        is_apart: bool,
        assign: impl Fn(TokenStream) -> TokenStream,
    ) -> TokenStream {
        let Self {
            moves,
            stuck_mark,
            value,
            ..
        } = self;
        let last = tail(value);
        let mut rest = (quote!(), quote!({ #moves #stuck_mark #last }));
        if self.endings.is_empty() && !is_apart {
            let assignment = assign(quote!(#value));
            return quote!(#moves #stuck_mark #assignment);
        }
        for (before, cond, mark, value) in self.endings.iter().rev() {
            let (value, (lets, other)) = (tail(value), rest);
            let other = if lets.is_empty() {
                other
            } else {
                quote!({ #lets #other })
            };
            rest = (
                before.clone(),
                quote!(if #cond { #mark #value } else #other),
            );
        }
        match rest {
            (lets, whole) if is_apart && !lets.is_empty() => assign(quote!({ #lets #whole })),
            (lets, whole) => {
                let assignment = assign(whole);
                quote!(#lets #assignment)
            }
        }
    }

    /// The moves, where the game is not over.
    pub(super) fn while_open(&self) -> TokenStream {
        self.endings
            .iter()
            .rfold(self.moves.clone(), |rest, (before, cond, ..)| {
                let rest = match binds_names(cond) {
                    true => quote!(if #cond {} else { #rest }),
                    false => guarded(Some(opposite(cond, true)), rest),
                };
                quote!(#before #rest)
            })
    }
}
