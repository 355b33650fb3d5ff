//! The recurrences of `games.rs` as a contestant would type them: the same states and moves, in flat arrays.

pub fn toll(xs: &[i64]) -> i64 {
    let n = xs.len();
    let mut sums = vec![0; n + 1];
    for i in 0..n {
        sums[i + 1] = sums[i] + xs[i];
    }
    let mut dp = vec![0_i64; n];
    for span in 1..n {
        for i in 0..n - span {
            let j = i + span;
            let left = sums[j + 1] - sums[i + 1] - xs[i].min(xs[i + 1]) - dp[i + 1];
            dp[i] = left.max(sums[j] - sums[i] - xs[j].min(xs[j - 1]) - dp[i]);
        }
    }
    dp[0]
}

pub fn pies(slices: &[i32]) -> i64 {
    let rest = |rest: i64, &slice: &i32| (i64::from(slice) - rest).max(rest - i64::from(slice));
    slices.iter().rev().fold(0, rest)
}

pub fn leaps((at, number): &(Vec<usize>, Vec<usize>)) -> i64 {
    let n = at.len();
    let mut wins = vec![false; n];
    for v in (0..n).rev() {
        let mut places = (at[v] % (v + 1)..n).step_by(v + 1);
        wins[v] = places.any(|to| number[to] > v && !wins[number[to]]);
    }
    wins.iter().filter(|&&wins| wins).count() as i64
}

pub fn lucky((digits, first_moves, modulus): &(Vec<usize>, Vec<bool>, usize)) -> i64 {
    let n = digits.len();
    let mut old: Vec<bool> = (0..*modulus)
        .map(|rest| (rest == 0) != first_moves[n - 1])
        .collect();
    let mut new = old.clone();
    for i in (0..n).rev() {
        let stays = i + 1 < n && first_moves[i + 1] == first_moves[i];
        for (rest, wins) in new.iter_mut().enumerate() {
            *wins = [0, digits[i]]
                .iter()
                .any(|d| old[(10 * rest + d) % modulus] == stays);
        }
        std::mem::swap(&mut old, &mut new);
    }
    old[0].into()
}

/// The parity of a cell tells whose turn it is.
pub fn tug(a: &[Vec<i32>]) -> i64 {
    let (h, w) = (a.len(), a[0].len());
    let mut dp = vec![0_i64; w];
    for r in (0..h).rev() {
        for c in (0..w).rev() {
            let down = (r + 1 < h).then(|| i64::from(a[r + 1][c]) + dp[c]);
            let right = (c + 1 < w).then(|| i64::from(a[r][c + 1]) + dp[c + 1]);
            dp[c] = match (down, right) {
                (Some(down), Some(right)) if (r + c) % 2 == 0 => down.max(right),
                (Some(down), Some(right)) => down.min(right),
                _ => down.or(right).unwrap_or(0),
            };
        }
    }
    dp[0]
}

pub fn pot((cards, cap): &(Vec<(usize, usize)>, usize)) -> i64 {
    let (mut old, mut new) = (vec![0_i32; cap + 1], vec![0_i32; cap + 1]);
    for &(a, b) in cards.iter().rev() {
        for pot in 0..=*cap {
            let mut best = -old[pot];
            for card in [a, b] {
                if pot + card <= *cap {
                    best = best.max(card as i32 - old[pot + card]);
                }
            }
            new[pot] = best;
        }
        std::mem::swap(&mut old, &mut new);
    }
    old[0].into()
}

pub fn knight(&n: &i32) -> i64 {
    let mut g = vec![0_u8; (n * n) as usize];
    for total in 0..2 * n - 1 {
        for x in (total - n + 1).max(0)..=total.min(n - 1) {
            let mut seen = 0_u8;
            for (dx, dy) in [(-2, 1), (-2, -1), (1, -2), (-1, -2)] {
                let (x, y) = (x + dx, total - x + dy);
                if (0..n).contains(&x) && (0..n).contains(&y) {
                    seen |= 1 << g[(x * n + y) as usize];
                }
            }
            g[(x * n + total - x) as usize] = seen.trailing_ones() as u8;
        }
    }
    g[(n * (n - 1)) as usize..]
        .iter()
        .map(|&g| i64::from(g))
        .sum()
}

pub fn borrow(&top: &usize) -> i64 {
    let most = |n: usize| {
        n.to_string()
            .bytes()
            .fold(1, |most, digit| most.max(usize::from(digit - b'0')))
    };
    let (most, w): (Vec<usize>, usize) = ((0..=top).map(most).collect(), top + 1);
    let mut dp = vec![0_i32; w * w];
    for a in 0..=top {
        for b in 0..=top {
            let firsts = (1..most[b].min(a) + 1).map(|k| k as i32 - dp[(a - k) * w + b]);
            let seconds = (1..most[a].min(b) + 1).map(|k| k as i32 - dp[a * w + b - k]);
            dp[a * w + b] = firsts.chain(seconds).max().unwrap_or(0);
        }
    }
    dp[w * w - 1].into()
}
