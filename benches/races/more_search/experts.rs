//! The games of `games.rs` as a strong contest programmer would solve them: safe Rust, flat arrays, no intrinsics.

use super::games::{bits, legal, place};
use rustc_hash::FxHashMap;

/// Null-window search over a map, with forced blocks, and the cells of the most promising squares first.
pub fn corners((squares, boards): &(Vec<u32>, Vec<(u32, u32)>)) -> i64 {
    /// Whether the mover wins, or if `draw_will_do`, does not lose.
    fn reaches(
        mine: u32,
        theirs: u32,
        draw_will_do: bool,
        squares: &[u32],
        table: &mut FxHashMap<(u32, u32), bool>,
    ) -> bool {
        if let Some(&reached) = table.get(&(mine, theirs)) {
            return reached;
        }
        let (mut weights, mut useful, mut forced) = ([0_i32; 32], 0, 0_u32);
        let (mut can_win, mut can_lose) = (false, false);
        for &square in squares {
            let (open_to_me, open_to_them) = (square & theirs == 0, square & mine == 0);
            if !open_to_me && !open_to_them {
                continue;
            }
            let free = square & !(mine | theirs);
            let missing = free.count_ones();
            if missing == 1 {
                if open_to_me {
                    return true;
                }
                forced |= free;
            }
            can_win |= open_to_me;
            can_lose |= open_to_them;
            useful |= free;
            bits(free.into()).for_each(|cell| weights[cell as usize] += 16 >> missing);
        }
        if forced.count_ones() > 1 {
            return false;
        }
        if !(if draw_will_do { can_lose } else { can_win }) {
            return draw_will_do;
        }

        let (mut moves, mut count) = ([0; 25], 0);
        for cell in bits(if forced != 0 { forced } else { useful }.into()) {
            moves[count] = cell;
            count += 1;
        }
        moves[..count].sort_unstable_by_key(|&cell| -weights[cell as usize]);
        let reached = moves[..count]
            .iter()
            .any(|cell| !reaches(theirs, mine | 1 << cell, !draw_will_do, squares, table));
        table.insert((mine, theirs), reached);
        reached
    }
    boards.iter().fold(0, |all, &(mine, theirs)| {
        let test = |draw_will_do| {
            reaches(
                mine,
                theirs,
                draw_will_do,
                squares,
                &mut FxHashMap::default(),
            )
        };
        3 * all
            + if test(false) {
                2
            } else {
                i64::from(test(true))
            }
    })
}

/// Principal variation search with the fewest replies first, and a map of bounds away from the leaves.
pub fn othello(boards: &[(u64, u64)]) -> i64 {
    /// With so few empty cells, ordering and the map cost more than they save.
    const SHALLOW: u32 = 4;
    const CORNERS: u64 = 0x8100_0000_0000_0081;

    fn go(
        mine: u64,
        theirs: u64,
        mut alpha: i8,
        mut beta: i8,
        table: &mut FxHashMap<(u64, u64), (i8, i8)>,
    ) -> i8 {
        let empty = (mine | theirs).count_zeros();
        let cells = if empty == 0 { 0 } else { legal(mine, theirs) };
        if cells == 0 {
            return if empty == 0 || legal(theirs, mine) == 0 {
                mine.count_ones() as i8 - theirs.count_ones() as i8
            } else {
                -go(theirs, mine, -beta, -alpha, table)
            };
        }
        let mut best = -64;
        if empty <= SHALLOW {
            for cell in bits(cells) {
                let (a, b) = place(mine, theirs, cell);
                best = best.max(-go(a, b, -beta, -alpha.max(best), table));
                if best >= beta {
                    break;
                }
            }
            return best;
        }

        let (low, high) = table.get(&(mine, theirs)).copied().unwrap_or((-64, 64));
        if low >= beta || low == high {
            return low;
        }
        if high <= alpha {
            return high;
        }
        (alpha, beta) = (alpha.max(low), beta.min(high));

        let (mut moves, mut count) = ([(0, 0, 0); 34], 0);
        for cell in bits(cells) {
            let (a, b) = place(mine, theirs, cell);
            let replies = legal(a, b);
            moves[count] = (
                replies.count_ones() + (replies & CORNERS).count_ones(),
                a,
                b,
            );
            count += 1;
        }
        moves[..count].sort_unstable_by_key(|&(replies, ..)| replies);
        for (rank, &(_, a, b)) in moves[..count].iter().enumerate() {
            let floor = alpha.max(best);
            let ceiling = if rank == 0 { beta } else { floor + 1 };
            let mut value = -go(a, b, -ceiling, -floor, table);
            if (ceiling..beta).contains(&value) {
                value = -go(a, b, -beta, -value, table);
            }
            best = best.max(value);
            if best >= beta {
                break;
            }
        }
        table.insert(
            (mine, theirs),
            (
                if best > alpha { best } else { low },
                if best < beta { best } else { high },
            ),
        );
        best
    }
    boards.iter().fold(0, |all, &(mine, theirs)| {
        129 * all + i64::from(go(mine, theirs, -64, 64, &mut FxHashMap::default()))
    })
}

/// Search on bitboards with a map, with the fewest replies first. No symmetry and no sums, as in the game.
pub fn clobber(&(w, h): &(usize, usize)) -> i64 {
    fn wins(mine: u64, theirs: u64, row: u32, table: &mut FxHashMap<(u64, u64), bool>) -> bool {
        if let Some(&won) = table.get(&(mine, theirs)) {
            return won;
        }
        let turns = [1, row, 63, 64 - row];
        let (mut moves, mut count) = ([(0_u8, 0_u8, 0_u8); 112], 0);
        for turn in turns {
            for to in bits(mine.rotate_left(turn) & theirs) {
                let from = (to + 64 - turn) % 64;
                let (a, b) = (theirs ^ 1 << to, mine ^ 1 << from ^ 1 << to);
                let replies: u32 = turns
                    .iter()
                    .map(|&turn| (a.rotate_left(turn) & b).count_ones())
                    .sum();
                if replies == 0 {
                    return true;
                }
                moves[count] = (replies as u8, from as u8, to as u8);
                count += 1;
            }
        }
        moves[..count].sort_unstable_by_key(|&(replies, ..)| replies);
        let won = moves[..count]
            .iter()
            .any(|&(_, from, to)| !wins(theirs ^ 1 << to, mine ^ 1 << from ^ 1 << to, row, table));
        table.insert((mine, theirs), won);
        won
    }
    let stones = |colour| {
        (0..w * h)
            .filter(|at| (at / w + at % w) % 2 == colour)
            .map(|at| 1 << (at + at / w))
            .sum()
    };
    if wins(
        stones(0),
        stones(1),
        w as u32 + 1,
        &mut FxHashMap::default(),
    ) {
        1
    } else {
        -1
    }
}

/// A queue from the mates, with counts of Black's moves. Arcs are never stored: the moves are played backward.
pub fn rook_ending(&n: &i8) -> i64 {
    let n = n as usize;
    let cells = n * n;
    let id = |king: usize, rook: usize, lone: usize| (king * cells + rook) * cells + lone;
    let mut near = vec![false; cells * cells];
    let mut around = vec![Vec::new(); cells];
    let mut rays = vec![[const { Vec::new() }; 4]; cells];
    for at in 0..cells {
        let (x, y) = (at % n, at / n);
        for to in (0..cells).filter(|to| x.abs_diff(to % n) <= 1 && y.abs_diff(to / n) <= 1) {
            near[at * cells + to] = true;
            around[at].extend((to != at).then_some(to));
        }
        rays[at] = [
            (at - x..at).rev().collect(),
            (at + 1..at - x + n).collect(),
            (0..y).rev().map(|y| y * n + x).collect(),
            (y + 1..n).map(|y| y * n + x).collect(),
        ];
    }

    // `settled` is for White to move: won already, or illegal.
    let (mut hopes, mut settled) = (vec![0_u8; cells.pow(3)], vec![true; cells.pow(3)]);
    let mut queue: Vec<[u16; 3]> = Vec::new();
    for king in 0..cells {
        for rook in (0..cells).filter(|&rook| rook != king) {
            let unsafe_cells = &mut settled[id(king, rook, 0)..][..cells];
            unsafe_cells.copy_from_slice(&near[king * cells..][..cells]);
            for ray in &rays[rook] {
                ray.iter()
                    .take_while(|&&to| to != king)
                    .for_each(|&to| unsafe_cells[to] = true);
            }
            for lone in (0..cells).filter(|&lone| lone != rook && !near[king * cells + lone]) {
                let moves = around[lone].iter().filter(|&&to| !unsafe_cells[to]).count();
                hopes[id(king, rook, lone)] = moves as u8;
                if moves == 0 && unsafe_cells[lone] {
                    queue.push([king, rook, lone].map(|at| at as u16));
                }
            }
        }
    }

    let mut lost = 0;
    while let Some(position) = queue.pop() {
        lost += 1;
        let [king, rook, lone] = position.map(usize::from);
        let mut win = |king: usize, rook: usize| {
            if !std::mem::replace(&mut settled[id(king, rook, lone)], true) {
                for &from in &around[lone] {
                    let left = &mut hopes[id(king, rook, from)];
                    if *left == 1 {
                        queue.push([king, rook, from].map(|at| at as u16));
                    }
                    *left = left.saturating_sub(1);
                }
            }
        };
        around[king].iter().for_each(|&from| win(from, rook));
        for ray in &rays[rook] {
            ray.iter()
                .take_while(|&&from| from != king && from != lone)
                .for_each(|&from| win(king, from));
        }
    }
    lost
}

/// Every set of four cells in the order of its rank. Long games that keep transposing leave little to prune.
pub fn runners(track: &[i32]) -> i64 {
    let rank =
        |[a, b, c, d]: [usize; 4], ways: &[[usize; 3]]| a + ways[b][0] + ways[c][1] + ways[d][2];
    let n = track.len();
    // The number of ways to choose 2, 3 and 4 of that many cells.
    let mut ways = vec![[0; 3]; n + 1];
    for at in 0..n {
        let [two, three, four] = ways[at];
        ways[at + 1] = [two + at, three + two, four + three];
    }

    let mut values: Vec<i32> = Vec::with_capacity(ways[n][2]);
    for d in 3..n {
        for c in 2..d {
            for b in 1..c {
                for a in 0..b {
                    let cells = [a, b, c, d];
                    let mut best = i32::MIN;
                    for runner in 0..4 {
                        let (mut next, mut slot) = (cells, runner);
                        for to in (cells[runner].saturating_sub(3)..cells[runner]).rev() {
                            if slot > 0 && next[slot - 1] == to {
                                next[slot] = to;
                                slot -= 1;
                            } else {
                                next[slot] = to;
                                best = best.max(track[to] - values[rank(next, &ways)]);
                            }
                        }
                    }
                    values.push(if best == i32::MIN { 0 } else { best });
                }
            }
        }
    }
    values[values.len() - 1].into()
}
