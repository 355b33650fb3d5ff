//! Rules whose meaning is easy to misjudge: casts that may wrap, and loops whose items get their type from a guard.

use super::Draft;
use super::walk::Place;
use crate::expr::{Expr, Name, Node, Op, Ty, int, var};
use crate::game::{Qualifier, Source, Target};
use crate::typing::type_of;

impl Draft {
    /// A cast of type `ty` that wraps for some inputs or positions, and a bound that it would keep if it did not.
    fn wrapping(&mut self, ty: Ty) -> (Expr, Expr) {
        let variable = self.pick(&self.integers());
        let r = var(Name::R, Ty::I64);
        let narrow = self.pick(&[Ty::U8, Ty::U8, Ty::I8, Ty::U16, Ty::I32, Ty::U32]);
        // The sum passes the top of the narrow type in the middle of the domain.
        let offset = narrow.limits().1 - self.game.size.min(200) / 2;
        match self.rng.u8(..6) {
            0 | 1 => (r.cast(ty), self.q),
            2 => (r.cast(narrow).cast(ty), self.p),
            3 => (variable.cast(narrow).cast(ty), variable),
            4 => (
                (variable.cast(Ty::I64) - self.number(1, 12)).cast(ty),
                variable,
            ),
            _ => (
                (variable.cast(Ty::I64) + offset).cast(narrow).cast(ty),
                int(ty.clamp(offset)),
            ),
        }
    }

    /// The index of some move, and the variable of its innermost loop.
    fn some_move(&mut self) -> (usize, Option<Expr>) {
        let at = self.rng.usize(..self.game.moves.len());
        let looped = self.game.moves[at]
            .qualifiers
            .iter()
            .rev()
            .find_map(|qualifier| match *qualifier {
                Qualifier::For(name, ty, _) => Some(var(name, ty)),
                _ => None,
            });
        (at, looped)
    }

    /// Uses an input where the fast paths can cope with one, so that a spelling has a site that they will read.
    pub fn use_an_input(&mut self) {
        let (at, looped) = self.some_move();
        let variable = self.pick(&self.integers());
        let input = self.pick(&[self.p, self.q]);
        if self.game.moves[at].gain.is_some() && self.chance(60) {
            self.game.moves[at]
                .gain
                .iter_mut()
                .for_each(|gain| gain.0 = gain.0 + input);
        } else if self.chance(80) {
            let test = looped.map_or(variable.op(Op::Gt, input), |looped| {
                looped.op(Op::Le, self.q)
            });
            self.game.moves[at].qualifiers.push(Qualifier::If(test));
        } else {
            let value = self.ending();
            self.game
                .terminals
                .push((variable.op(Op::Lt, input), value));
        }
    }

    /// Adds a cast to the rules.
    pub fn add_cast(&mut self) {
        let (at, looped) = self.some_move();
        let variable = self.pick(&self.integers());
        let subject = looped.unwrap_or(variable);
        let (cast, bound) = self.wrapping(type_of(subject).unwrap_or(Ty::I64));

        match self.rng.u8(..10) {
            0..3 => self.game.moves[at]
                .qualifiers
                .push(Qualifier::If(subject.op(Op::Le, cast))),
            3 => self.game.moves[at]
                .qualifiers
                .insert(0, Qualifier::If(cast.op(Op::Ge, bound))),
            4 | 5 => {
                let test = self.pick(&[variable.op(Op::Gt, cast), cast.op(Op::Lt, bound)]);
                let value = self.ending();
                self.game.terminals.push((test, value));
            }
            6 if self.game.moves[at].gain.is_some() => {
                self.game.moves[at]
                    .gain
                    .iter_mut()
                    .for_each(|gain| gain.0 = gain.0 + cast);
            }
            _ => self.narrow_a_name(),
        }
    }

    /// Sends one use of a name through a narrow type, or caps it by a cast of `r`.
    fn narrow_a_name(&mut self) {
        let Some(site) =
            self.site(|site| site.ty != Ty::Bool && matches!(site.expr.0, Node::Var(..)))
        else {
            return;
        };
        let narrow = self.pick(&[Ty::U8, Ty::U8, Ty::I8, Ty::U16]);
        let capped = self.chance(if site.place == Place::Range { 60 } else { 25 });
        let new = if capped {
            site.expr.op(Op::Min, var(Name::R, Ty::I64).cast(site.ty))
        } else {
            site.expr.cast(narrow).cast(site.ty)
        };
        self.replace(site, new);
    }

    /// Adds a move that takes amounts whose literals have no type of their own, and may not fit an `i32`.
    pub fn add_untyped_loop(&mut self) {
        let variable = self.game.state[0];
        if variable.top == int(0) {
            return;
        }

        let ty = variable.ty;
        let small = self.rng.i128(1..9);
        let rest = self.rng.i128(1..9);
        let (large, text) = match self.rng.u8(..3) {
            _ if !ty.holds(1 << 40) => (ty.limits().1, ty.limits().1.to_string()),
            0 => ((1 << 32) + rest, format!("(4 << 30) + {rest}")),
            1 => ((1 << 32) + rest, format!("65536 * 65536 + {rest}")),
            _ => ((1 << 32) + rest, ((1 << 32) + rest).to_string()),
        };
        let mut items = vec![small, large];
        let (pattern, iterable) = match self.rng.u8(..7) {
            0 | 1 => (
                "(k, _)",
                format!("[({small}, \"few\"), ({text}, \"many\")]"),
            ),
            2 => (
                "(_, k)",
                format!("[{small}, {text}].into_iter().enumerate()"),
            ),
            3 => ("[k, _]", format!("[[{small}, 0], [{text}, 0]]")),
            4 => ("k", format!("[{small}, {text}]")),
            5 => ("&(k, _)", format!("&[({small}, ()), ({text}, ())]")),
            _ => {
                // The iterator works two numbers ahead of the one that it yields.
                let pairs =
                    std::iter::successors(Some((1, 2)), |&(low, high)| Some((high, low + high)));
                items = pairs
                    .take_while(|&(low, high)| ty.holds(low + high))
                    .map(|pair| pair.0)
                    .collect();
                let pairs = "::std::iter::successors(Some((1, 2)), |&(low, high)| Some((high, low + high)))";
                ("(k, _)", format!("{pairs}.take({})", items.len()))
            }
        };

        let k = var(Name::K, ty);
        let mut position: Vec<Expr> = self
            .game
            .state
            .iter()
            .map(|each| var(each.name, each.ty))
            .collect();
        let guard = Qualifier::If(k.op(Op::Le, position[0]));
        position[0] = position[0] - k;
        let source = Source::Written {
            items,
            pattern,
            iterable,
        };
        self.add(
            vec![Qualifier::For(Name::K, ty, source), guard],
            &[],
            Target::Next(position),
            k,
        );
    }
}
