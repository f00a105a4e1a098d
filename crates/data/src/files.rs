//! Reading files, and writing them whole or not at all.

use std::borrow::Cow;
use std::fs::{self, File, TryLockError};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use tempfile::NamedTempFile;

/// A file that could not be read or written.
#[derive(Debug, thiserror::Error)]
#[error("cannot {action} {}: {cause}{}", path.display(), hint(cause))]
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

/// Windows protects the files that programs have open, and often says no more than "Access is denied".
fn hint(cause: &io::Error) -> &'static str {
    const ACCESS_DENIED: i32 = 5;
    match cause.raw_os_error() {
        Some(ACCESS_DENIED) if cfg!(windows) => "; if another program has it open, close it there",
        _ => "",
    }
}

/// The bytes of a file.
pub fn read(path: &Path) -> Result<Vec<u8>, FileError> {
    fs::read(path).map_err(FileError::reading(path))
}

/// The text of a file in any common encoding, with every line ending in `\n` and plain spaces for
/// no-break ones. `None` if it is not text.
pub fn decode(bytes: &[u8]) -> Option<Cow<'_, str>> {
    decode_with(bytes, None)
}

/// As [`decode`], where it may be known which code page a text has if it is not Unicode.
pub fn decode_with<'a>(bytes: &'a [u8], code_page: Option<&str>) -> Option<Cow<'a, str>> {
    /// The detector is slow, and this much after the first letter beyond ASCII is enough for it.
    const SAMPLE_BYTES: usize = 1 << 18;
    let sample = &bytes[..bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES)];
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, sample.len() == bytes.len());
    let guess = detector.guess(None, Utf8Detection::Allow);
    let known = code_page.and_then(|label| Encoding::for_label(label.as_bytes()));
    let (mut text, ..) = known.filter(|_| guess != UTF_8).unwrap_or(guess).decode(bytes);
    if text.contains('\r') || text.ends_with('\x1a') {
        text = text.trim_end_matches('\x1a').replace("\r\n", "\n").replace('\r', "\n").into();
    }
    if text.contains('\u{a0}') {
        text = text.replace('\u{a0}', " ").into();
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

/// Whether both paths lead to one file that exists.
pub fn are_same(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}

/// Checks that the file can be written, before long work starts. Makes no folder for it yet.
pub fn check_writable(path: &Path) -> Result<(), FileError> {
    let first_to_make = path.ancestors().find(|place| folder_of(place).exists());
    draft_of(first_to_make.unwrap_or(path)).map(drop).map_err(FileError::writing(path))
}

/// Opens or makes a file for appending, and locks it until it is closed. `None` if it is locked already.
///
/// On Windows others can then map the file, but not read it. A file system that has no locks is used without one.
pub fn lock(path: &Path) -> Result<Option<File>, FileError> {
    // Windows does not lock a file that is open only for appending.
    let file = File::options().read(true).append(true).create(true).open(path);
    let file = file.map_err(FileError::writing(path))?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Ok(None),
        Err(TryLockError::Error(cause)) if cause.kind() == io::ErrorKind::PermissionDenied => {
            Err(FileError { action: "lock", path: path.into(), cause })
        }
        _ => Ok(Some(file)),
    }
}

/// A file under a temporary name, which gets its own only when all of it is on disk.
pub struct Draft<'a> {
    path: &'a Path,
    /// That path, with any link followed.
    target: PathBuf,
    writer: BufWriter<NamedTempFile>,
}

impl<'a> Draft<'a> {
    /// An empty draft. If it is dropped unfinished, it leaves nothing behind.
    pub fn new(path: &'a Path) -> Result<Self, FileError> {
        let (file, target) = draft_of(path).map_err(FileError::writing(path))?;
        Ok(Draft { path, target, writer: BufWriter::new(file) })
    }

    /// Puts it in place of any older file.
    pub fn finish(self) -> Result<(), FileError> {
        let attempt = || {
            let (file, mut name) = self.writer.into_inner()?.into_parts();
            file.sync_all()?;
            drop(file);
            // On Windows, tempfile's own `persist` takes no long path and replaces no file that is being read.
            fs::rename(&name, self.target)?;
            name.disable_cleanup(true);
            Ok(())
        };
        attempt().map_err(FileError::writing(self.path))
    }

    /// Gives it another name in the same folder, and so leaves any older file alone. Returns its path.
    pub fn finish_as(self, name: &str) -> Result<PathBuf, FileError> {
        let target = self.target.with_file_name(name);
        Draft { path: &target, target: target.clone(), ..self }.finish()?;
        Ok(target)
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

/// Writes these bytes as a file, whole or not at all.
pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<(), FileError> {
    write_with(path, |writer| writer.write_all(bytes.as_ref()))
}

/// The folder that a file is in.
fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The plain file that writing to `path` should make or replace: where its links lead.
pub(crate) fn destination(path: &Path) -> io::Result<PathBuf> {
    const MAX_LINKS: usize = 40;
    if cfg!(windows) {
        check_windows_name(path)?;
    }
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        // `/dev/stdout` leads here, and then on to any file that the shell has opened for it.
        let folder = folder_of(&path).canonicalize().unwrap_or_default();
        let is_stream = folder.ends_with("fd") && (folder.starts_with("/proc") || folder.starts_with("/dev"));
        if is_stream || fs::metadata(&path).is_ok_and(|found| !found.is_file()) {
            return Err(io::Error::other("it is a folder, a stream or a device, not a plain file"));
        }
        let Ok(link) = fs::read_link(&path) else { return Ok(path) };
        path = folder_of(&path).join(link);
    }
    Err(io::Error::other("its links go round in a circle"))
}

/// Fails for a name that Windows would refuse only when the finished draft is to get it.
fn check_windows_name(path: &Path) -> io::Result<()> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    if name.contains(['<', '>', ':', '"', '|', '?', '*']) {
        return Err(io::Error::other(r#"on Windows a name cannot hold any of < > : " | ? *"#));
    }
    // Which names are devices, such as `NUL` and `aux.csv`, depends on the version of Windows.
    if std::path::absolute(path)?.to_string_lossy().starts_with(r"\\.\") {
        return Err(io::Error::other("Windows keeps that name for a device"));
    }
    Ok(())
}

/// A temporary file beside the [`destination`] of `path`, and that destination.
fn draft_of(path: &Path) -> io::Result<(NamedTempFile, PathBuf)> {
    let target = destination(path)?;
    let folder = folder_of(&target);
    fs::create_dir_all(folder)?;
    let mut builder = tempfile::Builder::new();
    // `create_new` gives the permissions of an ordinary file, not the private ones of a temporary.
    let file = builder.prefix(".makool-").suffix(".part").make_in(folder, |name| File::create_new(name))?;
    Ok((file, target))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_known_code_page_holds_only_for_text_that_is_not_unicode() {
        assert_eq!(decode_with(b"caf\xe9", Some("windows-1251")).unwrap(), "cafй");
        assert_eq!(decode_with("café".as_bytes(), Some("windows-1251")).unwrap(), "café");
    }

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
