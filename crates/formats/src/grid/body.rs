//! The rows below a header, from cells to typed columns.

use std::collections::HashSet;
use std::ops::ControlFlow::{Break, Continue};

use makool_data::text::folded;
use makool_data::{Area, Column, Decimal, Note, Values};
use rayon::prelude::*;

use super::foot::{self, Foot};
use super::gathered::{Cells, Gathered};
use super::layout::Layout;
use super::number::mark_of;
use super::shape::Shape;
use super::typing::Typing;
use super::{Grid, Row};
use crate::{Reader, Table};

pub(crate) fn check_quotes(row: &Row) -> Result<(), Note> {
    if !row.has_open_quote {
        return Ok(());
    }
    let open = format!(
        "line {} opens a quote that swallows the lines below it; close it or remove it, and write a \
         quote within a quoted cell twice",
        row.line
    );
    Err(open.into())
}

/// The rows of data.
#[derive(Default)]
pub struct Body {
    pub columns: Vec<Gathered>,
    /// The line of each row.
    pub lines: Vec<usize>,
    /// As [`Table::gaps`].
    gaps: Vec<usize>,
    /// Whether any of these lines has a filled cell outside the table.
    pub has_cells_beside: bool,
    /// The rows that are cut off or ragged, each with what is wrong with it.
    pub ragged: Vec<(usize, Note)>,
}

impl Body {
    /// Gathers all rows from the layout's first line on. `sample` has the grid's first rows.
    pub fn cut(
        grid: &Grid,
        sample: &[Row],
        shape: &Shape,
        layout: &Layout,
        reader: &Reader,
    ) -> Result<Body, Note> {
        sample.iter().try_for_each(check_quotes)?;
        let first = sample.iter().find(|row| row.line >= layout.first_line);
        let first = first.filter(|_| reader.dialect.decimal != Some(Decimal::Comma));
        let empty = |&column: &usize| match first.and_then(|first| mark_of(first.get(column))) {
            Some(Decimal::Point) => Gathered::Decimals(Vec::new()),
            _ => Gathered::Text(Cells::default()),
        };
        let mut columns: Vec<Gathered> = layout.columns.iter().map(empty).collect();
        loop {
            let mut body = Body { columns, ..Body::default() };
            if body.gather(grid, shape, layout, reader)? {
                return Ok(body);
            }
            columns = layout.columns.iter().map(|_| Gathered::Text(Cells::default())).collect();
        }
    }

    /// Adds the grid's rows. Gives `false` if a column that was begun as decimals has other text.
    fn gather(&mut self, grid: &Grid, shape: &Shape, layout: &Layout, reader: &Reader) -> Result<bool, Note> {
        let missing = &reader.missing();
        let area = Area { lines: layout.first_line..=*reader.area().lines.end(), ..Area::ALL };
        let end = layout.columns.last().map_or(0, |last| last + 1);
        let is_single = layout.columns.len() == 1;
        let mut outcome = Ok(true);
        grid.visit(&area, |row| {
            let place = self.lines.len();
            // In a text of several columns, an empty line is no row.
            if place > 0 && (is_single || !shape.is_text) {
                self.gaps.extend(std::iter::repeat_n(place, row.empty_lines));
            }
            let cells = || layout.columns.iter().map(|&column| row.get(column));
            if reader.dialect.range.is_none() && row.len() > layout.columns.len() {
                self.has_cells_beside |=
                    row.filled().any(|cell| layout.columns.binary_search(&cell.0).is_err());
            }
            if cells().all(str::is_empty) {
                self.gaps.extend((row.len() >= end || !shape.is_text).then_some(place));
                return Continue(());
            }
            self.lines.push(row.line);
            self.ragged.extend(shape.check_width(row, end).err().map(|note| (place, note)));
            let fits = self.columns.iter_mut().zip(cells()).all(|(column, cell)| column.push(cell, missing));
            outcome = match self.ragged.first() {
                Some((first, note)) if place - first >= foot::MAX_ROWS => Err(note.clone()),
                _ => check_quotes(row).map(|()| fits),
            };
            if outcome == Ok(true) { Continue(()) } else { Break(()) }
        });
        outcome
    }

    /// Takes off the summaries and the notes below the last sample, and says what they were.
    pub(crate) fn drop_foot(
        &mut self,
        shape: &Shape,
        layout: &Layout,
        noun: &str,
        reader: &Reader,
    ) -> Result<Vec<String>, Note> {
        let rows = self.lines.len();
        let foot = Foot { body: self, shape, columns: &layout.columns, decimal: reader.dialect.decimal };
        let is_whole = reader.dialect.range.is_some()
            || reader.conventions().is_some_and(|earlier| earlier.keeps_last_rows);
        let (end, summaries_end) = if is_whole { (rows, rows) } else { foot.find() };
        if let Some((_, note)) = self.ragged.first().filter(|ragged| ragged.0 < end) {
            return Err(note.clone());
        }
        let from = |what: &str, first: usize| format!("the {what} from {noun} {} on", self.lines[first]);
        let summaries = (end < summaries_end).then(|| from("totals or statistics", end));
        let notes = (summaries_end < rows).then(|| from("text", summaries_end));

        // Spreadsheets leave rows of delimiters below the data, but in a single column they are cells.
        let keeps_last = layout.columns.len() == 1 && shape.is_text && end == rows;
        self.gaps.retain(|&gap| gap < summaries_end || keeps_last);
        self.gaps.extend(end..summaries_end);
        self.gaps.iter_mut().for_each(|gap| *gap = end.min(*gap));
        self.lines.truncate(end);
        self.columns.iter_mut().for_each(|column| column.truncate(end));
        Ok(summaries.into_iter().chain(notes).collect())
    }

    pub(crate) fn into_table(
        self,
        layout: Layout,
        noun: &'static str,
        favours_point: bool,
        reader: &Reader,
    ) -> Table {
        let is_blank = |column: &Gathered| matches!(column, Gathered::Text(cells) if cells.is_blank());
        let named = layout.names.into_iter().zip(self.columns);
        let (names, gathered): (Vec<String>, Vec<Gathered>) =
            named.filter(|(name, column)| !(name.is_empty() && is_blank(column))).unzip();
        let names = distinct(names);

        let marks: Vec<Option<Decimal>> = gathered.par_iter().map(Gathered::mark).collect();
        let mut found = marks.iter().flatten().copied();
        let in_file = found.next().filter(|&first| found.all(|mark| mark == first));
        let decimal = reader.dialect.decimal.or(in_file).or_else(|| reader.conventions()?.decimal);
        let typing = Typing {
            lines: &self.lines,
            noun,
            missing: &reader.missing(),
            below_limit: reader.below_limit(),
            favours_point,
            trusts_points: reader.conventions().is_some_and(|earlier| earlier.trusts_points),
        };
        let typed = |(place, column): (usize, Gathered)| match column {
            Gathered::Text(cells) if reader.texts.contains(&folded(&names[place]).as_str()) => {
                Column::new(&names[place], Values::Text(cells.iter().map(String::from).collect()))
            }
            Gathered::Text(cells) => {
                typing.column(&names[place], &cells, reader.dialect.decimal.or(marks[place]).or(decimal))
            }
            Gathered::Decimals(numbers) => Column::new(&names[place], Values::Real(numbers)),
        };
        let columns = gathered.into_par_iter().enumerate().map(typed).collect();
        let Body { lines, gaps, .. } = self;
        Table { columns, has_header: layout.has_header, decimal, gaps, lines, noun, notes: Vec::new() }
    }
}

/// Adds a column's number to a name that is empty or taken. An empty first name stays, since it marks an index.
fn distinct(names: Vec<String>) -> Vec<String> {
    let mut taken = HashSet::new();
    let rename = |(number, name): (usize, String)| {
        let mut name = if name.is_empty() && number > 1 { number.to_string() } else { name };
        while !taken.insert(name.clone()) {
            name = format!("{name}_{number}");
        }
        name
    };
    (1..).zip(names).map(rename).collect()
}
