//! The outermost arithmetic of targets and scores, which is exact.

use super::printer::Printer;
use super::tokens::at;
use crate::check::model::Variable;
use crate::check::operations::method;
use crate::check::types::Shape;
use crate::goals::Ending;
use crate::shape::{bare, diverges, is_arithmetic, literal, name};
use proc_macro2::{Ident, Literal, TokenStream};
use quote::{quote, quote_spanned};
use syn::{BinOp, Expr};

/// Emits what a branch evaluates to.
type Arm<'f> = &'f dyn Fn(&Expr) -> TokenStream;

impl Printer<'_> {
    /// `expr` with `arm` applied to each of its results, through `if` and `match`.
    pub(super) fn through(&self, expr: &Expr, arm: Arm<'_>) -> TokenStream {
        match bare(expr) {
            Expr::If(syn::ExprIf {
                cond,
                then_branch,
                else_branch: Some((_, no)),
                ..
            }) => {
                let yes = Expr::Block(syn::ExprBlock {
                    attrs: Vec::new(),
                    label: None,
                    block: then_branch.clone(),
                });
                let yes = self.through(&yes, arm);
                let no = self.through(no, arm);
                self.if_else(cond, yes, Some(no))
            }
            Expr::Match(choice) => {
                let subject = self.head(&choice.expr);
                let patterns = choice
                    .arms
                    .iter()
                    .map(|case| self.pattern(&case.attrs, &case.pat));
                let bodies = choice.arms.iter().map(|case| self.through(&case.body, arm));
                quote_spanned!(at(choice)=> match #subject { #(#patterns => #bodies,)* })
            }
            // An arm that only panics has every type, and none that could be converted.
            expr if diverges(expr) => quote!(#expr),
            expr => arm(expr),
        }
    }

    /// An exact integer, as a `i128`.
    pub(super) fn wide(&self, expr: &Expr) -> TokenStream {
        self.through(expr, &|expr| {
            let operand = self.operand(expr);
            if is_arithmetic(expr)
                || literal(expr).is_some_and(|(value, _)| i128::try_from(value).is_ok())
            {
                return operand;
            }

            self.tried(
                quote_spanned!(at(expr)=> __gd::exact::exact(#operand)),
                expr,
            )
        })
    }

    /// An integer of any type.
    fn operand(&self, expr: &Expr) -> TokenStream {
        let expr = bare(expr);
        if let Some(value) = literal(expr).and_then(|(value, _)| i128::try_from(value).ok()) {
            let value = Literal::i128_suffixed(value);
            return quote!(#value);
        }

        let (function, left, right) = match expr {
            Expr::If(choice) if choice.else_branch.is_some() => return self.wide(expr),
            Expr::Match(_) => return self.wide(expr),
            Expr::Binary(binary) if is_arithmetic(expr) => {
                let name = match binary.op {
                    BinOp::Add(_) => "add",
                    BinOp::Sub(_) => "sub",
                    BinOp::Mul(_) => "mul",
                    _ => "shl",
                };
                (
                    Ident::new(name, at(&binary.op)),
                    self.operand(&binary.left),
                    self.operand(&binary.right),
                )
            }
            Expr::Unary(unary) if is_arithmetic(expr) => (
                Ident::new("sub", at(expr)),
                quote!(0),
                self.operand(&unary.expr),
            ),
            _ => return self.checked(expr),
        };

        self.tried(
            quote_spanned!(function.span()=> __gd::exact::#function(#left, #right)),
            expr,
        )
    }

    /// A target's value for one variable, in the form that `__gd_place` takes.
    pub(super) fn component(&self, index: usize, expr: &Expr) -> TokenStream {
        let variable = &self.model.variables[index];
        let is_own = |expr: &Expr| {
            name(expr).is_some_and(|name| *name == variable.name && !self.names.is_rebound(name))
        };
        let ty = &variable.ty;
        self.through(
            expr,
            &|expr| match (is_arithmetic(expr), variable.shape.small()) {
                (true, Some(_)) => self.wide(expr),
                (true, None) => {
                    let tree = self.lifted(variable, expr);
                    quote_spanned!(at(expr)=> __gd::arith::Kind::<#ty>::OF.result(#tree))
                }
                (false, Some(_)) if is_own(expr) => quote!(__gd::arith::wide::<#ty>(#expr)),
                (false, _) => {
                    let value = self.owned(expr);
                    let raw = self.raw(index, &quote!(__gd_value));
                    quote!({ let __gd_value: #ty = #value; #raw })
                }
            },
        )
    }

    /// A value of the variable's own type, in the form that `__gd_place` takes.
    pub(super) fn raw(&self, index: usize, value: &TokenStream) -> TokenStream {
        match self.model.variables[index].shape.small() {
            Some(_) => quote!(#value as __gd::i128),
            None if self.may_be_beyond(index) => quote!(__gd::arith::Raw::Value(#value)),
            None => value.clone(),
        }
    }

    /// Arithmetic for a variable that may or may not be an integer: its type decides.
    fn lifted(&self, variable: &Variable, expr: &Expr) -> TokenStream {
        let ty = &variable.ty;
        self.through(expr, &|expr| match expr {
            Expr::Binary(binary) if is_arithmetic(expr) => {
                let method = method(&binary.op).map(|name| Ident::new(name, at(&binary.op)));
                let left = self.lifted(variable, &binary.left);
                let right = self.lifted(variable, &binary.right);
                self.tried(
                    quote_spanned!(at(&binary.op)=> __gd::arith::Checked(#left, #right).#method()),
                    expr,
                )
            }
            Expr::Unary(unary) if is_arithmetic(expr) => {
                let operand = self.lifted(variable, &unary.expr);
                self.tried(
                    quote_spanned!(at(expr)=> __gd::arith::Negated(#operand).negated()),
                    expr,
                )
            }
            _ => {
                let large = |&(value, suffix): &(u128, &str)| {
                    suffix.is_empty()
                        && (matches!(variable.shape, Shape::Int(_)) || value > i32::MAX as u128)
                };
                let suffixed = literal(expr)
                    .filter(large)
                    .map(|(value, _)| Literal::u128_suffixed(value));
                let operand = suffixed.map_or_else(|| self.checked(expr), |value| quote!(#value));
                quote_spanned!(at(expr)=> __gd::arith::Kind::<#ty>::OF.operand(#operand))
            }
        })
    }

    /// A terminal value, the value of `end`, or a gain, as a value of the goal.
    pub(super) fn value(&self, expr: Option<&Expr>) -> TokenStream {
        match (expr, self.model.goal.ending) {
            (None, _) | (_, Ending::Fixed) => {
                let ty = self.value_type();
                quote!(<#ty as __gd::goal::Worth>::STUCK)
            }
            (Some(expr), Ending::Outcome) => {
                let value = self.checked(expr);
                quote_spanned!(at(expr)=> __gd::exact::Ending(#value).outcome())
            }
            (Some(expr), Ending::Score) => {
                let wide = self.wide(expr);
                let score = self.tried(quote!(__gd::exact::fit::<__gd::i64>(#wide)), expr);
                match self.mover_minimises() {
                    Some(minimises) => {
                        self.tried(quote!(__gd::exact::for_mover(#score, #minimises)), expr)
                    }
                    None => score,
                }
            }
            (Some(expr), Ending::Pair) => self.through(expr, &|expr| {
                let score = match expr {
                    Expr::Tuple(pair) if pair.elems.len() == 2 => {
                        let parts = pair.elems.iter().map(|part| self.wide(part));
                        quote!((#(#parts),*))
                    }
                    _ => self.operand(expr),
                };
                self.tried(
                    quote_spanned!(at(expr)=> __gd::arith::Score::score(#score)),
                    expr,
                )
            }),
        }
    }

    /// With a common score, whether the mover wants it low.
    pub fn mover_minimises(&self) -> Option<TokenStream> {
        let first = *self.model.minimises()?.first()?;
        Some(match self.model.turn().map(|index| self.variable(index)) {
            Some(second_moves) if first => quote!(!#second_moves),
            Some(second_moves) => second_moves,
            None => quote!(#first),
        })
    }

    /// A gain for both players.
    pub(super) fn gain(&self, expr: Option<&Expr>) -> TokenStream {
        match (
            expr.map(|expr| self.value(Some(expr))),
            self.model.goal.ending,
        ) {
            (Some(value), Ending::Pair) => value,
            (Some(value), Ending::Score) => {
                quote!(<__gd::i64 as __gd::goal::Value>::scores(#value))
            }
            _ => quote!(__gd::goal::NO_GAIN),
        }
    }
}
