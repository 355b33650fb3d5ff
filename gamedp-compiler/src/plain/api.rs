//! The game's methods, and the traits through which the module `gamedp` sees its rules.

use super::code::Code;
use super::{Printer, Sink};
use crate::plan::plain::Method;

/// The questions that report moves with their `for` variables.
const ABOUT_MOVES: [&str; 5] = ["moves", "best_move", "best_moves", "line", "sum_of"];

impl Printer<'_> {
    fn uses(&self, name: &str) -> bool {
        self.around.used.contains(name)
    }

    pub(super) fn items(&mut self, attrs: &str) -> Option<()> {
        self.summary();
        self.definition(attrs);

        self.open_impl(attrs, "");
        self.constructor();
        self.opening()?;
        self.questions();
        self.place()?;
        self.out.close("");

        // A search also tells moves apart by their variables.
        let has_listing = self.uses("solver") && ABOUT_MOVES.iter().any(|name| self.uses(name));
        self.shows_arguments = has_listing || matches!(self.plan.method, Method::Pruned);
        let has_cycles = matches!(self.plan.method, Method::Queue);

        if !has_cycles {
            self.implement(attrs, "Recurrence", Self::recurrence)?;
        }
        if let Some(nest) = self.nest() {
            let grid = format!("Grid<{}>", Self::dimensions(nest));
            self.implement(attrs, &grid, |this| this.grid(nest))?;
        }
        if has_cycles || self.shows_arguments {
            self.needs("Moves");
            self.implement(attrs, "Moves", Self::moves)?;
        }
        self.implement(attrs, "Rules", Self::types)
    }

    fn implement(
        &mut self,
        attrs: &str,
        name: &str,
        items: impl FnOnce(&mut Self) -> Option<()>,
    ) -> Option<()> {
        self.open_impl(attrs, &format!("gamedp::{name} for "));
        items(self)?;
        self.out.close("");
        Some(())
    }

    fn opening(&mut self) -> Option<()> {
        let start = self.model.start.as_ref();
        let Some(start) = start.filter(|_| self.uses("start") || self.uses("value")) else {
            return Some(());
        };

        let vis = self.visibility();
        let head = format!("{vis}fn start(&self) -> {}", self.result(self.state_type()));
        self.function(&head, &[], |this| {
            let first = || Code::atom(this.path("Player") + "::First");
            let turn = this.model.turn().map_or(Code::atom(""), |_| first());
            let position = this.whole(&this.owned(start), false, &turn);
            this.out.line(this.ok(position));
            Some(())
        })?;

        if self.uses("value") {
            let result = self.result(self.value_type());
            self.out.line(format!(
                "{vis}fn value(&self) -> {result} {{ self.value_at(self.start()?) }}"
            ));
        }
        Some(())
    }

    fn questions(&mut self) {
        let (vis, state) = (self.visibility(), self.name("state"));
        if self.uses("value_at") || self.uses("value") {
            let (ty, result) = (self.state_type(), self.result(self.value_type()));
            let solve = self.path("solve");
            self.out.line(format!(
                "{vis}fn value_at(&self, {state}: {ty}) -> {result} {{ {solve}(self, &{state}) }}"
            ));
        }
        if self.uses("solver") {
            let solver = self.path("Solver");
            self.out.line(format!(
                "{vis}fn solver(self) -> {solver}<Self> {{ gamedp::solver(self) }}"
            ));
        }
    }

    fn recurrence(&mut self) -> Option<()> {
        let [state, value] = ["state", "value"].map(|name| self.name(name));
        let result = self.result(self.value_type());
        let lookup = format!("impl {}(&Self::State) -> {result}", self.standard("FnMut"));
        let head = format!(
            "fn recurrence(&self, {state}: &Self::State, mut {value}: {lookup}) -> {result}"
        );
        self.out.line("#[inline]");
        if let Method::Pruned = self.plan.method {
            // The rules are printed once, as its list of moves.
            return self.function(&head, &[], |this| {
                this.out
                    .line(format!("gamedp::best_of_moves(self, {state}, {value})"));
                Some(())
            });
        }
        self.rules_for(Sink::Recurrence, &head)
    }

    fn moves(&mut self) -> Option<()> {
        let [state, look, visit] = ["state", "look", "visit"].map(|name| self.name(name));
        let result = self.result(format!("{}<Self::Value>", self.standard("Option")));
        let head = format!(
            "fn moves(&self, {state}: &Self::State, {look}: &gamedp::Look, mut {visit}: impl gamedp::Visit<Self>) -> {result}"
        );
        self.rules_for(Sink::Moves, &head)
    }

    fn rules_for(&mut self, sink: Sink, head: &str) -> Option<()> {
        self.sink = sink;
        self.function(head, &self.model.variables, |this| {
            this.rules();
            Some(())
        })
    }

    fn types(&mut self) -> Option<()> {
        let method = match &self.plan.method {
            Method::Table(nest) => {
                format!("{}<Self, {}>", self.path("Table"), Self::dimensions(nest))
            }
            Method::Reference => self.path("Reference") + "<Self>",
            Method::Pruned => self.path("Pruned") + "<Self>",
            Method::Queue if self.uses("solver") => self.path("Retrograde") + "<Self>",
            Method::Queue => self.path("Queue"),
        };
        let key = self.model.key.as_ref().map(|key| {
            let turn = || Code::atom(self.path("Player"));
            self.with_turn(vec![Code::atom(self.ty(&key.ty))], turn)
        });
        for (name, ty) in [
            ("State", self.state_type().to_string()),
            (
                "Key",
                key.map_or("Self::State".to_owned(), |it| it.to_string()),
            ),
            ("Value", self.value_type()),
            ("Method", method),
        ] {
            self.out.line(format!("type {name} = {ty};"));
        }

        self.key()?;
        self.admit()?;
        let Some(minimises) = self.minimises() else {
            return Some(());
        };
        let (state, option) = (self.name("state"), self.standard("Option"));
        let head = format!(
            "fn minimises(&self, {state}: &Self::State) -> {option}<{}>",
            self.standard("bool")
        );
        self.function(&head, &[], |this| {
            this.out
                .line(format!("{}({minimises})", this.standard("Some")));
            Some(())
        })
    }

    fn key(&mut self) -> Option<()> {
        let state = self.name("state");
        let mut lifetime = "s".to_owned();
        while self.model.lifetimes.iter().any(|it| it.ident == lifetime) {
            lifetime.push('_');
        }
        let result = self.result(format!("gamedp::Cow<'{lifetime}, Self::Key>"));
        let head =
            format!("fn key<'{lifetime}>(&self, {state}: &'{lifetime} Self::State) -> {result}");

        self.function(&head, &self.model.variables, |this| {
            let Some(key) = &this.model.key else {
                this.out
                    .line(this.ok(format!("gamedp::Cow::Borrowed({state})")));
                return Some(());
            };
            let name = Code::atom(this.name("key"));
            this.bind_state();
            this.locals(&key.needs);
            let (ty, value) = (this.ty(&key.ty), this.owned(&key.value));
            this.out.line(format!("let {name}: {ty} = {value};"));
            let whole = this.with_turn(vec![name], || this.turn());
            this.out
                .line(this.ok(format!("gamedp::Cow::Owned({whole})")));
            Some(())
        })
    }
}
