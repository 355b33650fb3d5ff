//! Where the moves of a piece lead, and how their gain divides between the position and the target.

use super::PieceTarget;
use super::cut::Cutter;
use crate::analyze::affine::{Affine, Sym};
use crate::analyze::steps::{Form, LONGEST_STEP, negated, primitive, size};
use crate::analyze::symbols::{Formula, Symbols};
use crate::analyze::trace::To;
use crate::show::show;

/// The targets `origin + t * direction`, in the coordinates of the table, where `t` is
/// `offset + sign * k`.
pub struct TargetLine {
    /// Its place among the game's windows.
    pub index: usize,
    pub origin: Vec<Affine>,
    pub direction: Form,
    pub pivot: usize,
    pub offset: Affine,
    pub sign: i128,
    /// How many of the position's last coordinates go through their values before the line comes up
    /// again.
    pub live: usize,
    pub again: bool,
    /// The part of the gain that is the same for all the moves.
    pub gain: [Affine; 2],
    /// The rest, which the target decides. In it, `variable` stands for `t`.
    pub rest: [Affine; 2],
    pub variable: Sym,
}

impl Cutter<'_> {
    /// Where the moves of a piece lead. `k` is the loop's variable, and `t` as in [`TargetLine`].
    pub(super) fn arrival(&mut self, to: &To, gain: [Affine; 2]) -> Result<PieceTarget, String> {
        let variable = self.variable;
        let Some(position) = to.positions().first() else {
            let value = match to {
                To::End(value) => value.clone(),
                _ => Default::default(),
            };
            self.require_fixed(&value)?;
            self.require_fixed(&gain)?;
            return Ok(PieceTarget::End(value, gain));
        };

        let forms = self.basis.forms.iter();
        let point: Vec<Affine> = forms.map(|form| Affine::combine(form, position)).collect();
        let (direction, sign) = self.direction(&point)?;

        // The pivot is the coordinate that `t` is read from. Without one, the target stands still.
        let moving = (0..point.len()).filter(|&c| direction[c] != 0);
        let pivot = moving.min_by_key(|&c| direction[c].abs());
        let offset = if let Some(c) = pivot {
            let start = &point[c].without(variable) * direction[c].signum();
            self.symbols
                .formula(Formula::Quotient(start, direction[c].abs()))
        } else {
            self.require_fixed(&gain)?;
            Affine::default()
        };
        let origin: Vec<Affine> = point
            .iter()
            .zip(&direction)
            .map(|(part, &step)| part.without(variable).plus(-step, &offset))
            .collect();

        // Write the gain in terms of `t`. The part that varies with it has to follow from the
        // target alone, or a window could not be shared between positions.
        let k = &(&Affine::of(variable) - &offset) * sign;
        let gain = gain.map(|part| self.symbols.substitute(&part, variable, &k));
        let rest = gain
            .each_ref()
            .map(|part| part.part(|sym| self.varies(&Affine::of(sym))));
        let is_small = origin.iter().chain(&gain).all(Affine::is_small);
        if !is_small || !rest.iter().all(|part| self.follows(part, &origin)) {
            return Err(format!(
                "the gain `{}` mixes the position and the target; a part for each, as in \
                 `sum(xs[i..i + k])` or `3 * k`, would do",
                show(&self.rule.gain)
            ));
        }

        let line = TargetLine {
            index: self.lines,
            live: self.live(&origin),
            origin,
            direction,
            pivot: pivot.unwrap_or(0),
            offset,
            sign,
            again: matches!(to, To::Again(_)),
            gain: [0, 1].map(|side| &gain[side] - &rest[side]),
            rest,
            variable,
        };
        self.lines += 1;
        Ok(PieceTarget::TargetLine(line))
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

    /// Whether the line and the place on it decide `value`.
    fn follows(&self, value: &Affine, origin: &[Affine]) -> bool {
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
                    let operands = symbols
                        .formula_of(sym)
                        .filter(|_| self.varies(&Affine::of(sym)))
                        .map(Formula::operands);
                    operands.is_some_and(|operands| {
                        operands
                            .into_iter()
                            .all(|operand| self.follows(operand, origin))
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
