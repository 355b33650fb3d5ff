//! Visits the expressions of a game, with where each stands and the type that it has there.

use super::Draft;
use crate::expr::{Expr, Name, Node, Op, Ty};
use crate::game::{Game, Qualifier, Score, Source, Target};
use crate::typing::type_of;

/// The clause that an expression stands in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Range,
    Local,
    /// The qualifiers, the target or the gain of the move with this index.
    Move(usize),
    Terminal,
    Key,
}

/// What the surroundings of an expression ask of its type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Context {
    /// Any integer will do, since the arithmetic around it is exact.
    Exact,
    Typed(Ty),
    Unknown,
}

/// An expression or a part of one, which another of the same type can replace.
#[derive(Clone, Copy)]
pub struct Site {
    pub expr: Expr,
    pub ty: Ty,
    pub place: Place,
    pub context: Context,
    /// How many sites come before it.
    index: usize,
}

fn score(score: &mut Score, change: &mut dyn FnMut(&mut Expr, Context)) {
    change(&mut score.0, Context::Exact);
    score
        .1
        .iter_mut()
        .for_each(|part| change(part, Context::Exact));
}

fn target(to: &mut Target, types: &[Ty], change: &mut dyn FnMut(&mut Expr, Context)) {
    let mut position = |parts: &mut Vec<Expr>| {
        parts
            .iter_mut()
            .zip(types)
            .for_each(|(part, &ty)| change(part, Context::Typed(ty)))
    };
    match to {
        Target::Next(parts) | Target::Again(parts) => position(parts),
        Target::Split(positions) => positions.iter_mut().for_each(position),
        Target::End(value) => score(value, change),
        Target::Try(inner) => target(inner, types, change),
        Target::If(test, yes, no) => {
            change(test, Context::Unknown);
            target(yes, types, change);
            target(no, types, change);
        }
    }
}

fn qualifier(qualifier: &mut Qualifier, change: &mut dyn FnMut(&mut Expr, Context)) {
    match qualifier {
        Qualifier::For(
            _,
            ty,
            Source::Up(range) | Source::Down(range) | Source::Stepped(range, _),
        ) => {
            change(&mut range.from, Context::Typed(*ty));
            change(&mut range.to, Context::Typed(*ty));
        }
        Qualifier::Rest(ty, from, by) => {
            change(from, Context::Typed(*ty));
            change(by, Context::Typed(*ty));
        }
        Qualifier::For(_, ty, Source::Open(value)) | Qualifier::Let(_, ty, value) => {
            change(value, Context::Typed(*ty))
        }
        Qualifier::If(test) | Qualifier::While(test) => change(test, Context::Unknown),
        Qualifier::For(_, _, Source::List(_) | Source::Takes | Source::Written { .. })
        | Qualifier::Pairs(_) => {}
    }
}

/// Calls `change` on every whole expression.
pub fn expressions(game: &mut Game, change: &mut dyn FnMut(&mut Expr, Place, Context)) {
    let types: Vec<Ty> = game.state.iter().map(|variable| variable.ty).collect();
    for variable in &mut game.state {
        for end in variable
            .range
            .iter_mut()
            .flat_map(|range| [&mut range.from, &mut range.to])
        {
            change(end, Place::Range, Context::Typed(variable.ty));
        }
    }

    for (index, rule) in game.moves.iter_mut().enumerate() {
        let change = &mut |expr: &mut Expr, context| change(expr, Place::Move(index), context);
        rule.qualifiers
            .iter_mut()
            .for_each(|each| qualifier(each, change));
        target(&mut rule.target, &types, change);
        rule.gain.iter_mut().for_each(|gain| score(gain, change));
    }

    let ending = &mut |expr: &mut Expr, context| change(expr, Place::Terminal, context);
    for (test, value) in &mut game.terminals {
        ending(test, Context::Unknown);
        value.iter_mut().for_each(|value| score(value, ending));
    }
    game.stuck.iter_mut().for_each(|value| score(value, ending));

    game.local
        .iter_mut()
        .for_each(|(value, ty)| change(value, Place::Local, Context::Typed(*ty)));
    game.key
        .iter_mut()
        .for_each(|(part, ty)| change(part, Place::Key, Context::Typed(*ty)));
}

struct Walk<'a> {
    /// The type for a literal in exact arithmetic.
    index: Ty,
    visited: usize,
    change: &'a mut dyn FnMut(Site) -> Option<Expr>,
}

impl Walk<'_> {
    fn visit(&mut self, expr: Expr, place: Place, context: Context) -> Expr {
        let ty = match (*expr.0, context) {
            (Node::Spelled(..), _) => return expr,
            (Node::Int(value, None), Context::Exact) => {
                Some(self.index).filter(|ty| ty.holds(value))
            }
            (Node::Int(value, None), Context::Typed(ty)) => Some(ty).filter(|ty| ty.holds(value)),
            // Exact arithmetic has no type, and would stop being exact as an argument.
            (Node::Binary(_, None, ..) | Node::If(..), _) => None,
            _ => type_of(expr),
        };
        if let Some(ty) = ty {
            self.visited += 1;
            if let Some(new) = (self.change)(Site {
                expr,
                ty,
                place,
                context,
                index: self.visited - 1,
            }) {
                return new;
            }
        }

        let inner = match *expr.0 {
            Node::Binary(_, ty, ..) => ty.map_or(Context::Exact, Context::Typed),
            Node::Item(..) | Node::Sum(..) => Context::Typed(Ty::Usize),
            Node::If(..) => context,
            _ => Context::Unknown,
        };
        expr.map(&mut |operand| match *expr.0 {
            // The amount of a shift may have any type, so it gets none from its place.
            Node::Binary(Op::Shl | Op::Shr, Some(_), _, by) if by == operand => {
                self.visit(operand, place, Context::Unknown)
            }
            _ => self.visit(operand, place, inner),
        })
    }
}

impl Draft {
    fn rewrite(&mut self, change: &mut dyn FnMut(Site) -> Option<Expr>) {
        let mut walk = Walk {
            index: self.game.index,
            visited: 0,
            change,
        };
        expressions(&mut self.game, &mut |expr, place, context| {
            *expr = walk.visit(*expr, place, context)
        });
    }

    /// A site that `fits`, if there is one.
    pub fn site(&mut self, fits: impl Fn(&Site) -> bool) -> Option<Site> {
        let mut sites = Vec::new();
        self.rewrite(&mut |site| {
            sites.extend(Some(site).filter(&fits));
            None
        });

        // Most sites are the constant steps of moves, and a fast path gives up at once where one of those is hidden.
        let is_step =
            |site: &Site| site.context == Context::Exact && matches!(site.expr.0, Node::Int(..));
        if self.chance(70) && !sites.iter().all(is_step) {
            sites.retain(|site| !is_step(site));
        }
        let is_input = |site: &Site| matches!(site.expr.0, Node::Var(Name::P | Name::Q, _));
        if self.chance(60) && sites.iter().any(is_input) {
            sites.retain(is_input);
        }
        self.rng.choice(sites)
    }

    /// Puts `new` at `site`. The game must not have changed since the site was found.
    pub fn replace(&mut self, site: Site, new: Expr) {
        self.rewrite(&mut |other| (other.index == site.index).then_some(new));
    }
}
