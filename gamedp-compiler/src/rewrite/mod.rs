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
#[cfg(feature = "plain")]
pub mod listing;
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

pub use context::{Context, Explanation};

use crate::program::Program;

/// It returns `None` where it does not apply, and then leaves the program as it was.
type Rewrite = fn(&mut Program, &Context<'_>) -> Option<()>;

macro_rules! listed {
    ($name:ident) => {
        (stringify!($name), $name::rewrite, $name::EXPLANATION)
    };
}

/// So many of [`ALL`] come before the first that changes only the constant, and so are in the textbook solver.
#[cfg(feature = "plain")]
pub const IN_THE_TEXTBOOK: usize = 2;
/// So many change the rules at a position, and so a search too. The rest need a table.
#[cfg(feature = "plain")]
pub const OF_THE_RULES: usize = 4;

/// In the order that they run.
pub const ALL: &[(&str, Rewrite, Explanation)] = &[
    listed!(clamp_loops),
    listed!(prefix_sums),
    listed!(bit_skip),
    listed!(divisor_skip),
    // These three choose the coordinates, in which the rest write their formulas.
    listed!(small_variables),
    listed!(skew),
    listed!(reverse_axes),
    listed!(drop_implied_sides),
    listed!(drop_range_test),
    // The first of these makes passes, and the last keeps them only if the others have made them fast.
    listed!(interchange),
    listed!(split_rings),
    listed!(running_best),
    listed!(slide_in_pass),
    listed!(keep_in_locals),
    listed!(peel_scan),
    listed!(skip_wins),
    listed!(fuse_passes),
    listed!(cut_slices),
    listed!(drop_slow_passes),
    listed!(slide_windows),
    listed!(list_moves_per_row),
    listed!(drop_bit_test),
    listed!(sieve),
    listed!(select_moves),
    listed!(roll_levels),
    listed!(share_rows),
    listed!(split_by_cell),
    // These change the nest of loops, in which the others find the cell.
    listed!(unroll_variable),
    listed!(skip_by_parity),
    listed!(tile_levels),
];

/// `program` after all the rewrites, or after the first `count`. That wraps, so that a test can pass any.
pub fn apply(mut program: Program, context: &Context<'_>, count: Option<usize>) -> Program {
    let count = count.map_or(ALL.len(), |count| count % (ALL.len() + 1));
    for (_, rewrite, _) in ALL.iter().take(count) {
        rewrite(&mut program, context);
    }
    program
}
