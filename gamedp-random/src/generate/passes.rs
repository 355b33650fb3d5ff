//! Games of plain arithmetic that fit no special method, and so get a loop over the row for each move.

use super::Draft;
use super::parts::GOALS;
use crate::expr::{Expr, Name, Op, int};
use crate::game::{Goal, Qualifier, Target};

impl Draft {
    /// Steps and short loops, with guards that read the inputs.
    pub fn guarded_steps(&mut self) {
        self.game.goal = self.pick(&GOALS);
        let count = self.pick(&[1, 2, 2]);
        self.game.size = if count == 1 { 700 } else { 48 };
        let own: Vec<Expr> = (0..count).map(|_| self.variable(self.n, false)).collect();
        for index in 0..self.rng.usize(2..=3) {
            self.guarded_step(&own, index % count);
        }

        if self.chance(30) {
            let at = self.pick(&own);
            let ending = ((self.item(at) % 7).op(Op::Eq, 3), self.ending());
            self.game.terminals.push(ending);
        } else if self.chance(25) {
            self.game.stuck = self.ending();
        }
    }

    /// A move that lowers `own[at]`, and perhaps the other variable too.
    fn guarded_step(&mut self, own: &[Expr], at: usize) {
        let far = if own.len() == 1 { self.q } else { own[at] };
        let most = self.pick(&[self.p, int(3), far]);
        let (by, mut qualifiers) = if self.chance(45) {
            self.each(Name::K, int(1), most)
        } else {
            (self.number(1, 5), Vec::new())
        };

        let mut to = own.to_vec();
        let mut guards = Vec::new();
        for (index, &variable) in own.iter().enumerate() {
            if index == at || self.chance(30) {
                let step = if index == at || self.chance(50) {
                    by
                } else {
                    int(1)
                };
                to[index] = variable - step;
                guards.push(variable.op(Op::Ge, step));
            }
        }

        let other = self.pick(own);
        let (here, there) = (self.item(own[at]), self.item(other));
        if self.chance(60) {
            qualifiers.push(Qualifier::If(self.pick(&[
                (here % 3).op(Op::Ne, 0),
                (there % 4).op(Op::Ne, 1),
                here.op(Op::Ge, there),
                ((own[at] + other) % 5).op(Op::Ne, 2),
            ])));
        }

        let target = match (self.game.goal, self.rng.u8(..6)) {
            (Goal::Grundy, 0 | 1) => {
                let rest = own.iter().map(|&variable| variable / 2).collect();
                Target::Split(vec![to, rest])
            }
            (Goal::Grundy, _) | (_, 2..) => Target::Next(to),
            (_, 0) => Target::Again(to),
            (_, _) => Target::If(
                (there % 2).op(Op::Eq, 0),
                Box::new(Target::Again(to.clone())),
                Box::new(Target::Next(to)),
            ),
        };
        let term = self.term();
        let gain = self.pick(&[term, term + by, here * by, here - there, own[at] * other]);
        self.add(qualifiers, &guards, target, gain);
    }
}
