//! The rules at one position, as nested loops and conditions.

use super::Printer;
use super::code::{Code, list};
use super::expr::links;
use super::kinds::Kind;
use super::position::Part;
use crate::check::mentions::{Mentions, mentions};
use crate::check::model::{Move, Terminal};
use crate::check::walk::Walk;
use crate::shape::{diverges, word};
use crate::show::show;
use crate::syntax::tree::{self, Binding, Qualifier, Target};
use crate::words;
use syn::{Expr, Stmt};

/// Where one branch of a move leads. A position is its variables, without the turn.
pub(super) enum Arrival {
    Next(Vec<Code>),
    Again(Vec<Code>),
    End(Code),
    Split(Vec<Vec<Code>>),
    /// A split whose parts an iterator yields.
    Parts(Code),
}

/// The move that a target belongs to.
#[derive(Clone, Copy)]
struct Within<'r> {
    rule: &'r Move,
    gain: Option<&'r Code>,
    tried: bool,
}

impl Printer<'_> {
    /// The terminal entries and the moves, and then the position's value.
    pub(super) fn rules(&mut self) {
        let model = self.model;
        let outer = self.scope.names.len();
        model
            .terminals
            .iter()
            .for_each(|terminal| self.terminal(terminal));

        self.begin_moves();
        for (index, rule) in model.moves.iter().enumerate() {
            self.locals(&rule.needs);
            self.temporaries.clear();
            let names = self.scope.names.len();
            let depth = self.out.depth;
            if !self.windows(index) {
                if matches!(rule.qualifiers.first(), Some(Qualifier::Let(_))) {
                    self.out.open("");
                }
                self.qualifiers(index, 0);
            }
            self.out.close_to(depth);
            self.scope.names.truncate(names);
        }

        if self.may_be_stuck() {
            let moved = self.name("moved");
            let stuck = model.stuck.as_ref();
            let needs = stuck.map_or(&[][..], |stuck| &stuck.needs);
            self.settle_if(
                &[Code::atom(moved).prefix("!")],
                needs,
                stuck.and_then(|it| it.value.as_ref()),
                "no move",
            );
        }
        self.end_moves();
        self.scope.names.truncate(outer);
    }

    fn terminal(&mut self, terminal: &Terminal) {
        self.locals(&terminal.needs);
        let outer = self.scope.names.len();
        let conds: Vec<Code> = links(&terminal.cond)
            .into_iter()
            .map(|link| self.condition(link))
            .collect();
        self.settle_if(&conds, &[], terminal.value.as_ref(), "terminal");
        self.scope.names.truncate(outer);
    }

    /// Ends the look at the position with `value` if all of `conds` hold.
    fn settle_if(&mut self, conds: &[Code], needs: &[usize], value: Option<&Expr>, remark: &str) {
        let depth = self.out.depth;
        let first = self.out.lines.len();
        conds
            .iter()
            .for_each(|cond| self.out.open(format!("if {cond}")));
        self.locals(needs);
        let value = self.ending(value);
        let settled = self.settle(&value, false);
        self.out.line(settled);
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
        let annotation = ty
            .as_ref()
            .map(|ty| format!(": {}", self.ty(ty)))
            .unwrap_or_default();
        self.out.line(format!(
            "let {}{annotation} = {};",
            self.pattern(pattern),
            self.expr(value)
        ));
        self.scope.bind(
            pattern,
            ty.as_ref().map_or_else(|| self.scope.kind(value), Kind::of),
        );
    }

    /// The move with this index, from its qualifier `first` on. It leaves its blocks open.
    fn qualifiers(&mut self, index: usize, first: usize) {
        let rule = &self.model.moves[index];
        match rule.qualifiers.get(first) {
            None => return self.arrival(rule),
            Some(Qualifier::For(binding)) => self.repeat(binding, index, first),
            Some(Qualifier::Let(binding)) => self.binding(binding),
            Some(Qualifier::If(cond)) => {
                self.scope.learn(cond, false);
                self.out.open(format!("if {}", self.head(cond)));
            }
            Some(Qualifier::IfLet(pattern, value)) => {
                self.out.open(format!(
                    "if let {} = {}",
                    self.pattern(pattern),
                    self.head(value)
                ));
                self.scope.bind(pattern, Kind::Unknown);
            }
            Some(Qualifier::While(_, cond)) => {
                self.scope.learn(cond, false);
                self.out
                    .line(format!("if {} {{ break; }}", self.head(cond).prefix("!")));
            }
        }
        self.qualifiers(index, first + 1);
    }

    /// The target and the gain of a move, inside its qualifiers.
    fn arrival(&mut self, rule: &Move) {
        rule.gain
            .iter()
            .for_each(|gain| self.scope.learn(gain, true));
        let mut gain = rule.gain.as_ref().map(|gain| self.gain(gain));

        let mut inner = Mentions::default();
        inner.target(&rule.target);
        let mentioned = rule.gain.iter().flat_map(mentions).collect::<Vec<String>>();
        let has_statements = rule
            .target
            .descendants()
            .iter()
            .any(|it| matches!(it, Target::Block(..)));
        let is_hidden = has_statements
            || inner
                .binders
                .iter()
                .any(|name| mentioned.contains(&word(name)));
        if let Some(gain) = gain.as_mut().filter(|gain| is_hidden && !gain.is_number()) {
            let name = self.name("gain");
            self.out.line(format!("let {name} = || {gain};"));
            *gain = Code::atom(name + "()");
        }
        self.target(
            &rule.target,
            Within {
                rule,
                gain: gain.as_ref(),
                tried: false,
            },
        );
    }

    fn target(&mut self, target: &Target, within: Within<'_>) {
        let depth = self.out.depth;
        let outer = self.scope.names.len();
        match target {
            Target::Try(inner) => self.target(
                inner,
                Within {
                    tried: true,
                    ..within
                },
            ),
            Target::If(cond, yes, no) => self.branch(&links(cond), yes, no, within),
            Target::Match(subject, arms) => {
                self.out.open(format!("match {}", self.head(subject)));
                for arm in arms {
                    self.out.open(self.arm(&arm.attrs, &arm.pattern) + " =>");
                    self.scope.bind(&arm.pattern, Kind::Unknown);
                    self.target(&arm.target, within);
                    self.scope.names.truncate(outer);
                    self.out.close("");
                }
            }
            Target::Block(statements, last) => {
                self.out.open("");
                statements
                    .iter()
                    .for_each(|statement| self.statement(statement));
                self.target(last, within);
            }
            Target::Next(next) if diverges(next) => self.out.line(format!("{};", self.expr(next))),
            _ => {
                let arrival = self.leaf(target, within.tried);
                self.arrive(within.rule, arrival, within.gain);
            }
        }
        self.out.close_to(depth);
        self.scope.names.truncate(outer);
    }

    fn branch(&mut self, links: &[&Expr], yes: &Target, no: &Target, within: Within<'_>) {
        let Some((link, rest)) = links.split_first() else {
            return self.target(yes, within);
        };
        let outer = self.scope.names.len();
        let cond = self.condition(link);
        self.out.open(format!("if {cond}"));
        self.branch(rest, yes, no, within);
        self.scope.names.truncate(outer);
        self.out.otherwise();
        self.target(no, within);
        self.out.close("");
    }

    fn statement(&mut self, statement: &Stmt) {
        self.out.line(show(statement));
        match statement {
            Stmt::Local(local) => self.scope.bind(&local.pat, Kind::Unknown),
            // An item or a macro may give any name a new meaning.
            Stmt::Item(_) | Stmt::Macro(_) => {
                let hidden: Vec<(String, Kind)> = self
                    .scope
                    .names
                    .iter()
                    .map(|it| (it.0.clone(), Kind::Unknown))
                    .collect();
                self.scope.names.extend(hidden);
            }
            Stmt::Expr(..) => {}
        }
    }

    /// A target that is not made of others. Under `try`, it opens an `if` for its edges.
    fn leaf(&mut self, target: &Target, tried: bool) -> Arrival {
        let mut tests = Vec::new();
        let mut position = |this: &mut Self, expr: &Expr| -> Vec<Code> {
            let parts = this.position(expr, tried);
            tests.extend(if tried {
                this.edges(&parts)
            } else {
                Vec::new()
            });
            parts.into_iter().map(|part: Part| part.value).collect()
        };

        let mut arrival = match target {
            Target::Next(next) => Arrival::Next(position(self, next)),
            Target::Again(_, next) => Arrival::Again(position(self, next)),
            Target::Split(_, parts)
                if parts.iter().all(|part| matches!(part, tree::Part::One(_))) =>
            {
                Arrival::Split(
                    parts
                        .iter()
                        .map(|(tree::Part::One(it) | tree::Part::Many(it))| position(self, it))
                        .collect(),
                )
            }
            Target::Split(_, parts) => {
                let iterators = parts.iter().map(|part| match part {
                    tree::Part::One(one) => Code::atom(format!(
                        "std::iter::once({})",
                        Code::tuple(position(self, one))
                    )),
                    tree::Part::Many(many) => {
                        let convert = format!("gamedp::Part::<{}>::position", self.written_type());
                        self.owned(many).call("into_iter", "").call("map", convert)
                    }
                });
                Arrival::Parts(
                    iterators
                        .reduce(|all, more| all.call("chain", more))
                        .unwrap_or(Code::atom("[]")),
                )
            }
            Target::End(_, value) => Arrival::End(self.ending(Some(value))),
            _ => Arrival::Split(Vec::new()),
        };

        if let Some(inside) = Code::all(tests) {
            self.out.open(format!("if {inside}"));
        }
        if let (Arrival::Parts(parts), true) = (&mut arrival, tried) {
            self.keep_inside(parts);
        }
        arrival
    }

    /// Opens an `if` for all of `parts` being inside the declared ranges.
    fn keep_inside(&mut self, parts: &mut Code) {
        if self
            .model
            .variables
            .iter()
            .all(|variable| variable.range.is_none())
        {
            return;
        }
        let name = self.name("parts");
        self.out
            .line(format!("let {name}: Vec<_> = {parts}.collect();"));
        self.out
            .open(format!("if {name}.iter().all(|{}|", self.name("state")));

        let outer = self.scope.names.len();
        self.bind_state();
        let inside = self.admission().unwrap_or(Code::atom(true));
        self.scope.names.truncate(outer);
        self.out.line(inside);
        self.out.close(") {");
        self.out.depth += 1;
        *parts = Code::atom(name).call("into_iter", "");
    }

    /// The recurrence in symbols, as a comment.
    pub(super) fn recurrence(&mut self) {
        let model = self.model;
        let head = format!(
            "V({}) =",
            list((0..model.variables.len()).map(|index| model.variable_name(index)))
        );
        for terminal in model.terminals.iter().chain(&model.stuck) {
            let value = words::rules::ending(model.goal, terminal);
            self.out.comment(&format!(
                "{head} {value}  if {}",
                words::rules::show(&terminal.cond)
            ));
        }

        let operator = |minimises: &bool| if *minimises { "min" } else { "max" };
        let names = model.players.iter().flat_map(|players| &players.names);
        let operator = match model.minimises() {
            Some([only]) => operator(only).to_owned(),
            Some(both) => {
                list(
                    both.iter()
                        .zip(names)
                        .map(|(it, name)| format!("{} for {name}", operator(it))),
                ) + ","
            }
            None => model.goal.operator.to_owned(),
        };
        self.out.comment(&format!("{head} {operator} of"));
        for rule in &model.moves {
            let name = rule
                .name
                .as_ref()
                .map_or("-".to_owned(), |name| format!("{name}:"));
            let qualifiers: Vec<String> = rule
                .qualifiers
                .iter()
                .map(words::rules::qualifier)
                .collect();
            self.out.comment(&format!(
                "    {name} {}  {}",
                words::rules::formula(model, rule),
                qualifiers.join(" ")
            ));
        }
    }
}
