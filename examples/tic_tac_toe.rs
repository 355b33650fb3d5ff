//! Tic-tac-toe, where a position is a type of your own.
//!
//! If the board has a line, the other player has just made it, so the player to move has lost. Otherwise a position is
//! as good as its best move, and a full board is a draw:
//!
//! ```text
//! V(board) = the best, over the empty cells, of not V(board with that cell marked)
//! ```
//!
//! `--at` takes a board as it is printed: `--at X../.O./...`

use std::fmt;

gamedp::game! {
    /// Three in a row wins. The cells are numbered from 1 to 9, row by row.
    struct TicTacToe;
    state: board: Board;
    start: Board(['.'; 9]);
    moves: mark for cell in 1..=9 if board.0[cell - 1] == '.' => board.marked(cell);
    terminal: board.has_line() => lose, stuck => draw;
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Board([char; 9]);

impl Board {
    fn marked(mut self, cell: usize) -> Self {
        let empty = self.0.iter().filter(|&&mark| mark == '.').count();
        self.0[cell - 1] = if empty % 2 == 1 { 'X' } else { 'O' };
        self
    }

    fn has_line(self) -> bool {
        let lines: [(usize, usize); 8] = [
            (0, 1),
            (3, 1),
            (6, 1),
            (0, 3),
            (1, 3),
            (2, 3),
            (0, 4),
            (2, 2),
        ];
        lines.iter().any(|&(at, step)| {
            self.0[at] != '.' && (1..3).all(|k| self.0[at + k * step] == self.0[at])
        })
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            &self
                .0
                .chunks(3)
                .map(String::from_iter)
                .collect::<Vec<String>>()
                .join("/"),
        )
    }
}

gamedp::cli!(TicTacToe);
