//! A compiler for two-player games: write the rules with [`game!`], get a specialised solver.
//!
//! The macro reads the rules at compile time and generates the dynamic program for them: a table
//! filled bottom-up, or else a memoized search.
//!
//! ```
//! use gamedp::game;
//!
//! game! {
//!     /// Take a pile from either end of the row and keep it.
//!     struct StoneGame(piles: &[i32]);
//!     state: (i, j);
//!     start: (0, piles.len() - 1);
//!     moves: left => (i + 1, j), right => (i, j - 1);
//!     gain: left => piles[i], right => piles[j];
//!     terminal: i == j => piles[i];
//! }
//!
//! let game = StoneGame::new(&[1, 5, 233, 7]);
//! assert_eq!(game.value()?, 222);
//!
//! let start = game.start()?;
//! let best = game.solver().best_move(start)?.unwrap();
//! assert_eq!((best.name(), best.gain()), ("left", 1));
//! # Ok::<(), gamedp::Error>(())
//! ```
//!
//! Values are always for the player whose turn it is: here the first player finishes 222 ahead.
//!
//! | To | See |
//! |---|---|
//! | Learn step by step | The [`guide`] |
//! | Write rules | [`game!`], and the full reference in [`guide::language`] |
//! | Read a value | [`Outcome`], [`Totals`], [`Nimber`]; a margin is an `i64` |
//! | Tell the players apart | `players` in [`game!`], and [`Player`] |
//! | Find best play, or ask many questions | [`Solver`], [`Move`], [`Target`] |
//! | Add games together | [`Solver::sum_of`], [`Sum`], [`mex`] |
//! | Prove that a take-away game repeats | [`Solver::period`], [`Period`] |
//! | Limit or cancel the work | [`Solver::memory_limit`], [`Solver::position_limit`], [`Solver::on_progress`] |
//! | Learn how a game is solved | [`Plan`], [`Solver::engine`] |
//! | Teach or study it | [`Solver::explain`], [`Table`], [`Graph`], [`Solver::policy_iteration`]; `cli!` with the feature `cli` |
//! | Run rules with no crate, or read their solver | [`guide::rules_files`] |
//! | Submit to a judge that takes no crates | [`guide::submitting`] |
//! | Handle an overflow, a cycle or a bad index | [`Error`], [`ErrorKind`] |
//! | Write code for any game | [`Rules`] |

#![forbid(unsafe_code)]

#[cfg(any(doc, doctest))]
pub mod guide;

pub use gamedp_runtime::{
    Engine, Error, ErrorKind, Explanation, Graph, Move, Nimber, Outcome, Pattern, Period, Plan,
    Player, Progress, Round, Rounds, Rules, Solver, Sum, Table, Target, Totals, mex,
};

#[doc(hidden)]
pub use gamedp_macros::compile as __compile;
#[doc(hidden)]
pub use gamedp_runtime::__private;

/// The files of this crate and of its macro, from which `gamedp run` builds: each one's path and text.
#[cfg(feature = "__sources")]
#[doc(hidden)]
pub const __SOURCES: [(&str, &str); 5] = {
    let [manifest, code] = gamedp_macros::sources!();
    [
        ("Cargo.lock", include_str!("../Cargo.lock")),
        ("Cargo.toml", include_str!("../Cargo.toml")),
        ("src/lib.rs", include_str!("lib.rs")),
        ("gamedp-macros/Cargo.toml", manifest),
        ("gamedp-macros/src/lib.rs", code),
    ]
};

/// Compiles the rules of a game into a type that solves it.
///
/// ```
/// use gamedp::{Nimber, Outcome, game};
///
/// game! {
///     state: n;
///     moves: take for k in [1, 3, 4] if k <= n => n - k;
/// }
/// assert_eq!(Game::new().value_at(7)?, Outcome::Lose);
///
/// game! {
///     struct Kayles;
///     state: n;
///     moves: bowl for k in 1..=2 for a in 0..n => try split(a, n - k - a);
/// }
/// assert_eq!(Kayles::new().value_at(11)?, Nimber(6));
/// # Ok::<(), gamedp::Error>(())
/// ```
///
/// This page is a summary. The full reference is [`guide::language`].
///
/// # Clauses
///
/// A game needs `state` and `moves`. The header, if there is one, goes first.
///
/// | Clause | Purpose |
/// |---|---|
/// | `struct Name(input: Type, ...);` | The header: the type's name (`Game` by default) and the parameters of `new` |
/// | `players: alice, bob;` | Named players, with the turn kept for you. `max alice, min bob` share one score, and `min solo` plays alone |
/// | `let name: Type = expr;` above `state` | A value computed once, in `new`; a `usize` by default |
/// | `state: (x, y: Type in range, ...);` | The variables of a position; each is a `usize` by default |
/// | `let pattern = expr;` below `state` | A value computed at each position that needs it |
/// | `start: position;` | Where play begins |
/// | `moves: name qualifiers => target, ...;` | The legal moves; a bare target will also do |
/// | `gain: expr;` or `gain: name => expr, ...;` | The points that a move earns |
/// | `terminal: condition => value, ...;` | When play stops. `stuck` means no move; `forever => draw` allows cycles |
/// | `goal: name;` | `outcome` ([`Outcome`]), `margin` (`i64`), `totals` ([`Totals`]) or `grundy` ([`Nimber`]) |
/// | `key: Type = expr;` | Positions with the same key share one value |
/// | `plan: name;` | `bottom_up` or `memoized`, in place of the compiler's choice |
///
/// The default goal is `margin` if there is a `gain`, `grundy` if there is a `split`, and otherwise
/// `outcome`.
///
/// # Moves
///
/// The qualifiers `for`, `if`, `while`, `let` and `if let` nest like loops, the leftmost outermost.
///
/// | Target | What happens next |
/// |---|---|
/// | `position` | The opponent plays from there |
/// | `again(position)` | The same player plays from there |
/// | `end(value)` | Play stops, with this value for the player who moved |
/// | `split(a, b, ...)` | The opponent plays in the sum of these positions |
/// | `worst(a, b, ...)` | In a game of one player, an adversary picks among these positions |
/// | `try target` | The move is dropped where an unsigned variable would go negative, or any would leave its range |
/// | `if`, `match` | The chosen arm, itself a target |
///
/// # The generated type
///
/// It implements [`Rules`], and has these methods of its own:
///
/// | Method | Returns |
/// |---|---|
/// | `new(inputs...)` | The game |
/// | `start()`, `value()` | The position that the `start` clause gives, and its value |
/// | `value_at(state)` | The value of any position |
/// | `plan()` | A [`Plan`], which tells how the game is solved |
/// | `solver()` | A [`Solver`], for moves, limits and repeated questions |
///
/// An overflow or a bad index in a rule is an [`Error`], in release builds too. Closures, macro
/// calls, blocks with statements, the functions that you call and the `let`s above `state` are
/// plain Rust, and may panic.
#[macro_export]
macro_rules! game {
    ($($rules:tt)*) => {
        $crate::__compile! { $crate $($rules)* }
    };
}

/// Gives a game a command line, by defining `main`. It needs the cargo feature `cli`.
///
/// Each input of the game becomes a flag. After the game's type come the flags that have a default,
/// as they would be typed. [`guide::views`] lists the commands.
///
/// ```no_run
/// gamedp::game! {
///     struct TakeAway(takes: &[usize]);
///     state: n;
///     moves: take for &k in takes => try n - k;
/// }
///
/// gamedp::cli!(TakeAway, takes = "1,3,4", at = "20");
/// # const _: fn() -> std::process::ExitCode = main;
/// ```
#[cfg(feature = "cli")]
#[macro_export]
macro_rules! cli {
    ($game:ty $(, $flag:ident = $default:expr)* $(,)?) => {
        fn main() -> $crate::__private::cli::ExitCode {
            const _: () = {
                let __gd_inputs = <$game as $crate::__private::cli::Program>::INPUTS;
                if let ::core::option::Option::Some(__gd_clash) = $crate::__private::cli::Clash::among(__gd_inputs) {
                    ::core::panic!("{}", __gd_clash.text());
                }
            };
            const __GD_BUILT: ::core::primitive::u32 = $crate::__private::program::commands_built(::core::option_env!("__GAMEDP_COMMANDS"));
            $crate::__private::cli::run::<$game, __GD_BUILT>(&[$((::core::stringify!($flag), $default)),*])
        }
    };
}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
