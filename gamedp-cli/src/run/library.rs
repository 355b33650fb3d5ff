//! The sources of gamedp, which this program carries so that it needs no checkout.

use include_dir::{Dir, DirEntry};
use std::path::{Path, PathBuf};

/// Every file of the library, by its path as in the repository.
pub(super) fn files() -> Vec<(PathBuf, &'static [u8])> {
    let own = gamedp::__SOURCES.map(|(path, text)| (PathBuf::from(path), text.as_bytes()));
    let mut files = Vec::from(own);
    for (name, (manifest, src)) in [
        ("gamedp-compiler", gamedp_compiler::SOURCES),
        ("gamedp-runtime", gamedp_runtime::SOURCES),
    ] {
        files.push((Path::new(name).join("Cargo.toml"), manifest.as_bytes()));
        add(&src, &Path::new(name).join("src"), &mut files);
    }
    files
}

fn add(folder: &Dir<'static>, root: &Path, files: &mut Vec<(PathBuf, &'static [u8])>) {
    for entry in folder.entries() {
        match entry {
            DirEntry::Dir(inner) => add(inner, root, files),
            DirEntry::File(file) => files.push((root.join(file.path()), file.contents())),
        }
    }
}
