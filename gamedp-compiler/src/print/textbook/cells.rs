//! The names of a table's coordinates, and the cell of a position.

use super::position::{Component, named, numbers};
use super::writer::Writer;
use crate::analyze::affine::Affine;
use crate::check::types::{Int, Shape};
use crate::print::expressions::{binary, integer, ours, path};
use crate::print::formula::Scope;
use crate::print::sum::{Sum, Term};
use crate::program::Fill;
use crate::rewrite::listing::region::{Axis, Region};
use crate::shape::word;
use proc_macro2::Ident;
use syn::{Expr, parse_quote};

impl<'a> Writer<'_, 'a> {
    pub(super) fn fill(&self) -> &'a Fill {
        self.plan
            .program
            .fill
            .as_ref()
            .expect("a region belongs to a fill")
    }

    /// The region, where a statement of a fill is being printed.
    pub(super) fn table_region(&self) -> &'a Region {
        self.region()
            .expect("a listing has a fill only with a region")
    }

    /// The name of the question's value for the variable with this index, by which end of the table it is.
    pub(super) fn asked(&self, region: &Region, index: usize) -> Ident {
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
    pub(super) fn counter(&self, region: &Region, axis: usize) -> (Ident, Shape) {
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
    pub(super) fn scope(&self, region: &'a Region, depth: usize) -> Scope<'_, 'a> {
        let mut scope = Scope::named(self.printer, &self.listing.symbols);
        for (index, (&sym, variable)) in region.asked.iter().zip(&self.model.variables).enumerate()
        {
            if let Component::Number(value) = named(variable, &self.asked(region, index)) {
                scope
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
                scope.given.insert(axis.sym, Term::new(path(&name), int));
            }
        }
        scope.known = region.known(depth);
        scope
    }

    /// The name for the least value of a coordinate whose cells do not start at zero.
    pub(super) fn offset(&self, region: &Region, axis: usize) -> Ident {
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
        let scope = self.scope(region, 0);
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
            value = scope.sum(&Affine::of(*sym)).plus(1, &step);
        }
        let offset = match first.as_constant() {
            Some(first) => Sum::constant(first),
            None => Sum::of(Term::new(
                path(&self.offset(region, axis)),
                scope.type_for(&[first]),
            )),
        };
        value.plus(-1, &offset).code(Int::USIZE)
    }

    /// The same among the levels that are kept.
    pub(super) fn index(&self, region: &'a Region, axis: usize, position: &[Sum]) -> Expr {
        let index = self.place(region, axis, position);
        match self.rows(region) {
            Some(_) if axis == 0 => binary(index, "%", self.size(region, axis)),
            _ => index,
        }
    }

    /// How many levels the table keeps, if not all.
    pub(super) fn rows(&self, region: &'a Region) -> Option<&'a Affine> {
        region.rows.as_ref().filter(|_| self.listing.may_roll)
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

    /// `value`, which depends on no loop, as a `usize`.
    pub(super) fn index_of(&self, region: &'a Region, value: &Affine) -> Expr {
        self.scope(region, 0).within(value, Int::USIZE).code
    }

    /// How many places there are along an axis.
    pub(super) fn extent(&self, region: &'a Region, axis: usize) -> Expr {
        let Axis { first, last, .. } = &region.axes[axis];
        self.index_of(region, &(last - first + 1))
    }

    /// How many of them the table keeps.
    pub(super) fn size(&self, region: &'a Region, axis: usize) -> Expr {
        match self.rows(region) {
            Some(rows) if axis == 0 => rows.as_constant().map_or(path(&ours("rows")), integer),
            _ => self.extent(region, axis),
        }
    }
}
