//! The games of `games.rs` as a strong contest programmer would solve them: safe Rust, flat arrays, no intrinsics.

fn sign(wins: bool) -> i64 {
    if wins { 1 } else { -1 }
}

/// Three values in registers.
pub fn stone3(xs: &[i32]) -> i64 {
    let (mut a, mut b, mut c, mut x1, mut x2) = (0_i64, 1 << 60, 1 << 60, 0, 0);
    for &x in xs.iter().rev() {
        let x = i64::from(x);
        (a, b, c) = ((x - a).max(x + x1 + (-b).max(x2 - c)), a, b);
        (x1, x2) = (x, x1);
    }
    a
}

/// Pushes from the losing heaps.
pub fn dp_k((takes, n): &(Vec<usize>, usize)) -> i64 {
    let mut wins = vec![false; n + 1 + takes.iter().max().unwrap()];
    for i in 0..=*n {
        if !wins[i] {
            for &k in takes {
                wins[i + k] = true;
            }
        }
    }
    sign(wins[*n])
}

/// A double loop. The takes are sorted and include 1.
pub fn take_score((takes, n): &(Vec<usize>, usize)) -> i64 {
    let mut dp = vec![0_i32; n + 1];
    for i in 1..=*n {
        let mut best = i32::MIN;
        for &k in takes {
            if k > i {
                break;
            }
            best = best.max(k as i32 - dp[i - k]);
        }
        dp[i] = best;
    }
    dp[*n].into()
}

/// The quadratic table, each cell from its neighbour. (The least winning take per heap would be near linear, and
/// Zeckendorf's theorem gives a closed form; neither is used, so that this stays a race of tables.)
pub fn fib_nim(&top: &usize) -> i64 {
    let start = |n: usize| n * (n + 1) / 2;
    let mut wins = vec![false; start(top + 1)];
    for n in 1..=top {
        let mut won = false;
        for k in 1..=n {
            won = won || !wins[start(n - k) + (2 * k).min(n - k)];
            wins[start(n) + k] = won;
        }
    }
    (2..=top)
        .filter(|&n| !wins[start(n) + n - 1])
        .sum::<usize>() as i64
}

/// Quadratic: each bound adds two moves to the bound before.
pub fn coins(xs: &[i32]) -> i64 {
    let n = xs.len();
    let w = n / 2 + 2;
    let mut rest = vec![0; n + 1];
    for r in 1..=n {
        rest[r] = rest[r - 1] + xs[n - r];
    }
    let mut dp = vec![0_i32; (n + 1) * w];
    for r in 1..=n {
        let mut best = i32::MIN;
        for last in 1..=r.div_ceil(2).min((n - r).max(1)) {
            for k in [2 * last - 1, (2 * last).min(r)] {
                best =
                    best.max(rest[r] - rest[r - k] - dp[(r - k) * w + k.min((r - k).div_ceil(2))]);
            }
            dp[r * w + last] = best;
        }
    }
    dp[n * w + 1].into()
}

/// One rolling row of "what entering this cell is worth".
pub fn grid(a: &[Vec<i8>]) -> i64 {
    let w = a[0].len();
    let mut enter = vec![i32::MIN; w];
    enter[w - 1] = 0;
    let mut value = 0;
    for row in a.iter().rev() {
        let mut right = i32::MIN;
        for (below, &cell) in enter.iter_mut().zip(row).rev() {
            value = right.max(*below);
            right = i32::from(cell) - value;
            *below = right;
        }
    }
    value.into()
}

/// One rolling row of "free and lost".
pub fn maze(free: &[Vec<bool>]) -> i64 {
    let mut good = vec![false; free[0].len()];
    let mut count = 0;
    for row in free.iter().rev() {
        let (mut right, mut diagonal) = (false, false);
        count = 0;
        for (below, &cell) in good.iter_mut().zip(row).rev() {
            let wins = right | diagonal | *below;
            count += i64::from(wins);
            (diagonal, right) = (*below, cell & !wins);
            *below = right;
        }
    }
    count
}

/// Three rolling diagonals, in a loop that vectorises.
pub fn ends2(xs: &[i32]) -> i64 {
    let n = xs.len();
    let two: Vec<i32> = xs.windows(2).map(|pair| pair[0] + pair[1]).collect();
    let (mut d2, mut d1, mut d0) = (vec![0; n + 1], xs.to_vec(), vec![0; n + 1]);
    for len in 2..=n {
        let m = n - len + 1;
        let (out, a0, a1, b0, b2) = (
            &mut d0[..m],
            &d1[..m],
            &d1[1..][..m],
            &d2[..m],
            &d2[2..][..m],
        );
        let (l1, r1, l2, r2) = (
            &xs[..m],
            &xs[len - 1..][..m],
            &two[..m],
            &two[len - 2..][..m],
        );
        for i in 0..m {
            out[i] = (l1[i] - a1[i])
                .max(r1[i] - a0[i])
                .max((l2[i] - b2[i]).max(r2[i] - b0[i]));
        }
        (d2, d1, d0) = (d1, d0, d2);
    }
    d1[0].into()
}

/// The table and its transpose in one square, so that the inner loop reads two rows.
pub fn cut(xs: &[i32]) -> i64 {
    let n = xs.len();
    let mut dp = vec![0_i32; n * n];
    for i in (0..n).rev() {
        for j in i + 2..n {
            let ends = xs[i] * xs[j];
            let parts = dp[i * n..][i + 1..j].iter().zip(&dp[j * n..][i + 1..j]);
            let best = parts
                .zip(&xs[i + 1..j])
                .fold(i32::MIN, |best, ((&l, &r), &x)| {
                    best.max(ends * x - l.min(r))
                });
            (dp[i * n + j], dp[j * n + i]) = (best, best);
        }
    }
    dp[n - 1].into()
}

/// A table, with a stamped mex.
pub fn intervals((spans, n): &(Vec<(usize, usize)>, usize)) -> i64 {
    let w = n + 1;
    let mut g = vec![0_u16; w * w];
    let mut seen = vec![usize::MAX; 2 * (spans.len() + 1).next_power_of_two()];
    for l in (0..w).rev() {
        let mut inside: Vec<_> = spans.iter().copied().filter(|&(a, _)| a >= l).collect();
        inside.sort_unstable_by_key(|&(_, b)| b);
        for r in l + 1..w {
            for &(a, b) in inside.iter().take_while(|&&(_, b)| b <= r) {
                seen[usize::from(g[l * w + a] ^ g[b * w + r])] = l * w + r;
            }
            g[l * w + r] = seen.iter().position(|&stamp| stamp != l * w + r).unwrap() as u16;
        }
    }
    g[*n].into()
}

/// One flag per line that holds a losing position.
pub fn piles3(&n: &usize) -> i64 {
    let m = n + 1;
    let (mut one, mut two, mut all) = (vec![false; m * m], vec![false; m * m], vec![false; m * m]);
    let mut total = 0;
    for x in 0..m {
        for y in x..m {
            if one[x * m + y] {
                continue;
            }
            for z in y..m {
                let (ones, twos) = (
                    [x * m + y, x * m + z, y * m + z],
                    [(y - x) * m + z, (z - y) * m + x, (z - x) * m + y],
                );
                let both = (y - x) * m + z - x;
                if all[both] || ones.iter().any(|&at| one[at]) || twos.iter().any(|&at| two[at]) {
                    continue;
                }
                total += x + y + z;
                ones.iter().for_each(|&at| one[at] = true);
                twos.iter().for_each(|&at| two[at] = true);
                all[both] = true;
                break;
            }
        }
    }
    total as i64
}

/// A sieve of linked lists gives each heap its divisors: O(n log n).
pub fn divisor(&n: &usize) -> i64 {
    let (mut head, mut link) = (vec![0_u32; 2 * n + 1], vec![0_u32; n + 1]);
    let mut dp = vec![0_i32; n + 1];
    head[2] = 1;
    for i in 2..=n {
        (link[i], head[2 * i]) = (head[2 * i], i as u32);
        let (mut d, mut best) = (head[i] as usize, i32::MIN);
        while d != 0 {
            best = best.max(d as i32 - dp[i - d]);
            let next = link[d];
            (link[d], head[i + d]) = (head[i + d], d as u32);
            d = next as usize;
        }
        dp[i] = best;
    }
    dp[n].into()
}

/// The double loop with a stamped mex.
pub fn split7(&n: &usize) -> i64 {
    let mut g = vec![0_u16; n + 1];
    let mut seen = vec![0_u32; 1 << 16];
    for i in 2..=n {
        for a in 1..=i / 2 {
            if a * (i - a) % 7 != 0 {
                seen[usize::from(g[a] ^ g[i - a - 1])] = i as u32;
            }
        }
        g[i] = seen.iter().position(|&stamp| stamp != i as u32).unwrap() as u16;
    }
    g[n].into()
}

/// Masks in order, over the set bits only.
pub fn draft(worth: &[Vec<i32>]) -> i64 {
    let n = worth.len();
    let mut dp = vec![0_i32; 1 << n];
    for left in 1..1_usize << n {
        let row = &worth[n - left.count_ones() as usize];
        let (mut rest, mut best) = (left, i32::MIN);
        while rest != 0 {
            let k = rest.trailing_zeros() as usize;
            best = best.max(row[k] - dp[left ^ 1 << k]);
            rest &= rest - 1;
        }
        dp[left] = best;
    }
    dp[(1 << n) - 1].into()
}

/// One row, updated in place.
pub fn tiny(rows: &[Vec<i32>]) -> i64 {
    let solve = |xs: &Vec<i32>| {
        let mut dp = xs.clone();
        for span in 1..xs.len() {
            for i in 0..xs.len() - span {
                dp[i] = (xs[i] - dp[i + 1]).max(xs[i + span] - dp[i]);
            }
        }
        i64::from(dp[0])
    };
    rows.iter().map(solve).sum()
}

/// One array.
pub fn every_n(&top: &usize) -> i64 {
    let mut wins = vec![false; top + 1];
    for n in 1..=top {
        wins[n] = !(wins[n - 1] & wins[n / 2] & wins[n / 3]);
    }
    wins.iter().filter(|&&won| won).count() as i64
}

/// A byte per set of edges, in order.
pub fn dots(sides: &[[u32; 2]]) -> i64 {
    let full = (1_u32 << sides.len()) - 1;
    let mut dp = vec![0_i8; full as usize + 1];
    for drawn in (0..full).rev() {
        let (mut rest, mut best) = (full ^ drawn, i8::MIN);
        while rest != 0 {
            let e = rest.trailing_zeros() as usize;
            let (next, [a, b]) = (drawn | 1 << e, sides[e]);
            let (made, after) = (
                i8::from(next & a == a) + i8::from(next & b == b),
                dp[next as usize],
            );
            best = best.max(if made > 0 { made + after } else { -after });
            rest &= rest - 1;
        }
        dp[drawn as usize] = best;
    }
    dp[0].into()
}
