//! An expression with its integer operators, indexing and `sum` replaced by calls that report
//! failure.

use super::printer::{Printer, Sink};
use super::style::Runtime;
use super::tokens::{at, number};
use crate::check::operations::{Operation, Rewriter, Spelling};
use crate::shape::{bare, binds_names, is_float, is_place, name, results};
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::visit::Visit;
use syn::visit_mut::VisitMut;
use syn::{Expr, Pat};

impl Printer<'_> {
    pub(super) fn code(&self, expr: &Expr) -> Expr {
        let mut expr = bare(expr).clone();
        Rewriter(&*self.style()).visit_expr_mut(&mut expr);
        expr
    }

    pub fn checked(&self, expr: &Expr) -> TokenStream {
        self.code(expr).into_token_stream()
    }

    /// A checked copy of some code, for a formula.
    pub fn formula_code(&self, expr: &Expr) -> TokenStream {
        self.for_sink(Sink::Formula, || self.checked(expr))
    }

    /// A checked expression for the head of an `if`, a `match` or a `for`, where a brace would open
    /// the body.
    pub fn head(&self, expr: &Expr) -> TokenStream {
        struct Braces(bool);
        impl Visit<'_> for Braces {
            fn visit_expr_struct(&mut self, _: &syn::ExprStruct) {
                self.0 = true;
            }
        }

        let mut braces = Braces(false);
        let checked = self.checked(expr);
        braces.visit_expr(expr);

        if braces.0 && !binds_names(expr) {
            quote!((#checked))
        } else {
            checked
        }
    }

    /// The head of an arm. Its guard is an expression like any other.
    pub fn pattern(&self, attrs: &[syn::Attribute], pattern: &Pat) -> TokenStream {
        let mut pattern = pattern.clone();
        Rewriter(&*self.style()).visit_pat_mut(&mut pattern);
        quote!(#(#attrs)* #pattern)
    }

    /// A checked expression in which a bare name is cloned, also inside tuples and branches.
    pub fn owned(&self, expr: &Expr) -> TokenStream {
        self.cloned(expr, &|name| self.names.is_primitive(name))
            .into_token_stream()
    }

    /// The same, where `is_copy` tells which names need no `clone`.
    pub(super) fn cloned(&self, expr: &Expr, is_copy: &dyn Fn(&Ident) -> bool) -> Expr {
        fn clone_names(expr: &mut Expr, is_copy: &dyn Fn(&Ident) -> bool) {
            for result in results(expr) {
                if let Expr::Tuple(tuple) = result {
                    tuple
                        .elems
                        .iter_mut()
                        .for_each(|it| clone_names(it, is_copy));
                } else if let Some(name) =
                    name(result).filter(|name| *name != "None" && !is_copy(name))
                {
                    *result = Expr::Verbatim(quote_spanned!(at(name)=> #name.clone()));
                }
            }
        }

        let mut expr = bare(expr).clone();
        if !matches!(expr, Expr::Block(_)) {
            clone_names(&mut expr, is_copy);
        }
        self.code(&expr)
    }

    /// The calls that play has to make before a table may.
    fn awaited(&self) -> &[String] {
        self.plan
            .preconditions
            .awaited
            .as_deref()
            .unwrap_or_default()
    }
}

impl Spelling for Runtime<'_, '_> {
    fn prelude(&self, expr: &Expr) -> Option<TokenStream> {
        match (self.sink.get(), expr) {
            (Sink::Confirm, Expr::Call(_) | Expr::MethodCall(_)) => self.probes(expr),
            (Sink::Visitor, _) if !self.awaited().is_empty() => {
                let text = crate::show::show(expr);
                let index = number(self.awaited().iter().position(|call| *call == text)?);
                Some(quote!(__gd_visitor.calls(#index)))
            }
            _ => None,
        }
    }

    fn replacement(&self, expr: &Expr) -> Option<Expr> {
        self.call_for(expr).map(Expr::Verbatim)
    }
}

impl Runtime<'_, '_> {
    /// The code that checks the outermost operation of `expr`, or that tests the types of its operands.
    fn call_for(&self, expr: &Expr) -> Option<TokenStream> {
        let operand = |operand: &Expr| self.tested(expr, false, self.checked(operand));
        let Some(operation) = Operation::of(self.model, expr) else {
            return match expr {
                Expr::Binary(binary) if is_float(&binary.left) || is_float(&binary.right) => None,
                Expr::Binary(binary) if self.has_tested_operands(expr) => {
                    let (left, op, right) =
                        (operand(&binary.left), binary.op, operand(&binary.right));
                    Some(quote!((#left #op #right)))
                }
                Expr::Unary(unary) if self.has_tested_operands(expr) => {
                    let (op, operand) = (unary.op, operand(&unary.expr));
                    Some(quote!((#op #operand)))
                }
                _ => None,
            };
        };

        let tried = |call: TokenStream| self.tried(call, expr);
        Some(match operation {
            Operation::Sum(items, range) => {
                let range = self.checked(&Expr::Range(range.clone()));
                let checked = self.checked(items);
                let totals = name(items).and_then(|name| self.totals(self.model.field(name)?));
                match totals {
                    Some(totals) => {
                        tried(quote_spanned!(at(expr)=> self.#totals.sum(&#checked, #range)))
                    }
                    None => tried(quote_spanned!(at(expr)=> __gd::arith::sum(&(#checked), #range))),
                }
            }
            Operation::Binary(binary, method) => {
                let [left, right] = [&binary.left, &binary.right].map(|side| operand(side));
                let method = Ident::new(method, at(&binary.op));
                tried(quote_spanned!(method.span()=> __gd::arith::Checked(#left, #right).#method()))
            }
            Operation::Negation(negated) => {
                let operand = operand(negated);
                tried(quote_spanned!(at(expr)=> __gd::arith::Negated(#operand).negated()))
            }
            Operation::Power(call) => {
                let base = self.checked(&call.receiver);
                let by = self.checked(&call.args[0]);
                tried(quote_spanned!(at(expr)=> __gd::arith::pow(#base, #by)))
            }
            Operation::Index(index) => {
                let base = self.checked(&index.expr);
                let inner = self.checked(&index.index);
                let inner = self
                    .probes(expr)
                    .map_or(inner.clone(), |probes| quote!((#probes, #inner).1));

                let span = at(&index.index);
                if is_place(&index.expr, false) {
                    // With the user's own brackets, an error underlines the whole of `base[index]`.
                    let inner =
                        tried(quote_spanned!(span=> __gd::arith::Indexing(&#base, #inner).check()));
                    quote_spanned!(index.bracket_token.span.join()=> #base[#inner])
                } else {
                    let checked = tried(
                        quote_spanned!(span=> __gd::arith::Indexing(__gd_base, __gd_index).check()),
                    );
                    quote_spanned!(span=> (*match (&#base, #inner) {
                        (__gd_base, __gd_index) =>
                            &__gd_base[#checked],
                    }))
                }
            }
        })
    }
}
