//! The optimisations. Each takes a [`Program`] to one with the same answers, so the program is correct
//! after any prefix of [`ALL`].

mod bit_skip;
mod clamp_loops;
mod context;
mod divisor_skip;
mod drop_range_test;
mod list_moves_per_row;
mod prefix_sums;
mod roll_levels;
mod share_rows;
mod sieve;
mod skew;
mod slide_windows;
mod small_variables;

pub use context::Context;

use crate::program::Program;

/// It returns `None` where it does not apply, and then leaves the program as it was.
type Rewrite = fn(&mut Program, &Context<'_>) -> Option<()>;

/// In the order that they run.
pub const ALL: &[(&str, Rewrite)] = &[
    ("clamp_loops", clamp_loops::rewrite),
    ("bit_skip", bit_skip::rewrite),
    ("divisor_skip", divisor_skip::rewrite),
    ("prefix_sums", prefix_sums::rewrite),
    // These two choose the coordinates, in which the rest write their formulas.
    ("small_variables", small_variables::rewrite),
    ("skew", skew::rewrite),
    ("drop_range_test", drop_range_test::rewrite),
    ("slide_windows", slide_windows::rewrite),
    ("list_moves_per_row", list_moves_per_row::rewrite),
    ("sieve", sieve::rewrite),
    ("roll_levels", roll_levels::rewrite),
    ("share_rows", share_rows::rewrite),
];

/// `program` after all the rewrites, or after the first `count`. That wraps, so that a test can pass any.
pub fn apply(mut program: Program, context: &Context<'_>, count: Option<usize>) -> Program {
    let count = count.map_or(ALL.len(), |count| count % (ALL.len() + 1));
    for (_, rewrite) in ALL.iter().take(count) {
        rewrite(&mut program, context);
    }
    program
}
