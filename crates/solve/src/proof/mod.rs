//! Proofs of who wins.
//!
//! A proof is a *strategy*: one move for each position of the prover's that the defender can bring
//! about. In a win no line returns to a position of its own, so the history of a game cannot matter.
//! A draw takes a strategy for each side that never loses, and its lines may return.
//!
//! [`check`] is all that a reader has to trust, beside the rules and [`ProofFile`]. The rest only
//! finds strategies.

mod acyclic;
mod book;
mod build;
mod check;
mod confirm;
mod error;
mod file;
mod forecast;
mod guide;
mod holding;
mod journal;
mod parts;
mod replies;
mod store;
mod tally;
mod watch;
mod work;

pub use acyclic::{Prover, Setback};
pub use book::write_book;
pub use build::{Build, Built};
pub use check::check;
pub use confirm::doubtful_moves;
pub use error::ProofError;
pub use file::{Claim, Extent, Header, ProofFile};
pub use forecast::{Forecast, Outlook, REHEARSAL_TIME, outlook};
pub use guide::{Adviser, Candidate, Guide, Guides, Part, Tutor, total_cost};
use makool_rules::cpu::Cpu;
use makool_rules::{Game, History, Outcome, Side};
pub use parts::parts;
use rayon::prelude::*;
pub use store::Store;
pub use tally::Tally;

/// What one side sets out to force.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Goal {
    /// That side.
    pub prover: Side,
    /// Whether it only has to avoid a loss.
    pub draw_suffices: bool,
}

impl Goal {
    /// A win for that side.
    pub fn win(prover: Side) -> Goal {
        Goal { prover, draw_suffices: false }
    }

    /// Whether a game with this outcome has reached the goal.
    pub fn is_met_by(self, outcome: Outcome) -> bool {
        outcome == Outcome::Win(self.prover) || self.draw_suffices && outcome == Outcome::Draw
    }

    /// Whether a line may return to a position of its own.
    fn allows_returns<G: Game>(self) -> bool {
        self.draw_suffices && G::REPETITION_DRAWS
    }
}

impl Claim {
    /// Whether the lines of its proof may return, so that it cannot be rehearsed.
    fn allows_returns<G: Game>(self) -> bool {
        self.goals().into_iter().any(Goal::allows_returns::<G>)
    }
}

/// The game after a move.
fn continuation<G: Game>(cpu: impl Cpu, line: &History<G>, mv: G::Move) -> History<G> {
    line.followed_by(mv, line.game().play(cpu, line.position(), mv))
}

/// The game after each way in which the side to move can play out its turn, be that one move or several.
/// A turn also ends where the game is over or a position has come again.
pub fn turns<G: Game>(line: &History<G>) -> Vec<History<G>> {
    let game = line.game();
    let moved: Vec<_> = makool_rules::with_cpu!(|cpu| {
        game.moves(cpu, line.position()).map(|mv| continuation(cpu, line, mv)).collect()
    });
    if G::ALTERNATES {
        return moved;
    }
    let goes_on =
        |next: &History<G>| game.keeps_turn(line.position(), next.position()) && next.outcome().is_none();
    moved.into_iter().flat_map(|next| if goes_on(&next) { turns(&next) } else { vec![next] }).collect()
}

/// The positions in which the prover is next to move or the game is over: this one, or else those that the defender's
/// turn can lead to.
fn next_choices<G: Game>(cpu: impl Cpu, game: G, goal: Goal, position: G::Position) -> Vec<G::Position> {
    cpu.run(
        #[inline(always)]
        || {
            let is_choice =
                |position: &_| game.to_move(position) == goal.prover || game.is_over(cpu, position);
            if is_choice(&position) {
                return vec![position];
            }
            let mut choices = Vec::with_capacity(game.moves(cpu, &position).len());
            // The positions in which the defender moves again, and how many of them have been played on.
            let mut defended = Vec::new();
            let mut done = 0;
            let mut from = position;
            loop {
                for mv in game.moves(cpu, &from) {
                    let next = game.play(cpu, &from, mv);
                    if G::ALTERNATES || is_choice(&next) {
                        choices.push(next);
                    } else if !defended.contains(&next) {
                        defended.push(next);
                    }
                }
                let Some(&next) = defended.get(done) else { return choices };
                from = next;
                done += 1;
            }
        },
    )
}

/// Does each of `count` tasks on some thread, until one fails. It is not generic, so it is compiled only once.
fn in_parallel(count: usize, task: &(dyn Fn(usize) -> Result<(), Setback> + Sync)) -> Result<(), Setback> {
    (0..count).into_par_iter().with_max_len(1).try_for_each(task)
}
