//! The views of games with `players`.

use gamedp::Player::{First, Second};
use gamedp::{Rules, game};

game! {
    struct Tolls(tolls: &[i32]);
    players: max alice, min bob;
    state: i in 0..=tolls.len();
    moves: walk for k in 1..=2 => try i + k;
    gain: tolls[i + k - 1];
}

game! {
    struct Guess;
    players: min guesser;
    state: (lo, hi);
    moves: guess for g in lo..hi => worst((lo, g), (g + 1, hi));
    gain: g;
    terminal: hi - lo <= 1;
}

#[track_caller]
fn shows(text: impl ToString, parts: &[&str]) {
    let text = text.to_string();
    for part in parts {
        assert!(text.contains(part), "no `{part}` in:\n{text}");
    }
}

#[test]
fn the_recurrence_says_max_and_min() {
    let mut solver = Tolls::new(&[5, 1, 7]).solver();
    shows(
        solver.explain((1, Second)).unwrap(),
        &[
            "V(i, turn) = max for alice, and min for bob, of",
            "tolls[i + k - 1] + V(i + k, !turn)",
            "At (i, turn) = (1, bob)",
            "> walk k=2  -      (3, alice)",
            "V(1, bob) = min(1 + 7, 7 + 0) = 7",
        ],
    );
    shows(
        Guess::new().solver().explain((1, 4)).unwrap(),
        &[
            "V(lo, hi) = min of",
            "g + max(V(lo, g), V(g + 1, hi))",
            "worst((1, 2), (3, 4))",
            "V(1, 4) = min(1 + max(0, 2), 2 + max(0, 0), 3 + max(1, 0)) = 2",
        ],
    );
}

#[test]
fn tables_and_graphs_name_the_players() {
    let mut solver = Tolls::new(&[5, 1, 7]).solver();
    let table = solver.table((0, First)).unwrap();
    shows(&table, &["i \\ turn  alice   bob", "12 "]);
    shows(
        table.to_csv(),
        &["i,turn,value,outcome,best_move", "1,bob,7,lose,walk k=2"],
    );
    shows(table.to_json(), &[r#""turn":"bob""#, r#""goal":"score""#]);
    shows(
        solver.graph((0, First)).unwrap(),
        &[r#"(1, bob)\n7", shape=octagon"#],
    );
    shows(Guess::new().solver().graph((1, 4)).unwrap(), &["worst: 2"]);
}

#[test]
fn a_heap_and_a_turn_are_one_row_of_winners() {
    game! {
        struct Partisan;
        players: left, right;
        state: n;
        moves: if left for k in [2, 3] => try n - k, if right for k in [1, 6] => try n - k;
    }
    game! {
        struct Flagged;
        state: (n, left: bool);
        moves: for k in if left { [2, 3] } else { [1, 6] } => try (n - k, !left);
    }
    let text = "\
n    |      0        1        2        3        4
wins |(other)    right  (mover)     left  (other)

a name wins whoever starts; (mover) is whoever starts, and (other) whoever does not
period 8 from heap 0; a bar starts each repeat";
    let table = Partisan::new().solver().table((4, First)).unwrap();
    assert_eq!(table.to_string(), text);
    let table = Flagged::new().solver().table((4, true)).unwrap();
    assert_eq!(table.to_string(), text.replace("right", "!left"));
}

#[test]
fn iteration_ends_at_the_common_score() {
    fn converges<G: Rules>(game: G, state: G::State) {
        let mut solver = game.solver();
        let policy = solver.policy_iteration(state.clone(), None).unwrap().last();
        let value = solver.value_iteration(state, None).unwrap().last();
        for round in [policy.unwrap(), value.unwrap()] {
            for at in round.positions() {
                assert_eq!(round.value(at), solver.value_at(at.clone()).ok());
                let moves = solver.moves(at.clone()).unwrap();
                let chosen = round.policy(at).map(|index| moves[index].clone());
                assert_eq!(chosen, solver.best_move(at.clone()).unwrap());
            }
        }
    }
    converges(Tolls::new(&[5, -1, 7, 2, -8, 3, 3, 9]), (0, Second));
    converges(Guess::new(), (1, 12));
}
