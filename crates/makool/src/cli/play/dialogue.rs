//! The talk between a person and the board.

use std::io::{self, Write};

use makool_arena::agents::Limits;
use makool_engine::score::meaning;
use makool_model::text::quoted;
use makool_study::analysis::MoveScores;
use makool_study::view::BoardView;
use makool_study::{GameInProgress, Roster};

use super::Saving;
use crate::cli::agents::ForPeople;
use crate::cli::{Result, console};

const HELP: &str = "Type a move, or: hint, undo, save [FILE], board, rules, help, quit.";
const HINT_MS: f64 = 500.0;
/// The moves that a hint lists.
const HINTS: usize = 3;

pub struct Dialogue<'a, G: BoardView> {
    pub sitting: &'a mut GameInProgress<G>,
    pub saving: &'a mut Saving,
    pub roster: &'a ForPeople<'a>,
    pub to_stderr: bool,
}

impl<G: BoardView> Dialogue<'_, G> {
    fn write(&self, text: &str) -> io::Result<()> {
        let out: &mut dyn Write = if self.to_stderr { &mut io::stderr() } else { &mut io::stdout() };
        out.write_all(text.as_bytes()).and_then(|()| out.flush())
    }

    fn say(&self, text: &str) -> io::Result<()> {
        self.write(&format!("{text}\n"))
    }

    /// Goes on until `quit` or the end of the input, so that a finished game can still be saved.
    pub fn run(&mut self) -> Result<()> {
        let side = G::SIDES[self.sitting.person as usize];
        let opponent = self.sitting.opponent();
        self.say(&format!("{}: you have {side} against {opponent}.\n{HELP}", G::TITLE))?;
        self.go_on()?;
        let mut lines = console::input_lines();
        loop {
            self.write("> ")?;
            let Some(line) = lines.next() else { return Ok(self.say("")?) };
            let line = line.trim_start_matches('\u{feff}').trim();
            let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
            match word.to_lowercase().as_str() {
                "" => {}
                "quit" | "exit" | "q" => return Ok(()),
                "help" | "?" => self.say(HELP)?,
                "rules" => self.say(&self.sitting.history.game().instructions().join("\n\n"))?,
                "board" => self.show()?,
                "hint" => self.hint()?,
                "undo" if self.sitting.undo() => self.show()?,
                "undo" => self.say("You have made no move to take back.")?,
                "save" => self.save(rest.trim().trim_matches(['"', '\'']))?,
                _ => self.play(line)?,
            }
        }
    }

    /// Where the letter's case is all that is wrong, the move is clear.
    fn play(&mut self, text: &str) -> Result<()> {
        let legal = self.sitting.history.legal_text();
        let history = &mut self.sitting.history;
        let meant = legal.iter().find(|mv| mv.eq_ignore_ascii_case(text)).map_or(text, String::as_str);
        if legal.is_empty() {
            self.say("The game is over. You can still undo, save or quit.")?;
        } else if history.play_text(meant).is_err() {
            let shown: String = text.chars().take(40).collect();
            self.say(&format!(
                "{shown:?} is not a legal move. Choose one of {}, or type help.",
                legal.join(" ")
            ))?;
        } else {
            self.tell()?;
            self.go_on()?;
        }
        Ok(())
    }

    fn tell(&self) -> io::Result<()> {
        G::last_story(&self.sitting.history).iter().try_for_each(|story| self.say(&story.text))
    }

    /// Lets the opponent move, and shows the board. A game whose engine fails is saved.
    fn go_on(&mut self) -> Result<()> {
        match self.sitting.reply() {
            Ok(true) => self.tell()?,
            Ok(false) => {}
            Err(forfeit) => {
                self.save("")?;
                return Err(format!("the opponent has failed: {forfeit}").into());
            }
        }
        Ok(self.show()?)
    }

    fn show(&self) -> io::Result<()> {
        let history = &self.sitting.history;
        let state = match G::ending(history) {
            Some(ending) => format!("{ending} You can undo, save or quit."),
            None => format!("Your move: {}", history.legal_text().join(" ")),
        };
        self.say(&format!("\n{}\n\n{state}", history.game().diagram(history.position())))
    }

    fn hint(&self) -> Result<()> {
        let history = &self.sitting.history;
        let limits = Limits::ms(HINT_MS);
        if history.outcome().is_some() {
            return Ok(self.say("The game is over.")?);
        }
        let game = history.game();
        let scores = MoveScores::new(&mut *self.roster.adviser(*game, limits)?, history, limits)?;
        let best = scores.moves.iter().take(HINTS);
        let lines = best.map(|&(mv, score)| {
            format!("\n  {}  {}", game.move_text(history.position(), mv), meaning(score))
        });
        Ok(self.say(&format!(
            "The best moves, with their score (and expected result) for you:{}",
            lines.collect::<String>()
        ))?)
    }

    fn save(&mut self, name: &str) -> io::Result<()> {
        let message = match self.saving.save(&self.sitting.record(), name, G::NAME) {
            Ok(path) => format!("Saved. To go on: makool play --resume {}", quoted(&path.to_string_lossy())),
            Err(reason) => format!("Not saved: {reason}."),
        };
        self.say(&message)
    }
}
