//! What a move yields as a value of the runtime's, and how it joins the position's best.

use super::formula::Scope;
use super::printer::Printer;
use super::style::{Runtime, Score, Then, Values};
use super::tokens::at;
use crate::analyze::affine::Affine;
use crate::goals::{Ending, Turn};
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::Expr;

impl Values for Runtime<'_, '_> {
    fn weigh(&self, gain: Score<'_>, then: Then<'_>, scope: &Scope<'_, '_>) -> TokenStream {
        let worth = self.yields(gain, then, scope);
        match gain {
            _ if scope.window => quote!(return __gd::Ok(__gd::Some(#worth));),
            // A shortcut runs in a closure of its own, and so cannot end the cell.
            Score::Formula(_) => quote!(__gd_best.add(#worth);),
            Score::Written(_) => self.add(&worth),
        }
    }
}

impl Printer<'_> {
    /// A terminal value, the value of `end`, or a gain, as a value of the goal.
    pub(super) fn value(&self, expr: Option<&Expr>) -> TokenStream {
        match (expr, self.model.goal.ending) {
            (None, _) | (_, Ending::Fixed) => {
                let ty = self.value_type();
                quote!(<#ty as __gd::goal::Worth>::STUCK)
            }
            (Some(expr), Ending::Outcome) => {
                let value = self.checked(expr);
                quote_spanned!(at(expr)=> __gd::exact::Ending(#value).outcome())
            }
            (Some(expr), Ending::Score) => {
                let wide = self.wide(expr);
                let score = self.tried(quote!(__gd::exact::fit::<__gd::i64>(#wide)), expr);
                match self.mover_minimises() {
                    Some(minimises) => {
                        self.tried(quote!(__gd::exact::for_mover(#score, #minimises)), expr)
                    }
                    None => score,
                }
            }
            (Some(expr), Ending::Pair) => self.through(expr, &|expr| {
                let score = match expr {
                    Expr::Tuple(pair) if pair.elems.len() == 2 => {
                        let parts = pair.elems.iter().map(|part| self.wide(part));
                        quote!((#(#parts),*))
                    }
                    _ => self.operand(expr),
                };
                self.tried(
                    quote_spanned!(at(expr)=> __gd::arith::Score::score(#score)),
                    expr,
                )
            }),
        }
    }

    /// With a common score, whether the mover wants it low.
    pub fn mover_minimises(&self) -> Option<TokenStream> {
        let first = *self.model.minimises()?.first()?;
        Some(match self.model.turn().map(|index| self.variable(index)) {
            Some(second_moves) if first => quote!(!#second_moves),
            Some(second_moves) => second_moves,
            None => quote!(#first),
        })
    }

    /// A gain for both players.
    pub(super) fn gain(&self, expr: Option<&Expr>) -> TokenStream {
        match (
            expr.map(|expr| self.value(Some(expr))),
            self.model.goal.ending,
        ) {
            (Some(value), Ending::Pair) => value,
            (Some(value), Ending::Score) => {
                quote!(<__gd::i64 as __gd::goal::Value>::scores(#value))
            }
            _ => quote!(__gd::goal::NO_GAIN),
        }
    }

    /// A score in formulas, as a value of the goal.
    fn scored(&self, score: &[Affine; 2], scope: &Scope<'_, '_>) -> TokenStream {
        let [mover, opponent] = score.each_ref().map(|part| scope.affine(part));
        match self.model.goal.ending {
            Ending::Score => quote!(__gd::exact::fit::<__gd::i64>(#mover)?),
            _ => {
                let value = self.value_type();
                quote!(<#value as __gd::goal::Value>::scored(__gd::formula::scores(#mover, #opponent)?))
            }
        }
    }

    /// What a move with this gain yields.
    pub(super) fn yields(
        &self,
        gain: Score<'_>,
        then: Then<'_>,
        scope: &Scope<'_, '_>,
    ) -> TokenStream {
        let code = |score: Score<'_>| match score {
            Score::Written(expr) => self.value(expr),
            Score::Formula(parts) => self.scored(parts, scope),
        };
        let (next, passes) = match then {
            Then::Pass(next) => (quote!(#next), true),
            Then::Again(next) => (quote!(#next), false),
            Then::End(value) => (code(value), false),
        };
        let is_nothing =
            matches!(gain, Score::Formula(parts) if *parts == <[Affine; 2]>::default());
        match (self.model.goal.scores() && (passes || !is_nothing)).then(|| code(gain)) {
            Some(gain) if passes => quote!(__gd::goal::minus(#gain, #next)?),
            Some(gain) => quote!(__gd::goal::plus(#gain, #next)?),
            None if passes && self.model.goal.turn == Turn::Not => quote!(!#next),
            None => next,
        }
    }

    /// Adds a move that yields `worth` to the position's best.
    pub(super) fn add(&self, worth: &TokenStream) -> TokenStream {
        if self.model.goal.exits_early {
            self.exit_if(&quote!(__gd_best.add(#worth)))
        } else {
            quote!(__gd_best.add(#worth);)
        }
    }

    /// Returns the position's best if the other moves no longer matter, as `is_settled` says.
    pub(super) fn exit_if(&self, is_settled: &TokenStream) -> TokenStream {
        quote!(if #is_settled { return __gd::Ok(__gd_best.finish()); })
    }
}
