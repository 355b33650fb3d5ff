//! The rules at one position, as nested loops and conditions.

use super::Printer;
use super::code::{Code, list};
use super::expr::links;
use crate::check::mentions::{Mentions, mentions};
use crate::check::model::{Move, Terminal};
use crate::check::walk::Walk;
use crate::goals::Ending;
use crate::shape::{diverges, word};
use crate::show::show;
use crate::syntax::tree::{Binding, Part, Qualifier, Target};
use syn::Expr;

/// Where one branch of a move leads.
pub(super) enum Arrival {
    Next(Code),
    Again(Code),
    End(Code),
    /// An array or a `Vec` of positions.
    Split(Code),
}

/// The move that a target belongs to.
#[derive(Clone, Copy)]
struct Within<'r> {
    rule: &'r Move,
    /// The call that computes its gain, if that cannot be written beside the target.
    gain: Option<&'r Code>,
    tried: bool,
}

impl Printer<'_> {
    /// The terminal entries and the moves of `state`, and then its value.
    pub(super) fn rules(&mut self) {
        let model = self.model;
        self.bind_state();
        model.terminals.iter().for_each(|it| self.terminal(it));

        self.begin_moves();
        for (index, rule) in model.moves.iter().enumerate() {
            self.locals(&rule.needs);
            self.arguments.clear();
            let depth = self.out.depth;
            if !self.windows(index) {
                self.as_written(index);
            }
            self.out.close_to(depth);
        }

        if self.may_be_stuck() {
            let is_stuck = Code::atom(self.name("moved")).prefix("!");
            let stuck = model.stuck.as_ref();
            let needs = stuck.map_or(&[][..], |stuck| &stuck.needs);
            let value = stuck.and_then(|it| it.value.as_ref());
            self.settle_if(&[is_stuck], needs, value, "no move");
        }
        self.end_moves();
    }

    /// The move with this index. It leaves its blocks open.
    pub(super) fn as_written(&mut self, index: usize) {
        let rule = &self.model.moves[index];
        if matches!(rule.qualifiers.first(), Some(Qualifier::Let(_))) {
            self.out.open("");
        }
        self.qualifiers(index);
        self.arrival(rule);
    }

    fn terminal(&mut self, terminal: &Terminal) {
        self.locals(&terminal.needs);
        let conds = links(&terminal.cond).into_iter();
        let conds: Vec<Code> = conds.map(|link| self.head(link)).collect();
        self.settle_if(&conds, &[], terminal.value.as_ref(), "terminal");
    }

    /// Ends the look at the position with `value` if all of `conds` hold.
    fn settle_if(&mut self, conds: &[Code], needs: &[usize], value: Option<&Expr>, remark: &str) {
        let depth = self.out.depth;
        let first = self.out.lines.len();
        conds
            .iter()
            .for_each(|cond| self.out.open(format!("if {cond}")));
        self.locals(needs);
        self.out.line(self.settle(&self.ending(value)));
        self.out.close_to(depth);
        self.out.join_short(first);
        self.out.remark(remark);
    }

    pub(super) fn locals(&mut self, needs: &[usize]) {
        for &index in needs {
            self.binding(&self.model.locals[index]);
        }
    }

    fn binding(&mut self, Binding { pattern, ty, value }: &Binding) {
        let ty = ty.as_ref().map(|ty| format!(": {}", self.ty(ty)));
        let (pattern, value) = (self.pattern(pattern), self.expr(value));
        self.out.line(format!(
            "let {pattern}{} = {value};",
            ty.unwrap_or_default()
        ));
    }

    /// The qualifiers of the move with this index. It leaves their blocks open.
    fn qualifiers(&mut self, index: usize) {
        for (place, qualifier) in self.model.moves[index].qualifiers.iter().enumerate() {
            match qualifier {
                Qualifier::For(binding) => self.repeat(binding, index, place),
                Qualifier::Let(binding) => self.binding(binding),
                Qualifier::If(cond) => {
                    for link in links(cond) {
                        self.out.open(format!("if {}", self.head(link)));
                    }
                }
                Qualifier::IfLet(pattern, value) => {
                    let (pattern, value) = (self.pattern(pattern), self.head(value));
                    self.out.open(format!("if let {pattern} = {value}"));
                }
                Qualifier::While(_, cond) => {
                    let fails = self.head(cond).prefix("!");
                    self.out.line(format!("if {fails} {{ break; }}"));
                }
            }
        }
    }

    /// The target and the gain of a move, inside its qualifiers.
    fn arrival(&mut self, rule: &Move) {
        let mut inner = Mentions::default();
        inner.target(&rule.target);
        let mut targets = rule.target.descendants().into_iter();
        let has_statements = targets.any(|it| matches!(it, Target::Block(..)));

        // A closure, so that the gain runs after the target and sees none of its names.
        let is_hidden = |gain: &&Expr| {
            let mentioned = mentions(gain);
            let mut bound = inner.binders.iter();
            (has_statements && !mentioned.is_empty())
                || bound.any(|it| mentioned.contains(&word(it)))
        };
        let gain = rule.gain.as_ref().filter(is_hidden).map(|gain| {
            let (name, score) = (self.name("gain"), self.standard("i64"));
            let ty = match self.model.goal.ending {
                Ending::Pair => self.result(format!("({score}, {score})")),
                _ => self.result(score),
            };
            self.out.line(format!(
                "let {name} = || -> {ty} {{ {} }};",
                self.ok(self.gain(gain))
            ));
            Code::atom(name + "()?")
        });

        let within = Within {
            rule,
            gain: gain.as_ref(),
            tried: false,
        };
        self.target(&rule.target, within);
    }

    fn target(&mut self, target: &Target, within: Within<'_>) {
        let depth = self.out.depth;
        let arrival = match target {
            Target::Try(inner) => {
                return self.target(
                    inner,
                    Within {
                        tried: true,
                        ..within
                    },
                );
            }
            Target::If(cond, yes, no) => return self.branch(&links(cond), yes, no, within),
            Target::Match(subject, arms) => {
                self.out.open(format!("match {}", self.head(subject)));
                for arm in arms {
                    self.out.open(self.arm(&arm.attrs, &arm.pattern) + " =>");
                    self.target(&arm.target, within);
                    self.out.close("");
                }
                return self.out.close("");
            }
            Target::Block(statements, last) => {
                self.out.open("");
                statements.iter().for_each(|it| self.out.line(show(it)));
                self.target(last, within);
                return self.out.close("");
            }
            Target::Next(next) if diverges(next) => {
                return self.out.line(format!("{};", self.expr(next)));
            }
            Target::Next(next) => Arrival::Next(self.go_to("next", next, within.tried, true)),
            Target::Again(_, next) => Arrival::Again(self.go_to("next", next, within.tried, false)),
            Target::Split(_, parts) => Arrival::Split(self.split(parts, within.tried)),
            Target::End(_, value) => Arrival::End(self.ending(Some(value))),
        };

        let written = || within.rule.gain.as_ref().map(|gain| self.gain(gain));
        let gain = within.gain.cloned().or_else(written);
        self.arrive(within.rule, arrival, gain.as_ref());
        self.out.close_to(depth);
    }

    fn branch(&mut self, links: &[&Expr], yes: &Target, no: &Target, within: Within<'_>) {
        let Some((link, rest)) = links.split_first() else {
            return self.target(yes, within);
        };
        self.out.open(format!("if {}", self.head(link)));
        self.branch(rest, yes, no, within);
        self.out.otherwise();
        self.target(no, within);
        self.out.close("");
    }

    /// Gives the position `expr` a name. Under `try`, it opens an `if` for its edges.
    fn go_to(&mut self, name: &str, expr: &Expr, tried: bool, passes: bool) -> Code {
        let name = self.name(name);
        let turn = if passes {
            self.turn().prefix("!")
        } else {
            self.turn()
        };
        let position = self.position(expr, tried, &turn);
        if tried {
            self.out.open(format!(
                "if let {}({name}) = {position}",
                self.standard("Some")
            ));
        } else {
            self.out
                .line(format!("let {name}: Self::State = {position};"));
        }
        Code::atom(name)
    }

    /// The parts of a split: an array if they can be counted, and else a list.
    fn split(&mut self, parts: &[Part], tried: bool) -> Code {
        if parts.iter().all(|part| matches!(part, Part::One(_))) {
            let part = |(index, Part::One(it) | Part::Many(it)): (usize, &Part)| {
                self.go_to(&format!("part{}", index + 1), it, tried, false)
            };
            return Code::atom(format!("[{}]", list(parts.iter().enumerate().map(part))));
        }

        let [all, one] = ["parts", "part"].map(|name| Code::atom(self.name(name)));
        if tried {
            self.out.open("'parts_inside:");
        }
        self.out.line(format!(
            "let mut {all} = {}::<Self::State>::new();",
            self.standard("Vec")
        ));
        for part in parts {
            let depth = self.out.depth;
            let position = match part {
                Part::One(expr) => self.position(expr, tried, &self.turn()),
                Part::Many(items) => {
                    self.out
                        .open(format!("for {one} in ({})", self.owned(items)));
                    let value = format!("{}::<Self::State>::into_part({one})", self.helper("Part"));
                    self.whole(&Code::atom(value), tried, &self.turn())
                }
            };
            self.out.line(if tried {
                let [some, none] = ["Some", "None"].map(|name| self.standard(name));
                format!("match {position} {{ {some}({one}) => {all}.push({one}), {none} => break 'parts_inside }}")
            } else {
                format!("{all}.push({position});")
            });
            self.out.close_to(depth);
        }
        all
    }
}
