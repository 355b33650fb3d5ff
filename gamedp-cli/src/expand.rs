//! The two commands, on a file that has been scanned.

use crate::edits::indent;
use crate::scan::{File, Game};
use crate::source::{Mistake, Source};

pub struct Expanded {
    pub text: String,
    pub remarks: Vec<Mistake>,
}

/// The file with a plain solver for each game, and at its end a module in place of the library.
pub fn expand(source: &Source, mut file: File) -> Result<Expanded, Vec<Mistake>> {
    let mut mistakes = file.unsupported;
    let mut remarks = file.remarks;
    let mut all_code = String::new();
    for game in &file.games {
        match gamedp_compiler::plain(game.plain_rules.clone(), &game.conditions, &file.around) {
            Ok(plain) => {
                let code = indent(plain.code.trim(), source.indentation(game.bytes.start));
                file.edits.replace(game.bytes.clone(), code);
                all_code += &plain.code;
                let dropped = plain.dropped.into_iter();
                remarks.extend(dropped.map(|text| Mistake::new(game.head.clone(), text)));
            }
            Err(errors) => mistakes.extend(errors.iter().map(|error| mistake(game, error))),
        }
    }
    if !mistakes.is_empty() {
        return Err(mistakes);
    }

    let text = file.edits.apply(&source.text);
    let support = gamedp_compiler::plain_support(&file.around.used, &all_code);
    let text = format!("{}\n\n{}\n", text.trim_end(), support.trim());
    Ok(Expanded { text, remarks })
}

/// The plan that the library has for each game, under its place in the file.
pub fn plans(source: &Source, file: &File) -> Result<String, Vec<Mistake>> {
    let mut plans = Vec::new();
    let mut mistakes = Vec::new();
    for game in &file.games {
        match gamedp_compiler::compile(game.rules.clone()) {
            Ok(compiled) => {
                let place = source.place(game.head.start);
                let plan = compiled.plan_text();
                plans.push(format!("{place}: {}\n{}\n", game.name, plan.trim_end()));
            }
            Err(rejected) => mistakes.extend(rejected.errors.iter().map(|e| mistake(game, e))),
        }
    }

    if mistakes.is_empty() {
        Ok(plans.join("\n"))
    } else {
        Err(mistakes)
    }
}

/// An error about no token of the rules, such as a missing clause, points at the macro's name.
fn mistake(game: &Game, error: &syn::Error) -> Mistake {
    let at = error.span().byte_range();
    let is_inside = game.head.end <= at.start && at.end <= game.bytes.end;
    let at = if is_inside { at } else { game.head.clone() };
    Mistake::new(at, error.to_string())
}
