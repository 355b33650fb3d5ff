//! The text of the commands `code` and `derive`, from the steps that the compiler has printed.

use std::io::Write;
use std::process::{Command, Stdio};

/// As for rustfmt.
const WIDTH: usize = 100;
/// What starts a comment that ties the next lines to a rule, for the page.
pub(crate) const MARK: &str = "// __gd_rule";

/// One form of a game's solver.
#[derive(Clone, Copy)]
pub struct Step<'a> {
    /// What it does, in a few words.
    pub title: &'a str,
    /// What has changed, and why that is allowed.
    pub words: &'a str,
    /// Its time and memory.
    pub cost: &'a str,
    /// The function `solve`, with marks.
    pub code: &'a str,
}

/// The way from the rules of a game to its fast solver.
#[derive(Clone, Copy)]
pub struct Derivation<'a> {
    /// The game's name.
    pub name: &'a str,
    /// The recurrence, as a comment.
    pub recurrence: &'a str,
    /// The solver that a teacher would write.
    pub textbook: Step<'a>,
    /// From plain recursion on.
    pub steps: &'a [Step<'a>],
}

/// Completes the code of a step with what it needs of the user's file.
type Complete<'f> = &'f dyn Fn(&str) -> String;

impl Derivation<'_> {
    /// What `code` prints, before [`formatted`].
    #[must_use]
    pub fn code(&self, complete: Complete<'_>) -> String {
        let header = comment(&format!(
            "The textbook solver of {}. It is for reading; `gamedp expand` prints a file to submit.",
            self.name
        ));
        let code = complete(&unmarked(self.textbook.code));
        format!("{header}//\n{}\n{code}\n", self.recurrence)
    }

    /// What `derive` prints, likewise.
    #[must_use]
    pub fn text(&self, complete: Complete<'_>) -> String {
        let header = comment(&format!(
            "From the rules of {} to its solver. Each step compiles by itself, and gives the same answers.",
            self.name
        ));
        let steps = self.steps.iter().zip(1..).map(|(step, number)| {
            let title = comment(&format!("Step {number}: {}", step.title));
            let (words, cost) = (comment(step.words), comment(step.cost));
            let code = complete(&unmarked(step.code));
            format!("\n{title}//\n{words}//\n{cost}\n{code}\n")
        });
        let steps: String = steps.collect();
        format!("{header}//\n{}{steps}", self.recurrence)
    }
}

fn unmarked(code: &str) -> String {
    let lines = code.lines();
    let lines = lines.filter(|line| !line.trim_start().starts_with(MARK));
    lines.collect::<Vec<&str>>().join("\n")
}

/// `text` as lines of a comment, which rustfmt does not wrap.
fn comment(text: &str) -> String {
    let mut lines = vec![String::from("//")];
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < WIDTH || line == "//" => {
                *line += &format!(" {word}")
            }
            _ => lines.push(format!("// {word}")),
        }
    }
    lines.join("\n") + "\n"
}

/// `code` as rustfmt prints it. Where that is not installed, it keeps the compiler's layout, whose lines are longer.
#[must_use]
pub fn formatted(code: &str) -> String {
    let run = || {
        let mut rustfmt = Command::new("rustfmt")
            .args(["--edition", "2024"])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .ok()?;
        // It reads all before it writes, so neither pipe can fill up and stall.
        let written = rustfmt.stdin.take()?.write_all(code.as_bytes());
        let output = rustfmt.wait_with_output().ok()?;
        String::from_utf8(output.stdout)
            .ok()
            .filter(|_| written.is_ok() && output.status.success())
    };
    run().unwrap_or_else(|| code.to_owned())
}
