//! What a search starts from.

use makool_rules::Game;

/// A position in which the game is not over, and what its past forbids.
///
/// A line ends when it returns to a position of its own, even where the rules allow one return:
/// whoever can force that once can force it again.
#[derive(Clone, Debug)]
pub struct Root<G: Game, P> {
    /// The rules.
    pub game: G,
    /// The position.
    pub position: G::Position,
    /// Starts with the keys of the earlier positions that would end the game by coming again. The
    /// rest is scratch room: an entry for each ply that a search may go down, and one more.
    pub path: P,
    /// The number of those keys.
    pub past: usize,
}

#[cfg(feature = "std")]
impl<G: Game> Root<G, Vec<u64>> {
    /// The present position of a game, with room for the deepest search.
    pub fn of(history: &makool_rules::History<G>) -> Self {
        let game = *history.game();
        let mut path: Vec<u64> = history.last_chances().map(|past| game.key(past)).collect();
        let past = path.len();
        path.resize(past + usize::from(crate::MAX_DEPTH) + 1, 0);
        Root { game, position: *history.position(), path, past }
    }
}
