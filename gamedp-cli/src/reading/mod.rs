//! The commands `code` and `derive`. An error of either is the text for standard error.

mod helpers;

use crate::expand::mistake;
use crate::scan::scan;
use crate::source::Source;
use gamedp_runtime::__private::program::{Derivation, Step, formatted};
use helpers::Helpers;

/// The textbook solver of each game. Several get a module each, as each has a function `solve`.
pub fn textbook(source: &Source) -> Result<String, String> {
    let codes = each_game(source, |game, complete| game.code(complete))?;
    let text = match &codes[..] {
        [only] => only.clone(),
        _ => {
            let module =
                |(code, number): (&String, usize)| format!("pub mod game_{number} {{\n{code}}}\n");
            let modules: Vec<String> = codes.iter().zip(1..).map(module).collect();
            modules.join("\n")
        }
    };
    Ok(formatted(&text))
}

/// The steps from the rules of each game to its solver.
pub fn derivation(source: &Source) -> Result<String, String> {
    let texts = each_game(source, |game, complete| game.text(complete))?;
    Ok(formatted(&texts.join("\n")))
}

fn each_game(
    source: &Source,
    write: impl Fn(&Derivation<'_>, &dyn Fn(&str) -> String) -> String,
) -> Result<Vec<String>, String> {
    let file = scan(source).map_err(|mistakes| source.errors(mistakes))?;
    let (mut texts, mut mistakes) = (Vec::new(), Vec::new());
    for game in &file.games {
        let helpers = Helpers::new(source, game).map_err(|it| source.errors(vec![it]))?;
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

fn borrowed(step: &gamedp_compiler::Step) -> Step<'_> {
    Step {
        title: &step.title,
        words: &step.words,
        cost: &step.cost,
        code: &step.code,
    }
}
