//! The command `solve`.

use super::context::Context;
use super::failure::in_flags;
use super::patterns::Findings;
use super::sums::{Played, Sum, winning_move};
use super::tally::Tally;
use super::{Failure, Flags, Input};
use crate::base::error::{Error, ErrorKind};
use crate::base::outline::Outline;
use crate::base::player::Player;
use crate::base::value::Outcome;
use crate::goal::{Goal, NO_GAIN, Notation, Value};
use crate::rules::admit;
use crate::rules::players::notation;
use crate::solve::solver::Rules;
use crate::views::diagram::{Edge, Node, Scores};
use crate::views::text::{
    LINE_WIDTH, columns, json, json_list, json_object, or_null, printable, shorten,
};
use std::collections::{BTreeMap, HashSet};

/// The most moves of a line that are followed. A heap of 10^18 has a line that no one could wait
/// for.
const MOST_MOVES: usize = 100_000;
/// The most moves that are printed as text: a few screens.
const MOST_ROWS: usize = 200;
/// The most moves that are followed after a split, each of which may be a long search.
const MOST_SUM_MOVES: usize = 2000;
const PLAYERS: [Player; 2] = [Player::First, Player::Second];

/// The index of a part of a sum, a move in it, and what that leaves of the part.
pub(super) type Choice<G> = (usize, Edge, Vec<<G as Rules>::State>);

/// Why the game is over at `node`.
pub(super) fn ending(outline: &Outline, node: &Node) -> String {
    match node.entry.map(|entry| outline.terminals[entry]) {
        Some((condition, value)) => format!("`{condition} => {value}`"),
        None => "there is no move".to_owned(),
    }
}

/// A player as the subject of a sentence.
fn subject(outline: &Outline, player: Player) -> String {
    let name = outline.player(player);
    if outline.players.is_empty() {
        format!("the {name} player")
    } else {
        name.to_owned()
    }
}

/// What the end of the game, worth `value`, means for the `player` to move.
fn result(outline: &Outline, goal: &Notation, value: Scores, player: Player) -> String {
    let player = subject(outline, player);
    match goal.outcome(value) {
        _ if goal.has_gains && value == NO_GAIN => String::new(),
        _ if outline.has_common_score() => format!(": the score gains {}", goal.show(value)),
        _ if goal.has_gains => format!(": {player} gets {}", goal.show_gain(value)),
        Outcome::Win => format!(": {player} wins"),
        Outcome::Draw => ": a draw".to_owned(),
        Outcome::Lose => format!(": {player} loses"),
    }
}

/// Who wins, if `mover` has this outcome, and that in words. A common score has no winner.
fn verdict(outline: &Outline, mover: Player, outcome: Outcome) -> (Option<Player>, String) {
    let aim = |(name, &minimises): (&&str, &bool)| {
        format!("{name} wants it {}", if minimises { "low" } else { "high" })
    };
    let aims: Vec<String> = outline
        .players
        .iter()
        .zip(outline.minimises)
        .map(aim)
        .collect();
    let winner = match outcome {
        _ if outline.has_common_score() => return (None, aims.join(", ")),
        Outcome::Draw => return (None, "neither player wins".to_owned()),
        Outcome::Win => mover,
        Outcome::Lose => !mover,
    };
    (Some(winner), subject(outline, winner) + " wins")
}

/// Best play from one position.
#[derive(Default)]
struct Line {
    /// Each move, its player, and the scores after it.
    steps: Vec<(Edge, Player, Tally)>,
    /// For each move in a sum: its index, the part that it is made in, and the other parts.
    in_sum: BTreeMap<usize, (String, String)>,
    /// How it ends, as a sentence.
    end: String,
    /// The final scores, if it reaches the end of the game.
    totals: Option<Tally>,
}

fn line<G: Rules>(context: &mut Context<'_, G>, mut state: G::State) -> Result<Line, Error> {
    let mut line = Line::default();
    let mut tally = Tally::new(G::OUTLINE, G::__turn(&state));
    let mut seen = HashSet::new();

    line.end = loop {
        if G::OUTLINE.forever && !seen.insert(state.clone()) {
            break "the position repeats, and play goes on for ever".to_owned();
        }
        if line.steps.len() == MOST_MOVES {
            break format!("cut: play goes on past {MOST_MOVES} moves");
        }

        let mut recorded = match context.ask(|question| question.record(&state, 0, false)) {
            Err(error) if error.kind() == ErrorKind::Limit => {
                break format!("cut: {}", in_flags(&error));
            }
            recorded => recorded?,
        };
        let Some(edge) = recorded.node.moves.pop() else {
            break line.finish::<G>(tally, &recorded.node);
        };

        let mover = tally.mover;
        tally.play(&edge);
        line.steps.push((edge, mover, tally));
        match recorded.targets.pop() {
            Some(next) => state = next,
            None => {
                line.totals = Some(tally);
                break "that move ends the game".to_owned();
            }
        }
    };
    Ok(line)
}

/// The same under `grundy`, where a move may leave a sum.
fn line_of_sums<G: Rules>(context: &mut Context<'_, G>, state: G::State) -> Result<Line, Error> {
    let mut line = Line::default();
    let mut tally = Tally::new(G::OUTLINE, Player::First);
    let mut sum = Sum::<G>::new();
    let mut left = vec![state];

    line.end = loop {
        if line.steps.len() == MOST_MOVES || line.in_sum.len() == MOST_SUM_MOVES {
            break format!("cut: play goes on past {} moves", line.steps.len());
        }
        let played = context.ask(|question| {
            sum.add(question, &left)?;
            sum.play(question)
        });
        let played = match played {
            Err(error) if error.kind() == ErrorKind::Limit => {
                break format!("cut: {}", in_flags(&error));
            }
            played => played?,
        };
        let Some(played) = played else {
            let Some(last) = left.last() else {
                break format!(
                    "the game ends (nothing is left){}",
                    result(G::OUTLINE, notation::<G>(), NO_GAIN, tally.mover)
                );
            };
            let recorded = context.ask(|question| question.record(last, 0, false))?;
            break line.finish::<G>(tally, &recorded.node);
        };

        if left.len() > 1 || sum.parts().next().is_some() {
            let others = sum
                .parts()
                .take(LINE_WIDTH)
                .map(|part| G::OUTLINE.brief(part));
            let others = others.collect::<Vec<String>>().join(", ");
            let from = G::OUTLINE.position(&played.from);
            line.in_sum
                .insert(line.steps.len(), (printable(from), printable(others)));
        }
        let mover = tally.mover;
        tally.play(&played.edge);
        line.steps.push((played.edge, mover, tally));
        left = played.left;
    };
    Ok(line)
}

impl Line {
    /// Takes note that the game is over at `node`, and says so.
    fn finish<G: Rules>(&mut self, mut tally: Tally, node: &Node) -> String {
        tally.add(node.value);
        self.totals = Some(tally);
        let result = result(G::OUTLINE, notation::<G>(), node.value, tally.mover);
        format!("the game ends ({}){result}", ending(G::OUTLINE, node))
    }

    fn text(&self, outline: &Outline, goal: &Notation) -> String {
        let mut rows = vec![
            ["  player", "move", "leaves", "gain", "score"]
                .map(str::to_owned)
                .to_vec(),
        ];
        for (index, (edge, mover, tally)) in self.steps.iter().enumerate().take(MOST_ROWS) {
            let mut name = edge.name.clone();
            let mut leaves = edge.target(goal);
            if let Some((from, others)) = self.in_sum.get(&index) {
                name += &format!(" at {from}");
                if !others.is_empty() {
                    leaves += &format!(", beside {others}");
                }
            }

            let [first, second] = PLAYERS.map(|player| tally.score(player));
            let score = tally
                .common()
                .map_or_else(|| format!("{first} : {second}"), |score| score.to_string());
            rows.push(vec![
                format!("  {}", outline.player(*mover)),
                name,
                shorten(&leaves, LINE_WIDTH),
                goal.show_gain(edge.gain),
                score,
            ]);
        }
        rows.iter_mut()
            .for_each(|row| row.truncate(if goal.has_gains { 5 } else { 3 }));

        let mut lines = Vec::new();
        if let Some(tally) = self
            .totals
            .filter(|_| goal.has_gains && !outline.has_common_score())
        {
            let [first, second] =
                PLAYERS.map(|it| format!("{} {}", outline.player(it), tally.score(it)));
            lines.push(format!("totals: {first}, {second}"));
        }
        lines.push("best line:".to_owned());
        if !self.steps.is_empty() {
            lines.extend(columns(&rows, |column| column > 2));
        }
        if self.steps.len() > MOST_ROWS {
            let hidden = self.steps.len() - MOST_ROWS;
            lines.push(format!("  (cut: {hidden} more moves; --json lists them)"));
        }
        lines.push(format!("  {}", self.end));
        lines.join("\n")
    }

    fn json(&self, outline: &Outline, goal: &Notation) -> [(&'static str, String); 3] {
        let scores = |tally: Tally| match tally.common() {
            Some(score) => json_object([("score", score.to_string())]),
            None => {
                json_object(PLAYERS.map(|it| (outline.player(it), tally.score(it).to_string())))
            }
        };
        let step = |(index, (edge, mover, tally)): (usize, &(Edge, Player, Tally))| {
            let mut fields = vec![
                ("player", json(outline.player(*mover))),
                ("move", json(&edge.name)),
                ("target", json(&edge.target(goal))),
            ];
            fields.extend(
                self.in_sum
                    .get(&index)
                    .map(|(from, _)| ("part", json(from))),
            );
            if goal.has_gains {
                fields.push(("gain", edge.gain.mover.to_string()));
                fields.push(("scores", scores(*tally)));
            }
            json_object(fields)
        };
        [
            (
                "totals",
                or_null(self.totals.filter(|_| goal.has_gains).map(scores)),
            ),
            ("line", json_list(self.steps.iter().enumerate().map(step))),
            ("end", json(&self.end)),
        ]
    }
}

/// What follows the value, in both formats.
#[derive(Default)]
struct Report {
    lines: Vec<String>,
    fields: Vec<(&'static str, String)>,
}

impl Report {
    fn add_winning_move<G: Rules>(&mut self, winning: Option<Played<G>>) {
        let Some(Played {
            from, index, edge, ..
        }) = winning
        else {
            self.fields.push(("winning_move", or_null(None)));
            return;
        };

        let name = &edge.name;
        let position = G::OUTLINE.position(&from);
        let target = edge.target(notation::<G>());
        self.lines.push(format!(
            "winning move: {name} at {position}, leaving {target}"
        ));

        let fields = [
            ("part", index.to_string()),
            ("move", json(name)),
            ("target", json(&target)),
        ];
        self.fields.push(("winning_move", json_object(fields)));
    }
}

/// The value of a position or of a sum.
struct Worth {
    /// As text, with the values that it is the sum of.
    text: String,
    json: String,
    /// For the mover.
    outcome: Outcome,
    /// The Grundy value of each part, if the game has them.
    nimbers: Vec<u64>,
}

fn worth<G: Rules>(context: &mut Context<'_, G>, states: &[G::State]) -> Result<Worth, Error> {
    let goal = notation::<G>();
    if let ([state], false) = (states, goal.impartial) {
        // The value alone may fit in far less memory than the line.
        let value = if goal.has_gains {
            context.solver.__solve_once(state.clone())?
        } else {
            context.solver.value_at(state.clone())?
        };
        let outcome = G::Goal::outcome(value);
        let is_low = G::OUTLINE.is_minimiser(G::__turn(state));
        return Ok(Worth {
            text: value.to_string(),
            json: goal.json(value.scores()),
            outcome: if is_low { !outcome } else { outcome },
            nimbers: Vec::new(),
        });
    }

    let solved = states.iter().map(|state| {
        context.ask(|question| admit(question.game, state).and_then(|()| question.grundy(state)))
    });
    let nimbers = solved.collect::<Result<Vec<u64>, Error>>()?;
    let sum = nimbers.iter().fold(0, |sum, nimber| sum ^ nimber);
    let parts: Vec<String> = nimbers.iter().map(|nimber| format!("*{nimber}")).collect();
    Ok(Worth {
        text: match parts.len() {
            1 => format!("*{sum}"),
            _ => format!("{} = *{sum}", parts.join(" ^ ")),
        },
        json: sum.to_string(),
        outcome: Outcome::from(sum != 0),
        nimbers,
    })
}

pub(super) fn solve<G: Rules>(
    flags: &Flags,
    context: &mut Context<'_, G>,
    states: &[G::State],
) -> Result<(), Failure> {
    let goal = notation::<G>();
    let as_json = flags.switch("json");
    let up_to = flags.values("up-to", usize::parse)?.pop();

    let worth = match (worth(context, states), up_to) {
        // A longer search may prove the pattern that such a heap needs.
        (Err(error), Some(up_to)) if error.kind() == ErrorKind::Limit => {
            match context.solver.pattern(up_to) {
                Ok(Some(_)) => worth(context, states)?,
                _ => return Err(error.into()),
            }
        }
        (worth, _) => worth?,
    };
    let engine = context.solver.engine().map(|engine| engine.to_string());
    let mover = states.first().map_or(Player::First, G::__turn);
    let outcome = worth.outcome;
    let (winner, verdict) = verdict(G::OUTLINE, mover, outcome);

    // As text, the value comes at once, since the rest may take long.
    let positions = states.iter().map(|state| G::OUTLINE.position(state));
    let position = positions.collect::<Vec<String>>().join(", beside ");
    if !as_json {
        let value = &worth.text;
        let title = goal.title;
        let verdict = context.ink.strong(&verdict);
        context.say(&format!(
            "position: {position}\n{title}: {value} ({verdict})"
        ))?;
    }

    let mut report = Report::default();
    report.fields.extend([
        ("game", json(G::OUTLINE.name)),
        ("goal", json(goal.name)),
        ("position", json(&position)),
        ("value", worth.json),
        ("outcome", json(&outcome.to_string())),
        (
            "winner",
            or_null(winner.map(|it| json(G::OUTLINE.player(it)))),
        ),
        ("engine", or_null(engine.as_deref().map(json))),
    ]);
    // Before the line, which is long.
    let findings = states
        .last()
        .map(|state| Findings::of(context, state, up_to));
    let findings = findings.transpose()?.unwrap_or_default();
    if !as_json && !findings.lines.is_empty() {
        context.say(&findings.lines.join("\n"))?;
    }

    if let [state] = states {
        let play = if goal.impartial { line_of_sums } else { line };
        let line = play(context, state.clone())?;
        report.fields.extend(line.json(G::OUTLINE, goal));
        report.lines.push(line.text(G::OUTLINE, goal));
    } else {
        report.add_winning_move(
            context.ask(|question| winning_move(question, states, &worth.nimbers))?,
        );
    }
    report.fields.extend(findings.json());

    report
        .lines
        .extend(engine.map(|engine| format!("engine: {engine}")));

    let text = if as_json {
        json_object(report.fields)
    } else {
        report.lines.join("\n")
    };
    Ok(context.say(&text)?)
}
