//! The commands and flags of the `gamedp` program.

use clap::{Arg, ArgAction, Command, value_parser};
use std::ffi::OsString;
use std::path::PathBuf;

pub fn command() -> Command {
    let file = Arg::new("file")
        .value_name("FILE")
        .required(true)
        .value_parser(value_parser!(PathBuf))
        .help("Rules alone, or Rust with games in it; - is standard input");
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

    let code = Command::new("code")
        .about("Print the textbook solver of each game, to read")
        .args([file.clone(), output.clone()]);
    let derive = Command::new("derive")
        .about("Print the steps from the rules of each game to its fast solver")
        .args([file.clone(), output.clone()]);
    let expand = Command::new("expand")
        .about("Print the file with each game replaced by a solver that needs no crate, to submit")
        .args([file.clone(), output, size]);
    let plan = Command::new("plan")
        .about("Print how each game in the file is solved")
        .args([file, steps]);
    Command::new("gamedp")
        .about("Solves a two-player game from a file of its rules")
        .version(env!("CARGO_PKG_VERSION"))
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands([run(), code, derive, expand, plan])
}

/// All that follows the file is the game's, `--help` included, so it is one argument with the file.
fn run() -> Command {
    let game = Arg::new("game")
        .long("game")
        .value_name("NAME")
        .help("The game to run, if the file has several");
    let words = Arg::new("words")
        .value_name("FILE")
        .required(true)
        .num_args(1..)
        .trailing_var_arg(true)
        .value_parser(value_parser!(OsString))
        .help("Rules alone, or Rust with a game in it. `gamedp run FILE --help` lists what may follow");
    Command::new("run")
        .about("Solve, list, explain or play the game in a file")
        .override_usage("gamedp run [--game NAME] FILE [COMMAND] [FLAGS]")
        .args([game, words])
}
