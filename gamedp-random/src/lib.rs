//! Tests the gamedp compiler on random games.
//!
//! ```text
//! cargo test -p gamedp-random-batch          # the quick batch
//! cargo run -p gamedp-random -- 2000         # 2000 games
//! cargo run -p gamedp-random -- 500 2000 1   # 500 from seed 2000 on, with one worker and not one per core
//! cargo run -p gamedp-random -- 1 4711       # only the game of seed 4711
//! cargo run -p gamedp-random -- --plain 2000 # as `gamedp expand` prints them
//! cargo run -p gamedp-random -- --steps 2000 # as `gamedp derive` does
//! ```
//!
//! A seed gives a game, as a syntax tree of this crate's own. Most games have a shape that one of the compiler's fast
//! paths looks for, and many are then changed a little, so that the path must refuse them or report a fault. The crate
//! `gamedp-random-batch` prints a range of them in its build script and compiles them with `game!`.
//!
//! Seven games in ten also have features that mislead a compiler which trusts spelling: casts that wrap, the user's
//! methods with standard names, hygiene and shadowing, code that panics outside its guard or where play does not reach,
//! and literals that take their type from their use. Others call functions, or have states that are not integers.
//!
//! One game in six tempts a table to assume too much: an input of 0, a question past the end of the game or far from zero,
//! a rule that fails at a cell which play skips, or scores at the ends of their types.
//!
//! One game in three, of every shape, has `players`: two names, a common score, or one player and perhaps `worst`.
//!
//! The evaluator here interprets the tree in `i128`. This crate does not depend on gamedp, so they share no code. It takes
//! a common score as a maximum or a minimum, where the compiler changes signs.
//!
//! Each game gets five sets of inputs. Every position of its domain, or of a large domain every one that two dozen
//! roots reach, is put in shuffled order to a reused solver, to the memoized search, and to a solver whose pruned
//! search goes first. Of the positions that reach a fault, only a sample is. Another sample goes to `solve_once` with
//! each instruction set, and to `best_move`. A proven period must hold on all the heaps.
//!
//! | Play from the position reaches | Allowed answers |
//! |---|---|
//! | No fault | The evaluator's value |
//! | A fault that the value does not depend on | That value, or an error of a kind that play reaches |
//! | Any other fault | An error of a kind that play reaches |
//!
//! The crate `gamedp-random-plain` has the same games as plain code, under the same table. Its errors have no kind.
//! `gamedp-random-steps` has each step of their derivations, under the rules in `steps.rs`.
//!
//! Any other answer is a mismatch, and so is a panic, even one that the solver catches. It prints the seed, the position, the game's source and its
//! inputs. A run goes on after a mismatch, a compile error, a crash or a hang, and prints its totals after each batch.
//! It ends with a count of the games that had each feature and that took each path.

mod batch;
mod compare;
mod expr;
mod game;
mod generate;
mod interpret;
mod panics;
mod print;
mod reach;
mod solve;
mod steps;
mod tally;
mod typing;

pub use batch::{SEEDS, batch_main, batch_seeds, test_batch};
pub use compare::{Answer, Compiled, Mode, Solvers, Subject, crashed};
pub use game::{Inputs, State, TURN};
pub use interpret::{Fault, Value};
pub use reach::assert_reachable;
pub use tally::Tally;

/// The source of the game of `seed`. It defines the type `G`, and `make` to build one.
///
/// One game in four gets only some of the compiler's rewrites, since each prefix of them has to be right.
pub fn source(seed: u64) -> String {
    let source = print::source(&generate::game(seed));
    if seed % 4 != 3 {
        return source;
    }
    source.replacen(
        "game! {",
        &format!("game! {{\n    #![rewrites = {}]", seed / 4),
        1,
    )
}
