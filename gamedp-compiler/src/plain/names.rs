//! The names in plain code: the user's, brought into scope as the rules see them, and our own,
//! which keep clear of those.

use super::Printer;
use super::code::{Code, Level, words};
use super::kinds::{Kind, MODEST, is_copy};
use crate::check::mentions::Mentions;
use crate::check::model::{Field, Model, Variable};
use crate::check::types::Int;
use crate::check::walk::Walk;
use crate::goals::Ending;
use crate::shape::{bare, word};
use crate::show::show;
use quote::ToTokens;
use std::collections::BTreeSet;
use syn::{Expr, Type};

/// Every name in the rules, and those that they bind below the state.
pub(super) fn in_rules(model: &Model) -> (BTreeSet<String>, BTreeSet<String>) {
    let mut mentions = Mentions::default();
    mentions.model(model);
    let rebound: BTreeSet<String> = mentions.binders.iter().map(word).collect();

    let fields = model.fields.iter().map(|field| &field.name);
    let declared = fields.chain(model.variables.iter().map(|variable| &variable.name));
    let mut taken = &mentions.free | &rebound;
    taken.extend(declared.map(word));
    (taken, rebound)
}

impl<'a> Printer<'a> {
    /// `wanted`, or something like it that the rules do not use.
    pub(super) fn name(&self, wanted: &str) -> String {
        let mut name = wanted.to_owned();
        while self.taken.contains(&name) {
            name.push('_');
        }
        name
    }

    /// The same for a method of the game's type.
    pub(super) fn method_name(&self, wanted: &str) -> String {
        let mut name = wanted.to_owned();
        while self.around.defined.contains(&name) {
            name.push('_');
        }
        name
    }

    /// A name for the next value of `variable`, which is new within the move.
    pub(super) fn temporary(&mut self, variable: &str) -> Code {
        let mut name = self.name(&format!("next_{}", variable.to_lowercase()));
        while self.temporaries.contains(&name) {
            name = self.name(&(name + "_"));
        }
        self.temporaries.push(name.clone());
        Code::atom(name)
    }

    /// The name of the running totals of the field with this index.
    pub(super) fn totals(&self, field: usize) -> String {
        self.name(&format!("{}_sums", word(&self.model.fields[field].name)))
    }

    /// Whether a field or a variable is hidden by a later name.
    pub(super) fn is_shadowed(&self, name: &str) -> bool {
        let count = self.scope.names.iter().filter(|it| it.0 == name).count();
        let is_both = self.is_variable(name)
            && self
                .stored_fields()
                .any(|(_, field)| word(&field.name) == name);
        count > 1 + usize::from(is_both)
    }

    /// Whether the name of a field stands for something else here.
    pub(super) fn hides_field(&self, name: &str) -> bool {
        self.is_variable(name) || self.is_shadowed(name)
    }

    fn is_variable(&self, name: &str) -> bool {
        self.model
            .variables
            .iter()
            .any(|variable| word(&variable.name) == name)
    }

    /// A type or a lifetime, with a short name for the lifetime that references get.
    pub(super) fn ty(&self, ty: &impl ToTokens) -> String {
        show(ty)
            .replace("::core::primitive::", "")
            .replace("'input[", "'input [")
            .replace("'input(", "'input (")
            .replace("'input", "'a")
    }

    pub(super) fn written_type(&self) -> String {
        let types = self
            .model
            .written_variables()
            .iter()
            .map(|it| Code::atom(self.ty(&it.ty)));
        Code::tuple(types.collect()).to_string()
    }

    pub(super) fn state_type(&self) -> String {
        let types = self
            .model
            .written_variables()
            .iter()
            .map(|it| Code::atom(self.ty(&it.ty)));
        let turn = self.model.turn().map(|_| Code::atom("gamedp::Player"));
        Code::tuple(types.chain(turn).collect()).to_string()
    }

    pub(super) fn value_type(&self) -> String {
        let prefix = if self.model.goal.ending == Ending::Score {
            ""
        } else {
            "gamedp::"
        };
        format!("{prefix}{}", self.model.goal.value_type)
    }

    /// The fields that no later one hides, each with its index.
    pub(super) fn stored_fields(&self) -> impl Iterator<Item = (usize, &'a Field)> + use<'a> {
        self.model
            .fields
            .iter()
            .enumerate()
            .filter(|(_, field)| !field.hidden)
    }

    /// `place` as the rules see it: by value if its type is `Copy`, and by reference otherwise.
    pub(super) fn view(&self, ty: &Type, place: &str) -> String {
        let borrowed = place
            .strip_prefix('*')
            .map_or_else(|| format!("&{place}"), str::to_owned);
        match is_copy(ty, &self.around.defined) {
            Some(true) => place.to_owned(),
            Some(false) => borrowed,
            None => format!("gamedp::view({borrowed}).get()"),
        }
    }

    /// The kind of a name for a value of the type `ty`.
    fn viewed(&self, ty: &Type) -> Kind {
        match Kind::of(ty) {
            Kind::Array(_) | Kind::Tuple(_) if is_copy(ty, &self.around.defined) != Some(true) => {
                Kind::Unknown
            }
            _ if words(&show(ty))
                .iter()
                .any(|word| Int::named(word).is_some() && self.around.defined.contains(word)) =>
            {
                Kind::Unknown
            }
            kind => kind,
        }
    }

    pub(super) fn declare_fields(&mut self) {
        for (_, field) in self.stored_fields() {
            let value = field
                .value
                .as_ref()
                .and_then(|value| self.scope.number(value));
            let kind = match (self.viewed(&field.ty), value) {
                (Kind::Int(number), Some(value))
                    if !self.model.fields.iter().any(|it| it.hidden) =>
                {
                    Kind::Int(number.within(value.bits))
                }
                (kind, _) => kind,
            };
            self.scope.names.push((word(&field.name), kind));
        }
    }

    pub(super) fn declare_variables(&mut self, variables: &[Variable]) {
        for variable in variables {
            let end = variable.range.as_ref().and_then(|range| match bare(range) {
                Expr::Range(range) => self.scope.number(range.end.as_ref()?),
                _ => None,
            });
            let kind = match self.viewed(&variable.ty) {
                Kind::Int(number) if self.has_table() && number.int == Some(Int::USIZE) => {
                    Kind::Int(number.within(MODEST))
                }
                Kind::Int(number) if number.is_natural => {
                    Kind::Int(number.within(end.map_or(u32::MAX, |end| end.bits)))
                }
                kind => kind,
            };
            self.scope.names.push((word(&variable.name), kind));
        }
    }

    /// The pattern that gives each variable of a position its name.
    pub(super) fn state_pattern(&self) -> String {
        let names = self
            .model
            .written_variables()
            .iter()
            .map(|it| Code::atom(&it.name));
        Code::tuple(
            names
                .chain(self.model.turn().map(|_| Code::atom(self.name("turn"))))
                .collect(),
        )
        .to_string()
    }

    /// Brings the variables into scope for a table, after [`Self::state_pattern`] has bound them.
    pub(super) fn bind_pattern(&mut self) {
        self.sink = super::Sink::Table;
        self.bind_turn();
    }

    fn bind_turn(&mut self) {
        if let Some(turn) = self.model.turn() {
            self.out.line(format!(
                "let {} = {} == gamedp::Player::Second;",
                self.model.variables[turn].name,
                self.name("turn")
            ));
        }
        self.declare_variables(&self.model.variables);
    }

    /// Brings the variables of the position that `state` refers to into scope.
    pub(super) fn bind_state(&mut self) {
        let state = self.name("state");
        let variables = &self.model.variables;
        if variables
            .iter()
            .all(|it| is_copy(&it.ty, &self.around.defined) == Some(true))
        {
            self.out
                .line(format!("let {} = *{state};", self.state_pattern()));
            return self.bind_turn();
        }

        for (index, variable) in variables.iter().enumerate() {
            let place = if variables.len() == 1 {
                format!("*{state}")
            } else {
                format!("{state}.{index}")
            };
            let name = if self.model.turn() == Some(index) {
                self.name("turn")
            } else {
                variable.name.to_string()
            };
            self.out
                .line(format!("let {name} = {};", self.view(&variable.ty, &place)));
        }
        self.bind_turn();
    }

    /// `code`, in which each of `names` that is a field stands for that field, even if it is hidden here.
    pub(super) fn among_fields<'n>(
        &self,
        code: Code,
        names: impl IntoIterator<Item = &'n String>,
    ) -> Code {
        let view = |name: &String| {
            let (_, field) = self
                .stored_fields()
                .find(|(_, field)| word(&field.name) == *name && self.hides_field(name))?;
            Some(format!(
                "let {} = {}; ",
                field.name,
                self.view(&field.ty, &format!("self.{}", field.name))
            ))
        };
        let views: String = names.into_iter().filter_map(view).collect();
        if views.is_empty() {
            code
        } else {
            Code::new(format!("{{ {views}{code} }}"), Level::Loose)
        }
    }

    /// A method, after a blank line.
    pub(super) fn function(
        &mut self,
        head: &str,
        variables: &[Variable],
        body: impl FnOnce(&mut Self) -> Option<()>,
    ) -> Option<()> {
        self.out.blank();
        self.function_here(head, variables, body)
    }

    /// A method whose body has the fields in scope, but for those that its `variables` hide.
    pub(super) fn function_here(
        &mut self,
        head: &str,
        variables: &[Variable],
        body: impl FnOnce(&mut Self) -> Option<()>,
    ) -> Option<()> {
        self.sink = super::Sink::Visitor;
        self.scope.names.clear();
        self.declare_fields();
        self.out.open(head);
        let first = self.out.lines.len();
        body(self)?;

        let code = self.out.since(first);
        let lines = code
            .lines()
            .filter(|line| !line.trim_start().starts_with("//"));
        let used = words(&lines.collect::<Vec<&str>>().join(" "));
        let mut prelude = Vec::new();
        if self.imports_outcomes()
            && ["Win", "Lose", "Draw"]
                .iter()
                .any(|name| used.contains(*name))
        {
            prelude.push("use gamedp::Outcome::*;".to_owned());
        }
        for (index, field) in self.stored_fields() {
            let name = word(&field.name);
            if used.contains(&name)
                && variables
                    .iter()
                    .all(|variable| word(&variable.name) != name)
            {
                prelude.push(format!(
                    "let {} = {};",
                    field.name,
                    self.view(&field.ty, &format!("self.{}", field.name))
                ));
            }
            let totals = self.totals(index);
            prelude.extend(
                (self.library.has_prefix_sums(index) && used.contains(&totals))
                    .then(|| format!("let {totals} = &self.{totals};")),
            );
        }

        let depth = self.out.depth;
        self.out
            .lines
            .splice(first..first, prelude.into_iter().map(|line| (depth, line)));
        self.out.close("");
        Some(())
    }
}
