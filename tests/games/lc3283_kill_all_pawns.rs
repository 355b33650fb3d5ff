// Source: LeetCode 3283, Maximum Number of Moves to Kill All Pawns.
// A knight captures one pawn a turn by a shortest route. Alice wants the total of jumps high, Bob wants it low.
use gamedp::game;

game! {
    pub struct Pawns(dist: &[Vec<i32>], n: usize);
    state: (at, left: u32, alice: bool);
    start: (n, (1 << n) - 1, true);
    moves: capture for p in 0..n if left >> p & 1 == 1 => (p, left ^ (1 << p), !alice);
    gain: if alice { dist[at][p] } else { -dist[at][p] };
}

/// Knight distances between the squares, on a board of 50 by 50.
pub fn distances(squares: &[(i32, i32)]) -> Vec<Vec<i32>> {
    let from = |&(x, y): &(i32, i32)| {
        let mut seen = [[-1; 50]; 50];
        seen[x as usize][y as usize] = 0;
        let mut queue = std::collections::VecDeque::from([(x, y)]);
        while let Some((x, y)) = queue.pop_front() {
            for (dx, dy) in [
                (1, 2),
                (2, 1),
                (-1, 2),
                (-2, 1),
                (1, -2),
                (2, -1),
                (-1, -2),
                (-2, -1),
            ] {
                let (u, v) = (x + dx, y + dy);
                if (0..50).contains(&u) && (0..50).contains(&v) && seen[u as usize][v as usize] < 0
                {
                    seen[u as usize][v as usize] = seen[x as usize][y as usize] + 1;
                    queue.push_back((u, v));
                }
            }
        }
        squares
            .iter()
            .map(|&(x, y)| seen[x as usize][y as usize])
            .collect()
    };
    squares.iter().map(from).collect()
}

pub fn solve(knight: (i32, i32), pawns: &[(i32, i32)]) -> i64 {
    let dist = distances(&[pawns, &[knight]].concat());
    Pawns::new(&dist, pawns.len()).value().unwrap()
}

#[test]
fn samples() {
    assert_eq!(solve((1, 1), &[(0, 0)]), 4);
    assert_eq!(solve((0, 2), &[(1, 1), (2, 2), (3, 3)]), 8);
    assert_eq!(solve((0, 0), &[(1, 2), (2, 4)]), 3);
}
