//! Positions and their edges.
//!
//! The method `place` takes the exact values of a target. It tests them as the library does: for a
//! sign, then against the ranges, and only then against their types.

use super::Printer;
use super::code::{Code, Level};
use crate::check::mentions::mentions;
use crate::check::model::Variable;
use crate::check::types::Shape;
use crate::shape::{bare, is_arithmetic, literal, name, word};
use syn::{Expr, RangeLimits};

/// The function that makes an exact number for `variable`, if it is an integer.
fn lift(variable: &Variable) -> Option<&'static str> {
    match variable.shape {
        Shape::Int(int) if int.bits > 64 => Some("big"),
        Shape::Int(_) => Some("exact"),
        _ => None,
    }
}

impl Printer<'_> {
    /// Whether even a target without `try` has to go through `place`.
    fn has_edges(&self) -> bool {
        let mut variables = self.model.variables.iter();
        variables.any(|it| it.range.is_some() || lift(it) == Some("big"))
    }

    /// The position `expr`, with this turn. If it is `tried`, that is an `Option`.
    pub(super) fn position(&self, expr: &Expr, tried: bool, turn: &Code) -> Code {
        let variables = self.model.written_variables();
        let is_placed = tried || self.has_edges();
        self.through(expr, &|expr| {
            let parts: Vec<&Expr> = match expr {
                _ if variables.len() == 1 => vec![expr],
                Expr::Tuple(tuple) if tuple.elems.len() == variables.len() => {
                    tuple.elems.iter().collect()
                }
                _ => return self.whole(&self.owned(expr), tried, turn),
            };
            let part = |(variable, part): (&Variable, &Expr)| self.part(variable, part, is_placed);
            self.placed(variables.iter().zip(parts).map(part).collect(), tried, turn)
        })
    }

    /// The same for a value of the state's type.
    pub(super) fn whole(&self, value: &Code, tried: bool, turn: &Code) -> Code {
        let is_placed = tried || self.has_edges();
        if !is_placed && self.model.turn().is_none() {
            return value.clone();
        }

        let variables = self.model.written_variables().iter();
        let names: Vec<Code> = variables.clone().map(|it| Code::atom(&it.name)).collect();
        let part = |(variable, name): (&Variable, &Code)| match lift(variable) {
            Some(lift) if is_placed => self.call(lift, name),
            _ => name.clone(),
        };
        let position = self.placed(variables.zip(&names).map(part).collect(), tried, turn);
        let (pattern, ty) = (Code::tuple(names), self.written_type());
        Code::new(
            format!("{{ let {pattern}: {ty} = {value}; {position} }}"),
            Level::Loose,
        )
    }

    /// A target's value for one variable: as `place` takes it, or else in the variable's type.
    fn part(&self, variable: &Variable, expr: &Expr, is_placed: bool) -> Code {
        let is_own = |name: &syn::Ident| *name == variable.name && !self.names.is_rebound(name);
        self.through(expr, &|expr| match lift(variable) {
            Some(lift) if is_arithmetic(expr) && is_placed => self.exact(expr, lift),
            Some(_) if is_arithmetic(expr) => self.fit(expr),
            Some(lift) if is_placed && name(expr).is_some_and(is_own) => {
                self.call(lift, self.expr(expr))
            }
            Some(lift) if is_placed => {
                let (lift, ty) = (self.helper(lift), self.ty(&variable.ty));
                Code::atom(format!("{lift}::<{ty}>({})", self.owned(expr)))
            }
            _ => self.owned(expr),
        })
    }

    fn placed(&self, parts: Vec<Code>, tried: bool, turn: &Code) -> Code {
        let state = self.with_turn(parts, || turn.clone());
        if !tried && !self.has_edges() {
            return state;
        }
        let placed = Code::atom(format!("self.{}({state})?", self.name("place")));
        if tried {
            placed
        } else {
            self.call("inside", placed).tried()
        }
    }

    /// The method `place`, if a target needs it.
    pub(super) fn place(&mut self) -> Option<()> {
        let model = self.model;
        if !self.has_edges() && !model.moves.iter().any(|rule| rule.target.has_try()) {
            return Some(());
        }

        // A variable gets its own name only once it has its type, as it may hide a field from a range.
        let variables = model.written_variables();
        let raw = |(index, it): (usize, &Variable)| {
            let mut name = self.name(&format!("next_{}", word(&it.name).to_lowercase()));
            let is_like =
                |other: &Variable| word(&other.name).eq_ignore_ascii_case(&word(&it.name));
            if variables[..index].iter().any(is_like) {
                name = self.name(&format!("next{index}"));
            }
            Code::atom(name)
        };
        let raws: Vec<Code> = variables.iter().enumerate().map(raw).collect();
        let ty = |variable: &Variable| match lift(variable) {
            Some("big") => {
                self.needs("big");
                Code::atom(self.path("Big"))
            }
            Some(_) => Code::atom(self.path("Exact")),
            None => Code::atom(self.ty(&variable.ty)),
        };
        let turn = Code::atom(self.name("turn"));
        let pattern = self.with_turn(raws.clone(), || turn.clone());
        let types = variables.iter().map(ty).collect();
        let head = format!(
            "fn {}(&self, {pattern}: {}) -> {}",
            self.name("place"),
            self.with_turn(types, || Code::atom(self.path("Player"))),
            self.result(format!(
                "{}<{}>",
                self.standard("Option"),
                self.state_type()
            ))
        );

        self.out.blank();
        self.out
            .comment("The position with these values, unless it is beyond an edge.");
        self.out.line("#[inline(always)]");
        self.function(&head, &[], |this| {
            this.test_edges(&raws);
            this.out
                .line(this.ok(format!("{}({pattern})", this.standard("Some"))));
            Some(())
        })
    }

    fn test_edges(&mut self, raws: &[Code]) {
        let variables = self.model.written_variables();
        let small = || {
            variables
                .iter()
                .zip(raws)
                .filter(|it| it.0.shape.small().is_some())
        };
        for (_, raw) in small() {
            self.out.line(format!("let {raw} = {raw}.get()?;"));
        }
        let unsigned = small().filter(|it| it.0.shape.small().is_some_and(|int| !int.signed));
        if let Some(signs) = Code::all(unsigned.map(|it| it.1.op(">=", &Code::number(0)))) {
            self.refuse_unless(&signs);
        }

        let mut fits = Vec::new();
        for (index, (variable, raw)) in variables.iter().zip(raws).enumerate() {
            self.test_range(variable, raw);
            let fit = variable.shape.small().map(|_| {
                let fitted = self.call("fit", raw).tried();
                format!("let {raw}: {} = {fitted};", self.ty(&variable.ty))
            });

            let mut later = variables[index + 1..].iter().flat_map(|it| &it.range);
            if later.any(|range| mentions(range).contains(&word(&variable.name))) {
                fit.iter().for_each(|fit| self.out.line(fit));
                let view = self.view(&variable.ty, &raw.to_string());
                self.out.line(format!("let {} = {view};", variable.name));
            } else {
                fits.extend(fit);
            }
        }
        fits.iter().for_each(|fit| self.out.line(fit));
    }

    fn refusal(&self) -> String {
        format!("return {};", self.ok(self.standard("None")))
    }

    fn refuse_unless(&mut self, cond: &Code) {
        self.out
            .line(format!("if {} {{ {} }}", cond.prefix("!"), self.refusal()));
    }

    /// Tests one variable against its range. One of 128 bits also gets its type.
    fn test_range(&mut self, variable: &Variable, raw: &Code) {
        let ty = self.ty(&variable.ty);
        let range = |range: &Expr| self.expr(range).prefix("&");
        let test = match (lift(variable), variable.range.as_ref().map(bare)) {
            (Some("big"), written) => {
                let range = written.map_or(Code::atom("&(..)"), range);
                let (some, refusal) = (self.standard("Some"), self.refusal());
                let placed = format!("{raw}.place::<{ty}>({range})?");
                return self.out.line(format!(
                    "let {some}({raw}) = {placed} else {{ {refusal} }};"
                ));
            }
            (_, None) => None,
            (None, Some(written)) => {
                Some(self.call("contains", format!("{}, &{raw}", range(written))))
            }
            (_, Some(Expr::Range(written))) => {
                let is_closed = matches!(written.limits, RangeLimits::Closed(_));
                let is_unsigned = variable.shape.small().is_some_and(|int| !int.signed);
                let start = written.start.as_deref();
                let start = start.filter(|it| !is_unsigned || !matches!(literal(it), Some((0, _))));
                let start = start.map(|start| self.range_end(start, &ty).op("<=", raw));
                let end = written.end.as_deref().map(|end| self.range_end(end, &ty));
                match (start, end) {
                    // Both ends are computed, even where the first refuses the value.
                    (Some(start), Some(end)) => {
                        let end = raw.op(if is_closed { "<=" } else { "<" }, &end);
                        Some(Code::new(format!("({start}) & ({end})"), Level::Loose))
                    }
                    (start, end) => {
                        start.or(end.map(|end| raw.op(if is_closed { "<=" } else { "<" }, &end)))
                    }
                }
            }
            (_, Some(written)) => {
                let within = self.helper("within");
                Some(Code::atom(format!(
                    "{within}::<{ty}>({raw}, {})",
                    range(written)
                )))
            }
        };
        test.iter().for_each(|test| self.refuse_unless(test));
    }

    /// An end of the range of an integer variable of the type `ty`, as an `i128`.
    fn range_end(&self, end: &Expr, ty: &str) -> Code {
        if let Some(value) = literal(end).and_then(|(value, _)| i128::try_from(value).ok()) {
            return Code::number(value);
        }
        let ty = if self.model.is_self_typed(end) {
            String::new()
        } else {
            format!("::<{ty}>")
        };
        Code::atom(format!(
            "{}{ty}({}).get()?",
            self.helper("exact"),
            self.expr(end)
        ))
    }

    /// The method that refuses a question outside the declared ranges.
    pub(super) fn admit(&mut self) -> Option<()> {
        let variables = self.model.written_variables();
        if variables.iter().all(|variable| variable.range.is_none()) {
            return Some(());
        }

        let state = self.name("state");
        let head = format!(
            "fn admit(&self, {state}: &Self::State) -> {}",
            self.result("()")
        );
        self.function(&head, &[], |this| {
            let part = |(index, variable): (usize, &Variable)| match lift(variable) {
                Some(lift) => this.call(lift, this.stored(index)),
                None => Code::atom(format!(
                    "{}::clone(&{})",
                    this.standard("Clone"),
                    this.stored(index)
                )),
            };
            let parts = variables.iter().enumerate().map(part).collect();
            this.out
                .line(format!("{};", this.placed(parts, false, &this.turn())));
            this.out.line(this.ok("()"));
            Some(())
        })
    }
}
