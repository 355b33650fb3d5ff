//! The fields and the state's variables, brought into scope as the rules see them.

use super::Printer;
use super::code::{Code, Level};
use crate::check::model::Field;
use crate::check::types::{Int, plain};
use crate::shape::word;
use std::collections::BTreeSet;
use syn::{GenericArgument, PathArguments, Type};

/// Whether `ty` is `Copy`, if its spelling tells. The file may have `defined` a standard name anew.
fn is_copy(ty: &Type, defined: &BTreeSet<String>) -> Option<bool> {
    const OWNERS: [&str; 9] = [
        "Vec", "String", "Box", "HashMap", "HashSet", "BTreeMap", "BTreeSet", "VecDeque", "Rc",
    ];
    match plain(ty) {
        Type::Reference(reference) => Some(reference.mutability.is_none()),
        Type::Array(array) => is_copy(&array.elem, defined),
        Type::Tuple(tuple) => {
            let mut members = tuple.elems.iter();
            members.try_fold(true, |all, ty| Some(all & is_copy(ty, defined)?))
        }
        Type::Path(path) => {
            let last = path.path.segments.last()?;
            match (&*word(&last.ident), &last.arguments) {
                (name, _) if defined.contains(name) => None,
                ("bool" | "char" | "f32" | "f64", _) => Some(true),
                ("Option", PathArguments::AngleBracketed(list)) => match list.args.first()? {
                    GenericArgument::Type(inner) => is_copy(inner, defined),
                    _ => None,
                },
                (name, _) if OWNERS.contains(&name) => Some(false),
                (name, _) => Int::named(name).map(|_| true),
            }
        }
        _ => None,
    }
}

impl<'a> Printer<'a> {
    /// The fields that no later one hides, each with its index.
    pub(super) fn stored_fields(&self) -> impl Iterator<Item = (usize, &'a Field)> + use<'a> {
        let fields = self.model.fields.iter().enumerate();
        fields.filter(|(_, field)| !field.hidden)
    }

    pub(super) fn is_copy(&self, ty: &Type) -> bool {
        is_copy(ty, &self.around.defined) == Some(true)
    }

    /// `place` as the rules see it: by value if its type is `Copy`, and by reference otherwise.
    pub(super) fn view(&self, ty: &Type, place: &str) -> String {
        let borrowed = place
            .strip_prefix('*')
            .map_or_else(|| format!("&{place}"), str::to_owned);
        match is_copy(ty, &self.around.defined) {
            Some(true) => place.to_owned(),
            Some(false) => borrowed,
            None => format!("{}({borrowed}).get()", self.path("view")),
        }
    }

    /// The variable with this index, in the position that `state` refers to.
    pub(super) fn stored(&self, index: usize) -> Code {
        let state = Code::atom(self.name("state"));
        match self.model.variables.len() {
            1 => state.prefix("*"),
            _ => Code::atom(format!("{state}.{index}")),
        }
    }

    /// Whose turn it is in that position.
    pub(super) fn turn(&self) -> Code {
        self.stored(self.model.variables.len() - 1)
    }

    pub(super) fn second_moves(&self) -> Code {
        let second = Code::atom(self.path("Player") + "::Second");
        self.turn().op("==", &second)
    }

    /// The second player if `is_second` holds, and else the first.
    pub(super) fn player(&self, is_second: &Code) -> Code {
        let player = self.helper("Player");
        let text = format!("if {is_second} {{ {player}::Second }} else {{ {player}::First }}");
        Code::new(text, Level::Loose)
    }

    /// Brings the variables of that position into scope.
    pub(super) fn bind_state(&mut self) {
        let model = self.model;
        let variables = model.written_variables();
        if variables.iter().all(|it| self.is_copy(&it.ty)) {
            let names = variables.iter().map(|it| Code::atom(&it.name));
            let pattern = self.with_turn(names.collect(), || Code::atom("_"));
            self.out
                .line(format!("let {pattern} = *{};", self.name("state")));
        } else {
            for (index, variable) in variables.iter().enumerate() {
                let view = self.view(&variable.ty, &self.stored(index).to_string());
                self.out.line(format!("let {} = {view};", variable.name));
            }
        }

        if let Some(turn) = model.turn() {
            let name = &model.variables[turn].name;
            self.out
                .line(format!("let {name} = {};", self.second_moves()));
        }
    }

    /// Whether the mover of that position wants a common score low.
    pub(super) fn minimises(&self) -> Option<Code> {
        let first = *self.model.minimises()?.first()?;
        let player = if first { "::First" } else { "::Second" };
        Some(match self.model.turn() {
            Some(_) => self
                .turn()
                .op("==", &Code::atom(self.path("Player") + player)),
            None => Code::atom(first),
        })
    }
}
