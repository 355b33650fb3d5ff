//! The choice of solver, and the reasons for it in words.

use crate::analyze::affine::{Affine, Sym};
use crate::analyze::steps::{negated, size};
use crate::analyze::symbols::{Def, Formula, Symbols};
use crate::analyze::{Facts, Grid};
use crate::check::model::{Forced, Goal, Model};
use crate::shape::word;
use crate::show::show;
use crate::syntax::tree::Qualifier;
use syn::{Error, Result};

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
        Ok(grid) => Periodic { natural: grid.basis.forms[0][0] > 0, from: Some(0) },
        Err(_) => {
            // Only a heap that no search could finish is worth calling the user's functions where play may not.
            let from = if facts.reading.call.is_some() { 1 << 24 } else { 0 };
            Periodic { natural: true, from: (model.forced.is_none() && model.key.is_none()).then_some(from) }
        }
    }
}

/// What the description of a one-heap game is used for.
fn one_heap(model: &Model, facts: &Facts, periodic: &Periodic) -> Lines {
    let heap = match &facts.heap {
        Ok(heap) if periodic.from.is_some() => heap,
        Err(why) if model.variables.len() == 1 && !model.goal.scores() && facts.grid.is_ok() => {
            return vec![("blocked", format!("no period search, sieve or sparse mex, because {why}"))];
        }
        _ => return Vec::new(),
    };
    let mut uses = Vec::new();
    if periodic.from == Some(0) && facts.grid.is_err() {
        uses.push("table of heaps: replaces the search when the inputs make every move leave smaller heaps");
    }
    if !heap.open {
        uses.push("period search: if the takes are a finite set, a proven period answers any larger heap");
    }
    if periodic.from == Some(0) && model.goal == Goal::Outcome {
        uses.push("sieve: the lost heaps, a bit each, are shifted by each take to give the won ones");
    }
    if periodic.from == Some(0) && heap.splits {
        uses.push("sparse mex: half the splits by symmetry, and only those with a rare value where values are sparse");
        uses.push("narrow cells: a byte per heap, widened when a value needs it");
    }
    if periodic.from == Some(0) && heap.ways.iter().any(|way| way.is_span()) {
        uses.push("sliding window: a long interval of takes is counted as it moves, in constant time per heap");
    }
    uses.into_iter().map(|text| ("uses", text.to_owned())).collect()
}

/// Lines of a label and a text.
type Lines = Vec<(&'static str, String)>;

pub fn plan<'f>(model: &Model, facts: &'f Facts) -> Result<Plan<'f>> {
    let (solver, title, mut lines) = match (&facts.grid, model.forced) {
        (Ok(grid), _) => (Solver::BottomUp(grid), "bottom-up", bottom_up(model, facts, grid)),
        (Err(why), Some((Forced::BottomUp, span))) => {
            return Err(Error::new(span, format!("`plan: bottom_up` is not possible: {why}")));
        }
        (Err(why), _) if model.forever.is_some() => (Solver::Retrograde, "memoized", retrograde(why)),
        (Err(why), _) => (Solver::Memoized, "memoized", memoized(model, why)),
    };
    for clamp in facts.clamps.iter().filter(|clamp| clamp.first.is_some() || clamp.last.is_some()) {
        if let Qualifier::For(binding) = &model.moves[clamp.rule].qualifiers[clamp.qualifier] {
            let text =
                format!("clamped loop: `{}` skips the values for which the move cannot exist", show(&binding.pattern));
            lines.push(("uses", text));
        }
    }
    for field in model.fields.iter().filter(|field| field.summed) {
        lines.push(("uses", format!("prefix sums: `sum` over `{}` takes constant time", word(&field.name))));
    }
    let periodic = periodic(model, facts);
    lines.extend(one_heap(model, facts, &periodic));
    let order = ["table", "order", "cost", "why", "uses", "blocked"];
    lines.sort_by_key(|line| order.iter().position(|&label| label == line.0));
    lines.dedup();
    let text = lines
        .iter()
        .fold(title.to_owned(), |text, (label, line)| format!("{text}\n  {:<9}{line}", format!("{label}:")));
    Ok(Plan { solver, periodic, text })
}

fn memoized(model: &Model, why: &str) -> Lines {
    let by = model.key.as_ref().map_or_else(|| "position".to_owned(), |key| format!("`{}`", show(&key.value)));
    let mut lines = vec![
        ("table", format!("a hash table by {by}")),
        ("order", "depth first from the position asked about".to_owned()),
        ("cost", "each reachable position once, with its moves".to_owned()),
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
            "array table: an array takes over from the hash table once the keys prove dense".to_owned(),
        ));
    }
    if model.goal == Goal::Outcome {
        lines.push(("uses", "early exit: the first winning move settles a position".to_owned()));
    }
    lines
}

fn retrograde(why: &str) -> Lines {
    vec![
        ("table", "a hash table of every reachable position, with the moves that lead to it".to_owned()),
        ("order", "retrograde analysis: backward from the decided positions, nearest the end first".to_owned()),
        ("cost", "linear in the reachable moves".to_owned()),
        ("why", why.to_owned()),
    ]
}

fn bottom_up(model: &Model, facts: &Facts, grid: &Grid) -> Lines {
    let words = Words { model, symbols: &grid.reading.symbols };
    let state = words.symbols.state();
    let form = |form: &[i128]| words.affine(&Affine::combine(form, &state));
    let faces = grid.faces.iter().map(|face| {
        let flipped = face.form.iter().all(|&factor| factor <= 0)
            || (face.fixed && face.form.iter().rfind(|&&factor| factor != 0) < Some(&0));
        let (own, sign, relation) =
            if flipped { (form(&negated(&face.form)), -1, ">=") } else { (form(&face.form), 1, "<=") };
        match face.limit.as_ref().map(|limit| words.affine(&(limit * sign))) {
            Some(limit) if face.fixed => format!("{own} {relation} {limit}"),
            Some(limit) => format!("{own} {relation} {limit} or as asked"),
            None => format!("{own} {relation} as asked"),
        }
    });
    let direction = |coordinate: &Vec<i128>| {
        if coordinate.iter().all(|&factor| factor <= 0) {
            format!("falling {}", form(&negated(coordinate)))
        } else {
            format!("rising {}", form(coordinate))
        }
    };
    let order: Vec<String> = grid.basis.forms.iter().map(direction).collect();
    let mut why = "every move leads to a cell that comes earlier".to_owned();
    if !grid.assumed.is_empty() {
        why += &format!(", given that `{}` is positive, which the fill checks", grid.assumed.join("`, `"));
    }
    let mut lines = vec![
        ("table", format!("a cell for each position with {}", faces.collect::<Vec<_>>().join(", "))),
        ("order", format!("by {}", order.join(", then by "))),
        ("cost", cost(facts, grid)),
        ("why", why),
    ];
    if let Some(reach) = &grid.reach {
        let text = format!(
            "rolling window: a move goes back at most `{}` in the order, and `value_at` keeps no more",
            words.affine(reach)
        );
        lines.push(("uses", text));
    }
    match &grid.stencil {
        Ok(_) => {
            let lanes = if model.goal.scores() {
                "32-bit lanes while a bound proves that they cannot overflow"
            } else {
                "8-bit lanes"
            };
            lines.push((
                "uses",
                format!("vector code: cells of equal {} are filled with SIMD, in {lanes}", form(&grid.basis.forms[0])),
            ));
        }
        Err(Some(why)) => lines.push(("blocked", format!("no SIMD, because {why}"))),
        Err(None) => {}
    }
    lines
}

fn power(exponent: usize) -> String {
    match exponent {
        0 => "O(1)".to_owned(),
        1 => "O(n)".to_owned(),
        _ => format!("O(n^{exponent})"),
    }
}

fn cost(facts: &Facts, grid: &Grid) -> String {
    let variables = grid.basis.forms.len();
    // A variable between two constants that are close adds only a constant factor.
    let constant = |form: &Vec<i128>| {
        grid.faces.iter().find(|face| face.fixed && face.form == *form)?.limit.as_ref()?.as_constant()
    };
    let is_small = |form: &Vec<i128>| constant(form).zip(constant(&negated(form))).is_some_and(|(a, b)| a + b < 16);
    let sides = (0..variables).filter(|&index| !is_small(&crate::analyze::steps::unit(variables, index))).count();
    let symbols = &facts.reading.symbols;
    let grows = |found: &crate::analyze::trace::Loop| found.open || found.deps.iter().any(|&sym| symbols.is_state(sym));
    let loops = facts.reading.traces.iter().map(|trace| trace.loops());
    let depth = loops.clone().map(|loops| loops.iter().filter(|found| grows(found.1)).count()).max().unwrap_or(0);
    let supplied = loops.flatten().any(|found| !grows(found.1) && !crate::analyze::clamp::is_short(found.1));
    let moves = if supplied { " times the moves that the inputs give" } else { "" };
    let kept = if grid.reach.is_some() && size(&grid.basis.forms[0]) > 0 { sides.saturating_sub(1) } else { sides };
    let window =
        if grid.reach.as_ref().is_some_and(|reach| reach.as_constant().is_none()) { " times the window" } else { "" };
    format!(
        "{} time{moves} and {} memory{window} for `value_at`, where n is the table's side",
        power(sides + depth),
        power(kept)
    )
}

/// Formulas in the user's terms.
struct Words<'a> {
    model: &'a Model,
    symbols: &'a Symbols,
}

impl Words<'_> {
    fn affine(&self, value: &Affine) -> String {
        let mut terms: Vec<(i128, String)> =
            value.terms.iter().map(|&(sym, factor)| (factor, self.symbol(sym))).collect();
        terms.sort_by_key(|term| term.0 < 0);
        terms.extend((value.constant != 0 || terms.is_empty()).then(|| (value.constant, String::new())));
        let mut text = String::new();
        for (factor, name) in terms {
            text += match (text.is_empty(), factor < 0) {
                (true, false) => "",
                (true, true) => "-",
                (false, false) => " + ",
                (false, true) => " - ",
            };
            text += &match factor.unsigned_abs() {
                factor if name.is_empty() => factor.to_string(),
                1 => name,
                factor => format!("{factor} * {name}"),
            };
        }
        text
    }

    fn symbol(&self, sym: Sym) -> String {
        let symbol = &self.symbols[sym];
        let extreme = |sign: i128, of: &str| if sign > 0 { format!("max({of})") } else { format!("(-min({of}))") };
        match &symbol.def {
            Def::Extreme(_, sign) => extreme(*sign, &symbol.text),
            Def::Formula(Formula::Hull(variable, sign)) => extreme(*sign, &word(&self.model.variables[*variable].name)),
            Def::Formula(Formula::Len(field)) => format!("{}.len()", word(&self.model.fields[*field].name)),
            Def::Formula(Formula::Min(a, b)) => format!("min({}, {})", self.affine(a), self.affine(b)),
            Def::Formula(Formula::Max(a, b)) => format!("max({}, {})", self.affine(a), self.affine(b)),
            Def::Formula(Formula::Product(a, b)) => format!("({}) * ({})", self.affine(a), self.affine(b)),
            Def::Formula(Formula::Quotient(a, by)) => format!("({}) / {by}", self.affine(a)),
            _ if symbol.text.is_empty() => "(a number from the inputs)".to_owned(),
            _ => symbol.text.clone(),
        }
    }
}
