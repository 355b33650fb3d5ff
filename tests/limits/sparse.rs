//! The choice between a table and a search.

use gamedp::{Engine, ErrorKind, Outcome, Progress, Rules, game};
use std::ops::ControlFlow;

game! {
    struct Coins(coins: &[u64]);
    state: n: u64;
    moves: take for &k in coins => try n - k;
    gain: k;
}

game! {
    struct TakeAway(takes: &[u64]);
    state: n: u64;
    moves: take for &k in takes => try n - k;
}

game! {
    struct Strides(down: u64, across: u64);
    state: (a: u64, b: u64);
    moves: first => try (a - down, b), second => try (a, b - across);
    gain: first => b % 7, second => a % 5;
}

/// Cancels a question that solves more than `most` positions.
fn budget(most: u64) -> impl FnMut(Progress) -> ControlFlow<()> {
    move |progress| {
        if progress.positions > most {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }
}

/// The engine that answers, once its answer agrees with the plain search.
#[track_caller]
fn engine<G: Rules>(game: impl Fn() -> G, state: G::State) -> Engine {
    assert!(game().plan().to_string().starts_with("bottom-up"));
    let mut solver = game().solver();
    let searched = game().solver().memoized().value_at(state.clone()).unwrap();
    assert_eq!(solver.value_at(state), Ok(searched));
    solver.engine().unwrap()
}

#[test]
fn few_positions_with_many_moves_are_searched() {
    game! {
        struct Divide;
        state: n: u64;
        moves: divide if n > 0 for k in 2..=40 => n / k;
        goal: grundy;
    }
    game! {
        struct Euclid;
        state: (a: u64, b: u64);
        moves: first for k in 1..=a / b => (a - k * b, b), second for k in 1..=b / a => (a, b - k * a);
        terminal: a == 0 || b == 0;
    }
    let searched = Divide::new().solver().memoized().value_at(1_000_000);
    let solver = Divide::new().solver().on_progress(budget(100_000));
    assert_eq!(solver.solve_once(1_000_000), searched);
    assert_eq!(engine(Divide::new, 1_000_000), Engine::Search);

    let solver = Euclid::new().solver().on_progress(budget(100_000));
    assert_eq!(solver.solve_once((1_000, 999)), Ok(Outcome::Lose));
    assert_eq!(engine(Euclid::new, (1_000, 999)), Engine::Search);
}

#[test]
fn takes_with_a_common_step_are_searched() {
    let coins = Coins::new(&[10_000, 20_000, 50_000]);
    let solver = coins.solver().on_progress(budget(5_000_000));
    assert_eq!(solver.solve_once(10_000_000_000), Ok(0));

    let coins = || Coins::new(&[300, 600, 1_500]);
    assert_eq!(engine(coins, 3_000_001), Engine::Search);
    let takes = || TakeAway::new(&[500, 1_500, 2_000]);
    assert_eq!(engine(takes, 3_000_001), Engine::Search);
}

#[test]
fn skipped_rows_and_skipped_columns_are_searched() {
    assert_eq!(
        engine(|| Strides::new(200, 1), (1_000, 5_000)),
        Engine::Search
    );
    assert_eq!(
        engine(|| Strides::new(1, 200), (1_000, 5_000)),
        Engine::Search
    );
}

#[test]
fn a_narrow_band_is_searched() {
    game! {
        struct Band(slack: [usize; 2]);
        state: (a, b);
        moves:
            first if a + slack[b % 2] > b => try (a - 1, b),
            second if b + slack[a % 2] > a => try (a, b - 1);
        gain: first => a % 3, second => b % 5;
    }
    assert_eq!(engine(|| Band::new([2, 3]), (2_000, 2_000)), Engine::Search);
    // No table would fit.
    let mut solver = Band::new([2, 3]).solver();
    assert!(solver.value_at((100_000, 100_000)).is_ok());
}

#[test]
fn a_mask_that_reaches_little_is_searched() {
    game! {
        struct Chain(words: usize);
        state: (used in 0..1 << words, letter in 0..4);
        moves: say for w in 0..words if used >> w & 1 == 0 && w % 4 == letter => (used | 1 << w, w / 4);
        gain: w + 1;
    }
    assert_eq!(engine(|| Chain::new(16), (0, 0)), Engine::Search);
}

#[test]
fn a_game_that_reaches_much_gets_its_table() {
    game! {
        struct Widening(top: usize);
        state: (turn in 0..=top, total in 0..=3 * top);
        moves: add for k in 0..=3 => try (turn + 1, total + k);
        gain: (total + k) % 5;
    }
    game! {
        struct Leap;
        state: n: u64;
        moves: leap if n > 100_000 => n / 2, take if n <= 100_000 for k in 1..=3 => try n - k;
        gain: n % 7;
    }
    assert_eq!(engine(|| Widening::new(300), (0, 0)), Engine::Table);
    assert_eq!(engine(Leap::new, 200_000), Engine::Table);
    assert_eq!(engine(|| Coins::new(&[2, 4, 10]), 100_000), Engine::Table);
    assert_eq!(engine(|| Coins::new(&[100, 101]), 200_000), Engine::Table);
    assert_eq!(engine(|| Strides::new(1, 2), (300, 300)), Engine::Table);
}

#[test]
fn many_sparse_questions_come_to_share_a_table() {
    let mut solver = Coins::new(&[300, 600, 1_500]).solver();
    let mut engine = |n| solver.value_at(n).ok().and_then(|_| solver.engine());
    assert_eq!(engine(300_000), Some(Engine::Search));
    assert!((1..30).any(|less| engine(300_000 - less) == Some(Engine::Table)));
}

#[test]
fn one_small_step_does_not_get_a_question_refused() {
    game! {
        state: n: u64;
        moves: eat if n % 2 == 1 => n - 1, divide if n > 0 for k in 2..=300 => n / k;
        gain: 1;
    }
    assert!(Game::new().value_at(1_000_000_000).is_ok());
    assert_eq!(Game::new().value_at(1_000_000_001), Ok(1));
}

#[test]
fn a_heap_with_no_short_line_is_refused_early() {
    let game = TakeAway::new(&[10_000_000, 30_000_000, 40_000_000]);
    let solver = game.solver().on_progress(|progress| {
        if progress.bytes > 128 << 20 {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    });
    let error = solver.solve_once(10_u64.pow(18)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit);
}

#[test]
fn a_dense_game_with_no_table_is_refused_early() {
    let solver = Strides::new(1, 1).solver().on_progress(budget(1 << 21));
    let error = solver.solve_once((1 << 20, 1 << 20)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit);
}

#[test]
fn the_engine_is_that_of_the_latest_answer_that_took_work() {
    let mut solver = TakeAway::new(&[1, 3, 4]).solver();
    assert_eq!(solver.engine(), None);
    solver.value_at(1 << 60).unwrap();
    solver.value_at(1 << 59).unwrap();
    assert_eq!(solver.engine(), Some(Engine::Period));

    let mut solver = solver.memoized().position_limit(1_000);
    assert!(solver.value_at(1 << 20).is_err());
    assert_eq!(solver.engine(), None);
    solver.value_at(100).unwrap();
    assert_eq!(solver.engine().unwrap().to_string(), "memoized search");

    let mut solver = crate::games::Sieved::new().solver();
    solver.value_at(1_000).unwrap();
    assert_eq!(solver.engine(), Some(Engine::HeapTable));
    let mut solver = crate::games::Cyclic::new(1_000).solver();
    solver.value_at(7).unwrap();
    assert_eq!(solver.engine(), Some(Engine::Retrograde));
}
