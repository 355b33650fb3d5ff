//! Limits, progress and cancellation, under each way of solving.

use crate::kind;
use gamedp::{ErrorKind, Outcome, Progress, game};
use std::cell::Cell;
use std::ops::ControlFlow;

game! {
    /// Its gain depends on the heap, so no pattern spares the work.
    struct Count;
    state: n;
    moves: try n - 1;
    gain: 1 + n / 1_000_000_000;
}

game! {
    struct Grid;
    state: (x, y);
    moves: try (x - 1, y), try (x, y - 1);
    gain: 1;
}

game! {
    struct Ring(size: usize);
    state: n;
    moves: (n + 1) % size;
    terminal: forever => draw;
}

#[test]
fn the_position_limit_refuses_only_larger_work() {
    let mut table = Count::new().solver().position_limit(1000);
    let mut search = Count::new().solver().memoized().position_limit(1000);
    for solver in [&mut table, &mut search] {
        assert_eq!(kind(solver.value_at(5000)), ErrorKind::Limit);
        assert_eq!(solver.value_at(901).unwrap(), 1);
    }
    assert_eq!(
        kind(
            Grid::new()
                .solver()
                .position_limit(1000)
                .solve_once((99, 99))
        ),
        ErrorKind::Limit
    );
    assert_eq!(
        kind(Ring::new(5000).solver().position_limit(1000).value_at(0)),
        ErrorKind::Limit
    );
    assert_eq!(
        Ring::new(900)
            .solver()
            .position_limit(1000)
            .value_at(0)
            .unwrap(),
        Outcome::Draw
    );
}

#[test]
fn the_memory_limit_refuses_only_larger_work() {
    let mut table = Count::new().solver().memory_limit(1 << 16);
    let mut search = Count::new().solver().memoized().memory_limit(1 << 16);
    for solver in [&mut table, &mut search] {
        assert_eq!(kind(solver.value_at(1_000_000)), ErrorKind::Limit);
        assert_eq!(solver.value_at(101).unwrap(), 1);
    }
    assert_eq!(
        kind(
            Ring::new(100_000)
                .solver()
                .memory_limit(1 << 16)
                .value_at(0)
        ),
        ErrorKind::Limit
    );
    assert_eq!(
        kind(Grid::new().solver().memory_limit(0).value_at((9, 9))),
        ErrorKind::Limit
    );
}

#[test]
fn a_hopeless_question_is_refused_by_default() {
    let error = Grid::new().value_at((1 << 40, 1 << 40)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit);
    assert!(error.to_string().contains("1099511627776"), "{error}");
    assert_eq!(kind(Count::new().value_at(usize::MAX)), ErrorKind::Limit);
}

#[test]
fn progress_comes_at_least_once_per_million_positions() {
    let mut reports = vec![0];
    let record = |progress: Progress| {
        reports.push(progress.positions);
        ControlFlow::Continue(())
    };
    assert_eq!(
        Grid::new()
            .solver()
            .on_progress(record)
            .solve_once((1499, 1500))
            .unwrap(),
        1
    );
    reports.push(1500 * 1501);
    assert!(
        reports
            .windows(2)
            .all(|pair| pair[0] <= pair[1] && pair[1] - pair[0] <= 1 << 20),
        "{reports:?}"
    );
}

#[test]
fn a_cancelled_solver_can_be_asked_again() {
    let cancel = Cell::new(true);
    let once = |_| {
        if cancel.replace(false) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    };
    let mut count = Count::new().solver().on_progress(once);
    assert_eq!(kind(count.value_at(1_100_001)), ErrorKind::Cancelled);
    assert_eq!(count.value_at(1_100_001).unwrap(), 1);
    cancel.set(true);
    let mut grid = Grid::new().solver().on_progress(once);
    assert_eq!(kind(grid.value_at((1100, 1001))), ErrorKind::Cancelled);
    assert_eq!(grid.value_at((1100, 1001)).unwrap(), 1);
}

#[test]
fn retrograde_analysis_can_be_cancelled() {
    let solver = Ring::new(1 << 21)
        .solver()
        .on_progress(|_| ControlFlow::Break(()));
    assert_eq!(kind(solver.solve_once(0)), ErrorKind::Cancelled);
}

#[test]
fn builders_keep_each_others_settings() {
    let solver = Count::new()
        .solver()
        .position_limit(10)
        .on_progress(|_| ControlFlow::Continue(()))
        .memoized();
    assert_eq!(
        kind(solver.memory_limit(1 << 30).solve_once(100)),
        ErrorKind::Limit
    );
}

#[test]
fn depth_does_not_use_the_call_stack() {
    game! {
        struct Peel;
        state: text: Box<u32>;
        moves: if **text > 0 => split(Box::new(**text - 1), Box::new(0));
    }
    let solve = || {
        (
            Peel::new().value_at(Box::new(50_001)).unwrap().0,
            Ring::new(50_000).solver().line(0).unwrap().len(),
        )
    };
    assert_eq!(
        std::thread::Builder::new()
            .stack_size(256 << 10)
            .spawn(solve)
            .unwrap()
            .join()
            .unwrap(),
        (1, 50_000)
    );
}
