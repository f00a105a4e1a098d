//! Paired games between two agents, with the arena as referee.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

use makool_data::{Observer, rng_for};
use makool_engine::features::Learnable;
use makool_players::{Agent, AgentFactory, MoveTimer};
use makool_rules::{History, Outcome, Side};
use rand::prelude::*;

use crate::pace::Timings;
use crate::saved::FORMAT;
use crate::sprt::Sprt;
use crate::{ArenaError, GameRow, Pace, Tally};

/// A match that is ready to be played.
pub struct Match<'a, G: Learnable> {
    /// The agents a and b. The result is a's.
    pub agents: [&'a AgentFactory<G>; 2],
    /// Each is played twice, once with each agent moving first.
    pub openings: &'a [History<G>],
    /// Decides all that is random in the agents.
    pub seed: u32,
    /// Ends the match as soon as it has decided, or meets only repeats.
    pub sprt: Option<Sprt>,
}

/// A finished match.
#[derive(Clone, Debug)]
pub struct PlayedMatch {
    /// Two for each opening, in order.
    pub games: Vec<GameRow>,
    /// How each agent used its time.
    pub pace: [Pace; 2],
}

/// What the threads have handed in. Pairs count only once all before them are there, so that
/// where a sequential test stops does not depend on the threads.
#[derive(Default)]
struct Ledger {
    early: BTreeMap<usize, [GameRow; 2]>,
    games: Vec<GameRow>,
    tally: Tally,
    decided: bool,
}

impl Ledger {
    fn enter(&mut self, number: usize, pair: [GameRow; 2], sprt: Option<Sprt>) {
        self.early.insert(number, pair);
        while !self.decided
            && let Some(pair) = self.early.remove(&(self.games.len() / 2))
        {
            self.tally.add(&pair);
            self.games.extend(pair);
            let status = sprt.map(|sprt| sprt.status(&self.tally));
            self.decided = status.is_some_and(|status| status.passed.is_some() || status.only_repeats);
        }
    }
}

/// Plays both games from the opening with this number, unless they are interrupted.
type PairPlayer<'a> = Box<dyn FnMut(usize, &mut [Timings; 2]) -> Option<[GameRow; 2]> + 'a>;

/// Shares the pairs among the threads, each of which makes its own player. This knows no game, so it is compiled once.
fn play_pairs<'a>(
    pairs: usize,
    sprt: Option<Sprt>,
    observer: &dyn Observer,
    pair_player: &(dyn Fn() -> Result<PairPlayer<'a>, ArenaError> + Sync),
) -> Result<PlayedMatch, ArenaError> {
    let next = AtomicUsize::new(0);
    let ledger = Mutex::new(Ledger::default());
    let timings = rayon::broadcast(|thread| -> Result<_, ArenaError> {
        let mut timings = <[Timings; 2]>::default();
        if thread.index() >= pairs {
            return Ok(timings);
        }
        let mut play = pair_player()?;
        while let number = next.fetch_add(1, Relaxed)
            && number < pairs
        {
            let Some(pair) = play(number, &mut timings) else { break };
            observer.advance(2);
            let mut ledger = ledger.lock().unwrap_or_else(PoisonError::into_inner);
            ledger.enter(number, pair, sprt);
            if ledger.decided {
                break;
            }
        }
        Ok(timings)
    });
    let timings = timings.into_iter().collect::<Result<Vec<_>, ArenaError>>()?;
    let pace = [0, 1].map(|agent| Pace::of(timings.iter().map(|thread| &thread[agent])));
    let Ledger { early, mut games, decided, .. } =
        ledger.into_inner().unwrap_or_else(PoisonError::into_inner);
    games.extend(early.into_values().flatten().filter(|_| !decided));
    Ok(PlayedMatch { games, pace })
}

impl<G: Learnable> Match<'_, G> {
    /// Plays one game at a time on each thread. The observer counts games; if it
    /// interrupts, the pairs that were finished by then are the match.
    pub fn play(&self, observer: &dyn Observer) -> Result<PlayedMatch, ArenaError> {
        play_pairs(self.openings.len(), self.sprt, observer, &|| self.pair_player(observer))
    }

    /// Makes the two agents, to play any number of pairs.
    pub(crate) fn pair_player<'a>(
        &'a self,
        observer: &'a dyn Observer,
    ) -> Result<PairPlayer<'a>, ArenaError> {
        let mut agents = [self.agents[0].agent()?, self.agents[1].agent()?];
        Ok(Box::new(move |number, timings| {
            let mut game = |side| self.game(number, side, &mut agents, timings, observer);
            Some([game(Side::First)?, game(Side::Second)?])
        }))
    }

    /// One game from opening `number`, in which a has `side`.
    fn game(
        &self,
        number: usize,
        side: Side,
        agents: &mut [Box<dyn Agent<G>>; 2],
        timings: &mut [Timings; 2],
        observer: &dyn Observer,
    ) -> Option<GameRow> {
        let mut rng = rng_for(self.seed, 2 * number + side as usize + 1);
        agents[0].new_game(side, rng.random());
        agents[1].new_game(!side, rng.random());
        let mut history = self.openings[number].clone();
        let game = *history.game();
        let agent_to_move = |history: &History<G>| usize::from(game.to_move(history.position()) != side);
        let mut limits = self.agents.map(AgentFactory::limits);
        let (outcome, forfeit) = loop {
            if let Some(outcome) = history.ruling() {
                break (outcome, String::new());
            }
            let agent = agent_to_move(&history);
            let mut timer = MoveTimer::observed(limits[agent], observer);
            timer.other_clock = limits[1 - agent].clock;
            let answer = agents[agent].think(&history, &timer, &mut |_| {});
            let ms = timer.elapsed_ms();
            let loss = Outcome::Win(!game.to_move(history.position()));
            match answer {
                // Ctrl-C also reaches an outside engine, which must not forfeit for that.
                _ if observer.interrupted() => return None,
                _ if !limits[agent].spend(ms) => break (loss, GameRow::OUT_OF_TIME.into()),
                Err(forfeit) => break (loss, forfeit.0),
                Ok(choice) => {
                    timings[agent].add(ms, choice.counts.nodes, choice.depth);
                    history.play(choice.best);
                }
            }
        };

        let [a, b] = self.agents;
        let last = agent_to_move(&history);
        let seeds = game.final_material(history.position());
        Some(GameRow {
            format: FORMAT,
            version: env!("CARGO_PKG_VERSION").into(),
            game: game.to_string(),
            seed: self.seed,
            a: a.spec.label().into(),
            b: b.spec.label().into(),
            a_full: a.in_full(),
            b_full: b.in_full(),
            pair: number as u32 + 1,
            first: if side == Side::First { "a" } else { "b" }.into(),
            opening: self.openings[number].moves_text(),
            moves: history.moves_text(),
            plies: history.moves().len() as u32,
            a_plies: history
                .positions()
                .iter()
                .rev()
                .skip(1)
                .filter(|past| game.to_move(past) == side)
                .count() as u32,
            score: f64::from(outcome.sign_for(side) + 1) / 2.0,
            a_seeds: seeds[last].into(),
            b_seeds: seeds[1 - last].into(),
            forfeit,
            termination: history.termination().unwrap_or_default(),
        })
    }
}
