//! Turns the loops inside out: each move becomes a pass over many cells, in unchecked arithmetic.
//!
//! ```text
//! for i in row {                                   for k in 1..len {
//!     for k in 1..len if i + k < n {         =>        for i in the part of the row with i + k < n {
//!         best.add(xs[i] - dp[len - k][i]?);               best[i] = best[i].max(xs[i] - dp[len - k][i]);
//! ```
//!
//! Linear guards cut the loop over the cells, linear checks are made at its ends, and a guard on data becomes
//! a choice of values. The rewrites that follow improve these passes, and one drops those that stay slow.

use super::context::{Context, Explanation};
use super::ways::{WayReader, is_readable};
use crate::analyze::affine::{Affine, Cond};
use crate::analyze::geometry::Geometry;
use crate::analyze::prove::Fuel;
use crate::analyze::symbols::Symbols;
use crate::analyze::trace::{To, Trace};
use crate::check::model::Model;
use crate::goals::Ending;
use crate::program::magnitudes::magnitudes;
use crate::program::passes::{Passes, Step, Way};
use crate::program::{Fill, Note, Program, Table};

/// Each way is a loop in every copy of the passes, so with more they would take long to compile.
const MOST_WAYS: usize = 24;

/// Whether all the rules are formulas, and their moves combine as passes can.
pub(super) fn may_apply(model: &Model, geometry: &Geometry) -> bool {
    let reading = &geometry.reading;
    let mut traces = reading.traces.iter().chain(&reading.stuck);
    // The nimbers of a cell's moves are the bits of the cell, so they have to be few.
    let has_few_nimbers =
        || !model.has_split() && reading.traces.iter().all(|trace| trace.loops().is_empty());
    (model.goal.ending != Ending::Fixed || has_few_nimbers())
        && reading.traces.len() <= MOST_WAYS
        && traces.all(|trace| is_readable(&reading.symbols, trace))
}

pub(super) const EXPLANATION: Explanation = Explanation {
    title: "Give each move a pass",
    text: "The moves {moves} are plain formulas, and the order in which a cell meets them does not matter. So each \
           that leaves {row} gets a simple loop of its own over {along}, which a processor can run on many cells at \
           once.",
};

pub(super) fn rewrite(program: &mut Program, context: &Context<'_>) -> Option<()> {
    let Fill {
        table,
        geometry,
        passes,
        ..
    } = program.fill.as_mut()?;
    let order = &table.order;
    (may_apply(context.model, geometry) && !table.is_small(order.forms.last()?)).then_some(())?;

    let reading = &geometry.reading;
    let (traces, stuck) = (reading.traces.clone(), reading.stuck.clone());
    let sides = table
        .sides
        .iter()
        .filter_map(|side| side.bound.condition(&reading.symbols));
    let known = reading
        .ranges
        .iter()
        .flat_map(Cond::parts)
        .cloned()
        .chain(sides)
        .collect();
    let mut reader = WayReader {
        geometry,
        order,
        fuel: Fuel::new(),
        known,
    };
    let ways = traces
        .iter()
        .enumerate()
        .map(|(index, trace)| reader.way(trace, Some(index)));
    let mut ways: Vec<Way> = ways.collect();
    let stuck = reader.way(
        &stuck.unwrap_or_else(|| default_ending(context.model)),
        None,
    );

    let symbols = &geometry.reading.symbols;
    let mut new = Passes {
        step: order.along_row(),
        rings: Vec::new(),
        lines: Vec::new(),
        passes: Vec::new(),
        scan: Vec::new(),
        stuck,
        peeled: Vec::new(),
        is_peeled: false,
        skips_wins: false,
        has_slices: false,
        lean: None,
        first_note: program.notes.len(),
    };
    for way in &mut ways {
        shift_loops(&new, symbols, way)?;
    }
    new.passes = ways.into_iter().map(|way| vec![way]).collect();
    magnitudes(context.model, symbols, order, &new)?;

    *passes = Some(new);
    program.applied(
        "passes",
        "each move runs over many cells of a row at once, after one check of the largest numbers",
    );
    Some(())
}

fn default_ending(model: &Model) -> Trace {
    Trace {
        rule: None,
        events: Vec::new(),
        move_start: 0,
        to: To::End([
            Affine::constant(model.goal.default_score),
            Affine::default(),
        ]),
        gain: Default::default(),
        shadows: false,
    }
}

/// Counts each loop from its first value, so that the cells of a run share their turns. It fails unless the
/// loops can go around the one over the cells.
pub(super) fn shift_loops(passes: &Passes, symbols: &Symbols, way: &mut Way) -> Option<()> {
    let ranges = way.loops().filter(|it| it.1.extremes.is_empty());
    for (at, sym) in ranges
        .map(|(at, turns)| (at, turns.sym))
        .collect::<Vec<_>>()
    {
        let slopes = passes.slopes(symbols, way);
        let ends = way.ends(at, symbols, &slopes);
        let first = ends.iter().find(|row| row.factor(sym) > 0)?;
        ends.iter().find(|row| row.factor(sym) < 0)?;
        // An end that data decide would make every cell pay for the longest loop.
        let is_data = |step: &Step| {
            step.cond().is_some_and(|cond| {
                cond.rows()
                    .iter()
                    .any(|row| row.factor(sym) != 0 && slopes.of(row).is_none())
            })
        };
        (!way
            .steps
            .iter()
            .any(|step| !step.is_check() && is_data(step)))
        .then_some(())?;

        let shift = -slopes.of(&first.without(sym))? / first.factor(sym);
        if let Step::Loop(turns) = &mut way.steps[at] {
            turns.shift = shift;
        }
    }
    let [_, each] = way.split(&passes.slopes(symbols, way));
    each.iter().all(|step| step.cond().is_some()).then_some(())
}

/// Changes the passes by `improve`, which returns its effect if it has any. That goes in a note with this `name`.
pub(super) fn improve(
    program: &mut Program,
    context: &Context<'_>,
    name: &'static str,
    improve: impl FnOnce(&mut Passes, &mut Symbols, &Table) -> Vec<String>,
) -> Option<()> {
    let Fill {
        table,
        geometry,
        passes,
        ..
    } = program.fill.as_mut()?;
    let (passes, symbols) = (passes.as_mut()?, &mut geometry.reading.symbols);
    let before = passes.clone();
    let mut effects = improve(passes, symbols, table);
    // A substitution can make a formula too long to keep.
    if magnitudes(context.model, symbols, &table.order, passes).is_none() {
        *passes = before;
        return None;
    }
    effects.dedup();
    program.notes.extend(
        effects
            .into_iter()
            .map(|effect| Note::Applied(name, effect)),
    );
    Some(())
}

#[cfg(test)]
mod tests {
    use crate::tests::steps::{changes, keeps};

    #[test]
    fn a_loop_goes_around_the_cells() {
        let rules = "struct G(xs: &[i32]); state: (i, j in 0..xs.len()); gain: xs[i] * xs[k];
            moves: for k in i + 1..j => (i, k), for k in i + 1..j => (k, j);";
        changes(
            "interchange",
            rules,
            &[],
            &["Sweep::new(", " in turns([", "for lane in"],
        );
    }

    #[test]
    fn the_code_of_the_user_stays_in_its_cell() {
        keeps(
            "interchange",
            "state: (a in 0..99, b); moves: try (a - 1, b); gain: f(b);",
        );
    }

    #[test]
    fn a_mex_of_many_moves_stays_in_its_cell() {
        keeps(
            "interchange",
            "state: (a, b); moves: for k in 0..b => try (a - 1, k); goal: grundy;",
        );
    }
}
