//! The command line: arguments in, text or JSON out. The work is the other crates'.

mod agents;
mod analyse;
mod apply;
mod arguments;
mod bench;
mod board;
mod console;
mod estimate;
mod fit;
mod generate;
mod matches;
mod pipeline;
mod play;
mod report;
mod search;
mod serve;
mod switches;
mod tables;
mod train;
mod tree;
mod uci;

use std::io::Write;

use clap::{CommandFactory, Parser, Subcommand};
use makool_rules::with_game;
use serde_json::Value;

use agents::ForPeople;
use console::Console;

/// The stack of each thread. The search recurses, and so does polars, unoptimised.
const STACK_BYTES: usize = 32 << 20;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// Arguments that parse, but make no sense together.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct WrongCall(String);

fn wrong_call<T>(reason: impl Into<String>) -> Result<T> {
    Err(WrongCall(reason.into()).into())
}

/// Work of which some failed. The result of the rest is still printed.
#[derive(Debug, thiserror::Error)]
#[error("{cause}")]
struct PartlyDone {
    output: Output,
    cause: String,
}

/// A command's result, in both forms.
#[derive(Debug)]
struct Output {
    json: Value,
    text: String,
}

/// Train board-game networks by self-play, see how good they are, and play with them.
///
/// Start with `makool pipeline` to train, or `makool serve` to play. Results go to stdout, progress and notes to stderr.
#[derive(Parser)]
#[command(name = "makool", version, max_term_width = 100)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Print one JSON object instead of text
    #[arg(long, global = true, help_heading = "Global options")]
    json: bool,
    /// Use this many threads [default: all cores]
    #[arg(long, global = true, help_heading = "Global options", value_name = "N", value_parser = arguments::within(1..=256usize))]
    threads: Option<usize>,
    /// Show no progress and no notes
    #[arg(long, global = true, help_heading = "Global options")]
    quiet: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Do the whole job: self-play, three models, a match and a report
    Pipeline(pipeline::Pipeline),
    /// Make a data set by self-play
    Generate(generate::Generate),
    /// Fit a network to a table
    Train(Box<train::Train>),
    /// Fit the Mahalanobis classifier to a table
    Classify(fit::Classify),
    /// Print a model's answer for each row of a table, as CSV
    Predict(apply::Predict),
    /// Work out the features of positions
    Features(apply::Features),
    /// Write a model as ONNX or JSON
    Export(apply::Export),
    /// Draw the plots of models and matches, and a page that holds them
    Report(report::Report),
    /// Play paired games between two agents
    Match(Box<matches::Duel>),
    /// Play a round robin and rate the agents
    Tournament(matches::Tournament),
    /// Play a game in the terminal
    Play(play::Play),
    /// Play in a browser
    Serve(serve::Serve),
    /// Find the mistakes in game records
    #[command(alias = "analyze")]
    Analyse(analyse::Analyse),
    /// Choose one move, and explain it
    Search(search::Search),
    /// Predict the nodes, time and memory of a search
    Estimate(estimate::Estimate),
    /// Compare the searches by nodes, and draw a small game tree
    Tree(tree::Tree),
    /// Show a board and its legal moves
    Show(board::Show),
    /// Count move sequences
    Perft(board::Perft),
    /// Build, probe and verify endgame tables
    #[command(subcommand)]
    Tables(tables::Tables),
    /// Be a UCI engine, for a GUI such as Aualé
    Uci(uci::Uci),
    /// Run a fixed search, whose node count is a fingerprint of the engine
    Bench(bench::Bench),
    /// Print a shell's completion script
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

impl Cli {
    /// Runs the command and prints its result.
    pub fn run(self) -> Result<()> {
        if let Some(threads) = self.threads {
            // SAFETY: no other thread exists yet.
            unsafe { std::env::set_var("POLARS_MAX_THREADS", threads.to_string()) };
        }
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads.unwrap_or(0))
            .stack_size(STACK_BYTES)
            .build()?;
        let console = Console::new(self.quiet);
        let output = pool.install(|| self.dispatch(&console));
        console.finish();
        match &output {
            Ok(done) => done.iter().try_for_each(|output| self.print(output))?,
            Err(error) => error
                .downcast_ref()
                .into_iter()
                .try_for_each(|PartlyDone { output, .. }| self.print(output))?,
        }
        output.map(drop)
    }

    fn print(&self, Output { json, text }: &Output) -> std::io::Result<()> {
        match self.json {
            true => writeln!(std::io::stdout(), "{json:#}"),
            false => writeln!(std::io::stdout(), "{}", text.strip_suffix('\n').unwrap_or(text)),
        }
    }

    /// The result, unless the command has done its own printing.
    fn dispatch(&self, console: &Console) -> Result<Option<Output>> {
        let roster = &ForPeople::new(self.threads, console);
        match &self.command {
            Command::Pipeline(command) => command.run(console),
            Command::Generate(command) => with_game!(command.game.game, |game| command.run(game, console)),
            Command::Train(command) => command.run(console),
            Command::Classify(command) => command.run(console),
            Command::Predict(command) => command.run(self.json, console),
            Command::Features(command) => {
                with_game!(command.game.game, |game| command.run(game, self.json, console))
            }
            Command::Export(command) => command.run(),
            Command::Report(command) => command.run(console),
            Command::Match(command) => with_game!(command.games.game.game, |game| command.run(game, console)),
            Command::Tournament(command) => {
                with_game!(command.games.game.game, |game| command.run(game, console))
            }
            Command::Play(command) => command.run(roster, self.json),
            Command::Serve(command) => return command.run(roster, self.json).map(|()| None),
            Command::Analyse(command) => command.run(roster, console),
            Command::Search(command) => {
                with_game!(command.at.game.game, |game| command.run(game, roster))
            }
            Command::Estimate(command) => with_game!(command.at.game.game, |game| command.run(game, console)),
            Command::Tree(command) => with_game!(command.at.game.game, |game| command.run(game)),
            Command::Show(command) => with_game!(command.at.game.game, |game| command.run(game)),
            Command::Perft(command) => with_game!(command.at.game.game, |game| command.run(game)),
            Command::Tables(command) => command.run(console),
            Command::Bench(command) => command.run(console),
            Command::Uci(command) => {
                return with_game!(command.game.game, |game| command.run(game, roster)).map(|()| None);
            }
            Command::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(*shell, &mut Cli::command(), "makool", &mut script);
                let text = String::from_utf8(script)?;
                Ok(Output { json: serde_json::json!({ "script": text }), text })
            }
        }
        .map(Some)
    }
}
