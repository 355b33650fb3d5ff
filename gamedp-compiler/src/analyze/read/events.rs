//! Recording what must hold on the way through the rules, and proving things from it.

use super::{Mark, Reader, Val};
use crate::analyze::affine::{Affine, Cond};
use crate::analyze::beliefs::{Belief, Claim, Stake};
use crate::analyze::prove::{Prover, Types};
use crate::analyze::symbols::Ty;
use crate::analyze::trace::{Event, knowledge};
use syn::Expr;

impl Reader<'_> {
    pub(super) fn mark(&self) -> Mark {
        Mark {
            events: self.events.len(),
            hazards: self.hazards.len(),
        }
    }

    pub(super) fn belief(expr: &Expr, claim: Claim) -> Belief {
        Belief::new(expr, claim, Stake::Facts)
    }

    /// Records what the reading of `expr` rests on.
    pub(super) fn believe(&mut self, expr: &Expr, claim: Claim) {
        self.beliefs.push(Self::belief(expr, claim));
    }

    pub(super) fn require(&mut self, cond: Cond) {
        let cond = Cond::any([Cond::all(self.path.clone()).not(), cond]);
        if cond != Cond::TRUE {
            self.events.push(Event::Require(cond));
        }
    }

    pub(super) fn fact(&mut self, rows: Vec<Affine>) {
        if !rows.is_empty() {
            self.events.push(Event::Fact(Cond::any([
                Cond::all(self.path.clone()).not(),
                Cond::all(rows.into_iter().map(Cond::holds)),
            ])));
        }
    }

    /// The result of an operation in the type `ty`, which fails, or with `wraps` gives something
    /// else, outside it.
    pub(super) fn fitting(&mut self, value: Affine, ty: Ty, wraps: bool) -> Val {
        self.events.push(Event::Fits {
            path: Cond::all(self.path.clone()),
            value: value.clone(),
            ty,
            wraps,
        });
        Val::Int(value, ty)
    }

    /// What is known to hold here.
    pub(super) fn context(&self) -> Vec<Cond> {
        let mut context = [
            knowledge(&self.events, false),
            self.ranges.clone(),
            self.path.clone(),
        ]
        .concat();

        for event in &self.events {
            if let Event::Fits {
                path,
                value,
                ty,
                wraps: false,
            } = event
                && self.symbols.named(*ty).is_some_and(|int| !int.signed)
            {
                context.push(Cond::any([path.not(), Cond::holds(value.clone())]));
            }
        }
        context
    }

    /// Whether `row` is at least zero here.
    pub(super) fn proves(&self, row: &Affine) -> bool {
        Prover::new(&self.symbols, self.fuel, Types::Signs)
            .implies(&self.context(), &Cond::holds(row.clone()))
    }
}
