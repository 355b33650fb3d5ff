//! Reading where a move leads, and what it scores.

use super::{Entry, Reader, Val};
use crate::analyze::affine::{Affine, Cond, Sym};
use crate::analyze::trace::{Event, Position, To};
use crate::check::model::Move;
use crate::check::outcomes;
use crate::check::types::Shape;
use crate::goals::Ending;
use crate::shape::{bare, bound_names, word};
use crate::syntax::tree::{Part, Target};
use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::ToTokens;
use syn::{Expr, Stmt, parse_quote};

impl Reader<'_> {
    /// `scope` is the number of names that the gain sees: not those that the target's own patterns
    /// bind.
    pub(super) fn target(&mut self, rule: &Move, target: &Target, tried: bool, scope: usize) {
        let branch = |this: &mut Self, cond: Cond, target: &Target| {
            this.restoring(|this| {
                this.events.push(Event::Guard(cond.clone()));
                this.target(rule, target, tried, scope);
            });
            this.events.push(Event::Guard(cond.not()));
        };

        let to = match target {
            Target::Try(inner) => return self.target(rule, inner, true, scope),
            Target::If(cond, yes, no) => {
                let outer = self.scope.len();
                let cond = self.cond(cond);
                branch(self, cond, yes);
                self.scope.truncate(outer);
                return self.target(rule, no, tried, scope);
            }
            Target::Match(subject, arms) => {
                let outer = self.scope.len();
                let value = self.value(subject);
                for (index, arm) in arms.iter().enumerate() {
                    let cond = self.matches(&arm.pattern, &value, subject);
                    // A `match` is exhaustive, so its last arm takes whatever is left.
                    let is_last = index + 1 == arms.len();
                    branch(self, if is_last { Cond::TRUE } else { cond }, &arm.target);
                    self.scope.truncate(outer);
                }
                return;
            }
            Target::Block(statements, last) => {
                self.statements(statements);
                return self.target(rule, last, tried, scope);
            }
            Target::Next(position) => To::Next(self.placed(position, true)),
            Target::Again(_, position) => To::Again(self.placed(position, false)),
            Target::End(_, value) => To::End(self.score(value)),
            Target::Split(_, parts) => {
                let part = |part: &Part| match part {
                    Part::One(position) => self.position(position),
                    Part::Many(positions) => self.unread_position(positions),
                };
                let mut positions: Vec<Position> = parts.iter().map(part).collect();
                match parts[..] {
                    _ if self.model.goal.allows_split => To::Split(positions),
                    [Part::One(_)] => To::Again(positions.remove(0)),
                    [] => {
                        self.events.push(Event::Require(Cond::FALSE));
                        To::End(Default::default())
                    }
                    _ => To::Split(positions),
                }
            }
        };
        self.arrive(rule, to, tried, scope);
    }

    /// Statements before a target are not read, and neither is any name that they may change.
    fn statements(&mut self, statements: &[Stmt]) {
        let block: Expr = parse_quote!({ #(#statements)* () });
        self.value(&block);
        self.hidden(&block);

        // A statement may assign to any name that it mentions, or hide it with a macro or an item.
        let mentioned = words(
            statements
                .iter()
                .flat_map(ToTokens::to_token_stream)
                .collect(),
        );
        let imports = statements
            .iter()
            .any(|statement| matches!(statement, Stmt::Item(_)));
        let hides = statements
            .iter()
            .any(|statement| !matches!(statement, Stmt::Local(_)));
        let outer = self
            .scope
            .iter()
            .filter(|entry| imports || (hides && mentioned.contains(&entry.name)));

        let mut names: Vec<Ident> = outer
            .map(|entry| Ident::new_raw(&entry.name, Span::call_site()))
            .collect();
        for statement in statements {
            if let Stmt::Local(local) = statement {
                names.extend(bound_names(&local.pat));
            }
        }
        self.declare_unknown(&names, &block, false);
    }

    /// Ends a trace at `to`: tests the edges and the types of its positions, and reads the gain.
    fn arrive(&mut self, rule: &Move, to: To, tried: bool, scope: usize) {
        for position in to.positions() {
            let inside = Cond::all(self.edges(position, true));
            self.events.push(if tried {
                Event::Guard(inside)
            } else {
                Event::Require(inside)
            });
        }

        for position in to.positions() {
            for (variable, value) in self.model.variables.iter().zip(position) {
                if let Some(ty) = variable.shape.small().map(|int| self.symbols.known(int)) {
                    self.fitting(value.clone(), ty, false);
                }
            }
        }

        let inner: Vec<Entry> = self.scope.drain(scope..).collect();
        let gain = rule
            .gain
            .as_ref()
            .map(|gain| self.score(gain))
            .unwrap_or_default();
        self.scope.extend(inner);
        self.finish(to, gain);
    }

    fn unread_position(&mut self, expr: &Expr) -> Position {
        self.value(expr);
        self.model
            .written_variables()
            .iter()
            .map(|_| self.hidden(expr))
            .collect()
    }

    /// An expression that has several parts, where `if` and `match` may choose between tuples.
    fn parts(
        &mut self,
        expr: &Expr,
        count: usize,
        leaf: &dyn Fn(&mut Self, &Expr) -> Vec<Affine>,
    ) -> Vec<Affine> {
        match self.branches(expr, &mut |this, arm| this.parts(arm, count, leaf)) {
            Some(arms) => (0..count)
                .map(|part| {
                    self.select(
                        arms.iter()
                            .map(|arm| (arm.0.clone(), arm.1[part].clone()))
                            .collect(),
                    )
                })
                .collect(),
            None => leaf(self, bare(expr)),
        }
    }

    /// Whether the second player is to move.
    fn second_moves(&self) -> Option<Cond> {
        Some(Cond::holds(Affine::of(Sym(self.model.turn()?)) + -1))
    }

    /// A position with its turn, which the move `passes` on or keeps.
    fn placed(&mut self, expr: &Expr, passes: bool) -> Position {
        let mut position = self.position(expr);
        if let Some(second) = self.second_moves() {
            let turn = if passes { second.not() } else { second };
            position.push(self.number(Val::Bool(turn)).0);
        }
        position
    }

    fn position(&mut self, expr: &Expr) -> Position {
        let variables = self.model.written_variables();
        self.parts(expr, variables.len(), &|this, expr| {
            let parts: Vec<&Expr> = match expr {
                _ if variables.len() == 1 => vec![expr],
                Expr::Tuple(tuple) if tuple.elems.len() == variables.len() => {
                    tuple.elems.iter().collect()
                }
                _ => return this.unread_position(expr),
            };
            let part = |(variable, part): (&crate::check::model::Variable, &Expr)| match variable
                .shape
                .small()
            {
                Some(int) => this.exact(part, &|this, leaf| this.typed(leaf, int)),
                None if variable.shape == Shape::Bool => {
                    let cond = this.cond(part);
                    this.number(Val::Bool(cond)).0
                }
                None => {
                    this.exact(part, &|this, leaf| this.widened(leaf));
                    this.hidden(part)
                }
            };
            variables.iter().zip(parts).map(part).collect()
        })
    }

    /// A gain or the value of an ending, for the mover and for the opponent.
    pub(super) fn score(&mut self, expr: &Expr) -> [Affine; 2] {
        let ending = self.model.goal.ending;
        let parts = self.parts(expr, 2, &|this, expr| {
            let exact =
                |this: &mut Self, expr: &Expr| this.exact(expr, &|this, leaf| this.widened(leaf));
            match (ending, expr) {
                (Ending::Outcome, _) => {
                    let known = outcomes::score(expr).map(Affine::constant);
                    vec![known.unwrap_or_else(|| this.int(expr).0), Affine::default()]
                }
                (Ending::Pair, Expr::Tuple(pair)) if pair.elems.len() == 2 => {
                    pair.elems.iter().map(|part| exact(this, part)).collect()
                }
                _ => vec![exact(this, expr), Affine::default()],
            }
        });
        [self.for_mover(&parts[0]), parts[1].clone()]
    }

    /// A part of a common score, as the mover sees it.
    fn for_mover(&mut self, score: &Affine) -> Affine {
        let signed = |minimises: bool| if minimises { -score } else { score.clone() };
        match (self.model.minimises(), self.second_moves()) {
            (Some(&[only]), _) => signed(only),
            (Some(&[first, second]), Some(second_moves)) if *score != Affine::default() => self
                .select(vec![
                    (second_moves, signed(second)),
                    (Cond::TRUE, signed(first)),
                ]),
            _ => score.clone(),
        }
    }
}

/// Every name in `tokens`.
fn words(tokens: TokenStream) -> Vec<String> {
    let names_in = |token: TokenTree| match token {
        TokenTree::Ident(name) => vec![word(&name)],
        TokenTree::Group(group) => words(group.stream()),
        _ => Vec::new(),
    };
    tokens.into_iter().flat_map(names_in).collect()
}
