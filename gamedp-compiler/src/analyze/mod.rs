//! Facts about the rules. Each is proven, or else checked when the solver runs.

pub mod affine;
pub mod beliefs;
mod bound;
pub mod clamp;
pub mod faces;
pub mod heap;
pub mod interior;
pub mod order;
mod prove;
pub mod rays;
pub mod read;
pub mod runs;
pub mod stencil;
pub mod steps;
pub mod symbols;
pub mod trace;

use crate::check::model::{Forced, Model};
use crate::check::types::Shape;
use crate::goals::Goal;
use crate::shape::word;
use crate::show::show;
use crate::syntax::tree::Qualifier;
use affine::Affine;
use beliefs::Belief;
use clamp::Clamp;
use faces::Face;
use heap::Heap;
use order::Basis;
use prove::{Fuel, Prover, Types};
use rays::Rays;
use read::Reading;
use runs::Runs;
use stencil::Stencil;

/// The most state variables that a table is built for.
const MOST_VARIABLES: usize = 8;

pub struct Facts {
    /// The rules with their loops as written.
    pub reading: Reading,
    /// The rules with short loops written out, where a move has nested loops.
    pub unrolled: Option<Reading>,
    pub clamps: Vec<Clamp>,
    /// A table that can be filled in order, or why there is none and what would change that.
    pub grid: Result<Grid, String>,
    /// The moves of a one-heap game for all heaps at once, or why they cannot be given. It uses `reading`.
    pub heap: Result<Heap, String>,
    /// What rustc has to confirm before any of this is used.
    pub beliefs: Vec<Belief>,
}

pub struct Grid {
    /// The rules with short loops written out. The fields below use its symbols.
    pub reading: Reading,
    pub basis: Basis,
    pub faces: Vec<Face>,
    pub reach: Option<Affine>,
    /// The amounts that are taken to be positive.
    pub assumed: Vec<String>,
    /// Vector code, or why there is none; nothing to say for a single variable.
    pub stencil: Result<Stencil, Option<String>>,
    pub runs: Runs,
    pub rays: Option<Rays>,
}

pub fn analyze(model: &Model) -> Facts {
    let fuel = Fuel::new();
    let unreadable = unreadable(model);
    let grid = unreadable
        .clone()
        .or_else(|| obstacle(model))
        .map_or_else(|| grid(model, &fuel), Err);
    let grid = grid.map_err(|why| {
        if fuel.is_spent() {
            "the rules are too large to analyse in full".to_owned()
        } else {
            why
        }
    });
    let fuel = Fuel::new();
    let mut reading = read::read(model, &fuel, false);
    let mut clamps = clamp::clamps(&mut reading, &fuel, false);
    let mut unrolled = None;
    if model.moves.iter().any(|rule| {
        rule.qualifiers
            .iter()
            .filter(|own| matches!(own, Qualifier::For(_)))
            .count()
            > 1
    }) {
        let fuel = Fuel::new();
        for better in clamp::clamps(unrolled.insert(read::read(model, &fuel, true)), &fuel, true)
            .into_iter()
            .filter(Clamp::cuts)
        {
            let same = |clamp: &&mut Clamp| {
                (clamp.rule, clamp.qualifier) == (better.rule, better.qualifier) && !clamp.cuts()
            };
            if let Some(clamp) = clamps.iter_mut().find(same) {
                *clamp = Clamp {
                    ty: clamp.ty,
                    ..better
                };
            }
        }
    }
    let heap = unreadable
        .clone()
        .map_or_else(|| heap::heap(model, &mut reading, &Fuel::new()), Err);
    if unreadable.is_some() {
        clamps
            .iter_mut()
            .for_each(|clamp| [clamp.first, clamp.last] = [None, None]);
    }

    let is_used = grid.is_ok() || heap.is_ok() || clamps.iter().any(Clamp::cuts);
    let readings = grid
        .iter()
        .map(|grid| &grid.reading)
        .chain([&reading])
        .chain(&unrolled)
        .filter(|_| is_used);
    let beliefs = beliefs::distinct(
        readings
            .flat_map(|reading| reading.beliefs.clone())
            .collect(),
    );
    Facts {
        reading,
        unrolled,
        clamps,
        grid,
        heap,
        beliefs,
    }
}

/// Why the spelling of the rules says nothing sure about them.
fn unreadable(model: &Model) -> Option<String> {
    if let Some(name) = model.ambiguous.first() {
        return Some(format!(
            "a macro and its caller each have a variable `{name}`; rename one"
        ));
    }
    model
        .conditional
        .then(|| "a `cfg` inside a rule hides which code there is; put it on a constant".to_owned())
}

/// What rules out a table before the moves are looked at.
fn obstacle(model: &Model) -> Option<String> {
    let other = model
        .variables
        .iter()
        .find(|variable| variable.shape.small().is_none() && variable.shape != Shape::Bool);
    Some(match other {
        _ if matches!(model.forced, Some((Forced::Memoized, _))) => "the rules ask for it with `plan`".to_owned(),
        _ if model.forever.is_some() => "`forever` allows cycles, so the positions have no order".to_owned(),
        _ if model.key.is_some() => {
            "`key` merges positions, which a table in order cannot; a state without the spare variables needs no key"
                .to_owned()
        }
        Some(variable) => format!(
            "`{}: {}` is not spelled as `bool` or an integer type of at most 64 bits, which a table needs",
            word(&variable.name),
            show(&variable.ty)
        ),
        None if model.variables.len() > MOST_VARIABLES => format!("a table has at most {MOST_VARIABLES} variables"),
        None => return None,
    })
}

fn grid(model: &Model, fuel: &Fuel) -> Result<Grid, String> {
    let mut reading = read::read(model, fuel, true);
    let eager = model.forced.is_some()
        || model
            .variables
            .iter()
            .any(|variable| variable.range.is_some());
    let mut steps = steps::steps(&reading, fuel);
    let candidates = steps::candidates(model.variables.len(), &steps);
    let mut walls = steps::walls(&reading, fuel, &mut steps);
    let prover = Prover {
        symbols: &reading.symbols,
        fuel,
        types: Types::Signs,
    };
    let mut assumed = Vec::new();
    let order = order::lexicographic(prover, &steps, &candidates, false).or_else(|_| {
        steps = steps::steps(&reading, fuel);
        assumed = steps::assume_positive(&reading.symbols, &mut steps);
        walls = steps::walls(&reading, fuel, &mut steps);
        order::lexicographic(prover, &steps, &candidates, eager)
    });
    let mut basis = order.map_err(|step| {
        let step = &steps[step];
        let target = reading.traces[step.trace].rule.map(|rule| show(&model.moves[rule].written)).unwrap_or_default();
        match step.target.iter().find_map(|value| reading.symbols.culprit(value)) {
            Some(code) => format!("no fill order can be derived, because `{code}` hides where its move leads; write the target as arithmetic on the state"),
            None => format!("no fill order can be derived, because no sum of the variables falls on every move, `{target}` included; add a variable that counts down, or a guard that rules out standing still"),
        }
    })?;
    if let Some(call) = reading.calls.forbidden.as_ref().filter(|_| !eager) {
        return Err(beliefs::unreachable_call(call));
    }
    let evidence = (&steps[..], &walls[..], &candidates[..]);
    let mut stencil = Err((model.variables.len() > 1).then(|| {
        let varying = steps.iter().find(|step| step.constant_drop().is_none()).and_then(|step| reading.traces[step.trace].rule);
        match varying.map(|rule| show(&model.moves[rule].written)) {
            Some(target) => format!("the step to `{target}` varies; with only constant steps, as in `(i + 1, j)`, cells would be independent"),
            None => "no sum of the variables falls on every move; a variable that counts the moves left would".to_owned(),
        }
    }));
    let mut faces = None;
    if let Some(wavefront) =
        order::wavefront(&steps, &candidates).filter(|_| model.variables.len() > 1)
        && let Ok(found) = faces::faces(&mut reading, fuel, evidence, &wavefront)
    {
        stencil = stencil::stencil(model, &mut reading, fuel, &wavefront, &found).map_err(Some);
        if stencil.is_ok() {
            (basis, faces) = (wavefront, Some(found));
        }
    }
    let faces = faces.map_or_else(|| faces::faces(&mut reading, fuel, evidence, &basis), Ok).map_err(|(variable, above)| {
        let (name, side) = (word(&model.variables[variable].name), if above { "above" } else { "below" });
        format!("nothing bounds `{name}` from {side}, so a table has no size; declare a range, as in `{name} in 0..=100`")
    })?;
    let reach = faces::reach(&mut reading, fuel, &steps, &basis);
    let runs = runs::runs(model, &mut reading, &basis);
    let rayed = model.goal == Goal::Grundy && model.variables.len() > 1 && stencil.is_err();
    let rays = rayed
        .then(|| rays::rays(&mut reading, &Fuel::new(), &basis, &faces))
        .flatten();
    Ok(Grid {
        reading,
        basis,
        faces,
        reach,
        assumed,
        stencil,
        runs,
        rays,
    })
}
