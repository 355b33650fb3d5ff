// Source: AtCoder ABC218 G, Game on Tree 2.
// Push a token from the root to a leaf. Taro wants the median of the values on its path high, Jiro wants it low.
use gamedp::game;

game! {
    pub struct Descend(children: &[Vec<usize>], median: &[i64]);
    state: (v, taro: bool);
    start: (0, true);
    moves: step for &c in &children[v] => (c, !taro);
    terminal: stuck => if taro { median[v] } else { -median[v] };
    goal: margin;
}

/// `edges` count from 1. The medians are found by hand, with a sorted list of the path.
pub fn solve(values: &[i64], edges: &[(usize, usize)]) -> i64 {
    let n = values.len();
    let mut children = vec![vec![]; n];
    for &(u, v) in edges {
        children[u - 1].push(v - 1);
        children[v - 1].push(u - 1);
    }
    let (mut median, mut path, mut stack) = (vec![0; n], Vec::new(), vec![(0, n, true)]);
    while let Some((v, parent, entering)) = stack.pop() {
        let at = path.partition_point(|&x| x < values[v]);
        if entering {
            path.insert(at, values[v]);
            median[v] = (path[(path.len() - 1) / 2] + path[path.len() / 2]) / 2;
            children[v].retain(|&c| c != parent);
            stack.push((v, parent, false));
            stack.extend(children[v].iter().map(|&c| (c, v, true)));
        } else {
            path.remove(at);
        }
    }
    Descend::new(&children, &median).value().unwrap()
}

#[test]
fn samples() {
    assert_eq!(
        solve(&[2, 4, 6, 8, 10], &[(4, 5), (3, 4), (1, 5), (2, 4)]),
        7
    );
    assert_eq!(
        solve(&[6, 4, 6, 10, 8], &[(1, 4), (1, 2), (1, 5), (1, 3)]),
        8
    );
    assert_eq!(
        solve(
            &[2, 2, 6, 4, 6, 6],
            &[(1, 2), (2, 3), (4, 6), (2, 5), (2, 6)]
        ),
        2
    );
}
