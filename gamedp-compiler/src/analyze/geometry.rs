//! The moves as steps between the points of a lattice: the questions that planning a table asks.

use super::affine::{Affine, Cond, Sym};
use super::graphs;
use super::masks;
use super::order::{self, Basis};
use super::polytope::{self, HalfSpace};
use super::prove::{Fuel, Prover, Types};
use super::read::{self, Reading};
use super::steps::{self, Form, Step};
use crate::check::model::Model;
use std::collections::BTreeSet;

pub struct Geometry {
    /// The rules with short loops written out. Every answer is in its symbols.
    pub reading: Reading,
    /// The amounts that are taken to be positive.
    pub assumed: Vec<String>,
    /// Those of them that are symbols.
    pub positive: Vec<Sym>,
    /// The variables that are taken to be masks.
    pub masks: Vec<usize>,
    /// Whether the targets that are read from an input are taken to lead forward.
    pub is_order_guessed: bool,
    /// The sides that the lengths of inputs give.
    indexed: Vec<HalfSpace>,
    fuel: Fuel,
    steps: Vec<Step>,
    walls: Vec<Affine>,
    candidates: Vec<Form>,
}

/// A move that no order puts after its target.
pub struct Unordered {
    pub rule: Option<usize>,
    /// The code that hides where it leads, if any does.
    pub culprit: Option<String>,
}

/// A side of the table that nothing bounds.
pub struct Unbounded {
    pub variable: usize,
    pub above: bool,
}

impl Geometry {
    pub fn new(model: &Model) -> Self {
        let fuel = Fuel::new();
        let mut reading = read::read(model, &fuel, true);
        let indexed = graphs::sides(model, &mut reading);
        let mut steps = steps::steps(&reading, &fuel);
        let candidates = steps::candidates(model.variables.len(), &steps);
        let walls = steps::walls(&reading, &fuel, &mut steps);

        Self {
            reading,
            assumed: Vec::new(),
            positive: Vec::new(),
            masks: Vec::new(),
            is_order_guessed: false,
            indexed,
            fuel,
            steps,
            walls,
            candidates,
        }
    }

    /// Whether the prover has used its budget, so that a "no" may only mean "not found".
    pub fn is_exhausted(&self) -> bool {
        self.fuel.is_spent()
    }

    /// Takes the amounts that the inputs supply to be positive in all later answers.
    pub fn assume_positive(&mut self) {
        self.steps = steps::steps(&self.reading, &self.fuel);
        let symbols = &self.reading.symbols;
        self.positive = steps::assume_positive(symbols, &mut self.steps);
        let names = self.positive.iter().map(|&sym| symbols[sym].text.clone());
        self.assumed = BTreeSet::from_iter(names).into_iter().collect();
        self.walls = steps::walls(&self.reading, &self.fuel, &mut self.steps);
    }

    /// Takes the pairs in the inputs to be intervals in all later answers.
    pub fn assume_rising(&mut self) {
        self.assumed
            .extend(steps::assume_rising(&self.reading, &mut self.steps));
    }

    /// Takes the arcs in the inputs to lead to higher numbers in all later answers, and nothing else.
    pub fn assume_forward(&mut self) {
        self.steps = steps::steps(&self.reading, &self.fuel);
        self.assumed = graphs::assume_forward(&self.reading, &self.indexed, &mut self.steps);
        self.walls = steps::walls(&self.reading, &self.fuel, &mut self.steps);
        self.masks.clear();
        self.is_order_guessed = true;
    }

    /// Takes each variable that is spelled like a mask to move one way, in all later answers.
    pub fn assume_masks(&mut self, model: &Model) {
        self.masks = masks::assume(model, &mut self.reading, &self.fuel, &mut self.steps);
    }

    /// The one position from which play reaches all of its table, if that can be told.
    pub fn source(&mut self, model: &Model) -> Option<Affine> {
        masks::source(model, &mut self.reading)
    }

    /// Whether every move leaves `form` at `limit` or below.
    pub fn lands_within(&self, form: &Form, limit: &Affine) -> bool {
        let prover = Prover::new(&self.reading.symbols, &self.fuel, Types::Signs);
        self.steps.iter().all(|step| {
            prover.implies(
                &step.context,
                &Cond::at_most(&Affine::combine(form, &step.target), limit),
            )
        })
    }

    /// Whether `goal` holds of how far each target of this trace is from its position.
    pub fn proves(&self, trace: usize, fuel: &Fuel, goal: impl Fn(&[Affine]) -> Cond) -> bool {
        let prover = Prover::new(&self.reading.symbols, fuel, Types::Signs);
        let mut steps = self.steps.iter().filter(|step| step.trace == trace);
        steps.all(|step| prover.implies(&step.context, &goal(&step.drop)))
    }

    /// Whether every move changes `form` by an even amount.
    pub fn keeps_parity(&self, form: &Form) -> bool {
        let fuel = Fuel::new();
        let prover = Prover::new(&self.reading.symbols, &fuel, Types::Signs);
        self.steps.iter().all(|step| {
            let fall = Affine::combine(form, &step.drop);
            let odd = fall.part(|sym| fall.factor(sym) % 2 != 0) + fall.constant % 2;
            // What is left of a turn that passes is `1 - turn - turn`, but the reader has it as a choice.
            let is = |value: i128| Cond::equal(&odd, &Affine::constant(value));
            prover.implies(&step.context, &Cond::any([-2, 0, 2].map(is)))
        })
    }

    /// An order in which every move falls. With `lenient`, one that never rises is trusted to.
    pub fn lexicographic(&self, lenient: bool) -> Result<Basis, Unordered> {
        let symbols = &self.reading.symbols;
        let prover = Prover {
            symbols,
            fuel: &self.fuel,
            types: Types::Signs,
        };

        order::lexicographic(prover, &self.steps, &self.candidates, lenient).map_err(|index| {
            let step = &self.steps[index];
            let culprit = step.target.iter().find_map(|part| symbols.culprit(part));
            Unordered {
                rule: self.reading.traces[step.trace].rule,
                culprit: culprit.map(|code| code.to_string()),
            }
        })
    }

    /// Whether every move goes a constant distance, with no loop.
    pub fn has_constant_steps(&self) -> bool {
        let has_loop = |step: &Step| !self.reading.traces[step.trace].loops().is_empty();
        self.steps
            .iter()
            .all(|step| step.constant_drop().is_some() && !has_loop(step))
    }

    /// The simplest form that falls, by steps of any size, on every move on which none of `outer` does.
    pub fn falling_form(&self, outer: &[Form]) -> Option<Form> {
        let symbols = &self.reading.symbols;
        let prover = Prover {
            symbols,
            fuel: &Fuel::new(),
            types: Types::Signs,
        };
        let falls = |form: &&Form| {
            let forms = || outer.iter().chain([*form]);
            self.steps
                .iter()
                .all(|step| forms().any(|it| step.falls(prover, it, 1)))
        };
        self.candidates.iter().find(falls).cloned()
    }

    /// The sides of a table in this order.
    pub fn half_spaces(&mut self, order: &Basis) -> Result<Vec<HalfSpace>, Unbounded> {
        let evidence = (&self.steps[..], &self.walls[..], &self.candidates[..]);
        polytope::half_spaces(
            &mut self.reading,
            &self.fuel,
            evidence,
            &self.indexed,
            order,
        )
        .map_err(|(variable, above)| Unbounded { variable, above })
    }

    /// How many levels the `wanted` moves can descend, if the inputs alone decide that.
    pub fn reach(&mut self, order: &Basis, wanted: &dyn Fn(usize) -> bool) -> Option<Affine> {
        let is_wanted = |step: &&Step| self.reading.traces[step.trace].rule.is_some_and(wanted);
        let steps: Vec<Step> = self.steps.iter().filter(is_wanted).cloned().collect();
        polytope::reach(&mut self.reading, &Fuel::new(), &steps, order, &[])
    }

    /// The same for all moves, if a declared range of a variable that is not in the level decides it.
    pub fn reach_by_ranges(&mut self, order: &Basis) -> Option<Affine> {
        let is_beside = |row: &&Affine| {
            (0..order.forms.len()).all(|index| order.forms[0][index] * row.factor(Sym(index)) == 0)
        };
        let parts = self.reading.ranges.iter().flat_map(Cond::parts);
        let given: Vec<Cond> = parts
            .filter(|part| part.rows().iter().all(is_beside))
            .cloned()
            .collect();
        polytope::reach(&mut self.reading, &Fuel::new(), &self.steps, order, &given)
    }
}
