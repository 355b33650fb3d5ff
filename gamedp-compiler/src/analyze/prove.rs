//! Proofs about linear constraints, by case splits and Fourier-Motzkin elimination.
//!
//! Every shortcut drops constraints, so "impossible" is always true and "possible" may only mean
//! "not disproved".
//!
//! # Example
//!
//! To prove that a move from `n` to `n - k` stays above zero, given `k >= 1` and `2 * k <= n`, the
//! prover adds the opposite of the goal and looks for a contradiction. Each constraint is a row
//! that is at least zero:
//!
//! ```text
//! k - 1 >= 0        n - 2k >= 0        k - n >= 0   (not n - k >= 1)
//! ```
//!
//! To eliminate `n`, it adds each row that bounds `n` from below to each that bounds it from above,
//! which gives `-k >= 0`. Eliminating `k` in the same way leaves `-1 >= 0`, so the goal holds. An
//! `||`, a `min` or a `max` is first split into cases, and each of them has to be contradictory.

use super::affine::{Affine, Cond, Sym};
use super::symbols::Symbols;
use std::cell::Cell;
use std::collections::BTreeSet;

/// The most constraints kept while eliminating. One elimination can square their number, and those
/// with the most terms are the least likely to matter.
const MOST_ROWS: usize = 96;
/// The most case splits for one question. Their number is exponential in the choices; past the
/// limit, the remaining choices are ignored.
const MOST_SPLITS: usize = 40;
/// The work for one game, in constraints handled. It bounds the compile time of any rules.
const FUEL: usize = 400_000;

/// What the types of symbols contribute.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Types {
    Nothing,
    /// Unsigned values are not negative.
    Signs,
    /// Values are within their types.
    Limits,
}

pub struct Fuel(Cell<usize>);

impl Fuel {
    pub fn new() -> Self {
        Self(Cell::new(FUEL))
    }

    pub fn is_spent(&self) -> bool {
        self.0.get() == 0
    }

    fn burn(&self, amount: usize) {
        self.0.set(self.0.get().saturating_sub(amount));
    }
}

#[derive(Clone, Copy)]
pub struct Prover<'a> {
    pub symbols: &'a Symbols,
    pub fuel: &'a Fuel,
    pub types: Types,
}

/// One branch of the case splits.
#[derive(Clone, Default)]
struct Case {
    rows: Vec<Affine>,
    /// The disjunctions that are still to be split.
    choices: Vec<Vec<Cond>>,
    /// The symbols whose facts have been added.
    seen: BTreeSet<Sym>,
}

impl<'a> Prover<'a> {
    pub fn new(symbols: &'a Symbols, fuel: &'a Fuel, types: Types) -> Self {
        Self {
            symbols,
            fuel,
            types,
        }
    }

    /// Whether `conds` may all hold. Only `false` is certain.
    pub fn possible(self, conds: &[Cond]) -> bool {
        !self.split(conds, true).is_empty()
    }

    /// Whether `goal` holds wherever `context` does. Only `true` is certain.
    pub fn implies(self, context: &[Cond], goal: &Cond) -> bool {
        if *goal == Cond::TRUE || context.contains(goal) {
            return true;
        }
        let mut conds = self.related(
            context,
            goal.rows().into_iter().flat_map(Affine::syms).collect(),
        );
        conds.push(goal.not());
        !self.possible(&conds)
    }

    /// The conditions that are linked to `syms` by shared symbols.
    pub fn related(self, context: &[Cond], mut syms: BTreeSet<Sym>) -> Vec<Cond> {
        let reach = |sym: Sym| {
            let cases = self.symbols.formula_of(sym).and_then(|it| it.cases());
            let operands = cases
                .into_iter()
                .flat_map(|(_, a, b)| a.syms().chain(b.syms()));
            [sym]
                .into_iter()
                .chain(self.symbols[sym].deps.iter().copied())
                .chain(operands)
        };
        syms = syms.into_iter().flat_map(reach).collect();

        let mut rest: Vec<(&Cond, Vec<Sym>)> = context
            .iter()
            .map(|cond| {
                (
                    cond,
                    cond.rows()
                        .into_iter()
                        .flat_map(Affine::syms)
                        .flat_map(reach)
                        .collect(),
                )
            })
            .collect();
        self.fuel.burn(rest.len());

        let mut related = Vec::new();
        while let Some(index) = rest.iter().position(|(_, mentioned)| {
            mentioned.is_empty() || mentioned.iter().any(|sym| syms.contains(sym))
        }) {
            let (cond, mentioned) = rest.remove(index);
            syms.extend(mentioned);
            related.push(cond.clone());
        }
        related
    }

    /// Sets of constraints that between them cover every way for `conds` to hold.
    pub fn cases(self, conds: &[Cond]) -> Vec<Vec<Affine>> {
        self.split(conds, false)
    }

    fn split(self, conds: &[Cond], first_only: bool) -> Vec<Vec<Affine>> {
        if self.fuel.is_spent() {
            return vec![Vec::new()];
        }

        let mut root = Case::default();
        conds.iter().for_each(|cond| self.assume(&mut root, cond));
        let mut pending = vec![root];
        let mut found = Vec::new();
        let mut splits = 0;

        while let Some(mut case) = pending.pop() {
            if self.project(case.rows.clone(), &|_| false).is_none() {
                continue;
            }

            let shortest = (0..case.choices.len())
                .rev()
                .min_by_key(|&index| case.choices[index].len());
            let Some(shortest) = shortest.filter(|_| splits < MOST_SPLITS && !self.fuel.is_spent())
            else {
                found.push(case.rows);
                if first_only {
                    break;
                }
                continue;
            };
            splits += 1;
            for choice in case.choices.remove(shortest).iter().rev() {
                let mut branch = case.clone();
                self.assume(&mut branch, choice);
                pending.push(branch);
            }
        }
        found
    }

    fn assume(self, case: &mut Case, cond: &Cond) {
        let mut pending = vec![cond.clone()];
        while let Some(cond) = pending.pop() {
            let row = match cond {
                Cond::Holds(row) => row,
                Cond::All(parts) => {
                    pending.extend(parts);
                    continue;
                }
                Cond::Any(parts) => {
                    case.choices.push(parts);
                    continue;
                }
            };

            for sym in row.syms().filter(|&sym| case.seen.insert(sym)) {
                pending.extend(self.symbols[sym].facts.iter().cloned().map(Cond::holds));
                if self.types != Types::Nothing {
                    pending.extend(
                        self.symbols
                            .type_facts(sym, self.types == Types::Limits)
                            .into_iter()
                            .map(Cond::Holds),
                    );
                }

                if let Some((cond, a, b)) = self
                    .symbols
                    .formula_of(sym)
                    .and_then(|formula| formula.cases())
                {
                    let is = |cond: Cond, value: &Affine| {
                        Cond::all([cond, Cond::equal(&Affine::of(sym), value)])
                    };
                    pending.push(Cond::any([is(cond.not(), b), is(cond, a)]));
                }
            }
            case.rows.push(row);
        }
    }

    /// What `rows` imply about the symbols to keep, or `None` if they cannot all hold.
    pub fn project(self, mut rows: Vec<Affine>, keep: &dyn Fn(Sym) -> bool) -> Option<Vec<Affine>> {
        loop {
            self.fuel.burn(rows.len());
            if self.fuel.is_spent() {
                return Some(Vec::new());
            }
            if rows
                .iter()
                .any(|row| row.terms.is_empty() && row.constant < 0)
            {
                return None;
            }
            rows.retain(|row| !row.terms.is_empty() && row.is_small());
            rows.sort_unstable();
            rows.dedup_by(|weaker, stronger| weaker.terms == stronger.terms);
            if rows.len() > MOST_ROWS {
                rows.sort_by_key(|row| row.terms.len());
                rows.truncate(MOST_ROWS);
            }

            let Some(sym) = cheapest(&rows, keep) else {
                return Some(rows);
            };
            let (bounds, rest): (Vec<Affine>, Vec<Affine>) =
                rows.into_iter().partition(|row| row.factor(sym) != 0);
            rows = rest;
            for low in bounds.iter().filter(|row| row.factor(sym) > 0) {
                for high in bounds.iter().filter(|row| row.factor(sym) < 0) {
                    rows.push(
                        (low * -high.factor(sym))
                            .plus(low.factor(sym), high)
                            .reduced(),
                    );
                }
            }
        }
    }
}

/// The symbol, of those not to keep, whose elimination makes the fewest new rows.
fn cheapest(rows: &[Affine], keep: &dyn Fn(Sym) -> bool) -> Option<Sym> {
    // For each symbol, how many rows bound it from below and from above.
    let mut counts: Vec<(Sym, [usize; 2])> = Vec::new();
    for &(sym, factor) in rows.iter().flat_map(|row| &row.terms) {
        let known = counts.iter().position(|(counted, _)| *counted == sym);
        let index = known.unwrap_or_else(|| {
            counts.push((sym, [0, 0]));
            counts.len() - 1
        });
        counts[index].1[usize::from(factor < 0)] += 1;
    }

    let candidates = counts.into_iter().filter(|&(sym, _)| !keep(sym));
    let (sym, _) = candidates.min_by_key(|(_, [below, above])| below * above)?;
    Some(sym)
}

#[cfg(test)]
mod tests {
    use super::super::symbols::{Def, Deps};
    use super::*;

    #[test]
    fn never_calls_a_solvable_system_impossible() {
        let mut symbols = Symbols::new(3);
        for index in 0..3 {
            symbols.add(
                Def::State(index),
                Deps::from([Sym(index)]),
                None,
                String::new(),
            );
        }

        let mut rng = fastrand::Rng::with_seed(4);
        let mut disproved = 0;
        for _ in 0..400 {
            let rows: Vec<([i128; 3], i128)> = (0..6)
                .map(|_| ([0; 3].map(|_| rng.i128(-2..=2)), rng.i128(-4..=3)))
                .collect();
            let conds: Vec<Cond> = rows
                .iter()
                .map(|(form, c)| Cond::holds(Affine::combine(form, &symbols.state()) + *c))
                .collect();
            let holds = |p: [i128; 3]| {
                rows.iter()
                    .all(|(f, c)| f[0] * p[0] + f[1] * p[1] + f[2] * p[2] + c >= 0)
            };
            if !Prover::new(&symbols, &Fuel::new(), Types::Nothing).possible(&conds) {
                disproved += 1;
                assert!(
                    !(0..15 * 15 * 15).any(|i| holds([i % 15 - 7, i / 15 % 15 - 7, i / 225 - 7])),
                    "{rows:?}"
                );
            }
        }
        assert!(disproved > 100);
    }
}
