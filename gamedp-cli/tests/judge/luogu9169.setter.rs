//! Luogu P9169: breadth-first retrograde analysis, in which the parity of a distance tells who wins.
mod setting;
use setting::{Random, Tokens, line};
use std::collections::VecDeque;

/// The cells of the pawn and of the two kings, and 1 if black is to move.
type Position = [usize; 4];

fn input(random: &mut Random, full: bool) -> Vec<String> {
    let mut lines: Vec<String> = vec!["0 10".into()];
    for _ in 0..10 {
        let (n, m): (usize, usize) = if full {
            (10, 10)
        } else {
            (random.between(2, 5), random.between(2, 5))
        };
        let walls: usize = if full { 3 } else { 20 };
        let mut cells: Vec<char> = (0..n * m)
            .map(|_| if random.chance(walls) { '#' } else { '.' })
            .collect();
        let pawn: usize = random.between(if full { 90 } else { m }, n * m - 1);
        cells[pawn] = 'X';
        for king in random.distinct(2, 0, n * m - 2) {
            cells[king + usize::from(king >= pawn)] = 'O';
        }
        lines.push(line(&[n, m]));
        lines.extend(cells.chunks(m).map(String::from_iter));
    }
    lines
}

/// Calls `visit` with the positions one move later, or with those one move earlier if `back`.
fn neighbours(cells: &[u8], m: usize, at: Position, back: bool, mut visit: impl FnMut(Position)) {
    let black: bool = (at[3] == 1) != back;
    for piece in if black { 0..1 } else { 1..3 } {
        let cell: usize = at[piece];
        let steps: [(bool, usize); 4] = [
            (cell % m > 0, cell.wrapping_sub(1)),
            (cell % m + 1 < m, cell + 1),
            (cell >= m && !(black && back), cell.wrapping_sub(m)),
            (cell + m < cells.len() && (!black || back), cell + m),
        ];
        for (allowed, to) in steps {
            let mut next: Position = at;
            (next[piece], next[3]) = (to, 1 - at[3]);
            if allowed && cells[to] != b'#' && next[1] != next[2] {
                visit(next);
            }
        }
    }
}

fn solve(tokens: &mut Tokens) -> String {
    let (n, m): (usize, usize) = (tokens.read(), tokens.read());
    let cells: Vec<u8> = tokens.list::<String>(n).concat().into_bytes();
    let find = |kinds: &[u8]| -> Vec<usize> {
        (0..n * m).filter(|&i| kinds.contains(&cells[i])).collect()
    };
    let index = |[p, a, b, turn]: Position| -> usize { ((p * n * m + a) * n * m + b) * 2 + turn };
    let free: Vec<usize> = find(b".XO");
    let mut open: Vec<u8> = vec![0; 2 * (n * m).pow(3)];
    let mut distance: Vec<Option<u32>> = vec![None; open.len()];
    let mut queue: VecDeque<(Position, u32)> = VecDeque::new();
    for &p in &free {
        for &a in &free {
            for &b in free.iter().filter(|&&b| b != a) {
                for at in [[p, a, b, 0], [p, a, b, 1]] {
                    if p >= m && p != a && p != b {
                        neighbours(&cells, m, at, false, |_| open[index(at)] += 1);
                    }
                    if open[index(at)] == 0 {
                        distance[index(at)] = Some(0);
                        queue.push_back((at, 0));
                    }
                }
            }
        }
    }
    while let Some((at, moves)) = queue.pop_front() {
        neighbours(&cells, m, at, true, |from| {
            let i: usize = index(from);
            if distance[i].is_none() {
                open[i] -= 1;
                if moves % 2 == 0 || open[i] == 0 {
                    distance[i] = Some(moves + 1);
                    queue.push_back((from, moves + 1));
                }
            }
        });
    }
    let kings: Vec<usize> = find(b"O");
    match distance[index([find(b"X")[0], kings[0], kings[1], 0])] {
        None => "Tie".into(),
        Some(moves) if moves % 2 == 1 => format!("Red {moves}"),
        Some(moves) => format!("Black {moves}"),
    }
}

fn answer(tokens: &mut Tokens) -> Vec<String> {
    let (_group, boards): (usize, usize) = (tokens.read(), tokens.read());
    (0..boards).map(|_| solve(tokens)).collect()
}

fn main() {
    setting::run(input, answer);
}
