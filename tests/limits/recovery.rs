//! A solver that was stopped half-way still gives right answers.

use crate::games::*;
use gamedp::__private::Path;
use gamedp::{ErrorKind, Rules};
use std::cell::Cell;
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// `large` takes `path`, and is enough work for a report. Each way of stopping it is followed by `small` questions.
#[track_caller]
fn recovers<G: Rules>(game: impl Fn() -> G, path: Path, large: G::State, small: &[G::State]) {
    let mut reference = game().solver().memoized();
    let expected: Vec<G::Value> = small
        .iter()
        .map(|state| reference.value_at(state.clone()).unwrap())
        .collect();
    let (panics, reports) = (Cell::new(false), Cell::new(0));
    let mut solver = game().solver().on_progress(|progress| {
        assert!(!panics.get(), "the user's own panic");
        assert!(
            progress.bytes > 0
                && progress
                    .total
                    .is_none_or(|total| total >= progress.positions)
        );
        reports.set(reports.get() + 1);
        ControlFlow::Break(())
    });
    let check = |solver: &mut gamedp::Solver<G, _>| {
        for (state, value) in small.iter().zip(&expected) {
            // A report may fall within a small question too.
            let answer = (0..9)
                .map(|_| solver.value_at(state.clone()))
                .find(Result::is_ok);
            assert_eq!(answer, Some(Ok(*value)), "{state:?}");
        }
    };
    for fuse in [0, 5000] {
        FUSE.set(fuse);
        let stopped = catch_unwind(AssertUnwindSafe(|| solver.value_at(large.clone())));
        FUSE.set(u64::MAX);
        assert!(
            stopped.is_err()
                || stopped.is_ok_and(|answer| answer.unwrap_err().kind() == ErrorKind::Cancelled)
        );
        check(&mut solver);
    }
    assert_eq!(
        solver.value_at(large.clone()).unwrap_err().kind(),
        ErrorKind::Cancelled
    );
    assert!(solver.__took(path) && reports.get() > 0);
    check(&mut solver);

    panics.set(true);
    assert!(catch_unwind(AssertUnwindSafe(|| solver.value_at(large.clone()))).is_err());
    panics.set(false);
    check(&mut solver);

    let mut solver = solver.position_limit(20_000);
    assert!(solver.value_at(large).is_err());
    check(&mut solver);
}

#[test]
fn the_search() {
    recovers(
        Searched::new,
        Path::Search,
        (3000, 3000),
        &[(9, 9), (40, 50)],
    );
    recovers(
        Owning::new,
        Path::Search,
        vec![9; 8],
        &[vec![0, 0, 0, 0, 0, 3, 9, 9], vec![2; 5]],
    );
    recovers(
        || Masked::new(26),
        Path::Search,
        0,
        &[(1 << 16) - 1, (1 << 26) - (1 << 10)],
    );
    recovers(
        Unpruned::new,
        Path::Array,
        0,
        &[(1 << 16) - 1, (1 << 26) - (1 << 10)],
    );
}

#[test]
fn retrograde_analysis() {
    recovers(|| Cyclic::new(1 << 24), Path::Retrograde, 2, &[100, 0]);
    let mut solver = Cyclic::new(5000).solver();
    FUSE.set(1000);
    assert!(catch_unwind(AssertUnwindSafe(|| solver.value_at(2))).is_err());
    FUSE.set(u64::MAX);
    let mut fresh = Cyclic::new(5000).solver();
    (0..5000).for_each(|n| assert_eq!(solver.value_at(n), fresh.value_at(n)));
}

#[test]
fn the_fills() {
    let small = [(9, 9), (40, 50), (3, 90)];
    recovers(|| Filled::new(3000), Path::Table, (900, 900), &small);
    recovers(Lanes::new, Path::Table, (900, 900), &small);
}

#[test]
fn the_windows() {
    let small = [(9, 9), (30, 20), (3, 90)];
    recovers(Windows::new, Path::Window, (600, 600), &small);
    recovers(Counts::new, Path::Window, (600, 600), &small);
    recovers(ScoredRays::new, Path::Table, (900, 900), &small);
}

#[test]
fn the_heap_tables() {
    recovers(Sieved::new, Path::Sieve, 20_000_000, &[70, 1000]);
    recovers(Split::new, Path::Heap, 20_000_000, &[70, 300]);
}

#[test]
fn a_single_question_can_be_cancelled_in_every_kernel() {
    fn cancels<G: Rules>(game: G, state: G::State, path: Path) {
        let mut solver = game.solver().on_progress(|_| ControlFlow::Break(()));
        assert_eq!(
            solver.__solve_once(state).unwrap_err().kind(),
            ErrorKind::Cancelled
        );
        assert!(solver.__took(path));
    }
    cancels(Rays::new(), (900, 900), Path::Window);
    cancels(Lanes::new(), (900, 900), Path::Rolling);
}
