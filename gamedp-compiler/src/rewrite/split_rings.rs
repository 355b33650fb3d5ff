//! Ends a run where a remainder wraps, so that within it the remainder only counts.
//!
//! ```text
//! for i in row {                   for run in row, cut where (i + 1) % n wraps {
//!     dp[(i + 1) % n]        =>        for i in run { dp[first + i] }
//! ```

use super::context::{Context, Explanation};
use super::interchange::improve;
use crate::analyze::affine::{Affine, Sym};
use crate::analyze::phrase::Words;
use crate::analyze::slopes::Slopes;
use crate::analyze::symbols::{Formula, Symbols};
use crate::program::Program;

pub(super) const EXPLANATION: Explanation = Explanation {
    title: "Cut a ring where it wraps",
    text: "{effect}: between two such places the remainder only counts up.",
};

pub(super) fn rewrite(program: &mut Program, context: &Context<'_>) -> Option<()> {
    improve(program, context, "ring", |passes, symbols, _| {
        // These slopes know no loop, whose turns would each wrap at another cell.
        let slopes = Slopes::new(symbols, &passes.step);
        let counts = |sym: &Sym| matches!(symbols.formula_of(*sym), Some(Formula::Remainder(of, by)) if slopes.of(of) == Some(1) && slopes.of(by) == Some(0));
        let ways = passes.ways().into_iter();
        let formulas: Vec<&Affine> = ways.flat_map(|it| it.0.formulas()).collect();
        let is_used = |sym: &Sym| formulas.iter().any(|it| symbols.mentions(it, *sym));
        passes.rings = (0..symbols.next().0)
            .map(Sym)
            .filter(counts)
            .filter(is_used)
            .collect();
        passes
            .rings
            .iter()
            .map(|&sym| effect(context, symbols, sym))
            .collect()
    })
}

fn effect(context: &Context<'_>, symbols: &Symbols, sym: Sym) -> String {
    let words = Words {
        model: context.model,
        symbols,
    };
    format!(
        "a pass stops where `{}` wraps, and so needs no division",
        words.affine(&Affine::of(sym))
    )
}

#[cfg(test)]
mod tests {
    use crate::tests::steps::{changes, keeps};

    #[test]
    fn a_step_round_a_ring_only_counts() {
        let rules = "struct G(n: usize); state: (left, at in 0..n); moves: try (left - 1, (at + 1) % n); gain: 1;";
        changes("split_rings", rules, &[], &["run.shorten("]);
    }

    #[test]
    fn a_double_step_stays() {
        keeps(
            "split_rings",
            "struct G(n: usize); state: (left, at in 0..n); moves: try (left - 1, 2 * at % n); gain: 1;",
        );
    }
}
