//! Seeded inputs.

use fastrand::Rng;

pub fn many<T>(n: usize, item: impl FnMut() -> T) -> Vec<T> {
    std::iter::repeat_with(item).take(n).collect()
}

pub fn numbers(r: &mut Rng, n: usize, low: i32, high: i32) -> Vec<i32> {
    many(n, || r.i32(low..=high))
}

/// Sorted, distinct, and with 1.
pub fn takes(r: &mut Rng, count: usize, most: usize) -> Vec<usize> {
    let mut set = std::collections::BTreeSet::from([1]);
    while set.len() < count {
        set.insert(r.usize(1..=most));
    }
    set.into_iter().collect()
}

/// Up to 8 arcs per node, with shuffled labels.
pub fn acyclic(r: &mut Rng, n: usize) -> Vec<Vec<usize>> {
    let mut label: Vec<usize> = (0..n).collect();
    r.shuffle(&mut label);
    let mut next = vec![Vec::new(); n];
    for at in 1..n {
        next[label[at]] = many(r.usize(..=8), || label[r.usize(..at)]);
    }
    next
}

/// A ring with chords: about 10 neighbours per node, and at least 2.
pub fn connected(r: &mut Rng, n: usize) -> Vec<Vec<usize>> {
    let mut ring: Vec<usize> = (0..n).collect();
    r.shuffle(&mut ring);
    let mut graph = vec![Vec::new(); n];
    for at in 0..5 * n {
        let (a, b) = if at < n {
            (ring[at], ring[(at + 1) % n])
        } else {
            (r.usize(..n), r.usize(..n))
        };
        if a != b && !graph[a].contains(&b) {
            graph[a].push(b);
            graph[b].push(a);
        }
    }
    graph
}

/// For each edge of `h` by `w` boxes, the edges of the boxes beside it.
pub fn edges(h: usize, w: usize) -> Vec<[u32; 2]> {
    let flat = (h + 1) * w;
    let mut sides = vec![[u32::MAX; 2]; flat + h * (w + 1)];
    for (i, j) in (0..h).flat_map(|i| (0..w).map(move |j| (i, j))) {
        let four = [
            i * w + j,
            (i + 1) * w + j,
            flat + i * (w + 1) + j,
            flat + i * (w + 1) + j + 1,
        ];
        for (side, &e) in four.iter().enumerate() {
            sides[e][side % 2] = four.iter().map(|&e| 1 << e).sum();
        }
    }
    sides
}
