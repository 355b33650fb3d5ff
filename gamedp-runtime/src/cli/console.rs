//! Colour and the progress bar, each only where a person is watching.

use crate::base::limits::Progress;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use std::cell::{Cell, RefCell};
use std::ffi::OsStr;
use std::io::{IsTerminal, stderr, stdout};
use std::time::{Duration, Instant};

/// Work that ends sooner shows no bar, which would only flicker.
const PATIENCE: Duration = Duration::from_millis(300);

/// Whether text is coloured.
#[derive(Clone, Copy)]
pub(super) struct Ink(bool);

impl Ink {
    pub(super) fn new(to_stdout: bool) -> Self {
        let no_color = std::env::var_os("NO_COLOR");
        let term = std::env::var_os("TERM");
        Self::chosen(
            to_stdout && stdout().is_terminal(),
            no_color.as_deref(),
            term.as_deref(),
        )
    }

    fn chosen(terminal: bool, no_color: Option<&OsStr>, term: Option<&OsStr>) -> Self {
        Self(
            terminal
                && no_color.is_none_or(OsStr::is_empty)
                && term.is_none_or(|term| term != "dumb"),
        )
    }

    pub(super) fn strong(self, text: &str) -> String {
        if self.0 {
            format!("\x1b[1;36m{text}\x1b[0m")
        } else {
            text.to_owned()
        }
    }

    /// `text` with the lines that start with `mark` made strong.
    pub(super) fn marked(self, text: &str, mark: &str) -> String {
        let line = |line: &str| {
            if line.starts_with(mark) {
                self.strong(line)
            } else {
                line.to_owned()
            }
        };
        text.lines().map(line).collect::<Vec<String>>().join("\n")
    }
}

/// A bar on standard error, if that is a terminal.
#[derive(Default)]
pub(super) struct Bar {
    since: Cell<Option<Instant>>,
    shown: RefCell<Option<ProgressBar>>,
}

impl Bar {
    pub(super) fn update(&self, progress: Progress) {
        let since = self.since.get().unwrap_or_else(Instant::now);
        self.since.set(Some(since));
        if since.elapsed() < PATIENCE || !stderr().is_terminal() {
            return;
        }
        let mut shown = self.shown.borrow_mut();
        let bar = shown.get_or_insert_with(|| {
            let template = match progress.total {
                Some(_) => "{wide_bar} {percent}% of {human_len} positions, {msg}",
                None => "{spinner} {human_pos} positions, {msg}",
            };
            let style = ProgressStyle::with_template(template)
                .unwrap_or_else(|_| ProgressStyle::default_bar());
            ProgressBar::with_draw_target(None, ProgressDrawTarget::stderr()).with_style(style)
        });
        bar.set_length(progress.total.unwrap_or(u64::MAX));
        bar.set_position(progress.positions);
        bar.set_message(format!("{} MiB", progress.bytes >> 20));
    }

    /// Takes the bar away, before anything is printed.
    pub(super) fn clear(&self) {
        self.since.set(None);
        self.shown.take().inspect(ProgressBar::finish_and_clear);
    }
}

#[cfg(test)]
mod tests {
    use super::Ink;

    #[test]
    fn colour_needs_a_terminal_and_no_objection() {
        let strong = |terminal, no_color: Option<&str>, term: &str| {
            Ink::chosen(terminal, no_color.map(AsRef::as_ref), Some(term.as_ref())).strong("x")
        };
        assert_eq!(strong(true, None, "xterm"), "\x1b[1;36mx\x1b[0m");
        assert_eq!(strong(true, Some(""), "xterm"), "\x1b[1;36mx\x1b[0m");
        assert_eq!(
            [
                strong(true, Some("1"), "xterm"),
                strong(false, None, "xterm"),
                strong(true, None, "dumb")
            ],
            ["x"; 3]
        );
    }
}
