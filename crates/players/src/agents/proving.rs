//! An agent that plays by a proof where it has one, and otherwise searches.

use std::time::{Duration, Instant};

use makool_engine::Score;
use makool_engine::features::Learnable;
use makool_engine::score::PROVED_WIN;
use makool_rules::cpu::Portable;
use makool_rules::{History, Side};
use makool_solve::proof::{Goal, Guides, Prover, Store, Tally};

use crate::{Agent, Answer, Book, Choice, Limits, MoveTimer, Watch};

/// The most time that a move spends on proving what follows the book.
const PATIENCE_MS: f64 = 3500.0;
/// The highest cost of a proof that is tried where the book ends. Estimates run far above the truth, so this is generous.
const EDGE_COST: f32 = 22.0;
/// The positions that a proof is taken to add in a millisecond, for deciding whether one is worth a try.
const POSITIONS_PER_MS: f64 = 20.0;

/// A proof that was built during the game.
struct OwnProof<G: Learnable> {
    wins: Store,
    /// The game's positions up to the proof's last move. The proof is only valid for a game with this history.
    positions: Vec<G::Position>,
}

/// See the [module](self).
pub struct Proving<G: Learnable> {
    agent: Box<dyn Agent<G>>,
    book: Book<G>,
    /// Without them it proves nothing itself, and the search has all of the time wherever the book has no move.
    guides: Option<Guides<G>>,
    own: Option<OwnProof<G>>,
}

impl<G: Learnable> Proving<G> {
    pub fn new(agent: Box<dyn Agent<G>>, book: Book<G>, guides: Option<Guides<G>>) -> Self {
        Proving { agent, book, guides, own: None }
    }

    /// A move that wins by a proof which never returns to a position of this game.
    fn winning_move(&mut self, history: &History<G>, timer: &MoveTimer) -> Option<G::Move> {
        let game = history.game();
        // Since the proof's last move, only the opponent may have moved.
        let goes_on = |own: &OwnProof<G>| {
            let mut since = history.positions()[..history.moves().len()].iter().skip(own.positions.len() - 1);
            history.positions().starts_with(&own.positions)
                && since.all(|past| game.to_move(past) != game.to_move(history.position()))
        };
        let wins = match self.own.take().filter(goes_on) {
            Some(own) => own.wins,
            None => self.prove(history, timer)?,
        };
        let place = wins.place(&game.position_code(history.position()))?;
        let mv = game.moves(Portable, history.position()).nth(place.into())?;
        let positions = [history.positions(), &[game.play(Portable, history.position(), mv)]].concat();
        self.own = Some(OwnProof { wins, positions });
        Some(mv)
    }

    /// Tries for a win where the book promises one. Where it has a drawing move, no search needs the time, so
    /// a win that looks cheap is tried too.
    fn prove(&self, history: &History<G>, timer: &MoveTimer) -> Option<Store> {
        let guides = self.guides.as_ref()?;
        let is_promised = self.book.promises_win(history);
        if !is_promised && (self.book.move_after(history).is_none() || !timer.limits.is_timed()) {
            return None;
        }
        // Half of the move's time is kept for the search that follows a failure.
        let ms = timer.left_ms().map_or(PATIENCE_MS, |left| PATIENCE_MS.min(left / 2.0));
        let is_stopped = || timer.is_stopped();
        let tally = Tally::until(&is_stopped).by(Some(Instant::now() + Duration::from_secs_f64(ms / 1e3)));
        let limit = if is_promised { EDGE_COST } else { (POSITIONS_PER_MS * ms).ln() as f32 };
        let goal = Goal::win(history.game().to_move(history.position()));
        let wins = Store::default();
        let line = history.under(history.game().until_decided());
        Prover::new(goal, &wins, guides, &tally).prove(&line, limit, 0.0).ok()?;
        Some(wins)
    }
}

impl<G: Learnable> Agent<G> for Proving<G> {
    fn new_game(&mut self, side: Side, seed: u64) {
        self.own = None;
        self.agent.new_game(side, seed);
    }

    fn think(&mut self, history: &History<G>, timer: &MoveTimer, watch: Watch<G>) -> Answer<G> {
        // A book that proves only a draw is played unless a win can be proved.
        let in_book = self.book.move_after(history);
        let winning =
            in_book.filter(|_| self.book.winner.is_some()).or_else(|| self.winning_move(history, timer));
        let Some(best) = winning.or(in_book) else { return self.agent.think(history, timer, watch) };
        let score = if winning.is_some() { PROVED_WIN } else { 0 };
        // A brief search supplies the depth, nodes and line that are shown with the move.
        let with_proof = |found: &Choice<G>| Choice {
            best,
            score: Some(score),
            continuation: if found.best == best { found.continuation.clone() } else { Vec::new() },
            ..*found
        };
        let brief = MoveTimer::start(Limits {
            ms: timer.left_ms(),
            ..Limits::depth(history.game().usual_depth() / 2)
        });
        self.agent
            .think(history, &brief, &mut |found| watch(&with_proof(found)))
            .map(|found| with_proof(&found))
    }

    fn score_moves(&mut self, history: &History<G>, depth: u8, timer: &MoveTimer) -> Option<Vec<Score>> {
        self.agent.score_moves(history, depth, timer)
    }

    fn prepare(&mut self, history: &History<G>, timer: &MoveTimer) -> u8 {
        self.agent.prepare(history, timer)
    }
}
