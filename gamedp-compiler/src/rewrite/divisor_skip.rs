//! Passes over the values that do not divide a number, many at a time.
//!
//! ```text
//! for d in 1..n {                    for d in divisors of n below n {
//!     if n % d == 0 { .. }     =>        if n % d == 0 { .. }
//! }                                  }
//! ```

use super::context::{Context, loop_name};
use crate::analyze::filter::Filter;
use crate::program::Program;
use crate::shape::word;

pub(super) fn rewrite(program: &mut Program, context: &Context<'_>) -> Option<()> {
    let mut effects = Vec::new();
    program.each_loop(|found| {
        let filter = context.filter(found);
        if let Some(Filter::Divisor { of, .. }) = &filter {
            let (name, of) = (loop_name(found), word(of));
            effects.push(format!(
                "the values of `{name}` that do not divide `{of}` are passed over in bulk"
            ));
            found.filter = filter;
        }
    });

    for effect in effects {
        program.applied("divisor skip", effect);
    }
    Some(())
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
