//! Makes one pass of those that have the same loops and cover the same cells.
//!
//! ```text
//! for i in run { best[i] = left; }                  =>    for i in run { best[i] = left.max(right); }
//! for i in run { best[i] = best[i].max(right); }
//! ```

use super::context::{Context, Explanation};
use super::interchange::improve;
use crate::analyze::affine::Affine;
use crate::analyze::symbols::Symbols;
use crate::program::Program;
use crate::program::passes::{Passes, Source, Step, Way};
use std::cmp::Reverse;

pub(super) const EXPLANATION: Explanation = Explanation {
    title: "Fuse the passes",
    text: "{effect}. They have the same loops and guards, so one sweep over {along} serves them all.",
};

pub(super) fn rewrite(program: &mut Program, context: &Context<'_>) -> Option<()> {
    improve(program, context, "fused moves", |passes, symbols, _| {
        let mut fused: Vec<Vec<Way>> = Vec::new();
        for way in std::mem::take(&mut passes.passes).into_iter().flatten() {
            let joined = fused
                .iter()
                .enumerate()
                .find_map(|(at, pass)| Some((at, beside(passes, symbols, &pass[0], &way)?)));
            match joined {
                Some((at, way)) => fused[at].push(way),
                None => fused.push(vec![way]),
            }
        }
        // The first pass need not read its cells, so it is the one that most likely covers them.
        fused.sort_by_key(|pass| {
            (
                pass[0].has_loops(),
                pass[0].rule.is_none(),
                Reverse(pass.len()),
            )
        });
        passes.passes = fused;

        let label = |way: &Way| {
            way.rule.map_or("`terminal`".to_owned(), |rule| {
                format!("`{}`", context.model.moves[rule].label())
            })
        };
        let effect = |pass: &Vec<Way>| {
            let mut labels: Vec<String> = pass.iter().map(label).collect();
            labels.dedup();
            format!("the moves {} share a pass", labels.join(" and "))
        };
        passes
            .passes
            .iter()
            .filter(|pass| pass.len() > 1)
            .map(effect)
            .collect()
    })
}

/// `way` in the variables of the loops of `first`, if it can join the pass of that.
fn beside(passes: &Passes, symbols: &mut Symbols, first: &Way, way: &Way) -> Option<Way> {
    // The windows have one list of turns between them.
    let has_window = |way: &Way| matches!(way.source, Source::Window { .. });
    (!has_window(first) && !has_window(way)).then_some(())?;

    let mut renamed = way.clone();
    for ((at, own), (_, shared)) in way
        .loops()
        .zip(first.loops())
        .filter(|(own, shared)| own.1.sym != shared.1.sym)
    {
        let count = renamed.steps.len();
        renamed = renamed.with(symbols, own.sym, &Affine::of(shared.sym));
        (renamed.steps.len() + 1 == count && own.shift == shared.shift && own.extremes.is_empty())
            .then_some(())?;
        renamed.steps.insert(at, Step::Loop(shared.clone()));
    }

    let head = |way: &Way| {
        let slopes = passes.slopes(symbols, way);
        let [mut once, _] = way.split(&slopes);
        once.retain(|step| !step.is_check());
        // A check before a guard keeps that from ending the loop, and must do so in the fused pass.
        let ends: Vec<Vec<Affine>> = way
            .loops()
            .map(|(at, _)| {
                way.ends(at, symbols, &slopes)
                    .into_iter()
                    .cloned()
                    .collect()
            })
            .collect();
        (once, ends)
    };
    (head(first) == head(&renamed)).then_some(renamed)
}

#[cfg(test)]
mod tests {
    use crate::tests::steps::{changes, keeps};

    #[test]
    fn both_ends_of_a_row_share_a_pass() {
        let rules =
            "state: (i, j); moves: a => (i + 1, j), b => (i, j - 1); gain: 1; terminal: i == j;";
        changes("fuse_passes", rules, &[], &["// a, b"]);
    }

    #[test]
    fn moves_with_other_guards_stay_apart() {
        keeps(
            "fuse_passes",
            "state: (a, b); moves: try (a - 1, b), try (a - 1, b - 1); gain: b;",
        );
    }
}
