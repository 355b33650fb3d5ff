//! Building a game in the user's cache folder.
//!
//! ```text
//! lock                   held during a build
//! target/                cargo's, shared by every game
//! VERSION/library/       the sources that this program carries, of which VERSION is a hash
//! VERSION/build/         the crate of the latest game
//! VERSION/programs/KEY   each recent program, under the hash of its project
//! ```
//!
//! A program is found by what it was built from, never by a time, so none can be stale.

use super::library;
use super::project::{COPIES, Project};
use etcetera::BaseStrategy;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::SystemTime;

/// Each has a few MB.
const MOST_PROGRAMS: usize = 32;

fn hash(value: &impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}

/// The path of the program of `project`.
pub(super) fn program(project: &Project) -> Result<PathBuf, String> {
    let folders = etcetera::choose_base_strategy();
    let folders = folders.map_err(|error| format!("cannot find a cache folder: {error}"))?;
    let cache = folders.cache_dir().join("gamedp");
    let version = cache.join(hash(&library::files()));
    let key = hash(project);
    let program = version.join("programs").join(&key);
    let program = program.with_extension(std::env::consts::EXE_EXTENSION);
    if let Ok(file) = File::open(&program) {
        // This only keeps it from being the next to go.
        let _ = file.set_modified(SystemTime::now());
        return Ok(program);
    }

    let unwritten = |error: io::Error| format!("cannot write to {}: {error}", cache.display());
    let _lock = lock(&cache).map_err(unwritten)?;
    if !program.exists() {
        let is_first = !version.join("programs").exists();
        write(&version, project).map_err(unwritten)?;
        let built = build(&cache, &version, project, &key, is_first)?;
        keep(&built, &program).map_err(unwritten)?;
    }
    Ok(program)
}

/// Waits for any other build to end. The lock lasts as long as the file is open.
fn lock(cache: &Path) -> io::Result<File> {
    fs::create_dir_all(cache)?;
    let file = File::create(cache.join("lock"))?;
    file.lock()?;
    Ok(file)
}

/// Writes a file unless it has this content, since cargo builds again whatever is newer.
fn update(path: &Path, content: &[u8]) -> io::Result<()> {
    if fs::read(path).is_ok_and(|old| old == content) {
        return Ok(());
    }
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    fs::write(path, content)
}

fn write(version: &Path, project: &Project) -> io::Result<()> {
    let (library, build) = (version.join("library"), version.join("build"));
    for (path, content) in library::files() {
        update(&library.join(path), content)?;
    }
    // The dependencies get the versions that gamedp was tested with.
    if !build.join("Cargo.lock").exists() {
        update(
            &build.join("Cargo.lock"),
            &fs::read(library.join("Cargo.lock"))?,
        )?;
    }

    if build.join(COPIES).exists() {
        fs::remove_dir_all(build.join(COPIES))?;
    }
    for (path, content) in &project.files {
        update(&build.join(path), content)?;
    }
    Ok(())
}

/// Runs cargo, and returns the path of what it built.
fn build(
    cache: &Path,
    version: &Path,
    project: &Project,
    key: &str,
    is_first: bool,
) -> Result<PathBuf, String> {
    let mut cargo = Command::new("cargo");
    cargo
        .args([
            "rustc",
            "--release",
            "--message-format=json-render-diagnostics",
        ])
        .args((!is_first).then_some("--quiet"))
        .arg("--target-dir")
        .arg(cache.join("target"))
        .arg("--")
        .args(&project.flags)
        // Cargo compares times, which two edits can share. It always builds again for a new flag.
        .arg(format!("--cfg=gamedp_{key}"))
        .envs(&project.environment)
        .current_dir(version.join("build"))
        .stdin(Stdio::null())
        .stderr(Stdio::inherit());
    let output = cargo.output().map_err(|error| {
        format!("cannot start cargo, which `gamedp run` builds a game with: {error}")
    })?;

    let messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter();
    let executable = |message: serde_json::Value| message["executable"].as_str().map(PathBuf::from);
    let built = messages.map_while(Result::ok).filter_map(executable).last();
    built
        .filter(|_| output.status.success())
        .ok_or_else(|| "the game could not be built".to_owned())
}

/// Copies a new program to its place, where it appears whole or not at all, and drops the oldest.
fn keep(built: &Path, program: &Path) -> io::Result<()> {
    let programs = program.parent().unwrap_or(program);
    fs::create_dir_all(programs)?;
    let mut kept: Vec<PathBuf> = fs::read_dir(programs)?
        .flatten()
        .map(|it| it.path())
        .collect();
    kept.sort_by_cached_key(|path| fs::metadata(path).and_then(|it| it.modified()).ok());
    for old in kept.iter().rev().skip(MOST_PROGRAMS - 1) {
        // Windows keeps one that is running.
        let _ = fs::remove_file(old);
    }

    let draft = programs.join("draft");
    fs::copy(built, &draft)?;
    fs::rename(draft, program)
}
