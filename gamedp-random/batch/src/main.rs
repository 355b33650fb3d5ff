//! Tests one batch of random games, which the build script writes. See the crate `gamedp-random`.

mod adapter;

use adapter::{Numbers, adapt, slice};
use gamedp_random::{Compiled, Tally, compare};
use std::process::ExitCode;

macro_rules! subject {
    ($game:ident, $inputs:ident, $mode:ident) => {{
        let (p, q) = (Numbers::read(&[$inputs.p]), Numbers::read(&[$inputs.q]));
        adapt($game::new(slice(&$inputs.xs), slice(&$inputs.ks), p, q), $mode)
    }};
}

#[allow(unused, unused_comparisons, clippy::all, reason = "random rules are redundant and odd on purpose")]
const GAMES: &[(u64, Compiled)] = include!(concat!(env!("OUT_DIR"), "/games.rs"));

fn run() -> Tally {
    let mut tally = Tally::default();
    for &(seed, compiled) in GAMES {
        if let Err(report) = compare(seed, compiled, &mut tally) {
            eprintln!("{report}");
        }
    }
    tally
}

fn main() -> ExitCode {
    let tally = run();
    print!("{tally}");
    if tally.get("mismatches") == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

#[test]
fn random_games_agree_with_the_evaluator_on_every_path() {
    let tally = run();
    assert_eq!(tally.get("mismatches"), 0);
    for path in adapter::PATHS {
        assert!(tally.get(&format!("games that took {path:?}")) > 0, "no game took {path:?}:\n{tally}");
    }
}
