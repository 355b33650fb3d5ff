//! Running `gamedp`, and `rustc` on what it prints.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use tempfile::TempDir;

pub fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

pub fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

pub fn feed(command: &mut Command, input: &str) -> Output {
    let piped = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = piped.spawn().unwrap();
    child
        .stdin
        .take()
        .unwrap()
        .write_all(input.as_bytes())
        .unwrap();
    child.wait_with_output().unwrap()
}

pub fn gamedp() -> Command {
    Command::new(env!("CARGO_BIN_EXE_gamedp"))
}

/// The expanded file, and the notes.
pub fn expand(source: &str) -> (String, String) {
    let output = feed(gamedp().args(["expand", "-"]), source);
    assert!(output.status.success(), "{}", text(&output.stderr));
    (text(&output.stdout), text(&output.stderr))
}

/// The message for a file that does not expand.
pub fn refusal(source: &str) -> String {
    let output = feed(gamedp().args(["expand", "-"]), source);
    assert_eq!(
        (output.status.code(), &*text(&output.stdout)),
        (Some(1), "")
    );
    text(&output.stderr)
}

/// Builds `code` as a judge would, with `GAMEDP_JUDGE` if that names a `rustc`, and runs it.
pub fn judge(code: &str, flags: &[&str], input: &str) -> String {
    let folder = TempDir::new().unwrap();
    let program = folder.path().join("solution.exe");
    let mut rustc = Command::new(std::env::var("GAMEDP_JUDGE").unwrap_or("rustc".to_owned()));
    if !flags.contains(&"--edition") {
        rustc.args(["--edition", "2021"]);
    }
    rustc.args(["-", "-Dwarnings", "-Funsafe-code", "-o"]);
    let built = feed(rustc.arg(&program).args(flags), code);
    assert!(built.status.success(), "{}\n{code}", text(&built.stderr));

    let output = feed(&mut Command::new(program), input);
    let printed = text(&output.stdout);
    assert!(
        output.status.success(),
        "{printed}{}\n{code}",
        text(&output.stderr)
    );
    printed
}

/// What the expansion of a program prints.
pub fn printed(source: &str) -> String {
    judge(&expand(source).0, &[], "")
}

pub fn contains(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no `{part}` in:\n{text}");
    }
}

/// What `gamedp` prints for these arguments and this input, with no complaint.
pub fn succeed(arguments: &[&str], input: &str) -> String {
    let output = feed(gamedp().args(arguments), input);
    assert_eq!(
        (output.status.code(), &*text(&output.stderr)),
        (Some(0), ""),
        "{input}"
    );
    text(&output.stdout)
}

#[derive(Debug)]
pub struct Step {
    pub title: String,
    pub code: String,
}

/// The steps in what `derive` prints.
pub fn steps(derivation: &str) -> Vec<Step> {
    let step = |text: &str| {
        let (head, code) = text.split_once("\n\n").unwrap();
        let title = head.lines().next().unwrap().split_once(": ").unwrap().1;
        Step {
            title: title.to_owned(),
            code: code.trim().to_owned(),
        }
    };
    derivation.split("\n// Step ").skip(1).map(step).collect()
}
