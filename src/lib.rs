//! A compiler for two-player games: write the rules with [`game!`], get a specialised solver.

#![forbid(unsafe_code)]

pub use gamedp_runtime::{
    Error, ErrorKind, Move, Nimber, Outcome, Plan, Progress, Rules, Solver, Sum, Target, Totals, mex,
};

#[doc(hidden)]
pub use gamedp_macros::compile as __compile;
#[doc(hidden)]
pub use gamedp_runtime::__private;

/// Compiles the rules of a game into a type that solves it.
#[macro_export]
macro_rules! game {
    ($($rules:tt)*) => {
        $crate::__compile! { $crate $($rules)* }
    };
}
