//! What becomes of each move: it joins the position's best, or is shown to a visitor.

use super::code::{Code, list};
use super::rules::Arrival;
use super::{Printer, Sink};
use crate::check::mentions::loop_names;
use crate::check::model::Move;
use crate::goals::Ending;
use crate::shape::word;
use crate::syntax::tree::Qualifier;

impl Printer<'_> {
    /// Whether a position with no move needs a value other than the one that `best` starts with.
    pub(super) fn may_be_stuck(&self) -> bool {
        let model = self.model;
        let is_sure = |rule: &Move| rule.qualifiers.is_empty() && !rule.target.has_try();
        let has_value = model
            .stuck
            .as_ref()
            .is_some_and(|stuck| stuck.value.is_some());
        !model.moves.iter().any(is_sure)
            && (has_value || (model.goal.scores() && self.sink != Sink::Visitor))
    }

    /// Whether the mover wants a common score low, as code.
    pub(super) fn mover_minimises(&self) -> Option<Code> {
        let first = *self.model.minimises()?.first()?;
        let second_moves = self
            .model
            .turn()
            .map(|turn| Code::atom(&self.model.variables[turn].name));
        Some(match second_moves {
            Some(second_moves) if first => second_moves.prefix("!"),
            Some(second_moves) => second_moves,
            None => Code::atom(first),
        })
    }

    pub(super) fn begin_moves(&mut self) {
        if self.may_be_stuck() {
            self.out
                .line(format!("let mut {} = false;", self.name("moved")));
        }

        let start = match (
            self.model.goal.ending,
            self.model.minimises(),
            self.mover_minimises(),
        ) {
            _ if matches!(self.sink, Sink::Visitor | Sink::Takes) => return,
            (Ending::Fixed, ..) if self.has_table() => return,
            (Ending::Fixed, ..) => return self.begin_mex(),
            (Ending::Outcome, ..) => self.outcome(-1).to_string(),
            (Ending::Pair, ..) => "gamedp::Totals::WORST".to_owned(),
            (_, Some([true]), _) => "i64::MAX".to_owned(),
            (_, Some([_, _]), Some(minimises)) => {
                let body = format!("if {minimises} {{ i64::min(a, b) }} else {{ i64::max(a, b) }}");
                let [a, b] = ["a", "b"].map(|name| self.name(name));
                let body = body.replace("(a, b)", &format!("({a}, {b})"));
                self.out
                    .line(format!("let {} = |{a}, {b}| {body};", self.name("better")));
                format!("if {minimises} {{ i64::MAX }} else {{ i64::MIN }}")
            }
            _ => "i64::MIN".to_owned(),
        };
        self.out
            .line(format!("let mut {} = {start};", self.name("best")));
    }

    pub(super) fn begin_mex(&mut self) {
        self.out.line(format!(
            "let mut {} = gamedp::Mex::default();",
            self.name("seen")
        ));
    }

    pub(super) fn end_moves(&mut self) {
        let value = match self.model.goal.ending {
            Ending::Fixed => self.name("seen") + ".take()",
            _ => self.name("best"),
        };
        let line = match self.sink {
            Sink::Table => format!("{} = {value};", self.own_cell()),
            Sink::Memo => format!("Some({value})"),
            Sink::Visitor => "None".to_owned(),
            Sink::Takes => return,
        };
        self.out.line(line);
    }

    /// The statements that give the position `value`, and leave it.
    pub(super) fn settle(&self, value: &Code, is_in_loop: bool) -> String {
        match self.sink {
            Sink::Table if is_in_loop => format!("{} = {value}; continue 'cell;", self.own_cell()),
            Sink::Table => format!("{} = {value}; continue;", self.own_cell()),
            _ => format!("return Some({value});"),
        }
    }

    pub(super) fn arrive(&mut self, rule: &Move, arrival: Arrival, gain: Option<&Code>) {
        if self.sink == Sink::Visitor {
            return self.visit(rule, arrival, gain);
        }

        if let (Sink::Takes, Arrival::Next(left)) = (self.sink, &arrival) {
            let take = Code::atom(&self.model.variables[0].name).op("-", &left[0]);
            self.out
                .line(format!("{}.push({take});", self.name("takes")));
            return self.out.remark(&rule.label());
        }

        let passes = matches!(arrival, Arrival::Next(_));
        let next = match arrival {
            Arrival::Next(position) | Arrival::Again(position) => self.read(position, passes),
            Arrival::End(value) => value,
            Arrival::Split(parts) => {
                let values: Vec<Code> = parts
                    .into_iter()
                    .map(|part| self.read(part, false))
                    .collect();
                values
                    .into_iter()
                    .reduce(|all, value| self.beside(&all, &value))
                    .unwrap_or_else(|| self.no_parts())
            }
            Arrival::Parts(parts) => self.fold_parts(&parts),
        };
        let worth = self.worth(gain, next, passes);
        self.offer(rule, &worth);
    }

    fn beside(&self, value: &Code, other: &Code) -> Code {
        match self.model.minimises() {
            Some([true]) => value.call("max", other),
            Some(_) => value.call("min", other),
            None => value.op("^", other),
        }
    }

    fn no_parts(&self) -> Code {
        Code::atom(if self.model.minimises().is_some() {
            "None::<i64>.expect(\"`worst` has no position\")"
        } else {
            "gamedp::Nimber(0)"
        })
    }

    /// Prints a loop over the parts of a split, and returns their value.
    fn fold_parts(&mut self, parts: &Code) -> Code {
        let [whole, part] = ["whole", "part"].map(|name| Code::atom(self.name(name)));
        let is_worst = self.model.minimises().is_some();
        self.out.line(format!(
            "let mut {whole} = {};",
            if is_worst {
                "None::<i64>"
            } else {
                "gamedp::Nimber(0)"
            }
        ));
        self.out.open(format!("for {part} in {parts}"));

        let value = self.recurse(&part);
        if is_worst {
            self.out.line(format!("let {part} = {value};"));
            let worse = self.beside(&whole.call("unwrap_or", &part), &part);
            self.out.line(format!("{whole} = Some({worse});"));
        } else {
            self.out.line(format!("{whole} ^= {value};"));
        }
        self.out.close("");
        if is_worst {
            whole.call("expect", "\"`worst` has no position\"")
        } else {
            whole
        }
    }

    /// What a move with this gain yields, if its target is worth `next`.
    pub(super) fn worth(&self, gain: Option<&Code>, next: Code, passes: bool) -> Code {
        let turns = passes && self.model.minimises().is_none();
        match (self.model.goal.ending, gain) {
            (Ending::Outcome, _) if turns => next.prefix("!"),
            (Ending::Score, None) if turns => next.prefix("-"),
            (Ending::Score, Some(gain)) => gain.op(if turns { "-" } else { "+" }, &next),
            (Ending::Pair, gain) => {
                let next = if turns {
                    next.call("swapped", "")
                } else {
                    next
                };
                gain.map_or(next.clone(), |gain| next.call("plus", gain))
            }
            _ => next,
        }
    }

    /// Adds a move that yields `worth` to the position's best.
    pub(super) fn offer(&mut self, rule: &Move, worth: &Code) {
        let best = self.name("best");
        let line = match (self.model.goal.ending, self.model.minimises()) {
            (Ending::Fixed, _) => format!("{}.insert({worth});", self.name("seen")),
            (Ending::Pair, _) => format!("{best} = {best}.better({worth});"),
            (_, Some([true])) => format!("{best} = {best}.min({worth});"),
            (_, Some([_, _])) => format!("{best} = {}({best}, {worth});", self.name("better")),
            _ => format!("{best} = {best}.max({worth});"),
        };
        self.out.line(line);
        self.out.remark(&rule.label());
        self.note_move();

        let is_in_loop = rule
            .qualifiers
            .iter()
            .any(|it| matches!(it, Qualifier::For(_)));
        if self.model.goal.exits_early && (is_in_loop || !self.has_table()) {
            let win = self.outcome(1);
            self.out.line(format!(
                "if {best} == {win} {{ {} }}",
                self.settle(&win, true)
            ));
        }
    }

    fn note_move(&mut self) {
        if self.may_be_stuck() {
            self.out.line(format!("{} = true;", self.name("moved")));
        }
    }

    /// The value of a position, whose turn the move `passes` on or keeps.
    fn read(&mut self, mut position: Vec<Code>, passes: bool) -> Code {
        if self.sink == Sink::Memo {
            return self.recurse(&self.state(position, passes));
        }
        if let Some(turn) = self.model.turn() {
            let second_moves = Code::atom(&self.model.variables[turn].name);
            position.push(if passes {
                second_moves.prefix("!")
            } else {
                second_moves
            });
        }
        self.earlier_cell(&position)
    }

    fn recurse(&self, state: &Code) -> Code {
        Code::atom(format!(
            "self.{}({}, {})?",
            self.method_name("search"),
            self.name("memo"),
            state.prefix("&")
        ))
    }

    fn state(&self, mut position: Vec<Code>, passes: bool) -> Code {
        if self.model.turn().is_some() {
            let turn = Code::atom(self.name("turn"));
            position.push(if passes { turn.prefix("!") } else { turn });
        }
        Code::tuple(position)
    }

    fn visit(&mut self, rule: &Move, arrival: Arrival, gain: Option<&Code>) {
        let step = match arrival {
            Arrival::Next(position) => format!("Next({})", self.state(position, true)),
            Arrival::Again(position) => format!("Again({})", self.state(position, false)),
            Arrival::End(value) => format!("End({value})"),
            Arrival::Split(parts) => {
                format!("Split(vec![{}])", list(parts.into_iter().map(Code::tuple)))
            }
            Arrival::Parts(parts) => format!("Split({parts}.collect())"),
        };
        let gain = match (self.model.goal.ending, gain) {
            (Ending::Pair, Some(gain)) => gain.clone(),
            (_, gain) => Code::tuple(vec![
                gain.cloned().unwrap_or(Code::number(0)),
                Code::number(0),
            ]),
        };

        let names = loop_names(&rule.qualifiers)
            .into_iter()
            .filter(|_| self.shows_arguments());
        let arguments = list(names.map(|name| format!("({:?}, &{name})", word(&name))));
        self.note_move();
        self.out.line(format!(
            "{}({:?}, &[{arguments}], {gain}, gamedp::Step::{step})?;",
            self.name("visit"),
            rule.label()
        ));
    }
}
