//! The contest problems in `tests/judge`: each has a submission, and a setter that makes inputs and answers them.

use crate::run::{expand, feed, text};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use tempfile::TempDir;

/// A problem whose submission has been expanded and built, as a judge would.
pub struct Problem {
    folder: TempDir,
    /// The size of the submitted file, and what `gamedp expand` said about it.
    pub bytes: usize,
    pub notes: String,
    /// The limits, from the first line of the submission.
    pub seconds: f64,
    pub megabytes: u64,
}

fn sources() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/judge")
}

pub fn names() -> Vec<String> {
    let files = fs::read_dir(sources())
        .unwrap()
        .map(|entry| entry.unwrap().file_name());
    let mut names: Vec<String> = files
        .filter_map(|file| Some(file.to_str()?.strip_suffix(".setter.rs")?.to_owned()))
        .collect();
    names.sort();
    names
}

fn build(source: &Path, program: &Path, flags: &[&str]) {
    let mut rustc = Command::new(std::env::var("GAMEDP_JUDGE").unwrap_or("rustc".to_owned()));
    rustc
        .args(["--edition=2021", "--crate-name=program"])
        .args(flags)
        .arg(source)
        .arg("-o")
        .arg(program);
    let built = rustc.output().unwrap();
    assert!(built.status.success(), "{}", text(&built.stderr));
}

impl Problem {
    /// Builds both programs with these `flags` for rustc.
    pub fn new(name: &str, flags: &[&str]) -> Self {
        let source = fs::read_to_string(sources().join(format!("{name}.rs"))).unwrap();
        let (code, notes) = expand(&source);
        let folder = TempDir::new().unwrap();
        let file = |name: &str| folder.path().join(name);
        fs::write(file("submission.rs"), &code).unwrap();
        build(&file("submission.rs"), &file("submission"), flags);
        build(
            &sources().join(format!("{name}.setter.rs")),
            &file("setter"),
            flags,
        );

        let limits: Vec<&str> = source.split("; ").nth(1).unwrap().split(' ').collect();
        let (seconds, megabytes) = (limits[0].parse().unwrap(), limits[2].parse().unwrap());
        Self {
            folder,
            bytes: code.len(),
            notes,
            seconds,
            megabytes,
        }
    }

    /// An input of the `size` that the setter's command line names, and the words of its answer.
    pub fn case(&self, size: &[&str]) -> (PathBuf, Vec<String>) {
        let setter = || Command::new(self.folder.path().join("setter"));
        let (input, file) = (
            text(&setter().args(size).output().unwrap().stdout),
            self.folder.path().join("input"),
        );
        fs::write(&file, &input).unwrap();
        (file, words(&feed(setter().arg("answer"), &input).stdout))
    }

    /// The words that the submission prints for `input`, unless it fails, passes its memory, or takes ten seconds.
    pub fn submit(&self, input: &Path) -> Option<Vec<String>> {
        let limited = format!(
            "ulimit -t 10; ulimit -v {}; exec \"$0\"",
            self.megabytes << 10
        );
        let mut shell = Command::new("sh");
        shell
            .args(["-c", &limited])
            .arg(self.folder.path().join("submission"));
        let output = shell
            .stdin(fs::File::open(input).unwrap())
            .output()
            .unwrap();
        output.status.success().then(|| words(&output.stdout))
    }
}

fn words(bytes: &[u8]) -> Vec<String> {
    text(bytes).split_whitespace().map(str::to_owned).collect()
}
