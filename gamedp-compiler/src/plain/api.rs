//! The game's type, its methods, and what a solver asks of it.

use super::code::{Code, list, words};
use super::kinds::Kind;
use super::{Printer, Sink};
use crate::check::mentions::mentions;
use crate::check::model::Field;
use crate::plan::plain::Method;
use crate::shape::word;
use crate::show::show;
use syn::{Attribute, Expr, Lit, Meta};

/// The questions that report moves with their `for` variables.
const ABOUT_MOVES: [&str; 5] = ["moves", "best_move", "best_moves", "line", "sum_of"];

impl Printer<'_> {
    fn uses(&self, name: &str) -> bool {
        self.around.used.contains(name)
    }

    /// Whether the list of moves has their `for` variables, by which a search also tells them apart.
    pub(super) fn shows_arguments(&self) -> bool {
        matches!(self.plan.method, Method::Pruned) || ABOUT_MOVES.iter().any(|name| self.uses(name))
    }

    pub(super) fn items(&mut self, attrs: &str) -> Option<()> {
        self.recurrence();
        self.out.comment(
            "This solver has Rust's own arithmetic and indexing, which panic or wrap as usual.",
        );
        self.definition(attrs);

        self.open_impl(attrs, "");
        self.constructor();
        self.opening();
        self.questions()?;
        self.out.close("");

        if self.uses("solver") || matches!(self.plan.method, Method::Pruned | Method::Queue) {
            self.open_impl(attrs, "gamedp::Rules for ");
            self.rules_impl()?;
            self.out.close("");
        }
        Some(())
    }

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
                .map(|(longer, shorter)| format!("{longer}: {shorter}")),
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

    fn definition(&mut self, attrs: &str) {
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
                self.out.line(format!("{}: Vec<i64>,", self.totals(index)));
            }
        }
        if let Some(marker) = self.marker() {
            let borrows = list(
                model
                    .lifetimes
                    .iter()
                    .map(|lifetime| format!("&{} ()", self.ty(lifetime))),
            );
            self.out
                .line(format!("{marker}: std::marker::PhantomData<({borrows},)>,"));
        }
        self.out.close("");
        self.out.join_short(first);
    }

    fn visibility(&self) -> String {
        (show(&self.model.vis) + " ")
            .trim_start()
            .replace("pub (", "pub(")
    }

    fn open_impl(&mut self, attrs: &str, for_trait: &str) {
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
        let borrows = model
            .variables
            .iter()
            .any(|it| matches!(it.ty, syn::Type::Reference(_)));
        let lints = [
            ("unused", true),
            ("non_snake_case", has_capitals),
            ("noop_method_call", borrows || model.has_split()),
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

    fn constructor(&mut self) {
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
                let numbers = Self::numbers(&Code::atom(name), &Kind::of(ty).item());
                self.out.line(format!(
                    "let {} = gamedp::running_totals({numbers});",
                    self.totals(index)
                ));
                names.push(self.totals(index));
            }
        }
        names.extend(
            self.marker()
                .map(|marker| format!("{marker}: std::marker::PhantomData")),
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

    fn opening(&mut self) {
        let Some(start) = self
            .model
            .start
            .as_ref()
            .filter(|_| self.uses("start") || self.uses("value"))
        else {
            return;
        };
        let head = format!(
            "{}fn start(&self) -> gamedp::Result<{}>",
            self.visibility(),
            self.state_type()
        );
        self.function(&head, &[], |this| {
            let mut position = this.owned(start);
            if let Some(turn) = this.model.turn() {
                let names = (0..turn).map(|index| Code::atom(&this.model.variables[index].name));
                let names: Vec<Code> = names.collect();
                this.out.line(format!(
                    "let {}: {} = {position};",
                    Code::tuple(names.clone()),
                    this.written_type()
                ));
                position = Code::tuple([names, vec![Code::atom("gamedp::Player::First")]].concat());
            }
            this.out.line(format!("Ok({position})"));
            Some(())
        });

        if self.uses("value") {
            self.out.blank();
            self.out.line(format!(
                "{}fn value(&self) -> gamedp::Result<{}> {{ self.value_at(self.start()?) }}",
                self.visibility(),
                self.value_type()
            ));
        }
    }

    fn questions(&mut self) -> Option<()> {
        let model = self.model;
        let vis = self.visibility();
        let state = self.name("state");
        let result = format!("gamedp::Result<{}>", self.value_type());
        let has_solver = self.uses("solver");
        let head = |pattern: &str| {
            format!(
                "{vis}fn value_at(&self, {pattern}: {}) -> {result}",
                self.state_type()
            )
        };

        let (by_state, by_variables) = (head(&state), head(&self.state_pattern()));
        match &self.plan.method {
            _ if !self.uses("value_at") && !self.uses("value") => {}
            Method::Table(nest) if !has_solver || nest.levels.is_some() => {
                self.function(&by_variables, &model.variables, |this| {
                    this.bind_pattern();
                    this.admit();
                    this.fill(nest, false)
                })?;
            }
            Method::Memo if !has_solver => {
                self.function(&by_state, &model.variables, |this| this.ask_search(None))?;
            }
            Method::Queue => {
                self.function(&by_state, &model.variables, |this| this.ask_search(None))?;
            }
            _ => {
                self.function(&by_state, &[], |this| {
                    this.out.line(format!(
                        "gamedp::Rules::solve(self, &mut Default::default(), {state})"
                    ));
                    Some(())
                })?;
            }
        }

        if has_solver {
            self.out.blank();
            self.out.line(format!(
                "{vis}fn solver(self) -> gamedp::Solver<Self> {{ gamedp::Solver::new(self) }}"
            ));
        }
        if matches!(self.plan.method, Method::Memo) {
            self.search();
        }
        Some(())
    }

    /// Refuses a question outside the declared ranges.
    fn admit(&mut self) {
        if let Some(inside) = self.admission() {
            self.out.open(format!("if {}", inside.prefix("!")));
            self.out.line(
                "return Err(gamedp::Error(\"the position is outside the ranges of the state\"));",
            );
            self.out.close("");
        }
    }

    /// The body of a function that puts the question `state` to the search that `table` holds, or else
    /// to one of its own.
    fn ask_search(&mut self, table: Option<&String>) -> Option<()> {
        let state = self.name("state");
        if self
            .model
            .variables
            .iter()
            .any(|variable| variable.range.is_some())
        {
            self.out.open("");
            self.out.line(format!("let {state} = &{state};"));
            self.bind_state();
            self.admit();
            self.out.close("");
        }

        let memo = self.name("memo");
        self.out.line(match (&self.plan.method, table) {
            (Method::Memo, _) => format!(
                "{}.run({state}, (), |{memo}, {state}, ()| self.{}({memo}, {state}))",
                table.map_or("gamedp::Memo::default()", |table| table),
                self.method_name("search")
            ),
            (_, Some(table)) => format!("{table}.value(self, {state})"),
            (_, None) => format!("Ok(gamedp::work_back(self, {state}))"),
        });
        Some(())
    }

    fn key_type(&self) -> String {
        let Some(key) = &self.model.key else {
            return self.state_type();
        };
        let turn = self.model.turn().map(|_| Code::atom("gamedp::Player"));
        Code::tuple(
            [Code::atom(self.ty(&key.ty))]
                .into_iter()
                .chain(turn)
                .collect(),
        )
        .to_string()
    }

    /// Prints the statements that compute the key, if the rules have one, and returns it.
    fn key(&mut self) -> Option<Code> {
        let key = self.model.key.as_ref()?;
        let name = self.name("key");
        let outer = self.scope.names.len();
        let first = self.out.lines.len();

        self.out.open(format!("let {name}: {} =", self.ty(&key.ty)));
        self.locals(&key.needs);
        let value = self.owned(&key.value);
        self.out.line(&value);
        self.out.close(";");
        if key.needs.is_empty() {
            self.out.lines.truncate(first);
            self.out
                .line(format!("let {name}: {} = {value};", self.ty(&key.ty)));
        }
        self.scope.names.truncate(outer);

        let turn = self.model.turn().map(|_| Code::atom(self.name("turn")));
        Some(Code::tuple(
            [Code::atom(name)].into_iter().chain(turn).collect(),
        ))
    }

    fn memo_type(&self) -> String {
        format!(
            "gamedp::Memo<{}, {}, {}>",
            self.key_type(),
            self.value_type(),
            self.state_type()
        )
    }

    /// The memoized function.
    fn search(&mut self) {
        let [memo, state] = ["memo", "state"].map(|name| self.name(name));
        let head = format!(
            "fn {}(&self, {memo}: &mut {}, {state}: &{}) -> Option<{}>",
            self.method_name("search"),
            self.memo_type(),
            self.state_type(),
            self.value_type()
        );
        self.out.blank();
        self.out.comment("`None` means that the stack is full. `Memo::run` then goes on from the deepest position.");
        self.function_here(&head, &self.model.variables, |this| {
            this.sink = Sink::Memo;
            this.bind_state();
            let key = this
                .key()
                .map_or(state.clone(), |key| key.prefix("&").to_string());
            this.out
                .open(format!("{memo}.value({key}, {state}, |{memo}|"));
            this.rules();
            this.out.close(")");
            Some(())
        });
    }

    fn rules_impl(&mut self) -> Option<()> {
        let model = self.model;
        let [table, state, visit] = ["table", "state", "visit"].map(|name| self.name(name));
        let has_table = self.uses("solver") || !matches!(self.plan.method, Method::Queue);
        let table_type = match &self.plan.method {
            _ if !has_table => "()".to_owned(),
            Method::Table(nest) => self.table_type(nest),
            Method::Memo => self.memo_type(),
            Method::Pruned => "gamedp::Search<Self>".to_owned(),
            Method::Queue => "gamedp::Retrograde<Self>".to_owned(),
        };
        let types = [
            ("State", self.state_type()),
            ("Key", self.key_type()),
            ("Value", self.value_type()),
            ("Table", table_type),
        ];
        types
            .iter()
            .for_each(|(name, ty)| self.out.line(format!("type {name} = {ty};")));

        let head = |pattern: &str| {
            format!(
                "fn solve(&self, {table}: &mut Self::Table, {pattern}: Self::State) -> gamedp::Result<Self::Value>"
            )
        };
        if let Method::Table(nest) = &self.plan.method {
            self.function(&head(&self.state_pattern()), &model.variables, |this| {
                this.bind_pattern();
                this.admit();
                this.fill(nest, true)
            })?;
        } else {
            self.function(&head(&state), &model.variables, |this| {
                this.ask_search(has_table.then_some(&table))
            })?;
        }

        let head = format!(
            "fn moves(&self, {state}: &Self::State, mut {visit}: impl gamedp::Visit<Self>) -> Option<Self::Value>"
        );
        self.function(&head, &model.variables, |this| {
            this.sink = Sink::Visitor;
            this.bind_state();
            this.rules();
            Some(())
        })?;
        self.function(
            &format!("fn key(&self, {state}: &Self::State) -> Self::Key"),
            &model.variables,
            |this| {
                model.key.iter().for_each(|_| this.bind_state());
                let key = this
                    .key()
                    .unwrap_or(Code::atom(format!("Clone::clone({state})")));
                this.out.line(key);
                Some(())
            },
        )?;

        if let Some(minimises) = self.mover_minimises() {
            self.function(
                &format!("fn minimises(&self, {state}: &Self::State) -> Option<bool>"),
                &model.variables,
                |this| {
                    model.turn().iter().for_each(|_| this.bind_state());
                    this.out.line(format!("Some({minimises})"));
                    Some(())
                },
            )?;
        }
        if has_table && matches!(self.plan.method, Method::Queue) {
            self.function(&format!("fn place(&self, {table}: &Self::Table, {state}: &Self::State) -> Option<(usize, u32)>"), &[], |this| {
                this.out.line(format!("{table}.place(self, {state})"));
                Some(())
            })?;
        }
        Some(())
    }
}
