//! Arguments that several commands share.

use std::fmt::Debug;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use makool_frames::{Decimal, Delimiter, Dialect};
use makool_model::text::quoted;
use makool_rules::{AnyGame, History, Notation};

use super::{Result, wrong_call};

/// Where runs go unless the user says otherwise.
pub const RUNS: &str = "runs";

/// Parses a number in a range.
pub fn within<T>(range: RangeInclusive<T>) -> impl Fn(&str) -> std::result::Result<T, String> + Clone
where
    T: FromStr + PartialOrd + Debug + Clone,
{
    move |text| {
        let number = text.trim().replace('_', "").parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| format!("it must be a number from {:?} to {:?}", range.start(), range.end()))
    }
}

/// Parses one of a few words.
pub fn one_of<T: Clone + Send + Sync + 'static>(
    words: &'static [(&'static str, T)],
) -> impl TypedValueParser<Value = T> {
    let find = |word: String| {
        words.iter().find(|pair| pair.0 == word).map(|pair| pair.1.clone()).ok_or("unknown word")
    };
    PossibleValuesParser::new(words.iter().map(|pair| pair.0)).try_map(find)
}

/// The command that is running, as it would be typed.
pub fn typed() -> String {
    std::env::args_os()
        .skip(1)
        .fold("makool".into(), |line, word| format!("{line} {}", quoted(&word.to_string_lossy())))
}

/// A seed for games with people, which differs from run to run.
pub fn fresh_seed() -> u64 {
    std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), ())
}

/// Fails if `out` is one of the files that the command reads.
pub fn check_not_input<'a>(out: &Path, inputs: impl IntoIterator<Item = &'a PathBuf>) -> Result<()> {
    match out.canonicalize() {
        Ok(real) if inputs.into_iter().any(|input| input.canonicalize().is_ok_and(|input| input == real)) => {
            wrong_call(format!(
                "--out {} would overwrite a file that this command reads; give another name",
                out.display()
            ))
        }
        _ => Ok(()),
    }
}

#[derive(Args)]
pub struct GameChoice {
    /// hawalees[:columns=4..8,seeds=2..4,rules=paper], awale[:finish=playout], loa[:rules=olympiad] or tictactoe
    #[arg(long)]
    pub game: AnyGame,
}

/// A moment in a game.
#[derive(Args)]
pub struct Moment {
    #[command(flatten)]
    pub game: GameChoice,
    /// Start from this position, such as 4-4-4-4-4-4-4-4-4-4-4-4-0-0-S
    #[arg(long, value_name = "P")]
    position: Option<String>,
    /// Play these moves first, such as "F f B"
    #[arg(long, value_name = "M")]
    moves: Option<String>,
}

impl Moment {
    pub fn history<G: Notation>(&self, game: G) -> Result<History<G>> {
        Ok(History::parse(game, self.position.as_deref(), self.moves.as_deref().unwrap_or_default())?)
    }

    /// As [`Moment::history`], for a game that must not be over.
    pub fn open_history<G: Notation>(&self, game: G) -> Result<History<G>> {
        let history = self.history(game)?;
        match history.outcome() {
            Some(outcome) => Err(format!(
                "there is no move to search for: the game is over ({})",
                G::outcome_text(outcome)
            )
            .into()),
            None => Ok(history),
        }
    }
}

/// How to read text tables. Each of these is worked out from the file unless it is given.
#[derive(Args)]
#[command(next_help_heading = "ReadingFlags text tables (worked out from the file unless given)")]
pub struct ReadingFlags {
    /// comma, semicolon, tab, spaces, or one character
    #[arg(long)]
    delimiter: Option<Delimiter>,
    /// The decimal mark
    #[arg(long, value_parser = one_of(&[("point", Decimal::Point), ("comma", Decimal::Comma)]))]
    decimal: Option<Decimal>,
    /// Whether the first row names the columns
    #[arg(long, value_parser = one_of(&[("yes", true), ("no", false)]))]
    header: Option<bool>,
    /// Pass over this many lines at the top
    #[arg(long, value_name = "LINES", default_value_t = 0, hide_default_value = true)]
    skip: usize,
    /// A further word that marks a missing cell; may be repeated
    #[arg(long, value_name = "WORD", allow_hyphen_values = true)]
    missing: Vec<String>,
}

impl ReadingFlags {
    pub fn dialect(&self) -> Dialect {
        Dialect {
            delimiter: self.delimiter,
            decimal: self.decimal,
            header: self.header,
            skip: self.skip,
            missing: self.missing.clone(),
        }
    }
}
