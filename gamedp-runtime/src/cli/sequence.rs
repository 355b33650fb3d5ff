//! The command `sequence`: a line for each position between two, written as it is solved.

use super::context::Context;
use super::patterns::PATTERN_HEAPS;
use super::{Failure, Flags, Program, positions};
use crate::arith::numbering::Numbers;
use crate::base::error::tolerate;
use crate::base::player::Player;
use crate::base::value::{Outcome, Wide};
use crate::goal::{Goal, Value};
use crate::rules::grid::{Grid, is_position};
use crate::rules::players::notation;
use crate::solve::solver::Rules;
use crate::views::export::csv_header;
use crate::views::text::{csv, json, json_list, json_object};
use std::io;

/// The positions in the first batch of output and in the largest. Output starts at once, and later
/// batches are worth a write each.
const FIRST_BATCH: usize = 1 << 6;
const LARGEST_BATCH: usize = 1 << 14;
/// Up to this many positions of several variables, the last is solved first, so that one fill
/// covers all. With more, output should start sooner.
const FILLED_FIRST: i128 = 1 << 26;
/// What CSV and JSON call the number of a line.
const NUMBER: &str = "number";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Format {
    Text,
    Csv,
    Json,
}

struct Writer<'c, 'b, G: Rules> {
    context: &'c mut Context<'b, G>,
    grid: Grid<G>,
    format: Format,
    /// The variables of `--from`.
    first: Option<Numbers>,
    only_lost: bool,
    is_numbered: bool,
    batch: Vec<G::State>,
    batch_size: usize,
    /// How many have been written.
    lines: u64,
}

pub(super) fn sequence<G: Program>(
    flags: &Flags,
    context: &mut Context<'_, G>,
) -> Result<(), Failure> {
    let grid = Grid::<G>::new().ok_or_else(|| {
        let text = "`sequence` counts through states of integers and `bool`s; `table` shows the \
                    positions that play reaches in any other";
        Failure::Usage(text.to_owned())
    })?;
    let last = positions::last(flags, context)?;
    let mut numbers = grid.numbers(&last);
    let count = G::OUTLINE.variables.len();
    let mut first = positions::given::<G>(flags, "from")?.map(|state| grid.numbers(&state));
    if G::OUTLINE.has_turn() {
        numbers[count - 1] = 1;
        first.iter_mut().for_each(|first| first[count - 1] = 0);
    }
    if let Some(first) = &first
        && let Some(index) = (0..count).find(|&index| first[index] > numbers[index])
    {
        return Err(Failure::Usage(format!(
            "--from: `{}` would start at {}, past its last value {}",
            G::OUTLINE.names()[index],
            first[index],
            numbers[index]
        )));
    }

    let wants = |format: &str| flags.switch(format) || flags.word("format") == Some(format);
    let mut writer = Writer {
        context,
        grid,
        format: match (wants("csv"), wants("json")) {
            (true, _) => Format::Csv,
            (_, true) => Format::Json,
            _ => Format::Text,
        },
        first,
        only_lost: flags.switch("lost"),
        is_numbered: flags.switch("numbered"),
        batch: Vec::new(),
        batch_size: FIRST_BATCH,
        lines: 0,
    };
    writer.prepare(&last, &numbers)?;
    writer.head()?;
    writer.count(&numbers, Numbers::default(), 0)?;
    writer.flush()?;
    if writer.format == Format::Json {
        writer.context.say("]}")?;
    }
    Ok(())
}

impl<G: Rules> Writer<'_, '_, G> {
    /// Does what makes the positions up to `last` cheap. If that fails, one of them will say why.
    fn prepare(&mut self, last: &G::State, numbers: &Numbers) -> Result<(), Failure> {
        let sizes = numbers
            .iter()
            .map(|number| number.saturating_abs().saturating_add(1));
        let size = sizes.fold(1, i128::saturating_mul);
        let written = G::OUTLINE.variables.len() - usize::from(G::OUTLINE.has_turn());

        self.context.ask(|question| {
            if written > 1 && size <= FILLED_FIRST {
                tolerate(question.outcome(last))?;
            } else if written == 1 && size > PATTERN_HEAPS as i128 && question.may_list(last) {
                let _ = question.pattern(PATTERN_HEAPS);
            }
            Ok(())
        })?;
        Ok(())
    }

    fn head(&mut self) -> io::Result<()> {
        let names = G::OUTLINE.names();
        let goal = notation::<G>();
        match self.format {
            Format::Text => Ok(()),
            Format::Csv => {
                let columns = if self.only_lost { &[] } else { goal.columns };
                let number = self.is_numbered.then_some(NUMBER);
                let fixed: Vec<&str> = columns.iter().copied().chain(number).collect();
                let mut header = csv_header(&names, &fixed);
                header.rotate_right(number.iter().len());
                let header: Vec<String> = header.iter().map(|name| csv(name)).collect();
                writeln!(self.context.out, "{}", header.join(","))
            }
            Format::Json => write!(
                self.context.out,
                r#"{{"game":{},"goal":{},"variables":{},"positions":["#,
                json(G::OUTLINE.name),
                json(goal.name),
                json_list(names.into_iter().map(json)),
            ),
        }
    }

    /// Takes in the positions that agree with `numbers` before the variable with this index. Each variable runs
    /// to its value in `last`: from its value in `--from`, or else from the start of its range, or else from 0.
    fn count(&mut self, last: &Numbers, mut numbers: Numbers, index: usize) -> Result<(), Failure> {
        let game = self.context.solver.game();
        if index == G::OUTLINE.variables.len() {
            match self.grid.state(&numbers) {
                Some(state) if is_position(game, &state)? => self.batch.push(state),
                _ => {}
            }
            if self.batch.len() == self.batch_size {
                self.flush()?;
            }
            return Ok(());
        }

        let (first, end) = self.grid.ends(game, &numbers, index)?;
        let given = self.first.as_ref().map(|given| given[index]);
        let first = first.max(given).unwrap_or(last[index].min(0));
        for value in first..=last[index].min(end.unwrap_or(i128::MAX)) {
            numbers[index] = value;
            self.count(last, numbers, index + 1)?;
        }
        Ok(())
    }

    /// Solves and writes the batch, as far as the first position that fails.
    fn flush(&mut self) -> Result<(), Failure> {
        let batch = std::mem::take(&mut self.batch);
        self.batch_size = LARGEST_BATCH.min(2 * self.batch_size);

        let mut solved = Vec::new();
        let result = self.context.ask(|question| {
            question.each(batch, |question, state| {
                solved.push((question.wide(&state)?, state));
                Ok(())
            })
        });

        let mut text = String::new();
        for (value, state) in solved {
            if !self.only_lost || G::Goal::wide_outcome(value) == Outcome::Lose {
                self.line(&state, value, &mut text);
            }
        }
        if result.is_ok() || !text.is_empty() {
            self.context.bar.clear();
            self.context.out.write_all(text.as_bytes())?;
            self.context.out.flush()?;
        }
        Ok(result?)
    }

    /// Adds the line of a position, which is worth `value` to its mover.
    fn line(&mut self, state: &G::State, value: Wide, text: &mut String) {
        let quoted = |word: &str| match self.format {
            Format::Json => json(word),
            _ => word.to_owned(),
        };
        let turn: Player = G::__turn(state);
        let mut parts = Vec::new();
        G::__variables(state, &mut |part| parts.push(format!("{part:?}")));
        if let Some(last) = parts.last_mut().filter(|_| G::OUTLINE.has_turn()) {
            *last = quoted(G::OUTLINE.player(turn));
        }

        let goal = notation::<G>();
        let sign = if G::OUTLINE.is_minimiser(turn) { -1 } else { 1 };
        let scores = value[..goal.columns.len()].iter();
        let mut values: Vec<String> = match (self.only_lost, goal.numeric) {
            (true, _) => Vec::new(),
            (_, true) => scores.map(|score| (sign * score).to_string()).collect(),
            _ => vec![quoted(&goal.show(G::Goal::wide_outcome(value).scores()))],
        };

        self.lines += 1;
        let number = self.is_numbered.then(|| self.lines.to_string());
        if self.format != Format::Json {
            parts.splice(..0, number);
            parts.append(&mut values);
            *text += &parts.join(if self.format == Format::Csv { "," } else { " " });
            text.push('\n');
            return;
        }
        let value = match values.len() {
            0 | 1 => values.pop(),
            _ => Some(json_object(goal.columns.iter().copied().zip(values))),
        };
        let state = (
            "state",
            json_object(G::OUTLINE.names().into_iter().zip(parts)),
        );
        *text += if self.lines == 1 { "\n" } else { ",\n" };
        let number = number.map(|number| (NUMBER, number));
        let value = value.map(|value| ("value", value));
        *text += &json_object([number, Some(state), value].into_iter().flatten());
    }
}
