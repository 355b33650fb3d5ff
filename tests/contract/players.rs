//! Named players, a common score and an adversary's choice.

use gamedp::Outcome::{Draw, Lose, Win};
use gamedp::Player::{First, Second};
use gamedp::{ErrorKind, Outcome, Target, Totals, game};
use std::cmp::Ordering;

game! {
    /// The first player may take two piles at once. An even pile earns the second another move.
    struct Row(piles: &[i32]);
    players: first, second;
    state: i in 0..=piles.len();
    start: 0;
    moves:
        one if i < piles.len() => if second && piles[i] % 2 == 0 { again(i + 1) } else { i + 1 },
        two if first => try i + 2;
    gain: one => piles[i], two => piles[i] + piles[i + 1];
}

#[test]
fn a_move_passes_the_turn_and_again_keeps_it() {
    let mut solver = Row::new(&[3, 4, 6, 5, 8, 1]).solver();
    assert_eq!(solver.game().start(), Ok((0, First)));
    assert_eq!(solver.game().value(), Ok(5));
    assert_eq!(solver.value_at((1, Second)), Ok(6));

    let mut target = |at| solver.moves(at).unwrap()[0].target().clone();
    assert_eq!(target((1, First)), Target::Next((2, Second)));
    assert_eq!(target((1, Second)), Target::Again((2, Second)));
    assert_eq!(target((3, Second)), Target::Next((4, First)));
}

#[test]
fn errors_name_the_player() {
    let error = Row::new(&[1]).value_at((2, Second)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Edge);
    assert!(
        error
            .to_string()
            .starts_with("(i, turn) = (2, second) is not"),
        "{error}"
    );
}

#[test]
fn names_may_be_capitals_and_unused_and_a_variable_may_be_turn() {
    game! {
        state: (turn, heaps: Vec<u8>);
        players: X, O,;
        moves: if X && turn > 0 => (turn - 1, heaps), if turn > 1 => smaller(turn, heaps);
        gain: (1, 2);
        goal: totals;
    }
    fn smaller(turn: usize, heaps: &[u8]) -> (usize, Vec<u8>) {
        (turn - 2, heaps.to_vec())
    }
    let mut solver = Game::new().solver();
    assert_eq!(
        solver.value_at((3, vec![], Second)),
        Ok(Totals {
            mover: 3,
            opponent: 3
        })
    );
    let text = solver.explain((3, vec![7], First)).unwrap().to_string();
    assert!(
        text.contains("At (turn, heaps, turn_) = (3, [7], X)"),
        "{text}"
    );
}

#[test]
fn a_key_leaves_the_turn_out() {
    game! {
        players: left, right;
        state: (a, b);
        let most = if left { 2 } else { 1 };
        moves: for k in 1..=most => try (a - k, b), for k in 1..=most => try (a, b - k);
        key: (usize, usize) = (a.min(b), a.max(b));
    }
    let mut solver = Game::new().solver();
    assert_eq!(solver.value_at((0, 2, First)), Ok(Win));
    assert_eq!(solver.value_at((2, 0, Second)), Ok(Lose));
}

#[test]
fn play_may_go_on_for_ever() {
    game! {
        struct Chase(graph: &[Vec<usize>]);
        players: mouse, cat;
        state: (m, c);
        start: (1, 2);
        moves: run if mouse for &to in &graph[m] => (to, c), chase if cat for &to in &graph[c] if to != 0 => (m, to);
        terminal: m == 0 => Outcome::from(mouse), m == c => Outcome::from(cat), forever => draw;
    }
    let drawn = [
        vec![2, 5],
        vec![3],
        vec![0, 4, 5],
        vec![1, 4, 5],
        vec![2, 3],
        vec![0, 2, 3],
    ];
    assert_eq!(Chase::new(&drawn).value(), Ok(Draw));
    assert_eq!(
        Chase::new(&[vec![1, 3], vec![0], vec![3], vec![0, 2]]).value(),
        Ok(Win)
    );
}

game! {
    struct Descend(children: &[Vec<usize>], number: &[i64]);
    players: min low, max high;
    state: v;
    start: 0;
    moves: step for &c in &children[v] => c, stop if v == 2 && high => end(-4);
    gain: step => 10, stop => 1;
    terminal: stuck => number[v];
}

fn tree() -> Vec<Vec<usize>> {
    let mut children = vec![vec![1, 2], vec![3, 4], vec![5, 6]];
    children.resize(7, Vec::new());
    children
}

#[test]
fn a_common_score_is_the_same_whoever_moves() {
    let children = tree();
    let mut solver = Descend::new(&children, &[0, 0, 0, 3, 9, 6, 6]).solver();
    assert_eq!(solver.game().value(), Ok(26));
    assert_eq!(solver.value_at((0, Second)), Ok(26));
    assert_eq!(solver.value_at((4, First)), Ok(9));
    assert_eq!(solver.outcome_at((4, First)), Ok(Lose));
    assert_eq!(solver.outcome_at((4, Second)), Ok(Win));

    let numbers = |moves: Vec<gamedp::Move<_, i64>>| -> Vec<(i64, i64)> {
        moves
            .iter()
            .map(|found| (found.gain(), found.value()))
            .collect()
    };
    assert_eq!(
        numbers(solver.moves((1, First)).unwrap()),
        [(10, 13), (10, 19)]
    );
    assert_eq!(
        numbers(solver.moves((2, Second)).unwrap()),
        [(10, 16), (10, 16), (1, -3)]
    );
    assert_eq!(
        numbers(solver.best_moves((2, Second)).unwrap()),
        [(10, 16); 2]
    );
    assert_eq!(
        numbers(solver.line((0, First)).unwrap()),
        [(10, 26), (10, 16)]
    );

    let best = solver.best_move((1, First)).unwrap().unwrap();
    assert_eq!((best.next(), best.value()), (Some(&(3, Second)), 13));
    assert_eq!(solver.solve_once((1, First)), Ok(13));
}

#[test]
fn a_common_score_never_wraps() {
    let children = tree();
    let value = |number: i64, at| {
        Descend::new(&children, &[number; 7])
            .value_at(at)
            .map_err(|error| error.kind())
    };
    assert_eq!(value(i64::MAX, (3, First)), Ok(i64::MAX));
    assert_eq!(value(i64::MIN, (3, Second)), Ok(i64::MIN));
    assert_eq!(value(i64::MIN, (3, First)), Err(ErrorKind::Arithmetic));
    for number in [i64::MAX - 9, i64::MAX] {
        assert_eq!(value(number, (1, First)), Err(ErrorKind::Arithmetic));
        assert_eq!(value(number, (1, Second)), Err(ErrorKind::Arithmetic));
    }
}

#[test]
fn a_lone_player_makes_every_move() {
    game! {
        struct Rob(houses: &[i32]);
        players: max robber;
        state: i;
        start: 0;
        moves: rob if robber => i + 2, skip => i + 1;
        gain: rob => houses[i], skip => 0;
        terminal: i >= houses.len();
    }
    let mut solver = Rob::new(&[2, 7, 9, 3, 1]).solver();
    assert_eq!(solver.game().value(), Ok(12));
    let targets: Vec<_> = solver
        .line(0)
        .unwrap()
        .iter()
        .map(|found| found.target().clone())
        .collect();
    assert_eq!(targets, [2, 4, 6].map(Target::Again));
}

#[test]
fn the_adversary_picks_the_earliest_of_the_worst() {
    game! {
        struct Doors(doors: &[Vec<usize>], prize: &[i64]);
        players: max guest;
        state: room;
        moves: open let k = 100 => match doors[room].len() {
            1 => { let k = doors[room][0]; worst(k) }
            3 => worst(doors[room][0], ..&doors[room][1..]),
            4 => worst(),
            _ => worst(..&doors[room]),
        };
        gain: k;
        terminal: room >= doors.len() => prize[room - doors.len()];
    }
    let doors = [vec![5, 7, 6], vec![5], vec![], vec![5; 4], vec![1, 5]];
    let mut solver = Doors::new(&doors, &[8, 3, 3]).solver();
    let best = solver.best_move(0).unwrap().unwrap();
    assert_eq!((best.target(), best.value()), (&Target::Again(7), 103));
    assert_eq!([1, 4].map(|room| solver.value_at(room)), [Ok(108), Ok(108)]);
    for room in [2, 3] {
        let error = solver.value_at(room).unwrap_err();
        assert!(
            error
                .to_string()
                .contains("`worst` has no position to pick"),
            "{error}"
        );
    }
}

#[test]
fn try_drops_a_worst_with_any_part_beyond_an_edge() {
    game! {
        players: min solo;
        state: n;
        moves: try worst(n - 1, n - 3);
        gain: 1;
    }
    assert_eq!(
        [2, 3, 7].map(|n| Game::new().value_at(n).unwrap()),
        [0, 1, 5]
    );
}

#[test]
fn the_words_of_players_are_not_reserved() {
    fn worst(a: usize, b: usize) -> usize {
        a.min(b)
    }
    game! {
        struct Plain(players: usize);
        let max: usize = players;
        state: min: usize;
        moves: players for players: usize in 1..2 if min > 0 => worst(min - players, max);
    }
    game! {
        struct Pair;
        players: max, min;
        state: players: usize;
        moves: if players > 0 && (max || min) => worst(players - 1, 2);
    }
    assert_eq!(Plain::new(2).value_at(9), Ok(Win));
    assert_eq!(Pair::new().value_at((9, Second)), Ok(Win));
}

#[test]
fn best_moves_are_all_that_tie() {
    game! {
        state: n;
        moves: take for k in [1, 2, 4] => try n - k;
        goal: grundy;
    }
    let takes = |n| -> Vec<_> {
        let moves = Game::new().solver().best_moves(n).unwrap();
        moves.iter().filter_map(|found| found.arg("k")).collect()
    };
    assert_eq!(
        [takes(4), takes(5), takes(6), takes(0)],
        [vec![1, 4], vec![2], vec![1, 2, 4], vec![]]
    );
}

#[test]
fn outcomes_convert_and_reverse() {
    assert_eq!([Win, Draw, Lose].map(|outcome| !outcome), [Lose, Draw, Win]);
    assert_eq!([true, false].map(Outcome::from), [Win, Lose]);
    let signs = [Ordering::Greater, Ordering::Equal, Ordering::Less];
    assert_eq!(signs.map(Outcome::from), [Win, Draw, Lose]);
}
