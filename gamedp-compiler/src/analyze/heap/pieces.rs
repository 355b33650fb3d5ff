//! Code that varies with the heap or a loop, but is constant on a few intervals which the runtime
//! can list: a test of membership, or code that runs for only finitely many values of a loop.

use super::describe::{Describer, nonlinear};
use super::{Op, Pieces};
use crate::analyze::affine::{Affine, Cond, Sym};
use crate::analyze::symbols::{Access, Def, Formula, Place};
use crate::check::mentions::mentions;

impl Describer<'_> {
    /// The steps that give `sym`, which runs where `path` holds, a value on each interval.
    pub(super) fn pieces(
        &mut self,
        sym: Sym,
        path: &Cond,
        ops: &mut Vec<Op>,
    ) -> Result<(), String> {
        let symbol = &self.symbols[sym];
        let refusal = nonlinear(&symbol.text);
        let Def::Code { expr, .. } = &symbol.def else {
            return Err(refusal);
        };
        let expr = expr.clone();
        if !self.cuts_pieces {
            return Err(refusal);
        }

        let path = self.linear(path)?;
        let membership = self.symbols[sym].membership.clone();
        let pieces =
            match membership.filter(|it| !it.item_deps.iter().any(|&dep| self.is_free(dep))) {
                Some(membership) => {
                    self.check(&membership.value, 1)?;
                    let fails = self.linear(&membership.fits.not())?;
                    ops.push(Op::Fault(Cond::all([path.clone(), fails])));
                    self.beliefs.extend(membership.beliefs.iter().cloned());
                    Pieces::Members(membership)
                }
                None if mentions(&expr).is_disjoint(&self.unbound) => {
                    self.table(sym, &path, ops).ok_or(refusal)?
                }
                None => return Err(refusal),
            };
        self.known.push(sym);
        ops.push(Op::Pieces(sym, path, pieces));
        Ok(())
    }

    /// The same for each item of an input that `cond` picks by a loop's variable.
    pub(super) fn loads(&mut self, cond: &Cond, ops: &mut Vec<Op>) -> Result<(), String> {
        let syms: Vec<Sym> = cond.rows().into_iter().flat_map(Affine::syms).collect();
        for sym in syms {
            let Some(Formula::Load(Place { field, path })) = self.symbols.formula_of(sym).cloned()
            else {
                continue;
            };
            let [Access::Index(index)] = &path[..] else {
                continue;
            };
            if !self.cuts_pieces || !self.varies(sym) {
                continue;
            }

            // Outside the input the rules fail or do not look, and either is reported elsewhere.
            let len = self.symbols.formula(Formula::Len(Place::of(field)));
            let inside = Cond::all([Cond::holds(index.clone()), Cond::below(index, &len)]);
            let inside = self.linear(&inside)?;
            if let Some(pieces) = self.table(sym, &inside, ops) {
                self.known.push(sym);
                ops.push(Op::Pieces(sym, inside, pieces));
            }
        }
        Ok(())
    }

    /// A value of `sym` for each value of one loop, if `path` or a guard in `ops` bounds that.
    fn table(&self, sym: Sym, path: &Cond, ops: &[Op]) -> Option<Pieces> {
        let mut free = self.symbols[sym]
            .deps
            .iter()
            .filter(|&&dep| self.is_free(dep));
        let variable = *free.next().filter(|&&dep| dep != self.heap)?;
        let int = self.symbols.named(self.symbols[variable].ty?)?;

        let guards = ops.iter().filter_map(Op::kept);
        let rows = guards.chain([path]).flat_map(|cond| {
            let parts = match cond {
                Cond::All(parts) => &parts[..],
                cond => std::slice::from_ref(cond),
            };
            parts.iter().filter_map(Cond::conjuncts).flatten()
        });
        let mut caps = rows.filter(|row| row.factor(variable) < 0);
        let is_bounded = caps.any(|row| !row.without(variable).syms().any(|sym| self.is_free(sym)));
        (is_bounded && free.next().is_none()).then_some(Pieces::Table(variable, int))
    }
}
