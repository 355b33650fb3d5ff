//! The rules of `search/games.rs` for the crate `minimax`: the same moves in the same order, and no heuristic.
//!
//! Each game has the options that solve it fastest. A table larger than the default of 1 MiB is slower on both.

pub use crate::search::experts::connect4 as connect5x5;

use crate::search::games::{has_four, has_line};
use minimax::{Evaluation, Evaluator, Game, IterativeOptions, IterativeSearch, Strategy, Winner};
use std::marker::PhantomData;

struct NoHeuristic<G>(PhantomData<G>);

impl<G: Game> Evaluator for NoHeuristic<G> {
    type G = G;

    fn evaluate(&self, _: &G::S) -> Evaluation {
        0
    }
}

/// The outcome of a game that lasts at most `plies` moves.
fn solve<G: Game<S: Clone, M: Eq>>(start: G::S, plies: u8, options: IterativeOptions) -> i64 {
    let mut search = IterativeSearch::new(NoHeuristic::<G>(PhantomData), options);
    search.set_max_depth(plies);
    search.choose_move(&start);
    search.root_value().signum().into()
}

/// The table takes its index from the low bits of a hash and its check from the high ones, so both must be mixed.
fn hash(key: u64) -> u64 {
    let product = u128::from(!key) * 0x9E37_79B9_7F4A_7C15;
    product as u64 ^ (product >> 64) as u64
}

struct Ttt;

impl Game for Ttt {
    type S = (u16, u16);
    type M = u8;

    fn generate_moves(state @ &(mine, theirs): &Self::S, moves: &mut Vec<u8>) -> Option<Winner> {
        let winner = Self::get_winner(state);
        if winner.is_none() {
            moves.extend((0..16).filter(|cell| (mine | theirs) >> cell & 1 == 0));
        }
        winner
    }

    fn apply(&mut (mine, theirs): &mut Self::S, cell: u8) -> Option<Self::S> {
        Some((theirs, mine | 1 << cell))
    }

    fn get_winner(&(mine, theirs): &Self::S) -> Option<Winner> {
        if has_line(theirs) {
            return Some(Winner::PlayerJustMoved);
        }
        (mine | theirs == u16::MAX).then_some(Winner::Draw)
    }

    fn zobrist_hash(&(mine, theirs): &Self::S) -> u64 {
        hash(u64::from(mine) << 16 | u64::from(theirs))
    }

    fn table_index(cell: u8) -> u16 {
        cell.into()
    }

    fn max_table_index() -> u16 {
        15
    }
}

pub fn ttt_minimax(_: &()) -> i64 {
    let options = IterativeOptions::new()
        .with_double_step_increment()
        .with_mtdf()
        .with_countermoves();
    solve::<Ttt>((0, 0), 16, options)
}

#[derive(Clone, Copy)]
struct Connect {
    mine: u64,
    all: u64,
    w: u32,
    h: u32,
}

impl Game for Connect {
    type S = Self;
    type M = u8;

    fn generate_moves(
        state @ &Self { all, w, h, .. }: &Self,
        moves: &mut Vec<u8>,
    ) -> Option<Winner> {
        let winner = Self::get_winner(state);
        if winner.is_none() {
            moves.extend(
                (0..w)
                    .filter(|col| all >> (col * (h + 1) + h - 1) & 1 == 0)
                    .map(|col| col as u8),
            );
        }
        winner
    }

    fn apply(&mut Self { mine, all, w, h }: &mut Self, col: u8) -> Option<Self> {
        Some(Self {
            mine: mine ^ all,
            all: all | (all + (1 << (u32::from(col) * (h + 1)))),
            w,
            h,
        })
    }

    fn get_winner(&Self { mine, all, w, h }: &Self) -> Option<Winner> {
        if has_four(mine ^ all, h) {
            return Some(Winner::PlayerJustMoved);
        }
        (all.count_ones() == w * h).then_some(Winner::Draw)
    }

    fn zobrist_hash(state: &Self) -> u64 {
        hash(state.mine + state.all)
    }

    fn table_index(col: u8) -> u16 {
        col.into()
    }

    fn max_table_index() -> u16 {
        8
    }
}

pub fn connect4_minimax(&(w, h): &(u32, u32)) -> i64 {
    let start = Connect {
        mine: 0,
        all: 0,
        w,
        h,
    };
    let options = IterativeOptions::new().with_double_step_increment();
    solve::<Connect>(start, (w * h) as u8, options)
}
