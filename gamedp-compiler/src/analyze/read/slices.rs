//! Reading the length, the items and the sums of an input that is a slice.

use super::value::last_of;
use super::{Reader, Val};
use crate::analyze::affine::{Affine, Cond};
use crate::analyze::symbols::Formula;
use crate::check::types::{Int, Shape};
use crate::shape::{bare, name};
use crate::show::show;
use syn::{Expr, ExprRange};

impl Reader<'_> {
    /// The field that `expr` names, if it is a slice, and the shape of its items.
    pub(super) fn slice(&self, expr: &Expr) -> Option<(usize, Shape)> {
        let field = self.lookup(name(expr)?)?.field?;
        match &self.model.fields[field].shape {
            Shape::Slice(item) => Some((field, (**item).clone())),
            _ => None,
        }
    }

    pub(super) fn len(&mut self, field: usize) -> Affine {
        self.typed_formula(Formula::Len(field), Int::USIZE)
    }

    pub(super) fn typed_formula(&mut self, formula: Formula, int: Int) -> Affine {
        let value = self.symbols.formula(formula);
        let ty = self.symbols.known(int);
        value.syms().for_each(|sym| self.symbols[sym].ty = Some(ty));
        value
    }

    pub(super) fn index(&mut self, index: &syn::ExprIndex, whole: &Expr) -> Option<Val> {
        let (field, item) = self
            .slice(&index.expr)
            .filter(|_| !matches!(bare(&index.index), Expr::Range(_)))?;
        let Val::Int(at, ty) = self.value(&index.index) else {
            return None;
        };

        let len = self.len(field);
        let usize = self.symbols.known(Int::USIZE);
        self.symbols.unify(ty, usize);
        self.require(Cond::below(&at, &len));
        let int = item.small()?;
        let value = self.typed_formula(Formula::Load(field, at), int);
        value
            .syms()
            .for_each(|sym| self.symbols[sym].text = show(whole));
        Some(Val::Int(value, self.symbols.known(int)))
    }

    pub(super) fn sum(&mut self, items: &Expr, range: &ExprRange) -> Option<Val> {
        let (field, _) = self
            .slice(items)
            .filter(|(field, _)| self.model.fields[*field].summed)?;
        let len = self.len(field);
        let first = range
            .start
            .as_ref()
            .map(|start| self.typed(start, Int::USIZE))
            .unwrap_or_default();
        let end = range.end.as_ref().map(|end| self.typed(end, Int::USIZE));
        let end = last_of(range, end).map_or_else(|| len.clone(), |last| last + 1);
        self.require(Cond::all([
            Cond::at_most(&first, &end),
            Cond::at_most(&end, &len),
        ]));

        let before = self.symbols.formula(Formula::Prefix(field, first));
        let through = self.symbols.formula(Formula::Prefix(field, end));
        Some(Val::Int(&through - &before, self.symbols.known(Int::I64)))
    }
}
