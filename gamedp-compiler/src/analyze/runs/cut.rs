//! Cutting a loop into pieces, each with linear bounds and no choice in its target.

use super::{Arrival, Op, Piece};
use crate::analyze::affine::{Affine, Cond, Sym};
use crate::analyze::order::Basis;
use crate::analyze::prove::{Fuel, Prover, Types};
use crate::analyze::symbols::{Def, Formula, Symbols};
use crate::analyze::trace::{Event, Loop, To, Trace, knowledge, unwrapped};
use crate::check::mentions::{bound_by, mentions};
use crate::check::model::Move;
use crate::show::show;

/// The most windows of a game, which the runtime fixes, and the most pieces that are tried for one move.
const MOST_LINES: usize = 16;
const MOST_PIECES: usize = 48;

#[derive(Clone)]
enum Item {
    Eval(Sym, Cond),
    Fact(Cond),
    Guard(Cond),
    Check(Cond),
    /// Generated code does this, and the analysis learns nothing from it.
    Op(Op),
}

/// A piece that is being cut.
#[derive(Clone)]
struct Partial {
    /// What is left to do, last first.
    items: Vec<Item>,
    known: Vec<Cond>,
    ops: Vec<Op>,
    to: To,
    gain: [Affine; 2],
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

fn unread(text: &str) -> String {
    format!(
        "`{text}` is not arithmetic on the state and the inputs; compute it in a `let` outside the move, or into a \
         `Vec` above `state`"
    )
}

impl Cutter<'_> {
    fn prover(&self) -> Prover<'_> {
        Prover {
            symbols: self.symbols,
            fuel: self.fuel,
            types: Types::Limits,
        }
    }

    pub(super) fn varies(&self, value: &Affine) -> bool {
        self.symbols.deps(value).contains(&self.variable)
    }

    fn changes(&self, cond: &Cond) -> bool {
        cond.rows().into_iter().any(|row| self.varies(row))
    }

    pub(super) fn trace(&mut self, ranges: &[Cond], trace: &Trace) -> Result<(), String> {
        let [(_, found)] = trace.loops()[..] else {
            return Err(
                "it has several loops; a move for each value of the outer one would do".to_owned(),
            );
        };
        self.variable = found.sym;
        self.nameable(trace)?;
        let (mut items, mut last) = (Vec::new(), Vec::new());
        let unwrapped = unwrapped(&trace.events[..trace.move_start]);
        for (at, event) in trace.events.iter().enumerate().skip(trace.move_start) {
            match event {
                Event::Loop(found) => {
                    items.push(Item::Guard(found.bounds.clone()));
                    items.extend(
                        self.reach(found, &trace.events[at + 1..])
                            .into_iter()
                            .map(Item::Op),
                    );
                }
                Event::Eval(sym, cond) => items.push(Item::Eval(*sym, cond.clone())),
                Event::Fact(cond) => items.push(Item::Fact(cond.clone())),
                Event::Guard(cond)
                | Event::While {
                    cond,
                    monotone: true,
                } => items.push(Item::Guard(cond.clone())),
                Event::While { .. } => {
                    return Err(
                        "its `while` is not a linear bound on the loop, as `k <= n` is".to_owned(),
                    );
                }
                // As in a clamped loop, the top of a 64-bit type does not matter to a move that cannot exist.
                Event::Limit {
                    cond, wide: true, ..
                } if self.changes(cond) => last.push(Item::Check(cond.clone())),
                Event::Require(cond) | Event::Limit { cond, .. } => {
                    items.push(Item::Check(cond.clone()))
                }
                Event::Bind {
                    binding,
                    read: false,
                    ..
                } => return Err(unread(&show(&binding.value))),
                Event::Bind { .. } | Event::Fits { .. } => {}
            }
        }
        let items = items.into_iter().chain(last).rev().collect();
        let known = [ranges, &knowledge(&trace.events[..trace.move_start], false)].concat();
        // What is known rests on the casts before the move, so it cannot stand in for their test.
        let ops = if unwrapped == Cond::TRUE {
            Vec::new()
        } else {
            vec![Op::Check(unwrapped)]
        };
        self.cut(Partial {
            items,
            known,
            ops,
            to: trace.to.clone(),
            gain: trace.gain.clone(),
        })
    }

    /// Refuses code that cannot run once, ahead of the move's own names.
    fn nameable(&self, trace: &Trace) -> Result<(), String> {
        let inner = bound_by(&self.rule.qualifiers);
        let (mut computed, mut values) = (vec![self.variable], trace.to.positions().concat());
        values.extend(
            unwrapped(&trace.events[..trace.move_start])
                .rows()
                .into_iter()
                .cloned(),
        );
        for event in &trace.events[trace.move_start..] {
            values.extend(
                event
                    .knowledge(true)
                    .into_iter()
                    .flat_map(Cond::rows)
                    .cloned(),
            );
            let Event::Eval(sym, path) = event else {
                continue;
            };
            let movable = matches!(&self.symbols[*sym].def, Def::Code { expr, .. } if !mentions(expr).iter().any(|name| inner.contains(name)));
            if !movable || trace.shadows || self.varies(&Affine::of(*sym)) || self.changes(path) {
                return Err(unread(&self.symbols[*sym].text));
            }
            values.extend(path.rows().into_iter().cloned());
            computed.push(*sym);
        }
        if let To::End(value) = &trace.to {
            values.extend(value.iter().cloned());
        }
        let foreign = |sym: Sym| match &self.symbols[sym].def {
            _ if computed.contains(&sym) => false,
            Def::State(_) | Def::Formula(_) => false,
            Def::Code { calls, .. } => {
                trace.shadows || (*calls && self.symbols[sym].alias.is_none())
            }
            Def::Name(_) => trace.shadows || self.varies(&Affine::of(sym)),
            Def::Extreme(..) | Def::Hidden => true,
        };
        let mut syms = values.iter().chain(&trace.gain).flat_map(Affine::syms);
        let found = syms.find(|&sym| self.symbols.uses(sym, &foreign));
        found.map_or(Ok(()), |sym| {
            Err(unread(
                &self.symbols.culprit(&Affine::of(sym)).unwrap_or_default(),
            ))
        })
    }

    /// How far the loop runs: a `while` right after it lets it take one value too many, and no more.
    fn reach(&mut self, found: &Loop, after: &[Event]) -> Vec<Op> {
        let mut ops = Vec::new();
        let next = after.iter().find(|event| {
            matches!(
                event,
                Event::Guard(_) | Event::While { .. } | Event::Eval(..)
            )
        });
        if let Some(Event::While {
            cond,
            monotone: true,
        }) = next
        {
            for row in cond
                .rows()
                .into_iter()
                .filter(|row| row.factor(found.sym) != 0)
            {
                let (bound, above) = self.bound(row);
                let start = Affine::of(self.ends[usize::from(!above)]);
                let formula = if above {
                    Formula::Max(start, bound + 1)
                } else {
                    Formula::Min(start, bound + -1)
                };
                ops.push(Op::Cut(self.symbols.formula(formula), above));
            }
        }
        if found.open {
            ops.push(Op::Check(Cond::holds(
                -&Affine::of(self.ends[1]) + self.symbols.largest(found.sym),
            )));
        }
        ops
    }

    /// The bound that a constraint puts on the loop, and whether it is from above.
    fn bound(&mut self, row: &Affine) -> (Affine, bool) {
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

    fn cut(&mut self, mut partial: Partial) -> Result<(), String> {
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
                    partial.ops.push(Op::Eval(sym, cond));
                    continue;
                }
                Item::Op(op) => {
                    partial.ops.push(op);
                    continue;
                }
            };
            let item = if checks { Item::Check } else { Item::Guard };
            if let Cond::All(parts) = cond {
                partial.items.extend(parts.into_iter().rev().map(item));
                continue;
            }
            // The type of the loop's variable is no reason to drop a bound on it: generated code starts with none.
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
            if !checks && self.prover().implies(&partial.known, &cond.not()) {
                self.never(partial.ops);
                return Ok(());
            }
            if let Some(sym) = cond.rows().into_iter().find_map(|row| self.choice(row)) {
                partial.items.push(item(cond));
                return self.choose(&partial, sym);
            }
            // Pieces may overlap, because a move that counts twice changes no maximum and no mex.
            if let (Cond::Any(parts), false, true) = (&cond, checks, self.changes(&cond)) {
                return parts.iter().try_for_each(|part| {
                    let mut branch = partial.clone();
                    branch.items.push(Item::Guard(part.clone()));
                    self.cut(branch)
                });
            }
            let op = self.op(&cond, checks)?;
            partial.ops.push(op);
            partial.known.push(cond);
        }
        let results: Vec<Affine> = partial.results().map(|value| value.clone()).collect();
        if let Some(sym) = results.iter().find_map(|value| self.choice(value)) {
            return self.choose(&partial, sym);
        }
        let arrival = self.arrival(&partial.to, partial.gain)?;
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
    fn op(&mut self, cond: &Cond, checks: bool) -> Result<Op, String> {
        let variable = self.variable;
        if let Some(row) = cond
            .rows()
            .into_iter()
            .find(|row| !row.is_tame() || self.varies(&row.without(variable)))
        {
            return Err(self.not_linear(
                row,
                if checks {
                    "a check for overflow or for an edge"
                } else {
                    "a guard"
                },
            ));
        }
        Ok(match cond {
            _ if checks => Op::Check(cond.map(&mut |row| {
                let worst = self.ends[usize::from(row.factor(variable) < 0)];
                Cond::holds(row.replace(variable, &Affine::of(worst)))
            })),
            Cond::Holds(row) if self.varies(row) => {
                let (bound, above) = self.bound(row);
                Op::Cut(bound, above)
            }
            _ => Op::Keep(cond.clone()),
        })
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
                arrival: Arrival::Never,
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
            "{what} {cause}; with only sums and constant multiples of `{name}`, the moves would be an interval"
        )
    }
}
