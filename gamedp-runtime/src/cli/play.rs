//! The command `play`.

use super::Failure;
use super::context::Context;
use super::solve::{Choice, ending};
use super::tally::Tally;
use crate::base::error::Error;
use crate::base::player::Player;
use crate::base::value::Outcome;
use crate::goal::{Goal, Worth};
use crate::rules::admit;
use crate::rules::players::notation;
use crate::solve::listing::Listing;
use crate::solve::solver::Question;
use crate::solve::solver::Rules;
use crate::views::diagram::Way;
use crate::views::text::{LINE_WIDTH, QUOTE_WIDTH, columns, printable, shorten};
use std::collections::HashSet;
use std::io::{BufRead, Read};

/// The most moves of a position that can be played. Each is solved before the prompt appears.
const MOST_MOVES: usize = 10_000;
/// The most moves that are listed: about one screen.
const MOST_LISTED: usize = 40;
/// The most bytes of a typed line, so that input with no line break cannot fill the memory.
const LONGEST_LINE: u64 = 1 << 16;
const HELP: &str = "Type a move's number or its name, or: hint, undo, quit.";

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
            .reduce(G::Value::beside)
            .filter(|total| parts.len() > 1 && G::Goal::outcome(*total) == Outcome::Win);

        for (index, (part, value)) in parts.iter().zip(values).enumerate() {
            let found = match total.map(|total| G::Value::beside(value, total)) {
                Some(needed) => Listing::first_worth(self, part, needed)?,
                None => self.best_move(part)?,
            };
            if let Some(found) = found {
                let (edge, targets) = self.edge_of(part, &found)?;
                return Ok(Some((index, edge, targets)));
            }
        }
        Ok(None)
    }

    /// The reply, or a move as good that ends the game at once. A lost game is not hurried.
    fn finishing_reply(&mut self, parts: &[G::State]) -> Result<Option<Choice<G>>, Error> {
        let Some(reply) = self.reply(parts)? else {
            return Ok(None);
        };
        let state = &parts[reply.0];
        let is_alone = parts.iter().filter(|part| !self.is_over(part)).count() == 1;
        let is_won = G::Goal::outcome(self.value(state)?) == Outcome::Win;
        if !is_alone || !(is_won || notation::<G>().has_gains) {
            return Ok(Some(reply));
        }

        let mut moves = self.peek(state, MOST_MOVES);
        let ends = |left: &[G::State]| left.iter().all(|part| self.is_over(part));
        let endings: Vec<usize> = (0..moves.len())
            .filter(|&at| ends(&moves[at].targets))
            .collect();
        let Some(&last) = endings.last() else {
            return Ok(Some(reply));
        };

        let mut edges = self.record(state, last + 1, false)?.node.moves;
        let is_best = |&at: &usize| edges[at].worth == reply.1.worth;
        Ok(Some(match endings.into_iter().find(is_best) {
            Some(at) => (
                reply.0,
                edges.swap_remove(at),
                moves.swap_remove(at).targets,
            ),
            None => reply,
        }))
    }

    /// The moves in the sum of `parts`, and whether there are more.
    fn choices(&mut self, parts: &[G::State]) -> Result<(Vec<Choice<G>>, bool), Error> {
        let mut choices = Vec::new();
        let mut more = false;
        for (index, part) in parts.iter().enumerate() {
            let recorded = self.record(part, MOST_MOVES, false)?;
            let mut targets = recorded.targets.into_iter();
            more |= recorded.node.more;
            choices.extend(recorded.node.moves.into_iter().map(|edge| {
                let left = targets.by_ref().take(edge.targets.len()).collect();
                (index, edge, left)
            }));
        }
        Ok((choices, more))
    }
}

/// The game so far.
struct Board<G: Rules> {
    person: Player,
    parts: Vec<G::State>,
    tally: Tally,
    /// What the last move was worth to its player, if it ended the game.
    ended: Option<Outcome>,
}

impl<G: Rules> Board<G> {
    fn after(&self, (part, edge, left): &Choice<G>) -> Self {
        let mut parts = self.parts.clone();
        let left = match edge.way {
            Way::Worst(pick) => &left[pick..=pick],
            _ => left,
        };
        parts.splice(*part..=*part, left.iter().cloned());

        let mut tally = self.tally;
        tally.play(edge);
        Self {
            person: self.person,
            parts,
            tally,
            ended: (edge.way == Way::End).then(|| notation::<G>().outcome(edge.worth)),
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

    fn score(&self, tally: &Tally) -> Option<String> {
        let [yours, theirs] = [self.person, !self.person].map(|player| tally.score(player));
        let score = match tally.common() {
            Some(score) => format!("score {score}"),
            None => format!("you {yours}, solver {theirs}"),
        };
        notation::<G>().has_gains.then_some(score)
    }

    fn heading(&self) -> String {
        let parts: Vec<String> = self
            .parts
            .iter()
            .map(|part| printable(G::OUTLINE.position(part)))
            .collect();
        let score = self
            .score(&self.tally)
            .map(|score| format!("; {score}"))
            .unwrap_or_default();
        format!("\nposition: {}{score}", parts.join(", beside "))
    }

    /// How the game has ended, when there is no move.
    fn result(&self, context: &mut Context<'_, G>, start: &G::State) -> Result<String, Error> {
        let goal = notation::<G>();
        let mut tally = self.tally;
        let (outcome, why) = match (self.ended, &self.parts[..]) {
            (Some(outcome), _) => (outcome, "that move ends the game".to_owned()),
            (None, [only]) => {
                let node = context
                    .ask(|question| question.record(only, 0, false))?
                    .node;
                tally.add(node.value);
                (node.outcome, ending(G::OUTLINE, &node))
            }
            _ => (Outcome::Lose, "there is no move".to_owned()),
        };

        if let Some(score) = tally.common() {
            let best = context.solver.value_at(start.clone())?;
            let score = context.ink.strong(&format!("The score is {score}"));
            return Ok(format!(
                "\nGame over ({why}). {score}; best play gives {best}."
            ));
        }

        let [yours, theirs] = [self.person, !self.person].map(|player| tally.score(player));
        let for_person = if goal.has_gains {
            Outcome::from(yours.cmp(&theirs))
        } else if tally.mover == self.person {
            outcome
        } else {
            !outcome
        };
        let verdict = match for_person {
            Outcome::Win => "You win",
            Outcome::Draw => "A draw",
            Outcome::Lose => "The solver wins",
        };
        let score = self
            .score(&tally)
            .map(|score| format!(": {score}"))
            .unwrap_or_default();
        Ok(format!(
            "\nGame over ({why}). {}{score}.",
            context.ink.strong(verdict)
        ))
    }
}

/// The move that `typed` names: by number, by its whole name, or by some of its words if only one
/// move has them.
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
        typed.iter().all(|wanted| words.any(|word| word == *wanted))
    };
    let only = names
        .iter()
        .position(has)
        .filter(|&first| !typed.is_empty() && names.iter().rposition(has) == Some(first));
    choices.get(whole.or(only)?)
}

fn menu<G: Rules>(board: &Board<G>, choices: &[Choice<G>], more: bool) -> String {
    let goal = notation::<G>();
    let row = |(choice, number): (&Choice<G>, usize)| {
        let gain = if goal.has_gains {
            format!("gain {}", goal.show_gain(choice.1.gain))
        } else {
            String::new()
        };
        vec![
            format!("  {number})"),
            board.describe(choice),
            format!("-> {}", shorten(&choice.1.target(goal), LINE_WIDTH)),
            gain,
        ]
    };

    let listed = choices.iter().zip(1..).take(MOST_LISTED);
    let rows: Vec<Vec<String>> = listed.map(row).collect();
    let mut lines = vec![board.heading()];
    lines.extend(columns(&rows, |column| column == 0));

    if choices.len() > MOST_LISTED {
        let hidden = choices.len() - MOST_LISTED;
        lines.push(format!(
            "  (cut: {hidden} more, which you can type by name)"
        ));
    }
    if more {
        lines.push(format!(
            "  (cut: only the first {MOST_MOVES} moves of a position can be played)"
        ));
    }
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
    let read = input.take(LONGEST_LINE).read_until(b'\n', &mut line)?;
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

    let Some(start) = parts.first().cloned() else {
        return Ok(());
    };
    let mover = G::__turn(&start);
    if let ([only], true) = (G::OUTLINE.players, second) {
        return Err(Failure::Usage(format!(
            "--second: {only} makes every move, so there is no second player"
        )));
    }

    let person = if second { !mover } else { mover };
    let mut board = Board::<G> {
        person,
        parts,
        tally: Tally::new(G::OUTLINE, mover),
        ended: None,
    };
    let mut history = Vec::new();

    if !G::OUTLINE.players.is_empty() {
        let aim = match G::OUTLINE.minimises.get(person as usize) {
            Some(true) => ", and want the score low",
            Some(false) => ", and want the score high",
            None => "",
        };
        context.say(&format!("You are {}{aim}.", G::OUTLINE.player(person)))?;
    }
    context.say(HELP)?;
    loop {
        let mut seen = HashSet::new();
        while board.tally.mover != person
            && let Some(reply) = context.ask(|question| question.finishing_reply(&board.parts))?
        {
            if !seen.insert(board.parts.clone()) {
                return Ok(context.say("\nGame over (the solver can move for ever). A draw.")?);
            }
            context.say(&format!(
                "The solver plays {}, leaving {}.",
                board.describe(&reply),
                shorten(&reply.1.target(notation::<G>()), LINE_WIDTH)
            ))?;
            board = board.after(&reply);
        }

        let (mut choices, more) = context.ask(|question| question.choices(&board.parts))?;
        board.drop_finished(&mut choices);
        let text = if choices.is_empty() {
            board.result(context, &start)? + " Type undo or quit."
        } else {
            menu(&board, &choices, more)
        };
        context.say(&text)?;

        board = loop {
            let Some(typed) = prompt(context, input)? else {
                return Ok(context.say("")?);
            };
            let is_command = ["hint", "undo", "quit"].contains(&&*typed);
            let choice = choose(&board, &choices, &typed).filter(|_| !is_command);
            let answer = match (choice, &*typed) {
                (Some(choice), _) => {
                    if let Way::Worst(pick) = choice.1.way {
                        let label = shorten(&choice.1.targets[pick].label, LINE_WIDTH);
                        context.say(&format!("The adversary picks {label}."))?;
                    }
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
                    printable(shorten(&typed, QUOTE_WIDTH))
                ),
            };
            context.say(&answer)?;
        };
    }
}

fn hint<G: Rules>(context: &mut Context<'_, G>, board: &Board<G>) -> Result<String, Error> {
    let Some(best) = context.ask(|question| question.finishing_reply(&board.parts))? else {
        return Ok("The game is over.".to_owned());
    };

    let values = board
        .parts
        .iter()
        .map(|part| context.solver.value_at(part.clone()))
        .collect::<Result<Vec<G::Value>, Error>>()?;
    let value = values
        .into_iter()
        .reduce(G::Value::beside)
        .unwrap_or(G::Value::STUCK);

    let outcome = if notation::<G>().impartial {
        format!(" ({})", G::Goal::outcome(value))
    } else {
        String::new()
    };
    let worth = if G::OUTLINE.has_common_score() {
        format!("adds {value} to the score")
    } else {
        format!("is worth {value}{outcome} to you")
    };
    Ok(format!(
        "Hint: {}. From here on, best play {worth}.",
        board.describe(&best)
    ))
}
