//! The statements and expressions of the loop program.

use crate::analyze::affine::{Affine, Cond, Sym};
use crate::analyze::filter::Filter;
use crate::syntax::tree::Binding;

pub type Block = Vec<Stmt>;

#[derive(Clone)]
pub enum Stmt {
    /// A `let` of the user's.
    Bind(Box<Binding>),
    /// Gives a symbol its value for the rest of the block, under this name.
    Let(Sym, String, Expr),
    If(Expr, Block, Block),
    /// A loop over the coordinate `axis` of the table. The cells of a `shared` one are independent.
    For {
        axis: usize,
        shared: bool,
        body: Block,
    },
    /// The same for one value of that coordinate.
    At {
        axis: usize,
        value: i128,
        body: Block,
    },
    /// A `for` of the user's.
    ForEach(Box<Loop>),
    Break,
    /// Gives up unless this holds.
    Check(Cond),
    /// Runs the first block, and if that gives up, the second. A move that counts twice changes no
    /// best value and no mex, so nothing has to be undone.
    Attempt(Block, Block),
    /// Gives the cell the value that these statements find.
    Store(Block),
    /// The statements of the entry of `moves` with this index.
    Rule(usize, Block),
    /// The target and the gain of that entry, as written. What the move yields joins the position's best.
    Move(usize),
    /// The same with no branch: the move runs in any case, and counts only if this guard holds.
    MoveIf(Option<Box<syn::Expr>>, usize),
    /// The same for a move in formulas.
    Reduce(Reduce),
    /// The same for all the moves to an interval of a line.
    Window(Box<Window>),
    /// The game is over, by the terminal entry with this index or for want of a move.
    Return(Option<usize>, Option<Box<syn::Expr>>),
    Call(Call),
    #[cfg(feature = "plain")]
    Row(RowStmt),
}

#[derive(Clone)]
pub enum Expr {
    /// An expression of the user's, with the checks that the manual promises.
    User(Box<syn::Expr>),
    /// The same for a condition whose first part is known to hold.
    Tested(Box<syn::Expr>),
    /// `let pattern = value`, as a condition.
    Matches(Box<(syn::Pat, syn::Expr)>),
    /// The user's code behind this symbol where the condition holds, and elsewhere 0.
    Run(Sym, Cond),
    /// A formula. Its arithmetic is exact, and it gives up where it cannot be.
    Number(Affine),
    Holds(Cond),
    /// Whether the position has had no move so far.
    IsStuck,
    /// Whether the cell has the parity of the question, if only one will be asked.
    IsWanted,
}

/// What the program asks of the runtime.
#[derive(Clone)]
pub enum Call {
    /// Names the variables of the position at the cell.
    BindPosition,
    /// Leaves the cell empty if that is outside a declared range.
    TestRanges,
    /// Tells a view that this qualifier of this move does not hold.
    Refused { rule: usize, qualifier: usize },
    /// Starts the count by which a loop of [`Stmt::MoveIf`] looks for a win only now and then.
    CountTurns,
    /// Ends the cell if a move has won.
    ExitIfWon,
    /// Makes the windows for the table's lines.
    PrepareWindows,
    /// Runs these statements at the largest heap to list its takes, and fills the table from those.
    Sieve(Block),
    /// Runs `listing` at the last or else the first cell of the row, to list the moves of `rule` for all of it.
    ListRow {
        rule: usize,
        is_last: bool,
        listing: Block,
    },
    /// There, the next move also exists in this many more cells.
    Reaches(Affine),
    /// Those moves of this rule that the cell has join its best.
    RowMoves(usize),
}

/// A `for` of a move.
#[derive(Clone)]
pub struct Loop {
    pub rule: usize,
    pub qualifier: usize,
    pub binding: Binding,
    /// A type for the variable, where Rust's choice of `i32` would be too small.
    pub ty: Option<&'static str>,
    /// Whether its range is open, or so long that it might as well be.
    pub is_open: bool,
    /// Whether it is known to run over integers of at most 64 bits.
    pub is_integer: bool,
    /// Its slot in the description of a one-heap game, whose methods may skip values.
    pub heap_slot: Option<usize>,
    /// The values outside which it has no move.
    pub bounds: Option<Bounds>,
    /// The values that its first guard lets through.
    pub filter: Option<Filter>,
    /// Whether it fails where it cannot tell those, as its body does not test them again.
    pub trusts_filter: bool,
    pub body: Block,
}

#[derive(Clone)]
pub struct Bounds {
    pub first: Option<Affine>,
    pub last: Option<Affine>,
    /// What has to be tested before the bounds are used.
    pub valid: Option<Cond>,
    /// Whether computing them runs a copy of the user's code.
    pub runs_code: bool,
    /// Whether they are in the symbols of the reading with short loops written out.
    pub unrolled: bool,
}

/// A move in formulas. A score has a part for the mover and one for the opponent.
#[derive(Clone)]
pub enum Reduce {
    /// It leads to the cell at `point`, where the mover may move `again`.
    To {
        point: Vec<Affine>,
        again: bool,
        gain: [Affine; 2],
    },
    /// It ends the game.
    End {
        value: [Affine; 2],
        gain: [Affine; 2],
    },
}

/// The moves to the places `span` of one line.
#[derive(Clone)]
pub struct Window {
    /// The index of the line's direction in the table's `lines`, and which line of those it is.
    pub line: usize,
    pub origin: Vec<Affine>,
    pub span: [Affine; 2],
    /// The move to the place `place`, if there is one. It depends on nothing but that and `origin`.
    pub place: Sym,
    pub body: Block,
    /// What all the moves gain beside that.
    pub gain: [Affine; 2],
    /// The moves count only if this holds. Their checks are made in any case.
    pub counts: Cond,
    /// Whether the span may be far from the one before it on its line.
    pub may_jump: bool,
}

/// What it takes to write passes out as statements, as a listing does.
#[cfg(feature = "plain")]
#[derive(Clone)]
pub enum RowStmt {
    /// A loop over the values of `sym` that the constraints `ends` allow.
    Between {
        sym: Sym,
        ends: Vec<Affine>,
        body: Block,
    },
    /// Each cell of the row keeps its best move through all the loops of this block.
    Gather(Block),
    /// A running best along the row starts anew.
    Restart(Running),
    /// The moves of this block join a running best, and not the position's.
    Join(Running, Block),
    /// That joins the position's best, after this gain.
    Take(Running, [Affine; 2]),
    /// A move that leaves the cells at `points`, where the mover may move `again`.
    Split {
        points: Vec<Vec<Affine>>,
        again: bool,
        gain: [Affine; 2],
    },
}

/// The best of the moves that the cells so far have had.
#[cfg(feature = "plain")]
#[derive(Clone)]
pub struct Running {
    /// What tells it from the others, and the move that it belongs to.
    pub number: usize,
    pub rule: Option<usize>,
    /// If there is one for each line that crosses the rows, the point that all cells of a line share.
    pub origin: Option<Vec<Affine>>,
}

impl Stmt {
    /// Statements with a scope of their own.
    pub fn block(body: Block) -> Self {
        Self::If(Expr::Holds(Cond::TRUE), body, Vec::new())
    }

    /// The blocks directly inside it.
    fn blocks(&mut self) -> Vec<&mut Block> {
        match self {
            Self::If(_, first, second) | Self::Attempt(first, second) => vec![first, second],
            Self::For { body, .. }
            | Self::At { body, .. }
            | Self::Store(body)
            | Self::Rule(_, body)
            | Self::Call(Call::Sieve(body) | Call::ListRow { listing: body, .. }) => vec![body],
            Self::ForEach(found) => vec![&mut found.body],
            Self::Window(window) => vec![&mut window.body],
            #[cfg(feature = "plain")]
            Self::Row(
                RowStmt::Between { body, .. } | RowStmt::Gather(body) | RowStmt::Join(_, body),
            ) => vec![body],
            _ => Vec::new(),
        }
    }
}

/// Calls `change` on every statement, inner ones first.
pub fn walk(block: &mut Block, change: &mut impl FnMut(&mut Stmt)) {
    for stmt in block {
        for inner in stmt.blocks() {
            walk(inner, change);
        }
        change(stmt);
    }
}
