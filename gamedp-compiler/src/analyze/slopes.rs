//! How formulas change from one cell to the next in some direction.

use super::affine::{Affine, Cond, Sym};
use super::symbols::Symbols;
use std::collections::BTreeMap;

#[derive(Clone)]
pub struct Slopes<'a> {
    symbols: &'a Symbols,
    /// The symbols whose change is given.
    steps: BTreeMap<Sym, i128>,
}

impl<'a> Slopes<'a> {
    /// For a step that changes the state variables by `direction`.
    pub fn new(symbols: &'a Symbols, direction: &[i128]) -> Self {
        let steps = (0..).map(Sym).zip(direction.iter().copied()).collect();
        Self { symbols, steps }
    }

    /// The same where these symbols change too, each by so much.
    pub fn with(mut self, steps: impl IntoIterator<Item = (Sym, i128)>) -> Self {
        self.steps.extend(steps);
        self
    }

    /// How much `sym` changes, if that is a constant.
    pub fn of_sym(&self, sym: Sym) -> Option<i128> {
        if let Some(&step) = self.steps.get(&sym) {
            return Some(step);
        }
        let is_steady = match self.symbols.formula_of(sym) {
            Some(formula) => formula
                .operands()
                .into_iter()
                .all(|it| self.of(it) == Some(0)),
            None => self.symbols[sym].deps.is_empty(),
        };
        is_steady.then_some(0)
    }

    /// The same for a sum.
    pub fn of(&self, value: &Affine) -> Option<i128> {
        value.terms.iter().try_fold(0_i128, |sum, &(sym, factor)| {
            sum.checked_add(factor.checked_mul(self.of_sym(sym)?)?)
        })
    }

    /// Whether `cond` is the same at every step.
    pub fn is_steady(&self, cond: &Cond) -> bool {
        cond.rows().into_iter().all(|row| self.of(row) == Some(0))
    }

    /// Whether each constraint of `cond` changes by a constant.
    pub fn is_linear(&self, cond: &Cond) -> bool {
        cond.rows().into_iter().all(|row| self.of(row).is_some())
    }
}
