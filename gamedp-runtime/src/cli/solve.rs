//! The command `solve`.

use super::{Context, Failure, Flags, Input, in_flags};
use crate::base::error::{Error, ErrorKind};
use crate::base::outline::Outline;
use crate::base::period::Period;
use crate::base::value::Outcome;
use crate::engine::Engine;
use crate::goal::{Goal, Kind, NO_GAIN, Value};
use crate::rules::Rules;
use crate::views::diagram::{Edge, Node, Scores, Way};
use crate::views::text::{columns, json, json_list, json_object, or_null, shorten};
use std::collections::HashSet;

/// The most moves of a line that are followed, and that are printed as text.
const MOST_MOVES: usize = 100_000;
const MOST_ROWS: usize = 200;
const PLAYERS: [&str; 2] = ["first", "second"];

/// Whose turn it is, and what each player has scored.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub mover: usize,
    pub scores: [i128; 2],
}

impl Tally {
    pub(super) fn add(&mut self, scores: Scores) {
        self.scores[self.mover] += i128::from(scores.mover);
        self.scores[1 - self.mover] += i128::from(scores.opponent);
    }

    pub(super) fn play(&mut self, edge: &Edge) {
        self.add(if edge.way == Way::End {
            edge.worth
        } else {
            edge.gain
        });
        self.mover ^= usize::from(matches!(edge.way, Way::Next | Way::Split));
    }
}

/// Why the game is over at `node`.
pub(super) fn ending(outline: &Outline, node: &Node) -> String {
    node.entry.map_or_else(
        || "there is no move".to_owned(),
        |entry| {
            format!(
                "`{} => {}`",
                outline.terminals[entry].0, outline.terminals[entry].1
            )
        },
    )
}

/// Best play from one position.
#[derive(Default)]
struct Line {
    /// Each move, its player, and the scores after it.
    steps: Vec<(Edge, usize, [i128; 2])>,
    /// How it ends, as a sentence.
    end: String,
    /// The final scores, if it reaches the end of the game.
    totals: Option<[i128; 2]>,
}

fn line<G: Rules>(context: &mut Context<'_, G>, mut state: G::State) -> Result<Line, Error> {
    let (mut line, mut tally, mut seen) = (Line::default(), Tally::default(), HashSet::new());
    line.end = loop {
        if G::OUTLINE.forever && !seen.insert(state.clone()) {
            break "the position repeats, and play goes on for ever".to_owned();
        }
        if line.steps.len() == MOST_MOVES {
            break format!("cut: play goes on past {MOST_MOVES} moves");
        }
        let mut own = match context.ask(|question| question.record(&state, 0, false)) {
            Err(error) if error.kind() == ErrorKind::Limit => {
                break format!("cut: {}", in_flags(&error));
            }
            own => own?,
        };
        let Some(edge) = own.node.moves.pop() else {
            tally.add(own.node.value);
            line.totals = Some(tally.scores);
            let (kind, player) = (G::Goal::KIND, PLAYERS[tally.mover]);
            let result = match kind.outcome(own.node.value) {
                _ if kind.has_gains() && own.node.value == NO_GAIN => String::new(),
                _ if kind.has_gains() => format!(
                    ": the {player} player gets {}",
                    kind.show_gain(own.node.value)
                ),
                Outcome::Win => format!(": the {player} player wins"),
                Outcome::Draw => ": a draw".to_owned(),
                Outcome::Lose => format!(": the {player} player loses"),
            };
            break format!("the game ends ({}){result}", ending(G::OUTLINE, &own.node));
        };
        let (way, mover) = (edge.way, tally.mover);
        tally.play(&edge);
        line.steps.push((edge, mover, tally.scores));
        match own.targets.pop().filter(|_| way != Way::Split) {
            Some(next) => state = next,
            None if way == Way::Split => break "play goes on in the sum of these parts".to_owned(),
            None => {
                line.totals = Some(tally.scores);
                break "that move ends the game".to_owned();
            }
        }
    };
    Ok(line)
}

impl Line {
    fn text(&self, kind: Kind) -> String {
        let mut rows = vec![
            ["  player", "move", "leaves", "gain", "score"]
                .map(str::to_owned)
                .to_vec(),
        ];
        for (edge, mover, [first, second]) in self.steps.iter().take(MOST_ROWS) {
            let (target, score) = (
                shorten(&edge.target(kind), 96),
                format!("{first} : {second}"),
            );
            rows.push(vec![
                format!("  {}", PLAYERS[*mover]),
                edge.name.clone(),
                target,
                kind.show_gain(edge.gain),
                score,
            ]);
        }
        rows.iter_mut()
            .for_each(|row| row.truncate(if kind.has_gains() { 5 } else { 3 }));
        let totals = self
            .totals
            .filter(|_| kind.has_gains())
            .map(|[first, second]| format!("totals: first {first}, second {second}"));
        let mut lines: Vec<String> = totals
            .into_iter()
            .chain(["best line:".to_owned()])
            .collect();
        lines.extend(
            columns(&rows, |column| column > 2)
                .into_iter()
                .filter(|_| rows.len() > 1),
        );
        lines.extend((self.steps.len() > MOST_ROWS).then(|| {
            format!(
                "  (cut: {} more moves; --json lists them)",
                self.steps.len() - MOST_ROWS
            )
        }));
        lines.push(format!("  {}", self.end));
        lines.join("\n")
    }

    fn json(&self, kind: Kind) -> [(&'static str, String); 3] {
        let pair = |scores: [i128; 2]| {
            json_object(
                PLAYERS
                    .into_iter()
                    .zip(scores.map(|score| score.to_string())),
            )
        };
        let step = |(edge, mover, scores): &(Edge, usize, [i128; 2])| {
            let scored = [
                ("gain", edge.gain.mover.to_string()),
                ("scores", pair(*scores)),
            ]
            .into_iter()
            .filter(|_| kind.has_gains());
            json_object(
                [
                    ("player", json(PLAYERS[*mover])),
                    ("move", json(&edge.name)),
                    ("target", json(&edge.target(kind))),
                ]
                .into_iter()
                .chain(scored),
            )
        };
        [
            (
                "totals",
                or_null(self.totals.filter(|_| kind.has_gains()).map(pair)),
            ),
            ("line", json_list(self.steps.iter().map(step))),
            ("end", json(&self.end)),
        ]
    }
}

/// The first values of a one-heap game, and the result of a search for its period where that applies.
struct Sequence {
    values: Vec<Scores>,
    period: Option<Result<Period, String>>,
}

fn sequence<G: Rules>(context: &mut Context<'_, G>, state: &G::State, up_to: usize) -> Sequence {
    let heaps = G::Engine::heaps_up_to(state, 24).into_iter();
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

pub(super) fn solve<G: Rules>(
    flags: &Flags,
    context: &mut Context<'_, G>,
    states: &[G::State],
) -> Result<(), Failure> {
    let (kind, as_json, up_to) = (
        G::Goal::KIND,
        flags.switch("json"),
        flags.values("up-to", usize::parse)?.pop().unwrap_or(10_000),
    );
    // The value alone may fit in far less memory than the line.
    let solved = states.iter().map(|state| {
        if kind.has_gains() {
            context.solver.__solve_once(state.clone())
        } else {
            context.solver.value_at(state.clone())
        }
    });
    let values = solved.collect::<Result<Vec<G::Value>, Error>>()?;
    let value = values
        .iter()
        .copied()
        .reduce(G::Goal::beside)
        .unwrap_or(G::Goal::STUCK);
    let (winner, verdict) = match G::Goal::outcome(value) {
        Outcome::Win => (Some(PLAYERS[0]), "the first player wins"),
        Outcome::Draw => (None, "neither player wins"),
        Outcome::Lose => (Some(PLAYERS[1]), "the second player wins"),
    };
    let position = states
        .iter()
        .map(|state| G::OUTLINE.position(state))
        .collect::<Vec<String>>()
        .join(", beside ");
    if !as_json {
        let parts = values
            .iter()
            .map(ToString::to_string)
            .collect::<Vec<String>>()
            .join(" ^ ")
            + " = ";
        let (title, parts) = (
            if kind == Kind::Totals {
                "value"
            } else {
                kind.name()
            },
            if states.len() > 1 { &*parts } else { "" },
        );
        context.say(&format!(
            "position: {position}\n{title}: {parts}{value} ({})",
            context.ink.strong(verdict)
        ))?;
    }
    let mut fields = vec![
        ("game", json(G::OUTLINE.name)),
        ("goal", json(kind.name())),
        ("position", json(&position)),
    ];
    fields.extend([
        ("value", kind.json(value.scores())),
        ("outcome", json(&G::Goal::outcome(value).to_string())),
        ("winner", or_null(winner.map(json))),
    ]);
    let mut lines = Vec::new();
    if let [state] = states {
        let line = line(context, state.clone())?;
        fields.extend(line.json(kind));
        lines.push(line.text(kind));
    } else {
        let winning = context
            .ask(|question| question.reply(states))?
            .filter(|_| G::Goal::outcome(value) == Outcome::Win);
        let own = |(part, edge, _): &(usize, Edge, Vec<G::State>)| {
            json_object([
                ("part", part.to_string()),
                ("move", json(&edge.name)),
                ("target", json(&edge.target(kind))),
            ])
        };
        fields.push(("winning_move", or_null(winning.as_ref().map(own))));
        lines.extend(winning.map(|(part, edge, _)| {
            format!(
                "winning move: {} at {}, leaving {}",
                edge.name,
                G::OUTLINE.position(&states[part]),
                edge.target(kind)
            )
        }));
    }
    if let Some(Sequence { values, period }) =
        states.last().map(|state| sequence(context, state, up_to))
    {
        let shown: Vec<String> = values.iter().map(|&value| kind.show(value)).collect();
        lines.extend(
            (!shown.is_empty()).then(|| format!("values from heap 0: {}", shown.join(" "))),
        );
        fields.push((
            "period",
            or_null(period.clone().and_then(Result::ok).map(Period::json)),
        ));
        lines.extend(
            period.map(|period| period.map_or_else(|why| why, |period| period.to_string())),
        );
    }
    match as_json {
        true => Ok(context.say(&json_object(fields))?),
        false => lines.iter().try_for_each(|line| Ok(context.say(line)?)),
    }
}
