//! The rules as written.

use super::text::CLAUSES;
use proc_macro2::{Ident, Span};
use syn::{Attribute, Expr, Lifetime, Pat, Stmt, Type, Visibility};

/// The clauses of a game. One that was present but malformed is named in `broken`, so that it is
/// not also missing.
#[derive(Default)]
pub struct Game {
    pub header: Option<Header>,
    pub players: Option<Clause<Vec<Player>>>,
    pub above: Vec<Binding>,
    pub state: Option<Clause<Vec<Variable>>>,
    pub below: Vec<Binding>,
    pub start: Option<Clause<Expr>>,
    pub moves: Option<Clause<Vec<Move>>>,
    pub gain: Option<Clause<Vec<Arm>>>,
    pub terminal: Option<Clause<Vec<Arm>>>,
    pub goal: Option<Clause<Ident>>,
    pub key: Option<Clause<(Type, Expr)>>,
    pub plan: Option<Clause<Ident>>,
    pub broken: Vec<String>,
}

impl Game {
    /// Whether the clause with this keyword is there, but could not be read.
    pub fn is_broken(&self, keyword: &str) -> bool {
        self.broken.iter().any(|broken| broken == keyword)
    }

    /// Whether there is text that is no clause at all, and so may be meant as any of them.
    pub fn is_garbled(&self) -> bool {
        let is_keyword = |word: &String| word == "let" || CLAUSES.contains(&word.as_str());
        !self.broken.iter().all(is_keyword)
    }
}

pub struct Clause<T> {
    /// The clause's keyword.
    pub span: Span,
    pub body: T,
}

#[derive(Clone)]
pub struct Header {
    pub attrs: Vec<Attribute>,
    pub vis: Visibility,
    pub name: Ident,
    pub lifetimes: Vec<Lifetime>,
    /// The bounds on the lifetimes: `'b: 'a` is the pair of `'b` and `'a`.
    pub outlives: Vec<(Lifetime, Lifetime)>,
    pub inputs: Vec<Input>,
}

#[derive(Clone)]
pub struct Input {
    pub attrs: Vec<Attribute>,
    pub name: Ident,
    pub ty: Type,
}

/// `let pattern: Type = value`, or the same parts of a `for`.
#[derive(Clone)]
pub struct Binding {
    pub pattern: Pat,
    pub ty: Option<Type>,
    pub value: Expr,
}

/// `name`, or `aim name`, where the aim should be `max` or `min`.
pub struct Player {
    pub aim: Option<Ident>,
    pub name: Ident,
}

pub struct Variable {
    pub name: Ident,
    pub ty: Option<Type>,
    pub range: Option<Expr>,
}

pub struct Move {
    pub name: Option<Ident>,
    pub qualifiers: Vec<Qualifier>,
    pub target: Target,
    /// The target as one expression, for messages.
    pub written: Expr,
}

#[derive(Clone)]
pub enum Qualifier {
    For(Binding),
    If(Expr),
    IfLet(Pat, Expr),
    While(Span, Expr),
    Let(Binding),
}

#[derive(Clone)]
pub enum Target {
    Next(Expr),
    Again(Span, Expr),
    End(Span, Expr),
    /// In a game of one player, `worst`.
    Split(Span, Vec<Part>),
    Try(Box<Target>),
    If(Expr, Box<Target>, Box<Target>),
    Match(Expr, Vec<Case>),
    Block(Vec<Stmt>, Box<Target>),
}

/// An arm of a `match` in a target.
#[derive(Clone)]
pub struct Case {
    pub attrs: Vec<Attribute>,
    pub pattern: Pat,
    pub target: Target,
}

#[derive(Clone)]
pub enum Part {
    One(Expr),
    Many(Expr),
}

/// An entry of `gain` or `terminal`: `left` or `left => right`.
pub struct Arm {
    pub left: Expr,
    pub right: Option<Expr>,
}

impl Target {
    /// This target and every target inside it, in the order in which they are written.
    pub fn descendants(&self) -> Vec<&Self> {
        let children = match self {
            Self::Try(inner) | Self::Block(_, inner) => vec![&**inner],
            Self::If(_, yes, no) => vec![&**yes, &**no],
            Self::Match(_, arms) => arms.iter().map(|arm| &arm.target).collect(),
            Self::Next(_) | Self::Again(..) | Self::End(..) | Self::Split(..) => Vec::new(),
        };
        let below = children.into_iter().flat_map(Self::descendants);
        std::iter::once(self).chain(below).collect()
    }

    /// Whether `try` stands before the target, or before any of its branches.
    pub fn has_try(&self) -> bool {
        self.descendants()
            .iter()
            .any(|target| matches!(target, Self::Try(_)))
    }

    /// Whether any of its branches is a `split`.
    pub fn has_split(&self) -> bool {
        self.descendants()
            .iter()
            .any(|target| matches!(target, Self::Split(..)))
    }

    /// The targets that are not made of other targets.
    pub fn leaves(&mut self) -> Vec<&mut Self> {
        match self {
            Self::Try(inner) | Self::Block(_, inner) => inner.leaves(),
            Self::If(_, yes, no) => yes.leaves().into_iter().chain(no.leaves()).collect(),
            Self::Match(_, arms) => arms
                .iter_mut()
                .flat_map(|arm| arm.target.leaves())
                .collect(),
            _ => vec![self],
        }
    }
}
