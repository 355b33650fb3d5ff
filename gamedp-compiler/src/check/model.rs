//! A game whose rules are known to make sense together.

use super::types::Shape;
use crate::goals::Goal;
use crate::syntax::tree::{Binding, Qualifier, Target};
use proc_macro2::{Ident, Span};
use std::collections::BTreeSet;
use syn::{Attribute, Expr, Lifetime, Type, Visibility};

pub struct Model {
    pub attrs: Vec<Attribute>,
    pub vis: Visibility,
    pub name: Ident,
    pub lifetimes: Vec<Lifetime>,
    /// Each lifetime with one that it outlives.
    pub outlives: Vec<(Lifetime, Lifetime)>,
    /// The inputs, then the `let`s above `state`.
    pub fields: Vec<Field>,
    pub players: Option<Players>,
    /// Those of `state`, and with two players the turn.
    pub variables: Vec<Variable>,
    /// The `let`s below `state`. Each is listed, by index, in the `needs` of the first rule that
    /// mentions it.
    pub locals: Vec<Binding>,
    pub start: Option<Expr>,
    pub terminals: Vec<Terminal>,
    pub moves: Vec<Move>,
    pub stuck: Option<Terminal>,
    /// The `let`s that no rule mentions.
    pub unused: Vec<usize>,
    pub forever: Option<Span>,
    pub goal: Goal,
    pub key: Option<Key>,
    pub forced: Option<(Forced, Span)>,
    /// The names that are integers wherever they are bound.
    pub integers: BTreeSet<String>,
    /// Those of them that are plainly unsigned.
    pub unsigned: BTreeSet<String>,
    /// What a name that may be misspelt could stand for.
    pub suggestions: Vec<Ident>,
    /// The spellings that may stand for either of two variables.
    pub ambiguous: BTreeSet<String>,
    /// Whether an expression in the rules has a `cfg` in it.
    pub conditional: bool,
}

/// See [`super::players`].
pub struct Players {
    /// One or two. The first moves first.
    pub names: Vec<Ident>,
    /// With a common score, whether each of them wants it low.
    pub minimises: Option<Vec<bool>>,
}

impl Players {
    pub fn has(&self, name: &str) -> bool {
        self.names
            .iter()
            .any(|known| crate::shape::word(known) == name)
    }
}

pub struct Field {
    pub attrs: Vec<Attribute>,
    pub name: Ident,
    pub ty: Type,
    pub shape: Shape,
    /// The expression of a `let`.
    pub value: Option<Expr>,
    /// Whether a later field has the same name.
    pub hidden: bool,
    /// The text of each `sum` that is taken of it.
    pub sums: BTreeSet<String>,
}

pub struct Variable {
    pub name: Ident,
    pub ty: Type,
    /// Whether the type is written.
    pub typed: bool,
    pub shape: Shape,
    pub range: Option<Expr>,
}

pub struct Terminal {
    pub needs: Vec<usize>,
    pub cond: Expr,
    pub value: Option<Expr>,
}

pub struct Move {
    pub needs: Vec<usize>,
    pub name: Option<Ident>,
    pub qualifiers: Vec<Qualifier>,
    pub target: Target,
    pub written: Expr,
    pub gain: Option<Expr>,
}

pub struct Key {
    pub needs: Vec<usize>,
    pub ty: Type,
    pub value: Expr,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Forced {
    BottomUp,
    Memoized,
}

impl Model {
    /// The index of the variable that says whether the second player is to move.
    pub fn turn(&self) -> Option<usize> {
        self.players.as_ref()?.names.get(1)?;
        self.variables.len().checked_sub(1)
    }

    /// The variables that `state`, `start` and a target list.
    pub fn written_variables(&self) -> &[Variable] {
        &self.variables[..self.turn().unwrap_or(self.variables.len())]
    }

    /// What people call the variable with this index.
    pub fn variable_name(&self, index: usize) -> String {
        let name = |variable: &Variable| crate::shape::word(&variable.name);
        if self.turn() != Some(index) {
            return name(&self.variables[index]);
        }
        let mut turn = "turn".to_owned();
        while self.variables.iter().any(|variable| name(variable) == turn) {
            turn.push('_');
        }
        turn
    }

    /// With a common score, whether each player wants it low.
    pub fn minimises(&self) -> Option<&[bool]> {
        self.players.as_ref()?.minimises.as_deref()
    }

    /// Whether a move has a `split` or a `worst`.
    pub fn has_split(&self) -> bool {
        self.moves.iter().any(|rule| rule.target.has_split())
    }

    /// Every expression outside the moves and the `let`s above `state`.
    pub fn position_expressions(&self) -> impl Iterator<Item = &Expr> {
        let locals = self.locals.iter().map(|local| &local.value);
        self.ending_expressions()
            .chain(locals)
            .chain(self.state_expressions())
    }

    /// Every expression outside the moves and the `let`s.
    pub fn clause_expressions(&self) -> impl Iterator<Item = &Expr> {
        self.ending_expressions().chain(self.state_expressions())
    }

    /// The conditions and values in `terminal`.
    fn ending_expressions(&self) -> impl Iterator<Item = &Expr> {
        let terminals = self
            .terminals
            .iter()
            .flat_map(|terminal| std::iter::once(&terminal.cond).chain(&terminal.value));
        terminals.chain(self.stuck.iter().flat_map(|stuck| &stuck.value))
    }

    /// The ranges, the start and the key.
    fn state_expressions(&self) -> impl Iterator<Item = &Expr> {
        let ranges = self.variables.iter().flat_map(|variable| &variable.range);
        let key = self.key.iter().map(|key| &key.value);
        ranges.chain(&self.start).chain(key)
    }

    /// The index of the field that a rule sees under this name.
    pub fn field(&self, name: &Ident) -> Option<usize> {
        self.fields.iter().rposition(|field| {
            !field.hidden && crate::shape::word(&field.name) == crate::shape::word(name)
        })
    }
}

impl Move {
    /// The name that the move goes by.
    pub fn label(&self) -> String {
        let target = || {
            crate::show::show(&self.written)
                .trim_start_matches("try ")
                .to_owned()
        };
        self.name.as_ref().map_or_else(target, crate::shape::word)
    }
}
