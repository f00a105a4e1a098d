//! A game of your own: implement [`Game`], and hand it to [`main`](crate::main).
//!
//! ```
//! use makool::game::{Features, Game, Outcome, Side};
//!
//! /// Take one to three counters. Whoever takes the last one wins.
//! #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
//! struct Heap {
//!     counters: u8,
//!     to_move: Side,
//! }
//!
//! impl Game for Heap {
//!     const NAME: &'static str = "heap";
//!     const SIDES: [&'static str; 2] = ["Left", "Right"];
//!     const RULES: &'static str = "Take one to three counters. Whoever takes the last one wins.";
//!     const START: Heap = Heap { counters: 101, to_move: Side::First };
//!
//!     type Move = u8;
//!
//!     fn to_move(&self) -> Side {
//!         self.to_move
//!     }
//!
//!     fn outcome(&self) -> Option<Outcome> {
//!         (self.counters == 0).then_some(Outcome::Win(!self.to_move))
//!     }
//!
//!     fn moves(&self) -> impl Iterator<Item = u8> {
//!         1..=self.counters.min(3)
//!     }
//!
//!     fn play(&self, taken: u8) -> Heap {
//!         Heap { counters: self.counters - taken, to_move: !self.to_move }
//!     }
//!
//!     // A heap has neither squares nor pits, so it names the network's inputs itself.
//!     fn features(&self, features: &mut Features) {
//!         features.one_hot("rest", &[self.counters % 4], 4);
//!     }
//!
//!     fn text(&self) -> String {
//!         format!("{} {}", self.counters, Heap::SIDES[self.to_move as usize])
//!     }
//!
//!     fn parse(text: &str) -> Result<Heap, String> {
//!         let (counters, to_move) = match text.split_once(' ') {
//!             Some((counters, "Left")) => (counters, Side::First),
//!             Some((counters, "Right")) => (counters, Side::Second),
//!             _ => return Err("write the counters, then Left or Right".into()),
//!         };
//!         Ok(Heap { counters: counters.parse().map_err(|_| "the counters are no number")?, to_move })
//!     }
//! }
//!
//! /// The whole of a program's `main`.
//! fn command_line() -> std::process::ExitCode {
//!     makool::main(makool::Games::default().with::<Heap>())
//! }
//!
//! let heap = Heap::parse("3 Right")?;
//! assert_eq!(Features::of(&heap), [3.0]);
//! assert_eq!(heap.play(1).to_move(), Side::First);
//! assert_eq!(heap.play(3).outcome(), Some(Outcome::Win(Side::Second)));
//! # Ok::<(), String>(())
//! ```

mod adapter;
mod endgame;
mod inputs;
mod view;

use std::fmt::{Debug, Display};
use std::hash::Hash;

pub(crate) use adapter::Adapter;
use makool_engine::features::Row;
pub use makool_rules::{Outcome, Side};

/// A position of a game for two players, without chance or hidden knowledge.
///
/// The value holds the board and the side to move, and no history. A game in which a position
/// comes a second time is drawn.
///
/// The rules and the notation are all that is required. To be learned, a game must also have one of
/// [`squares`](Game::squares), [`pits`](Game::pits) and [`features`](Game::features).
pub trait Game: Copy + Debug + Eq + Hash + Send + Sync + 'static {
    /// What `--game` calls it: small letters, digits and `-`.
    const NAME: &'static str;
    /// What the first and the second player are called: one word each.
    const SIDES: [&'static str; 2];
    /// The rules, for people.
    const RULES: &'static str;
    /// The position before the first move.
    const START: Self;
    /// A depth at which a search takes some hundred nodes. The searches that teach the classifiers and the
    /// resource estimator go by it.
    const DEPTH: u8 = 6;

    /// A move. `Display` gives its notation, one word without a comma.
    type Move: Copy + Debug + Default + Display + Eq + Hash + Send + Sync;

    /// Whose turn it is.
    fn to_move(&self) -> Side;

    /// The result, if the game is over.
    fn outcome(&self) -> Option<Outcome>;

    /// The legal moves of a game that is not over, in a fixed order: from 1 to 127 of them.
    fn moves(&self) -> impl Iterator<Item = Self::Move>;

    /// The position after a legal move. Either side may be to move in it.
    fn play(&self, mv: Self::Move) -> Self;

    /// The position on one line, as data sets and `--position` have it.
    fn text(&self) -> String;

    /// Reads what [`Game::text`] writes, or says what is wrong with it.
    fn parse(text: &str) -> Result<Self, String>;

    /// Whose piece is on each square, row by row from the top. With this the game can be learned, the terminal
    /// draws its board, and it can be played in a browser. By default there are no squares.
    fn squares(&self) -> Vec<Vec<Option<Side>>> {
        Vec::new()
    }

    /// The same for a game of seeds: how many are in each of the first and of the second side's pits. Each side's
    /// pits are one row, from its own left to its right. By default there are no pits.
    fn pits(&self) -> [&[u8]; 2] {
        [&[], &[]]
    }

    /// The seeds that the first and the second side have put out of play for good, if the game has stores.
    fn stores(&self) -> Option<[u8; 2]> {
        None
    }

    /// The position with these seeds in the pits and stores, and the first side to move. With this the game has
    /// endgame tables. They are right only if both sides have the same rules, the stores have no bearing on the moves
    /// or on when the game ends, and the winner is whoever then has more seeds in their own store and pits.
    fn from_seeds(_pits: [&[u8]; 2], _stores: [u8; 2]) -> Option<Self> {
        None
    }

    /// The other positions that have the same value because the rules are symmetric, such as the mirror image.
    /// Each is learned from as if it had been played.
    fn symmetries(&self) -> impl Iterator<Item = Self> {
        std::iter::empty()
    }

    /// The side that wins however the game goes on, where that is plain before it is over. Proofs end at such
    /// positions and take them on trust, as they do the rules.
    fn sure_winner(&self) -> Option<Side> {
        None
    }

    /// A hand-written guess, for the side to move: `tanh(score / 1000)` is its expected result. Only the
    /// baseline agents use it. By default it is 100 for each seed by which the mover's store is ahead.
    fn evaluate(&self) -> i32 {
        100 * lead(self)
    }

    /// Writes inputs for the value network in place of those that follow from the board, as the side to move sees
    /// them: the same columns in the same order every time. Models must be trained again after these change.
    fn features(&self, _features: &mut Features) {}
}

/// Turns what the first and the second side have into what the mover and the opponent have.
fn for_mover<T>(position: &impl Game, [first, second]: [T; 2]) -> [T; 2] {
    if position.to_move() == Side::First { [first, second] } else { [second, first] }
}

/// The seeds by which the mover's store is ahead.
fn lead(position: &impl Game) -> i32 {
    let [own, other] = for_mover(position, position.stores().unwrap_or_default());
    i32::from(own) - i32::from(other)
}

/// Takes the features of a position: at most 160 plain numbers, and 512 one-hot columns.
pub struct Features<'a>(&'a mut Row);

impl Features<'_> {
    /// What a position writes, for a test of its game: its counts, and then its plain numbers.
    pub fn of(position: &impl Game) -> Vec<f32> {
        let mut row = Row::default();
        position.features(&mut Features(&mut row));
        let (counts, numbers) = row.values();
        counts.iter().map(|&count| f32::from(count)).chain(numbers.iter().copied()).collect()
    }

    /// Adds a column for each value, named `name_1`, `name_2` and so on, or `name` if there is one.
    #[inline]
    pub fn numbers(&mut self, name: &str, values: &[f32]) {
        self.0.numbers(name, values);
    }

    /// The same for counts, each of which switches on one of `levels` inputs. Larger counts share the last.
    #[inline]
    pub fn one_hot(&mut self, name: &str, counts: &[u8], levels: u8) {
        self.0.one_hot(name, counts, levels);
    }
}
