//! The pruned search, alone and with the reference beside it.

use crate::brute::{best_outcome, recurrence};
use gamedp::__private::Path;
use gamedp::__private::search::is_harmless;
use gamedp::{ErrorKind, Outcome, Rules, game};
use std::ops::ControlFlow;

/// A move's target and gain, and whether it keeps the turn. With no target it ends the game.
type Arc = (Option<usize>, i64, bool);

/// An acyclic graph in which some nodes have more moves than are put in order.
fn graph(rng: &mut fastrand::Rng, nodes: usize, scale: i64) -> Vec<Vec<Arc>> {
    let arcs = |at: usize| {
        let count = [0, 1, 3, 5, 6, 8, 9, 300][rng.usize(..8)] * at.min(1);
        let arc = |_| {
            let target = (rng.u8(..12) > 0).then(|| rng.usize(at.saturating_sub(40)..at));
            (target, rng.i64(-scale..=scale), rng.u8(..5) == 0)
        };
        (0..count).map(arc).collect()
    };
    (0..nodes).map(arcs).collect()
}

/// Asserts the values and the best moves of one solver, which is asked in no order.
fn check<G: Rules<State = usize>>(game: impl Fn() -> G, values: &[G::Value]) -> bool {
    let mut pruned = game().solver().__pruned();
    let mut usual = game().solver();
    let mut plain = game().solver().memoized();
    for at in (0..values.len()).map(|at| (at * 37 + 150) % values.len()) {
        assert_eq!(pruned.value_at(at), Ok(values[at]), "{at}");
        assert_eq!(usual.value_at(at), Ok(values[at]), "{at}");
        if at % 9 == 0 {
            assert_eq!(pruned.best_move(at), plain.best_move(at));
            assert_eq!(game().solver().__pruned().value_at(at), Ok(values[at]));
        }
    }
    pruned.__took(Path::Pruned)
}

#[test]
fn margins_of_any_size_on_random_graphs() {
    game! {
        struct Walk(arcs: &[Vec<Arc>]);
        state: at;
        moves: for &(target, points, keeps) in &arcs[at] => match target {
            Some(to) if keeps => again(to),
            Some(to) => to,
            None => end(1),
        };
        gain: points;
        terminal: stuck => at as i64 % 5 - 2;
    }
    let mut rng = fastrand::Rng::with_seed(1);
    for scale in [1, 9, 1000, 1 << 24, 1 << 30, 1 << 50].repeat(3) {
        let arcs = graph(&mut rng, 200, scale);
        let mut values: Vec<i64> = Vec::new();
        for (at, arcs) in arcs.iter().enumerate() {
            let worths = arcs.iter().map(|&(target, points, keeps)| match target {
                Some(to) if keeps => points + values[to],
                Some(to) => points - values[to],
                None => points + 1,
            });
            values.push(worths.max().unwrap_or(at as i64 % 5 - 2));
        }
        assert!(check(|| Walk::new(&arcs), &values) || scale > 1 << 24);
    }
}

#[test]
fn outcomes_with_draws_on_random_graphs() {
    game! {
        struct Walk(arcs: &[Vec<Arc>]);
        state: at;
        moves: for &(target, points, keeps) in &arcs[at] => match target {
            Some(to) if keeps => again(to),
            Some(to) => to,
            None => if points == 0 { end(draw) } else { end(lose) },
        };
        terminal: stuck => if at % 5 == 0 { lose } else if at % 5 < 3 { win } else { draw };
    }
    let mut rng = fastrand::Rng::with_seed(2);
    for _ in 0..20 {
        let arcs = graph(&mut rng, 200, 2);
        let mut signs: Vec<i8> = Vec::new();
        for (at, arcs) in arcs.iter().enumerate() {
            let worths = arcs.iter().map(|&(target, points, keeps)| match target {
                Some(to) if keeps => signs[to],
                Some(to) => -signs[to],
                None => -i8::from(points != 0),
            });
            signs.push(worths.max().unwrap_or([-1, 1, 1, 0, 0][at % 5]));
        }
        let outcome = |&sign| [Outcome::Lose, Outcome::Draw, Outcome::Win][(sign + 1i8) as usize];
        let values: Vec<_> = signs.iter().map(outcome).collect();
        assert!(check(|| Walk::new(&arcs), &values));
    }
}

#[test]
fn positions_that_own_memory() {
    game! {
        struct Pluck;
        state: row: Vec<i8>;
        moves: for at in 0..row.len() => [&row[..at], &row[at + 1..]].concat();
        gain: row[at] * row[at.saturating_sub(1)];
    }
    let row = [3, -1, 4, 1, -5, 9, 2, -6, 5, 3];
    let mut brute = recurrence(|left: u16, value| {
        let places: Vec<usize> = (0..10).filter(|at| left >> at & 1 == 1).collect();
        let worths = places.iter().enumerate().map(|(k, &at)| {
            i64::from(row[at] * row[places[k.saturating_sub(1)]]) - value(left ^ 1 << at)
        });
        worths.max().unwrap_or(0_i64)
    });
    let mut solver = Pluck::new().solver().__pruned();
    assert_eq!(solver.value_at(row.to_vec()), Ok(brute(&1023)));
    assert!(solver.__took(Path::Pruned));
}

game! {
    /// Four in a row on a 4x4 board.
    struct Board;
    state: (mine: u16, theirs: u16);
    moves: for cell in 0..16 if (mine | theirs) >> cell & 1 == 0 => (theirs, mine | 1 << cell);
    terminal: has_line(theirs) => lose, stuck => draw;
}

fn has_line(marks: u16) -> bool {
    let rows = [0xF, 0xF0, 0xF00, 0xF000, 0x8421];
    let columns = [0x1111, 0x2222, 0x4444, 0x8888, 0x1248];
    let mut lines = rows.into_iter().chain(columns);
    lines.any(|line| !marks & line == 0)
}

#[test]
fn a_board_needs_a_small_share_of_its_positions() {
    let limited = || Board::new().solver().position_limit(200_000);
    assert_eq!(limited().value_at((0, 0)), Ok(Outcome::Draw));
    let refused = limited().memoized().value_at((0, 0));
    assert_eq!(refused.unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn the_limits_and_cancellation_hold() {
    let kind = |answer: Result<Outcome, gamedp::Error>| answer.unwrap_err().kind();
    let solver = || Board::new().solver();
    let few = solver().position_limit(5000).value_at((0, 0));
    assert_eq!(kind(few), ErrorKind::Limit);
    let little = solver().memory_limit(50_000).value_at((0, 0));
    assert_eq!(kind(little), ErrorKind::Limit);

    let mut reports = 0;
    let mut solver = solver().on_progress(|_| {
        reports += 1;
        if reports == 1 {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    });
    assert_eq!(kind(solver.value_at((0, 0))), ErrorKind::Cancelled);
    assert_eq!(solver.value_at((0, 0)), Ok(Outcome::Draw));
    assert!(solver.__took(Path::Pruned));
}

#[test]
fn nothing_behind_a_winning_move_matters() {
    game! {
        /// From the top, the first move wins by a long line, and the others are traps.
        struct Traps(trap: u8, few: &[u128]);
        state: n: u128;
        let top = n == 1 << 70;
        moves:
            if top => 60_000,
            if top && trap == 0 for k in 1..=10_u128.pow(18) => n + k,
            if top && trap == 1 for k in 1..=10_u128.pow(18) if k.is_power_of_two() => 1,
            if top && trap == 2 => few[7],
            if top && trap == 3 => few.iter().copied().max().unwrap(),
            if top && trap == 4 => n,
            if !top => try n - 1;
    }
    for trap in 0..5 {
        assert_eq!(Traps::new(trap, &[]).value_at(1 << 70), Ok(Outcome::Win));
    }
}

#[test]
fn a_line_of_play_may_be_deeper_than_the_stack() {
    game! {
        state: n: u128;
        moves: try n - 1;
        gain: 3;
    }
    let mut solver = Game::new().solver().__pruned();
    assert_eq!(solver.value_at(200_001), Ok(3));
    assert!(solver.__took(Path::Pruned));
}

#[test]
fn a_vast_part_of_the_game_that_the_order_prefers_does_not_hide_an_early_win() {
    game! {
        /// The first move wins by a long line. The second leaves fewer replies, in a game of 2^60 positions.
        struct Lure;
        state: (n: u128, seen: u64);
        moves:
            if n == 1 << 70 => (3000, 0),
            if n == 1 << 70 => (1 << 71, 0),
            if n == 1 << 71 => (1 << 72, 0),
            if n == 1 << 72 for k in 0..60 if seen >> k & 1 == 0 => (n, seen | 1 << k),
            if n < 1 << 70 for k in 1..=2 => try (n - k, 0);
    }
    let mut solver = Lure::new().solver().position_limit(1 << 20);
    let mut reports = 0;
    let counted = Lure::new().solver().on_progress(|_| {
        reports += 1;
        ControlFlow::Continue(())
    });
    assert_eq!(solver.value_at((1 << 70, 0)), Ok(Outcome::Win));
    assert_eq!(counted.solve_once((1 << 70, 0)), Ok(Outcome::Win));
    assert!(reports < 8, "{reports}");
}

#[test]
fn games_in_which_no_order_pays_keep_their_values() {
    game! {
        struct Reach(top: u32, target: u32);
        state: (used: u32, total: u32);
        moves: for k in 1..=top if used >> k & 1 == 0 => (used | 1 << k, total + k);
        terminal: total == target + 1 => draw, total >= target;
    }
    for target in (50..100).step_by(7) {
        let mut brute = recurrence(|(used, total): (u32, u32), value| {
            let free = (1..=14).filter(|k| used >> k & 1 == 0 && total < target);
            let best = best_outcome(free.map(|k| value((used | 1 << k, total + k))));
            if total == target + 1 {
                Outcome::Draw
            } else {
                best
            }
        });
        let mut solver = Reach::new(14, target).solver();
        for k in 1..=14 {
            assert_eq!(solver.value_at((1 << k, k)), Ok(brute(&(1 << k, k))));
        }
    }
}

#[test]
fn a_run_can_be_repeated() {
    let run = || {
        let mut seen = Vec::new();
        let solver = Board::new().solver().on_progress(|progress| {
            seen.push(progress);
            ControlFlow::Continue(())
        });
        assert_eq!(solver.solve_once((0, 0)), Ok(Outcome::Draw));
        seen
    };
    assert!(!run().is_empty());
    assert_eq!(run(), run());
}

#[test]
fn only_rules_without_code_of_the_users_count_as_harmless() {
    struct Deck;
    impl Deck {
        fn len(&self) -> usize {
            unimplemented!()
        }
    }
    game! {
        struct Listed(next: &[Vec<u8>]);
        state: (seen: u64, at: u8 in 0..64);
        moves: for &to in &next[at as usize] if seen >> to & 1 == 0 && seen.count_ones() < 9 => (seen | 1 << to, to);
        key: (u64, u8) = (seen, at.min(63));
    }
    game! {
        struct Namesake(deck: Deck);
        state: n: u128;
        moves: if deck.len() > 0 => try n - 1;
    }
    game! {
        struct OwnKey;
        state: n: u128;
        moves: try n - 1;
        key: bool = has_line(n as u16);
    }
    assert!(is_harmless(&Listed::new(&[])));
    assert!(!is_harmless(&Board::new()));
    assert!(!is_harmless(&Namesake::new(Deck)));
    assert!(!is_harmless(&OwnKey::new()));
}

#[test]
fn a_panic_of_the_callback_is_not_taken_for_one_of_the_rules() {
    let mut has_panicked = false;
    let mut solver = Board::new().solver().on_progress(|_| {
        assert!(std::mem::replace(&mut has_panicked, true));
        ControlFlow::Continue(())
    });
    let asked = std::panic::AssertUnwindSafe(|| solver.value_at((0, 0)));
    assert!(std::panic::catch_unwind(asked).is_err());
    assert_eq!(solver.value_at((0, 0)), Ok(Outcome::Draw));
}

#[test]
fn the_move_that_leaves_few_replies_is_tried_first_where_no_other_order_pays() {
    game! {
        struct Chomp;
        state: rows: Vec<u8>;
        moves: for r in 0..rows.len() for c in 0..rows[r] if r > 0 || c > 0
            => rows.iter().enumerate().map(|(at, &len)| if at < r { len } else { len.min(c) }).collect::<Vec<u8>>();
    }
    // A square has billions of positions, and the winning move leaves two arms.
    let mut solver = Chomp::new().solver().position_limit(5000);
    assert_eq!(solver.value_at(vec![17; 17]), Ok(Outcome::Win));
}
