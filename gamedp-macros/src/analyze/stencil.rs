//! Whether the rules are one formula over fixed neighbours throughout a large part of the table.

use super::affine::{Affine, Cond, Sym};
use super::bound::unfold;
use super::faces::Face;
use super::order::Basis;
use super::prove::{Fuel, Prover, Types};
use super::read::Reading;
use super::steps::{Form, negated, primitive, size};
use super::symbols::Symbols;
use super::trace::{Event, To, Trace};

/// The most moves and terms: more would not stay in registers.
const MOST_MOVES: usize = 16;
const MOST_TERMS: usize = 24;

pub struct Stencil {
    /// For each move, its step in the table and whether the same player moves again.
    pub steps: Vec<(Form, bool)>,
    pub terms: Vec<Term>,
    /// Linear constraints under which every move exists and no rule fails.
    pub interior: Vec<Affine>,
    /// Code of the inputs that the rules run, which must not fail either.
    pub checks: Vec<Sym>,
}

/// The part of a move's gain that depends on the state only through `form`.
pub struct Term {
    pub step: usize,
    pub form: Form,
    pub value: [Affine; 2],
}

/// The stencil, or what stands in its way.
pub fn stencil(reading: &mut Reading, fuel: &Fuel, basis: &Basis, faces: &[Face]) -> Result<Stencil, String> {
    let state = reading.symbols.state();
    let given = faces
        .iter()
        .filter(|face| face.fixed)
        .filter_map(|face| Some(face.limit.as_ref()? - &Affine::combine(&face.form, &state)));
    let mut interior =
        Interior { symbols: &mut reading.symbols, fuel, known: given.map(Cond::holds).collect(), rows: Vec::new() };
    let mut stencil = Stencil { steps: Vec::new(), terms: Vec::new(), interior: Vec::new(), checks: Vec::new() };
    let mut needs: Vec<Cond> = reading.ranges.clone();
    let moves: Vec<&Trace> = reading.traces.iter().filter(|trace| trace.rule.is_some()).collect();
    let apart = || "the moves are not all possible at once in most positions".to_owned();
    if moves.chunk_by(|a, b| a.instance == b.instance).count() > MOST_MOVES {
        return Err(format!("there are more than {MOST_MOVES} moves"));
    }
    for branches in moves.chunk_by(|a, b| a.instance == b.instance) {
        let present = |trace: &&&Trace| {
            matches!(trace.to, To::Next(_) | To::Again(_))
                && interior.is_thick(&[needs.clone(), conditions(trace)].concat())
        };
        let trace = branches.iter().find(present).ok_or_else(apart)?;
        stencil.checks.extend(checks(interior.symbols, trace)?);
        needs.extend(conditions(trace));
        let step: Option<Form> =
            trace.to.positions()[0].iter().zip(&state).map(|(to, from)| (to - from).as_constant()).collect();
        let step = step
            .map(|step| basis.offset(&step))
            .filter(|step| size(step) < 1 << 20)
            .ok_or("a move's step is not a small constant")?;
        terms(interior.symbols, basis, stencil.steps.len(), &trace.gain, &mut stencil.terms)?;
        stencil.steps.push((step, matches!(trace.to, To::Again(_))));
    }
    if stencil.terms.len() > MOST_TERMS {
        return Err(format!("the gains have more than {MOST_TERMS} terms"));
    }
    // The prover takes the types of the state for granted, so a narrow type has to be a constraint of its own.
    for sym in state.iter().flat_map(Affine::syms) {
        interior.rows.extend(
            interior.symbols.type_facts(sym, true).into_iter().filter(|row| (1..1 << 40).contains(&row.constant)),
        );
    }
    needs.sort_by_key(|cond| cond.conjuncts().is_none());
    needs.iter().try_for_each(|cond| interior.need(cond, &needs))?;
    let small = |row: &Affine| interior.symbols.linear(row).is_some_and(|(form, _)| size(&basis.normal(&form)) <= 64);
    if !interior.rows.iter().all(small) {
        return Err("a guard has large factors".to_owned());
    }
    stencil.interior = interior.rows;
    stencil.checks.sort();
    stencil.checks.dedup();
    Ok(stencil)
}

fn conditions(trace: &Trace) -> Vec<Cond> {
    let conds =
        trace.events.iter().filter(|event| !matches!(event, Event::Fact(_))).filter_map(|event| event.knowledge(true));
    conds.cloned().collect()
}

fn checks(symbols: &Symbols, trace: &Trace) -> Result<Vec<Sym>, String> {
    let mut checks = Vec::new();
    for event in &trace.events {
        match event {
            Event::Loop(found) => {
                return Err(format!("the loop over `{}` is not a short list of constants", symbols[found.sym].text));
            }
            Event::Bind { binding, read: false, .. } => return Err(unread(&crate::show::show(&binding.value))),
            Event::Eval(sym, _) if symbols.is_parameter(*sym) => checks.push(*sym),
            Event::Eval(sym, _) => return Err(unread(&symbols[*sym].text)),
            _ => {}
        }
    }
    Ok(checks)
}

fn unread(text: &str) -> String {
    format!(
        "`{text}` is not arithmetic on the state and the inputs; computing it into a `Vec` in a `let` above `state` and indexing that would do"
    )
}

struct Interior<'a> {
    symbols: &'a mut Symbols,
    fuel: &'a Fuel,
    known: Vec<Cond>,
    rows: Vec<Affine>,
}

impl Interior<'_> {
    fn prover(&self) -> Prover<'_> {
        Prover { symbols: self.symbols, fuel: self.fuel, types: Types::Limits }
    }

    /// Whether `conds` can hold with room to spare in every direction.
    fn is_thick(&self, conds: &[Cond]) -> bool {
        let mut tighten = |row: &Affine| {
            let linear = self.symbols.linear(row).is_some_and(|(form, _)| size(&form) > 0);
            Cond::holds(row.clone() + -i128::from(linear))
        };
        self.prover().possible(&self.known.iter().chain(conds).map(|cond| cond.map(&mut tighten)).collect::<Vec<_>>())
    }

    /// Adds linear constraints that imply `cond`, and leave room for `rest`.
    fn need(&mut self, cond: &Cond, rest: &[Cond]) -> Result<(), String> {
        if self.prover().implies(&self.known, cond) {
            return Ok(());
        }
        match unfold(self.symbols, cond, &|symbols, sym| !symbols[sym].deps.is_empty()) {
            Cond::All(parts) => parts.iter().try_for_each(|part| self.need(part, rest)),
            Cond::Any(parts) => {
                let part = parts.iter().find(|&part| self.is_thick(&[rest, std::slice::from_ref(part)].concat()));
                self.need(part.ok_or("the guards hold in too few positions")?, rest)
            }
            Cond::Holds(row) if self.symbols.linear(&row).is_some() => {
                self.known.push(Cond::Holds(row.clone()));
                self.rows.push(row);
                Ok(())
            }
            Cond::Holds(row) => {
                let named = row.syms().map(|sym| &self.symbols[sym]).find(|symbol| symbol.text.contains('['));
                Err(match named {
                    Some(symbol) => format!("a guard, or a check for overflow, depends on `{}`", symbol.text),
                    None => "a guard or a terminal entry is not a linear comparison".to_owned(),
                })
            }
        }
    }
}

/// The one direction in which `value` varies with the state; all zeros if it does not vary.
fn direction(symbols: &Symbols, value: &Affine) -> Option<Form> {
    let own: Form = (0..symbols.variables).map(|index| value.factor(Sym(index))).collect();
    let mut forms = vec![primitive(&own)];
    for sym in value.syms().filter(|&sym| !symbols.is_state(sym) && !symbols.is_parameter(sym)) {
        for operand in symbols.formula_of(sym)?.operands() {
            forms.push(direction(symbols, operand)?);
        }
    }
    let first = forms.iter().find(|form| size(form) > 0).unwrap_or(&forms[0]);
    forms.iter().all(|form| size(form) == 0 || form == first || *form == negated(first)).then(|| first.clone())
}

/// Sorts a gain into terms.
fn terms(
    symbols: &Symbols,
    basis: &Basis,
    step: usize,
    gain: &[Affine; 2],
    terms: &mut Vec<Term>,
) -> Result<(), String> {
    for (side, gain) in gain.iter().enumerate() {
        let parts =
            gain.terms.iter().map(|&(sym, factor)| &Affine::of(sym) * factor).chain([Affine::constant(gain.constant)]);
        for part in parts.filter(|part| *part != Affine::default()) {
            let usable = |form: &Form| {
                size(form) == 0
                    || (size(&basis.normal(form)) <= 64
                        && basis.normal(form)[form.len() - 1].abs() <= 1
                        && form.iter().any(|factor| factor.abs() == 1))
            };
            let form = direction(symbols, &part)
                .filter(usable)
                .ok_or("a gain is not a sum of parts that each follow one index")?;
            let normal = basis.normal(&form);
            let form = if normal.iter().rfind(|&&factor| factor != 0) < Some(&0) { negated(&form) } else { form };
            match terms.iter_mut().find(|term| term.step == step && (term.form == form || size(&form) == 0)) {
                Some(term) => term.value[side] = &term.value[side] + &part,
                None => {
                    let mut value: [Affine; 2] = Default::default();
                    value[side] = part;
                    terms.push(Term { step, form, value });
                }
            }
        }
    }
    Ok(())
}
