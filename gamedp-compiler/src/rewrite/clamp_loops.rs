//! Cuts a loop to the values for which its move can exist.
//!
//! ```text
//! for k in 1..=1_000_000 {             for k in 1..=min(1_000_000, n / 2) {
//!     if 2 * k <= n { .. }       =>        if 2 * k <= n { .. }
//! }                                    }
//! ```

use super::context::{Context, Explanation};
use crate::analyze::affine::{Affine, Cond, Sym};
use crate::analyze::symbols::Def;
use crate::program::{Bounds, Program};
use crate::show::show;

pub(super) const EXPLANATION: Explanation = Explanation {
    title: "Shorten a loop",
    text: "{effect}. A guard refuses every value outside the new ends, so no move is lost.",
};

pub(super) fn rewrite(program: &mut Program, context: &Context<'_>) -> Option<()> {
    let mut names = Vec::new();
    program.each_loop(|found| {
        let Some(clamp) = context
            .facts
            .clamp(found.rule, found.qualifier)
            .filter(|it| it.cuts())
        else {
            return;
        };
        let symbols = context.facts.symbols(clamp.unrolled);
        let is_copy =
            |sym: Sym| matches!(symbols[sym].def, Def::Code { .. }) && symbols[sym].alias.is_none();
        let ends = clamp.first.iter().chain(&clamp.last);
        let formulas = ends.chain(clamp.valid.iter().flat_map(Cond::rows));

        found.bounds = Some(Bounds {
            first: clamp.first.clone(),
            last: clamp.last.clone(),
            valid: clamp.valid.clone().filter(|valid| *valid != Cond::TRUE),
            runs_code: formulas
                .flat_map(Affine::syms)
                .any(|sym| symbols.uses(sym, &is_copy)),
            unrolled: clamp.unrolled,
        });
        names.push(show(&found.binding.pattern));
    });

    for name in names {
        let effect = format!("`{name}` skips the values for which the move cannot exist");
        program.applied("clamped loop", effect);
    }
    Some(())
}

#[cfg(test)]
mod tests {
    use crate::tests::steps::{changes, keeps};

    #[test]
    fn a_guard_ends_the_loop() {
        let rules = "state: n; moves: for k in 1..=1_000_000 if 2 * k <= n => n - k; gain: k * k;";
        changes(
            "clamp_loops",
            rules,
            &[],
            &["floor((n as i128), 2i128)", "steps.at_most(bound)"],
        );
    }

    #[test]
    fn a_short_loop_stays() {
        keeps(
            "clamp_loops",
            "state: n; moves: for k in 1..=3 if k <= n => n - k; gain: k;",
        );
    }
}
