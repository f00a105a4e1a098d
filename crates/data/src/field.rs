//! The columns that Makool itself writes and reads, each named in one place.

use std::marker::PhantomData;

/// A column whose cells are of the type `T`.
#[derive(Debug)]
pub struct Field<T> {
    /// Its header.
    pub name: &'static str,
    cells: PhantomData<T>,
}

impl<T> Field<T> {
    /// The column with this header.
    pub const fn new(name: &'static str) -> Self {
        Field { name, cells: PhantomData }
    }
}

/// The game of self-play that a row is from. It is unique across seeds.
pub const GAME_ID: Field<i64> = Field::new("game_id");
/// The position that a row is about, in its game's notation.
pub const POSITION: Field<String> = Field::new("position");
/// The move that a row is about, in the same notation.
pub const MOVE: Field<String> = Field::new("move");
