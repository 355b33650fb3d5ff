//! Where the moves of a piece lead, and how their gain divides between the position and the target.

use super::cut::{Cutter, Partial};
use super::piece::{Op, PieceTarget, TargetLine};
use crate::analyze::affine::{Affine, Cond, Sym};
use crate::analyze::steps::{Form, LONGEST_STEP, negated, primitive, size, unit};
use crate::analyze::symbols::{Formula, Symbols};
use crate::analyze::trace::To;
use crate::show::show;

impl TargetLine {
    /// The constraints of the guards and checks at each place.
    fn tests(&self) -> impl Iterator<Item = &Affine> {
        self.at_target.iter().flat_map(|op| match op {
            Op::Keep(cond) | Op::Check(cond) => cond.rows(),
            Op::Eval(..) | Op::Cut(..) => Vec::new(),
        })
    }
}

impl Cutter<'_> {
    /// Where the moves of a piece lead.
    pub(super) fn arrival(&mut self, partial: &Partial) -> Result<PieceTarget, String> {
        let Partial {
            to,
            gain,
            at_target,
            ..
        } = partial;
        let again = matches!(to, To::Again(_));
        let point = to.positions().first().map(|it| self.basis.point(it));
        let Some(point) = point
            .clone()
            .filter(|point| point.iter().any(|part| self.varies(part)))
        else {
            let value = match to {
                To::End(value) => value.clone(),
                _ => Default::default(),
            };
            self.require_fixed(&value)?;
            self.require_fixed(gain)?;
            let gain = gain.clone();
            return match point {
                _ if !at_target.is_empty() => Err(self.mixes(at_target)),
                Some(point) => Ok(PieceTarget::Fixed { point, again, gain }),
                None => Ok(PieceTarget::End(value, gain)),
            };
        };

        let line = self
            .along_targets(partial, &point)
            .or_else(|why| self.along_row(partial, &point).ok_or(why))?;
        self.lines += 1;
        Ok(PieceTarget::TargetLine(Box::new(line)))
    }

    /// The window on the line that the targets `point` lie on.
    fn along_targets(&mut self, partial: &Partial, point: &[Affine]) -> Result<TargetLine, String> {
        let variable = self.variable;
        let (direction, sign) = self.direction(point)?;
        // The pivot is the coordinate that the place on the line is read from.
        let moving = (0..point.len()).filter(|&c| direction[c] != 0);
        let pivot = moving.min_by_key(|&c| direction[c].abs()).unwrap_or(0);
        let start = &point[pivot].without(variable) * direction[pivot].signum();
        let offset = self
            .symbols
            .formula(Formula::Quotient(start, direction[pivot].abs()));
        let origin = point
            .iter()
            .zip(&direction)
            .map(|(part, &step)| part.without(variable).plus(-step, &offset));
        let origin: Vec<Affine> = origin.collect();

        let line = TargetLine {
            live: self.live(&origin),
            origin,
            direction,
            pivot,
            ..self.by_place(partial, point, offset, sign)
        };
        // What varies along the loop has to follow from the target alone, or a window could not be
        // shared between positions.
        let follows = |value: &Affine| self.follows(value, &line.origin, &[]);
        let is_small = line.origin.iter().chain(&line.gain).all(Affine::is_small);
        if !is_small || !line.rest.iter().all(follows) {
            return Err(format!(
                "the gain `{}` mixes the position and the target; a part for each, as in \
                 `sum(xs[i..i + k])` or `3 * k`, would do",
                show(&self.rule.gain)
            ));
        }
        if !line.tests().all(follows) {
            return Err(self.mixes(&partial.at_target));
        }
        Ok(line)
    }

    /// The window for a loop whose moves are the same throughout a row, whose cells differ only in
    /// which of them they have. `for k in 1..=most => (n - k * k, k)` is one, along `most`.
    fn along_row(&mut self, partial: &Partial, point: &[Affine]) -> Option<TargetLine> {
        let state = self.symbols.state();
        let pivot = point.len().checked_sub(1).filter(|&last| last > 0)?;
        let mut origin = self.basis.point(&state);
        origin[pivot] = Affine::default();

        let line = TargetLine {
            origin,
            direction: unit(point.len(), pivot),
            pivot,
            ..self.by_place(partial, point, Affine::default(), 1)
        };
        let moves_along =
            |sym: &Sym| self.symbols.is_state(*sym) && self.basis.inverse[sym.0][pivot] != 0;
        let is_steady =
            |value: &Affine| value.is_small() && !self.symbols.deps(value).iter().any(moves_along);
        let is_uniform = line
            .tests()
            .chain(&line.rest)
            .chain(&line.point)
            .all(is_steady)
            && line.gain.iter().all(Affine::is_small);
        is_uniform.then_some(line)
    }

    /// The moves in terms of their place `offset + sign * k`, on no line yet.
    fn by_place(
        &mut self,
        partial: &Partial,
        point: &[Affine],
        offset: Affine,
        sign: i128,
    ) -> TargetLine {
        let variable = self.variable;
        let k = &(&Affine::of(variable) - &offset) * sign;
        let mut placed = |value: &Affine| self.symbols.substitute(value, variable, &k);
        let point = point.iter().map(&mut placed).collect();
        let gain = partial.gain.each_ref().map(&mut placed);
        let mut placed_op = |op: &Op| match op {
            Op::Keep(cond) => Op::Keep(cond.map(&mut |row| Cond::holds(placed(row)))),
            Op::Check(cond) => Op::Check(cond.map(&mut |row| Cond::holds(placed(row)))),
            op => op.clone(),
        };
        let at_target = partial.at_target.iter().map(&mut placed_op).collect();

        let rest = gain
            .each_ref()
            .map(|part| part.part(|sym| self.varies(&Affine::of(sym))));
        TargetLine {
            origin: Vec::new(),
            direction: Form::new(),
            pivot: 0,
            offset,
            sign,
            live: 0,
            again: matches!(partial.to, To::Again(_)),
            gain: [0, 1].map(|side| &gain[side] - &rest[side]),
            counts: partial.counts.clone(),
            variable,
            point,
            rest,
            at_target,
        }
    }

    /// Refuses a score that changes along the loop.
    fn require_fixed(&self, score: &[Affine; 2]) -> Result<(), String> {
        if !score.iter().any(|part| self.varies(part)) {
            return Ok(());
        }
        let name = &self.symbols[self.variable].text;
        Err(format!(
            "its score depends on `{name}` where its target does not"
        ))
    }

    /// The direction of the line that `point` moves on, and 1 or -1 for the way that it moves.
    fn direction(&self, point: &[Affine]) -> Result<(Form, i128), String> {
        let variable = self.variable;
        let is_curved = |part: &&Affine| !part.is_small() || self.varies(&part.without(variable));
        if let Some(part) = point.iter().find(is_curved) {
            return Err(self.not_linear(part, &format!("`{}`", show(&self.rule.written))));
        }
        let step: Form = point.iter().map(|part| part.factor(variable)).collect();
        if size(&step) > LONGEST_STEP {
            return Err("its targets are too far apart".to_owned());
        }

        // Along the fill order, so that a new cell joins its window at the top.
        let leading = step.iter().find(|&&factor| factor != 0);
        let sign = leading.map_or(1, |factor| factor.signum());
        Ok((if sign < 0 { negated(&step) } else { step }, sign))
    }

    /// Whether the line and the place on it decide `value`, which is an operand of the formulas `within`.
    fn follows(&self, value: &Affine, origin: &[Affine], within: &[Sym]) -> bool {
        let symbols: &Symbols = self.symbols;
        let mut value = value.clone();
        let mut rows = origin.to_vec();

        while let Some(row) = rows.pop() {
            let Some(&(sym, unit)) = row
                .terms
                .iter()
                .find(|term| term.1.abs() == 1 && !symbols.is_parameter(term.0))
            else {
                continue;
            };
            for other in rows.iter_mut().chain([&mut value]) {
                *other = other.plus(-unit * other.factor(sym), &row);
            }
        }

        value.is_small()
            && value
                .syms()
                .filter(|&sym| sym != self.variable && !symbols.is_parameter(sym))
                .all(|sym| {
                    // A formula of `origin` may come up again in its own operands.
                    let formula = symbols.formula_of(sym).filter(|_| !within.contains(&sym));
                    let (operands, within) =
                        (formula.map(Formula::operands), [within, &[sym]].concat());
                    operands.is_some_and(|operands| {
                        operands
                            .into_iter()
                            .all(|operand| self.follows(operand, origin, &within))
                    })
                })
    }

    /// How many of the position's last coordinates change `origin` independently.
    fn live(&self, origin: &[Affine]) -> usize {
        let most = origin.len() - 1;
        let forms = origin
            .iter()
            .map(|part| Some(self.basis.normal(&self.symbols.linear(part)?.0)));
        let Some(mut rows) = forms.collect::<Option<Vec<Form>>>() else {
            return most;
        };

        let independent = (1..=most).rev().take_while(|&c| {
            let Some(row) = rows
                .iter()
                .position(|row| row[c] != 0)
                .map(|at| rows.remove(at))
            else {
                return false;
            };
            for other in &mut rows {
                let cross = |(factor, its): (&i128, &i128)| {
                    factor
                        .saturating_mul(row[c])
                        .saturating_sub(its.saturating_mul(other[c]))
                };
                *other = primitive(&other.iter().zip(&row).map(cross).collect::<Form>());
            }
            true
        });
        independent.count()
    }
}
