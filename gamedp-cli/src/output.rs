//! Writing the result without harm to the input, or to an earlier result.

use gamedp_cli::is_standard;
use same_file::Handle;
use std::fs;
use std::io::{self, Write};
use std::path::Path;

/// Refuses an output that is the input under any name. `None` is standard output.
pub fn spare(input: &Path, output: Option<&Path>) -> Result<(), String> {
    // Opening a pipe may block, and a terminal is rightly both input and output.
    let open = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok())?;
    let is_file = |handle: &Handle| handle.as_file().metadata().is_ok_and(|data| data.is_file());
    let read = if is_standard(input) {
        Handle::stdin().ok()
    } else {
        open(input)
    };
    let written = output.map_or_else(|| Handle::stdout().ok(), open);

    if read.as_ref().is_some_and(is_file) && read == written {
        let name = output.map_or("standard output".into(), Path::to_string_lossy);
        return Err(format!(
            "{name} is the input file, and gamedp does not overwrite its input; name another file \
             with `--output`"
        ));
    }
    Ok(())
}

pub fn write(output: Option<&Path>, text: &str) -> Result<(), String> {
    if let Some(path) = output {
        return replace(path, text)
            .map_err(|error| format!("cannot write {}: {error}", path.display()));
    }

    let mut out = io::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        // A reader such as `head` has what it wanted.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(format!("cannot write to standard output: {error}"))
        }
        _ => Ok(()),
    }
}

/// Prints to standard error. If that fails, there is nowhere left to say so.
pub fn tell(text: &str) {
    let _ = writeln!(io::stderr(), "{text}");
}

/// Gives a file all of `text`, or leaves it as it was.
fn replace(path: &Path, text: &str) -> io::Result<()> {
    if !path.is_file() {
        let is_new = fs::symlink_metadata(path).is_err();
        return fs::write(path, text).inspect_err(|_| {
            if is_new {
                let _ = fs::remove_file(path);
            }
        });
    }

    // A symbolic link stays one.
    let path = fs::canonicalize(path)?;
    let permissions = fs::metadata(&path)?.permissions();
    if permissions.readonly() {
        return Err(io::Error::other("it is read-only"));
    }

    let mut draft = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
    draft.write_all(text.as_bytes())?;
    draft.as_file().set_permissions(permissions)?;
    draft.persist(&path)?;
    Ok(())
}
