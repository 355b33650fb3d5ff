//! Three in a row on a 3 by 3 board, held as an array of the user's own enum.
//! No published answers; all come from an independent brute force.

use gamedp::{Outcome, game};

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
enum Mark {
    X,
    O,
}

type Board = [Option<Mark>; 9];

const LINES: [[usize; 3]; 8] = [
    [0, 1, 2],
    [3, 4, 5],
    [6, 7, 8],
    [0, 3, 6],
    [1, 4, 7],
    [2, 5, 8],
    [0, 4, 8],
    [2, 4, 6],
];

game! {
    struct TicTacToe;
    state: board: Board;
    let me = if board.iter().flatten().count() % 2 == 0 { Mark::X } else { Mark::O };
    start: [None; 9];
    moves: mark for cell in 0..9 if board[cell].is_none() => marked(board, cell, me);
    terminal: has_line(board) => lose, stuck => draw;
}

fn marked(mut board: Board, cell: usize, mark: Mark) -> Board {
    board[cell] = Some(mark);
    board
}

fn has_line(board: Board) -> bool {
    LINES
        .iter()
        .any(|&[a, b, c]| board[a].is_some() && board[a] == board[b] && board[b] == board[c])
}

fn after(cells: &[usize]) -> Board {
    cells
        .iter()
        .zip([Mark::X, Mark::O].into_iter().cycle())
        .fold([None; 9], |b, (&c, m)| marked(b, c, m))
}

fn game_length() -> usize {
    TicTacToe::new().solver().line([None; 9]).unwrap().len()
}

#[test]
fn answers() {
    assert_eq!(TicTacToe::new().value().unwrap(), Outcome::Draw); // brute force
    assert_eq!(
        TicTacToe::new().value_at(after(&[4, 1])).unwrap(),
        Outcome::Win
    ); // brute force
    assert_eq!(
        TicTacToe::new().value_at(after(&[0, 4])).unwrap(),
        Outcome::Draw
    ); // brute force
    assert_eq!(
        TicTacToe::new().value_at(after(&[0, 1, 4])).unwrap(),
        Outcome::Lose
    ); // brute force
    assert_eq!(game_length(), 9); // brute force
}
