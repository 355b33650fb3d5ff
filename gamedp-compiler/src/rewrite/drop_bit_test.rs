//! Drops the test of a bit from a loop of the table that walks only the bits which pass it.
//!
//! ```text
//! for k in clear bits of used below n {          for k in clear bits of used below n, or else give up {
//!     if used >> k & 1 == 0 { .. }         =>        ..
//! }                                              }
//! ```
//!
//! The walk cannot tell a bit past the end of its type or of 64 bits. A variable of a table has no such bits, so
//! for a mask of those, to give up costs only where the test would have failed.

use super::context::{Context, Explanation};
use crate::analyze::filter::Filter;
use crate::check::mentions::mentions;
use crate::program::{Expr, Program, Stmt, walk};
use crate::shape::{bare, binds_names, word};

pub(super) const EXPLANATION: Explanation = Explanation {
    title: "Drop the test of a bit",
    text: "The loop of {moves} now walks only the bits that pass its guard, so it need not test them again.",
};

pub(super) fn rewrite(program: &mut Program, context: &Context<'_>) -> Option<()> {
    let variables = &context.model.variables;
    let is_variable = |name: &String| {
        variables
            .iter()
            .any(|it| word(&it.name) == *name && it.shape.small().is_some())
    };
    let mut is_dropped = false;

    walk(&mut program.fill.as_mut()?.body, &mut |stmt| {
        if let Stmt::ForEach(found) = stmt
            && let Some(Filter::Bit {
                mask,
                is_exact: true,
                ..
            }) = &found.filter
            && mentions(mask).iter().all(is_variable)
            && let Some(Stmt::If(test, ..)) = found.body.last_mut()
            && let Expr::User(cond) = test
            && !binds_names(bare(cond))
        {
            *test = Expr::Tested(cond.clone());
            (found.trusts_filter, is_dropped) = (true, true);
        }
    });

    is_dropped.then(|| {
        program.applied(
            "no bit test",
            "the bits that a loop of the table walks are not tested again",
        )
    })
}

#[cfg(test)]
mod tests {
    use crate::tests::steps::{changes, keeps};

    #[test]
    fn a_bit_of_the_state_is_tested_once() {
        let rules = "state: used: u32; moves: for k in 0..20 if used >> k & 1 == 0 && k != 3 => used | 1 << k; gain: k;";
        changes("drop_bit_test", rules, &[], &[".exactly()?", "TESTED ||"]);
    }

    #[test]
    fn an_input_may_have_more_bits_than_a_walk_knows() {
        keeps(
            "drop_bit_test",
            "struct G(takes: u128); state: n; moves: for k in 1..99 if takes >> k & 1 == 1 => try n - k; gain: k;",
        );
    }

    #[test]
    fn a_sign_bit_is_not_above_zero() {
        keeps(
            "drop_bit_test",
            "state: left: i8 in 0..=127; moves: for k in 0..8 if left & 1 << k > 0 => left ^ 1 << k; gain: k;",
        );
    }
}
