//! Splitting a target into cases, each of which is linear in the heap.

use super::Effect;
use super::describe::{Describer, nonlinear};
use crate::analyze::affine::{Affine, Cond};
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
        let values: Vec<Affine> = match &trace.to {
            To::End([value, _]) => vec![value.clone()],
            to => to
                .positions()
                .iter()
                .map(|position| position[0].clone())
                .collect(),
        };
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
}
