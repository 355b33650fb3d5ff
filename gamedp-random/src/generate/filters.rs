//! Games whose loops test a bit or a divisor, so that most of their values can be skipped, or test an item.

use super::Draft;
use super::parts::GOALS;
use super::parts::through;
use crate::expr::{Expr, Name, Op, int, var};
use crate::game::{Goal, Qualifier, Source, Target};

impl Draft {
    /// Set or clear one bit of a mask, which may have a heap beside it.
    pub fn mask(&mut self) {
        self.game.goal = self.pick(&GOALS);
        self.game.size = 24;
        let has_heap = self.chance(40);
        let bits = if has_heap { 6 } else { self.pick(&[7, 9, 12]) };
        let full = self.game.index.clamp((1 << bits) - 1);
        let (last, rises) = (i128::from(full.ilog2()), self.chance(50));
        let mask = self.variable(int(full), false);
        let heap = has_heap.then(|| self.variable(self.n, false));

        // A byte has no bit 8, so a loop that runs on may meet an error.
        let past = if self.near_miss(30) { 2 } else { 0 };
        let offset = self.pick(&[0, 0, 1]);
        let (k, mut qualifiers) = self.each(Name::K, int(offset), int(last + offset + past));
        let place = if offset == 0 { k } else { k - offset };
        let bit = int(1).op(Op::Shl, place);
        let tested = self.pick(&[mask.op(Op::Shr, place) & 1, mask & bit]);
        let relation = if rises { Op::Eq } else { Op::Ne };
        qualifiers.push(Qualifier::If(tested.op(relation, 0)));

        let flipped = mask.op(Op::BitXor, bit);
        let next = if rises {
            self.pick(&[flipped, mask.op(Op::BitOr, bit), mask + bit])
        } else {
            self.pick(&[flipped, mask - bit])
        };
        let to = [next].into_iter().chain(heap.map(|heap| heap - k));
        let guards: Vec<Expr> = heap.iter().map(|heap| heap.op(Op::Ge, k)).collect();
        let gain = self.pick(&[k, mask % 5 + k, self.item(mask % 7)]);
        self.add(qualifiers, &guards, Target::Next(to.collect()), gain);
    }

    /// Rounds in which a token jumps to a place of a list, if an item allows.
    pub fn gates(&mut self) {
        self.game.goal = self.pick(&[Goal::Outcome, Goal::Outcome, Goal::Margin, Goal::Totals]);
        self.game.size = 24;
        self.tries = false;
        let (a, b) = (self.variable(self.n, false), self.variable(self.n, false));
        self.game.state[1].range = Some(through(0, self.n));
        for _ in 0..self.rng.u8(1..=2) {
            let k = var(Name::K, self.game.index);
            // All but the first leave the range for some takes, which the guard may or may not refuse.
            let to = self.pick(&[(b * 3 + k) % (self.n + 1), k, b - k, b * k]);
            let (own, relation) = (k % (self.n + 1), self.pick(&[Op::Lt, Op::Ge, Op::Ne]));
            let mut qualifiers = vec![
                Qualifier::If(a.op(Op::Gt, 0)),
                Qualifier::For(Name::K, self.game.index, Source::Takes),
            ];
            let guard = Qualifier::If(self.item(own).op(relation, self.item(b)));
            qualifiers.extend(self.chance(80).then_some(guard));
            let (term, target) = (self.term(), Target::Next(vec![a - 1, to]));
            self.add(qualifiers, &[], target, term + k);
        }
        self.game.stuck = self.ending();
    }

    /// Subtract a divisor of the heap, or divide by one.
    pub fn divisors(&mut self) {
        self.game.goal = self.pick(&GOALS);
        self.game.size = 300;
        let heap = self.variable(self.n, false);
        let divides = self.chance(40);
        let least = if self.near_miss(20) {
            0
        } else {
            1 + i128::from(divides)
        };
        let most = self.pick(&[heap, heap, heap / 2, heap.op(Op::Min, self.q)]);
        let (k, mut qualifiers) = self.each(Name::K, int(least), most);
        if let [_, Qualifier::While(bound)] = &mut qualifiers[..] {
            *bound = (k * k).op(Op::Le, heap);
        }
        qualifiers.push(Qualifier::If((heap % k).op(Op::Eq, 0)));

        let next = if divides { heap / k } else { heap - k };
        let gain = self.pick(&[k, self.item(k), self.item(heap) - k]);
        self.add(qualifiers, &[], Target::Next(vec![next]), gain);
    }
}
