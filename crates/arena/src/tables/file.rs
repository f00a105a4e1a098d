//! A table's file: the line `makool-table VERSION GAME SEEDS CHECKSUM`, padded to 128 bytes, and
//! then the records.

use std::any::Any;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use makool_engine::endgame::{Endgame, EndgameTable, Oracle};
use makool_engine::features::Learnable;
use makool_engine::with_tabled_game;
use makool_model::files::{self, FileError};
use makool_rules::{AnyGame, with_game};
use memmap2::Mmap;
use xxhash_rust::xxh3::xxh3_64;

use super::positions;
use crate::ArenaError;

const MAGIC: &str = "makool-table";
const FORMAT: u32 = 1;
const HEADER_BYTES: usize = 128;

/// Writes the records that [`build`](super::build) gave, whole or not at all.
pub fn save<G: Endgame>(game: &G, seeds: u32, records: &[u8], path: &Path) -> Result<(), FileError> {
    let header = format!("{MAGIC} {FORMAT} {} {seeds} {:016x}", game.table_rules(), xxh3_64(records));
    files::write_with(path, |file| {
        writeln!(file, "{header:0$}", HEADER_BYTES - 1)?;
        file.write_all(records)
    })
}

/// A mapped file whose size and checksum are right.
pub struct EndgameFile {
    path: PathBuf,
    map: Mmap,
    /// The rules that it was built under.
    pub game: AnyGame,
    /// The most seeds of its positions.
    pub seeds: u32,
    checksum: String,
}

impl EndgameFile {
    /// Maps the file and reads it through once.
    pub fn open(path: &Path) -> Result<EndgameFile, ArenaError> {
        let refuse = |reason: String| ArenaError::BadTable { path: path.into(), reason };
        let file = File::open(path).map_err(FileError::reading(path))?;
        if !file.metadata().is_ok_and(|found| found.is_file()) {
            return Err(refuse("it is not a plain file".into()));
        }
        // SAFETY: the map is only read. Makool replaces a table by renaming a new file over it,
        // and never writes to one in place.
        let map = unsafe { Mmap::map(&file) }.map_err(FileError::reading(path))?;
        let (game, seeds, checksum) = check(&map).map_err(refuse)?;
        Ok(EndgameFile { path: path.into(), map, game, seeds, checksum })
    }

    /// The hash of the records.
    pub fn checksum(&self) -> &str {
        &self.checksum
    }

    /// The table for use under these rules.
    pub fn for_game<G: Endgame>(self, game: &G) -> Result<EndgameTable<G>, ArenaError> {
        if self.game.to_string() != game.table_rules().to_string() {
            let made_for = with_game!(self.game, |rules| rules.base_rules().to_string());
            return Err(ArenaError::BadTable {
                path: self.path,
                reason: format!("it was built for {made_for}, not for {game}"),
            });
        }
        Ok(EndgameTable::new(*game, self.seeds, Arc::new(self)))
    }

    /// The same for a player of any game.
    pub fn oracle<G: Learnable>(self, game: G) -> Result<Oracle<G>, ArenaError> {
        let oracle = with_tabled_game!(game.into(), |game| Box::new(Oracle::from(self.for_game(&game)?))
            as Box<dyn Any>);
        oracle.and_then(|oracle| Some(*oracle.downcast().ok()?)).ok_or(ArenaError::NoTables(G::NAME))
    }
}

impl AsRef<[u8]> for EndgameFile {
    fn as_ref(&self) -> &[u8] {
        &self.map[HEADER_BYTES..]
    }
}

fn check(bytes: &[u8]) -> Result<(AnyGame, u32, String), String> {
    fn size<G: Endgame>(game: &G, seeds: u32) -> Option<usize> {
        (seeds <= G::MAX_SEEDS).then(|| positions(game, seeds) * G::ENTRY_BYTES)
    }
    if !bytes.starts_with(MAGIC.as_bytes()) {
        return Err("it was not made by `makool tables build`".into());
    }
    let damaged = || "its header is cut off or damaged".to_owned();
    let (header, records) = bytes.split_at_checked(HEADER_BYTES).ok_or_else(damaged)?;
    let words: Vec<&str> = str::from_utf8(header).map_err(|_| damaged())?.split_whitespace().collect();
    files::check_format(words.get(1).and_then(|word| word.parse().ok()).ok_or_else(damaged)?, FORMAT)?;
    let [_, _, game, seeds, checksum] = words[..] else { return Err(damaged()) };
    let (game, seeds): (AnyGame, u32) = game.parse().ok().zip(seeds.parse().ok()).ok_or_else(damaged)?;
    let expected = with_tabled_game!(game, |game| size(&game, seeds)).flatten().ok_or_else(damaged)?;
    if records.len() != expected {
        Err(format!(
            "it is cut off or padded: {seeds} seeds take {expected} bytes, and it has {}",
            records.len()
        ))
    } else if checksum != format!("{:016x}", xxh3_64(records)) {
        Err("it was altered: its checksum does not match".into())
    } else {
        Ok((game, seeds, checksum.into()))
    }
}
