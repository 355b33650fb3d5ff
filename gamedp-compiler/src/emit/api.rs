//! The game's type and its inherent methods.

use super::emitter::Emitter;
use crate::check::types::Borrows;
use crate::print::attributes;
use crate::syntax::tree::Header;
use proc_macro2::TokenStream;
use quote::quote;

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
    pub(super) fn documented_definition(&self, root: &TokenStream) -> TokenStream {
        let is_documented = self
            .model
            .attrs
            .iter()
            .any(|attr| attr.path().is_ident("doc"));
        let doc = (!is_documented)
            .then(|| quote!(#[doc = "A game, with the solver that `game!` made from its rules."]));
        self.definition(&quote!(#doc), &quote!(#root::__private))
    }

    pub(super) fn api(&self) -> TokenStream {
        let vis = &self.model.vis;
        let state = self.state_type();
        let value = self.value_type();
        let new = self.constructor();
        let start = self.start();
        let place = self.place();
        let printed = self.methods.take();

        let methods = quote! {
            /// The game with these inputs.
            #[must_use]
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
            // A debug build gives every inlined copy its own copies of the state, on the stack.
            #[cfg_attr(not(debug_assertions), inline(always))]
            #[doc(hidden)]
            #place
            #printed
        };
        self.implement(None, &methods)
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

        let (opening, position) = self.opening(start);
        quote! {
            /// The opening position.
            ///
            /// # Errors
            /// When the `start` clause fails, or gives a position beyond an edge.
            #vis fn start(&self) -> __gd::Result<#state, __gd::Error> {
                __gd::rules::start(self, __gd::formula::attempt(|| {
                    #opening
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
