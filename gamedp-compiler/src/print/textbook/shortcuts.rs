//! Moves in formulas, and the windows that stand in for a loop over them.

use super::formulas::Formulas;
use super::helpers::WINDOW;
use super::values::{Then, Value};
use super::worth::Worth;
use super::writer::Writer;
use crate::analyze::affine::{Affine, Cond};
use crate::analyze::symbols::Def;
use crate::check::types::Int;
use crate::print::expressions::{guarded, ours, path, tail};
use crate::print::sum::{Sum, Term};
use crate::print::tokens::tuple;
use crate::program::{Expr, Reduce, Stmt, Window};
use crate::rewrite::listing::region::Region;
use crate::shape::{is_typed_by_context, word};
use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::parse_quote;

impl<'a> Writer<'_, 'a> {
    /// A gain in formulas, which are for the mover.
    pub(super) fn gain(&self, gain: &[Affine; 2], formulas: &Formulas<'_>) -> [Sum; 2] {
        gain.each_ref().map(|part| self.signed(&formulas.sum(part)))
    }

    /// The same for the value of an ending.
    pub(super) fn ending(&self, value: &[Affine; 2], formulas: &Formulas<'_>) -> Value {
        match (self.worth, value[0].as_constant()) {
            (Worth::Score | Worth::Totals, _) => Value::Scores(self.gain(value, formulas)),
            (_, Some(number)) => self.constant(number),
            (Worth::Wins, _) => Value::Plain(formulas.sum(&value[0]).shifted(-1).at_least_zero()),
            _ => Value::Plain(formulas.sum(&value[0]).code(Int::I8)),
        }
    }

    /// `value` in a form of which the mover wants the greatest.
    pub(super) fn rank(&self, value: Value) -> syn::Expr {
        match self.worth {
            Worth::Score | Worth::Totals => {
                let [mover, opponent] = self.scores(value);
                self.value_code(&Value::Scores([self.signed(&mover), opponent.times(-1)]))
            }
            _ => self.value_code(&value),
        }
    }

    /// The statement by which the closure of a window gives the rank of `value`.
    pub(super) fn returned(&self, value: Value) -> TokenStream {
        let rank = self.rank(value);
        quote!(return Some(#rank);)
    }

    /// What a move yields that has this `gain` beside the one whose rank is `found`.
    pub(super) fn found(&self, gain: &[Affine; 2], formulas: &Formulas<'_>) -> Value {
        let found = Value::Plain(path(&ours("found")));
        if !self.model.goal.scores() {
            return found;
        }
        let [mover, opponent] = self.scores(found);
        let [own, other] = gain.each_ref().map(|part| formulas.sum(part));
        Value::Scores([self.signed(&own.plus(1, &mover)), other.plus(-1, &opponent)])
    }

    /// A new variable that lasts for the whole fill, named after a move. `start` follows its name in its `let`, or
    /// is empty if the caller declares it.
    pub(super) fn keeper(&self, rule: Option<usize>, noun: &str, start: TokenStream) -> Ident {
        let label = rule.and_then(|rule| self.model.moves[rule].name.as_ref());
        let stem = label.map_or(noun.to_owned(), |label| format!("{}_{noun}", word(label)));
        let mut keepers = self.keepers.borrow_mut();
        let names = (1..).map(|count| {
            ours(&if count == 1 {
                stem.clone()
            } else {
                format!("{stem}_{count}")
            })
        });
        let name = names
            .into_iter()
            .find(|name| keepers.iter().all(|it| it.0 != *name));
        let name = name.unwrap_or_else(|| ours(&stem));
        keepers.push((name.clone(), start));
        name
    }

    /// What tells a line from the others of its direction, where `origin` is the same all along it.
    pub(super) fn line_key(
        &self,
        region: &'a Region,
        origin: &[Affine],
        formulas: &Formulas<'_>,
    ) -> Option<TokenStream> {
        // Its type must not depend on what is known where it is used.
        let mut formulas = formulas.clone();
        formulas.known = region.known(region.axes.len());
        let parts = origin
            .iter()
            .filter(|part| !formulas.symbols.deps(part).is_empty());
        let part = |part: &Affine| {
            formulas
                .term(&if part.terms.iter().all(|it| it.1 < 0) {
                    -part
                } else {
                    part.clone()
                })
                .code
        };
        let parts: Vec<syn::Expr> = parts.map(part).collect();
        (!parts.is_empty()).then(|| tuple(parts))
    }

    /// The window of `rule` for the line with this key, moved to `span`, where `each` gives the rank at a place.
    pub(super) fn slide(
        &self,
        rule: Option<usize>,
        key: Option<TokenStream>,
        [first, last]: [Sum; 2],
        each: &TokenStream,
    ) -> syn::Expr {
        self.helpers.borrow_mut().insert(WINDOW);
        let (first, end, rank) = (
            first.code(Int::I64),
            last.shifted(1).code(Int::I64),
            self.worth.ty(),
        );
        let window = match key {
            Some(key) => {
                let windows = self.keeper(
                    rule,
                    "windows",
                    quote!(: HashMap<_, __gd_Window<#rank>> = HashMap::new()),
                );
                quote!(#windows.entry(#key).or_default())
            }
            None => {
                let window = self.keeper(rule, "window", quote!(= __gd_Window::<#rank>::default()));
                quote!(#window)
            }
        };
        parse_quote!(#window.slide(#first..#end, #each))
    }

    /// The moves of `rule` by its windows, unless the table has cells that are never filled.
    pub(super) fn windows(&self, rule: usize, shortcut: &[Stmt]) -> Option<TokenStream> {
        let region = self
            .region()
            .filter(|it| it.is_whole && self.visit.get().is_none())?;
        let mut formulas = self.formulas(region, region.axes.len());
        formulas.kinds = self.kinds(Some(rule));
        self.pieces(rule, shortcut, formulas, false)
    }

    /// Inside a window, a move is returned.
    fn pieces(
        &self,
        rule: usize,
        block: &[Stmt],
        mut formulas: Formulas<'_>,
        is_inside: bool,
    ) -> Option<TokenStream> {
        let (region, mut code) = (self.region()?, TokenStream::new());
        for stmt in block {
            code.extend(match stmt {
                Stmt::Check(_) => continue,
                Stmt::Let(sym, name, Expr::Number(value)) => {
                    formulas.can_print([value]).then_some(())?;
                    let (name, int) = (ours(name), formulas.type_for(&[value]));
                    let (term, ty) = (
                        formulas.sum(value).term(int),
                        crate::print::expressions::type_name(int),
                    );
                    let (value, ty) = (term.code, (!term.is_typed).then(|| quote!(: #ty)));
                    // What was known of the name is about its earlier value.
                    formulas.known.retain(|cond| {
                        cond.rows()
                            .iter()
                            .all(|row| !formulas.symbols.mentions(row, *sym))
                    });
                    formulas
                        .known
                        .extend((!int.signed).then(|| Cond::holds(Affine::of(*sym))));
                    formulas.given.insert(*sym, Term::new(path(&name), int));
                    quote!(let #name #ty = #value;)
                }
                Stmt::Let(sym, _, Expr::Run(_, needed)) => {
                    let Def::Code { expr, .. } = &formulas.symbols[*sym].def else {
                        return None;
                    };
                    (*needed == Cond::TRUE && !is_typed_by_context(expr)).then_some(())?;
                    let term = self.term(expr, super::exact::Context::of(&formulas.kinds));
                    formulas.given.insert(*sym, term);
                    continue;
                }
                Stmt::If(Expr::Holds(cond), yes, _) => {
                    formulas.can_print(cond.rows()).then_some(())?;
                    let (test, mut inner) = (formulas.test(cond), formulas.clone());
                    inner.known.push(cond.clone());
                    let body = self.pieces(rule, yes, inner, is_inside)?;
                    let test = test.map(|test| quote!(if #test));
                    if body.is_empty() || test.is_none() && block.len() == 1 {
                        body
                    } else {
                        quote!(#test { #body })
                    }
                }
                Stmt::Reduce(reduce) => {
                    let (before, value) = self.reduced(region, reduce, &formulas)?;
                    let rest = match is_inside {
                        true => self.returned(value),
                        false => self.add(&self.gatherer(), Some(rule), &value),
                    };
                    quote!(#before #rest)
                }
                Stmt::Window(window) => self.window(rule, window, &formulas)?,
                _ => return None,
            });
        }
        Some(code)
    }

    fn reduced(
        &self,
        region: &'a Region,
        reduce: &Reduce,
        formulas: &Formulas<'_>,
    ) -> Option<(TokenStream, Value)> {
        let (Reduce::End { gain, .. } | Reduce::To { gain, .. }) = reduce;
        let (then, parts) = match reduce {
            Reduce::End { value, .. } => (Then::End(self.ending(value, formulas)), &value[..]),
            Reduce::To { point, again, .. } => {
                let inverse = self.fill().table.order.inverse.iter();
                let position: Vec<Sum> = inverse
                    .map(|form| formulas.sum(&Affine::combine(form, point)))
                    .collect();
                let next = self.read(region, &position);
                (Then::position(next, *again), &point[..])
            }
        };
        formulas
            .can_print(parts.iter().chain(gain))
            .then(|| self.yields(&self.gain(gain, formulas), then))
    }

    fn window(&self, rule: usize, window: &Window, formulas: &Formulas<'_>) -> Option<TokenStream> {
        let region = self.region()?;
        let parts = window
            .origin
            .iter()
            .chain(&window.span)
            .chain(&window.gain)
            .chain(window.counts.rows());
        formulas.can_print(parts).then_some(())?;

        let mut inner = formulas.clone();
        inner
            .given
            .insert(window.place, Term::new(path(&ours("at")), Int::I64));
        let body = self.pieces(rule, &window.body, inner, true)?;
        let each = closure(&body);
        let span = window.span.each_ref().map(|end| formulas.sum(end));
        let values = self.slide(
            Some(rule),
            self.line_key(region, &window.origin, formulas),
            span,
            &quote!(__gd_yield_at),
        );

        let gatherer = self.gatherer();
        let add = self.add(&gatherer, Some(rule), &self.found(&window.gain, formulas));
        let moves = match self.worth {
            Worth::Nimber => quote!(#gatherer.extend(#values);),
            _ => quote!(if let Some(__gd_found) = #values.next_back() { #add }),
        };
        Some(guarded(
            formulas.test(&window.counts),
            quote!(let __gd_yield_at = #each; #moves),
        ))
    }
}

/// A closure of the place `at` with this body, which returns a rank or else falls through.
pub(super) fn closure(body: &TokenStream) -> TokenStream {
    let mut block: syn::Block = parse_quote!({ #body });
    let last = match block.stmts.last() {
        Some(syn::Stmt::Expr(syn::Expr::Return(last), _)) => last.expr.clone(),
        _ => None,
    };
    block
        .stmts
        .truncate(block.stmts.len() - usize::from(last.is_some()));
    let (statements, last) = (&block.stmts, last.map_or(quote!(None), |it| tail(&it)));
    quote!(|__gd_at: i64| { #(#statements)* #last })
}
