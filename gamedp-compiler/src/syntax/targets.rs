//! A move's target, read from the Rust expression that it is written as.

use super::rust::no_try;
use super::tree::{Case, Part, Target};
use crate::shape::{bare, tail};
use crate::show::show;
use proc_macro2::Span;
use syn::{Error, Expr, Result, Stmt};

fn plain(expr: &Expr) -> Result<Expr> {
    no_try(expr).map(|()| expr.clone())
}

/// Reads an expression from [`super::rust::with_try`] as a target. `fork` is the word for one of
/// several positions: `split` or `worst`.
pub fn target(expr: &Expr, fork: &str) -> Result<Target> {
    Ok(match bare(expr) {
        Expr::Yield(tried) => {
            let Some(inner) = &tried.expr else {
                let text = "`try` needs a target after it, as in `try n - 1`";
                return Err(Error::new(tried.yield_token.span, text));
            };
            Target::Try(Box::new(target(inner, fork)?))
        }
        Expr::If(branch) => {
            let Some((_, no)) = &branch.else_branch else {
                let text = "an `if` in a target needs an `else`; for a move that exists only \
                    sometimes, write `if cond => target`";
                return Err(Error::new(branch.if_token.span, text));
            };
            let cond = plain(&branch.cond)?;
            let yes = block(&branch.then_branch, fork)?;
            Target::If(cond, Box::new(yes), Box::new(target(no, fork)?))
        }
        Expr::Match(choice) => {
            let subject = plain(&choice.expr)?;
            let arms = choice.arms.iter().map(|arm| {
                no_try(&arm.pat)?;
                Ok(Case {
                    attrs: arm.attrs.clone(),
                    pattern: arm.pat.clone(),
                    target: target(&arm.body, fork)?,
                })
            });
            Target::Match(subject, arms.collect::<Result<_>>()?)
        }
        Expr::Block(body) if body.label.is_none() => block(&body.block, fork)?,
        Expr::Call(call) => {
            special(call, fork)?.map_or_else(|| plain(expr).map(Target::Next), Ok)?
        }
        _ => Target::Next(plain(expr)?),
    })
}

/// A block with statements is ordinary Rust, unless it ends in something that only a target can be.
fn block(body: &syn::Block, fork: &str) -> Result<Target> {
    if let Some(only) = tail(body) {
        return target(only, fork);
    }

    if let [statements @ .., Stmt::Expr(last, None)] = &body.stmts[..] {
        let mut last = target(last, fork)?;
        statements.iter().try_for_each(no_try)?;
        let is_special = |leaf: &&mut Target| !matches!(leaf, Target::Next(_));
        if last.has_try() || last.leaves().iter().any(is_special) {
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

/// `again(...)`, `end(...)` or the `fork`, if `call` is one of them.
fn special(call: &syn::ExprCall, fork: &str) -> Result<Option<Target>> {
    let Some(name) = crate::shape::name(&call.func) else {
        return Ok(None);
    };

    let span: Span = name.span();
    let args: Vec<&Expr> = call.args.iter().collect();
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
        (word, _) if word == fork => {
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
