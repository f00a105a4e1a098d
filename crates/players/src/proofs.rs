//! The book that an agent plays by, and the guides with which it proves more.

use std::sync::Arc;
use std::time::Instant;

use makool_data::{Kind, Unobserved};
use makool_engine::features::Learnable;
use makool_engine::proof_cost::ProofCostEstimator;
use makool_engine::{MAX_DEPTH, Score};
use makool_rules::{History, Side};
use makool_solve::proof::{Adviser, Extent, Guide, Guides, ProofFile, check, doubtful_moves};

use crate::{AgentFactory, GameModel, Limits, MoveTimer, PlayerError, Searcher, Source, shipped};

/// The size of an adviser's transposition table, as the nodes that it is made for.
const ADVISER_NODES: u64 = 1 << 18;

/// A finished proof or its top, which has been checked.
#[derive(Clone)]
pub struct Book<G: Learnable> {
    game: G,
    pub(crate) file: ProofFile,
    /// Who wins by it, or `None` if it proves a draw.
    pub winner: Option<Side>,
    /// By record, the moves that could not be confirmed and are not played. Empty if all are sure.
    doubtful: Arc<[bool]>,
}

impl<G: Learnable> Book<G> {
    /// The book that an option names, if it names one. Where the option is left open, it is any shipped one.
    pub fn open(game: G, source: &Source) -> Result<Option<Self>, PlayerError> {
        let shipped = shipped::books().find(|book| book.header.game == game.to_string());
        let file = match (source, shipped.clone()) {
            (Source::None, _) | (Source::Unnamed, None) => return Ok(None),
            (Source::Shipped, None) => return Err(PlayerError::NoShippedProof(game.to_string())),
            (Source::Shipped | Source::Unnamed, Some(file)) => file,
            (Source::File(path), _) => ProofFile::open(path)?,
        };
        let winner = file.claim(&game)?.0.winner();
        let is_shipped = shipped.is_some_and(|own| own.header == file.header && own.body() == file.body());
        let doubtful = if is_shipped || file.is_intact()? {
            Vec::new()
        } else if file.header.extent == Extent::Book {
            doubtful_moves(game, &file, &AgentFactory::or_strongest(game, None, &Unobserved)?.guides(1)?)?
        } else {
            check(&game, &file, &|_| {})?;
            Vec::new()
        };
        Ok(Some(Book { game, file, winner, doubtful: doubtful.into() }))
    }

    /// Its move in a position, whatever came before.
    fn move_in(&self, position: &G::Position) -> Option<G::Move> {
        let (record, mv) = self.file.find(&self.game, position)?;
        mv.filter(|_| self.doubtful.get(record) != Some(&true))
    }

    /// Whether the mover should have a win that the book does not spell out: the book has this position, or the
    /// mover played its move in the last position that it had.
    pub(crate) fn promises_win(&self, history: &History<G>) -> bool {
        let mut played = history.positions().iter().zip(history.moves()).rev();
        let was_followed = |(position, &mv)| Some(self.move_in(position)? == mv);
        self.winner == Some(self.game.to_move(history.position()))
            && (self.file.find(&self.game, history.position()).is_some()
                || played.find_map(was_followed) == Some(true))
    }

    /// The move that keeps its result in this game.
    ///
    /// A winning line is only sure not to meet an earlier position if the winner has followed the proof from there.
    pub fn move_after(&self, history: &History<G>) -> Option<G::Move> {
        let moves = &history.moves()[history.moves().len() - history.repeatable().len()..];
        let strays =
            |(past, &mv)| Some(self.game.to_move(past)) == self.winner && self.move_in(past) != Some(mv);
        let is_sure = history.outcome().is_none() && !history.repeatable().iter().zip(moves).any(strays);
        self.move_in(history.position()).filter(|_| is_sure)
    }

    /// `win` or `loss`, if it proves that of this move.
    pub fn verdict(&self, history: &History<G>, mv: G::Move) -> Option<&'static str> {
        let mover = self.game.to_move(history.position());
        self.winner_after(history, mv).map(|winner| if winner == mover { "win" } else { "loss" })
    }

    /// The side that it proves to win after this move.
    pub fn winner_after(&self, history: &History<G>, mv: G::Move) -> Option<Side> {
        let after = history.after(mv);
        self.winner.filter(|_| self.move_after(history) == Some(mv) || self.move_after(&after).is_some())
    }
}

impl<G: Learnable> Adviser<G> for Searcher<G> {
    fn advise_by(&mut self, line: &History<G>, nodes: u64, deadline: Option<Instant>) -> (G::Move, Score) {
        let limits = Limits { nodes: Some(nodes), ..Limits::depth(MAX_DEPTH) };
        let choice = self.search(line, &MoveTimer::start(limits).by(deadline), &mut |_| {});
        (choice.best, choice.score.unwrap_or(0))
    }
}

impl<G: Learnable> AgentFactory<G> {
    /// The proof-cost estimator that the spec names, or else the shipped one if that covers the rules.
    pub fn proof_cost_model(&self) -> Result<Option<GameModel>, PlayerError> {
        match &self.spec.proof_cost {
            Source::Unnamed => Ok(GameModel::open(&self.game, Kind::Proofs, None).ok()),
            named => GameModel::named(&self.game, Kind::Proofs, named),
        }
    }

    /// Guides for a prover on that many threads, with this agent's network, endgame table and proof-cost estimator.
    pub fn guides(&self, threads: usize) -> Result<Guides<G>, PlayerError> {
        let estimator = self.proof_cost_model()?.map(|model| model.proof_cost_estimator(&self.game));
        self.guided_by(estimator.transpose()?.as_ref(), threads)
    }

    /// The same with another estimator, or with none.
    pub fn guided_by(
        &self,
        estimator: Option<&ProofCostEstimator>,
        threads: usize,
    ) -> Result<Guides<G>, PlayerError> {
        let mut advising = self.clone();
        advising.spec.limits = Limits { nodes: Some(ADVISER_NODES), ..Limits::default() };
        advising.estimator = None;
        advising.spec.search_options().into_iter().for_each(|options| options.threads = 1);
        let guide = |_| {
            let adviser = Box::new(advising.searcher().ok_or(PlayerError::NotSearching("proofs"))?);
            Ok(Guide { adviser, estimator: estimator.cloned(), diligence: 1.0 })
        };
        Ok(Guides::new((0..threads).map(guide).collect::<Result<Vec<_>, PlayerError>>()?))
    }
}
