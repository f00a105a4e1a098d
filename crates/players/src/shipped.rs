//! The models that come with Makool, compiled in from `models/`.

use std::path::Path;
use std::sync::Arc;

use makool_data::Kind;
use makool_model::Model;
use makool_solve::proof::ProofFile;

macro_rules! models {
    ($($game:literal: $($stem:literal),*;)*) => {
        &[$($(($game, $stem, include_bytes!(concat!("../../../models/", $game, "/", $stem, ".safetensors")))),*),*]
    };
}

/// Each file's game, its name without the extension, and its bytes.
static FILES: &[(&str, &str, &[u8])] = models! {
    "awale": "value", "classifier", "resources", "cutoffs";
    "hawalees": "value", "classifier", "resources", "cutoffs", "proof-cost",
        "value-paper", "classifier-paper", "resources-paper", "cutoffs-paper",
        "value-paper-either", "classifier-paper-either", "resources-paper-either", "cutoffs-paper-either",
        "value-4x2", "value-4x3", "value-4x4", "value-5x2", "value-5x3", "value-5x4", "value-6x2",
        "value-6x3", "value-6x4", "value-7x3", "value-7x4", "value-8x2", "value-8x3", "value-8x4";
    "loa": "value", "classifier", "resources", "cutoffs";
    "tictactoe": "value", "classifier", "resources";
};

/// The shipped models of that kind for a game, which is named without options. That of the
/// standard rules comes first, and each is read only when it is asked for.
pub fn models(game: &str, kind: Kind) -> impl Iterator<Item = Model> {
    let is_of_kind = move |stem: &str| stem.starts_with(kind.stem());
    let files = FILES.iter().filter(move |&&(name, stem, _)| name == game && is_of_kind(stem));
    files.filter_map(|(name, _, bytes)| Model::from_bytes(bytes, name).ok())
}

/// The books, which are tops of proofs.
pub(crate) fn books() -> impl Iterator<Item = ProofFile> {
    static BOOKS: &[&[u8]] = &[include_bytes!("../../../models/hawalees/proof.book")];
    BOOKS.iter().flat_map(|bytes| ProofFile::new(Arc::new(*bytes), Path::new("shipped")))
}
