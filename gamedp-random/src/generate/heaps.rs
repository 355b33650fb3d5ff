//! Games on one heap: the shapes of the sieve, the mex of splits and the periods.

use super::Draft;
use crate::expr::{Expr, Name, Node, Op, Ty, int, var};
use crate::game::{Goal, Qualifier, Source, Target};

fn split(a: Expr, b: Expr) -> Target {
    Target::Split(vec![vec![a], vec![b]])
}

impl Draft {
    /// An amount to take, from a set in one of its spellings.
    fn amount(&mut self, heap: Expr) -> (Expr, Vec<Qualifier>) {
        let (ty, k) = (self.game.index, var(Name::K, self.game.index));
        let most = self.pick(&[4, 9, 30, 100]);
        let list = (0..self.rng.u8(1..5))
            .map(|_| self.rng.i128(1..=most))
            .collect();
        match self.rng.u8(..9) {
            0 if self.tries => (
                var(Name::K, Ty::I32),
                vec![Qualifier::For(Name::K, Ty::I32, Source::List(list))],
            ),
            0 | 1 => (k, vec![Qualifier::For(Name::K, ty, Source::List(list))]),
            2 | 3 => (k, vec![Qualifier::For(Name::K, ty, Source::Takes)]),
            4 => (self.number(1, most), vec![]),
            5 if self.chance(40) => {
                let (k, qualifiers) = self.each(Name::K, int(1), Node::Root(heap).into());
                (k * k, qualifiers)
            }
            5 => {
                let squares = Qualifier::While((k * k).op(Op::Le, heap));
                (
                    k * k,
                    vec![Qualifier::For(Name::K, ty, Source::Open(int(1))), squares],
                )
            }
            _ => {
                let least = self.pick(&[int(1), int(1), int(3), self.p]);
                let most =
                    self.pick(&[int(most), self.q, heap / 2, heap, heap.op(Op::Min, self.q)]);
                let (k, qualifiers) = self.each(Name::K, least, most);
                (k * self.pick(&[1, 1, 1, 2]), qualifiers)
            }
        }
    }

    fn take(&mut self, heap: Expr) {
        let (by, mut qualifiers) = self.amount(heap);
        if !self.game.index.is_signed() && self.chance(15) {
            qualifiers.push(Qualifier::Rest(self.game.index, heap, by));
            return self.add(
                qualifiers,
                &[],
                Target::Next(vec![var(Name::M, self.game.index)]),
                by,
            );
        }
        self.add(
            qualifiers,
            &[by.op(Op::Le, heap)],
            Target::Next(vec![heap - by]),
            by,
        );
    }

    /// Changes the rules at a heap by which the values may have seemed to repeat for a long time.
    fn change_late(&mut self, heap: Expr) {
        let (late, by) = (self.number(90, 280), self.number(1, 9));
        if self.chance(50) {
            let ending = (heap.op(Op::Eq, late), self.ending());
            self.game.terminals.push(ending);
        } else {
            let test = heap.op(self.pick(&[Op::Gt, Op::Eq]), late);
            self.add(
                vec![Qualifier::If(test)],
                &[],
                Target::Next(vec![heap - by]),
                by,
            );
        }
    }

    /// Take an amount from a set.
    pub fn subtraction(&mut self) {
        self.game.goal = self.pick(&[Goal::Outcome, Goal::Outcome, Goal::Grundy]);
        self.game.size = 600;
        self.overshoots = self.near_miss(30);
        let rises = self.chance(20);
        let heap = self.variable(self.n, rises);
        for _ in 0..self.pick(&[1, 1, 2, 3]) {
            if rises {
                let (by, qualifiers) = self.amount(self.n - heap);
                self.add(
                    qualifiers,
                    &[(heap + by).op(Op::Le, self.n)],
                    Target::Next(vec![heap + by]),
                    by,
                );
            } else {
                self.take(heap);
            }
        }
        if self.chance(25) {
            self.game.stuck = self.ending();
        }
        if !rises && self.chance(50) {
            self.change_late(heap);
        }
    }

    /// Take some and cut the rest in two.
    pub fn splitting(&mut self) {
        self.game.goal = Goal::Grundy;
        self.game.size = self.pick(&[130, 300]);
        let heap = self.variable(self.n, false);
        let (by, mut qualifiers) = match self.rng.u8(..4) {
            0 => self.each(Name::K, int(1), int(2)),
            1 => (int(0), vec![]),
            _ => (self.pick(&[int(1), int(2), int(3), self.p]), vec![]),
        };
        let least = int(self.pick(&[i128::from(by == int(0)), 1, 2]));
        let most = self.pick(&[heap, heap, heap / 2, heap / 3, self.q]);
        let (j, cut) = self.each(Name::J, least, most);
        qualifiers.extend(cut);
        let unequal = [
            (j * 2 + by).op(Op::Ne, heap),
            (j * 2).op(Op::Lt, heap),
            (j + by + 2).op(Op::Lt, heap),
        ];
        let test = self.pick(&unequal);
        qualifiers.extend(self.chance(40).then_some(Qualifier::If(test)));
        qualifiers.extend((by == int(0)).then(|| Qualifier::If(j.op(Op::Lt, heap))));
        self.add(
            qualifiers,
            &[(j + by).op(Op::Le, heap)],
            split(j, heap - by - j),
            by,
        );
        if self.chance(if self.pure { 50 } else { 25 }) {
            // With Nim moves the values outgrow a byte.
            self.game.size = 300;
            let (k, qualifiers) = self.each(Name::K, int(1), heap);
            self.add(qualifiers, &[], Target::Next(vec![heap - k]), k);
        } else if self.chance(60) {
            self.take(heap);
        }
        if self.near_miss(30) {
            self.change_late(heap);
        }
    }

    /// An octal game. The listed codes have few heaps outside their common values, which the sparse mex needs.
    pub fn octal(&mut self) {
        self.game.goal = Goal::Grundy;
        self.game.size = 700;
        let heap = self.variable(self.n, false);
        let any = [
            self.rng.i128(0..8),
            self.rng.i128(0..4),
            self.rng.i128(4..8),
        ];
        let sparse = self.pick(&[[1, 6, 0], [5, 6, 0], [1, 2, 7], [3, 5, 4], [3, 7, 6]]);
        let code = if self.near_miss(50) { any } else { sparse };
        for (by, digit) in (1..).zip(code) {
            if digit & 1 != 0 {
                self.add(
                    vec![Qualifier::If(heap.op(Op::Eq, by))],
                    &[],
                    Target::Split(vec![]),
                    heap,
                );
            }
            if digit & 2 != 0 {
                self.add(
                    vec![Qualifier::If(heap.op(Op::Gt, by))],
                    &[],
                    Target::Next(vec![heap - by]),
                    heap,
                );
            }
            if digit & 4 != 0 {
                let (j, mut qualifiers) = self.each(Name::J, int(1), heap / 2);
                qualifiers.push(Qualifier::If((j + by).op(Op::Lt, heap)));
                self.add(qualifiers, &[], split(j, heap - by - j), heap);
            }
        }
    }
}
