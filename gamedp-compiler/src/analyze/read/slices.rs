//! Reading the items, the lengths and the sums of inputs that are slices, nested to any depth.

use super::value::last_of;
use super::{Reader, Val};
use crate::analyze::affine::{Affine, Cond};
use crate::analyze::beliefs::Claim;
use crate::analyze::symbols::{Access, Formula, Place};
use crate::check::types::{Int, Layout};
use crate::shape::{bare, name};
use crate::show::show;
use syn::{Expr, ExprRange, Member};

/// A sum of this many items is read item by item, which is no slower than two prefix sums that have
/// to be built first.
const SHORT_SUM: i128 = 8;

impl Reader<'_> {
    /// The layout of the part of an input that `expr` names.
    pub(super) fn layout(&self, expr: &Expr) -> Option<Layout> {
        match bare(expr) {
            Expr::Index(index) if !matches!(bare(&index.index), Expr::Range(_)) => {
                self.layout(&index.expr)?.item()
            }
            Expr::Field(field) => match (self.layout(&field.base)?, &field.member) {
                (Layout::Tuple(members), Member::Unnamed(at)) => {
                    members.get(at.index as usize).cloned()
                }
                _ => None,
            },
            Expr::MethodCall(call) if call.method == "as_bytes" && call.args.is_empty() => {
                let is_text = self.layout(&call.receiver)? == Layout::Text;
                is_text.then(|| Layout::Slice(Box::new(Layout::Int(Int::U8))))
            }
            expr => Layout::of(&self.model.fields[self.lookup(name(expr)?)?.field?].ty),
        }
    }

    /// Reads an expression that has a [`Self::layout`], unless one of its indices is no integer.
    fn place(&mut self, expr: &Expr) -> Option<Place> {
        Some(match bare(expr) {
            Expr::Index(index) => {
                let items = self.place(&index.expr)?;
                let Val::Int(at, ty) = self.value(&index.index) else {
                    return None;
                };
                let usize = self.symbols.known(Int::USIZE);
                self.symbols.unify(ty, usize);

                let len = self.len(items.clone(), &index.expr);
                self.require(Cond::below(&at, &len));
                items.then(Access::Index(at))
            }
            Expr::Field(field) => {
                let Member::Unnamed(at) = &field.member else {
                    return None;
                };
                self.place(&field.base)?
                    .then(Access::Member(at.index as usize))
            }
            whole @ Expr::MethodCall(call) => {
                self.believe(whole, Claim::Method(&["TEXT"]));
                self.place(&call.receiver)?.then(Access::Bytes)
            }
            expr => Place::of(self.lookup(name(expr)?)?.field?),
        })
    }

    /// The length of `expr`, if it is a slice or a text among the inputs.
    pub(super) fn length(&mut self, expr: &Expr) -> Option<Affine> {
        let place = match self.layout(expr)? {
            Layout::Slice(_) => self.place(expr)?,
            Layout::Text => self.place(expr)?.then(Access::Bytes),
            _ => return None,
        };
        Some(self.len(place, expr))
    }

    fn len(&mut self, place: Place, items: &Expr) -> Affine {
        let len = self.typed_formula(Formula::Len(place), Int::USIZE);
        self.describe(&len, &format!("{}.len()", show(items)));
        len
    }

    fn describe(&mut self, value: &Affine, text: &str) {
        for sym in value.syms() {
            text.clone_into(&mut self.symbols[sym].text);
        }
    }

    pub(super) fn typed_formula(&mut self, formula: Formula, int: Int) -> Affine {
        let value = self.symbols.formula(formula);
        let ty = self.symbols.known(int);
        value.syms().for_each(|sym| self.symbols[sym].ty = Some(ty));
        value
    }

    /// An item of an input, or a member of one.
    pub(super) fn load(&mut self, expr: &Expr) -> Option<Val> {
        let layout = self.layout(expr)?;
        let load = Formula::Load(self.place(expr)?);
        let value = match layout {
            Layout::Int(int) => self.typed_formula(load, int),
            Layout::Bool | Layout::Char => self.symbols.formula(load),
            _ => return None,
        };
        self.describe(&value, &show(expr));
        self.item(value, &layout)
    }

    /// A number that stands for an item with this layout.
    pub(super) fn item(&mut self, value: Affine, layout: &Layout) -> Option<Val> {
        match layout {
            Layout::Int(int) => Some(Val::Int(value, self.symbols.known(*int))),
            Layout::Bool => Some(Val::Bool(Cond::holds(value + -1))),
            Layout::Char => Some(Val::Int(value, self.symbols.foreign())),
            _ => None,
        }
    }

    pub(super) fn sum(&mut self, items: &Expr, range: &ExprRange, whole: &Expr) -> Option<Val> {
        let field = self.lookup(name(items)?)?.field?;
        let item = self.layout(items)?.item()?;
        (!self.model.fields[field].sums.is_empty()).then_some(())?;

        let len = self.len(Place::of(field), items);
        let first = range
            .start
            .as_ref()
            .map(|start| self.typed(start, Int::USIZE));
        let first = first.unwrap_or_default();
        let end = range.end.as_ref().map(|end| self.typed(end, Int::USIZE));
        let end = last_of(range, end).map_or_else(|| len.clone(), |last| last + 1);
        self.require(Cond::all([
            Cond::at_most(&first, &end),
            Cond::at_most(&end, &len),
        ]));

        let ty = self.symbols.known(Int::I64);
        let count = (&end - &first)
            .as_constant()
            .filter(|count| *count <= SHORT_SUM);
        let short = match item {
            Layout::Int(int) => count.map(|count| (count, int)),
            _ => None,
        };
        *self.sums.entry(show(whole)).or_insert(true) &= short.is_some();
        let Some((count, int)) = short else {
            let before = self.symbols.formula(Formula::Prefix(field, first));
            let through = self.symbols.formula(Formula::Prefix(field, end));
            return Some(Val::Int(&through - &before, ty));
        };

        let mut total = Affine::default();
        for offset in 0..count {
            let place = Place::of(field).then(Access::Index(first.clone() + offset));
            let item = self.typed_formula(Formula::Load(place), int);
            self.describe(&item, &show(whole));
            total = &total + &item;
        }
        Some(self.fitting(total, ty, false))
    }
}
