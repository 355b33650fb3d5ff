//! The pieces that the shapes of games are made from.

use super::Draft;
use crate::expr::{Expr, Name, Node, Op, Ty, int, var};
use crate::game::{Goal, Move, Qualifier, Range, Score, Source, Target, Variable};
use crate::typing::type_of;

pub const GOALS: [Goal; 4] = [Goal::Outcome, Goal::Margin, Goal::Totals, Goal::Grundy];

pub fn through(from: impl Into<Expr>, to: impl Into<Expr>) -> Range {
    Range {
        from: from.into(),
        to: to.into(),
        inclusive: true,
    }
}

impl Draft {
    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.rng.usize(..items.len())].clone()
    }

    pub fn chance(&mut self, percent: u8) -> bool {
        self.rng.u8(..100) < percent
    }

    /// A chance to stray from the shape, which a pure game never takes.
    pub fn near_miss(&mut self, percent: u8) -> bool {
        !self.pure && self.chance(percent)
    }

    pub fn number(&mut self, least: i128, most: i128) -> Expr {
        int(self.rng.i128(least..=most))
    }

    /// Adds a state variable that stays in `0..=most`, and starts at the end that it moves away from.
    pub fn variable(&mut self, most: Expr, rises: bool) -> Expr {
        let name = [Name::A, Name::B, Name::C][self.game.state.len()];
        let other = self.pick(&[
            Ty::Usize,
            Ty::U8,
            Ty::U16,
            Ty::U32,
            Ty::I16,
            Ty::I32,
            Ty::I64,
        ]);
        let ty = if name != Name::A && self.near_miss(20) {
            other
        } else {
            self.game.index
        };
        let ranged =
            !self.overshoots && ((self.tries && (rises || ty.is_signed())) || self.chance(25));
        if self.overshoots {
            let (own, floor) = (
                var(name, ty),
                if ty.is_signed() {
                    int(0)
                } else {
                    self.pick(&[int(3), self.q])
                },
            );
            let test = if rises {
                own.op(Op::Ge, most)
            } else {
                own.op(Op::Le, floor)
            };
            let value = match self.game.goal {
                Goal::Margin | Goal::Totals => Some((own * 3, None)),
                _ => self.ending(),
            };
            self.game.terminals.push((test, value));
        }
        let range = if self.chance(25) {
            Range {
                inclusive: false,
                ..through(0, most + 1)
            }
        } else {
            through(0, most)
        };
        let top = if rises { int(0) } else { most };
        self.game.state.push(Variable {
            name,
            ty,
            range: ranged.then_some(range),
            wrapper: None,
            origin: 0,
            top,
        });
        var(name, ty)
    }

    /// The integer state variables.
    pub fn integers(&self) -> Vec<Expr> {
        self.game
            .state
            .iter()
            .filter(|own| own.ty != Ty::Bool)
            .map(|own| var(own.name, own.ty))
            .collect()
    }

    pub fn item(&self, index: Expr) -> Expr {
        Node::Item(index, self.game.item).into()
    }

    /// A loop over `from..=to`, in one of its spellings.
    pub fn each(&mut self, name: Name, from: Expr, to: Expr) -> (Expr, Vec<Qualifier>) {
        let literal = type_of(from).or(type_of(to)).is_none() && self.chance(40);
        let ty = if literal { Ty::I32 } else { self.game.index };
        let own = var(name, ty);
        let over = |source: Source| Qualifier::For(name, ty, source);
        let qualifiers = match self.rng.u8(..10) {
            0 => vec![over(Source::Down(through(from, to)))],
            1 => vec![over(Source::Up(Range {
                from,
                to: to + 1,
                inclusive: false,
            }))],
            2 | 3 => vec![
                over(Source::Open(from)),
                Qualifier::While(own.op(Op::Le, to)),
            ],
            4 => vec![
                over(Source::Up(through(0, to))),
                Qualifier::If(own.op(Op::Ge, from)),
            ],
            5 if self.near_miss(50) => vec![over(Source::Stepped(
                through(from, to),
                self.rng.usize(1..4),
            ))],
            6 if self.near_miss(60) => vec![
                over(Source::Down(through(0, to))),
                Qualifier::While(own.op(Op::Ge, from)),
            ],
            _ => vec![over(Source::Up(through(from, to)))],
        };
        (own, qualifiers)
    }

    /// Adds a move that exists where `guards` hold, which are the conditions for staying inside the edges.
    pub fn add(
        &mut self,
        mut qualifiers: Vec<Qualifier>,
        guards: &[Expr],
        target: Target,
        gain: Expr,
    ) {
        let guards = if self.overshoots { &[] } else { guards };
        let tries = self.tries && !guards.is_empty() && self.chance(90);
        if !tries && self.chance(50) {
            qualifiers.extend(
                guards
                    .iter()
                    .copied()
                    .reduce(|a, b| a.op(Op::And, b))
                    .map(Qualifier::If),
            );
        } else if !tries {
            qualifiers.extend(guards.iter().copied().map(Qualifier::If));
        }
        let target = if tries {
            Target::Try(Box::new(target))
        } else {
            target
        };
        let other = (self.game.goal == Goal::Totals && self.chance(30)).then(|| self.term());
        let gain = matches!(self.game.goal, Goal::Margin | Goal::Totals).then_some((gain, other));
        self.game.moves.push(Move {
            qualifiers,
            target,
            gain,
        });
    }

    /// A score that follows one state variable.
    pub fn term(&mut self) -> Expr {
        let (own, small) = (self.pick(&self.integers()), self.number(-9, 9));
        let item = self.item(own);
        let sum = Node::Sum(int(0), own).into();
        self.pick(&[
            item,
            item,
            item,
            item * small,
            small - item,
            own * small,
            small,
            sum,
            own % 5,
            item + own,
            item / 3,
        ])
    }

    /// A value for a terminal entry or an `end`.
    pub fn ending(&mut self) -> Option<Score> {
        match self.game.goal {
            Goal::Grundy => None,
            Goal::Outcome => Some((Node::Outcome(self.pick(&[-1, 0, 1, 1])).into(), None)),
            Goal::Margin => Some((self.term(), None)),
            Goal::Totals => Some((self.term(), self.chance(50).then(|| self.term()))),
        }
    }

    /// Any integer expression over `names`.
    pub fn expression(&mut self, names: &[Expr], depth: u8) -> Expr {
        let own = self.pick(names);
        if depth == 0 {
            return own;
        }
        let (a, b, small) = (
            self.expression(names, depth - 1),
            self.expression(names, depth - 1),
            self.number(2, 5),
        );
        match self.rng.u8(..19) {
            0 | 1 => a + b,
            2 => a - b,
            3 => a * small,
            4 => a / small,
            5 => a % small,
            6 => a.op(
                self.pick(&[Op::Min, Op::Max]),
                self.pick(&[b, small, self.q]),
            ),
            7 => a.op(Op::SaturatingSub, self.pick(&[b, small])),
            8 => a.cast(self.pick(&[Ty::U8, Ty::I8, Ty::I64, Ty::Usize])),
            9 => a + small,
            10 => self.condition(names).choose(a, b),
            11 => a & small,
            12 => a.op(
                self.pick(&[Op::BitOr, Op::BitXor, Op::BitAnd, Op::AbsDiff, Op::Mul]),
                b,
            ),
            13 => a.op(self.pick(&[Op::Shl, Op::Shr, Op::DivCeil]), small),
            14 => Node::Root(a).into(),
            15 => a.op(
                self.pick(&[Op::Div, Op::Rem]),
                self.pick(&[b, b + 1, self.p]),
            ),
            16 => a - small,
            _ => own,
        }
    }

    /// Any condition over `names`.
    pub fn condition(&mut self, names: &[Expr]) -> Expr {
        let (a, b) = (self.pick(names), self.pick(names));
        let (small, middle) = (self.number(2, 4), self.number(0, self.game.size.min(300)));
        let op = self.pick(&[Op::Lt, Op::Le, Op::Gt, Op::Ge, Op::Eq, Op::Ne, Op::Ne]);
        match self.rng.u8(..12) {
            0 | 1 => a.op(op, middle),
            2 => a.op(op, self.pick(&[small, self.p, self.q])),
            3 => (a % small).op(self.pick(&[Op::Eq, Op::Ne]), self.number(0, 1)),
            4 => (a + b).op(op, self.pick(&[middle, self.n])),
            5 => (a * small).op(op, if a == b { self.n } else { b }),
            6 => (self.item(a) & 1).op(Op::Eq, 0),
            7 => self
                .condition(names)
                .op(self.pick(&[Op::And, Op::Or]), self.condition(names)),
            8 => Node::Not(self.condition(names)).into(),
            9 if a != b => a.op(op, b + self.number(0, 2)),
            _ => self
                .expression(names, 1)
                .op(op, self.pick(&[small, middle, self.q])),
        }
    }
}
