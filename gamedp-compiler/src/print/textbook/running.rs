//! The variables that stand in for a loop over moves: running bests and windows.

use super::helpers::WINDOW;
use super::option::Keeper;
use super::ranges::{ends, range};
use super::values::Value;
use super::worth::Worth;
use super::writer::Writer;
use crate::analyze::affine::{Affine, Cond, Sym};
use crate::analyze::symbols::Def;
use crate::check::types::Int;
use crate::print::expressions::{operand, ours, path, tail};
use crate::print::formula::Scope;
use crate::print::style::{Cells, Score, Then, Values, Windows};
use crate::print::sum::Term;
use crate::print::tokens::tuple;
use crate::program::{RowStmt, Running, Stmt, Window};
use crate::shape::word;
use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::{Expr, parse_quote};

impl Windows for Writer<'_, '_> {
    fn slide(&self, window: &Window, body: TokenStream, scope: &Scope<'_, '_>) -> TokenStream {
        self.helpers.borrow_mut().insert(WINDOW);
        let rank = self.worth.ty();
        let keeper =
            |noun: &str, start: TokenStream| self.keeper(scope.rule, noun, None, Some(start));
        let own = match self.line_key(&window.origin) {
            Some(key) => {
                let windows = keeper(
                    "windows",
                    quote!(: HashMap<_, __gd_Window<#rank>> = HashMap::new()),
                );
                quote!(#windows.entry(#key).or_default())
            }
            None => {
                let window = keeper("window", quote!(= __gd_Window::<#rank>::default()));
                quote!(#window)
            }
        };
        let [first, last] = window.span.each_ref().map(|end| scope.sum(end));
        let (first, end) = (first.code(Int::I64), last.shifted(1).code(Int::I64));
        let (each, values) = (
            closure(&body),
            quote!(#own.slide(#first..#end, __gd_yield_at)),
        );

        if self.worth == Worth::Nimber {
            let gatherer = self.gatherer();
            return quote!(let __gd_yield_at = #each; #gatherer.extend(#values););
        }
        let add = self.take(&window.gain, scope);
        quote!(let __gd_yield_at = #each; if let Some(__gd_found) = #values.next_back() { #add })
    }
}

impl Writer<'_, '_> {
    pub fn row(&self, stmt: &RowStmt, scope: &Scope<'_, '_>) -> TokenStream {
        match stmt {
            RowStmt::Between { sym, ends, body } => self.between(*sym, ends, body, scope),
            RowStmt::Gather(body) => {
                let region = self.table_region();
                let size = self.extent(region, region.axes.len() - 1);
                let start = self.fold.start(Some(self.worth));
                let start = start.map(|(name, start)| quote!(let mut #name = vec![#start; #size];));
                self.gathers_row.set(true);
                let body = self.printer.block(body, scope);
                self.gathers_row.set(false);
                quote!(#start #body)
            }
            RowStmt::Restart(running) => {
                let name = self.running(running);
                quote!(let mut #name = None;)
            }
            RowStmt::Join(running, body) => {
                let outer = self.joined.replace(Some(running.clone()));
                let body = self.printer.block(body, scope);
                self.joined.replace(outer);
                body
            }
            RowStmt::Take(running, gain) => {
                let (name, add) = (self.running(running), self.take(gain, scope));
                match self.key_of(running).map(|key| operand(&key)) {
                    Some(key) => quote!(if let Some(&Some(__gd_found)) = #name.get(&#key) { #add }),
                    None => quote!(if let Some(__gd_found) = #name { #add }),
                }
            }
            RowStmt::Split {
                points,
                again,
                gain,
            } => {
                let parts = points.iter().map(|point| (self.load(point, scope), false));
                let then = Then::position(self.of_lists(parts.collect()), *again);
                self.weigh(Score::Formula(gain), then, scope)
            }
        }
    }

    fn between(
        &self,
        sym: Sym,
        rows: &[Affine],
        body: &[Stmt],
        scope: &Scope<'_, '_>,
    ) -> TokenStream {
        let name = match &scope.symbols[sym].def {
            Def::Name(name) => name.clone(),
            _ => ours("turn"),
        };
        let ends = ends(scope, sym, rows);
        let is_natural = ends[0].iter().any(|end| end.is_natural[0]);
        let int = if is_natural { Int::USIZE } else { Int::I64 };

        let mut inner = scope.clone();
        inner.given.insert(sym, Term::new(path(&name), int));
        inner.known.extend(rows.iter().cloned().map(Cond::holds));
        let (values, body) = (range(&ends, int), self.printer.block(body, &inner));
        if body.is_empty() {
            body
        } else {
            quote!(for #name in #values { #body })
        }
    }

    /// The statements by which a move that yields `value` joins `running`.
    pub(super) fn join(&self, running: &Running, value: Value) -> TokenStream {
        let (name, rank) = (self.running(running), self.rank(value));
        match self.key_of(running) {
            Some(key) => {
                quote!(let __gd_line = #name.entry(#key).or_default(); *__gd_line = (*__gd_line).max(Some(#rank));)
            }
            None => quote!(#name = #name.max(Some(#rank));),
        }
    }

    /// Offers the move whose rank is `found`, with this `gain` beside that. Without scores, a gain is the outcome of an ending.
    fn take(&self, gain: &[Affine; 2], scope: &Scope<'_, '_>) -> TokenStream {
        let found = Value::Plain(path(&ours("found")));
        let value = if self.model.goal.scores() {
            let [mover, opponent] = self.scores(found);
            let [own, other] = gain.each_ref().map(|part| scope.sum(part));
            Value::Scores([self.signed(&own.plus(1, &mover)), other.plus(-1, &opponent)])
        } else if gain[0] != Affine::default() {
            self.score(Score::Formula(gain), scope)
        } else {
            found
        };
        self.offer(value, scope)
    }

    /// `value` in a form of which the mover wants the greatest.
    pub(super) fn rank(&self, value: Value) -> Expr {
        match self.worth {
            Worth::Score | Worth::Totals => {
                let [mover, opponent] = self.scores(value);
                self.value_code(&Value::Scores([self.signed(&mover), opponent.times(-1)]))
            }
            _ => self.value_code(&value),
        }
    }

    /// The variable of `running`, which is a map if each line has one.
    fn running(&self, running: &Running) -> Ident {
        let (rank, number) = (self.worth.ty(), Some(running.number));
        match running.origin {
            Some(_) => self.keeper(
                running.rule,
                "lines",
                number,
                Some(quote!(: HashMap<_, Option<#rank>> = HashMap::new())),
            ),
            None => self.keeper(running.rule, "so_far", number, None),
        }
    }

    /// The key of the position's line in that map.
    fn key_of(&self, running: &Running) -> Option<Expr> {
        let key = self
            .line_key(running.origin.as_ref()?)
            .unwrap_or_else(|| quote!(()));
        Some(parse_quote!(#key))
    }

    /// The name of a [`Keeper`], which is that of its move and `noun`. It is a new one unless the running best has one already.
    fn keeper(
        &self,
        rule: Option<usize>,
        noun: &str,
        running: Option<usize>,
        start: Option<TokenStream>,
    ) -> Ident {
        let mut keepers = self.keepers.borrow_mut();
        if let Some(known) = keepers
            .iter()
            .find(|it| running.is_some() && it.running == running)
        {
            return known.name.clone();
        }
        let label = rule.and_then(|rule| self.model.moves[rule].name.as_ref());
        let stem = label.map_or(noun.to_owned(), |label| format!("{}_{noun}", word(label)));
        let (mut name, mut count) = (ours(&stem), 1);
        while keepers.iter().any(|it| it.name == name) {
            count += 1;
            name = ours(&format!("{stem}_{count}"));
        }
        keepers.push(Keeper {
            name: name.clone(),
            running,
            start,
        });
        name
    }

    /// What tells a line from the others of its direction, where `origin` is the same all along it.
    fn line_key(&self, origin: &[Affine]) -> Option<TokenStream> {
        // Its type must not depend on what is known where it is used.
        let region = self.table_region();
        let scope = self.scope(region, region.axes.len());
        let parts = origin
            .iter()
            .filter(|part| !scope.symbols.deps(part).is_empty());
        let part = |part: &Affine| match part.terms.iter().all(|it| it.1 < 0) {
            true => scope.affine(&-part),
            false => scope.affine(part),
        };
        let parts: Vec<TokenStream> = parts.map(part).collect();
        (!parts.is_empty()).then(|| tuple(parts))
    }
}

/// A closure of the place `at` with this body, which returns a rank or else falls through.
fn closure(body: &TokenStream) -> TokenStream {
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
