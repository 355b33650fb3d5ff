//! A game as `game!` source.

use crate::expr::{Expr, Node, Op, Ty};
use crate::game::{Game, Move, Qualifier, Range, Score, Source, Target};
use crate::typing::type_of;
use std::fmt::Debug;

fn word(name: impl Debug) -> String {
    format!("{name:?}").to_lowercase()
}

fn list(items: impl IntoIterator<Item = String>) -> String {
    items.into_iter().collect::<Vec<String>>().join(", ")
}

fn tuple(items: impl ExactSizeIterator<Item = String>) -> String {
    if items.len() == 1 { list(items) } else { format!("({})", list(items)) }
}

/// The precedence of what never needs parentheses.
const ATOM: u8 = 11;

/// An operator's text and precedence. Methods are atoms.
fn operator(op: Op) -> (&'static str, u8) {
    match op {
        Op::Or => ("||", 1),
        Op::And => ("&&", 2),
        Op::Lt => ("<", 3),
        Op::Le => ("<=", 3),
        Op::Gt => (">", 3),
        Op::Ge => (">=", 3),
        Op::Eq => ("==", 3),
        Op::Ne => ("!=", 3),
        Op::BitOr => ("|", 4),
        Op::BitXor => ("^", 5),
        Op::BitAnd => ("&", 6),
        Op::Shl => ("<<", 7),
        Op::Shr => (">>", 7),
        Op::Add => ("+", 8),
        Op::Sub => ("-", 8),
        Op::Mul => ("*", 9),
        Op::Div => ("/", 9),
        Op::Rem => ("%", 9),
        Op::AbsDiff => ("abs_diff", ATOM),
        Op::DivCeil => ("div_ceil", ATOM),
        Op::Min => ("min", ATOM),
        Op::Max => ("max", ATOM),
        Op::SaturatingSub => ("saturating_sub", ATOM),
    }
}

/// `expr`, in parentheses if its precedence is below `least`.
fn nested(expr: Expr, least: u8) -> String {
    let (text, level) = match *expr.0 {
        Node::Int(value, ty) => {
            (format!("{value}{}", ty.map_or(String::new(), word)), if value < 0 { 0 } else { ATOM })
        }
        Node::Outcome(value) => (["lose", "draw", "win"][(value + 1) as usize].to_owned(), ATOM),
        Node::Var(name, _) => (word(name), ATOM),
        Node::Binary(op, _, a, b) => match operator(op) {
            (name, ATOM) => (format!("{}.{name}({})", nested(a, ATOM), nested(b, 0)), ATOM),
            (sign, level) => {
                (format!("{} {sign} {}", nested(a, level + u8::from(op.compares())), nested(b, level + 1)), level)
            }
        },
        Node::Not(a) => (format!("!{}", nested(a, ATOM)), ATOM - 1),
        Node::Root(a) => (format!("{}.isqrt()", nested(a, ATOM)), ATOM),
        Node::Cast(a, ty) => (format!("{} as {}", nested(a, ATOM), word(ty)), 0),
        Node::If(test, yes, no) => {
            (format!("if {} {{ {} }} else {{ {} }}", nested(test, 1), nested(yes, 0), nested(no, 0)), 0)
        }
        Node::Item(index, _) => (format!("xs[{}]", nested(index, 0)), ATOM),
        Node::Sum(Expr(Node::Int(0, _)), to) => (format!("sum(xs[..{}])", nested(to, 1)), ATOM),
        Node::Sum(from, Expr(Node::Binary(Op::Add, _, last, Expr(Node::Int(1, _))))) => {
            (format!("sum(xs[{}..={}])", nested(from, 1), nested(*last, 1)), ATOM)
        }
        Node::Sum(from, to) => (format!("sum(xs[{}..{}])", nested(from, 1), nested(to, 1)), ATOM),
        Node::Len => ("xs.len()".to_owned(), ATOM),
    };
    if level < least { format!("({text})") } else { text }
}

fn range(range: &Range) -> String {
    format!("{}..{}{}", nested(range.from, 1), if range.inclusive { "=" } else { "" }, nested(range.to, 1))
}

fn score(score: &Score) -> String {
    score.1.map_or(nested(score.0, 0), |other| format!("({}, {})", nested(score.0, 0), nested(other, 0)))
}

fn target(to: &Target) -> String {
    let position = |parts: &Vec<Expr>| tuple(parts.iter().map(|&part| nested(part, 0)));
    match to {
        Target::Next(parts) => position(parts),
        Target::Again(parts) => format!("again({})", position(parts)),
        Target::End(value) => format!("end({})", score(value)),
        Target::Split(positions) => format!("split({})", list(positions.iter().map(position))),
        Target::If(test, yes, no) => match *test.0 {
            Node::Binary(op @ (Op::Eq | Op::Le), _, subject, Expr(Node::Int(value @ 1.., _))) => {
                let below = if op == Op::Le { "..=" } else { "" };
                format!("match {} {{ {below}{value} => {}, _ => {} }}", nested(subject, 1), target(yes), target(no))
            }
            _ => format!("if {} {{ {} }} else {{ {} }}", nested(*test, 1), target(yes), target(no)),
        },
        Target::Try(inner) => format!("try {}", target(inner)),
    }
}

/// With `defaults`, a loop in `i32` is left to default to it.
fn qualifier(own: &Qualifier, next: Option<&Qualifier>, defaults: bool) -> String {
    match own {
        Qualifier::For(name, _, Source::Takes) => format!("for &{} in ks", word(name)),
        Qualifier::For(name, ty, source) => {
            let typed = |ends: &Range| type_of(ends.from).or(type_of(ends.to)).is_some();
            let (items, typed) = match source {
                Source::Up(ends) => (range(ends), typed(ends)),
                Source::Down(ends) => (format!("({}).rev()", range(ends)), typed(ends)),
                Source::Stepped(ends, step) => (format!("({}).step_by({step})", range(ends)), typed(ends)),
                Source::Open(from) => (format!("{}..", nested(*from, 1)), false),
                Source::List(items) => (format!("{items:?}"), false),
                Source::Takes => unreachable!("matched above"),
            };
            // People leave the type out where a guard settles it, and the compiler then has to do without.
            let guarded = matches!(next, Some(Qualifier::If(test) | Qualifier::While(test))
                if matches!(*test.0, Node::Binary(_, _, a, b) if *a.0 == Node::Var(*name, *ty) && type_of(b).is_some() && a != b));
            let annotation = if typed || guarded || (defaults && *ty == Ty::I32) {
                String::new()
            } else {
                format!(": {}", word(ty))
            };
            format!("for {}{annotation} in {items}", word(name))
        }
        Qualifier::Pairs(pairs) => format!("for (x, y) in {pairs:?}"),
        Qualifier::If(test) => format!("if {}", nested(*test, 1)),
        Qualifier::While(test) => format!("while {}", nested(*test, 1)),
        Qualifier::Rest(_, from, by) => {
            format!("if let Some(m) = {}.checked_sub({})", nested(*from, ATOM), nested(*by, 0))
        }
        Qualifier::Let(name, _, value) => format!("let {} = {}", word(name), nested(*value, 1)),
    }
}

fn rule(index: usize, rule: &Move) -> String {
    // A method cannot be called on an integer whose type is still open.
    let tree = format!("{rule:?}");
    let defaults = ["Min", "Max", "SaturatingSub", "AbsDiff", "DivCeil"].iter().all(|method| !tree.contains(method));
    let qualifiers = rule.qualifiers.iter().enumerate();
    let words: Vec<String> =
        qualifiers.map(|(at, own)| qualifier(own, rule.qualifiers.get(at + 1), defaults) + " ").collect();
    format!("\n        m{index} {}=> {}", words.concat(), target(&rule.target))
}

/// The `game!` item, which defines the type `G`.
pub fn source(game: &Game) -> String {
    let (index, item) = (word(game.index), word(game.item));
    let variables = game.state.iter().map(|variable| {
        let ends = variable.range.map_or(String::new(), |ends| format!(" in {}", range(&ends)));
        format!("{}: {}{ends}", word(variable.name), word(variable.ty))
    });
    let last = if game.index == Ty::Usize { "xs.len() - 1".to_owned() } else { format!("(xs.len() - 1) as {index}") };
    let gains = game.moves.iter().enumerate().filter_map(|(at, own)| Some(format!("m{at} => {}", score(&own.gain?))));
    let ending =
        |test: String, value: Option<Score>| value.map_or(test.clone(), |x| format!("{test} => {}", score(&x)));
    let terminals = game.terminals.iter().map(|&(test, value)| ending(nested(test, 1), value));
    let terminals = terminals
        .chain(game.stuck.map(|value| ending("stuck".to_owned(), Some(value))))
        .chain(game.forever.then(|| "forever => draw".to_owned()));
    let key = format!(
        "{} = {}",
        tuple(game.key.iter().map(|part| word(part.1))),
        tuple(game.key.iter().map(|part| nested(part.0, 0)))
    );
    let moves: Vec<String> = game.moves.iter().enumerate().map(|(index, own)| rule(index, own)).collect();
    let clauses = [
        ("struct ", format!("G(xs: &[{item}], ks: &[{index}], p: {index}, q: {index})")),
        ("let n: ", format!("{index} = {last}")),
        ("state: ", tuple(variables)),
        ("let l = ", game.local.map_or(String::new(), |local| nested(local.0, 0))),
        ("moves:", moves.join(",")),
        ("gain: ", list(gains)),
        ("terminal: ", list(terminals)),
        ("goal: ", word(game.goal)),
        ("key: ", if game.key.is_empty() { String::new() } else { key }),
        ("plan: ", if game.memoized { "memoized" } else { "" }.to_owned()),
    ];
    let lines = clauses.iter().filter(|clause| !clause.1.is_empty()).map(|(name, text)| format!("    {name}{text};\n"));
    format!("gamedp::game! {{\n{}}}\n", lines.collect::<String>())
}
