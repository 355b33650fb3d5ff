//! The passes over a row as statements: a loop over its cells for each group of moves, and then one that stores them.

use super::known::{Known, guarded};
use super::region::Region;
use super::turns::prepare;
use super::ways::Nest;
use crate::analyze::affine::{Affine, Cond, Sym};
use crate::analyze::symbols::Symbols;
use crate::check::model::Model;
use crate::goals::Ending;
use crate::program::passes::{Passes, Source, Step, Way};
use crate::program::{Block, Expr, Fill, Reduce, RowStmt, Running, Stmt, Window};
use std::cell::{Cell, RefCell};

struct Row<'r> {
    nest: Nest<'r>,
    fill: &'r Fill,
    region: &'r Region,
    passes: &'r Passes,
    /// What holds at every cell.
    anywhere: Known<'r>,
    /// The symbol for the place in a window.
    at: Sym,
    /// How many running bests there are. Those of the lines come first.
    count: Cell<usize>,
    /// What the next loop over the cells needs before it, and at the start of each cell.
    pending: RefCell<[Block; 2]>,
}

/// `None` if `fill` has no passes, or if a listing cannot name all that they need.
pub(super) fn written_out(
    model: &Model,
    rules: &Block,
    fill: &Fill,
    region: &Region,
    symbols: &mut Symbols,
) -> Option<Block> {
    let (mut passes, at) = (fill.passes.clone()?, symbols.hidden());
    prepare(&mut passes, region, symbols, at, fill.point().last()?);
    let row = Row {
        nest: Nest { model, rules },
        fill,
        region,
        passes: &passes,
        anywhere: Known::at_cell(region, symbols),
        at,
        count: Cell::new(passes.lines.len()),
        pending: RefCell::default(),
    };
    row.statements()
}

fn joining(running: &Running, moves: Block) -> Block {
    Vec::from_iter((!moves.is_empty()).then(|| Stmt::Row(RowStmt::Join(running.clone(), moves))))
}

fn of_rule(rule: Option<usize>, body: Block) -> Block {
    match rule {
        Some(rule) if !body.is_empty() => vec![Stmt::Rule(rule, body)],
        _ => body,
    }
}

fn ending(value: &[Affine; 2]) -> Stmt {
    Stmt::Reduce(Reduce::End {
        value: value.clone(),
        gain: Default::default(),
    })
}

fn unchecked_steps(way: &Way) -> Vec<&Step> {
    way.steps.iter().filter(|it| !it.is_check()).collect()
}

impl Row<'_> {
    fn statements(&self) -> Option<Block> {
        let (passes, known) = (self.passes, &self.anywhere);
        let mut row = Block::new();
        for (index, line) in passes.lines.iter().enumerate() {
            let newest = self.ways(&[&line.newest], known)?;
            row.extend(self.over_cells(joining(&self.line(index), newest)));
        }

        // A move within the row has to wait for the cells before it.
        let is_apart = |way: &&Way| way.leaves_row || !matches!(way.source, Source::Cells { .. });
        let mut loops = Block::new();
        for pass in &passes.passes {
            let group: Vec<&Way> = pass.iter().filter(is_apart).collect();
            if !group.is_empty() {
                loops.extend(self.over_cells(self.ways(&group, known)?));
            }
        }

        let near = passes.passes.iter().flatten().filter(|way| !is_apart(way));
        let mut scan = Block::new();
        for way in near.chain(&passes.scan) {
            scan.extend(self.ways(&[way], known)?);
        }
        known.can_print(&passes.stuck.gain).then_some(())?;
        scan.push(Stmt::If(
            Expr::IsStuck,
            vec![ending(&passes.stuck.gain)],
            Vec::new(),
        ));

        let last = self.over_cells(vec![Stmt::Store(scan)]);
        match loops.is_empty() {
            true => row.extend(last),
            false => row.push(Stmt::Row(RowStmt::Gather([loops, last].concat()))),
        }
        Some(row)
    }

    /// The running best of the line with this index.
    fn line(&self, index: usize) -> Running {
        let line = &self.passes.lines[index];
        Running {
            number: index,
            rule: line.newest.rule,
            origin: Some(self.fill.origin(&line.direction)),
        }
    }

    /// `body` for each cell of the row.
    fn over_cells(&self, body: Block) -> Block {
        let [mut before, first] = self.pending.take();
        if body.is_empty() {
            return body;
        }
        before.push(Stmt::For {
            axis: self.region.axes.len() - 1,
            shared: false,
            body: [first, body].concat(),
        });
        before
    }

    /// The moves of `ways`, inside the loops and the guards that they share.
    fn ways(&self, ways: &[&Way], known: &Known<'_>) -> Option<Block> {
        let steps: Vec<Vec<&Step>> = ways.iter().map(|way| unchecked_steps(way)).collect();
        let is_shared = |&at: &usize| steps.iter().all(|own| own.get(at) == Some(&steps[0][at]));
        let mut shared = (0..steps[0].len()).take_while(is_shared).count();
        // A loop is shared only with both its ends.
        if let Some(at) = (shared.saturating_sub(2)..shared)
            .find(|&at| ways.len() > 1 && matches!(steps[0][at], Step::Loop(_)))
        {
            shared = at;
        }

        let each = |known: &Known<'_>| {
            let mut all = Block::new();
            for (way, own) in ways.iter().zip(&steps) {
                let moved = self
                    .nest
                    .around(way, &own[shared..], known.clone(), &|it| {
                        self.moved(way, it)
                    })?;
                all.extend(of_rule(way.rule.filter(|_| ways.len() > 1), moved));
            }
            Some(all)
        };
        let all = self
            .nest
            .around(ways[0], &steps[0][..shared], known.clone(), &each)?;
        Some(of_rule(ways[0].rule.filter(|_| ways.len() == 1), all))
    }

    /// The move of `way`, past its steps.
    fn moved(&self, way: &Way, known: &Known<'_>) -> Option<Block> {
        let result = Way {
            steps: Vec::new(),
            ..way.clone()
        };
        (known.can_print(result.formulas()) && !self.has_two_outcomes(way)).then_some(())?;

        let (order, gain) = (&self.fill.table.order, way.gain.clone());

        Some(vec![match way.source {
            // A position with no move has the mex of none.
            Source::End if self.nest.model.goal.ending == Ending::Fixed => {
                return Some(Block::new());
            }
            Source::End => ending(&gain),
            Source::Cells { ref parts, again } => match &parts[..] {
                [only] => Stmt::Reduce(Reduce::To {
                    point: order.point(only),
                    again,
                    gain,
                }),
                [] => return None,
                parts => Stmt::Row(RowStmt::Split {
                    points: parts.iter().map(|part| order.point(part)).collect(),
                    again,
                    gain,
                }),
            },
            Source::Local { back, again } => Stmt::Reduce(Reduce::To {
                point: self.fill.point_back(back),
                again,
                gain,
            }),
            Source::Line(index) => Stmt::Row(RowStmt::Take(self.line(index), gain)),
            Source::Carried {
                ref newest,
                ref older,
            } => return self.carry(newest, older, gain),
            Source::Window {
                ref turn,
                ref width,
            } => Stmt::Window(Box::new(self.window(turn, width, gain)?)),
        }])
    }

    /// The outcome of an ending is a gain, which stays outside a running best if all its moves share it. A listing has no sum of
    /// that and another inside.
    fn has_two_outcomes(&self, way: &Way) -> bool {
        let has_gain = |way: &Way| way.gain[0] != Affine::default();
        let inner = match way.source {
            Source::Line(index) => vec![&self.passes.lines[index].newest],
            _ => way.source.ways(),
        };
        let has_any =
            |inner: &Way| has_gain(inner) || inner.source.ways().into_iter().any(has_gain);
        !self.nest.model.goal.scores() && has_gain(way) && inner.into_iter().any(has_any)
    }

    /// The best of the moves so far along the row, after this `gain`. It takes in the `newest` at each cell, and the `older` at the first.
    fn carry(&self, newest: &[Way], older: &Way, gain: [Affine; 2]) -> Option<Block> {
        let running = Running {
            number: self.count.replace(self.count.get() + 1),
            rule: older.rule,
            origin: None,
        };
        let (is_first, mut at_first) = (self.region.starts_row(), self.anywhere.clone());
        at_first.conds.push(is_first.clone());

        let mut moves = guarded(is_first, self.ways(&[older], &at_first)?);
        for way in newest {
            moves.extend(self.ways(&[way], &self.anywhere)?);
        }
        if moves.is_empty() {
            return Some(moves);
        }
        let [before, first] = &mut *self.pending.borrow_mut();
        before.push(Stmt::Row(RowStmt::Restart(running.clone())));
        first.extend(joining(&running, moves));
        Some(vec![Stmt::Row(RowStmt::Take(running, gain))])
    }

    /// The moves `turn` of this cell and the next, `width` in all.
    fn window(&self, turn: &Way, width: &Affine, gain: [Affine; 2]) -> Option<Window> {
        let mut inner = self.anywhere.clone();
        inner.named.push(self.at);
        let mut origin = self.fill.point();
        let first = origin.pop()?;
        Some(Window {
            line: 0,
            origin,
            span: [first.clone(), &first + width + -1],
            place: self.at,
            body: self
                .nest
                .around(turn, &unchecked_steps(turn), inner, &|it| {
                    self.moved(turn, it)
                })?,
            gain,
            counts: Cond::TRUE,
            may_jump: false,
        })
    }
}
