//! Building, splitting and verifying proofs, and taking their tops as books.

mod build;
pub(super) mod forecast;
mod refit;
mod study;

use std::path::PathBuf;
use std::time::Instant;

use build::{Build, Split};
use makool_data::text::grouped;
use makool_engine::features::Learnable;
use makool_solve::proof::{self, Built, Claim, ProofFile};
use serde::Serialize;
use serde_json::json;

use super::arguments::{self, InGame, within};
use super::proof_cost::{self, Learn};
use crate::jobs::{Content, Context, Error, Moment, Output, check_not_input};

/// What to do with a proof.
#[derive(clap::Subcommand)]
pub enum Proof {
    /// Solve a game or a position; the same command goes on
    Build(InGame<Build>),
    /// Check a proof by the rules alone
    Verify {
        /// The proof's file
        proof: PathBuf,
        /// Refuse it unless it proves the start of this game, or the position that is named
        #[arg(long)]
        game: Option<String>,
        /// Refuse it unless it proves this position
        #[arg(long, value_name = "P")]
        position: Option<String>,
        /// Or the position after these moves
        #[arg(long, value_name = "M")]
        moves: Option<String>,
    },
    /// Keep the top of a win, for an agent's proof=FILE, and print its main line
    Book {
        /// The proof's file
        proof: PathBuf,
        /// The largest size of the book
        #[arg(long, value_name = "N", default_value_t = 2048, value_parser = within(1..=4_000_000usize))]
        kib: usize,
        /// The book's file
        #[arg(long, value_name = "BOOK")]
        out: PathBuf,
    },
    /// List positions that can be proved apart, and then given to `build --merge`
    Split(InGame<Split>),
    /// Learn a proof-cost estimator, in rounds of generating and training; the same command goes on
    Learn(InGame<Learn>),
}

/// Finds the request's game, or that of its proof, and does the work in it.
pub fn run(request: &Proof, context: &Context) -> Result<Output, Error> {
    let game = match request {
        Proof::Build(InGame { game, .. })
        | Proof::Split(InGame { game, .. })
        | Proof::Learn(InGame { game, .. })
        | Proof::Verify { game: Some(game), .. } => arguments::game(game, context)?,
        Proof::Verify { proof, .. } | Proof::Book { proof, .. } => {
            let file = ProofFile::open(proof)?;
            let game = context.games.find(&file.header.game);
            game.map_err(|error| {
                file.refusal(format!("its header is damaged, or is of another game: {error}"))
            })?
        }
    };
    game.proof(request, context)
}

pub(super) fn run_in<G: Learnable>(game: G, request: &Proof, context: &Context) -> Result<Output, Error> {
    match request {
        Proof::Build(build) => build.request.run(game, context),
        Proof::Split(split) => split.request.run(game, context),
        Proof::Learn(learn) => proof_cost::run(game, &learn.request, context),
        Proof::Verify { proof, game: named, position, moves } => {
            let file = ProofFile::open(proof)?;
            if named.is_some() || position.is_some() || moves.is_some() {
                check_subject(game, &file, &Moment { position: position.clone(), moves: moves.clone() })?;
            }
            Ok(verify(game, &file, context)?.output("Checked"))
        }
        Proof::Book { proof, kib, out } => {
            check_not_input(out, [proof])?;
            Content::Book.check(out)?;
            let file = ProofFile::open(proof)?;
            verify(game, &file, context)?;
            // In the main line the defender always makes the reply that takes the largest proof.
            let (positions, line) = proof::write_book(game, &file, kib * 1024, out)?;
            let line = line.moves_text();
            let text = format!("{} positions: {}\nMain line: {line}", grouped(positions), out.display());
            Ok(Output::new(&json!({ "positions": positions, "main_line": line }), text))
        }
    }
}

/// Fails if the proof is of this game, but about another position than the moment's.
fn check_subject<G: Learnable>(game: G, file: &ProofFile, moment: &Moment) -> Result<(), Error> {
    if file.header.game != game.to_string() {
        return Ok(());
    }
    let (own, wanted) = (&file.header.position, game.position_text(moment.history(game)?.position()));
    if *own != wanted {
        let reason = format!("it is about the position {own}, not {wanted}; name its position to check it");
        return Err(file.refusal(reason).into());
    }
    Ok(())
}

/// Checks a proof by the rules alone.
fn verify<G: Learnable>(game: G, file: &ProofFile, context: &Context) -> Result<Standing, Error> {
    let start = Instant::now();
    let (_, root) = file.claim(&game)?;
    Ok(Standing::new(game, &root, Built::checked(&game, file, context.observer)?, start))
}

/// What a file proves, or how far its work has come.
#[derive(Serialize)]
struct Standing {
    game: String,
    position: String,
    /// What is proved, unless the proof is open.
    result: Option<Claim>,
    /// The same in words.
    #[serde(skip)]
    verdict: Option<String>,
    /// The positions in which the proof has a move.
    positions: usize,
    seconds: f64,
}

impl Standing {
    fn new<G: Learnable>(game: G, root: &G::Position, built: Built, start: Instant) -> Standing {
        Standing {
            game: game.to_string(),
            position: game.position_text(root),
            result: built.result,
            verdict: built.result.map(Claim::text::<G>),
            positions: built.positions,
            seconds: start.elapsed().as_secs_f64(),
        }
    }

    /// `done` is the word for what was done with a finished proof.
    fn output(&self, done: &str) -> Output {
        let Standing { game, position, verdict, positions, seconds, .. } = self;
        let positions = grouped(positions);
        let text = match verdict {
            Some(verdict) => {
                format!(
                    "{done}: {verdict} in {game} from {position}\n{positions} positions, in {seconds:.1} s"
                )
            }
            None => format!("Still open, with {positions} positions so far. The same command goes on."),
        };
        Output::new(self, text)
    }
}
