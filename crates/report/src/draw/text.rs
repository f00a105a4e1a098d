//! Text in a figure: how wide it is, how it is made to fit, and which way it runs.

use std::sync::Once;

use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::{Area, Failure};
use crate::figure::INK;

const FAMILY: &str = "sans-serif";
/// plotters measures DejaVu Sans by its line of 1.164 em, but draws it as if that were 1.24 em.
const DRAWN_SHARE: f64 = 1.164 / 1.24;
/// No line of a figure has room for more characters.
const MOST_CHARACTERS: usize = 240;

/// A size of text, as plotters counts it.
#[derive(Clone, Copy)]
pub struct Font(pub i32);

impl Font {
    /// For ticks, names and legends: 12 pixels on a screen, and 8 points in print.
    pub const SMALL: Font = Font(15);
    /// For what an axis shows.
    pub const AXIS: Font = Font(16);

    pub fn style(self) -> TextStyle<'static> {
        static REGISTER: Once = Once::new();
        REGISTER.call_once(|| {
            _ = plotters::style::register_font(FAMILY, FontStyle::Normal, dejavu::sans::regular())
        });
        (FAMILY, self.0).into_font().color(&INK)
    }

    pub fn width(self, text: &str) -> i32 {
        self.style().font.box_size(text).map_or(0, |size| (f64::from(size.0) * DRAWN_SHARE).ceil() as i32)
    }

    pub fn widest<S: AsRef<str>>(self, texts: impl IntoIterator<Item = S>) -> i32 {
        texts.into_iter().map(|text| self.width(text.as_ref())).max().unwrap_or(0)
    }

    /// The height of that many lines.
    pub fn height(self, lines: usize) -> i32 {
        (self.0 - 1) * lines as i32
    }

    /// The text on one line within `room`. The middle is cut out, since similar names tend to differ at their ends.
    pub fn fitted(self, text: &str, room: i32) -> String {
        let letters = printable(text);
        let cut = |kept: usize| -> String {
            let [start, end] = [&letters[..kept.div_ceil(2)], &letters[letters.len() - kept / 2..]];
            let gap = (kept < letters.len()).then_some(&'…');
            start.iter().chain(gap).chain(end).collect()
        };
        let mut shorter = (2..=letters.len().min(MOST_CHARACTERS)).rev().map(cut);
        shorter.find(|text| self.width(text) <= room).unwrap_or_else(|| cut(letters.len().min(2)))
    }

    /// The text within `room`, on two lines if it needs them and has a place to break. Empty text has no line.
    pub fn wrapped(self, text: &str, room: i32) -> Vec<String> {
        let text = self.fitted(text, i32::MAX);
        let breaks = text.match_indices([' ', ',', ':', '=', '/', '_']).map(|(place, _)| place + 1);
        let halves = breaks.map(|place| [text[..place].trim(), text[place..].trim()]);
        // Of the breaks after which both lines fit, one between words is the best.
        let merit = |lines: &[&str; 2]| {
            let is_in_word = lines[0].len() + lines[1].len() == text.len();
            (self.widest(lines).max(room), is_in_word, self.widest(lines))
        };
        let best = halves.filter(|_| self.width(&text) > room).min_by_key(merit);
        let lines = best.unwrap_or([&text, ""]).into_iter().filter(|line| !line.is_empty());
        lines.map(|line| self.fitted(line, room)).collect()
    }

    /// Writes lines whose middle is at the height `y`.
    pub fn write(self, area: &Area, lines: &[String], anchor: HPos, [x, y]: [i32; 2]) -> Result<(), Failure> {
        let style = self.style().pos(Pos::new(anchor, VPos::Center));
        self.placed(lines).try_for_each(|(line, down)| Ok(area.draw_text(&line, &style, (x, y + down))?))
    }

    /// Writes lines that run upwards, and whose middle is at `x`.
    pub fn write_up(
        self,
        area: &Area,
        lines: &[String],
        anchor: HPos,
        [x, y]: [i32; 2],
    ) -> Result<(), Failure> {
        let style = self.style().pos(Pos::new(anchor, VPos::Center)).transform(FontTransform::Rotate270);
        self.placed(lines).try_for_each(|(line, right)| Ok(area.draw_text(&line, &style, (x + right, y))?))
    }

    /// Each line as it is written, with its distance from the middle of all.
    fn placed(self, lines: &[String]) -> impl Iterator<Item = (String, i32)> {
        let first = (self.height(1) - self.height(lines.len())) / 2;
        let is_reversed = runs_from_right(&lines.concat());
        // SVG sets every line from the left, unless these marks embed it as one that runs from the right.
        let directed =
            move |line: &String| if is_reversed { format!("\u{202b}{line}\u{202c}") } else { line.clone() };
        lines.iter().enumerate().map(move |(place, line)| (directed(line), first + self.height(place)))
    }
}

/// Centres plotters' text by its baseline. plotters does it by `dy`, and resvg moves only part of an Arabic word by that.
pub fn centred_by_baseline(svg: &str) -> String {
    svg.replace(r#"dy="0.5ex""#, r#"dominant-baseline="central""#)
}

/// The characters, with a space for each that XML or a single line cannot hold.
fn printable(text: &str) -> Vec<char> {
    text.chars()
        .map(|c| if c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}') { ' ' } else { c })
        .collect()
}

/// Whether the first letter is of a script such as Arabic or Hebrew.
fn runs_from_right(text: &str) -> bool {
    let first = text.chars().find(|letter| letter.is_alphabetic());
    matches!(first, Some('\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_text_breaks_before_it_is_cut() {
        let font = Font::SMALL;
        assert_eq!(font.wrapped("distance in km", 200), ["distance in km"]);
        assert_eq!(font.wrapped("distance to the station", 90), ["distance to", "the station"]);
        assert_eq!(font.wrapped("net v alphabeta:depth=3", 130), ["net v", "alphabeta:depth=3"]);
        assert_eq!(font.fitted("abcdefghijklmnopqrstuvwxyz", 56), "abc…xyz");
        assert_eq!([font.fitted("", 9), font.fitted("W", 1), font.fitted("a\nb", 99)], ["", "W", "a b"]);
        assert!(font.wrapped("", 90).is_empty());
    }
}
