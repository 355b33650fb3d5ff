//! Running an example.

use std::ffi::OsStr;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};
use std::sync::LazyLock;

/// `cargo test --test examples` does not build the examples, and only Cargo knows where they go. With the whole
/// workspace, the features are those of `cargo test --workspace`, so nothing is built twice.
pub static PROGRAMS: LazyLock<Vec<PathBuf>> = LazyLock::new(|| {
    let build = Command::new(env!("CARGO"))
        .args([
            "build",
            "--quiet",
            "--workspace",
            "--examples",
            "--message-format=json-render-diagnostics",
        ])
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .output()
        .unwrap();
    assert!(build.status.success(), "{}", text(&build.stderr));
    let path = |line: &str| {
        Some(
            line.split_once(r#""executable":""#)?
                .1
                .split_once('"')?
                .0
                .replace(r"\\", r"\"),
        )
    };
    text(&build.stdout)
        .lines()
        .filter_map(path)
        .map(PathBuf::from)
        .collect()
});

pub fn text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap()
}

pub fn command(example: &str) -> Command {
    Command::new(
        PROGRAMS
            .iter()
            .find(|path| path.file_stem() == Some(OsStr::new(example)))
            .unwrap(),
    )
}

pub fn run(example: &str, args: &[&str]) -> Output {
    command(example).args(args).output().unwrap()
}

#[track_caller]
pub fn answer(example: &str, args: &[&str]) -> String {
    let output = run(example, args);
    assert_eq!(
        (output.status.code(), text(&output.stderr)),
        (Some(0), ""),
        "{example} {args:?}"
    );
    text(&output.stdout).to_owned()
}

#[track_caller]
pub fn contains(text: &str, parts: &[&str]) {
    parts
        .iter()
        .for_each(|part| assert!(text.contains(part), "no `{part}` in:\n{text}"));
}

#[track_caller]
pub fn prints(example: &str, args: &[&str], parts: &[&str]) {
    contains(&answer(example, args), parts);
}

/// What the program prints when `typed` is all of its input.
pub fn dialogue(example: &str, args: &[&str], typed: &[u8]) -> String {
    let mut child = command(example)
        .args(args)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(typed).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success());
    text(&output.stdout).to_owned()
}

#[track_caller]
pub fn fails(example: &str, args: &[&str], code: i32, message: &str) {
    let output = run(example, args);
    assert_eq!(
        (output.status.code(), text(&output.stdout)),
        (Some(code), ""),
        "{example} {args:?}"
    );
    let error = text(&output.stderr);
    assert!(
        error.starts_with("error: ") && error.contains(message),
        "{example} {args:?}: {error}"
    );
}
