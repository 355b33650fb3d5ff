// Luogu P9169; 1 s, 1024 MB; 10 boards of 10 x 10; statement and limits confirmed, sizes from memory, no sample.
// Red moves one of two kings; black's pawn (up, left, right) wins on the top row; a capture wins. Print the winner and the number of moves.
use gamedp::{Outcome, Player};
type Cell = (i8, i8);

gamedp::game! {
    struct Pawn(board: &[&[u8]]);
    players: red, black;
    state: (p: Cell, a: Cell, b: Cell);
    moves:
        first if red for d in DIRS if let Some(to) = step(board, a, d) && to != b => (p, to.min(b), to.max(b)),
        second if red for d in DIRS if let Some(to) = step(board, b, d) && to != a => (p, to.min(a), to.max(a)),
        pawn if black for &d in &DIRS[..3] if let Some(to) = step(board, p, d) => (to, a, b);
    terminal: p.0 == 0 => if black { win } else { lose }, p == a || p == b => lose, forever => draw;
}

const DIRS: [Cell; 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];

fn step(board: &[&[u8]], at: Cell, d: Cell) -> Option<Cell> {
    let to = (at.0 + d.0, at.1 + d.1);
    (*board.get(to.0 as usize)?.get(to.1 as usize)? != b'#').then_some(to)
}

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut it = input.split_ascii_whitespace();
    for _ in 0..it.nth(1).unwrap().parse().unwrap() {
        let n: usize = it.next().unwrap().parse().unwrap();
        it.next();
        let board: Vec<&[u8]> = (0..n).map(|_| it.next().unwrap().as_bytes()).collect();
        let (mut pawn, mut reds) = ((0, 0), vec![]);
        for (i, row) in board.iter().enumerate() {
            for (j, &c) in row.iter().enumerate() {
                if c == b'X' { pawn = (i as i8, j as i8) } else if c == b'O' { reds.push((i as i8, j as i8)) }
            }
        }
        let at = (pawn, reds[0], reds[1], Player::First);
        let mut solver = Pawn::new(&board).solver();
        match solver.value_at(at).unwrap() {
            Outcome::Draw => println!("Tie"),
            won => println!("{} {}", if won == Outcome::Win { "Red" } else { "Black" }, solver.line(at).unwrap().len()),
        }
    }
}
