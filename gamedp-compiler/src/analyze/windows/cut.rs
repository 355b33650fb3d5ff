//! Cutting a loop into pieces, each with linear bounds and no choice in its target.

use super::piece::{Op, Piece, PieceTarget};
use crate::analyze::affine::{Affine, Cond, Sym};
use crate::analyze::order::Basis;
use crate::analyze::prove::{Fuel, Prover, Types};
use crate::analyze::symbols::{Formula, Symbols};
use crate::analyze::trace::To;
use crate::check::model::Move;

/// The most windows of a game. Each is a copy of the move in the expansion.
const MOST_LINES: usize = 16;
/// The most pieces that are tried for one move. Each choice in it may double their number.
const MOST_PIECES: usize = 48;

/// One thing that a move does, in the order of the rules.
#[derive(Clone)]
pub(super) enum Item {
    Eval(Sym, Cond),
    Fact(Cond),
    Guard(Cond),
    Check(Cond),
    /// Generated code does this, and the analysis learns nothing from it.
    Op(Op),
}

/// A piece that is being cut.
#[derive(Clone)]
pub(super) struct Partial {
    /// What is left to do, last first.
    pub items: Vec<Item>,
    pub known: Vec<Cond>,
    pub ops: Vec<Op>,
    /// The guards and checks that are not linear in the loop's variable, and a guard after them.
    pub at_target: Vec<Op>,
    pub counts: Cond,
    pub to: To,
    pub gain: [Affine; 2],
}

pub(super) struct Cutter<'a> {
    pub symbols: &'a mut Symbols,
    pub rule: &'a Move,
    pub fuel: &'a Fuel,
    pub basis: &'a Basis,
    pub ends: [Sym; 2],
    pub variable: Sym,
    /// The windows of the game so far.
    pub lines: usize,
    pub tried: usize,
    pub pieces: Vec<Piece>,
}

impl Partial {
    fn results(&mut self) -> impl Iterator<Item = &mut Affine> {
        let parts: Vec<&mut Affine> = match &mut self.to {
            To::Next(position) | To::Again(position) => position.iter_mut().collect(),
            To::End(value) => value.iter_mut().collect(),
            To::Split(parts) => parts.iter_mut().flatten().collect(),
        };
        parts.into_iter().chain(&mut self.gain)
    }

    fn substitute(&mut self, symbols: &mut Symbols, sym: Sym, by: &Affine) {
        for item in &mut self.items {
            if let Item::Eval(_, cond) | Item::Fact(cond) | Item::Guard(cond) | Item::Check(cond) =
                item
            {
                *cond = cond.map(&mut |row| Cond::holds(symbols.substitute(row, sym, by)));
            }
        }
        self.results()
            .for_each(|value| *value = symbols.substitute(value, sym, by));
    }
}

fn has_check(ops: &[Op]) -> bool {
    ops.iter().any(|op| matches!(op, Op::Check(_)))
}

impl Cutter<'_> {
    fn prover(&self) -> Prover<'_> {
        Prover::new(self.symbols, self.fuel, Types::Limits)
    }

    pub(super) fn varies(&self, value: &Affine) -> bool {
        self.symbols.deps(value).contains(&self.variable)
    }

    pub(super) fn changes(&self, cond: &Cond) -> bool {
        cond.rows().into_iter().any(|row| self.varies(row))
    }

    /// The bound that a constraint puts on the loop, and whether it is from above.
    pub(super) fn bound(&mut self, row: &Affine) -> (Affine, bool) {
        let factor = row.factor(self.variable);
        let quotient = self
            .symbols
            .formula(Formula::Quotient(row.without(self.variable), factor.abs()));
        (&quotient * -factor.signum(), factor < 0)
    }

    /// A choice between two values that changes along the loop.
    fn choice(&self, value: &Affine) -> Option<Sym> {
        value
            .syms()
            .filter(|&sym| self.varies(&Affine::of(sym)))
            .find_map(|sym| {
                let formula = self.symbols.formula_of(sym)?;
                formula.cases().map(|_| sym).or_else(|| {
                    formula
                        .operands()
                        .into_iter()
                        .find_map(|operand| self.choice(operand))
                })
            })
    }

    /// Goes on separately for each side of the choice `sym`.
    fn choose(&mut self, partial: &Partial, sym: Sym) -> Result<(), String> {
        let Some((cond, a, b)) = self.symbols.formula_of(sym).and_then(Formula::cases) else {
            return Ok(());
        };
        for (cond, value) in [(cond.not(), b.clone()), (cond, a.clone())] {
            let mut branch = partial.clone();
            branch.substitute(self.symbols, sym, &value);
            branch.items.push(Item::Guard(cond));
            self.cut(branch)?;
        }
        Ok(())
    }

    pub(super) fn cut(&mut self, mut partial: Partial) -> Result<(), String> {
        self.tried += 1;
        if self.tried > MOST_PIECES {
            return Err("its loop falls into too many cases".to_owned());
        }

        while let Some(item) = partial.items.pop() {
            let (checks, cond) = match item {
                Item::Guard(cond) => (false, cond),
                Item::Check(cond) => (true, cond),
                Item::Fact(cond) => {
                    partial.known.push(cond);
                    continue;
                }
                Item::Eval(sym, cond) => {
                    self.push(&mut partial, Op::Eval(sym, cond))?;
                    continue;
                }
                Item::Op(op) => {
                    self.push(&mut partial, op)?;
                    continue;
                }
            };

            let item = if checks { Item::Check } else { Item::Guard };
            if let Cond::All(parts) = cond {
                partial.items.extend(parts.into_iter().rev().map(item));
                continue;
            }

            // The type of the loop's variable is no reason to drop a bound on it: generated code
            // starts with none.
            let prover = Prover {
                types: if checks {
                    Types::Limits
                } else {
                    Types::Nothing
                },
                ..self.prover()
            };

            if prover.implies(&partial.known, &cond) {
                continue;
            }

            let is_linear =
                |row: &Affine| row.is_small() && !self.varies(&row.without(self.variable));
            let is_linear = cond.rows().into_iter().all(is_linear);
            if !checks
                && !has_check(&partial.at_target)
                && self.prover().implies(&partial.known, &cond.not())
            {
                self.never(partial.ops);
                return Ok(());
            }

            if let Some(sym) = cond.rows().into_iter().find_map(|row| self.choice(row)) {
                partial.items.push(item(cond));
                return self.choose(&partial, sym);
            }

            if !is_linear {
                partial.at_target.push(if checks {
                    Op::Check(cond.clone())
                } else {
                    Op::Keep(cond.clone())
                });
                partial.known.push(cond);
                continue;
            }
            // Pieces may overlap, because a move that counts twice changes no maximum and no mex.
            if let (Cond::Any(parts), false, true) = (&cond, checks, self.changes(&cond)) {
                return parts.iter().try_for_each(|part| {
                    let mut branch = partial.clone();
                    branch.items.push(Item::Guard(part.clone()));
                    self.cut(branch)
                });
            }

            let op = self.op(&cond, checks);
            self.push(&mut partial, op)?;
            partial.known.push(cond);
        }

        let results: Vec<Affine> = partial.results().map(|value| value.clone()).collect();
        if let Some(sym) = results.iter().find_map(|value| self.choice(value)) {
            return self.choose(&partial, sym);
        }

        let arrival = self.arrival(&partial)?;
        self.pieces.push(Piece {
            ops: partial.ops,
            arrival,
        });
        if self.lines > MOST_LINES {
            Err(format!("a game has at most {MOST_LINES} windows"))
        } else {
            Ok(())
        }
    }

    /// What generated code does for a check, or for a guard with no choice left in it.
    fn op(&mut self, cond: &Cond, checks: bool) -> Op {
        let variable = self.variable;
        match cond {
            _ if checks => Op::Check(cond.map(&mut |row| {
                let worst = self.ends[usize::from(row.factor(variable) < 0)];
                Cond::holds(row.replace(variable, &Affine::of(worst)))
            })),
            Cond::Holds(row) if self.varies(row) => {
                let (bound, above) = self.bound(row);
                Op::Cut(bound, above)
            }
            _ => Op::Keep(cond.clone()),
        }
    }

    /// Adds `op`, which runs ahead of what the rules do at each target before it.
    fn push(&self, partial: &mut Partial, op: Op) -> Result<(), String> {
        // The user's code stays under its guards, and no check is lost for a value that is dropped later.
        let is_early = match &op {
            Op::Eval(..) => !partial.at_target.is_empty(),
            Op::Cut(..) | Op::Keep(_) => has_check(&partial.at_target),
            Op::Check(_) => false,
        };
        match op {
            op if !is_early => partial.ops.push(op),
            Op::Keep(cond) => partial.counts = Cond::all([partial.counts.clone(), cond]),
            _ => return Err(self.mixes(&partial.at_target)),
        }
        Ok(())
    }

    /// Why these guards and checks cannot go into a window.
    pub(super) fn mixes(&self, at_target: &[Op]) -> String {
        let (what, cond) = match at_target
            .iter()
            .find(|op| matches!(op, Op::Keep(_)))
            .or(at_target.first())
        {
            Some(Op::Keep(cond)) => ("a guard", cond),
            Some(Op::Check(cond)) => ("a check for overflow or for an edge", cond),
            _ => return String::new(),
        };
        let row = cond
            .rows()
            .into_iter()
            .find(|row| self.varies(&row.without(self.variable)));
        self.not_linear(row.unwrap_or(&Affine::default()), what)
    }

    /// Ends a piece that has no moves. Its checks stay, since no other piece may cover its values.
    fn never(&mut self, mut ops: Vec<Op>) {
        ops.truncate(
            ops.iter()
                .rposition(|op| matches!(op, Op::Check(_) | Op::Eval(..)))
                .map_or(0, |last| last + 1),
        );
        if !ops.is_empty() {
            self.pieces.push(Piece {
                ops,
                arrival: PieceTarget::Never,
            });
        }
    }

    pub(super) fn not_linear(&self, value: &Affine, what: &str) -> String {
        let name = &self.symbols[self.variable].text;
        let named = value
            .syms()
            .find(|&sym| sym != self.variable && self.varies(&Affine::of(sym)));
        let cause = match named
            .map(|sym| &self.symbols[sym].text)
            .filter(|text| !text.is_empty())
        {
            Some(text) => format!("depends on `{text}`"),
            None => format!("is not linear in `{name}`"),
        };
        format!(
            "{what} {cause}; with only sums and constant multiples of `{name}`, the moves would \
             be an interval"
        )
    }
}
