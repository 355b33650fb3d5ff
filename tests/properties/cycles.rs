//! Retrograde analysis, on random graphs with cycles.

use fastrand::Rng;
use gamedp::__private::Path;
use gamedp::Outcome::{self, Draw, Lose, Win};
use gamedp::{ErrorKind, Rules, Solver, Target, game};
use std::panic::{AssertUnwindSafe, catch_unwind};

/// A move. Without a target it ends the game, worth `ending`.
#[derive(Clone, Copy)]
struct Arc {
    to: Option<usize>,
    again: bool,
    ending: Outcome,
}

#[derive(Clone)]
struct Vertex {
    over: Option<Outcome>,
    arcs: Vec<Arc>,
}

/// An outcome, and the moves until the end unless it is a draw.
type Verdict = (Outcome, usize);

fn random_graph(rng: &mut Rng, size: usize) -> Vec<Vertex> {
    // Short steps toward the last vertex make long games, and jumps to any vertex make cycles.
    let jumps = [1, 6, 20][rng.usize(..3)];
    let rarity = [8, 40, 300][rng.usize(..3)];
    let degree = rng.usize(2..5);
    let outcome = |rng: &mut Rng| [Lose, Lose, Draw, Win][rng.usize(..4)];

    let arc = |rng: &mut Rng, from: usize| {
        let to = match rng.usize(..jumps) {
            0 => rng.usize(..size),
            _ => (from + rng.usize(1..5)).min(size - 1),
        };
        Arc {
            to: (rng.usize(..rarity) > 0).then_some(to),
            again: rng.usize(..6) == 0,
            ending: outcome(rng),
        }
    };
    let vertex = |at| {
        let is_stuck = at == size - 1 || rng.usize(..rarity) == 0;
        let moves = if is_stuck { 0 } else { rng.usize(1..=degree) };
        Vertex {
            over: (rng.usize(..rarity) == 0).then(|| outcome(rng)),
            arcs: (0..moves).map(|_| arc(rng, at)).collect(),
        }
    };
    (0..size).map(vertex).collect()
}

fn yields(arc: &Arc, verdicts: &[Verdict]) -> Verdict {
    match arc.to.map(|to| verdicts[to]) {
        None if arc.ending == Draw => (Draw, 0),
        None => (arc.ending, 1),
        Some((Draw, _)) => (Draw, 0),
        Some((outcome, left)) if (outcome == Win) == arc.again => (Win, left + 1),
        Some((_, left)) => (Lose, left + 1),
    }
}

/// Round `k` is minimax to depth `k`, with a draw for the games that are not over by then.
fn brute(graph: &[Vertex]) -> Vec<Verdict> {
    let liking = |&(outcome, left): &Verdict| match outcome {
        Win => (2, usize::MAX - left),
        Draw => (1, 0),
        Lose => (0, left),
    };
    let mut verdicts: Vec<Verdict> = graph
        .iter()
        .map(|vertex| match vertex.over {
            Some(outcome) => (outcome, 0),
            None if vertex.arcs.is_empty() => (Lose, 0),
            None => (Draw, 0),
        })
        .collect();

    loop {
        let deeper = graph.iter().zip(&verdicts).map(|(vertex, &old)| {
            let arcs = vertex.arcs.iter().filter(|_| vertex.over.is_none());
            let best = arcs.map(|arc| yields(arc, &verdicts)).max_by_key(liking);
            best.unwrap_or(old)
        });
        let deeper: Vec<Verdict> = deeper.collect();
        if deeper == verdicts {
            return verdicts;
        }
        verdicts = deeper;
    }
}

/// A game that is played on a graph.
trait OnGraph: Rules<Value = Outcome> {
    fn state(&self, at: usize) -> Self::State;
    fn vertex(&self, state: &Self::State) -> usize;
}

game! {
    /// The vertices are `stride` apart.
    struct Spread(graph: &[Vertex], stride: u64);
    state: place: u64;
    let vertex = &graph[(place / stride) as usize];
    moves: go for &arc in &vertex.arcs let to = arc.to.unwrap_or(0) as u64 * stride
        => if arc.to.is_none() { end(arc.ending) } else if arc.again { again(to) } else { to };
    terminal: vertex.over.is_some() => vertex.over.unwrap(), forever => draw;
}

impl OnGraph for Spread<'_> {
    fn state(&self, at: usize) -> u64 {
        at as u64 * self.stride
    }

    fn vertex(&self, place: &u64) -> usize {
        (place / self.stride) as usize
    }
}

fn split_up(at: usize) -> (i8, u8, bool) {
    ((at / 2 % 7) as i8 - 3, (at / 14) as u8, at % 2 == 1)
}

fn joined((x, y, odd): (i8, u8, bool)) -> usize {
    usize::from(y) * 14 + (x + 3) as usize * 2 + usize::from(odd)
}

game! {
    struct Tupled(graph: &[Vertex]);
    state: (x: i8, y: u8, odd: bool);
    let vertex = &graph[joined((x, y, odd))];
    moves: go for &arc in &vertex.arcs let to = split_up(arc.to.unwrap_or(0))
        => if arc.to.is_none() { end(arc.ending) } else if arc.again { again(to) } else { to };
    terminal: vertex.over.is_some() => vertex.over.unwrap(), forever => draw;
}

impl OnGraph for Tupled<'_> {
    fn state(&self, at: usize) -> Self::State {
        split_up(at)
    }

    fn vertex(&self, state: &Self::State) -> usize {
        joined(*state)
    }
}

game! {
    /// Only the key keeps the positions finite.
    struct Keyed(graph: &[Vertex]);
    state: (at: usize, played: u64);
    let vertex = &graph[at];
    moves: go for &arc in &vertex.arcs let to = (arc.to.unwrap_or(0), played + 1)
        => if arc.to.is_none() { end(arc.ending) } else if arc.again { again(to) } else { to };
    terminal: vertex.over.is_some() => vertex.over.unwrap(), forever => draw;
    key: usize = at;
}

impl OnGraph for Keyed<'_> {
    fn state(&self, at: usize) -> Self::State {
        (at, 0)
    }

    fn vertex(&self, state: &Self::State) -> usize {
        state.0
    }
}

game! {
    struct Named(graph: &[Vertex]);
    state: name: String;
    let vertex = &graph[name.parse::<usize>().unwrap()];
    moves: go for &arc in &vertex.arcs let to = arc.to.unwrap_or(0).to_string()
        => if arc.to.is_none() { end(arc.ending) } else if arc.again { again(to) } else { to };
    terminal: vertex.over.is_some() => vertex.over.unwrap(), forever => draw;
}

impl OnGraph for Named<'_> {
    fn state(&self, at: usize) -> String {
        at.to_string()
    }

    fn vertex(&self, name: &String) -> usize {
        name.parse().unwrap()
    }
}

/// Asserts the outcome at `at`, its best moves, and the length of best play.
fn assert_play<G: OnGraph>(
    solver: &mut Solver<G>,
    graph: &[Vertex],
    verdicts: &[Verdict],
    at: usize,
    case: &str,
) {
    let state = solver.game().state(at);
    let (outcome, distance) = verdicts[at];
    assert_eq!(solver.value_at(state.clone()), Ok(outcome), "{case}");

    let arcs = graph[at].arcs.iter().filter(|_| graph[at].over.is_none());
    let expected: Vec<_> = arcs
        .filter(|arc| yields(arc, verdicts) == verdicts[at])
        .map(|arc| (outcome, arc.to, arc.again && arc.to.is_some()))
        .collect();
    let first = solver.best_move(state.clone()).unwrap();
    let all = solver.best_moves(state.clone()).unwrap();
    assert_eq!(first.as_ref(), all.first(), "{case}");
    let found = all.iter().map(|found| {
        let vertex = |to| Some(solver.game().vertex(to));
        match found.target() {
            Target::Next(to) => (found.value(), vertex(to), false),
            Target::Again(to) => (found.value(), vertex(to), true),
            _ => (found.value(), None, false),
        }
    });
    assert_eq!(found.collect::<Vec<_>>(), expected, "{case}");

    let moves = (outcome != Draw).then_some(distance as u32);
    assert_eq!(solver.distance_at(state.clone()), Ok(moves), "{case}");
    if outcome != Draw {
        assert_eq!(solver.line(state).unwrap().len(), distance, "{case}");
    }
}

/// Asks in every way. Returns whether a reused solver numbered the positions by an array.
fn agrees<G: OnGraph>(game: impl Fn() -> G, graph: &[Vertex], rng: &mut Rng, seed: u64) -> bool {
    let verdicts = brute(graph);
    let mut order: Vec<usize> = (0..graph.len()).collect();
    rng.shuffle(&mut order);
    order.truncate(150);

    let mut reused = game().solver();
    let mut memoized = game().solver().memoized();
    for (asked, &at) in order.iter().enumerate() {
        let case = format!("seed {seed} at {at}");
        assert_play(&mut reused, graph, &verdicts, at, &case);
        assert_play(&mut memoized, graph, &verdicts, at, &case);

        // One question, with nothing known and with the positions of an earlier one.
        if asked < 12 {
            let state = game().state(at);
            assert_eq!(game().value_at(state.clone()), Ok(verdicts[at].0), "{case}");

            // The second and third questions find a search that has paused.
            let mut solver = game().solver();
            for at in [at, (at + 3) % graph.len(), rng.usize(..graph.len())] {
                assert_play(&mut solver, graph, &verdicts, at, &case);
            }

            let mut solver = game().solver();
            solver
                .value_at(game().state(rng.usize(..graph.len())))
                .unwrap();
            assert_eq!(solver.solve_once(state), Ok(verdicts[at].0), "{case}");
        }
    }

    assert!(reused.__took(Path::Retrograde), "seed {seed}");
    assert!(!memoized.__took(Path::Array), "seed {seed}");
    reused.__took(Path::Array)
}

/// Runs `test` on random graphs, and counts those for which it returns `true`.
fn count_graphs(test: impl Fn(&[Vertex], &mut Rng, u64) -> bool) -> usize {
    let passes = |&seed: &u64| {
        let mut rng = Rng::with_seed(seed);
        let size = 1 + rng.usize(..[6, 40, 40, 400][seed as usize % 4]);
        test(&random_graph(&mut rng, size), &mut rng, seed)
    };
    (0..80).filter(passes).count()
}

#[test]
fn the_graphs_have_every_outcome_and_long_games() {
    for wanted in [(Win, 8), (Lose, 8), (Draw, 0)] {
        let graphs = count_graphs(|graph, _, _| brute(graph).contains(&wanted));
        assert!(graphs > 5, "{graphs} have {wanted:?}");
    }
}

#[test]
fn near_integers_index_an_array() {
    let arrays =
        count_graphs(|graph, rng, seed| agrees(|| Spread::new(graph, 1), graph, rng, seed));
    assert!(arrays > 20);
}

#[test]
fn far_integers_are_hashed() {
    let arrays =
        count_graphs(|graph, rng, seed| agrees(|| Spread::new(graph, 1 << 40), graph, rng, seed));
    assert_eq!(arrays, 0);
}

#[test]
fn tuples_index_an_array() {
    assert!(count_graphs(|graph, rng, seed| agrees(|| Tupled::new(graph), graph, rng, seed)) > 20);
}

#[test]
fn a_key_stands_for_its_positions() {
    assert!(count_graphs(|graph, rng, seed| agrees(|| Keyed::new(graph), graph, rng, seed)) > 20);
}

#[test]
fn positions_that_own_memory_are_hashed() {
    let arrays = count_graphs(|graph, rng, seed| agrees(|| Named::new(graph), graph, rng, seed));
    assert_eq!(arrays, 0);
}

#[test]
fn thousands_of_positions_at_one_distance_keep_their_order() {
    for seed in 0..3 {
        let mut rng = Rng::with_seed(seed);
        let mut graph = random_graph(&mut rng, 5000);
        for to in graph.iter_mut().flat_map(|vertex| &mut vertex.arcs) {
            to.to = to.to.map(|_| rng.usize(..5000));
        }
        for vertex in graph.iter_mut().step_by(7) {
            vertex.over = Some(Lose);
        }
        assert!(agrees(|| Spread::new(&graph, 1), &graph, &mut rng, seed));
    }
}

#[test]
fn a_failed_question_leaves_later_answers_right() {
    let failures = count_graphs(|graph, rng, seed| {
        let verdicts = brute(graph);
        // Names past the graph make the rules fail, and those that are no number make them panic.
        let mut solver = Named::new(graph).solver();
        let mut limited = Named::new(graph).solver().position_limit(10);
        let mut has_failed = false;
        for _ in 0..6 {
            let at = rng.usize(..graph.len());
            assert_play(&mut solver, graph, &verdicts, at, &format!("seed {seed}"));
            if rng.u8(..40) == 0 {
                assert!(catch_unwind(AssertUnwindSafe(|| solver.value_at("x".into()))).is_err());
            } else {
                let error = solver.value_at(graph.len().to_string()).unwrap_err();
                assert_eq!(error.kind(), ErrorKind::Index);
            }

            match limited.value_at(at.to_string()) {
                Ok(outcome) => assert_eq!(outcome, verdicts[at].0, "seed {seed}"),
                Err(error) => {
                    assert_eq!(error.kind(), ErrorKind::Limit);
                    has_failed = true;
                }
            }
        }
        has_failed
    });
    assert!(failures > 20);
}

#[test]
fn a_fault_behind_an_earlier_question_harms_no_position_that_avoids_it() {
    let asked = count_graphs(|graph, rng, seed| {
        let (verdicts, mut broken) = (brute(graph), graph.to_vec());
        let mut is_tainted = vec![false; graph.len()];
        let culprit = rng.usize(..graph.len());
        is_tainted[culprit] = true;
        for arc in &mut broken[culprit].arcs {
            arc.to = Some(graph.len());
        }
        for _ in 0..graph.len() {
            for (at, vertex) in graph.iter().enumerate() {
                let mut targets = vertex.arcs.iter().filter_map(|arc| arc.to);
                is_tainted[at] |= targets.any(|to| is_tainted[to]);
            }
        }

        let (mut solver, mut follows_a_pause) = (Keyed::new(&broken).solver(), false);
        let clean: Vec<usize> = (0..graph.len()).filter(|&at| !is_tainted[at]).collect();
        for &at in clean.iter().take(40) {
            let earlier = rng.usize(..graph.len());
            follows_a_pause |= solver.value_at((earlier, 0)).is_ok() && is_tainted[earlier];
            assert_play(&mut solver, graph, &verdicts, at, &format!("seed {seed}"));
        }
        follows_a_pause
    });
    assert!(asked > 10, "{asked}");
}
