//! The function `solve` around its method: its parameters, the `let`s above `state`, and the running totals.

use super::exact::totals;
use super::option::Method;
use super::snippets::names;
use super::writer::Writer;
use crate::check::model::Field;
use crate::check::types::{Int, Shape};
use crate::print::expressions::ours;
use crate::print::formula::Scope;
use crate::print::printer::Sink;
use crate::print::tokens::tuple;
use crate::shape::word;
use crate::show::show;
use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};
use syn::Type;
use syn::visit_mut::VisitMut;

/// The parts of `solve` that its method decides.
pub(super) struct Body {
    /// The pattern for the position.
    pub position: TokenStream,
    /// What it assumes.
    pub assertions: TokenStream,
    pub statements: TokenStream,
}

impl Writer<'_, '_> {
    /// `solve`, and the items that it needs beside the user's.
    pub fn solve(&self) -> [TokenStream; 2] {
        let scope = &Scope::named(self.printer, &self.listing.symbols);
        let sink = self.region().map_or(Sink::Recursion, |_| Sink::Cell);
        let Body {
            position,
            assertions,
            statements,
        } = self.printer.for_sink(sink, || match self.method {
            Method::Recursion | Method::Memo => self.recursion(scope),
            Method::Retrograde => self.retrograde(scope),
            Method::Table(region) | Method::Period(region) => self.table(region),
        });

        // From the last field back, so that one which nothing needs brings in no other.
        let (mut code, mut assertions, mut inputs) = (statements, Some(assertions), Vec::new());
        for (index, field) in self.model.fields.iter().enumerate().rev() {
            let first = assertions.take_if(|it| {
                names(it, &field.name) && (field.value.is_some() || !self.is_copy(&field.ty))
            });
            code = quote!(#first #code);
            let lets = self.field(index, &code);
            code = quote!(#lets #code);
        }
        let code = quote!(#assertions #code);
        for Field { name, ty, .. } in self.model.fields.iter().filter(|it| it.value.is_none()) {
            let name = if names(&code, name) || word(name).starts_with('_') {
                name.clone()
            } else {
                format_ident!("_{}", word(name))
            };
            let ty = self.written(ty);
            inputs.push(quote!(#name: #ty));
        }

        let meaning = format!(" {}", self.worth.meaning(self.model));
        let (generics, state, value) = (self.generics(), self.state_type(), self.worth.ty());
        let helpers = self.helpers.borrow();
        let helpers = helpers
            .iter()
            .filter_map(|code| code.parse::<TokenStream>().ok());
        let solve = quote! {
            #[doc = #meaning]
            pub fn solve #generics(#(#inputs,)* #position: #state) -> #value { #code }
        };
        [solve, helpers.collect()]
    }

    /// What `code` needs of the field with this index: its value, as the rules see it, and its running totals.
    fn field(&self, index: usize, code: &TokenStream) -> TokenStream {
        let Field {
            name,
            ty,
            value,
            shape,
            hidden,
            ..
        } = &self.model.fields[index];
        let (outer, totals) = (self.outer(name), totals(name));
        let mut lets = TokenStream::new();
        if !hidden && names(code, &totals) {
            let is_wide = matches!(shape, Shape::Slice(item) if **item == Shape::Int(Int::I64));
            let cast = (!is_wide).then(|| quote!(as i64));
            lets.extend(quote! {
                let mut #totals = vec![0; #name.len() + 1];
                for __gd_at in 0..#name.len() { #totals[__gd_at + 1] = #totals[__gd_at] + #name[__gd_at] #cast; }
            });
        }
        if !hidden && outer != *name && names(code, &outer) {
            lets.extend(quote!(let #outer = #name;));
        }
        if lets.is_empty() && !names(code, name) {
            return lets;
        }
        let ty = self.written(ty);
        let value = value.iter().map(|value| quote!(let #name: #ty = #value;));
        let view =
            (!self.is_copy(&self.model.fields[index].ty)).then(|| quote!(let #name = &#name;));
        quote!(#(#value)* #view #lets)
    }

    /// Whether a position borrows from the inputs, so that the lifetimes have to be named.
    fn has_lifetimes(&self) -> bool {
        let types = self.model.variables.iter().map(|it| &it.ty);
        let mut types = types.chain(self.model.key.iter().map(|key| &key.ty));
        types.any(|ty| {
            self.model
                .lifetimes
                .iter()
                .any(|it| show(ty).contains(&it.to_string()))
        })
    }

    pub(super) fn generics(&self) -> Option<TokenStream> {
        let bounded = self.model.lifetimes.iter().map(|longer| {
            let mut shorter = self
                .model
                .outlives
                .iter()
                .filter(|it| it.0 == *longer)
                .map(|it| &it.1)
                .peekable();
            let colon = shorter.peek().map(|_| quote!(:));
            quote!(#longer #colon #(#shorter)+*)
        });
        self.has_lifetimes().then(|| quote!(<#(#bounded),*>))
    }

    /// `ty` without the lifetimes that can be left out.
    pub(super) fn written(&self, ty: &Type) -> TokenStream {
        struct Elide<'l>(&'l [syn::Lifetime]);
        impl VisitMut for Elide<'_> {
            fn visit_type_reference_mut(&mut self, reference: &mut syn::TypeReference) {
                reference.lifetime.take_if(|it| self.0.contains(it));
                syn::visit_mut::visit_type_reference_mut(self, reference);
            }

            fn visit_lifetime_mut(&mut self, lifetime: &mut syn::Lifetime) {
                if self.0.contains(lifetime) {
                    *lifetime = syn::parse_quote!('_);
                }
            }
        }
        let mut ty = ty.clone();
        if !self.has_lifetimes() {
            Elide(&self.model.lifetimes).visit_type_mut(&mut ty);
        }
        ty.into_token_stream()
    }

    /// The type of a position. Its turn holds where the second player is to move.
    pub(super) fn state_type(&self) -> TokenStream {
        tuple(self.model.variables.iter().map(|it| self.written(&it.ty)))
    }

    pub(super) fn is_state_copy(&self) -> bool {
        self.model.variables.iter().all(|it| self.is_copy(&it.ty))
    }

    /// The names of the variables, as a pattern or a value.
    pub(super) fn variables(&self) -> TokenStream {
        tuple(self.model.variables.iter().map(|it| &it.name))
    }

    /// The `let`s that bring the variables of `position` into scope as the rules see them.
    pub(super) fn unpack(&self) -> TokenStream {
        let (position, variables) = (ours("position"), &self.model.variables);
        if self.is_state_copy() {
            let names = self.variables();
            return quote!(let #names = #position;);
        }
        let each = variables.iter().enumerate().map(|(index, variable)| {
            let (name, index) = (&variable.name, syn::Index::from(index));
            let member = (variables.len() > 1).then(|| quote!(.#index));
            let borrow = (!self.is_copy(&variable.ty)).then(|| quote!(&));
            quote!(let #name = #borrow #position #member;)
        });
        each.collect()
    }
}
