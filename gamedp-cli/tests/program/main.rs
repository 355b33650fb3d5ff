//! The `gamedp` program, from a file to a running solver.

mod derived;
mod files;
mod games;
mod included;
mod manual;
mod mistakes;
mod notes;
mod parts;
mod problems;
mod reading;
mod rules_file;
mod run;
mod submitted;
mod vast;

/// This crate is the one that sees both the compiler and the runtime.
#[test]
fn the_bounds_on_passes_allow_for_the_runtime_s_runs_and_windows() {
    use gamedp_runtime::__private::{LONGEST_RUN, WIDEST_WINDOW};
    assert_eq!(gamedp_compiler::LONGEST_RUN, LONGEST_RUN.into());
    assert_eq!(gamedp_compiler::WIDEST_WINDOW, WIDEST_WINDOW.into());
}
