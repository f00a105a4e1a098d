//! The ATmega328P: the pins, and a tick every millisecond that multiplexes the LEDs.
//!
//! docs/guides/arduino.md has the wiring. The addresses are those of the data sheet's register summary.

use core::arch::asm;
use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

#[derive(Clone, Copy)]
enum Register {
    PinB = 0x23,
    DdrB = 0x24,
    PortB = 0x25,
    DdrC = 0x27,
    PortC = 0x28,
    PinD = 0x29,
    PortD = 0x2b,
    Tccr0A = 0x44,
    Tccr0B = 0x45,
    Ocr0A = 0x47,
    Smcr = 0x53,
    Timsk0 = 0x6e,
}

impl Register {
    fn read(self) -> u8 {
        // SAFETY: each variant is the address of a register, where no Rust value lives.
        unsafe { (self as usize as *const u8).read_volatile() }
    }

    fn write(self, value: u8) {
        // SAFETY: as in `read`; none of these registers moves the stack or touches memory.
        unsafe { (self as usize as *mut u8).write_volatile(value) }
    }
}

/// Buttons 1 to 6 are on D2 to D7.
const BUTTONS_D: u8 = 0b1111_1100;
/// Buttons 7 to 9 are on D8 to D10.
const BUTTONS_B: u8 = 0b0000_0111;
/// The top row's cathodes are on D11, and the other rows' on the next two pins.
const TOP_ROW_B: u8 = 0b0000_1000;
/// All three rows.
const ROWS_B: u8 = 0b0011_1000;
/// The anodes are on A0 to A5: X's three columns, then O's.
const COLUMNS_C: u8 = 0b0011_1111;

/// The anodes to drive, for each row.
static PICTURE: [AtomicU8; 3] = [const { AtomicU8::new(0) }; 3];
/// The row that is lit.
static ROW: AtomicU8 = AtomicU8::new(0);

/// Sets the pins up, and starts the tick.
pub fn start() {
    Register::PortD.write(BUTTONS_D); // Pull-ups.
    Register::PortB.write(BUTTONS_B | ROWS_B);
    Register::DdrB.write(ROWS_B);
    Register::DdrC.write(COLUMNS_C);
    Register::Tccr0A.write(0b010); // Count up to OCR0A, again and again,
    Register::Tccr0B.write(0b011); // at 16 MHz / 64,
    Register::Ocr0A.write(249); // so that 250 counts take a millisecond,
    Register::Timsk0.write(0b010); // and then interrupt.
    Register::Smcr.write(0b001); // Sleep leaves the timer running.
    // SAFETY: the one interrupt that is enabled has a handler, which shares only atomics.
    unsafe { asm!("sei") }
}

/// Sleeps until the next tick.
pub fn wait_a_millisecond() {
    // SAFETY: the instruction only waits for an interrupt.
    unsafe { asm!("sleep") }
}

/// The cells whose buttons make contact right now, a bit each.
pub fn contacts() -> u16 {
    u16::from(!Register::PinD.read() >> 2) | u16::from(!Register::PinB.read() & BUTTONS_B) << 6
}

/// Lights X's and O's LEDs in these cells from now on.
pub fn show([x, o]: [u16; 2]) {
    for (anodes, first) in PICTURE.iter().zip([0, 3, 6]) {
        anodes.store((x >> first & 7 | (o >> first & 7) << 3) as u8, Relaxed);
    }
}

/// Timer 0 has come round: lights the next row. The dark rows are driven high: on an older Uno, D13's own LED
/// would draw current through a floating one.
#[unsafe(export_name = "__vector_14")]
extern "avr-interrupt" fn tick() {
    let row = (ROW.load(Relaxed) + 1) % 3;
    ROW.store(row, Relaxed);
    Register::PortB.write(BUTTONS_B | ROWS_B);
    Register::PortC.write(PICTURE[usize::from(row)].load(Relaxed));
    Register::PortB.write(BUTTONS_B | ROWS_B & !(TOP_ROW_B << row));
}
