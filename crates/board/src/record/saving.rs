//! Saving a game without writing over anything else.

use std::path::{Path, PathBuf};

use makool_data::files;

use crate::record::Record;

/// Remembers which file is this game's own.
pub struct Saving {
    own: Option<PathBuf>,
}

impl Saving {
    /// The file of a resumed game is its own only if saving `now` would lose nothing of it.
    pub fn new(now: &Record, resumed: Option<(&Path, &Record)>) -> Saving {
        let undated = |record: &Record| {
            let mut record = record.clone();
            record.set_tag("Date", "?");
            record
        };
        Saving {
            own: resumed.filter(|(_, record)| undated(record) == undated(now)).map(|(path, _)| path.into()),
        }
    }

    /// Writes to the file of that name. Without one, that is the game's own file or else a new one.
    pub fn save(&mut self, record: &Record, name: &str, game: &str) -> Result<&Path, String> {
        let fresh =
            || (1..).map(|number| PathBuf::from(format!("{game}-{number}.ogn"))).find(|path| !path.exists());
        let path =
            if name.is_empty() { self.own.clone().or_else(fresh).unwrap_or_default() } else { name.into() };
        if path.exists() && self.own.as_ref() != Some(&path) {
            return Err(format!("{} is there already; give another name", path.display()));
        }
        files::write(&path, record.to_string()).map_err(|error| error.to_string())?;
        Ok(self.own.insert(path))
    }
}
