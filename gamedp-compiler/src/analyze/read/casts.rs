//! Reading `as`. A cast is the identity only for the values that its type holds.

use super::{Reader, Val};
use crate::analyze::affine::{Affine, Cond};
use crate::analyze::beliefs::Claim;
use crate::analyze::prove::{Prover, Types};
use crate::analyze::symbols::{Formula, Ty};
use crate::check::types::{Int, Shape};
use syn::{Expr, ExprCast};

impl Reader<'_> {
    pub(super) fn cast(&mut self, cast: &ExprCast, whole: &Expr) -> Option<Val> {
        let mark = self.mark();
        let value = self.value(&cast.expr);
        let int = self.shape_of(&cast.ty).small()?;
        let ty = self.symbols.known(int);
        Some(match value {
            Val::Int(value, from) => self.wrapping(value, from, int, whole),
            Val::Bool(_) => Val::Int(self.number(value).0, ty),
            Val::Unknown(..) => Val::Int(self.opaque(whole, mark, ty), ty),
        })
    }

    /// `value`, of the type `from`, wrapped into `int`.
    fn wrapping(&mut self, value: Affine, from: Ty, int: Int, whole: &Expr) -> Val {
        let ty = self.symbols.known(int);
        let from = self.symbols.named(from);
        if int.is_pointer_sized()
            && !self.surely_fits(
                &value,
                from.filter(|from| !from.is_pointer_sized()),
                int.narrowest(),
            )
        {
            let same_size = from.is_some_and(|from| from == int);
            self.beliefs
                .extend((!same_size).then(|| Self::belief(whole, Claim::WidePointers)));
        }
        if self.surely_fits(&value, from, int) {
            return Val::Int(value, ty);
        }

        // No fast path checks the declared ranges again, and a cast of the inputs is as good as
        // another input.
        if self.in_range || self.symbols.deps(&value).is_empty() {
            let wrapped = self.symbols.formula(Formula::Wrapped(value, int));
            for sym in wrapped.syms() {
                self.symbols[sym].ty = Some(ty);
                self.symbols[sym].text = crate::show::show(whole);
            }
            return Val::Int(wrapped, ty);
        }
        self.fitting(value, ty, true)
    }

    fn surely_fits(&self, value: &Affine, from: Option<Int>, int: Int) -> bool {
        let mut context = self.context();
        context.extend(from.map(|from| from.holds(value)));
        Prover::new(&self.symbols, self.fuel, Types::Limits).implies(&context, &int.holds(value))
    }

    /// The shape that `ty` is spelled as.
    pub(super) fn shape_of(&mut self, ty: &syn::Type) -> Shape {
        self.beliefs.extend(crate::analyze::beliefs::of_type(ty));
        Shape::of(ty)
    }
}

impl Int {
    /// The condition that `value` is one of this type.
    pub(super) fn holds(self, value: &Affine) -> Cond {
        Cond::all([
            Cond::holds(value.clone() + -self.min()),
            Cond::holds(-value + self.max()),
        ])
    }
}
