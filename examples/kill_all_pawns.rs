//! Maximum Number of Moves to Kill All Pawns (LeetCode 3283): Alice and Bob take turns to send one knight to a pawn, by
//! a shortest way. Alice wants the knight to make many hops in all, and Bob few.
//!
//! Both care about the same number, so it is added up whoever moves:
//!
//! ```text
//! hops(at, left, alice) = max over p in left of distance(at, p) + hops(p, left without p, bob)
//! hops(at, left, bob)   = min over p in left of distance(at, p) + hops(p, left without p, alice)
//! ```

use std::collections::{HashMap, VecDeque};

type Square = (u8, u8);

gamedp::game! {
    /// A knight takes the pawns on a board of 50 by 50. Alice wants its way long, and Bob short.
    struct KillAllPawns(knight: (u8, u8), pawns: &[(u8, u8)]);
    players: max alice, min bob;
    let n = pawns.len();
    let hops: Vec<Vec<u32>> = pawns.iter().chain([&knight]).map(|&from| distances(from, pawns)).collect();
    state: (at, left: u32);
    start: (n, (1 << n) - 1);
    moves: capture for p in 0..n if left >> p & 1 == 1 => (p, left ^ (1 << p));
    gain: hops[at][p];
}

/// The hops from one square to each pawn. The list ends before a pawn that is off the board.
fn distances(from: Square, pawns: &[Square]) -> Vec<u32> {
    const JUMPS: [(i8, i8); 8] = [
        (1, 2),
        (2, 1),
        (2, -1),
        (1, -2),
        (-1, -2),
        (-2, -1),
        (-2, 1),
        (-1, 2),
    ];
    let on_board = |at: u8, by: i8| at.checked_add_signed(by).filter(|&to| to < 50);

    let mut hops = HashMap::from([(from, 0)]);
    let mut queue = VecDeque::from([(from, 0)]);
    while let Some(((x, y), count)) = queue.pop_front() {
        for to in JUMPS
            .iter()
            .filter_map(|&(dx, dy)| on_board(x, dx).zip(on_board(y, dy)))
        {
            hops.entry(to).or_insert_with(|| {
                queue.push_back((to, count + 1));
                count + 1
            });
        }
    }
    pawns
        .iter()
        .map_while(|pawn| hops.get(pawn).copied())
        .collect()
}

gamedp::cli!(KillAllPawns, knight = "0,2", pawns = "1 1; 2 2; 3 3");
