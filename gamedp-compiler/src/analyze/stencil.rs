//! Whether the rules are one formula over fixed neighbours throughout a large part of the table.

use super::affine::{Affine, Cond, Sym};
use super::interior::{Inside, Interior, conditions};
use super::order::Basis;
use super::polytope::HalfSpace;
use super::prove::Fuel;
use super::read::Reading;
use super::steps::{Form, negated, primitive, size};
use super::symbols::Symbols;
use super::trace::{Event, To, Trace};
use crate::check::model::Model;
use crate::show::show;

/// The most moves and terms: more would not stay in registers.
const MOST_MOVES: usize = 16;
const MOST_TERMS: usize = 24;

pub struct Stencil {
    /// For each move, its step in the table and whether the same player moves again.
    pub steps: Vec<(Form, bool)>,
    pub terms: Vec<Term>,
    /// Where every move exists and no rule fails.
    pub inside: Inside,
}

impl Stencil {
    /// Whether the runtime can fill several levels at once: each move goes one level back, to one
    /// of two neighbours.
    pub fn is_tileable(&self) -> bool {
        self.steps
            .iter()
            .all(|step| matches!(step.0[..], [-1, 0 | 1]))
    }
}

/// The part of a move's gain that depends on the state only through `form`.
pub struct Term {
    pub step: usize,
    pub form: Form,
    pub value: [Affine; 2],
}

/// The stencil, or what stands in its way.
pub fn stencil(
    model: &Model,
    reading: &mut Reading,
    fuel: &Fuel,
    basis: &Basis,
    half_spaces: &[HalfSpace],
) -> Result<Stencil, String> {
    let state = reading.symbols.state();
    let interior = Interior::new(&mut reading.symbols, fuel, half_spaces);
    let mut steps = Vec::new();
    let mut parts = Vec::new();
    let mut evaluated = Vec::new();
    let mut needs: Vec<Cond> = reading.ranges.clone();
    let moves: Vec<&Trace> = reading
        .traces
        .iter()
        .filter(|trace| trace.rule.is_some())
        .collect();
    if moves.chunk_by(|a, b| a.instance == b.instance).count() > MOST_MOVES {
        return Err(format!("there are more than {MOST_MOVES} moves"));
    }

    for branches in moves.chunk_by(|a, b| a.instance == b.instance) {
        let present = |trace: &&&Trace| {
            matches!(trace.to, To::Next(_) | To::Again(_))
                && interior.is_thick(&[needs.clone(), conditions(&trace.events)].concat())
        };
        let rule = &model.moves[branches[0].rule.unwrap_or(0)];
        let apart = || {
            format!(
                "`{}` is not possible beside the other moves in most positions; guards that fail \
                 only near an edge would do",
                rule.label()
            )
        };

        let trace = branches.iter().find(present).ok_or_else(apart)?;
        evaluated.extend(checks(interior.symbols, trace)?);
        needs.extend(conditions(&trace.events));
        let step: Option<Form> = trace.to.positions()[0]
            .iter()
            .zip(&state)
            .map(|(to, from)| (to - from).as_constant())
            .collect();
        let step = step
            .map(|step| basis.offset(&step))
            .filter(|step| size(step) < 1 << 20)
            .ok_or_else(|| {
                format!(
                    "the step to `{}` is not a small constant",
                    show(&rule.written)
                )
            })?;
        terms(
            interior.symbols,
            basis,
            steps.len(),
            &trace.gain,
            &mut parts,
        )
        .ok_or_else(|| {
            format!(
                "the gain `{}` mixes the variables; a sum of parts that each follow one index, as \
                 in `xs[i] - ys[j]`, would do",
                show(&rule.gain)
            )
        })?;
        steps.push((step, matches!(trace.to, To::Again(_))));
    }

    if parts.len() > MOST_TERMS {
        return Err(format!("the gains have more than {MOST_TERMS} terms"));
    }

    Ok(Stencil {
        steps,
        terms: parts,
        inside: interior.finish(needs, basis, evaluated)?,
    })
}

fn checks(symbols: &Symbols, trace: &Trace) -> Result<Vec<Sym>, String> {
    let mut checks = Vec::new();
    for event in &trace.events {
        match event {
            Event::Loop(found) => {
                return Err(format!(
                    "the loop over `{}` is not a short list of constants",
                    symbols[found.sym].text
                ));
            }
            Event::Bind {
                binding,
                read: false,
                ..
            } => return Err(unread(&show(&binding.value))),
            Event::Eval(sym, _) if symbols.is_parameter(*sym) => checks.push(*sym),
            Event::Eval(sym, _) => return Err(unread(&symbols[*sym].text)),
            _ => {}
        }
    }
    Ok(checks)
}

fn unread(text: &str) -> String {
    format!(
        "`{text}` is not arithmetic on the state and the inputs; computing it into a `Vec` in a \
         `let` above `state` and indexing that would do"
    )
}

/// The one direction in which `value` varies with the state; all zeros if it does not vary.
fn direction(symbols: &Symbols, value: &Affine) -> Option<Form> {
    let factors: Form = (0..symbols.variables)
        .map(|index| value.factor(Sym(index)))
        .collect();
    let mut forms = vec![primitive(&factors)];

    for sym in value
        .syms()
        .filter(|&sym| !symbols.is_state(sym) && !symbols.is_parameter(sym))
    {
        for operand in symbols.formula_of(sym)?.operands() {
            forms.push(direction(symbols, operand)?);
        }
    }

    let first = forms
        .iter()
        .find(|form| size(form) > 0)
        .unwrap_or(&forms[0]);
    forms
        .iter()
        .all(|form| size(form) == 0 || form == first || *form == negated(first))
        .then(|| first.clone())
}

/// Sorts a gain into terms.
fn terms(
    symbols: &Symbols,
    basis: &Basis,
    step: usize,
    gain: &[Affine; 2],
    terms: &mut Vec<Term>,
) -> Option<()> {
    for (side, gain) in gain.iter().enumerate() {
        let parts = gain
            .terms
            .iter()
            .map(|&(sym, factor)| &Affine::of(sym) * factor)
            .chain([Affine::constant(gain.constant)]);

        for part in parts.filter(|part| *part != Affine::default()) {
            let usable = |form: &Form| {
                size(form) == 0
                    || (size(&basis.normal(form)) <= 64
                        && basis.normal(form)[form.len() - 1].abs() <= 1
                        && form.iter().any(|factor| factor.abs() == 1))
            };
            let form = direction(symbols, &part).filter(usable)?;
            let normal = basis.normal(&form);
            let form = if normal.iter().rfind(|&&factor| factor != 0) < Some(&0) {
                negated(&form)
            } else {
                form
            };
            match terms
                .iter_mut()
                .find(|term| term.step == step && (term.form == form || size(&form) == 0))
            {
                Some(term) => term.value[side] = &term.value[side] + &part,
                None => {
                    let mut value: [Affine; 2] = Default::default();
                    value[side] = part;
                    terms.push(Term { step, form, value });
                }
            }
        }
    }
    Some(())
}
