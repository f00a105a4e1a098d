//! The rule for every output: a job may replace only a file of the kind that it writes.
//!
//! A file's kind is told from what it holds, since its name may be anything.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use makool_arena::saved;
use makool_data::files::{self, FileError};
use makool_data::{MOVE, Note, POSITION, Remedy, Schema};
use makool_model::export::MARK;

use crate::jobs::{Error, check_not_input};

/// This much of a file's start shows what it is.
const HEAD_BYTES: u64 = 1 << 20;

/// The kinds of file that jobs write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    /// A model's own file.
    Model,
    /// A model in another program's format.
    Export,
    /// Rows that have a schema.
    DataSet,
    /// A model's answers.
    Predictions,
    /// The games of a match, in any format.
    Games,
    /// An endgame table.
    Table,
    /// A proof, or the work on one.
    Proof,
    /// The top of a proof.
    Book,
}

impl Content {
    /// Fails unless a file of this kind can be written at `path` without the loss of anything else.
    pub fn check(self, path: &Path) -> Result<(), Error> {
        files::check_writable(path)?;
        if !path.metadata().is_ok_and(|file| file.len() > 0) {
            return Ok(());
        }
        let found = match Content::of(path).map_err(FileError::reading(path))? {
            Some(content) if content == self => return Ok(()),
            Some(content) => format!("{}, not", content.name()),
            None => "something other than".into(),
        };
        let text = format!("{} holds {found} {}, so it is not replaced", path.display(), self.name());
        Err(Error::WrongCall(Note::new(text, Remedy::OtherOut)))
    }

    /// The same for any file that rows are to go to, which must be none of `inputs` and have a format for rows.
    pub(crate) fn check_rows<'a>(
        self,
        out: Option<&Path>,
        inputs: impl IntoIterator<Item = &'a PathBuf>,
    ) -> Result<(), Error> {
        let Some(out) = out else { return Ok(()) };
        check_not_input(out, inputs)?;
        makool_formats::check_writable(out)?;
        self.check(out)
    }

    fn name(self) -> &'static str {
        match self {
            Content::Model => "a Makool model",
            Content::Export => "an export of a Makool model",
            Content::DataSet => "a generated data set",
            Content::Predictions => "a model's predictions",
            Content::Games => "a saved match",
            Content::Table => "an endgame table",
            Content::Proof => "a proof",
            Content::Book => "a book",
        }
    }

    /// Whether that is what a file holds.
    pub(crate) fn is_in(self, path: &Path) -> bool {
        path.is_file() && Content::of(path).is_ok_and(|content| content == Some(self))
    }

    /// What the file holds, if a job wrote it.
    fn of(path: &Path) -> io::Result<Option<Content>> {
        let mut file = File::open(path)?;
        let mut head = Vec::new();
        (&file).take(HEAD_BYTES).read_to_end(&mut head)?;
        if let Some((length, rest)) = head.split_first_chunk()
            && rest.starts_with(b"{\"__metadata__\"")
        {
            // A safetensors file starts with the length of its header, whose keys come in any order.
            let missing = u64::from_le_bytes(*length).saturating_sub(rest.len() as u64);
            (&mut file).take(missing).read_to_end(&mut head)?;
            return Ok(String::from_utf8_lossy(&head)
                .contains("\"makool_format\"")
                .then_some(Content::Model));
        }
        let text = String::from_utf8_lossy(&head);
        let starts =
            |start: &str| text.chars().filter(|c| !c.is_whitespace()).take(start.len()).eq(start.chars());
        Ok(match head[..] {
            _ if starts("makool-table") => Some(Content::Table),
            _ if starts("makool-proof") && text.contains(r#""extent":"book""#) => Some(Content::Book),
            _ if starts("makool-proof") => Some(Content::Proof),
            // The first two fields of ONNX are its version and the name of its producer.
            [0x08, _, 0x12, 6, ..] if head[4..].starts_with(b"makool") => Some(Content::Export),
            _ if starts(r#"{"format":1,"hash":"#) => Some(Content::Export),
            _ if text.trim_start_matches(['/', '*', '%', ' ']).starts_with(MARK) => Some(Content::Export),
            [b'P', b'K', ..] if ends_in_mark(&mut file) => Some(Content::Export),
            _ if starts(r#"{"matches":[{"game":"#) || are_match_records(&text) => Some(Content::Games),
            _ if starts("PAR1") => Content::of_parquet(path),
            _ => Content::of_csv(&head),
        })
    }

    fn of_parquet(path: &Path) -> Option<Content> {
        let data_set = makool_formats::parquet_head(path)?;
        if data_set.schema.is_some() {
            return Some(Content::DataSet);
        }
        let names: Vec<&str> = data_set.columns.iter().map(|column| column.name.as_str()).collect();
        Content::of_rows(&names, data_set.columns.last()?.values.labels().next().as_deref())
    }

    fn of_csv(head: &[u8]) -> Option<Content> {
        let mut reader = csv::Reader::from_reader(head);
        let first_row = reader.records().next().transpose().ok()?;
        let names: Vec<&str> = reader.headers().ok()?.iter().collect();
        Content::of_rows(&names, first_row.as_ref().and_then(|row| row.iter().next_back()))
    }

    /// Judges by the names of the columns, and by the first cell of the last one. A column that a person has added
    /// makes the file theirs.
    fn of_rows(names: &[&str], last_cell: Option<&str>) -> Option<Content> {
        let is_predicted = |name: &&str| {
            [POSITION.name, MOVE.name, "prediction", "low", "high", "part", "outside"].contains(name)
                || ["prediction_", "low_", "high_", "score_"].iter().any(|start| name.starts_with(start))
        };
        if names.last() == Some(&Schema::COLUMN)
            && last_cell.is_none_or(|cell| cell.starts_with(Schema::PREFIX))
        {
            Some(Content::DataSet)
        } else if names.contains(&"prediction") && names.iter().all(is_predicted) {
            Some(Content::Predictions)
        } else {
            saved::fields().map(|(name, _)| name).eq(names.iter().copied()).then_some(Content::Games)
        }
    }
}

fn ends_in_mark(file: &mut File) -> bool {
    let mut end = [0; MARK.len()];
    let read = file.seek(SeekFrom::End(-(MARK.len() as i64))).and_then(|_| file.read_exact(&mut end));
    read.is_ok() && end == MARK.as_bytes()
}

/// Whether these are records as a match saves them: without a date, with a round, and with no comment or variation.
fn are_match_records(text: &str) -> bool {
    let games = text.matches("[Variant ").count();
    // The text may end among the tags of a game.
    let is_in_all =
        |tag: &str| text.matches(tag).count() >= (games - usize::from(text.len() as u64 >= HEAD_BYTES));
    text.starts_with("[Variant ")
        && ["[Date \"?\"]", "[Makool "].into_iter().all(is_in_all)
        && !text.contains("[Round \"?\"]")
        && text.lines().all(|line| line.starts_with('[') || !line.contains(['{', '(', ';']))
}
