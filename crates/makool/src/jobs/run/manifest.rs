//! The lock on a run's folder, and the record of the settings that the work in it was done with.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use makool_data::files::{self, FileError};
use makool_data::{Note, Remedy, Staging};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::jobs::Error;

/// The version of the manifest's format.
const FORMAT: u32 = 1;

/// One setting of a run.
pub(crate) struct Setting {
    name: &'static str,
    value: Value,
    is_fixed: bool,
}

impl Setting {
    /// One that all work in a folder must share.
    pub fn fixed(name: &'static str, value: impl Serialize) -> Setting {
        Setting { name, value: json!(value), is_fixed: true }
    }

    /// One that the user may change, by saying that they mean to.
    pub(crate) fn changeable(name: &'static str, value: impl Serialize) -> Setting {
        Setting { is_fixed: false, ..Setting::fixed(name, value) }
    }
}

#[derive(Serialize, Deserialize)]
struct Contents {
    format: u32,
    settings: Map<String, Value>,
}

/// The manifest of a folder that no other run can use until this is dropped, or its program ends.
pub(crate) struct Manifest {
    path: PathBuf,
    _lock: File,
}

impl Manifest {
    /// Fails if another run is at work in the folder.
    pub fn lock(folder: &Path) -> Result<Manifest, Error> {
        fs::create_dir_all(folder).map_err(FileError::writing(folder))?;
        let lock = files::lock(&folder.join("run.lock"))?.ok_or_else(|| Error::Locked(folder.into()))?;
        Staging::clear_leftovers(folder);
        Ok(Manifest { path: folder.join("run.json"), _lock: lock })
    }

    /// Fails if a setting differs from that of the work so far, unless it is changeable and `allows_change` is set.
    pub fn check(&self, settings: &[Setting], allows_change: bool) -> Result<(), Error> {
        let before = if self.path.exists() { self.read()? } else { Map::new() };
        let changed =
            |setting: &&Setting| before.get(setting.name).is_some_and(|before| *before != setting.value);
        let refused: Vec<&Setting> =
            settings.iter().filter(changed).filter(|setting| setting.is_fixed || !allows_change).collect();
        if refused.is_empty() {
            return Ok(());
        }
        let describe = |Setting { name, value, .. }: &&Setting| {
            format!("{name} was {} and is now {}", text(&before[*name]), text(value))
        };
        let changes = refused.iter().map(describe).collect::<Vec<_>>().join(", and ");
        let folder = self.path.parent().unwrap_or(&self.path).display();
        let remedy = if refused.iter().any(|setting| setting.is_fixed) {
            Remedy::OtherOut
        } else {
            Remedy::ChangeSettings
        };
        Err(Error::WrongCall(Note::new(
            format!("the run in {folder} cannot go on with other settings: {changes}"),
            remedy,
        )))
    }

    fn read(&self) -> Result<Map<String, Value>, Error> {
        let refuse = |reason| Error::BadSettings { path: self.path.clone(), reason };
        let bytes = files::read(&self.path)?;
        let contents: Contents =
            serde_json::from_str(&files::decode(&bytes).unwrap_or_default()).map_err(|error| {
                refuse(format!("it is damaged ({error}); without it the run goes on unchecked"))
            })?;
        files::check_format(contents.format.into(), FORMAT).map_err(refuse)?;
        Ok(contents.settings)
    }

    /// Records the settings.
    pub fn write(&self, settings: &[Setting]) -> Result<(), Error> {
        let contents = Contents { format: FORMAT, settings: values(settings) };
        Ok(files::write(&self.path, format!("{:#}\n", json!(contents)))?)
    }
}

fn values(settings: &[Setting]) -> Map<String, Value> {
    settings.iter().map(|setting| (setting.name.into(), setting.value.clone())).collect()
}

/// A value as the user would give it.
fn text(value: &Value) -> String {
    match value {
        Value::Null => "the default".into(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(text).collect::<Vec<_>>().join(","),
        other => other.to_string(),
    }
}
