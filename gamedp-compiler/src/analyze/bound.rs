//! Bounds that generated code can compute.

use super::affine::{Affine, Cond, Sym};
use super::prove::{Fuel, Prover, Types};
use super::symbols::{Def, Deps, Formula, Symbols};

/// The most alternatives kept in one minimum. Generated code computes each, and any one of them is
/// a valid bound.
const MOST_BOUNDS: usize = 3;
/// The most cases in one maximum. None can be dropped, so with more there is no bound worth its
/// code.
const MOST_CASES: usize = 12;
/// The most formulas that are opened in one condition. Each may double its size.
const MOST_UNFOLDED: u32 = 32;

/// An upper bound as it is found: the greatest, over the cases, of the least of
/// `numerator / divisor`.
#[derive(Default)]
pub struct Ceiling(Vec<Vec<(Affine, i128)>>);

/// What a bound is sought in, and from.
pub struct Search<'a> {
    pub fuel: &'a Fuel,
    pub types: Types,
    /// The symbols that the bound may mention.
    pub keep: &'a dyn Fn(&Symbols, Sym) -> bool,
}

impl Ceiling {
    /// Raises the ceiling to cover `value` wherever `conds` hold. Returns `None` if that is
    /// unbounded.
    pub fn cover(
        &mut self,
        symbols: &mut Symbols,
        search: &Search<'_>,
        conds: &[Cond],
        value: &Affine,
    ) -> Option<()> {
        let top = symbols.add(Def::Hidden, Deps::new(), None, String::new());
        let prover = Prover {
            symbols,
            fuel: search.fuel,
            types: search.types,
        };
        let mut conds = prover.related(conds, value.syms().collect());
        conds.push(Cond::at_most(&Affine::of(top), value));

        for case in prover.cases(&conds) {
            let Some(rows) = prover.project(case, &|sym| sym == top || (search.keep)(symbols, sym))
            else {
                continue;
            };
            let bounds = rows
                .iter()
                .filter(|row| row.factor(top) < 0)
                .map(|row| (row.without(top), -row.factor(top)));
            let mut bounds: Vec<(Affine, i128)> = bounds.collect();
            bounds.sort_by_key(|bound| bound.0.terms.len());
            bounds.truncate(MOST_BOUNDS);
            if bounds.is_empty() {
                return None;
            }

            // Of two cases that differ in a constant, the greater is enough.
            let alike = |known: &&mut Vec<(Affine, i128)>| {
                known.len() == bounds.len()
                    && known
                        .iter()
                        .zip(&bounds)
                        .all(|(a, b)| a.0.terms == b.0.terms && a.1 == b.1)
            };
            match self.0.iter_mut().find(alike) {
                Some(known) => known
                    .iter_mut()
                    .zip(bounds)
                    .for_each(|(a, b)| a.0.constant = a.0.constant.max(b.0.constant)),
                None => self.0.push(bounds),
            }
        }
        (self.0.len() <= MOST_CASES).then_some(())
    }

    /// The bound as a value, or `None` if there was nothing to cover.
    pub fn value(self, symbols: &mut Symbols) -> Option<Affine> {
        let mut greatest: Option<Affine> = None;
        for case in self.0 {
            let quotients: Vec<Affine> = case
                .into_iter()
                .map(|(value, by)| symbols.formula(Formula::Quotient(value, by)))
                .collect();
            let least = quotients
                .into_iter()
                .reduce(|a, b| symbols.formula(Formula::Min(a, b)))?;
            greatest = Some(greatest.map_or(least.clone(), |known| {
                symbols.formula(Formula::Max(known, least))
            }));
        }
        greatest
    }
}

/// The same condition without rounding or choice where linear constraints can say it: `a <= n / 2`
/// is `2 * a <= n`, and `k <= min(a, b)` is two constraints. Only symbols that pass the test are
/// opened.
pub fn unfold(symbols: &mut Symbols, cond: &Cond, open: &dyn Fn(&Symbols, Sym) -> bool) -> Cond {
    fn row(
        symbols: &mut Symbols,
        value: &Affine,
        open: &dyn Fn(&Symbols, Sym) -> bool,
        budget: &mut u32,
    ) -> Cond {
        for &(sym, factor) in &value.terms {
            let Some(formula) = symbols
                .formula_of(sym)
                .filter(|_| *budget > 0 && open(symbols, sym))
                .cloned()
            else {
                continue;
            };
            let rest = value.without(sym);
            let with = |part: &Affine| Cond::holds(rest.plus(factor, part));
            let opened = match (&formula, factor) {
                (Formula::Min(a, b), 1..) | (Formula::Max(a, b), ..0) => {
                    Cond::all([with(a), with(b)])
                }
                (Formula::Min(a, b) | Formula::Max(a, b), _) => Cond::any([with(a), with(b)]),
                (Formula::Select(cond, a, b), _) => Cond::any([
                    Cond::all([cond.clone(), with(a)]),
                    Cond::all([cond.not(), with(b)]),
                ]),
                (Formula::Quotient(a, by), 1) => Cond::holds(a.plus(*by, &rest)),
                (Formula::Quotient(a, by), -1) => Cond::holds(&(&rest * *by) - a + (by - 1)),
                (Formula::Root(a), 1) => {
                    let square = symbols.formula(Formula::Product(-&rest, -&rest));
                    Cond::any([Cond::holds(rest.clone()), Cond::at_most(&square, a)])
                }
                _ => continue,
            };
            if opened.rows().iter().all(|row| row.is_small()) {
                *budget -= 1;
                return opened.map(&mut |inner| row(symbols, inner, open, budget));
            }
        }
        Cond::holds(value.clone())
    }

    let mut budget = MOST_UNFOLDED;
    cond.map(&mut |value| row(symbols, value, open, &mut budget))
}
