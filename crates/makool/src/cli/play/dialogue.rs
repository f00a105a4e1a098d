//! The talk between a person and the board.

use std::io::{self, Write};

use makool_board::in_progress::TextGame;
use makool_board::record::Saving;
use makool_data::Shell;
use makool_engine::score::meaning;
use makool_players::Roster;

use crate::cli::arguments::program;
use crate::cli::{Error, Result, console};

const HELP: &str = "Type a move, or: hint, undo, save [FILE], board, rules, help, quit.";

/// The moves that a hint lists.
const HINTS: usize = 3;

pub struct Dialogue<'a> {
    pub game: Box<dyn TextGame>,
    pub saving: Saving,
    pub roster: &'a Roster<'a>,
    pub to_stderr: bool,
}

impl Dialogue<'_> {
    fn write(&self, text: &str) -> io::Result<()> {
        let out: &mut dyn Write = if self.to_stderr { &mut io::stderr() } else { &mut io::stdout() };
        out.write_all(text.as_bytes()).and_then(|()| out.flush())
    }

    fn say(&self, text: &str) -> io::Result<()> {
        self.write(&format!("{text}\n"))
    }

    /// Goes on until `quit` or the end of the input, so that a finished game can still be saved.
    pub fn run(&mut self) -> Result<()> {
        self.say(&format!("{}\n{HELP}", self.game.heading()))?;
        self.go_on()?;

        loop {
            self.write("> ")?;
            let Some(line) = console::input_line() else { return Ok(self.say("")?) };
            let line = line.trim_start_matches('\u{feff}').trim();
            let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
            match word.to_lowercase().as_str() {
                "" => {}
                "quit" | "exit" | "q" => return Ok(()),
                "help" | "?" => self.say(HELP)?,
                "rules" => self.say(&self.game.instructions().join("\n\n"))?,
                "board" => self.show()?,
                "hint" => self.hint()?,
                "undo" if self.game.undo() => self.show()?,
                "undo" => self.say("You have made no move to take back.")?,
                "save" => self.save(rest.trim().trim_matches(['"', '\'']))?,
                _ => self.play(line)?,
            }
        }
    }

    fn play(&mut self, text: &str) -> Result<()> {
        let legal = self.game.legal().join(" ");
        if legal.is_empty() {
            self.say("The game is over. You can still undo, save or quit.")?;
        } else if let Some(story) = self.game.play(text) {
            self.say(&story)?;
            self.go_on()?;
        } else {
            let shown: String = text.chars().take(40).collect();
            self.say(&format!("{shown:?} is not a legal move. Choose one of {legal}, or type help."))?;
        }
        Ok(())
    }

    /// Lets the opponent move for as long as it is its turn, and shows the board. A game whose engine fails is saved.
    fn go_on(&mut self) -> Result<()> {
        loop {
            match self.game.reply() {
                Ok(Some(story)) => self.say(&story)?,
                Ok(None) => return Ok(self.show()?),
                Err(forfeit) => {
                    self.save("")?;
                    return Err(Error::Failed(format!("the opponent has failed: {forfeit}")));
                }
            }
        }
    }

    fn show(&self) -> io::Result<()> {
        let state = match self.game.ending() {
            Some(ending) => format!("{ending} You can undo, save or quit."),
            None => format!("Your move: {}", self.game.legal().join(" ")),
        };
        self.say(&format!("\n{}\n\n{state}", self.game.diagram()))
    }

    fn hint(&self) -> Result<()> {
        if self.game.ending().is_some() {
            return Ok(self.say("The game is over.")?);
        }
        let hints = self.game.hints(self.roster)?;
        let lines: String =
            hints.iter().take(HINTS).map(|(mv, score)| format!("\n  {mv}  {}", meaning(*score))).collect();
        Ok(self.say(&format!("The best moves, with their score (and expected result) for you:{lines}"))?)
    }

    fn save(&mut self, name: &str) -> io::Result<()> {
        let message = match self.saving.save(&self.game.record(), name, self.game.name()) {
            Ok(path) => {
                let path = path.to_string_lossy();
                format!("Saved. To go on: {} play --resume {}", program(), Shell::OWN.quoted(&path))
            }
            Err(reason) => format!("Not saved: {reason}."),
        };
        self.say(&message)
    }
}
