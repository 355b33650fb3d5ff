//! The pieces of Rust inside the clauses, parsed by syn.

use super::effects;
use super::text::is;
use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
use quote::ToTokens;
use syn::parse::{ParseStream, Parser};
use syn::visit_mut::{self, VisitMut};
use syn::{Error, Expr, ExprParen, Pat, Result, Type, token};

/// Runs a syn parser on all of `tokens`, and points an early end at the last of them.
pub(super) fn parse<T>(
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

/// An expression in which `try` may stand anywhere. It becomes `yield`, which syn reads with the
/// same reach.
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

/// Puts parentheses around `macro_rules!` fragments. rustc ignores their invisible ones in a
/// macro's output, which would turn `n - $e` with `$e = 1 + 1` into `n - 1 + 1`.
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

pub(super) fn no_try(node: &impl ToTokens) -> Result<()> {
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
