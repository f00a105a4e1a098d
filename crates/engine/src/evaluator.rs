//! What the search needs to know about a game beyond its rules.

use makool_rules::Game;
use makool_rules::cpu::Cpu;

use crate::Parameters;
use crate::score::{self, Score};

/// What the side to move can do at once.
#[derive(Clone, Copy, Debug, Default)]
pub struct Replies {
    /// The number of its moves.
    pub count: i32,
    /// The most that one of them captures.
    pub best_gain: i32,
}

impl Replies {
    /// Plays every move.
    #[inline(always)]
    pub fn of<G: Heuristics>(cpu: impl Cpu, game: &G, position: &G::Position) -> Replies {
        let mut replies = Replies::default();
        for mv in game.moves(cpu, position) {
            replies.count += 1;
            replies.best_gain = replies.best_gain.max(game.gain(position, &game.play(cpu, position, mv)));
        }
        replies
    }
}

/// The hand-written knowledge of one game.
pub trait Heuristics: Game {
    /// The names of simpler evaluations, such as a paper's, that may replace the baseline's.
    const VARIANTS: &'static [&'static str] = &[];

    /// The numbers of the search, as games have tuned them.
    const PARAMETERS: Parameters = Parameters::SELECTIVE;

    /// Whether a move takes so long to play that every child is worth keeping, evaluated or not.
    const HAS_SLOW_MOVES: bool = false;

    /// The baseline evaluation for the mover, on the scale of [`score`].
    fn evaluate(&self, position: &Self::Position) -> Score;

    /// The evaluation by one of the [`Heuristics::VARIANTS`].
    #[inline(always)]
    fn evaluate_variant(&self, _variant: usize, position: &Self::Position) -> Score {
        self.evaluate(position)
    }

    /// How many seeds or pieces the mover is ahead.
    fn lead(&self, position: &Self::Position) -> i32;

    /// A small number under which the search remembers how well a move has done.
    fn move_slot(&self, position: &Self::Position, mv: Self::Move) -> usize;

    /// What the move from `before` to `after` gained in [`Heuristics::lead`].
    #[inline(always)]
    fn gain(&self, before: &Self::Position, after: &Self::Position) -> i32 {
        self.backed_up(before, after, self.lead(after)) - self.lead(before)
    }

    /// What the mover can do at once, in a game where that is quickly told. Otherwise zeros.
    #[inline(always)]
    fn replies(&self, _cpu: impl Cpu, _position: &Self::Position) -> Replies {
        Replies::default()
    }

    /// Whether single moves win so often that the search should look for them in every position.
    #[inline(always)]
    fn has_sudden_wins(&self) -> bool {
        false
    }

    /// The score of a game whose winner is known although play goes on.
    #[inline(always)]
    fn settled(&self, _position: &Self::Position) -> Option<Score> {
        None
    }

    /// The mover's score if the game stops here, `plies` from the root.
    #[inline]
    fn final_score(&self, position: &Self::Position, plies: usize) -> Score {
        score::of_outcome(self.verdict(position), self.to_move(position), plies)
    }
}

/// Values the leaves of a search.
pub trait Evaluator<G: Game> {
    /// The mover's score in a position where the game is not over.
    fn evaluate(&mut self, cpu: impl Cpu, game: &G, position: &G::Position) -> Score;

    /// The mover's proven score, `plies` from the root, in a position that has no history.
    #[inline(always)]
    fn prove(&self, _game: &G, _position: &G::Position, _plies: usize) -> Option<Score> {
        None
    }

    /// How promising each legal move is, from 0 to 1, if the evaluator has a view of its own.
    #[inline(always)]
    fn rate_moves(&mut self, _cpu: impl Cpu, _game: &G, _position: &G::Position) -> Option<G::PerMove<f32>> {
        None
    }
}

/// The baseline evaluator: [`Heuristics::evaluate`].
#[derive(Clone, Copy, Debug)]
pub struct HandWritten;

impl<G: Heuristics> Evaluator<G> for HandWritten {
    #[inline(always)]
    fn evaluate(&mut self, _: impl Cpu, game: &G, position: &G::Position) -> Score {
        game.settled(position).unwrap_or_else(|| game.evaluate(position))
    }
}
