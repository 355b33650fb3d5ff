//! A sliding window in place of a move's loop.

use super::code::Code;
use super::formula::Formulas;
use super::{Printer, Sink};
use crate::analyze::affine::Affine;
use crate::analyze::windows::{Op, Piece, PieceTarget, TargetLine};
use crate::check::model::Move;
use crate::check::types::{Int, Shape};
use crate::goals::Ending;
use crate::plan::plain::nest::Nest;

impl<'a> Printer<'a> {
    fn window_name(&self, line: &TargetLine) -> String {
        self.name(&format!("window{}", line.index + 1))
    }

    pub(super) fn declare_windows(&mut self, nest: &Nest) {
        let window = if self.model.goal.ending == Ending::Fixed {
            "gamedp::MexWindow"
        } else {
            "gamedp::Window<_>"
        };
        for line in nest
            .windows
            .iter()
            .flat_map(|windows| windows.lines())
            .filter(|line| is_moving(line))
        {
            let ty = line_key(line)
                .iter()
                .fold(window.to_owned(), |ty, _| format!("gamedp::Lines<{ty}>"));
            self.out.line(format!(
                "let mut {}: {ty} = Default::default();",
                self.window_name(line)
            ));
        }
    }

    /// Prints the move with this index as windows, and returns whether it could.
    pub(super) fn windows(&mut self, index: usize) -> bool {
        let nest = self.nest().filter(|_| self.sink == Sink::Table);
        let Some((nest, pieces)) =
            nest.and_then(|nest| Some((nest, nest.windows.as_ref()?.pieces(index)?)))
        else {
            return false;
        };

        let rule = &self.model.moves[index];
        let first = self.out.lines.len();
        let depth = self.out.depth;
        let mut pieces = pieces
            .iter()
            .filter(|piece| !matches!(piece.arrival, PieceTarget::Never));
        let is_printed = pieces.all(|piece| {
            let printed = self.piece(nest, rule, piece);
            self.out.close_to(depth);
            printed.is_some()
        });
        if !is_printed {
            self.out.lines.truncate(first);
        }
        is_printed
    }

    fn window_formulas<'p>(&'p self, nest: &'p Nest) -> Formulas<'p, 'a> {
        let mut formulas = Formulas::new(self, &nest.symbols, Int::I64, true);
        let ends = nest.windows.iter().flat_map(|windows| windows.ends);
        formulas
            .given
            .extend(ends.zip(["first", "last"].map(|name| Code::atom(self.name(name)))));
        formulas
    }

    /// Narrows the loop to the values `first..=last` that have the move, and then adds their best.
    fn piece(&mut self, nest: &Nest, rule: &Move, piece: &Piece) -> Option<()> {
        let ends = ["first", "last"].map(|name| self.name(name));
        let mut is_bound = [false; 2];
        let is_cut = |op: &&Op| matches!(op, Op::Cut(..));
        let ops: Vec<&Op> = piece
            .ops
            .iter()
            .filter(|op| is_cut(op) || matches!(op, Op::Keep(_)))
            .collect();

        for ops in ops.chunk_by(|a, b| is_cut(a) && is_cut(b)) {
            if let Op::Keep(cond) = ops[0] {
                let cond = self.window_formulas(nest).cond(cond)?;
                self.out.open(format!("if {cond}"));
                continue;
            }
            for &op in ops {
                let Op::Cut(bound, is_above) = op else {
                    continue;
                };
                let side = usize::from(*is_above);
                let formulas = self.window_formulas(nest);
                let mut values = vec![formulas.sum(bound)?];
                values.extend(is_bound[side].then(|| Code::atom(&ends[side])));
                let value = formulas.extreme(values, if *is_above { "min" } else { "max" })?;

                let mut needed = nest.windows.iter().flat_map(|it| it.ends).zip(is_bound);
                needed
                    .all(|(sym, is_bound)| {
                        is_bound
                            || !bound
                                .syms()
                                .any(|it| nest.symbols.uses(it, &|it| it == sym))
                    })
                    .then_some(())?;
                self.out.line(format!("let {}: i64 = {value};", ends[side]));
                is_bound[side] = true;
            }
            if is_bound == [true; 2] {
                self.out.open(format!("if {} <= {}", ends[0], ends[1]));
            }
        }
        (is_bound == [true; 2]).then_some(())?;

        let worth = match &piece.arrival {
            PieceTarget::Never => return Some(()),
            PieceTarget::End(value, gain) => {
                let value = self.window_ending(nest, value)?;
                let gain = self.window_gain(&self.score_formulas(nest), gain)?;
                let worth = self.plus(gain, value);
                self.stated(worth)
            }
            PieceTarget::TargetLine(line) => return self.slide(nest, rule, line),
        };
        self.offer(rule, &worth);
        Some(())
    }

    fn score_formulas<'p>(&'p self, nest: &'p Nest) -> Formulas<'p, 'a> {
        let mut formulas = self.window_formulas(nest);
        formulas.is_exact = true;
        formulas
    }

    /// A gain for the mover, if it is not zero.
    fn window_gain(&self, formulas: &Formulas<'_, '_>, gain: &[Affine; 2]) -> Option<Option<Code>> {
        let [mover, opponent] = gain.each_ref().map(|part| formulas.sum(part));
        Some(match self.model.goal.ending {
            _ if *gain == <[Affine; 2]>::default() => None,
            Ending::Pair => Some(Code::tuple(vec![mover?, opponent?])),
            _ => Some(mover?),
        })
    }

    fn window_ending(&mut self, nest: &Nest, value: &[Affine; 2]) -> Option<Code> {
        let start = self.ending(None);
        match self.model.goal.ending {
            Ending::Outcome => Some(self.outcome(value[0].as_constant()?)),
            _ => Some(self.plus(self.window_gain(&self.score_formulas(nest), value)?, start)),
        }
    }

    fn plus(&self, gain: Option<Code>, value: Code) -> Code {
        self.worth(gain.as_ref(), value, false)
    }

    /// Turns a common score into the mover's view, in which the analysis has its gains, or back.
    fn stated(&self, value: Code) -> Code {
        match (self.model.minimises(), self.mover_minimises()) {
            (Some([true]), _) => value.prefix("-"),
            (Some([_, _]), Some(minimises)) => {
                Code::atom(format!("(if {minimises} {{ -1 }} else {{ 1 }})")).op("*", &value)
            }
            _ => value,
        }
    }

    /// Adds the best of the targets `first..=last` on `line`.
    fn slide(&mut self, nest: &Nest, rule: &Move, line: &TargetLine) -> Option<()> {
        let at = Code::atom(self.name("at"));
        let [first, last] = nest.windows.as_ref()?.ends.map(Affine::of);
        let ends = if line.sign < 0 {
            [last, first]
        } else {
            [first, last]
        };
        let formulas = self.window_formulas(nest);
        let [from, to] = ends.map(|end| formulas.sum(&line.offset.plus(line.sign, &end)));
        let key: Vec<Code> = line_key(line)
            .into_iter()
            .map(|it| formulas.sum(&it))
            .collect::<Option<_>>()?;
        let gain = self.window_gain(&self.score_formulas(nest), &line.gain)?;

        let name = Code::atom(self.name("worth"));
        self.out.open(format!("let {name} = |{at}: i64|"));
        let worth = self.worth_at(nest, line, &at)?;
        self.out.line(worth);
        self.out.close(";");

        let lines = Code::atom(self.window_name(line));
        let window = key.iter().fold(lines, |lines, part| lines.call("on", part));
        let arguments = format!("{}, {}, {name}", from?, to?);
        if is_moving(line) && self.model.goal.ending == Ending::Fixed {
            self.out.line(format!(
                "{}.cover({arguments}, &mut {});",
                window,
                self.name("seen")
            ));
            self.out.remark(&rule.label());
            return Some(());
        }
        let best = if is_moving(line) {
            window.call("best", arguments)
        } else {
            Code::atom(format!("{name}(0)"))
        };
        let worth = self.stated(self.plus(gain, best));
        self.offer(rule, &worth);
        Some(())
    }

    /// What the move to the place `at` on `line` yields, but for the gain that all its moves share.
    fn worth_at(&mut self, nest: &Nest, line: &TargetLine, at: &Code) -> Option<Code> {
        let along = Affine::of(line.variable);
        let point: Vec<Affine> = line
            .origin
            .iter()
            .zip(&line.direction)
            .map(|(start, &step)| start.plus(step, &along))
            .collect();
        let mut formulas = self.score_formulas(nest);
        formulas.given.insert(line.variable, at.clone());

        let part = |(variable, form): (&crate::check::model::Variable, &Vec<i128>)| {
            let value = Affine::combine(form, &point);
            Some(match variable.shape {
                Shape::Int(Int::USIZE) => formulas.index(&value)?,
                Shape::Int(int) => formulas.sum(&value)?.cast(int),
                _ => formulas.sum(&value)?.op("==", &Code::number(1)),
            })
        };
        let position: Vec<Code> = self
            .model
            .variables
            .iter()
            .zip(&nest.order.inverse)
            .map(part)
            .collect::<Option<_>>()?;
        let rest = self.window_gain(&formulas, &line.rest)?;

        let next = self.earlier_cell(&position);
        Some(self.worth(rest.as_ref(), self.stated(next), !line.again))
    }
}

fn is_moving(line: &TargetLine) -> bool {
    line.direction.iter().any(|&step| step != 0)
}

/// What tells one line of this direction from another, in steps of one.
fn line_key(line: &TargetLine) -> Vec<Affine> {
    let parts = line
        .origin
        .iter()
        .filter(|part| part.as_constant().is_none());
    parts.map(|part| part.part(|_| true).reduced()).collect()
}
