//! The loops over a region, whose ends come from its sides by Fourier-Motzkin elimination.

use super::cells::{Axis, Region, needed};
use crate::analyze::affine::{Affine, Cond, Sym};
use crate::analyze::prove::{Fuel, Prover, Types};
use crate::analyze::steps::{negated, size};
use crate::analyze::symbols::Formula;
use crate::program::Fill;

/// A table whose first coordinate is further from zero than this does not start there.
const NEAR_ZERO: i128 = 1 << 10;

impl Region {
    pub(super) fn add_axes(&mut self, fill: &Fill) -> Option<()> {
        let (order, fuel) = (&fill.table.order, Fuel::new());
        let inside = [
            self.given(),
            self.inside.iter().cloned().map(Cond::holds).collect(),
        ]
        .concat();
        let mut counters = Vec::new();
        for form in &order.forms {
            let is_reversed = form.iter().all(|&factor| factor <= 0);
            let form = if is_reversed {
                negated(form)
            } else {
                form.clone()
            };
            let value = Affine::combine(&form, &self.symbols.state());
            let is_natural = Prover::new(&self.symbols, &fuel, Types::Signs)
                .implies(&inside, &Cond::holds(value.clone()));
            let sym = match value.terms[..] {
                [(sym, _)] if size(&form) == 1 => sym,
                _ => self.symbols.hidden(),
            };
            let is_signed = match self.symbols.is_state(sym) {
                true => {
                    self.symbols.type_facts(sym, false).is_empty()
                        && self.symbols[sym].facts.is_empty()
                }
                false => !is_natural,
            };
            if !self.symbols.is_state(sym) && is_natural {
                self.symbols[sym].facts = vec![Affine::of(sym)];
            }
            counters.push((sym, form, is_reversed, is_signed, is_natural));
        }

        let coordinates: Vec<Affine> = counters
            .iter()
            .map(|it| &Affine::of(it.0) * if it.2 { -1 } else { 1 })
            .collect();
        let state: Vec<Affine> = order
            .inverse
            .iter()
            .map(|form| Affine::combine(form, &coordinates))
            .collect();
        let rows: Vec<Affine> = self
            .contains(&state)
            .iter()
            .filter_map(Cond::row)
            .cloned()
            .collect();
        let syms: Vec<Sym> = counters.iter().map(|it| it.0).collect();

        for (depth, (sym, form, is_reversed, is_signed, is_natural)) in
            counters.into_iter().enumerate()
        {
            let bounding = |this: &Self, kept: &[Sym], known: &[Cond]| {
                let prover = Prover::new(&this.symbols, &fuel, Types::Nothing);
                let mut rows = prover.project(rows.clone(), &|it| {
                    kept.contains(&it) || !syms.contains(&it)
                })?;
                rows.retain(|row| row.factor(sym) != 0);
                (!fuel.is_spent()).then(|| needed(&this.symbols, known, rows, Types::Signs))
            };
            let (ends, sides) = (
                bounding(self, &syms[..=depth], &self.known(depth))?,
                bounding(self, &[sym], &self.given())?,
            );
            let is_flag = self.symbols[sym].facts.len() == 2;
            let has_end = |sign: i128| ends.iter().any(|row| row.factor(sym) * sign > 0);
            ((has_end(1) || !is_signed) && (has_end(-1) || is_flag)).then_some(())?;

            let [first, last] = [1, -1].map(|sign| self.extreme(sym, &sides, sign));
            let last = if is_flag { Affine::constant(1) } else { last? };
            let is_far = |first: &Affine| match first.as_constant() {
                Some(first) => first > NEAR_ZERO,
                None => (&last - first).as_constant().is_some(),
            };
            let first = match first {
                Some(first) if !is_flag && (!is_natural || is_far(&first)) => first,
                None if !is_natural => return None,
                _ => Affine::default(),
            };
            let is_complete = |value: &Affine| {
                value.factor(sym) != 0 && value.syms().all(|it| syms[..=depth].contains(&it))
            };
            let completes = state
                .iter()
                .cloned()
                .enumerate()
                .filter(|it| !syms.contains(&Sym(it.0)) && is_complete(&it.1));
            self.axes.push(Axis {
                sym,
                form,
                is_reversed,
                is_signed,
                ends,
                first,
                last,
                completes: completes.collect(),
            });
        }
        Some(())
    }

    /// The least value that `rows` leave to `sym`, or with a negative `sign` the greatest.
    pub(super) fn extreme(&mut self, sym: Sym, rows: &[Affine], sign: i128) -> Option<Affine> {
        let mut extreme: Option<Affine> = None;
        for row in rows.iter().filter(|row| row.factor(sym) * sign > 0) {
            let end = &self
                .symbols
                .formula(Formula::Quotient(row.without(sym), row.factor(sym).abs()))
                * -sign;
            extreme = Some(match extreme {
                Some(other) if sign > 0 => self.symbols.formula(Formula::Max(other, end)),
                Some(other) => self.symbols.formula(Formula::Min(other, end)),
                None => end,
            });
        }
        extreme
    }
}
