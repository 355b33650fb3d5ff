//! The command line that `cli!` gives a game.

mod console;
mod context;
mod expansion;
mod failure;
mod flags;
mod input;
mod items;
mod names;
mod page;
mod patterns;
mod peek;
mod play;
mod positions;
mod program;
mod sequence;
mod solve;
mod source;
mod sums;
mod tally;
mod view;
mod words;

pub use failure::Failure;
pub use flags::Flags;
pub use input::{Input, Parser, Reader, tiers};
pub use items::Item;
pub use names::{Clash, InputText};
pub use positions::with_turn;
pub use program::{IsCopy, NotCopy, Program};
pub use std::process::ExitCode;

use crate::base::commands::command_bit;
use crate::base::limits::Progress;
use crate::rules::players::notation;
use crate::views::derivation::formatted;
use console::{Bar, Ink};
use context::Context;
use failure::in_flags;
use std::fs::File;
use std::io::{self, Write};
use std::ops::ControlFlow;

/// The default of `--memory`, in MiB. It is below the library's, as a slip on a command line should
/// not swamp a laptop.
const MEMORY: usize = 1024;

/// Does what the flags ask, and writes the result.
type Command = fn(&Flags, &Bar, Ink, &mut dyn Write) -> Result<(), Failure>;

/// Runs the program, which has the set `BUILT` of the commands. `defaults` are the texts of the flags that may be left
/// out.
#[must_use]
pub fn run<G: Program, const BUILT: u32>(
    defaults: &'static [(&'static str, &'static str)],
) -> ExitCode {
    let is_position = |text: &str| G::__parser().is_some_and(|parse| parse(text).is_ok());
    let flags = Flags::new(
        (G::OUTLINE, G::ABOUT),
        G::INPUTS,
        defaults,
        is_position,
        std::env::args_os(),
    );
    deliver(flags, command::<G, BUILT>)
}

/// Runs `command` with the output that the flags name.
fn deliver(flags: Result<Flags, Failure>, command: Command) -> ExitCode {
    let bar = Bar::default();
    let result = flags.and_then(|flags| {
        let Some(path) = flags.word("output").filter(|&path| path != "-") else {
            return command(
                &flags,
                &bar,
                Ink::new(true),
                &mut io::BufWriter::new(io::stdout().lock()),
            );
        };
        let unwritten =
            |error| Failure::Io(io::Error::other(format!("cannot write `{path}`: {error}")));
        // A sequence may be longer than the memory.
        if flags.command == "sequence" {
            let mut file = io::BufWriter::new(OnFirstWrite { path, file: None });
            return command(&flags, &bar, Ink::new(false), &mut file).map_err(
                |failure| match failure {
                    Failure::Io(error) => unwritten(error),
                    failure => failure,
                },
            );
        }

        // A command that fails leaves the file as it was.
        let mut text = Vec::new();
        command(&flags, &bar, Ink::new(false), &mut text)?;
        std::fs::write(path, text).map_err(unwritten)
    });
    bar.clear();
    result.map_or_else(report, |()| ExitCode::SUCCESS)
}

/// A file that is made once there is something to write, so that a mistaken flag leaves it as it was.
struct OnFirstWrite<'p> {
    path: &'p str,
    file: Option<File>,
}

impl Write for OnFirstWrite<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match &mut self.file {
            Some(file) => file.write(bytes),
            None => self.file.insert(File::create(self.path)?).write(bytes),
        }
    }

    /// A list with no lines is an empty file.
    fn flush(&mut self) -> io::Result<()> {
        self.write(&[]).map(drop)
    }
}

fn report(failure: Failure) -> ExitCode {
    let (text, code) = match failure {
        Failure::Flags(help) if !help.use_stderr() => {
            return write!(io::stdout(), "{help}")
                .map_or_else(|error| report(error.into()), |()| ExitCode::SUCCESS);
        }
        Failure::Io(error) if error.kind() == io::ErrorKind::BrokenPipe => {
            return ExitCode::SUCCESS;
        }
        Failure::Flags(error) => (error.to_string().trim_end().to_owned(), 2),
        Failure::Usage(text) => (format!("error: {text}"), 2),
        Failure::Game(error) => (format!("error: {}", in_flags(&error)), 1),
        Failure::Io(error) => (format!("error: {error}"), 1),
    };
    // There is nowhere left to report a failure of this.
    let _ = writeln!(io::stderr(), "{text}");
    ExitCode::from(code)
}

fn command<G: Program, const BUILT: u32>(
    flags: &Flags,
    bar: &Bar,
    ink: Ink,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    // rustc compiles nothing behind a constant that is false.
    macro_rules! is {
        ($($name:literal)|+) => {
            const { BUILT & ($(command_bit($name))|+) != 0 } && matches!(&*flags.command, $($name)|+)
        };
    }

    if is!("code" | "derive") {
        let text = match &*flags.command {
            "derive" => formatted(&G::DERIVATION.text(&str::to_owned)),
            _ if flags.switch("expansion") => {
                expansion::show(G::OUTLINE, notation::<G>(), G::CODE) + "\n"
            }
            _ => formatted(&G::DERIVATION.code(&str::to_owned)),
        };
        out.write_all(text.as_bytes())?;
        return Ok(out.flush()?);
    }

    let memory = flags
        .values("memory", usize::parse)?
        .pop()
        .unwrap_or(MEMORY)
        .saturating_mul(1 << 20);
    let report: Box<dyn FnMut(Progress) -> ControlFlow<()>> = Box::new(|progress| {
        bar.update(progress);
        ControlFlow::Continue(())
    });
    let mut context = Context {
        solver: G::__build(flags)?
            .solver()
            .memory_limit(memory)
            .on_progress(report),
        bar,
        ink,
        out,
    };

    if is!("sequence") {
        return sequence::sequence(flags, &mut context);
    }
    let states = positions::positions(flags, &mut context)?;
    if is!("solve") {
        solve::solve(flags, &mut context, &states)
    } else if is!("play") {
        if source::took_stdin() {
            let text = "`play` reads your moves from standard input, so it cannot take `@-`";
            return Err(Failure::Usage(text.to_owned()));
        }
        play::play(
            &mut context,
            states,
            flags.switch("second"),
            &mut io::stdin().lock(),
        )
    } else if is!("explain") {
        states.into_iter().try_for_each(|state| {
            let text = context.solver.explain(state)?.to_string();
            Ok(context.say(&(ink.marked(&text, "> ") + "\n"))?)
        })
    } else if is!("html") {
        page::page(flags, &mut context, &states)
    } else if is!("table" | "graph" | "learn") {
        view::view(flags, &mut context, states)
    } else {
        Err(Failure::Usage(format!(
            "this program is built without `{}`",
            flags.command
        )))
    }
}
