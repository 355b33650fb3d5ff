//! A state variable that is a set of bits, which the moves only add or only remove, one at a time.
//!
//! Such a mask rises or falls as a number, so it orders a table. What is found here is only assumed:
//! a fill checks each read, and gives way to the search if one fails.

use super::affine::{Affine, Cond, Sym};
use super::bound::{Ceiling, Search};
use super::filter::{Filter, filter};
use super::prove::{Fuel, Types};
use super::read::Reading;
use super::steps::Step;
use super::symbols::{BitChange, Formula, Symbols};
use super::trace::Trace;
use crate::check::model::Model;
use crate::shape::{conjuncts, name};
use crate::syntax::tree::Qualifier;

/// The bits that `target` changes in the state variable `variable`, each with whether it is set.
fn changes(
    model: &Model,
    symbols: &Symbols,
    trace: &Trace,
    variable: usize,
    target: &Affine,
) -> Option<Vec<(Affine, bool)>> {
    if *target == Affine::of(Sym(variable)) {
        return Some(Vec::new());
    }

    let &(sym, factor) = target.terms.last()?;
    let (base, bit, sets) = match (&symbols[sym].bit, symbols.formula_of(sym)) {
        (Some(BitChange::Of { base, bit, sets }), _) if *target == Affine::of(sym) => {
            (base.clone(), bit, *sets)
        }
        (Some(BitChange::Single(bit)), _) | (_, Some(Formula::PowerOfTwo(bit)))
            if factor.abs() == 1 =>
        {
            (target.without(sym), bit, Some(factor > 0))
        }
        _ => return None,
    };
    let sets = sets.or_else(|| tested(model, trace, variable).map(|(_, is_set)| !is_set))?;
    let mut earlier = changes(model, symbols, trace, variable, &base)?;
    earlier.push((bit.clone(), sets));
    Some(earlier)
}

/// The offset of the first bit of `variable` that the move of `trace` tests, and whether it has to be set.
fn tested(model: &Model, trace: &Trace, variable: usize) -> Option<(i64, bool)> {
    let rule = &model.moves[trace.rule?];
    (0..rule.qualifiers.len()).find_map(|index| match filter(rule, index)? {
        Filter::Bit {
            mask,
            offset,
            is_set,
            ..
        } if name(&mask) == Some(&model.variables[variable].name) => Some((offset, is_set)),
        _ => None,
    })
}

/// Tells the steps which way each mask moves, and how far it can rise. Returns the masks.
pub fn assume(model: &Model, reading: &mut Reading, fuel: &Fuel, steps: &mut [Step]) -> Vec<usize> {
    let variables = 0..model.variables.len();
    variables
        .filter(|&variable| assume_of(model, reading, fuel, steps, variable).is_some())
        .collect()
}

fn assume_of(
    model: &Model,
    reading: &mut Reading,
    fuel: &Fuel,
    steps: &mut [Step],
    variable: usize,
) -> Option<()> {
    let Reading {
        symbols, traces, ..
    } = reading;
    let of_step = |step: &Step| {
        changes(
            model,
            symbols,
            &traces[step.trace],
            variable,
            &step.target[variable],
        )
    };
    let changed: Vec<Vec<(Affine, bool)>> = steps.iter().map(of_step).collect::<Option<_>>()?;
    let rises = changed.iter().flatten().next()?.1;
    changed
        .iter()
        .flatten()
        .all(|change| change.1 == rises)
        .then_some(())?;

    let search = Search {
        fuel,
        types: Types::Signs,
        keep: &Symbols::is_parameter,
    };
    let mut highest = Ceiling::default();
    let is_bounded = rises
        && steps.iter().zip(&changed).all(|(step, bits)| {
            bits.iter().all(|(bit, _)| {
                highest
                    .cover(symbols, &search, &step.context, bit)
                    .is_some()
            })
        });
    let highest = highest.value(symbols).filter(|_| is_bounded);
    let end = highest.map(|bit| symbols.formula(Formula::PowerOfTwo(bit + 1)));

    let mask = Affine::of(Sym(variable));
    for (step, _) in steps.iter_mut().zip(changed).filter(|it| !it.1.is_empty()) {
        let target = step.target[variable].clone();
        step.assume(if rises {
            Cond::below(&mask, &target)
        } else {
            Cond::below(&target, &mask)
        });
        end.iter()
            .for_each(|end| step.assume(Cond::below(&target, end)));
    }
    Some(())
}

/// The position from which play reaches every cell of its table, if the one move changes any one bit
/// of the one variable: the empty mask, or the full one.
pub fn source(model: &Model, reading: &mut Reading) -> Option<Affine> {
    let ([variable], [rule], []) = (&model.variables[..], &model.moves[..], &model.terminals[..])
    else {
        return None;
    };
    let guards: usize = rule
        .qualifiers
        .iter()
        .map(|qualifier| match qualifier {
            Qualifier::If(guard) => conjuncts(crate::shape::bare(guard)).len(),
            Qualifier::For(_) | Qualifier::Let(_) => 0,
            _ => 2,
        })
        .sum();
    (guards == 1 && variable.range.is_none() && !rule.target.has_try()).then_some(())?;

    let mut found = None;
    for trace in &reading.traces {
        let ([(_, turn)], [target], false) =
            (&trace.loops()[..], trace.to.positions(), trace.shadows)
        else {
            return None;
        };
        let (offset, is_set) = tested(model, trace, 0)?;
        let bit = Affine::of(turn.sym) + offset.into();
        let changes_it =
            changes(model, &reading.symbols, trace, 0, &target[0])? == [(bit.clone(), !is_set)];
        let [first, last] = turn.bounds.conjuncts()?[..] else {
            return None;
        };
        let highest = last + &bit;
        let is_fixed = highest.syms().all(|sym| reading.symbols.is_parameter(sym));
        (changes_it && turn.range.is_some() && *first == bit && is_fixed).then_some(())?;
        found = Some(is_set.then_some(highest));
    }
    let full = |highest: Affine| reading.symbols.formula(Formula::PowerOfTwo(highest + 1)) + -1;
    Some(found?.map(full).unwrap_or_default())
}
