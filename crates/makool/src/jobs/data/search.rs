//! Finding the data that a model was fitted to, from any folder.

use std::collections::HashSet;
use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf};

use makool_data::{Dialect, Unobserved};
use makool_model::{Card, Recipe};

use super::{Data, Source};

/// Why a model's own data are not at hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Absence {
    /// No file has their name.
    Gone,
    /// The files that have it hold other rows.
    Changed,
}

/// The folder that a model's file is in, or will be in, with the links followed as far as they exist.
fn folder_of(model: &Path) -> PathBuf {
    let path = std::path::absolute(model).unwrap_or_default();
    let resolve = |start: &Path| Some(start.canonicalize().ok()?.join(path.strip_prefix(start).ok()?));
    let mut file = path.ancestors().find_map(resolve).unwrap_or_default();
    file.pop();
    file
}

/// Prepares the recipe of a model that is saved as `out`, so that its data can be found from any
/// folder, after a move and on another system, and so that it does not tell the name of the user's home folder.
pub fn make_portable(recipe: &mut Recipe, out: &Path) {
    let home = std::env::home_dir().filter(|home| home.parent().is_some());
    recipe.folder = way_to_working_folder(&folder_of(out), home.as_deref());
    let shorten = |path: &Path| match home.as_ref().and_then(|home| path.strip_prefix(home).ok()) {
        Some(rest) => with_slashes(&Path::new("~").join(rest)),
        None => with_slashes(path),
    };
    recipe.data.iter_mut().for_each(|name| *name = shorten(name.as_ref()));
    recipe.conventions.dialect.target_file.iter_mut().for_each(|path| *path = shorten(path).into());
    let Some(home) = home else { return };
    let inside = |folder: &Path| folder.join("").display().to_string();
    let command = recipe.command.replace(&inside(&home), &inside("~".as_ref()));
    recipe.command = command.replace(&with_slashes(&home.join("")), "~/");
}

/// A path in the form that every system reads.
fn with_slashes(path: &Path) -> String {
    path.display().to_string().replace(MAIN_SEPARATOR, "/")
}

/// The relative path from a folder to the working folder, unless that would spell out the home folder.
fn way_to_working_folder(from: &Path, home: Option<&Path>) -> Option<String> {
    let here = Path::new(".").canonicalize().ok()?;
    let home = home.and_then(|home| home.canonicalize().ok());
    if home.is_some_and(|home| here.starts_with(&home) && !from.starts_with(&home)) {
        return None;
    }
    let shared = here.components().zip(from.components()).take_while(|(a, b)| a == b).count();
    if shared == 0 {
        // No relative path leads to another drive.
        return std::env::current_dir().ok().map(|here| with_slashes(&here));
    }
    let up = from.components().skip(shared).map(|_| Component::ParentDir);
    Some(with_slashes(&up.chain(here.components().skip(shared)).collect::<PathBuf>()))
}

/// A path that a model records, with this user's home folder in place of `~`.
pub(super) fn with_home(recorded: impl AsRef<Path>) -> PathBuf {
    let path = recorded.as_ref();
    path.strip_prefix("~").ok().zip(std::env::home_dir()).map_or(path.into(), |(rest, home)| home.join(rest))
}

/// The data of the model that was read from `path`. Their hash tells them from other files of their name.
///
/// Their paths are followed from the folder that the model records, from the working folder, and
/// from each folder that holds the model. Then the same is tried without the paths' first folders.
pub fn own_data(card: &Card, path: Option<&Path>, dialect: &Dialect) -> Result<Data, Absence> {
    let own = path.map(folder_of).unwrap_or_default();
    let recorded = card.recipe.folder.iter().map(|folder| own.join(folder));
    let starts: Vec<PathBuf> =
        recorded.chain([PathBuf::new()]).chain(own.ancestors().map(PathBuf::from)).collect();
    let names = Source::of(card).paths;
    let depth = names.iter().map(|name| name.components().count()).max().unwrap_or(0);

    let mut tried = HashSet::new();
    for (dropped, start) in (0..depth).flat_map(|dropped| starts.iter().map(move |start| (dropped, start))) {
        let follow = |name: &Path| {
            let steps = name.components();
            let dropped = dropped.min(steps.clone().count().saturating_sub(1));
            start.join(steps.skip(dropped).collect::<PathBuf>())
        };
        let paths: Vec<PathBuf> = names.iter().map(|name| follow(name)).collect();
        let files: Option<Vec<PathBuf>> =
            paths.iter().map(|path| path.canonicalize().ok().filter(|file| file.is_file())).collect();
        if !files.is_some_and(|files| tried.insert(files)) {
            continue;
        }
        // With a card that names these files, they are read just as they were for the fit.
        let mut moved = card.clone();
        moved.recipe.data = paths.iter().map(|path| path.display().to_string()).collect();
        let target_file = &mut moved.recipe.conventions.dialect.target_file;
        *target_file = target_file.as_ref().map(|name| follow(&with_home(name)));
        let source = Source { dialect: dialect.clone(), ..Source::of(&moved) };
        if let Ok(data) = source.read_to_fit(&[], Some(&moved), &Unobserved)
            && data.belongs_to(card)
        {
            return Ok(data);
        }
    }
    Err(if tried.is_empty() { Absence::Gone } else { Absence::Changed })
}
