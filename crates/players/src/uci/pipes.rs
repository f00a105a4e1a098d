//! Reading what an outside engine writes, however much that is.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read};

/// A longer line from an engine is cut into several.
const MAX_LINE: u64 = 1 << 16;
/// The lines of a crashed engine's stderr that are shown.
const LAST_LINES: usize = 5;
/// The characters that are shown of each.
const SHOWN: usize = 300;

/// Hands each line of a stream to `take`, until the stream ends or that says no. Programs on Windows may end
/// their lines with a carriage return, and start with a byte order mark.
pub(crate) fn read_lines(stream: impl Read, mut take: impl FnMut(String) -> bool) {
    let mut stream = BufReader::new(stream);
    let mut line = Vec::new();
    while stream.by_ref().take(MAX_LINE).read_until(b'\n', &mut line).is_ok_and(|length| length > 0)
        && take(String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim().to_owned())
    {
        line.clear();
    }
}

/// The last lines of a stream, on one line, once it has ended.
pub(crate) fn last_words(stream: impl Read) -> String {
    let mut lines = VecDeque::new();
    read_lines(stream, |line| {
        lines.extend(
            (!line.is_empty())
                .then(|| line.replace(char::is_control, " ").chars().take(SHOWN).collect::<String>()),
        );
        lines.drain(..lines.len().saturating_sub(LAST_LINES));
        true
    });
    Vec::from(lines).join(" | ")
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_lines_of_a_windows_program_are_plain() {
        assert_eq!(super::last_words("\u{feff}uciok\r\nreadyok\r\n".as_bytes()), "uciok | readyok");
    }
}
