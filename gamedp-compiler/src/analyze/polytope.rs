//! The sides of the table: linear bounds that hold for a position and for all that it leads to.
//!
//! The table is a polytope, and each bound is one of its half-spaces. There are three kinds.
//!
//! # Example
//!
//! ```text
//! state: (n, total);
//! moves: for k in 1..=3 if total + k <= cap => try (n - 1, total + k);
//! ```
//!
//! - `n >= 0` and `total >= 0` hold of every position, by their types. These half-spaces are fixed.
//! - No move raises `n`, so it is at most its value in the position that is asked about.
//! - Moves raise `total`, but each lands at `cap` or below. That is a barrier: `total` is at most
//!   `cap`, or its value in the position that is asked about if that is greater.

use super::affine::{Affine, Cond, Sym};
use super::bound::{Ceiling, Search, unfold};
use super::order::Basis;
use super::prove::{Fuel, Prover, Types};
use super::read::Reading;
use super::steps::{Form, Step, negated, primitive, size, unit};
use super::symbols::Symbols;
use super::trace::Event;

/// The most half-spaces: each costs time in every row.
const MOST_HALF_SPACES: usize = 32;
/// The largest sum of a normal's factors that the runtime's arithmetic allows for.
const LARGEST_NORMAL: i128 = 64;
/// The most guards that are tried as barriers. Each costs a proof for every step.
const MOST_GUARDS: usize = 8;
/// A descent of this many levels is as large as any table, and so bounds nothing.
const USELESS_REACH: i128 = 1 << 32;

/// `form . state <= limit`.
#[derive(Clone)]
pub struct HalfSpace {
    pub form: Form,
    /// What the inputs decide. Unless the half-space is fixed, the position asked about may push it
    /// further.
    pub limit: Option<Affine>,
    pub fixed: bool,
}

impl HalfSpace {
    /// What it says of every cell, if no question moves it.
    pub fn condition(&self, symbols: &Symbols) -> Option<Cond> {
        let limit = self.limit.as_ref().filter(|_| self.fixed)?;
        Some(Cond::at_most(
            &Affine::combine(&self.form, &symbols.state()),
            limit,
        ))
    }
}

/// The half-spaces, or the index of a state variable that they leave unbounded and whether above. Those that
/// are `indexed` come from the lengths of inputs, and are a last resort.
pub fn half_spaces(
    reading: &mut Reading,
    fuel: &Fuel,
    (steps, walls, candidates): (&[Step], &[Affine], &[Form]),
    indexed: &[HalfSpace],
    basis: &Basis,
) -> Result<Vec<HalfSpace>, (usize, bool)> {
    let mut half_spaces = fixed(reading, walls);
    half_spaces.retain(|half_space| fits(basis, &half_space.form));

    let prover = Prover::new(&reading.symbols, fuel, Types::Signs);
    let forms = never_rising(prover, steps, candidates, basis);
    half_spaces.extend(forms.into_iter().map(|form| HalfSpace {
        form,
        limit: None,
        fixed: false,
    }));

    // A form that rises may still stop at a barrier: where the game ends, or where the guards run
    // out.
    for form in guard_forms(reading, basis) {
        if is_new(&half_spaces, &form) {
            half_spaces.extend(barrier(&mut reading.symbols, fuel, steps, form, &[]));
        }
    }

    // A variable may stay small although a slanted side would let it grow, as a remainder does. So
    // each is tried while the table needs such a side, and their sums while it is open on some side.
    let variables = reading.symbols.variables;
    let sums = candidates
        .iter()
        .filter(|form| size(form) == 2 && fits(basis, form));
    for form in axes(variables).chain(sums.cloned()) {
        let is_wanted = || match size(&form) {
            1 => needs_slant(&half_spaces, basis),
            _ => unbounded(&half_spaces, basis).is_some(),
        };
        if is_new(&half_spaces, &form) && is_wanted() {
            half_spaces.extend(barrier(&mut reading.symbols, fuel, steps, form, &[]));
        }
    }

    if unbounded(&half_spaces, basis).is_none() && needs_slant(&half_spaces, basis) {
        inherit_barriers(&mut reading.symbols, steps, &mut half_spaces);
    }

    for half_space in indexed {
        if unbounded(&half_spaces, basis).is_some() && is_new(&half_spaces, &half_space.form) {
            half_spaces.push(half_space.clone());
        }
    }
    open_rings(&reading.symbols, steps, basis, &mut half_spaces);

    half_spaces.truncate(MOST_HALF_SPACES);
    unbounded(&half_spaces, basis).map_or(Ok(half_spaces), Err)
}

/// Drops the slanted sides through the question that cut a variable which goes round a ring. A remainder never
/// raises it, but play soon reaches all of the ring, and so do later questions.
fn open_rings(symbols: &Symbols, steps: &[Step], basis: &Basis, half_spaces: &mut Vec<HalfSpace>) {
    let is_ring = |index: usize| {
        let mut syms = steps.iter().flat_map(|step| step.target[index].syms());
        syms.any(|sym| symbols[sym].remainder.is_some())
    };
    let cuts_ring = |it: &HalfSpace| {
        it.limit.is_none()
            && size(&it.form) > 1
            && (0..it.form.len()).any(|index| it.form[index] != 0 && is_ring(index))
    };
    let rest: Vec<HalfSpace> = half_spaces
        .iter()
        .filter(|it| !cuts_ring(it))
        .cloned()
        .collect();
    if unbounded(&rest, basis).is_none() {
        *half_spaces = rest;
    }
}

/// Each variable, downward and upward.
fn axes(variables: usize) -> impl Iterator<Item = Form> {
    (0..variables)
        .map(move |index| unit(variables, index))
        .flat_map(|axis| [negated(&axis), axis])
}

fn is_new(half_spaces: &[HalfSpace], form: &Form) -> bool {
    half_spaces
        .iter()
        .all(|half_space| half_space.form != *form)
}

/// Whether the table is open without the slanted sides that the question moves.
fn needs_slant(half_spaces: &[HalfSpace], basis: &Basis) -> bool {
    let mut others = half_spaces.to_vec();
    others.retain(|half_space| half_space.fixed || size(&half_space.form) == 1);
    unbounded(&others, basis).is_some()
}

/// Bounds the variables that take their values from one with a barrier, as `mine` does in a move to
/// `(theirs, (mine + k) % 2)`. That barrier becomes fixed, since the new one holds only inside it.
fn inherit_barriers(symbols: &mut Symbols, steps: &[Step], half_spaces: &mut Vec<HalfSpace>) {
    // The table does without these, so they must not use up the proofs that it needs.
    let fuel = Fuel::new();
    let mut index = 0;
    while let Some(known) = half_spaces.get(index).cloned() {
        if let Some(limit) = known
            .limit
            .filter(|_| !known.fixed && size(&known.form) == 1)
        {
            let inside = [Cond::at_most(
                &Affine::combine(&known.form, &symbols.state()),
                &limit,
            )];
            for form in axes(symbols.variables) {
                if is_new(half_spaces, &form)
                    && let Some(found) = barrier(symbols, &fuel, steps, form, &inside)
                {
                    half_spaces[index].fixed = true;
                    half_spaces.push(found);
                }
            }
        }
        index += 1;
    }
}

/// Whether the runtime can have `form` as a half-space.
fn fits(basis: &Basis, form: &Form) -> bool {
    (1..=LARGEST_NORMAL).contains(&size(&basis.normal(form)))
}

/// The forms that no step raises, without those that two others imply.
fn never_rising(
    prover: Prover<'_>,
    steps: &[Step],
    candidates: &[Form],
    basis: &Basis,
) -> Vec<Form> {
    let fitting = candidates.iter().filter(|form| fits(basis, form));
    let coordinates = basis.forms.iter().filter(|form| !candidates.contains(form));
    let mut forms: Vec<Form> = fitting.chain(coordinates).cloned().collect();
    forms.retain(|form| steps.iter().all(|step| step.falls(prover, form, 0)));

    for index in (0..forms.len()).rev() {
        let form = forms.remove(index);
        if size(&basis.normal(&form)) == 1 || !is_sum(&form, &forms) {
            forms.insert(index, form);
        }
    }
    forms
}

/// The forms of the state that the guards bound from above.
fn guard_forms(reading: &Reading, basis: &Basis) -> Vec<Form> {
    let events = reading.traces.iter().flat_map(|trace| &trace.events);
    let guards = events.clone().flat_map(|event| match event {
        Event::Guard(cond) => cond.rows(),
        _ => Vec::new(),
    });
    // That a loop has a turn is a guard too: `y1..y2` needs `y1 < y2`.
    let loops = events.filter_map(|event| match event {
        Event::Loop(found) => found.bounds.conjuncts(),
        _ => None,
    });
    let spans = loops.filter_map(|ends| Some(*ends.first()? + *ends.get(1)?));
    let rows = guards.cloned().chain(spans);

    let mut forms: Vec<Form> = Vec::new();
    for row in rows {
        let factors = (0..reading.symbols.variables).map(|index| -row.factor(Sym(index)));
        let form = primitive(&factors.collect::<Form>());
        if fits(basis, &form) && !forms.contains(&form) && forms.len() < MOST_GUARDS {
            forms.push(form);
        }
    }
    forms
}

/// The half-spaces that every position is inside: zero, the declared ranges, and the walls.
fn fixed(reading: &mut Reading, walls: &[Affine]) -> Vec<HalfSpace> {
    let symbols = &mut reading.symbols;
    let mut rows: Vec<Affine> = walls.to_vec();
    for sym in symbols.state().iter().flat_map(Affine::syms) {
        rows.extend(
            symbols
                .type_facts(sym, false)
                .into_iter()
                .chain(symbols[sym].facts.clone()),
        );
    }

    for range in &reading.ranges {
        let parts = match unfold(symbols, range, &|symbols, sym| {
            !symbols[sym].deps.is_empty()
        }) {
            Cond::All(parts) => parts,
            part => vec![part],
        };
        rows.extend(parts.iter().filter_map(Cond::conjuncts).flatten().cloned());
    }

    rows.sort();
    rows.dedup_by(|weaker, stronger| weaker.terms == stronger.terms);
    let half_space = |(form, limit): (Form, Affine)| HalfSpace {
        form: negated(&form),
        limit: Some(limit),
        fixed: true,
    };
    rows.iter()
        .filter_map(|row| symbols.linear(row))
        .map(half_space)
        .collect()
}

/// Whether `form` lies between two of `others`, so that their half-spaces imply its own.
fn is_sum(form: &Form, others: &[Form]) -> bool {
    let rest = |other: &Form, (a, b): (i128, i128)| {
        primitive(
            &form
                .iter()
                .zip(other)
                .map(|(factor, other)| a * factor - b * other)
                .collect::<Form>(),
        )
    };
    others.iter().any(|other| {
        [(1, 1), (2, 1), (1, 2)]
            .into_iter()
            .any(|weights| others.contains(&rest(other, weights)))
    })
}

/// A half-space for `form` if every step that raises it lands below some limit, where `given` holds.
fn barrier(
    symbols: &mut Symbols,
    fuel: &Fuel,
    steps: &[Step],
    form: Form,
    given: &[Cond],
) -> Option<HalfSpace> {
    let mut ceiling = Ceiling::default();
    for step in steps {
        if !step.falls(Prover::new(symbols, fuel, Types::Signs), &form, 0) {
            let rises = Cond::holds(Affine::combine(&form, &step.drop).opposite());
            let search = Search {
                fuel,
                types: Types::Signs,
                keep: &Symbols::is_parameter,
            };
            ceiling.cover(
                symbols,
                &search,
                &[&step.context[..], given, &[rises]].concat(),
                &Affine::combine(&form, &step.target),
            )?;
        }
    }

    Some(HalfSpace {
        form,
        limit: ceiling.value(symbols),
        fixed: false,
    })
}

/// Follows the runtime in deriving a box from the half-spaces. Returns a state variable that escapes, and
/// whether upward.
pub fn unbounded(half_spaces: &[HalfSpace], basis: &Basis) -> Option<(usize, bool)> {
    let variables = basis.forms.len();
    let normals: Vec<Form> = half_spaces
        .iter()
        .map(|half_space| basis.normal(&half_space.form))
        .collect();
    // For each coordinate, whether it is bounded below and above.
    let mut bounded = vec![[false; 2]; variables];

    for normal in normals
        .iter()
        .cycle()
        .take(normals.len() * (2 * variables + 2))
    {
        for c in (0..variables).filter(|&c| normal[c] != 0) {
            if (0..variables).all(|other| {
                other == c || normal[other] == 0 || bounded[other][usize::from(normal[other] < 0)]
            }) {
                bounded[c][usize::from(normal[c] > 0)] = true;
            }
        }
    }

    let escapes = |&(index, above): &(usize, bool)| {
        let direct = if above {
            unit(variables, index)
        } else {
            negated(&unit(variables, index))
        };
        let row = &basis.inverse[index];
        half_spaces
            .iter()
            .all(|half_space| half_space.form != direct)
            && (0..variables)
                .any(|c| row[c] != 0 && !bounded[c][usize::from((row[c] > 0) == above)])
    };

    let mut sides = (0..variables).flat_map(|index| [(index, true), (index, false)]);
    bounded
        .iter()
        .flatten()
        .any(|bounded| !bounded)
        .then(|| sides.find(escapes).unwrap_or((0, true)))
}

/// How many levels a move can descend where `given` holds, if the inputs alone decide that.
pub fn reach(
    reading: &mut Reading,
    fuel: &Fuel,
    steps: &[Step],
    basis: &Basis,
    given: &[Cond],
) -> Option<Affine> {
    let mut ceiling = Ceiling::default();
    for step in steps {
        // The edges would bound every move by the size of the whole table, so they are left out.
        let events = reading.traces[step.trace]
            .events
            .iter()
            .filter(|event| !matches!(event, Event::Require(_)));
        let symbols = &reading.symbols;
        let is_local = |cond: &&Cond| {
            cond.rows().iter().all(|row| {
                row.syms()
                    .any(|sym| !symbols.is_state(sym) && !symbols.is_parameter(sym))
            })
        };

        let conds = events
            .filter_map(|event| event.knowledge(false))
            .flat_map(|cond| match cond {
                Cond::All(parts) => parts.iter().collect(),
                cond => vec![cond],
            });
        let conds: Vec<Cond> = conds.filter(is_local).chain(given).cloned().collect();
        let search = Search {
            fuel,
            types: Types::Nothing,
            keep: &Symbols::is_parameter,
        };
        ceiling.cover(
            &mut reading.symbols,
            &search,
            &conds,
            &Affine::combine(&basis.forms[0], &step.drop),
        )?;
    }

    Some(ceiling.value(&mut reading.symbols).unwrap_or_default())
        .filter(|reach| reach.constant < USELESS_REACH)
}
