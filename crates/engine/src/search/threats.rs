//! Wins in one move, and the replies that they force. These are found by the rules alone, without an evaluation.

use makool_rules::cpu::Cpu;
use makool_rules::{Game, Outcome};

/// What a look at a position's moves, and at the replies to them, has found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Threat {
    /// The mover has a move that wins at once.
    Wins,
    /// After every move the opponent has one.
    Loses,
    /// Only the move at this place among the legal ones does not lose in that way.
    Forces(u8),
    /// None of these.
    None,
}

#[inline(always)]
fn wins_in_one<G: Game>(cpu: impl Cpu, game: &G, position: &G::Position) -> bool {
    let win = Outcome::Win(game.to_move(position));
    for mv in game.moves(cpu, position) {
        let child = game.play(cpu, position, mv);
        if game.is_over(cpu, &child) && game.verdict(&child) == win {
            return true;
        }
    }
    false
}

impl Threat {
    /// Looks at a position in which the game is not over. `path` has the keys that would end it by coming again.
    #[inline(always)]
    pub fn of<G: Game>(cpu: impl Cpu, game: &G, position: &G::Position, path: &[u64]) -> Threat {
        if wins_in_one(cpu, game, position) {
            return Threat::Wins;
        }
        let mut safe = None;
        let mut is_threatened = false;
        for (place, mv) in (0..).zip(game.moves(cpu, position)) {
            let child = game.play(cpu, position, mv);
            if !game.keeps_turn(position, &child)
                && wins_in_one(cpu, game, &child)
                && !path.contains(&game.key(&child))
            {
                is_threatened = true;
            } else if safe.replace(place).is_some() {
                return Threat::None;
            }
        }
        if is_threatened { safe.map_or(Threat::Loses, Threat::Forces) } else { Threat::None }
    }
}
