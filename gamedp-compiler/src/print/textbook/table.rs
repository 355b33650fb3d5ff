//! `solve` with a table: its cells, its loops, and the statement that fills a cell.

use super::helpers::{PERIOD, PERIOD_WITH_SPLITS};
use super::option::{Keeper, Method};
use super::position::numbers;
use super::ranges::ends;
use super::signature::Body;
use super::snippets::guarded;
use super::writer::Writer;
use crate::analyze::affine::{Affine, Cond, Sym};
use crate::check::types::Int;
use crate::print::ends::greatest;
use crate::print::expressions::{binary, joined, ours, path};
use crate::print::formula::Scope;
use crate::print::printer::Sink;
use crate::print::style::Cells;
use crate::print::sum::Sum;
use crate::print::tokens::tuple;
use crate::program::Stmt;
use crate::rewrite::listing::region::{Axis, Region};
use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::{Expr, parse_quote};

impl<'a> Writer<'_, 'a> {
    pub(super) fn table(&self, region: &'a Region) -> Body {
        let scope = self.scope(region, 0);
        let asked = (0..region.asked.len()).map(|index| self.asked(region, index));
        let question: Vec<Sum> = region
            .asked
            .iter()
            .map(|&sym| scope.sum(&Affine::of(sym)))
            .collect();

        let mut lets = TokenStream::new();
        for (axis, Axis { first, .. }) in region
            .axes
            .iter()
            .enumerate()
            .filter(|it| it.1.first.as_constant().is_none())
        {
            let (name, value) = (self.offset(region, axis), scope.term(first).code);
            lets.extend(quote!(let #name = #value;));
        }
        if let Some(rows) = self
            .rows(region)
            .filter(|rows| rows.as_constant().is_none())
        {
            let rows = self.index_of(region, rows);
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
                let (most, blank) = (self.index_of(region, most), self.worth.blank());
                let below = ends(&scope, Sym(0), &region.axes[0].ends);
                let below = greatest(&below[0], Int::USIZE).code;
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
                let marking = self.marking(region);
                lets.extend(quote!(let mut __gd_reached = #marks; #start = true; #marking));
                let value = self.worth.ty();
                grid(parse_quote!(None::<#value>))
            }
        };
        let loops = self.printer.block(&self.listing.loops, &scope);
        let keepers = self.keepers.take().into_iter();
        let keepers = keepers.filter_map(|Keeper { name, start, .. }| {
            start.map(|start| quote!(let mut #name #start;))
        });
        let answer = self.read(region, &question);
        Body {
            position: tuple(asked),
            assertions: self.assertions(region),
            statements: quote!(#lets let mut __gd_dp = #table; #(#keepers)* #loops #answer),
        }
    }

    fn assertions(&self, region: &'a Region) -> TokenStream {
        let mut scope = self.scope(region, 0);
        scope.known.clear();
        let rows = region
            .assumed
            .iter()
            .map(|row| scope.cond(&Cond::holds(row.clone())));
        let lists = region.positive_lists.iter().map(|&field| -> Expr {
            let list = &self.model.fields[field].name;
            parse_quote!(#list.iter().all(|&__gd_item| __gd_item > 0))
        });
        let rectangles = region.rectangles.iter().map(|&(grid, width)| -> Expr {
            let [grid, width] = [grid, width].map(|field| &self.model.fields[field].name);
            parse_quote!(#grid.iter().all(|__gd_row| __gd_row.len() >= #width))
        });
        rows.chain(lists)
            .chain(rectangles)
            .map(|test| quote!(assert!(#test);))
            .collect()
    }

    /// The loops that go from the question to all that play reaches, against the order of the fill.
    fn marking(&self, region: &'a Region) -> TokenStream {
        let moves = self.noted(Sink::Marks, &self.listing.rules);
        let (reached, outer) = (
            self.cell(region, &ours("reached"), &numbers(&self.own_position())),
            self.outer_variables(&moves),
        );
        let axes = 0..region.axes.len();
        axes.rfold(quote!(if #reached { #outer #moves }), |body, axis| {
            self.axis_loop(region, axis, !region.axes[axis].is_reversed, body)
        })
    }

    /// The moves of `rules`, whose targets `sink` notes.
    fn noted(&self, sink: Sink, rules: &[Stmt]) -> TokenStream {
        let scope = Scope::named(self.printer, &self.listing.symbols);
        self.printer
            .for_sink(sink, || self.recurrence(rules, &scope).while_open())
    }
}

impl Cells for Writer<'_, '_> {
    fn load(&self, point: &[Affine], scope: &Scope<'_, '_>) -> Expr {
        let inverse = self.fill().table.order.inverse.iter();
        let position: Vec<Sum> = inverse
            .map(|form| scope.sum(&Affine::combine(form, point)))
            .collect();
        self.read(self.table_region(), &position)
    }

    fn store(&self, rules: &[Stmt], scope: &Scope<'_, '_>) -> TokenStream {
        let region = self.table_region();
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
            let heap = self.index_of(region, &Affine::of(region.asked[0]));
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
            let test = joined(self.edges(&position, None), "&&").filter(|_| !region.is_in_ranges);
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

    fn sieve(&self, rules: &[Stmt], _: &Scope<'_, '_>) -> TokenStream {
        let region = self.table_region();
        let moves = self.noted(Sink::Takes, rules);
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
