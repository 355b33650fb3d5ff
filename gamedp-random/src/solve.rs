//! The value of every position that some roots reach, from the explicit graph of moves.

use crate::expr::Ty;
use crate::game::{Aim, Game, Goal, Players, State, TURN};
use crate::interpret::{Fault, Interpreter, Step, Value};
use std::collections::{HashMap, HashSet};

/// What the language reference allows as the answer at a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// The only value allowed. There is none if the value depends on a fault.
    pub value: Option<Value>,
    /// The set of faults that play can reach, any of which may be reported.
    pub faults: u8,
}

struct Position {
    rest: Value,
    moves: Vec<(Step<u32>, Value)>,
    broken: bool,
}

impl Position {
    /// The gains and the endings that the rules state here.
    fn scores(&self) -> impl Iterator<Item = &Value> {
        let endings = self.moves.iter().filter_map(|own| match &own.0 {
            Step::End(value) => Some(value),
            _ => None,
        });
        self.moves
            .iter()
            .map(|own| &own.1)
            .chain(endings)
            .chain([&self.rest])
    }
}

pub struct Solution {
    goal: Goal,
    players: Option<Players>,
    /// The roots come first.
    pub states: Vec<State>,
    pub verdicts: Vec<Verdict>,
    positions: Vec<Position>,
}

/// More positions than this mean that play is probably unbounded.
const MOST_POSITIONS: usize = 60_000;
/// Stands for no bound on a margin.
const ENDLESS: i128 = 1 << 120;
/// Around a cycle that gains, the bounds on a margin would move for ever. A chain of cycles that do not gain takes two
/// passes for each.
const MOST_PASSES: usize = 128;

impl Solution {
    /// Solves from `roots`, which are inside the edges. Gives up on a game that is too large.
    pub fn new(game: &Game, rules: &mut Interpreter<'_>, roots: &[State]) -> Option<Self> {
        let mut this = Self {
            goal: game.goal,
            players: game.players,
            states: Vec::new(),
            verdicts: Vec::new(),
            positions: Vec::new(),
        };
        let mut numbers: HashMap<State, u32> = HashMap::new();
        let mut number = |states: &mut Vec<State>, state: State| {
            *numbers.entry(state).or_insert_with(|| {
                states.push(state);
                states.len() as u32 - 1
            })
        };
        roots
            .iter()
            .for_each(|&root| _ = number(&mut this.states, root));
        while let Some(&state) = this.states.get(this.positions.len()) {
            let found = rules.expand(state);
            if rules.fuel == 0 || this.states.len() > MOST_POSITIONS {
                return None;
            }
            let moves = found
                .moves
                .iter()
                .map(|&(step, gain)| (step.map(|to| number(&mut this.states, to)), gain));
            this.positions.push(Position {
                rest: found.rest,
                moves: moves.collect(),
                broken: found.broken,
            });
            this.verdicts.push(Verdict {
                value: None,
                faults: found.faults,
            });
        }
        this.settle(game.forever);
        Some(this)
    }

    fn successors(&self, at: usize) -> impl Iterator<Item = usize> {
        self.positions[at]
            .moves
            .iter()
            .flat_map(|own| own.0.positions())
            .map(|to| to as usize)
    }

    /// The position with index `root`, and all that play from it reaches.
    pub fn reachable(&self, root: usize) -> HashSet<State> {
        let mut seen = vec![false; self.states.len()];
        let mut pending = vec![root];
        while let Some(at) = pending.pop() {
            if !std::mem::replace(&mut seen[at], true) {
                pending.extend(self.successors(at));
            }
        }
        self.states
            .iter()
            .zip(seen)
            .filter_map(|(&state, seen)| seen.then_some(state))
            .collect()
    }

    /// The positions, each after its successors where that is possible, and those at which a cycle closes.
    fn order(&self) -> (Vec<usize>, Vec<usize>) {
        let (mut order, mut closing) = (Vec::new(), Vec::new());
        let (mut entered, mut left) = (
            vec![false; self.states.len()],
            vec![false; self.states.len()],
        );
        for root in 0..self.states.len() {
            if std::mem::replace(&mut entered[root], true) {
                continue;
            }
            let mut path = vec![(root, self.successors(root))];
            while let Some((at, rest)) = path.last_mut() {
                match rest.next() {
                    Some(to) if !std::mem::replace(&mut entered[to], true) => {
                        path.push((to, self.successors(to)))
                    }
                    Some(to) => closing.extend((!left[to]).then_some(*at)),
                    None => {
                        left[*at] = true;
                        order.push(*at);
                        path.pop();
                    }
                }
            }
        }
        (order, closing)
    }

    fn settle(&mut self, forever: bool) {
        let (order, closing) = self.order();
        if !forever {
            closing
                .iter()
                .for_each(|&at| self.verdicts[at].faults |= Fault::Cycle as u8);
        }
        // An outcome or a margin can be known although some of its moves are not, so each has a least and a
        // greatest value.
        let mut bounds: Vec<(i128, i128)> = vec![self.unknown(); order.len()];
        let mut changed = true;
        let mut passes = 0;
        while std::mem::take(&mut changed) {
            passes += 1;
            for &at in &order {
                let before = (self.verdicts[at], bounds[at]);
                let mut faults = self
                    .successors(at)
                    .fold(before.0.faults, |all, to| all | self.verdicts[to].faults);
                if self.goal == Goal::Outcome
                    || (self.goal == Goal::Margin && passes <= MOST_PASSES)
                {
                    bounds[at] = self.bounds(at, &bounds);
                }
                let pinned = (bounds[at].0 == bounds[at].1).then_some([bounds[at].0, 0]);
                let value = match self.goal {
                    Goal::Outcome => pinned,
                    _ => self.value(at, &mut faults).or(pinned),
                };
                self.verdicts[at] = Verdict { value, faults };
                changed |= !closing.is_empty() && before != (self.verdicts[at], bounds[at]);
            }
        }
        if forever {
            self.verdicts
                .iter_mut()
                .for_each(|verdict| _ = verdict.value.get_or_insert([0, 0]));
        }
    }

    /// The bounds on a value that could be anything.
    fn unknown(&self) -> (i128, i128) {
        if self.goal == Goal::Outcome {
            (-1, 1)
        } else {
            (-ENDLESS, ENDLESS)
        }
    }

    /// The least and the greatest value that a position can have, whatever its faults would have given.
    fn bounds(&self, at: usize, bounds: &[(i128, i128)]) -> (i128, i128) {
        let (position, aim) = (&self.positions[at], self.aim(at));
        let moves = position.moves.iter().map(|&(step, [gain, _])| {
            let (low, high) = match step {
                Step::Next(to) if aim.is_none() => (-bounds[to as usize].1, -bounds[to as usize].0),
                Step::Next(to) | Step::Again(to) => bounds[to as usize],
                Step::End([value, _]) => (value, value),
                // No game with `worst` is pruned.
                Step::Split(_) => self.unknown(),
            };
            let earn = |end: i128| {
                if end.abs() == ENDLESS {
                    end
                } else {
                    gain + end
                }
            };
            (earn(low), earn(high))
        });
        let better = if aim == Some(Aim::Min) {
            i128::min
        } else {
            i128::max
        };
        let best = moves
            .chain(position.broken.then_some(self.unknown()))
            .reduce(|a, b| (better(a.0, b.0), better(a.1, b.1)));
        best.unwrap_or((position.rest[0], position.rest[0]))
    }

    /// The mover's aim, if the score is a common one.
    fn aim(&self, at: usize) -> Option<Aim> {
        self.players?.aim(self.states[at][TURN])
    }

    /// A move from `at`, after the adversary has picked the earliest of the positions that are worst for the mover.
    fn picked(&self, at: usize, step: Step<u32>) -> Option<Step<u32>> {
        let (Step::Split([Some(first), second]), Some(aim)) = (step, self.aim(at)) else {
            return Some(step);
        };
        let second = second.unwrap_or(first);
        let score = |to: u32| self.verdicts[to as usize].value;
        let is_worse = match aim {
            Aim::Max => score(second)? < score(first)?,
            Aim::Min => score(second)? > score(first)?,
        };
        Some(Step::Again(if is_worse { second } else { first }))
    }

    /// What a move from `at` yields the mover, or the common score after it.
    fn worth(&self, at: usize, (step, gain): (Step<u32>, Value)) -> Option<Value> {
        let value = |to: u32| self.verdicts[to as usize].value;
        let after = match (self.picked(at, step)?, self.goal) {
            (Step::Next(to), _) if self.aim(at).is_some() => value(to)?,
            (Step::Split(_), _) | (_, Goal::Grundy) => [
                step.positions()
                    .try_fold(0, |sum, to| Some(sum ^ value(to)?[0]))?,
                0,
            ],
            (Step::Next(to), Goal::Totals) => {
                value(to).map(|[mover, opponent]| [opponent, mover])?
            }
            (Step::Next(to), _) => [-value(to)?[0], 0],
            (Step::Again(to), _) => value(to)?,
            (Step::End(value), _) => value,
        };
        Some([gain[0] + after[0], gain[1] + after[1]])
    }

    fn value(&self, at: usize, faults: &mut u8) -> Option<Value> {
        let position = &self.positions[at];
        let worths: Vec<Value> = position
            .moves
            .iter()
            .filter_map(|&own| self.worth(at, own))
            .collect();
        if worths.iter().flatten().any(|&part| !Ty::I64.holds(part)) {
            *faults |= Fault::Arithmetic as u8;
        }
        let minimises = self.aim(at) == Some(Aim::Min);
        if minimises
            && position
                .scores()
                .chain(&worths)
                .any(|score| score[0] == i64::MIN.into())
        {
            *faults |= Fault::Arithmetic as u8;
        }
        if position.broken || worths.len() < position.moves.len() {
            return None;
        }
        if self.goal == Goal::Grundy {
            let mut seen = vec![false; worths.len() + 1];
            worths.iter().for_each(|worth| {
                seen.get_mut(worth[0] as usize)
                    .into_iter()
                    .for_each(|seen| *seen = true)
            });
            return seen
                .iter()
                .position(|seen| !seen)
                .map(|least| [least as i128, 0]);
        }
        if minimises {
            return Some(worths.into_iter().min().unwrap_or(position.rest));
        }
        Some(
            worths
                .into_iter()
                .max_by_key(|worth| (worth[0], -worth[1]))
                .unwrap_or(position.rest),
        )
    }

    /// The best moves of a position without faults, in order: the worth of each, and where it leads.
    pub fn best_moves(&self, at: usize) -> Vec<(Value, Vec<State>)> {
        let aim = match self.verdicts[at].value {
            Some([0, _]) if self.goal == Goal::Grundy => None,
            _ if self.goal == Goal::Grundy => Some([0, 0]),
            value => value,
        };
        let best = |&own: &(Step<u32>, Value)| {
            let worth = self
                .worth(at, own)
                .filter(|&worth| aim.is_none_or(|aim| aim == worth))?;
            Some((
                worth,
                self.picked(at, own.0)?
                    .positions()
                    .map(|to| self.states[to as usize])
                    .collect(),
            ))
        };
        self.positions[at].moves.iter().filter_map(best).collect()
    }
}
