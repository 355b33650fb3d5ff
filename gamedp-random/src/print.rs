//! A game as `game!` source.

use crate::expr::{Expr, Node, Op, Ty};
use crate::game::{
    Feature, Game, Move, Players, Qualifier, Range, Score, Source, Target, Variable, Wrapper,
};
use crate::typing::type_of;
use std::fmt::Debug;

pub fn word(name: impl Debug) -> String {
    format!("{name:?}").to_lowercase()
}

fn list(items: impl IntoIterator<Item = String>) -> String {
    items.into_iter().collect::<Vec<String>>().join(", ")
}

fn tuple(items: impl ExactSizeIterator<Item = String>) -> String {
    if items.len() == 1 {
        list(items)
    } else {
        format!("({})", list(items))
    }
}

/// The precedence of what never needs parentheses.
const ATOM: u8 = 11;

/// An operator's text and precedence. Methods are atoms.
fn operator(op: Op) -> (&'static str, u8) {
    match op {
        Op::Or => ("||", 1),
        Op::And => ("&&", 2),
        Op::Lt => ("<", 3),
        Op::Le => ("<=", 3),
        Op::Gt => (">", 3),
        Op::Ge => (">=", 3),
        Op::Eq => ("==", 3),
        Op::Ne => ("!=", 3),
        Op::BitOr => ("|", 4),
        Op::BitXor => ("^", 5),
        Op::BitAnd => ("&", 6),
        Op::Shl => ("<<", 7),
        Op::Shr => (">>", 7),
        Op::Add => ("+", 8),
        Op::Sub => ("-", 8),
        Op::Mul => ("*", 9),
        Op::Div => ("/", 9),
        Op::Rem => ("%", 9),
        Op::AbsDiff => ("abs_diff", ATOM),
        Op::DivCeil => ("div_ceil", ATOM),
        Op::Min => ("min", ATOM),
        Op::Max => ("max", ATOM),
        Op::SaturatingSub => ("saturating_sub", ATOM),
    }
}

/// `expr`, in parentheses if its precedence is below `least`.
fn nested(expr: Expr, least: u8) -> String {
    let (text, level) = match *expr.0 {
        Node::Int(value, ty) => (
            format!("{value}{}", ty.map_or(String::new(), word)),
            if value < 0 { 0 } else { ATOM },
        ),
        Node::Outcome(value) => (
            ["lose", "draw", "win"][(value + 1) as usize].to_owned(),
            ATOM,
        ),
        Node::Var(name, _) => (word(name), ATOM),
        Node::Binary(op, _, a, b) => match operator(op) {
            (name, ATOM) => (
                format!("{}.{name}({})", nested(a, ATOM), nested(b, 0)),
                ATOM,
            ),
            (sign, level) => (
                format!(
                    "{} {sign} {}",
                    nested(a, level + u8::from(op.compares())),
                    nested(b, level + 1)
                ),
                level,
            ),
        },
        Node::Not(a) => (format!("!{}", nested(a, ATOM)), ATOM - 1),
        Node::Root(a) => (format!("{}.isqrt()", nested(a, ATOM)), ATOM),
        Node::Cast(a, ty) => (format!("{} as {}", nested(a, ATOM), word(ty)), 0),
        Node::If(test, yes, no) => (
            format!(
                "if {} {{ {} }} else {{ {} }}",
                nested(test, 1),
                nested(yes, 0),
                nested(no, 0)
            ),
            0,
        ),
        Node::Item(index, _) => (format!("xs[{}]", nested(index, 0)), ATOM),
        Node::Sum(Expr(Node::Int(0, _)), to) => (format!("sum(xs[..{}])", nested(to, 1)), ATOM),
        Node::Sum(from, Expr(Node::Binary(Op::Add, _, last, Expr(Node::Int(1, _))))) => (
            format!("sum(xs[{}..={}])", nested(from, 1), nested(*last, 1)),
            ATOM,
        ),
        Node::Sum(from, to) => (
            format!("sum(xs[{}..{}])", nested(from, 1), nested(to, 1)),
            ATOM,
        ),
        Node::Spelled(_, text) => (text.to_owned(), ATOM),
        Node::Len => ("xs.len()".to_owned(), ATOM),
    };
    if level < least {
        format!("({text})")
    } else {
        text
    }
}

/// `expr` as an operand of anything.
pub fn atom(expr: Expr) -> String {
    nested(expr, ATOM)
}

/// The names, numbers and single other characters of `text`.
fn tokens(text: &str) -> impl Iterator<Item = &str> {
    let is_letter = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    let chunks = text
        .as_bytes()
        .chunk_by(move |a, b| is_letter(a) && is_letter(b));
    chunks.map(|chunk| str::from_utf8(chunk).expect("rules are ASCII"))
}

fn rename(text: &str, old: &str, new: &str) -> String {
    tokens(text)
        .map(|token| if token == old { new } else { token })
        .collect()
}

/// A variable's type, its value as a primitive, and a value of its type that holds `inner`.
fn wrapping(variable: &Variable, inner: &str) -> [String; 3] {
    let name = word(variable.name);
    let ty = word(variable.ty);
    match variable.wrapper {
        None => [ty, name, inner.to_owned()],
        Some(Wrapper::Struct) => [
            format!("user::Pile<{ty}>"),
            format!("{name}.size"),
            format!("user::pile({inner})"),
        ],
        Some(Wrapper::Option) => [
            format!("Option<{ty}>"),
            format!("{name}.unwrap()"),
            format!("Some({inner})"),
        ],
        Some(Wrapper::Vec) => [
            format!("Vec<{ty}>"),
            format!("{name}[0]"),
            format!("Vec::from([{inner}])"),
        ],
        Some(Wrapper::String) => [
            "String".to_owned(),
            format!("{name}.parse::<{ty}>().unwrap()"),
            format!("user::text::<{ty}>({inner})"),
        ],
    }
}

/// `text`, reading each wrapped variable through its wrapper.
fn unwrapped(game: &Game, text: &str) -> String {
    game.state.iter().fold(text.to_owned(), |text, each| {
        rename(&text, &word(each.name), &wrapping(each, "")[1])
    })
}

fn range(range: &Range) -> String {
    format!(
        "{}..{}{}",
        nested(range.from, 1),
        if range.inclusive { "=" } else { "" },
        nested(range.to, 1)
    )
}

fn score(score: &Score) -> String {
    score.1.map_or(nested(score.0, 0), |other| {
        format!("({}, {})", nested(score.0, 0), nested(other, 0))
    })
}

fn target(game: &Game, to: &Target) -> String {
    let part =
        |(variable, &part): (&Variable, &Expr)| wrapping(variable, &nested(part, 0))[2].clone();
    let position = |parts: &Vec<Expr>| tuple(game.state.iter().zip(parts).map(part));
    let target = |inner: &Target| target(game, inner);
    let split = if game.players.is_some() {
        "worst"
    } else {
        "split"
    };
    match to {
        Target::Next(parts) => position(parts),
        Target::Again(parts) => format!("again({})", position(parts)),
        Target::End(value) => format!("end({})", score(value)),
        Target::Split(positions) if game.has(Feature::SplitIterator) && !positions.is_empty() => {
            let array = format!("[{}]", list(positions.iter().map(position)));
            match game.moves.len() % 3 {
                0 => format!("{split}(..Vec::from({array}))"),
                1 => format!("{split}(..{array})"),
                _ => format!("{split}(..{array}.into_iter().filter(|_| true))"),
            }
        }
        Target::Split(positions) => format!("{split}({})", list(positions.iter().map(position))),
        Target::If(test, yes, no) => match *test.0 {
            Node::Binary(op @ (Op::Eq | Op::Le), _, subject, Expr(Node::Int(value @ 1.., _))) => {
                let below = if op == Op::Le { "..=" } else { "" };
                format!(
                    "match {} {{ {below}{value} => {}, _ => {} }}",
                    nested(subject, 1),
                    target(yes),
                    target(no)
                )
            }
            _ => format!(
                "if {} {{ {} }} else {{ {} }}",
                nested(*test, 1),
                target(yes),
                target(no)
            ),
        },
        Target::Try(inner) => format!("try {}", target(inner)),
    }
}

/// With `defaults`, a loop in `i32` is left to default to it.
fn qualifier(game: &Game, own: &Qualifier, next: Option<&Qualifier>, defaults: bool) -> String {
    match own {
        Qualifier::For(name, _, Source::Takes) => format!("for &{} in ks", word(name)),
        Qualifier::For(
            _,
            _,
            Source::Written {
                pattern, iterable, ..
            },
        ) => format!("for {pattern} in {iterable}"),
        Qualifier::For(name, ty, source) => {
            let typed = |ends: &Range| type_of(ends.from).or(type_of(ends.to)).is_some();
            let (items, typed) = match source {
                Source::Up(ends) => (range(ends), typed(ends)),
                Source::Down(ends) => (format!("({}).rev()", range(ends)), typed(ends)),
                Source::Stepped(ends, step) => {
                    (format!("({}).step_by({step})", range(ends)), typed(ends))
                }
                Source::Open(from) => (format!("{}..", nested(*from, 1)), false),
                Source::List(items) => (format!("{items:?}"), false),
                Source::Takes | Source::Written { .. } => unreachable!("matched above"),
            };
            // People leave the type out where a guard settles it, and the compiler then has to do without.
            let guarded = matches!(next, Some(Qualifier::If(test) | Qualifier::While(test))
                if matches!(*test.0, Node::Binary(_, _, a, b) if *a.0 == Node::Var(*name, *ty) && type_of(b).is_some() && a != b));
            let annotation = if typed || guarded || (defaults && *ty == Ty::I32) {
                String::new()
            } else {
                format!(": {}", word(ty))
            };
            format!("for {}{annotation} in {items}", word(name))
        }
        Qualifier::Pairs(_) if game.text.inputs.iter().any(|input| input.name == "arcs") => {
            "for &(x, y) in arcs".to_owned()
        }
        Qualifier::Pairs(pairs) => format!("for (x, y) in {pairs:?}"),
        Qualifier::If(test) => format!("if {}", nested(*test, 1)),
        Qualifier::While(test) => format!("while {}", nested(*test, 1)),
        Qualifier::Rest(_, from, by) => {
            format!(
                "if let Some(m) = {}.checked_sub({})",
                nested(*from, ATOM),
                nested(*by, 0)
            )
        }
        Qualifier::Let(name, _, value) => format!("let {} = {}", word(name), nested(*value, 1)),
    }
}

/// A move, and its entry in `gain`.
fn rule(game: &Game, index: usize, rule: &Move) -> (String, Option<String>) {
    // A method cannot be called on an integer whose type is still open.
    let tree = format!("{rule:?}");
    let defaults = [
        "Min",
        "Max",
        "SaturatingSub",
        "AbsDiff",
        "DivCeil",
        "Spelled",
    ]
    .iter()
    .all(|method| !tree.contains(method));
    let qualifiers = rule.qualifiers.iter().enumerate();
    let words: Vec<String> = qualifiers
        .map(|(at, own)| qualifier(game, own, rule.qualifiers.get(at + 1), defaults) + " ")
        .collect();
    let text = format!(
        "\n        m{index} {}=> {}",
        words.concat(),
        target(game, &rule.target)
    );
    let gain = rule
        .gain
        .map(|gain| format!("m{index} => {}", score(&gain)));

    let is_unused = |name: &&str| {
        !gain
            .iter()
            .chain([&text])
            .flat_map(|text| tokens(text))
            .any(|used| used == *name)
    };
    let name = game.text.loop_name.filter(is_unused).unwrap_or("k");
    (
        rename(&text, "k", name),
        gain.map(|gain| rename(&gain, "k", name)),
    )
}

fn terminals(game: &Game) -> String {
    let ending = |test: String, value: Option<Score>| {
        value.map_or(test.clone(), |x| format!("{test} => {}", score(&x)))
    };
    let entries = game
        .terminals
        .iter()
        .map(|&(test, value)| ending(nested(test, 1), value));
    let stuck = game
        .stuck
        .map(|value| ending("stuck".to_owned(), Some(value)));
    list(
        entries
            .chain(stuck)
            .chain(game.forever.then(|| "forever => draw".to_owned())),
    )
}

fn players(players: Players) -> String {
    let count = if let Players::One(_) = players { 1 } else { 2 };
    let player = |(turn, name): (i128, &str)| match players.aim(turn) {
        Some(aim) => format!("{} {name}", word(aim)),
        None => name.to_owned(),
    };
    list((0..count).zip(["alice", "bob"]).map(player))
}

/// The `game!` item, with these inputs and this value of `n`.
fn item(game: &Game, inputs: &str, last: &str) -> String {
    let variables = game.state.iter().map(|variable| {
        let ends = variable
            .range
            .map_or(String::new(), |ends| format!(" in {}", range(&ends)));
        format!(
            "{}: {}{}",
            word(variable.name),
            wrapping(variable, "")[0],
            unwrapped(game, &ends)
        )
    });
    let (moves, gains): (Vec<String>, Vec<Option<String>>) = game
        .moves
        .iter()
        .enumerate()
        .map(|(index, each)| rule(game, index, each))
        .unzip();
    let key = format!(
        "{} = {}",
        tuple(game.key.iter().map(|part| word(part.1))),
        tuple(game.key.iter().map(|part| nested(part.0, 0)))
    );
    let further = game
        .text
        .inputs
        .iter()
        .map(|input| format!(", {}: {}", input.name, input.ty));
    let forced = game.bottom_up.then_some("bottom_up");
    let goal = match game.players {
        None | Some(Players::Named) => word(game.goal),
        Some(Players::Common(_) | Players::One(_)) => String::new(),
    };

    let mut clauses = vec![
        (
            "pub struct ",
            format!("G({inputs}{})", further.collect::<String>()),
        ),
        ("players: ", game.players.map_or(String::new(), players)),
        ("let ", last.to_owned()),
    ];
    clauses.extend(game.text.above.iter().map(|text| ("let ", text.clone())));
    clauses.push(("state: ", tuple(variables)));
    let rules = game
        .text
        .below
        .iter()
        .map(|text| ("let ", text.clone()))
        .chain([
            (
                "let l = ",
                game.local.map_or(String::new(), |local| nested(local.0, 0)),
            ),
            ("moves:", moves.join(",")),
            ("gain: ", list(gains.into_iter().flatten())),
            ("terminal: ", terminals(game)),
            ("goal: ", goal),
            (
                "key: ",
                if game.key.is_empty() {
                    String::new()
                } else {
                    key
                },
            ),
            (
                "plan: ",
                game.memoized
                    .then_some("memoized")
                    .or(forced)
                    .unwrap_or("")
                    .to_owned(),
            ),
        ]);
    clauses.extend(rules.map(|(name, text)| (name, unwrapped(game, &text))));

    let lines = clauses
        .iter()
        .filter(|clause| !clause.1.is_empty())
        .map(|(name, text)| format!("    {name}{text};\n"));
    let text = format!("gamedp::game! {{\n{}}}\n", lines.collect::<String>());
    game.text
        .capitals
        .iter()
        .fold(text, |text, name| rename(&text, name, &name.to_uppercase()))
}

/// A module's worth of source: the game `G`, and a function `make` that builds it from the usual inputs.
pub fn source(game: &Game) -> String {
    let index = word(game.index);
    let inputs = format!(
        "xs: &[{}], ks: &[{index}], p: {index}, q: {index}, r: i64",
        word(game.item)
    );
    let last = if game.index == Ty::Usize {
        "xs.len() - 1".to_owned()
    } else {
        format!("(xs.len() - 1) as {index}")
    };
    let last = format!("n: {index} = {last}");

    let mut definition = item(game, &inputs, &last);
    if let Some(name) = &game.text.argument {
        definition = format!(
            "macro_rules! rules {{ ($input:ident) => {{\n{definition}}} }}\nrules!({name});\n"
        );
    }

    let items: String = game
        .text
        .items
        .iter()
        .map(|item| format!("{item}\n"))
        .collect();
    let further: String = game
        .text
        .inputs
        .iter()
        .map(|input| format!(", {}", input.value))
        .collect();
    let inputs = inputs.replace('&', "&'static ");
    let body = format!("    let {last};\n    G::new(xs, ks, p, q, r{further})\n");
    format!(
        "use crate::user;\n{items}{definition}pub fn make({inputs}) -> G<'static> {{\n{body}}}\n"
    )
}
