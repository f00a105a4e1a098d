//! Being an engine.
//!
//! A search runs on a thread of its own, so that `stop`, `ponderhit` and `isready` are heard.

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::sync::mpsc::{Sender, channel};
use std::thread::{Scope, ScopedJoinHandle};

use makool_engine::features::Learnable;
use makool_rules::{History, Side};

use super::command::{self, Go};
use crate::{Agent, AgentFactory, Choice, MoveTimer, PlayerError, SearchOptions};

/// The hash table's size in MiB, unless the agent's spec or the controller gives one.
const DEFAULT_HASH: f64 = 16.0;

/// Takes one line for the controller, from any thread.
pub type Say<'a> = &'a (dyn Fn(&str) + Sync);

/// A search that is under way.
struct Thinking<'scope, G> {
    thread: ScopedJoinHandle<'scope, Box<dyn Agent<G>>>,
    timer: Arc<MoveTimer>,

    /// An open-ended search keeps its answer until this is dropped.
    hold: Option<Sender<()>>,
}

struct Engine<'scope, 'env, G: Learnable> {
    scope: &'scope Scope<'scope, 'env>,
    say: Say<'env>,
    factory: AgentFactory<G>,
    history: History<G>,
    /// Lent to the thread while it searches, and made anew after an option has changed.
    agent: Option<Box<dyn Agent<G>>>,
    thinking: Option<Thinking<'scope, G>>,
    seed: u64,
}

/// Answers commands until `quit` or the last line. A bad one gets an `info string` and changes nothing.
pub fn serve<G: Learnable>(
    mut factory: AgentFactory<G>,
    seed: u32,
    lines: impl Iterator<Item = String>,
    say: Say,
) -> Result<(), PlayerError> {
    if let Some(options) = factory.spec.search_options() {
        options.hash.get_or_insert(DEFAULT_HASH);
    }
    let mut agent = factory.agent()?;
    let history = History::start(factory.game);
    agent.new_game(Side::First, seed.into());
    std::thread::scope(|scope| {
        let mut engine =
            Engine { scope, say, factory, history, agent: Some(agent), thinking: None, seed: seed.into() };
        for line in lines {
            match line.trim_start_matches('\u{feff}').split_whitespace().collect::<Vec<_>>()[..] {
                [] => {}
                ["quit", ..] => return engine.stop(),
                [command, ref words @ ..] => {
                    engine.obey(command, words).unwrap_or_else(|reason| say(&format!("info string {reason}")))
                }
            }
        }
        engine.finish();
    });
    Ok(())
}

impl<'scope, G: Learnable> Engine<'scope, '_, G> {
    fn obey(&mut self, command: &str, words: &[&str]) -> Result<(), String> {
        match command {
            "uci" => self.introduce(),
            "isready" => (self.say)("readyok"),
            "debug" => {}
            "setoption" => self.set_option(words)?,
            "ucinewgame" => {
                self.finish();
                self.history = History::start(self.factory.game);
                self.seed += 1;
                self.agent.iter_mut().for_each(|agent| agent.new_game(Side::First, self.seed));
            }
            "position" => self.history = command::position(self.factory.game, words)?,
            "go" => self.go(Go::parse(
                words,
                self.factory.game.to_move(self.history.position()),
                self.factory.limits(),
            )?)?,
            "stop" => self.stop(),
            "ponderhit" => {
                let thinking = self
                    .thinking
                    .as_mut()
                    .filter(|thinking| thinking.hold.is_some())
                    .ok_or("nothing is being pondered")?;
                thinking.timer.resume();
                thinking.hold = None;
            }
            _ => return Err(format!("unknown command {command:?}")),
        }
        Ok(())
    }

    fn introduce(&mut self) {
        (self.say)(concat!("id name Makool ", env!("CARGO_PKG_VERSION")));
        (self.say)("id author the Makool project");
        if let Some(SearchOptions { hash, threads, .. }) = self.factory.spec.search_options() {
            (self.say)(&format!(
                "option name Hash type spin default {} min 1 max {}",
                hash.unwrap_or(DEFAULT_HASH).ceil(),
                SearchOptions::MAX_HASH
            ));
            (self.say)(&format!(
                "option name Threads type spin default {threads} min 1 max {}",
                SearchOptions::MAX_THREADS
            ));
        }
        (self.say)("option name Ponder type check default false");
        (self.say)("uciok");
    }

    fn set_option(&mut self, words: &[&str]) -> Result<(), String> {
        let ["name", name, "value", value] = words else {
            return Err("write setoption name NAME value VALUE".into());
        };
        let within = |range: RangeInclusive<usize>| {
            value
                .parse()
                .ok()
                .filter(|number| range.contains(number))
                .ok_or_else(|| format!("{name} must be from 1 to {}", range.end()))
        };
        match (name.to_lowercase().as_str(), self.factory.spec.search_options()) {
            ("hash", Some(options)) => {
                options.hash = Some(within(1..=SearchOptions::MAX_HASH as usize)? as f64)
            }
            ("threads", Some(options)) => options.threads = within(1..=SearchOptions::MAX_THREADS)?,
            // The controller decides when to ponder, and no side is treated differently.
            ("ponder" | "engineturn", _) => return Ok(()),
            _ => return Err(format!("unknown option {name:?}")),
        }
        self.finish();
        self.agent = Some(self.factory.agent().map_err(|error| error.to_string())?);
        Ok(())
    }

    fn go(&mut self, go: Go) -> Result<(), String> {
        self.finish();
        let mut agent =
            self.agent.take().map_or_else(|| self.factory.agent(), Ok).map_err(|error| error.to_string())?;
        let timer = Arc::new(if go.open_ended {
            MoveTimer::pondering(go.limits)
        } else {
            MoveTimer::start(go.limits)
        });
        let (hold, held) = channel();
        let history = self.history.clone();
        let say = self.say;
        let shared = timer.clone();
        let thread = self.scope.spawn(move || {
            let mut report = |choice: &Choice<G>| say(&info(&history, choice, &shared));
            let choice = history
                .outcome()
                .is_none()
                .then(|| agent.think(&history, &shared, &mut report).ok())
                .flatten();
            choice.iter().for_each(&mut report);
            let _ = held.recv();
            say(&match choice.map(|choice| line(&history, &choice)).as_deref() {
                Some([best, reply, ..]) => format!("bestmove {best} ponder {reply}"),
                Some([best]) => format!("bestmove {best}"),
                _ => "bestmove 0000".into(),
            });
            agent
        });
        self.thinking = Some(Thinking { thread, timer, hold: go.open_ended.then_some(hold) });
        Ok(())
    }

    /// Ends any search now.
    fn stop(&mut self) {
        if let Some(Thinking { thread, timer, hold, .. }) = self.thinking.take() {
            timer.stop();
            drop(hold);
            self.agent = thread.join().ok();
        }
    }

    /// Waits for a search that will end by itself, and stops one that will not.
    fn finish(&mut self) {
        match self.thinking.take_if(|thinking| thinking.hold.is_none()) {
            Some(thinking) => self.agent = thinking.thread.join().ok(),
            None => self.stop(),
        }
    }
}

fn line<G: Learnable>(history: &History<G>, choice: &Choice<G>) -> Vec<String> {
    history.game().line_text(history.position(), &choice.line(history))
}

fn info<G: Learnable>(history: &History<G>, choice: &Choice<G>, timer: &MoveTimer) -> String {
    let score = choice.score.map_or(String::new(), |score| format!(" score cp {score}"));
    let depth = choice.depth;
    let nodes = choice.counts.nodes;
    let ms = timer.elapsed_ms();
    let line = G::join_moves(&line(history, choice));
    format!("info depth {depth}{score} nodes {nodes} time {ms:.0} pv {line}")
}
