//! A pass whose loop goes to every earlier cell in one direction, as two passes with no loop.
//!
//! Count the loop by `t`, so that the target is `t` steps of `d` back. A value *follows the target*
//! if it stays the same when the position moves on by `d` and `t` rises by one. If each guard and each
//! term of the gain either follows the target or ignores `t`, the moves of a cell are those of the cell
//! before it, and one more.
//!
//! `for r in 0..i => (r, j)` with `gain: a[r][j] - fee[i]` has `t = i - r`, and becomes
//!
//! ```text
//! if i >= 1 { line[j] = max(line[j], a[i - 1][j] - table[i - 1][j]); }      // at every cell
//! best[j] = max(best[j], line[j] - fee[i]);
//! ```

use super::{Effect, Pass, Passes, Step, Stride, Target};
use crate::analyze::affine::{Affine, Cond, Sym};
use crate::analyze::steps::{Form, LONGEST_STEP, dot, negated, size};
use crate::analyze::symbols::Symbols;

pub struct Ray {
    /// From a target toward the position.
    pub direction: Form,
    pub again: bool,
    /// The nearest move, with what follows the target. It runs at every cell.
    pub feed: Pass,
}

/// Replaces each pass that is a ray. `normals` are those of the table's sides, which no move crosses.
pub fn replace(passes: &mut Passes, symbols: &mut Symbols, normals: &[Form]) {
    let has_links = passes
        .passes
        .iter()
        .any(|pass| !pass.has_loop() && pass.targets().iter().any(|it| it.same_row));
    for index in 0..passes.passes.len() {
        let Some((ray, rest)) = split(passes, &passes.passes[index], symbols, normals) else {
            continue;
        };
        // The runtime follows one ray along a row, and no other move beside it.
        let is_along = |ray: &Ray| ray.feed.targets()[0].same_row;
        if !is_along(&ray) || !(has_links || passes.rays.iter().any(is_along)) {
            passes.rays.push(ray);
            passes.passes[index] = rest;
        }
    }
}

/// The loop of one pass, counted by `t`.
struct Line<'a> {
    symbols: &'a mut Symbols,
    coordinates: &'a [Sym],
    variable: Sym,
    direction: Form,
    /// What the variable changes by when the position moves on and the target stays.
    shift: i128,
    /// The variable at the nearest target.
    nearest: Affine,
}

impl Line<'_> {
    fn moved(&mut self, value: &Affine) -> Affine {
        let steps = self.coordinates.iter().copied().zip(self.direction.clone());
        steps
            .chain([(self.variable, self.shift)])
            .filter(|step| step.1 != 0)
            .fold(value.clone(), |value, (sym, by)| {
                self.symbols
                    .substitute(&value, sym, &(Affine::of(sym) + by))
            })
    }

    fn is_of_position(&self, value: &Affine) -> bool {
        !self.symbols.deps(value).contains(&self.variable)
    }

    /// `value` at the nearest target, if it follows the target.
    fn fed(&mut self, value: &Affine) -> Option<Affine> {
        (self.moved(value) == *value)
            .then(|| self.symbols.substitute(value, self.variable, &self.nearest))
    }

    fn fed_cond(&mut self, cond: &Cond) -> Option<Cond> {
        let mut follows = true;
        let fed = cond.map(&mut |row| {
            self.fed(row).map_or_else(
                || {
                    follows = false;
                    Cond::TRUE
                },
                Cond::holds,
            )
        });
        follows.then_some(fed)
    }

    /// The parts of `gain` for the target and for the position.
    fn divide(&mut self, gain: &Affine) -> Option<(Affine, Affine)> {
        let varying = gain.part(|sym| !self.is_of_position(&Affine::of(sym)));
        // A gain that rises with the distance is a difference of two coordinates.
        let drift = (&self.moved(&varying) - &varying).as_constant()?;
        let unit = self.direction.iter().position(|part| part.abs() == 1);
        let varying = match unit {
            Some(c) => varying.plus(-drift * self.direction[c], &Affine::of(self.coordinates[c])),
            None => varying,
        };
        Some((self.fed(&varying)?, gain - &varying))
    }
}

fn split(
    passes: &Passes,
    pass: &Pass,
    symbols: &mut Symbols,
    normals: &[Form],
) -> Option<(Ray, Pass)> {
    let Effect::Move {
        targets,
        again,
        gain,
    } = &pass.effect
    else {
        return None;
    };
    let [target] = &targets[..] else { return None };
    let head = pass
        .steps
        .iter()
        .position(|step| matches!(step, Step::Range { .. } | Step::List(_)))?;
    let Step::Range { variable, bounds } = &pass.steps[head] else {
        return None;
    };
    let (mut line, first) = line(passes, symbols, *variable, bounds, target)?;
    let point: Vec<Affine> = target
        .point
        .iter()
        .map(|part| line.fed(part))
        .collect::<Option<_>>()?;
    let same_row = is_closed(passes, &line.direction, &point, normals)?;
    (!point[..passes.row]
        .iter()
        .any(|part| passes.varies(line.symbols, part)))
    .then_some(())?;

    let mut fed = Vec::new();
    let mut own = pass.steps[..head].to_vec();
    for step in &pass.steps[head + 1..] {
        let cond = match step {
            Step::Keep(cond) => cond.clone(),
            Step::Cut(row) | Step::Limit(row) => Cond::Holds(row.clone()),
            Step::Fails(rows) => Cond::All(rows.iter().cloned().map(Cond::Holds).collect()),
            Step::Range { .. } | Step::List(_) | Step::While(_) => return None,
        };
        if cond.rows().into_iter().all(|row| line.is_of_position(row)) {
            own.push(step.clone());
        } else if cond != Cond::Holds(first.clone()) {
            fed.push(match step {
                Step::Limit(row) => Step::Limit(line.fed(row)?),
                Step::Fails(rows) => Step::Fails(
                    rows.iter()
                        .map(|row| line.fed(row))
                        .collect::<Option<_>>()?,
                ),
                _ => guard(passes, &mut line, &cond)?,
            });
        }
    }

    let is_own = |part: &&Cond| part.rows().into_iter().all(|row| line.is_of_position(row));
    let (own_mask, fed_mask): (Vec<&Cond>, Vec<&Cond>) = pass.mask.parts().iter().partition(is_own);
    let [mover, opponent] = [line.divide(&gain[0])?, line.divide(&gain[1])?];
    let feed = Pass {
        rule: pass.rule,
        steps: fed,
        mask: line.fed_cond(&Cond::all(fed_mask.into_iter().cloned()))?,
        effect: Effect::Move {
            targets: vec![Target {
                point,
                stride: Stride::Unit(1),
                same_row,
            }],
            again: *again,
            gain: [mover.0, opponent.0],
        },
    };
    let rest = Pass {
        rule: pass.rule,
        steps: own,
        mask: Cond::all(own_mask.into_iter().cloned()),
        effect: Effect::Ray {
            index: passes.rays.len(),
            gain: [mover.1, opponent.1],
        },
    };
    Some((
        Ray {
            direction: line.direction,
            again: *again,
            feed,
        },
        rest,
    ))
}

/// The step for a guard that follows the target.
fn guard(passes: &Passes, line: &mut Line<'_>, cond: &Cond) -> Option<Step> {
    let cond = line.fed_cond(cond)?;
    let varies = |row: &Affine| passes.varies(line.symbols, row);
    match cond {
        _ if !cond.rows().into_iter().any(varies) => Some(Step::Keep(cond)),
        Cond::Holds(row) if !varies(&row.without(passes.along)) => Some(Step::Cut(row)),
        _ => None,
    }
}

/// The line that `target` moves on, and the one bound of the loop that does not follow it.
fn line<'a>(
    passes: &'a Passes,
    symbols: &'a mut Symbols,
    variable: Sym,
    bounds: &'a [Affine],
    target: &Target,
) -> Option<(Line<'a>, &'a Affine)> {
    let step: Form = target
        .point
        .iter()
        .map(|part| part.factor(variable))
        .collect();
    let leading = step.iter().position(|&part| part != 0)?;
    let direction = if step[leading] < 0 {
        negated(&step)
    } else {
        step.clone()
    };
    let factors: Form = passes
        .coordinates
        .iter()
        .map(|&sym| target.point[leading].factor(sym))
        .collect();
    let shift = -dot(&factors, &direction) / step[leading];
    (size(&direction) <= LONGEST_STEP).then_some(())?;

    let mut line = Line {
        symbols,
        coordinates: &passes.coordinates,
        variable,
        direction,
        shift,
        nearest: Affine::default(),
    };
    let mut others = bounds
        .iter()
        .filter(|&row| line.moved(row) != *row)
        .collect::<Vec<&Affine>>();
    others.dedup();
    let [first] = others[..] else { return None };
    let factor = first.factor(variable);
    let gains_one = (&line.moved(first) - first).as_constant() == Some(1);
    (gains_one && factor == -step[leading].signum()).then_some(())?;
    line.nearest = &first.without(variable) * -factor;
    Some((line, first))
}

/// Whether `nearest` is in the row of the position, if the cells that feed a position's line with its
/// targets are all in the table. They lie between it and those targets, but for a small variable such as the turn.
fn is_closed(
    passes: &Passes,
    direction: &Form,
    nearest: &[Affine],
    normals: &[Form],
) -> Option<bool> {
    let back = |c: usize| (&Affine::of(passes.coordinates[c]) - &nearest[c]).as_constant();
    let leading = direction.iter().position(|&part| part != 0)?;
    let count = back(leading)? / direction[leading];
    let is_off = |c: usize| back(c) != Some(count * direction[c]);
    let is_safe = |normal: &Form| {
        dot(normal, direction) == 0 || (0..normal.len()).all(|c| normal[c] == 0 || !is_off(c))
    };
    (count >= 1 && !is_off(passes.row) && normals.iter().all(is_safe)).then_some(())?;

    if leading < passes.row {
        return Some(false);
    }
    (count * direction[leading] == 1 && !(0..passes.row).any(is_off)).then_some(true)
}
