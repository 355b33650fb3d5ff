//! The game's type and its inherent methods.

use super::{Emitter, at, attributes, local, touch, view};
use crate::check::model::Field;
use crate::check::types::Borrows;
use crate::syntax::tree::Header;
use proc_macro2::{Ident, TokenStream};
use quote::{quote, quote_spanned};

/// What stands in for a game with mistakes. A type with an error in it makes rustc skip every use
/// of the game, so each mistake gives one message.
pub fn stub(header: &Header, borrows: &Borrows, errors: &[syn::Error]) -> TokenStream {
    let Header { vis, name, .. } = header;
    let conditions = attributes::conditions(&header.attrs);
    let lifetimes = crate::check::lifetimes(header, borrows);

    let mut errors = errors.iter().map(syn::Error::to_compile_error);
    let first = errors.next();
    quote! {
        #conditions
        #vis type #name<#(#lifetimes),*> = [(#(&#lifetimes (),)*); #first];
        #(#conditions #errors)*
    }
}

impl Emitter<'_> {
    pub(super) fn definition(&self, root: &TokenStream) -> TokenStream {
        let model = self.model;
        let attrs = &model.attrs;
        let vis = &model.vis;
        let name = &model.name;
        let lifetimes = &model.lifetimes;
        let documented = attrs.iter().any(|attr| attr.path().is_ident("doc"));
        let doc = (!documented)
            .then(|| quote!(#[doc = "A game, with the solver that `game!` made from its rules."]));

        let fields = self.stored_fields().map(|(index, field)| {
            let Field {
                attrs, name, ty, ..
            } = field;
            let sums = self.prefix_sums(index).into_iter();
            quote!(#(#attrs)* #name: #ty, #(#sums: #root::__private::arith::Prefix,)*)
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
        let vis = &self.model.vis;
        let state = self.state_type();
        let value = self.value_type();
        let new = self.constructor();
        let start = self.start();
        let place = self.place();

        let methods = quote! {
            #new
            #start
            /// The value of a position, found in the least memory.
            ///
            /// # Errors
            /// When a rule fails at a position that the answer needs, or the work passes the
            /// default limits.
            #vis fn value_at(
                &self,
                // A constant of the user's could be named `state`, so only the documentation has
                // that name.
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

    /// The name of the prefix sums of the field with this index, if it has any.
    fn prefix_sums(&self, index: usize) -> Option<Ident> {
        self.plan.has_prefix_sums(index).then(|| self.totals(index))
    }

    fn constructor(&self) -> TokenStream {
        let vis = &self.model.vis;
        let fields = &self.model.fields;
        let inputs = fields.iter().filter(|field| field.value.is_none());
        let inputs = inputs.map(|Field { name, ty, .. }| quote!(#name: #ty));

        let bindings = fields.iter().enumerate().map(|(index, field)| {
            let Field { name, ty, .. } = field;
            let stored = local("field", index);
            let value = match &field.value {
                Some(value) => quote!(#value),
                None => quote!(#name),
            };
            let sums = self.prefix_sums(index).map(
                |sums| quote_spanned!(at(ty)=> let #sums = __gd::arith::Prefix::new(&#stored);),
            );

            // Only a later `let` needs it by name.
            let is_read = fields[index + 1..]
                .iter()
                .any(|later| later.value.is_some());
            let view = is_read.then(|| view(name, ty, &field.shape, &quote!(#stored)));
            let touch = is_read.then(|| touch([name]));
            quote!(let #stored: #ty = #value; #sums #view #touch)
        });

        let values = self.stored_fields().map(|(index, Field { name, .. })| {
            let stored = local("field", index);
            let sums = self.prefix_sums(index).into_iter();
            quote!(#name: #stored, #(#sums,)*)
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
        let vis = &self.model.vis;
        let state = self.state_type();
        let value = self.value_type();
        let Some(start) = &self.model.start else {
            // The bound cannot hold, and its trait explains why. `for<>` defers the check to each
            // call.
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

        let fields = self.bind_fields();
        let start = self.owned(start);
        let written = self.written_type();
        let position = self.with_turn(quote!(__gd_start), |_| quote!(__gd::Player::First));
        quote! {
            /// The opening position.
            ///
            /// # Errors
            /// When the `start` clause fails, or gives a position beyond an edge.
            #vis fn start(&self) -> __gd::Result<#state, __gd::Error> {
                #fields
                __gd::rules::start(self, __gd::formula::attempt(|| {
                    let __gd_start: #written = #start;
                    __gd::Ok(#position)
                }))
            }

            /// The value of the opening position.
            ///
            /// # Errors
            /// When a rule fails at a position that the answer needs, or the work passes the
            /// default limits.
            #vis fn value(&self) -> __gd::Result<#value, __gd::Error> {
                __gd::Rules::value_at(self, Self::start(self)?)
            }
        }
    }
}
