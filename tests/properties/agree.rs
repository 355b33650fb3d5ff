//! Assertions that the ways of solving a game agree with an independent answer.

use gamedp::__private::{Cpu, Path};
use gamedp::{ErrorKind, Rules};

/// A level that the processor lacks runs as the best one that it has.
pub const CPUS: [Cpu; 3] = [Cpu::Portable, Cpu::Avx2, Cpu::Avx512];

/// Asserts that `value_at`, the memoized search and one solver asked in shuffled order all equal `brute`.
#[track_caller]
pub fn agree<G: Rules>(
    case: &str,
    game: impl Fn() -> G,
    states: impl IntoIterator<Item = G::State>,
    mut brute: impl FnMut(&G::State) -> G::Value,
) {
    let mut answers: Vec<_> = states
        .into_iter()
        .map(|state| (brute(&state), state))
        .collect();
    assert!(!answers.is_empty(), "{case}: no states to ask about");
    let (once, mut memoized, mut reused) = (game(), game().solver().memoized(), game().solver());
    for (value, state) in &answers {
        assert_eq!(
            once.value_at(state.clone()),
            Ok(*value),
            "{case}: value_at({state:?})"
        );
        assert_eq!(
            memoized.value_at(state.clone()),
            Ok(*value),
            "{case}: memoized at {state:?}"
        );
    }
    // Seeded by the case, so that each gets its own order and a failure repeats.
    let seed = case.bytes().fold(0_u64, |seed, byte| {
        seed.wrapping_mul(31).wrapping_add(byte.into())
    });
    fastrand::Rng::with_seed(seed).shuffle(&mut answers);
    for (value, state) in &answers {
        assert_eq!(
            reused.value_at(state.clone()),
            Ok(*value),
            "{case}: reused solver at {state:?}"
        );
    }
}

/// Asserts that a single question gives `value` and takes all of `paths`, with every instruction set.
#[track_caller]
pub fn on_every_cpu<G: Rules>(
    case: &str,
    game: impl Fn() -> G,
    state: G::State,
    value: G::Value,
    paths: &[Path],
) {
    for cpu in CPUS {
        let mut solver = game().solver().__cpu(cpu);
        assert_eq!(
            solver.__solve_once(state.clone()),
            Ok(value),
            "{case}: {cpu:?} at {state:?}"
        );
        for &path in paths {
            assert!(
                solver.__took(path),
                "{case}: {cpu:?} at {state:?} did not take {path:?}"
            );
        }
    }
}

/// Asserts that every way of asking gives `brute`: alone, and of one solver in rising, falling and
/// shuffled order, with every instruction set. `states` rise, and the last takes all of `paths`.
#[track_caller]
pub fn in_any_order<G: Rules>(
    game: impl Fn() -> G,
    states: impl IntoIterator<Item = G::State>,
    mut brute: impl FnMut(&G::State) -> G::Value,
    paths: &[Path],
) {
    let case = game().plan().to_string();
    let rising: Vec<_> = states.into_iter().map(|at| (brute(&at), at)).collect();
    let falling: Vec<_> = rising.iter().rev().cloned().collect();
    let mut shuffled = rising.clone();
    fastrand::Rng::with_seed(rising.len() as u64).shuffle(&mut shuffled);

    let mut memoized = game().solver().memoized();
    for (value, at) in &rising {
        assert_eq!(
            memoized.value_at(at.clone()),
            Ok(*value),
            "search at {at:?}\n{case}"
        );
        assert_eq!(
            game().value_at(at.clone()),
            Ok(*value),
            "alone at {at:?}\n{case}"
        );
    }

    for (order, answers) in [
        ("rising", &rising),
        ("falling", &falling),
        ("shuffled", &shuffled),
    ] {
        for cpu in CPUS {
            let mut solver = game().solver().__cpu(cpu);
            for (value, at) in answers {
                let found = solver.value_at(at.clone());
                assert_eq!(found, Ok(*value), "{order}, {cpu:?}, at {at:?}\n{case}");
            }
        }
    }

    let (value, largest) = falling[0].clone();
    on_every_cpu(&case, game, largest, value, paths);
}

/// Asserts that the chosen plan gives the search's value or kind of error. Returns those kinds.
#[track_caller]
pub fn fails_like_the_search<G: Rules>(
    game: impl Fn() -> G,
    states: impl IntoIterator<Item = G::State>,
) -> Vec<Option<ErrorKind>> {
    let kind = |result: Result<G::Value, gamedp::Error>| result.map_err(|error| error.kind());
    let mut reused = game().solver();
    let mut kinds = Vec::new();
    for at in states {
        let expected = kind(game().solver().memoized().value_at(at.clone()));
        assert_eq!(
            kind(game().value_at(at.clone())),
            expected,
            "alone at {at:?}"
        );
        assert_eq!(
            kind(reused.value_at(at.clone())),
            expected,
            "reused at {at:?}"
        );
        kinds.push(expected.err());
    }
    kinds
}

/// Some positions of the rectangle from the origin to `corner`, in rising order and ending there.
pub fn up_to(corner: (usize, usize)) -> Vec<(usize, usize)> {
    let mut rng = fastrand::Rng::with_seed((corner.0 * 1000 + corner.1) as u64);
    let inside = (0..8).map(|_| (rng.usize(..=corner.0), rng.usize(..=corner.1)));
    let mut states: Vec<_> = inside
        .chain([(0, 0), (1, 2), (0, corner.1), (corner.0, 0), corner])
        .collect();
    states.sort_by_key(|&(a, b)| a + b);
    states
}

/// Asserts that the plan has the optimisation with this name.
#[track_caller]
pub fn assert_uses(game: &impl Rules, name: &str) {
    let plan = game.plan().to_string();
    assert!(plan.contains(&format!(" {name}: ")), "no {name}:\n{plan}");
}
