//! `solve` with a table: its cells, its loops, and the statement that fills a cell.

use super::expressions::{binary, guarded, integer, joined, names, operand, ours, path, type_name};
use super::formulas::{End, Formulas, range};
use super::helpers::{PERIOD, PERIOD_WITH_SPLITS};
use super::kinds::Kinds;
use super::moves::{Component, named, numbers};
use super::signature::Body;
use super::sum::{Sum, Term};
use super::{Method, Visit, Writer};
use crate::analyze::affine::{Affine, Cond, Sym};
use crate::check::types::{Int, Shape};
use crate::plan::region::{Axis, Region};
use crate::print::formula::Scope;
use crate::print::tokens::tuple;
use crate::program::{Fill, Stmt};
use crate::shape::word;
use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::{Expr, parse_quote};

impl<'a> Writer<'_, 'a> {
    pub(super) fn fill(&self) -> &'a Fill {
        self.plan
            .program
            .fill
            .as_ref()
            .expect("a region belongs to a fill")
    }

    /// The name of the question's value for the variable with this index, by which end of the table it is.
    fn asked(&self, region: &Region, index: usize) -> Ident {
        let end = match region.ends_at_question(index) {
            [true, false] => "min",
            [false, true] => "max",
            _ => "start",
        };
        ours(&format!(
            "{end}_{}",
            word(&self.model.variables[index].name)
        ))
    }

    /// The name and the type of the variable that a loop counts with.
    fn counter(&self, region: &Region, axis: usize) -> (Ident, Shape) {
        let Axis { sym, is_signed, .. } = region.axes[axis];
        if let Some(variable) = self.model.variables.get(sym.0) {
            return (variable.name.clone(), variable.shape.clone());
        }
        let slanted = region.axes[..axis]
            .iter()
            .filter(|it| !region.symbols.is_state(it.sym));
        let name = ours(&("inner_".repeat(slanted.count()) + "diagonal"));
        (
            name,
            Shape::Int(if is_signed { Int::I64 } else { Int::USIZE }),
        )
    }

    /// What a formula may use inside the first `depth` loops.
    pub(super) fn formulas(&self, region: &'a Region, depth: usize) -> Formulas<'_> {
        let mut formulas = Formulas::new(self, &region.symbols, Kinds::declared(self.model));
        for (index, (&sym, variable)) in region.asked.iter().zip(&self.model.variables).enumerate()
        {
            if let Component::Number(value) = named(variable, &self.asked(region, index)) {
                formulas
                    .given
                    .extend(value.as_term().map(|term| (sym, term.clone())));
            }
        }
        for (index, axis) in region
            .axes
            .iter()
            .enumerate()
            .filter(|it| !region.symbols.is_state(it.1.sym))
        {
            if let (name, Shape::Int(int)) = self.counter(region, index) {
                formulas.given.insert(axis.sym, Term::new(path(&name), int));
            }
        }
        formulas.known = region.known(depth);
        formulas
    }

    /// The name for the least value of a coordinate whose cells do not start at zero.
    fn offset(&self, region: &Region, axis: usize) -> Ident {
        let name = word(&self.counter(region, axis).0);
        ours(&format!("lowest_{}", name.trim_start_matches("__gd_")))
    }

    /// The place of `position` along one axis of the table.
    pub(super) fn place(&self, region: &'a Region, axis: usize, position: &[Sum]) -> Expr {
        let Axis {
            sym, form, first, ..
        } = &region.axes[axis];
        let combine = |position: &[Sum]| {
            form.iter()
                .zip(position)
                .fold(Sum::default(), |sum, it| sum.plus(*it.0, it.1))
        };
        let formulas = self.formulas(region, 0);
        let mut value = combine(position);
        // `j - i - 1` is `diagonal - 1`.
        let step = value.plus(-1, &combine(&numbers(&self.own_position())));
        if step.terms.len() < value.terms.len()
            && self
                .model
                .variables
                .iter()
                .all(|it| self.outer(&it.name) == it.name)
        {
            value = formulas.sum(&Affine::of(*sym)).plus(1, &step);
        }
        let offset = match first.as_constant() {
            Some(first) => Sum::constant(first),
            None => Sum::of(Term::new(
                path(&self.offset(region, axis)),
                formulas.type_for(&[first]),
            )),
        };
        value.plus(-1, &offset).code(Int::USIZE)
    }

    /// The same among the levels that are kept.
    fn index(&self, region: &'a Region, axis: usize, position: &[Sum]) -> Expr {
        let index = self.place(region, axis, position);
        match self.rows(region) {
            Some(rows) if axis == 0 => binary(
                index,
                "%",
                rows.as_constant().map_or(path(&ours("rows")), integer),
            ),
            _ => index,
        }
    }

    /// How many levels the table keeps, if not all.
    fn rows(&self, region: &'a Region) -> Option<&'a Affine> {
        region.rows.as_ref().filter(|_| self.is_rolled.get())
    }

    /// The cell of `position` in the table with this name.
    pub(super) fn cell(&self, region: &'a Region, table: &Ident, position: &[Sum]) -> Expr {
        let indices = (0..region.axes.len()).map(|axis| self.index(region, axis, position));
        parse_quote!(#table #([#indices])*)
    }

    /// The value in that cell.
    pub(super) fn read(&self, region: &'a Region, position: &[Sum]) -> Expr {
        let cell = self.cell(region, &ours("dp"), position);
        if region.is_whole {
            cell
        } else {
            parse_quote!(#cell.unwrap())
        }
    }

    /// How many places there are along an axis.
    pub(super) fn extent(&self, region: &'a Region, axis: usize) -> Expr {
        let Axis { first, last, .. } = &region.axes[axis];
        self.formulas(region, 0).index(&(last - first + 1))
    }

    /// How many of them the table keeps.
    fn size(&self, region: &'a Region, axis: usize) -> Expr {
        match self.rows(region) {
            Some(rows) if axis == 0 => rows.as_constant().map_or(path(&ours("rows")), integer),
            _ => self.extent(region, axis),
        }
    }

    pub(super) fn table(&self, region: &'a Region, scope: &Scope<'_, '_>) -> Body {
        let (formulas, fill) = (self.formulas(region, 0), self.fill());
        let asked = (0..region.asked.len()).map(|index| self.asked(region, index));
        let question: Vec<Sum> = region
            .asked
            .iter()
            .map(|&sym| formulas.sum(&Affine::of(sym)))
            .collect();
        // Where it is only a guess that few levels will do, the running bests make it true.
        let is_guess = fill
            .table
            .reach
            .as_ref()
            .is_some_and(|reach| reach.is_guess);
        let has_passes = || self.passes(region).is_some();
        let is_sieve = matches!(fill.body[..], [Stmt::Call(crate::program::Call::Sieve(_))]);
        self.is_rolled.set(
            matches!(self.method, Method::Table(_)) && !is_sieve && (!is_guess || has_passes()),
        );
        self.keepers.take();

        let mut lets = TokenStream::new();
        for (axis, Axis { first, .. }) in region
            .axes
            .iter()
            .enumerate()
            .filter(|it| it.1.first.as_constant().is_none())
        {
            let (name, value) = (self.offset(region, axis), formulas.term(first).code);
            lets.extend(quote!(let #name = #value;));
        }
        if let Some(rows) = self
            .rows(region)
            .filter(|rows| rows.as_constant().is_none())
        {
            let rows = formulas.index(rows);
            lets.extend(quote!(let __gd_rows = #rows;));
        }
        let grid = |blank: Expr| {
            let axes = 0..region.axes.len();
            axes.rfold(quote!(#blank), |inner, axis| {
                let size = self.size(region, axis);
                quote!(vec![#inner; #size])
            })
        };

        let table = match (self.method, &region.largest_take) {
            (Method::Period(_), Some(most)) => {
                let (most, blank) = (formulas.index(most), self.worth.blank());
                let below = self.formulas(region, 0).ends(Sym(0), &region.axes[0].ends);
                let below = super::formulas::greatest(&below[0], Int::USIZE).code;
                lets.extend(quote!(let __gd_most = #most;));
                let value = self.worth.ty();
                if crate::shape::literal(&below).is_some_and(|it| it.0 == 0) {
                    quote!(Vec::<#value>::new())
                } else {
                    quote!(vec![#blank; #below])
                }
            }
            _ if region.is_whole => grid(self.worth.blank()),
            _ => {
                let (marks, start) = (
                    grid(parse_quote!(false)),
                    self.cell(region, &ours("reached"), &question),
                );
                let marking = self.marking(region, scope);
                lets.extend(quote!(let mut __gd_reached = #marks; #start = true; #marking));
                let value = self.worth.ty();
                grid(parse_quote!(None::<#value>))
            }
        };
        let loops = self.printer.block(&fill.body, scope);
        let keepers = self
            .keepers
            .take()
            .into_iter()
            .filter(|it| !it.1.is_empty());
        let keepers = keepers.map(|(name, start)| quote!(let mut #name #start;));
        let answer = self.read(region, &question);
        Body {
            position: tuple(asked),
            assertions: self.assertions(region),
            statements: quote!(#lets let mut __gd_dp = #table; #(#keepers)* #loops #answer),
        }
    }

    fn assertions(&self, region: &'a Region) -> TokenStream {
        let mut formulas = self.formulas(region, 0);
        formulas.known.clear();
        let rows = region
            .assumed
            .iter()
            .map(|row| formulas.cond(&Cond::holds(row.clone())));
        let lists = region.positive_lists.iter().map(|&field| -> Expr {
            let list = &self.model.fields[field].name;
            parse_quote!(#list.iter().all(|&__gd_item| __gd_item > 0))
        });
        rows.chain(lists)
            .map(|test| quote!(assert!(#test);))
            .collect()
    }

    /// The loops that go from the question to all that play reaches, against the order of the fill.
    fn marking(&self, region: &'a Region, scope: &Scope<'_, '_>) -> TokenStream {
        self.visit.set(Some(Visit::Mark));
        let moves = self
            .recurrence(&self.plan.program.rules, scope)
            .while_open();
        self.visit.set(None);
        let (reached, outer) = (
            self.cell(region, &ours("reached"), &numbers(&self.own_position())),
            self.outer_variables(&moves),
        );
        let axes = 0..region.axes.len();
        axes.rfold(quote!(if #reached { #outer #moves }), |body, axis| {
            self.axis_loop(region, axis, !region.axes[axis].is_reversed, body)
        })
    }

    pub(super) fn coordinate_loop(
        &self,
        axis: usize,
        body: &[Stmt],
        scope: &Scope<'_, '_>,
    ) -> TokenStream {
        let Some(region) = self.region() else {
            return quote!();
        };
        let passes = (axis + 1 == region.axes.len())
            .then(|| self.passes(region))
            .flatten();
        passes.unwrap_or_else(|| {
            self.axis_loop(
                region,
                axis,
                region.axes[axis].is_reversed,
                self.printer.block(body, scope),
            )
        })
    }

    /// `body` for each value of a coordinate.
    pub(super) fn axis_loop(
        &self,
        region: &'a Region,
        axis: usize,
        is_reversed: bool,
        body: TokenStream,
    ) -> TokenStream {
        let (name, shape) = self.counter(region, axis);
        let mut ends = self
            .formulas(region, axis)
            .ends(region.axes[axis].sym, &region.axes[axis].ends);
        let limit = |value: i128| End {
            value: Sum::constant(value),
            by: 1,
            is_natural: [value >= 0; 2],
        };
        let is_own = |int: Int, end: &End| {
            let is_number = end
                .value
                .as_constant()
                .is_some_and(|it| (int.min()..=int.max()).contains(&it));
            end.by == 1
                && (is_number
                    || end
                        .value
                        .as_term()
                        .is_some_and(|it| it.ty.int() == Some(int)))
        };

        let values: Expr = match shape {
            Shape::Int(int)
                if int.bits >= 32 || ends.iter().flatten().all(|end| is_own(int, end)) =>
            {
                range(&ends, int)
            }
            Shape::Int(int) => {
                let (wide, int) = (
                    range(&ends, if int.signed { Int::I64 } else { Int::USIZE }),
                    type_name(int),
                );
                parse_quote!((#wide).map(|#name| #name as #int))
            }
            _ if ends.iter().all(Vec::is_empty) && is_reversed => parse_quote!([true, false]),
            _ if ends.iter().all(Vec::is_empty) => parse_quote!([false, true]),
            _ => {
                ends[1].push(limit(1));
                let numbers = range(&ends, Int::USIZE);
                parse_quote!((#numbers).map(|#name| #name == 1))
            }
        };
        let values = match operand(&values) {
            values if is_reversed && !matches!(values, Expr::Array(_)) => {
                parse_quote!(#values.rev())
            }
            _ => values,
        };
        let body = self.with_variables(region, axis, body);
        quote!(for #name in #values { #body })
    }

    /// `body`, after the `let`s that it needs of the variables which this coordinate completes.
    fn with_variables(&self, region: &'a Region, axis: usize, body: TokenStream) -> TokenStream {
        let sign = match self.model.minimises() {
            Some(&[_, is_second_low])
                if axis + 1 == region.axes.len() && names(&body, &ours("sign")) =>
            {
                let (turn, second) = (
                    &self.model.variables[axis].name,
                    if is_second_low { -1 } else { 1 },
                );
                let (second, first) = (integer(second), integer(-second));
                Some(quote!(let __gd_sign: i64 = if #turn { #second } else { #first };))
            }
            _ => None,
        };
        let (body, formulas) = (quote!(#sign #body), self.formulas(region, axis + 1));
        let lets = region.axes[axis]
            .completes
            .iter()
            .filter_map(|(index, value)| {
                let (variable, value) = (&self.model.variables[*index], formulas.sum(value));
                let value = match variable.shape {
                    Shape::Int(int) => value.code(int),
                    _ => value.shifted(-1).test("=="),
                };
                let name = &variable.name;
                names(&body, name).then(|| quote!(let #name = #value;))
            });
        quote!(#(#lets)* #body)
    }

    /// `body` for one value of a coordinate, in place of a loop.
    pub(super) fn at_coordinate(&self, axis: usize, value: i128, body: TokenStream) -> TokenStream {
        let Some(region) = self.region() else {
            return quote!();
        };
        let value = if region.axes[axis].is_reversed {
            -value
        } else {
            value
        };
        let (name, shape) = self.counter(region, axis);
        let inside = self.formulas(region, axis);
        let rows = region.axes[axis]
            .ends
            .iter()
            .map(|row| Cond::holds(row.replace(region.axes[axis].sym, &Affine::constant(value))));
        let test = inside.test(&Cond::all(rows));

        let flag = value == 1;
        let value = match shape {
            Shape::Int(int) => super::expressions::suffixed(value, int),
            _ => parse_quote!(#flag),
        };
        let body = self.with_variables(region, axis, body);
        let test = test.into_iter();
        quote!(#(if #test)* { let #name = #value; #body })
    }

    /// The test that a cell has the parity of the question.
    pub(super) fn has_parity(&self) -> Option<Expr> {
        let (region, form) = (self.region()?, self.fill().table.parity.as_ref()?);
        let formulas = self.formulas(region, 0);
        let asked: Vec<Affine> = region.asked.iter().map(|&sym| Affine::of(sym)).collect();
        let axes = region
            .axes
            .iter()
            .zip(form)
            .filter(|it| *it.1 != 0)
            .map(|it| it.0);
        let [own, wanted] = [false, true].map(|is_asked| {
            let value = |axis: &Axis| {
                if is_asked {
                    Affine::combine(&axis.form, &asked)
                } else {
                    Affine::of(axis.sym)
                }
            };
            let total = axes
                .clone()
                .fold(Affine::default(), |sum, axis| &sum + &value(axis));
            // A sign does not change a parity.
            let terms = total
                .terms
                .iter()
                .filter(|it| it.1 % 2 != 0)
                .map(|it| (it.0, 1));
            formulas.sum(&Affine {
                terms: terms.collect(),
                constant: 0,
            })
        });
        let both = own.plus(1, &wanted);
        let both = both.code(match both.own_type(false, None) {
            int if int.bits < 32 => Int::I64,
            int => int,
        });
        Some(binary(binary(both, "%", integer(2)), "==", integer(0)))
    }

    /// Gives the cell of the position its value.
    pub(super) fn store(&self, rules: &[Stmt], scope: &Scope<'_, '_>) -> TokenStream {
        let Some(region) = self.region() else {
            return quote!();
        };
        let position = self.own_position();
        let cell = self.cell(region, &ours("dp"), &numbers(&position));
        let is_hidden = |name: &Ident| self.printer.names.is_rebound(name);
        let is_apart = !self.model.locals.is_empty()
            && self.model.variables.iter().any(|it| is_hidden(&it.name));
        let recurrence = self.recurrence(rules, scope);

        let (test, code) = if let Method::Period(_) = self.method {
            let proof = if self.model.has_split() {
                PERIOD_WITH_SPLITS
            } else {
                PERIOD
            };
            self.helpers.borrow_mut().insert(proof);
            let heap = self.formulas(region, 0).index(&Affine::of(region.asked[0]));
            let (heap, end) = (binary(heap, "-", path(&ours("start"))), self.mark(""));
            let rules = recurrence.assigned(is_apart, |value| quote!(let __gd_value = #value;));
            let code = quote! {
                #rules #end
                __gd_dp.push(__gd_value);
                if let Some((__gd_start, __gd_period)) = __gd_proven_period(&__gd_dp, __gd_most) {
                    return __gd_dp[__gd_start + (#heap) % __gd_period];
                }
            };
            (None, code)
        } else if region.is_whole {
            let test = joined(self.edges(&position, false), "&&").filter(|_| !region.is_in_ranges);
            (
                test,
                recurrence.assigned(is_apart, |value| quote!(#cell = #value;)),
            )
        } else {
            let reached = self.cell(region, &ours("reached"), &numbers(&position));
            let rules = recurrence.assigned(is_apart, |value| quote!(let __gd_value = #value;));
            let end = self.mark("");
            (Some(reached), quote!(#rules #end #cell = Some(__gd_value);))
        };
        let outer = self.outer_variables(&code);
        guarded(test, quote!(#outer #code))
    }

    /// Lists the takes at the largest heap, and lets each lost heap mark those that it wins.
    pub(super) fn sieve(&self, cell: &[Stmt], scope: &Scope<'_, '_>) -> TokenStream {
        let Some(region) = self.region().filter(|it| it.is_whole) else {
            return self.coordinate_loop(0, &[Stmt::Store(cell.to_vec())], scope);
        };
        self.visit.set(Some(Visit::Take));
        let moves = self.recurrence(cell, scope).while_open();
        self.visit.set(None);
        let (heap, top) = (&self.model.variables[0].name, self.asked(region, 0));
        quote! {
            let mut __gd_takes = Vec::new();
            let #heap = #top;
            #moves
            for #heap in 0..=#top {
                if !__gd_dp[#heap] {
                    for __gd_take in __gd_takes.iter().filter(|&&__gd_take| __gd_take <= #top - #heap) {
                        __gd_dp[#heap + __gd_take] = true;
                    }
                }
            }
        }
    }
}
