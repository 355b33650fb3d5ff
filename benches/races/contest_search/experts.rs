//! The recursions of `games.rs` as a contestant would type them: the same states and moves, with a map and early exit.

use super::games::{flipped, room, slid};
use rustc_hash::FxHashMap;

pub fn flip(&n: &usize) -> i64 {
    fn wins(row: String, memo: &mut FxHashMap<String, bool>) -> bool {
        if let Some(&won) = memo.get(&row) {
            return won;
        }
        let won =
            (1..row.len()).any(|at| &row[at - 1..=at] == "++" && !wins(flipped(&row, at), memo));
        memo.insert(row, won);
        won
    }
    (n - 3..=n).fold(0, |all, len| {
        2 * all + i64::from(wins("+".repeat(len), &mut FxHashMap::default()))
    })
}

pub fn reach(&top: &u32) -> i64 {
    fn wins(top: u32, used: u32, left: i32, memo: &mut FxHashMap<u32, bool>) -> bool {
        if left <= 0 {
            return false;
        }
        if let Some(&won) = memo.get(&used) {
            return won;
        }
        let won = (1..=top)
            .any(|k| used >> k & 1 == 0 && !wins(top, used | 1 << k, left - k as i32, memo));
        memo.insert(used, won);
        won
    }
    (0..8).fold(0, |all, step| {
        2 * all
            + i64::from(wins(
                top,
                0,
                (5 * top + 15 * step) as i32,
                &mut FxHashMap::default(),
            ))
    })
}

pub fn geography(maps: &[Vec<Vec<u8>>]) -> i64 {
    fn wins(roads: &[Vec<u8>], seen: u64, at: u8, memo: &mut FxHashMap<(u64, u8), bool>) -> bool {
        if let Some(&won) = memo.get(&(seen, at)) {
            return won;
        }
        let won = roads[at as usize]
            .iter()
            .any(|&to| seen >> to & 1 == 0 && !wins(roads, seen | 1 << to, to, memo));
        memo.insert((seen, at), won);
        won
    }
    maps.iter().fold(0, |all, roads| {
        let mut memo = FxHashMap::default();
        65 * all
            + (0..roads.len() as u8)
                .filter(|&at| wins(roads, 1 << at, at, &mut memo))
                .count() as i64
    })
}

/// A whole trick at a time, so that the map has only the positions with an empty table.
pub fn tricks(deals: &[(Vec<i32>, u32)]) -> i64 {
    fn lead(points: &[i32], mine: u32, theirs: u32, memo: &mut FxHashMap<(u32, u32), i32>) -> i32 {
        if mine == 0 {
            return 0;
        }
        if let Some(&value) = memo.get(&(mine, theirs)) {
            return value;
        }
        let mut best = i32::MIN;
        for a in (0..points.len()).filter(|a| mine >> a & 1 == 1) {
            let mut worst = i32::MAX;
            for b in (0..points.len()).filter(|b| theirs >> b & 1 == 1) {
                let (x, y, pot) = (mine ^ 1 << a, theirs ^ 1 << b, points[a] + points[b]);
                worst = worst.min(if a > b {
                    pot + lead(points, x, y, memo)
                } else {
                    -pot - lead(points, y, x, memo)
                });
            }
            best = best.max(worst);
        }
        memo.insert((mine, theirs), best);
        best
    }
    deals.iter().fold(0, |all, (points, hand)| {
        let rest = ((1 << points.len()) - 1) ^ hand;
        1000 * all + i64::from(lead(points, *hand, rest, &mut FxHashMap::default()))
    })
}

pub fn dollar(&n: &u8) -> i64 {
    fn grundy(coins: Vec<u8>, memo: &mut FxHashMap<Vec<u8>, u32>) -> u32 {
        if let Some(&value) = memo.get(&coins) {
            return value;
        }
        let mut seen = 0_u64;
        for i in 0..coins.len() {
            for by in 1..=room(&coins, i).min(4) {
                seen |= 1 << grundy(slid(&coins, i, by), memo);
            }
        }
        memo.insert(coins, seen.trailing_ones());
        seen.trailing_ones()
    }
    grundy(
        vec![n - 9, n - 7, n - 4, n - 3, n],
        &mut FxHashMap::default(),
    )
    .into()
}
