//! Games on two variables that depend on each other, whose tables are skewed or triangular.

use super::Draft;
use super::parts::{GOALS, through};
use crate::expr::{Expr, Name, Node, Op, int, var};
use crate::game::{Goal, Move, Qualifier, Source, Target, Variable};

impl Draft {
    /// Take from one heap and give part of it to another, so that only a weighted sum falls.
    pub fn transfer(&mut self) {
        self.game.goal = self.pick(&GOALS);
        let count = self.pick(&[2, 2, 2, 3]);
        self.game.size = if count == 2 { 40 } else { 10 };
        let own: Vec<Expr> = (0..count).map(|_| self.variable(self.n, false)).collect();
        for variable in self
            .game
            .state
            .iter_mut()
            .filter(|variable| variable.range.is_some())
        {
            variable.range = Some(through(0, self.n * 2));
        }
        let looped = self.chance(35);
        for index in 0..self.rng.usize(2..=3) {
            let (from, mut position) = (index % count, own.clone());
            let to = (from + self.rng.usize(1..count)) % count;
            let taken = self.rng.i128(1..=3);
            let given = self.rng.i128(0..taken + i128::from(from < to));
            let most = self.pick(&[self.q, own[from] / taken]);
            let (k, qualifiers) = if looped {
                self.each(Name::K, int(1), most)
            } else {
                (int(1), vec![])
            };
            position[from] = own[from] - k * taken;
            position[to] = if given == 0 {
                own[to]
            } else {
                own[to] + k * given
            };
            let data = self.item(own[to] % 4);
            let gain = self.pick(&[k, own[from], own[to] - own[from], own[to] % 3 + k, data]);
            self.add(
                qualifiers,
                &[own[from].op(Op::Ge, k * taken)],
                Target::Next(position),
                gain,
            );
        }
    }

    /// Take several from either end of `a..b`, or cut it in two.
    pub fn interval(&mut self) {
        self.game.goal = self.pick(&GOALS);
        self.game.size = 40;
        let (a, b) = (self.variable(self.n, true), self.variable(self.n, false));
        if self.tries {
            self.game.state[1].range = Some(through(a, self.n));
        }
        for side in 0..2 {
            let most = self.pick(&[self.q, self.q, b - a, (b - a) / 2, int(3)]);
            let (k, qualifiers) = self.each(Name::K, int(1), most);
            let (to, taken) = if side == 0 {
                (vec![a + k, b], (a, a + k))
            } else {
                (vec![a, b - k], (b - k, b))
            };
            let (sum, rest) = (
                Node::Sum(taken.0, taken.1).into(),
                Node::Sum(to[0], to[1]).into(),
            );
            let gain = self.pick(&[sum, sum, rest, self.item(taken.0), k]);
            let cuts = side == 0 && self.game.goal == Goal::Grundy && self.chance(50);
            let target = if cuts {
                Target::Split(vec![vec![a, a + k - 1], to])
            } else {
                Target::Next(to)
            };
            self.add(qualifiers, &[(a + k).op(Op::Le, b)], target, gain);
        }
    }

    /// Two heaps whose order does not matter: the rules sort them, swap them, or have a key.
    pub fn symmetric(&mut self) {
        self.game.goal = self.pick(&GOALS);
        self.game.size = 30;
        let a = self.variable(self.n, false);
        let (first, style) = (self.game.state[0], self.rng.u8(..3));
        self.game.state.push(Variable {
            name: Name::B,
            ..first
        });
        let b = var(Name::B, first.ty);
        let (most, multiple) = (self.pick(&[self.q, self.n, int(3)]), self.chance(30));
        for (own, other) in [(a, b), (b, a)] {
            // One spelling for both heaps, since a key promises that they behave alike.
            let k = var(Name::K, first.ty);
            let qualifiers = vec![Qualifier::For(
                Name::K,
                first.ty,
                Source::Up(through(1, most)),
            )];
            let by = if multiple {
                k * other.op(Op::Max, 1)
            } else {
                k
            };
            let left = own - by;
            let to = if style == 0 {
                vec![left.op(Op::Min, other), left.op(Op::Max, other)]
            } else {
                vec![other, left]
            };
            let qualifiers = [qualifiers, vec![Qualifier::If(by.op(Op::Le, own))]].concat();
            let gain = matches!(self.game.goal, Goal::Margin | Goal::Totals)
                .then(|| (self.item(own) - k, None));
            self.game.moves.push(Move {
                qualifiers,
                target: Target::Next(to),
                gain,
            });
        }
        // A mutation could break the symmetry.
        if style > 0 && self.pure {
            self.game.key = vec![(a.op(Op::Min, b), first.ty), (a.op(Op::Max, b), first.ty)];
        }
    }
}
