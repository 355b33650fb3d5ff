//! Holds the order of the layers, and that no files import each other in a circle.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// Each may import only those before it.
const LAYERS: [&str; 9] = [
    "base", "goal", "arith", "rules", "store", "engine", "solve", "views", "cli",
];

/// The public trait `Rules` is both what the engines read and where a user's question starts, so it
/// names its engine and `Solver`. Nothing else looks upward.
const ENTRY_POINTS: [(&str, &str); 3] = [
    ("rules", "engine::interface"),
    ("rules", "engine::permit"),
    ("rules", "solve::solver"),
];

/// The code of each module in a layer, by its path, without comments and tests.
type Sources = BTreeMap<String, String>;
/// The modules that each module imports.
type Imports = BTreeMap<String, BTreeSet<String>>;

fn read(folder: &Path, module: &str, sources: &mut Sources) {
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let name = match path.file_stem().unwrap().to_str().unwrap() {
            "mod" => module.to_owned(),
            stem => format!("{module}::{stem}"),
        };

        if path.is_dir() {
            read(&path, &name, sources);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let text = fs::read_to_string(path).unwrap();
            let code = text.lines().take_while(|&line| line != "mod tests {");
            let code: Vec<&str> = code.filter(|line| !line.trim().starts_with("//")).collect();
            sources.insert(name, code.join("\n"));
        }
    }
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

fn imports() -> Imports {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut sources = Sources::new();
    for layer in LAYERS {
        read(&root.join(layer), layer, &mut sources);
    }

    let mut imports = Imports::new();
    for (module, code) in &sources {
        let mut used = BTreeSet::new();
        for statement in code.split(';').filter(|text| reexports(text).is_none()) {
            let starts = statement
                .match_indices("crate::")
                .chain(statement.match_indices("super::"));
            let mut named: Vec<String> =
                starts.flat_map(|(at, _)| paths(&statement[at..])).collect();
            named.extend(
                statement
                    .trim()
                    .strip_prefix("use ")
                    .map(paths)
                    .unwrap_or_default(),
            );
            used.extend(named.iter().map(|path| resolve(&sources, module, path)));
        }
        used.retain(|other| other != module && !ENTRY_POINTS.contains(&(module, other)));
        imports.insert(module.clone(), used);
    }
    imports
}

/// The place of a module's layer. The root of the crate exports the views, so it counts as them.
fn layer(module: &str) -> usize {
    let name = module.split("::").next().filter(|name| !name.is_empty());
    let name = name.unwrap_or("views");
    LAYERS.iter().position(|&layer| layer == name).unwrap()
}

#[test]
fn each_layer_imports_only_earlier_ones() {
    let imports = imports();
    assert!(imports["engine::ladder"].contains("engine::sweep::table"));

    for (module, used) in &imports {
        for other in used {
            assert!(
                layer(other) <= layer(module),
                "`{module}` imports `{other}`"
            );
        }
    }
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let imports = imports();
    for start in imports.keys() {
        let mut seen = BTreeSet::new();
        let mut open = vec![vec![start]];
        while let Some(chain) = open.pop() {
            for next in imports.get(chain[chain.len() - 1]).into_iter().flatten() {
                assert!(next != start, "these import each other: {chain:?}");
                if seen.insert(next) {
                    open.push([&chain[..], &[next]].concat());
                }
            }
        }
    }
}

#[test]
fn only_the_ladder_calls_an_engine() {
    let engine_of = |module: &str| {
        let name = module.strip_prefix("engine::")?.split("::").next()?;
        ["heap", "memoized", "retrograde", "sweep"]
            .into_iter()
            .find(|&engine| engine == name)
    };

    for (module, used) in &imports() {
        let Some(engine) = engine_of(module) else {
            continue;
        };
        for other in used {
            let apart = engine_of(other).is_none_or(|called| called == engine);
            assert!(apart, "`{module}` imports `{other}`");
        }
    }
}
