//! The folder that a report goes to. It may hold an older page of the same command, which is replaced as a whole,
//! and the user's own files, which stay.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use makool_data::Staging;
use makool_data::files::{self, FileError};
use serde_json::Value;

use crate::draw::ENDINGS;
use crate::page::csv_link;
use crate::{Report, ReportError};

const PAGE: &str = "index.html";
const SUMMARY: &str = "summary.json";
/// The columns of every figure's CSV file in release 0.1, whose pages do not name them.
const RELEASED_COLUMNS: [&str; 3] = ["panel,series,x,y", "panel,row,column,value", "line,depth,cut,score"];
/// How the title of each command's page starts.
const TITLES: [(&str, &str); 7] = [
    ("Makool report", "report"),
    ("Makool: proofs of ", "proof learn"),
    ("Makool: ", "pipeline"),
    ("Analysis", "analyse"),
    ("Experiment", "experiment"),
    ("The tree of ", "tree"),
    ("Cold estimates for ", "estimate"),
];

fn command(title: &str) -> Option<&'static str> {
    TITLES.iter().find(|(start, _)| title.starts_with(start)).map(|&(_, command)| command)
}

/// A folder that a report may be written to.
#[derive(Debug)]
pub struct Destination {
    folder: PathBuf,
    /// The files that the command reads.
    inputs: Vec<PathBuf>,
    /// The files of the older page, if there is one.
    older: Vec<PathBuf>,
}

impl Destination {
    /// Fails unless a page with this title can be written there without loss.
    pub fn claim(folder: &Path, title: &str, inputs: &[PathBuf]) -> Result<Destination, ReportError> {
        let mut destination = Destination { folder: folder.into(), inputs: inputs.into(), older: Vec::new() };
        let path = folder.join(PAGE);
        let page = fs::read_to_string(&path).unwrap_or_default();
        let older_title = page.split_once("<title>").filter(|_| folder.join(SUMMARY).exists());
        if let Some(owner) = older_title.and_then(|(_, title)| command(title)) {
            if Some(owner) != command(title) {
                return Err(ReportError::Taken { path, owner: format!("the page of the command `{owner}`") });
            }
            let is_page = |link: &PathBuf| files::extension(link) == "html";
            let pages: Vec<PathBuf> = links(&path).into_iter().filter(is_page).collect();
            destination.older = [&path].into_iter().chain(&pages).flat_map(|page| plots(page)).collect();
            destination.older.extend(pages);
            destination.older.push(path.clone());
        }
        [PAGE, SUMMARY].into_iter().try_for_each(|name| destination.reserve(name))?;
        files::check_writable(&path)?;
        Ok(destination)
    }

    /// Says that a file of this name belongs to such a page. Fails if one is there without the page, or is an input.
    pub fn reserve(&mut self, name: &str) -> Result<(), ReportError> {
        let path = self.folder.join(name);
        if self.is_input(&path) {
            return Err(ReportError::Input(path));
        } else if !path.exists() {
            return Ok(());
        } else if self.older.is_empty() {
            return Err(ReportError::Taken { path, owner: "not from this command".into() });
        }
        self.older.push(path);
        Ok(())
    }

    /// Whether the older page has figures from data for a model with this name or this hash.
    pub fn has_figures_of(&self, name: &str, hash: &str) -> bool {
        let summary = fs::read(self.folder.join(SUMMARY)).unwrap_or_default();
        let summary: Value = serde_json::from_slice(&summary).unwrap_or_default();
        let mut models = summary["models"].as_array().into_iter().flatten();
        models.any(|model| model["all"].is_object() && (model["name"] == name || model["hash"] == hash))
    }

    fn is_input(&self, path: &Path) -> bool {
        self.inputs.iter().any(|input| files::are_same(input, path))
    }

    /// The files that are out of date once the new report is in place.
    pub fn older(self) -> Vec<PathBuf> {
        self.older.iter().filter(|path| !self.is_input(path)).cloned().collect()
    }

    /// Writes the report into a folder whose files will then be moved here.
    /// A plot that would replace a file of the user's gets another name.
    pub fn write(&self, report: &Report, draft: &Path) -> Result<(), ReportError> {
        let is_foreign =
            |path: PathBuf| path.exists() && !self.older.contains(&path) && !self.is_input(&path);
        let is_free = |stem: &str| {
            !ENDINGS.iter().any(|ending| is_foreign(self.folder.join(format!("{stem}.{ending}"))))
        };
        report.write(draft, &is_free)?;
        let written = fs::read_dir(draft).map_err(FileError::writing(draft))?.flatten();
        let clash = written.map(|file| self.folder.join(file.file_name())).find(|path| self.is_input(path));
        clash.map_or(Ok(()), |path| Err(ReportError::Input(path)))
    }

    /// Puts the report in place of the older one, together with `more` files, each a name and a text.
    pub fn publish(self, report: &Report, more: &[(String, String)]) -> Result<(), ReportError> {
        let staging = Staging::new(&self.folder)?;
        more.iter().try_for_each(|(name, text)| files::write(&staging.path().join(name), text))?;
        self.write(report, &staging.path())?;
        Ok(staging.commit(self.older())?)
    }
}

/// The files of its own folder that a page links to.
fn links(page: &Path) -> Vec<PathBuf> {
    let text = fs::read_to_string(page).unwrap_or_default();
    let names = text.split("<a href=\"").skip(1).filter_map(|link| Some(link.split_once('"')?.0));
    names.filter(|name| !name.contains(['/', '\\', '#'])).map(|name| page.with_file_name(name)).collect()
}

/// The files that a page links to and that are still its plots. Saved games may have taken the name of a CSV file.
fn plots(page: &Path) -> Vec<PathBuf> {
    let text = fs::read_to_string(page).unwrap_or_default();
    let is_own_csv = |path: &Path| {
        let columns = BufReader::new(File::open(path).ok()?).lines().next()?.ok()?;
        let is_named = text.contains(&csv_link(path.file_name()?.to_str()?, &columns).into_string());
        Some(is_named || RELEASED_COLUMNS.contains(&columns.as_str()))
    };
    let is_plot = |path: &PathBuf| match files::extension(path).as_str() {
        "csv" => is_own_csv(path).unwrap_or(false),
        ending => ENDINGS.contains(&ending),
    };
    links(page).into_iter().filter(is_plot).collect()
}
