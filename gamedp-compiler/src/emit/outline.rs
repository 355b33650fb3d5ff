//! The constant from which messages and views quote the rules and the plan.

use super::emitter::Emitter;
use crate::check::mentions::loop_names;
use crate::check::model::{Move, Variable};
use crate::print::tokens::{number, option};
use crate::shape::word;
use crate::words::{self, rules, rules::show};
use proc_macro2::{Literal, Span, TokenStream};
use quote::quote;

impl Emitter<'_> {
    /// `targets` has the site of each move's target.
    pub(super) fn outline(&self, targets: &[Literal]) -> TokenStream {
        let model = self.model;
        let name = word(&model.name);
        let file = file(model.variables[0].name.span());
        let clauses = rules::clauses(model);
        let variables = model.variables.iter().enumerate();
        let variables = variables.map(|(index, it)| variable(&model.variable_name(index), it));
        let players = model
            .players
            .iter()
            .flat_map(|players| &players.names)
            .map(word);
        let minimises = model.minimises().unwrap_or_default();
        let moves = model.moves.iter().zip(targets);
        let moves = moves.map(|(rule, site)| self.move_text(rule, site));

        let ending = |terminal| rules::ending(model.goal, terminal);
        let conds = model.terminals.iter().map(|terminal| show(&terminal.cond));
        let endings = model.terminals.iter().map(ending);
        let stuck = option(model.stuck.as_ref().map(ending));
        let forever = model.forever.is_some();

        let sites = self.sites.borrow();
        let texts = sites.iter().map(|(text, _)| text);
        let lines = sites.iter().map(|&(_, span)| line(span));

        let plan = words::plan(model, self.plan);
        let aperiodic = self.plan.patterns.as_ref().err().map_or("", String::as_str);

        quote!(__gd::rules::Outline {
            name: #name,
            file: #file,
            clauses: &[#(#clauses),*],
            variables: &[#(#variables),*],
            players: &[#(#players),*],
            minimises: &[#(#minimises),*],
            moves: &[#(#moves),*],
            terminals: &[#((#conds, #endings)),*],
            stuck: #stuck,
            forever: #forever,
            sites: &[#((#texts, #lines)),*],
            plan: #plan,
            aperiodic: #aperiodic,
        })
    }

    fn move_text(&self, rule: &Move, site: &Literal) -> TokenStream {
        let name = rule.label();
        let named = rule.name.is_some();
        let args = loop_names(&rule.qualifiers);
        let args = args.iter().map(word);
        let qualifiers = rule.qualifiers.iter().map(rules::qualifier);
        let gain = rule.gain.as_ref().map(show).unwrap_or_default();
        let formula = rules::formula(self.model, rule);

        quote!(__gd::rules::MoveText {
            name: #name,
            named: #named,
            args: &[#(#args),*],
            qualifiers: &[#(#qualifiers),*],
            site: #site,
            gain: #gain,
            formula: #formula
        })
    }
}

fn variable(name: &str, variable: &Variable) -> TokenStream {
    let range = variable.range.as_ref().map(show).unwrap_or_default();
    let line = line(variable.name.span());
    quote!(__gd::rules::Variable { name: #name, range: #range, line: #line })
}

/// The line of `span`. Outside rustc there is none.
fn line(span: Span) -> Literal {
    let line = proc_macro::is_available().then(|| span.unwrap().line());
    number(line.unwrap_or(0))
}

/// The file of `span`. Outside rustc there is none.
fn file(span: Span) -> String {
    let file = proc_macro::is_available().then(|| span.unwrap().file());
    file.unwrap_or_default()
}
