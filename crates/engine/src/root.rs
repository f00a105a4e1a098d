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
        let mut root =
            Root { game: *history.game(), position: *history.position(), path: Vec::new(), past: 0 };
        root.move_to(history);
        root
    }

    /// Becomes the present position of a game, and keeps its memory.
    pub fn move_to(&mut self, history: &makool_rules::History<G>) {
        self.game = *history.game();
        self.position = *history.position();
        self.path.clear();
        self.path.extend(history.last_chances().map(|past| self.game.key(past)));
        self.past = self.path.len();
        self.path.resize(self.past + usize::from(crate::MAX_DEPTH) + 1, 0);
    }
}
