//! Flags that several requests share, and the parsers of their values.

use std::fmt::Debug;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use makool_board::AnyBoard;
use makool_data::Shell;

use crate::jobs::{AnyGame, Context, Error};

/// Where runs go unless the user says otherwise.
pub(crate) const RUNS: &str = "runs";
/// The help of `--game`.
pub(crate) const GAME_HELP: &str = "hawalees[:columns=4..8,seeds=2..4,rules=paper,sowing=either,opening=outer], awale[:finish=playout], loa[:rules=olympiad] or tictactoe";
/// The help of `--agent`.
pub(crate) const AGENT_HELP: &str = "Who plays: KIND[:key=value,...], such as alphabeta:depth=8 or net:model=FILE,ms=50 [default: default, which is net with any shipped book]";

/// A request, and the game that it is for.
#[derive(clap::Args)]
pub struct InGame<R: clap::Args> {
    #[arg(long, help = GAME_HELP)]
    pub(crate) game: String,
    #[command(flatten)]
    pub(crate) request: R,
}

/// The game that a spec on the command line names.
pub fn game(spec: &str, context: &Context) -> Result<AnyGame, Error> {
    context.games.find(spec).map_err(|error| Error::wrong_call(format!("--game {spec}: {error}")))
}

/// The board of the game that a spec names, if one is given.
pub fn board(spec: Option<&str>, context: &Context) -> Result<Option<AnyBoard>, Error> {
    spec.map(|spec| Ok(game(spec, context)? as AnyBoard)).transpose()
}

/// Parses a number in a range.
pub fn within<T>(range: RangeInclusive<T>) -> impl Fn(&str) -> Result<T, String> + Clone
where
    T: FromStr + PartialOrd + Debug + Clone,
{
    move |text| {
        let number = text.trim().replace('_', "").parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| format!("it must be a number from {:?} to {:?}", range.start(), range.end()))
    }
}

/// Parses one of a few words.
pub(crate) fn one_of<T: Clone + Send + Sync + 'static>(
    words: &'static [(&'static str, T)],
) -> impl TypedValueParser<Value = T> {
    let find = |word: String| {
        words.iter().find(|pair| pair.0 == word).map(|pair| pair.1.clone()).ok_or("unknown word")
    };
    PossibleValuesParser::new(words.iter().map(|pair| pair.0)).try_map(find)
}

/// The name that the program was started by.
pub fn program() -> String {
    let path = PathBuf::from(std::env::args_os().next().unwrap_or_default());
    path.file_stem().map_or("makool".into(), |stem| stem.to_string_lossy().into())
}

/// The command that is running, as it would be typed.
pub fn typed() -> String {
    std::env::args_os()
        .skip(1)
        .fold(program(), |line, word| format!("{line} {}", Shell::OWN.quoted(&word.to_string_lossy())))
}

/// Parses one of the names of an enum's variants.
pub fn named<T>(names: impl IntoIterator<Item = &'static str>) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err: std::error::Error + Send + Sync + 'static> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|name| name.parse::<T>())
}
