//! Games that tempt a table to assume too much: of its inputs, of its question, or of the cells that play skips.

use super::Draft;
use super::parts::{GOALS, through};
use crate::expr::{Expr, Name, Node, Op, Ty, int, var};
use crate::game::{Goal, Input, Qualifier, Range, Source, Target};

pub const CORNERS: [fn(&mut Draft); 8] = [
    Draft::keep_back,
    Draft::sheet,
    Draft::wide_mask,
    Draft::short_row,
    Draft::overrun,
    Draft::far_goal,
    Draft::vast_window,
    Draft::arcs,
];

/// Items whose names generated code is likely to want for itself.
const RIVALS: &str = "enum Rival { Ok, Err, Win, Lose } use Rival::*; struct Clone; struct Default; \
    static dp: u8 = 0; const best: u8 = 0; const memo: u8 = 0; const next: u8 = 0; const state: u8 = 0;";

impl Draft {
    /// Surrounds the game with items that have the names of a solver's own variables, and of the prelude.
    pub fn add_rivals(&mut self) {
        self.game.text.items.insert(RIVALS.to_owned());
    }

    fn set_index(&mut self, ty: Ty) {
        self.game.index = ty;
        [self.n, self.p, self.q] = [Name::N, Name::P, Name::Q].map(|name| var(name, ty));
    }

    /// A take that has to leave `p` behind, which may be none.
    fn keep_back(&mut self) {
        self.game.goal = self.pick(&GOALS);
        self.game.size = 300;
        self.tries = false;
        let a = self.variable(self.n, false);
        let k = var(Name::K, self.game.index);
        let takes = Qualifier::For(Name::K, self.game.index, Source::Takes);
        let guard = a.op(Op::Ge, k + self.p);
        self.add(vec![takes], &[guard], Target::Next(vec![a - k]), k);

        let ending = self.ending();
        self.game.terminals.push((a.op(Op::Eq, 1), ending));
        self.game.stuck = self.ending();
    }

    /// Cuts of a sheet, whose loops end below zero at sizes that no cut leaves.
    fn sheet(&mut self) {
        self.game.goal = Goal::Grundy;
        self.game.size = 20;
        self.game.bottom_up = self.pure && self.game.features.len() == 1;
        self.tries = false;
        let [a, b] = [(); 2].map(|()| self.variable(self.n, false));
        let k = var(Name::K, self.game.index);

        for (side, parts) in [(a, [[k, b], [a - k, b]]), (b, [[a, k], [a, b - k]])] {
            let cuts = Range {
                inclusive: false,
                ..through(2, side - 1)
            };
            let each = Qualifier::For(Name::K, self.game.index, Source::Up(cuts));
            self.add(
                vec![each],
                &[],
                Target::Split(parts.map(Vec::from).into()),
                k,
            );
        }
    }

    /// A mask whose questions have more bits than its moves change.
    fn wide_mask(&mut self) {
        self.game.goal = self.pick(&[Goal::Margin, Goal::Totals, Goal::Grundy]);
        self.game.size = 24;
        self.tries = false;
        let mask = self.variable(int(127), false);
        let (k, mut qualifiers) = self.each(Name::K, int(0), self.p);
        let bit = int(1).op(Op::Shl, k);
        qualifiers.push(Qualifier::If((mask & bit).op(Op::Eq, 0)));
        let next = Target::Next(vec![mask.op(Op::BitOr, bit)]);
        self.add(qualifiers, &[], next, k + 1);
    }

    /// A row whose game ends before it is empty, so that a question may be past the end.
    fn short_row(&mut self) {
        self.game.goal = self.pick(&[Goal::Margin, Goal::Totals]);
        self.game.size = 40;
        self.tries = false;
        let (a, b) = (self.variable(self.n, true), self.variable(self.n, false));
        self.add(vec![], &[], Target::Next(vec![a + 1, b]), self.item(a));
        self.add(vec![], &[], Target::Next(vec![a, b - 1]), self.item(b - 1));

        let least = self.number(2, 4);
        self.game.terminals.push(((b - a).op(Op::Lt, least), None));
    }

    /// A race whose last moves cross the edge, with items that can be neither printed nor hashed.
    fn overrun(&mut self) {
        self.game.goal = self.pick(&GOALS);
        self.game.size = 60;
        let a = self.variable(self.n, true);
        self.game.state[0].range = Some(through(0, self.n));

        let k = var(Name::K, self.game.index);
        let ty = crate::print::word(self.game.index);
        let steps = Source::Written {
            items: vec![1, 2, 3],
            pattern: "(k, tag)",
            iterable: format!("[(1{ty}, Tag), (2, Tag), (3, Tag)]"),
        };
        self.game.text.items.insert("struct Tag;".to_owned());
        let each = Qualifier::For(Name::K, self.game.index, steps);
        self.add(vec![each], &[], Target::Next(vec![a + k]), k);

        let ending = self.ending();
        self.game.terminals.push((a.op(Op::Ge, self.n), ending));
    }

    /// A climb that starts near a goal, far from zero.
    fn far_goal(&mut self) {
        const FAR: i128 = 1_000_000_000_000;
        let ty = self.pick(&[Ty::Usize, Ty::U64, Ty::I64]);
        self.set_index(ty);
        self.game.goal = self.pick(&GOALS);
        self.game.size = 300;
        self.tries = false;
        let a = self.variable(self.n, true);
        self.game.state[0].range = None;
        self.game.state[0].origin = FAR;

        let goal: Expr = Node::Spelled(self.n + FAR, "finish").into();
        let ty = crate::print::word(ty);
        self.game
            .text
            .above
            .push(format!("finish: {ty} = n + {FAR}"));
        let (k, qualifiers) = self.each(Name::K, int(1), self.q);
        let guard = (a + k).op(Op::Le, goal);
        self.add(qualifiers, &[guard], Target::Next(vec![a + k]), k);
    }

    /// A window over scores at the ends of their types, where a part of a sum may not fit although the whole does.
    fn vast_window(&mut self) {
        self.set_index(Ty::Usize);
        self.game.item = self.pick(&[Ty::U64, Ty::U64, Ty::I64]);
        self.game.goal = Goal::Margin;
        self.game.size = 200;
        self.tries = false;
        let a = self.variable(self.n, true);
        let (k, qualifiers) = self.each(Name::K, a + 1, a + self.q);
        let gain = self.pick(&[self.item(k - 1) % 7, k - a, a - k]);
        let guard = k.op(Op::Le, self.n);
        self.add(qualifiers, &[guard], Target::Next(vec![k]), gain);

        if gain.mentions(Name::A) {
            let wall = self.pick(&[1, -1]) * (i128::from(i64::MAX) - self.rng.i128(100..200));
            let is_wall = (a % 50).op(Op::Eq, 49);
            self.game.terminals.push((is_wall, Some((int(wall), None))));
        }
    }

    /// A token on a list of arcs, of which only most lead to a higher number.
    fn arcs(&mut self) {
        self.set_index(Ty::I32);
        self.game.goal = self.pick(&GOALS);
        self.game.size = 12;
        let a = self.variable(int(11), false);
        self.game.state[0].range = Some(through(0, 11));

        // Every arc goes forward in this order, so there is no cycle.
        let mut order: Vec<i128> = (0..12).collect();
        order.swap(self.rng.usize(..6), self.rng.usize(6..12));
        let arc = |_| {
            let from = self.rng.usize(..11);
            (order[from], order[self.rng.usize(from + 1..12)])
        };
        let arcs: Vec<(i128, i128)> = (0..20).map(arc).collect();
        self.game.text.inputs.push(Input {
            name: "arcs".to_owned(),
            ty: "&[(i32, i32)]".to_owned(),
            value: format!("&{arcs:?}"),
        });

        let [from, to] = [Name::X, Name::Y].map(|name| var(name, Ty::I32));
        let qualifiers = vec![Qualifier::Pairs(arcs), Qualifier::If(from.op(Op::Eq, a))];
        self.add(qualifiers, &[], Target::Next(vec![to]), to - from);
    }
}
