//! Keeps the best of an interval of targets up to date as it moves, in place of a loop over it.
//!
//! ```text
//! for k in 1..=m {                          let (first, last) = (1, min(m, n));
//!     if k <= n {                     =>    best.add(n + window.best(n - last..=n - first, |to| -to - dp[to]));
//!         best.add(k - dp[n - k]);
//! ```
//!
//! An interval that reaches the edge of the table never loses a cell, so its window is one value: a
//! running best, or under `outcome` a flag, for each line. Under `grundy` a window is a set of nimbers.
//! Where one of its checks fails, the loop runs as written.

use super::context::{Context, Explanation};
use crate::analyze::affine::{Affine, Cond, Sym};
use crate::analyze::filter::filter;
use crate::analyze::order::Basis;
use crate::analyze::symbols::{Formula, Symbols};
use crate::analyze::windows::{Op, Piece, PieceTarget, TargetLine, windows};
use crate::goals::Goal;
use crate::program::{Block, Call, Expr, Line, Note, Program, Reduce, Stmt, Window};

/// Past the end of any loop.
const ENDLESS: i128 = 1 << 70;

pub(super) const EXPLANATION: Explanation = Explanation {
    title: "Slide a window",
    text: "{effect}. Neighbouring positions share most of those targets, so only the ones that leave or enter need a \
           look.",
};

pub(super) fn rewrite(program: &mut Program, context: &Context<'_>) -> Option<()> {
    let model = context.model;
    let Program { fill, notes, .. } = program;
    let fill = fill.as_mut().filter(|fill| fill.passes.is_none())?;
    let found = windows(model, &mut fill.geometry.reading, &fill.table.order);

    for (rule, pieces) in found.moves {
        let name = model.moves[rule].label();
        let pieces = match pieces {
            Ok(pieces) => pieces,
            Err(why) => {
                // No spelling makes bits or divisors an interval, and a heap has a window of its own.
                let mut qualifiers = 0..model.moves[rule].qualifiers.len();
                let has_filter = qualifiers.any(|at| filter(&model.moves[rule], at).is_some());
                if !has_filter && fill.geometry.masks.is_empty() && !context.has_heap {
                    notes.push(Note::Blocked(
                        rule,
                        format!("no sliding window for `{name}`, because {why}"),
                    ));
                }
                continue;
            }
        };

        let mut writer = Writer {
            symbols: &mut fill.geometry.reading.symbols,
            lines: &mut fill.table.lines,
            ends: found.ends,
            order: &fill.table.order,
            rule,
        };
        let shortcut: Block = pieces
            .into_iter()
            .map(|piece| writer.piece(piece))
            .collect();
        for stmt in fill.cell()? {
            if let Stmt::Rule(index, body) = stmt
                && *index == rule
            {
                *body = vec![Stmt::Attempt(shortcut.clone(), std::mem::take(body))];
            }
        }

        fill.table.intervals.push(rule);

        let time = match model.goal {
            Goal::Grundy => {
                "amortised logarithmic time per position, by a tree if the interval jumps"
            }
            _ => "amortised constant time per position, while its ends move one way",
        };
        let summary = model.goal.summary;
        let effect = format!(
            "the targets of `{name}` are an interval, whose {summary} is kept up in {time}"
        );
        notes.push(Note::Applied("sliding window", effect));
    }

    if !fill.table.lines.is_empty() {
        fill.body.insert(0, Stmt::Call(Call::PrepareWindows));
    }
    Some(())
}

struct Writer<'a> {
    symbols: &'a mut Symbols,
    lines: &'a mut Vec<Line>,
    /// The least and the greatest value that are left of the loop.
    ends: [Sym; 2],
    order: &'a Basis,
    rule: usize,
}

/// An `if` around all that follows it, once [`nested`] has put that inside.
fn guard(cond: Cond) -> Stmt {
    Stmt::If(Expr::Holds(cond), Vec::new(), Vec::new())
}

fn nested(steps: Block) -> Block {
    steps
        .into_iter()
        .rfold(Vec::new(), |rest, step| match step {
            Stmt::If(cond, _, no) => vec![Stmt::If(cond, rest, no)],
            step => [vec![step], rest].concat(),
        })
}

impl Writer<'_> {
    /// Narrows the loop to the values that have this piece's moves, and then takes those.
    fn piece(&mut self, Piece { ops, arrival }: Piece) -> Stmt {
        let [first, last] = self.ends.map(Affine::of);
        let mut is_bound = [false; 2];
        let mut steps = Vec::new();
        for (index, op) in ops.iter().enumerate() {
            let stmt = match op.clone() {
                Op::Cut(bound, above) => {
                    steps.extend(self.open_ends(&[&bound], &mut is_bound));
                    let side = usize::from(above);
                    let bound = match (std::mem::replace(&mut is_bound[side], true), above) {
                        (false, _) => bound,
                        (true, true) => self.symbols.formula(Formula::Min(last.clone(), bound)),
                        (true, false) => self.symbols.formula(Formula::Max(first.clone(), bound)),
                    };
                    steps.push(self.set_end(side, bound));
                    // The ends are compared once after each run of cuts.
                    if matches!(ops.get(index + 1), Some(Op::Cut(..))) {
                        continue;
                    }
                    steps.extend(self.open_ends(&[&first, &last], &mut is_bound));
                    guard(Cond::at_most(&first, &last))
                }
                Op::Keep(cond) => guard(cond),
                Op::Check(cond) => {
                    steps.extend(self.open_ends(&cond.rows(), &mut is_bound));
                    Stmt::Check(cond)
                }
                Op::Eval(sym, path) => {
                    Stmt::Let(sym, format!("computed{}", sym.0), Expr::Run(sym, path))
                }
            };
            steps.push(stmt);
        }
        steps.extend(self.open_ends(&[&first, &last], &mut is_bound));
        let is_rough = |op: &Op| matches!(op, Op::Cut(bound, _) if !self.is_smooth(bound));
        steps.extend(self.arrival(arrival, ops.iter().any(is_rough)));
        Stmt::block(nested(steps))
    }

    /// Gives each end that `values` mention, and that nothing has cut, a value past any loop's.
    fn open_ends(&self, values: &[&Affine], is_bound: &mut [bool; 2]) -> Block {
        let mut block = Vec::new();
        for (side, end) in [-ENDLESS, ENDLESS].into_iter().enumerate() {
            let mut syms = values.iter().flat_map(|value| value.syms());
            if !is_bound[side]
                && syms.any(|sym| self.symbols.uses(sym, &|it| it == self.ends[side]))
            {
                is_bound[side] = true;
                block.push(self.set_end(side, Affine::constant(end)));
            }
        }
        block
    }

    fn set_end(&self, side: usize, value: Affine) -> Stmt {
        Stmt::Let(
            self.ends[side],
            ["first", "last"][side].to_owned(),
            Expr::Number(value),
        )
    }

    /// Whether `value` changes by little from each position to the next.
    fn is_smooth(&self, value: &Affine) -> bool {
        value.syms().all(|sym| match self.symbols.formula_of(sym) {
            Some(Formula::Min(a, b) | Formula::Max(a, b)) => self.is_smooth(a) && self.is_smooth(b),
            Some(Formula::Quotient(of, _)) => self.is_smooth(of),
            _ => self.symbols.is_state(sym) || self.symbols[sym].deps.is_empty(),
        })
    }

    /// Whether each position is on the line of its own targets, so that the fill goes along that line once.
    fn is_ray(&self, line: &TargetLine) -> bool {
        let point = self.order.point(&self.symbols.state());
        let along = &point[line.pivot] * line.direction[line.pivot];
        let parts = point.iter().zip(&line.direction).zip(&line.origin);
        let mut gaps = parts.map(|((own, &step), origin)| &own.plus(-step, &along) - origin);
        gaps.all(|gap| self.symbols.deps(&gap).is_empty())
    }

    fn arrival(&mut self, arrival: PieceTarget, has_rough_ends: bool) -> Block {
        match arrival {
            PieceTarget::Never => Vec::new(),
            PieceTarget::End(value, gain) => vec![Stmt::Reduce(Reduce::End { value, gain })],
            PieceTarget::Fixed { point, again, gain } => {
                vec![Stmt::Reduce(Reduce::To { point, again, gain })]
            }
            PieceTarget::TargetLine(line) => {
                vec![Stmt::Window(Box::new(self.window(*line, has_rough_ends)))]
            }
        }
    }

    fn window(&mut self, line: TargetLine, has_rough_ends: bool) -> Window {
        let may_jump = has_rough_ends || !self.is_smooth(&line.offset) || !self.is_ray(&line);
        let tests = line.at_target.into_iter().filter_map(|op| match op {
            Op::Keep(cond) => Some(guard(cond)),
            Op::Check(cond) => Some(Stmt::Check(cond)),
            Op::Eval(..) | Op::Cut(..) => None,
        });
        let reduce = Reduce::To {
            point: line.point,
            again: line.again,
            gain: line.rest,
        };
        let body = nested(tests.chain([Stmt::Reduce(reduce)]).collect());

        let mut span = self
            .ends
            .map(|end| line.offset.plus(line.sign, &Affine::of(end)));
        if line.sign < 0 {
            span.reverse();
        }
        self.lines.push(Line {
            rule: self.rule,
            direction: line.direction,
            pivot: line.pivot,
            live: line.live,
        });
        Window {
            line: self.lines.len() - 1,
            origin: line.origin,
            span,
            place: line.variable,
            body,
            gain: line.gain,
            counts: line.counts,
            may_jump,
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::tests::steps::{changes, keeps};

    #[test]
    fn an_interval_of_heaps_is_a_window() {
        let rules = "struct G(m: usize); state: n; moves: for k in 1..=m => try n - k; gain: k;";
        changes(
            "slide_windows",
            rules,
            &[],
            &["windows.prepare(", "windows.best((0, [0i128])"],
        );
    }

    #[test]
    fn a_rook_has_a_set_for_each_line() {
        let rules = "state: (a, b); moves: for k in 1..=a => (a - k, b), for k in 1..=b => (a, b - k); goal: grundy;";
        changes(
            "slide_windows",
            rules,
            &["best.finish()"],
            &["windows.cover((1, ", "windows.mex("],
        );
    }

    #[test]
    fn a_gain_that_mixes_both_positions_stays() {
        keeps(
            "slide_windows",
            "state: n; moves: for k in 1..=n => n - k; gain: k * k;",
        );
    }

    #[test]
    fn a_loop_of_two_turns_stays() {
        keeps(
            "slide_windows",
            "state: (n, last); moves: for k in last..=last + 1 if 0 < k && k <= n => (n - k, k); gain: k;",
        );
    }
}
