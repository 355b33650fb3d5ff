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
#[cfg(feature = "embed")]
mod embed;
mod engine;
mod goal;
// An expanded file has to build on this version.
#[clippy::msrv = "1.75"]
mod heap;
mod rules;
mod search;
mod solve;
mod store;
mod table;
mod views;

pub use base::error::{Error, ErrorKind};
pub use base::limits::Progress;
pub use base::moves::{Move, Sum, Target};
pub use base::outline::Plan;
pub use base::period::{Pattern, Period};
pub use base::player::Player;
pub use base::value::{Nimber, Outcome, Totals};
pub use goal::fold::mex;
pub use solve::answered::Engine;
pub use solve::solver::{Rules, Solver};
pub use views::explain::Explanation;
pub use views::graph::Graph;
pub use views::rounds::{Round, Rounds};
pub use views::table::Table;

/// The manifest of this crate and its folder `src`, from which `gamedp run` builds.
#[cfg(feature = "__sources")]
#[doc(hidden)]
pub const SOURCES: (&str, include_dir::Dir<'_>) = (
    include_str!("../Cargo.toml"),
    include_dir::include_dir!("$CARGO_MANIFEST_DIR/src"),
);

/// What generated code calls. It may change in any release.
#[doc(hidden)]
pub mod __private {
    pub use crate::arith::{belief, bounds, exact, formula};
    pub use crate::base::fault::at;
    pub use crate::{Error, Nimber, Outcome, Plan, Player, Rules, Solver, Totals};

    // rustc shows users this path.
    pub use crate::rules::HasStart;

    // For the tests, to choose an instruction set and to see which way an answer took.
    pub use crate::base::cpu::Cpu;
    pub use crate::base::limits::Path;

    /// What the user's expressions call in place of Rust's operators.
    pub mod arith {
        pub use crate::arith::checked::{Checked, Negated, pow};
        pub use crate::arith::divisors::Divisors;
        pub use crate::arith::edge::{Kind, Part, Placed, Raw, below_zero, ends, inside, outside};
        pub use crate::arith::exact::Score;
        pub use crate::arith::int::wide;
        pub use crate::arith::members::Members;
        pub use crate::arith::numbering::{Numbering, StateType};
        pub use crate::arith::place::Place;
        pub use crate::arith::probe::{Probe, Typed};
        pub use crate::arith::set_bits::{SetBits, TESTED};
        pub use crate::arith::slice::{Indexing, PrefixSums, sum};
        pub use crate::arith::steps::{Counter, Steps, closed};
    }

    /// What the impl of `Rules` names.
    pub mod rules {
        pub use crate::arith::formula::{Ends, NO_ENDS};
        pub use crate::base::fault::{Beyond, Site, Stop};
        pub use crate::base::outline::{MoveText, Outline, Variable};
        pub use crate::engine::Planned;
        pub use crate::engine::speculation::may_clamp;
        pub use crate::rules::parts::Parts;
        pub use crate::rules::{Each, FailedAssumptions, Game, Visitor, start};
    }

    /// The goals.
    pub mod goal {
        pub use crate::goal::fold::{Best, Mex};
        pub use crate::goal::*;
    }

    /// The engines for a game with no table.
    pub mod search {
        pub use crate::arith::point::Point;
        pub use crate::engine::speculation::is_harmless;
        pub use crate::engine::{Memoized, Retrograde};
        pub use crate::store::dense::Dense;
        pub use crate::store::packed::Packed;
    }

    pub use crate::table::{LONGEST_RUN, WIDEST_WINDOW};

    /// What the code for a table names.
    pub mod table {
        pub use crate::engine::tabled::{HasTable, Tabled, Tentative};
        pub use crate::table::{
            BestWindow, Cells, Grid, Lane, Layout, Lean, Line, MexWindow, Monitor, PassScratch,
            Passes, Region, Row, RowMoves, Run, Running, Shared, Side, Sweep, Table, Takes,
            Windows, largest, recover, turns, wins,
        };
    }

    /// The traits that generated code imports unnamed.
    pub mod fallback {
        pub use crate::arith::fallback::*;
        pub use crate::goal::fold::Fold as _;
        pub use crate::table::NotShared as _;
    }

    /// What the program `gamedp` shares with the command line of a game.
    #[cfg(feature = "embed")]
    pub mod program {
        pub use crate::base::commands::{commands_among, commands_built};
        pub use crate::views::derivation::{Derivation, Step, formatted};
    }

    /// The source that an expanded file needs.
    #[cfg(feature = "embed")]
    pub mod embed {
        pub use crate::embed::{ITEMS, module};
    }

    /// What the description of a one-heap game names.
    pub mod heap {
        pub use crate::engine::heap::{OneHeap, Regular};
        pub use crate::engine::{Heap, Patterned};
        pub use crate::heap::{Description, Effect, Nimbers, Outcomes, When};
    }

    /// What `cli!` and its part of an expansion call.
    #[cfg(feature = "cli")]
    pub mod cli {
        pub use crate::cli::{
            Clash, ExitCode, Failure, Flags, Input, InputText, IsCopy, Item, NotCopy, Parser,
            Program, Reader, run, tiers, with_turn,
        };
    }

    // Named through this module, these cannot be shadowed by the user's items.
    pub use std::borrow::Cow;
    pub use std::cfg;
    pub use std::clone::Clone;
    pub use std::default::Default;
    pub use std::marker::PhantomData;
    pub use std::option::Option::{self, None, Some};
    pub use std::primitive::{self, bool, f64, i64, i128, u64, usize};
    pub use std::result::Result::{self, Err, Ok};
    pub use std::vec::Vec;
}
