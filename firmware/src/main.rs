//! Tic-tac-toe on an Arduino Uno, with the rules and the search that the desktop program has.
#![no_std]
#![no_main]
#![feature(abi_avr_interrupt, asm_experimental_arch)]

mod buttons;
mod uno;

use makool_engine::{Exact, HandWritten, NoClock, NoMemory, Root, Search};
use makool_rules::cpu::Portable;
use makool_rules::tictactoe::{CELLS, Position, completed};
use makool_rules::{Game, Hole, Side, TicTacToe};

use buttons::Buttons;

const GAME: TicTacToe = TicTacToe;
/// How long the sign of the result is on, and how long off.
const BLINK_MS: u16 = 300;

/// X's cells and O's.
fn picture(position: &Position) -> [u16; 2] {
    let [own, other] = position.marks();
    if GAME.to_move(position) == Side::First { [own, other] } else { [other, own] }
}

/// The best move, by a search to the end of the game.
fn think(position: &Position) -> Hole {
    let mut root = Root { game: GAME, position: *position, path: [0; CELLS + 1], past: 0 };
    let mut evaluator = HandWritten;
    let mut memory = NoMemory;
    let mut search = Search::new(&mut root, &mut evaluator, &mut memory, Exact, &NoClock);
    search.iterate(Portable, CELLS as u8).best
}

fn poll(buttons: &mut Buttons) -> Option<Hole> {
    uno::wait_a_millisecond();
    buttons.poll(uno::contacts())
}

/// Plays one game, and gives its last position. A press on a taken cell does nothing.
fn play(person: Side, buttons: &mut Buttons) -> Position {
    let mut position = GAME.start();
    loop {
        uno::show(picture(&position));
        if GAME.is_over(Portable, &position) {
            return position;
        }
        let wish = if GAME.to_move(&position) == person { poll(buttons) } else { Some(think(&position)) };
        if let Some(mv) = GAME.moves(Portable, &position).find(|&mv| Some(mv) == wish) {
            position = GAME.play(Portable, &position, mv);
        }
    }
}

/// Blinks the winning line, or after a draw the whole board, until a button is pressed.
fn announce(end: &Position, buttons: &mut Buttons) {
    let steady = match completed(end.marks()[1]) {
        0 => 0,
        line => !line,
    };
    for shown in [u16::MAX, steady].into_iter().cycle() {
        uno::show(picture(end).map(|cells| cells & shown));
        if (0..BLINK_MS).any(|_| poll(buttons).is_some()) {
            return;
        }
    }
}

/// The person has X in the first game, and after each game the sides change.
#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    uno::start();
    let mut person = Side::First;
    let mut buttons = Buttons::default();
    loop {
        announce(&play(person, &mut buttons), &mut buttons);
        person = !person;
    }
}

/// Lights every LED, which no game does.
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    uno::show([u16::MAX; 2]);
    loop {
        uno::wait_a_millisecond();
    }
}
