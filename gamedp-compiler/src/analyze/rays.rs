//! Whether every move is a ray, to each earlier cell of the table in one direction, or else a fixed
//! step that is possible wherever its target is in the table.
//!
//! Wythoff's game has three: it takes any number from the first heap, from the second, or from
//! both.

use super::affine::{Affine, Cond};
use super::interior::{Inside, Interior, conditions};
use super::order::Basis;
use super::polytope::HalfSpace;
use super::prove::{Fuel, Prover, Types};
use super::read::Reading;
use super::steps::{Form, LONGEST_STEP, negated, size};
use super::trace::{Event, Loop, To, Trace, knowledge};

/// The most directions: more would not stay in registers.
const MOST_RAYS: usize = 8;
/// The runtime fills no table with a coordinate near this.
const FAR: i128 = 1 << 59;

pub struct Rays {
    /// From a target toward the position, in the coordinates of the table.
    pub directions: Vec<Form>,
    /// Likewise, the fixed steps.
    pub steps: Vec<Form>,
    /// Where no terminal entry applies.
    pub inside: Inside,
}

pub fn rays(
    reading: &mut Reading,
    fuel: &Fuel,
    basis: &Basis,
    half_spaces: &[HalfSpace],
) -> Option<Rays> {
    let state = reading.symbols.state();
    let prover = Prover::new(&reading.symbols, fuel, Types::Limits);
    let mut directions = Vec::new();
    let mut steps = Vec::new();
    let mut needs = reading.ranges.clone();

    for trace in reading.traces.iter().filter(|trace| trace.rule.is_some()) {
        let is_unread =
            |event: &Event| matches!(event, Event::Eval(..) | Event::Bind { read: false, .. });
        if trace.events.iter().any(is_unread) {
            return None;
        }

        let given = [
            in_table(half_spaces, &state),
            reading.ranges.clone(),
            knowledge(trace.before_move(), false),
        ]
        .concat();

        never_fails(prover, &given, trace)?;
        needs.extend(conditions(trace.before_move()));
        let taken = [given.clone(), knowledge(trace.move_events(), false)].concat();
        if !prover.possible(&taken) {
            continue;
        }

        let To::Next(target) = &trace.to else {
            return None;
        };
        let drop: Vec<Affine> = state
            .iter()
            .zip(target)
            .map(|(from, to)| from - to)
            .collect();
        // A variable's type is no fact about a value that the loop is only hoped to take.
        let untyped = Prover {
            types: Types::Nothing,
            ..prover
        };
        let [(_, found)] = trace.loops()[..] else {
            let step = basis.offset(
                &drop
                    .iter()
                    .map(Affine::as_constant)
                    .collect::<Option<Form>>()?,
            );
            let lands = [given, in_table(half_spaces, target)].concat();
            let goes_back =
                step.iter().find(|&&part| part != 0) > Some(&0) && size(&step) < 1 << 20;
            (goes_back && trace.loops().is_empty() && passes_guards(untyped, &lands, trace))
                .then_some(())?;
            steps.push(step);
            continue;
        };
        found.range?;
        let (step, count) = as_multiple(&drop, found, basis)?;
        let is_straight = drop
            .iter()
            .zip(&step)
            .all(|(part, &factor)| *part == &count * factor);

        let is_linear = !reading
            .symbols
            .deps(&count.without(found.sym))
            .contains(&found.sym);
        let goes_back = Cond::holds(count + -1);
        let on_ray = [
            given,
            in_table(half_spaces, target),
            vec![goes_back.clone()],
        ]
        .concat();
        let is_whole = passes_guards(untyped, &on_ray, trace);
        if found.open {
            needs.extend(room_to_end(untyped, half_spaces, trace, found)?);
        }

        let direction = basis.offset(&step);
        let is_ray = is_straight && is_linear && is_whole && size(&direction) <= LONGEST_STEP;
        if !is_ray || !prover.implies(&taken, &goes_back) {
            return None;
        }

        if !directions.contains(&direction) {
            directions.push(direction);
        }
    }

    if !(1..=MOST_RAYS).contains(&directions.len()) || steps.len() > MOST_RAYS {
        return None;
    }
    let interior = Interior::new(&mut reading.symbols, fuel, half_spaces);
    let inside = interior.finish(needs, basis, Vec::new()).ok()?;
    Some(Rays {
        directions,
        steps,
        inside,
    })
}

/// What holds of `position` as a cell of a table that no question has stretched.
fn in_table(half_spaces: &[HalfSpace], position: &[Affine]) -> Vec<Cond> {
    let sides = half_spaces.iter().filter_map(|half_space| {
        Some(half_space.limit.as_ref()? - &Affine::combine(&half_space.form, position))
    });
    let near = position
        .iter()
        .flat_map(|part| [part.clone() + FAR, -part + FAR]);
    sides.chain(near).map(Cond::holds).collect()
}

/// The step along the fill order that one turn of the loop makes, and how many of them `drop` would
/// be.
fn as_multiple(drop: &[Affine], found: &Loop, basis: &Basis) -> Option<(Form, Affine)> {
    let step: Form = drop.iter().map(|part| part.factor(found.sym)).collect();
    let leading = basis
        .offset(&step)
        .into_iter()
        .find(|&factor| factor != 0)?;
    let step = if leading < 0 { negated(&step) } else { step };

    let (part, length) = drop.iter().zip(&step).find(|(_, length)| **length != 0)?;
    let terms = part
        .terms
        .iter()
        .map(|&(sym, factor)| (sym, factor / length));
    let count = Affine {
        terms: terms.filter(|&(_, factor)| factor != 0).collect(),
        constant: part.constant / length,
    };
    Some((step, count))
}

/// Whether the move gets past its loop's range and all its guards wherever `known` holds.
fn passes_guards(prover: Prover<'_>, known: &[Cond], trace: &Trace) -> bool {
    let is_guard =
        |event: &&Event| event.obligation().is_none() && !matches!(event, Event::Fact(_));
    trace.move_events().iter().filter(is_guard).all(|event| {
        !event.is_irregular_while()
            && event
                .knowledge(false)
                .is_none_or(|cond| prover.implies(known, cond))
    })
}

/// The conditions on the position under which an open loop meets its `while` before the end of its
/// type.
fn room_to_end(
    prover: Prover<'_>,
    half_spaces: &[HalfSpace],
    trace: &Trace,
    found: &Loop,
) -> Option<Vec<Cond>> {
    let symbols = prover.symbols;
    let state = symbols.state();
    let max = symbols.settled(symbols[found.sym].ty?)?.max();
    let below_max = |value: &Affine| Cond::holds(-value + (max - 1));
    let room: Vec<Cond> = state.iter().filter(|_| max < FAR).map(below_max).collect();

    let at = trace
        .events
        .iter()
        .position(|event| matches!(event, Event::While { .. }))?;
    let before = &trace.events[trace.move_start..at];
    if before.iter().any(|event| matches!(event, Event::Guard(_))) {
        return None;
    }

    let known = [
        in_table(half_spaces, &state),
        room.clone(),
        knowledge(&trace.events[..=at], false),
    ]
    .concat();
    prover
        .implies(&known, &below_max(&Affine::of(found.sym)))
        .then_some(room)
}

/// Proves that the move's own arithmetic and edges hold. As in a clamped loop, the top of a 64-bit
/// type matters only to a move that exists.
fn never_fails(prover: Prover<'_>, given: &[Cond], trace: &Trace) -> Option<()> {
    let holds = |(at, event): (usize, &Event)| {
        let upto = if matches!(event, Event::Limit { wide: true, .. }) {
            trace.events.len()
        } else {
            at
        };
        let known = || {
            [
                given,
                &knowledge(&trace.events[trace.move_start..upto], false),
            ]
            .concat()
        };
        event
            .obligation()
            .is_none_or(|cond| prover.implies(&known(), cond))
    };
    trace
        .events
        .iter()
        .enumerate()
        .skip(trace.move_start)
        .all(holds)
        .then_some(())
}
