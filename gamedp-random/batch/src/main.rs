//! Tests one batch of random games, which the build script writes. See the crate `gamedp-random`.

mod adapter;
mod user;

use gamedp_random::{Tally, compare};
use std::process::ExitCode;

#[allow(
    warnings,
    clippy::all,
    reason = "random rules are redundant and odd on purpose"
)]
mod games {
    use crate::adapter::{adapt, number, slice};

    macro_rules! subject {
        ($game:ident) => {
            |given, mode| {
                adapt(
                    $game::make(
                        slice(&given.xs),
                        slice(&given.ks),
                        number(given.p),
                        number(given.q),
                        given.r,
                    ),
                    mode,
                )
            }
        };
    }

    include!(concat!(env!("OUT_DIR"), "/games/all.rs"));
}

/// Tests the game of one seed, or all.
fn run(only: Option<u64>) -> Tally {
    let mut tally = Tally::default();
    for &(seed, compiled) in games::GAMES
        .iter()
        .filter(|game| only.is_none_or(|seed| seed == game.0))
    {
        if let Err(report) = compare(seed, compiled, &mut tally) {
            eprintln!("{report}");
        }
    }
    tally
}

fn main() -> ExitCode {
    let tally = run(std::env::args()
        .nth(1)
        .map(|seed| seed.parse().expect("a seed is a number")));
    print!("{tally}");
    if tally.get("mismatches") == 0 {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    }
}

#[test]
fn random_games_agree_with_the_evaluator_on_every_path() {
    let tally = run(None);
    assert_eq!(tally.get("mismatches"), 0);

    let has_cores = std::thread::available_parallelism().is_ok_and(|cores| cores.get() > 1);
    for path in adapter::PATHS
        .into_iter()
        .filter(|&path| has_cores || path != gamedp::__private::Path::Threads)
    {
        assert!(
            tally.get(&format!("games that took {path:?}")) > 0,
            "no game took {path:?}:\n{tally}"
        );
    }
    assert!(
        tally.get("games that took Array under forever") > 0,
        "no game with cycles took Array:\n{tally}"
    );
}
