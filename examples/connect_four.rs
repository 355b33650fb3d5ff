//! Connect Four: players take turns to drop a disc into a column, and four in a row wins.
//!
//! If the board has four in a row, the other player has just made it, so the player to move has lost. Otherwise a
//! position is as good as its best move, and a full board is a draw:
//!
//! ```text
//! V(board) = the best, over the open columns, of not V(board with a disc dropped there)
//! ```
//!
//! The default board of `--width 4 --height 3` is small enough for every command. The work grows fast with the board,
//! so use `--release` for one like `--width 5 --height 5`.

use std::fmt;

gamedp::game! {
    /// Drop discs into columns, numbered from 1. Four in a row wins.
    struct ConnectFour(
        /// The number of columns, up to 8
        width: &Side<8>,
        /// The number of rows, up to 7
        height: &Side<7>,
    );
    state: board: Board;
    start: Board::empty(width.0, height.0);
    moves: drop for column in 1..=width.0 if board.is_open(column) => board.dropped(column);
    terminal: board.has_four() => lose, stuck => draw;
}

/// A column is a byte, from the bottom up. Its top bit stays clear, so no line runs on into the next column.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Board {
    /// The discs of the player who has just moved.
    theirs: u64,
    all: u64,
    width: u8,
    height: u8,
}

fn cell(column: u8, row: u8) -> u64 {
    1 << (8 * (column - 1) + row - 1)
}

impl Board {
    fn empty(width: u8, height: u8) -> Self {
        Self {
            theirs: 0,
            all: 0,
            width,
            height,
        }
    }

    fn is_open(self, column: u8) -> bool {
        self.all & cell(column, self.height) == 0
    }

    fn dropped(self, column: u8) -> Self {
        // The carry stops at the column's lowest empty cell.
        let all = self.all | (self.all + cell(column, 1));
        Self {
            theirs: all ^ self.theirs,
            all,
            ..self
        }
    }

    fn has_four(self) -> bool {
        [1, 7, 8, 9].iter().any(|step| {
            let two = self.theirs & self.theirs >> step;
            two & two >> (2 * step) != 0
        })
    }

    /// `X` moves first.
    fn mark(self, cell: u64) -> char {
        let x_just_moved = self.all.count_ones() % 2 == 1;
        if self.all & cell == 0 {
            '.'
        } else if (self.theirs & cell != 0) == x_just_moved {
            'X'
        } else {
            'O'
        }
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let marks = |row| {
            (1..=self.width)
                .map(|column| self.mark(cell(column, row)))
                .collect()
        };
        let rows: Vec<String> = (1..=self.height).rev().map(marks).collect();
        f.write_str(&rows.join("/"))
    }
}

/// A width or a height that fits in a [`Board`].
struct Side<const MOST: u8>(u8);

impl<const MOST: u8> std::str::FromStr for Side<MOST> {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.parse() {
            Ok(cells) if (1..=MOST).contains(&cells) => Ok(Self(cells)),
            _ => Err(format!(
                "the board has room for a whole number from 1 to {MOST}"
            )),
        }
    }
}

gamedp::cli!(ConnectFour, width = "4", height = "3");
