//! Holds the order of the layers in the compiler and the runtime, and that no files import each other in a circle.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fs;
use std::path::Path;

/// Each crate with its layers, of which each may import only those before it.
const CRATES: [(&str, &str); 2] = [
    (
        "gamedp-compiler",
        "show report shape goals syntax check analyze program lower rewrite plan words print emit plain",
    ),
    (
        "gamedp-runtime",
        "base goal arith table store search heap rules engine solve views embed cli",
    ),
];

/// The code of each module, by its path, without comments, literals and tests.
type Sources = BTreeMap<String, String>;
/// The modules that each module imports.
type Imports = BTreeMap<String, BTreeSet<String>>;

fn read(folder: &Path, module: &str, sources: &mut Sources) {
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let name = match path.file_stem().unwrap().to_str().unwrap() {
            "mod" | "lib" => module.to_owned(),
            "tests" => continue,
            stem => format!("{module}::{stem}")
                .trim_start_matches(':')
                .to_owned(),
        };

        if path.is_dir() {
            read(&path, &name, sources);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let text = fs::read_to_string(path).unwrap();
            let code = text.lines().take_while(|&line| line != "mod tests {");
            // In a module within a file, `super` is that file.
            let code: Vec<&str> = code
                .filter(|line| !line.starts_with("    use super::"))
                .collect();
            let mut bare = String::new();
            write_code(code.join("\n").parse().unwrap(), &mut bare);
            sources.insert(name, bare);
        }
    }
}

/// Leaves out the literals, since a path in a string that the crate prints is no import.
fn write_code(tokens: TokenStream, code: &mut String) {
    for token in tokens {
        match token {
            TokenTree::Ident(word) if code.ends_with("::") => *code += &word.to_string(),
            TokenTree::Ident(word) => *code += &format!(" {word}"),
            TokenTree::Punct(sign) => code.push(sign.as_char()),
            TokenTree::Literal(_) => code.push(' '),
            TokenTree::Group(group) => match group.delimiter() {
                // An attribute, which a doc comment is too.
                Delimiter::Bracket if code.trim_end_matches('!').ends_with('#') => {
                    code.truncate(code.trim_end_matches(['#', '!']).len());
                }
                _ => {
                    code.push('{');
                    write_code(group.stream(), code);
                    code.push('}');
                }
            },
        }
    }
}

#[test]
fn a_path_in_a_string_or_a_comment_is_no_import() {
    let text =
        r#"/** [`crate::a`] */ pub use crate::{b::c, d}; fn f() { g("super::e", super::h) }"#;
    let mut code = String::new();
    write_code(text.parse().unwrap(), &mut code);

    let (first, rest) = code.split_once(';').unwrap();
    assert_eq!(reexports(first).unwrap(), ["crate::b::c", "crate::d"]);
    assert!(rest.contains("super::h") && !rest.contains("super::e"));
}

/// The paths that `text` starts with: `a::{b, c}` gives `a::b` and `a::c`.
fn paths(text: &str) -> Vec<String> {
    let end = text.find(|c: char| !(c.is_alphanumeric() || "_:".contains(c)));
    let (stem, rest) = text.split_at(end.unwrap_or(text.len()));
    match rest.strip_prefix('{').and_then(|rest| rest.split_once('}')) {
        Some((list, _)) if stem.ends_with("::") => {
            let items = list
                .split(',')
                .map(str::trim)
                .filter(|item| !item.is_empty());
            items
                .flat_map(paths)
                .map(|item| format!("{stem}{item}"))
                .collect()
        }
        _ => vec![stem.to_owned()],
    }
}

/// The paths that a statement re-exports, if it does.
fn reexports(statement: &str) -> Option<Vec<String>> {
    let (visibility, path) = statement.trim().split_once(" use ")?;
    visibility.starts_with("pub").then(|| paths(path))
}

/// The module that defines what `path` means inside `module`.
fn resolve(sources: &Sources, module: &str, path: &str) -> String {
    let mut module = module.to_owned();
    for segment in path.split("::") {
        let child = format!("{module}::{segment}")
            .trim_start_matches(':')
            .to_owned();
        module = match segment {
            "crate" => String::new(),
            "super" => module.rsplit_once("::").unwrap_or_default().0.to_owned(),
            _ if sources.contains_key(&child) => child,
            item => {
                let code = sources.get(&module).map_or("", String::as_str);
                let mut exported = code.split(';').filter_map(reexports).flatten();
                let origin = exported.find(|path| path.ends_with(&format!("::{item}")));
                return origin.map_or(module.clone(), |path| resolve(sources, &module, &path));
            }
        };
    }
    module
}

fn imports(package: &str) -> Imports {
    let mut sources = Sources::new();
    read(
        &Path::new(env!("CARGO_MANIFEST_DIR"))
            .join(package)
            .join("src"),
        "",
        &mut sources,
    );

    let mut imports = Imports::new();
    for (module, code) in &sources {
        let mut used = BTreeSet::new();
        for statement in code.split(';').filter(|text| reexports(text).is_none()) {
            // Every path starts after something that no path has in it.
            let is_in_path = |c: char| c.is_alphanumeric() || "_:".contains(c);
            let starts = statement
                .match_indices(|c| !is_in_path(c))
                .map(|(at, before)| at + before.len());
            let named: Vec<String> = starts
                .flat_map(|at| paths(&statement[at..]))
                .filter(|path| path.contains("::") && !path.ends_with(':'))
                .collect();
            used.extend(named.iter().map(|path| resolve(&sources, module, path)));
        }
        used.retain(|other| other != module);
        imports.insert(module.clone(), used);
    }
    imports
}

#[test]
fn each_layer_imports_only_earlier_ones() {
    for (package, layers) in CRATES {
        // The root of a crate comes last.
        let layers: Vec<&str> = layers.split(' ').chain([""]).collect();
        let layer = |module: &str| {
            let place = layers
                .iter()
                .position(|&layer| module.split("::").next() == Some(layer));
            place.unwrap_or_else(|| panic!("`{module}` is in no layer"))
        };
        let mut faults = Vec::new();
        for (module, used) in &imports(package) {
            let later = used.iter().filter(|other| layer(other) > layer(module));
            faults.extend(later.map(|other| format!("{module} imports {other}")));
        }
        assert!(faults.is_empty(), "{faults:#?}");
    }
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let mut circles = BTreeSet::new();
    for (package, _) in CRATES {
        let imports = imports(package);
        for start in imports.keys() {
            let mut seen = BTreeSet::new();
            let mut open = VecDeque::from([vec![start]]);
            while let Some(chain) = open.pop_front() {
                for next in imports.get(chain[chain.len() - 1]).into_iter().flatten() {
                    if next == start && chain.iter().all(|&module| module >= start) {
                        circles.insert(format!("{chain:?}"));
                    } else if seen.insert(next) {
                        open.push_back([&chain[..], &[next]].concat());
                    }
                }
            }
        }
    }
    assert!(circles.is_empty(), "these import each other: {circles:#?}");
}

#[test]
fn only_the_ladder_joins_the_engines() {
    let imports = imports("gamedp-runtime");
    assert!(imports["engine::ladder"].contains("engine::heap::engine"));

    let engine_of = |module: &str| {
        let name = module.strip_prefix("engine::")?.split("::").next()?;
        ["heap", "retrograde", "tabled"]
            .into_iter()
            .find(|&engine| engine == name)
    };
    for (module, used) in &imports {
        for other in used {
            let engines = engine_of(module).zip(engine_of(other));
            assert!(
                engines.is_none_or(|(own, called)| own == called),
                "`{module}` imports `{other}`"
            );
        }
    }
}

#[test]
fn the_textbook_style_has_no_walk_of_its_own() {
    let mut sources = Sources::new();
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("gamedp-compiler/src/print");
    read(&folder, "print", &mut sources);

    // Each stands for a walk: over statements, targets, conditions, formulas and passes.
    let walks = [
        ("Stmt::ForEach", "statements"),
        ("Stmt::Window", "statements"),
        ("Target::Match", "moves"),
        ("Cond::Any", "formula"),
        ("Formula::Select", "formula"),
        ("Source::Carried", "scan"),
    ];
    for (variant, owner) in walks {
        let walkers: Vec<&String> = sources
            .iter()
            .filter(|it| it.1.contains(variant))
            .map(|it| it.0)
            .collect();
        assert!(
            walkers.contains(&&format!("print::{owner}")),
            "{variant}: {walkers:?}"
        );
        assert!(
            !walkers.iter().any(|it| it.contains("textbook")),
            "{variant}: {walkers:?}"
        );
    }
}
