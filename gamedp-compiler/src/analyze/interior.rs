//! A large convex part of the table in which some conditions hold, so that a kernel need not test
//! them.

use super::affine::{Affine, Cond, Sym};
use super::bound::unfold;
use super::order::Basis;
use super::polytope::HalfSpace;
use super::prove::{Fuel, Prover, Types};
use super::steps::size;
use super::symbols::Symbols;
use super::trace::Event;

pub struct Inside {
    /// Linear constraints on the state.
    pub rows: Vec<Affine>,
    /// Code of the inputs that the rules run, which must not fail either.
    pub checks: Vec<Sym>,
}

/// What must hold to get past `events`.
pub fn conditions(events: &[Event]) -> Vec<Cond> {
    let conds = events
        .iter()
        .filter(|event| !matches!(event, Event::Fact(_)))
        .filter_map(|event| event.knowledge(true));
    conds.cloned().collect()
}

pub struct Interior<'a> {
    pub symbols: &'a mut Symbols,
    fuel: &'a Fuel,
    known: Vec<Cond>,
    rows: Vec<Affine>,
}

impl<'a> Interior<'a> {
    pub fn new(symbols: &'a mut Symbols, fuel: &'a Fuel, half_spaces: &[HalfSpace]) -> Self {
        let state = symbols.state();
        let fixed = half_spaces.iter().filter(|half_space| half_space.fixed);
        let given = fixed.filter_map(|half_space| {
            Some(half_space.limit.as_ref()? - &Affine::combine(&half_space.form, &state))
        });
        Self {
            symbols,
            fuel,
            known: given.map(Cond::holds).collect(),
            rows: Vec::new(),
        }
    }

    /// The constraints under which all of `needs` hold, or what stands in their way.
    pub fn finish(
        mut self,
        mut needs: Vec<Cond>,
        basis: &Basis,
        mut checks: Vec<Sym>,
    ) -> Result<Inside, String> {
        // The prover takes the types of the state for granted, so a narrow type has to be a
        // constraint of its own.
        for sym in (0..self.symbols.variables).map(Sym) {
            let limits = self.symbols.type_facts(sym, true).into_iter();
            self.rows
                .extend(limits.filter(|row| (1..1 << 40).contains(&row.constant)));
        }

        needs.sort_by_key(|cond| cond.conjuncts().is_none());
        needs.iter().try_for_each(|cond| self.need(cond, &needs))?;
        let small = |row: &Affine| {
            self.symbols
                .linear(row)
                .is_some_and(|(form, _)| size(&basis.normal(&form)) <= 64)
        };
        if !self.rows.iter().all(small) {
            return Err("a guard has large factors".to_owned());
        }

        checks.sort();
        checks.dedup();
        Ok(Inside {
            rows: self.rows,
            checks,
        })
    }

    fn prover(&self) -> Prover<'_> {
        Prover {
            symbols: self.symbols,
            fuel: self.fuel,
            types: Types::Limits,
        }
    }

    /// Whether `conds` can hold with room to spare in every direction.
    pub fn is_thick(&self, conds: &[Cond]) -> bool {
        let mut tighten = |row: &Affine| {
            let linear = self
                .symbols
                .linear(row)
                .is_some_and(|(form, _)| size(&form) > 0);
            Cond::holds(row.clone() + -i128::from(linear))
        };
        self.prover().possible(
            &self
                .known
                .iter()
                .chain(conds)
                .map(|cond| cond.map(&mut tighten))
                .collect::<Vec<_>>(),
        )
    }

    /// Adds linear constraints that imply `cond`, and leave room for `rest`.
    fn need(&mut self, cond: &Cond, rest: &[Cond]) -> Result<(), String> {
        if self.prover().implies(&self.known, cond) {
            return Ok(());
        }

        match unfold(self.symbols, cond, &|symbols, sym| {
            !symbols[sym].deps.is_empty()
        }) {
            Cond::All(parts) => parts.iter().try_for_each(|part| self.need(part, rest)),
            Cond::Any(parts) => {
                let part = parts
                    .iter()
                    .find(|&part| self.is_thick(&[rest, std::slice::from_ref(part)].concat()));
                self.need(part.ok_or("the guards hold in too few positions")?, rest)
            }
            Cond::Holds(row) if self.symbols.linear(&row).is_some() => {
                self.known.push(Cond::Holds(row.clone()));
                self.rows.push(row);
                Ok(())
            }
            Cond::Holds(row) => {
                let named = row
                    .syms()
                    .map(|sym| &self.symbols[sym])
                    .find(|symbol| symbol.text.contains('['));
                Err(match named {
                    Some(symbol) => format!(
                        "a guard, or a check for overflow, depends on `{}`",
                        symbol.text
                    ),
                    None => "a guard or a terminal entry is not a linear comparison".to_owned(),
                })
            }
        }
    }
}
