//! The rules as text, which messages and views quote.

use crate::check::model::{Model, Move, Terminal, Variable};
use crate::goals::{Goal, Turn};
use crate::shape::{bare, word};
use crate::syntax::tree::{Binding, Part, Qualifier, Target};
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
pub fn formula(goal: Goal, rule: &Move) -> String {
    let gain = rule.gain.as_ref().map(term);
    yields(goal, gain.as_deref(), &rule.target)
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

fn yields(goal: Goal, gain: Option<&str>, target: &Target) -> String {
    let inner = |target| yields(goal, gain, target);

    match target {
        Target::Next(next) => goal.turn.formula(gain, &value_of(next)),
        Target::Again(_, next) => Turn::Keep.formula(gain, &value_of(next)),
        Target::End(_, value) => Turn::Keep.formula(gain, &show(value)),
        Target::Split(_, parts) if parts.is_empty() => goal.default_ending.to_owned(),
        Target::Split(_, parts) => {
            let part = |part: &Part| match part {
                Part::One(position) => value_of(position),
                Part::Many(positions) => format!("V(each of {})", show(positions)),
            };
            parts.iter().map(part).collect::<Vec<String>>().join(" ^ ")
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

/// `V(position)`.
fn value_of(position: &Expr) -> String {
    match bare(position) {
        tuple @ Expr::Tuple(_) => format!("V{}", show(tuple)),
        position => format!("V({})", show(position)),
    }
}

/// The clauses other than `moves`, `gain` and `terminal`, a line each.
pub fn clauses(model: &Model) -> Vec<String> {
    let mut lines = Vec::new();
    for field in &model.fields {
        if let Some(value) = &field.value {
            let name = word(&field.name);
            let ty = annotation(&field.ty);
            lines.push(format!("let {name}{ty} = {};", show(value)));
        }
    }

    let variables: Vec<String> = model.variables.iter().map(variable).collect();
    lines.push(match &variables[..] {
        [only] => format!("state: {only};"),
        _ => format!("state: ({});", variables.join(", ")),
    });

    for local in &model.locals {
        lines.push(binding("let", local, "=") + ";");
    }
    if let Some(start) = &model.start {
        lines.push(format!("start: {};", show(start)));
    }
    if let Some(key) = &model.key {
        lines.push(format!("key: {} = {};", show(&key.ty), show(&key.value)));
    }
    lines.push(format!("goal: {};", model.goal.name));
    lines
}

fn variable(variable: &Variable) -> String {
    let mut text = word(&variable.name) + &annotation(&variable.ty);
    if let Some(range) = &variable.range {
        text += &format!(" in {}", show(range));
    }
    text
}

/// `: Type`, or nothing for `usize`, which is the default.
fn annotation(ty: &Type) -> String {
    let ty = show(ty);
    if ty.ends_with("usize") && !ty.contains(' ') {
        String::new()
    } else {
        format!(": {ty}")
    }
}
