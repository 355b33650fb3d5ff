//! The game's type and its inherent methods.

use super::{Emitter, at, attributes, local, touch, view};
use crate::check::types::Borrows;
use crate::report::Errors;
use crate::syntax::tree::Header;
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

/// What stands in for a game with mistakes. A type with an error in it makes rustc skip every use of the game, so each
/// mistake gives one message.
pub fn stub(header: &Header, borrows: &Borrows, errors: Errors) -> TokenStream {
    let mut errors = errors
        .0
        .into_iter()
        .flatten()
        .map(syn::Error::into_compile_error);
    let conditions = attributes::conditions(&header.attrs);
    let (Header { vis, name, .. }, first) = (header, errors.next());
    let lifetimes = crate::check::lifetimes(header, borrows);
    quote! {
        #conditions
        #vis type #name<#(#lifetimes),*> = [(#(&#lifetimes (),)*); #first];
        #(#conditions #errors)*
    }
}

impl Emitter<'_> {
    pub(super) fn definition(&self, root: &TokenStream) -> TokenStream {
        let model = self.model;
        let (attrs, vis, name, lifetimes) =
            (&model.attrs, &model.vis, &model.name, &model.lifetimes);
        let documented = attrs.iter().any(|attr| attr.path().is_ident("doc"));
        let doc = (!documented)
            .then(|| quote!(#[doc = "A game, with the solver that `game!` made from its rules."]));
        let fields = model
            .fields
            .iter()
            .enumerate()
            .filter(|(_, field)| !field.hidden)
            .map(|(index, field)| {
                let (attrs, name, ty, totals) =
                    (&field.attrs, &field.name, &field.ty, self.totals(index));
                let totals = field
                    .summed
                    .then(|| quote!(#totals: #root::__private::Prefix,));
                quote!(#(#attrs)* #name: #ty, #totals)
            });
        let generics = (!lifetimes.is_empty()).then(|| quote!(<#(#lifetimes),*>));
        let marker = self
            .marker()
            .map(|marker| quote!(#marker: #root::__private::PhantomData<(#(&#lifetimes (),)*)>,));
        let attrs = attributes::all(attrs);
        let bounds = self.lifetime_bounds();
        quote! {
            #doc
            #attrs
            #vis struct #name #generics #bounds { #(#fields)* #marker }
        }
    }

    /// The `where` clause of the game's type and of its impls.
    pub(super) fn lifetime_bounds(&self) -> Option<TokenStream> {
        let bounds = self
            .model
            .outlives
            .iter()
            .map(|(longer, shorter)| quote!(#longer: #shorter));
        (!self.model.outlives.is_empty()).then(|| quote!(where #(#bounds),*))
    }

    pub(super) fn api(&self) -> TokenStream {
        let (vis, state, value) = (&self.model.vis, self.state_type(), self.value_type());
        let (new, start, place) = (self.constructor(), self.start(), self.place());
        let methods = quote! {
            #new
            #start
            /// The value of a position, found in the least memory.
            ///
            /// # Errors
            /// When a rule fails at a position that the answer needs, or the work passes the default limits.
            #vis fn value_at(
                &self,
                // A constant of the user's could be named `state`, so only the documentation has that name.
                #[cfg(doc)] state: #state,
                #[cfg(not(doc))] __gd_state: #state,
            ) -> __gd::Result<#value, __gd::Error> {
                #[cfg(doc)]
                let __gd_state = state;
                __gd::Rules::value_at(self, __gd_state)
            }

            /// How the game is solved, and why.
            #[must_use]
            #vis fn plan(&self) -> __gd::Plan {
                __gd::Rules::plan(self)
            }

            /// A solver that keeps its table between questions.
            #[must_use]
            #vis fn solver(self) -> __gd::Solver<Self> {
                __gd::Rules::solver(self)
            }
            #place
        };
        self.implement(None, &methods)
    }

    fn constructor(&self) -> TokenStream {
        let (fields, vis) = (&self.model.fields, &self.model.vis);
        let inputs = fields
            .iter()
            .filter(|field| field.value.is_none())
            .map(|field| {
                let (name, ty) = (&field.name, &field.ty);
                quote!(#name: #ty)
            });
        let bindings = fields.iter().enumerate().map(|(index, field)| {
            let (name, ty, own, totals) = (
                &field.name,
                &field.ty,
                local("field", index),
                self.totals(index),
            );
            let value = field
                .value
                .as_ref()
                .map_or_else(|| quote!(#name), |value| quote!(#value));
            let totals = field
                .summed
                .then(|| quote_spanned!(at(ty)=> let #totals = __gd::Prefix::new(&#own);));
            let seen = fields[index + 1..]
                .iter()
                .any(|later| later.value.is_some());
            let (view, touch) = (view(name, ty, &field.shape, &quote!(#own)), touch([name]));
            let view = seen.then(|| quote!(#view #touch));
            quote!(let #own: #ty = #value; #totals #view)
        });
        let values = fields
            .iter()
            .enumerate()
            .filter(|(_, field)| !field.hidden)
            .map(|(index, field)| {
                let (name, own, totals) = (
                    &field.name,
                    local("field", index),
                    field.summed.then(|| self.totals(index)),
                );
                let totals = totals.into_iter();
                quote!(#name: #own, #(#totals,)*)
            });
        let marker = self
            .marker()
            .map(|marker| quote!(#marker: __gd::PhantomData,));
        quote! {
            /// The game with these inputs.
            #[must_use]
            #vis fn new(#(#inputs),*) -> Self {
                #(#bindings)*
                Self { #(#values)* #marker }
            }
        }
    }

    fn start(&self) -> TokenStream {
        let (vis, state, value) = (&self.model.vis, self.state_type(), self.value_type());
        let Some(start) = &self.model.start else {
            // The bound cannot hold, and its trait explains why. `for<>` defers the check to each call.
            let lifetime = self.lifetime();
            let never = quote!(where for<#lifetime> &#lifetime Self: __gd::HasStart);
            return quote! {
                #[doc(hidden)]
                #vis fn start(&self) -> __gd::Result<#state, __gd::Error> #never {
                    __gd::HasStart::absurd(self)
                }

                #[doc(hidden)]
                #vis fn value(&self) -> __gd::Result<#value, __gd::Error> #never {
                    __gd::HasStart::absurd(self)
                }
            };
        };
        let (fields, start) = (self.bind_fields(), self.owned(start));
        quote! {
            /// The opening position.
            ///
            /// # Errors
            /// When the `start` clause fails, or gives a position beyond an edge.
            #vis fn start(&self) -> __gd::Result<#state, __gd::Error> {
                #fields
                __gd::start(self, __gd::formula::attempt(|| {
                    let __gd_start: #state = #start;
                    __gd::Ok(__gd_start)
                }))
            }

            /// The value of the opening position.
            ///
            /// # Errors
            /// When a rule fails at a position that the answer needs, or the work passes the default limits.
            #vis fn value(&self) -> __gd::Result<#value, __gd::Error> {
                __gd::Rules::value_at(self, Self::start(self)?)
            }
        }
    }
}
