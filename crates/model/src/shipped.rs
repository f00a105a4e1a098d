//! The models that come with Makool, compiled in from `models/`.

use crate::{Kind, Model};

macro_rules! set {
    ($game:literal) => {
        ($game, [set!($game, "value"), set!($game, "resources"), set!($game, "classifier")])
    };
    ($game:literal, $stem:literal) => {
        include_bytes!(concat!("../../../models/", $game, "/", $stem, ".safetensors"))
    };
}

/// By game, in the order of [`Kind::ALL`].
static SETS: [(&str, [&[u8]; 3]); 4] = [set!("awale"), set!("hawalees"), set!("loa"), set!("tictactoe")];

/// The shipped model of a game, which is named without options.
pub fn model(game: &str, kind: Kind) -> Option<Model> {
    let (_, set) = SETS.iter().find(|(name, _)| *name == game)?;
    let (_, bytes) = Kind::ALL.iter().zip(set).find(|(known, _)| **known == kind)?;
    Model::from_bytes(bytes, game).ok()
}
