//! Reading files, and writing them whole or not at all.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use tempfile::NamedTempFile;

/// A file that could not be read or written.
#[derive(Debug, thiserror::Error)]
#[error("cannot {action} {}: {cause}", path.display())]
pub struct FileError {
    action: &'static str,
    path: PathBuf,
    cause: io::Error,
}

impl FileError {
    /// Names the file in an error that came up while reading it.
    pub fn reading(path: &Path) -> impl FnOnce(io::Error) -> FileError {
        move |cause| FileError { action: "read", path: path.into(), cause }
    }

    /// Names the file in an error that came up while writing it.
    pub fn writing(path: &Path) -> impl FnOnce(io::Error) -> FileError {
        move |cause| FileError { action: "write", path: path.into(), cause }
    }
}

/// The bytes of a file.
pub fn read(path: &Path) -> Result<Vec<u8>, FileError> {
    fs::read(path).map_err(FileError::reading(path))
}

/// The text of a file in UTF-8, UTF-16 or Windows-1252, with every line ending in `\n` and
/// plain spaces for no-break ones. `None` if it is not text.
pub fn decode(bytes: &[u8]) -> Option<Cow<'_, str>> {
    let encoding = match bytes {
        [0, 1..=255, ..] => UTF_16BE,
        [1..=255, 0, ..] => UTF_16LE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    };
    // A byte-order mark overrules the guess.
    let (mut text, ..) = encoding.decode(bytes);
    if text.contains(['\r', '\u{a0}', '\x1a']) {
        let plain = text.trim_end_matches('\x1a').replace("\r\n", "\n").replace('\r', "\n");
        text = plain.replace('\u{a0}', " ").into();
    }
    (!text.contains('\0')).then_some(text)
}

/// Fails, with the reason, for a file whose format is newer than the `known` one.
pub fn check_format(version: u64, known: u32) -> Result<(), String> {
    if version > known.into() {
        return Err(format!("it has format {version}, from a newer Makool; this one reads up to {known}"));
    }
    Ok(())
}

/// The extension of a path in lower case, or nothing.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Makes the folder of `path` and checks that the file can be written, before long work starts.
pub fn check_writable(path: &Path) -> Result<(), FileError> {
    draft_of(path).map(drop).map_err(FileError::writing(path))
}

/// A file under a temporary name, which gets its own only when all of it is on disk.
pub struct Draft<'a> {
    path: &'a Path,
    writer: BufWriter<NamedTempFile>,
}

impl<'a> Draft<'a> {
    /// An empty draft. If it is dropped unfinished, it leaves nothing behind.
    pub fn new(path: &'a Path) -> Result<Self, FileError> {
        Ok(Draft { path, writer: BufWriter::new(draft_of(path).map_err(FileError::writing(path))?) })
    }

    /// Puts it in place of any older file.
    pub fn finish(self) -> Result<(), FileError> {
        let attempt = || {
            let file = self.writer.into_inner()?;
            file.as_file().sync_all()?;
            file.persist(self.path)?;
            Ok(())
        };
        attempt().map_err(FileError::writing(self.path))
    }
}

impl Write for Draft<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

/// Writes a file as a [`Draft`].
pub fn write_with(path: &Path, fill: impl FnOnce(&mut Draft) -> io::Result<()>) -> Result<(), FileError> {
    let mut draft = Draft::new(path)?;
    fill(&mut draft).map_err(FileError::writing(path))?;
    draft.finish()
}

/// [`write_with`] for bytes that are at hand.
pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<(), FileError> {
    write_with(path, |writer| writer.write_all(bytes.as_ref()))
}

fn draft_of(path: &Path) -> io::Result<NamedTempFile> {
    if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
        return Err(io::Error::other("it is a folder or a device, not a plain file"));
    }
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    // `create_new` gives the permissions of an ordinary file, not the private ones of a temporary.
    tempfile::Builder::new().prefix(".makool-").suffix(".part").make_in(folder, |name| File::create_new(name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_the_older_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("kept.txt");
        write(&path, "older").unwrap();
        let error =
            write_with(&path, |writer| writer.write_all(b"half").and(Err(io::Error::other("disk full"))));
        assert!(error.unwrap_err().to_string().ends_with("kept.txt: disk full"));
        assert_eq!(read(&path).unwrap(), b"older");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
