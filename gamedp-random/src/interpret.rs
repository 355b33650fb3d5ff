//! The rules at one position, as the language reference defines them.

use crate::expr::{Expr, NAMES, Name, Node, Op, Ty};
use crate::game::{
    Game, Goal, Inputs, Move, Players, Qualifier, Range, Score, Source, State, TURN, Target,
};

/// A kind of error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// An overflow or a division by zero.
    Arithmetic = 1,
    /// An index out of bounds.
    Index = 2,
    /// A position beyond an edge.
    Edge = 4,
    /// A position that repeats.
    Cycle = 8,
    /// Any other kind, which no random game should cause.
    Other = 16,
}

/// A margin, a common score, an outcome from -1 to 1 or a nimber, and then 0; or both totals.
pub type Value = [i128; 2];

/// One move, with its positions named by `P`.
#[derive(Clone, Copy, Debug)]
pub enum Step<P> {
    Next(P),
    Again(P),
    End(Value),
    /// No, one or two parts.
    Split([Option<P>; 2]),
}

const MIN_SCORE: i128 = i64::MIN as i128;

#[derive(Default)]
pub struct Expansion {
    /// The value of the position if it has no moves.
    pub rest: Value,
    /// The moves and their gains.
    pub moves: Vec<(Step<State>, Value)>,
    /// The set of faults that a solver may report here.
    pub faults: u8,
    /// Whether a fault hides a move or an ending.
    pub broken: bool,
}

pub struct Interpreter<'a> {
    game: &'a Game,
    inputs: &'a Inputs,
    /// The sum of each prefix of `xs`.
    totals: Vec<i128>,
    names: [i128; NAMES],
    /// The turns of loops that are left. At 0 the results mean nothing.
    pub fuel: usize,
}

impl<'a> Interpreter<'a> {
    pub fn new(game: &'a Game, inputs: &'a Inputs, fuel: usize) -> Self {
        let mut names = [0; NAMES];
        names[Name::P as usize] = inputs.p;
        names[Name::Q as usize] = inputs.q;
        names[Name::R as usize] = inputs.r.into();
        names[Name::N as usize] = inputs.xs.len() as i128 - 1;
        let mut totals = vec![0];
        inputs
            .xs
            .iter()
            .for_each(|x| totals.push(totals[totals.len() - 1] + x));
        Self {
            game,
            inputs,
            totals,
            names,
            fuel,
        }
    }

    pub fn eval(&self, expr: Expr) -> Result<i128, Fault> {
        let at = |items: &[i128], index: i128| items.get(usize::try_from(index).ok()?).copied();
        Ok(match *expr.0 {
            Node::Int(value, _) | Node::Outcome(value) => value,
            Node::Var(name, _) => self.names[name as usize],
            Node::Len => self.inputs.xs.len() as i128,
            Node::Spelled(meaning, _) => self.eval(meaning)?,
            Node::Not(a) => 1 - self.eval(a)?,
            Node::If(test, yes, no) => self.eval(if self.eval(test)? == 1 { yes } else { no })?,
            Node::Root(a) => self.eval(a)?.isqrt(),
            Node::Cast(a, ty) => ty.wrap(self.eval(a)?),
            Node::Item(index, _) => at(&self.inputs.xs, self.eval(index)?).ok_or(Fault::Index)?,
            Node::Sum(from, to) => {
                let (from, to) = (self.eval(from)?, self.eval(to)?);
                let ends = at(&self.totals, from)
                    .zip(at(&self.totals, to))
                    .filter(|_| from <= to);
                let (before, after) = ends.ok_or(Fault::Index)?;
                fit(after - before, Ty::I64)?
            }
            Node::Binary(Op::And, _, a, b) => i128::from(self.eval(a)? == 1 && self.eval(b)? == 1),
            Node::Binary(Op::Or, _, a, b) => i128::from(self.eval(a)? == 1 || self.eval(b)? == 1),
            Node::Binary(op, ty, a, b) => {
                binary(op, ty, self.eval(a)?, self.eval(b)?).ok_or(Fault::Arithmetic)?
            }
        })
    }

    fn score(&self, score: Option<Score>) -> Result<Value, Fault> {
        let Some((mover, opponent)) = score else {
            return Ok([0, 0]);
        };
        let part = |part: Expr| fit(self.eval(part)?, Ty::I64);
        Ok([part(mover)?, opponent.map_or(Ok(0), part)?])
    }

    /// The first and the last value.
    fn ends(&self, range: &Range) -> Result<(i128, i128), Fault> {
        Ok((
            self.eval(range.from)?,
            self.eval(range.to)? - i128::from(!range.inclusive),
        ))
    }

    fn enter(&mut self, state: State) {
        self.names[..TURN].copy_from_slice(&state[..TURN]);
        self.names[Name::Alice as usize] = 1 - state[TURN];
        self.names[Name::Bob as usize] = state[TURN];
    }

    /// Tests a position against the edges and the types.
    pub fn admit(&mut self, state: State) -> Result<(), Fault> {
        let saved = self.names;
        self.enter(state);
        let verdict = self
            .game
            .state
            .iter()
            .zip(state)
            .try_for_each(|(variable, value)| {
                let ends = variable
                    .range
                    .as_ref()
                    .map(|range| self.ends(range))
                    .transpose()?;
                if ends.is_some_and(|(from, to)| value < from || value > to)
                    || (value < 0 && !variable.ty.is_signed())
                {
                    return Err(Fault::Edge);
                }
                fit(value, variable.ty).map(drop)
            });
        self.names = saved;
        verdict
    }

    /// The position that a target names. With `passes`, it is the other player's turn there.
    fn position(&self, parts: &[Expr], passes: bool) -> Result<State, Fault> {
        let mut state = State::default();
        if self.game.has_turn() {
            state[TURN] = self.names[Name::Bob as usize] ^ i128::from(passes);
        }
        for (slot, &part) in state.iter_mut().zip(parts) {
            *slot = self.eval(part)?;
        }
        Ok(state)
    }

    /// The move, unless `try` drops it.
    fn target(&mut self, to: &Target, tries: bool) -> Result<Option<Step<State>>, Fault> {
        let step = match to {
            Target::Try(inner) => return self.target(inner, true),
            Target::If(test, yes, no) => {
                return self.target(if self.eval(*test)? == 1 { yes } else { no }, tries);
            }
            Target::End(value) => Step::End(self.score(Some(*value))?),
            Target::Next(parts) => Step::Next(self.position(parts, true)?),
            Target::Again(parts) => Step::Again(self.position(parts, false)?),
            Target::Split(positions) => {
                let part = |index: usize| {
                    positions
                        .get(index)
                        .map(|parts| self.position(parts, false))
                        .transpose()
                };
                let (first, second) = (part(0)?, part(1));
                // The parts are placed in turn, so one that drops the move comes before a fault in the next.
                if tries && first.is_some_and(|first| self.admit(first) == Err(Fault::Edge)) {
                    return Ok(None);
                }
                Step::Split([first, second?])
            }
        };
        match step.positions().try_for_each(|state| self.admit(state)) {
            Err(Fault::Edge) if tries => Ok(None),
            verdict => verdict.map(|()| Some(step)),
        }
    }

    /// The gain of `rule`. A margin that is too low for its type is one of the `faults`, and yet a better move
    /// decides the value without it.
    fn gain(&self, rule: &Move, faults: &mut u8) -> Result<Value, Fault> {
        let is_own = !matches!(
            self.game.players,
            Some(Players::Common(_) | Players::One(_))
        );
        if let Some((mover, None)) = rule
            .gain
            .filter(|_| self.game.goal == Goal::Margin && is_own)
            && let low @ ..MIN_SCORE = self.eval(mover)?
        {
            *faults |= Fault::Arithmetic as u8;
            return Ok([low, 0]);
        }
        self.score(rule.gain)
    }

    /// Notes the `fault` of a guard. The answer does not depend on it if `rule` allows no move from `at` on anyway.
    fn excuse(
        &mut self,
        fault: Fault,
        rule: &Move,
        at: usize,
        out: &mut Expansion,
    ) -> Result<(), Fault> {
        let mut passed = Expansion::default();
        let idle = self.run(rule, at, &mut passed) == Ok(true)
            && passed.moves.is_empty()
            && !passed.broken;
        out.faults |= fault as u8;
        if idle { Ok(()) } else { Err(fault) }
    }

    /// Whether one of the guards that `follow` a `let` refuses the move, whatever the value of its `name`.
    fn is_barred(&self, name: Name, follow: &[Qualifier]) -> bool {
        let mut guards = follow.iter().map_while(|qualifier| match qualifier {
            Qualifier::If(test) => Some(Some(*test)),
            Qualifier::While(_) => Some(None),
            _ => None,
        });
        guards.any(|test| test.is_some_and(|test| !test.mentions(name) && self.eval(test) == Ok(0)))
    }

    /// Runs `rule` from its qualifier `at` on, and tells whether the nearest loop goes on.
    fn run(&mut self, rule: &Move, at: usize, out: &mut Expansion) -> Result<bool, Fault> {
        self.fuel = self.fuel.checked_sub(1).ok_or(Fault::Other)?;
        match rule.qualifiers.get(at) {
            None => {
                // A fault in one move leaves the others to be found: one of them may win regardless.
                let found = self.target(&rule.target, false);
                match found.and_then(|step| {
                    step.map(|step| Ok((step, self.gain(rule, &mut out.faults)?)))
                        .transpose()
                }) {
                    Ok(found) => out.moves.extend(found),
                    Err(fault) => out.fail(fault),
                }
            }
            Some(Qualifier::If(test)) => match self.eval(*test) {
                Ok(holds) => return Ok(holds == 0 || self.run(rule, at + 1, out)?),
                // A guard that fails only by passing the top of its type would refuse the move in any wider one.
                Err(fault) if self.eval(widened(*test)) == Ok(0) => out.faults |= fault as u8,
                Err(fault) => self.excuse(fault, rule, at + 1, out)?,
            },
            Some(Qualifier::While(test)) => {
                return Ok(self.eval(*test)? == 1 && self.run(rule, at + 1, out)?);
            }
            Some(Qualifier::Let(name, _, value)) => match self.eval(*value) {
                Ok(value) => {
                    self.names[*name as usize] = value;
                    return self.run(rule, at + 1, out);
                }
                Err(fault) if self.is_barred(*name, &rule.qualifiers[at + 1..]) => {
                    out.faults |= fault as u8
                }
                Err(fault) => return Err(fault),
            },
            Some(Qualifier::Rest(ty, from, by)) => {
                self.names[Name::M as usize] = self.eval(*from)? - self.eval(*by)?;
                return Ok(!ty.holds(self.names[Name::M as usize]) || self.run(rule, at + 1, out)?);
            }
            Some(Qualifier::Pairs(pairs)) => {
                for &pair in pairs {
                    (self.names[Name::X as usize], self.names[Name::Y as usize]) = pair;
                    if !self.run(rule, at + 1, out)? {
                        break;
                    }
                }
            }
            Some(Qualifier::For(name, ty, source)) => {
                let values: Box<dyn Iterator<Item = i128>> = match source {
                    Source::Up(range) => Box::new(self.ends(range).map(|(from, to)| from..=to)?),
                    Source::Down(range) => {
                        Box::new(self.ends(range).map(|(from, to)| from..=to)?.rev())
                    }
                    Source::Stepped(range, step) => {
                        Box::new(self.ends(range).map(|(from, to)| from..=to)?.step_by(*step))
                    }
                    Source::Open(from) => Box::new(self.eval(*from)?..),
                    Source::List(items) | Source::Written { items, .. } => {
                        Box::new(items.iter().copied())
                    }
                    Source::Takes => Box::new(self.inputs.ks.iter().copied()),
                };
                for value in values {
                    self.names[*name as usize] = value;
                    if !ty.holds(value) {
                        // An open range has run out of its type. The answer depends on that only if a move is lost.
                        let mut beyond = Expansion::default();
                        _ = self.run(rule, at + 1, &mut beyond);
                        out.faults |= Fault::Arithmetic as u8;
                        return if beyond.moves.is_empty() {
                            Ok(true)
                        } else {
                            Err(Fault::Arithmetic)
                        };
                    }
                    if !self.run(rule, at + 1, out)? {
                        break;
                    }
                }
            }
        }
        Ok(true)
    }

    /// Runs the `let` below `state`, ahead of the guards of a move that mentions it.
    fn bind_local(&mut self, rule: &Move) -> Result<(), Fault> {
        let Some((value, _)) = self.game.local else {
            return Ok(());
        };
        let guarded = rule
            .qualifiers
            .iter()
            .any(|own| matches!(own, Qualifier::If(test) if test.mentions(Name::L)));
        if guarded || rule.gain.is_some_and(|gain| gain.0.mentions(Name::L)) {
            self.names[Name::L as usize] = self.eval(value)?;
        }
        Ok(())
    }

    fn fill(&mut self, out: &mut Expansion) -> Result<(), Fault> {
        let game = self.game;
        let omitted = [if game.goal == Goal::Outcome { -1 } else { 0 }, 0];
        for &(test, value) in &game.terminals {
            if self.eval(test)? == 1 {
                out.rest = if value.is_some() {
                    self.score(value)?
                } else {
                    omitted
                };
                return Ok(());
            }
        }
        for rule in &game.moves {
            if let Err(fault) = self.bind_local(rule).and_then(|()| self.run(rule, 0, out)) {
                out.fail(fault);
            }
        }
        if out.moves.is_empty() {
            out.rest = if game.stuck.is_some() {
                self.score(game.stuck)?
            } else {
                omitted
            };
        }
        Ok(())
    }

    /// The ending or the moves of a position that is inside the edges.
    pub fn expand(&mut self, state: State) -> Expansion {
        self.enter(state);
        let mut out = Expansion::default();
        if let Err(fault) = self.fill(&mut out) {
            out.fail(fault);
        }
        out
    }
}

impl Expansion {
    fn fail(&mut self, fault: Fault) {
        self.faults |= fault as u8;
        self.broken = true;
    }
}

impl<P: Copy> Step<P> {
    pub fn positions(self) -> impl Iterator<Item = P> {
        let parts = match self {
            Self::Next(next) | Self::Again(next) => [Some(next), None],
            Self::End(_) => [None, None],
            Self::Split(parts) => parts,
        };
        parts.into_iter().flatten()
    }

    pub fn map<T>(self, mut rename: impl FnMut(P) -> T) -> Step<T> {
        match self {
            Self::Next(next) => Step::Next(rename(next)),
            Self::Again(next) => Step::Again(rename(next)),
            Self::End(value) => Step::End(value),
            Self::Split([a, b]) => Step::Split([a.map(&mut rename), b.map(&mut rename)]),
        }
    }
}

/// `expr` with no limit on its sums and products of 64 bits.
fn widened(expr: Expr) -> Expr {
    match *expr.0 {
        Node::Binary(op @ (Op::Add | Op::Mul), Some(ty), a, b) if ty.bits() == 64 => {
            Node::Binary(op, None, widened(a), widened(b)).into()
        }
        _ => expr.map(&mut widened),
    }
}

fn fit(value: i128, ty: Ty) -> Result<i128, Fault> {
    if ty.holds(value) {
        Ok(value)
    } else {
        Err(Fault::Arithmetic)
    }
}

fn binary(op: Op, ty: Option<Ty>, a: i128, b: i128) -> Option<i128> {
    let fits = |value: &i128| ty.is_none_or(|ty| ty.holds(*value));
    match op {
        Op::Add => a.checked_add(b),
        Op::Sub => a.checked_sub(b),
        Op::Mul => a.checked_mul(b),
        Op::Div => a.checked_div(b),
        Op::Rem => a.checked_div(b).filter(fits).map(|_| a % b),
        Op::BitAnd => Some(a & b),
        Op::BitOr => Some(a | b),
        Op::BitXor => Some(a ^ b),
        // As in Rust, a checked shift drops bits and fails only on its amount.
        Op::Shl | Op::Shr if !(0..ty.map_or(127, Ty::bits).into()).contains(&b) => None,
        Op::Shl => a
            .checked_mul(1 << b)
            .map(|value| ty.map_or(value, |ty| ty.wrap(value))),
        Op::Shr => Some(a >> b),
        Op::AbsDiff => Some((a - b).abs()),
        Op::DivCeil => Some((a + b - 1) / b),
        Op::Min => Some(a.min(b)),
        Op::Max => Some(a.max(b)),
        Op::SaturatingSub => Some(ty?.clamp(a - b)),
        Op::Lt => Some((a < b).into()),
        Op::Le => Some((a <= b).into()),
        Op::Gt => Some((a > b).into()),
        Op::Ge => Some((a >= b).into()),
        Op::Eq => Some((a == b).into()),
        Op::Ne => Some((a != b).into()),
        Op::And | Op::Or => unreachable!("these do not always evaluate both sides"),
    }
    .filter(fits)
}
