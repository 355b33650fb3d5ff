//! The loop over each coordinate of a table.

use super::formulas::{End, range};
use super::writer::Writer;
use crate::analyze::affine::{Affine, Cond};
use crate::check::types::{Int, Shape};
use crate::print::expressions::{binary, integer, names, operand, ours, type_name};
use crate::print::formula::Scope;
use crate::print::sum::Sum;
use crate::program::Stmt;
use crate::rewrite::listing::region::{Axis, Region};
use proc_macro2::TokenStream;
use quote::quote;
use syn::{Expr, parse_quote};

impl<'a> Writer<'_, 'a> {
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
    pub(super) fn with_variables(
        &self,
        region: &'a Region,
        axis: usize,
        body: TokenStream,
    ) -> TokenStream {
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
            Shape::Int(int) => crate::print::expressions::suffixed(value, int),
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
}
