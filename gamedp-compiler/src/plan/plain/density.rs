//! Whether play is likely to reach much of a table, by the form of the moves.

use crate::analyze::affine::{Affine, Sym};
use crate::analyze::geometry::Geometry;
use crate::analyze::symbols::{Def, Formula, Symbols};
use crate::analyze::trace::{Event, Trace};
use crate::check::model::Model;
use crate::check::types::Shape;

/// With more variables than this, play often ties one to the others.
const FREE_VARIABLES: usize = 2;

pub(super) fn is_dense(model: &Model, geometry: &Geometry) -> bool {
    let symbols = &geometry.reading.symbols;
    let moves = || {
        geometry
            .reading
            .traces
            .iter()
            .filter(|it| it.rule.is_some())
    };
    let is_open = |&index: &usize| {
        let variable = &model.variables[index];
        variable.range.is_none()
            && variable.shape != Shape::Bool
            && !geometry.masks.contains(&index)
    };
    let open: Vec<usize> = (0..model.variables.len()).filter(is_open).collect();
    if model.forced.is_some() {
        return true;
    }

    let jumps = |trace: &Trace, index: usize| {
        let mut targets = trace.to.positions().iter();
        targets.any(|target| is_jump(symbols, &target[index]))
    };
    let changes = |trace: &Trace, index: usize| {
        let mut targets = trace.to.positions().iter();
        targets.any(|target| target[index] != Affine::of(Sym(index)))
    };
    let steps = |trace: &Trace, index: usize| changes(trace, index) && !jumps(trace, index);

    open.iter().all(|&index| {
        let is_alone = |trace: &Trace| open.iter().all(|&it| it == index || !changes(trace, it));
        let fills_jumps = !moves().any(|trace| jumps(trace, index))
            || moves().any(|trace| steps(trace, index) && is_unguarded(symbols, trace));
        let is_free = open.len() <= FREE_VARIABLES
            || moves().any(|trace| steps(trace, index) && is_alone(trace));
        fills_jumps && is_free
    })
}

/// Whether `value` divides or multiplies the state, or hides what it does with it.
fn is_jump(symbols: &Symbols, value: &Affine) -> bool {
    let is_wild = |sym: Sym| {
        symbols[sym].deps.iter().any(|&dep| symbols.is_state(dep))
            && matches!(
                symbols[sym].def,
                Def::Code { .. }
                    | Def::Hidden
                    | Def::Formula(Formula::Quotient(..) | Formula::Product(..))
            )
    };
    value.syms().any(|sym| symbols.uses(sym, &is_wild))
}

fn is_unguarded(symbols: &Symbols, trace: &Trace) -> bool {
    trace.move_events().iter().all(|event| match event {
        Event::Guard(cond) => !cond.rows().into_iter().any(|row| is_jump(symbols, row)),
        _ => true,
    })
}
