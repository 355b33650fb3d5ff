//! Cutting a loop to the values for which its move can exist.
//!
//! # Example
//!
//! ```text
//! moves: for k in 1..=1_000_000 if 2 * k <= n => n - k;
//! ```
//!
//! After the loop, the move needs `2 * k <= n`. Projected onto `k`, that is `k <= n / 2`, which
//! generated code can compute before the loop and use as its last value. The range itself says
//! `k >= 1`, so the first value stays.
//!
//! Only the guards up to the first rule that might fail count. A value that would overflow or index
//! out of bounds before a guard rejects it still has to be tried, so that the user hears of it.

use super::affine::{Affine, Cond, Sym};
use super::bound::{Ceiling, Search};
use super::prove::{Fuel, Prover, Types};
use super::read::Reading;
use super::symbols::{Def, Formula, Symbols};
use super::trace::{Event, Loop, Trace, knowledge, unwrapped};

/// A loop between constants that is no longer than this is left whole: computing its bounds would
/// cost about as much as trying its values.
const SHORT: i128 = 16;

/// What is known of one `for` over a range.
#[derive(Default)]
pub struct Clamp {
    pub rule: usize,
    pub qualifier: usize,
    pub first: Option<Affine>,
    pub last: Option<Affine>,
    /// Where the bounds hold: no cast before the loop wraps.
    pub valid: Option<Cond>,
    /// A type for the variable, when it has none and its range is too large for Rust's choice of
    /// `i32`.
    pub ty: Option<&'static str>,
    /// Whether its range is open, or so long that it might as well be.
    pub open: bool,
    /// Whether it is known to run over integers of at most 64 bits.
    pub is_integer: bool,
    /// Whether the bounds use the symbols of the reading with short loops written out.
    pub unrolled: bool,
}

impl Clamp {
    pub fn cuts(&self) -> bool {
        self.first.is_some() || self.last.is_some()
    }
}

/// Whether generated code can compute `sym` just before the loop over `variable`, cheaply and with
/// no side effects.
pub fn is_nameable(symbols: &Symbols, sym: Sym, variable: Sym) -> bool {
    let foreign = |sym: Sym| match &symbols[sym].def {
        _ if symbols[sym].alias.is_some() => sym >= variable,
        Def::State(_) | Def::Name(_) => sym >= variable,
        Def::Code { closed, calls, .. } => !closed || *calls,
        Def::Formula(formula) => matches!(formula, Formula::Hull(..)),
        Def::Extreme(..) | Def::Hidden => true,
    };
    !symbols.uses(sym, &foreign)
}

/// The constant ends of a loop, as far as it has them.
pub fn constant_ends(found: &Loop) -> [Option<i128>; 2] {
    let rows = found.bounds.rows();
    [1, -1].map(|sign| {
        rows.iter()
            .find(|row| row.terms == [(found.sym, sign)])
            .map(|row| -sign * row.constant)
    })
}

pub fn is_short(found: &Loop) -> bool {
    matches!(constant_ends(found), [Some(first), Some(last)] if last - first < SHORT)
}

/// Whether its ends are close, wherever they are: `last..=last + 1` is so too.
pub fn has_few_turns(found: &Loop) -> bool {
    let rows = found.bounds.rows();
    let ends = |sign: i128| rows.iter().filter(move |row| row.factor(found.sym) == sign);
    let mut spans = ends(1).flat_map(|first| ends(-1).map(move |last| *first + *last));
    spans.any(|span| span.as_constant().is_some_and(|span| span < SHORT))
}

/// What is known of each loop of each move.
pub fn clamps(reading: &mut Reading, fuel: &Fuel, unrolled: bool) -> Vec<Clamp> {
    let Reading {
        symbols,
        ranges,
        traces,
        ..
    } = reading;
    let mut clamps = Vec::new();

    for traces in traces.chunk_by(|a, b| a.rule == b.rule) {
        let Some(rule) = traces[0].rule else { continue };
        for (_, found) in traces[0].loops() {
            let qualifier = found.qualifier;
            let wide_type = type_for_ends(found);
            let is_untyped = symbols[found.sym]
                .ty
                .is_some_and(|ty| symbols.is_untyped(ty));
            let mut clamp = Clamp {
                rule,
                qualifier,
                ty: wide_type.filter(|_| is_untyped),
                open: (found.open || wide_type.is_some()) && found.range.is_some(),
                unrolled,
                is_integer: found.range.is_some()
                    && !is_short(found)
                    && symbols[found.sym]
                        .ty
                        .is_some_and(|ty| symbols.named(ty).is_some()),
                ..Clamp::default()
            };

            if let Some(back) = found.range.filter(|_| !is_short(found)) {
                clamp.valid = validity(symbols, traces, qualifier);
                if clamp.valid.is_some() {
                    let bounds = bounds(symbols, fuel, ranges, traces, qualifier, back);
                    [clamp.first, clamp.last] = bounds.unwrap_or_default();
                }
            }
            clamps.push(clamp);
        }
    }
    clamps
}

/// A type that holds the constant ends of a loop, if `i32` does not.
fn type_for_ends(found: &Loop) -> Option<&'static str> {
    let ends = || constant_ends(found).into_iter().flatten();
    if ends().all(|end| i32::try_from(end).is_ok()) {
        None
    } else if ends().all(|end| i64::try_from(end).is_ok()) {
        Some("i64")
    } else {
        Some("u64")
    }
}

/// The condition that no cast before the loop at `qualifier` wraps, if generated code can test it
/// there.
fn validity(symbols: &Symbols, traces: &[Trace], qualifier: usize) -> Option<Cond> {
    let (_, first) = traces[0].loop_at(qualifier)?;
    let mut conds: Vec<Cond> = Vec::new();
    for trace in traces {
        let (at, found) = trace.loop_at(qualifier)?;
        let cond = unwrapped(&trace.events[..at]);
        let nameable = |sym: Sym| {
            is_nameable(symbols, sym, first.sym)
                && (found.sym == first.sym || is_shared(symbols, sym))
        };
        if !cond.rows().into_iter().flat_map(Affine::syms).all(nameable) {
            return None;
        }
        if !conds.contains(&cond) {
            conds.push(cond);
        }
    }
    Some(Cond::all(conds))
}

/// Whether `sym` means the same on every way through a loop that was written out.
fn is_shared(symbols: &Symbols, sym: Sym) -> bool {
    !symbols.uses(sym, &|sym| {
        !matches!(symbols[sym].def, Def::State(_) | Def::Formula(_))
    })
}

/// The least and the greatest value worth trying of the loop at `qualifier`, where its range does
/// not say as much.
fn bounds(
    symbols: &mut Symbols,
    fuel: &Fuel,
    ranges: &[Cond],
    traces: &[Trace],
    qualifier: usize,
    back: bool,
) -> Option<[Option<Affine>; 2]> {
    let mut ways = Vec::new();
    let mut may_end = false;
    for trace in traces {
        let (at, found) = trace.loop_at(qualifier).filter(|_| !trace.shadows)?;
        // Skipping the early values would also skip a `while` that ends the loop at one of them.
        let mut body = trace.events[at + 1..]
            .iter()
            .take_while(|event| !matches!(event, Event::Loop(_)));
        may_end |= body.any(Event::is_irregular_while);
        let known = [ranges, &knowledge(&trace.events[..=at], false)].concat();
        ways.push((found.sym, known, needs(symbols, fuel, ranges, trace, at)));
    }
    // Each way through a loop that was written out has symbols of its own, which mean nothing on
    // the others.
    let variable = ways.first()?.0;
    let copies = ways.iter().any(|way| way.0 != variable);
    let keep = |symbols: &Symbols, sym: Sym| {
        is_nameable(symbols, sym, variable)
            && !loads(symbols, sym)
            && (!copies || is_shared(symbols, sym))
    };
    let mut bound = |sign: i128| {
        let search = Search {
            fuel,
            types: Types::Nothing,
            keep: &keep,
        };
        let mut ceiling = Ceiling::default();
        for (sym, _, needs) in &ways {
            ceiling.cover(symbols, &search, needs, &(&Affine::of(*sym) * sign))?;
        }

        // A bound that the range implies is not worth computing.
        let bound = ceiling.value(symbols)?;
        let prover = Prover::new(symbols, fuel, Types::Signs);
        let known = ways.iter().all(|(sym, known, _)| {
            prover.implies(known, &Cond::at_most(&(&Affine::of(*sym) * sign), &bound))
        });
        (!known).then(|| &bound * sign)
    };
    Some([
        (back || !may_end).then(|| bound(-1)).flatten(),
        (!back || !may_end).then(|| bound(1)).flatten(),
    ])
}

/// Whether `sym` reads a slice, which a bound must not do before the rules have checked the index.
fn loads(symbols: &Symbols, sym: Sym) -> bool {
    symbols.uses(sym, &|sym| {
        matches!(
            symbols.formula_of(sym),
            Some(Formula::Load(..) | Formula::Prefix(..))
        )
    })
}

/// What the move needs after the loop at event `at`, up to the first rule that might fail: skipping
/// must not hide that.
fn needs(symbols: &Symbols, fuel: &Fuel, ranges: &[Cond], trace: &Trace, at: usize) -> Vec<Cond> {
    let prover = Prover::new(symbols, fuel, Types::Limits);
    let mut needs = Vec::new();
    let mut nested = false;

    for (index, event) in trace.events.iter().enumerate().skip(at + 1) {
        nested |= matches!(event, Event::Loop(_));
        match event {
            Event::Limit { wide: true, .. } => {}
            Event::While { .. } if !nested => {}
            Event::Require(cond) | Event::Limit { cond, .. } => {
                if !prover.implies(
                    &[ranges, &knowledge(&trace.events[..index], false)].concat(),
                    cond,
                ) {
                    break;
                }
            }
            event => needs.extend(event.knowledge(false).cloned()),
        }
    }
    needs
}
