//! Which variable of the state is the heap.

use crate::analyze::affine::{Affine, Cond, Sym};
use crate::analyze::prove::{Fuel, Prover, Types};
use crate::analyze::read::Reading;
use crate::analyze::symbols::Formula;
use crate::analyze::trace::knowledge;
use crate::check::mentions::mentions;
use crate::check::model::Model;
use crate::check::types::Shape;
use crate::shape::word;

/// What the moves do to one variable.
#[derive(Default)]
struct Changes {
    /// Some move adds to it or takes from it.
    counts: bool,
    /// Some move picks a smaller value for it.
    shrinks: bool,
    /// How many targets change it.
    targets: usize,
}

/// The index of the heap, if the other variables look finite, or else why the game is not one of
/// one heap. No proof rests on this: the runtime lists the values of the others.
pub fn heap_variable(model: &Model, reading: &Reading) -> Result<usize, String> {
    let variables = &model.variables;
    let integers = (0..variables.len()).filter(|&index| variables[index].shape != Shape::Bool);
    let integers: Vec<usize> = integers.collect();

    let heap = match integers[..] {
        [] => return Err("its state has no integer".to_owned()),
        [only] => only,
        _ => choose(model, reading, &integers)?,
    };

    for (index, variable) in variables.iter().enumerate() {
        let mentioned = variable.range.as_ref().map(mentions).unwrap_or_default();
        let is_tied = |other: &usize| {
            (index == heap || *other == heap) && mentioned.contains(&word(&variables[*other].name))
        };
        if let Some(other) = (0..index).find(is_tied) {
            let name = model.variable_name(index);
            let other = model.variable_name(other);
            return Err(format!("the range of `{name}` depends on `{other}`"));
        }
    }
    Ok(heap)
}

/// The heap among several integers.
fn choose(model: &Model, reading: &Reading, integers: &[usize]) -> Result<usize, String> {
    let fuel = Fuel::new();
    let has_range = |index: usize| model.variables[index].range.is_some();
    let changed = |&index: &usize| (index, changes(reading, &fuel, Sym(index)));
    let mut ranked: Vec<(usize, Changes)> = integers.iter().map(changed).collect();
    ranked.sort_by_key(|(index, it)| {
        std::cmp::Reverse((it.counts, it.shrinks, !has_range(*index), it.targets))
    });

    // Without `start`, nothing tells how large such a variable begins.
    let is_unbounded = |(index, it): &&(usize, Changes)| {
        let needs_start = it.shrinks || it.targets == 0;
        !has_range(*index) && (it.counts || (needs_start && model.start.is_none()))
    };
    let heap = ranked[0].0;
    let Some((other, _)) = ranked[1..].iter().find(is_unbounded) else {
        return Ok(heap);
    };

    let heap = model.variable_name(heap);
    let other = model.variable_name(*other);
    Err(format!(
        "`{other}` is a second heap beside `{heap}`; if it stays small, declare its range, as in \
         `{other} in 0..=3`"
    ))
}

fn changes(reading: &Reading, fuel: &Fuel, variable: Sym) -> Changes {
    let symbols = &reading.symbols;
    let old = Affine::of(variable);
    let is_remainder = |sym: Sym| matches!(symbols.formula_of(sym), Some(Formula::Quotient(..)));

    let mut changes = Changes::default();
    for trace in &reading.traces {
        let targets = trace.to.positions().iter();
        let targets = targets.filter_map(|position| position.get(variable.0));
        for new in targets.filter(|new| **new != old) {
            changes.targets += 1;
            changes.counts |= new.factor(variable) == 1 && !new.syms().any(is_remainder);
            if !changes.counts && !changes.shrinks && new.as_constant().is_none() {
                let prover = Prover::new(symbols, fuel, Types::Signs);
                let known = knowledge(&trace.events, false);
                changes.shrinks = prover.implies(&known, &Cond::at_most(new, &old));
            }
        }
    }
    changes
}

/// Whether the moves take from the variable with this index: one subtracts from it or picks a smaller
/// value, and none is sure to raise it. An integer that is a mask or a place on a board is not such.
pub fn is_taken_from(reading: &Reading, index: usize) -> bool {
    let fuel = Fuel::new();
    let prover = Prover::new(&reading.symbols, &fuel, Types::Signs);
    let old = Affine::of(Sym(index));
    let is_bits = |sym: Sym| reading.symbols[sym].bit.is_some();

    let mut takes = false;
    for trace in &reading.traces {
        let known = knowledge(&trace.events, false);
        let targets = trace.to.positions().iter();
        for new in targets.filter_map(|position| position.get(index)) {
            let change = new - &old;
            let rises = prover.implies(&known, &Cond::below(&old, new)) && prover.possible(&known);
            if rises || change.syms().any(is_bits) {
                return false;
            }

            let subtracts = change.constant < 0 || change.terms.iter().any(|term| term.1 < 0);
            takes |= match new.factor(Sym(index)) {
                1 => subtracts,
                _ => prover.implies(&known, &Cond::at_most(new, &old)),
            };
        }
    }
    takes
}
