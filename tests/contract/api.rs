//! `Solver`, `Move`, `Sum` and generic code over `Rules`.

use gamedp::{Error, Nimber, Outcome, Rules, Solver, Target, Totals, game};

game! {
    #[derive(Debug, PartialEq)]
    struct Ends(piles: &[i32]);
    state: (i, j);
    start: (0, piles.len() - 1);
    moves: left => (i + 1, j), right => (i, j - 1);
    gain: left => piles[i], right => piles[j];
    terminal: i == j => piles[i];
}

game! {
    struct Kayles;
    state: n;
    moves: bowl for k in 1..=2 for a in 0..n => try split(a, n - k - a);
}

game! {
    struct Take;
    state: n;
    moves: take for k in 1..=3 => try n - k;
}

#[test]
fn a_solver_lends_its_game() {
    let solver = Ends::new(&[5, 3, 4, 5]).solver();
    assert_eq!(solver.game(), &Ends::new(&[5, 3, 4, 5]));
    assert_eq!(solver.game().start().unwrap(), (0, 3));
    assert_eq!(solver.solve_once((0, 3)).unwrap(), 1);
}

#[test]
fn the_outcome_of_a_margin_or_a_nimber() {
    let mut ends = Ends::new(&[1, 5, 2, 2]).solver();
    let outcomes = [(0, 2), (2, 3), (0, 1)].map(|row| ends.outcome_at(row).unwrap());
    assert_eq!(outcomes, [Outcome::Lose, Outcome::Draw, Outcome::Win]);
    assert_eq!(
        [0, 11].map(|n| Kayles::new().solver().outcome_at(n).unwrap()),
        [Outcome::Lose, Outcome::Win]
    );
}

#[test]
fn moves_come_in_declaration_order_with_their_values() {
    let mut solver = Ends::new(&[1, 5, 2]).solver();
    let moves = solver.moves((0, 2)).unwrap();
    let seen: Vec<_> = moves
        .iter()
        .map(|found| (found.name(), found.target(), found.gain(), found.value()))
        .collect();
    assert_eq!(
        seen,
        [
            ("left", &Target::Next((1, 2)), 1, -2),
            ("right", &Target::Next((0, 1)), 2, -2)
        ]
    );
    assert_eq!(solver.best_move((0, 2)).unwrap().unwrap().name(), "left");
}

#[test]
fn a_finished_game_has_no_moves() {
    let mut solver = Ends::new(&[1, 5, 2]).solver();
    assert_eq!(solver.moves((1, 1)).unwrap(), []);
    assert_eq!(solver.best_move((1, 1)).unwrap(), None);
    assert_eq!(solver.line((1, 1)).unwrap(), []);
    assert_eq!(Take::new().solver().best_move(0).unwrap(), None);
}

#[test]
fn every_move_is_valued_even_after_a_winning_one() {
    let moves = Take::new().solver().memoized().moves(5).unwrap();
    assert!(moves.iter().map(|found| found.value()).eq([
        Outcome::Win,
        Outcome::Lose,
        Outcome::Lose
    ]));
    assert!(moves.iter().all(|found| found.gain() == 0));
}

#[test]
fn a_line_is_best_play_to_the_end() {
    let takes: Vec<_> = Take::new()
        .solver()
        .line(10)
        .unwrap()
        .iter()
        .map(|step| step.arg("k").unwrap())
        .collect();
    assert_eq!(takes, [2, 1, 3, 1, 3]);
}

#[test]
fn a_line_stops_at_a_split() {
    let line = Kayles::new().solver().line(7).unwrap();
    assert_eq!(line.len(), 1);
    assert_eq!(line[0].to_string(), "bowl k=1 a=3");
    assert_eq!(
        (line[0].target(), line[0].value()),
        (&Target::Split(vec![3, 3]), Nimber(0))
    );
    assert_eq!(
        ["k", "a", "n"].map(|name| line[0].arg(name)),
        [Some(1), Some(3), None]
    );
}

#[test]
fn under_grundy_the_best_move_leaves_zero_or_is_the_first() {
    game! {
        state: n;
        moves: take for k in 1..=3 => try n - k;
        goal: grundy;
    }
    let mut solver = Game::new().solver();
    assert_eq!(
        [7, 8].map(|n| solver.best_move(n).unwrap().unwrap().arg("k")),
        [Some(3), Some(1)]
    );
}

#[test]
fn a_move_under_totals_reports_the_movers_gain() {
    game! {
        state: n;
        moves: pass => try n - 1, keep => try again(n - 1);
        gain: (10 * n, n);
        goal: totals;
    }
    let moves = Game::new().solver().moves(2).unwrap();
    assert_eq!(
        (moves[0].gain(), moves[0].value()),
        (
            20,
            Totals {
                mover: 21,
                opponent: 12
            }
        )
    );
    assert_eq!(
        (moves[1].gain(), moves[1].value()),
        (
            20,
            Totals {
                mover: 30,
                opponent: 3
            }
        )
    );
}

#[test]
fn arguments_are_integers_where_they_fit() {
    struct Opaque(u8);
    game! {
        struct Args(takes: &[i8]);
        state: n;
        moves: go for k in takes for big in [u64::MAX] for flag in [true] for hidden in [Opaque(1)] if flag && big > 0
            => try n + k - hidden.0;
    }
    let found = Args::new(&[-2]).solver().best_move(3).unwrap().unwrap();
    assert_eq!(
        ["k", "big", "flag", "hidden"].map(|name| found.arg(name)),
        [Some(-2), None, None, None]
    );
    assert!(
        found
            .to_string()
            .starts_with("go k=-2 big=18446744073709551615 flag=true"),
        "{found}"
    );
}

#[test]
fn a_sum_is_the_xor_of_its_parts() {
    game! {
        state: n;
        moves: take for k in 1..=n => n - k;
        goal: grundy;
    }
    let mut solver = Game::new().solver();
    let sum = solver.sum_of([4, 3, 5]).unwrap();
    assert_eq!((sum.value(), sum.outcome()), (Nimber(2), Outcome::Win));
    let (heap, found) = sum.winning_move().unwrap();
    assert_eq!((heap, found.to_string()), (1, "take k=2".to_owned()));
    for lost in [vec![], vec![0], vec![1, 2, 3]] {
        let sum = solver.sum_of(lost).unwrap();
        assert_eq!(
            (sum.value(), sum.outcome(), sum.winning_move()),
            (Nimber(0), Outcome::Lose, None)
        );
    }
}

#[test]
fn a_plan_names_itself() {
    assert!(Ends::new(&[]).plan().to_string().contains("bottom-up"));
    assert!(Kayles::new().plan().to_string().contains("bottom-up"));
}

#[test]
fn generic_code_names_rules() -> Result<(), Error> {
    struct Player<G: Rules>(Solver<G>);
    impl<G: Rules> Player<G> {
        fn describe(&mut self, state: G::State) -> Result<String, Error> {
            let value: G::Value = self.0.value_at(state.clone())?;
            let best = self
                .0
                .best_move(state.clone())?
                .filter(|best| best.value() == value);
            Ok(format!(
                "{state:?} {value:?} {}",
                best.map_or("none", |best| best.name())
            ))
        }
    }
    assert_eq!(Player(Take::new().solver()).describe(5)?, "5 Win take");
    assert_eq!(
        Player(Ends::new(&[1, 9]).solver()).describe((0, 1))?,
        "(0, 1) 8 right"
    );
    Ok(())
}

#[test]
fn games_and_solvers_cross_threads() {
    let game = Ends::new(&[5, 3, 4, 5]);
    let mut solver = Kayles::new().solver();
    std::thread::scope(|scope| {
        assert_eq!(scope.spawn(|| game.value()).join().unwrap().unwrap(), 1);
        assert_eq!(
            scope
                .spawn(move || solver.value_at(11))
                .join()
                .unwrap()
                .unwrap(),
            Nimber(6)
        );
    });
}
