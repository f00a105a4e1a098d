//! From bouncing contacts to presses.

use makool_rules::Hole;

/// The milliseconds for which the contacts must stay as they are to count.
const SETTLE_MS: u8 = 20;

/// The nine buttons, a bit each.
#[derive(Default)]
pub struct Buttons {
    /// Those that are down, once bouncing is left out.
    down: u16,
    /// The last reading.
    contacts: u16,
    steady_ms: u8,
}

impl Buttons {
    /// Takes one millisecond's reading, and gives the cell whose button has just gone down. Two
    /// at once are no press.
    pub fn poll(&mut self, contacts: u16) -> Option<Hole> {
        self.steady_ms = if contacts == self.contacts { self.steady_ms.saturating_add(1) } else { 0 };
        self.contacts = contacts;
        if self.steady_ms < SETTLE_MS {
            return None;
        }
        let pressed = contacts & !core::mem::replace(&mut self.down, contacts);
        pressed.is_power_of_two().then(|| Hole(pressed.trailing_zeros() as u8))
    }
}
