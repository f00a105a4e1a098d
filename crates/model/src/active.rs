//! Which one-hot inputs are on in each row.

/// For each row and one-hot column, the input that is on. They rise along a row.
#[derive(Clone, Debug, PartialEq)]
pub enum Active {
    /// The inputs themselves.
    Inputs(Vec<u32>),
    /// In a quarter of the room, where no column has more than 256 levels.
    Levels {
        /// The first input of each column.
        firsts: Vec<u32>,
        /// How far after that the input is.
        levels: Vec<u8>,
    },
}

impl Default for Active {
    fn default() -> Active {
        Active::Inputs(Vec::new())
    }
}

impl Active {
    /// Room for that many rows, in the smaller form if columns with these `levels` allow it.
    pub fn new(rows: usize, levels: &[usize]) -> Active {
        let cells = rows * levels.len();
        if levels.iter().any(|&levels| levels > 256) {
            return Active::Inputs(vec![0; cells]);
        }
        let firsts =
            levels.iter().scan(0, |next, &levels| Some(std::mem::replace(next, *next + levels as u32)));
        Active::Levels { firsts: firsts.collect(), levels: vec![0; cells] }
    }

    /// Sets a cell whose column starts at the input `first`.
    pub(crate) fn set(&mut self, cell: usize, first: u32, level: u32) {
        match self {
            Active::Inputs(inputs) => inputs[cell] = first + level,
            Active::Levels { levels, .. } => levels[cell] = level as u8,
        }
    }

    /// The input that is on in one column of the row that starts at the cell `start`.
    #[inline(always)]
    pub(crate) fn input(&self, start: usize, column: usize) -> u32 {
        match self {
            Active::Inputs(inputs) => inputs[start + column],
            Active::Levels { firsts, levels } => firsts[column] + u32::from(levels[start + column]),
        }
    }

    /// Writes the inputs that are on in a row. `into` has a place for each column.
    #[inline(always)]
    pub fn copy(&self, row: usize, into: &mut [u32]) {
        let start = row * into.len();
        match self {
            Active::Inputs(inputs) => into.copy_from_slice(&inputs[start..][..into.len()]),
            Active::Levels { firsts, levels } => {
                for (input, (first, &level)) in into.iter_mut().zip(firsts.iter().zip(&levels[start..])) {
                    *input = first + u32::from(level);
                }
            }
        }
    }
}
