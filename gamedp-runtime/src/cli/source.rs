//! Where a flag's text comes from: the command line, a file or standard input.

use std::fs::File;
use std::io::{self, Read};
use std::sync::atomic::{AtomicBool, Ordering};

/// The most bytes of an `@file`: millions of numbers, yet an endless file is soon refused.
const LARGEST_FILE: u64 = 64 << 20;

/// Whether a flag has read standard input, which leaves nothing for a second reader.
static TOOK_STDIN: AtomicBool = AtomicBool::new(false);

pub(super) fn took_stdin() -> bool {
    TOOK_STDIN.load(Ordering::Relaxed)
}

/// The text of a flag: the flag itself, with `@path` that of a file, or with `@-` standard input.
/// `` starts a text with `@`.
pub(super) fn text(flag: &str) -> Result<String, String> {
    let Some(path) = flag.strip_prefix('@').filter(|path| !path.starts_with('@')) else {
        return Ok(flag
            .strip_prefix('@')
            .unwrap_or(flag)
            .trim_start_matches('\u{feff}')
            .to_owned());
    };
    if path == "-" && TOOK_STDIN.swap(true, Ordering::Relaxed) {
        return Err("only one flag can read standard input with `@-`".to_owned());
    }

    let (source, reader): (String, io::Result<Box<dyn Read>>) = match path {
        "-" => ("standard input".to_owned(), Ok(Box::new(io::stdin()))),
        _ => (
            format!("the file `{path}`"),
            File::open(path).map(|file| Box::new(file) as _),
        ),
    };
    let mut bytes = Vec::new();
    let read = reader.and_then(|reader| reader.take(LARGEST_FILE + 1).read_to_end(&mut bytes));
    if read.map_err(|error| format!("cannot read {source}: {error}"))? as u64 > LARGEST_FILE {
        return Err(format!(
            "{source} is larger than {} MiB",
            LARGEST_FILE >> 20
        ));
    }

    let wide = |unit: fn([u8; 2]) -> u16| {
        let (pairs, rest) = bytes.as_chunks::<2>();
        String::from_utf16(&pairs.iter().map(|&pair| unit(pair)).collect::<Vec<u16>>())
            .ok()
            .filter(|_| rest.is_empty())
    };
    let text = match bytes[..] {
        [0xff, 0xfe, ..] => wide(u16::from_le_bytes),
        [0xfe, 0xff, ..] => wide(u16::from_be_bytes),
        _ => str::from_utf8(&bytes).ok().map(str::to_owned),
    };
    let text = text.ok_or_else(|| format!("{source} is not text; save it as UTF-8"))?;
    Ok(text
        .trim_start_matches('\u{feff}')
        .trim_end_matches(['\r', '\n'])
        .to_owned())
}
