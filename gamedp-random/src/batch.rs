//! What the two packages that compile a batch of games have in common.

use crate::compare::{Compiled, Solvers, compare};
use crate::tally::Tally;
use std::env;
use std::ops::Range;
use std::process::ExitCode;

/// The variable that gives a batch its seeds, with spaces between them.
pub const SEEDS: &str = "GAMEDP_RANDOM_SEEDS";
/// The quick batch.
const DEFAULT: Range<u64> = 0..148;

/// The seeds that a build script is to print.
pub fn batch_seeds() -> Vec<u64> {
    println!("cargo::rerun-if-env-changed={SEEDS}");
    env::var(SEEDS).map_or(DEFAULT.collect(), |text| {
        text.split_whitespace().map(seed).collect()
    })
}

fn seed(text: &str) -> u64 {
    text.parse().expect("a seed is a number")
}

/// Tests the game of one seed, or all.
pub fn test_batch(games: &[(u64, Compiled)], solvers: Solvers, only: Option<u64>) -> Tally {
    let mut tally = Tally::default();
    for &(seed, compiled) in games
        .iter()
        .filter(|game| only.is_none_or(|seed| seed == game.0))
    {
        if let Err(report) = compare(seed, compiled, solvers, &mut tally) {
            eprintln!("{report}");
        }
    }
    if only.is_some() && tally.get("games") == 0 {
        tally.add(
            "games inside `macro_rules`, which `gamedp expand` refuses",
            1,
        );
    }
    tally
}

/// The same for the seed on the command line, and prints the tally.
pub fn batch_main(games: &[(u64, Compiled)], solvers: Solvers) -> ExitCode {
    let tally = test_batch(games, solvers, env::args().nth(1).as_deref().map(seed));
    print!("{tally}");
    if tally.get("mismatches") == 0 {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    }
}
