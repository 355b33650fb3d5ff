//! Large positions on a thread with the default stack.

use gamedp::{ErrorKind, Nimber, Outcome, Rules, game};

const DEFAULT_STACK: usize = 2 << 20;

fn on_default_stack(work: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new()
        .stack_size(DEFAULT_STACK)
        .spawn(work)
        .unwrap()
        .join()
        .unwrap();
}

fn value<G: Rules>(game: &G, state: &G::State) -> G::Value {
    game.value_at(state.clone()).unwrap()
}

/// Each question is a function of its own, as a frame has a place for every position that it passes.
fn views<G: Rules>(game: impl Fn() -> G, state: &G::State) {
    let questions: [&dyn Fn() -> bool; 6] = [
        &|| game().solver().moves(state.clone()).is_ok(),
        &|| game().solver().line(state.clone()).is_ok(),
        &|| game().solver().explain(state.clone()).is_ok(),
        &|| game().solver().table(state.clone()).is_ok(),
        &|| game().solver().graph(state.clone()).is_ok(),
        &|| {
            game()
                .solver()
                .policy_iteration(state.clone(), None)
                .is_ok()
        },
    ];
    assert!(questions.iter().all(|ask| ask()));
}

macro_rules! games {
    ($($name:ident: $bytes:literal, $views:literal;)*) => {$(
        mod $name {
            use super::*;

            type Board = [u8; $bytes];

            game! {
                struct Plain;
                state: (n: usize, board: Board);
                moves: for k in 1..=2 => try (n - k, board);
            }
            game! {
                struct Endless;
                state: (n: usize, board: Board);
                moves: for k in 0..=1 => try (n - k, board);
                terminal: n == 0, forever => draw;
            }
            game! {
                struct Keyed;
                state: (n: usize, board: Board);
                moves: for k in 1..=2 => try (n - k, board);
                key: usize = n;
            }
            game! {
                struct Splitting;
                state: (n: usize, board: Board);
                moves: if n > 0 => split((n - 1, board), (0, board));
            }
            game! {
                struct Circular;
                state: (n: usize, board: Board);
                moves: ((n + 1) % 9, board);
            }

            fn at(n: usize) -> Box<(usize, Board)> {
                Box::new((n, [0; $bytes]))
            }

            #[test]
            fn no_question_overflows() {
                on_default_stack(|| assert_eq!(value(&Plain::new(), &at(60)), Outcome::Lose));
                on_default_stack(|| assert_eq!(value(&Endless::new(), &at(60)), Outcome::Draw));
                on_default_stack(|| assert_eq!(value(&Keyed::new(), &at(61)), Outcome::Win));
                on_default_stack(|| assert_eq!(value(&Splitting::new(), &at(61)), Nimber(1)));
                on_default_stack(|| assert_eq!(Circular::new().value_at(*at(0)).unwrap_err().kind(), ErrorKind::Cycle));
                if $views {
                    on_default_stack(|| views(Plain::new, &at(3)));
                    on_default_stack(|| views(Endless::new, &at(3)));
                    on_default_stack(|| views(Keyed::new, &at(3)));
                    on_default_stack(|| views(Splitting::new, &at(3)));
                }
            }
        }
    )*};
}

// The bytes of a board, and whether the questions about moves fit too.
games! {
    k16: 16_384, true;
    k32: 32_768, false;
}
