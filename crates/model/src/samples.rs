//! Rows as a model sees them.

use crate::{Active, Loss};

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
    /// Which of those are on.
    pub active: Active,
    /// Whether level 0 of each one-hot column is its *baseline*, whose weights are 0 and stay so. Training in
    /// single precision then passes over those inputs, which in a sparse row are most of them.
    pub has_baselines: bool,
    /// For each row, its plain numbers.
    pub numbers: Vec<f64>,
    /// For each row, what each output should be. Empty if that is not known.
    pub targets: Vec<f64>,
    /// For each target, the factor of its residual: the root of its weight. Empty if all are 1.
    pub scales: Vec<f64>,
    /// How the outputs are held against the targets.
    pub loss: Loss,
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

    /// The one-hot inputs that are on in a row, from the lowest.
    #[inline]
    pub fn active(&self, row: usize) -> impl Iterator<Item = u32> + Clone {
        let columns = self.one_hot_columns();
        (0..columns).map(move |column| self.active.input(row * columns, column))
    }

    /// Writes those of them that are no baseline, and gives their number. `into` has a place for each column.
    #[inline(always)]
    pub fn copy_active(&self, row: usize, into: &mut [u32]) -> usize {
        let (true, Active::Levels { firsts, levels }) = (self.has_baselines, &self.active) else {
            self.active.copy(row, into);
            return into.len();
        };
        let mut count = 0;
        for (first, &level) in firsts.iter().zip(&levels[row * into.len()..]) {
            into[count] = first + u32::from(level);
            count += usize::from(level != 0);
        }
        count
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

    /// The class of a row, where the targets are classes.
    pub fn class(&self, row: usize) -> usize {
        self.targets(row).iter().position(|&member| member > 0.0).unwrap_or(0)
    }

    /// How much a row counts.
    pub fn weight(&self, row: usize) -> f64 {
        self.row(&self.scales, row).first().map_or(1.0, |scale| scale * scale)
    }

    /// Multiplies each residual by a factor, which `factor` gives for its row and its output.
    pub fn scale(&mut self, factor: impl Fn(usize, usize) -> f64) {
        let outputs = self.outputs();
        self.scales.resize(self.targets.len(), 1.0);
        for (place, scale) in self.scales.iter_mut().enumerate() {
            *scale *= factor(place / outputs, place % outputs);
        }
    }

    /// The one-hot columns, which is how many of their inputs are on in each row.
    pub fn one_hot_columns(&self) -> usize {
        match &self.active {
            Active::Inputs(inputs) => self.width(inputs),
            Active::Levels { firsts, .. } => firsts.len(),
        }
    }

    /// The inputs of both kinds.
    pub fn inputs(&self) -> usize {
        self.one_hot_inputs + self.width(&self.numbers)
    }

    /// The targets of one row.
    pub fn outputs(&self) -> usize {
        self.width(&self.targets)
    }

    /// Puts the rows of `new` in place of those from `first` on, or after the last. Both must have the same
    /// columns, with their levels in bytes, and no scales.
    pub fn overwrite(&mut self, first: usize, new: &Samples) {
        fn write<T: Copy + Default>(cells: &mut Vec<T>, first: usize, new: &[T], rows: usize) {
            let start = first * new.len() / rows;
            cells.resize(cells.len().max(start + new.len()), T::default());
            cells[start..][..new.len()].copy_from_slice(new);
        }
        if let (Active::Levels { levels, .. }, Active::Levels { levels: more, .. }) =
            (&mut self.active, &new.active)
        {
            write(levels, first, more, new.rows);
        }
        write(&mut self.numbers, first, &new.numbers, new.rows);
        write(&mut self.targets, first, &new.targets, new.rows);
        self.rows = self.rows.max(first + new.rows);
    }

    /// Only these rows, in this order.
    pub fn pick(&self, rows: &[usize]) -> Samples {
        fn of_rows<T: Copy>(samples: &Samples, cells: &[T], rows: &[usize]) -> Vec<T> {
            rows.iter().flat_map(|&row| samples.row(cells, row)).copied().collect()
        }
        let active = match &self.active {
            Active::Inputs(inputs) => Active::Inputs(of_rows(self, inputs, rows)),
            Active::Levels { firsts, levels } => {
                Active::Levels { firsts: firsts.clone(), levels: of_rows(self, levels, rows) }
            }
        };
        let [numbers, targets, scales] =
            [&self.numbers, &self.targets, &self.scales].map(|cells| of_rows(self, cells, rows));
        Samples { rows: rows.len(), active, numbers, targets, scales, ..*self }
    }

    /// Every input of a row, the zeros included.
    pub fn dense(&self, row: usize) -> Vec<f64> {
        let mut inputs = vec![0.0; self.one_hot_inputs];
        self.active(row).for_each(|input| inputs[input as usize] = 1.0);
        inputs.extend(self.numbers(row));
        inputs
    }
}
