//! Moves that are a choice among a few places: one's own holes, or the cells of a small board.

/// A hole or a cell, counted from 0 in sowing or reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hole(pub u8);

/// One step of a mancala move, for those who watch it. Holes count from the mover's first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sowing {
    /// All seeds are taken out of this hole.
    Lift(usize),
    /// One of them falls into this hole.
    Drop(usize),
}

/// A set of holes, one bit each, which iterates in their order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Holes<Bits = u16>(pub(crate) Bits);

impl Holes {
    /// The holes of `row` for which `wanted(index, seeds)` holds.
    #[inline(always)]
    pub(crate) fn filter(row: &[u8], wanted: impl Fn(usize, u8) -> bool) -> Holes {
        let bits = row.iter().enumerate().map(|(hole, &seeds)| u16::from(wanted(hole, seeds)) << hole);
        Holes(bits.sum())
    }
}

macro_rules! iterate {
    ($($bits:ty),*) => {$(
        impl Iterator for Holes<$bits> {
            type Item = Hole;

            #[inline(always)]
            fn next(&mut self) -> Option<Hole> {
                let hole = (self.0 != 0).then_some(Hole(self.0.trailing_zeros() as u8))?;
                self.0 &= self.0 - 1;
                Some(hole)
            }

            #[inline(always)]
            fn size_hint(&self) -> (usize, Option<usize>) {
                let len = self.0.count_ones() as usize;
                (len, Some(len))
            }
        }

        impl ExactSizeIterator for Holes<$bits> {}
    )*};
}

iterate!(u16, u32);
