//! The types of the state and the key, named so that one which lacks a trait gives a single error.

use super::emitter::Emitter;
use crate::check::types::Shape;
use crate::print::tokens::at;
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::visit_mut::VisitMut;
use syn::{Lifetime, Type};

impl Emitter<'_> {
    pub(super) fn vetted_state(&self) -> TokenStream {
        vetted(
            &self.state_type(),
            self.model.variables.iter().map(|variable| &variable.ty),
            &quote!(StateVariable),
        )
    }

    pub(super) fn vetted_key(ty: &Type) -> TokenStream {
        vetted(&quote!(#ty), [ty], &quote!(Key))
    }
}

/// `whole`, if each of its `parts` meets `bound`.
fn vetted<'t>(
    whole: &TokenStream,
    parts: impl IntoIterator<Item = &'t Type>,
    bound: &TokenStream,
) -> TokenStream {
    let doubtful = parts.into_iter().filter(|ty| !is_primitive(&Shape::of(ty)));
    let test = |ty: &Type| {
        let mut ty = ty.clone();
        Static.visit_type_mut(&mut ty);
        quote_spanned!(at(&ty)=> <#ty as __gd::bounds::#bound>::HOLDS)
    };
    let tests: Vec<TokenStream> = doubtful.map(test).collect();
    if tests.is_empty() {
        whole.clone()
    } else {
        quote!(__gd::bounds::Vetted<#whole, { #(#tests)+* }>)
    }
}

fn is_primitive(shape: &Shape) -> bool {
    match shape {
        Shape::Int(_) | Shape::Bool => true,
        Shape::Slice(item) => is_primitive(item),
        Shape::Other => false,
    }
}

/// A constant cannot mention the game's lifetimes.
struct Static;

impl VisitMut for Static {
    fn visit_lifetime_mut(&mut self, lifetime: &mut Lifetime) {
        *lifetime = Lifetime::new("'static", lifetime.span());
    }

    // A function's type may declare lifetimes of its own.
    fn visit_type_fn_ptr_mut(&mut self, _: &mut syn::TypeFnPtr) {}
}
