//! The text of the rules, which messages and views quote.

use super::Emitter;
use crate::check::mentions::loop_names;
use crate::check::model::{Model, Move, Terminal};
use crate::goals::Goal;
use crate::shape::{bare, word};
use crate::syntax::tree::{Binding, Part, Qualifier, Target};
use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote};
use syn::{BinOp, Expr};

/// Code as the user wrote it, before the three outcomes were spelled out.
fn show(node: &impl ToTokens) -> String {
    let words = [("Win", "win"), ("Lose", "lose"), ("Draw", "draw")].into_iter();
    words.fold(crate::show::show(node), |text, (variant, word)| {
        text.replace(&format!("__gd::Outcome::{variant}"), word)
    })
}

fn binding(keyword: &str, Binding { pattern, ty, value }: &Binding) -> String {
    let ty = ty
        .as_ref()
        .map(|ty| format!(": {}", show(ty)))
        .unwrap_or_default();
    format!(
        "{keyword} {}{ty} {} {}",
        show(pattern),
        if keyword == "for" { "in" } else { "=" },
        show(value)
    )
}

fn qualifier(qualifier: &Qualifier) -> String {
    match qualifier {
        Qualifier::For(own) => binding("for", own),
        Qualifier::Let(own) => binding("let", own),
        Qualifier::If(cond) => format!("if {}", show(cond)),
        Qualifier::IfLet(pattern, value) => format!("if let {} = {}", show(pattern), show(value)),
        Qualifier::While(_, cond) => format!("while {}", show(cond)),
    }
}

/// `V(position)`.
fn value_of(position: &Expr) -> String {
    if matches!(bare(position), Expr::Tuple(_)) {
        format!("V{}", show(bare(position)))
    } else {
        format!("V({})", show(bare(position)))
    }
}

/// What a move to `target` yields, in symbols.
fn formula(goal: Goal, rule: &Move, target: &Target) -> String {
    let gain = rule.gain.as_ref().map(|gain| match bare(gain) {
        Expr::Binary(binary)
            if matches!(
                binary.op,
                BinOp::Add(_) | BinOp::Sub(_) | BinOp::Mul(_) | BinOp::Div(_)
            ) =>
        {
            show(gain)
        }
        gain @ (Expr::Binary(_) | Expr::If(_) | Expr::Match(_)) => format!("({})", show(gain)),
        gain => show(gain),
    });
    let plus = |rest: String| {
        gain.as_ref()
            .map_or_else(|| rest.clone(), |gain| format!("{gain} + {rest}"))
    };
    match target {
        Target::Next(next) => match goal {
            Goal::Outcome => format!("not {}", value_of(next)),
            Goal::Margin => gain.map_or_else(
                || format!("-{}", value_of(next)),
                |gain| format!("{gain} - {}", value_of(next)),
            ),
            Goal::Totals => plus(format!("swap {}", value_of(next))),
            Goal::Grundy => value_of(next),
        },
        Target::Again(_, next) => plus(value_of(next)),
        Target::End(_, value) => plus(show(value)),
        Target::Split(_, parts) if parts.is_empty() => "*0".to_owned(),
        Target::Split(_, parts) => {
            let part = |part: &Part| match part {
                Part::One(position) => value_of(position),
                Part::Many(positions) => format!("V(each of {})", show(positions)),
            };
            parts.iter().map(part).collect::<Vec<String>>().join(" ^ ")
        }
        Target::Try(inner) | Target::Block(_, inner) => formula(goal, rule, inner),
        Target::If(cond, yes, no) => {
            format!(
                "if {} {{ {} }} else {{ {} }}",
                show(cond),
                formula(goal, rule, yes),
                formula(goal, rule, no)
            )
        }
        Target::Match(subject, arms) => {
            let arms: Vec<String> = arms
                .iter()
                .map(|(pattern, arm)| format!("{} => {}", show(pattern), formula(goal, rule, arm)))
                .collect();
            format!("match {} {{ {} }}", show(subject), arms.join(", "))
        }
    }
}

/// The clauses other than `moves`, `gain` and `terminal`, a line each.
fn clauses(model: &Model) -> Vec<String> {
    let typed = |ty: &syn::Type| {
        Some(show(ty))
            .filter(|ty| !ty.ends_with("usize") || ty.contains(' '))
            .map(|ty| format!(": {ty}"))
            .unwrap_or_default()
    };
    let lets = model.fields.iter().filter_map(|field| {
        Some(format!(
            "let {}{} = {};",
            word(&field.name),
            typed(&field.ty),
            show(field.value.as_ref()?)
        ))
    });
    let variables: Vec<String> = (model.variables.iter())
        .map(|own| {
            format!(
                "{}{}{}",
                word(&own.name),
                typed(&own.ty),
                own.range
                    .as_ref()
                    .map(|range| format!(" in {}", show(range)))
                    .unwrap_or_default()
            )
        })
        .collect();
    let state = if let [only] = &variables[..] {
        format!("state: {only};")
    } else {
        format!("state: ({});", variables.join(", "))
    };
    let locals = model.locals.iter().map(|local| binding("let", local) + ";");
    let start = model
        .start
        .iter()
        .map(|start| format!("start: {};", show(start)));
    let key = model
        .key
        .iter()
        .map(|key| format!("key: {} = {};", show(&key.ty), show(&key.value)));
    lets.chain([state])
        .chain(locals)
        .chain(start)
        .chain(key)
        .chain([format!("goal: {};", model.goal.name)])
        .collect()
}

impl Emitter<'_> {
    /// `sites` has the site of each move's target.
    pub(super) fn outline(&self, sites: &[Literal], plan: &str) -> TokenStream {
        let model = self.model;
        let variables = model.variables.iter().map(|variable| {
            let (name, range) = (
                word(&variable.name),
                variable.range.as_ref().map(show).unwrap_or_default(),
            );
            let line = Self::line(variable.name.span());
            quote!(__gd::Variable { name: #name, range: #range, line: #line })
        });
        let moves = model.moves.iter().zip(sites).map(|(rule, site)| {
            let (name, named, args) = (rule.label(), rule.name.is_some(), loop_names(&rule.qualifiers));
            let (args, qualifiers) = (args.iter().map(word), rule.qualifiers.iter().map(qualifier));
            let (gain, formula) = (rule.gain.as_ref().map(show).unwrap_or_default(), formula(model.goal, rule, &rule.target));
            quote!(__gd::MoveText { name: #name, named: #named, args: &[#(#args),*], qualifiers: &[#(#qualifiers),*], site: #site, gain: #gain, formula: #formula })
        });
        let omitted = match model.goal {
            Goal::Outcome => "lose",
            Goal::Margin => "0",
            Goal::Totals => "(0, 0)",
            Goal::Grundy => "*0",
        };
        let worth = |terminal: &Terminal| {
            terminal
                .value
                .as_ref()
                .map_or_else(|| omitted.to_owned(), show)
        };
        let (conds, worths) = (
            model.terminals.iter().map(|terminal| show(&terminal.cond)),
            model.terminals.iter().map(worth),
        );
        let stuck = model
            .stuck
            .as_ref()
            .map(worth)
            .map_or_else(|| quote!(__gd::None), |worth| quote!(__gd::Some(#worth)));
        let sites = self.sites.borrow();
        let (texts, lines) = (
            sites.iter().map(|site| &site.0),
            sites.iter().map(|site| Self::line(site.1)),
        );
        let file = if proc_macro::is_available() {
            model.variables[0].name.span().unwrap().file()
        } else {
            String::new()
        };
        let aperiodic = self.facts.heap.as_ref().err().map_or("", String::as_str);
        let (name, clauses, forever) = (word(&model.name), clauses(model), model.forever.is_some());
        quote!(__gd::Outline {
            name: #name,
            file: #file,
            clauses: &[#(#clauses),*],
            variables: &[#(#variables),*],
            moves: &[#(#moves),*],
            terminals: &[#((#conds, #worths)),*],
            stuck: #stuck,
            forever: #forever,
            sites: &[#((#texts, #lines)),*],
            plan: #plan,
            aperiodic: #aperiodic,
        })
    }
}
