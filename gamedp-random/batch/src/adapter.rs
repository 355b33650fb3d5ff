//! Puts a compiled game behind `Subject`. This is compiled once per game, so it does as little as it can.

use crate::numbers::Numbers;
use crate::scores::{Score, positions};
use gamedp::__private::{Cpu, Path};
use gamedp::{Error, ErrorKind, Rules, Solver};
use gamedp_random::{Answer, Fault, Mode, State, Subject, Value};

/// The paths that a solver can take. The last needs millions of cells, so no game of the quick batch has it.
pub const PATHS: [Path; 17] = {
    use Path::*;
    [
        Search, Array, Retrograde, Table, Rolling, Threads, Window, Heap, Sieve, Splits, Sparse,
        Widened, Period, Pruned, Pass, WideCells, Tiles,
    ]
};

fn fault(error: Error) -> (Option<Fault>, String) {
    let fault = match error.kind() {
        ErrorKind::Arithmetic => Fault::Arithmetic,
        ErrorKind::Index => Fault::Index,
        ErrorKind::Edge => Fault::Edge,
        ErrorKind::Cycle => Fault::Cycle,
        _ => Fault::Other,
    };
    (Some(fault), error.to_string())
}

fn names(took: &dyn Fn(Path) -> bool) -> Vec<String> {
    PATHS
        .into_iter()
        .filter(|&path| took(path))
        .map(|path| format!("{path:?}"))
        .collect()
}

struct Adapter<G: Rules>(Solver<G>, Mode);

pub fn adapt<G: Rules<State: Numbers, Value: Score> + 'static>(
    game: G,
    mode: Mode,
) -> Box<dyn Subject> {
    // Far more than the evaluator can list, so that a runaway is a mismatch and not a hang.
    let solver = game.solver().position_limit(1 << 22).threads(2);
    let solver = match mode {
        Mode::Reused => solver,
        Mode::Memoized => solver.memoized(),
        Mode::Pruned => solver.__pruned(),
        Mode::Once(cpu) => solver.__cpu([Cpu::Portable, Cpu::Avx2, Cpu::Avx512][cpu]),
    };
    Box::new(Adapter(solver, mode))
}

impl<G: Rules<State: Numbers, Value: Score>> Subject for Adapter<G> {
    fn value(&mut self, state: State) -> Answer<Value> {
        let state = G::State::read(&state);
        let answer = if let Mode::Once(_) = self.1 {
            self.0.__solve_once(state)
        } else {
            self.0.value_at(state)
        };
        answer.map(Score::value).map_err(fault)
    }

    fn best_move(&mut self, state: State) -> Answer<Option<(Value, Vec<State>)>> {
        let best = self.0.best_move(G::State::read(&state)).map_err(fault)?;
        Ok(best.map(|best| (best.value().value(), positions(best.target()))))
    }

    fn period(&mut self, up_to: usize) -> Option<(usize, usize)> {
        let found = self.0.period(up_to).ok()??;
        Some((found.preperiod, found.period))
    }

    fn paths(&self) -> Vec<String> {
        names(&|path| self.0.__took(path))
    }

    fn plan(&self) -> String {
        self.0.game().plan().to_string()
    }
}
