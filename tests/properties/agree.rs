//! Assertions that the ways of solving a game agree with an independent answer.

use gamedp::__private::{Cpu, Path};
use gamedp::Rules;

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
