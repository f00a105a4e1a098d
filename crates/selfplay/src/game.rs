//! One game of self-play.

use std::ops::RangeInclusive;

use makool_data::Rng;
use makool_engine::Score;
use makool_engine::features::Learnable;
use makool_engine::score::{expected_result, is_decided};
use makool_players::{Agent, Limits, PlayerError};
use makool_rules::cpu::Portable;
use makool_rules::{History, Side};
use rand::prelude::*;

/// Where games can stall, nearly all are drawn, and results alone would teach nothing. So in a label a draw counts as
/// this share of the hand-written evaluation of its last position, which prizes a lead.
const DRAWN_LEAD_SHARE: f32 = 0.5;

/// How games of self-play are made to differ.
#[derive(Clone, Debug)]
pub(crate) struct Exploration {
    /// The random plies that start a game, if any do.
    pub opening: Option<RangeInclusive<usize>>,
    /// After those, one move in this many is random.
    pub random_one_in: u32,
    /// Whether a game ends as soon as a search knows who wins.
    pub resigns: bool,
    /// In a game that can stall, a lull of this many plies ends it, even before the referee would.
    pub patience: usize,
}

impl Exploration {
    /// That of data sets. In a game that a search can solve, it reaches every sort of position.
    fn usual<G: Learnable>() -> Exploration {
        match G::LONGEST {
            Some(_) => Exploration { opening: None, random_one_in: 2, resigns: false, patience: usize::MAX },
            None => {
                Exploration { opening: Some(4..=17), random_one_in: 40, resigns: true, patience: usize::MAX }
            }
        }
    }
}

/// One position of a game, as the agent saw it.
pub(crate) struct Turn {
    /// Its place in the game, from 0.
    pub ply: usize,
    /// What the agent thought of it, for the mover.
    pub score: Option<Score>,
    /// Whether the agent's move was played.
    pub followed: bool,
}

/// One game of an agent against itself.
pub(crate) struct SelfPlayGame<G: Learnable> {
    /// Its moves.
    pub history: History<G>,
    /// The turns after the opening at which the game was still open.
    pub open: Vec<Turn>,
    /// 1, 0 or -1 for the side that moves first.
    pub result: i8,
}

impl<G: Learnable> SelfPlayGame<G> {
    /// Lets an agent play, as for a data set.
    pub fn new(
        game: G,
        agent: &mut dyn Agent<G>,
        limits: Limits,
        rng: &mut Rng,
    ) -> Result<SelfPlayGame<G>, PlayerError> {
        agent.new_game(Side::First, rng.random());
        SelfPlayGame::play(game, &Exploration::usual::<G>(), rng, &mut |history| {
            let choice = agent
                .choose(history, limits)
                .map_err(|forfeit| PlayerError::Engine { command: "uci".into(), reason: forfeit.0 })?;
            Ok((choice.best, choice.score))
        })
    }

    /// Plays a game in which `choose` gives each move, with any score.
    pub fn play<E>(
        game: G,
        exploration: &Exploration,
        rng: &mut Rng,
        choose: &mut impl FnMut(&History<G>) -> Result<(G::Move, Option<Score>), E>,
    ) -> Result<SelfPlayGame<G>, E> {
        let mut history = History::start(game);
        let mut open = Vec::new();
        let opening = exploration.opening.clone().map_or(0, |plies| rng.random_range(plies));
        let result = loop {
            if let Some(outcome) = history.ruling() {
                break outcome.sign_for(Side::First);
            } else if game.longest_lull().is_some() && history.repeatable().len() >= exploration.patience {
                break 0;
            }
            let ply = history.moves().len();
            let mut legal = game.moves(Portable, history.position());
            let random = legal.nth(rng.random_range(..legal.len())).unwrap_or_default();
            if ply < opening {
                history.play(random);
                continue;
            }
            let (best, score) = choose(&history)?;
            if let Some(score) = score.filter(|&score| is_decided(score) && exploration.resigns) {
                break score.signum() as i8 * sign(game.to_move(history.position()));
            }
            let mv = if rng.random_ratio(1, exploration.random_one_in) { random } else { best };
            open.push(Turn { ply, score, followed: mv == best });
            history.play(mv);
        };
        Ok(SelfPlayGame { history, open, result })
    }

    /// The mover's result in a position.
    pub fn result_in(&self, position: &G::Position) -> i8 {
        self.result * sign(self.history.game().to_move(position))
    }

    /// What the end of the game is worth to the first side.
    fn last_label(&self) -> f32 {
        let (game, last) = (self.history.game(), self.history.position());
        if self.result != 0 || game.longest_lull().is_none() {
            return self.result.into();
        }
        DRAWN_LEAD_SHARE * expected_result(game.evaluate(last)) * f32::from(sign(game.to_move(last)))
    }

    /// Sutton's λ-return of each open turn, for its mover: a mean of its own score, the later ones and the result,
    /// whose weights fall by `lambda` with each ply. What is `known` of a position takes the place of all that.
    pub fn returns(&self, lambda: f32, known: impl Fn(&G::Position) -> Option<f32>) -> Vec<f32> {
        let mut returns = vec![0.0; self.open.len()];
        // The next turn's return, for the first side.
        let mut later = self.last_label();
        for (own, turn) in returns.iter_mut().zip(&self.open).rev() {
            let position = &self.history.positions()[turn.ply];
            let side = f32::from(sign(self.history.game().to_move(position)));
            let score = turn.score.map_or(self.result_in(position).into(), expected_result);
            // What follows a random move says nothing about the position before it.
            let future = if turn.followed { side * later } else { score };
            *own = known(position).unwrap_or((1.0 - lambda) * score + lambda * future);
            later = side * *own;
        }
        returns
    }
}

/// A depth at which play is sensible and costs next to nothing.
pub fn shallow_depth<G: Learnable>(game: &G) -> u8 {
    game.usual_depth().div_ceil(3)
}

/// Up to `count` open positions, with their past, from one quick game.
pub(crate) fn draw_positions<G: Learnable>(
    game: G,
    agent: &mut dyn Agent<G>,
    count: usize,
    rng: &mut Rng,
) -> Result<Vec<History<G>>, PlayerError> {
    let played = SelfPlayGame::new(game, agent, Limits::depth(shallow_depth(&game)), rng)?;
    let mut plies: Vec<usize> = played.open.sample(rng, count).map(|turn| turn.ply).collect();
    plies.sort_unstable();
    Ok(plies.into_iter().map(|ply| played.history.until(ply)).collect())
}

/// Turns a result for the first side into one for `side`, and back.
pub fn sign(side: Side) -> i8 {
    if side == Side::First { 1 } else { -1 }
}
