//! Targets, and the tests that `try` makes of them.
//!
//! A variable's new value is computed in its own type where nothing on the way can overflow, and
//! else in an `i128`. With `n: usize` and `k: usize`:
//!
//! | Target | Test | Value |
//! |---|---|---|
//! | `try n - k` | `k <= n` | `n - k` |
//! | `try n - 3 + 1`, in a table | `3 <= n + 1` | `n + 1 - 3` |
//! | `try n - 3 + 1`, where `n` may be `usize::MAX` | `next_n >= 0` | `next_n as usize` |

use super::Printer;
use super::code::{Code, Level};
use super::expr::{I128, is_branching};
use super::kinds::{Kind, Number};
use crate::check::mentions::mentions;
use crate::check::model::Variable;
use crate::check::types::{Int, Shape};
use crate::shape::{bare, is_arithmetic, literal, name, word};
use crate::show::show;
use syn::{BinOp, Expr, RangeLimits};

/// One variable of a position.
pub(super) struct Part {
    /// What the edges are compared with, and whether that is an `i128`.
    raw: Code,
    is_wide: bool,
    pub value: Code,
    /// Whether it is not below zero.
    sign: Option<Code>,
    is_unchanged: bool,
}

impl Part {
    pub(super) fn of(value: Code) -> Self {
        Self {
            raw: value.clone(),
            is_wide: false,
            value,
            sign: None,
            is_unchanged: false,
        }
    }

    fn wide(raw: Code, int: Int) -> Self {
        Self {
            value: if int == I128 {
                raw.clone()
            } else {
                raw.cast(int)
            },
            sign: (!int.signed).then(|| raw.op(">=", &Code::number(0))),
            raw,
            is_wide: true,
            is_unchanged: false,
        }
    }
}

/// The terms that an expression adds, and those that it subtracts.
fn terms<'e>(expr: &'e Expr, is_subtracted: bool, found: &mut [Vec<&'e Expr>; 2]) {
    match bare(expr) {
        Expr::Binary(binary) if matches!(binary.op, BinOp::Add(_) | BinOp::Sub(_)) => {
            terms(&binary.left, is_subtracted, found);
            terms(
                &binary.right,
                is_subtracted != matches!(binary.op, BinOp::Sub(_)),
                found,
            );
        }
        term => found[usize::from(is_subtracted)].push(term),
    }
}

impl Printer<'_> {
    /// The variables of the position `expr`, but for the turn. It may print `let`s for them.
    pub(super) fn position(&mut self, expr: &Expr, tried: bool) -> Vec<Part> {
        let variables = self.model.written_variables();
        match bare(expr) {
            expr if variables.len() == 1 => vec![self.part(&variables[0], expr, tried)],
            Expr::Tuple(tuple) if tuple.elems.len() == variables.len() => variables
                .iter()
                .zip(&tuple.elems)
                .map(|(it, part)| self.part(it, part, tried))
                .collect(),
            expr => self.unpacked(expr),
        }
    }

    /// A position that is not written as a tuple.
    fn unpacked(&mut self, expr: &Expr) -> Vec<Part> {
        let variables = self.model.written_variables();
        let int = |variable: &Variable| match variable.shape {
            Shape::Int(int) if is_branching(expr) => Some(int),
            _ => None,
        };
        let names: Vec<Code> = variables
            .iter()
            .map(|it| self.temporary(&word(&it.name)))
            .collect();
        let pattern = Code::tuple(names.clone());
        let written = self.written_type();

        let value = self.through(expr, &|this, arm| match arm {
            Expr::Tuple(tuple) if tuple.elems.len() == variables.len() => {
                let part = |(variable, part): (&Variable, &Expr)| match int(variable) {
                    Some(_) => this.exact(part, I128),
                    None => this.owned(part),
                };
                Code::tuple(variables.iter().zip(&tuple.elems).map(part).collect())
            }
            _ if !is_branching(expr) => this.owned(arm),
            _ => {
                let part = |(variable, name): (&Variable, &Code)| {
                    int(variable).map_or(name.clone(), |_| name.cast(I128))
                };
                let parts = Code::tuple(variables.iter().zip(&names).map(part).collect());
                Code::new(
                    format!(
                        "{{ let {pattern}: {written} = {}; {parts} }}",
                        this.owned(arm)
                    ),
                    Level::Loose,
                )
            }
        });
        let ty = |variable: &Variable| {
            Code::atom(int(variable).map_or_else(|| self.ty(&variable.ty), |_| "i128".to_owned()))
        };
        let types = Code::tuple(variables.iter().map(ty).collect());
        self.out.line(format!("let {pattern}: {types} = {value};"));

        let part = |(variable, name): (&Variable, Code)| match int(variable) {
            Some(int) => Part::wide(name, int),
            None => Part::of(name),
        };
        variables.iter().zip(names).map(part).collect()
    }

    fn part(&mut self, variable: &Variable, expr: &Expr, tried: bool) -> Part {
        let expr = bare(expr);
        let int = match variable.shape {
            Shape::Int(int) if is_arithmetic(expr) || is_branching(expr) => int,
            _ => return self.as_written(variable, expr, tried),
        };
        if let Some(part) = self.native(expr, int, tried, variable.range.is_some()) {
            return part;
        }

        let value = self.exact(expr, I128);
        let name = self.temporary(&word(&variable.name));
        self.out.line(format!("let {name}: i128 = {value};"));
        Part::wide(name, int)
    }

    fn as_written(&mut self, variable: &Variable, expr: &Expr, tried: bool) -> Part {
        let value = self.owned(expr);
        let is_unchanged =
            name(expr).is_some_and(|name| *name == variable.name && !self.is_shadowed(&word(name)));
        let is_typed = literal(expr).is_some()
            || matches!(
                self.scope.kind(expr),
                Kind::Int(Number { int: Some(_), .. }) | Kind::Ref(_)
            );
        let is_reused = (tried && variable.range.is_some()) || self.has_table();
        if is_typed
            || !is_reused
            || (name(expr).is_some() && variable.shape == Shape::Bool)
            || matches!(expr, Expr::Lit(_))
        {
            return Part {
                is_unchanged,
                ..Part::of(value)
            };
        }

        let name = self.temporary(&word(&variable.name));
        self.out
            .line(format!("let {name}: {} = {value};", self.ty(&variable.ty)));
        Part::of(name)
    }

    /// `expr` in the type `int` itself, if no step can overflow where the result does not.
    fn native(&mut self, expr: &Expr, int: Int, tried: bool, has_range: bool) -> Option<Part> {
        let room = Number::of(int).bits;
        if int.signed {
            let (bits, peak) = self.bits(expr);
            let fits = peak <= room && (bits <= room || !tried || !has_range);
            return fits.then(|| Part::of(self.exact(expr, int)));
        }

        let mut sides = [Vec::new(), Vec::new()];
        terms(expr, false, &mut sides);
        sides
            .iter()
            .flatten()
            .all(|term| self.is_natural(term, room))
            .then_some(())?;
        let [added_fits, taken_fits] = sides.each_ref().map(|terms| {
            let most = terms
                .iter()
                .map(|term| self.bits(term).0)
                .max()
                .unwrap_or(0);
            most + terms.len().next_power_of_two().ilog2() <= room
        });
        let is_result = sides[1].is_empty() && !(tried && has_range);
        ((added_fits || is_result) && (taken_fits || !tried)).then_some(())?;

        let [added, taken] = sides.map(|terms| -> Vec<Code> {
            terms
                .into_iter()
                .map(|term| self.exact(term, int))
                .collect()
        });
        let total = |terms: &[Code]| terms.iter().cloned().reduce(|sum, term| sum.op("+", &term));
        let value = taken
            .iter()
            .fold(total(&added)?, |rest, term| rest.op("-", term));
        let sign = total(&taken)
            .zip(total(&added))
            .map(|(taken, added)| taken.op("<=", &added));
        Some(Part {
            sign,
            ..Part::of(value)
        })
    }

    /// Whether `term` is a product of numbers that an unsigned type of these bits holds.
    fn is_natural(&self, term: &Expr, room: u32) -> bool {
        match bare(term) {
            Expr::Binary(binary) if matches!(binary.op, BinOp::Shl(_)) => {
                self.is_natural(&binary.left, room)
            }
            Expr::Binary(binary) if matches!(binary.op, BinOp::Mul(_)) => {
                self.is_natural(&binary.left, room) && self.is_natural(&binary.right, room)
            }
            term if is_arithmetic(term) || is_branching(term) => false,
            term => self
                .scope
                .number(term)
                .is_some_and(|number| number.is_natural && number.bits <= room),
        }
    }

    /// The tests that keep a position inside the edges.
    pub(super) fn edges(&mut self, parts: &[Part]) -> Vec<Code> {
        let mut tests: Vec<Code> = parts.iter().filter_map(|part| part.sign.clone()).collect();
        for index in 0..parts.len() {
            tests.extend(self.range_tests(index, parts));
        }
        tests
    }

    /// Whether the position that the variables' own names hold is inside the declared ranges.
    pub(super) fn admission(&mut self) -> Option<Code> {
        let part = |variable: &Variable| Part::of(Code::atom(&variable.name));
        let parts: Vec<Part> = self.model.written_variables().iter().map(part).collect();
        Code::all(self.edges(&parts))
    }

    fn range_tests(&mut self, index: usize, parts: &[Part]) -> Vec<Code> {
        let variable = &self.model.variables[index];
        let part = &parts[index];
        let Some(range) = &variable.range else {
            return Vec::new();
        };
        let earlier = &parts[..index];
        let is_steady = |end: &Expr| {
            let mut changed = self
                .model
                .variables
                .iter()
                .zip(earlier)
                .filter(|it| !it.1.is_unchanged);
            part.is_unchanged && !changed.any(|it| mentions(end).contains(&word(&it.0.name)))
        };

        let (Shape::Int(int), Expr::Range(written)) = (&variable.shape, bare(range)) else {
            let fits = part.is_wide.then(|| {
                Code::atom(format!(
                    "{}::try_from({}).is_ok()",
                    show(&variable.ty),
                    part.raw
                ))
            });
            let range = self.in_range(range, earlier).0;
            return fits
                .into_iter()
                .chain([range.call("contains", part.value.prefix("&"))])
                .collect();
        };
        let start = written.start.as_deref().filter(|start| {
            !is_steady(start) && (int.signed || !matches!(literal(start), Some((0, _))))
        });
        let end = written.end.as_deref().filter(|end| !is_steady(end));

        let mut sides = |end: &Expr| {
            let (code, kind) = self.in_range(end, earlier);
            let fits = |(value, _): (u128, &str)| {
                u128::BITS - value.leading_zeros() <= Number::of(*int).bits
            };
            let is_alike =
                literal(end).map_or(kind == Some(*int) || !self.model.is_self_typed(end), fits);
            let raw = if part.is_wide || is_alike {
                part.raw.clone()
            } else {
                part.raw.cast(I128)
            };
            match (is_alike && !part.is_wide, self.model.is_self_typed(end)) {
                _ if literal(end).is_some() => (raw, code),
                (true, _) => (raw, code),
                (_, true) if kind.is_some() => (raw, code.cast(I128)),
                (_, true) => (raw, Code::atom(format!("gamedp::int({code})"))),
                _ => (
                    raw,
                    Code::atom(format!("gamedp::int::<{}>({code})", int.name)),
                ),
            }
        };
        let below = if matches!(written.limits, RangeLimits::Closed(_)) {
            "<="
        } else {
            "<"
        };
        let start = start
            .map(&mut sides)
            .map(|(value, start)| start.op("<=", &value));
        let end = end
            .map(&mut sides)
            .map(|(value, end)| value.op(below, &end));
        start.into_iter().chain(end).collect()
    }

    /// A part of a range and its type, where the variables before it have the values of `earlier`.
    fn in_range(&mut self, expr: &Expr, earlier: &[Part]) -> (Code, Option<Int>) {
        let variables = &self.model.variables[..earlier.len()];
        let outer = std::mem::take(&mut self.scope.names);
        self.declare_fields();
        self.declare_variables(variables);
        let mut code = self.expr(bare(expr));
        let int = match self.scope.kind(expr) {
            Kind::Int(number) => number.int,
            _ => None,
        };
        self.scope.names = outer;

        let mentioned = mentions(expr);
        let mut changed = Vec::new();
        for (variable, part) in variables
            .iter()
            .zip(earlier)
            .filter(|it| mentioned.contains(&word(&it.0.name)))
        {
            if name(expr).is_some() {
                return (part.value.clone(), int);
            }
            if part.value != Code::atom(&variable.name) {
                changed.push((variable, part.value.clone()));
            }
        }

        let is_variable = |name: &String| variables.iter().any(|it| word(&it.name) == *name);
        code = self.among_fields(code, mentioned.iter().filter(|name| !is_variable(name)));
        if !changed.is_empty() {
            let names = Code::tuple(changed.iter().map(|it| Code::atom(&it.0.name)).collect());
            let types = Code::tuple(
                changed
                    .iter()
                    .map(|it| Code::atom(self.ty(&it.0.ty)))
                    .collect(),
            );
            let values = Code::tuple(changed.into_iter().map(|it| it.1).collect());
            code = Code::new(
                format!("{{ let {names}: {types} = {values}; {code} }}"),
                Level::Loose,
            );
        }
        (code, int)
    }
}
