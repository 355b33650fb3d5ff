//! A sliding window in place of a move's loop.
//!
//! It makes the checks that the analysis asks for. Where one fails, or a score overflows, the cell is
//! left to the recurrence as written.

use super::code::Code;
use super::formula::Formulas;
use super::{Printer, Sink};
use crate::analyze::affine::{Affine, Sym};
use crate::analyze::windows::{Op, Piece, PieceTarget, TargetLine};
use crate::check::model::Move;
use crate::goals::Ending;
use crate::plan::plain::nest::Nest;

/// The symbols that a piece has computed so far, by name.
type Given = Vec<(Sym, Code)>;

impl<'a> Printer<'a> {
    fn window_name(&self, line: &TargetLine) -> String {
        self.name(&format!("window{}", line.index + 1))
    }

    pub(super) fn declare_windows(&mut self, nest: &Nest) {
        let lines = nest.windows.iter().flat_map(|windows| windows.lines());
        for line in lines.filter(|line| is_moving(line)) {
            let window = match self.model.goal.ending {
                Ending::Fixed => self.path("MexWindow"),
                _ => format!("{}<Self::Value>", self.path("Window")),
            };
            let lines = |ty: String, _| format!("{}<{ty}>", self.path("Lines"));
            let ty = line_key(line).iter().fold(window, lines);
            let (name, default) = (self.window_name(line), self.standard("Default"));
            self.out
                .line(format!("let mut {name}: {ty} = {default}::default();"));
        }
    }

    /// Prints the move with this index as windows, and returns whether it could.
    pub(super) fn windows(&mut self, index: usize) -> bool {
        let nest = self.nest().filter(|_| self.sink == Sink::Windows);
        let pieces = nest.and_then(|nest| Some((nest, nest.windows.as_ref()?.pieces(index)?)));
        let Some((nest, pieces)) = pieces else {
            return false;
        };

        let rule = &self.model.moves[index];
        let first = self.out.lines.len();
        let outer = self.out.depth;
        // A `let` with no type gets one from its uses, and a window has not all of those.
        if self.model.locals.iter().any(|local| local.ty.is_none()) {
            self.out.open("if false");
            self.as_written(index);
            self.out.close_to(outer + 1);
            self.out.otherwise();
        }

        let depth = self.out.depth;
        let is_printed = pieces.iter().all(|piece| {
            let printed = self.piece(nest, rule, piece);
            self.out.close_to(depth);
            printed.is_some()
        });
        self.out.close_to(outer);
        if !is_printed {
            self.out.lines.truncate(first);
        }
        is_printed
    }

    fn window_formulas<'p>(&'p self, nest: &'p Nest, given: &Given) -> Formulas<'p, 'a> {
        let mut formulas = Formulas::among_rules(self, &nest.symbols);
        formulas.given.extend(given.iter().cloned());
        formulas
    }

    /// Narrows the loop to the values `first..=last` that have the move, and then adds their best.
    fn piece(&mut self, nest: &Nest, rule: &Move, piece: &Piece) -> Option<()> {
        let syms = nest.windows.as_ref()?.ends;
        let ends = ["first", "last"].map(|name| Code::atom(self.name(name)));
        // Until it is cut, each end is past any loop's.
        let mut given: Given = vec![
            (syms[0], Code::number(-1 << 70)),
            (syms[1], Code::number(1 << 70)),
        ];
        let wide = self.standard("i128");

        for (at, op) in piece.ops.iter().enumerate() {
            let formulas = self.window_formulas(nest, &given);
            match op {
                Op::Eval(sym, path) => {
                    let name = Code::atom(self.name(&format!("computed{}", given.len() - 1)));
                    let (path, value) = (formulas.cond(path)?, formulas.evaluate(*sym)?);
                    self.out.line(format!(
                        "let {name} = if {path} {{ {value} }} else {{ 0 }};"
                    ));
                    given.push((*sym, name));
                }
                Op::Keep(cond) => self.out.open(format!("if {}", formulas.cond(cond)?)),
                Op::Check(cond) => {
                    self.out
                        .line(format!("{}?;", self.call("check", formulas.cond(cond)?)));
                }
                Op::Cut(bound, is_above) => {
                    let side = usize::from(*is_above);
                    let mut values = vec![formulas.sum(bound)?];
                    values.extend((given[side].1 == ends[side]).then(|| ends[side].clone()));
                    let value = formulas.extreme(values, if *is_above { "min" } else { "max" })?;
                    self.out
                        .line(format!("let {}: {wide} = {value};", ends[side]));
                    given[side].1 = ends[side].clone();

                    if !matches!(piece.ops.get(at + 1), Some(Op::Cut(..))) {
                        self.out
                            .open(format!("if {} <= {}", given[0].1, given[1].1));
                    }
                }
            }
        }

        let formulas = self.window_formulas(nest, &given);
        let worth = match &piece.arrival {
            PieceTarget::Never => return Some(()),
            PieceTarget::TargetLine(line) => return self.slide(nest, given, rule, line),
            PieceTarget::End(value, gain) => {
                let value = match (self.model.goal.ending, self.window_gain(&formulas, value)?) {
                    (Ending::Outcome, _) => self.outcome(value[0].as_constant()?),
                    (_, value) => self.worth(value.as_ref(), self.ending(None), false),
                };
                self.worth(self.window_gain(&formulas, gain)?.as_ref(), value, false)
            }
        };
        self.offer(rule, &self.signed(worth));
        Some(())
    }

    /// A gain for the mover, if it is not zero.
    fn window_gain(&self, formulas: &Formulas<'_, '_>, gain: &[Affine; 2]) -> Option<Option<Code>> {
        if !self.model.goal.scores() || *gain == <[Affine; 2]>::default() {
            return Some(None);
        }
        let part = |part: &Affine| Some(self.call("fit", formulas.sum(part)?).tried());
        Some(Some(match self.model.goal.ending {
            Ending::Pair => Code::tuple(vec![part(&gain[0])?, part(&gain[1])?]),
            _ => part(&gain[0])?,
        }))
    }

    /// Turns a common score into the mover's view, in which the analysis has its gains, or back.
    fn signed(&self, value: Code) -> Code {
        match self.minimises().filter(|it| *it != Code::atom(false)) {
            Some(minimises) => self.call("signed", format!("{value}, {minimises}")).tried(),
            None => value,
        }
    }

    /// Adds the best of the targets `first..=last` on `line`.
    fn slide(
        &mut self,
        nest: &Nest,
        mut given: Given,
        rule: &Move,
        line: &TargetLine,
    ) -> Option<()> {
        let [first, last] = nest.windows.as_ref()?.ends.map(Affine::of);
        let ends = if line.sign < 0 {
            [last, first]
        } else {
            [first, last]
        };
        let formulas = self.window_formulas(nest, &given);
        let [from, to] = ends.map(|end| formulas.sum(&line.offset.plus(line.sign, &end)));
        let (from, to) = (from?, to?);
        let key = line_key(line).into_iter().map(|it| formulas.sum(&it));
        let key: Vec<Code> = key.collect::<Option<_>>()?;
        let gain = self.window_gain(&formulas, &line.gain)?;

        let [worth, at] = ["worth", "at"].map(|name| Code::atom(self.name(name)));
        let (wide, result) = (self.standard("i128"), self.result("Self::Value"));
        self.out
            .open(format!("let {worth} = |{at}: {wide}| -> {result}"));
        given.push((line.variable, at));
        self.worth_at(nest, &given, line)?;
        self.out.close(";");

        let lines = Code::atom(self.window_name(line));
        let on = |lines: Code, part: &Code| {
            lines
                .call("on", format!("{part}, || {worth}({from})"))
                .tried()
        };
        let window = key.iter().fold(lines, on);
        let best = match self.model.goal.ending {
            _ if !is_moving(line) => Code::atom(format!("{worth}(0)?")),
            Ending::Fixed => {
                self.out.line(format!(
                    "{window}.cover({from}, {to}, {worth}, &mut {})?;",
                    self.best()
                ));
                self.out.remark(&rule.label());
                self.note_move();
                return Some(());
            }
            _ => window
                .call("best", format!("{from}, {to}, {worth}"))
                .tried(),
        };
        self.offer(rule, &self.signed(self.worth(gain.as_ref(), best, false)));
        Some(())
    }

    /// What the move to a place on `line` yields, but for the gain that all its moves share.
    fn worth_at(&mut self, nest: &Nest, given: &Given, line: &TargetLine) -> Option<()> {
        let model = self.model;
        let along = Affine::of(line.variable);
        let point = line.origin.iter().zip(&line.direction);
        let point: Vec<Affine> = point
            .map(|(start, &step)| start.plus(step, &along))
            .collect();

        let formulas = self.window_formulas(nest, given);
        let part = |(index, form): (usize, &Vec<i128>)| {
            let value = formulas.sum(&Affine::combine(form, &point))?;
            let is_set = value.op("!=", &Code::number(0));
            Some(match model.variables[index].shape.small() {
                Some(_) => self.call("fit", value).tried(),
                None if model.turn() == Some(index) => self.player(&is_set),
                None => is_set,
            })
        };
        let position = nest.order.inverse.iter().enumerate().map(part);
        let position = Code::tuple(position.collect::<Option<_>>()?).prefix("&");
        let rest = self.window_gain(&formulas, &line.rest)?;

        let next = Code::atom(format!("{}.value({position})?", self.name("dp")));
        let worth = self.worth(rest.as_ref(), self.signed(next), !line.again);
        self.out.line(self.ok(worth));
        Some(())
    }
}

fn is_moving(line: &TargetLine) -> bool {
    line.direction.iter().any(|&step| step != 0)
}

/// What tells one line of this direction from another, in steps of one.
fn line_key(line: &TargetLine) -> Vec<Affine> {
    let parts = line.origin.iter().filter(|it| it.as_constant().is_none());
    parts.map(|part| part.part(|_| true).reduced()).collect()
}
