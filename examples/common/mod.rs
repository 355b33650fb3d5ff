//! The command line that the examples share: flags, `--help`, messages and exit codes.

use gamedp::ErrorKind;
use std::io::{self, BufWriter, Write};
use std::num::ParseIntError;
use std::process::ExitCode;
use std::str::FromStr;

/// A flag that an example accepts.
#[derive(Clone, Copy)]
pub struct Flag {
    pub name: &'static str,
    pub default: &'static str,
    pub help: &'static str,
}

const MEMORY: Flag = Flag { name: "--memory", default: "512", help: "the most memory for a table, in MiB" };

/// Why an example stops early.
pub enum Failure {
    Usage(String),
    Game(gamedp::Error),
    Output(io::Error),
}

impl From<gamedp::Error> for Failure {
    fn from(error: gamedp::Error) -> Self {
        Self::Game(error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

/// What a flag can hold: an integer, or a list of them that is not empty.
pub trait Value: Sized {
    fn read(text: &str) -> Result<Self, String>;
}

fn integer<T: FromStr<Err = ParseIntError>>(text: &str) -> Result<T, String> {
    text.parse().map_err(|error| format!("cannot read `{text}` as {}: {error}", std::any::type_name::<T>()))
}

impl Value for u32 {
    fn read(text: &str) -> Result<Self, String> {
        integer(text)
    }
}

impl Value for usize {
    fn read(text: &str) -> Result<Self, String> {
        integer(text)
    }
}

impl<T: FromStr<Err = ParseIntError>> Value for Vec<T> {
    fn read(text: &str) -> Result<Self, String> {
        let items = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(text);
        if items.trim().is_empty() {
            return Err("the list is empty; give at least one number".to_owned());
        }
        let mut list = Vec::new();
        for between_commas in items.split(',') {
            if between_commas.trim().is_empty() {
                return Err(format!("item {} is missing beside a comma", list.len() + 1));
            }
            for item in between_commas.split_whitespace() {
                list.push(integer(item).map_err(|why| format!("item {}: {why}", list.len() + 1))?);
            }
        }
        Ok(list)
    }
}

/// The flags on the command line, each with the words that follow it.
pub struct Flags(Vec<(&'static str, Vec<String>)>);

impl Flags {
    fn read(known: &[Flag], args: &[String]) -> Result<Self, String> {
        let mut given: Vec<(&'static str, Vec<String>)> = Vec::new();
        for arg in args {
            // A single dash may begin a negative number, so only two begin a flag.
            if arg.starts_with("--") {
                let (name, value) = arg.split_once('=').map_or((&**arg, None), |(name, value)| (name, Some(value)));
                let flag = known.iter().find(|flag| flag.name == name).ok_or_else(|| format!("unknown flag {name}"))?;
                if given.iter().any(|(seen, _)| *seen == name) {
                    return Err(format!("{name} is given twice"));
                }
                given.push((flag.name, value.into_iter().map(str::to_owned).collect()));
            } else {
                let (_, words) = given.last_mut().ok_or_else(|| format!("`{arg}` does not follow a flag"))?;
                words.push(arg.clone());
            }
        }
        match given.iter().find(|(_, words)| words.is_empty()) {
            Some((name, _)) => Err(format!("{name} needs a value")),
            None => Ok(Self(given)),
        }
    }

    /// The value of `flag`, or its default.
    pub fn get<T: Value>(&self, flag: Flag) -> Result<T, Failure> {
        let given = self.0.iter().find(|(name, _)| *name == flag.name).map(|(_, words)| words.join(" "));
        let text = given.as_deref().unwrap_or(flag.default);
        T::read(text.trim()).map_err(|why| Failure::Usage(format!("{}: {why}", flag.name)))
    }

    /// `--memory`, in bytes.
    pub fn memory(&self) -> Result<usize, Failure> {
        Ok(self.get::<usize>(MEMORY)?.saturating_mul(1 << 20))
    }
}

/// An example's own work.
type Body = fn(&Flags, &mut dyn Write) -> Result<(), Failure>;

fn help(about: &str, known: &[Flag], out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{about}\n\nUsage: cargo run --release --example {} -- [flags]\n", env!("CARGO_BIN_NAME"))?;
    for flag in known {
        writeln!(out, "  {:<10}{} (default: {})", flag.name, flag.help, flag.default)?;
    }
    writeln!(out, "  {:<10}show this text\n", "--help")?;
    writeln!(out, "Write --name value or --name=value. A list is 5,3,4,5 or \"[5, 3, 4, 5]\" or 5 3 4 5.")
}

fn attempt(about: &str, known: &[Flag], body: Body) -> Result<(), Failure> {
    // `std::env::args` would panic on text that is not Unicode.
    let args: Vec<String> = std::env::args_os().skip(1).map(|arg| arg.to_string_lossy().into_owned()).collect();
    let mut out = BufWriter::new(io::stdout().lock());
    if args.iter().any(|arg| arg == "--help" || arg == "-h") {
        help(about, known, &mut out)?;
    } else {
        body(&Flags::read(known, &args).map_err(Failure::Usage)?, &mut out)?;
    }
    Ok(out.flush()?)
}

/// Runs an example. The exit code is 2 for a bad command line and 1 for any other failure.
pub fn run(about: &str, flags: &[Flag], body: Body) -> ExitCode {
    let (code, text) = match attempt(about, &[flags, &[MEMORY]].concat(), body) {
        Ok(()) => return ExitCode::SUCCESS,
        // A reader such as `head` closes the pipe once it has what it wants.
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
        Err(Failure::Output(error)) => (1, format!("cannot write the answer: {error}")),
        Err(Failure::Usage(text)) => (2, format!("{text}\n--help lists the flags")),
        Err(Failure::Game(error)) if error.kind() == ErrorKind::Limit && error.to_string().contains("memory_limit") => {
            (1, format!("{error}\n--memory sets the memory limit, in MiB"))
        }
        Err(Failure::Game(error)) => (1, error.to_string()),
    };
    // `eprintln!` would panic on a closed pipe, and there is nowhere left to report that.
    let _ = writeln!(io::stderr(), "error: {text}");
    ExitCode::from(code)
}
