//! The commands, and the options that all of them take.

use std::io::{self, Write};

use clap::{CommandFactory, Parser, Subcommand};
use serde_json::json;

use super::console::input_line;
use super::{Console, Result, apply, fit, play, serve, train};
use crate::jobs::arguments::{self, InGame};
use crate::jobs::proof::{self, Proof};
use crate::jobs::{
    Context, Moment, Output, analyse, bench, estimate, experiment, export, features, generate, grade,
    matches, position, predict, report, run, search, tables, tournament, tree, tune, uci,
};

/// Fit networks to your own tables, or train them to play board games.
///
/// Start with `makool train` for a table, `makool pipeline` for a game, or `makool serve` to play. Results go to stdout, progress and notes to stderr.
#[derive(Parser)]
#[command(name = "makool", version, max_term_width = 100)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Print one JSON object instead of text
    #[arg(long, global = true, help_heading = "Global options")]
    pub json: bool,
    /// Use this many threads [default: all cores]
    #[arg(long, global = true, help_heading = "Global options", value_name = "N", value_parser = arguments::within(1..=256usize))]
    pub threads: Option<usize>,
    /// Show no progress and no notes
    #[arg(long, global = true, help_heading = "Global options")]
    pub quiet: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Do the whole job: self-play, the models, a match and a report
    Pipeline(run::Pipeline),
    /// Make a data set by self-play
    Generate(InGame<generate::Generate>),
    /// Fit a network, or a committee of them, to a data set
    Train(Box<train::Train>),
    /// Fit the Mahalanobis classifier to a data set
    Classify(fit::Classify),
    /// Print a model's answer for each row of a data set, as CSV
    Predict(predict::Prediction),
    /// Work out the features of positions
    Features(InGame<features::Features>),
    /// Write a model as ONNX, JSON, C, MATLAB or a workbook
    Export(export::Export),
    /// Draw the plots of models and matches, and a page that holds them
    Report(report::ReportRequest),
    /// Compare a grid of settings over several seeds, in a table and a figure
    Experiment(experiment::Experiment),
    /// Play paired games between two agents
    Match(Box<InGame<matches::Duel>>),
    /// Hold an agent against perfect play, and count its errors
    Grade(InGame<grade::Grading>),
    /// Play a round robin and rate the agents
    Tournament(InGame<tournament::RoundRobin>),
    /// Tune the search's parameters by games
    Tune(InGame<tune::Tune>),
    /// Play a game in the terminal
    Play(play::Play),
    /// Play in a browser
    Serve(serve::Serve),
    /// Find the mistakes in game records
    #[command(alias = "analyze")]
    Analyse(analyse::Analyse),
    /// Choose one move, and explain it
    Search(InGame<search::Search>),
    /// Predict the size, time and memory of a search or a proof
    Estimate(InGame<estimate::Estimate>),
    /// Compare the searches by nodes, and draw a small game tree
    Tree(InGame<tree::Tree>),
    /// Show a board and its legal moves
    Show(InGame<Moment>),
    /// Count move sequences
    Perft(InGame<position::Perft>),
    /// Build, probe and verify endgame tables
    #[command(subcommand)]
    Tables(tables::Tables),
    /// Solve a game, and check the proof
    #[command(subcommand)]
    Proof(Box<Proof>),
    /// Be a UCI engine, for a GUI such as Aualé
    Uci(InGame<uci::Uci>),
    /// Run a fixed search, whose node count is a fingerprint of the engine
    Bench(bench::Bench),
    /// Print a shell's completion script
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

impl Command {
    /// Whether it is a job of a game that saves what is finished when Ctrl-C stops it.
    fn saves_when_interrupted(&self) -> bool {
        match self {
            Command::Proof(request) => matches!(**request, Proof::Build(_)),
            command => matches!(command, Command::Generate(_) | Command::Match(_) | Command::Tournament(_)),
        }
    }
}

impl Cli {
    /// The result, unless the command has done its own printing.
    pub(super) fn dispatch(&self, context: &Context, console: &Console) -> Result<Option<Output>> {
        if self.command.saves_when_interrupted() {
            console.catch_interrupt()?;
        }
        let find = |spec| arguments::game(spec, context);
        Ok(Some(match &self.command {
            Command::Pipeline(request) => run::run_all(request, context)?,
            Command::Generate(InGame { game, request }) => {
                Output::of(generate::run(&find(game)?, request, context)?)
            }
            Command::Train(command) => command.run(console)?,
            Command::Classify(command) => command.run(console)?,
            Command::Predict(request) => {
                apply::deliver(&predict::run(request, context)?, request.out.as_deref(), self.json)?
            }
            Command::Features(InGame { game, request }) => {
                let rows = features::run(&find(game)?, request, context)?;
                apply::deliver(&rows, request.out.as_deref(), self.json)?
            }
            Command::Export(request) => Output::of(export::run(request, context)?),
            Command::Report(request) => request.publish(console)?,
            Command::Experiment(request) => experiment::run(request, context)?,
            Command::Play(command) => command.run(self.json, context)?,
            Command::Match(call) => {
                let result = find(&call.game)?.duel(&call.request, context)?;
                Output { errors: result.ending.errors(), ..Output::of(&result) }
            }
            Command::Tournament(InGame { game, request }) => {
                let result = find(game)?.tournament(request, context)?;
                Output { errors: result.ending.errors(), ..Output::of(&result) }
            }
            Command::Grade(InGame { game, request }) => Output::of(find(game)?.grade(request, context)?),
            Command::Tune(InGame { game, request }) => Output::of(find(game)?.tune(request, context)?),
            Command::Analyse(request) => analyse::run(request, context)?,
            Command::Search(InGame { game, request }) => Output::of(find(game)?.search(request, context)?),
            Command::Estimate(InGame { game, request }) => find(game)?.estimate(request, context)?,
            Command::Tree(InGame { game, request }) => Output::of(find(game)?.tree(request, context)?),
            Command::Show(InGame { game, request }) => Output::of(find(game)?.show(request, context)?),
            Command::Perft(InGame { game, request }) => Output::of(find(game)?.perft(request, context)?),
            Command::Tables(request) => tables::run(request, context)?,
            Command::Proof(request) => proof::run(request, context)?,
            Command::Bench(request) => Output::of(bench::run(request, context)?),
            Command::Serve(command) => return command.run(self.json, context).map(|()| None),
            Command::Uci(InGame { game, request }) => {
                // A controller that has stopped listening will also close the input.
                let say = &|line: &str| _ = writeln!(io::stdout(), "{line}");
                find(game)?.uci(&uci::Session { request, listen: &input_line, say }, context)?;
                return Ok(None);
            }
            Command::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(*shell, &mut Cli::command(), arguments::program(), &mut script);
                let script = String::from_utf8_lossy(&script);
                Output::new(&json!({ "script": script }), script)
            }
        }))
    }
}
