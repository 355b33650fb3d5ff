//! The work that questions cost, counted in positions.

use crate::brute::{recurrence, win_if};
use gamedp::__private::Path;
use gamedp::{Outcome, Rules, game};
use std::cell::Cell;

thread_local! {
    static CALLS: Cell<usize> = const { Cell::new(0) };
}

fn counted(gain: usize) -> usize {
    CALLS.set(CALLS.get() + 1);
    gain
}

fn calls<G: Rules>(game: G, states: impl IntoIterator<Item = G::State>) -> usize {
    let (mut solver, before) = (game.solver(), CALLS.get());
    for state in states {
        solver.value_at(state).unwrap();
    }
    CALLS.get() - before
}

#[test]
fn asking_in_turn_costs_about_as_much_as_asking_the_last() {
    game! {
        struct Heap;
        state: n;
        moves: take for k in [1, 3, 4] if k <= n => n - k;
        gain: counted(n ^ k);
        plan: bottom_up;
    }
    game! {
        struct Grid(size: usize);
        state: (a in 0..=size, b in 0..=size);
        moves: try (a - 1, b), try (a, b - 1);
        gain: counted(a ^ b);
    }
    let (last, in_turn) = (calls(Heap::new(), [5000]), calls(Heap::new(), 1..=5000));
    assert!(
        last >= 5000 && in_turn <= 2 * last,
        "heap: {in_turn} calls in turn, {last} for the last"
    );
    let (last, in_turn) = (
        calls(Grid::new(100), [(100, 100)]),
        calls(Grid::new(100), (1..=100).map(|n| (n, n))),
    );
    assert!(
        last >= 100 * 100 && in_turn <= 2 * last,
        "grid: {in_turn} calls in turn, {last} for the last"
    );
}

#[test]
fn halving_a_vast_heap_falls_back_to_search() {
    game! {
        state: n: u64;
        moves: half => n / 2, third => n / 3;
        terminal: n == 0;
    }
    let mut brute = recurrence(|n: u64, value| {
        win_if(n > 0 && [n / 2, n / 3].map(value).contains(&Outcome::Lose))
    });
    let n = 10_u64.pow(18);
    let mut solver = Game::new().solver().position_limit(100_000);
    assert_eq!(solver.value_at(n), Ok(brute(&n)));
    assert!(solver.__took(Path::Search) && !solver.__took(Path::Table));
    assert_eq!(Game::new().value_at(n), Ok(brute(&n)));
}
