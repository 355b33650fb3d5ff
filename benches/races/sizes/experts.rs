//! The games of `games.rs` as a strong contest programmer would solve them: safe Rust, flat arrays, no intrinsics.

use super::games::Shop;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

pub use bags as bags_by_len;

/// Rows by length, and the minimum of each window from the prefixes and suffixes of blocks.
pub fn bags((x, a, b, c, d): &Shop) -> i64 {
    let n = x.len();
    let mut prefix = vec![0; n + 1];
    for i in 0..n {
        prefix[i + 1] = prefix[i] + x[i];
    }

    // A cell is the value of an interval plus its sum: what it costs to leave it to the opponent.
    let mut rows = vec![vec![0_i64; n + 1]];
    let (mut rising, mut falling) = (vec![0; n + 1], vec![0; n + 1]);
    for len in 1..=n {
        let mut row: Vec<i64> = rows[len - 1].windows(2).map(|w| w[0].min(w[1])).collect();
        for (fee, most) in [(*a, *b), (*c, *d)] {
            let k = most.min(len);
            let blocks = rows[len - k].chunks(k + 1);
            for ((block, rising), falling) in blocks
                .zip(rising.chunks_mut(k + 1))
                .zip(falling.chunks_mut(k + 1))
            {
                let (mut front, mut back) = (i64::MAX, i64::MAX);
                for (i, j) in (0..block.len()).zip((0..block.len()).rev()) {
                    (front, back) = (front.min(block[i]), back.min(block[j]));
                    (rising[i], falling[j]) = (front, back);
                }
            }
            for ((cost, &back), &front) in row.iter_mut().zip(&falling).zip(&rising[k..]) {
                *cost = (fee + back.min(front)).min(*cost);
            }
        }
        for ((cost, low), high) in row.iter_mut().zip(&prefix).zip(&prefix[len..]) {
            *cost = 2 * (high - low) - *cost;
        }
        rows.push(row);
    }
    rows[n][0] - prefix[n]
}

/// A tree of minima over the last bowl, counted from 1, that had each value.
pub fn bowls(reach: &[usize]) -> i64 {
    let leaves = reach.len().next_power_of_two();
    let mut tree = vec![0_u32; 2 * leaves];
    let mut mex = 0;
    for (i, &back) in reach.iter().enumerate() {
        let mut node = 1;
        while node < leaves {
            node = 2 * node + usize::from(tree[2 * node] as usize > i - back);
        }
        mex = node - leaves;

        let mut least = i as u32 + 1;
        while node > 0 && tree[node] != least {
            tree[node] = least;
            least = least.min(tree[node ^ 1]);
            node /= 2;
        }
    }
    mex as i64
}

/// Both ends of the window only advance: a count of each value in it, and a heap of the values that have left.
pub fn half(&top: &usize) -> i64 {
    let (mut nimber, mut count) = (vec![0_u32; top + 1], vec![0_u32; top + 1]);
    let mut missing = BinaryHeap::new();
    let mut unused = 1;
    for n in 1..=top {
        count[nimber[n - 1] as usize] += 1;
        if n % 2 == 1 {
            let old = nimber[n / 2];
            count[old as usize] -= 1;
            if count[old as usize] == 0 {
                missing.push(Reverse(old));
            }
        }
        nimber[n] = missing.pop().map_or(unused, |Reverse(least)| least);
        unused = unused.max(nimber[n] + 1);
    }
    nimber[top].into()
}

/// Sorted positions only, with a flag for each line that holds a loss.
pub fn three_piles(&n: &usize) -> i64 {
    let width = n + 1;
    let [mut one, mut two, mut three] = [(); 3].map(|()| vec![false; width * width]);
    let mut total = 0;
    for a in 0..=n {
        for b in a..=n {
            if one[a * width + b] {
                continue;
            }
            for c in b..=n {
                let ones = [a * width + b, a * width + c, b * width + c];
                let twos = [
                    (b - a) * width + c,
                    (c - a) * width + b,
                    (c - b) * width + a,
                ];
                let all = (b - a) * width + c - a;
                if ones.iter().any(|&at| one[at]) || twos.iter().any(|&at| two[at]) || three[all] {
                    continue;
                }

                for (single, pair) in ones.into_iter().zip(twos) {
                    (one[single], two[pair]) = (true, true);
                }
                three[all] = true;
                total += a + b + c;
                break;
            }
        }
    }
    total as i64
}
