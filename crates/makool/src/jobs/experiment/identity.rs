//! The names of an experiment's files, which change whenever anything that decides a file does.

use std::env;
use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use makool_data::Shell;
use makool_data::files::FileError;
use makool_players::AgentSpec;
use serde_json::{Value, json};
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use crate::jobs::{AnyGame, Error};

/// A name for the work that these parts and this version of Makool decide.
pub fn name(parts: Value) -> String {
    format!("{:016x}", xxh3_64(json!([env!("CARGO_PKG_VERSION"), parts]).to_string().as_bytes()))
}

/// A hash of a file's bytes.
pub fn digest(path: &Path) -> Result<u64, FileError> {
    let attempt = || -> io::Result<u64> {
        let mut reader = BufReader::new(File::open(path)?);
        let mut hasher = Xxh3::new();
        while let bytes @ [_, ..] = reader.fill_buf()? {
            hasher.update(bytes);
            let length = bytes.len();
            reader.consume(length);
        }
        Ok(hasher.digest())
    };
    attempt().map_err(FileError::reading(path))
}

/// All that decides how an agent plays: its options, the models that it finds by itself, and each file that it names.
pub(crate) fn of_agent(game: &AnyGame, agent: &AgentSpec) -> Result<Value, Error> {
    let digests = named_files(&agent.to_string()).map(|path| digest(&path)).collect::<Result<Vec<_>, _>>()?;
    Ok(json!([game.agent_in_full(agent)?, digests]))
}

/// The files among a spec's values. An engine's command adds its program and those among its arguments.
fn named_files(spec: &str) -> impl Iterator<Item = PathBuf> {
    let mut paths = Vec::new();
    for (key, value) in spec.split(',').filter_map(|option| option.split_once('=')) {
        paths.push(PathBuf::from(value.trim()));
        if key.trim().to_lowercase().ends_with("cmd") {
            let words = Shell::OWN.words(value);
            paths.extend(words.first().and_then(|program| on_search_path(program)));
            paths.extend(words.iter().flat_map(|word| word.split('=')).map(PathBuf::from));
        }
    }
    paths.into_iter().filter(|path| path.is_file())
}

fn on_search_path(program: &str) -> Option<PathBuf> {
    let names = [program.to_owned(), format!("{program}{}", env::consts::EXE_SUFFIX)];
    env::split_paths(&env::var_os("PATH")?)
        .flat_map(|folder| names.each_ref().map(|name| folder.join(name)))
        .find(|path| path.is_file())
}
