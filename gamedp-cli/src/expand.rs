//! The commands `expand` and `plan`. An error of either is the text for standard error.

use crate::edits::indent;
use crate::scan::{Game, scan};
use crate::source::{Mistake, Source};
use gamedp_compiler::Economy;
use gamedp_runtime::__private::embed::module;
use std::collections::BTreeSet;

/// The largest file that Codeforces takes.
const JUDGE_BYTES: usize = 1 << 16;
/// This leaves room for an edit.
const MOST_BYTES: usize = 60_000;
/// What a file may give up for that room, in order. Pruning is worth more.
const ECONOMIES: [Economy; 5] = [
    Economy::None,
    Economy::Tuning,
    Economy::Constants,
    Economy::Table,
    Economy::SparseMex,
];

/// A file with a plain solver for each game.
pub struct Expanded {
    pub text: String,
    /// What to say on standard error.
    pub notes: Vec<String>,
}

/// Expands files, and gathers what they need in place of the library.
#[derive(Clone, Default)]
pub struct Expander {
    /// The items and methods of the module `gamedp`.
    needs: BTreeSet<String>,
    /// The names that the files call as methods.
    called: BTreeSet<String>,
}

impl Expander {
    /// The fastest form of a file that has at most `size` bytes, or else that Codeforces takes. One that is too long in
    /// any form gives up nothing.
    pub fn submission(source: &Source, size: Option<usize>) -> Result<Expanded, String> {
        let whole = |economy: Economy| {
            let mut expander = Self::default();
            let mut expanded = expander.expand(source, economy)?;
            let module = module(
                expander.needs.iter().map(String::as_str),
                Some(&expander.called),
            );
            expanded.text = format!("{}\n\n{module}", expanded.text.trim_end());
            Ok::<Expanded, String>(expanded)
        };
        let limit = size.unwrap_or(JUDGE_BYTES);
        let mut forms: Vec<Expanded> = Vec::new();
        for economy in ECONOMIES {
            let form = whole(economy)?;
            if form.text.len() <= size.unwrap_or(MOST_BYTES) {
                return Ok(form);
            }
            forms.push(form);
        }
        let fits = |form: &Expanded| form.text.len() <= limit;
        if !forms.iter().any(fits) {
            forms.push(whole(Economy::Pruning)?);
        }
        if let Some(index) = forms.iter().position(fits) {
            return Ok(forms.swap_remove(index));
        }

        let mut fastest = forms.swap_remove(0);
        let text = format!(
            "the result has {} bytes, and no form of it fits in {limit}\nask fewer kinds of question, or join the games into one; if your judge takes more, pass its limit as `--size`",
            fastest.text.len()
        );
        fastest.notes.push(source.note(&Mistake { at: None, text }));
        Ok(fastest)
    }

    /// One of several files that share a module, with this `economy`.
    pub fn expand(&mut self, source: &Source, economy: Economy) -> Result<Expanded, String> {
        let mut file = scan(source).map_err(|mistakes| source.errors(mistakes))?;
        file.around.economy = economy;
        self.called.append(&mut file.called);
        // No crate can supply a number of that width, so the text has to name its type.
        if source.text.contains("128") {
            self.needs.insert("+integers128".to_owned());
        }
        let mut mistakes = file.unsupported;
        let mut solvers = Vec::new();
        let mut remarks = Vec::new();
        for game in &file.games {
            match gamedp_compiler::plain(game.plain_rules.clone(), &game.conditions, &file.around) {
                Ok(plain) => {
                    solvers.push((game.bytes.clone(), plain.code));
                    self.needs.extend(plain.needs);
                    let notes = plain.notes.into_iter();
                    remarks.extend(notes.map(|text| Mistake::new(game.head.clone(), text)));
                }
                Err(errors) => mistakes.extend(errors.iter().map(|error| mistake(game, error))),
            }
        }
        if !mistakes.is_empty() {
            return Err(source.errors(mistakes));
        }

        // Each is the name of an item, or that of a method.
        let used = file.around.used.into_iter();
        self.needs
            .extend(used.flat_map(|name| [format!(".{name}"), name]));
        for (bytes, code) in solvers {
            let blanks = source.indentation(bytes.start);
            file.edits.replace(bytes, indent(code.trim(), blanks, "\t"));
        }
        Ok(Expanded {
            text: file.edits.apply(&source.text),
            notes: remarks.iter().map(|remark| source.note(remark)).collect(),
        })
    }

    /// The module `gamedp` for those files, and for any other code that uses their answers. It goes in the root of the crate.
    pub fn support(&self) -> String {
        module(self.needs.iter().map(String::as_str), None)
    }
}

/// The plan that the library has for each game, under its place in the file. With `steps`, its
/// loops follow, at first and after each rewrite that changes them.
pub fn plans(source: &Source, steps: bool) -> Result<String, String> {
    let file = scan(source).map_err(|mistakes| source.errors(mistakes))?;
    let mut plans = Vec::new();
    let mut mistakes = Vec::new();
    for game in &file.games {
        match gamedp_compiler::compile(game.rules.clone()) {
            Ok(compiled) => {
                let place = source.place(game.head.start);
                let plan = compiled.plan_text();
                plans.push(format!("{place}: {}\n{}\n", game.name, plan.trim_end()));
                let steps = steps
                    .then(|| gamedp_compiler::steps(&game.rules))
                    .into_iter()
                    .flatten();
                plans.extend(steps.map(|(name, code)| format!("// after {name}\n{code}\n")));
            }
            Err(rejected) => mistakes.extend(rejected.errors.iter().map(|e| mistake(game, e))),
        }
    }

    if mistakes.is_empty() {
        Ok(plans.join("\n"))
    } else {
        Err(source.errors(mistakes))
    }
}

/// An error about no token of the rules, such as a missing clause, points at the macro's name.
pub(crate) fn mistake(game: &Game, error: &syn::Error) -> Mistake {
    let at = error.span().byte_range();
    let is_inside = game.head.end <= at.start && at.end <= game.bytes.end;
    let at = if is_inside { at } else { game.head.clone() };
    Mistake::new(at, error.to_string())
}
