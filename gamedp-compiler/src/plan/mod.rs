//! The choice of solver, and the reasons for it in words.

mod table;
mod words;

use crate::analyze::{Facts, Grid};
use crate::check::model::{Forced, Model};
use crate::goals::Goal;
use crate::shape::word;
use crate::show::show;
use crate::syntax::tree::Qualifier;
use syn::Error;
use table::bottom_up;

pub enum Solver<'f> {
    Memoized,
    Retrograde,
    BottomUp(&'f Grid),
}

pub struct Plan<'f> {
    pub solver: Solver<'f>,
    pub periodic: Periodic,
    /// What `.plan()` shows.
    pub text: String,
}

/// How the description of a one-heap game is used.
pub struct Periodic {
    /// Whether play counts down.
    pub natural: bool,
    /// The least heap that is solved from it without a call of `period`.
    pub from: Option<i128>,
}

fn periodic(model: &Model, facts: &Facts) -> Periodic {
    match &facts.grid {
        Ok(grid) => Periodic {
            natural: grid.basis.forms[0][0] > 0,
            from: Some(0),
        },
        Err(_) => {
            // Only a heap that no search could finish is worth calling the user's functions where play may not.
            let from = if facts.reading.calls.forbidden.is_some() {
                1 << 24
            } else {
                0
            };
            Periodic {
                natural: true,
                from: (model.forced.is_none() && model.key.is_none()).then_some(from),
            }
        }
    }
}

/// What the description of a one-heap game is used for.
fn one_heap(model: &Model, facts: &Facts, periodic: &Periodic) -> Lines {
    let heap = match &facts.heap {
        Ok(heap) if periodic.from.is_some() => heap,
        Err(why) if model.variables.len() == 1 && !model.goal.scores() && facts.grid.is_ok() => {
            return vec![(
                "blocked",
                format!("no period search, sieve or sparse mex, because {why}"),
            )];
        }
        _ => return Vec::new(),
    };
    let mut uses = Vec::new();
    if periodic.from == Some(0) && facts.grid.is_err() {
        uses.push("table of heaps: replaces the search when the inputs make every move leave smaller heaps");
    }
    if !heap.open {
        uses.push(
            "period search: if the takes are a finite set, a proven period answers any larger heap",
        );
    }
    if periodic.from == Some(0) && model.goal == Goal::Outcome {
        uses.push(
            "sieve: the lost heaps, a bit each, are shifted by each take to give the won ones",
        );
    }
    if periodic.from == Some(0) && heap.splits {
        uses.push("sparse mex: half the splits by symmetry, and only those with a rare value where values are sparse");
        uses.push("narrow cells: a byte per heap, widened when a value needs it");
    }
    let slides = facts
        .grid
        .as_ref()
        .is_ok_and(|grid| grid.runs.lines().next().is_some());
    if periodic.from == Some(0) && !slides && heap.ways.iter().any(|way| way.is_span()) {
        uses.push("sliding window: a long interval of takes is counted as it moves, in constant time per heap");
    }
    uses.into_iter()
        .map(|text| ("uses", text.to_owned()))
        .collect()
}

/// Lines of a label and a text.
type Lines = Vec<(&'static str, String)>;

pub fn plan<'f>(model: &Model, facts: &'f Facts) -> syn::Result<Plan<'f>> {
    let (solver, title, mut lines) = match (&facts.grid, model.forced) {
        (Ok(grid), _) => (
            Solver::BottomUp(grid),
            "bottom-up",
            bottom_up(model, facts, grid),
        ),
        (Err(why), Some((Forced::BottomUp, span))) => {
            return Err(Error::new(
                span,
                format!("`plan: bottom_up` is not possible: {why}"),
            ));
        }
        (Err(why), _) if model.forever.is_some() => {
            (Solver::Retrograde, "memoized", retrograde(why))
        }
        (Err(why), _) => (Solver::Memoized, "memoized", memoized(model, why)),
    };
    for clamp in facts.clamps.iter().filter(|clamp| clamp.cuts()) {
        if let Qualifier::For(binding) = &model.moves[clamp.rule].qualifiers[clamp.qualifier] {
            let text = format!(
                "clamped loop: `{}` skips the values for which the move cannot exist",
                show(&binding.pattern)
            );
            lines.push(("uses", text));
        }
    }
    for field in model.fields.iter().filter(|field| field.summed) {
        lines.push((
            "uses",
            format!(
                "prefix sums: `sum` over `{}` takes constant time",
                word(&field.name)
            ),
        ));
    }
    let periodic = periodic(model, facts);
    lines.extend(one_heap(model, facts, &periodic));
    Ok(Plan {
        solver,
        periodic,
        text: text(title, lines),
    })
}

impl Plan<'_> {
    /// What `.plan()` shows if rustc denies a belief.
    pub fn doubted(&self, model: &Model, why: &str) -> String {
        match self.solver {
            Solver::Retrograde => text("memoized", retrograde(why)),
            _ => text("memoized", memoized(model, why)),
        }
    }
}

fn text(title: &str, mut lines: Lines) -> String {
    let order = ["table", "order", "cost", "why", "uses", "blocked"];
    lines.sort_by_key(|line| order.iter().position(|&label| label == line.0));
    lines.dedup();
    lines.iter().fold(title.to_owned(), |text, (label, line)| {
        format!("{text}\n  {:<9}{line}", format!("{label}:"))
    })
}

fn memoized(model: &Model, why: &str) -> Lines {
    let by = model.key.as_ref().map_or_else(
        || "position".to_owned(),
        |key| format!("`{}`", show(&key.value)),
    );
    let mut lines = vec![
        ("table", format!("a hash table by {by}")),
        (
            "order",
            "depth first from the position asked about".to_owned(),
        ),
        (
            "cost",
            "each reachable position once, with its moves".to_owned(),
        ),
        ("why", why.to_owned()),
    ];
    let shape = match (&model.key, &model.variables[..]) {
        (Some(key), _) => Some(crate::check::types::Shape::of(&key.ty)),
        (None, [only]) => Some(only.shape.clone()),
        _ => None,
    };
    if matches!(shape, Some(crate::check::types::Shape::Int(_))) {
        lines.push((
            "uses",
            "array table: an array takes over from the hash table once the keys prove dense"
                .to_owned(),
        ));
    }
    if model.goal == Goal::Outcome {
        lines.push((
            "uses",
            "early exit: the first winning move settles a position".to_owned(),
        ));
    }
    lines
}

fn retrograde(why: &str) -> Lines {
    vec![
        (
            "table",
            "a hash table of every reachable position, with the moves that lead to it".to_owned(),
        ),
        (
            "order",
            "retrograde analysis: backward from the decided positions, nearest the end first"
                .to_owned(),
        ),
        ("cost", "linear in the reachable moves".to_owned()),
        ("why", why.to_owned()),
    ]
}
