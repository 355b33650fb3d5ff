//! The names in plain code. Ours keep clear of the user's, since text has no hygiene.

use super::Printer;
use super::code::{Code, words};
use crate::check::mentions::Mentions;
use crate::check::model::{Model, Variable};
use crate::check::types::{Int, Shape};
use crate::check::walk::Walk;
use crate::goals::Ending;
use crate::shape::{loop_range, pattern_name, word};
use crate::show::show;
use crate::syntax::tree::Qualifier;
use proc_macro2::{Group, Ident, TokenStream, TokenTree};
use quote::ToTokens;
use std::collections::{BTreeMap, BTreeSet};

/// The names in the rules.
pub(super) struct RuleNames {
    all: BTreeSet<String>,
    /// Those that they bind below the state.
    rebound: BTreeSet<String>,
    /// Those that are an integer or a `bool` wherever they stand, and so need no `clone`.
    primitive: BTreeSet<String>,
}

impl RuleNames {
    pub(super) fn new(model: &Model) -> Self {
        let mut mentions = Mentions::default();
        mentions.model(model);
        let rebound: BTreeSet<String> = mentions.binders.iter().map(word).collect();

        let fields = model.fields.iter().map(|it| (&it.name, &it.shape));
        let declared = fields.chain(model.variables.iter().map(|it| (&it.name, &it.shape)));
        let mut all = &mentions.free | &rebound;
        all.extend(declared.clone().map(|it| word(it.0)));

        // Each binding of a name counts against it, unless that gives it a primitive.
        let mut doubts: BTreeMap<String, i32> = BTreeMap::new();
        let mut count = |name: &Ident, by: i32| *doubts.entry(word(name)).or_default() += by;
        mentions.binders.iter().for_each(|name| count(name, 1));
        for (name, shape) in declared {
            count(name, (!matches!(shape, Shape::Int(_) | Shape::Bool)).into());
        }
        for qualifier in model.moves.iter().flat_map(|rule| &rule.qualifiers) {
            if let Qualifier::For(binding) = qualifier
                && let Some((name, _)) =
                    pattern_name(&binding.pattern).zip(loop_range(&binding.value))
            {
                count(name, -1);
            }
        }
        doubts.retain(|_, count| *count == 0);

        Self {
            all,
            rebound,
            primitive: doubts.into_keys().collect(),
        }
    }

    pub(super) fn is_rebound(&self, name: &Ident) -> bool {
        self.rebound.contains(&word(name))
    }

    pub(super) fn is_primitive(&self, name: &Ident) -> bool {
        self.primitive.contains(&word(name))
    }
}

impl Printer<'_> {
    fn is_taken(&self, name: &str) -> bool {
        self.names.all.contains(name) || self.around.names.contains(name)
    }

    /// `wanted`, or something like it that neither the rules nor the file use.
    pub(super) fn name(&self, wanted: &str) -> String {
        let mut name = wanted.to_owned();
        while self.is_taken(&name) {
            name.push('_');
        }
        name
    }

    /// The path of an item of the module `gamedp`, which then has that item.
    pub(super) fn path(&self, item: &str) -> String {
        self.needs(item);
        format!("gamedp::{item}")
    }

    pub(super) fn needs(&self, piece: &str) {
        self.support.borrow_mut().insert(piece.to_owned());
    }

    /// The same inside a function, which imports the item if its name is free.
    pub(super) fn helper(&self, item: &str) -> String {
        let path = self.path(item);
        if self.is_taken(item) {
            return path;
        }
        self.imports.borrow_mut().insert(item.to_owned());
        item.to_owned()
    }

    pub(super) fn call(&self, helper: &str, arguments: impl std::fmt::Display) -> Code {
        Code::atom(format!("{}({arguments})", self.helper(helper)))
    }

    /// Brings the methods of a trait of the module `gamedp` into the function.
    pub(super) fn import_methods(&self, of_trait: &str) {
        self.needs(of_trait);
        self.imports.borrow_mut().insert(format!("{of_trait} as _"));
    }

    /// A name of the prelude or a primitive type, as a whole path if the file may hide it.
    pub(super) fn standard(&self, name: &str) -> String {
        let owner = match name {
            _ if !self.around.names.contains(name) => return name.to_owned(),
            "Ok" => "result::Result",
            "Some" | "None" => "option::Option",
            "Option" => "option",
            "Vec" => "vec",
            "Clone" => "clone",
            "Default" => "default",
            "FnMut" => "ops",
            _ => "primitive",
        };
        format!("::std::{owner}::{name}")
    }

    pub(super) fn ok(&self, value: impl std::fmt::Display) -> String {
        format!("{}({value})", self.standard("Ok"))
    }

    pub(super) fn cast(&self, code: &Code, to: &str) -> Code {
        code.cast(&self.standard(to))
    }

    /// The outcome with this sign.
    pub(super) fn outcome(&self, score: i128) -> Code {
        let name = ["Lose", "Draw", "Win"][(score + 1) as usize];
        let path = self.path("Outcome");
        if self.is_taken(name) {
            return Code::atom(format!("{path}::{name}"));
        }
        self.imports.borrow_mut().insert(format!("Outcome::{name}"));
        Code::atom(name)
    }

    /// The name of the running totals of the field with this index.
    pub(super) fn totals(&self, field: usize) -> String {
        self.name(&format!("{}_sums", word(&self.model.fields[field].name)))
    }

    /// A type or a lifetime, with short names for a default type and for the lifetime that references get.
    pub(super) fn ty(&self, ty: &impl ToTokens) -> String {
        let text = show(&self.shortened(ty.to_token_stream()));
        match text.strip_prefix("::core::primitive::") {
            Some(name) if name == "bool" || Int::named(name).is_some() => self.standard(name),
            _ => text,
        }
    }

    fn shortened(&self, tokens: TokenStream) -> TokenStream {
        let is_free = self.model.lifetimes.iter().all(|it| it.ident != "a");
        let mut is_lifetime = false;
        let shorten = |token: TokenTree| {
            let follows_quote = is_lifetime;
            is_lifetime = matches!(&token, TokenTree::Punct(punct) if punct.as_char() == '\'');
            match token {
                TokenTree::Ident(name) if is_free && follows_quote && name == "input" => {
                    Ident::new("a", name.span()).into()
                }
                TokenTree::Group(group) => {
                    Group::new(group.delimiter(), self.shortened(group.stream())).into()
                }
                token => token,
            }
        };
        tokens.into_iter().map(shorten).collect()
    }

    /// A tuple of `parts`, and then `turn` if the game has one.
    pub(super) fn with_turn(&self, mut parts: Vec<Code>, turn: impl FnOnce() -> Code) -> Code {
        parts.extend(self.model.turn().map(|_| turn()));
        Code::tuple(parts)
    }

    fn written_types(&self) -> Vec<Code> {
        let variables = self.model.written_variables().iter();
        variables.map(|it| Code::atom(self.ty(&it.ty))).collect()
    }

    pub(super) fn written_type(&self) -> Code {
        Code::tuple(self.written_types())
    }

    pub(super) fn state_type(&self) -> Code {
        self.with_turn(self.written_types(), || Code::atom(self.path("Player")))
    }

    pub(super) fn value_type(&self) -> String {
        match self.model.goal.ending {
            Ending::Score => self.standard("i64"),
            _ => self.path(self.model.goal.value_type),
        }
    }

    pub(super) fn result(&self, ty: impl std::fmt::Display) -> String {
        format!("{}<{ty}>", self.path("Result"))
    }

    /// A method, after a blank line. Its body has the fields in scope, but for those that its
    /// `variables` hide.
    pub(super) fn function(
        &mut self,
        head: &str,
        variables: &[Variable],
        body: impl FnOnce(&mut Self) -> Option<()>,
    ) -> Option<()> {
        self.out.blank();
        let start = self.out.lines.len();
        self.out.open(head);
        let first = self.out.lines.len();
        self.imports.take();
        body(self)?;

        let mut prelude = Vec::new();
        let imports = self.imports.take();
        match imports.len() {
            0 => {}
            1 => prelude.push(format!("use gamedp::{};", super::code::list(&imports))),
            _ => prelude.push(format!("use gamedp::{{{}}};", super::code::list(&imports))),
        }

        let used = words(&self.out.since(first));
        for (_, field) in self.stored_fields() {
            let name = word(&field.name);
            let is_hidden = variables.iter().any(|it| word(&it.name) == name);
            if used.contains(&name) && !is_hidden {
                let view = self.view(&field.ty, &format!("self.{}", field.name));
                prelude.push(format!("let {} = {view};", field.name));
            }
        }

        let depth = self.out.depth;
        let is_one_line = prelude.is_empty() && self.out.lines.len() == first + 1;
        let prelude = prelude.into_iter().map(|line| (depth, line));
        self.out.lines.splice(first..first, prelude);
        self.out.close("");
        if is_one_line {
            self.out.join_short(start);
        }
        Some(())
    }
}
