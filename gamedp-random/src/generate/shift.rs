//! Moves a variable's domain below zero, or up to a limit of its type, and rewrites the rules to match.

use super::Draft;
use super::mutate::positions;
use super::parts::through;
use crate::expr::{Expr, Ty, int, var};
use crate::game::{Game, Qualifier, Score, Source, Target};

fn score(score: &mut Score, change: &dyn Fn(&mut Expr)) {
    change(&mut score.0);
    score.1.iter_mut().for_each(change);
}

fn target(to: &mut Target, change: &dyn Fn(&mut Expr)) {
    match to {
        Target::End(value) => score(value, change),
        Target::Try(inner) => target(inner, change),
        Target::If(test, yes, no) => {
            change(test);
            target(yes, change);
            target(no, change);
        }
        _ => positions(to, &mut |parts| parts.iter_mut().for_each(change)),
    }
}

/// Calls `change` on every expression but the key's.
fn expressions(game: &mut Game, change: &dyn Fn(&mut Expr)) {
    for range in game.state.iter_mut().filter_map(|variable| variable.range.as_mut()) {
        [&mut range.from, &mut range.to].into_iter().for_each(change);
    }
    for rule in &mut game.moves {
        for qualifier in &mut rule.qualifiers {
            match qualifier {
                Qualifier::For(_, _, Source::Up(range) | Source::Down(range) | Source::Stepped(range, _)) => {
                    [&mut range.from, &mut range.to].into_iter().for_each(change);
                }
                Qualifier::Rest(_, from, by) => [from, by].into_iter().for_each(change),
                Qualifier::For(_, _, Source::Open(own)) | Qualifier::Let(_, _, own) => change(own),
                Qualifier::If(test) | Qualifier::While(test) => change(test),
                Qualifier::For(_, _, Source::List(_) | Source::Takes) | Qualifier::Pairs(_) => {}
            }
        }
        target(&mut rule.target, change);
        rule.gain.iter_mut().for_each(|gain| score(gain, change));
    }
    for (test, value) in &mut game.terminals {
        change(test);
        value.iter_mut().for_each(|value| score(value, change));
    }
    game.stuck.iter_mut().for_each(|value| score(value, change));
    game.local.iter_mut().for_each(|local| change(&mut local.0));
}

fn replace(expr: Expr, old: Expr, new: Expr) -> Expr {
    if expr == old { new } else { expr.map(&mut |operand| replace(operand, old, new)) }
}

impl Draft {
    pub fn shift(&mut self) {
        let at = self.rng.usize(..self.game.state.len());
        let variable = self.game.state[at];
        let ((least, most), size) = (variable.ty.limits(), self.game.size.min(60));
        if variable.ty == Ty::Bool {
            return;
        }
        let low = if least < 0 { [-5, -size / 2, least + 1] } else { [1, 7, most / 2 - size / 2] };
        let origin = self.pick(&[low[0], low[1], low[2], most - size, variable.ty.clamp(1 << 31) - size / 2]);
        let own = var(variable.name, variable.ty);
        expressions(&mut self.game, &|expr| *expr = replace(*expr, own, own - origin));
        for rule in &mut self.game.moves {
            let moved = |part: Expr| if part == own - origin { own } else { part + origin };
            positions(&mut rule.target, &mut |parts| parts[at] = moved(parts[at]));
        }
        // Zero is no longer an edge, so a range has to supply one.
        let mut range = self.game.state[at].range.unwrap_or(through(0, self.n));
        range.from = range.from + origin;
        range.to = if origin > most - 1000 { int(most) } else { range.to.cast(variable.ty) + origin };
        self.game.state[at].range = (variable.range.is_some() || self.tries).then_some(range);
        self.game.state[at].origin = origin;
    }
}
