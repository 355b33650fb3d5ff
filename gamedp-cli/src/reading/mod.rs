//! The commands `code` and `derive`. An error of either is the text for standard error.

mod helpers;

use crate::expand::mistake;
use crate::scan::scan;
use crate::source::{Mistake, Source};
use gamedp_runtime::__private::program::{Derivation, Step, formatted};
use helpers::Helpers;
use std::collections::BTreeSet;

/// The textbook solver of each game. Several get a module each, as each has a function `solve`.
pub fn textbook(source: &Source) -> Result<String, String> {
    let codes = each_game(source, |game, complete| {
        (module_name(game.name), game.code(complete))
    })?;
    if let [(_, only)] = &codes[..] {
        return Ok(formatted(only));
    }
    let (mut modules, mut taken) = (Vec::new(), BTreeSet::new());
    for (mut name, code) in codes {
        while syn::parse_str::<syn::Ident>(&name).is_err() || !taken.insert(name.clone()) {
            name.push('_');
        }
        modules.push(format!("pub mod {name} {{\n{code}}}\n"));
    }
    Ok(formatted(&modules.join("\n")))
}

/// `StoneGame` as `stone_game`.
fn module_name(game: &str) -> String {
    let words = game.chars().enumerate().flat_map(|(at, letter)| {
        (at > 0 && letter.is_uppercase())
            .then_some('_')
            .into_iter()
            .chain(letter.to_lowercase())
    });
    words.collect()
}

/// The steps from the rules of each game to its solver.
pub fn derivation(source: &Source) -> Result<String, String> {
    let texts = each_game(source, |game, complete| game.text(complete))?;
    Ok(formatted(&texts.join("\n")))
}

fn each_game<T>(
    source: &Source,
    write: impl Fn(&Derivation<'_>, &dyn Fn(&str) -> String) -> T,
) -> Result<Vec<T>, String> {
    let file = scan(source).map_err(|mistakes| source.errors(mistakes))?;
    let items = parsed(source).map_err(|it| source.errors(vec![it]))?;
    let (mut texts, mut mistakes) = (Vec::new(), Vec::new());
    for game in &file.games {
        let helpers = Helpers::new(source, &items, game);
        let is_copy = |ty: &syn::Type| helpers.is_copy(ty);
        let forms =
            match gamedp_compiler::derivations(game.plain_rules.clone(), &file.around, &is_copy) {
                Ok(forms) => forms,
                Err(errors) => {
                    mistakes.extend(errors.iter().map(|error| mistake(game, error)));
                    continue;
                }
            };
        for form in &forms {
            let steps: Vec<Step<'_>> = form.steps.iter().map(borrowed).collect();
            let derivation = Derivation {
                name: &form.name,
                recurrence: &form.recurrence,
                textbook: borrowed(&form.textbook),
                steps: &steps,
            };
            texts.push(write(&derivation, &|code| helpers.complete(code)));
        }
    }
    match mistakes.is_empty() {
        true => Ok(texts),
        false => Err(source.errors(mistakes)),
    }
}

fn parsed(source: &Source) -> Result<syn::File, Mistake> {
    syn::parse2(source.tokens()?)
        .map_err(|error| Mistake::new(error.span().byte_range(), error.to_string()))
}

fn borrowed(step: &gamedp_compiler::Step) -> Step<'_> {
    Step {
        title: &step.title,
        words: &step.words,
        cost: &step.cost,
        code: &step.code,
    }
}
