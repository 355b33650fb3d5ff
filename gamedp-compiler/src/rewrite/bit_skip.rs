//! Walks the bits of a mask, where a loop would test each in turn.
//!
//! ```text
//! for k in 0..n {                          for k in clear bits of used below n {
//!     if used >> k & 1 == 0 { .. }   =>        if used >> k & 1 == 0 { .. }
//! }                                        }
//! ```

use super::context::{Context, Explanation};
use crate::analyze::filter::Filter;
use crate::program::Program;
use crate::show::show;

pub(super) const EXPLANATION: Explanation = Explanation {
    title: "Walk the bits",
    text: "{effect}, since its guard refuses every other value.",
};

pub(super) fn rewrite(program: &mut Program, context: &Context<'_>) -> Option<()> {
    context.filter_loops(program, "bit skip", |filter, name| {
        let Filter::Bit { mask, is_set, .. } = filter else {
            return None;
        };
        let (kind, mask) = (if *is_set { "set" } else { "clear" }, show(mask));
        Some(format!(
            "`{name}` goes straight to each {kind} bit of `{mask}`"
        ))
    })
}

#[cfg(test)]
mod tests {
    use crate::tests::steps::{changes, keeps};

    #[test]
    fn a_test_of_one_bit_gets_only_the_clear_ones() {
        let rules = "state: used: u32; moves: for k in 0..20 if used >> k & 1 == 0 => used | 1 << k; gain: k;";
        changes(
            "bit_skip",
            rules,
            &[],
            &["SetBits::new(steps, !Probe(&used).bits()"],
        );
    }

    #[test]
    fn a_test_of_two_bits_stays() {
        keeps(
            "bit_skip",
            "state: used: u32; moves: for k in 0..20 if used >> k & 3 == 0 => used | 3 << k; gain: k;",
        );
    }
}
