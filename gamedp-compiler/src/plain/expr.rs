//! The user's expressions, with calls that report failure in place of the checked operations.

use super::Printer;
use super::code::{Code, Level};
use crate::check::operations::{Operation, Rewriter, Spelling};
use crate::check::outcomes;
use crate::shape::{bare, conjuncts, diverges, is_place, name, results};
use crate::show::show;
use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote};
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, Pat};

/// Prints what one branch evaluates to.
type Arm<'f> = &'f dyn Fn(&Expr) -> Code;

fn tokens(text: &str) -> TokenStream {
    text.parse().unwrap_or_default()
}

impl Spelling for Printer<'_> {
    fn replacement(&self, expr: &Expr) -> Option<TokenStream> {
        let helper = |name: &str| tokens(&self.helper(name));
        let checked = || {
            self.import_methods("Native");
            helper("Checked")
        };

        Some(match Operation::of(self.model, expr)? {
            Operation::Sum(items, range) => {
                let field = name(items).and_then(|name| self.model.field(name));
                let function = match field.filter(|&it| self.library.has_prefix_sums(it)) {
                    Some(field) => tokens(&format!("self.{}.sum", self.totals(field))),
                    None => helper("sum"),
                };
                let range = self.checked(&Expr::Range(range.clone()));
                let items = self.checked(items);
                quote!(#function(&#items, #range)?)
            }
            Operation::Binary(binary, method) => {
                let (checked, method) = (checked(), Ident::new(method, Span::call_site()));
                let [left, right] = [&binary.left, &binary.right].map(|side| self.checked(side));
                quote!(#checked(#left, #right).#method()?)
            }
            Operation::Negation(operand) => {
                let (checked, operand) = (checked(), self.checked(operand));
                quote!(#checked(#operand, ()).negated()?)
            }
            Operation::Power(call) => {
                let [base, by] = [&*call.receiver, &call.args[0]].map(|it| self.checked(it));
                let pow = helper("pow");
                quote!(#pow(#base, #by)?)
            }
            Operation::Index(index) => {
                self.needs("in_bounds");
                let checked = checked();
                let [base, at] = [&index.expr, &index.index].map(|it| self.checked(it));
                if is_place(&index.expr, false) {
                    return Some(quote!(#base[#checked(&#base, #at).in_bounds()?]));
                }
                let [items, place] = ["items", "at"].map(|it| tokens(&self.name(it)));
                quote!((*match (&#base, #at) {
                    (#items, #place) => &#items[#checked(#items, #place).in_bounds()?]
                }))
            }
        })
    }
}

impl Printer<'_> {
    fn checked(&self, expr: &Expr) -> Expr {
        let mut expr = bare(expr).clone();
        Rewriter(self).visit_expr_mut(&mut expr);
        expr
    }

    pub(super) fn expr(&self, expr: &Expr) -> Code {
        let mut expr = expr.clone();
        Outcomes(self).visit_expr_mut(&mut expr);
        let expr = self.checked(&expr);
        Code::new(show(&expr), Level::of(&expr))
    }

    /// The same for a place before a block, where a struct literal needs parentheses.
    pub(super) fn head(&self, expr: &Expr) -> Code {
        let mut expr = bare(expr).clone();
        Structs.visit_expr_mut(&mut expr);
        match &expr {
            Expr::Paren(_) => Code::atom(format!("({})", self.expr(&expr))),
            _ => self.expr(&expr),
        }
    }

    pub(super) fn pattern(&self, pattern: &Pat) -> String {
        let mut pattern = pattern.clone();
        Outcomes(self).visit_pat_mut(&mut pattern);
        Rewriter(self).visit_pat_mut(&mut pattern);
        show(&pattern)
    }

    /// `expr` with `arm` applied to each of its results, through `if` and `match`.
    pub(super) fn through(&self, expr: &Expr, arm: Arm<'_>) -> Code {
        let text = match bare(expr) {
            Expr::If(syn::ExprIf {
                cond,
                then_branch,
                else_branch: Some((_, no)),
                ..
            }) => {
                let block = syn::ExprBlock {
                    attrs: Vec::new(),
                    label: None,
                    block: then_branch.clone(),
                };
                let yes = self.through(&Expr::Block(block), arm).to_string();
                let no = self.through(no, arm);
                links(cond).into_iter().rfold(yes, |yes, link| {
                    format!("if {} {{ {yes} }} else {{ {no} }}", self.head(link))
                })
            }
            Expr::Match(choice) => {
                let case = |case: &syn::Arm| {
                    let body = self.through(&case.body, arm);
                    format!(" {} => {body},", self.arm(&case.attrs, &case.pat))
                };
                let cases: String = choice.arms.iter().map(case).collect();
                format!("match {} {{{cases} }}", self.head(&choice.expr))
            }
            expr if diverges(expr) => return self.expr(expr),
            expr => return arm(expr),
        };
        Code::new(text, Level::Loose)
    }

    pub(super) fn arm(&self, attrs: &[syn::Attribute], pattern: &Pat) -> String {
        let attrs = attrs.iter().map(|attr| show(attr) + " ");
        attrs.collect::<String>() + &self.pattern(pattern)
    }

    /// `expr` with each bare name cloned, also inside tuples and branches.
    pub(super) fn owned(&self, expr: &Expr) -> Code {
        let mut expr = bare(expr).clone();
        if !matches!(expr, Expr::Block(_)) {
            self.clone_names(&mut expr);
        }
        self.through(&expr, &|expr| self.expr(expr))
    }

    fn clone_names(&self, expr: &mut Expr) {
        for result in results(expr) {
            if let Expr::Tuple(tuple) = result {
                tuple.elems.iter_mut().for_each(|it| self.clone_names(it));
            } else if name(result).is_some_and(|it| it != "None" && !self.names.is_primitive(it)) {
                *result = Expr::Verbatim(quote!(#result.clone()));
            }
        }
    }
}

/// A condition as nested ones, since edition 2021 has no chains of `let`.
pub(super) fn links(cond: &Expr) -> Vec<&Expr> {
    let links = conjuncts(cond);
    if links.iter().any(|link| matches!(link, Expr::Let(_))) {
        links
    } else {
        vec![cond]
    }
}

/// Gives `win`, `lose` and `draw` their names in plain code.
struct Outcomes<'p, 'a>(&'p Printer<'a>);

impl VisitMut for Outcomes<'_, '_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        match outcomes::score(expr) {
            Some(score) => *expr = Expr::Verbatim(tokens(&self.0.outcome(score).to_string())),
            None => visit_mut::visit_expr_mut(self, expr),
        }
    }
}

/// Puts each struct literal in parentheses.
struct Structs;

impl VisitMut for Structs {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        match expr {
            Expr::Struct(_) => {
                let literal = expr.to_token_stream();
                *expr = syn::parse_quote!((#literal));
            }
            Expr::Paren(_) | Expr::Block(_) => {}
            _ => visit_mut::visit_expr_mut(self, expr),
        }
    }
}
