//! The models that come with Makool, compiled in from `models/`.

use makool_data::Kind;
use makool_model::Model;

macro_rules! models {
    ($($game:literal: $($stem:literal),*;)*) => {
        &[$($(($game, $stem, include_bytes!(concat!("../../../models/", $game, "/", $stem, ".safetensors")))),*),*]
    };
}

/// Each file's game, its name without the extension, and its bytes.
static FILES: &[(&str, &str, &[u8])] = models! {
    "awale": "value", "classifier", "resources", "cutoffs";
    "hawalees": "value", "classifier", "resources", "cutoffs";
    "loa": "value", "classifier", "resources", "cutoffs";
    "tictactoe": "value", "classifier", "resources";
};

/// The shipped model of a game, which is named without options.
pub fn model(game: &str, kind: Kind) -> Option<Model> {
    let (.., bytes) = FILES.iter().find(|&&(name, stem, _)| name == game && stem == kind.stem())?;
    Model::from_bytes(bytes, game).ok()
}
