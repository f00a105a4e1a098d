//! Moves of the mancala games: a choice among one's own holes.

/// One of the mover's holes, counted from 0 in sowing order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hole(pub u8);

/// A set of holes, one bit each, which iterates in sowing order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Holes(pub(crate) u16);

impl Holes {
    /// The holes of `row` for which `wanted(index, seeds)` holds.
    #[inline(always)]
    pub(crate) fn filter(row: &[u8], wanted: impl Fn(usize, u8) -> bool) -> Holes {
        let bits = row.iter().enumerate().map(|(hole, &seeds)| u16::from(wanted(hole, seeds)) << hole);
        Holes(bits.sum())
    }
}

impl Iterator for Holes {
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

impl ExactSizeIterator for Holes {}
