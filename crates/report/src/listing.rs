//! Small tables of text, for terminals, pages, papers and spreadsheets.

use std::fmt;

use comfy_table::{CellAlignment, Table, presets};
use makool_data::text::inert;
use maud::{Markup, html};

/// A small table of text. `Display` lines it up for a terminal.
#[derive(Clone, Debug)]
pub struct Listing {
    rows: Vec<Vec<String>>,
    /// For each row, the address to which its first cell links on a page.
    links: Vec<String>,
}

impl Listing {
    /// A table with this header and these rows.
    pub fn new<S: Into<String>, R: Into<Vec<String>>>(
        header: impl IntoIterator<Item = S>,
        rows: impl IntoIterator<Item = R>,
    ) -> Listing {
        let header = header.into_iter().map(Into::into).collect();
        Listing {
            rows: std::iter::once(header).chain(rows.into_iter().map(Into::into)).collect(),
            links: Vec::new(),
        }
    }

    pub(crate) fn linked(self, links: impl IntoIterator<Item = String>) -> Listing {
        Listing { links: links.into_iter().collect(), ..self }
    }

    /// CSV, in which no cell is taken for a formula.
    pub fn csv(&self) -> String {
        csv(&self.rows)
    }

    /// A Markdown table, in which every cell stays text.
    pub fn markdown(&self) -> String {
        let plain = |letter: char| match letter {
            '\\' | '|' | '*' | '_' | '`' | '<' | '[' | '&' | '~' | '$' => format!("\\{letter}"),
            _ => letter.to_string(),
        };
        let mut lines: Vec<String> = self.lines(plain, " | ").map(|line| format!("| {line} |\n")).collect();
        lines.insert(1, format!("|{}\n", "---|".repeat(self.rows[0].len())));
        lines.concat()
    }

    /// A `tabular` for LaTeX, which needs no package.
    pub fn latex(&self) -> String {
        let plain = |letter: char| match letter {
            '&' | '%' | '$' | '#' | '_' | '{' | '}' => format!("\\{letter}"),
            '[' | '*' => format!("{{{letter}}}"),
            '\\' => r"\textbackslash{}".into(),
            '~' => r"\textasciitilde{}".into(),
            '^' => r"\textasciicircum{}".into(),
            '|' | '<' | '>' => format!("${letter}$"),
            _ => letter.to_string(),
        };
        let mut lines: Vec<String> = self.lines(plain, " & ").map(|line| format!("{line} \\\\\n")).collect();
        lines.insert(1, "\\hline\n".into());
        let columns = "r".repeat(self.rows[0].len() - 1);
        format!("\\begin{{tabular}}{{l{columns}}}\n\\hline\n{}\\hline\n\\end{{tabular}}\n", lines.concat())
    }

    /// Each row on one line, with every letter as `plain` writes it.
    fn lines(&self, plain: fn(char) -> String, between: &str) -> impl Iterator<Item = String> {
        let cell =
            move |cell: &String| cell.replace(char::is_control, " ").chars().map(plain).collect::<String>();
        self.rows.iter().map(move |row| row.iter().map(cell).collect::<Vec<_>>().join(between))
    }

    /// All of its cells.
    pub(crate) fn cells(&self) -> impl Iterator<Item = &str> {
        self.rows.iter().flatten().map(String::as_str)
    }

    pub(crate) fn html(&self) -> Markup {
        html! {
            div.wide { div { table {
                tr { @for cell in &self.rows[0] { th { (cell) } } }
                @for (place, row) in self.rows[1..].iter().enumerate() {
                    tr { @for (column, cell) in row.iter().enumerate() {
                        @match self.links.get(place).filter(|_| column == 0) {
                            Some(link) => td { a href=(link) { (cell) } },
                            None => td { (cell) },
                        }
                    } }
                }
            } } }
        }
    }
}

/// The lines of a CSV file, in which no cell is taken for a formula.
pub(crate) fn csv<R: IntoIterator<Item: AsRef<str>>>(rows: impl IntoIterator<Item = R>) -> String {
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    for row in rows {
        let cells = row.into_iter().map(|cell| inert(cell.as_ref()).into_owned());
        writer.write_record(cells).expect("writing to memory cannot fail");
    }
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into()
}

impl fmt::Display for Listing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut table = Table::new();
        table.load_style(presets::NOTHING).add_rows(&self.rows);
        for column in table.column_iter_mut() {
            let is_first = column.index == 0;
            column.set_padding((if is_first { 0 } else { 2 }, 0));
            column.set_cell_alignment(if is_first { CellAlignment::Left } else { CellAlignment::Right });
        }
        writeln!(f, "{}", table.trim_fmt())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cell_stays_text() {
        let listing = Listing::new(["a", "b"], [[r"5% \x_1".to_owned(), "x|<y\n".to_owned()]]);
        assert_eq!(listing.markdown(), "| a | b |\n|---|---|\n| 5% \\\\x\\_1 | x\\|\\<y  |\n");
        assert!(listing.latex().contains(r"5\% \textbackslash{}x\_1 & x$|$$<$y  \\"));
        let listing = Listing::new(["=a", "b"], [["-1".to_owned(), "<i>,".to_owned()]]);
        assert_eq!(listing.csv(), "'=a,b\n-1,\"<i>,\"\n");
        assert!(listing.html().into_string().contains("<td>&lt;i&gt;,</td>"));
    }

    #[test]
    fn wide_and_combining_characters_line_up() {
        let rows = [["東京", "1"], ["e\u{301}", "合計"], ["Paris", ""]].map(|row| row.map(String::from));
        let lines = ["city      n", "東京      1", "e\u{301}      合計", "Paris", ""];
        assert_eq!(Listing::new(["city", "n"], rows).to_string(), lines.join("\n"));
    }
}
