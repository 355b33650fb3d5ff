//! The code in which rustc confirms the beliefs of the analysis.
//!
//! It is a copy of the rules that never runs, so every expression has the type that it has in the real ones. Each
//! believed expression tells a `TypeOf` its type there, and the code after the copy asks about those types.

use super::{Emitter, Mode, local, touch, view};
use crate::analyze::beliefs::{Belief, Claim, Stake};
use crate::plan::Plan;
use crate::show::show;
use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;
use syn::Expr;

/// The state of the copy while it is written.
#[derive(Default)]
pub(super) struct DeadCopy {
    /// How many `TypeOf`s it has.
    types: usize,
    /// For each believed expression in it, the index of the belief and the test.
    tests: Vec<(usize, TokenStream)>,
}

impl Emitter<'_> {
    /// The method `__doubts`, if there are beliefs.
    pub(super) fn doubts(&self, plan: &Plan<'_>) -> Option<TokenStream> {
        let beliefs = &self.facts.beliefs;
        beliefs.first()?;
        let in_rules = |belief: &Belief| {
            !matches!(
                belief.claim,
                Claim::Primitive(..) | Claim::SliceType(_) | Claim::WidePointers
            )
        };
        let rules = beliefs.iter().any(in_rules).then(|| self.dead_copy());
        let copy = self.dead.take();
        let types = (0..copy.types).map(|index| local("type", index));

        let first_denial = |stake: Stake| {
            let own = beliefs
                .iter()
                .enumerate()
                .filter(|(_, belief)| belief.stake == stake);
            let denials = own.map(|(index, belief)| {
                let holds = self.holds(
                    belief,
                    copy.tests
                        .iter()
                        .filter(|test| test.0 == index)
                        .map(|test| &test.1),
                );
                let text = plan.doubted(self.model, &belief.denial());
                quote!(if !#holds { __gd::Some(#text) } else)
            });
            quote!(#(#denials)* { __gd::None })
        };
        let facts = first_denial(Stake::Facts);
        let calls = first_denial(Stake::Calls);
        Some(quote! {
            #[doc(hidden)]
            #[inline(always)]
            fn __doubts<__GdVisitor: __gd::Visitor<Self>>(&self) -> __gd::Doubts {
                #(let #types = __gd::belief::TypeOf::new();)*
                #rules
                let __gd_facts = #facts;
                let __gd_calls = #calls;
                __gd::Doubts { facts: __gd_facts, calls: __gd_calls }
            }
        })
    }

    /// Whether `belief` holds, given the tests of its expression. One that the copy does not test is denied.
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
        self.in_mode(Mode::Confirm, || {
            let fields = self.bind_fields();
            let variables = self
                .model
                .variables
                .iter()
                .enumerate()
                .map(|(index, variable)| {
                    let range = variable
                        .range
                        .as_ref()
                        .filter(|_| variable.shape.small().is_some());
                    let range = range.map(|range| self.ends(variable, range)).into_iter();
                    let view = view(
                        &variable.name,
                        &variable.ty,
                        &variable.shape,
                        &self.variable(index),
                    );
                    let touch = touch([&variable.name]);
                    quote!(#(let _ = #range;)* #view #touch)
                });
            let variables: TokenStream = variables.collect();
            let rules = self.position_rules();
            quote! {
                __gd::belief::unused(|__gd_state: &Self::State, __gd_visitor: &mut __GdVisitor| {
                    #fields
                    #variables
                    #rules
                    __gd::Ok(())
                });
            }
        })
    }

    /// The beliefs about `expr` that the copy has to test, each with its index.
    fn claims(&self, expr: &Expr) -> Vec<(usize, &Claim)> {
        if self.mode.get() != Mode::Confirm {
            return Vec::new();
        }
        let text = show(expr);
        let beliefs = self
            .facts
            .beliefs
            .iter()
            .enumerate()
            .filter(|(_, belief)| belief.text == text);
        beliefs
            .map(|(index, belief)| (index, &belief.claim))
            .collect()
    }

    fn type_of(&self) -> Ident {
        let mut copy = self.dead.borrow_mut();
        copy.types += 1;
        local("type", copy.types - 1)
    }

    fn test(&self, belief: usize, test: TokenStream) {
        self.dead.borrow_mut().tests.push((belief, test));
    }

    /// Whether the copy has to test the types of the operands of `expr`.
    pub(super) fn has_tested_operands(&self, expr: &Expr) -> bool {
        self.claims(expr)
            .iter()
            .any(|(_, claim)| matches!(claim, Claim::Integers | Claim::Operator))
    }

    /// `value`, which is an operand or the iterable of the believed `expr`, with its type tested.
    pub(super) fn tested(&self, expr: &Expr, iterated: bool, value: TokenStream) -> TokenStream {
        self.claims(expr)
            .into_iter()
            .fold(value, |value, (belief, claim)| {
                let question = match (claim, iterated) {
                    (Claim::Integers, false) => quote!(is_integer),
                    (Claim::Operator, false) | (Claim::Iterable, true) => quote!(is_standard),
                    _ => return value,
                };
                let ty = self.type_of();
                self.test(belief, quote!(#ty.#question()));
                quote!(#ty.value(&(#value)))
            })
    }

    /// Statements that test the call or the indexing `expr`. They repeat its parts, in a branch that is never left.
    pub(super) fn probes(&self, expr: &Expr) -> Option<TokenStream> {
        let plain = |part: &Expr| self.formula_code(part);
        let probes = self.claims(expr).into_iter().filter_map(|(belief, claim)| match (claim, expr) {
            (Claim::Slice, Expr::Index(index)) => {
                let (base, at) = (self.type_of(), self.type_of());
                self.test(belief, quote!(#base.is_slice() && #at.is_standard()));
                let (items, index) = (plain(&index.expr), plain(&index.index));
                Some(quote!(#base.note(&(#items)); #at.note(&(#index));))
            }
            (Claim::Function(start, end), Expr::Call(call)) => {
                let ty = self.type_of();
                self.test(belief, quote!(#ty.is_named(#start, #end)));
                let callee = &call.func;
                let arguments = call.args.iter().map(plain);
                Some(quote!(let __gd_callee = #callee; #ty.note(&__gd_callee); let _ = __gd_callee(#(#arguments),*);))
            }
            (Claim::Method(families), Expr::MethodCall(call)) => {
                let (receiver, result) = (self.type_of(), self.type_of());
                let families = families.iter().map(|family| Ident::new(family, Span::call_site()));
                self.test(belief, quote!(#receiver.owns(#(__gd::belief::#families)|*, #result.is_unclaimed())));
                let (value, method) = (plain(&call.receiver), &call.method);
                let names: Vec<Ident> = (0..call.args.len()).map(|index| local("argument", index)).collect();
                let arguments = call.args.iter().map(plain);
                let turbofish = &call.turbofish;
                Some(quote! {
                    match (&(#value), #(#arguments,)*) {
                        (__gd_receiver, #(#names,)*) => {
                            use __gd::belief::markers::*;
                            #result.note(&(*#receiver.boxed(__gd_receiver)).#method #turbofish(#(#names),*));
                        }
                    }
                })
            }
            _ => None,
        });
        let probes: Vec<TokenStream> = probes.collect();
        (!probes.is_empty()).then(|| quote!({ #(if false { #probes __gd::belief::never() })* }))
    }
}
