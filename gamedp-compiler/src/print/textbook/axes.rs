//! The loop over each coordinate of a table.

use super::ranges::{ends, range};
use super::snippets::names;
use super::writer::Writer;
use crate::analyze::affine::{Affine, Cond};
use crate::check::types::{Int, Shape};
use crate::print::ends::End;
use crate::print::expressions::{binary, integer, operand, ours, suffixed};
use crate::print::formula::Scope;
use crate::print::style::Axes;
use crate::print::sum::Sum;
use crate::print::tokens::primitive;
use crate::program::Stmt;
use crate::rewrite::listing::Known;
use crate::rewrite::listing::region::{Axis, Region};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{Expr, parse_quote};

impl Axes for Writer<'_, '_> {
    fn coordinate_loop(
        &self,
        axis: usize,
        _: bool,
        body: &[Stmt],
        _: &Scope<'_, '_>,
    ) -> TokenStream {
        let region = self.table_region();
        let body = self.printer.block(body, &self.scope(region, axis + 1));
        if body.is_empty() {
            return body;
        }
        self.axis_loop(region, axis, region.axes[axis].is_reversed, body)
    }

    fn at_coordinate(
        &self,
        axis: usize,
        value: i128,
        body: &[Stmt],
        scope: &Scope<'_, '_>,
    ) -> TokenStream {
        let region = self.table_region();
        let value = if region.axes[axis].is_reversed {
            -value
        } else {
            value
        };
        let (name, shape) = self.counter(region, axis);
        let known = Known {
            symbols: scope.symbols,
            conds: region.known(axis),
            named: Vec::new(),
        };
        let rows = region.axes[axis]
            .ends
            .iter()
            .map(|row| Cond::holds(row.replace(region.axes[axis].sym, &Affine::constant(value))));
        let test = Some(known.open(&Cond::all(rows))).filter(|it| *it != Cond::TRUE);

        let flag = value == 1;
        let value = match shape {
            Shape::Int(int) => suffixed(value, int),
            _ => parse_quote!(#flag),
        };
        let body = self.with_variables(
            region,
            axis,
            self.printer.block(body, &self.scope(region, axis + 1)),
        );
        let test = test.iter().map(|test| scope.cond(test));
        quote!(#(if #test)* { let #name = #value; #body })
    }

    fn is_wanted(&self) -> TokenStream {
        let region = self.table_region();
        let scope = self.scope(region, 0);
        let asked: Vec<Affine> = region.asked.iter().map(|&sym| Affine::of(sym)).collect();
        let axes = region
            .axes
            .iter()
            .zip(self.fill().table.parity.iter().flatten())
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
            scope.sum(&Affine {
                terms: terms.collect(),
                constant: 0,
            })
        });
        let both = own.plus(1, &wanted);
        let both = both.code(match both.own_type(false, None) {
            int if int.bits < 32 => Int::I64,
            int => int,
        });
        binary(binary(both, "%", integer(2)), "==", integer(0)).into_token_stream()
    }
}

impl<'a> Writer<'_, 'a> {
    /// `body` for each value of a coordinate.
    pub(super) fn axis_loop(
        &self,
        region: &'a Region,
        axis: usize,
        is_reversed: bool,
        body: TokenStream,
    ) -> TokenStream {
        let (name, shape) = self.counter(region, axis);
        let mut ends = ends(
            &self.scope(region, axis),
            region.axes[axis].sym,
            &region.axes[axis].ends,
        );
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
                    primitive(int),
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
        let (body, scope) = (quote!(#sign #body), self.scope(region, axis + 1));
        let lets = region.axes[axis]
            .completes
            .iter()
            .filter_map(|(index, value)| {
                let (variable, value) = (&self.model.variables[*index], scope.sum(value));
                let value = match variable.shape {
                    Shape::Int(int) => value.code(int),
                    _ => value.shifted(-1).test("=="),
                };
                let name = &variable.name;
                names(&body, name).then(|| quote!(let #name = #value;))
            });
        quote!(#(#lets)* #body)
    }
}
