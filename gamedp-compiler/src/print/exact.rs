//! The outermost arithmetic of targets and scores, which is exact.

use super::printer::Printer;
use super::style::Runtime;
use super::tokens::{at, constant};
use crate::check::model::Variable;
use crate::check::operations::method;
use crate::check::types::Shape;
use crate::shape::{bare, diverges, is_arithmetic, literal, name};
use proc_macro2::{Ident, Literal, TokenStream};
use quote::{quote, quote_spanned};
use syn::{BinOp, Expr};

/// Emits what a branch evaluates to.
type Arm<'f> = &'f dyn Fn(&Expr) -> TokenStream;

/// How a style works out exact arithmetic.
pub(super) trait Arithmetic {
    type Number;

    fn literal(&self, value: i128) -> Self::Number;

    /// `left op right`, which is what `expr` comes to.
    fn operate(
        &self,
        expr: &Expr,
        left: Self::Number,
        op: BinOp,
        right: Self::Number,
    ) -> Self::Number;

    /// An `if` or a `match`, whose values are exact too.
    fn choice(&self, expr: &Expr) -> Self::Number;

    /// Anything else, which is worked out as it is written.
    fn other(&self, expr: &Expr) -> Self::Number;
}

/// The value of `expr`, with its outermost arithmetic exact.
pub(super) fn exact<A: Arithmetic>(style: &A, expr: &Expr) -> A::Number {
    let expr = bare(expr);
    if let Some(value) = literal(expr).and_then(|(value, _)| i128::try_from(value).ok()) {
        return style.literal(value);
    }
    match expr {
        Expr::Binary(both) if is_arithmetic(expr) => style.operate(
            expr,
            exact(style, &both.left),
            both.op,
            exact(style, &both.right),
        ),
        Expr::Unary(unary) if is_arithmetic(expr) => {
            let minus = BinOp::Sub(syn::Token![-](at(expr)));
            style.operate(expr, style.literal(0), minus, exact(style, &unary.expr))
        }
        Expr::If(choice) if choice.else_branch.is_some() => style.choice(expr),
        Expr::Match(_) => style.choice(expr),
        _ => style.other(expr),
    }
}

impl Arithmetic for Runtime<'_, '_> {
    type Number = TokenStream;

    fn literal(&self, value: i128) -> TokenStream {
        constant(value)
    }

    fn operate(
        &self,
        expr: &Expr,
        left: TokenStream,
        op: BinOp,
        right: TokenStream,
    ) -> TokenStream {
        let name = match op {
            BinOp::Add(_) => "add",
            BinOp::Sub(_) => "sub",
            BinOp::Mul(_) => "mul",
            _ => "shl",
        };
        let function = Ident::new(name, at(&op));
        self.tried(
            quote_spanned!(function.span()=> __gd::exact::#function(#left, #right)),
            expr,
        )
    }

    fn choice(&self, expr: &Expr) -> TokenStream {
        self.wide(expr)
    }

    fn other(&self, expr: &Expr) -> TokenStream {
        self.checked(expr)
    }
}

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
    pub(super) fn operand(&self, expr: &Expr) -> TokenStream {
        exact(&Runtime(self), expr)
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
}
