//! Small tables of text, for terminals, pages and papers.

use std::fmt;

use html_escape::{encode_double_quoted_attribute as attribute, encode_text as escaped};

/// A small table of text. `Display` lines it up for a terminal.
#[derive(Clone, Debug)]
pub struct Listing {
    rows: Vec<Vec<String>>,
    /// On a page, where the first cell of each row leads.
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

    pub(crate) fn html(&self) -> String {
        let row = |(place, cells): (usize, &Vec<String>)| {
            let tag = if place == 0 { "th" } else { "td" };
            let link = place.checked_sub(1).and_then(|row| self.links.get(row));
            let cell = |(column, cell): (usize, &String)| match link.filter(|_| column == 0) {
                Some(link) => format!("<td><a href=\"{}\">{}</a></td>", attribute(link), escaped(cell)),
                None => format!("<{tag}>{}</{tag}>", escaped(cell)),
            };
            format!("<tr>{}</tr>\n", cells.iter().enumerate().map(cell).collect::<String>())
        };
        format!(
            "<div class=\"wide\"><table>\n{}</table></div>\n",
            self.rows.iter().enumerate().map(row).collect::<String>()
        )
    }
}

impl fmt::Display for Listing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = |column: usize| {
            self.rows
                .iter()
                .filter_map(|row| row.get(column))
                .map(|cell| cell.chars().count())
                .max()
                .unwrap_or(0)
        };
        let widths: Vec<usize> = (0..self.rows[0].len()).map(width).collect();
        for row in &self.rows {
            let cell = |(column, (cell, &width)): (usize, (&String, &usize))| {
                if column == 0 { format!("{cell:width$}") } else { format!("  {cell:>width$}") }
            };
            writeln!(f, "{}", row.iter().zip(&widths).enumerate().map(cell).collect::<String>().trim_end())?;
        }
        Ok(())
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
    }
}
