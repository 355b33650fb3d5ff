//! Which of the header's attributes go on which of the generated items.

use crate::syntax::conditional::cfg_attr;
use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::{Attribute, Meta};

/// All of them, for the game's type.
pub fn all(attrs: &[Attribute]) -> TokenStream {
    select(attrs, &|_| true)
}

/// Conditions and lint levels, which are meant for the rules as much as for the type.
pub fn shared(attrs: &[Attribute]) -> TokenStream {
    let names = ["cfg", "allow", "expect", "warn", "deny", "forbid"];
    select(attrs, &|meta| {
        names.iter().any(|name| meta.path().is_ident(name))
    })
}

/// The conditions under which the game exists.
pub fn conditions(attrs: &[Attribute]) -> TokenStream {
    select(attrs, &|meta| meta.path().is_ident("cfg"))
}

fn select(attrs: &[Attribute], wanted: &dyn Fn(&Meta) -> bool) -> TokenStream {
    let keep = |attr: &Attribute| {
        Some(Attribute {
            meta: filter(&attr.meta, wanted)?,
            ..attr.clone()
        })
    };
    let kept = attrs.iter().filter_map(keep);
    quote!(#(#kept)*)
}

fn filter(meta: &Meta, wanted: &dyn Fn(&Meta) -> bool) -> Option<Meta> {
    let mut meta = meta.clone();
    if let Meta::List(list) = &mut meta
        && list.path.is_ident("cfg_attr")
        && let Ok((cond, inner)) = list.parse_args_with(cfg_attr)
    {
        let inner: Vec<Meta> = inner
            .iter()
            .filter_map(|meta| filter(meta, wanted))
            .collect();
        list.tokens = quote!(#cond, #(#inner),*);
        return (!inner.is_empty()).then_some(meta);
    }
    if !wanted(&meta) {
        return None;
    }
    // The lint fires in the type or in the rules, so one of two `expect`s would be unfulfilled.
    if let Meta::List(list) = &mut meta
        && let Some(expect) = list.path.get_ident().filter(|name| *name == "expect")
    {
        list.path = Ident::new("allow", expect.span()).into();
    }
    Some(meta)
}
