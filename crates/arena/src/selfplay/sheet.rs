//! A table that is filled cell by cell.

use makool_engine::features::{self, Row};
use makool_model::{Column, Table, Values};

/// Every row must be given the same cells in the same order. The first row names the columns.
#[derive(Clone, Debug, Default)]
pub struct Sheet {
    table: Table,
    /// The column of the next cell.
    next: usize,
    game_id: Option<i64>,
}

impl Sheet {
    /// The rows that were started.
    pub fn rows(&self) -> usize {
        self.table.rows()
    }

    /// From now on, rows start with this `game_id`.
    pub(super) fn start_game(&mut self, id: i64) {
        self.game_id = Some(id);
    }

    /// The different `game_id`s.
    pub(super) fn games(&self) -> usize {
        match self.table.columns.first().map(|column| &column.values) {
            Some(Values::Integer(ids)) => ids.chunk_by(i64::eq).count(),
            _ => 0,
        }
    }

    /// Starts a row about this position.
    pub fn start_row(&mut self, position: String) {
        self.next = 0;
        if let Some(id) = self.game_id {
            self.integer("game_id", id);
        }
        self.text("position", position);
    }

    fn column(&mut self, name: &str, empty: Values) -> &mut Values {
        if self.next == self.table.columns.len() {
            self.table.columns.push(Column::new(name, empty));
        }
        self.next += 1;
        &mut self.table.columns[self.next - 1].values
    }

    /// Adds a whole number.
    pub fn integer(&mut self, name: &str, cell: i64) {
        if let Values::Integer(cells) = self.column(name, Values::Integer(Vec::new())) {
            cells.push(cell);
        }
    }

    /// Adds a number, rounded to six decimals so that CSV holds it exactly and in few digits.
    pub fn real(&mut self, name: &str, cell: impl Into<f64>) {
        if let Values::Real(cells) = self.column(name, Values::Real(Vec::new())) {
            cells.push((cell.into() * 1e6).round() / 1e6 + 0.0);
        }
    }

    /// Adds a text.
    pub fn text(&mut self, name: &str, cell: String) {
        if let Values::Text(cells) = self.column(name, Values::Text(Vec::new())) {
            cells.push(cell);
        }
    }

    /// Adds what `write` puts in a row, which has these `columns`.
    pub fn features(&mut self, columns: &[features::Column], write: impl FnOnce(&mut Row)) {
        let mut row = Row::default();
        write(&mut row);
        let (counts, numbers) = row.values();
        columns.iter().zip(counts).for_each(|(column, &count)| self.integer(&column.name, count.into()));
        columns[counts.len()..]
            .iter()
            .zip(numbers)
            .for_each(|(column, &number)| self.real(&column.name, number));
    }

    /// Keeps the first `rows` rows.
    pub(super) fn truncate(&mut self, rows: usize) {
        self.table.columns.iter_mut().for_each(|column| column.values.truncate(rows));
    }

    /// Adds the rows of a sheet that was filled in the same way.
    pub(super) fn append(&mut self, more: Sheet) {
        if self.table.columns.is_empty() {
            return *self = more;
        }
        self.table
            .columns
            .iter_mut()
            .zip(more.table.columns)
            .for_each(|(own, more)| own.values.append(more.values));
    }

    /// The finished table.
    pub fn into_table(self) -> Table {
        self.table
    }
}
