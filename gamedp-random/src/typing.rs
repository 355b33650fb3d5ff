//! Makes a generated game valid Rust: decides which operators are exact, and adds casts where types must agree.

use crate::expr::{Expr, Node, Op, Ty, int};
use crate::game::{Feature, Game, Qualifier, Range, Score, Source, Target, Variable};

/// The type that an expression has whatever its context. Literals have none.
pub fn type_of(expr: Expr) -> Option<Ty> {
    match *expr.0 {
        Node::Int(_, ty) => ty,
        Node::Outcome(_) => None,
        Node::Var(_, ty) | Node::Cast(_, ty) | Node::Item(_, ty) => Some(ty),
        Node::Binary(op, ..) if op.compares() => Some(Ty::Bool),
        Node::Binary(_, _, a, b) | Node::If(_, a, b) => type_of(a).or(type_of(b)),
        Node::Not(_) => Some(Ty::Bool),
        Node::Root(a) => type_of(a).filter(|ty| !ty.is_signed()).or(Some(Ty::U64)),
        Node::Sum(..) => Some(Ty::I64),
        Node::Len => Some(Ty::Usize),
        Node::Spelled(meaning, _) => type_of(meaning),
    }
}

fn suffixed(expr: Expr, ty: Ty) -> Expr {
    if let Node::Int(value, _) = *expr.0 {
        Node::Int(value, Some(ty)).into()
    } else {
        expr
    }
}

fn own(expr: Expr) -> Expr {
    let ty = type_of(expr).unwrap_or(Ty::I64);
    suffixed(checked(expr, ty), ty)
}

fn checked(expr: Expr, want: Ty) -> Expr {
    let ty = type_of(expr).unwrap_or(want);
    let typed: Expr = match *expr.0 {
        Node::Int(value, _) => int(ty.clamp(value)),
        Node::Binary(op, _, a, b) => {
            let ty = type_of(a)
                .or(type_of(b))
                .unwrap_or(if op.compares() { Ty::I64 } else { ty });
            let (a, b) = (checked(a, ty), checked(b, ty));
            let is_least = |side: Expr| *side.0 == Node::Int(ty.limits().0, None);
            let is_most = |side: Expr| *side.0 == Node::Int(ty.limits().1, None);
            // A comparison that can never hold is a mistake in the rules.
            let op = match op {
                Op::Lt if is_least(b) || is_most(a) => Op::Le,
                Op::Gt if is_least(a) || is_most(b) => Op::Ge,
                Op::AbsDiff | Op::DivCeil if ty.is_signed() => Op::Max,
                op => op,
            };
            let needs_suffix = type_of(b).is_none() || op.is_method();
            Node::Binary(
                op,
                Some(ty),
                if needs_suffix { suffixed(a, ty) } else { a },
                b,
            )
            .into()
        }
        Node::If(test, yes, no) => {
            own(test).choose(suffixed(checked(yes, ty), ty), checked(no, ty))
        }
        Node::Root(_) => expr.map(&mut |inner| suffixed(checked(inner, ty), ty)),
        Node::Item(..) | Node::Sum(..) => expr.map(&mut |index| checked(index, Ty::Usize)),
        _ => expr.map(&mut own),
    };
    if ty == want { typed } else { typed.cast(want) }
}

/// A target for a variable of type `want`, or else a score.
fn exact(expr: Expr, want: Option<Ty>) -> Expr {
    match (*expr.0, want) {
        (Node::Binary(Op::Add | Op::Sub | Op::Mul | Op::Shl, ..), _) => {
            expr.map(&mut |operand| exact(operand, None))
        }
        (Node::If(test, yes, no), _) => own(test).choose(exact(yes, want), exact(no, want)),
        (_, Some(ty)) => checked(expr, ty),
        (Node::Int(..), None) => expr,
        (_, None) => own(expr),
    }
}

fn score(score: &mut Score) {
    *score = (exact(score.0, None), score.1.map(|part| exact(part, None)));
}

fn range(range: &mut Range, ty: Ty) {
    (range.from, range.to) = (checked(range.from, ty), checked(range.to, ty));
}

/// With `iterates`, the parts of a split are the items of an iterable, where arithmetic is not exact.
fn target(to: &mut Target, state: &[Variable], iterates: bool) {
    let position = |parts: &mut Vec<Expr>, is_item: bool| {
        for (part, variable) in parts.iter_mut().zip(state) {
            let is_exact = !is_item && variable.wrapper.is_none();
            *part = if is_exact {
                exact(*part, Some(variable.ty))
            } else {
                checked(*part, variable.ty)
            };
        }
    };
    match to {
        Target::Next(parts) | Target::Again(parts) => position(parts, false),
        Target::Split(positions) => positions
            .iter_mut()
            .for_each(|parts| position(parts, iterates)),
        Target::End(value) => score(value),
        Target::Try(inner) => target(inner, state, iterates),
        Target::If(test, yes, no) => {
            *test = own(*test);
            target(yes, state, iterates);
            target(no, state, iterates);
        }
    }
}

/// Types every expression of `game`.
pub fn annotate(game: &mut Game) {
    let iterates = game.has(Feature::SplitIterator);
    for variable in &mut game.state {
        variable
            .range
            .iter_mut()
            .for_each(|ends| range(ends, variable.ty));
    }
    for rule in &mut game.moves {
        for qualifier in &mut rule.qualifiers {
            match qualifier {
                Qualifier::For(
                    _,
                    ty,
                    Source::Up(ends) | Source::Down(ends) | Source::Stepped(ends, _),
                ) => range(ends, *ty),
                Qualifier::For(_, ty, Source::List(items)) => {
                    items.iter_mut().for_each(|x| *x = ty.clamp(*x))
                }
                Qualifier::For(_, ty, Source::Open(from)) => *from = checked(*from, *ty),
                Qualifier::Let(_, ty, value) => *value = suffixed(checked(*value, *ty), *ty),
                Qualifier::Rest(ty, from, by) => {
                    (*from, *by) = (checked(*from, *ty), checked(*by, *ty))
                }
                Qualifier::If(test) | Qualifier::While(test) => *test = own(*test),
                Qualifier::For(_, _, Source::Takes | Source::Written { .. })
                | Qualifier::Pairs(_) => {}
            }
        }
        target(&mut rule.target, &game.state, iterates);
        rule.gain.iter_mut().for_each(score);
    }
    for (test, value) in &mut game.terminals {
        *test = own(*test);
        value.iter_mut().for_each(score);
    }
    game.local
        .iter_mut()
        .for_each(|(value, ty)| *value = suffixed(checked(*value, *ty), *ty));
    game.stuck.iter_mut().for_each(score);
    game.key
        .iter_mut()
        .for_each(|(part, ty)| *part = checked(*part, *ty));
}
