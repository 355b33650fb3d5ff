//! Games whose rows are filled a run at a time: on rings, and with moves that a running best or a window sums up.

use super::Draft;
use super::parts::{GOALS, through};
use crate::expr::{Expr, Name, Op, int};
use crate::game::{Goal, Qualifier, Target};

pub const RUNS: [fn(&mut Draft); 4] = [Draft::ring, Draft::rectangle, Draft::hops, Draft::reach];

/// The goals whose best move can be carried from cell to cell.
const BEST_GOALS: [Goal; 4] = [Goal::Margin, Goal::Margin, Goal::Totals, Goal::Outcome];

impl Draft {
    /// Rounds in which a token goes round a ring.
    fn ring(&mut self) {
        self.game.goal = self.pick(&GOALS);
        self.game.size = 40;
        let (a, b) = (self.variable(self.n, false), self.variable(self.n, false));
        self.game.state[1].range = self.chance(70).then(|| through(0, self.n));
        for _ in 0..self.rng.u8(2..=3) {
            let (small, length) = (self.number(0, 9), self.n + 1);
            let by = self.pick(&[small, small, self.p, self.q, a, self.n]);
            let to = (b + by) % self.pick(&[length, length, length, self.n]);
            let term = self.term();
            let gain = self.pick(&[term, self.item(to), self.item(to) + term]);
            self.add(
                vec![],
                &[a.op(Op::Gt, 0)],
                Target::Next(vec![a - 1, to]),
                gain,
            );
        }
        self.game.stuck = self.ending();
    }

    /// A loop for each of two variables, over all that is behind it or ahead.
    fn rectangle(&mut self) {
        self.game.goal = self.pick(&BEST_GOALS);
        self.game.size = 16;
        let rounds = self.chance(50).then(|| self.variable(int(3), false));
        let mut to: Vec<Expr> = rounds.iter().map(|&left| left - 1).collect();
        let guards: Vec<Expr> = rounds.iter().map(|left| left.op(Op::Gt, 0)).collect();

        let (mut qualifiers, mut gain) = (Vec::new(), int(0));
        for name in [Name::K, Name::J] {
            let (rises, gap) = (self.chance(50), self.number(rounds.is_none().into(), 2));
            let own = self.variable(self.n, rises);
            let (turn, each) = match rises {
                true => self.each(name, own + gap, self.n),
                false => self.each(name, gap, own),
            };
            let target = if rises { turn } else { own - turn };
            gain = gain + self.pick(&[self.item(target), self.item(own), turn, target * 2]);
            qualifiers.extend(each);
            to.push(target);
        }
        if self.chance(40) {
            let [i, j] = [1, 2].map(|back| self.item(to[to.len() - back]));
            qualifiers.push(Qualifier::If(i.op(Op::Le, j)));
        }
        self.add(qualifiers, &guards, Target::Next(to), gain);
        self.game.stuck = self.ending();
    }

    /// Rounds in which a token hops along a row, by no more than an input says.
    fn hops(&mut self) {
        self.game.goal = self.pick(&BEST_GOALS);
        self.game.size = 70;
        self.tries = false;
        let rises = self.chance(50);
        let (a, b) = (self.variable(int(5), false), self.variable(self.n, rises));
        let (least, wide) = (self.number(0, 2), self.number(7, 20));
        let most = self.pick(&[wide, self.q, self.p + 6]);
        let (k, qualifiers) = self.each(Name::K, least, most);
        let (to, room) = if rises {
            (b + k, self.n - b)
        } else {
            (b - k, b)
        };
        let term = self.term();
        let gain = self.pick(&[self.item(to), self.item(to) - term, k, term]);
        let guards = [a.op(Op::Gt, 0), most.op(Op::Le, room)];
        self.add(qualifiers, &guards, Target::Next(vec![a - 1, to]), gain);
        self.game.stuck = self.ending();
    }

    /// Takes whose limit is a multiple of the last take, as in Fibonacci nim.
    fn reach(&mut self) {
        self.game.goal = self.pick(&BEST_GOALS);
        self.game.size = 44;
        let (a, b) = (self.variable(self.n, false), self.variable(self.n, false));
        self.game.state[1].range = Some(through(0, self.n));
        let most = b * self.number(1, 3) + self.number(0, 1);
        let (k, qualifiers) = self.each(Name::K, int(1), most);
        let term = self.term();
        let gain = self.pick(&[k, self.item(a - k), self.item(k) + term]);
        self.add(
            qualifiers,
            &[k.op(Op::Le, a)],
            Target::Next(vec![a - k, k]),
            gain,
        );
    }
}
