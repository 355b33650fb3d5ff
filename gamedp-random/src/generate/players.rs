//! Gives a game of any shape a `players` clause, and rules that depend on whose turn it is.

use super::Draft;
use super::mutate::{again, positions};
use crate::expr::{Expr, Name, Node, Op, Ty, int, var};
use crate::game::{Aim, Feature, Goal, Move, Players, Qualifier, Target};

/// Makes an ending of each split that has no parts, since `worst` needs a position.
fn end_empty_splits(target: &mut Target) {
    match target {
        Target::Split(parts) if parts.is_empty() => *target = Target::End((int(3), None)),
        Target::Try(inner) => end_empty_splits(inner),
        Target::If(_, yes, no) => [yes, no].into_iter().for_each(|arm| end_empty_splits(arm)),
        _ => {}
    }
}

/// The position of a plain target, and whether it is under `try`.
fn plain(target: &Target) -> Option<(Vec<Expr>, bool)> {
    match target {
        Target::Next(parts) => Some((parts.clone(), false)),
        Target::Try(inner) => Some((plain(inner)?.0, true)),
        _ => None,
    }
}

impl Draft {
    /// The game is not yet shifted or typed.
    pub fn add_players(&mut self) {
        if self.game.goal == Goal::Grundy {
            self.replace_grundy();
        }

        let splits = self.game.splits();
        let aim = self.pick(&[Aim::Max, Aim::Min]);
        let players = match (self.game.goal, self.rng.u8(..10)) {
            _ if splits => Players::One(aim),
            (Goal::Margin, 0..6) => Players::Common(aim),
            (Goal::Margin, 6..9) => Players::One(aim),
            _ => Players::Named,
        };
        self.game.players = Some(players);

        if !self.game.key.is_empty() {
            return self.tell_apart_symmetrically();
        }
        if !self.game.has_turn() {
            if !splits && self.chance(50) {
                self.add_worst();
            }
            // An iterator hides the order, without which `plan: bottom_up` does not compile.
            if self.chance(40) && !self.game.has(Feature::SplitIterator) && !self.game.bottom_up {
                self.game.features.push(Feature::SplitIterator);
            }
        }
        // A lone player's name is always true, so rules seldom use it.
        let uses: &[u8] = if self.game.has_turn() {
            &[0, 1, 1, 1, 2, 3]
        } else {
            &[0, 0, 0, 1]
        };
        (0..self.pick(uses)).for_each(|_| self.use_a_name());

        if !self.game.memoized && !self.game.has(Feature::LongRows) {
            self.game.forever |= self.game.goal == Goal::Outcome && self.chance(15);
            if self.chance(10) {
                self.add_key();
            }
        }
    }

    /// Grundy values need equal players, so the game gets another goal.
    fn replace_grundy(&mut self) {
        if !self.game.splits() && self.chance(30) {
            self.game.goal = Goal::Outcome;
            return;
        }
        self.game.goal = Goal::Margin;
        for at in 0..self.game.moves.len() {
            end_empty_splits(&mut self.game.moves[at].target);
            let own = self.pick(&self.integers());
            let small = self.number(-9, 9);
            let gain = if self.game.key.is_empty() {
                self.pick(&[small, own % 5, self.item(own / 16), self.item(own % 7)])
            } else {
                int(2)
            };
            self.game.moves[at].gain = Some((gain, None));
        }
    }

    /// Whether some player is to move.
    fn name(&mut self) -> Expr {
        let alice = var(Name::Alice, Ty::Bool);
        let bob = var(Name::Bob, Ty::Bool);
        if self.game.has_turn() {
            self.pick(&[alice, alice, bob, bob, Node::Not(alice).into()])
        } else {
            alice
        }
    }

    /// Changes every move alike, which keeps the symmetry that a key promises.
    fn tell_apart_symmetrically(&mut self) {
        let name = self.name();
        for rule in &mut self.game.moves {
            match &mut rule.gain {
                Some(gain) => gain.0 = name.choose(gain.0, gain.0 + 2),
                None => rule.target = branch(name, again(rule.target.clone()), rule.target.clone()),
            }
        }
    }

    fn use_a_name(&mut self) {
        let name = self.name();
        let own = self.pick(&self.integers());
        let sometimes = (own % self.number(2, 7)).op(Op::Eq, 1);
        let at = self.rng.usize(..self.game.moves.len());
        let mut rule = self.game.moves[at].clone();

        match (self.rng.u8(..10), &mut rule.gain) {
            (0..3, Some(gain)) => {
                let other = self.term();
                gain.0 = self.pick(&[
                    name.choose(gain.0, other),
                    name.choose(gain.0, gain.0 * 2),
                    gain.0 + name.cast(Ty::I64),
                ]);
            }
            (0..5, _) if self.game.moves.len() > 1 => {
                rule.qualifiers.insert(0, Qualifier::If(name));
            }
            (0..6, _) => rule
                .qualifiers
                .push(Qualifier::If(name.op(Op::Or, sometimes))),
            (6, _) => {
                let ending = (name.op(Op::And, own.op(Op::Eq, self.q)), self.ending());
                self.game.terminals.push(ending);
            }
            (7, _) => {
                let endings = self.ending().zip(self.ending());
                self.game.stuck = endings.map(|(yes, no)| (name.choose(yes.0, no.0), yes.1));
            }
            (8, _) => {
                let test = self.pick(&[name, name.op(Op::And, sometimes)]);
                rule.target = branch(test, again(rule.target.clone()), rule.target);
            }
            _ => {
                if let Some(far) = self.further(&mut rule) {
                    positions(&mut rule.target, &mut |parts| {
                        let changed = parts.iter_mut().zip(&far).filter(|(near, far)| near != far);
                        changed.for_each(|(near, &far)| *near = name.choose(*near, far));
                    });
                }
            }
        }
        self.game.moves[at] = rule;
    }

    /// A position one step past a plain target. The rule gets the guard that this needs.
    fn further(&mut self, rule: &mut Move) -> Option<Vec<Expr>> {
        let (mut parts, tries) = plain(&rule.target)?;
        let at = self.rng.usize(..self.integers().len());
        let (far, guard) = if self.game.state[at].top == int(0) {
            (parts[at] + 1, parts[at].op(Op::Lt, self.n))
        } else {
            (parts[at] - 1, parts[at].op(Op::Gt, 0))
        };
        rule.qualifiers
            .extend((!tries).then_some(Qualifier::If(guard)));
        parts[at] = far;
        Some(parts)
    }

    /// Lets an adversary choose between the target of one move and either that of the next move or one further on.
    fn add_worst(&mut self) {
        let at = self.rng.usize(..self.game.moves.len());
        let mut rule = self.game.moves[at].clone();
        let Some((near, tries)) = plain(&rule.target) else {
            return;
        };

        let next = self.game.moves[(at + 1) % self.game.moves.len()].clone();
        let is_step = |qualifier: &Qualifier| matches!(qualifier, Qualifier::If(_));
        let other = plain(&next.target)
            .filter(|_| self.game.moves.len() > 1 && next.qualifiers.iter().all(is_step));
        let (far, tries) = match other {
            Some((far, also)) => {
                rule.qualifiers.extend(next.qualifiers);
                (far, tries || also)
            }
            None => (self.further(&mut rule).unwrap_or(near.clone()), tries),
        };

        let mut choices = vec![near, far];
        self.rng.shuffle(&mut choices);
        rule.target = Target::Split(choices);
        if tries {
            rule.target = Target::Try(Box::new(rule.target));
        }
        self.game.moves[at] = rule;
    }
}

fn branch(test: Expr, yes: Target, no: Target) -> Target {
    Target::If(test, Box::new(yes), Box::new(no))
}
