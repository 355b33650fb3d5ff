//! The table `dp`, and the loops that fill it.

use super::code::{Code, Level, list};
use super::formula::Formulas;
use super::{Printer, Sink};
use crate::analyze::affine::{Affine, Cond, Sym};
use crate::analyze::steps::size;
use crate::analyze::symbols::{Def, Formula};
use crate::check::model::Variable;
use crate::check::types::{Int, Shape};
use crate::goals::Ending;
use crate::plan::plain::nest::{Limit, Loop, Nest, SMALL};
use crate::shape::word;

/// An unsigned variable that is never below this gets an index that starts at its least value.
const FAR: i128 = 1 << 10;

/// One index of `dp`.
#[derive(Clone)]
pub(super) struct Axis {
    variable: usize,
    /// The name of the variable's least value, if the index starts there.
    offset: Option<String>,
    /// How many values are kept, if not all.
    levels: Option<i128>,
    /// Its length, if that is a small constant.
    len: Option<i128>,
}

impl<'a> Printer<'a> {
    /// The type that the loops count in. It is `usize` if no bound can leave that.
    fn counter(&self, nest: &Nest) -> Int {
        let symbols = &nest.symbols;
        let is_natural = |sym: Sym| match &symbols[sym].def {
            Def::State(index) => self.model.variables[*index]
                .shape
                .small()
                .is_none_or(|int| !int.signed),
            Def::Hidden => nest
                .limits
                .iter()
                .any(|it| it.sym == sym && it.form.iter().all(|factor| factor * it.sign >= 0)),
            Def::Formula(Formula::Len(_)) => true,
            Def::Formula(Formula::PowerOfTwo(by)) => {
                by.constant >= 0
                    && by
                        .terms
                        .iter()
                        .all(|it| it.1 > 0 && !symbols.type_facts(it.0, false).is_empty())
            }
            Def::Formula(Formula::Field(field)) => self.model.fields[*field]
                .shape
                .small()
                .is_some_and(|int| !int.signed),
            _ => false,
        };
        // An input may be `usize::MAX` to say "no limit".
        let may_overflow = |rows: &Vec<Affine>| {
            let is_input = |sym: Sym| matches!(symbols.formula_of(sym), Some(Formula::Field(_)));
            let adds = |row: &Affine| {
                row.terms.iter().map(|it| it.1.max(0)).sum::<i128>() + row.constant.max(0) > 1
            };
            rows.len() > 2 && rows.iter().any(|row| row.syms().any(is_input) && adds(row))
        };

        let bounds = || nest.loops.iter().map(|it| &it.rows).chain(&nest.extents);
        let barriers = nest.limits.iter().flat_map(|limit| &limit.barrier);
        let mut syms = bounds()
            .flatten()
            .chain(barriers)
            .chain(&nest.asserted)
            .flat_map(Affine::syms);
        if syms.all(is_natural) && !bounds().any(may_overflow) {
            Int::USIZE
        } else {
            Int::I64
        }
    }

    fn formulas<'p>(&'p self, nest: &'p Nest, int: Int) -> Formulas<'p, 'a> {
        let mut formulas = Formulas::new(self, &nest.symbols, int, false);
        for (index, limit) in nest.limits.iter().enumerate() {
            formulas
                .given
                .insert(limit.sym, Code::atom(self.limit_name(nest, index)));
        }
        let sums = nest
            .loops
            .iter()
            .filter(|it| !nest.symbols.is_state(it.sym));
        for (index, found) in sums.enumerate() {
            formulas
                .given
                .insert(found.sym, Code::atom(self.name(&numbered("level", index))));
        }
        formulas
    }

    fn limit_name(&self, nest: &Nest, index: usize) -> String {
        let Limit { form, sign, .. } = &nest.limits[index];
        let is_first = nest.limits[..index].iter().all(|other| other.form != *form);
        match form.iter().position(|&factor| factor != 0) {
            Some(variable) if size(form) == 1 && is_first => self.name(&format!(
                "{}_{}",
                self.model.variable_name(variable),
                if *sign < 0 { "min" } else { "max" }
            )),
            _ => self.name(&numbered("limit", index)),
        }
    }

    fn axes(&self, nest: &Nest, rolls: bool) -> Vec<Axis> {
        let looped = nest
            .loops
            .iter()
            .filter(|it| nest.symbols.is_state(it.sym))
            .map(|it| it.sym.0);
        let axis = |variable: usize| {
            let sym = Sym(variable);
            let constant = |factor: i128| {
                let mut rows = nest.extents[variable]
                    .iter()
                    .filter(|row| row.factor(sym) == factor);
                rows.find_map(|row| Some(row.without(sym).as_constant()? * -factor))
            };
            let starts_far = match self.model.variables[variable].shape.small() {
                Some(int) if int.signed => {
                    constant(1).is_none_or(|least| !(0..FAR).contains(&least))
                }
                Some(int) => {
                    let is_input =
                        |sym: Sym| matches!(nest.symbols.formula_of(sym), Some(Formula::Field(_)));
                    let is_far = |row: &Affine| {
                        row.constant <= -FAR
                            || row.syms().any(|it| is_input(it) && row.factor(it) < 0)
                    };
                    let mut lower = nest.extents[variable]
                        .iter()
                        .filter(|row| row.factor(sym) > 0);
                    lower.any(is_far) || (int.name == "u64" && constant(1).is_none())
                }
                None => false,
            };

            let len = constant(-1)
                .map(|most| most + 1)
                .filter(|len| !starts_far && (1..=SMALL).contains(len));
            let len = len.or((self.model.variables[variable].shape == Shape::Bool).then_some(2));
            let levels = nest
                .levels
                .filter(|_| rolls && nest.loops[0].sym == sym && len.is_none());
            let offset =
                starts_far.then(|| self.name(&(self.model.variable_name(variable) + "_least")));
            Axis {
                variable,
                offset,
                levels,
                len,
            }
        };
        looped
            .chain(nest.derived.iter().map(|it| it.0))
            .map(axis)
            .collect()
    }

    /// How many of the indices are those of a `Vec`. The rest are arrays.
    fn vectors(axes: &[Axis]) -> usize {
        axes.iter()
            .rposition(|axis| axis.len.is_none())
            .map_or(1, |last| last + 1)
    }

    /// The type of a table that keeps every cell.
    pub(super) fn table_type(&self, nest: &Nest) -> String {
        let axes = self.axes(nest, false);
        let vectors = Self::vectors(&axes);
        let cells = axes
            .iter()
            .enumerate()
            .rfold(self.value_type(), |inner, (index, axis)| match axis.len {
                Some(len) if index >= vectors => format!("[{inner}; {len}]"),
                _ => format!("Vec<{inner}>"),
            });
        format!("gamedp::Table<{cells}, {}>", nest.limits.len())
    }

    /// The body of a function that answers the question in the state's variables. With `keeps`, it
    /// has the table of earlier questions.
    pub(super) fn fill(&mut self, nest: &'a Nest, keeps: bool) -> Option<()> {
        let int = self.counter(nest);
        self.sink = Sink::Table;
        self.axes = self.axes(nest, !keeps);

        let rows = nest.asserted.iter().cloned().map(Cond::holds);
        if !nest.asserted.is_empty() {
            let inside = self.formulas(nest, int).cond(&Cond::all(rows))?;
            self.out.line(format!(
                "assert!({inside}, \"the position is past the end of the game\");"
            ));
        }
        self.refuse_vast(nest, int);
        if keeps {
            self.shared_limits(nest, int)?
        } else {
            self.own_limits(nest, int)?
        }
        for Axis {
            variable, offset, ..
        } in self.axes.clone()
        {
            let least =
                self.formulas(nest, int)
                    .bound(&nest.extents[variable], Sym(variable), false)?;
            offset.iter().for_each(|name| {
                self.out
                    .line(format!("let {name}: {} = {least};", int.name))
            });
        }

        let dp = self.name("dp");
        if keeps {
            self.out.open(format!(
                "let {dp} = {}.cells.get_or_insert_with(||",
                self.name("table")
            ));
        }
        self.allocate(nest, int)?;
        if nest.sieves {
            self.sieve()
        } else {
            self.loops(nest, int)?
        }
        if keeps {
            self.out.line(dp);
            self.out.close(");");
        }
        self.out.line(format!("Ok({})", self.own_cell()));
        Some(())
    }

    /// Where a bound may be cut down, asserts that the question is far below the cut.
    fn refuse_vast(&mut self, nest: &Nest, int: Int) {
        let formulas = self.formulas(nest, int);
        let barriers = nest.limits.iter().flat_map(|limit| &limit.barrier);
        let mut bounds = nest.loops.iter().flat_map(|it| &it.rows).chain(barriers);
        let is_cut = bounds.any(|bound| formulas.cuts(bound));

        let test = |variable: &Variable| {
            let int = variable
                .shape
                .small()
                .filter(|int| is_cut && int.bits == 64)?;
            let name = Code::atom(&variable.name);
            let size = if int.signed {
                name.call("unsigned_abs", "")
            } else {
                name
            };
            Some(size.op("<", &Code::new("1 << 58", Level::Shift)))
        };
        if let Some(is_small) = Code::all(self.model.variables.iter().filter_map(test)) {
            self.out.line(format!(
                "assert!({is_small}, \"the position is too large for a table\");"
            ));
        }
    }

    fn own_limits(&mut self, nest: &Nest, int: Int) -> Option<()> {
        let formulas = self.formulas(nest, int);
        let value = |limit: &Limit| {
            let asked = Affine::combine(&limit.form, &nest.symbols.state());
            let values = [&asked]
                .into_iter()
                .chain(&limit.barrier)
                .map(|it| formulas.saturating(&(it * limit.sign)));
            formulas.extreme(
                values.collect::<Option<_>>()?,
                if limit.sign < 0 { "min" } else { "max" },
            )
        };
        let values: Vec<Code> = nest.limits.iter().map(value).collect::<Option<_>>()?;
        let names: Vec<Code> = (0..values.len())
            .map(|index| Code::atom(self.limit_name(nest, index)))
            .collect();
        if !names.is_empty() {
            self.out.line(format!(
                "let {} = {};",
                Code::tuple(names),
                Code::tuple(values)
            ));
        }
        Some(())
    }

    /// The limits of a solver's table, which grows ahead of the questions.
    fn shared_limits(&mut self, nest: &Nest, int: Int) -> Option<()> {
        let formulas = Formulas::new(self, &nest.symbols, Int::I64, false);
        let sums = |values: Vec<&Affine>| {
            values
                .into_iter()
                .map(|it| formulas.sum(it))
                .collect::<Option<Vec<Code>>>()
        };
        let mut needed = Vec::new();
        let mut caps = Vec::new();
        for limit in &nest.limits {
            let asked = Affine::combine(&limit.form, &nest.symbols.state());
            needed.push(formulas.extreme(
                sums([&asked].into_iter().chain(&limit.barrier).collect())?,
                "max",
            )?);
            caps.push(
                match limit
                    .caps
                    .as_ref()
                    .and_then(|caps| sums(caps.iter().collect()))
                {
                    Some(caps) => formulas
                        .extreme(caps, "min")
                        .unwrap_or(Code::atom("i64::MAX")),
                    None => Code::atom("i64::MIN"),
                },
            );
        }

        let names: Vec<Code> = (0..needed.len())
            .map(|index| Code::atom(self.limit_name(nest, index)))
            .collect();
        let table = self.name("table");
        self.out.line(format!(
            "let [{}] = {table}.cover([{}], [{}]);",
            list(&names),
            list(needed),
            list(caps)
        ));
        for (name, limit) in names
            .iter()
            .zip(&nest.limits)
            .filter(|it| it.1.sign < 0 || int != Int::I64)
        {
            let value = match limit.sign {
                0.. => name.clone(),
                _ if int.signed => name.prefix("-"),
                _ => name.prefix("-").call("max", 0),
            };
            self.out.line(format!(
                "let {name} = {};",
                if int == Int::I64 {
                    value
                } else {
                    value.cast(int)
                }
            ));
        }
        Some(())
    }

    fn allocate(&mut self, nest: &Nest, int: Int) -> Option<()> {
        let vectors = Self::vectors(&self.axes);
        let mut cells = match self.model.goal.ending {
            Ending::Score => "0i64".to_owned(),
            _ => self.ending(None).to_string(),
        };
        for (index, axis) in self.axes.iter().enumerate().rev() {
            let sym = Sym(axis.variable);
            let ends: Vec<Affine> = nest.extents[axis.variable]
                .iter()
                .map(|row| row.clone() + row.factor(sym).abs())
                .collect();
            let mut len = self.formulas(nest, int).bound(&ends, sym, true)?;
            len = axis
                .offset
                .iter()
                .fold(len, |len, offset| len.op("-", &Code::atom(offset)));
            let len = match axis.levels.or(axis.len) {
                Some(len) => Code::number(len),
                None if int == Int::USIZE => len,
                None => len.cast(Int::USIZE),
            };
            cells = match axis.levels {
                Some(_) if vectors > 1 => format!("[(); {len}].map(|_| {cells})"),
                None if index < vectors => format!("vec![{cells}; {len}]"),
                _ => format!("[{cells}; {len}]"),
            };
        }

        self.out
            .line(format!("let mut {} = {cells};", self.name("dp")));
        if let Some(levels) = self.axes[0].levels {
            self.out.remark(&format!(
                "only the latest {levels} values of {} are kept",
                self.model.variable_name(self.axes[0].variable)
            ));
        }
        if self.model.goal.ending == Ending::Fixed {
            self.begin_mex();
        }
        self.declare_windows(nest);
        Some(())
    }

    /// Lists the takes of the largest heap, and has each lost heap mark those that it wins.
    fn sieve(&mut self) {
        let heap = &self.model.variables[0].name;
        let [dp, takes, take, lost] = ["dp", "takes", "take", "lost"].map(|name| self.name(name));
        self.out
            .line(format!("let mut {takes}: Vec<usize> = Vec::new();"));
        self.out.open("");
        self.out.line(format!("let {heap} = {dp}.len() - 1;"));
        self.sink = Sink::Takes;
        self.rules();
        self.sink = Sink::Table;
        self.out.close("");

        self.out.line(format!(
            "assert!(!{takes}.contains(&0), \"a move has to take something\");"
        ));
        self.out.open(format!("for {lost} in 0..{dp}.len()"));
        self.out.line(format!(
            "if {dp}[{lost}] != {} {{ continue; }}",
            self.outcome(-1)
        ));
        self.out.open(format!("for &{take} in &{takes}"));
        self.out.line(format!(
            "if {lost} + {take} < {dp}.len() {{ {dp}[{lost} + {take}] = {}; }}",
            self.outcome(1)
        ));
        self.out.close("");
        self.out.close("");
    }

    fn loops(&mut self, nest: &'a Nest, int: Int) -> Option<()> {
        let depth = self.out.depth;
        let mut innermost = 0;
        for found in &nest.loops {
            let range = self.range(nest, found, int)?;
            let name = match self.model.variables.get(found.sym.0) {
                Some(variable) => Code::atom(&variable.name),
                None => self.formulas(nest, int).sum(&Affine::of(found.sym))?,
            };
            innermost = self.out.lines.len();
            self.out.open(format!("for {name} in {range}"));
            if nest.symbols.is_state(found.sym) {
                self.rebind(found.sym.0, name, int);
            }
        }
        for (variable, sum) in &nest.derived {
            let value = self.formulas(nest, int).sum(sum)?;
            self.rebind(*variable, value, int);
        }

        if let Some(inside) = self.admission().filter(|_| nest.tests_ranges) {
            self.out
                .line(format!("if {} {{ continue; }}", inside.prefix("!")));
        }
        for variable in self
            .model
            .variables
            .iter()
            .filter(|it| self.rebound.contains(&word(&it.name)))
        {
            self.out.line(format!(
                "let {} = {};",
                self.copy_of(variable),
                variable.name
            ));
        }
        self.rules();
        self.out.close_to(depth);
        if self.out.since(innermost).contains("continue 'cell") {
            self.out.lines[innermost].1.insert_str(0, "'cell: ");
        }
        Some(())
    }

    fn range(&self, nest: &Nest, found: &Loop, int: Int) -> Option<String> {
        let formulas = self.formulas(nest, int);
        let mut first = formulas
            .bound(&found.rows, found.sym, false)?
            .at(Level::Comparison);
        // Rust runs a range that leaves out its end much faster than one with `..=`.
        let rows: Vec<Affine> = found
            .rows
            .iter()
            .map(|row| row.clone() + row.factor(found.sym).abs())
            .collect();
        let last = formulas.bound(&rows, found.sym, true)?;
        if last.is_number() && first.parse::<i128>().is_ok() {
            first += int.name;
        }
        let range = format!("{first}..{}", last.at(Level::Comparison));
        Some(if found.descends {
            format!("({range}).rev()")
        } else {
            range
        })
    }

    /// Gives a state variable `value`, which has the type `int`.
    fn rebind(&mut self, index: usize, value: Code, int: Int) {
        let variable = &self.model.variables[index];
        let converted = match variable.shape.small() {
            Some(own) if own == int => value,
            Some(own) => value.cast(own),
            None => value.op("==", &Code::number(1)),
        };
        if converted != Code::atom(&variable.name) {
            self.out
                .line(format!("let {} = {converted};", variable.name));
        }
    }

    /// The cell of a position, whose variables have their own types.
    fn cell(&self, position: &[Code]) -> Code {
        let index = |axis: &Axis| {
            let value = &position[axis.variable];
            let is_index = self.model.variables[axis.variable].shape == Shape::Int(Int::USIZE)
                || value.is_number();
            let index = match &axis.offset {
                Some(offset) => value
                    .cast(Int::I64)
                    .op("-", &Code::atom(offset).cast(Int::I64))
                    .cast(Int::USIZE),
                None if is_index => value.clone(),
                None => value.cast(Int::USIZE),
            };
            format!(
                "[{}]",
                axis.levels
                    .map_or(index.clone(), |levels| index.op("%", &Code::number(levels)))
            )
        };
        Code::atom(self.name("dp") + &self.axes.iter().map(index).collect::<String>())
    }

    /// The position being solved, under names that no rule hides.
    fn own_position(&self) -> Vec<Code> {
        let name = |variable: &Variable| match self.is_shadowed(&word(&variable.name)) {
            true => Code::atom(self.copy_of(variable)),
            false => Code::atom(&variable.name),
        };
        self.model.variables.iter().map(name).collect()
    }

    fn copy_of(&self, variable: &Variable) -> String {
        self.name(&format!("own_{}", word(&variable.name)))
    }

    pub(super) fn own_cell(&self) -> Code {
        self.cell(&self.own_position())
    }

    /// The cell that a move leads to. Where the order is only assumed, it prints a test of it.
    pub(super) fn earlier_cell(&mut self, position: &[Code]) -> Code {
        if let Some(nest) = self.nest().filter(|nest| nest.tests_order) {
            let earlier = self
                .point(nest, position)
                .op("<", &self.point(nest, &self.own_position()));
            self.out.line(format!(
                "assert!({earlier}, \"a move has to lead to an earlier cell\");"
            ));
        }
        self.cell(position)
    }

    /// The coordinates of a position that decide the order.
    fn point(&self, nest: &Nest, position: &[Code]) -> Code {
        let mut formulas = Formulas::new(self, &nest.symbols, Int::I64, false);
        formulas.given.extend(
            position
                .iter()
                .enumerate()
                .map(|(index, value)| (Sym(index), value.cast(Int::I64))),
        );
        let forms = nest.order.forms.iter();
        Code::tuple(
            forms
                .filter_map(|form| formulas.sum(&Affine::combine(form, &nest.symbols.state())))
                .collect(),
        )
    }
}

fn numbered(name: &str, index: usize) -> String {
    if index == 0 {
        name.to_owned()
    } else {
        format!("{name}{}", index + 1)
    }
}
