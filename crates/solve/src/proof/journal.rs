//! The work on an open proof, written down as it is done, so that a kill loses only the last moments.
//!
//! After the header, each entry is: whether a draw suffices, the length of a code, the code, and the
//! place of a move. A position of a win comes after all that its move leads to, so any first part of a
//! journal holds only whole strategies.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use makool_data::files::{self, FileError};

use super::store::Entry;
use super::{Header, Store};

/// All strategies that have been found, whichever side they are for.
#[derive(Default)]
pub(crate) struct Strategies {
    /// The moves that win.
    pub wins: Store,
    /// The moves that are believed not to lose.
    pub holds: Store,
}

impl Strategies {
    /// Reads a journal, up to its last whole entry.
    pub fn replay(mut journal: &[u8]) -> Strategies {
        let strategies = Strategies::default();
        while let Some(&[draw_suffices @ (0 | 1), length @ 1..=255]) = journal.split_off(..2)
            && let Some([code @ .., place]) = journal.split_off(..=usize::from(length))
        {
            if draw_suffices == 1 {
                strategies.holds.update(code, |_| Some(Entry { place: *place, mark: 0 }));
            } else {
                strategies.wins.add(code, *place);
            }
        }
        strategies
    }

    /// The store for goals of that sort.
    pub fn of(&self, draw_suffices: bool) -> &Store {
        if draw_suffices { &self.holds } else { &self.wins }
    }

    /// The code and the move of each position that has this mark.
    pub fn marked(&mut self, wanted: u8) -> Vec<&[u8]> {
        let all = self.wins.entries().chain(self.holds.entries());
        all.filter(|&(mark, _)| mark == wanted).map(|(_, entry)| entry).collect()
    }

    pub fn positions(&self) -> usize {
        self.wins.positions() + self.holds.positions()
    }

    /// The memory that they take, with that of the list by which they will be sorted.
    pub fn bytes(&self) -> usize {
        self.wins.bytes() + self.holds.bytes() + self.positions() * size_of::<&[u8]>()
    }
}

/// A journal that is being written. After a failure it keeps the error in place of its file.
pub(crate) struct Journal {
    path: PathBuf,
    file: Mutex<io::Result<BufWriter<File>>>,
}

impl Journal {
    /// Replaces the file by one that holds these strategies, and locks it.
    pub fn begin(header: &Header, strategies: &mut Strategies, path: &Path) -> Result<Journal, FileError> {
        files::write_with(path, |file| {
            header.write(file)?;
            for (draw_suffices, store) in [(0, &mut strategies.wins), (1, &mut strategies.holds)] {
                for (_, entry) in store.entries() {
                    file.write_all(&[draw_suffices, entry.len() as u8 - 1])?;
                    file.write_all(entry)?;
                }
            }
            Ok(())
        })?;
        let taken = || FileError::writing(path)(io::Error::other("another build has just begun on it"));
        let file = files::lock(path)?.ok_or_else(taken)?;
        Ok(Journal { path: path.into(), file: Mutex::new(Ok(BufWriter::new(file))) })
    }

    /// Whether some process is writing the journal at `path`.
    pub(crate) fn is_in_use(path: &Path) -> bool {
        File::open(path)
            .is_ok_and(|file| matches!(file.try_lock_shared(), Err(std::fs::TryLockError::WouldBlock)))
    }

    /// Adds an entry, and says whether all has gone well so far.
    pub fn record(&self, draw_suffices: bool, code: &[u8], place: u8) -> bool {
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        let entry: [&[u8]; 3] = [&[draw_suffices.into(), code.len() as u8], code, &[place]];
        if let Ok(writer) = &mut *file
            && let Err(error) = entry.iter().try_for_each(|bytes| writer.write_all(bytes))
        {
            *file = Err(error);
        }
        file.is_ok()
    }

    /// Writes out what is left.
    pub fn close(self) -> Result<(), FileError> {
        let file = self.file.into_inner().unwrap_or_else(PoisonError::into_inner);
        file.and_then(|mut file| file.flush()).map_err(FileError::writing(&self.path))
    }
}
