//! Removing dead code from a [`MovePath`].

use super::describe::{Describer, nonlinear};
use super::{MovePath, Op, Pieces};
use crate::analyze::affine::{Affine, Cond, Sym};
use crate::analyze::symbols::Def;
use crate::check::mentions::mentions;
use crate::shape::{bound_names, loop_range, word};
use crate::show::show;
use std::collections::BTreeSet;

impl Describer<'_> {
    /// Drops the code whose value nothing reads, by a backward pass that gathers the live symbols
    /// and names.
    pub(super) fn prune(&self, way: &mut MovePath) -> Result<(), String> {
        let mut syms: Vec<Sym> = Vec::new();
        let mut names: BTreeSet<String> = BTreeSet::new();
        let rows = |cond: &Cond| {
            cond.rows()
                .into_iter()
                .flat_map(Affine::syms)
                .collect::<Vec<Sym>>()
        };

        for (cond, effect) in &way.cases {
            syms.extend(
                rows(cond)
                    .into_iter()
                    .chain(effect.values().into_iter().flat_map(Affine::syms)),
            );
        }

        let mut kept = Vec::new();
        for op in std::mem::take(&mut way.ops).into_iter().rev() {
            let read =
                |test: &dyn Fn(Sym) -> bool| syms.iter().any(|&sym| self.symbols.uses(sym, &test));
            match &op {
                Op::Eval(sym, _) if !read(&|used| used == *sym) => {
                    if let Def::Code {
                        expr,
                        closed: false,
                        ..
                    } = &self.symbols[*sym].def
                    {
                        names.extend(mentions(expr));
                        kept.push(Op::Unused(expr.clone()));
                    }
                    continue;
                }
                Op::Unused(_) => {}
                Op::Eval(sym, path) => {
                    let Def::Code { expr, .. } = &self.symbols[*sym].def else {
                        continue;
                    };
                    names.extend(mentions(expr));
                    syms.extend(rows(path));
                }
                Op::Pieces(sym, path, pieces) => {
                    syms.extend(rows(path).into_iter().chain([*sym]));
                    match (pieces, &self.symbols[*sym].def) {
                        (Pieces::Members(membership), _) => {
                            names.extend(mentions(&membership.items));
                            syms.extend(membership.value.syms());
                        }
                        (_, Def::Code { expr, .. }) => names.extend(mentions(expr)),
                        _ => {}
                    }
                }
                Op::Modulus(modulus) => syms.extend(modulus.syms()),
                Op::Bind(binding, _) => {
                    let declared: Vec<String> =
                        bound_names(&binding.pattern).iter().map(word).collect();
                    let named = |sym: Sym| match &self.symbols[sym].def {
                        Def::Name(name) => declared.contains(&word(name)),
                        _ => false,
                    };
                    if !declared.iter().any(|name| names.contains(name)) && !read(&named) {
                        continue;
                    }
                    names.extend(mentions(&binding.value));
                }
                Op::Repeat { binding, .. } => names.extend(mentions(&binding.value)),
                Op::Keep(cond) | Op::While(cond) if *cond == Cond::TRUE => continue,
                Op::Keep(cond) | Op::While(cond) | Op::Fault(cond) => syms.extend(rows(cond)),
            }
            kept.push(op);
        }

        kept.reverse();

        self.refuse_double_moves(&kept)?;
        way.ops = kept;
        Ok(())
    }

    /// A call that is both a `let` and a value of its own runs twice, which must not move its
    /// arguments twice.
    fn refuse_double_moves(&self, ops: &[Op]) -> Result<(), String> {
        let is_owned = |name: &String| {
            !self.model.integers.contains(name)
                && self
                    .model
                    .fields
                    .iter()
                    .all(|field| word(&field.name) != *name)
        };
        let loose: BTreeSet<String> = ops
            .iter()
            .flat_map(|op| match op {
                Op::Repeat { binding, sym, .. }
                    if self.symbols[*sym]
                        .ty
                        .is_none_or(|ty| self.symbols.named(ty).is_none())
                        && loop_range(&binding.value).is_none() =>
                {
                    bound_names(&binding.pattern)
                }
                Op::Bind(binding, _) => bound_names(&binding.pattern),
                _ => Vec::new(),
            })
            .map(|name| word(&name))
            .filter(is_owned)
            .collect();

        for pair in ops.windows(2) {
            if let [Op::Eval(sym, _), Op::Bind(..)] = pair
                && let Def::Code {
                    expr, calls: true, ..
                } = &self.symbols[*sym].def
                && !mentions(expr).is_disjoint(&loose)
            {
                return Err(nonlinear(&show(expr)));
            }
        }
        Ok(())
    }
}
