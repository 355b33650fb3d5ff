//! Cycles, with and without `forever => draw`.

use crate::{kind, values};
use gamedp::Outcome::{Draw, Lose, Win};
use gamedp::{ErrorKind, Outcome, Target, game};

#[derive(Clone, Copy, Debug)]
enum Arc {
    To(usize),
    Again(usize),
    End(Outcome),
}
use Arc::{Again, End, To};

game! {
    struct Walk(arcs: &[&[Arc]]);
    state: at;
    moves: go for k in 0..arcs[at].len() => match arcs[at][k] {
        To(to) => to,
        Again(to) => again(to),
        End(value) => end(value),
    };
    terminal: forever => draw;
}

fn choices(arcs: &[&[Arc]], from: usize) -> Vec<i64> {
    Walk::new(arcs)
        .solver()
        .line(from)
        .unwrap()
        .iter()
        .map(|step| step.arg("k").unwrap())
        .collect()
}

#[test]
fn without_forever_a_cycle_is_an_error_that_lists_it() {
    game! {
        state: n;
        moves: if n == 103 { 101 } else { n + 1 };
    }
    let error = Game::new().value_at(77).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Cycle);
    assert!(
        ["101", "102", "103"]
            .iter()
            .all(|on| error.to_string().contains(on)),
        "{error}"
    );
    assert!(!error.to_string().contains("100"), "{error}");
}

#[test]
fn passing_is_a_cycle_under_every_goal() {
    macro_rules! passing {
        ($goal:ident) => {{
            game! {
                state: n;
                moves: pass => n, try n - 1;
                goal: $goal;
            }
            kind(Game::new().value_at(3))
        }};
    }
    assert_eq!(
        [
            passing!(outcome),
            passing!(margin),
            passing!(totals),
            passing!(grundy)
        ],
        [ErrorKind::Cycle; 4]
    );
}

#[test]
fn endless_play_is_better_than_a_loss_and_worse_than_a_win() {
    let arcs: &[&[Arc]] = &[
        &[],
        &[To(1), To(0)],
        &[To(1), To(2)],
        &[To(1)],
        &[Again(4), End(Lose)],
        &[End(Draw)],
    ];
    assert_eq!(
        values(&Walk::new(arcs), 0..6),
        [Lose, Win, Draw, Lose, Draw, Draw]
    );
    let mut plain = Walk::new(arcs).solver().memoized();
    assert_eq!([2, 1].map(|at| plain.value_at(at).unwrap()), [Draw, Win]);
}

#[test]
fn a_win_makes_progress_through_again() {
    let arcs: &[&[Arc]] = &[
        &[Again(0), Again(1), Again(2)],
        &[Again(0), Again(2)],
        &[Again(0), End(Win)],
    ];
    assert_eq!(choices(arcs, 0), [2, 1]);
}

#[test]
fn a_loss_is_put_off_through_again() {
    let arcs: &[&[Arc]] = &[
        &[End(Lose), Again(1), Again(2)],
        &[End(Lose)],
        &[Again(3), To(4)],
        &[],
        &[End(Win)],
    ];
    assert_eq!(choices(arcs, 0), [2, 1, 0]);
}

#[test]
fn a_drawn_line_stops_at_its_first_repetition() {
    let arcs: &[&[Arc]] = &[&[End(Lose), To(1)], &[To(2)], &[To(1)]];
    let line = Walk::new(arcs).solver().line(0).unwrap();
    assert!(
        line.iter()
            .map(|step| step.target().clone())
            .eq([1, 2, 1].map(Target::Next))
    );
}

#[test]
fn distances_survive_from_one_question_to_the_next() {
    let arcs: &[&[Arc]] = &[
        &[],
        &[To(0)],
        &[To(1)],
        &[To(2)],
        &[To(3)],
        &[To(4), To(2), To(5)],
        &[To(1), To(5), To(3)],
    ];
    let mut solver = Walk::new(arcs).solver();
    assert_eq!(solver.value_at(4).unwrap(), Lose);
    assert_eq!(
        solver.best_move(5).unwrap().unwrap().target(),
        &Target::Next(2)
    );
    assert_eq!(
        solver.best_move(6).unwrap().unwrap().target(),
        &Target::Next(5)
    );
    assert_eq!(solver.line(6).unwrap().len(), 4);
}

#[test]
fn forever_combines_with_stuck_and_with_a_key() {
    game! {
        state: (n, laps: u64);
        moves: if n > 0 => (n - 1, laps), if n == 3 => (n, laps + 1);
        terminal: forever => draw, stuck => win;
        key: usize = n;
    }
    assert_eq!(
        values(&Game::new(), (0..5).map(|n| (n, 0))),
        [Win, Lose, Win, Draw, Draw]
    );
}

#[test]
fn a_drawn_line_ends_when_a_key_repeats() {
    game! {
        state: (side: bool, laps: u64);
        moves: (!side, laps + 1);
        terminal: forever => draw;
        key: bool = side;
    }
    assert_eq!(
        Game::new()
            .solver()
            .memory_limit(1 << 20)
            .line((true, 0))
            .unwrap()
            .len(),
        2
    );
}

#[test]
fn what_a_question_leaves_does_not_count_against_the_limits_of_the_next() {
    game! {
        // From 0, one move wins and the other leads on and on. From 1, play is a short ring.
        state: n: u64;
        moves: on if n != 2 => if n % 2 == 1 { (n + 2) % 10 } else { n + 4 }, out if n == 0 => 2;
        terminal: forever => draw;
    }
    let mut solver = Game::new().solver().position_limit(100);
    assert_eq!(solver.line(0).unwrap().len(), 1);
    assert_eq!(solver.value_at(1), Ok(Draw));
    assert_eq!(kind(solver.value_at(4)), ErrorKind::Limit);
    assert_eq!(kind(solver.memoized().value_at(0)), ErrorKind::Limit);
}
