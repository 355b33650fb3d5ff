//! The moves that a running best or a window takes in, made ready for plain loops.

use super::region::Region;
use crate::analyze::affine::{Affine, Cond, Sym};
use crate::analyze::symbols::{Access, Formula, Place, Symbols};
use crate::program::passes::{Passes, Source, Step, Way};

/// Writes each window's move for the place `at` of the row, and guards the reads of each move that a running best takes in.
/// That runs at every cell, even one at which the game is over.
pub(super) fn prepare(
    passes: &mut Passes,
    region: &Region,
    symbols: &mut Symbols,
    at: Sym,
    place: &Affine,
) {
    fn guard(way: &mut Way, region: &Region, symbols: &mut Symbols) {
        let mut conds = Vec::new();
        if let Source::Cells { parts, .. } = &way.source {
            conds.extend(parts.iter().flat_map(|part| region.contains(part)));
        }
        let formulas: Vec<Affine> = way.formulas().into_iter().cloned().collect();
        let is_used =
            |symbols: &Symbols, sym: Sym| formulas.iter().any(|it| symbols.mentions(it, sym));
        for sym in (0..symbols.next().0).map(Sym) {
            let (list, index, room) =
                match symbols.formula_of(sym).filter(|_| is_used(symbols, sym)) {
                    Some(Formula::Load(Place { field, path })) => match path.first() {
                        Some(Access::Index(index)) => (*field, index.clone(), -1),
                        _ => continue,
                    },
                    Some(Formula::Prefix(field, count)) => (*field, count.clone(), 0),
                    _ => continue,
                };
            let len = symbols.formula(Formula::Len(Place::of(list)));
            conds.extend([
                Cond::holds(index.clone()),
                Cond::at_most(&index, &(len + room)),
            ]);
        }
        // Each goes as early as its variables allow, so ahead of any guard that reads the same item.
        for cond in conds {
            let place = way
                .loops()
                .filter(|it| symbols.tests(&cond, it.1.sym))
                .last()
                .map_or(0, |it| it.0 + 1);
            let ends = way.steps[place..]
                .iter()
                .take_while(|it| place > 0 && it.row().is_some())
                .take(2)
                .count();
            way.steps.insert(place + ends, Step::Guard(cond));
        }
    }

    let lines = passes.lines.iter_mut().map(|line| (&mut line.newest, true));
    let others = passes
        .passes
        .iter_mut()
        .flatten()
        .chain(&mut passes.scan)
        .map(|way| (way, false));
    for (way, is_line) in lines.chain(others) {
        match &mut way.source {
            Source::Carried { newest, older } => newest
                .iter_mut()
                .chain([&mut **older])
                .for_each(|it| guard(it, region, symbols)),
            Source::Window { turn, .. } => {
                let ahead = symbols.hidden();
                for (index, &step) in passes.step.iter().enumerate() {
                    **turn = turn.with(
                        symbols,
                        Sym(index),
                        &Affine::of(Sym(index)).plus(step, &Affine::of(ahead)),
                    );
                }
                **turn = turn.with(symbols, ahead, &(&Affine::of(at) - place));
            }
            _ if is_line => guard(way, region, symbols),
            _ => {}
        }
    }
}
