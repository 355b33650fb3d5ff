//! The one step before clap: finding the words that make each flag's value.
//!
//! A list may be several words that start with hyphens, and a flag or the command may follow it, as
//! in `--piles -1,2 -5 explain -o file`. Once clap allows such words, it takes the rest of the line
//! as values. So it is given `explain "--piles=-1,2 -5" -o=file`. Its own definitions say which
//! words are flags and commands here.

use clap::{Arg, Command};
use std::collections::VecDeque;

/// Puts the command first, and joins each flag to its value. `accepts` says whether a flag can have
/// a text as its value.
pub(super) fn arrange(
    program: &Command,
    words: Vec<String>,
    accepts: impl Fn(&Arg, &str) -> bool,
) -> Vec<String> {
    let mut words = VecDeque::from(words);
    let mut command = None;
    let mut arranged = Vec::new();

    while let Some(word) = words.pop_front() {
        if !starts_flag(program, &word) && !is_attached(program, &word) {
            // A stray word in front is a mistyped command, which clap has suggestions for.
            match command {
                None => command = Some(word),
                Some(_) => arranged.push(word),
            }
            continue;
        }
        // A mistyped flag takes words too, so that clap reports the flag and not one of them.
        let arg = find(program, &word);
        if arg.map_or(is_attached(program, &word), |arg| {
            !arg.get_action().takes_values()
        }) {
            arranged.push(word);
            continue;
        }

        let (flag, inline) = word
            .split_once('=')
            .map_or((&*word, None), |(flag, value)| (flag, Some(value)));
        let mut value: Vec<String> = inline.map(str::to_owned).into_iter().collect();
        let needs_value = arg
            .and_then(Arg::get_num_args)
            .is_some_and(|count| count.min_values() > 0);
        if value.is_empty()
            && needs_value
            && words
                .front()
                .is_some_and(|next| find(program, next).is_none())
        {
            value.extend(words.pop_front());
        }

        let is_command = |word: &str| command.is_none() && program.find_subcommand(word).is_some();
        let count = words
            .iter()
            .take_while(|next| !starts_flag(program, next) && !is_command(next))
            .count();
        // `-ox` may be a row of a board, so it is a flag only where the value cannot hold it.
        let ends: Vec<usize> = (0..count)
            .filter(|&at| is_attached(program, &words[at]))
            .chain([count])
            .collect();
        let joined = |end: usize| {
            value
                .iter()
                .chain(words.range(..end))
                .cloned()
                .collect::<Vec<String>>()
                .join(" ")
        };
        let end = ends[1..]
            .iter()
            .copied()
            .rfind(|&end| arg.is_some_and(|arg| accepts(arg, &joined(end))))
            .unwrap_or(ends[0]);

        value.extend(words.drain(..end));
        arranged.push(if value.is_empty() {
            word
        } else {
            format!("{flag}={}", value.join(" "))
        });
    }

    let helps = arranged.iter().any(|word| word == "--help" || word == "-h");
    command
        .or((!helps).then(|| "solve".to_owned()))
        .into_iter()
        .chain(arranged)
        .collect()
}

/// The flags of every command.
fn flags(program: &Command) -> impl Iterator<Item = &Arg> {
    program.get_subcommands().flat_map(Command::get_arguments)
}

/// The flag that `word` names, as `--name`, `--name=value` or `-n`.
fn find<'p>(program: &'p Command, word: &str) -> Option<&'p Arg> {
    let Some(long) = word.strip_prefix("--") else {
        return flags(program).find(|arg| {
            arg.get_short()
                .is_some_and(|short| word == format!("-{short}"))
        });
    };
    let name = long.split_once('=').map_or(long, |(name, _)| name);
    flags(program).find(|arg| {
        arg.get_long() == Some(name) || arg.get_all_aliases().unwrap_or_default().contains(&name)
    })
}

/// Whether `word` is a flag or looks like a mistyped one, as `--pile` does and `--++` does not.
fn starts_flag(program: &Command, word: &str) -> bool {
    let is_named = |name: &str| name.is_empty() || name.starts_with(char::is_alphabetic);
    word.strip_prefix("--").is_some_and(is_named) || find(program, word).is_some()
}

/// Whether `word` could be a short flag with its value attached, as in `-ofile`.
fn is_attached(program: &Command, word: &str) -> bool {
    let mut shorts = flags(program)
        .filter(|arg| arg.get_action().takes_values())
        .filter_map(Arg::get_short);
    word.strip_prefix('-')
        .is_some_and(|rest| shorts.any(|short| rest.starts_with(short)))
}
