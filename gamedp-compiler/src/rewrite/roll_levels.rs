//! Keeps only the levels that a move can reach, where one question is all that the table is for.
//!
//! ```text
//! dp[i][j] = f(dp[i + 1][j], ..)    =>    dp[i % 2][j] = f(dp[(i + 1) % 2][j], ..)
//! ```

use super::context::Context;
use crate::analyze::phrase::Words;
use crate::goals::Goal;
use crate::program::{Program, Reach};

pub(super) fn rewrite(program: &mut Program, context: &Context<'_>) -> Option<()> {
    let fill = program.fill.as_mut()?;
    let (table, geometry) = (&mut fill.table, &mut fill.geometry);
    // A sliding window reads the cell that has just left it.
    let margin = i128::from(!table.lines.is_empty());

    let proven = geometry.reach(&table.order, &|_| true);
    let is_guess = proven.is_none();
    // A window that never loses a cell reads only the newest. Whether it does depends on the inputs,
    // and to try costs little. The sets of nimbers would outweigh any saving.
    let may_guess = !table.lines.is_empty() && context.model.goal != Goal::Grundy;
    let levels = match proven {
        None if may_guess => geometry.reach(&table.order, &|rule| !table.slides(rule)),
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
        format!(
            "a move goes back at most `{}` in the order, and `value_at` keeps no more",
            words.affine(&levels)
        )
    };
    table.reach = Some(Reach {
        levels: levels + margin,
        is_guess,
    });
    program.applied("rolling window", effect);
    Some(())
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
            &["reach: Some(3i128)", "dp.enter::<2>(x0);"],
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
