//! The syntax tree of a game.

use crate::expr::{Expr, Name, Ty};
use std::collections::BTreeSet;

/// Three state variables and then the turn, with 0 for those that a game lacks.
pub type State = [i128; 4];

/// Where a [`State`] has the turn, which is 1 if the second player is to move.
pub const TURN: usize = 3;

/// Which way a player wants a common score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    Max,
    Min,
}

/// A `players` clause. The first player is `alice`, and the second `bob`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Players {
    /// Two players, and values for the mover.
    Named,
    /// Two players with a common score, and the aim of the first.
    Common(Aim),
    One(Aim),
}

impl Players {
    /// The aim of the player with this turn, if the score is a common one.
    pub fn aim(self, turn: i128) -> Option<Aim> {
        match (self, turn) {
            (Self::Named, _) => None,
            (Self::One(aim), _) | (Self::Common(aim), 0) => Some(aim),
            (Self::Common(Aim::Max), _) => Some(Aim::Min),
            (Self::Common(Aim::Min), _) => Some(Aim::Max),
        }
    }
}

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

/// A type that holds one number or `bool`, and makes a state variable something other than a primitive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wrapper {
    Struct,
    Option,
    Vec,
    String,
}

#[derive(Clone, Copy, Debug)]
pub struct Variable {
    pub name: Name,
    pub ty: Ty,
    pub range: Option<Range>,
    /// A wrapped variable has no edges and no exact arithmetic.
    pub wrapper: Option<Wrapper>,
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
    /// Items that are printed as `for pattern in iterable`, and take their type from the guard that follows.
    Written {
        items: Vec<i128>,
        pattern: &'static str,
        iterable: String,
    },
}

#[derive(Clone, Debug)]
pub enum Qualifier {
    For(Name, Ty, Source),
    /// `for (x, y) in [..]`, in `i32`. They are the input `arcs`, if the game has that.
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
    /// `split`, or `worst` in a game of one player.
    Split(Vec<Vec<Expr>>),
    If(Expr, Box<Target>, Box<Target>),
    Try(Box<Target>),
}

impl Target {
    fn splits(&self) -> bool {
        match self {
            Self::Split(_) => true,
            Self::Try(inner) => inner.splits(),
            Self::If(_, yes, no) => yes.splits() || no.splits(),
            Self::Next(_) | Self::Again(_) | Self::End(_) => false,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Move {
    pub qualifiers: Vec<Qualifier>,
    pub target: Target,
    pub gain: Option<Score>,
}

/// A kind of rule or spelling that a compiler can get wrong by trusting what it reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    /// Casts, which may wrap.
    Casts,
    /// The user's methods, traits, modules and functions with standard names.
    Namesakes,
    /// Hygiene, shadowing, constants and capitalised bindings.
    Names,
    /// Code that panics outside its guard.
    Guards,
    /// Code that panics where play does not reach.
    Unreachable,
    /// Literals whose type comes from their use.
    Inference,
    /// Ordinary functions and closures.
    Functions,
    /// State variables that are not primitives.
    Wrappers,
    /// `split(..iterable)` or `worst(..iterable)`.
    SplitIterator,
    /// Rows that are long enough for threads.
    LongRows,
    /// A shape that tempts a table to assume too much, with inputs at the ends of their ranges.
    Corners,
}

/// A further input, whose value is Rust over the usual ones.
#[derive(Clone, Debug)]
pub struct Input {
    pub name: String,
    pub ty: String,
    pub value: String,
}

/// What the source of a game has beyond its meaning. The evaluator never reads it.
#[derive(Clone, Debug, Default)]
pub struct Text {
    /// The items beside the game.
    pub items: BTreeSet<String>,
    pub inputs: Vec<Input>,
    /// The `let`s above `state`, without the keyword.
    pub above: Vec<String>,
    /// The same below `state`.
    pub below: Vec<String>,
    /// If the game is written in a macro, the name that its caller gives for `$input`.
    pub argument: Option<String>,
    /// An input that `k` is named after, in the moves that do not use that input.
    pub loop_name: Option<&'static str>,
    /// The names that are written in capitals.
    pub capitals: &'static [&'static str],
}

/// Every game has the inputs `xs`, `ks`, `p`, `q` and `r`, and `let n = xs.len() - 1`.
#[derive(Clone, Debug)]
pub struct Game {
    /// The type of `p`, `q`, `n` and the items of `ks`.
    pub index: Ty,
    /// The type of the items of `xs`.
    pub item: Ty,
    pub players: Option<Players>,
    /// It is `Margin` for a common score.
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
    /// Whether the rules say `plan: bottom_up`, which compiles only where a table is possible.
    pub bottom_up: bool,
    /// A value of `n` that passes the thresholds of the fast paths that the game is meant for.
    pub size: i128,
    pub features: Vec<Feature>,
    pub text: Text,
}

impl Game {
    /// Whether the language reference rules out a table.
    pub fn is_searched(&self) -> bool {
        let is_wrapped = self.state.iter().any(|variable| variable.wrapper.is_some());
        self.memoized || self.forever || !self.key.is_empty() || is_wrapped
    }

    /// Whether a position says whose turn it is.
    pub fn has_turn(&self) -> bool {
        matches!(self.players, Some(Players::Named | Players::Common(_)))
    }

    /// Whether a move has `split` or `worst`.
    pub fn splits(&self) -> bool {
        self.moves.iter().any(|rule| rule.target.splits())
    }

    pub fn has(&self, feature: Feature) -> bool {
        self.features.contains(&feature)
    }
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
    /// A number that is often negative, or too large for a narrow type.
    pub r: i64,
}
