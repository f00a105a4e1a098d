//! The numbers behind a figure, as its CSV file has them: a column for each quantity and a row for each observation.

use crate::listing::csv;

/// The numbers of one panel. They are kept as text, since there may be a million.
#[derive(Clone)]
pub struct Data {
    header: String,
    rows: String,
    covers_figure: bool,
}

impl Data {
    pub fn new<R: IntoIterator<Item = String>>(header: &[&str], rows: impl IntoIterator<Item = R>) -> Data {
        Data { header: csv([header]), rows: csv(rows), covers_figure: false }
    }

    /// Says that these rows include those of the figure's other panels.
    pub fn covering_figure(self) -> Data {
        Data { covers_figure: true, ..self }
    }

    /// The file of a figure whose panels have these data, all with the same columns.
    pub fn file(panels: &[Data]) -> String {
        let whole = panels.iter().find(|data| data.covers_figure);
        let parts = whole.map_or(panels, std::slice::from_ref);
        let header = parts.iter().take(1).map(|data| data.header.as_str());
        header.chain(parts.iter().map(|data| data.rows.as_str())).collect()
    }
}
