//! Positions that are written out, against the state's variables.

use super::model::{Model, Players, Variable};
use super::players::is_turn;
use super::types::{Int, Shape, evident, plain};
use crate::report::Errors;
use crate::shape::{name, results, word};
use crate::syntax::tree::{Part, Target};
use syn::{Expr, Type};

/// Checks `start` and every target, and unwraps tuples of one.
pub fn positions(model: &mut Model, errors: &mut Errors) {
    if model.variables.is_empty() {
        return;
    }

    let mut check = Check {
        variables: &model.variables,
        players: model.players.as_ref(),
        errors,
        mistyped: Vec::new(),
    };
    model
        .start
        .iter_mut()
        .flat_map(results)
        .for_each(|position| _ = check.position(position));

    let mut short = false;
    for rule in &mut model.moves {
        // The rest of a position that lacks its parentheses reads as further moves.
        if short && rule.name.is_none() && rule.qualifiers.is_empty() {
            continue;
        }
        short = false;
        for position in rule
            .target
            .leaves()
            .into_iter()
            .flat_map(written)
            .flat_map(results)
        {
            short |= check.position(position);
        }
    }
}

fn written(leaf: &mut Target) -> Vec<&mut Expr> {
    match leaf {
        Target::Next(position) | Target::Again(_, position) => vec![position],
        Target::Split(_, parts) => parts
            .iter_mut()
            .filter_map(|part| {
                if let Part::One(one) = part {
                    Some(one)
                } else {
                    None
                }
            })
            .collect(),
        _ => Vec::new(),
    }
}

struct Check<'a> {
    variables: &'a [Variable],
    players: Option<&'a Players>,
    errors: &'a mut Errors,
    /// The variables whose missing type has been reported.
    mistyped: Vec<usize>,
}

impl Check<'_> {
    /// Whether `position` is a lone value where a tuple is needed.
    fn position(&mut self, position: &mut Expr) -> bool {
        if self.has_turn(position) {
            return false;
        }

        let variables = self.variables;
        let is_scalar = |variable: &Variable| variable.shape != Shape::Other;
        let scalar_name = name(position).is_some_and(|name| {
            variables
                .iter()
                .any(|variable| is_scalar(variable) && word(&variable.name) == word(name))
        });
        let parts: Vec<Expr> = match &*position {
            Expr::Tuple(_) if matches!(variables, [only] if !is_scalar(only)) => return false,
            Expr::Tuple(tuple) => tuple.elems.iter().cloned().collect(),
            _ if variables.len() == 1
                || scalar_name
                || matches!(position, Expr::Lit(_) | Expr::Binary(_)) =>
            {
                vec![position.clone()]
            }
            _ => return false,
        };
        if parts.len() != variables.len() {
            self.miscounted(position, parts.len());
            return parts.len() == 1;
        }

        parts
            .iter()
            .enumerate()
            .for_each(|(index, part)| self.part(index, part));
        if let [only] = &parts[..] {
            *position = only.clone();
        }
        false
    }

    /// Reports a position that ends with whose turn it is.
    fn has_turn(&mut self, position: &Expr) -> bool {
        let (Some(players), Expr::Tuple(parts)) = (self.players, position) else {
            return false;
        };
        // The only variable may itself be a tuple, unless its type shows otherwise.
        let count = match self.variables {
            [only] if only.shape == Shape::Other => match plain(&only.ty) {
                Type::Tuple(ty) if ty.elems.len() != parts.elems.len() => 1,
                _ => return false,
            },
            variables => variables.len(),
        };

        let turn = parts
            .elems
            .iter()
            .skip(count)
            .last()
            .filter(|last| is_turn(players, last));
        if let Some(turn) = turn {
            let text = "`players` keeps the turn, so leave it out here: the first player starts, a move \
                        passes the turn on, and `again(...)` keeps it";
            self.errors.on(turn, text);
        }
        turn.is_some()
    }

    fn miscounted(&mut self, position: &Expr, parts: usize) {
        let plural = |count: usize| if count == 1 { "" } else { "s" };
        let names: Vec<String> = self
            .variables
            .iter()
            .map(|variable| word(&variable.name))
            .collect();
        let count = names.len();
        let names = names.join(", ");
        let fix = match count {
            1 => "for separate games side by side, write `split(a, b)`".to_owned(),
            _ => format!("give each a value, as in `({names})`"),
        };

        let has = plural(parts);
        let needs = plural(count);
        let text = format!(
            "this position has {parts} part{has}, but the state has {count} variable{needs}; {fix}"
        );
        self.errors.on(position, text);
    }

    /// A variable without a type is a `usize`, which rustc's own message would not explain.
    fn part(&mut self, index: usize, part: &Expr) {
        let variable = &self.variables[index];
        if let Some(ty) = evident(part).filter(|ty| !variable.typed && ty != Int::USIZE.name)
            && !self.mistyped.contains(&index)
        {
            self.mistyped.push(index);
            let name = &variable.name;
            let or = if matches!(part, Expr::Array(_)) {
                ", or drop the brackets if these are moves"
            } else {
                ""
            };
            let text = format!(
                "`{name}` is a `usize` by default, and this is not; declare `{name}: {ty}` in \
                 `state`{or}"
            );
            self.errors.on(part, text);
        }
    }
}
