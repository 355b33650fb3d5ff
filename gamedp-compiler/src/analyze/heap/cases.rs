//! Splitting a target into cases, each of which is linear in the heap.

use super::Effect;
use super::describe::{Describer, nonlinear};
use super::in_move;
use crate::analyze::affine::{Affine, Cond, Sym};
use crate::analyze::trace::{To, Trace};

/// The most cases of one target. Each `min`, `max` or `if` in it may double their number.
const MOST_CASES: usize = 32;

impl Describer<'_> {
    /// The target, as one linear effect for each branch of its `if`, `min` and `max`.
    pub(super) fn cases(
        &mut self,
        trace: &Trace,
        stuck: bool,
    ) -> Result<Vec<(Cond, Effect)>, String> {
        let heaps = trace
            .to
            .positions()
            .iter()
            .map(|it| it[self.heap.0].clone());
        let mut values: Vec<Affine> = heaps.collect();
        let count = values.len();
        if let To::End(scores) = &trace.to {
            values.extend_from_slice(&scores[..if self.is_impartial { 1 } else { 2 }]);
        }
        if !self.is_impartial {
            let variables = trace
                .to
                .positions()
                .iter()
                .flat_map(|it| it.iter().enumerate());
            let others = variables.filter(|&(index, _)| index != self.heap.0);
            values.extend(others.map(|(_, value)| value).chain(&trace.gain).cloned());
        }

        let mut pending = vec![(Cond::TRUE, values)];
        let mut cases = Vec::new();

        while let Some((cond, values)) = pending.pop() {
            let branch = values
                .iter()
                .flat_map(Affine::syms)
                .filter(|&sym| self.varies(sym))
                .find_map(|sym| {
                    let (test, yes, no) = self.symbols.formula_of(sym)?.cases()?;
                    Some((sym, [(test.not(), no.clone()), (test, yes.clone())]))
                });
            if let Some((sym, arms)) = branch.filter(|_| pending.len() + cases.len() < MOST_CASES) {
                pending.extend(arms.map(|(test, arm)| {
                    (
                        Cond::all([cond.clone(), test]),
                        values
                            .iter()
                            .map(|value| value.replace(sym, &arm))
                            .collect(),
                    )
                }));
                continue;
            }

            if !self.is_impartial {
                let cond = self.linear(&cond)?;
                let (heaps, rest) = values.split_at(count);
                let effects = self.shifting(trace, stuck, heaps, rest)?;
                cases.extend(effects.into_iter().map(|effect| (cond.clone(), effect)));
                continue;
            }

            values.iter().try_for_each(|value| self.check(value, 1))?;
            let effect = match (&trace.to, &values[..]) {
                (To::End(_), [value]) if value.syms().any(|sym| self.is_free(sym)) => {
                    return Err(nonlinear("end"));
                }
                (To::End(_), [value]) if stuck => Effect::Stuck(value.clone()),
                (To::End(_), [value]) if trace.rule.is_none() => Effect::Over(value.clone()),
                (To::End(_), [value]) => Effect::End(value.clone()),
                (To::Again(_), [heap]) => Effect::Again(heap.clone()),
                (_, []) => Effect::End(Affine::default()),
                (_, [heap]) => Effect::Next(heap.clone()),
                (_, [left, right]) => Effect::Split(left.clone(), right.clone()),
                _ => return Err("a move leaves more than two heaps".to_owned()),
            };
            cases.push((self.linear(&cond)?, effect));
        }
        Ok(cases)
    }

    /// The effects of a case that leaves `heaps`, where a proof needs to know only those, and
    /// whether the `rest` of its values stay the same as the heap grows.
    fn shifting(
        &self,
        trace: &Trace,
        stuck: bool,
        heaps: &[Affine],
        rest: &[Affine],
    ) -> Result<Vec<Effect>, String> {
        heaps.iter().try_for_each(|heap| self.check(heap, 1))?;
        let mut effects = match heaps {
            [] if stuck => Vec::new(),
            [] => vec![Effect::End(Affine::default())],
            [left, right, ..] if self.model.goal.allows_split => {
                vec![Effect::Split(left.clone(), right.clone())]
            }
            // The parts of a `worst` are each a move's, as far as their heaps go.
            _ => heaps.iter().cloned().map(Effect::Next).collect(),
        };

        // Where the loop names the heap that is left, its variable grows with the heap. The
        // runtime's `Horizon` decides that in the same way.
        let named = heaps.first().filter(|heap| heap.factor(self.heap) == 0);
        let shift = |sym: Sym| match named {
            _ if sym == self.heap => 1,
            Some(heap) if self.is_free(sym) => heap.factor(sym),
            _ => 0,
        };
        let is_steady = |value: &Affine| {
            let others = value.part(|sym| !self.is_free(sym));
            let terms = value.terms.iter();
            terms
                .map(|&(sym, factor)| factor * shift(sym))
                .sum::<i128>()
                == 0
                && self
                    .symbols
                    .deps(&others)
                    .into_iter()
                    .all(|dep| shift(dep) == 0)
        };
        if !rest.iter().all(is_steady) {
            let why = "a score or another variable depends on the size of the heap";
            effects.push(Effect::Varies(in_move(self.model, trace.rule, why), stuck));
        }
        Ok(effects)
    }
}
