//! The traces of the rules as the ways of passes: all in formulas, and without what is proven to hold.

use crate::analyze::affine::{Affine, Cond, Sym};
use crate::analyze::bound::unfold;
use crate::analyze::geometry::Geometry;
use crate::analyze::order::Basis;
use crate::analyze::prove::{Fuel, Prover, Types};
use crate::analyze::symbols::{Def, Formula, Symbols};
use crate::analyze::trace::{Event, Loop, To, Trace};
use crate::program::passes::{Source, Step, Turns, Way};

/// A constraint with so large a constant holds once the rest of it is known to be small.
const VAST: i128 = 1 << 62;

pub(super) struct WayReader<'a> {
    pub geometry: &'a mut Geometry,
    pub order: &'a Basis,
    pub fuel: Fuel,
    /// What holds of every cell.
    pub known: Vec<Cond>,
}

/// Whether every event of `trace` has a formula, as far as that shows without reading it.
pub(super) fn is_readable(symbols: &Symbols, trace: &Trace) -> bool {
    trace.events.iter().all(|event| match event {
        Event::Loop(found) => is_range(symbols, found) || extremes(symbols, found).len() == 2,
        Event::Bind { read, .. } => *read,
        Event::Eval(sym, _) => {
            symbols.is_parameter(*sym)
                || symbols[*sym]
                    .remainder
                    .as_ref()
                    .is_some_and(|it| it.is_read)
        }
        event => !event.is_irregular_while(),
    })
}

/// A range of `char`s has a gap.
fn is_range(symbols: &Symbols, found: &Loop) -> bool {
    let is_integer = symbols[found.sym]
        .ty
        .and_then(|ty| symbols.settled(ty))
        .is_some();
    found.range.is_some() && !found.open && is_integer
}

fn extremes(symbols: &Symbols, found: &Loop) -> Vec<Sym> {
    let syms = found.bounds.rows().into_iter().flat_map(Affine::syms);
    syms.filter(|&sym| matches!(symbols[sym].def, Def::Extreme(..)))
        .collect()
}

impl WayReader<'_> {
    /// `trace`, which is readable, and has this `index` unless it is that of a position with no move.
    pub(super) fn way(&mut self, trace: &Trace, index: Option<usize>) -> Way {
        let (mut steps, mut known, mut remainders) = (Vec::new(), self.known.clone(), Vec::new());
        let mut bounded = Vec::new();
        for event in &trace.events {
            match event {
                Event::Loop(found) => steps.extend(self.loop_steps(found)),
                Event::Eval(sym, path) => {
                    match self.geometry.reading.symbols[*sym].remainder.clone() {
                        Some(parts) if parts.is_read => {
                            let is_positive =
                                Cond::any([path.not(), Cond::holds(parts.by.clone() + -1)]);
                            steps.extend(self.unproven(&is_positive, &known).map(Step::Check));
                            remainders.push((*sym, Formula::Remainder(parts.of, parts.by)));
                        }
                        _ => bounded.push(Affine::of(*sym)),
                    }
                }
                Event::Guard(cond) | Event::While { cond, .. } => {
                    let cond = self.linear(cond);
                    steps.extend(self.unproven(&cond, &known).map(Step::Guard));
                }
                Event::Require(cond) | Event::Limit { cond, .. } => {
                    let cond = cond.map(&mut |row| unless_vast(row, &mut bounded));
                    steps.extend(self.unproven(&cond, &known).map(Step::Check));
                }
                _ => {}
            }
            let new = event
                .knowledge(true)
                .filter(|cond| cond.rows().iter().all(|row| row.constant < VAST));
            known.extend(new.into_iter().flat_map(Cond::parts).cloned());
        }

        let (source, gain) = match &trace.to {
            To::End(value) => (
                Source::End,
                [0, 1].map(|side| &value[side] + &trace.gain[side]),
            ),
            to => {
                let (parts, again) = (to.positions().to_vec(), !matches!(to, To::Next(_)));
                (Source::Cells { parts, again }, trace.gain.clone())
            }
        };
        let [leaves_row, is_far] = index.map_or([true; 2], |index| self.distance(index));
        let mut way = Way {
            rule: trace.rule,
            steps,
            source,
            gain,
            bounded,
            leaves_row,
            is_far,
        };

        // The later ones may have the earlier in their operands.
        let symbols = &mut self.geometry.reading.symbols;
        for (sym, formula) in remainders.into_iter().rev() {
            let value = symbols.formula(formula);
            way = way.with(symbols, sym, &value);
        }
        hoist_guards(symbols, &mut way);
        way
    }

    fn loop_steps(&mut self, found: &Loop) -> Vec<Step> {
        let extremes = extremes(&self.geometry.reading.symbols, found);
        let ends = if extremes.is_empty() {
            self.linear(&found.bounds)
        } else {
            Cond::TRUE
        };
        let turns = Turns {
            sym: found.sym,
            shift: 0,
            extremes,
        };
        let ends = ends.parts().iter().cloned().map(Step::Guard);
        [Step::Loop(turns)].into_iter().chain(ends).collect()
    }

    /// `cond` with a minimum or a quotient as linear constraints, where that takes no choice.
    fn linear(&mut self, cond: &Cond) -> Cond {
        let symbols = &mut self.geometry.reading.symbols;
        let parts = cond.parts().iter().map(|part| {
            let opened = unfold(symbols, part, &|symbols, sym| !symbols[sym].deps.is_empty());
            if opened.conjuncts().is_some() {
                opened
            } else {
                part.clone()
            }
        });
        Cond::all(parts.collect::<Vec<Cond>>())
    }

    /// The parts of `cond` that do not follow from what is `known`, each without the choices that cannot hold.
    fn unproven(&self, cond: &Cond, known: &[Cond]) -> impl Iterator<Item = Cond> + use<> {
        let prover = Prover::new(&self.geometry.reading.symbols, &self.fuel, Types::Limits);
        let possible = |part: &Cond| match part {
            Cond::Any(choices) => Cond::any(
                choices
                    .iter()
                    .filter(|it| !prover.implies(known, &it.not()))
                    .cloned(),
            ),
            part => part.clone(),
        };
        let open = cond
            .parts()
            .iter()
            .filter(|part| !prover.implies(known, part));
        Cond::all(open.map(possible)).parts().to_vec().into_iter()
    }

    /// Whether the targets of the trace with this index are in earlier rows, and whether they are at least far.
    fn distance(&self, index: usize) -> [bool; 2] {
        let Some((last, outer)) = self.order.forms.split_last() else {
            return [false; 2];
        };
        let falls = |form: &[i128], drop: &[Affine]| Cond::holds(Affine::combine(form, drop) + -1);
        let leaves_row = self.geometry.proves(index, &self.fuel, |drop| {
            Cond::any(outer.iter().map(|form| falls(form, drop)))
        });
        // A move to a fraction of the row passes the start of all but the first runs.
        let place = Affine::combine(last, &self.geometry.reading.symbols.state());
        let divides = |drop: &[Affine]| {
            Cond::all([
                Cond::holds(place.clone()),
                Cond::at_most(&place, &(&Affine::combine(last, drop) * 4)),
            ])
        };
        [
            leaves_row,
            leaves_row || self.geometry.proves(index, &self.fuel, divides),
        ]
    }
}

/// `row` as a condition, unless it is enough that its terms are `bounded`.
fn unless_vast(row: &Affine, bounded: &mut Vec<Affine>) -> Cond {
    if row.constant < VAST {
        return Cond::holds(row.clone());
    }
    bounded.push(row.part(|_| true));
    Cond::TRUE
}

/// Moves the guards that no loop of `way` changes in front of its loops, as far as no check is in between.
pub(super) fn hoist_guards(symbols: &Symbols, way: &mut Way) {
    let loops: Vec<Sym> = way.loops().map(|it| it.1.sym).collect();
    let Some(first) = way.loops().next().map(|it| it.0) else {
        return;
    };
    let count = way.steps[first..]
        .iter()
        .take_while(|step| !step.is_check())
        .count();
    let has_loop = |row: &Affine| loops.iter().any(|&sym| symbols.mentions(row, sym));
    way.steps[first..][..count].sort_by_key(|step| {
        step.cond()
            .is_none_or(|cond| cond.rows().into_iter().any(has_loop))
    });
}
