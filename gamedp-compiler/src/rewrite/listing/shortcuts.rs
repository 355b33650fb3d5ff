//! The shortcut of a move without its checks, and without the guards that the loops around it have seen to.

use super::known::{Known, guarded};
use crate::analyze::affine::{Affine, Cond};
use crate::analyze::symbols::Def;
use crate::program::{Block, Expr, Reduce, Stmt, Window};
use crate::shape::is_typed_by_context;

/// `None` if a listing cannot name all that `block` needs.
pub(super) fn unchecked(block: &[Stmt], mut known: Known<'_>) -> Option<Block> {
    let (symbols, mut kept) = (known.symbols, Block::new());
    for stmt in block {
        match stmt {
            Stmt::Check(_) => {}
            Stmt::Let(sym, _, Expr::Number(value)) => {
                known.can_print([value]).then_some(())?;
                let is_natural = known.proves(&Cond::holds(value.clone()));
                // What was known of the name is about its earlier value.
                known.conds.retain(|cond| !symbols.tests(cond, *sym));
                known
                    .conds
                    .extend(is_natural.then(|| Cond::holds(Affine::of(*sym))));
                known.named.push(*sym);
                kept.push(stmt.clone());
            }
            // The user's code then stands wherever its value is used.
            Stmt::Let(sym, _, Expr::Run(_, needed)) => {
                let can_copy = matches!(&symbols[*sym].def, Def::Code { expr, .. } if !is_typed_by_context(expr));
                (can_copy && *needed == Cond::TRUE).then_some(())?;
            }
            Stmt::If(Expr::Holds(cond), yes, _) => {
                known.can_print(cond.rows()).then_some(())?;
                let (open, mut inner) = (known.open(cond), known.clone());
                inner.conds.push(cond.clone());
                let body = unchecked(yes, inner)?;
                // Its `let`s must not reach the statements after it.
                match open == Cond::TRUE && block.len() > 1 && !body.is_empty() {
                    true => kept.push(Stmt::block(body)),
                    false => kept.extend(guarded(open, body)),
                }
            }
            Stmt::Reduce(reduce) => {
                let (parts, gain) = match reduce {
                    Reduce::End { value, gain } => (&value[..], gain),
                    Reduce::To { point, gain, .. } => (&point[..], gain),
                };
                known.can_print(parts.iter().chain(gain)).then_some(())?;
                kept.push(stmt.clone());
            }
            Stmt::Window(found) => kept.extend(window(found, &known)?),
            _ => return None,
        }
    }
    Some(kept)
}

fn window(window: &Window, known: &Known<'_>) -> Option<Block> {
    let parts = window.origin.iter().chain(&window.span).chain(&window.gain);
    known
        .can_print(parts.chain(window.counts.rows()))
        .then_some(())?;

    let mut inner = known.clone();
    inner.named.push(window.place);
    let always = Window {
        body: unchecked(&window.body, inner)?,
        counts: Cond::TRUE,
        ..window.clone()
    };
    Some(guarded(
        known.open(&window.counts),
        vec![Stmt::Window(Box::new(always))],
    ))
}
