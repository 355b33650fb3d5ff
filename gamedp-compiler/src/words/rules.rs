//! The rules as text, which messages and views quote.

use crate::check::model::{Model, Move, Players, Terminal, Variable};
use crate::goals::{Goal, Turn};
use crate::shape::{bare, word};
use crate::syntax::tree::{Binding, Part, Qualifier, Target};
use proc_macro2::Ident;
use quote::ToTokens;
use syn::{BinOp, Expr, Type};

/// Code as the user wrote it, before the three outcomes were spelled out.
pub fn show(node: &impl ToTokens) -> String {
    let mut text = crate::show::show(node);
    for (variant, word) in [("Win", "win"), ("Lose", "lose"), ("Draw", "draw")] {
        text = text.replace(&format!("__gd::Outcome::{variant}"), word);
    }
    text
}

fn binding(keyword: &str, Binding { pattern, ty, value }: &Binding, link: &str) -> String {
    let ty = ty.as_ref().map(|ty| format!(": {}", show(ty)));
    let ty = ty.unwrap_or_default();
    format!("{keyword} {}{ty} {link} {}", show(pattern), show(value))
}

pub fn qualifier(qualifier: &Qualifier) -> String {
    match qualifier {
        Qualifier::For(head) => binding("for", head, "in"),
        Qualifier::Let(local) => binding("let", local, "="),
        Qualifier::If(cond) => format!("if {}", show(cond)),
        Qualifier::IfLet(pattern, value) => format!("if let {} = {}", show(pattern), show(value)),
        Qualifier::While(_, cond) => format!("while {}", show(cond)),
    }
}

/// The value of a terminal entry.
pub fn ending(goal: Goal, terminal: &Terminal) -> String {
    match &terminal.value {
        Some(value) => show(value),
        None => goal.default_ending.to_owned(),
    }
}

/// What a move yields, in symbols.
pub fn formula(model: &Model, rule: &Move) -> String {
    let gain = rule.gain.as_ref().map(term);
    yields(model, gain.as_deref(), &rule.target)
}

/// A gain as a term of a sum.
fn term(gain: &Expr) -> String {
    let is_tight = |op| {
        matches!(
            op,
            BinOp::Add(_) | BinOp::Sub(_) | BinOp::Mul(_) | BinOp::Div(_)
        )
    };
    match bare(gain) {
        Expr::Binary(binary) if is_tight(binary.op) => show(gain),
        gain @ (Expr::Binary(_) | Expr::If(_) | Expr::Match(_)) => format!("({})", show(gain)),
        gain => show(gain),
    }
}

fn yields(model: &Model, gain: Option<&str>, target: &Target) -> String {
    let inner = |target| yields(model, gain, target);
    let goal = model.goal;
    let turn = model.turn().map(|index| model.variable_name(index));

    match target {
        Target::Next(next) => {
            let seen = if model.minimises().is_some() {
                Turn::Keep
            } else {
                goal.turn
            };
            seen.formula(gain, &value_of(next, turn.map(|turn| format!("!{turn}"))))
        }
        Target::Again(_, next) => Turn::Keep.formula(gain, &value_of(next, turn)),
        Target::End(_, value) => Turn::Keep.formula(gain, &show(value)),
        Target::Split(_, parts) => {
            let part = |part: &Part| match part {
                Part::One(position) => value_of(position, None),
                Part::Many(positions) => format!("V(each of {})", show(positions)),
            };
            let parts: Vec<String> = parts.iter().map(part).collect();
            match model.minimises() {
                Some(minimises) => {
                    let worst = if minimises[0] { "max" } else { "min" };
                    Turn::Keep.formula(gain, &format!("{worst}({})", parts.join(", ")))
                }
                None if parts.is_empty() => goal.default_ending.to_owned(),
                None => parts.join(" ^ "),
            }
        }
        Target::Try(target) | Target::Block(_, target) => inner(target),
        Target::If(cond, yes, no) => {
            let cond = show(cond);
            format!("if {cond} {{ {} }} else {{ {} }}", inner(yes), inner(no))
        }
        Target::Match(subject, arms) => {
            let arms: Vec<String> = arms
                .iter()
                .map(|arm| format!("{} => {}", show(&arm.pattern), inner(&arm.target)))
                .collect();
            format!("match {} {{ {} }}", show(subject), arms.join(", "))
        }
    }
}

/// `V(position)`, or `V(position, turn)`.
fn value_of(position: &Expr, turn: Option<String>) -> String {
    let mut parts: Vec<String> = match bare(position) {
        Expr::Tuple(tuple) => tuple.elems.iter().map(show).collect(),
        position => vec![show(position)],
    };
    parts.extend(turn);
    format!("V({})", parts.join(", "))
}

/// The clauses other than `moves`, `gain` and `terminal`, a line each.
pub fn clauses(model: &Model) -> Vec<String> {
    let mut lines = Vec::new();
    lines.extend(model.players.as_ref().map(players));
    for field in &model.fields {
        if let Some(value) = &field.value {
            let name = word(&field.name);
            let ty = annotation(&field.ty);
            lines.push(format!("let {name}{ty} = {};", show(value)));
        }
    }

    let variables: Vec<String> = model.written_variables().iter().map(variable).collect();
    lines.push(match &variables[..] {
        [only] => format!("state: {only};"),
        _ => format!("state: ({});", variables.join(", ")),
    });

    for local in &model.locals[usize::from(model.players.is_some())..] {
        lines.push(binding("let", local, "=") + ";");
    }
    if let Some(start) = &model.start {
        lines.push(format!("start: {};", show(start)));
    }
    if let Some(key) = &model.key {
        lines.push(format!("key: {} = {};", show(&key.ty), show(&key.value)));
    }
    if model.minimises().is_none() {
        lines.push(format!("goal: {};", model.goal.name));
    }
    lines
}

fn players(players: &Players) -> String {
    let player = |(index, name): (usize, &Ident)| match &players.minimises {
        Some(minimises) if minimises[index] => format!("min {name}"),
        Some(_) => format!("max {name}"),
        None => name.to_string(),
    };
    let names: Vec<String> = players.names.iter().enumerate().map(player).collect();
    format!("players: {};", names.join(", "))
}

fn variable(variable: &Variable) -> String {
    let mut text = word(&variable.name) + &annotation(&variable.ty);
    if let Some(range) = &variable.range {
        text += &format!(" in {}", show(range));
    }
    text
}

/// `: Type`, or nothing for `usize`, which is the default.
/// A type as the user wrote it, before its references got the lifetime of the inputs.
pub fn written_type(ty: &Type) -> String {
    show(ty).replace("&'input ", "&").replace("'input", "'_")
}

fn annotation(ty: &Type) -> String {
    let ty = written_type(ty);
    if ty.ends_with("usize") && !ty.contains(' ') {
        String::new()
    } else {
        format!(": {ty}")
    }
}
