//! Asks a compiled game about its positions in every way, and compares the answers with the evaluator's.

use crate::game::{Feature, Game, Inputs, Players, State, TURN};
use crate::generate::{game, inputs};
use crate::interpret::{Fault, Interpreter, Value};
use crate::panics::without_panics;
use crate::print::source;
use crate::reach::allow;
use crate::solve::{Solution, Verdict};
use crate::steps::compare_steps;
use crate::tally::Tally;
use fastrand::Rng;
use std::collections::BTreeSet;

/// A solver's result. An error has its text, and in the library its kind.
pub type Answer<T> = Result<T, (Option<Fault>, String)>;

/// Where a batch has its solvers from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Solvers {
    /// `game!`.
    Library,
    /// `gamedp expand`.
    Plain,
    /// `gamedp derive`.
    Steps,
}

/// How a solver is set up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// The chosen plan, keeping its table.
    Reused,
    /// The plain search, keeping its table.
    Memoized,
    /// The chosen plan, keeping its table, with the pruned search ahead of the plain one.
    Pruned,
    /// `solve_once`, with one of the three instruction sets; or one step of a derivation.
    Once(usize),
}

/// A solver of a compiled game.
pub trait Subject {
    /// The value of a position.
    fn value(&mut self, state: State) -> Answer<Value>;
    /// The best move's value and the positions that it leads to.
    fn best_move(&mut self, _: State) -> Answer<Option<(Value, Vec<State>)>> {
        Err((None, "it has no moves to show".to_owned()))
    }
    /// The preperiod and the period, if the heaps up to `up_to` prove them.
    fn period(&mut self, _up_to: usize) -> Option<(usize, usize)> {
        None
    }
    /// The names of the paths taken so far.
    fn paths(&self) -> Vec<String>;
    /// The text of the plan.
    fn plan(&self) -> String {
        String::new()
    }
}

/// Makes solvers of one compiled game.
pub type Compiled = fn(&Inputs, Mode) -> Box<dyn Subject>;

/// The sets of inputs for each game.
const ROUNDS: u64 = 5;
/// The evaluator's budget for one of them.
const FUEL: usize = 1_500_000;
/// Above this many positions, only those that a few roots reach are compared.
const LARGEST_DOMAIN: i128 = 6000;
/// An error is not remembered, so each costs a whole search.
const MOST_FAULTY: usize = 24;

struct Round<'a> {
    game: &'a Game,
    inputs: &'a Inputs,
    compiled: Compiled,
    solvers: Solvers,
    rng: Rng,
    tally: &'a mut Tally,
    paths: &'a mut BTreeSet<String>,
    rewrites: &'a mut BTreeSet<String>,
}

fn judge(
    solver: &mut dyn Subject,
    mode: Mode,
    state: State,
    verdict: Verdict,
) -> Result<(), String> {
    match solver.value(state) {
        Ok(value) if verdict.value == Some(value) => Ok(()),
        Err((kind, _)) if verdict.faults & kind.map_or(u8::MAX, |kind| kind as u8) != 0 => Ok(()),
        answer => Err(format!(
            "{mode:?} at {state:?} gives {answer:?}; the evaluator has {verdict:?}"
        )),
    }
}

/// The name of each rewrite, from the lines `uses: name: how` of a plan.
fn rewrites(plan: &str) -> impl Iterator<Item = String> {
    // Two rewrites make a sliding window: one in a pass, and the other where there are no passes.
    let has_passes = plan.contains("passes:");
    plan.lines().filter_map(move |line| {
        let (name, _) = line.trim_start().strip_prefix("uses:")?.split_once(':')?;
        Some(match name.trim() {
            "sliding window" if has_passes => "sliding window in a pass".to_owned(),
            name => name.to_owned(),
        })
    })
}

impl Round<'_> {
    /// The largest position, some near it, and some anywhere up to just past the edges.
    fn roots(&mut self, rules: &Interpreter<'_>) -> Vec<State> {
        let (mut roots, n) = (vec![State::default(); 24], self.inputs.xs.len() as i128 - 1);
        for (index, root) in roots.iter_mut().enumerate() {
            for (slot, variable) in root.iter_mut().zip(&self.game.state) {
                let top = rules.eval(variable.top).unwrap_or(0);
                let offset = match index {
                    0 => top,
                    1..8 => (top + self.rng.i128(-2..=2)).clamp(0, top.max(n)),
                    8..20 => self.rng.i128(0..=if top == 0 { n } else { top.max(0) }),
                    _ => self.rng.i128(-2..=top.max(0) + 2),
                };
                *slot = variable.ty.clamp(variable.origin + offset);
            }
            root[TURN] = i128::from(self.game.has_turn() && self.rng.bool());
        }
        roots
    }

    /// Every position up to the largest, if they are few enough.
    fn domain(&self, rules: &Interpreter<'_>) -> Vec<State> {
        let (mut sides, mut origin) = ([1; 3], [0; 3]);
        for (at, variable) in self.game.state.iter().enumerate() {
            let top = rules.eval(variable.top).ok().filter(|&top| top > 0);
            let last = variable
                .ty
                .clamp(variable.origin + top.unwrap_or(self.inputs.xs.len() as i128 - 1));
            (sides[at], origin[at]) = (last - variable.origin + 1, variable.origin);
        }
        let [a, b, c] = sides;
        let cells = a * b * c * if self.game.has_turn() { 2 } else { 1 };
        let cell = |at: i128| {
            [
                origin[0] + at % a,
                origin[1] + at / a % b,
                origin[2] + at / a / b % c,
                at / a / b / c,
            ]
        };
        (0..if cells <= LARGEST_DOMAIN { cells } else { 0 })
            .map(cell)
            .collect()
    }

    fn run(&mut self) -> Result<(), String> {
        let rules = || Interpreter::new(self.game, self.inputs, FUEL);
        let (mut edges, mut first, mut second) = (rules(), rules(), rules());
        let (roots, outside): (Vec<State>, Vec<State>) = [self.roots(&edges), self.domain(&edges)]
            .concat()
            .into_iter()
            .partition(|&root| edges.admit(root).is_ok());
        let (modes, cpus): (&[Mode], usize) = match self.solvers {
            Solvers::Library => (&[Mode::Reused, Mode::Memoized, Mode::Pruned], 3),
            Solvers::Plain | Solvers::Steps => (&[Mode::Reused, Mode::Pruned], 2),
        };
        let outside = &outside[..outside.len().min(MOST_FAULTY)];
        // Play may be unbounded from an odd root and yet finite from the intended one.
        let solution = Solution::new(self.game, &mut first, &roots)
            .or_else(|| Solution::new(self.game, &mut second, &roots[..roots.len().min(1)]));
        let Some(solution) = solution else {
            self.tally.add("inputs too large to evaluate", 1);
            return Ok(());
        };
        let (mut faulty, mut asked) = (0, (0..solution.states.len()).collect::<Vec<usize>>());
        self.rng.shuffle(&mut asked);
        asked.retain(|&at| {
            faulty += usize::from(solution.verdicts[at].faults != 0);
            solution.verdicts[at].faults == 0 || faulty <= MOST_FAULTY
        });
        if self.solvers == Solvers::Steps {
            let round = (self.game, self.inputs, self.compiled);
            return compare_steps(round, &solution, &asked, self.tally, self.paths);
        }
        // Ascending questions make a table grow many times, which shuffled ones seldom do.
        let early = asked.len().min(self.rng.usize(..12));
        asked[..early].sort_by_key(|&at| solution.states[at]);
        let watched = self.game.has(Feature::Unreachable);
        allow(watched.then(|| solution.states.iter().copied().collect()));
        for &mode in modes {
            let mut solver = (self.compiled)(self.inputs, mode);
            for &at in &asked {
                judge(
                    &mut *solver,
                    mode,
                    solution.states[at],
                    solution.verdicts[at],
                )?;
            }
            for &state in outside {
                let faults = edges.admit(state).err().map_or(0, |fault| fault as u8);
                judge(
                    &mut *solver,
                    mode,
                    state,
                    Verdict {
                        value: None,
                        faults,
                    },
                )?;
            }
            for &at in asked
                .iter()
                .filter(|&&at| solution.verdicts[at].faults == 0)
                .take(30)
            {
                self.best_move(&mut *solver, &solution, at)
                    .map_err(|text| format!("{mode:?}: {text}"))?;
            }
            if mode != Mode::Memoized {
                self.rewrites.extend(rewrites(&solver.plan()));
                self.paths.extend(solver.paths());
            }
        }
        for cpu in 0..cpus {
            // A search is the same with every instruction set.
            let repeats = cpu == 0 || !self.game.is_searched();
            // The roots come first, and the largest of them leads.
            let large = [0, 1 + cpu]
                .into_iter()
                .filter(|&at| at < asked.len() && (at > 0 || repeats));
            for at in large.chain(asked.iter().rev().copied().skip(2 * cpu).take(2)) {
                allow(watched.then(|| solution.reachable(at)));
                let mut solver = (self.compiled)(self.inputs, Mode::Once(cpu));
                judge(
                    &mut *solver,
                    Mode::Once(cpu),
                    solution.states[at],
                    solution.verdicts[at],
                )?;
                self.paths.extend(solver.paths());
            }
        }
        self.tally.add("inputs", 1);
        self.tally.add("positions", asked.len() + outside.len());
        self.tally.add(
            "positions that reach a fault",
            faulty.min(MOST_FAULTY) + outside.len(),
        );
        // A period is about every heap.
        allow(None);
        self.period(&solution)
    }

    fn best_move(
        &self,
        solver: &mut dyn Subject,
        solution: &Solution,
        at: usize,
    ) -> Result<(), String> {
        let (state, best) = (solution.states[at], solution.best_moves(at));
        // Under `forever` the length of play chooses among equal moves, and the evaluator does not measure it.
        let allowed = if self.game.forever {
            &best[..]
        } else {
            &best[..best.len().min(1)]
        };
        match solver.best_move(state) {
            Ok(None) if best.is_empty() => Ok(()),
            Ok(Some(found)) if allowed.contains(&found) => Ok(()),
            found => Err(format!(
                "best_move at {state:?} gives {found:?}; the evaluator has {allowed:?}"
            )),
        }
    }

    /// A period that is proven from the small heaps must hold on the rest, and give the values of far larger ones.
    fn period(&mut self, solution: &Solution) -> Result<(), String> {
        let [variable] = self.game.state[..] else {
            return Ok(());
        };
        let mut solver = (self.compiled)(self.inputs, Mode::Reused);
        let Some((start, period)) = solver.period(self.inputs.xs.len() / 2) else {
            return Ok(());
        };
        let (start, period) = (start as i128, period as i128);
        // Each player has a sequence.
        let mut known: Vec<[Option<Value>; 2]> = vec![[None; 2]; period as usize];
        for (state, verdict) in solution
            .states
            .iter()
            .zip(&solution.verdicts)
            .filter(|own| own.0[0] >= start)
        {
            let Some(value) = verdict.value else { continue };
            if *known[(state[0] % period) as usize][state[3] as usize].get_or_insert(value) != value
            {
                return Err(format!(
                    "the period {period} from {start} fails at {state:?}"
                ));
            }
        }
        // These ask for a search, which uses a period only after a call of `period`.
        if self.game.memoized || !self.game.key.is_empty() {
            return Ok(());
        }
        for _ in 0..4 {
            let heap =
                variable.ty.clamp(variable.origin.max(0) + (1 << 50)) - self.rng.i128(20..100);
            let expected = known[(heap % period) as usize][0]
                .filter(|_| heap >= start && variable.range.is_none());
            let Some(expected) = expected else { continue };
            let mut solver = (self.compiled)(self.inputs, Mode::Once(0));
            // The evaluator cannot tell which rules fail that far out.
            judge(
                &mut *solver,
                Mode::Once(0),
                [heap, 0, 0, 0],
                Verdict {
                    value: Some(expected),
                    faults: u8::MAX,
                },
            )?;
            self.paths.extend(solver.paths());
        }
        Ok(())
    }
}

/// Tests the game of `seed`, and counts the work in `tally`.
///
/// # Errors
/// The first mismatch or panic, with the seed, the source, the inputs and the position.
pub fn compare(
    seed: u64,
    compiled: Compiled,
    solvers: Solvers,
    tally: &mut Tally,
) -> Result<(), String> {
    let game = game(seed);
    let mut paths = BTreeSet::new();
    let mut rewrites = BTreeSet::new();
    let result = (0..ROUNDS).try_for_each(|index| {
        let mut rng = Rng::with_seed(!seed.wrapping_mul(ROUNDS).wrapping_add(index));
        let inputs = inputs(&game, index, &mut rng);
        let mut round = Round {
            game: &game,
            inputs: &inputs,
            compiled,
            solvers,
            rng,
            tally,
            paths: &mut paths,
            rewrites: &mut rewrites,
        };
        let result = without_panics(|| round.run());
        result.map_err(|text| {
            format!(
                "seed {seed} {:?}: {text}\n{}{inputs:?}\n",
                game.features,
                source(&game)
            )
        })
    });
    count(&game, result.is_err(), tally);
    for path in paths {
        // Retrograde analysis has an array of its own, so it is counted apart.
        let under = if game.forever && path == "Array" {
            " under forever"
        } else {
            ""
        };
        tally.add(&format!("games that took {path}{under}"), 1);
        if game.players.is_some() {
            tally.add(&format!("games with players that took {path}{under}"), 1);
        }
    }
    for rewrite in rewrites {
        tally.add(&format!("games whose plan uses {rewrite}"), 1);
    }
    result
}

/// Counts a mismatch for a game whose process ended without a tally, and returns the report.
pub fn crashed(seed: u64, cause: &str, tally: &mut Tally) -> String {
    let game = game(seed);
    count(&game, true, tally);
    format!(
        "seed {seed} {:?}: {cause}\n{}",
        game.features,
        source(&game)
    )
}

fn count(game: &Game, mismatched: bool, tally: &mut Tally) {
    tally.add("games", 1);
    tally.add("mismatches", mismatched.into());
    if let Some(players) = game.players {
        tally.add("games with players", 1);
        tally.add("mismatches with players", mismatched.into());
        let kind = match players {
            Players::Named => format!("Named under {:?}", game.goal),
            _ => format!("{players:?}"),
        };
        tally.add(&format!("games with players {kind}"), 1);
        let source = source(game);
        for text in ["worst(", "worst(..", "try worst(", "forever =>", "key:"] {
            let name = format!("games with players and `{text}`");
            tally.add(&name, source.contains(text).into());
        }
    }
    for feature in &game.features {
        tally.add(&format!("games with {feature:?}"), 1);
        tally.add(&format!("mismatches with {feature:?}"), mismatched.into());
    }
}
