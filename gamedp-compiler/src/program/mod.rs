//! The loop program: what a game is lowered to, what the rewrites change, and what is printed.
//!
//! # Example
//!
//! `state: n; moves: for k in 1..=m => try n - k;` is lowered to
//!
//! ```text
//! For(level)                          each heap, from the least
//!     Store                           the cell gets what the statements below make of it
//!         Call(BindPosition)
//!         Rule(0)
//!             ForEach(k in 1..=m)
//!                 Move(0)             reads the table at `n - k`, and keeps the best
//! ```
//!
//! A statement that fails gives up on its cell, which then stays empty. A question whose cell is empty
//! goes to a search of [`Program::rules`].

pub mod magnitudes;
pub mod passes;
mod stmt;
mod table;

pub use stmt::{Block, Bounds, Call, Expr, Loop, Reduce, Stmt, Window, walk};
#[cfg(feature = "plain")]
pub use stmt::{RowStmt, Running};
pub use table::{Fill, Line, Reach, Side, Table};

pub struct Program {
    /// The statements for one position, which the searches and the views run.
    pub rules: Block,
    /// The loops that fill a table, if the game has one.
    pub fill: Option<Fill>,
    /// The inputs, by index, whose running totals are stored.
    pub prefix_sums: Vec<usize>,
    /// What the rewrites have to say, for `.plan()`.
    pub notes: Vec<Note>,
}

pub enum Note {
    /// The rewrite with this name has applied, with this effect.
    Applied(&'static str, String),
    /// Another spelling of the rules might allow a rewrite of the move with this index.
    Blocked(usize, String),
}

impl Program {
    /// Whether its table does without some loop of the rules, and so has a lower order of growth than a search.
    pub fn skips_moves(&self) -> bool {
        self.fill
            .as_ref()
            .is_some_and(|Fill { table, passes, .. }| {
                !table.lines.is_empty()
                    || !table.listed.is_empty()
                    || passes
                        .as_ref()
                        .is_some_and(|it| !it.skipped_loops().is_empty())
                    || self.has("sieve")
            })
    }

    #[cfg(feature = "plain")]
    pub fn has_passes(&self) -> bool {
        self.fill.as_ref().is_some_and(|fill| fill.passes.is_some())
    }

    pub fn applied(&mut self, name: &'static str, effect: impl Into<String>) {
        self.notes.push(Note::Applied(name, effect.into()));
    }

    /// Whether the rewrite with this name has applied.
    pub fn has(&self, name: &str) -> bool {
        let is_it = |note: &Note| matches!(note, Note::Applied(applied, _) if *applied == name);
        self.notes.iter().any(is_it)
    }

    /// Calls `change` on each `for` of the moves, in the rules and in the fill.
    pub fn each_loop(&mut self, mut change: impl FnMut(&mut Loop)) {
        let fill = self.fill.iter_mut().map(|fill| &mut fill.body);
        for block in fill.chain([&mut self.rules]) {
            walk(block, &mut |stmt| {
                if let Stmt::ForEach(found) = stmt {
                    change(found);
                }
            });
        }
    }
}
