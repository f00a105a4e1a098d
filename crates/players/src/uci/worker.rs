//! The thread of an engine that does the slow tasks, one after the other.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};

use makool_engine::features::Learnable;
use makool_rules::History;

use super::Say;
use crate::{Agent, Choice, MoveTimer};

/// Work for that thread.
pub type Task<'a> = Box<dyn FnOnce() + Send + 'a>;

/// Runs `converse`, while another thread does the tasks that it sends. Returns when both have finished.
pub fn beside<'a>(converse: Box<dyn FnOnce(Sender<Task<'a>>) + '_>) {
    let (tasks, queue) = channel::<Task>();
    std::thread::scope(|scope| {
        scope.spawn(move || queue.into_iter().for_each(|task| task()));
        converse(tasks);
    });
}

/// What a `go` asks for.
pub struct Search<G: Learnable> {
    pub history: History<G>,
    /// Its time does not count yet.
    pub timer: Arc<MoveTimer>,
    /// An open-ended search keeps its answer until the other end of this is dropped.
    pub held: Option<Receiver<()>>,
    /// Whether scores are told in seeds, where the game has such a margin.
    pub in_seeds: bool,
}

impl<G: Learnable> Search<G> {
    pub fn answer(&self, agent: &mut dyn Agent<G>, say: Say) {
        let Search { history, timer, held, .. } = self;
        if held.is_none() {
            timer.resume();
        }
        let waited = timer.elapsed_ms();
        let mut report = |choice: &Choice<G>| say(&self.info(choice, timer.elapsed_ms() - waited));
        let choice =
            history.outcome().is_none().then(|| agent.think(history, timer, &mut report).ok()).flatten();
        choice.iter().for_each(&mut report);
        held.iter().for_each(|held| _ = held.recv());
        // An engine that is to move again has no reply to ponder on.
        let moves_again = choice.as_ref().is_some_and(|choice| {
            history.game().keeps_turn(history.position(), history.after(choice.best).position())
        });
        say(&match choice.map(|choice| self.line(&choice)).as_deref() {
            Some([best, reply, ..]) if !moves_again => format!("bestmove {best} ponder {reply}"),
            Some([best, ..]) => format!("bestmove {best}"),
            _ => "bestmove 0000".into(),
        });
    }

    fn line(&self, choice: &Choice<G>) -> Vec<String> {
        self.history.game().line_text(self.history.position(), &choice.line(&self.history))
    }

    fn info(&self, choice: &Choice<G>, ms: f64) -> String {
        let centipawns = |score| {
            let margin =
                self.history.game().seed_margin(self.history.position(), score).filter(|_| self.in_seeds);
            margin.map_or(score, |seeds| (100.0 * seeds).round() as i32)
        };
        let score = choice.score.map_or(String::new(), |score| format!(" score cp {}", centipawns(score)));
        let line = G::join_moves(&self.line(choice));
        format!("info depth {}{score} nodes {} time {ms:.0} pv {line}", choice.depth, choice.counts.nodes)
    }
}
