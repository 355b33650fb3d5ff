//! The tests of an assumed expression, in the copy of the rules that never runs.
//!
//! Each such expression tells a `TypeOf` its type there, and the code after the copy asks about those
//! types.

use super::printer::{Printer, Sink};
use super::tokens::local;
use crate::analyze::beliefs::Claim;
use crate::show::show;
use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;
use syn::{Expr, ExprMethodCall};

impl Printer<'_> {
    /// The beliefs about `expr` that the copy has to test, each with its index.
    fn claims(&self, expr: &Expr) -> Vec<(usize, &Claim)> {
        if self.sink.get() != Sink::Confirm {
            return Vec::new();
        }
        let text = show(expr);
        let beliefs = self
            .plan
            .preconditions
            .beliefs
            .iter()
            .enumerate()
            .filter(|(_, belief)| belief.text == text);
        beliefs
            .map(|(index, belief)| (index, &belief.claim))
            .collect()
    }

    fn type_of(&self) -> Ident {
        let mut copy = self.probes.borrow_mut();
        copy.types += 1;
        local("type", copy.types - 1)
    }

    fn test(&self, belief: usize, test: TokenStream) {
        self.probes.borrow_mut().tests.push((belief, test));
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

    /// Statements that test the call or the indexing `expr`. They repeat its parts, in a branch
    /// that is never left.
    pub(super) fn probes(&self, expr: &Expr) -> Option<TokenStream> {
        let claims = self.claims(expr).into_iter();
        let probes: Vec<TokenStream> = claims
            .filter_map(|(belief, claim)| self.probe(belief, claim, expr))
            .collect();
        (!probes.is_empty()).then(|| quote!({ #(if false { #probes __gd::belief::never() })* }))
    }

    fn probe(&self, belief: usize, claim: &Claim, expr: &Expr) -> Option<TokenStream> {
        match (claim, expr) {
            (Claim::Slice, Expr::Index(index)) => {
                let base = self.type_of();
                let at = self.type_of();
                self.test(belief, quote!(#base.is_slice() && #at.is_standard()));

                let items = self.formula_code(&index.expr);
                let index = self.formula_code(&index.index);
                Some(quote!(#base.note(&(#items)); #at.note(&(#index));))
            }
            (Claim::Function(start, end), Expr::Call(call)) => {
                let ty = self.type_of();
                self.test(belief, quote!(#ty.is_named(#start, #end)));

                let callee = &call.func;
                let arguments = call.args.iter().map(|part| self.formula_code(part));
                Some(quote! {
                    let __gd_callee = #callee;
                    #ty.note(&__gd_callee);
                    let _ = __gd_callee(#(#arguments),*);
                })
            }
            (Claim::Method(families), Expr::MethodCall(call)) => {
                Some(self.probe_method(belief, families, call))
            }
            (Claim::Quantifier, Expr::MethodCall(call)) => {
                Some(self.probe_quantifier(belief, call))
            }
            _ => None,
        }
    }

    /// The closure stays in the call, which gives it its type.
    fn probe_quantifier(&self, belief: usize, call: &ExprMethodCall) -> TokenStream {
        let result = self.type_of();
        self.test(belief, quote!(#result.is_unclaimed()));

        let iterator = self.formula_code(&call.receiver);
        let method = &call.method;
        let closure = &call.args;
        quote! {
            match &(#iterator) {
                __gd_receiver => {
                    use __gd::belief::Quantifiers as _;
                    let __gd_iterator = __gd::belief::TypeOf::new();
                    #result.note(&__gd_iterator.value(__gd_receiver).#method(#closure));
                }
            }
        }
    }

    fn probe_method(&self, belief: usize, families: &[&str], call: &ExprMethodCall) -> TokenStream {
        let receiver = self.type_of();
        let result = self.type_of();
        let families = families
            .iter()
            .map(|family| Ident::new(family, Span::call_site()));
        let test = quote!(#receiver.owns(#(__gd::belief::#families)|*, #result.is_unclaimed()));
        self.test(belief, test);

        let value = self.formula_code(&call.receiver);
        let method = &call.method;
        let turbofish = &call.turbofish;
        let arguments = call.args.iter().map(|part| self.formula_code(part));
        let names: Vec<Ident> = (0..call.args.len())
            .map(|index| local("argument", index))
            .collect();
        let repeated = quote!((*#receiver.boxed(__gd_receiver)).#method #turbofish(#(#names),*));

        quote! {
            match (&(#value), #(#arguments,)*) {
                (__gd_receiver, #(#names,)*) => {
                    use __gd::belief::markers::*;
                    #result.note(&#repeated);
                }
            }
        }
    }
}
