//! Small changes that turn a shape into a near miss: a fast path must adapt to each, or leave the game alone.

use super::Draft;
use crate::expr::{Expr, Name, Node, Op, Ty, int, var};
use crate::game::{Goal, Move, Qualifier, Source, Target, Variable};
use crate::typing::type_of;

/// Calls `change` on each position of a target.
pub fn positions(target: &mut Target, change: &mut dyn FnMut(&mut Vec<Expr>)) {
    match target {
        Target::Next(parts) | Target::Again(parts) => change(parts),
        Target::Split(parts) => parts.iter_mut().for_each(change),
        Target::End(_) => {}
        Target::Try(inner) => positions(inner, change),
        Target::If(_, yes, no) => [yes, no].into_iter().for_each(|arm| positions(arm, change)),
    }
}

pub fn again(target: Target) -> Target {
    match target {
        Target::Next(parts) => Target::Again(parts),
        Target::Try(inner) => Target::Try(Box::new(again(*inner))),
        other => other,
    }
}

impl Draft {
    pub fn mutate(&mut self) {
        if self.chance(65) {
            let at = self.rng.usize(..self.game.moves.len());
            let mut rule = self.game.moves[at].clone();
            self.mutate_move(&mut rule);
            self.game.moves[at] = rule;
        } else {
            self.mutate_game();
        }
    }

    /// Changes one operand or one comparison.
    fn nudge(&mut self, expr: Expr) -> Expr {
        let is_test = type_of(expr) == Some(Ty::Bool);
        match *expr.0 {
            Node::Binary(op, _, a, b) if op.compares() && self.chance(50) => {
                a.op(self.pick(&[Op::Lt, Op::Le, Op::Ne, Op::Ge]), b)
            }
            // Their amounts stay valid, since Rust rejects or panics on the others.
            Node::Binary(op @ (Op::Shl | Op::Shr | Op::DivCeil | Op::Div | Op::Rem), _, a, b) => {
                self.nudge(a).op(op, b)
            }
            Node::Binary(op, _, a, b) if is_test || self.chance(60) => {
                if self.chance(40) {
                    self.nudge(a).op(op, b)
                } else {
                    a.op(op, self.nudge(b))
                }
            }
            _ if is_test => expr,
            Node::Item(..) | Node::Sum(..) if self.chance(50) => {
                expr.map(&mut |index| self.nudge(index))
            }
            Node::Int(..) => expr + self.pick(&[-1, 1]),
            _ => {
                let narrow = expr
                    .cast(self.pick(&[Ty::U8, Ty::I8]))
                    .cast(type_of(expr).unwrap_or(Ty::I64));
                let (bound, wide) = (self.number(1, 60), expr.cast(Ty::I64));
                self.pick(&[
                    expr + 1,
                    expr - 1,
                    narrow,
                    narrow,
                    wide,
                    expr.op(Op::Min, bound),
                    expr.op(Op::Max, self.p),
                ])
            }
        }
    }

    fn mutate_move(&mut self, rule: &mut Move) {
        let mut names = self.integers();
        for qualifier in &rule.qualifiers {
            if let Qualifier::For(name, ty, _) | Qualifier::Let(name, ty, _) = *qualifier {
                names.extend([var(name, ty); 2]);
            }
        }
        let (test, target) = (self.condition(&names), rule.target.clone());
        let branch = |yes: Target, no: Target| Target::If(test, Box::new(yes), Box::new(no));
        let (partisan, at) = (
            self.game.goal != Goal::Grundy,
            self.rng.usize(..rule.qualifiers.len().max(1)),
        );
        match self.rng.u8(..14) {
            0..3 if !rule.qualifiers.is_empty() => match &mut rule.qualifiers[at] {
                Qualifier::For(
                    _,
                    _,
                    Source::Up(range) | Source::Down(range) | Source::Stepped(range, _),
                ) => {
                    let end = if self.chance(50) {
                        &mut range.from
                    } else {
                        &mut range.to
                    };
                    *end = self.nudge(*end);
                }
                Qualifier::For(_, _, Source::List(items)) => {
                    items.push(self.pick(&[0, 1, 64, 65, 127]))
                }
                Qualifier::For(_, _, Source::Open(own))
                | Qualifier::If(own)
                | Qualifier::Let(_, _, own)
                | Qualifier::Rest(_, _, own) => {
                    *own = self.nudge(*own);
                }
                Qualifier::While(own) => *own = own.op(Op::And, test),
                Qualifier::For(_, _, Source::Takes | Source::Written { .. })
                | Qualifier::Pairs(_) => {}
            },
            3 => match target {
                Target::Try(inner) => rule.target = *inner,
                _ => {
                    _ = rule
                        .qualifiers
                        .pop_if(|last| matches!(last, Qualifier::If(_)))
                }
            },
            4 | 5 => positions(&mut rule.target, &mut |parts| {
                let at = self.rng.usize(..parts.len());
                parts[at] = self.nudge(parts[at]);
            }),
            6 if partisan => rule.target = again(target),
            7 if partisan => rule.target = branch(again(target.clone()), target),
            8 => {
                rule.target = branch(
                    self.ending().map_or(Target::Split(vec![]), Target::End),
                    target,
                )
            }
            9 if rule
                .qualifiers
                .iter()
                .any(|own| matches!(own, Qualifier::For(..))) =>
            {
                rule.qualifiers.push(Qualifier::While(test));
            }
            10 | 11 if rule.gain.is_some() => {
                let (extra, large) = (
                    self.expression(&names, 1),
                    int(1 << self.pick(&[20, 24, 30, 55])),
                );
                rule.gain = rule.gain.map(|(gain, other)| {
                    let nudged = self.nudge(gain);
                    (
                        self.pick(&[
                            nudged,
                            gain + extra,
                            gain * extra,
                            gain + large,
                            test.choose(gain, extra),
                        ]),
                        other,
                    )
                });
            }
            _ => rule.qualifiers.push(Qualifier::If(test)),
        }
    }

    fn mutate_game(&mut self) {
        let (names, at) = (self.integers(), self.rng.usize(..self.game.state.len()));
        match self.rng.u8(..10) {
            7 | 8 if self.game.goal == Goal::Outcome && !self.game.memoized => {
                self.game.forever = true
            }
            0 | 1 => self.game.stuck = self.ending(),
            2 if self.game.state.len() < 3 && self.game.key.is_empty() => self.add_turn(),
            3 => {
                if let Some(mut range) = self.game.state[at].range {
                    let end = if self.chance(50) {
                        &mut range.from
                    } else {
                        &mut range.to
                    };
                    *end = *end + self.pick(&[-1, 1, 2]);
                    self.game.state[at].range = Some(range);
                }
            }
            4 if !self.game.memoized => self.add_key(),
            5 | 6 => {
                let (own, far) = (self.pick(&names), self.number(0, self.game.size.min(400)));
                let ending = (
                    self.pick(&[
                        own.op(Op::Eq, far),
                        own.op(Op::Le, self.p),
                        own.op(Op::Eq, self.q),
                    ]),
                    self.ending(),
                );
                self.game.terminals.insert(0, ending);
            }
            _ => {
                let ending = (self.condition(&names), self.ending());
                self.game.terminals.push(ending);
            }
        }
    }

    /// Adds a key that merges no positions.
    pub fn add_key(&mut self) {
        let variables = self.game.state.iter().rev();
        self.game.key = variables
            .map(|own| (var(own.name, own.ty), own.ty))
            .collect();
    }

    /// Adds a `let` below `state`, and uses it in one move. It may fail where that move does not exist.
    pub fn hoist(&mut self) {
        let names = self.integers();
        let (own, any) = (self.pick(&names), self.expression(&names, 1));
        let value = self.pick(&[
            any,
            self.n - own,
            own - 1,
            self.item(own),
            self.item(own + 1),
        ]);
        let ty = type_of(value).unwrap_or(Ty::I64);
        let (local, at) = (var(Name::L, ty), self.rng.usize(..self.game.moves.len()));
        let test = local.op(self.pick(&[Op::Ge, Op::Ne]), self.number(1, 4));
        self.game.local = Some((value, ty));
        match &mut self.game.moves[at].gain {
            Some(gain) => gain.0 = gain.0 + local,
            None => self.game.moves[at].qualifiers.push(Qualifier::If(test)),
        }
    }

    /// Puts the turn in the state, and gives the last move to one player only.
    pub fn add_turn(&mut self) {
        let name = [Name::A, Name::B, Name::C][self.game.state.len()];
        let turn = var(name, Ty::Bool);
        self.game.state.push(Variable {
            name,
            ty: Ty::Bool,
            range: None,
            wrapper: None,
            origin: 0,
            top: int(1),
        });
        self.game.size = self.game.size.min(150);
        for rule in &mut self.game.moves {
            positions(&mut rule.target, &mut |parts| {
                parts.push(Node::Not(turn).into())
            });
        }
        if let [_, .., last] = &mut self.game.moves[..] {
            last.qualifiers.insert(0, Qualifier::If(turn));
        }
    }
}
