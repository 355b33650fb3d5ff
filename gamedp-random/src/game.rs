//! The syntax tree of a game.

use crate::expr::{Expr, Name, Ty};

/// The state variables, with 0 for those that a game lacks.
pub type State = [i128; 3];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Outcome,
    Margin,
    Totals,
    Grundy,
}

#[derive(Clone, Copy, Debug)]
pub struct Range {
    pub from: Expr,
    pub to: Expr,
    pub inclusive: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Variable {
    pub name: Name,
    pub ty: Ty,
    pub range: Option<Range>,
    /// Where its domain starts.
    pub origin: i128,
    /// How far from there it is in the largest position to ask about.
    pub top: Expr,
}

#[derive(Clone, Debug)]
pub enum Source {
    Up(Range),
    Down(Range),
    Stepped(Range, usize),
    Open(Expr),
    List(Vec<i128>),
    /// The input `ks`.
    Takes,
}

#[derive(Clone, Debug)]
pub enum Qualifier {
    For(Name, Ty, Source),
    /// `for (x, y) in [..]`, in `i32`.
    Pairs(Vec<(i128, i128)>),
    If(Expr),
    While(Expr),
    Let(Name, Ty, Expr),
    /// `if let Some(m) = a.checked_sub(b)`.
    Rest(Ty, Expr, Expr),
}

/// A gain or a final value. The second part is the opponent's, under `totals`.
pub type Score = (Expr, Option<Expr>);

#[derive(Clone, Debug)]
pub enum Target {
    Next(Vec<Expr>),
    Again(Vec<Expr>),
    End(Score),
    Split(Vec<Vec<Expr>>),
    If(Expr, Box<Target>, Box<Target>),
    Try(Box<Target>),
}

#[derive(Clone, Debug)]
pub struct Move {
    pub qualifiers: Vec<Qualifier>,
    pub target: Target,
    pub gain: Option<Score>,
}

/// Every game has the inputs `xs`, `ks`, `p` and `q`, and `let n = xs.len() - 1`.
#[derive(Clone, Debug)]
pub struct Game {
    /// The type of `p`, `q`, `n` and the items of `ks`.
    pub index: Ty,
    /// The type of the items of `xs`.
    pub item: Ty,
    pub goal: Goal,
    pub state: Vec<Variable>,
    /// The value and the type of `let l` below `state`. Only guards and the mover's gains mention it.
    pub local: Option<(Expr, Ty)>,
    pub moves: Vec<Move>,
    pub terminals: Vec<(Expr, Option<Score>)>,
    pub stuck: Option<Score>,
    pub forever: bool,
    /// The parts of a key, with their types.
    pub key: Vec<(Expr, Ty)>,
    pub memoized: bool,
    /// A value of `n` that passes the thresholds of the fast paths that the game is meant for.
    pub size: i128,
}

/// The arguments of a game's `new`.
#[derive(Clone, Debug)]
pub struct Inputs {
    /// Scores and other data.
    pub xs: Vec<i128>,
    /// Amounts to take.
    pub ks: Vec<i128>,
    /// A small number.
    pub p: i128,
    /// A number that is usually larger.
    pub q: i128,
}
