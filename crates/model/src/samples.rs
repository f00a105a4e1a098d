//! Rows as a model sees them.

/// Scaled inputs and targets, row by row.
///
/// A model's inputs are the levels of its one-hot columns, then its plain numbers. Of a one-hot
/// column only the input that is on is stored.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Samples {
    /// The number of rows.
    pub rows: usize,
    /// The inputs of all one-hot columns together.
    pub one_hot_inputs: usize,
    /// For each row and one-hot column, the input that is on. They rise along a row.
    pub active: Vec<u32>,
    /// For each row, its plain numbers.
    pub numbers: Vec<f64>,
    /// For each row, what each output should be. Empty if that is not known.
    pub targets: Vec<f64>,
}

impl Samples {
    fn width<T>(&self, cells: &[T]) -> usize {
        cells.len().checked_div(self.rows).unwrap_or(0)
    }

    #[inline]
    fn row<'a, T>(&self, cells: &'a [T], row: usize) -> &'a [T] {
        let width = self.width(cells);
        &cells[row * width..][..width]
    }

    /// The one-hot inputs that are on in a row.
    #[inline]
    pub fn active(&self, row: usize) -> &[u32] {
        self.row(&self.active, row)
    }

    /// The plain numbers of a row.
    #[inline]
    pub fn numbers(&self, row: usize) -> &[f64] {
        self.row(&self.numbers, row)
    }

    /// The targets of a row.
    #[inline]
    pub fn targets(&self, row: usize) -> &[f64] {
        self.row(&self.targets, row)
    }

    /// The one-hot columns, which is how many of their inputs are on in each row.
    pub fn one_hot_columns(&self) -> usize {
        self.width(&self.active)
    }

    /// The inputs of both kinds.
    pub fn inputs(&self) -> usize {
        self.one_hot_inputs + self.width(&self.numbers)
    }

    /// The targets of one row.
    pub fn outputs(&self) -> usize {
        self.width(&self.targets)
    }

    /// Every input of a row, the zeros included.
    pub fn dense(&self, row: usize) -> Vec<f64> {
        let mut inputs = vec![0.0; self.one_hot_inputs];
        self.active(row).iter().for_each(|&input| inputs[input as usize] = 1.0);
        inputs.extend(self.numbers(row));
        inputs
    }
}
