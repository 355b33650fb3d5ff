//! The pieces of Rust inside the clauses, parsed by syn.

use super::effects;
use super::text::is;
use super::tree::{Header, Input, Part, Target};
use crate::shape::{bare, tail};
use crate::show::show;
use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
use quote::ToTokens;
use syn::parse::{ParseStream, Parser};
use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{Attribute, Error, Expr, ExprParen, Lifetime, Pat, Result, Stmt, Token, Type, token};

/// Runs a syn parser on all of `tokens`, and points an early end at the last of them.
fn parse<T>(
    tokens: &[TokenTree],
    what: &str,
    parser: impl FnOnce(ParseStream<'_>) -> Result<T>,
) -> Result<T> {
    parser
        .parse2(tokens.iter().cloned().collect())
        .map_err(|error| match tokens.last() {
            Some(last) if error.to_string().starts_with("unexpected end of input") => {
                let span = if matches!(last, TokenTree::Group(_)) {
                    error.span()
                } else {
                    last.span()
                };
                Error::new(span, format!("this {what} is unfinished"))
            }
            _ if error
                .to_string()
                .starts_with("comparison operators cannot be chained") =>
            {
                Error::new(
                    error.span(),
                    "comparisons do not chain; write `a < b && b < c` for `a < b < c`",
                )
            }
            _ if error.to_string().starts_with("unexpected token") => Error::new(
                error.span(),
                format!("this cannot continue the {what} before it"),
            ),
            _ => error,
        })
}

pub fn ty(tokens: &[TokenTree]) -> Result<Type> {
    parse(tokens, "type", |input| input.parse())
}

pub fn pattern(tokens: &[TokenTree]) -> Result<Pat> {
    parse(tokens, "pattern", Pat::parse_multi_with_leading_vert)
}

/// An expression in which `try` may stand anywhere. It becomes `yield`, which syn reads with the same reach.
pub fn with_try(tokens: &[TokenTree]) -> Result<Expr> {
    fn respell(tokens: impl IntoIterator<Item = TokenTree>) -> Vec<TokenTree> {
        let mut respelt: Vec<TokenTree> = Vec::new();
        for token in tokens {
            let is_split =
                matches!(respelt.last(), Some(TokenTree::Ident(callee)) if callee == "split");
            respelt.push(match token {
                TokenTree::Ident(ident) if ident == "try" => {
                    Ident::new("yield", ident.span()).into()
                }
                TokenTree::Group(group) => {
                    let inner = respell(group.stream());
                    regroup(
                        &group,
                        group.delimiter(),
                        if is_split {
                            spread(&inner)
                        } else {
                            inner.into_iter().collect()
                        },
                    )
                }
                token => token,
            });
        }
        respelt
    }
    let tokens = respell(tokens.iter().cloned());
    let mut expr = parse(&tokens, "expression", |input| input.parse())?;
    Fragments.visit_expr_mut(&mut expr);
    effects::refuse(&expr).map(|()| expr)
}

/// Rust cannot read the range in `split(..0..n)` without parentheses, so it gets them.
fn spread(args: &[TokenTree]) -> TokenStream {
    let dots = |pair: &[TokenTree]| pair.len() == 2 && pair.iter().all(|token| is(token, '.'));
    let parts = args
        .split_inclusive(|token| is(token, ','))
        .flat_map(|arg| {
            let (arg, comma) =
                arg.split_at(arg.len() - usize::from(arg.last().is_some_and(|last| is(last, ','))));
            match arg.split_at_checked(2) {
                Some((lead, range)) if dots(lead) && range.windows(2).any(dots) => {
                    let range = Group::new(Delimiter::Parenthesis, range.iter().cloned().collect());
                    [lead, &[range.into()], comma].concat()
                }
                _ => [arg, comma].concat(),
            }
        });
    parts.collect()
}

pub fn expr(tokens: &[TokenTree]) -> Result<Expr> {
    let expr = with_try(tokens)?;
    no_try(&expr)?;
    Ok(expr)
}

fn regroup(group: &Group, delimiter: Delimiter, stream: TokenStream) -> TokenTree {
    let mut new = Group::new(delimiter, stream);
    new.set_span(group.span());
    new.into()
}

/// Puts parentheses around `macro_rules!` fragments. rustc ignores their invisible ones in a macro's output, which
/// would turn `n - $e` with `$e = 1 + 1` into `n - 1 + 1`.
struct Fragments;

fn is_compound(expr: &Expr) -> bool {
    matches!(
        expr,
        Expr::Binary(_)
            | Expr::Unary(_)
            | Expr::Cast(_)
            | Expr::Range(_)
            | Expr::Reference(_)
            | Expr::Closure(_)
    )
}

impl VisitMut for Fragments {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        visit_mut::visit_expr_mut(self, expr);
        if let Expr::Group(group) = expr {
            let inner = group.expr.clone();
            *expr = if is_compound(&inner) {
                Expr::Paren(ExprParen {
                    attrs: Vec::new(),
                    paren_token: token::Paren::default(),
                    expr: inner,
                })
            } else {
                *inner
            };
        }
    }

    fn visit_macro_mut(&mut self, call: &mut syn::Macro) {
        fn protect(token: TokenTree) -> TokenTree {
            let TokenTree::Group(group) = token else {
                return token;
            };
            let stream: TokenStream = group.stream().into_iter().map(protect).collect();
            let fragment = group.delimiter() == Delimiter::None
                && syn::parse2::<Type>(stream.clone()).is_err()
                && syn::parse2(stream.clone()).is_ok_and(|expr| is_compound(&expr));
            regroup(
                &group,
                if fragment {
                    Delimiter::Parenthesis
                } else {
                    group.delimiter()
                },
                stream,
            )
        }
        call.tokens = call.tokens.clone().into_iter().map(protect).collect();
    }
}

fn no_try(node: &impl ToTokens) -> Result<()> {
    fn find(stream: TokenStream) -> Option<Span> {
        stream.into_iter().find_map(|token| match token {
            TokenTree::Ident(ident) if ident == "yield" => Some(ident.span()),
            TokenTree::Group(group) => find(group.stream()),
            _ => None,
        })
    }
    find(node.to_token_stream()).map_or(Ok(()), |span| {
        Err(Error::new(
            span,
            "`try` goes in front of a move's whole target, as in `=> try (i + 1, j)`",
        ))
    })
}

fn plain(expr: &Expr) -> Result<Expr> {
    no_try(expr).map(|()| expr.clone())
}

/// Reads an expression from [`with_try`] as a target.
pub fn target(expr: &Expr) -> Result<Target> {
    let boxed = |expr: &Expr| target(expr).map(Box::new);
    Ok(match bare(expr) {
        Expr::Yield(tried) => match &tried.expr {
            Some(inner) => Target::Try(boxed(inner)?),
            None => {
                return Err(Error::new(
                    tried.yield_token.span,
                    "`try` needs a target after it, as in `try n - 1`",
                ));
            }
        },
        Expr::If(branch) => {
            let Some((_, other)) = &branch.else_branch else {
                let text = "an `if` in a target needs an `else`; for a move that exists only sometimes, write `if cond => target`";
                return Err(Error::new(branch.if_token.span, text));
            };
            Target::If(
                plain(&branch.cond)?,
                Box::new(block(&branch.then_branch)?),
                boxed(other)?,
            )
        }
        Expr::Match(choice) => {
            let arm = |arm: &syn::Arm| {
                Ok((
                    no_try(&arm.pat).map(|()| arm.pat.clone())?,
                    target(&arm.body)?,
                ))
            };
            Target::Match(
                plain(&choice.expr)?,
                choice.arms.iter().map(arm).collect::<Result<_>>()?,
            )
        }
        Expr::Block(body) if body.label.is_none() => block(&body.block)?,
        Expr::Call(call) => special(call)?.map_or_else(|| plain(expr).map(Target::Next), Ok)?,
        _ => Target::Next(plain(expr)?),
    })
}

/// A block with statements is ordinary Rust, unless it ends in something that only a target can be.
fn block(body: &syn::Block) -> Result<Target> {
    if let Some(only) = tail(body) {
        return target(only);
    }
    if let [statements @ .., Stmt::Expr(last, None)] = &body.stmts[..] {
        let mut last = target(last)?;
        let tried = last.has_try() || statements.iter().try_for_each(no_try).is_err();
        if tried
            || last
                .leaves()
                .iter()
                .any(|leaf| !matches!(leaf, Target::Next(_)))
        {
            statements.iter().try_for_each(no_try)?;
            return Ok(Target::Block(statements.to_vec(), Box::new(last)));
        }
    }
    plain(&Expr::Block(syn::ExprBlock {
        attrs: Vec::new(),
        label: None,
        block: body.clone(),
    }))
    .map(Target::Next)
}

fn special(call: &syn::ExprCall) -> Result<Option<Target>> {
    let Some(name) = crate::shape::name(&call.func) else {
        return Ok(None);
    };
    let (span, args): (Span, Vec<&Expr>) = (name.span(), call.args.iter().collect());
    Ok(Some(match (&*name.to_string(), &args[..]) {
        (
            "again",
            [
                Expr::Yield(syn::ExprYield {
                    expr: Some(next), ..
                }),
            ],
        ) => Target::Try(Box::new(Target::Again(span, plain(next)?))),
        ("again", [next]) => Target::Again(span, plain(next)?),
        ("end", [value]) => Target::End(span, plain(value)?),
        ("again", []) => {
            return Err(Error::new_spanned(
                call,
                "`again` needs the next position, as in `again(n - 1)`",
            ));
        }
        ("end", []) => {
            return Err(Error::new_spanned(
                call,
                "`end` needs a value, as in `end(win)` or `end(0)`",
            ));
        }
        (word @ ("again" | "end"), _) => {
            let text = format!(
                "`{word}` takes one argument; write `{word}(({}))`",
                show(&call.args)
            );
            return Err(Error::new_spanned(call, text));
        }
        ("split", _) => {
            let part = |part: &&Expr| match part {
                Expr::Range(syn::ExprRange {
                    start: None,
                    end: Some(many),
                    ..
                }) => plain(many).map(Part::Many),
                one => plain(one).map(Part::One),
            };
            Target::Split(span, args.iter().map(part).collect::<Result<_>>()?)
        }
        _ => return Ok(None),
    }))
}

/// The header, and what is wrong with its inputs. The name alone is enough for a stub.
pub fn header(tokens: &[TokenTree]) -> Result<(Header, Result<()>)> {
    parse(tokens, "header", |input| {
        let (attrs, vis) = (input.call(Attribute::parse_outer)?, input.parse()?);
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
        let text = "a game has no type or constant parameters; use a concrete type, or pass the number as an input";
        input
            .parse::<Token![>]>()
            .map_err(|error| Error::new(error.span(), text))?;
    }
    if input.peek(token::Paren) {
        let list;
        syn::parenthesized!(list in input);
        while !list.is_empty() {
            let attrs = list.call(Attribute::parse_outer)?;
            let (span, name) = (list.span(), list.parse::<Ident>());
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
