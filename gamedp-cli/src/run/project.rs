//! The crate that is built for a game.
//!
//! It has a copy of each of the user's files, under its whole path, so that `mod` and `include!` find what they do at
//! home. rustc is told to call the copies by the names of the originals.

use super::entry::{Insertion, MAIN};
use crate::edits::Edits;
use crate::inline::Inlined;
use crate::source::{Source, is_standard};
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};
use std::{env, fs, io};

/// The folder of the copies, inside the crate.
pub(super) const COPIES: &str = "files";

/// A packaged manifest names gamedp's other crates by version alone, so the patch leads to them. Those that only read
/// flags and print text are not optimised, which would take half of the first build. There is no debug build to
/// find an overflow in the user's own code, so this one does.
const MANIFEST: &str = r#"
[package]
name = "game"
edition = "2024"

[workspace]

[dependencies]
gamedp = { path = "../library", features = ["cli"] }

[patch.crates-io]
gamedp-compiler = { path = "../library/gamedp-compiler" }
gamedp-macros = { path = "../library/gamedp-macros" }
gamedp-runtime = { path = "../library/gamedp-runtime" }

[lints.rust]
dead_code = "allow"
unused_imports = "allow"

[profile.release.package]
game.overflow-checks = true
clap_builder.opt-level = 0
console.opt-level = 0
indicatif.opt-level = 0
prettyplease.opt-level = 0
proc-macro2.opt-level = 0
strsim.opt-level = 0
syn.opt-level = 0
"#;

/// All that decides what the program does, apart from the library.
#[derive(Hash)]
pub(super) struct Project {
    /// By their paths inside the crate.
    pub(super) files: BTreeMap<PathBuf, Vec<u8>>,
    /// For rustc.
    pub(super) flags: Vec<String>,
    /// The variables that the build may read.
    pub(super) environment: BTreeMap<OsString, OsString>,
}

impl Project {
    pub(super) fn new(
        path: &Path,
        inlined: &Inlined,
        edits: Vec<Insertion>,
        commands: u32,
    ) -> io::Result<Self> {
        let source = &inlined.source;
        let copy = |file: &Source| match file.path.file_name() {
            Some(_) => copy_of(&file.path),
            None => copy_of(Path::new("stdin")),
        };
        let mut changes: BTreeMap<PathBuf, Edits> = BTreeMap::new();
        for (token, is_after, text) in edits {
            let (file, bytes) = source.parent(&token).unwrap_or((source, token));
            let at = if is_after { bytes.end } else { bytes.start };
            changes.entry(copy(file)?).or_default().insert(at, text);
        }

        let mut files = BTreeMap::new();
        for path in &inlined.files {
            files.insert(copy_of(path)?, fs::read(path)?);
        }
        let root = copy(source.parents().next().unwrap_or(source))?;
        for file in source.parents() {
            let copy = copy(file)?;
            if let Some(edits) = changes.remove(&copy) {
                files.insert(copy, edits.apply(&file.text).into_bytes());
            } else if copy == root && !files.contains_key(&root) {
                files.insert(copy, file.text.clone().into_bytes());
            }
        }
        files.entry(root.clone()).or_default().extend(MAIN.bytes());

        // A string of JSON is one of TOML too.
        let main = serde_json::Value::from(root.to_string_lossy());
        let manifest = format!("{MANIFEST}\n[[bin]]\nname = \"game\"\npath = {main}\n");
        files.insert("Cargo.toml".into(), manifest.into_bytes());

        // rustc cuts this flag at its last `=`.
        let folder = path.parent().filter(|_| !is_standard(path));
        let folder = folder
            .map(Path::to_string_lossy)
            .filter(|it| !it.contains('='));
        let copies = root.parent().unwrap_or(&root).display();
        let flags = vec![format!(
            "--remap-path-prefix={copies}={}",
            folder.unwrap_or_default()
        )];

        let may_read = |name: &OsString| {
            let name = name.to_string_lossy();
            name.ends_with("RUSTFLAGS") || source.text.contains(&format!("\"{name}\""))
        };
        let commands = ("__GAMEDP_COMMANDS".into(), commands.to_string().into());
        let environment = env::vars_os().filter(|it| may_read(&it.0));
        Ok(Self {
            files,
            flags,
            environment: environment.chain([commands]).collect(),
        })
    }
}

/// Where the copy of a file goes. No `..` leads out of the copies.
fn copy_of(path: &Path) -> io::Result<PathBuf> {
    let mut inside = PathBuf::new();
    for part in std::path::absolute(path)?.components() {
        match part {
            Component::Normal(name) => inside.push(&*name.to_string_lossy()),
            Component::ParentDir => drop(inside.pop()),
            _ => {}
        }
    }
    Ok(Path::new(COPIES).join(inside))
}
