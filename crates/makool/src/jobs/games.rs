//! The registry of games, and the jobs that can be done with a game that is known only at run time.

use std::sync::Arc;

use makool_board::view::BoardView;
use makool_board::{AnyBoard, Board, BoardRegistry};
use makool_data::{DataSet, Kind};
use makool_model::Model;
use makool_rules::each_game;
use makool_rules::spec::{Spec, SpecError};

use crate::jobs::*;

/// Any game, with its rule options.
pub type AnyGame = Arc<dyn Jobs>;

/// The games that a command line knows. The default is Makool's own.
///
/// ```
/// assert_eq!(makool::Games::default().names(), ["hawalees", "awale", "loa", "tictactoe"]);
/// ```
pub struct Games(Vec<Entry>);

struct Entry {
    name: &'static str,
    is_named_by: fn(&Spec) -> bool,
    read: fn(Spec) -> Result<AnyGame, SpecError>,
}

impl Default for Games {
    fn default() -> Games {
        let mut games = Games(Vec::new());
        each_game!(|G| games.add::<G>());
        games
    }
}

impl Games {
    /// Every job is compiled for a game where this is called, and nowhere else.
    pub(crate) fn add<G: BoardView>(&mut self) {
        let read = |spec: Spec| Ok(Arc::new(spec.into_game::<G>()?) as AnyGame);
        self.0.push(Entry { name: G::NAME, is_named_by: Spec::is_of::<G>, read });
    }

    /// What `--game` calls them.
    pub fn names(&self) -> Vec<&'static str> {
        self.0.iter().map(|entry| entry.name).collect()
    }

    /// The game that a spec names, with its options.
    #[doc(hidden)]
    pub fn find(&self, text: &str) -> Result<AnyGame, SpecError> {
        let spec: Spec = text.parse()?;
        match self.0.iter().find(|entry| (entry.is_named_by)(&spec)) {
            Some(entry) => (entry.read)(spec),
            None => Err(spec.unknown("game", &self.names())),
        }
    }
}

#[doc(hidden)]
impl BoardRegistry for Games {
    fn parse(&self, text: &str) -> Result<AnyBoard, SpecError> {
        Ok(self.find(text)?)
    }

    fn names(&self) -> Vec<&'static str> {
        Games::names(self)
    }
}

/// Makes each generic function `job(game, request, context)` a method of every game.
macro_rules! jobs {
    ($($name:ident: $job:path, $request:ty => $result:ty;)*) => {
        /// The jobs that depend on a game. `Display` gives its spec.
        pub trait Jobs: Board {
            /// Whether the text is one of its positions.
            fn is_position(&self, text: &str) -> bool;

            /// The game so far at that moment.
            fn history(&self, moment: &Moment) -> Result<Box<dyn state::AnyHistory>, Error>;

            /// Hands `take` the rows of self-play, a batch at a time, and gives the number of their games.
            fn self_play(&self, request: &generate::Generation, context: &Context, take: generate::Sink) -> Result<usize, Error>;

            $(
                #[doc = concat!("Runs `", stringify!($job), "` for this game.")]
                fn $name(&self, request: &$request, context: &Context) -> Result<$result, Error>;
            )*
        }

        impl<G: BoardView> Jobs for G {
            fn is_position(&self, text: &str) -> bool {
                self.parse_position(text).is_ok()
            }

            fn history(&self, moment: &Moment) -> Result<Box<dyn state::AnyHistory>, Error> {
                Ok(Box::new(moment.history(*self)?))
            }

            fn self_play(&self, request: &generate::Generation, context: &Context, take: generate::Sink) -> Result<usize, Error> {
                generate::self_play(*self, request, context, take)
            }

            $(fn $name(&self, request: &$request, context: &Context) -> Result<$result, Error> {
                $job(*self, request, context)
            })*
        }
    };
}

jobs! {
    pipeline: run::run, run::Pipeline => run::Finished;
    features: features::add, (Option<&str>, &DataSet) => DataSet;
    model_features: predict::features, predict::Rows<'_> => DataSet;
    shipped_model: export::shipped, Kind => Model;
    duel: matches::run, matches::Duel => matches::DuelResult;
    grade: grade::run, grade::Grading => grade::Graded;
    tournament: tournament::run, tournament::RoundRobin => tournament::Rated;
    tune: tune::run, tune::Tune => tune::Tuned;
    search: search::run, search::Search => search::Explanation;
    estimate: estimate::run, estimate::Estimate => Output;
    tree: tree::run, tree::Tree => tree::Measured;
    show: position::show, Moment => position::Shown;
    perft: position::perft, position::Perft => position::Counted;
    bench: bench::measure, bench::Bench => Vec<bench::Measurement>;
    tables: tables::run_in, tables::Tables => Output;
    proof: proof::run_in, proof::Proof => Output;
    uci: uci::run, uci::Session<'_> => ();
}
