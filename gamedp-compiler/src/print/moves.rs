//! A move as written: each branch of its target.

use super::formula::Scope;
use super::printer::Printer;
use super::style::{Branches, Score, Then, Within};
use super::tokens::at;
use crate::shape::diverges;
use crate::syntax::tree::Target;
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::Expr;

/// The one position that `target` leads to, if it has no branches, and whether the mover moves again there.
fn only_position(target: &Target) -> Option<(&Expr, bool)> {
    match target {
        Target::Try(inner) => only_position(inner),
        Target::Next(next) if !diverges(next) => Some((next, false)),
        Target::Again(_, next) => Some((next, true)),
        _ => None,
    }
}

impl Printer<'_> {
    pub(super) fn written_move(&self, rule: usize, scope: &Scope<'_, '_>) -> TokenStream {
        let (target, sink) = (&self.model.moves[rule].target, self.sink.get());
        // With a runtime the gain is printed once, however many branches there are.
        let branches = if !self.has_runtime() || sink.folds() && only_position(target).is_some() {
            Branches::Weighed
        } else if self.model.goal.allows_split && sink.is_visitor() || target.has_split() {
            Branches::Delivered
        } else {
            Branches::Stepped
        };
        let within = Within {
            rule,
            tried: false,
            branches,
        };
        self.style()
            .around(self.target(target, within, scope), within)
    }

    /// A move to one position that runs whether or not its `guard` holds.
    pub(super) fn selected_move(
        &self,
        guard: Option<&Expr>,
        rule: usize,
        scope: &Scope<'_, '_>,
    ) -> TokenStream {
        let written = &self.model.moves[rule];
        let Some((next, again)) =
            only_position(&written.target).filter(|_| self.sink.get().folds())
        else {
            return TokenStream::new();
        };
        let within = Within {
            rule,
            tried: written.target.has_try(),
            branches: Branches::Weighed,
        };
        let worth = self.style().arrive(next, again, within, scope, &|value| {
            self.ok(&self.yields(
                Score::Written(written.gain.as_ref()),
                Then::position(value, again),
                scope,
            ))
        });
        let (guard, inlined) = (
            guard.map_or(quote!(true), |guard| self.checked(guard)),
            self.inlined(),
        );
        // A long list loses at most seven moves by that.
        let exit = self.model.goal.exits_early.then(|| {
            let exit = self.exit_if(&quote!(__gd_turns == 0 && __gd_best.is_won()));
            quote!(__gd_turns = (__gd_turns + 1) % 8; #exit)
        });
        quote! {
            __gd_best.add_if(#guard, __gd::formula::attempt(#inlined || { #worth }))?;
            #exit
        }
    }

    fn target(&self, target: &Target, within: Within, scope: &Scope<'_, '_>) -> TokenStream {
        let inner = |target: &Target| self.target(target, within, scope);
        let (style, is_weighed) = (self.style(), within.branches == Branches::Weighed);
        let gain = Score::Written(self.model.moves[within.rule].gain.as_ref());
        match target {
            Target::Try(tried) => self.target(
                tried,
                Within {
                    tried: true,
                    ..within
                },
                scope,
            ),
            Target::If(cond, yes, no) => {
                let [yes, no] = [yes, no].map(|branch| inner(branch));
                self.if_else(cond, yes, Some(no))
            }
            Target::Match(subject, arms) => {
                let (span, subject) = (at(subject), self.head(subject));
                let patterns = arms
                    .iter()
                    .map(|arm| self.pattern(&arm.attrs, &arm.pattern));
                let bodies = arms.iter().map(|arm| inner(&arm.target));
                quote_spanned!(span=> match #subject { #(#patterns => { #bodies })* })
            }
            Target::Block(statements, last) => {
                let last = inner(last);
                quote!({ #(#statements)* #last })
            }
            Target::Split(_, parts) => style.split(parts, within, scope),
            Target::Next(next) if diverges(next) && is_weighed => quote!(#next;),
            Target::Next(next) if diverges(next) => quote!(#next),
            Target::Next(next) | Target::Again(_, next) => {
                let again = matches!(target, Target::Again(..));
                if is_weighed {
                    let weigh =
                        |value: Expr| style.weigh(gain, Then::position(value, again), scope);
                    return style.arrive(next, again, within, scope, &weigh);
                }
                let variant = if again { quote!(Again) } else { quote!(Next) };
                self.step(&variant, &self.next_position(next, again, within), within)
            }
            Target::End(_, value) if is_weighed => {
                style.weigh(gain, Then::End(Score::Written(Some(value))), scope)
            }
            Target::End(_, value) => self.step(&quote!(End), &self.value(Some(value)), within),
        }
    }
}
