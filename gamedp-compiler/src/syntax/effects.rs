//! Rust that a rule cannot hold: an assignment that stands for a value, and a jump out of the rule.

use crate::shape::tail;
use crate::show::show;
use quote::ToTokens;
use syn::visit::{self, Visit};
use syn::{BinOp, Error, Expr, Result};

pub const RETURN: &str =
    "a rule cannot `return`; write the value alone, or `end(value)` for a move that ends the game";

/// Refuses the first of them in `expr`.
pub fn refuse(expr: &Expr) -> Result<()> {
    let mut finder = Finder::default();
    finder.visit_expr(expr);
    finder.found.map_or(Ok(()), Err)
}

#[derive(Default)]
struct Finder {
    found: Option<Error>,
    /// The rule's own loops, and blocks with statements, around the expression.
    loops: usize,
    blocks: usize,
}

fn assigns(op: BinOp) -> bool {
    matches!(
        op,
        BinOp::AddAssign(_)
            | BinOp::SubAssign(_)
            | BinOp::MulAssign(_)
            | BinOp::DivAssign(_)
            | BinOp::RemAssign(_)
            | BinOp::BitXorAssign(_)
            | BinOp::BitAndAssign(_)
            | BinOp::BitOrAssign(_)
            | BinOp::ShlAssign(_)
            | BinOp::ShrAssign(_)
    )
}

impl Finder {
    fn report(&mut self, node: impl ToTokens, text: &str) {
        self.found
            .get_or_insert_with(|| Error::new_spanned(node, text));
    }
}

impl Visit<'_> for Finder {
    fn visit_expr(&mut self, expr: &Expr) {
        let is_value = self.loops + self.blocks == 0;
        let skip = "a rule cannot leave its move's loop; use `if` to skip a move, or `while` to \
            end the loop";
        match expr {
            Expr::Closure(_) | Expr::Async(_) => {}
            Expr::Assign(assign) if is_value => {
                let text = "a rule cannot assign; write `==` to compare, or `=>` before a target \
                    or a value";
                self.report(assign.eq_token, text);
            }
            Expr::Binary(binary) if is_value && assigns(binary.op) => {
                let op = binary.op.to_token_stream().to_string().replace('=', "");
                let value = format!("{} {op} {}", show(&binary.left), show(&binary.right));
                self.report(
                    binary.op,
                    &format!("a rule cannot assign; write the new value, `{value}`"),
                );
            }
            Expr::Return(jump) => self.report(jump.return_token, RETURN),
            Expr::Try(jump) => self.report(
                jump.question_token,
                "a rule cannot use `?`; for a move that may not exist, write `if let Some(next) = \
                 ... => next`",
            ),
            Expr::Break(jump) if jump.label.is_none() && self.loops == 0 => {
                self.report(jump.break_token, skip)
            }
            Expr::Continue(jump) if jump.label.is_none() && self.loops == 0 => {
                self.report(jump, skip)
            }
            _ => {
                let repeats = usize::from(matches!(
                    expr,
                    Expr::ForLoop(_) | Expr::While(_) | Expr::Loop(_)
                ));
                self.loops += repeats;
                visit::visit_expr(self, expr);
                self.loops -= repeats;
            }
        }
    }

    fn visit_block(&mut self, block: &syn::Block) {
        let statements = usize::from(tail(block).is_none());
        self.blocks += statements;
        visit::visit_block(self, block);
        self.blocks -= statements;
    }

    fn visit_item(&mut self, _: &syn::Item) {}
}
