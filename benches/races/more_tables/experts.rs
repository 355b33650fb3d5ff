//! The games of `games.rs` as a strong contest programmer would solve them: safe Rust, flat arrays, no intrinsics.

use super::games::{LETTERS, Towns};

/// Each player's last values in registers.
pub fn uneven(xs: &[i32]) -> i64 {
    // Going past the end leaves the opponent a value that rules the move out.
    const PAST: i64 = 1 << 60;
    let (mut alice, mut bob) = ([0, PAST, PAST], [0, PAST]);
    let (mut x1, mut x2) = (0, 0);
    for &x in xs.iter().rev() {
        let x = i64::from(x);
        let hers = x + (-bob[0]).max(x1 - bob[1]);
        let his = x + (-alice[0]).max(x1 + x2 - alice[2]);
        (alice, bob) = ([hers, alice[0], alice[1]], [his, bob[0]]);
        (x1, x2) = (x, x1);
    }
    alice[0]
}

/// Two rows by length. The length tells whose turn it is.
pub fn tastes((a, b): &(Vec<i32>, Vec<i32>)) -> i64 {
    let n = a.len();
    let (mut old, mut new) = (vec![0_i32; n + 1], vec![0_i32; n + 1]);
    for len in 1..=n {
        let xs = [a, b][(n - len) % 2];
        let m = n - len + 1;
        let (out, before, after) = (&mut new[..m], &old[..m], &old[1..=m]);
        let (left, right) = (&xs[..m], &xs[len - 1..][..m]);
        for i in 0..m {
            out[i] = (left[i] - after[i]).max(right[i] - before[i]);
        }
        std::mem::swap(&mut old, &mut new);
    }
    old[0].into()
}

/// Two planes by the number of items left, so that no cell of a row waits for another.
pub fn stacks3([a, b, c]: &[Vec<i32>; 3]) -> i64 {
    // A stack that is empty offers a gain that rules the move out.
    let padded = |xs: &[i32]| [&[-1 << 30], xs].concat();
    let (a, b, mut c) = (padded(a), padded(b), padded(c));
    c.reverse();
    let (last_a, last_b, last_c) = (a.len() - 1, b.len() - 1, c.len() - 1);
    let width = b.len() + 1;
    let mut old = vec![0_i32; (a.len() + 1) * width];
    let mut new = old.clone();
    for total in 1..=last_a + last_b + last_c {
        for i in total.saturating_sub(last_b + last_c)..=last_a.min(total) {
            let low = (total - i).saturating_sub(last_c);
            let m = last_b.min(total - i) + 1 - low;
            let at = (i + 1) * width + low + 1;
            let (out, top) = (&mut new[at..][..m], a[i]);
            let (first, second, third) = (
                &old[at - width..][..m],
                &old[at - 1..][..m],
                &old[at..][..m],
            );
            let (b, c) = (&b[low..][..m], &c[last_c + i + low - total..][..m]);
            for j in 0..m {
                out[j] = (top - first[j]).max(b[j] - second[j]).max(c[j] - third[j]);
            }
        }
        std::mem::swap(&mut old, &mut new);
    }
    old[old.len() - 1].into()
}

/// Few masks are reachable, and the mask of a chain determines its last letter: a flat memo by mask.
pub fn word_chain(words: &[(usize, usize)]) -> i64 {
    fn solve(
        words: &[(usize, usize)],
        starting: &[usize; LETTERS],
        memo: &mut [i16],
        used: usize,
        letter: usize,
    ) -> i16 {
        let mut free = starting[letter] & !used;
        if free == 0 {
            return 0;
        }
        if memo[used] == i16::MIN {
            let mut best = i16::MIN;
            while free != 0 {
                let w = free.trailing_zeros() as usize;
                best = best
                    .max(w as i16 + 1 - solve(words, starting, memo, used | 1 << w, words[w].1));
                free &= free - 1;
            }
            memo[used] = best;
        }
        memo[used]
    }

    let mut starting = [0; LETTERS];
    for (w, &(first, _)) in words.iter().enumerate() {
        starting[first] |= 1 << w;
    }
    solve(
        words,
        &starting,
        &mut vec![i16::MIN; 1 << words.len()],
        0,
        0,
    )
    .into()
}

/// A flag for each column and three rows. After a row's first loss, only its prizes lose.
pub fn chancellor(prize: &[Vec<bool>]) -> i64 {
    let n = prize.len();
    let mut column = vec![false; n];
    let [mut lost, mut above, mut two_above] = [(); 3].map(|()| vec![false; n + 2]);
    let mut total = 0;
    for (i, row) in prize.iter().enumerate() {
        lost[2..].copy_from_slice(row);
        if let Some(j) = (0..n).find(|&j| row[j] || !(column[j] || above[j] || two_above[j + 1])) {
            lost[j + 2] = true;
        }
        for (seen, &now) in column.iter_mut().zip(&lost[2..]) {
            *seen |= now;
        }
        if i >= n / 2 {
            let columns = lost[2..]
                .iter()
                .zip(0_u32..)
                .map(|(&now, j)| j * u32::from(now));
            total += i64::from(columns.sum::<u32>());
        }
        (lost, above, two_above) = (two_above, lost, above);
    }
    total
}

/// The best landing in each column and in the row so far.
pub fn rook_score(a: &[Vec<i32>]) -> i64 {
    let mut column = vec![i32::MIN; a[0].len()];
    let mut above = column.clone();
    let mut value = 0;
    for (i, row) in a.iter().enumerate() {
        let mut left = i32::MIN;
        // Only the corner has no move, and it is worth 0.
        let mut diagonal = if i == 0 { 0 } else { i32::MIN };
        for ((&x, up), above) in row.iter().zip(&mut column).zip(&mut above) {
            value = left.max(diagonal.max(*up));
            let landing = x - value;
            diagonal = std::mem::replace(above, landing);
            left = left.max(landing);
            *up = landing.max(*up);
        }
    }
    value.into()
}

/// Three rows by length, with the two totals in arrays of their own.
pub fn burn(xs: &[i32]) -> i64 {
    let better = |p: (i32, i32), q: (i32, i32)| {
        let first = (p.0 > q.0) | ((p.0 == q.0) & (p.1 < q.1));
        (p.0.max(q.0), if first { p.1 } else { q.1 })
    };
    let n = xs.len();
    let rows = |fill: i32| [vec![fill; n + 2], vec![fill; n + 2]];
    let (mut new, mut old, mut older) = (rows(0), rows(0), rows(i32::MIN));
    for len in 1..=n {
        let m = n - len + 1;
        let [mover, opponent] = new.each_mut().map(|row| &mut row[..m]);
        let before = old.each_ref().map(|row| &row[..m]);
        let after = old.each_ref().map(|row| &row[1..][..m]);
        let inner = older.each_ref().map(|row| &row[1..][..m]);
        let (left, right) = (&xs[..m], &xs[len - 1..][..m]);
        for i in 0..m {
            let take = better(
                (left[i] + after[1][i], after[0][i]),
                (right[i] + before[1][i], before[0][i]),
            );
            (mover[i], opponent[i]) = better(take, (inner[1][i], inner[0][i]));
        }
        (new, old, older) = (older, new, old);
    }
    i64::from(old[0][0]) * 1_000_000_000 + i64::from(old[1][0])
}

/// Half of a symmetric table of bytes, so that both kinds of cut read along a row.
pub fn paper(&n: &usize) -> i64 {
    let width = n + 1;
    let mut nimber = vec![0_u8; width * width];
    for h in 2..=n {
        for w in 2..=h {
            let mut seen = [false; 256];
            for (row, len) in [(h, w), (w, h)] {
                let parts = &nimber[row * width..][2..len.max(3) - 1];
                for (&p, &q) in parts[..parts.len().div_ceil(2)]
                    .iter()
                    .zip(parts.iter().rev())
                {
                    seen[usize::from(p ^ q)] = true;
                }
            }
            let mex = seen.iter().position(|&seen| !seen).unwrap() as u8;
            nimber[h * width + w] = mex;
            nimber[w * width + h] = mex;
        }
    }
    nimber[n * width..].iter().map(|&g| i64::from(g)).sum()
}

/// A ring of values, and the extreme digits of the last three places from a table.
pub fn digits(&top: &usize) -> i64 {
    let extremes = |mut n: usize| {
        let (mut low, mut high) = (9, 0);
        while n > 0 {
            let d = (n % 10) as u8;
            if d > 0 {
                (low, high) = (d.min(low), d.max(high));
            }
            n /= 10;
        }
        (low, high)
    };
    let tails: Vec<(u8, u8)> = (0..1000).map(extremes).collect();
    let mut ring = [0_i32; 16];
    for head in 0..=top / 1000 {
        let (low, high) = extremes(head);
        for n in (head * 1000).max(1)..(head * 1000 + 1000).min(top + 1) {
            let tail = tails[n - head * 1000];
            let take = |d: u8| i32::from(d) - ring[(n - usize::from(d)) % 16];
            ring[n % 16] = take(low.min(tail.0)).max(take(high.max(tail.1)));
        }
    }
    ring[top % 16].into()
}

/// A table of bytes. Each town's arcs are padded to four, so that the loop has no branch.
pub fn gates((next, open, starts): &Towns) -> i64 {
    let towns = next.len();
    let arcs: Vec<[u16; 4]> = next
        .iter()
        .map(|to| std::array::from_fn(|k| to[k % to.len()] as u16))
        .collect();
    let mut wins = vec![false; (open.len() + 1) * towns];
    let mut good = [false; 1 << 16];
    for (day, open) in open.iter().enumerate().rev() {
        let (today, tomorrow) = wins[day * towns..].split_at_mut(towns);
        for ((good, &open), &wins) in good.iter_mut().zip(open).zip(&*tomorrow) {
            *good = open & !wins;
        }
        for (wins, arcs) in today.iter_mut().zip(&arcs) {
            *wins = arcs
                .iter()
                .fold(false, |any, &to| any | good[usize::from(to)]);
        }
    }
    starts
        .iter()
        .filter(|&&(day, town)| wins[day * towns + town])
        .count() as i64
}
