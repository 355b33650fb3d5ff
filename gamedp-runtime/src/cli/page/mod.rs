//! The command `html`: a game as data, inside a page that draws it.

mod answer;
mod code;
mod data;
mod plot;
mod rounds;
mod scene;
mod smaller;
mod stretches;
mod values;

use super::context::Context;
use super::patterns::Findings;
use super::{Failure, Flags, Input, Program};

/// They share one scope, and each uses only those before it until the page starts.
const SCRIPTS: &[&str] = &[
    include_str!("scripts/game.js"),
    include_str!("scripts/words.js"),
    include_str!("scripts/working.js"),
    include_str!("scripts/rounds.js"),
    include_str!("scripts/match.js"),
    include_str!("scripts/dom.js"),
    include_str!("scripts/lattice.js"),
    include_str!("scripts/graph.js"),
    include_str!("scripts/board.js"),
    include_str!("scripts/arrows.js"),
    include_str!("scripts/moves.js"),
    include_str!("scripts/sum.js"),
    include_str!("scripts/panels.js"),
    include_str!("scripts/mode.js"),
    include_str!("scripts/explore.js"),
    include_str!("scripts/stepper.js"),
    include_str!("scripts/learn.js"),
    include_str!("scripts/play.js"),
    include_str!("scripts/chart.js"),
    include_str!("scripts/plot.js"),
    include_str!("scripts/listing.js"),
    include_str!("scripts/code.js"),
    include_str!("scripts/main.js"),
];

/// Writes the page for the sum of `states`.
pub(super) fn page<G: Program>(
    flags: &Flags,
    context: &mut Context<'_, G>,
    states: &[G::State],
) -> Result<(), Failure> {
    // The search comes first, since a huge heap may need its pattern.
    let up_to = flags.values("up-to", usize::parse)?.pop();
    let findings = Findings::of(context, &states[0], up_to)?;
    let scene = context.ask(|question| question.scene(states))?;
    let plot = plot::plot(context, &scene, states, &findings)?;
    let data = data::data(&scene, &flags.echo(), plot);

    // The data goes in last, so that nothing in it is taken for a marker.
    let page = include_str!("page.html")
        .replace("/* style */", include_str!("page.css"))
        .replace("/* script */", &SCRIPTS.concat())
        .replacen("/* data */", &data, 1);
    Ok(context.say(&page)?)
}
