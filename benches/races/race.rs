//! A race: one game at one size, solved by gamedp and by hand.

use crate::gamedp::Outcome;

/// Solves a race's input, and gives an answer that the two sides can compare.
pub type Side<'a> = &'a dyn Fn() -> i64;

/// Runs our side and the expert's.
type Runner<'a> = &'a mut dyn FnMut(Side<'_>, Side<'_>);

pub struct Race {
    pub name: &'static str,
    pub size: usize,
    pub plan: fn() -> String,
    /// Makes the input of a size, and lends the two sides to the runner.
    pub prepare: fn(usize, Runner<'_>),
}

/// A list of races, each written `name, size, a game for its plan, |rng, size| input;`.
///
/// The sides are the functions of that name in the caller's modules `games` and `experts`.
macro_rules! races {
    ($($name:ident, $size:expr, $game:expr, |$rng:pat_param, $n:pat_param| $input:expr;)*) => {
        &[$(Race {
            name: stringify!($name),
            size: $size,
            plan: || crate::plan(&$game),
            prepare: |$n, run| {
                let $rng = &mut fastrand::Rng::with_seed(2026);
                let input = &$input;
                run(&|| games::$name(std::hint::black_box(input)), &|| experts::$name(std::hint::black_box(input)));
            },
        }),*]
    };
}
pub(crate) use races;

/// An outcome as an answer.
pub fn sign(outcome: Outcome) -> i64 {
    match outcome {
        Outcome::Win => 1,
        Outcome::Draw => 0,
        Outcome::Lose => -1,
    }
}
