//! The impl of `Grid`: the sides of the table, and the loops that fill it.

use super::code::{Code, list};
use super::formula::Formulas;
use super::{Printer, Sink};
use crate::analyze::affine::{Affine, Cond, Sym};
use crate::analyze::steps::size;
use crate::plan::plain::nest::{Limit, Nest};
use crate::shape::word;

/// The variable of each index of the table.
fn axes(nest: &Nest) -> Vec<usize> {
    let looped = nest.loops.iter().map(|it| it.sym);
    let looped = looped.filter(|&sym| nest.symbols.is_state(sym));
    let derived = nest.derived.iter().map(|it| it.0);
    looped.map(|sym| sym.0).chain(derived).collect()
}

fn numbered(name: &str, index: usize) -> String {
    match index {
        0 => name.to_owned(),
        _ => format!("{name}{}", index + 1),
    }
}

impl<'a> Printer<'a> {
    /// How many indices the table has, and how many sides the question moves.
    pub(super) fn dimensions(nest: &Nest) -> String {
        format!("{}, {}", nest.extents.len(), nest.limits.len())
    }

    pub(super) fn grid(&mut self, nest: &'a Nest) -> Option<()> {
        let axes = axes(nest);
        if let Some(levels) = nest.levels {
            let name = self.model.variable_name(axes[0]);
            self.out.line(format!(
                "const LEVELS: {} = {levels};",
                self.standard("u64")
            ));
            self.out.remark(&format!(
                "`value_at` keeps only the latest {levels} values of {name}"
            ));
        }
        if nest.calls_user {
            self.out
                .line(format!("const CALLS: {} = true;", self.standard("bool")));
        }

        let [state, limits, dp] = ["state", "limits", "dp"].map(|name| self.name(name));
        let [narrow, wide] = ["i64", "i128"].map(|name| self.standard(name));
        let point = list(
            axes.iter()
                .map(|&index| self.cast(&self.stored(index), "i64")),
        );
        let (count, all_limits) = (axes.len(), format!("[{wide}; {}]", nest.limits.len()));
        self.out.line(format!(
            "fn point({state}: &Self::State) -> [{narrow}; {count}] {{ [{point}] }}"
        ));

        let head = format!(
            "fn limits(&self, {state}: &Self::State) -> {}",
            self.result(&all_limits)
        );
        self.function(&head, &[], |this| this.limits(nest))?;

        let result = self.result(format!("[({wide}, {wide}); {count}]"));
        let head = format!("fn extents(&self, {limits}: {all_limits}) -> {result}");
        self.function(&head, &[], |this| this.extents(nest, &axes))?;

        let cells = format!("gamedp::Cells<Self, {}>", Self::dimensions(nest));
        let result = self.result("()");
        let head =
            format!("fn fill(&self, {limits}: {all_limits}, {dp}: &mut {cells}) -> {result}");
        self.function(&head, &[], |this| {
            if nest.sieves {
                this.out.line(this.call("sieve", format!("self, {dp}")));
                return Some(());
            }
            this.loops(nest)
        })
    }

    fn limits(&mut self, nest: &Nest) -> Option<()> {
        let formulas = Formulas::new(self, &nest.symbols);
        let limit = |limit: &Limit| {
            let asked = Affine::combine(&limit.form, &nest.symbols.state());
            let values = [&asked].into_iter().chain(&limit.barrier);
            formulas.extreme(
                values.map(|it| formulas.sum(it)).collect::<Option<_>>()?,
                "max",
            )
        };
        let limits: Vec<Code> = nest.limits.iter().map(limit).collect::<Option<_>>()?;

        if !nest.walls.is_empty() {
            let inside = formulas.cond(&Cond::all(nest.walls.iter().cloned().map(Cond::holds)))?;
            self.out.line(format!("{}?;", self.call("check", inside)));
        }
        self.out.line(self.ok(format!("[{}]", list(limits))));
        Some(())
    }

    /// Gives each limit its name, and returns those.
    fn bind_limits(&mut self, nest: &Nest) -> Vec<(Sym, Code)> {
        let limits = self.name("limits");
        let mut names = Vec::new();
        let mut values = Vec::new();
        for (
            index,
            Limit {
                sym, form, sign, ..
            },
        ) in nest.limits.iter().enumerate()
        {
            let is_first = nest.limits[..index].iter().all(|it| it.form != *form);
            let name = match form.iter().position(|&factor| factor != 0) {
                Some(variable) if size(form) == 1 && is_first => {
                    let end = if *sign < 0 { "min" } else { "max" };
                    format!("{}_{end}", self.model.variable_name(variable))
                }
                _ => numbered("limit", index),
            };
            names.push((*sym, Code::atom(self.name(&name))));
            let sign = if *sign < 0 { "-" } else { "" };
            values.push(Code::atom(format!("{sign}{limits}[{index}]")));
        }

        if !names.is_empty() {
            let pattern = Code::tuple(names.iter().map(|it| it.1.clone()).collect());
            self.out
                .line(format!("let {pattern} = {};", Code::tuple(values)));
        }
        names
    }

    fn formulas<'p>(&'p self, nest: &'p Nest, given: &[(Sym, Code)]) -> Formulas<'p, 'a> {
        let mut formulas = Formulas::new(self, &nest.symbols);
        formulas.given.extend(given.iter().cloned());
        formulas
    }

    fn extents(&mut self, nest: &Nest, axes: &[usize]) -> Option<()> {
        let given = self.bind_limits(nest);
        let formulas = self.formulas(nest, &given);
        let extent = |&index: &usize| {
            let end = |is_upper: bool| formulas.bound(&nest.extents[index], Sym(index), is_upper);
            let least = if nest.sieves {
                Code::number(0)
            } else {
                end(false)?
            };
            Some(Code::tuple(vec![least, end(true)?]))
        };
        let extents: Vec<Code> = axes.iter().map(extent).collect::<Option<_>>()?;
        self.out.line(self.ok(format!("[{}]", list(extents))));
        Some(())
    }

    /// The name of a variable in the loops, where it must not hide what a bound mentions.
    fn counter(&self, index: usize) -> Code {
        let name = &self.model.variables[index].name;
        if self.model.field(name).is_some() || self.around.names.contains(&word(name)) {
            return Code::atom(self.name(&format!("{}_now", word(name))));
        }
        Code::atom(name)
    }

    /// The type that a variable is counted in.
    fn counter_type(&self, index: usize) -> String {
        let int = self.model.variables[index].shape.small();
        self.standard(int.map_or("u8", |int| int.name))
    }

    fn loops(&mut self, nest: &'a Nest) -> Option<()> {
        let mut given = self.bind_limits(nest);
        self.declare_windows(nest);

        let depth = self.out.depth;
        let mut sums = 0;
        for found in &nest.loops {
            let (name, ty) = if nest.symbols.is_state(found.sym) {
                (self.counter(found.sym.0), self.counter_type(found.sym.0))
            } else {
                sums += 1;
                let name = self.name(&numbered("level", sums - 1));
                (Code::atom(name), self.standard("i64"))
            };
            let formulas = self.formulas(nest, &given);
            let [first, last] = [false, true].map(|it| formulas.bound(&found.rows, found.sym, it));
            let span = format!("{}::<{ty}>({}, {})", self.helper("span"), first?, last?);
            let order = if found.descends { ".rev()" } else { "" };
            self.out.open(format!("for {name} in {span}{order}"));
            given.push((found.sym, self.cast(&name, "i128")));
        }
        for (index, sum) in &nest.derived {
            let value = self.formulas(nest, &given).suffixed(sum)?;
            let (name, ty) = (self.ok(self.counter(*index)), self.counter_type(*index));
            let fit = self.helper("fit");
            self.out.line(format!(
                "let {name} = {fit}::<{ty}>({value}) else {{ continue }};"
            ));
        }

        self.cell(nest);
        self.out.close_to(depth);
        self.out.line(self.ok("()"));
        Some(())
    }

    /// The body of the loops.
    fn cell(&mut self, nest: &Nest) {
        let model = self.model;
        let value = |index: usize| {
            let is_set = self.counter(index).op("!=", &Code::number(0));
            match model.variables[index].shape.small() {
                Some(_) => self.counter(index),
                None if model.turn() == Some(index) => self.player(&is_set),
                None => is_set,
            }
        };
        let position = Code::tuple((0..model.variables.len()).map(value).collect()).prefix("&");

        let [state, dp] = ["state", "dp"].map(|name| self.name(name));
        if !nest.tests_ranges && nest.windows.is_none() {
            return self.out.line(format!("{dp}.solve(self, {position})?;"));
        }
        self.out.line(format!("let {state} = {position};"));
        if nest.tests_ranges {
            self.out.line(format!(
                "if gamedp::Rules::admit(self, {state}).is_err() {{ continue; }}"
            ));
        }
        if nest.windows.is_none() {
            return self.out.line(format!("{dp}.solve(self, {state})?;"));
        }

        let [value, next] = ["value", "next"].map(|name| self.name(name));
        self.out
            .open(format!("{dp}.solve_by(self, {state}, |{dp}|"));
        self.out.line(format!(
            "let mut {value} = |{next}: &Self::State| {dp}.value({next});"
        ));
        self.sink = Sink::Windows;
        self.rules();
        self.out.close(")?;");
    }
}
