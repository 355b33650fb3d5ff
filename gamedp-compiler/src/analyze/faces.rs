//! The sides of the table: linear bounds that hold for a position and for all that it leads to.

use super::affine::{Affine, Cond};
use super::bound::{Ceiling, Search, unfold};
use super::order::Basis;
use super::prove::{Fuel, Prover, Types};
use super::read::Reading;
use super::steps::{Form, Step, negated, primitive, size, unit};
use super::symbols::Symbols;
use super::trace::Event;

/// The most faces, and the largest sum of a normal's factors, that the runtime handles.
const MOST_FACES: usize = 32;
const LARGEST_NORMAL: i128 = 64;

/// `form . state <= limit`.
pub struct Face {
    pub form: Form,
    /// What the inputs decide. Unless the face is fixed, the position asked about may push it further.
    pub limit: Option<Affine>,
    pub fixed: bool,
}

/// The faces, or the index of a state variable that they leave unbounded and whether above.
pub fn faces(
    reading: &mut Reading,
    fuel: &Fuel,
    (steps, walls, candidates): (&[Step], &[Affine], &[Form]),
    basis: &Basis,
) -> Result<Vec<Face>, (usize, bool)> {
    let variables = reading.symbols.variables;
    let fits = |form: &Form| (1..=LARGEST_NORMAL).contains(&size(&basis.normal(form)));
    let mut faces = fixed(reading, walls);
    faces.retain(|face| fits(&face.form));
    let prover = Prover {
        symbols: &reading.symbols,
        fuel,
        types: Types::Signs,
    };
    let mut forms: Vec<Form> = candidates
        .iter()
        .filter(|form| fits(form))
        .cloned()
        .collect();
    forms.extend(
        basis
            .forms
            .iter()
            .filter(|form| !candidates.contains(form))
            .cloned(),
    );
    forms.retain(|form| steps.iter().all(|step| step.falls(prover, form, 0)));
    for index in (0..forms.len()).rev() {
        let form = forms.remove(index);
        if size(&basis.normal(&form)) == 1 || !is_sum(&form, &forms) {
            forms.insert(index, form);
        }
    }
    faces.extend(forms.into_iter().map(|form| Face {
        form,
        limit: None,
        fixed: false,
    }));

    // A form that rises may still stop at a barrier: where the game ends, or where the guards run out.
    let guards = reading
        .traces
        .iter()
        .flat_map(|trace| &trace.events)
        .filter_map(|event| match event {
            Event::Guard(cond) => Some(cond.rows()),
            _ => None,
        });
    let mut edges: Vec<Form> = Vec::new();
    for row in guards.flatten() {
        let form = primitive(
            &(0..variables)
                .map(|index| -row.factor(super::affine::Sym(index)))
                .collect::<Form>(),
        );
        if fits(&form) && !edges.contains(&form) && edges.len() < 8 {
            edges.push(form);
        }
    }
    let sides =
        (0..variables).flat_map(|index| [negated(&unit(variables, index)), unit(variables, index)]);
    for (form, optional) in edges
        .into_iter()
        .map(|form| (form, false))
        .chain(sides.map(|form| (form, true)))
    {
        if faces.iter().all(|face| face.form != form)
            && !(optional && unbounded(&faces, basis).is_none())
        {
            faces.extend(barrier(&mut reading.symbols, fuel, steps, form));
        }
    }
    faces.truncate(MOST_FACES);
    unbounded(&faces, basis).map_or(Ok(faces), Err)
}

/// The faces that every position is inside: zero, the declared ranges, and the walls.
fn fixed(reading: &mut Reading, walls: &[Affine]) -> Vec<Face> {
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
    let face = |(form, limit): (Form, Affine)| Face {
        form: negated(&form),
        limit: Some(limit),
        fixed: true,
    };
    rows.iter()
        .filter_map(|row| symbols.linear(row))
        .map(face)
        .collect()
}

/// Whether `form` lies between two of `others`, so that their faces imply its own.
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

/// A face for `form` if every step that raises it lands below some limit.
fn barrier(symbols: &mut Symbols, fuel: &Fuel, steps: &[Step], form: Form) -> Option<Face> {
    let mut ceiling = Ceiling::default();
    for step in steps {
        if !step.falls(
            Prover {
                symbols,
                fuel,
                types: Types::Signs,
            },
            &form,
            0,
        ) {
            let rises = Cond::holds(Affine::combine(&form, &step.drop).opposite());
            let search = Search {
                fuel,
                types: Types::Signs,
                keep: &Symbols::is_parameter,
            };
            ceiling.cover(
                symbols,
                &search,
                &[&step.context[..], &[rises]].concat(),
                &Affine::combine(&form, &step.target),
            )?;
        }
    }
    Some(Face {
        form,
        limit: ceiling.value(symbols),
        fixed: false,
    })
}

/// Follows the runtime in deriving a box from the faces. Returns a state variable that escapes, and whether upward.
fn unbounded(faces: &[Face], basis: &Basis) -> Option<(usize, bool)> {
    let variables = basis.forms.len();
    let normals: Vec<Form> = faces.iter().map(|face| basis.normal(&face.form)).collect();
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
        faces.iter().all(|face| face.form != direct)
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

/// How many levels a move can descend, if the inputs alone decide that.
pub fn reach(reading: &mut Reading, fuel: &Fuel, steps: &[Step], basis: &Basis) -> Option<Affine> {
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
        let conds: Vec<Cond> = conds.filter(is_local).cloned().collect();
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
    // A bound as large as any table says nothing.
    Some(ceiling.value(&mut reading.symbols).unwrap_or_default())
        .filter(|reach| reach.constant < 1 << 32)
}
