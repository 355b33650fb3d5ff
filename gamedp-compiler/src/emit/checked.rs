//! An expression with its integer operators, indexing and `sum` replaced by calls that report
//! failure.

use super::{Emitter, Mode, at, number};
use crate::shape::{bare, is_float, is_place, name, results, sum, tail};
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::visit::Visit;
use syn::visit_mut::{self, VisitMut};
use syn::{BinOp, Expr, Pat, UnOp};

/// The method of `Checked` for an operator.
pub(super) fn method(op: &BinOp) -> Option<Ident> {
    let name = match op {
        BinOp::Add(_) => "plus",
        BinOp::Sub(_) => "minus",
        BinOp::Mul(_) => "times",
        BinOp::Div(_) => "over",
        BinOp::Rem(_) => "modulo",
        BinOp::Shl(_) => "shift_left",
        BinOp::Shr(_) => "shift_right",
        _ => return None,
    };
    Some(Ident::new(name, at(op)))
}

impl Emitter<'_> {
    pub(super) fn checked(&self, expr: &Expr) -> TokenStream {
        let mut expr = bare(expr).clone();
        Rewriter(self).visit_expr_mut(&mut expr);
        expr.into_token_stream()
    }

    /// A checked copy of some code, for a formula.
    pub(super) fn formula_code(&self, expr: &Expr) -> TokenStream {
        self.in_mode(Mode::Formula, || self.checked(expr))
    }

    /// A checked expression for the head of an `if`, a `match` or a `for`, where a brace would open
    /// the body.
    pub(super) fn head(&self, expr: &Expr) -> TokenStream {
        struct Braces(bool);
        impl Visit<'_> for Braces {
            fn visit_expr_struct(&mut self, _: &syn::ExprStruct) {
                self.0 = true;
            }
        }

        let mut braces = Braces(false);
        let checked = self.checked(expr);
        braces.visit_expr(expr);

        let binds = crate::shape::conjuncts(expr)
            .iter()
            .any(|link| matches!(link, Expr::Let(_)));
        if braces.0 && !binds {
            quote!((#checked))
        } else {
            checked
        }
    }

    /// The head of an arm. Its guard is an expression like any other.
    pub(super) fn pattern(&self, attrs: &[syn::Attribute], pattern: &Pat) -> TokenStream {
        let mut pattern = pattern.clone();
        Rewriter(self).visit_pat_mut(&mut pattern);
        quote!(#(#attrs)* #pattern)
    }

    /// A checked expression in which a bare name is cloned, also inside tuples and branches.
    pub(super) fn owned(&self, expr: &Expr) -> TokenStream {
        fn clone_names(expr: &mut Expr) {
            for result in results(expr) {
                if let Expr::Tuple(tuple) = result {
                    tuple.elems.iter_mut().for_each(clone_names);
                } else if let Some(name) = name(result).filter(|name| *name != "None") {
                    *result = Expr::Verbatim(quote_spanned!(at(name)=> #name.clone()));
                }
            }
        }

        let mut expr = bare(expr).clone();
        if !matches!(expr, Expr::Block(_)) {
            clone_names(&mut expr);
        }
        self.checked(&expr)
    }
}

struct Rewriter<'e, 'a>(&'e Emitter<'a>);

impl Rewriter<'_, '_> {
    /// What has to run in front of `expr`, which is then not a place.
    fn prelude(&self, expr: &Expr) -> Option<TokenStream> {
        let this = self.0;
        match (this.mode.get(), expr) {
            (Mode::Confirm, Expr::Call(_) | Expr::MethodCall(_)) => this.probes(expr),
            (Mode::Rules, _) if !this.awaited().is_empty() => {
                let text = crate::show::show(expr);
                let index = number(this.awaited().iter().position(|call| *call == text)?);
                Some(quote!(__gd_visitor.calls(#index)))
            }
            _ => None,
        }
    }

    fn replacement(&self, expr: &Expr) -> Option<TokenStream> {
        let this = self.0;
        if let Some((items, range)) = sum(expr) {
            let site = this.site(expr);
            let range = this.checked(&Expr::Range(range.clone()));
            let checked = this.checked(items);
            let field = name(items)
                .and_then(|name| this.model.field(name))
                .filter(|&field| this.plan.has_prefix_sums(field));
            return Some(match field.map(|field| this.totals(field)) {
                Some(totals) => {
                    quote_spanned!(at(expr)=> self.#totals.sum(&#checked, #range, #site)?)
                }
                None => quote_spanned!(at(expr)=> __gd::arith::sum(&(#checked), #range, #site)?),
            });
        }

        match expr {
            Expr::Binary(binary) if is_float(&binary.left) || is_float(&binary.right) => None,
            Expr::Binary(binary) => {
                let method = method(&binary.op);
                if method.is_none() && !this.has_tested_operands(expr) {
                    return None;
                }

                let [left, right] = [&binary.left, &binary.right]
                    .map(|side| this.tested(expr, false, this.checked(side)));
                let op = binary.op;
                let site = this.site(expr);
                Some(match method {
                    Some(method) => {
                        quote_spanned!(method.span()=> __gd::arith::Checked(#left, #right).#method(#site)?)
                    }
                    None => quote!((#left #op #right)),
                })
            }
            Expr::Unary(unary)
                if matches!(unary.op, UnOp::Neg(_))
                    && !matches!(bare(&unary.expr), Expr::Lit(_)) =>
            {
                let site = this.site(expr);
                let operand = this.tested(expr, false, this.checked(&unary.expr));
                Some(quote_spanned!(at(expr)=> __gd::arith::Negated(#operand).negated(#site)?))
            }
            Expr::Unary(unary) if this.has_tested_operands(expr) => {
                let op = unary.op;
                let operand = this.tested(expr, false, this.checked(&unary.expr));
                Some(quote!((#op #operand)))
            }
            Expr::MethodCall(call) if this.model.is_checked_power(call) => {
                let site = this.site(expr);
                let base = this.checked(&call.receiver);
                let by = this.checked(&call.args[0]);
                Some(quote_spanned!(at(expr)=> __gd::arith::pow(#base, #by, #site)?))
            }
            Expr::Index(index) if is_place(&index.expr, true) => {
                let site = this.site(expr);
                let base = this.checked(&index.expr);
                let inner = this.checked(&index.index);
                let inner = this
                    .probes(expr)
                    .map_or(inner.clone(), |probes| quote!((#probes, #inner).1));

                let span = at(&index.index);
                Some(if is_place(&index.expr, false) {
                    // With the user's own brackets, an error underlines the whole of `base[index]`.
                    let inner =
                        quote_spanned!(span=> __gd::arith::Indexing(&#base, #inner).check(#site)?);
                    quote_spanned!(index.bracket_token.span.join()=> #base[#inner])
                } else {
                    quote_spanned!(span=> (*match (&#base, #inner) {
                        (__gd_base, __gd_index) =>
                            &__gd_base[__gd::arith::Indexing(__gd_base, __gd_index).check(#site)?],
                    }))
                })
            }
            _ => None,
        }
    }
}

impl VisitMut for Rewriter<'_, '_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        let before = self.prelude(expr);
        match (self.replacement(expr), &mut *expr) {
            (Some(tokens), expr) => *expr = Expr::Verbatim(tokens),
            (None, Expr::Closure(_) | Expr::Const(_) | Expr::Async(_)) => {}
            (None, Expr::Repeat(repeat)) => self.visit_expr_mut(&mut repeat.expr),
            (None, expr) => visit_mut::visit_expr_mut(self, expr),
        }
        if let Some(before) = before {
            *expr = Expr::Verbatim(quote!((#before, #expr).1));
        }
    }

    fn visit_block_mut(&mut self, block: &mut syn::Block) {
        if tail(block).is_some() {
            visit_mut::visit_block_mut(self, block);
        }
    }

    fn visit_pat_mut(&mut self, pattern: &mut Pat) {
        if let Pat::Guard(guarded) = pattern {
            self.visit_expr_mut(&mut guarded.guard);
        }
    }

    fn visit_type_mut(&mut self, _: &mut syn::Type) {}

    fn visit_generic_argument_mut(&mut self, _: &mut syn::GenericArgument) {}
}
