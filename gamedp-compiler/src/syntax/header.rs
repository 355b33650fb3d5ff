//! The header: `struct Name<'a>(inputs) where bounds`.

use super::rust::parse;
use super::tree::{Header, Input};
use crate::show::show;
use proc_macro2::{Ident, TokenStream, TokenTree};
use syn::parse::ParseStream;
use syn::spanned::Spanned;
use syn::{Attribute, Error, Lifetime, Result, Token, Type, token};

/// The header, and what is wrong with its inputs. The name alone is enough for a stub.
pub fn header(tokens: &[TokenTree]) -> Result<(Header, Result<()>)> {
    parse(tokens, "header", |input| {
        let attrs = input.call(Attribute::parse_outer)?;
        let vis = input.parse()?;
        let keyword: Token![struct] = input.parse()?;
        let name = input
            .parse()
            .map_err(|_| Error::new(keyword.span, "`struct` needs the game's name after it"))?;
        let mut header = Header {
            attrs,
            vis,
            name,
            lifetimes: Vec::new(),
            outlives: Vec::new(),
            inputs: Vec::new(),
        };
        let rest: Vec<TokenTree> = input.parse::<TokenStream>()?.into_iter().collect();
        let inputs = parse(&rest, "header", |input| signature(input, &mut header));
        Ok((header, inputs))
    })
}

fn signature(input: ParseStream<'_>, header: &mut Header) -> Result<()> {
    if input.parse::<Option<Token![<]>>()?.is_some() {
        while input.peek(Lifetime) {
            let lifetime = bounded_lifetime(input, header)?;
            header.lifetimes.push(lifetime);
        }
        let text = "a game has no type or constant parameters; use a concrete type, or pass the \
            number as an input";
        input
            .parse::<Token![>]>()
            .map_err(|error| Error::new(error.span(), text))?;
    }

    if input.peek(token::Paren) {
        let list;
        syn::parenthesized!(list in input);
        while !list.is_empty() {
            let attrs = list.call(Attribute::parse_outer)?;
            let span = list.span();
            let name = list.parse::<Ident>();
            let (Ok(name), Ok(_)) = (name, list.parse::<Token![:]>()) else {
                return Err(Error::new(
                    span,
                    "an input is a name and a type, as in `piles: &[i32]`",
                ));
            };
            let ty: Type = list.parse()?;
            if let Type::ImplTrait(_) = ty {
                return Err(Error::new(
                    ty.span(),
                    "an input needs a concrete type, such as `&dyn Trait` or a `fn` pointer",
                ));
            }

            if matches!(&ty, Type::Slice(_) | Type::TraitObject(_)) || is_str(&ty) {
                return Err(Error::new_spanned(
                    &ty,
                    format!("an input needs a size; borrow it, as `&{}`", show(&ty)),
                ));
            }

            header.inputs.push(Input { attrs, name, ty });
            if !list.is_empty() {
                list.parse::<Token![,]>()
                    .map_err(|error| Error::new(error.span(), "expected `,` between inputs"))?;
            }
        }
    }

    if input.parse::<Option<Token![where]>>()?.is_some() {
        while input.peek(Lifetime) {
            bounded_lifetime(input, header)?;
        }
        if !input.is_empty() {
            return Err(input.error("a game's `where` bounds only lifetimes, as in `where 'b: 'a`"));
        }
    }

    if input.is_empty() {
        Ok(())
    } else {
        Err(input.error("expected `;`, or inputs in parentheses: `struct Name(n: usize);`"))
    }
}

fn is_str(ty: &Type) -> bool {
    match ty {
        Type::Group(inner) => is_str(&inner.elem),
        Type::Path(path) => path.qself.is_none() && path.path.is_ident("str"),
        _ => false,
    }
}

/// Reads `'b` or `'b: 'a + 'c`, and a comma after it. The bounds go to the header.
fn bounded_lifetime(input: ParseStream<'_>, header: &mut Header) -> Result<Lifetime> {
    let lifetime: Lifetime = input.parse()?;
    let mut continues = input.parse::<Option<Token![:]>>()?.is_some();
    while continues && input.peek(Lifetime) {
        header.outlives.push((lifetime.clone(), input.parse()?));
        continues = input.parse::<Option<Token![+]>>()?.is_some();
    }

    input.parse::<Option<Token![,]>>()?;
    Ok(lifetime)
}
