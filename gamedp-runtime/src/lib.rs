//! The runtime of [gamedp](https://docs.rs/gamedp): the tables, engines and errors that generated
//! solvers use.
//!
//! Depend on `gamedp`, which re-exports everything here that is meant for users.

#![deny(unsafe_op_in_unsafe_fn)]
// Loops over the coordinates of a point index several small arrays at once.
#![allow(clippy::needless_range_loop)]

mod arith;
mod base;
#[cfg(feature = "cli")]
mod cli;
mod engine;
mod goal;
#[cfg(test)]
mod layers;
mod rules;
mod solve;
mod store;
mod views;

pub use base::error::{Error, ErrorKind};
pub use base::limits::Progress;
pub use base::moves::{Move, Sum, Target};
pub use base::outline::Plan;
pub use base::period::{Pattern, Period};
pub use base::player::Player;
pub use base::value::{Nimber, Outcome, Totals};
pub use goal::fold::mex;
pub use rules::Rules;
pub use solve::answered::Engine;
pub use solve::solver::Solver;
pub use views::explain::Explanation;
pub use views::graph::Graph;
pub use views::rounds::{Round, Rounds};
pub use views::table::Table;

/// What generated code calls. It may change in any release.
#[doc(hidden)]
pub mod __private {
    pub use crate::arith::{belief, bounds, exact, fallback, formula};
    pub use crate::{Error, Nimber, Outcome, Plan, Player, Rules, Solver, Totals};

    // rustc shows users this path.
    pub use crate::rules::HasStart;

    // For the tests, to choose an instruction set and to see which way an answer took.
    pub use crate::base::cpu::Cpu;
    pub use crate::base::limits::Path;

    /// What the user's expressions call in place of Rust's operators.
    pub mod arith {
        pub use crate::arith::checked::{Checked, Negated, pow};
        pub use crate::arith::edge::{Kind, Part, Placed, Raw, below_zero, ends, outside};
        pub use crate::arith::exact::Score;
        pub use crate::arith::members::Members;
        pub use crate::arith::numbering::{Numbering, StateType};
        pub use crate::arith::picks::{Divisors, SetBits};
        pub use crate::arith::place::Place;
        pub use crate::arith::probe::{Probe, Typed};
        pub use crate::arith::slice::{Indexing, Prefix, sum};
        pub use crate::arith::steps::{Counter, Steps, closed};
    }

    /// What the impl of `Rules` names.
    pub mod rules {
        pub use crate::base::fault::{Beyond, Site, Stop};
        pub use crate::base::outline::{MoveText, Outline, Variable};
        pub use crate::engine::permit::may_clamp;
        pub use crate::rules::parts::Parts;
        pub use crate::rules::{Doubts, Each, Ends, NO_ENDS, Step, Visitor, gain, start};
    }

    /// The goals.
    pub mod goal {
        pub use crate::goal::lane::Lane;
        pub use crate::goal::*;
    }

    /// The engines for a game with no table.
    pub mod search {
        pub use crate::arith::point::Point;
        pub use crate::engine::Memoized;
        pub use crate::engine::retrograde::Retrograde;
    }

    /// What the code for a table names.
    pub mod table {
        pub use crate::engine::sweep::{
            Flags, HalfSpace, Inside, Lattice, NimberSets, Rayed, Rays, Scalar, Stencil, Sweep,
            Term, Vector, WindowLine,
        };
        pub use crate::rules::interval::{Interval, Span};
        pub use crate::store::planes::Planes;
    }

    /// What generated passes name.
    pub mod passes {
        pub use crate::base::number::{Number, Size};
        pub use crate::engine::sweep::passes::support::*;
        pub use crate::engine::sweep::passes::{Block, Blocks, Passes, Read, Stretch};
        pub use crate::goal::lane::Merge;
        pub use std::cmp::{max, min};
        pub use std::iter::{Iterator, once};
        pub use std::{marker::Sync, ops::Fn};
    }

    /// What the description of a one-heap game names.
    pub mod heap {
        pub use crate::engine::heap::pattern::{FiniteTakes, Impartial, Regular};
        pub use crate::engine::heap::{Description, Effect, Nimbers, OneHeap, Outcomes, Test};
        pub use crate::engine::{Heap, Patterned};
    }

    /// What `cli!` and its part of an expansion call.
    #[cfg(feature = "cli")]
    pub mod cli {
        pub use crate::cli::{
            Clash, ExitCode, Failure, Flags, Input, InputText, Item, Parser, Program, Reader, run,
            tiers, with_turn,
        };
    }

    // Named through this module, these cannot be shadowed by the user's items.
    pub use std::borrow::Cow;
    pub use std::cfg;
    pub use std::clone::Clone;
    pub use std::marker::PhantomData;
    pub use std::option::Option::{self, None, Some};
    pub use std::primitive::{self, bool, i64, i128, u64, usize};
    pub use std::result::Result::{self, Err, Ok};
    pub use std::vec::Vec;
}
