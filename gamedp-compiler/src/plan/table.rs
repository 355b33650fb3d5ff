//! The bottom-up plan in words.

use super::Lines;
use super::words::Words;
use crate::analyze::affine::Affine;
use crate::analyze::runs::Piece;
use crate::analyze::stencil::Stencil;
use crate::analyze::steps::{negated, size};
use crate::analyze::trace::Trace;
use crate::analyze::{Facts, Grid};
use crate::check::model::Model;
use crate::goals::Goal;

pub(super) fn bottom_up(model: &Model, facts: &Facts, grid: &Grid) -> Lines {
    let words = Words {
        model,
        symbols: &grid.reading.symbols,
    };
    let state = words.symbols.state();
    let form = |form: &[i128]| words.affine(&Affine::combine(form, &state));
    let faces = grid.faces.iter().map(|face| {
        let flipped = face.form.iter().all(|&factor| factor <= 0)
            || (face.fixed && face.form.iter().rfind(|&&factor| factor != 0) < Some(&0));
        let (own, sign, relation) = if flipped {
            (form(&negated(&face.form)), -1, ">=")
        } else {
            (form(&face.form), 1, "<=")
        };
        let extreme = if flipped { "min" } else { "max" };
        match face
            .limit
            .as_ref()
            .map(|limit| words.affine(&(limit * sign)))
        {
            Some(limit) if face.fixed => format!("{own} {relation} {limit}"),
            Some(limit) => format!("{own} {relation} {extreme}({limit}, the question's)"),
            None => format!("{own} {relation} the question's"),
        }
    });
    let direction = |coordinate: &Vec<i128>| {
        if coordinate.iter().all(|&factor| factor <= 0) {
            format!("falling {}", form(&negated(coordinate)))
        } else {
            format!("rising {}", form(coordinate))
        }
    };
    let order: Vec<String> = grid.basis.forms.iter().map(direction).collect();
    let mut why = "every move leads to a cell that comes earlier".to_owned();
    if !grid.assumed.is_empty() {
        why += &format!(
            ", given that `{}` is positive, which the fill checks",
            grid.assumed.join("`, `")
        );
    }
    let mut lines = vec![
        (
            "table",
            format!(
                "a cell for each position with {}",
                faces.collect::<Vec<_>>().join(", ")
            ),
        ),
        ("order", format!("by {}", order.join(", then by "))),
        ("cost", cost(facts, grid)),
        ("why", why),
    ];
    if let Some(reach) = &grid.reach {
        let text = format!(
            "rolling window: a move goes back at most `{}` in the order, and `value_at` keeps no more",
            words.affine(reach)
        );
        lines.push(("uses", text));
    }
    match &grid.stencil {
        Ok(_) => {
            let lanes = if model.goal.scores() {
                "32-bit lanes while a bound proves that they cannot overflow"
            } else {
                "8-bit lanes"
            };
            lines.push((
                "uses",
                format!(
                    "vector code: cells of equal {} are filled with SIMD, in {lanes}",
                    form(&grid.basis.forms[0])
                ),
            ));
        }
        Err(Some(why)) if grid.runs.moves.is_empty() => {
            lines.push(("blocked", format!("no SIMD, because {why}")))
        }
        Err(_) => {}
    }
    if grid.stencil.as_ref().is_ok_and(Stencil::is_tileable) {
        let text = "cache tiles: `value_at` carries four levels per pass in registers, a strip of the row in each lane";
        lines.push(("uses", text.to_owned()));
    }
    lines.extend(windows(model, facts, grid));
    lines
}

/// What becomes of each long loop.
fn windows(model: &Model, facts: &Facts, grid: &Grid) -> Lines {
    if grid.rays.is_some() {
        let text = "incremental mex: each line keeps the set of its values, a bit each, in place of a sliding window or a loop";
        return vec![("uses", text.to_owned())];
    }
    let kept = if model.goal == Goal::Grundy {
        "set of values"
    } else {
        "maximum"
    };
    let line = |(rule, pieces): &(usize, Result<Vec<Piece>, String>)| {
        let name = model.moves[*rule].label();
        match pieces {
            Ok(_) => Some((
                "uses",
                format!(
                    "sliding window: the targets of `{name}` are an interval, whose {kept} is kept up in constant time per position"
                ),
            )),
            Err(_) if facts.heap.is_ok() => None,
            Err(why) => Some((
                "blocked",
                format!("no sliding window for `{name}`, because {why}"),
            )),
        }
    };
    grid.runs.moves.iter().filter_map(line).collect()
}

fn power(exponent: usize) -> String {
    match exponent {
        0 => "O(1)".to_owned(),
        1 => "O(n)".to_owned(),
        _ => format!("O(n^{exponent})"),
    }
}

fn cost(facts: &Facts, grid: &Grid) -> String {
    let variables = grid.basis.forms.len();
    // A variable between two constants that are close adds only a constant factor.
    let constant = |form: &Vec<i128>| {
        grid.faces
            .iter()
            .find(|face| face.fixed && face.form == *form)?
            .limit
            .as_ref()?
            .as_constant()
    };
    let is_small = |form: &Vec<i128>| {
        constant(form)
            .zip(constant(&negated(form)))
            .is_some_and(|(a, b)| a + b < 16)
    };
    let sides = (0..variables)
        .filter(|&index| !is_small(&crate::analyze::steps::unit(variables, index)))
        .count();
    let symbols = &facts.reading.symbols;
    let grows = |found: &crate::analyze::trace::Loop| {
        found.open || found.deps.iter().any(|&sym| symbols.is_state(sym))
    };
    let looped = |trace: &&Trace| {
        grid.rays.is_none()
            && trace
                .rule
                .is_none_or(|rule| grid.runs.pieces(rule).is_none())
    };
    let loops = facts.reading.traces.iter().filter(looped).map(Trace::loops);
    let depth = loops
        .clone()
        .map(|loops| loops.iter().filter(|found| grows(found.1)).count())
        .max()
        .unwrap_or(0);
    let supplied = loops
        .flatten()
        .any(|found| !grows(found.1) && !crate::analyze::clamp::is_short(found.1));
    let moves = if supplied {
        " times the moves that the inputs give"
    } else {
        ""
    };
    let kept = if grid.reach.is_some() && size(&grid.basis.forms[0]) > 0 {
        sides.saturating_sub(1)
    } else {
        sides
    };
    let window = if grid
        .reach
        .as_ref()
        .is_some_and(|reach| reach.as_constant().is_none())
    {
        " times the window"
    } else {
        ""
    };
    // The words of a set, the lost heaps and the rare ones grow far more slowly than the bound.
    let (most, depth) = if grid.rays.is_some() {
        ("at most ", 1)
    } else {
        (if facts.heap.is_ok() { "at most " } else { "" }, depth)
    };
    let bits = if grid.rays.is_some() {
        ", 64 values to a step,"
    } else {
        ""
    };
    format!(
        "{most}{} time{moves}{bits} and {} memory{window} for `value_at`, where n is the table's side",
        power(sides + depth),
        power(kept)
    )
}
