//! The commands and flags of a game's program.

use super::input::Parser;
use super::names::{BUILT_IN, long};
use super::source;
use super::words::arrange;
use super::{Failure, InputText};
use crate::base::commands::COMMANDS;
use crate::base::outline::Outline;
use crate::views::text::shorten;
use clap::{Arg, ArgAction, ArgMatches, Command};
use std::cell::RefCell;
use std::ffi::OsString;

/// What the command line says.
pub struct Flags {
    pub(super) command: String,
    matches: ArgMatches,
    read: RefCell<Vec<String>>,
    inputs: &'static [InputText],
    defaults: Vec<(&'static str, &'static str)>,
}

fn flag(name: String, value: &'static str, help: String) -> Arg {
    let arg = Arg::new(name.clone()).long(name).help(help);
    if value.is_empty() {
        arg.action(ArgAction::SetTrue)
    } else {
        arg.value_name(value)
    }
}

/// The value in the text of the flag for `name`: that of a file, and without a `name =` pasted from
/// a problem statement.
fn value_text(name: &str, given: &str) -> Result<String, String> {
    let text = source::text(given)?;
    let assigned = text
        .trim_start()
        .strip_prefix(name)
        .and_then(|rest| rest.trim_start().strip_prefix('='));
    Ok(assigned.map(str::to_owned).unwrap_or(text))
}

impl Flags {
    pub(super) fn new(
        (outline, about): (&Outline, &'static str),
        inputs: &'static [InputText],
        defaults: &'static [(&'static str, &'static str)],
        is_position: fn(&str) -> bool,
        mut args: std::env::ArgsOs,
    ) -> Result<Self, Failure> {
        let defaults: Vec<(&str, &str)> = defaults
            .iter()
            .map(|&(name, text)| (name.trim_start_matches("r#"), text))
            .collect();
        let known = |name: &str| {
            inputs.iter().any(|input| input.name == name)
                || BUILT_IN
                    .iter()
                    .any(|&(flag, ..)| flag == name.replace('_', "-"))
        };
        if let Some((name, _)) = defaults.iter().find(|(name, _)| !known(name)) {
            return Err(Failure::Usage(format!(
                "`cli!` gives a default for `{name}`, which is no input of `{}`",
                outline.name
            )));
        }

        let default = |name: &str| {
            defaults
                .iter()
                .find(|(flag, _)| flag.replace('_', "-") == name.replace('_', "-"))
                .map(|(_, text)| format!(" [default: {text}]"))
        };

        let arguments = |command: &'static str| {
            let given = inputs.iter().map(|input| {
                let help = format!(
                    "{} ({}){}",
                    input.doc,
                    input.ty,
                    default(input.name).unwrap_or_default()
                );
                let arg = flag(long(input), "VALUE", help.trim().to_owned()).help_heading("Inputs");
                let arg =
                    if long(input).replace('-', "_") == input.name && long(input) != input.name {
                        arg.alias(input.name)
                    } else {
                        arg
                    };
                if input.ty == "bool" {
                    arg.num_args(0..=1)
                        .require_equals(true)
                        .default_missing_value("true")
                } else {
                    arg
                }
            });

            let own = BUILT_IN
                .iter()
                .filter(|(_, _, commands, _)| commands.is_empty() || commands.contains(&command))
                .map(|&(name, value, _, help)| {
                    let arg = flag(
                        name.to_owned(),
                        value,
                        help.to_owned()
                            + &default(name)
                                .filter(|_| inputs.iter().all(|input| input.name != name))
                                .unwrap_or_default(),
                    );
                    match name {
                        "at" => arg.action(ArgAction::Append),
                        "output" => arg.short('o'),
                        "csv" => arg.conflicts_with_all(["json", "format"]),
                        "format" => arg
                            .value_parser(["text", "csv", "json"])
                            .conflicts_with("json")
                            .hide_possible_values(true),
                        "method" => arg
                            .value_parser(["policy", "value"])
                            .hide_possible_values(true),
                        _ => arg,
                    }
                });
            given.chain(own).collect::<Vec<Arg>>()
        };

        let commands =
            COMMANDS.map(|(name, about)| Command::new(name).about(about).args(arguments(name)));
        let lists = "A list may be written 5,3,4 or \"[5, 3, 4]\" or 5 3 4, or read from a file with \
                     @path, or from standard input with @-.";
        let program = Command::new(outline.name)
            .about(about)
            .args(arguments(""))
            .subcommands(commands)
            .after_help(lists);
        let name = args.next().unwrap_or_default();
        // Building adds clap's own flag and command for help. It works on a copy, before the
        // program has its name.
        let mut built = program.clone();
        built.build();

        let accepts = |arg: &Arg, text: &str| match inputs
            .iter()
            .find(|input| arg.get_id() == &long(input))
        {
            Some(input) => value_text(input.name, text).is_ok_and(|text| (input.accepts)(&text)),
            None if ["at", "from", "to"].contains(&arg.get_id().as_str()) => {
                value_text("at", text).is_ok_and(|text| is_position(&text))
            }
            None => arg.get_id() == "output",
        };
        let words = args.map(|word| {
            word.into_string()
                .map_err(|word| Failure::Usage(format!("{word:?} is not valid Unicode")))
        });
        let words = arrange(
            &built,
            words.collect::<Result<Vec<String>, Failure>>()?,
            accepts,
        )
        .into_iter()
        .map(OsString::from);
        let mut matches = program
            .try_get_matches_from([name].into_iter().chain(words))
            .map_err(Failure::Flags)?;
        let (command, matches) = matches
            .remove_subcommand()
            .ok_or_else(|| Failure::Usage("expected a command".to_owned()))?;
        Ok(Self {
            command,
            matches,
            read: RefCell::default(),
            inputs,
            defaults,
        })
    }

    pub(super) fn switch(&self, name: &str) -> bool {
        self.matches
            .try_get_one::<bool>(name)
            .is_ok_and(|on| on == Some(&true))
    }

    /// What follows each use of a flag, or else its default.
    fn texts(&self, long: &str, name: &str) -> Vec<&str> {
        match self.matches.try_get_many::<String>(long).ok().flatten() {
            Some(given) => given.map(String::as_str).collect(),
            None => self
                .defaults
                .iter()
                .filter(|&&(flag, _)| flag == name)
                .map(|&(_, text)| text)
                .collect(),
        }
    }

    /// The text of a built-in flag, as it was given.
    pub(super) fn word(&self, name: &str) -> Option<&str> {
        self.texts(name, &self.key(name)).pop()
    }

    /// The value of each use of a built-in flag.
    pub(super) fn values<T>(
        &self,
        name: &str,
        parse: impl FnMut(&str) -> Result<T, String>,
    ) -> Result<Vec<T>, Failure> {
        self.parsed(name, &self.key(name), parse)
    }

    /// The name under which `cli!` gives a built-in flag a default. An input of that name has the
    /// first claim.
    fn key(&self, long: &str) -> String {
        let name = long.replace('-', "_");
        if self.inputs.iter().any(|input| input.name == name) {
            format!("--{name}")
        } else {
            name
        }
    }

    fn parsed<T>(
        &self,
        long: &str,
        name: &str,
        mut parse: impl FnMut(&str) -> Result<T, String>,
    ) -> Result<Vec<T>, Failure> {
        let value = |text: &str| parse(&value_text(name, text)?);
        self.texts(long, name)
            .into_iter()
            .map(value)
            .collect::<Result<Vec<T>, String>>()
            .map_err(|why| Failure::Usage(format!("--{long}: {why}")))
    }

    /// Each input that was read, as `name = text`.
    pub(super) fn echo(&self) -> Vec<String> {
        self.read.borrow().clone()
    }

    /// The game's input with this index.
    pub fn input<T>(&self, index: usize, parser: Option<Parser<T>>) -> Result<T, Failure> {
        let input = &self.inputs[index];
        let long = long(input);
        let unread = || {
            format!(
                "the input `{}: {}` cannot be read from text; implement `FromStr` for its type",
                input.name, input.ty
            )
        };
        let parse = parser.ok_or_else(|| Failure::Usage(unread()))?;
        let absent = || parse("false").ok().filter(|_| input.ty == "bool");
        let noted = |text: &str| {
            let words: Vec<&str> = text.split_whitespace().take(200).collect();
            self.read.borrow_mut().push(format!(
                "{} = {}",
                input.name,
                shorten(&words.join(" "), 200)
            ));
            parse(text)
        };
        let value = self.parsed(&long, input.name, noted)?.pop().or_else(absent);
        value.ok_or_else(|| {
            Failure::Usage(format!(
                "the game needs --{long}, a value of type `{}`",
                input.ty
            ))
        })
    }
}
