//! The `gamedp` program. It runs a file of rules, explains their solver, and prints that as Rust that needs no crate.

#![forbid(unsafe_code)]

mod arguments;
mod launch;
mod output;

use clap::ArgMatches;
use gamedp_cli::{
    Expander, Inlined, Source, as_rust, derivation, error, inline, is_standard, plans, textbook,
};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// Enough for the deepest nesting that the compiler and `Source::tokens` accept, in a debug build.
/// The main thread has only 1 MB on Windows.
const STACK_BYTES: usize = 64 << 20;

/// The file at `input` as Rust, if no `output` would replace it. `None` is standard output.
fn read(input: &Path, output: Option<&Path>) -> Result<Source, String> {
    output::spare(input, output).map_err(|text| error(&text))?;
    as_rust(Source::read(input).map_err(|text| error(&text))?)
}

/// The same with the files that it names.
fn read_whole(input: &Path, output: Option<&Path>) -> Result<Inlined, String> {
    let inlined = inline(read(input, output)?)?;
    for file in &inlined.files {
        output::spare(file, output).map_err(|text| error(&text))?;
    }
    Ok(inlined)
}

/// Builds the game, and hands it the rest of the command line.
fn run(arguments: &ArgMatches) -> Result<ExitCode, String> {
    let mut words = arguments
        .get_many::<OsString>("words")
        .into_iter()
        .flatten();
    let input = Path::new(words.next().expect("clap requires a file"));
    // Cargo has taught people to write this.
    let words: Vec<&OsString> = words.skip_while(|word| *word == "--").collect();

    let inlined = read_whole(input, launch::output(&words))?;
    let name = arguments.get_one::<String>("game").map(String::as_str);
    let texts: Vec<&str> = words.iter().filter_map(|word| word.to_str()).collect();
    let program = gamedp_cli::program(input, &inlined, name, &texts)?;
    launch::launch(&program, input, &words).map_err(|text| error(&text))
}

/// Does what the arguments ask. An error is the text for standard error.
fn command(arguments: &ArgMatches) -> Result<ExitCode, String> {
    let (name, arguments) = arguments.subcommand().expect("clap requires a command");
    if name == "run" {
        return run(arguments);
    }
    let input: &PathBuf = arguments.get_one("file").expect("clap requires a file");
    let output = arguments.try_get_one::<PathBuf>("output").ok().flatten();
    let output = output
        .map(PathBuf::as_path)
        .filter(|path| !is_standard(path));

    let text = match name {
        "expand" => {
            let inlined = read_whole(input, output)?;
            let size = arguments.get_one("size").copied();
            let expanded = Expander::submission(&inlined.source, size)?;
            let notes = inlined.notes.iter().chain(&expanded.notes);
            notes.for_each(|note| output::tell(note));
            expanded.text
        }
        "code" => textbook(&read_whole(input, output)?.source)?,
        "derive" => derivation(&read_whole(input, output)?.source)?,
        _ => plans(&read(input, output)?, arguments.get_flag("steps"))?,
    };
    output::write(output, &text).map_err(|text| error(&text))?;
    Ok(ExitCode::SUCCESS)
}

fn main() -> ExitCode {
    let arguments = arguments::command().get_matches();
    let worker = std::thread::Builder::new().stack_size(STACK_BYTES);
    let result = match worker.spawn(move || command(&arguments)) {
        Ok(thread) => thread
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        Err(cause) => Err(error(&format!("cannot start a thread: {cause}"))),
    };

    result.unwrap_or_else(|text| {
        output::tell(&text);
        ExitCode::FAILURE
    })
}
