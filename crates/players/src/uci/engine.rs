//! An outside engine that speaks UCI. If anything goes wrong with it, it forfeits that one game.

use std::fmt;
use std::io::Write;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::{Duration, Instant};

use makool_data::Shell;
use makool_rules::spec::{Spec, SpecError};
use makool_rules::{History, Notation, Side};

use super::pipes::{last_words, read_lines};
use crate::{Agent, Answer, Choice, Forfeit, Limits, MoveTimer, PlayerError, Watch};

/// The wait for an engine to start, and for a move that no clock limits.
const PATIENCE: Duration = Duration::from_secs(120);
/// The wait for a crashed engine's stderr to end.
const LAST_BREATH: Duration = Duration::from_millis(500);

/// How to start an engine.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Launch {
    /// Split into words as a shell would, but not run by one.
    command: String,
    options: Vec<(String, String)>,
    /// How long past its time an engine may take before it counts as hung.
    grace: Duration,
}

impl Launch {
    pub fn take(spec: &mut Spec) -> Result<Launch, SpecError> {
        let command = spec.text("cmd").unwrap_or_default();
        if Shell::OWN.words(&command).is_empty() {
            return Err(SpecError::BadValue {
                key: "cmd",
                value: command,
                expected: "the command that starts the engine".into(),
            });
        }
        let grace = Duration::from_millis(spec.number("grace", 1..=86_400_000)?.unwrap_or(5000));
        Ok(Launch { command, options: spec.prefixed("option."), grace })
    }
}

impl fmt::Display for Launch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "cmd={}", self.command)?;
        self.options.iter().try_for_each(|(name, value)| write!(f, ",option.{name}={value}"))
    }
}

/// A running engine, which is killed when this is dropped.
struct Process {
    child: Child,
    input: ChildStdin,
    lines: Receiver<String>,
    /// Gets the end of its stderr.
    last_words: Receiver<String>,
    /// The names of the options that it declared.
    options: Vec<String>,
}

impl Process {
    fn start(launch: &Launch) -> Result<Process, String> {
        let words = Shell::OWN.words(&launch.command);
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().map_err(|error| error.to_string())?;
        let (input, output) = child.stdin.take().zip(child.stdout.take()).ok_or("it has no pipes")?;
        let (sender, lines) = sync_channel(1024);
        std::thread::spawn(move || read_lines(output, |line| sender.send(line).is_ok()));
        let errors = child.stderr.take().ok_or("it has no pipes")?;
        let (sender, words) = sync_channel(1);
        std::thread::spawn(move || sender.send(last_words(errors)));

        let mut process = Process { child, input, lines, last_words: words, options: Vec::new() };
        let mut options = Vec::new();
        process.send("uci")?;
        process.wait_for("uciok", PATIENCE, |line| {
            options.extend(
                line.strip_prefix("option name ")
                    .and_then(|rest| rest.split(" type ").next())
                    .map(String::from),
            );
        })?;
        process.options = options;
        for (name, value) in &launch.options {
            if !process.set(name, value)? {
                return Err(format!("it has no option {name:?}; it has {}", process.options.join(", ")));
            }
        }
        Ok(process)
    }

    fn send(&mut self, line: &str) -> Result<(), String> {
        self.input.write_all(format!("{line}\n").as_bytes()).map_err(|_| self.crash("it crashed"))
    }

    /// What happened, with the end of the engine's stderr.
    fn crash(&self, what: &str) -> String {
        match self.last_words.recv_timeout(LAST_BREATH) {
            Ok(words) if !words.is_empty() => format!("{what}; its stderr ends: {words}"),
            _ => what.into(),
        }
    }

    /// Sets an option, if the engine has it.
    fn set(&mut self, name: &str, value: &str) -> Result<bool, String> {
        let Some(name) = self.options.iter().find(|own| own.eq_ignore_ascii_case(name)) else {
            return Ok(false);
        };
        self.send(&format!("setoption name {name} value {value}")).map(|()| true)
    }

    /// The rest of the first line that starts with `word`. `other` sees the lines before it.
    fn wait_for(
        &self,
        word: &str,
        patience: Duration,
        mut other: impl FnMut(&str),
    ) -> Result<String, String> {
        let deadline = Instant::now() + patience;
        loop {
            let left = deadline.checked_duration_since(Instant::now()).ok_or(RecvTimeoutError::Timeout);
            match left.and_then(|left| self.lines.recv_timeout(left)) {
                Ok(line) if line.split_whitespace().next() == Some(word) => {
                    return Ok(line[word.len()..].to_owned());
                }
                Ok(line) => other(&line),
                Err(RecvTimeoutError::Timeout) => {
                    return Err(format!("it hung: no {word} within {patience:.1?}"));
                }
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(self.crash(&format!("it crashed before its {word}")));
                }
            }
        }
    }

    fn new_game(&mut self, side: Side) -> Result<(), String> {
        self.send("ucinewgame")?;
        self.set("EngineTurn", if side == Side::First { "south" } else { "north" })?;
        self.send("isready")?;
        self.wait_for("readyok", PATIENCE, |_| {}).map(drop)
    }

    fn ask<G: Notation>(
        &mut self,
        history: &History<G>,
        timer: &MoveTimer,
        grace: Duration,
    ) -> Result<Choice<G>, String> {
        let game = history.game();
        let first = &history.positions()[0];
        let from = if *first == game.start() {
            "startpos".into()
        } else {
            format!("fen {}", game.position_text(first))
        };
        let moves = G::join_moves(&game.line_text(first, history.moves()));
        self.send(&format!("position {from}{}{moves}", if moves.is_empty() { "" } else { " moves " }))?;
        let (text, depth, nodes) = self.go(timer, game.to_move(history.position()), grace)?;
        let best = game.parse_move(history.position(), &text);
        let mut choice = Choice::bare(best.ok_or_else(|| format!("it played the illegal move {text:?}"))?);
        (choice.depth, choice.counts.nodes) = (depth, nodes);
        Ok(choice)
    }

    /// Has the engine search. Returns its move, and the last depth and nodes that it reported.
    fn go(&mut self, timer: &MoveTimer, mover: Side, grace: Duration) -> Result<(String, u8, u64), String> {
        let Limits { depth, nodes, ms, clock } = timer.limits;
        let bounds =
            [("depth", depth.map(u64::from)), ("nodes", nodes), ("movetime", ms.map(|ms| ms.ceil() as u64))];
        let bounds = bounds.into_iter().filter_map(|(name, bound)| Some(format!(" {name} {}", bound?)));
        self.send(&format!("go{}{}", bounds.collect::<String>(), clocks(timer, mover)))?;

        let (mut depth, mut nodes) = (0, 0);
        let patience =
            ms.or(clock.map(|clock| clock.left)).map_or(PATIENCE, |ms| Duration::from_secs_f64(ms / 1e3))
                + grace;
        let answer = self.wait_for("bestmove", patience, |line| {
            let after =
                |key| line.split_whitespace().skip_while(|&word| word != key).nth(1)?.parse::<u64>().ok();
            depth = after("depth").map_or(depth, |depth| depth.min(255) as u8);
            nodes = after("nodes").unwrap_or(nodes);
        })?;
        Ok((answer.split_whitespace().next().unwrap_or_default().into(), depth, nodes))
    }
}

/// The words of `go` that give both clocks, in whole milliseconds. An opponent without one is said
/// to have the mover's.
fn clocks(timer: &MoveTimer, mover: Side) -> String {
    let Some(own) = timer.limits.clock else { return String::new() };
    let mut clocks = [own, timer.other_clock.unwrap_or(own)];
    clocks.swap(0, mover as usize);
    let [first, second] = clocks.map(|clock| clock.left.max(1.0) as u64);
    let [first_increment, second_increment] = clocks.map(|clock| clock.increment as u64);
    format!(" wtime {first} btime {second} winc {first_increment} binc {second_increment}")
}

impl Drop for Process {
    fn drop(&mut self) {
        // `quit` also ends an engine that a wrapper script started, and the kill ends one that ignores `quit`.
        let _ = self.send("quit");
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// One process plays game after game, and is replaced after a forfeit.
pub(crate) struct UciEngine {
    launch: Launch,
    process: Result<Process, String>,
}

impl UciEngine {
    pub fn start(launch: Launch) -> Result<UciEngine, PlayerError> {
        let process = Process::start(&launch)
            .map_err(|reason| PlayerError::Engine { command: launch.command.clone(), reason })?;
        Ok(UciEngine { launch, process: Ok(process) })
    }
}

impl<G: Notation> Agent<G> for UciEngine {
    fn new_game(&mut self, side: Side, _: u64) {
        if !self.process.as_mut().is_ok_and(|process| process.new_game(side).is_ok()) {
            self.process =
                Process::start(&self.launch).and_then(|mut process| process.new_game(side).map(|()| process));
        }
    }

    fn think(&mut self, history: &History<G>, timer: &MoveTimer, _: Watch<G>) -> Answer<G> {
        let process = self.process.as_mut().map_err(|reason| Forfeit(reason.clone()))?;
        process.ask(history, timer, self.launch.grace).map_err(|reason| {
            self.process = Err(reason.clone());
            Forfeit(reason)
        })
    }
}
