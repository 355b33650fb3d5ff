//! The one number that the proof of a period needs in a solver for reading.
//!
//! The library proves a period from a description of the moves, as it runs. Here the traces have to show that there is a
//! bound `most` such that a move leaves one large heap or two, takes at most `most`, and has guards that cannot tell
//! heaps past `most` apart. Then a repeat that is long enough goes on for ever.

use crate::analyze::affine::{Affine, Cond, Sym};
use crate::analyze::bound::{Ceiling, Search, unfold};
use crate::analyze::prove::{Fuel, Prover, Types};
use crate::analyze::read::Reading;
use crate::analyze::symbols::{Formula, Symbols};
use crate::analyze::trace::{Event, To, Trace};

const HEAP: Sym = Sym(0);
/// The most choices, such as a `saturating_sub`, in the heaps that one move leaves.
const MOST_CHOICES: usize = 4;

/// One case of a move: when it exists, and the heaps that it leaves.
#[derive(Clone)]
struct Case {
    conds: Vec<Cond>,
    parts: Vec<Affine>,
}

/// That bound, in `symbols`, which start with those of `reading`. It is at least `least`.
pub fn largest_take(reading: &Reading, symbols: &mut Symbols, least: i128) -> Option<Affine> {
    let (fuel, mut bounds) = (Fuel::new(), vec![(Vec::new(), Affine::constant(least))]);
    for trace in reading.traces.iter().chain(&reading.stuck) {
        let counters: Vec<Sym> = trace
            .loops()
            .iter()
            .filter(|it| it.1.range.is_some())
            .map(|it| it.1.sym)
            .collect();
        for case in cases(symbols, written(symbols, trace, &counters)?, MOST_CHOICES) {
            let prover = Prover::new(symbols, &fuel, Types::Signs);
            let known = [reading.ranges.clone(), case.conds.clone()].concat();
            if !prover.possible(&known) {
                continue;
            }
            // A counter may run along the heap from either end, or be the place of a split.
            let mirror = |symbols: &mut Symbols, sym: Sym| {
                case.with(symbols, sym, &(&Affine::of(HEAP) - &Affine::of(sym)))
            };
            let mut views = vec![(case.clone(), None)];
            for &sym in &counters {
                views.extend([(mirror(symbols, sym), None), (case.clone(), Some(sym))]);
            }
            bounds.extend(views.into_iter().find_map(|(case, cut)| {
                let bounds = case.bounds(symbols, &fuel, &reading.ranges, cut)?;
                ceiling(symbols, &fuel, &bounds).map(|_| bounds)
            })?);
        }
    }
    ceiling(symbols, &fuel, &bounds)
}

fn ceiling(symbols: &mut Symbols, fuel: &Fuel, bounds: &[(Vec<Cond>, Affine)]) -> Option<Affine> {
    let search = Search {
        fuel,
        types: Types::Signs,
        keep: &Symbols::is_parameter,
    };
    let mut ceiling = Ceiling::default();
    for (conds, value) in bounds {
        ceiling.cover(symbols, &search, conds, value)?;
    }
    ceiling.value(symbols).or(Some(Affine::default()))
}

/// `trace` as one case, unless something that has no formula depends on the heap.
fn written(symbols: &Symbols, trace: &Trace, counters: &[Sym]) -> Option<Case> {
    let mut conds = Vec::new();
    for event in &trace.events {
        match event {
            _ if event.is_irregular_while() => return None,
            Event::Loop(found)
                if found.range.is_none()
                    && found
                        .deps
                        .iter()
                        .any(|it| *it == HEAP || counters.contains(it)) =>
            {
                return None;
            }
            Event::Loop(found) => conds.push(found.bounds.clone()),
            Event::Guard(cond) | Event::While { cond, .. } => conds.push(cond.clone()),
            _ => {}
        }
    }
    let is_steady = |value: &[Affine; 2]| symbols.deps(&value[0]).is_empty();
    (!matches!(&trace.to, To::End(value) if !is_steady(value))).then_some(())?;
    Some(Case {
        conds,
        parts: trace.to.positions().concat(),
    })
}

/// `case` with its choices made in each way, and its conditions linear where they can be.
fn cases(symbols: &mut Symbols, case: Case, choices: usize) -> Vec<Case> {
    let mut syms = case
        .parts
        .iter()
        .flat_map(Affine::syms)
        .filter(|&sym| choices > 0 && !symbols[sym].deps.is_empty());
    let choice = syms.find_map(|sym| {
        let (cond, a, b) = symbols.formula_of(sym).and_then(Formula::cases)?;
        Some((sym, [(cond.not(), b.clone()), (cond, a.clone())]))
    });
    let Some((sym, arms)) = choice else {
        let all = unfold(symbols, &Cond::all(case.conds), &|symbols, sym| {
            !symbols[sym].deps.is_empty()
        });
        return vec![Case {
            conds: all.parts().to_vec(),
            parts: case.parts.clone(),
        }];
    };
    let each = arms.into_iter().flat_map(|(cond, value)| {
        let mut arm = case.with(symbols, sym, &value);
        arm.conds.push(cond);
        cases(symbols, arm, choices - 1)
    });
    each.collect()
}

impl Case {
    fn with(&self, symbols: &mut Symbols, sym: Sym, value: &Affine) -> Self {
        let conds = self
            .conds
            .iter()
            .map(|cond| cond.map(&mut |row| Cond::holds(symbols.substitute(row, sym, value))));
        Self {
            conds: conds.collect(),
            parts: self
                .parts
                .iter()
                .map(|part| symbols.substitute(part, sym, value))
                .collect(),
        }
    }

    /// The values that the bound has to cover, each with what is known of it. With `cut`, that counter is where a split falls.
    fn bounds(
        &self,
        symbols: &Symbols,
        fuel: &Fuel,
        ranges: &[Cond],
        cut: Option<Sym>,
    ) -> Option<Vec<(Vec<Cond>, Affine)>> {
        let is_small = |value: &Affine| {
            !symbols
                .deps(value)
                .iter()
                .any(|&sym| sym == HEAP || Some(sym) == cut)
        };
        let known: Vec<Cond> = self
            .conds
            .iter()
            .filter(|it| it.rows().into_iter().all(is_small))
            .cloned()
            .collect();
        let prover = Prover::new(symbols, fuel, Types::Signs);
        let (mut values, mut large): (Vec<Affine>, Vec<Affine>) =
            self.parts.iter().cloned().partition(is_small);
        values.iter_mut().for_each(|part| *part = part.clone() + 1);
        large.sort_by_key(|part| part.factor(HEAP));

        let slopes = |value: &Affine| [cut.map_or(0, |cut| value.factor(cut)), value.factor(HEAP)];
        let (left, right) = match (&large[..], cut) {
            ([], None) => (Affine::default(), Affine::of(HEAP)),
            ([only], None) => (Affine::default(), only.clone()),
            ([left, right], Some(_)) if slopes(left) == [1, 0] => (left.clone(), right.clone()),
            _ => return None,
        };
        values.push(&(&Affine::of(HEAP) - &left) - &right);

        let mut halvings = 0;
        let is_declared = |cond: &&Cond| prover.implies(&[ranges, &known].concat(), cond);
        for cond in self.conds.iter().filter(|cond| !is_declared(cond)) {
            for row in cond.rows().into_iter().filter(|row| !is_small(row)) {
                let [along, of_right] = slopes(row);
                let of_left = if cut.is_some() { along + of_right } else { 0 };
                let rest = row.plus(-of_left, &left).plus(-of_right, &right);
                values.push(match (of_left.signum(), of_right.signum()) {
                    // `a <= n / 2` keeps one of two splits that are alike, and has to keep equal halves.
                    (-1, 1)
                        if of_left == -1
                            && of_right == 1
                            && cond.row().is_some()
                            && halvings == 0 =>
                    {
                        halvings += 1;
                        prover
                            .implies(&known, &Cond::holds(rest.clone()))
                            .then_some(rest)?
                    }
                    (-1, 1) | (1, -1) => return None,
                    // A guard on the heap itself holds or fails from one heap on, which is past its large part by the take.
                    (0, 1) if cut.is_none() => -&row.without(HEAP),
                    (0, -1) if cut.is_none() => row.without(HEAP) + 1,
                    (0.., 0..) => -&rest,
                    _ => rest + 1,
                });
            }
        }
        values.iter().all(is_small).then(|| {
            values
                .into_iter()
                .map(|value| (known.clone(), value))
                .collect()
        })
    }
}
