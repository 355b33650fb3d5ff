//! The moves as steps between points, and what can be proven of a linear form along them.

use super::affine::{Affine, Cond, Sym, gcd};
use super::prove::{Fuel, Prover, Types};
use super::read::Reading;
use super::symbols::{Def, Formula, Symbols};
use super::trace::{Event, knowledge};
use std::cell::RefCell;
use std::collections::HashMap;

/// The largest sum of the factors of a step along a line of the table. Along a longer one, a line
/// has too few cells to repay the state that is kept for it.
pub const LONGEST_STEP: i128 = 64;
/// The most walls, and the most forms that are tried. Each costs a proof for every step.
const MOST_WALLS: usize = 8;
const MOST_CANDIDATES: usize = 64;
/// The largest sum of a candidate's factors. A steeper level would have few cells in it.
const LARGEST_CANDIDATE: i128 = 16;

/// A linear form: one factor for each state variable.
pub type Form = Vec<i128>;

/// One target position of one trace.
#[derive(Clone)]
pub struct Step {
    pub trace: usize,
    pub context: Vec<Cond>,
    pub target: Vec<Affine>,
    /// The position less the target.
    pub drop: Vec<Affine>,
    proven: RefCell<HashMap<Cond, bool>>,
}

impl Step {
    pub fn assume(&mut self, cond: Cond) {
        self.context.push(cond);
        self.proven.get_mut().retain(|_, proven| *proven);
    }

    /// Whether `form` falls by at least `amount`.
    pub fn falls(&self, prover: Prover<'_>, form: &Form, amount: i128) -> bool {
        let fall = Affine::combine(form, &self.drop);
        if let Some(fall) = fall.as_constant() {
            return fall >= amount;
        }
        let goal = Cond::holds(fall + -amount);
        *self
            .proven
            .borrow_mut()
            .entry(goal)
            .or_insert_with_key(|goal| prover.implies(&self.context, goal))
    }

    pub fn constant_drop(&self) -> Option<Form> {
        self.drop.iter().map(Affine::as_constant).collect()
    }
}

/// The steps of the moves that can happen.
pub fn steps(reading: &Reading, fuel: &Fuel) -> Vec<Step> {
    let state = reading.symbols.state();
    let prover = Prover::new(&reading.symbols, fuel, Types::Signs);
    let mut steps = Vec::new();

    for (index, trace) in reading.traces.iter().enumerate() {
        let context = [reading.ranges.clone(), knowledge(&trace.events, false)].concat();
        for target in trace.to.positions() {
            let drop = state
                .iter()
                .zip(target)
                .map(|(from, to)| from - to)
                .collect();
            let step = Step {
                trace: index,
                context: context.clone(),
                target: target.clone(),
                drop,
                proven: RefCell::default(),
            };
            if step
                .constant_drop()
                .is_some_and(|drop| drop.iter().any(|&part| part != 0))
                || prover.possible(&context)
            {
                steps.push(step);
            }
        }
    }
    steps
}

/// A terminal entry such as `i == j` is a wall if no move jumps over it. Returns the side of each
/// wall that play stays on, and tells the steps. A fill checks that the position asked about is on
/// that side.
pub fn walls(reading: &Reading, fuel: &Fuel, steps: &mut [Step]) -> Vec<Affine> {
    let symbols = &reading.symbols;
    let prover = Prover::new(symbols, fuel, Types::Signs);
    let guards = reading
        .traces
        .iter()
        .flat_map(|trace| &trace.events)
        .filter_map(|event| match event {
            Event::Guard(cond @ Cond::Any(_)) => Some(cond.not()),
            _ => None,
        });

    let mut walls: Vec<Affine> = Vec::new();
    for cond in reading.endings.iter().cloned().chain(guards) {
        let rows = cond.rows();
        for &row in rows.iter().filter(|row| rows.contains(&&-**row)) {
            let moves_toward = |(form, _): (Form, Affine)| {
                !steps
                    .iter()
                    .all(|step| step.falls(prover, &negated(&form), 0))
            };
            let has_moves = || {
                steps.iter().any(|step| {
                    prover.possible(&[&step.context[..], &[Cond::holds(row.clone())]].concat())
                })
            };
            if !walls.contains(row)
                && walls.len() < MOST_WALLS
                && symbols.linear(row).is_some_and(moves_toward)
                && has_moves()
            {
                walls.push(row.clone());
            }
        }
    }

    loop {
        let assumed: Vec<Cond> = walls.iter().cloned().map(Cond::holds).collect();
        let kept = |wall: &Affine, step: &Step| {
            let after = (0..symbols.variables).fold(wall.clone(), |after, index| {
                after.plus(-wall.factor(Sym(index)), &step.drop[index])
            });
            prover.implies(
                &[step.context.clone(), assumed.clone()].concat(),
                &Cond::holds(after),
            )
        };
        walls.retain(|wall| steps.iter().all(|step| kept(wall, step)));

        // With both sides of a wall kept, there would be nothing between them.
        if let Some(twin) = walls.iter().rposition(|wall| walls.contains(&-wall)) {
            walls.remove(twin);
        }

        if walls.len() == assumed.len() {
            steps
                .iter_mut()
                .for_each(|step| assumed.iter().cloned().for_each(|wall| step.assume(wall)));
            return walls;
        }
    }
}

/// Assumes that the amounts which the inputs supply, such as the takes of a subtraction set, are
/// positive. A fill that finds otherwise gives way to the search. Returns them.
pub fn assume_positive(symbols: &Symbols, steps: &mut [Step]) -> Vec<Sym> {
    let mut assumed = Vec::new();
    for step in steps {
        let mut amounts: Vec<Sym> = step
            .drop
            .iter()
            .flat_map(|drop| parts(symbols, drop))
            .filter(|&sym| !symbols.is_state(sym))
            .collect();
        // A loop that starts from an input, as in `least..=most` or `i + least..`, is as good as
        // that input.
        let start = |row: &Affine| {
            let [(sym, -1)] = row
                .part(|sym| !symbols.is_state(sym) && !amounts.contains(&sym))
                .terms[..]
            else {
                return None;
            };
            let bounds = row.constant == 0 && amounts.iter().any(|&amount| row.factor(amount) != 0);
            (bounds && symbols.is_parameter(sym) && !matches!(symbols[sym].def, Def::Extreme(..)))
                .then_some(sym)
        };

        let starts: Vec<Sym> = step
            .context
            .iter()
            .flat_map(Cond::rows)
            .filter_map(start)
            .collect();
        let ranged = |sym: Sym| {
            step.context
                .iter()
                .flat_map(Cond::rows)
                .any(|row| row.terms == [(sym, 1)])
        };
        amounts.retain(|&sym| !ranged(sym));

        for sym in amounts.into_iter().chain(starts) {
            let supplied = matches!(
                symbols[sym].def,
                Def::Name(_)
                    | Def::Code { .. }
                    | Def::Formula(Formula::Field(_) | Formula::Load(..) | Formula::Wrapped(..))
            );
            let is_target = step.target.iter().any(|target| {
                target.factor(sym) != 0 && !target.syms().any(|sym| symbols.is_state(sym))
            });
            if supplied && !is_target {
                step.assume(Cond::holds(Affine::of(sym) + -1));
                assumed.push(sym);
            }
        }
    }
    assumed
}

/// The symbols of `value`, with a minimum as those that it is taken of.
fn parts(symbols: &Symbols, value: &Affine) -> Vec<Sym> {
    let open = |sym: Sym| match symbols.formula_of(sym) {
        Some(Formula::Min(a, b)) => [parts(symbols, a), parts(symbols, b)].concat(),
        _ => vec![sym],
    };
    value.syms().flat_map(open).collect()
}

/// Assumes that the first two numbers of each item of a list rise, as the ends of an interval do. Returns
/// their differences.
pub fn assume_rising(reading: &Reading, steps: &mut [Step]) -> Vec<String> {
    let mut names = Vec::new();
    for step in steps {
        for (_, found) in reading.traces[step.trace].loops() {
            if let Some([a, b, ..]) = found.list.as_ref().map(|list| &list.items[..]) {
                step.assume(Cond::below(&Affine::of(a.sym), &Affine::of(b.sym)));
                names.push(format!("{} - {}", b.name, a.name));
            }
        }
    }
    names.dedup();
    names
}

pub fn negated(form: &[i128]) -> Form {
    form.iter().map(|factor| -factor).collect()
}

pub fn unit(len: usize, index: usize) -> Form {
    (0..len).map(|other| i128::from(other == index)).collect()
}

pub fn size(form: &[i128]) -> i128 {
    form.iter()
        .fold(0, |sum, factor| sum.saturating_add(factor.saturating_abs()))
}

pub fn dot(a: &[i128], b: &[i128]) -> i128 {
    a.iter()
        .zip(b)
        .fold(0, |sum, (a, b)| sum.saturating_add(a.saturating_mul(*b)))
}

/// The shortest form with the same direction.
pub fn primitive(form: &[i128]) -> Form {
    let divisor = form
        .iter()
        .fold(0, |divisor, &factor| gcd(divisor, factor))
        .max(1);
    form.iter().map(|factor| factor / divisor).collect()
}

/// The forms worth trying as a rank or a side of the table, simplest first.
pub fn candidates(variables: usize, steps: &[Step]) -> Vec<Form> {
    let mut forms: Vec<Form> = (0..variables).map(|index| unit(variables, index)).collect();
    if variables <= 3 {
        // Every form with factors in -2..=2 for two variables, and otherwise in -1..=1.
        let base: i128 = if variables == 2 { 5 } else { 3 };
        let digits = |code: i128| {
            (0..variables as u32)
                .map(|place| code / base.pow(place) % base - base / 2)
                .collect()
        };
        forms.extend((0..base.pow(variables as u32)).rev().map(digits));
    } else {
        // There would be too many of those, so take the sums of the first and of the last
        // variables.
        for cut in 1..=variables {
            forms.push(
                (0..variables)
                    .map(|index| i128::from(index < cut))
                    .collect(),
            );
            forms.push(
                (0..variables)
                    .map(|index| i128::from(index + cut >= variables))
                    .collect(),
            );
        }
    }

    // The form that a constant step leaves as it is.
    if variables == 2 {
        forms.extend(
            steps
                .iter()
                .filter_map(Step::constant_drop)
                .map(|drop| vec![drop[1], -drop[0]]),
        );
    }

    let mut unique: Vec<Form> = Vec::new();
    for form in forms
        .iter()
        .map(|form| primitive(form))
        .flat_map(|form| [form.clone(), negated(&form)])
    {
        if (1..=LARGEST_CANDIDATE).contains(&size(&form))
            && !unique.contains(&form)
            && unique.len() < MOST_CANDIDATES
        {
            unique.push(form);
        }
    }

    unique.sort_by_key(|form| size(form));
    unique
}
