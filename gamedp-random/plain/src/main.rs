//! Tests one batch of random games as plain code. See the crate `gamedp-random`.

#[path = "../../batch/src/numbers.rs"]
mod numbers;
#[path = "../../batch/src/scores.rs"]
mod scores;
#[path = "../../batch/src/user.rs"]
mod user;

use gamedp::inside::{Watched, method};
use gamedp::{Error, Moves, Rules, Solver, Valued};
use gamedp_random::{Answer, Fault, Mode, Solvers, State, Subject, Value};
use numbers::{Numbers, with_inputs};
use scores::{Score, positions};
use std::process::ExitCode;

macro_rules! subject {
    ($game:ident) => {
        |given, mode| {
            let game = with_inputs!($game::make, given);
            let mut solver = game.solver();
            if mode == Mode::Pruned {
                Watched::<$game::G>::go_first(method(&mut solver));
            }
            Box::new(Adapter {
                solver,
                once: matches!(mode, Mode::Once(_)).then_some($game::G::value_at),
                answered: None,
            })
        }
    };
}

include!(concat!(env!("OUT_DIR"), "/all.rs"));

type ValueAt<G> = fn(&G, <G as Valued>::State) -> Result<<G as Valued>::Value, Error>;

struct Adapter<G: Rules> {
    solver: Solver<G>,
    /// The game's own `value_at`, if questions go there.
    once: Option<ValueAt<G>>,
    /// The method that has answered a question without the reference.
    answered: Option<&'static str>,
}

fn fault(error: Error) -> (Option<Fault>, String) {
    (None, error.to_string())
}

impl<G: Moves<State: Numbers, Value: Score, Method: Watched<G>>> Subject for Adapter<G> {
    fn value(&mut self, state: State) -> Answer<Value> {
        let state = G::State::read(&state);
        let answer = match self.once {
            Some(value_at) => value_at(self.solver.game(), state.clone()),
            None => self.solver.value_at(state.clone()),
        };
        self.answered = self.answered.or(method(&mut self.solver).answered(&state));
        answer.map(Score::value).map_err(fault)
    }

    fn best_move(&mut self, state: State) -> Answer<Option<(Value, Vec<State>)>> {
        let best = self
            .solver
            .best_move(G::State::read(&state))
            .map_err(fault)?;
        Ok(best.map(|best| (best.value().value(), positions(best.target()))))
    }

    fn period(&mut self, up_to: usize) -> Option<(usize, usize)> {
        let found = self.solver.period(up_to).ok()??;
        Some((found.preperiod, found.period))
    }

    fn paths(&self) -> Vec<String> {
        self.answered.map(str::to_owned).into_iter().collect()
    }
}

fn main() -> ExitCode {
    gamedp_random::batch_main(GAMES, Solvers::Plain)
}

#[test]
fn plain_code_agrees_with_the_evaluator_by_every_method() {
    let tally = gamedp_random::test_batch(GAMES, Solvers::Plain, None);
    assert_eq!(tally.get("mismatches"), 0);
    assert!(tally.get("positions that reach a fault") > 0);

    for method in [
        "Table",
        "Reference",
        "Pruned",
        "Retrograde",
        "Heap",
        "Columns",
    ] {
        let count = tally.get(&format!("games that took {method}"));
        assert!(count > 0, "no game took {method}:\n{tally}");
    }
}
