//! Games on rows, grids and graphs: the shapes of stencils, windows and rays, and shapes with no order.

use super::Draft;
use super::parts::{GOALS, through};
use crate::expr::{Expr, Name, Node, Op, Ty, int, var};
use crate::game::{Goal, Qualifier, Source, Target};

impl Draft {
    /// Take from either end of a row.
    pub fn row(&mut self) {
        self.game.goal = self.pick(&[Goal::Margin, Goal::Margin, Goal::Totals]);
        self.game.size = self.pick(&[262, 290]);
        self.tries = false;
        let (a, b) = (self.variable(self.n, true), self.variable(self.n, false));
        if self.chance(30) {
            self.game.state[1].range = Some(through(a, self.n));
        }
        let (left, right) = match self.rng.u8(..4) {
            0 => (Node::Sum(a + 1, b + 1).into(), Node::Sum(a, b).into()),
            1 => (self.term() + self.term(), self.term()),
            _ => (self.item(a), self.item(b)),
        };
        self.add(vec![], &[], Target::Next(vec![a + 1, b]), left);
        self.add(vec![], &[], Target::Next(vec![a, b - 1]), right);
        if self.near_miss(35) {
            let (x, y) = self.pick(&[(1, 1), (2, 0), (0, 2), (2, 1)]);
            self.add(
                vec![],
                &[(a + (x + y)).op(Op::Le, b)],
                Target::Next(vec![a + x, b - y]),
                left - right,
            );
        }
        let ending = (a.op(self.pick(&[Op::Eq, Op::Ge]), b), self.ending());
        self.game.terminals.push(ending);
    }

    /// A few fixed steps on a grid.
    pub fn grid(&mut self) {
        self.game.goal = self.pick(&GOALS);
        self.overshoots = self.chance(30);
        let count = self.pick(&[1, 2, 2, 2, 2, 3]);
        self.game.size = [400, 50, 15][count - 1];
        let rises: Vec<bool> = (0..count).map(|_| self.chance(30)).collect();
        let own: Vec<Expr> = rises
            .iter()
            .map(|&rises| self.variable(self.n, rises))
            .collect();
        let sideways = self.chance(25);
        for _ in 0..self.rng.u8(2..=4) {
            let mut step: Vec<i128> = (0..count)
                .map(|_| self.pick(&[0, 0, 1, 1, 1, 2, 3]))
                .collect();
            if step.iter().all(|&by| by == 0) {
                step[self.rng.usize(..count)] = 1;
            }
            let (mut guards, mut to) = (Vec::new(), Vec::new());
            for (at, &by) in step.iter().enumerate() {
                let back = sideways && at > 0 && step[0] > 0 && self.chance(50);
                if back && self.tries {
                    self.game.state[at].range = Some(through(0, self.n));
                }
                let up = rises[at] != back;
                to.push(if up { own[at] + by } else { own[at] - by });
                let guard = if up {
                    (own[at] + by).op(Op::Le, self.n)
                } else {
                    own[at].op(Op::Ge, by)
                };
                guards.extend((by > 0).then_some(guard));
            }
            let gain = if self.chance(50) {
                self.term()
            } else {
                self.term() + self.term()
            };
            self.add(vec![], &guards, Target::Next(to), gain);
        }
    }

    /// Steps from one level to the two nearest cells of the next, on long rows: the other shape of tiles.
    pub fn strip(&mut self) {
        self.game.goal = self.pick(&GOALS);
        self.game.size = self.pick(&[220, 300]);
        let rises = self.chance(50);
        let (a, b) = (self.variable(self.n, false), self.variable(self.n, rises));
        let (to, guard) = if rises {
            (b + 1, b.op(Op::Lt, self.n))
        } else {
            (b - 1, b.op(Op::Gt, 0))
        };
        let (straight, aslant) = (self.term() + self.term(), self.term());
        self.add(
            vec![],
            &[a.op(Op::Gt, 0)],
            Target::Next(vec![a - 1, b]),
            straight,
        );
        self.add(
            vec![],
            &[a.op(Op::Gt, 0), guard],
            Target::Next(vec![a - 1, to]),
            aslant,
        );
        self.game.stuck = self.ending();
    }

    /// A few levels, with a step so long that threads share the rows below the first.
    pub fn long_rows(&mut self) {
        self.game.goal = Goal::Margin;
        // Two threads need 65,536 cells of a row in narrow lanes, each of which has room for the leap.
        let leap = self.rng.i128(66_000..67_000);
        self.game.size = 140_000;
        self.tries = true;

        let a = self.variable(int(2), false);
        // With a range of three levels, the compiler sees no interior for vector code.
        self.game.state[0].range = None;
        let b = self.variable(self.n, true);
        for by in [0, self.rng.i128(1..4), leap] {
            let gain = self.item(b) + self.term();
            self.add(
                vec![],
                &[a.op(Op::Gt, 0), (b + by).op(Op::Le, self.n)],
                Target::Next(vec![a - 1, b + by]),
                gain,
            );
        }
    }

    /// Moves that reach every cell of an interval.
    pub fn window(&mut self) {
        self.game.goal = self.pick(&[
            Goal::Margin,
            Goal::Margin,
            Goal::Totals,
            Goal::Grundy,
            Goal::Grundy,
            Goal::Outcome,
        ]);
        self.overshoots = self.near_miss(25);
        let (rises, pair) = (self.chance(50), self.chance(40));
        self.game.size = if pair { 34 } else { 300 };
        let a = self.variable(self.n, rises);
        let b = pair.then(|| self.variable(self.n, false));
        for _ in 0..self.pick(&[1, 1, 2]) {
            let room = if rises { self.n - a } else { a };
            let (wide, varied) = (
                self.number(5, 40),
                (self.item(a) & 31).cast(self.game.index),
            );
            let least = self.pick(&[
                int(1),
                int(1),
                int(1),
                int(2),
                self.p,
                a % 3 + 1,
                room / 3 + 1,
            ]);
            let most = self.pick(&[
                wide,
                self.q,
                self.q,
                room,
                room / 2,
                room.op(Op::Min, self.q),
                varied,
                b.unwrap_or(a) + 2,
            ]);
            let (mut k, mut qualifiers) = self.each(Name::K, least, most);
            let by = k * self.pick(&[1, 1, 1, 1, 2, 3]);
            let mut to = if rises { a + by } else { a - by };
            let mut guards = vec![if rises {
                to.op(Op::Le, self.n)
            } else {
                by.op(Op::Le, a)
            }];
            if self.chance(25) {
                // The loop names the destination, and not the distance.
                let back = |by: Expr| a.op(Op::SaturatingSub, by).op(Op::Max, 0);
                let ends = if rises {
                    (a + least, (a + most).op(Op::Min, self.n))
                } else {
                    (back(most), back(least))
                };
                (to, qualifiers) = self.each(Name::K, ends.0, ends.1);
                qualifiers.extend((!rises).then(|| Qualifier::If(to.op(Op::Lt, a))));
                (k, guards) = (if rises { to - a } else { a - to }, vec![]);
            }
            let mut position = vec![to];
            if let Some(b) = b {
                let other = self.pick(&[b, b, k, b.op(Op::Max, k), b - k, b - 1]);
                guards.extend(
                    (other == b - k)
                        .then(|| k.op(Op::Le, b))
                        .or((other == b - 1).then(|| b.op(Op::Ge, 1))),
                );
                position.push(other);
            }
            let (sum, term) = (
                if rises {
                    Node::Sum(a, to)
                } else {
                    Node::Sum(to, a)
                }
                .into(),
                self.term(),
            );
            let gain = self.pick(&[
                sum,
                sum,
                sum,
                k,
                self.item(to),
                self.item(to) - k * 3 + term,
                term,
                self.item(k),
            ]);
            self.add(qualifiers, &guards, Target::Next(position), gain);
        }
    }

    /// A rook, a queen or a stranger piece.
    pub fn rays(&mut self) {
        self.game.goal = if self.near_miss(25) {
            self.pick(&GOALS)
        } else {
            Goal::Grundy
        };
        let count = self.pick(&[2, 2, 2, 2, 3]);
        self.game.size = if count == 2 { self.pick(&[34, 50]) } else { 16 };
        let own: Vec<Expr> = (0..count).map(|_| self.variable(self.n, false)).collect();
        let (a, b) = (own[0], own[1]);
        if count == 2 && self.tries && self.chance(40) {
            let mut pairs = vec![
                (1, 0),
                (0, 1),
                self.pick(&[(1, 1), (2, 1), (1, -1), (0, 2)]),
            ];
            self.rng.shuffle(&mut pairs);
            self.game.state[1].range = Some(through(0, self.n));
            let most = self.pick(&[a.op(Op::Max, b), self.n, self.q]);
            let (k, mut qualifiers) = self.each(Name::K, int(1), most);
            qualifiers.insert(self.pick(&[0, qualifiers.len()]), Qualifier::Pairs(pairs));
            let to = vec![a - k * var(Name::X, Ty::I32), b - k * var(Name::Y, Ty::I32)];
            return self.add(qualifiers, &[], Target::Try(Box::new(Target::Next(to))), k);
        }
        for ray in 0..count + self.rng.usize(..2) {
            let along = |at: usize| i128::from(at == ray);
            let mut step: Vec<i128> = (0..count).map(along).collect();
            if ray == count || self.near_miss(15) {
                step = (0..count)
                    .map(|at| i128::from(at == 0).max(self.pick(&[0, 1, 1, 1, 2])))
                    .collect();
            }
            let moved = || own.iter().zip(&step).filter(|part| *part.1 > 0);
            let room = moved()
                .map(|(&own, &by)| if by == 1 { own } else { own / by })
                .reduce(|a, b| a.op(Op::Min, b));
            let (exact, least) = (!self.near_miss(25), int(1 + i128::from(self.near_miss(5))));
            let (k, qualifiers) =
                self.each(Name::K, least, room.filter(|_| exact).unwrap_or(self.n));
            let guards: Vec<Expr> = moved()
                .filter(|_| !exact)
                .map(|(&own, &by)| (k * by).op(Op::Le, own))
                .collect();
            let to = own
                .iter()
                .zip(&step)
                .map(|(&own, &by)| if by == 0 { own } else { own - k * by })
                .collect();
            let gain = self.term();
            self.add(qualifiers, &guards, Target::Next(to), gain);
        }
    }

    /// Rays beside fixed steps, for the goals that keep a summary of each line.
    pub fn rays_and_steps(&mut self) {
        self.rays();
        if self.game.goal == Goal::Grundy && self.chance(60) {
            self.game.goal = Goal::Outcome;
        }

        let own = self.integers();
        for _ in 0..self.rng.u8(..3) {
            let mut step: Vec<i128> = own.iter().map(|_| self.rng.i128(0..3)).collect();
            step[self.rng.usize(..own.len())] += 1;
            let parts = || own.iter().zip(&step);
            let guards: Vec<Expr> = parts().map(|(own, &by)| own.op(Op::Ge, by)).collect();
            let to = parts().map(|(&own, &by)| own - by).collect();
            let gain = self.term();
            self.add(Vec::new(), &guards, Target::Next(to), gain);
        }
    }

    /// Another shape, with the turn in its state.
    pub fn partisan(&mut self) {
        self.pick(&[
            Self::guarded_steps,
            Self::guarded_steps,
            Self::grid,
            Self::window,
        ])(self);
        if self.game.state.len() < 3 && self.game.key.is_empty() {
            self.add_turn();
        }
    }

    /// Jumps about a small graph, which has cycles under `forever` and otherwise an order that is hard to see.
    pub fn graph(&mut self) {
        self.game.forever = self.pure || self.chance(50);
        self.game.goal = if self.game.forever {
            Goal::Outcome
        } else {
            self.pick(&GOALS)
        };
        self.game.memoized = !self.game.forever && self.chance(60);
        let count = self.pick(&[1, 2, 2, 3]);
        self.game.size = [300, 30, 9][count - 1];
        self.tries = true;
        let own: Vec<Expr> = (0..count).map(|_| self.variable(self.n, false)).collect();
        for at in 0..count {
            let least = self.pick(&[0, 0, 1, -2]);
            self.game.state[at].range = Some(through(least, self.n));
        }
        for _ in 0..self.rng.u8(2..=4) {
            let (at, mut to) = (self.rng.usize(..count), own.clone());
            let (jump, hashed) = (
                self.number(-3, 3),
                (self.item(own[at]) & 63).cast(self.game.index),
            );
            let wild = self.expression(&own, 1);
            to[at] = self.pick(&[
                own[at] + jump,
                own[at] - 1,
                hashed,
                own[at] / 2,
                self.n - own[at],
                wild,
            ]);
            let test = if self.game.forever {
                self.condition(&own)
            } else {
                to[at].op(Op::Lt, own[at])
            };
            let qualifiers = if self.game.forever && self.chance(40) {
                vec![]
            } else {
                vec![Qualifier::If(test)]
            };
            let gain = self.term();
            let target = if self.game.goal != Goal::Grundy && self.chance(30) {
                Target::Again(to)
            } else {
                Target::Next(to)
            };
            self.add(qualifiers, &[], Target::Try(Box::new(target)), gain);
        }
        // Play that can always go back one step has positions of every outcome.
        let (back, lost) = (
            [&[own[0] - 1], &own[1..]].concat(),
            own[0] % self.number(5, 11),
        );
        if self.game.forever {
            self.add(vec![], &[], Target::Try(Box::new(Target::Next(back))), lost);
        }
        let ending = (
            lost.op(Op::Eq, 1),
            if self.near_miss(50) {
                self.ending()
            } else {
                None
            },
        );
        self.game.terminals.push(ending);
    }

    /// Nested loops with arbitrary bounds and guards, for the analysis that shortens them.
    pub fn tangle(&mut self) {
        self.game.goal = self.pick(&GOALS);
        let count = self.pick(&[1, 2, 2]);
        self.game.size = [70, 18][count - 1];
        let own: Vec<Expr> = (0..count).map(|_| self.variable(self.n, false)).collect();
        for _ in 0..self.rng.u8(1..=2) {
            let (most, small) = (self.expression(&own, 1), self.number(2, 12));
            let most = self.pick(&[most, small, self.n]);
            let (k, mut qualifiers) = self.each(Name::K, int(1), most);
            let mut names = [&own[..], &[k]].concat();
            if self.chance(50) {
                let (ty, least) = (
                    self.pick(&[Ty::I32, Ty::I64, Ty::U8, self.game.index]),
                    self.number(-2, 1),
                );
                let range = through(least, self.pick(&[k, int(3), int(2)]));
                qualifiers.push(Qualifier::For(Name::J, ty, Source::Up(range)));
                names.push(var(Name::J, ty));
            }
            if self.chance(40) {
                qualifiers.push(Qualifier::Let(
                    Name::M,
                    self.game.index,
                    self.expression(&names, 2),
                ));
                names.push(var(Name::M, self.game.index));
            }
            let test = self.condition(&names);
            qualifiers.push(if self.chance(25) {
                Qualifier::While(test)
            } else {
                Qualifier::If(test)
            });
            let by = k * self.number(1, 3);
            let (mut to, guards) = (vec![own[0] - by], [by.op(Op::Le, own[0])]);
            if let Some(&b) = own.get(1) {
                self.game.state[1].range = Some(through(0, self.pick(&[self.n, self.n, own[0]])));
                let other =
                    self.pick(&[b, self.n, k]) - self.expression(&names, 1) + self.number(0, 2);
                to.push(other);
            }
            let gain = self.expression(&names, 2);
            self.add(
                qualifiers,
                &guards,
                Target::Try(Box::new(Target::Next(to))),
                gain,
            );
        }
    }
}
