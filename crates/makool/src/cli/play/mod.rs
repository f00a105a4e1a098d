//! `play`.

mod dialogue;
mod saving;

use std::path::PathBuf;

use clap::Args;
use makool_arena::agents::AgentSpec;
use makool_rules::{AnyGame, Hawalees, History, Outcome, Side, with_game};
use makool_study::record::{self, Record, RecordText};
use makool_study::view::BoardView;
use makool_study::{GameInProgress, Level, Roster};
use serde_json::json;

use super::agents::ForPeople;
use super::arguments::{fresh_seed, one_of};
use super::{Output, Result, wrong_call};
use dialogue::Dialogue;
use saving::Saving;

#[derive(Args)]
pub struct Play {
    /// hawalees, awale, loa or tictactoe, with any options [default: hawalees]
    #[arg(long)]
    game: Option<AnyGame>,
    /// How strong the opponent is [default: medium]
    #[arg(long, value_parser = one_of(&Level::NAMED))]
    level: Option<Level>,
    /// Or any agent, such as mcts or net:model=FILE,ms=500
    #[arg(long, conflicts_with = "level")]
    agent: Option<AgentSpec>,
    /// Your side: first, second, or its name, such as north [default: first]
    #[arg(long)]
    side: Option<String>,
    /// Start from this position
    #[arg(long, value_name = "P")]
    position: Option<String>,
    /// Play these moves first
    #[arg(long, value_name = "M")]
    moves: Option<String>,
    /// Go on with the game in this record, on the side and at the level that it names
    #[arg(long, value_name = "FILE", conflicts_with_all = ["position", "moves"])]
    resume: Option<PathBuf>,
    /// The seed of an opponent that uses chance [default: another each time]
    #[arg(long)]
    seed: Option<u64>,
}

impl Play {
    /// With `as_json`, the dialogue goes to stderr.
    pub fn run(&self, roster: &ForPeople, as_json: bool) -> Result<Output> {
        let Some(path) = &self.resume else {
            return with_game!(self.game.unwrap_or(Hawalees::default().into()), |game| {
                let history = History::parse(
                    game,
                    self.position.as_deref(),
                    self.moves.as_deref().unwrap_or_default(),
                )?;
                self.sit(history, None, roster, as_json)
            });
        };
        let refuse = |reason| format!("cannot resume {}: {reason}", path.display());
        let record = match &record::load(path)?[..] {
            [RecordText { record, .. }] => record.clone().map_err(refuse)?,
            several => {
                return Err(refuse(format!(
                    "it holds {} games; `analyse` gives each its own file",
                    several.len()
                ))
                .into());
            }
        };
        with_game!(record.game(self.game).map_err(refuse)?, |game| {
            let replay = record.replay(game).map_err(refuse)?;
            replay.flaw.map_or(Ok(()), |flaw| Err(refuse(flaw)))?;
            self.sit(replay.history, Some(&record), roster, as_json)
        })
    }

    fn sit<G: BoardView>(
        &self,
        history: History<G>,
        resumed: Option<&Record>,
        roster: &ForPeople,
        as_json: bool,
    ) -> Result<Output> {
        let game = *history.game();
        let (saved_side, saved_level) = resumed.map(Record::sitting::<G>).unwrap_or_default();
        let person = match self.side.as_deref().map(G::side_named) {
            Some(None) => {
                return wrong_call(format!(
                    "--side must be first, second, {} or {}",
                    G::SIDES[0],
                    G::SIDES[1]
                ));
            }
            Some(Some(side)) => side,
            None => saved_side.or(resumed.map(|_| game.to_move(history.position()))).unwrap_or(Side::First),
        };
        let level = self.agent.is_none().then(|| self.level.or(saved_level).unwrap_or(Level::Medium));
        let opponent = level
            .map_or_else(|| roster.load(game, self.agent.as_ref()), |level| level.opponent(game, roster))?;
        let mut sitting =
            GameInProgress::new(history, person, &opponent, level, self.seed.unwrap_or_else(fresh_seed))?;
        let mut saving = Saving::new(&sitting.record(), self.resume.as_deref().zip(resumed));
        Dialogue { sitting: &mut sitting, saving: &mut saving, roster, to_stderr: as_json }.run()?;

        let history = &sitting.history;
        Ok(Output {
            text: format!(
                "Moves: {}",
                if history.moves().is_empty() { "none".into() } else { history.moves_text() }
            ),
            json: json!({
                "game": game.to_string(), "moves": history.moves_text(), "position": game.position_text(history.position()),
                "result": history.outcome().map(Outcome::name),
            }),
        })
    }
}
