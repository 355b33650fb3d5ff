//! Tests one batch of random games, which the build script writes. See the crate `gamedp-random`.

extern crate gamedp;

mod adapter;
mod numbers;
mod scores;
mod user;

use gamedp_random::Solvers;
use std::process::ExitCode;

#[allow(
    warnings,
    clippy::all,
    reason = "random rules are redundant and odd on purpose"
)]
mod games {
    use crate::adapter::adapt;
    use crate::numbers::with_inputs;

    macro_rules! subject {
        ($game:ident) => {
            |given, mode| adapt(with_inputs!($game::make, given), mode)
        };
    }

    include!(concat!(env!("OUT_DIR"), "/games/all.rs"));
}

fn main() -> ExitCode {
    gamedp_random::batch_main(games::GAMES, Solvers::Library)
}

#[test]
fn random_games_agree_with_the_evaluator_on_every_path() {
    let tally = gamedp_random::test_batch(games::GAMES, Solvers::Library, None);
    assert_eq!(tally.get("mismatches"), 0);

    let has_cores = std::thread::available_parallelism().is_ok_and(|cores| cores.get() > 1);
    for path in adapter::PATHS
        .into_iter()
        .take(adapter::PATHS.len() - 1)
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
