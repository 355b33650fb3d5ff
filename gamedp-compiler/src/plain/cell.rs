//! What becomes of each move: it joins the position's best, or is shown to a visitor.

use super::code::{Code, list};
use super::rules::Arrival;
use super::{Printer, Sink};
use crate::check::model::Move;
use crate::goals::Ending;

impl Printer<'_> {
    /// Whether a position with no move needs a value other than the one that `best` starts with.
    pub(super) fn may_be_stuck(&self) -> bool {
        let model = self.model;
        let is_sure = |rule: &Move| rule.qualifiers.is_empty() && !rule.target.has_try();
        let has_value = model.stuck.as_ref().is_some_and(|it| it.value.is_some());
        !model.moves.iter().any(is_sure)
            && (has_value || (model.goal.scores() && self.sink != Sink::Moves))
    }

    pub(super) fn begin_moves(&mut self) {
        if self.may_be_stuck() {
            self.out
                .line(format!("let mut {} = false;", self.name("moved")));
        }

        let [least, most] = ["MIN", "MAX"].map(|end| format!("{}::{end}", self.standard("i64")));
        let start = match (
            self.model.goal.ending,
            self.model.minimises(),
            self.minimises(),
        ) {
            _ if self.sink == Sink::Moves => return,
            (Ending::Fixed, ..) => self.helper("Mex") + "::new()",
            (Ending::Outcome, ..) => self.outcome(-1).to_string(),
            (Ending::Pair, ..) => self
                .call("totals", format!("({least}, {most})"))
                .to_string(),
            (_, Some([true]), _) => most,
            (_, Some([_, _]), Some(minimises)) => {
                format!("if {minimises} {{ {most} }} else {{ {least} }}")
            }
            _ => least,
        };
        self.out.line(format!("let mut {} = {start};", self.best()));
    }

    /// What the moves so far add up to.
    pub(super) fn best(&self) -> Code {
        let is_mex = self.model.goal.ending == Ending::Fixed;
        Code::atom(self.name(if is_mex { "seen" } else { "best" }))
    }

    pub(super) fn end_moves(&mut self) {
        let value = match self.model.goal.ending {
            _ if self.sink == Sink::Moves => Code::atom(self.standard("None")),
            Ending::Fixed => self.best().call("least_absent", ""),
            _ => self.unless_least(self.best()),
        };
        self.out.line(self.ok(value));
    }

    /// The statement that gives the position `value`, and leaves it.
    pub(super) fn settle(&self, value: &Code) -> String {
        let value = match self.sink {
            Sink::Moves => format!("{}({value})", self.standard("Some")),
            _ => value.to_string(),
        };
        format!("return {};", self.ok(value))
    }

    pub(super) fn arrive(&mut self, rule: &Move, arrival: Arrival, gain: Option<&Code>) {
        if self.sink == Sink::Moves {
            return self.visit(rule, arrival, gain);
        }

        let value = self.name("value");
        let passes = matches!(arrival, Arrival::Next(_));
        let next = match (arrival, self.minimises()) {
            (Arrival::Next(next) | Arrival::Again(next), _) => {
                Code::atom(format!("{value}(&{next})?"))
            }
            (Arrival::End(value), _) => value,
            (Arrival::Split(parts), Some(minimises)) => self
                .call("worst", format!("{minimises}, &{parts}, &mut {value}"))
                .tried(),
            (Arrival::Split(parts), None) => self
                .call("nim_sum", format!("&{parts}, &mut {value}"))
                .tried(),
        };
        let worth = self.worth(gain, next, passes);
        self.offer(rule, &worth);
    }

    /// What a move with this gain yields, if its target is worth `next`.
    pub(super) fn worth(&self, gain: Option<&Code>, next: Code, passes: bool) -> Code {
        let turns = passes && self.model.minimises().is_none();
        let apply = |function: &str, gain: &Code, next: Code| {
            self.call(function, format!("{gain}, {next}")).tried()
        };
        match (self.model.goal.ending, gain) {
            (Ending::Outcome, _) if turns => next.prefix("!"),
            (Ending::Score, _) if turns => apply("minus", gain.unwrap_or(&Code::number(0)), next),
            (Ending::Score, Some(gain)) => apply("plus", gain, next),
            (Ending::Pair, _) if turns => self.worth(gain, self.call("swapped", next), false),
            (Ending::Pair, Some(gain)) => apply("earn", gain, next),
            _ => next,
        }
    }

    /// Adds a move that yields `worth` to the position's best.
    pub(super) fn offer(&mut self, rule: &Move, worth: &Code) {
        let best = self.best();
        let keep = |function: &str, first: String| {
            format!(
                "{best} = {};",
                self.call(function, format!("{first}{best}, {worth}"))
            )
        };
        let line = match (
            self.model.goal.ending,
            self.model.minimises(),
            self.minimises(),
        ) {
            (Ending::Fixed, ..) => format!("{best}.insert({worth});"),
            (Ending::Pair, ..) => keep("better", String::new()),
            (_, Some([true]), _) => keep("min", String::new()),
            (_, Some([_, _]), Some(minimises)) => keep("prefer", format!("{minimises}, ")),
            _ => keep("max", String::new()),
        };
        self.out.line(line);
        self.out.remark(&rule.label());
        self.note_move();

        if self.model.goal.exits_early {
            let win = self.outcome(1);
            self.out
                .line(format!("if {best} == {win} {{ {} }}", self.settle(&win)));
        }
    }

    pub(super) fn note_move(&mut self) {
        if self.may_be_stuck() {
            self.out.line(format!("{} = true;", self.name("moved")));
        }
    }

    fn visit(&mut self, rule: &Move, arrival: Arrival, gain: Option<&Code>) {
        let step = match arrival {
            Arrival::Next(next) => format!("Next({next})"),
            Arrival::Again(next) => format!("Again({next})"),
            Arrival::End(value) => {
                // It runs before the gain, as a position does.
                let name = self.name("next");
                self.out.line(format!("let {name}: Self::Value = {value};"));
                format!("End({name})")
            }
            Arrival::Split(parts) => format!("Split({}::from({parts}))", self.standard("Vec")),
        };
        let gain = match (self.model.goal.ending, gain) {
            (Ending::Pair, Some(gain)) => gain.to_string(),
            (_, gain) => format!("({}, 0)", gain.unwrap_or(&Code::number(0))),
        };

        let argument = |(name, copy): &(String, String)| format!("({name:?}, &{copy})");
        let arguments = list(self.arguments.iter().map(argument));
        self.note_move();
        self.out.line(format!(
            "{}({:?}, &[{arguments}], {gain}, {}::{step})?;",
            self.name("visit"),
            rule.label(),
            self.helper("Step")
        ));
    }
}
