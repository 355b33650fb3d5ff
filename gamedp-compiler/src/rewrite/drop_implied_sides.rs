//! Keeps a slanted side from the loops where the others imply it. Each row would be cut by it, and each read
//! would have to allow for a band.
//!
//! ```text
//! i >= 0, j - i >= 0, j >= 0    =>    i >= 0, j - i >= 0
//! ```

use super::context::{Context, Explanation};
use crate::analyze::affine::Cond;
use crate::analyze::phrase::Words;
use crate::analyze::polytope::{HalfSpace, unbounded};
use crate::analyze::prove::{Fuel, Prover, Types};
use crate::program::{Fill, Program};

pub(super) const EXPLANATION: Explanation = Explanation {
    title: "Drop a needless bound",
    text: "{effect}.",
};

pub(super) fn rewrite(program: &mut Program, context: &Context<'_>) -> Option<()> {
    let Fill {
        table, geometry, ..
    } = program.fill.as_mut()?;
    let (symbols, fuel) = (&geometry.reading.symbols, Fuel::new());
    let prover = Prover::new(symbols, &fuel, Types::Nothing);

    for index in 0..table.sides.len() {
        let bound = &table.sides[index].bound;
        let is_slanted = table.order.is_slanted(&bound.form);
        let Some(cond) = bound.condition(symbols).filter(|_| is_slanted) else {
            continue;
        };
        table.sides[index].is_implied = true;
        let others: Vec<HalfSpace> = table
            .needed_sides()
            .map(|side| side.bound.clone())
            .collect();
        let known: Vec<Cond> = others
            .iter()
            .filter_map(|other| other.condition(symbols))
            .collect();
        table.sides[index].is_implied =
            prover.implies(&known, &cond) && unbounded(&others, &table.order).is_none();
    }

    let (model, implied) = (
        context.model,
        table.sides.iter().find(|side| side.is_implied)?,
    );
    let side = Words { model, symbols }.affine(implied.bound.condition(symbols)?.row()?);
    let effect =
        format!("the other sides of the table imply `{side} >= 0`, so no row is cut by it");
    program.applied("fewer sides", effect);
    Some(())
}

#[cfg(test)]
mod tests {
    use crate::tests::steps::{changes, keeps};

    #[test]
    fn the_end_of_an_interval_is_past_its_start() {
        let rules = "state: (i, j); moves: (i + 1, j), (i, j - 1); gain: 1; terminal: i == j;";
        changes(
            "drop_implied_sides",
            rules,
            &["Side::fixed(&[-1, -1], 0i128)"],
            &[],
        );
    }

    #[test]
    fn two_heaps_need_both_their_zeros() {
        keeps(
            "drop_implied_sides",
            "state: (a, b); moves: try (a - 1, b), try (a, b - 1);",
        );
    }
}
