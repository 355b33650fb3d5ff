//! Whether the rules can run at every cell of a table, reached or not, without failing.
//!
//! Everything has to be proven, but for one thing that every textbook takes for granted: an input
//! is as long as the sides of the table need. In the stone game, `piles[j]` has `j <= j_max`, and if
//! `piles[j_max]` does not exist then the question itself is wrong.

use crate::analyze::affine::{Affine, Cond, Sym};
use crate::analyze::prove::{Fuel, Prover, Types};
use crate::analyze::read::Reading;
use crate::analyze::steps::{Form, size};
use crate::analyze::symbols::{Def, Formula, Symbols};
use crate::analyze::trace::{Event, Loop, Trace};
use crate::check::mentions::{bound_by, loop_names, mentions};
use crate::check::model::Model;
use crate::shape::{bare, bound_names, word};
use syn::{BinOp, Expr};

/// An index may lie this far from a side of the table.
const NEAR: i128 = 4;

/// The side `form . state <= limit`.
#[derive(Clone)]
pub(super) struct Side {
    pub form: Form,
    pub limit: Affine,
    /// What the limit is at least, whatever the question.
    pub least: Option<Affine>,
    /// Whether it is only the end of a variable's type.
    pub is_type: bool,
}

impl Side {
    pub fn row(&self, symbols: &Symbols) -> Affine {
        &self.limit - &Affine::combine(&self.form, &symbols.state())
    }
}

/// What a table may not grow past, if it is to be larger than its questions need.
#[derive(Default)]
pub(super) struct Caps {
    /// The index of a side, and the most that its limit may be, if that can be told.
    pub limits: Vec<(usize, Option<Affine>)>,
    /// Whether code that cannot be read may cap any side.
    pub is_unknown: bool,
}

struct Check<'a> {
    symbols: &'a Symbols,
    prover: Prover<'a>,
    sides: &'a [Side],
    /// The forms of the state that some rule needs below a length.
    indices: Vec<Form>,
    /// Whether every variable has a range. The items of a list are then taken to suit all of it.
    is_declared: bool,
    /// The names whose values follow from the position.
    varying: Vec<String>,
    caps: Caps,
}

/// `None` if a rule may fail within these sides.
pub(super) fn check(model: &Model, reading: &Reading, sides: &[Side]) -> Option<Caps> {
    let fuel = Fuel::new();
    let mut check = Check {
        symbols: &reading.symbols,
        prover: Prover::new(&reading.symbols, &fuel, Types::Limits),
        sides,
        indices: indices(reading),
        is_declared: model
            .written_variables()
            .iter()
            .all(|it| it.range.is_some()),
        varying: varying(model),
        caps: Caps::default(),
    };
    check.caps.is_unknown = reading.calls.forbidden.is_some();

    let rows = sides.iter().map(|side| side.row(&reading.symbols));
    let mut region: Vec<Cond> = rows.map(Cond::holds).collect();
    region.extend(reading.ranges.iter().cloned());
    for trace in reading.traces.iter().chain(&reading.stuck) {
        check.trace(region.clone(), trace)?;
    }
    Some(check.caps)
}

fn indices(reading: &Reading) -> Vec<Form> {
    let symbols = &reading.symbols;
    let events = reading.traces.iter().flat_map(|trace| &trace.events);
    let rows = events.flat_map(|event| match event {
        Event::Require(cond) => cond.rows(),
        _ => Vec::new(),
    });
    let form = |row: &Affine| {
        (0..symbols.variables)
            .map(|index| -row.factor(Sym(index)))
            .collect()
    };
    rows.filter(|row| row.syms().any(|sym| is_len(symbols, sym)))
        .map(form)
        .collect()
}

fn is_len(symbols: &Symbols, sym: Sym) -> bool {
    matches!(symbols.formula_of(sym), Some(Formula::Len(_)))
}

fn varying(model: &Model) -> Vec<String> {
    let locals = model
        .locals
        .iter()
        .flat_map(|local| bound_names(&local.pattern));
    let variables = model.variables.iter().map(|variable| variable.name.clone());
    let mut names: Vec<String> = variables.chain(locals).map(|name| word(&name)).collect();
    for rule in &model.moves {
        let loops: Vec<String> = loop_names(&rule.qualifiers).iter().map(word).collect();
        names.extend(
            bound_by(&rule.qualifiers)
                .into_iter()
                .filter(|it| !loops.contains(it)),
        );
    }
    names
}

impl Check<'_> {
    fn trace(&mut self, mut known: Vec<Cond>, trace: &Trace) -> Option<()> {
        for event in &trace.events {
            match event {
                Event::Require(cond) => {
                    cond.parts()
                        .iter()
                        .try_for_each(|part| self.require(&known, trace, part))?;
                }
                Event::Limit {
                    cond, wraps: true, ..
                } => {
                    (self.is_far(cond) || self.prover.implies(&known, cond)).then_some(())?;
                }
                Event::Limit { cond, .. } => {
                    let is_narrow = cond
                        .rows()
                        .last()
                        .is_some_and(|row| (1..=u16::MAX.into()).contains(&row.constant));
                    self.caps.is_unknown |= is_narrow && !self.prover.implies(&known, cond);
                }
                Event::Eval(sym, _) => self.unread(*sym)?,
                _ => {}
            }
            known.extend(event.knowledge(true).cloned());
        }
        Some(())
    }

    /// Whether `cond` fails only for a coordinate or a length past 31 bits.
    fn is_far(&self, cond: &Cond) -> bool {
        let is_modest =
            |sym: Sym| self.symbols[sym].deps.contains(&sym) || is_len(self.symbols, sym);
        let rows = cond.rows();
        rows.last()
            .is_some_and(|row| row.constant >= i32::MAX.into() && row.syms().all(is_modest))
    }

    fn follows_state(&self, sym: Sym) -> bool {
        self.symbols[sym]
            .deps
            .iter()
            .any(|&dep| self.symbols.is_state(dep))
    }

    fn require(&mut self, known: &[Cond], trace: &Trace, cond: &Cond) -> Option<()> {
        if self.prover.implies(known, cond) {
            return Some(());
        }

        // The alternatives before the last are the reasons for which the code does not run.
        let row = *cond.rows().last()?;
        let is_positional = |sym: Sym| {
            let mut loops = trace.loops().into_iter().map(|(_, found)| found);
            self.follows_state(sym)
                || loops.any(|it| it.sym == sym && it.range.is_some() && !it.deps.is_empty())
        };
        let is_item = |sym: Sym| {
            let mut loops = trace.loops().into_iter().map(|(_, found)| found);
            loops.any(|it| it.sym == sym && it.range.is_none() && !it.open)
        };
        if self.is_declared && row.syms().any(is_item) {
            return Some(());
        }

        let len = row
            .syms()
            .find(|&sym| is_len(self.symbols, sym) && row.factor(sym) == 1);
        let index = -&len
            .map_or_else(|| row.clone(), |len| row.without(len))
            .part(is_positional);
        if index.terms.is_empty() {
            // This is about the inputs alone, so it is theirs to meet, if they can.

            let counts = |it: &&Loop| it.range.is_some() || it.open;
            let mut counters = trace.loops().into_iter().map(|it| it.1).filter(counts);
            let is_counted = counters.any(|it| self.symbols.deps(row).contains(&it.sym));
            let can_hold = self
                .prover
                .possible(&[known, std::slice::from_ref(cond)].concat());
            return (can_hold && (len.is_some() || !is_counted)).then_some(());
        }
        len?;

        // `row` is `room - index`.
        let room = row + &index;
        let is_known = room.syms().all(|sym| self.symbols.is_parameter(sym));
        let fits = |limit: &Affine, slack: i128| {
            self.prover
                .implies(known, &Cond::at_most(&index, &(limit.clone() + slack)))
        };
        let is_about_index =
            |side: &Side| size(&side.form) == 1 || self.indices.contains(&side.form);
        let mut sides: Vec<usize> = (0..self.sides.len()).collect();
        sides.retain(|&side| !self.sides[side].is_type && is_about_index(&self.sides[side]));
        sides.sort_by_key(|&side| self.sides[side].least.is_some());
        let found = sides
            .into_iter()
            .find(|&side| fits(&self.sides[side].limit, NEAR));
        if let Some(side) = found {
            let Side { limit, least, .. } = &self.sides[side];
            let slack = (-NEAR..=NEAR).find(|&slack| fits(limit, slack))?;
            // A limit that follows from this very length needs no faith, and gets none.
            let uses_len = |least: &&Affine| {
                least
                    .syms()
                    .any(|sym| self.symbols.uses(sym, &|it| Some(it) == len))
            };
            let is_within = |least: &Affine| {
                self.prover
                    .implies(known, &Cond::at_most(&(least.clone() + slack), &room))
            };
            least
                .as_ref()
                .filter(uses_len)
                .is_none_or(is_within)
                .then_some(())?;
            self.caps
                .limits
                .push((side, is_known.then(|| room + -slack)));
            return Some(());
        }

        // An index that the inputs supply, or that is cut down to size.
        let is_data = |sym: Sym| {
            matches!(
                self.symbols[sym].def,
                Def::Code { .. } | Def::Formula(Formula::Load(_) | Formula::Quotient(..))
            )
        };
        index.syms().all(is_data).then_some(())
    }

    fn unread(&mut self, sym: Sym) -> Option<()> {
        let Def::Code { expr, .. } = &self.symbols[sym].def else {
            return Some(());
        };
        let varies = |expr: &Expr| mentions(expr).iter().any(|it| self.varying.contains(it));
        match bare(expr) {
            Expr::Binary(binary) => match binary.op {
                BinOp::Div(_) | BinOp::Rem(_) if varies(&binary.right) => return None,
                BinOp::Sub(_) if varies(expr) => return None,
                BinOp::Shl(_) | BinOp::Shr(_) => self.caps.is_unknown |= varies(&binary.right),
                _ => {}
            },
            Expr::Index(_) | Expr::Call(_) => self.caps.is_unknown |= varies(expr),
            _ => {}
        }
        Some(())
    }
}
