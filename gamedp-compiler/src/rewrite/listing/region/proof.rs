//! The proof that plain loops can run the rules at every cell of a region.
//!
//! No rule may fail at any cell, and every move has to lead to an earlier one. The proof may assume that the inputs are
//! long enough, and that the amounts which they supply are positive. The solver then asserts that.

use super::cells::Region;
use crate::analyze::affine::{Affine, Cond, Sym};
use crate::analyze::geometry::Geometry;
use crate::analyze::prove::{Fuel, Prover, Types};
use crate::analyze::symbols::{Access, Def, Formula, Place, Symbols};
use crate::analyze::trace::{Event, Trace, knowledge};
use crate::check::model::{Field, Model};
use crate::check::types::Layout;
use crate::lower::table::is_eager;
use crate::program::Fill;
use crate::shape::{bare, is_typed_by_context, literal, name};
use syn::visit::Visit;
use syn::{BinOp, Expr};

/// A limit this far off is the end of a type that no table comes near.
const FAR: i128 = 1 << 30;
/// The most assumptions that one rule may add.
const MOST_ASSUMED: usize = 4;

/// `region` as a whole one, with the assumptions that this takes.
pub(super) fn prove(model: &Model, fill: &Fill, mut region: Region) -> Option<Region> {
    let reading = &fill.geometry.reading;
    let may_run_anywhere =
        is_eager(model) || reading.calls.forbidden.is_none() && reading.calls.awaited.is_empty();
    may_run_anywhere.then_some(())?;

    let mut cell: Vec<Cond> = reading.ranges.clone();
    cell.extend(region.inside.iter().cloned().map(Cond::holds));
    cell.extend(assume_positive(model, fill, &mut region));
    cell.extend(assume_rectangles(model, &mut region));

    let fuel = Fuel::new();
    for trace in reading.traces.iter().chain(&reading.stuck) {
        for (at, event) in trace.events.iter().enumerate() {
            let known = [cell.clone(), knowledge(&trace.events[..at], false)].concat();
            match event {
                Event::Eval(sym, _) => (!may_fail(&region.symbols, *sym)).then_some(())?,
                Event::Bind {
                    binding,
                    read: false,
                    ..
                } => (!has_risk(&binding.value)).then_some(())?,
                Event::Limit { cond, .. } if is_far(cond) => {}
                event => {
                    for part in event.obligation().map_or(&[][..], Cond::parts) {
                        ensure(model, &mut region, &fuel, &known, part)?;
                    }
                }
            }
        }
        leads_back(&region, fill, &fuel, &cell, trace).then_some(())?;
    }
    region.is_whole = true;
    Some(region)
}

/// Takes the amounts that the inputs supply to be positive, as the fill does, and returns what that says of a list's items.
pub(super) fn assume_positive(model: &Model, fill: &Fill, region: &mut Region) -> Vec<Cond> {
    let mut items = Vec::new();
    for &sym in &fill.geometry.positive {
        let is_positive = Affine::of(sym) + -1;
        if region.symbols.is_parameter(sym) && is_safe(&region.symbols, &is_positive) {
            region.assumed.push(is_positive);
        } else if let Some(list) = list_of(model, fill, sym) {
            region.positive_lists.push(list);
            items.push(Cond::holds(is_positive));
        }
    }
    region.positive_lists.sort_unstable();
    region.positive_lists.dedup();
    items
}

/// Whether the fill's order and sides hold for the positions that play reaches, so that it is enough to mark those. They do
/// not if they rest on a guess about pairs in the inputs, or on a cast that may wrap.
pub(super) fn may_mark(fill: &Fill) -> bool {
    let Geometry {
        reading,
        assumed,
        positive,
        ..
    } = &fill.geometry;
    let fuel = Fuel::new();
    let prover = Prover::new(&reading.symbols, &fuel, Types::Limits);
    let is_positive = |amount: &String| {
        positive
            .iter()
            .any(|&sym| reading.symbols[sym].text == *amount)
    };
    let keeps_values = |trace: &Trace| {
        trace
            .events
            .iter()
            .enumerate()
            .all(|(at, event)| match event {
                Event::Limit {
                    cond, wraps: true, ..
                } if !is_far(cond) => prover.implies(
                    &[
                        reading.ranges.clone(),
                        knowledge(&trace.events[..at], false),
                    ]
                    .concat(),
                    cond,
                ),
                _ => true,
            })
    };
    assumed.iter().all(is_positive) && reading.traces.iter().all(keeps_values)
}

fn is_far(limit: &Cond) -> bool {
    limit.rows().iter().any(|row| row.constant >= FAR)
}

/// Whether each target of `trace` has a cell that comes earlier.
fn leads_back(region: &Region, fill: &Fill, fuel: &Fuel, cell: &[Cond], trace: &Trace) -> bool {
    let (prover, order) = (
        Prover::new(&region.symbols, fuel, Types::Signs),
        &fill.table.order,
    );
    let known = [
        region.given(),
        cell.to_vec(),
        knowledge(&trace.events, false),
    ]
    .concat();
    trace.to.positions().iter().all(|target| {
        let (own, next) = (order.point(&region.symbols.state()), order.point(target));
        // The passes and the rolling rows rest on the decisive coordinates alone.
        let is_earlier = (0..order.decisive).rfold(Cond::FALSE, |later, axis| {
            let stays = Cond::all([Cond::at_most(&next[axis], &own[axis]), later]);
            Cond::any([Cond::below(&next[axis], &own[axis]), stays])
        });
        let mut goals = region.contains(target).into_iter().chain([is_earlier]);
        goals.all(|goal| prover.implies(&known, &goal)) || !prover.possible(&known)
    })
}

/// Proves `goal` where `known` holds, if need be by assuming that an input is long enough.
fn ensure(
    model: &Model,
    region: &mut Region,
    fuel: &Fuel,
    known: &[Cond],
    goal: &Cond,
) -> Option<()> {
    for _ in 0..MOST_ASSUMED {
        let (symbols, known) = (&region.symbols, [&region.given(), known].concat());
        let prover = Prover::new(symbols, fuel, Types::Signs);
        if prover.implies(&known, goal) {
            return Some(());
        }

        let is_let = |sym: Sym| matches!(symbols.formula_of(sym), Some(Formula::Field(field)) if model.fields[*field].value.is_some());
        let is_fixed = |sym: Sym| {
            region.asked.contains(&sym)
                || symbols.is_parameter(sym)
                    && !matches!(symbols[sym].def, Def::Extreme(..))
                    && !is_let(sym)
        };
        let is_length = |sym: Sym| matches!(symbols.formula_of(sym), Some(Formula::Len(_)));
        // Only a plain demand is sure to be the rules' own, and not that of a corner which play never reaches: one length has
        // to cover an input, another length or the question.
        let needs_length = |row: &Affine| {
            let is_needed = |&(sym, factor): &(Sym, i128)| factor == -1 && is_length(sym);
            let is_input = |sym: Sym| {
                is_length(sym) || matches!(symbols.formula_of(sym), Some(Formula::Field(_)))
            };
            let covered: Vec<&(Sym, i128)> =
                row.terms.iter().filter(|term| !is_needed(term)).collect();
            let is_plain = match covered[..] {
                [&(sym, 1)] if is_input(sym) => true,
                _ => covered
                    .iter()
                    .all(|term| term.1 == 1 && region.asked.contains(&term.0)),
            };
            covered.len() + 1 == row.terms.len() && is_plain && is_safe(symbols, row)
        };
        let failing = prover
            .cases(&[known, vec![goal.not()]].concat())
            .into_iter()
            .next()?;
        let rows = prover.project(failing, &is_fixed)?.into_iter();
        let is_new = |row: &Affine| !prover.implies(&region.given(), &Cond::holds(row.clone()));
        // Of the ways to rule the failure out, one that the question can satisfy excludes the fewest inputs.
        let rank = |row: &Affine| {
            (
                !row.syms().any(|sym| region.asked.contains(&sym)),
                row.terms.len(),
            )
        };
        let row = rows.filter(needs_length).filter(is_new).min_by_key(rank)?;
        region.assumed.push(row.opposite());
    }
    None
}

/// That a `let` above `state` is a length or a little off one, as `let n = piles.len() - 1` is.
pub(super) fn lengths(model: &Model, symbols: &mut Symbols) -> Vec<Cond> {
    fn read(model: &Model, symbols: &mut Symbols, value: &Expr) -> Option<Affine> {
        match bare(value) {
            Expr::MethodCall(call) if call.method == "len" => {
                let list = model.field(name(&call.receiver)?)?;
                Layout::of(&model.fields[list].ty)?.item()?;
                Some(symbols.formula(Formula::Len(Place::of(list))))
            }
            Expr::Binary(both) => {
                let (len, number) = (
                    read(model, symbols, &both.left)?,
                    u8::try_from(literal(&both.right)?.0).ok()?,
                );
                match both.op {
                    BinOp::Add(_) => Some(len + number.into()),
                    BinOp::Sub(_) => Some(len + -i128::from(number)),
                    _ => None,
                }
            }
            _ => None,
        }
    }
    let fields = model
        .fields
        .iter()
        .enumerate()
        .filter(|_| model.fields.iter().all(|it| !it.hidden));
    let equations = fields.filter_map(|(index, field)| {
        let value = read(model, symbols, field.value.as_ref()?)?;
        Some(Cond::equal(&symbols.formula(Formula::Field(index)), &value))
    });
    equations.collect()
}

/// Takes `let w = grid[0].len()` to mean that no row is shorter, and returns what that says of the rows which the rules read.
fn assume_rectangles(model: &Model, region: &mut Region) -> Vec<Cond> {
    let grid_of = |field: &Field| match bare(field.value.as_ref().filter(|_| !field.hidden)?) {
        Expr::MethodCall(call) if call.method == "len" => match bare(&call.receiver) {
            Expr::Index(row) => model.field(name(&row.expr)?),
            _ => None,
        },
        _ => None,
    };
    let mut known = Vec::new();
    for (width, grid) in model
        .fields
        .iter()
        .enumerate()
        .filter_map(|(index, it)| Some((index, grid_of(it)?)))
    {
        let least = region.symbols.formula(Formula::Field(width));
        let is_row = |&sym: &Sym| matches!(region.symbols.formula_of(sym), Some(Formula::Len(Place { field, path })) if *field == grid && matches!(path[..], [Access::Index(_)]));
        let rows: Vec<Sym> = (0..region.symbols.next().0)
            .map(Sym)
            .filter(is_row)
            .collect();
        region
            .rectangles
            .extend(rows.first().map(|_| (grid, width)));
        known.extend(
            rows.into_iter()
                .map(|row| Cond::at_most(&least, &Affine::of(row))),
        );
    }
    known
}

/// The field, if it is a list of integers and `sym` is one of them.
fn list_of(model: &Model, fill: &Fill, sym: Sym) -> Option<usize> {
    let reading = &fill.geometry.reading;
    let field = match reading.symbols.formula_of(sym) {
        Some(Formula::Load(place)) if matches!(place.path[..], [Access::Index(_)]) => place.field,
        _ => {
            let mut loops = reading.traces.iter().flat_map(Trace::loops);
            let (_, found) = loops.find(|it| it.1.sym == sym)?;
            let mut syms = found.bounds.rows().into_iter().flat_map(Affine::syms);
            syms.find_map(|end| match &reading.symbols[end].def {
                Def::Extreme(list, ..) => model.field(name(whole_list(list))?),
                _ => None,
            })?
        }
    };
    matches!(Layout::of(&model.fields[field].ty)?.item()?, Layout::Int(_)).then_some(field)
}

/// What `iterable` goes through all of.
fn whole_list(iterable: &Expr) -> &Expr {
    match bare(iterable) {
        Expr::Reference(inner) => whole_list(&inner.expr),
        Expr::MethodCall(call)
            if ["iter", "copied", "cloned", "rev"]
                .iter()
                .any(|it| call.method == it) =>
        {
            whole_list(&call.receiver)
        }
        list => list,
    }
}

/// Whether plain code can work out `value` ahead of the rules. The library can try, and do without it if that fails.
pub(super) fn is_safe(symbols: &Symbols, value: &Affine) -> bool {
    let is_unsure = |sym: Sym| match &symbols[sym].def {
        Def::Formula(Formula::Len(place)) => place.indices().next().is_some(),
        Def::Formula(formula) => matches!(
            formula,
            Formula::Hull(..) | Formula::Load(_) | Formula::Prefix(..)
        ),
        Def::Code { expr, calls, .. } => *calls || has_risk(expr) || is_typed_by_context(expr),
        _ => false,
    };
    value.syms().all(|sym| !symbols.uses(sym, &is_unsure))
}

/// Whether the unread code of `sym` has an operation whose failure no event rules out.
fn may_fail(symbols: &Symbols, sym: Sym) -> bool {
    match &symbols[sym].def {
        _ if symbols.is_parameter(sym)
            || symbols[sym].remainder.as_ref().is_some_and(|it| it.is_read) =>
        {
            false
        }
        Def::Code { expr, .. } => has_risk(expr),
        _ => true,
    }
}

/// Whether `expr` indexes, subtracts, shifts or divides by anything but a literal.
fn has_risk(expr: &Expr) -> bool {
    struct Finder(bool);
    impl Visit<'_> for Finder {
        fn visit_expr(&mut self, expr: &Expr) {
            self.0 |= match expr {
                Expr::Index(_) => true,
                Expr::Binary(binary) => match binary.op {
                    BinOp::Sub(_) => true,
                    BinOp::Div(_) | BinOp::Rem(_) | BinOp::Shl(_) | BinOp::Shr(_) => {
                        literal(&binary.right).is_none()
                    }
                    _ => false,
                },
                _ => false,
            };
            syn::visit::visit_expr(self, expr);
        }
    }
    let mut finder = Finder(false);
    finder.visit_expr(expr);
    finder.0
}
