//! Keeps only the levels that a move can reach, where one question is all that the table is for.
//!
//! ```text
//! dp[i][j] = f(dp[i + 1][j], ..)    =>    dp[i % 2][j] = f(dp[(i + 1) % 2][j], ..)
//! ```

use super::context::{Context, Explanation};
use crate::analyze::affine::Affine;
use crate::analyze::phrase::Words;
use crate::analyze::symbols::Symbols;
use crate::goals::Goal;
use crate::program::passes::{Passes, Source};
use crate::program::{Program, Reach, Table};

pub(super) const EXPLANATION: Explanation = Explanation {
    title: "Keep only the rows that are read",
    text: "{effect}.",
};

pub(super) fn rewrite(program: &mut Program, context: &Context<'_>) -> Option<()> {
    let fill = program.fill.as_mut()?;
    let (table, geometry) = (&mut fill.table, &mut fill.geometry);
    // A sliding window reads the cell that has just left it.
    let margin = i128::from(!table.lines.is_empty());

    let running = fill
        .passes
        .as_ref()
        .map(Passes::skipped_loops)
        .unwrap_or_default();
    let has_windows = !table.lines.is_empty() || !running.is_empty();

    let proven = geometry.reach(&table.order, &|_| true);
    let proven =
        proven.or_else(|| (!has_windows).then(|| geometry.reach_by_ranges(&table.order))?);
    let is_guess = proven.is_none();
    // A window that never loses a cell reads only the newest. Whether it does depends on the inputs,
    // and to try costs little. The sets of nimbers would outweigh any saving.
    let may_guess = has_windows && context.model.goal != Goal::Grundy;
    let levels = match proven {
        None if may_guess => {
            let newest = fill.passes.as_ref().map_or(Some(0), |it| {
                newest_reach(it, &geometry.reading.symbols, table)
            })?;
            let rest = geometry.reach(&table.order, &|rule| {
                !table.slides(rule) && !running.contains(&rule)
            });
            rest.map(|rest| rest + newest)
        }
        proven => proven,
    }?;

    let words = Words {
        model: context.model,
        symbols: &geometry.reading.symbols,
    };
    let effect = if is_guess {
        "`value_at` keeps only a few levels, unless a sliding window turns out to need more"
            .to_owned()
    } else {
        enough(&words, table, &levels, margin)
    };
    table.reach = Some(Reach {
        levels: levels + margin,
        is_guess,
    });
    program.applied("rolling window", effect);
    Some(())
}

/// That moves go back so many `levels`, and what the table keeps with a `margin`.
fn enough(words: &Words<'_>, table: &Table, levels: &Affine, margin: i128) -> String {
    let form = &table.order.forms[0];
    let noun = if form.len() == 1 { "cell" } else { "row" };
    let own = Affine::combine(form, &words.symbols.state());
    let sign = if form.iter().all(|&factor| factor <= 0) {
        -1
    } else {
        1
    };
    let [own, oldest] = [own.clone(), &own - levels].map(|it| words.affine(&(&it * sign)));
    let kept = match (levels.clone() + (margin + 1)).as_constant() {
        Some(1) => return format!("no move leaves {noun} `{own}`, so one {noun} is enough"),
        Some(2) => "two".to_owned(),
        Some(count) => count.to_string(),
        None => format!("`{}`", words.affine(&(levels.clone() + (margin + 1)))),
    };
    format!("{noun} `{own}` reads no further than {noun} `{oldest}`, so {kept} {noun}s are enough")
}

/// How many levels the turns that the running bests take in go back, if that is a constant.
fn newest_reach(passes: &Passes, symbols: &Symbols, table: &Table) -> Option<i128> {
    let level = |position: &[Affine]| Affine::combine(&table.order.forms[0], position);
    let skipped = passes.skipped_loops();
    let mut most = 0;
    for (way, _) in passes.ways() {
        if let Source::Cells { parts, .. } = &way.source
            && way.rule.is_some_and(|rule| skipped.contains(&rule))
            && !way.has_loops()
        {
            for part in parts {
                most = most.max((&level(&symbols.state()) - &level(part)).as_constant()?);
            }
        }
    }
    Some(most)
}

#[cfg(test)]
mod tests {
    use crate::tests::steps::{changes, keeps};

    #[test]
    fn short_moves_keep_few_levels() {
        let rules = "state: (a, b); moves: try (a - 3, b), try (a - 1, b - 1); gain: b;";
        changes(
            "roll_levels",
            rules,
            &[],
            &["reach: Some(3i128)", "dp.enter(x0);"],
        );
    }

    #[test]
    fn halving_keeps_them_all() {
        keeps(
            "roll_levels",
            "state: n; moves: if n > 0 => n / 2; gain: n;",
        );
    }
}
