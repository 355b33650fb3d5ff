//! `cfg` and `cfg_attr` on inputs.
//!
//! A macro cannot tell whether a condition holds. So it writes the game twice, once for each
//! answer, and rustc expands only the right one. The later stages never see an input that may be
//! absent.

use super::text;
use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::parse::{ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::{Attribute, Field, Meta, Token};

/// The rules on either side of one condition.
pub struct Fork {
    pub condition: TokenStream,
    pub holds: TokenStream,
    pub fails: TokenStream,
}

/// Splits the rules at the first condition on an input, if there is one and the inputs are well
/// formed.
pub fn fork(rules: &TokenStream) -> Option<Fork> {
    let tokens: Vec<TokenTree> = rules.clone().into_iter().collect();
    let (place, list) = input_list(&tokens)?;
    text::measure(&list.stream()).ok()?;
    let fields = |input: ParseStream<'_>| input.parse_terminated(Field::parse_named, Token![,]);
    let inputs: Vec<Field> = fields.parse2(list.stream()).ok()?.into_iter().collect();

    let is_conditional =
        |attr: &Attribute| attr.path().is_ident("cfg") || attr.path().is_ident("cfg_attr");
    let mut places = inputs
        .iter()
        .enumerate()
        .map(|(index, input)| (index, input.attrs.iter().position(is_conditional)));
    let (index, at) = places.find_map(|(index, at)| Some((index, at?)))?;

    let mut fails = inputs;
    let attr = fails[index].attrs.remove(at);
    let mut holds = fails.clone();
    let condition = if attr.path().is_ident("cfg") {
        fails.remove(index);
        attr.meta.require_list().ok()?.tokens.clone()
    } else {
        let (condition, inner) = attr.parse_args_with(cfg_attr).ok()?;
        holds[index].attrs.splice(
            at..at,
            inner.into_iter().map(|meta| Attribute {
                meta,
                ..attr.clone()
            }),
        );
        condition
    };

    let with = |inputs: Vec<Field>| {
        let mut group = Group::new(Delimiter::Parenthesis, quote!(#(#inputs),*));
        group.set_span(list.span());
        let mut tokens = tokens.clone();
        tokens[place] = group.into();
        tokens.into_iter().collect()
    };
    Some(Fork {
        condition,
        holds: with(holds),
        fails: with(fails),
    })
}

/// The parentheses in the header that hold the inputs, and their index.
fn input_list(tokens: &[TokenTree]) -> Option<(usize, &Group)> {
    let header = tokens
        .iter()
        .take_while(|token| !text::is(token, ';'))
        .enumerate();
    let mut signature = header
        .skip_while(|(_, token)| !matches!(token, TokenTree::Ident(word) if word == "struct"));
    signature.find_map(|(index, token)| match token {
        TokenTree::Group(group) if group.delimiter() == Delimiter::Parenthesis => {
            Some((index, group))
        }
        _ => None,
    })
}

/// The arguments of `cfg_attr`: the condition, and the attributes.
pub fn cfg_attr(input: ParseStream<'_>) -> syn::Result<(TokenStream, Punctuated<Meta, Token![,]>)> {
    let mut condition = TokenStream::new();
    while input.parse::<Option<Token![,]>>()?.is_none() {
        input.parse::<TokenTree>()?.to_tokens(&mut condition);
    }
    Ok((condition, Punctuated::parse_terminated(input)?))
}
