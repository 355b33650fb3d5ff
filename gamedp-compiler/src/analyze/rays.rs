//! Whether every move is a ray: to each earlier cell of the table in one direction.

use super::affine::{Affine, Cond};
use super::faces::Face;
use super::interior::{Inside, Interior, conditions};
use super::order::Basis;
use super::prove::{Fuel, Prover, Types};
use super::read::Reading;
use super::steps::{Form, negated, size};
use super::trace::{Event, Trace, knowledge};

/// The most directions: more would not stay in registers.
const MOST_RAYS: usize = 8;
/// The runtime fills no table with a coordinate near this.
const FAR: i128 = 1 << 59;

pub struct Rays {
    /// From a target toward the position, in the coordinates of the table.
    pub directions: Vec<Form>,
    /// Where no terminal entry applies.
    pub inside: Inside,
}

pub fn rays(reading: &mut Reading, fuel: &Fuel, basis: &Basis, faces: &[Face]) -> Option<Rays> {
    let (state, prover) = (
        reading.symbols.state(),
        Prover {
            symbols: &reading.symbols,
            fuel,
            types: Types::Limits,
        },
    );
    // What holds of every cell of a table that no question has stretched.
    let cell = |position: &[Affine]| -> Vec<Cond> {
        let sides = faces
            .iter()
            .filter_map(|face| Some(face.limit.as_ref()? - &Affine::combine(&face.form, position)));
        sides
            .chain(
                position
                    .iter()
                    .flat_map(|part| [part.clone() + FAR, -part + FAR]),
            )
            .map(Cond::holds)
            .collect()
    };
    let (mut directions, mut needs) = (Vec::new(), reading.ranges.clone());
    for trace in reading.traces.iter().filter(|trace| trace.rule.is_some()) {
        if trace
            .events
            .iter()
            .any(|event| matches!(event, Event::Eval(..) | Event::Bind { read: false, .. }))
        {
            return None;
        }
        let given = [
            cell(&state),
            reading.ranges.clone(),
            knowledge(&trace.events[..trace.move_start], false),
        ]
        .concat();
        never_fails(prover, &given, trace)?;
        needs.extend(conditions(&trace.events[..trace.move_start]));
        let taken = [
            given.clone(),
            knowledge(&trace.events[trace.move_start..], false),
        ]
        .concat();
        if !prover.possible(&taken) {
            continue;
        }
        let ([(_, found)], [target]) = (&trace.loops()[..], trace.to.positions()) else {
            return None;
        };
        found.range?;
        let drop: Vec<Affine> = state
            .iter()
            .zip(target)
            .map(|(from, to)| from - to)
            .collect();
        let step: Form = drop.iter().map(|part| part.factor(found.sym)).collect();
        let step = if basis.offset(&step).iter().find(|&&factor| factor != 0)? < &0 {
            negated(&step)
        } else {
            step
        };
        // The move goes back `count` steps.
        let (part, factor) = drop.iter().zip(&step).find(|pair| *pair.1 != 0)?;
        let whole_steps = part
            .terms
            .iter()
            .map(|term| (term.0, term.1 / factor))
            .filter(|term| term.1 != 0);
        let count = Affine {
            terms: whole_steps.collect(),
            constant: part.constant / factor,
        };
        let straight = drop
            .iter()
            .zip(&step)
            .all(|(part, &factor)| *part == &count * factor);
        let steady = !reading
            .symbols
            .deps(&count.without(found.sym))
            .contains(&found.sym);
        let positive = Cond::holds(count + -1);
        // A variable's type is no fact about a value that the loop is only hoped to take.
        let (exact, wanted) = (
            Prover {
                types: Types::Nothing,
                ..prover
            },
            [given, cell(target), vec![positive.clone()]].concat(),
        );
        let mut guards = trace.events[trace.move_start..]
            .iter()
            .filter(|event| event.obligation().is_none() && !matches!(event, Event::Fact(_)));
        let whole = guards.all(|event| {
            !matches!(
                event,
                Event::While {
                    monotone: false,
                    ..
                }
            ) && event
                .knowledge(false)
                .is_none_or(|cond| exact.implies(&wanted, cond))
        });
        if found.open {
            // The loop has to meet its `while` before the end of its type.
            let max = reading
                .symbols
                .settled(reading.symbols[found.sym].ty?)?
                .max();
            let room = state
                .iter()
                .filter(|_| max < FAR)
                .map(|part| Cond::holds(-part + (max - 1)))
                .collect::<Vec<Cond>>();
            let ends = Cond::holds(-&Affine::of(found.sym) + (max - 1));
            let upto = trace
                .events
                .iter()
                .position(|event| matches!(event, Event::While { .. }))?;
            let plain = !trace.events[trace.move_start..upto]
                .iter()
                .any(|event| matches!(event, Event::Guard(_)));
            let known = [
                cell(&state),
                room.clone(),
                knowledge(&trace.events[..=upto], false),
            ]
            .concat();
            (plain && exact.implies(&known, &ends)).then_some(())?;
            needs.extend(room);
        }
        let direction = basis.offset(&step);
        (straight
            && steady
            && whole
            && size(&direction) <= 64
            && prover.implies(&taken, &positive))
        .then_some(())?;
        if !directions.contains(&direction) {
            directions.push(direction);
        }
    }
    (1..=MOST_RAYS).contains(&directions.len()).then_some(())?;
    let inside = Interior::new(&mut reading.symbols, fuel, faces)
        .finish(needs, basis, Vec::new())
        .ok()?;
    Some(Rays { directions, inside })
}

/// Proves that the move's own arithmetic and edges hold. As in a clamped loop, the top of a 64-bit type matters only to
/// a move that exists.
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
