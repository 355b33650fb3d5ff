//! The command `solve`.

use super::tally::Tally;
use super::{Context, Failure, Flags, Input, in_flags};
use crate::base::error::{Error, ErrorKind};
use crate::base::outline::Outline;
use crate::base::period::Period;
use crate::base::player::Player;
use crate::base::value::Outcome;
use crate::engine::Engine;
use crate::goal::{Goal, NO_GAIN, Notation, Value};
use crate::rules::Rules;
use crate::rules::players::notation;
use crate::views::diagram::{Edge, Node, Scores, Way};
use crate::views::text::{LINE_WIDTH, columns, json, json_list, json_object, or_null, shorten};
use std::collections::HashSet;

/// The most moves of a line that are followed. A heap of 10^18 has a line that no one could wait
/// for.
const MOST_MOVES: usize = 100_000;
/// The most moves that are printed as text: a few screens.
const MOST_ROWS: usize = 200;
/// The first heaps whose values are printed: about one line.
const FIRST_HEAPS: usize = 24;
/// The default of `--up-to`. With splits the search is quadratic, and this many heaps are quick.
const PERIOD_HEAPS: usize = 10_000;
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
            tally.add(recorded.node.value);
            line.totals = Some(tally);
            let result = result(
                G::OUTLINE,
                notation::<G>(),
                recorded.node.value,
                tally.mover,
            );
            break format!(
                "the game ends ({}){result}",
                ending(G::OUTLINE, &recorded.node)
            );
        };

        let way = edge.way;
        let mover = tally.mover;
        tally.play(&edge);
        line.steps.push((edge, mover, tally));
        match recorded.targets.pop().filter(|_| way != Way::Split) {
            Some(next) => state = next,
            None if way == Way::Split => {
                break "play goes on in the sum of these parts".to_owned();
            }
            None => {
                line.totals = Some(tally);
                break "that move ends the game".to_owned();
            }
        }
    };
    Ok(line)
}

impl Line {
    fn text(&self, outline: &Outline, goal: &Notation) -> String {
        let mut rows = vec![
            ["  player", "move", "leaves", "gain", "score"]
                .map(str::to_owned)
                .to_vec(),
        ];
        for (edge, mover, tally) in self.steps.iter().take(MOST_ROWS) {
            let [first, second] = PLAYERS.map(|player| tally.score(player));
            let score = tally
                .common()
                .map_or_else(|| format!("{first} : {second}"), |score| score.to_string());
            rows.push(vec![
                format!("  {}", outline.player(*mover)),
                edge.name.clone(),
                shorten(&edge.target(goal), LINE_WIDTH),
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
        let step = |(edge, mover, tally): &(Edge, Player, Tally)| {
            let mut fields = vec![
                ("player", json(outline.player(*mover))),
                ("move", json(&edge.name)),
                ("target", json(&edge.target(goal))),
            ];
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
            ("line", json_list(self.steps.iter().map(step))),
            ("end", json(&self.end)),
        ]
    }
}

/// The first values of a one-heap game, and the result of a search for its period where that
/// applies.
struct Sequence {
    values: Vec<Scores>,
    period: Option<Result<Period, String>>,
}

fn sequence<G: Rules>(context: &mut Context<'_, G>, state: &G::State, up_to: usize) -> Sequence {
    let heaps = G::Engine::heaps_up_to(state, FIRST_HEAPS).into_iter();
    let values = heaps
        .map_while(|heap| context.solver.value_at(heap).ok())
        .map(Value::scores)
        .collect();
    let period = match context.solver.period(up_to) {
        Ok(period) => Some(period.ok_or_else(|| {
            format!("no period is proven by the heaps up to {up_to}; --up-to looks further")
        })),
        Err(error) => (error.kind() == ErrorKind::Limit).then(|| Err(in_flags(&error))),
    };
    Sequence { values, period }
}

/// What follows the value, in both formats.
#[derive(Default)]
struct Report {
    lines: Vec<String>,
    fields: Vec<(&'static str, String)>,
}

impl Report {
    fn add_winning_move<G: Rules>(&mut self, parts: &[G::State], winning: Option<Choice<G>>) {
        let Some((part, edge, _)) = winning else {
            self.fields.push(("winning_move", or_null(None)));
            return;
        };

        let name = &edge.name;
        let position = G::OUTLINE.position(&parts[part]);
        let target = edge.target(notation::<G>());
        self.lines.push(format!(
            "winning move: {name} at {position}, leaving {target}"
        ));

        let fields = [
            ("part", part.to_string()),
            ("move", json(name)),
            ("target", json(&target)),
        ];
        self.fields.push(("winning_move", json_object(fields)));
    }

    fn add_sequence(&mut self, goal: &Notation, Sequence { values, period }: Sequence) {
        if !values.is_empty() {
            let shown: Vec<String> = values.iter().map(|&value| goal.show(value)).collect();
            self.lines
                .push(format!("values from heap 0: {}", shown.join(" ")));
        }

        let proven = period.clone().and_then(Result::ok);
        self.fields
            .push(("period", or_null(proven.map(Period::json))));
        self.lines.extend(
            period.map(|period| period.map_or_else(|why| why, |period| period.to_string())),
        );
    }
}

pub(super) fn solve<G: Rules>(
    flags: &Flags,
    context: &mut Context<'_, G>,
    states: &[G::State],
) -> Result<(), Failure> {
    let goal = notation::<G>();
    let as_json = flags.switch("json");
    let up_to = flags
        .values("up-to", usize::parse)?
        .pop()
        .unwrap_or(PERIOD_HEAPS);

    // The value alone may fit in far less memory than the line.
    let solved = states.iter().map(|state| {
        if goal.has_gains {
            context.solver.__solve_once(state.clone())
        } else {
            context.solver.value_at(state.clone())
        }
    });
    let values = solved.collect::<Result<Vec<G::Value>, Error>>()?;
    let engine = context.solver.engine().map(|engine| engine.to_string());
    let value = values
        .iter()
        .copied()
        .reduce(G::Goal::beside)
        .unwrap_or(G::Goal::STUCK);
    let mover = states.first().map_or(Player::First, G::__turn);
    let outcome = G::Goal::outcome(value);
    let outcome = if G::OUTLINE.is_minimiser(mover) {
        !outcome
    } else {
        outcome
    };
    let (winner, verdict) = verdict(G::OUTLINE, mover, outcome);

    // As text, the value comes at once, since the rest may take long.
    let positions = states.iter().map(|state| G::OUTLINE.position(state));
    let position = positions.collect::<Vec<String>>().join(", beside ");
    if !as_json {
        let parts: Vec<String> = values.iter().map(ToString::to_string).collect();
        let sum = if parts.len() > 1 {
            parts.join(" ^ ") + " = "
        } else {
            String::new()
        };
        let title = goal.title;
        let verdict = context.ink.strong(&verdict);
        context.say(&format!(
            "position: {position}\n{title}: {sum}{value} ({verdict})"
        ))?;
    }

    let mut report = Report::default();
    report.fields.extend([
        ("game", json(G::OUTLINE.name)),
        ("goal", json(goal.name)),
        ("position", json(&position)),
        ("value", goal.json(value.scores())),
        ("outcome", json(&outcome.to_string())),
        (
            "winner",
            or_null(winner.map(|it| json(G::OUTLINE.player(it)))),
        ),
        ("engine", or_null(engine.as_deref().map(json))),
    ]);
    if let [state] = states {
        let line = line(context, state.clone())?;
        report.fields.extend(line.json(G::OUTLINE, goal));
        report.lines.push(line.text(G::OUTLINE, goal));
    } else {
        let reply = context.ask(|question| question.reply(states))?;
        report.add_winning_move::<G>(states, reply.filter(|_| outcome == Outcome::Win));
    }
    if let Some(state) = states.last() {
        report.add_sequence(goal, sequence(context, state, up_to));
    }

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
