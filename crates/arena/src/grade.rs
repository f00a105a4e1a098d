//! Holding an agent against perfect play.

use makool_data::{Observer, rng_for};
use makool_engine::features::Learnable;
use makool_players::{AgentFactory, MoveTimer};
use rand::prelude::*;
use rayon::prelude::*;
use serde::Serialize;

use crate::ArenaError;
use crate::truth::{Question, Truth};

/// How an agent did on one set of positions.
#[derive(Clone, Debug, Serialize)]
pub struct Grade {
    /// The set's name.
    pub name: String,
    /// Its positions.
    pub positions: usize,
    /// Those in which the agent's move has a worse result than the best move.
    pub errors: usize,
    /// The errors' share of the positions.
    pub error_rate: f64,
    /// The mean nodes of the agent's searches.
    pub nodes: f64,
    /// Their mean time, in milliseconds.
    pub ms: f64,
}

/// What an agent did with one position.
struct Answer {
    is_error: bool,
    nodes: f64,
    ms: f64,
}

/// Asks for a move in each position, as at the start of a new game. Unless the agent has a time limit, the errors do not
/// depend on the threads. The observer counts positions.
pub fn grade<G: Learnable>(
    factory: &AgentFactory<G>,
    truth: &Truth<G>,
    seed: u32,
    observer: &dyn Observer,
) -> Result<Grade, ArenaError> {
    let positions = truth.questions.len();
    // Each share has an agent of its own, and an outside engine is slow to start.
    let share = positions.div_ceil(rayon::current_num_threads());
    let answer_share = |(number, questions): (usize, &[Question<G>])| {
        let mut agent = factory.agent()?;
        let answer = |(place, Question { history, results }): (usize, &Question<G>)| {
            agent.new_game(factory.game.to_move(history.position()), rng_for(seed, place).random());
            let timer = MoveTimer::observed(factory.limits(), observer);
            let choice = agent.think(history, &timer, &mut |_| {}).map_err(|forfeit| ArenaError::NoMove {
                position: factory.game.position_text(history.position()),
                reason: forfeit.0,
            })?;
            let ms = timer.elapsed_ms();
            observer.advance(1);
            let own = history.legal().iter().position(|&mv| mv == choice.best).map(|place| &results[place]);
            Ok(Answer { is_error: own < results.iter().max(), nodes: choice.counts.nodes as f64, ms })
        };
        let wanted = (number * share..).zip(questions).take_while(|_| !observer.interrupted());
        wanted.map(answer).collect::<Result<Vec<_>, ArenaError>>()
    };
    let shares: Result<Vec<_>, _> = truth.questions.par_chunks(share).enumerate().map(answer_share).collect();
    let answers: Vec<Answer> = shares?.into_iter().flatten().collect();
    let mean = |of: fn(&Answer) -> f64| answers.iter().map(of).sum::<f64>() / answers.len() as f64;
    Ok(Grade {
        name: truth.name.clone(),
        positions: answers.len(),
        errors: answers.iter().filter(|answer| answer.is_error).count(),
        error_rate: mean(|answer| answer.is_error.into()),
        nodes: mean(|answer| answer.nodes),
        ms: mean(|answer| answer.ms),
    })
}
