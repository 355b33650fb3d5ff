//! The command `play`.

use super::solve::{Tally, ending};
use super::{Context, Failure};
use crate::base::error::Error;
use crate::base::value::Outcome;
use crate::goal::{Goal, Kind};
use crate::rules::{Rules, admit};
use crate::solve::listing::Listing;
use crate::solve::solver::Question;
use crate::views::diagram::{Edge, Way};
use crate::views::text::{columns, printable, shorten};
use std::collections::HashSet;
use std::io::{BufRead, Read};

/// The most moves of a position that can be played, and that are listed.
const MOST_MOVES: usize = 10_000;
const MOST_LISTED: usize = 40;
const HELP: &str = "Type a move's number or its name, or: hint, undo, quit.";

/// The index of a part of a sum, a move in it, and what that leaves of the part.
type Choice<G> = (usize, Edge, Vec<<G as Rules>::State>);

impl<G: Rules> Question<'_, G> {
    /// The solver's move in the sum of `parts`: a best one, or in a lost sum the first.
    pub(super) fn reply(&mut self, parts: &[G::State]) -> Result<Option<Choice<G>>, Error> {
        let values = parts
            .iter()
            .map(|part| self.value(part))
            .collect::<Result<Vec<G::Value>, Error>>()?;
        let total = values
            .iter()
            .copied()
            .reduce(G::Goal::beside)
            .filter(|total| parts.len() > 1 && G::Goal::outcome(*total) == Outcome::Win);
        for (index, (part, own)) in parts.iter().zip(values).enumerate() {
            let found = match total.map(|total| G::Goal::beside(own, total)) {
                Some(needed) => Listing::first(self, part, &|_, found| found.value() == needed)?,
                None => self.best_move(part)?,
            };
            if let Some(found) = found {
                let (edge, targets) = self.edge_of(part, &found)?;
                return Ok(Some((index, edge, targets)));
            }
        }
        Ok(None)
    }

    /// The moves in the sum of `parts`, and whether there are more.
    fn choices(&mut self, parts: &[G::State]) -> Result<(Vec<Choice<G>>, bool), Error> {
        let (mut choices, mut more) = (Vec::new(), false);
        for (index, part) in parts.iter().enumerate() {
            let own = self.record(part, MOST_MOVES, false)?;
            let mut targets = own.targets.into_iter();
            more |= own.node.more;
            choices.extend(own.node.moves.into_iter().map(|edge| {
                let left = targets.by_ref().take(edge.targets.len()).collect();
                (index, edge, left)
            }));
        }
        Ok((choices, more))
    }
}

/// The game so far. The person is player 0.
struct Board<G: Rules> {
    parts: Vec<G::State>,
    tally: Tally,
    /// What the last move was worth to its player, if it ended the game.
    ended: Option<Outcome>,
}

impl<G: Rules> Board<G> {
    fn after(&self, (part, edge, left): &Choice<G>) -> Self {
        let (mut parts, mut tally) = (self.parts.clone(), self.tally);
        parts.splice(*part..=*part, left.iter().cloned());
        tally.play(edge);
        Self {
            parts,
            tally,
            ended: (edge.way == Way::End).then(|| G::Goal::KIND.outcome(edge.worth)),
        }
    }

    /// Forgets the parts of a sum that have none of `choices`, unless that is all of them.
    fn drop_finished(&mut self, choices: &mut [Choice<G>]) {
        let mut open: Vec<usize> = choices.iter().map(|choice| choice.0).collect();
        open.dedup();
        if !open.is_empty() {
            self.parts = open.iter().map(|&part| self.parts[part].clone()).collect();
            choices
                .iter_mut()
                .for_each(|choice| choice.0 = open.partition_point(|&part| part < choice.0));
        }
    }

    fn describe(&self, (part, edge, _): &Choice<G>) -> String {
        if self.parts.len() > 1 {
            format!("{} in part {}", edge.name, part + 1)
        } else {
            edge.name.clone()
        }
    }

    fn heading(&self) -> String {
        let parts: Vec<String> = self
            .parts
            .iter()
            .map(|part| printable(G::OUTLINE.position(part)))
            .collect();
        let [own, other] = self.tally.scores;
        let score = if G::Goal::KIND.has_gains() {
            format!("; you {own}, solver {other}")
        } else {
            String::new()
        };
        format!("\nposition: {}{score}", parts.join(", beside "))
    }

    /// How the game has ended, when there is no move.
    fn result(&self, context: &mut Context<'_, G>) -> Result<String, Error> {
        let (kind, mut tally) = (G::Goal::KIND, self.tally);
        let (outcome, why) = match (self.ended, &self.parts[..]) {
            (Some(outcome), _) => (outcome, "that move ends the game".to_owned()),
            (None, [only]) => {
                let node = context
                    .ask(|question| question.record(only, 0, false))?
                    .node;
                tally.add(node.value);
                (kind.outcome(node.value), ending(G::OUTLINE, &node))
            }
            _ => (Outcome::Lose, "there is no move".to_owned()),
        };
        let ([own, other], scored) = (tally.scores, kind.has_gains());
        let verdict = match if scored {
            Outcome::from_sign(own.cmp(&other))
        } else if tally.mover == 0 {
            outcome
        } else {
            outcome.reversed()
        } {
            Outcome::Win => "You win",
            Outcome::Draw => "A draw",
            Outcome::Lose => "The solver wins",
        };
        let score = if scored {
            format!(": you {own}, solver {other}")
        } else {
            String::new()
        };
        Ok(format!(
            "\nGame over ({why}). {}{score}.",
            context.ink.strong(verdict)
        ))
    }
}

/// The move that `typed` names: by number, by its whole name, or by some of its words if only one move has them.
fn choose<'c, G: Rules>(
    board: &Board<G>,
    choices: &'c [Choice<G>],
    typed: &str,
) -> Option<&'c Choice<G>> {
    if let Ok(number) = typed.parse::<usize>() {
        return choices.get(number.checked_sub(1)?);
    }
    let typed: Vec<&str> = typed
        .split([' ', '='])
        .filter(|word| !word.is_empty())
        .collect();
    let names: Vec<String> = choices
        .iter()
        .map(|choice| board.describe(choice).to_lowercase())
        .collect();
    let whole = names
        .iter()
        .position(|name| name.split([' ', '=']).eq(typed.iter().copied()));
    let has = |name: &String| {
        let mut words = name.split([' ', '=']);
        typed.iter().all(|own| words.any(|word| word == *own))
    };
    let only = names
        .iter()
        .position(has)
        .filter(|&first| !typed.is_empty() && names.iter().rposition(has) == Some(first));
    choices.get(whole.or(only)?)
}

fn menu<G: Rules>(board: &Board<G>, choices: &[Choice<G>], more: bool) -> String {
    let kind = G::Goal::KIND;
    let row = |(choice, number): (&Choice<G>, usize)| {
        let gain = if kind.has_gains() {
            format!("gain {}", kind.show_gain(choice.1.gain))
        } else {
            String::new()
        };
        vec![
            format!("  {number})"),
            board.describe(choice),
            format!("-> {}", shorten(&choice.1.target(kind), 96)),
            gain,
        ]
    };
    let mut lines = vec![board.heading()];
    lines.extend(columns(
        &choices
            .iter()
            .zip(1..)
            .take(MOST_LISTED)
            .map(row)
            .collect::<Vec<Vec<String>>>(),
        |column| column == 0,
    ));
    lines.extend((choices.len() > MOST_LISTED).then(|| {
        format!(
            "  (cut: {} more, which you can type by name)",
            choices.len() - MOST_LISTED
        )
    }));
    lines.extend(more.then(|| {
        format!("  (cut: only the first {MOST_MOVES} moves of a position can be played)")
    }));
    lines.join("\n")
}

/// The next line, in lower case; `None` at the end of input.
fn prompt<G: Rules>(
    context: &mut Context<'_, G>,
    input: &mut dyn BufRead,
) -> Result<Option<String>, Failure> {
    context.bar.clear();
    write!(context.out, "> ")?;
    context.out.flush()?;
    let mut line = Vec::new();
    let read = input.take(1 << 16).read_until(b'\n', &mut line)?;
    Ok((read > 0).then(|| {
        String::from_utf8_lossy(&line)
            .chars()
            .map(super::items::plain)
            .collect::<String>()
            .trim()
            .to_lowercase()
    }))
}

pub(super) fn play<G: Rules>(
    context: &mut Context<'_, G>,
    parts: Vec<G::State>,
    second: bool,
    input: &mut dyn BufRead,
) -> Result<(), Failure> {
    parts
        .iter()
        .try_for_each(|part| admit(context.solver.game(), part))?;
    let (mut board, mut history) = (
        Board::<G> {
            parts,
            tally: Tally {
                mover: second.into(),
                scores: [0; 2],
            },
            ended: None,
        },
        Vec::new(),
    );
    context.say(HELP)?;
    loop {
        let mut seen = HashSet::new();
        while board.tally.mover == 1
            && let Some(reply) = context.ask(|question| question.reply(&board.parts))?
        {
            if !seen.insert(board.parts.clone()) {
                return Ok(context.say("\nGame over (the solver can move for ever). A draw.")?);
            }
            context.say(&format!(
                "The solver plays {}, leaving {}.",
                board.describe(&reply),
                shorten(&reply.1.target(G::Goal::KIND), 96)
            ))?;
            board = board.after(&reply);
        }
        let (mut choices, more) = context.ask(|question| question.choices(&board.parts))?;
        board.drop_finished(&mut choices);
        let text = if choices.is_empty() {
            board.result(context)? + " Type undo or quit."
        } else {
            menu(&board, &choices, more)
        };
        context.say(&text)?;
        board = loop {
            let Some(typed) = prompt(context, input)? else {
                return Ok(context.say("")?);
            };
            let answer = match (
                choose(&board, &choices, &typed)
                    .filter(|_| !["hint", "undo", "quit"].contains(&&*typed)),
                &*typed,
            ) {
                (Some(choice), _) => {
                    let next = board.after(choice);
                    history.push(board);
                    break next;
                }
                (_, "quit" | "q" | "exit") => return Ok(()),
                (_, "undo" | "u") => match history.pop() {
                    Some(earlier) => break earlier,
                    None => "There is no move to undo.".to_owned(),
                },
                (_, "hint" | "h") => hint(context, &board)?,
                (_, "" | "help" | "?") => HELP.to_owned(),
                _ => format!(
                    "`{}` is not one of the moves. {HELP}",
                    printable(shorten(&typed, 60))
                ),
            };
            context.say(&answer)?;
        };
    }
}

fn hint<G: Rules>(context: &mut Context<'_, G>, board: &Board<G>) -> Result<String, Error> {
    let Some(best) = context.ask(|question| question.reply(&board.parts))? else {
        return Ok("The game is over.".to_owned());
    };
    let values = board
        .parts
        .iter()
        .map(|part| context.solver.value_at(part.clone()))
        .collect::<Result<Vec<G::Value>, Error>>()?;
    let value = values
        .into_iter()
        .reduce(G::Goal::beside)
        .unwrap_or(G::Goal::STUCK);
    let outcome = if G::Goal::KIND == Kind::Grundy {
        format!(" ({})", G::Goal::outcome(value))
    } else {
        String::new()
    };
    Ok(format!(
        "Hint: {}. From here on, best play is worth {value}{outcome} to you.",
        board.describe(&best)
    ))
}
