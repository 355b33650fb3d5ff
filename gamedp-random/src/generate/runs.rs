//! Games whose rows are filled a run at a time: on rings, and with moves that a running best or a window sums up.

use super::Draft;
use super::parts::{GOALS, through};
use crate::expr::{Expr, Name, Op, int};
use crate::game::{Goal, Qualifier, Target};

pub const RUNS: [fn(&mut Draft); 6] = [
    Draft::ring,
    Draft::rectangle,
    Draft::hops,
    Draft::reach,
    Draft::chain,
    Draft::queen,
];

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

    /// A few short steps along one row.
    fn chain(&mut self) {
        self.game.goal = self.pick(&GOALS);
        self.game.size = 200;
        let rises = self.chance(50);
        let a = self.variable(self.n, rises);
        for _ in 0..self.rng.u8(2..=3) {
            let by = self.number(1, 4);
            let (to, room) = if rises {
                (a + by, self.n - a)
            } else {
                (a - by, a)
            };
            let is_open = self
                .chance(30)
                .then(|| Qualifier::If((self.item(a) % 3).op(Op::Ne, 0)));
            let target = match self.game.goal != Goal::Grundy && self.chance(20) {
                true => Target::Again(vec![to]),
                false => Target::Next(vec![to]),
            };
            let term = self.term();
            let gain = self.pick(&[term, self.item(a), self.item(a) - term]);
            self.add(
                Vec::from_iter(is_open),
                &[room.op(Op::Ge, by)],
                target,
                gain,
            );
        }
        self.game.stuck = self.ending();
    }

    /// Win or lose, with moves of any length along a column, a row and perhaps a diagonal.
    fn queen(&mut self) {
        self.game.goal = Goal::Outcome;
        self.game.size = 60;
        let (a, b) = (self.variable(self.n, false), self.variable(self.n, false));
        for (down, left) in [(true, false), (false, true), (true, true)]
            .into_iter()
            .take(self.rng.usize(2..=3))
        {
            let (least, own) = (self.pick(&[1, 1, 1, 1, 2, 3]), if down { a } else { b });
            let (k, qualifiers) = self.each(Name::K, int(least), own);
            let to = vec![if down { a - k } else { a }, if left { b - k } else { b }];
            let guards = Vec::from_iter((down && left).then(|| k.op(Op::Le, b)));
            self.add(qualifiers, &guards, Target::Next(to), int(0));
        }
        if self.chance(50) {
            let is_prize = ((self.item(a) % 5 + self.item(b) % 7) % 11).op(Op::Eq, 3);
            let ending = (is_prize, self.ending());
            self.game.terminals.push(ending);
        }
        self.game.stuck = self.ending();
    }

    /// Rounds in which a token drifts along a row that is long enough for tiles.
    pub fn drift(&mut self) {
        self.game.goal = self.pick(&BEST_GOALS);
        self.game.size = 4200;
        let (a, b) = (
            self.variable(self.n / 3, false),
            self.variable(self.n / 2, false),
        );
        self.game.state[1].range = Some(through(0, self.n));
        // The table widens with every round, but closed cells keep play to as few positions as the evaluator lists.
        let is_open = Qualifier::If((self.item(b) % 3).op(Op::Eq, 1));
        let stays = self.number(1, 2);
        for (levels, to) in [(stays, b), (int(1), b - 2), (int(1), b + 2)] {
            let term = self.term();
            let gain = self.pick(&[term, self.item(b), self.item(b) - term]);
            let qualifiers = Vec::from_iter((!self.game.moves.is_empty()).then(|| is_open.clone()));
            let target = Target::Try(Box::new(Target::Next(vec![a - levels, to])));
            self.add(qualifiers, &[], target, gain);
        }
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
