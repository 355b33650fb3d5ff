//! The games of `games.rs` as a strong contest programmer would solve them: safe Rust, flat arrays, no intrinsics.

use rustc_hash::FxHashMap;

fn sign(wins: bool) -> i64 {
    if wins { 1 } else { -1 }
}

/// Recursion with a hash map.
pub fn divide((by, n): &(Vec<u64>, u64)) -> i64 {
    fn go(n: u64, by: &[u64], memo: &mut FxHashMap<u64, i32>) -> i32 {
        if n == 0 {
            return 0;
        }
        if let Some(&value) = memo.get(&n) {
            return value;
        }
        let value = by
            .iter()
            .map(|&k| (n % k) as i32 - go(n / k, by, memo))
            .max()
            .unwrap();
        memo.insert(n, value);
        value
    }
    go(*n, by, &mut FxHashMap::default()).into()
}

/// Recursion over a byte per mask, with each card's partners as a mask.
pub fn pairs(deals: &[Vec<(u32, u32)>]) -> i64 {
    fn wins(left: u32, partners: &[u32], memo: &mut [u8]) -> bool {
        if memo[left as usize] != 0 {
            return memo[left as usize] == 2;
        }
        let mut firsts = left;
        while firsts != 0 {
            let i = firsts.trailing_zeros();
            firsts &= firsts - 1;
            let mut seconds = partners[i as usize] & left;
            while seconds != 0 {
                if !wins(
                    left ^ 1 << i ^ (seconds & seconds.wrapping_neg()),
                    partners,
                    memo,
                ) {
                    memo[left as usize] = 2;
                    return true;
                }
                seconds &= seconds - 1;
            }
        }
        memo[left as usize] = 1;
        false
    }
    deals.iter().fold(0, |bits, cards| {
        let n = cards.len();
        let partners: Vec<u32> = (0..n)
            .map(|i| {
                (0..i)
                    .filter(|&j| cards[i].0 == cards[j].0 || cards[i].1 == cards[j].1)
                    .map(|j| 1 << j)
                    .sum()
            })
            .collect();
        2 * bits + i64::from(wins((1 << n) - 1, &partners, &mut vec![0; 1 << n]))
    })
}

/// Recursion with a byte per node. No node has 64 arcs.
pub fn dag(next: &[Vec<usize>]) -> i64 {
    fn go(at: usize, next: &[Vec<usize>], g: &mut [u8]) -> u8 {
        if g[at] == u8::MAX {
            g[at] = next[at]
                .iter()
                .fold(0_u64, |seen, &to| seen | 1 << go(to, next, g))
                .trailing_ones() as u8;
        }
        g[at]
    }
    let mut g = vec![u8::MAX; next.len()];
    (0..next.len())
        .map(|at| i64::from(go(at, next, &mut g)))
        .sum()
}

/// A queue with degree counts. Arcs are never stored: the graph is its own reverse.
pub fn cat_mouse(graphs: &[Vec<Vec<usize>>]) -> i64 {
    graphs.iter().fold(0, |all, graph| {
        let n = graph.len();
        let id = |mouse: usize, cat: usize, cat_turn: usize| (mouse * n + cat) * 2 + cat_turn;
        let (mut value, mut hopes) = (vec![0_i8; 2 * n * n], vec![0_u16; 2 * n * n]);
        let mut queue: Vec<(u16, u16, u8)> = Vec::new();
        for cat in 1..n {
            let moves = graph[cat].iter().filter(|&&to| to != 0).count() as u16;
            for mouse in 0..n {
                (hopes[id(mouse, cat, 0)], hopes[id(mouse, cat, 1)]) =
                    (graph[mouse].len() as u16, moves);
            }
            for (mouse, turn, result) in [(0, 0, 1), (0, 1, -1), (cat, 0, -1), (cat, 1, 1)] {
                value[id(mouse, cat, turn)] = result;
                queue.push((mouse as u16, cat as u16, turn as u8));
            }
        }
        while let Some((mouse, cat, turn)) = queue.pop() {
            let (mouse, cat, turn) = (usize::from(mouse), usize::from(cat), usize::from(turn));
            let result = value[id(mouse, cat, turn)];
            for &from in &graph[if turn == 1 { mouse } else { cat }] {
                let (mouse, cat) = if turn == 1 {
                    (from, cat)
                } else {
                    (mouse, from)
                };
                let before = id(mouse, cat, 1 - turn);
                if cat != 0 && value[before] == 0 {
                    hopes[before] -= 1;
                    if result < 0 || hopes[before] == 0 {
                        value[before] = -result;
                        queue.push((mouse as u16, cat as u16, 1 - turn as u8));
                    }
                }
            }
        }
        3 * all + i64::from(value[id(1, 2, 0)])
    })
}

/// A queue over reversed arcs, in flat lists.
pub fn shiritori(cases: &[Vec<(usize, usize)>]) -> i64 {
    const N: usize = 52 * 52 * 52;
    let mut total = 0;
    for words in cases {
        let (mut head, mut link, mut hopes) = (
            vec![u32::MAX; N],
            Vec::with_capacity(words.len()),
            vec![0_u32; N],
        );
        for &(from, to) in words {
            hopes[from] += 1;
            link.push((from as u32, head[to]));
            head[to] = link.len() as u32 - 1;
        }
        let mut value: Vec<i8> = hopes.iter().map(|&count| -i8::from(count == 0)).collect();
        let mut queue: Vec<u32> = (0..N as u32)
            .filter(|&at| hopes[at as usize] == 0)
            .collect();
        let mut done = 0;
        while let Some(&at) = queue.get(done) {
            done += 1;
            let (result, mut arc) = (value[at as usize], head[at as usize]);
            while let Some(&(from, next)) = link.get(arc as usize) {
                arc = next;
                if value[from as usize] == 0 {
                    hopes[from as usize] -= 1;
                    if result < 0 || hopes[from as usize] == 0 {
                        value[from as usize] = -result;
                        queue.push(from);
                    }
                }
            }
        }
        total += words
            .iter()
            .map(|&(_, to)| [1, 0, 1_000_003][(value[to] + 1) as usize])
            .sum::<i64>();
    }
    total
}

/// Alpha-beta over a map of bounds. No symmetry and no move ordering.
pub fn ttt(_: &()) -> i64 {
    const LINES: [u16; 10] = [
        0xF, 0xF0, 0xF00, 0xF000, 0x1111, 0x2222, 0x4444, 0x8888, 0x8421, 0x1248,
    ];
    fn go(
        mine: u16,
        theirs: u16,
        mut alpha: i8,
        mut beta: i8,
        table: &mut FxHashMap<u32, (i8, i8)>,
    ) -> i8 {
        if LINES.iter().any(|&line| theirs & line == line) {
            return -1;
        }
        let mut free = !(mine | theirs);
        if free == 0 {
            return 0;
        }
        let key = u32::from(mine) << 16 | u32::from(theirs);
        let (low, high) = table.get(&key).copied().unwrap_or((-1, 1));
        if low >= beta || low == high {
            return low;
        }
        if high <= alpha {
            return high;
        }
        (alpha, beta) = (alpha.max(low), beta.min(high));
        let mut best = -1;
        while free != 0 && best < beta {
            best = best.max(-go(
                theirs,
                mine | free & free.wrapping_neg(),
                -beta,
                -alpha.max(best),
                table,
            ));
            free &= free - 1;
        }
        table.insert(
            key,
            (
                if best > alpha { best } else { low },
                if best < beta { best } else { high },
            ),
        );
        best
    }
    go(0, 0, -1, 1, &mut FxHashMap::default()).into()
}

/// Alpha-beta over a map of bounds, centre columns first, taking a win at once.
pub fn connect4(&(w, h): &(u32, u32)) -> i64 {
    struct Search {
        h: u32,
        columns: Vec<(u64, u64)>,
        table: FxHashMap<u64, (i8, i8)>,
    }
    impl Search {
        fn four(&self, discs: u64) -> bool {
            [1, self.h, self.h + 1, self.h + 2].iter().any(|&step| {
                let two = discs & discs >> step;
                two & two >> (2 * step) != 0
            })
        }
        fn go(&mut self, mine: u64, all: u64, left: u32, mut alpha: i8, mut beta: i8) -> i8 {
            if left == 0 {
                return 0;
            }
            let (low, high) = self.table.get(&(mine + all)).copied().unwrap_or((-1, 1));
            if low >= beta || low == high {
                return low;
            }
            if high <= alpha {
                return high;
            }
            if self
                .columns
                .iter()
                .any(|&(bottom, column)| self.four(mine | (all + bottom) & column))
            {
                return 1;
            }
            (alpha, beta) = (alpha.max(low), beta.min(high));
            let mut best = -1;
            for at in 0..self.columns.len() {
                let disc = (all + self.columns[at].0) & self.columns[at].1;
                if disc != 0 && best < beta {
                    best = best.max(-self.go(
                        mine ^ all,
                        all | disc,
                        left - 1,
                        -beta,
                        -alpha.max(best),
                    ));
                }
            }
            self.table.insert(
                mine + all,
                (
                    if best > alpha { best } else { low },
                    if best < beta { best } else { high },
                ),
            );
            best
        }
    }
    let mut order: Vec<u32> = (0..w).collect();
    order.sort_by_key(|&col| (2 * col).abs_diff(w - 1));
    let columns = order
        .iter()
        .map(|&col| (1 << (col * (h + 1)), ((1 << h) - 1) << (col * (h + 1))))
        .collect();
    Search {
        h,
        columns,
        table: FxHashMap::default(),
    }
    .go(0, 0, w * h, -1, 1)
    .into()
}

fn board(w: u32, h: u32) -> u64 {
    (0..h).map(|row| ((1 << w) - 1) << (8 * row)).sum()
}

/// Search with a map, trying first the moves that leave the best balance of mobility.
pub fn domineering(&(w, h): &(u32, u32)) -> i64 {
    fn wins(free: u64, step: u32, table: &mut FxHashMap<u64, bool>) -> bool {
        let mut spots = free & free >> step;
        if spots == 0 {
            return false;
        }
        // The number of free cells gives the turn.
        if let Some(&won) = table.get(&free) {
            return won;
        }
        let (mut moves, mut count) = ([(0, 0); 48], 0);
        while spots != 0 {
            let spot = spots & spots.wrapping_neg();
            let next = free ^ spot ^ spot << step;
            moves[count] = (
                (next & next >> (9 - step)).count_ones() as i32
                    - (next & next >> step).count_ones() as i32,
                next,
            );
            count += 1;
            spots ^= spot;
        }
        moves[..count].sort_unstable_by_key(|&(score, _)| score);
        let won = moves[..count]
            .iter()
            .any(|&(_, next)| !wins(next, 9 - step, table));
        table.insert(free, won);
        won
    }
    sign(wins(board(w, h), 8, &mut FxHashMap::default()))
}

/// MTD(f) over a map of bounds, with extra turns and captures first.
pub fn kalah(&seeds: &u8) -> i64 {
    fn sow(mut pits: [u8; 8], pit: usize) -> ([u8; 8], i32, bool) {
        let (mut at, mut stored) = (pit, 0);
        for _ in 0..std::mem::take(&mut pits[pit]) {
            at = (at + 1) % 9;
            match at {
                0..4 => pits[at] += 1,
                4 => stored += 1,
                _ => pits[at - 1] += 1,
            }
        }
        if at < 4 && pits[at] == 1 && pits[7 - at] > 0 {
            stored += std::mem::take(&mut pits[at]) + std::mem::take(&mut pits[7 - at]);
        }
        if at != 4 {
            pits.rotate_left(4);
        }
        (pits, stored.into(), at == 4)
    }
    /// A lower bound that is at least `goal`, or an upper bound below it.
    fn test(pits: [u8; 8], goal: i32, table: &mut FxHashMap<u64, (i8, i8)>) -> i32 {
        let [mine, theirs] = [&pits[..4], &pits[4..]].map(|side| side.iter().sum::<u8>() as i8);
        if mine == 0 || theirs == 0 {
            return (mine - theirs).into();
        }
        let key = u64::from_le_bytes(pits);
        let (low, high) = table
            .get(&key)
            .copied()
            .unwrap_or((-mine - theirs, mine + theirs));
        if i32::from(low) >= goal {
            return low.into();
        }
        if i32::from(high) < goal {
            return high.into();
        }
        let (mut moves, mut count) = ([([0; 8], 0, false); 4], 0);
        for pit in (0..4).rev().filter(|&pit| pits[pit] > 0) {
            moves[count] = sow(pits, pit);
            count += 1;
        }
        moves[..count].sort_by_key(|&(_, stored, extra)| (!extra, -stored));
        let mut best = i32::MIN;
        for &(next, stored, extra) in &moves[..count] {
            best = best.max(if extra {
                stored + test(next, goal - stored, table)
            } else {
                stored - test(next, stored - goal + 1, table)
            });
            if best >= goal {
                break;
            }
        }
        table.insert(
            key,
            if best >= goal {
                (best as i8, high)
            } else {
                (low, best as i8)
            },
        );
        best
    }
    let (mut low, mut high, mut guess, mut table) = (-127, 127, 0, FxHashMap::default());
    while low < high {
        let goal = guess.max(low + 1);
        guess = test([seeds; 8], goal, &mut table);
        if guess >= goal {
            low = guess
        } else {
            high = guess
        }
    }
    low.into()
}

/// Recursion on connected regions, moved to the corner, with a hash map. No symmetry, as in the game.
pub fn cram(&(w, h): &(u32, u32)) -> i64 {
    fn sum(mut free: u64, table: &mut FxHashMap<u64, u8>) -> u8 {
        let mut total = 0;
        while free != 0 {
            let mut region = free & free.wrapping_neg();
            loop {
                let grown = (region | region << 1 | region >> 1 | region << 8 | region >> 8) & free;
                if grown == region {
                    break;
                }
                region = grown;
            }
            free ^= region;
            if region & (region - 1) != 0 {
                let columns = region.to_le_bytes().iter().fold(0, |all, row| all | row);
                total ^= nimber(
                    region >> (region.trailing_zeros() / 8 * 8 + columns.trailing_zeros()),
                    table,
                );
            }
        }
        total
    }
    fn nimber(free: u64, table: &mut FxHashMap<u64, u8>) -> u8 {
        if let Some(&value) = table.get(&free) {
            return value;
        }
        let mut seen = 0_u64;
        for step in [1, 8] {
            let mut spots = free & free >> step;
            while spots != 0 {
                let spot = spots & spots.wrapping_neg();
                seen |= 1 << sum(free ^ spot ^ spot << step, table);
                spots ^= spot;
            }
        }
        table.insert(free, seen.trailing_ones() as u8);
        seen.trailing_ones() as u8
    }
    nimber(board(w, h), &mut FxHashMap::default()).into()
}
