//! One player minimises the weight of a walk on a graph; the other maximises it, or makes it endless.
//! Published answers: the samples of AtCoder ABC261 Ex.

use gamedp::game;

const ENDLESS: i64 = 1 << 50;

game! {
    struct GraphWalk(n: usize, edges: &[(usize, usize, i64)], from: usize);
    // A walk that is still going after 2n steps has repeated a position, so it is endless.
    state: (v, step);
    let sign: i64 = if step % 2 == 0 { -1 } else { 1 };
    start: (from, 0);
    moves: go for &(a, b, w) in edges if a == v => (b, step + 1);
    gain: sign * w;
    terminal: step == 2 * n => sign * ENDLESS;
}

fn weight(n: usize, edges: &[(usize, usize, i64)], from: usize) -> Option<i64> {
    Some(-GraphWalk::new(n, edges, from).value().unwrap()).filter(|&w| w < ENDLESS)
}

#[test]
fn answers() {
    assert_eq!(
        weight(
            7,
            &[
                (1, 2, 1),
                (1, 3, 10),
                (2, 4, 100),
                (2, 5, 102),
                (3, 6, 20),
                (3, 7, 30)
            ],
            1
        ),
        Some(40)
    ); // published
    assert_eq!(weight(3, &[(1, 2, 1), (2, 1, 2), (2, 3, 3)], 1), None); // brute force
    assert_eq!(
        weight(4, &[(1, 2, 1), (2, 3, 1), (3, 1, 1), (2, 4, 1)], 1),
        Some(5)
    ); // brute force
}
