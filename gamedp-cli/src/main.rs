//! The `gamedp` program. It replaces each `game!` of a Rust file by a solver that needs no crate.

#![forbid(unsafe_code)]

mod output;

use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use gamedp_cli::{Expander, Source, error, inline, is_standard, plans};
use std::path::PathBuf;
use std::process::ExitCode;

/// Enough for the deepest nesting that the compiler and `Source::tokens` accept, in a debug build.
/// The main thread has only 1 MB on Windows.
const STACK_BYTES: usize = 64 << 20;

fn command() -> Command {
    let file = Arg::new("file")
        .value_name("FILE")
        .required(true)
        .value_parser(value_parser!(PathBuf))
        .help("A Rust file with games in it, or - for standard input");
    let output = Arg::new("output")
        .short('o')
        .long("output")
        .value_name("OUTPUT")
        .value_parser(value_parser!(PathBuf))
        .help("Write to this file, and not to standard output");

    let size = Arg::new("size")
        .long("size")
        .value_name("BYTES")
        .value_parser(value_parser!(usize))
        .help("The judge's limit on a file, for which the result may give up some speed [default: 60000]");

    let steps = Arg::new("steps")
        .long("steps")
        .action(ArgAction::SetTrue)
        .help("Also print the loops, at first and after each rewrite that changes them");

    let expand = Command::new("expand")
        .about("Print the file, with each game! replaced by a plain solver")
        .args([file.clone(), output, size]);
    let plan = Command::new("plan")
        .about("Print how each game in the file is solved")
        .args([file, steps]);
    Command::new("gamedp")
        .about("Turns a Rust file with games in it into one that needs no crate")
        .version(env!("CARGO_PKG_VERSION"))
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands([expand, plan])
}

/// Does what the arguments ask. An error is the text for standard error.
fn run(arguments: &ArgMatches) -> Result<(), String> {
    let (name, arguments) = arguments.subcommand().expect("clap requires a command");
    let input: &PathBuf = arguments.get_one("file").expect("clap requires a file");
    let output = match name {
        "expand" => arguments.get_one::<PathBuf>("output"),
        _ => None,
    };
    let output = output.filter(|path| !is_standard(path));
    let output = output.map(PathBuf::as_path);

    output::spare(input, output).map_err(|text| error(&text))?;
    let source = Source::read(input).map_err(|text| error(&text))?;

    let text = if name == "expand" {
        let inlined = inline(source)?;
        for file in &inlined.files {
            output::spare(file, output).map_err(|text| error(&text))?;
        }

        let expanded = Expander::submission(&inlined.source, arguments.get_one("size").copied())?;
        let notes = inlined.notes.iter().chain(&expanded.notes);
        notes.for_each(|note| output::tell(note));
        expanded.text
    } else {
        plans(&source, arguments.get_flag("steps"))?
    };
    output::write(output, &text).map_err(|text| error(&text))
}

fn main() -> ExitCode {
    let arguments = command().get_matches();
    let worker = std::thread::Builder::new().stack_size(STACK_BYTES);
    let result = match worker.spawn(move || run(&arguments)) {
        Ok(thread) => thread
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        Err(cause) => Err(error(&format!("cannot start a thread: {cause}"))),
    };

    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(text) => {
            output::tell(&text);
            ExitCode::FAILURE
        }
    }
}
