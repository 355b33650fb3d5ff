//! The optimisations. Each takes a [`Program`] to one with the same answers, so the program is correct
//! after any prefix of [`ALL`].

mod bit_skip;
mod clamp_loops;
mod context;
mod cut_slices;
mod divisor_skip;
mod drop_bit_test;
mod drop_implied_sides;
mod drop_range_test;
mod drop_slow_passes;
mod fuse_passes;
mod interchange;
mod keep_in_locals;
mod list_moves_per_row;
mod peel_scan;
mod prefix_sums;
mod reverse_axes;
mod roll_levels;
mod running_best;
mod select_moves;
mod share_rows;
mod sieve;
mod skew;
mod skip_by_parity;
mod skip_wins;
mod slide_in_pass;
mod slide_windows;
mod small_variables;
mod split_by_cell;
mod split_rings;
mod tile_levels;
mod turns;
mod unroll_variable;
mod ways;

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
    // These three choose the coordinates, in which the rest write their formulas.
    ("small_variables", small_variables::rewrite),
    ("skew", skew::rewrite),
    ("reverse_axes", reverse_axes::rewrite),
    ("drop_implied_sides", drop_implied_sides::rewrite),
    ("drop_range_test", drop_range_test::rewrite),
    // The first of these makes passes, and the last keeps them only if the others have made them fast.
    ("interchange", interchange::rewrite),
    ("split_rings", split_rings::rewrite),
    ("running_best", running_best::rewrite),
    ("slide_in_pass", slide_in_pass::rewrite),
    ("keep_in_locals", keep_in_locals::rewrite),
    ("peel_scan", peel_scan::rewrite),
    ("skip_wins", skip_wins::rewrite),
    ("fuse_passes", fuse_passes::rewrite),
    ("cut_slices", cut_slices::rewrite),
    ("drop_slow_passes", drop_slow_passes::rewrite),
    ("slide_windows", slide_windows::rewrite),
    ("list_moves_per_row", list_moves_per_row::rewrite),
    ("drop_bit_test", drop_bit_test::rewrite),
    ("sieve", sieve::rewrite),
    ("select_moves", select_moves::rewrite),
    ("roll_levels", roll_levels::rewrite),
    ("share_rows", share_rows::rewrite),
    ("split_by_cell", split_by_cell::rewrite),
    // These change the nest of loops, in which the others find the cell.
    ("unroll_variable", unroll_variable::rewrite),
    ("skip_by_parity", skip_by_parity::rewrite),
    ("tile_levels", tile_levels::rewrite),
];

/// `program` after all the rewrites, or after the first `count`. That wraps, so that a test can pass any.
pub fn apply(mut program: Program, context: &Context<'_>, count: Option<usize>) -> Program {
    let count = count.map_or(ALL.len(), |count| count % (ALL.len() + 1));
    for (_, rewrite) in ALL.iter().take(count) {
        rewrite(&mut program, context);
    }
    program
}
