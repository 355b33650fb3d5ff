//! The game's type, its constructor, and the head of each impl.

use super::Printer;
use super::code::{list, words};
use crate::check::mentions::mentions;
use crate::check::model::Field;
use crate::shape::word;
use crate::show::show;
use syn::{Attribute, Expr, Lit, Meta};

impl Printer<'_> {
    fn attributes(&mut self, attrs: &[Attribute]) {
        for attr in attrs {
            match &attr.meta {
                Meta::NameValue(syn::MetaNameValue {
                    path,
                    value:
                        Expr::Lit(syn::ExprLit {
                            lit: Lit::Str(text),
                            ..
                        }),
                    ..
                }) if path.is_ident("doc")
                    && !text.value().contains(['\n', '\r'])
                    && !text.value().starts_with('/') =>
                {
                    self.out.line(format!("///{}", text.value()));
                }
                meta => self.out.line(format!("#[{}]", show(meta))),
            }
        }
    }

    /// The game's lifetimes, and their bounds.
    fn generics(&self) -> (String, String) {
        let model = self.model;
        let lifetimes = list(model.lifetimes.iter().map(|lifetime| self.ty(lifetime)));
        let bounds = list(
            model
                .outlives
                .iter()
                .map(|(longer, shorter)| format!("{}: {}", self.ty(longer), self.ty(shorter))),
        );
        let wrap = |start: &str, text: String, end: &str| {
            if text.is_empty() {
                text
            } else {
                format!("{start}{text}{end}")
            }
        };
        (wrap("<", lifetimes, ">"), wrap(" where ", bounds, ""))
    }

    /// The field that uses the lifetimes, if no other uses them all.
    fn marker(&self) -> Option<String> {
        let types = words(&list(
            self.stored_fields().map(|(_, field)| show(&field.ty)),
        ));
        let is_used = self
            .model
            .lifetimes
            .iter()
            .all(|lifetime| types.contains(&word(&lifetime.ident)));
        (!is_used).then(|| self.name("borrows"))
    }

    pub(super) fn definition(&mut self, attrs: &str) {
        let model = self.model;
        self.attributes(&model.attrs);
        self.out
            .line(format!("{attrs} #[allow(unused)]").trim_start());

        let first = self.out.lines.len();
        let (generics, bounds) = self.generics();
        self.out.open(format!(
            "{}struct {}{generics}{bounds}",
            self.visibility(),
            model.name
        ));
        for (index, field) in self.stored_fields() {
            self.attributes(&field.attrs);
            self.out
                .line(format!("{}: {},", field.name, self.ty(&field.ty)));
            if self.library.has_prefix_sums(index) {
                self.out
                    .line(format!("{}: {},", self.totals(index), self.path("Sums")));
            }
        }
        if let Some(marker) = self.marker() {
            let borrows = list(
                model
                    .lifetimes
                    .iter()
                    .map(|lifetime| format!("&{} ()", self.ty(lifetime))),
            );
            self.out.line(format!(
                "{marker}: ::std::marker::PhantomData<({borrows},)>,"
            ));
        }
        self.out.close("");
        self.out.join_short(first);
    }

    pub(super) fn visibility(&self) -> String {
        (show(&self.model.vis) + " ")
            .trim_start()
            .replace("pub (", "pub(")
    }

    pub(super) fn open_impl(&mut self, attrs: &str, for_trait: &str) {
        let model = self.model;
        self.out.blank();
        let shared: Vec<Attribute> = syn::parse::Parser::parse2(
            Attribute::parse_outer,
            crate::emit::attributes::shared(&model.attrs),
        )
        .unwrap_or_default();
        self.attributes(&shared);

        let mut names = model.players.iter().flat_map(|players| &players.names);
        let has_capitals = names.any(|name| word(name).contains(char::is_uppercase));
        let lints = [
            ("unused", true),
            ("non_snake_case", has_capitals),
            (
                "noop_method_call",
                model
                    .variables
                    .iter()
                    .any(|it| matches!(it.ty, syn::Type::Reference(_)))
                    || model.has_split(),
            ),
        ];
        let lints = list(lints.iter().filter(|it| it.1).map(|it| it.0));
        self.out
            .line(format!("{attrs} #[allow({lints})]").trim_start());

        let (generics, bounds) = self.generics();
        self.out.open(format!(
            "impl{generics} {for_trait}{}{generics}{bounds}",
            model.name
        ));
    }

    pub(super) fn constructor(&mut self) {
        let fields = &self.model.fields;
        let inputs = fields.iter().filter(|field| field.value.is_none());
        let inputs = list(inputs.map(|field| format!("{}: {}", field.name, self.ty(&field.ty))));
        let first = self.out.lines.len();
        self.out
            .open(format!("{}fn new({inputs}) -> Self", self.visibility()));

        let mut names = Vec::new();
        for (index, field) in fields.iter().enumerate() {
            let Field { name, ty, .. } = field;
            if let Some(value) = &field.value {
                self.out.line(format!(
                    "let {name}: {} = {};",
                    self.ty(ty),
                    self.initial(value, &fields[..index])
                ));
            }
            names.extend((!field.hidden).then(|| name.to_string()));
            if self.library.has_prefix_sums(index) {
                let (totals, sums) = (self.totals(index), self.path("Sums"));
                self.out
                    .line(format!("let {totals} = {sums}::new(&{name});"));
                names.push(self.totals(index));
            }
        }
        names.extend(
            self.marker()
                .map(|marker| format!("{marker}: ::std::marker::PhantomData")),
        );
        self.out
            .line(format!("Self {{ {} }}", list(names)).replace("{  }", "{}"));
        self.out.close("");
        self.out.join_short(first);
    }

    /// The value of a `let` above `state`, which borrows the `earlier` fields that are not `Copy`.
    fn initial(&self, value: &Expr, earlier: &[Field]) -> String {
        let view = |name: &String| {
            let field = earlier.iter().rfind(|field| word(&field.name) == *name)?;
            let view = self.view(&field.ty, &field.name.to_string());
            (field.name != view).then(|| format!("let {} = {view}; ", field.name))
        };
        let views: String = mentions(value).iter().filter_map(view).collect();
        if views.is_empty() {
            show(value)
        } else {
            format!("{{ {views}{} }}", show(value))
        }
    }
}
