//! Passes over the values that do not divide a number, many at a time.
//!
//! ```text
//! for d in 1..n {                    for d in divisors of n below n {
//!     if n % d == 0 { .. }     =>        if n % d == 0 { .. }
//! }                                  }
//! ```

use super::context::{Context, Explanation};
use crate::analyze::filter::Filter;
use crate::program::Program;
use crate::shape::word;

pub(super) const EXPLANATION: Explanation = Explanation {
    title: "Skip what does not divide",
    text: "{effect}, since the guard refuses them.",
};

pub(super) fn rewrite(program: &mut Program, context: &Context<'_>) -> Option<()> {
    context.filter_loops(program, "divisor skip", |filter, name| {
        let Filter::Divisor { of, .. } = filter else {
            return None;
        };
        Some(format!(
            "the values of `{name}` that do not divide `{}` are passed over in bulk",
            word(of)
        ))
    })
}

#[cfg(test)]
mod tests {
    use crate::tests::steps::{changes, keeps};

    #[test]
    fn a_test_for_a_divisor_gets_only_those() {
        let rules = "state: n; moves: for d in 1..n if n % d == 0 => n - d;";
        changes(
            "divisor_skip",
            rules,
            &[],
            &["Divisors::new(steps, Probe(&n).number()"],
        );
    }

    #[test]
    fn another_remainder_stays() {
        keeps(
            "divisor_skip",
            "state: n; moves: for d in 1..n if n % d == 1 => n - d;",
        );
    }
}
