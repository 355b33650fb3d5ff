//! Moves a variable's domain below zero, or up to a limit of its type, and rewrites the rules to match.

use super::Draft;
use super::mutate::positions;
use super::parts::through;
use super::walk::{Place, expressions};
use crate::expr::{Expr, Ty, int, var};

fn replace(expr: Expr, old: Expr, new: Expr) -> Expr {
    if expr == old {
        new
    } else {
        expr.map(&mut |operand| replace(operand, old, new))
    }
}

impl Draft {
    pub fn shift(&mut self) {
        let at = self.rng.usize(..self.game.state.len());
        let variable = self.game.state[at];
        let ((least, most), size) = (variable.ty.limits(), self.game.size.min(60));
        if variable.ty == Ty::Bool {
            return;
        }
        let low = if least < 0 {
            [-5, -size / 2, least + 1]
        } else {
            [1, 7, most / 2 - size / 2]
        };
        let origin = self.pick(&[
            low[0],
            low[1],
            low[2],
            most - size,
            variable.ty.clamp(1 << 31) - size / 2,
        ]);
        let own = var(variable.name, variable.ty);
        expressions(&mut self.game, &mut |expr, place, _| {
            if place != Place::Key {
                *expr = replace(*expr, own, own - origin);
            }
        });
        for rule in &mut self.game.moves {
            let moved = |part: Expr| {
                if part == own - origin {
                    own
                } else {
                    part + origin
                }
            };
            positions(&mut rule.target, &mut |parts| parts[at] = moved(parts[at]));
        }
        // Zero is no longer an edge, so a range has to supply one.
        let mut range = self.game.state[at].range.unwrap_or(through(0, self.n));
        range.from = range.from + origin;
        range.to = if origin > most - 1000 {
            int(most)
        } else {
            range.to.cast(variable.ty) + origin
        };
        self.game.state[at].range = (variable.range.is_some() || self.tries).then_some(range);
        self.game.state[at].origin = origin;
    }
}
