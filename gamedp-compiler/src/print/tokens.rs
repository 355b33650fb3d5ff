//! Small pieces of generated code.

use crate::check::types::Int;
use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{ToTokens, quote};

/// The place of the user's `node`, with the macro's own hygiene: errors point at it, and lints
/// leave it alone.
pub fn at(node: &impl ToTokens) -> Span {
    Span::call_site().located_at(first_span(node))
}

pub fn first_span(node: &impl ToTokens) -> Span {
    let first = node.to_token_stream().into_iter().next();
    first.map_or_else(Span::call_site, |token| token.span())
}

pub fn number(value: usize) -> Literal {
    Literal::usize_unsuffixed(value)
}

pub fn constant(value: i128) -> TokenStream {
    Literal::i128_suffixed(value).into_token_stream()
}

/// An array of small integers.
pub fn array(form: &[i128]) -> TokenStream {
    let factors = form.iter().map(|&factor| Literal::i128_unsuffixed(factor));
    quote!([#(#factors),*])
}

pub fn local(name: &str, index: usize) -> Ident {
    quote::format_ident!("__gd_{name}{index}")
}

pub fn primitive(int: Int) -> TokenStream {
    let name = Ident::new(int.name, Span::call_site());
    quote!(__gd::primitive::#name)
}

/// One item as itself, several as a tuple.
pub fn tuple(items: impl IntoIterator<Item: ToTokens>) -> TokenStream {
    let items: Vec<_> = items.into_iter().collect();
    if items.len() == 1 {
        quote!(#(#items)*)
    } else {
        quote!((#(#items),*))
    }
}

pub fn option(value: Option<impl ToTokens>) -> TokenStream {
    match value {
        Some(value) => quote!(__gd::Some(#value)),
        None => quote!(__gd::None),
    }
}

/// The type of a function that returns `ty`, or stops.
pub fn fallible(ty: impl ToTokens) -> TokenStream {
    quote!(__gd::Result<#ty, __gd::rules::Stop>)
}

/// Marks names as used.
pub fn touch<'n>(names: impl IntoIterator<Item = &'n Ident>) -> TokenStream {
    let names: Vec<&Ident> = names.into_iter().collect();
    if names.is_empty() {
        TokenStream::new()
    } else {
        quote!(let _ = (#(&#names,)*);)
    }
}
