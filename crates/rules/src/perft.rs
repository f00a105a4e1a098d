//! Counting move sequences, to check the rules and to time them.

use core::hint::black_box;

use crate::Game;
use crate::cpu::Cpu;

/// The number of move sequences of exactly `depth` plies. Repetition is ignored.
///
/// Every leaf move is really made, so that the time measures sowing as well as move generation.
pub fn perft<G: Game>(cpu: impl Cpu, game: &G, position: &G::Position, depth: u32) -> u64 {
    cpu.run(
        #[inline(always)]
        || match depth {
            0 => 1,
            1 => leaves(cpu, game, position),
            _ => {
                let mut count = 0;
                for mv in game.moves(cpu, position) {
                    let child = game.play(cpu, position, mv);
                    count += match depth {
                        2 => leaves(cpu, game, &child),
                        _ => perft(cpu, game, &child, depth - 1),
                    };
                }
                count
            }
        },
    )
}

#[inline(always)]
fn leaves<G: Game>(cpu: impl Cpu, game: &G, position: &G::Position) -> u64 {
    let mut count = 0;
    for mv in game.moves(cpu, position) {
        black_box(game.play(cpu, position, mv));
        count += 1;
    }
    count
}
