//! Commands as people type them, which differs between Windows and the other systems.

use std::borrow::Cow;

/// The rules by which a command is cut into words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shell {
    /// Those of `sh`.
    Posix,
    /// A backslash is part of a path and escapes nothing, and an apostrophe inside a word is a letter.
    Windows,
}

impl Shell {
    /// That of this system.
    pub const OWN: Shell = if cfg!(windows) { Shell::Windows } else { Shell::Posix };

    /// The words of a command, or none if a quote is left open.
    pub fn words(self, command: &str) -> Vec<String> {
        match self {
            Shell::Posix => shlex::split(command),
            Shell::Windows => windows_words(command),
        }
        .unwrap_or_default()
    }

    /// A word as it must be typed.
    pub fn quoted(self, word: &str) -> Cow<'_, str> {
        let is_plain = |letter: char| letter.is_alphanumeric() || "+-./:=_".contains(letter);
        match self {
            // Only a word with a NUL cannot be quoted, and no argument or path holds one.
            Shell::Posix => shlex::try_quote(word).unwrap_or(word.into()),
            Shell::Windows if !word.is_empty() && word.chars().all(is_plain) => word.into(),
            Shell::Windows => {
                // A program reads a single backslash before the closing quote as an escape.
                let last_backslashes = &word[word.trim_end_matches('\\').len()..];
                format!("\"{}{last_backslashes}\"", word.replace('"', "\"\"")).into()
            }
        }
    }
}

fn windows_words(command: &str) -> Option<Vec<String>> {
    let mut words = Vec::new();
    let mut word: Option<String> = None;
    let mut open_quote = None;
    for letter in command.chars() {
        match open_quote {
            Some(quote) if letter == quote => open_quote = None,
            None if letter.is_ascii_whitespace() => words.extend(word.take()),
            None if letter == '"' || (letter == '\'' && word.is_none()) => {
                word.get_or_insert_default();
                open_quote = Some(letter);
            }
            _ => word.get_or_insert_default().push(letter),
        }
    }
    words.extend(word);
    open_quote.is_none().then_some(words)
}

#[cfg(test)]
mod tests {
    use super::Shell::{Posix, Windows};

    #[test]
    fn a_windows_path_keeps_its_backslashes_and_apostrophes() {
        let command = r#""C:\Program Files\java.exe" -jar '\\server\new engine.jar' C:\O'Neil\#1 """#;
        let words = [r"C:\Program Files\java.exe", "-jar", r"\\server\new engine.jar", r"C:\O'Neil\#1", ""];
        assert_eq!(Windows.words(command), words);
        assert_eq!(Posix.words(r"my\ engine uci"), ["my engine", "uci"]);
        assert!(Windows.words("\"open").is_empty() && Posix.words("\"open").is_empty());
    }

    #[test]
    fn a_word_is_quoted_for_its_shell() {
        let words = ["a.csv", "it's $x", ""];
        assert_eq!(words.map(|word| Posix.quoted(word)), ["a.csv", r#""it's "'$x'"#, "''"]);
        assert_eq!(words.map(|word| Windows.quoted(word)), ["a.csv", r#""it's $x""#, r#""""#]);
        assert_eq!(Windows.quoted(r"C:\Users\me\a.csv"), r#""C:\Users\me\a.csv""#);
    }

    /// A model records its command, and a run on another system reads the options there.
    #[test]
    fn either_shell_finds_the_options_in_a_command_of_the_other() {
        for (writer, reader) in [(Windows, Posix), (Posix, Windows)] {
            let command = ["--out", r"my runs\", "--preset=strong"].map(|word| writer.quoted(word)).join(" ");
            assert_eq!(reader.words(&command)[2], "--preset=strong", "{command}");
        }
    }
}
