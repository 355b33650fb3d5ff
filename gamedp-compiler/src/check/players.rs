//! The `players` clause, and how it is lowered to a game without one.
//!
//! With two players the turn becomes a last `bool` variable, named after the second player, and the
//! first player's name a `let`. With one, every move is an `again`. A common score is a margin in
//! which the gains and the endings of `min` change sign. So `max a, min b` with the gain `x` is
//!
//! ```text
//! state: (..., b: bool);
//! let a = !b;
//! gain: if b { -x } else { x };
//! ```
//!
//! and `worst` is a split whose parts combine by their minimum. The later stages write the turn and
//! the sign themselves, so that messages still quote the user's own text.

use super::model::{Model, Players, Variable};
use super::types::Shape;
use crate::report::{Errors, nearest};
use crate::shape::{bare, diverges, name, word};
use crate::syntax::tree::{self, Binding, Clause, Target};
use proc_macro2::{Ident, Span};
use syn::{Expr, Lit, UnOp, parse_quote, parse_quote_spanned};

/// The players of a clause that makes sense.
pub fn players(clause: Clause<Vec<tree::Player>>, errors: &mut Errors) -> Option<Players> {
    let before = errors.0.len();
    for aim in clause.body.iter().flat_map(|player| &player.aim) {
        if aim != "max" && aim != "min" {
            let hint = match nearest(&word(aim), ["max", "min"]) {
                Some(near) => format!("did you mean `{near}`?"),
                None => "put `,` between the names".to_owned(),
            };
            errors.on(
                aim,
                format!("only `max` or `min` goes before a player's name; {hint}"),
            );
        }
    }
    if errors.0.len() == before
        && let Some((token, text)) = mistake(&clause.body)
    {
        errors.on(token, text);
    }

    let minimises = |player: &tree::Player| Some(*player.aim.as_ref()? == "min");
    (errors.0.len() == before).then(|| Players {
        minimises: clause.body.iter().map(minimises).collect(),
        names: clause.body.into_iter().map(|player| player.name).collect(),
    })
}

fn mistake(players: &[tree::Player]) -> Option<(&Ident, String)> {
    let opposite = |aim: &Ident| if aim == "max" { "min" } else { "max" };
    Some(match players {
        [_, _, third, ..] => (&third.name, "a game has at most two players".to_owned()),
        [tree::Player { aim: None, name }] if name == "max" || name == "min" => (
            name,
            format!("expected the player's name, as in `{name} solver`"),
        ),
        [tree::Player { aim: None, name }] => (
            name,
            format!(
                "a lone player needs an aim; write `max {name}` or `min {name}`, or name a second player"
            ),
        ),
        [first, second] => match (&first.aim, &second.aim) {
            _ if word(&first.name) == word(&second.name) => (
                &second.name,
                format!("both players are named `{}`; rename one", second.name),
            ),
            (Some(aim), None) | (None, Some(aim)) => {
                let other = if first.aim.is_none() {
                    &first.name
                } else {
                    &second.name
                };
                let fix = format!("write `{} {other}`, or drop this `{aim}`", opposite(aim));
                (aim, format!("`{aim}` is on one player only; {fix}"))
            }
            (Some(aim), Some(same)) if aim == same => {
                let fix = format!(
                    "write `{} {}`, or name one player alone",
                    opposite(aim),
                    second.name
                );
                (same, format!("both players are `{aim}`; {fix}"))
            }
            _ => return None,
        },
        _ => return None,
    })
}

/// Reads `worst` in a game of one player, where it takes the place of `split`.
pub fn read_targets(model: &mut Model, errors: &mut Errors) {
    let Some(players) = &model.players else {
        return;
    };
    let fix = match players.names.len() {
        1 => "for an adversary's choice among positions, write `worst`",
        _ => "keep every part in the state, or drop `players`",
    };

    for rule in &mut model.moves {
        for leaf in rule.target.leaves() {
            if let Target::Split(span, _) = leaf {
                errors.at(
                    *span,
                    format!("`split` adds Grundy values, which need equal players; {fix}"),
                );
                *leaf = Target::Next(parse_quote!(unreachable!()));
            }
        }
        if players.names.len() == 1 {
            match crate::syntax::targets::target(&rule.written, "worst") {
                Ok(target) => rule.target = target,
                Err(error) => errors.push(error),
            }
        }
    }
}

/// Whether `part` of a position looks like whose turn it is.
pub fn is_turn(players: &Players, part: &Expr) -> bool {
    match bare(part) {
        Expr::Unary(unary) if matches!(unary.op, UnOp::Not(_)) => is_turn(players, &unary.expr),
        Expr::Lit(literal) => matches!(literal.lit, Lit::Bool(_)),
        Expr::Path(path) => {
            let last = path.path.segments.last().map(|last| word(&last.ident));
            name(part).is_some_and(|name| players.has(&word(name)))
                || last.is_some_and(|last| last == "First" || last == "Second")
        }
        _ => false,
    }
}

/// Brings the players' names into scope, unless the game's `variables` have one of them.
pub fn lower(model: &mut Model, variables: &[String], errors: &mut Errors) {
    let Some(players) = &model.players else {
        return;
    };
    for name in &players.names {
        if variables.contains(&word(name)) {
            let fix = "rename one; the turn is kept for you, and needs no variable";
            return errors.on(
                name,
                format!("`{name}` names both a player and a variable; {fix}"),
            );
        }
    }

    let first = &players.names[0];
    let value = if let Some(second) = players.names.get(1) {
        let span = Span::call_site().located_at(second.span());
        model.variables.push(Variable {
            name: second.clone(),
            ty: parse_quote_spanned!(span=> ::core::primitive::bool),
            typed: true,
            shape: Shape::Bool,
            range: None,
        });
        parse_quote!(!#second)
    } else {
        for leaf in model.moves.iter_mut().flat_map(|rule| rule.target.leaves()) {
            if let Target::Next(next) = leaf
                && !diverges(next)
            {
                *leaf = Target::Again(first.span(), next.clone());
            }
        }
        parse_quote!(true)
    };
    model.locals.insert(
        0,
        Binding {
            pattern: parse_quote!(#first),
            ty: None,
            value,
        },
    );
}
