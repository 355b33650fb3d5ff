//! The code in which rustc confirms the beliefs of the analysis.
//!
//! It is a copy of the rules that never runs, so every expression has the type that it has in the
//! real ones.

use super::emitter::Emitter;
use crate::analyze::beliefs::{Belief, Claim, Stake};
use crate::lower;
use crate::print::tokens::{local, touch};
use crate::print::{Sink, view};
use crate::words;
use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;

impl Emitter<'_> {
    /// The method `__failed_assumptions`, if there are beliefs.
    pub(super) fn failed_assumptions(&self) -> Option<TokenStream> {
        let beliefs = &self.plan.preconditions.beliefs;
        let is_harmless = self.plan.preconditions.is_harmless;
        (is_harmless || !beliefs.is_empty()).then_some(())?;

        let in_rules = |belief: &Belief| {
            !matches!(
                belief.claim,
                Claim::Primitive(..) | Claim::SliceType(_) | Claim::WidePointers
            )
        };
        let rules = beliefs.iter().any(in_rules).then(|| self.dead_copy());
        let copy = self.probes.take();
        let types = (0..copy.types).map(|index| local("type", index));

        let first_denial = |stake: Stake| {
            let indices = (0..beliefs.len()).filter(|&index| beliefs[index].stake == stake);
            let denials = indices.map(|index| {
                let tests = copy.tests.iter().filter(|(belief, _)| *belief == index);
                let holds = self.holds(&beliefs[index], tests.map(|(_, test)| test));
                let text = match (stake, beliefs[index].denial()) {
                    (Stake::Pattern, why) => why,
                    (Stake::Panics, _) => String::new(),
                    (_, why) => words::fallback(self.model, self.plan, &why),
                };
                quote!(if !#holds { __gd::Some(#text) } else)
            });
            quote!(#(#denials)* { __gd::None })
        };
        let facts = first_denial(Stake::Facts);
        let calls = first_denial(Stake::Calls);
        let pattern = first_denial(Stake::Pattern);
        let panics = if is_harmless {
            first_denial(Stake::Panics)
        } else {
            quote!(__gd::Some(""))
        };

        Some(quote! {
            #[inline(always)]
            fn __failed_assumptions<__GdVisitor: __gd::rules::Visitor<Self>>(&self) -> __gd::rules::FailedAssumptions {
                #(let #types = __gd::belief::TypeOf::new();)*
                #rules
                let __gd_facts = #facts;
                let __gd_calls = #calls;
                let __gd_pattern = #pattern;
                let __gd_panics: __gd::Option<&__gd::primitive::str> = #panics;
                __gd::rules::FailedAssumptions {
                    facts: __gd_facts, calls: __gd_calls, pattern: __gd_pattern, is_harmless: __gd_panics.is_none()
                }
            }
        })
    }

    /// Whether `belief` holds, given the tests of its expression. One that the copy does not test
    /// is denied.
    fn holds<'t>(
        &self,
        belief: &Belief,
        tests: impl Iterator<Item = &'t TokenStream>,
    ) -> TokenStream {
        let tests: Vec<TokenStream> = match &belief.claim {
            Claim::WidePointers => vec![quote!(__gd::belief::WIDE_POINTERS)],
            Claim::Primitive(ty, name) => {
                let primitive = Ident::new(name, Span::call_site());
                vec![quote!(__gd::belief::Same::<#ty, __gd::primitive::#primitive>::NEW.is_same())]
            }
            Claim::SliceType(ty) => vec![quote!(__gd::belief::TypeOf::<#ty>::new().is_slice())],
            _ => tests.cloned().collect(),
        };
        if tests.is_empty() {
            quote!(false)
        } else {
            quote!((#(#tests)&&*))
        }
    }

    fn dead_copy(&self) -> TokenStream {
        self.for_sink(Sink::Confirm, || {
            let fields = self.bind_fields();
            let mut variables = TokenStream::new();
            for (index, variable) in self.model.variables.iter().enumerate() {
                if let (Some(range), Some(_)) = (&variable.range, variable.shape.small()) {
                    let ends = self.ends(variable, range);
                    variables.extend(quote!(let _ = #ends;));
                }
                let place = self.variable(index);
                variables.extend(view(&variable.name, &variable.ty, &variable.shape, &place));
                variables.extend(touch([&variable.name]));
            }
            // No rewrite may change the copy, as the rewrites rest on what it confirms.
            let rules = self.rules(
                &lower::rules(self.model, &self.plan.facts, &|_, _| None),
                Sink::Confirm,
            );

            quote! {
                __gd::belief::unused(|__gd_state: &Self::Position, __gd_visitor: &mut __GdVisitor| {
                    #fields
                    #variables
                    #rules
                });
            }
        })
    }
}
