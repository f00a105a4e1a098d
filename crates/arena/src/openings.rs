//! The positions that the games of a match start from.

use std::collections::HashSet;
use std::path::Path;

use makool_data::{Remedy, files, rng_for};
use makool_rules::{History, Notation};
use rand::prelude::*;

use crate::ArenaError;

/// The random plies of an opening, unless the user gives a number or there are too few such.
pub const PLIES: usize = 4;
/// The search for openings ends after this many draws in a row that bring no new one.
const PATIENCE: usize = 20_000;
/// The most positions of one ply that are listed to count them: as many as the longest match needs.
const MAX_LISTED: usize = 500_000;

/// `pairs` openings of random moves that end in different positions, none of them finished.
///
/// With 0 plies every game starts from the start, which makes sense for agents that vary.
pub fn random<G: Notation>(
    game: G,
    pairs: usize,
    plies: Option<usize>,
    seed: u32,
) -> Result<Vec<History<G>>, ArenaError> {
    let lengths = plies.map_or(PLIES..=4 * PLIES, |plies| plies..=plies);
    let mut most = Vec::new();
    for plies in lengths.clone() {
        if plies == 0 {
            return Ok(vec![History::start(game); pairs]);
        }
        let mut rng = rng_for(seed, 0);
        let mut seen = HashSet::new();
        let mut misses = 0;
        let mut openings = Vec::new();
        while openings.len() < pairs && misses < PATIENCE {
            let mut history = History::start(game);
            while history.moves().len() < plies
                && let Some(&mv) = history.legal().choose(&mut rng)
            {
                history.play(mv);
            }
            misses += 1;
            if history.outcome().is_none() && seen.insert(game.key(history.position())) {
                openings.push(history);
                misses = 0;
            }
        }
        if openings.len() == pairs {
            return Ok(openings);
        }
        most = std::cmp::max_by_key(most, openings, Vec::len);
    }
    // Random draws may have missed the rarest positions, so all of them are listed where that is possible.
    let complete = levels(game).take(lengths.end() + 1).skip(*lengths.start());
    most = complete.fold(most, |most, level| std::cmp::max_by_key(most, level, Vec::len));
    most.shuffle(&mut rng_for(seed, 0));
    first(most, pairs, Remedy::OpeningPlies)
}

/// `pairs` random openings, or all that a small game has. A game too short to have any is played from its start.
pub fn at_most<G: Notation>(game: G, pairs: usize, seed: u32) -> Result<Vec<History<G>>, ArenaError> {
    match random(game, pairs, None, seed) {
        Err(ArenaError::FewOpenings { found: 0, .. }) => Ok(vec![History::start(game)]),
        Err(ArenaError::FewOpenings { found, .. }) => random(game, found, None, seed),
        result => result,
    }
}

/// All open positions after 0, 1, 2 and more plies, for as long as they are few enough to list.
fn levels<G: Notation>(game: G) -> impl Iterator<Item = Vec<History<G>>> {
    std::iter::successors(Some(vec![History::start(game)]), move |parents| {
        let mut seen = HashSet::new();
        let children =
            parents.iter().flat_map(|parent| parent.legal().into_iter().map(|mv| parent.after(mv)));
        let open =
            children.filter(|child| child.outcome().is_none() && seen.insert(game.key(child.position())));
        Some(open.take(MAX_LISTED + 1).collect::<Vec<_>>()).filter(|level| level.len() <= MAX_LISTED)
    })
}

/// The first `pairs` of the openings, if there are so many.
fn first<T>(mut openings: Vec<T>, pairs: usize, remedy: Remedy) -> Result<Vec<T>, ArenaError> {
    if openings.len() < pairs {
        return Err(ArenaError::FewOpenings { wanted: 2 * pairs, found: openings.len(), remedy });
    }
    openings.truncate(pairs);
    Ok(openings)
}

/// `pairs` different openings, drawn from a file.
pub fn from_file<G: Notation>(
    game: G,
    pairs: usize,
    path: &Path,
    seed: u32,
) -> Result<Vec<History<G>>, ArenaError> {
    first(all_from_file(game, path, seed)?, pairs, Remedy::MoreOpenings)
}

/// The different openings of a file that has a move list on each line, shuffled: at least one. A `#` starts a comment.
pub fn all_from_file<G: Notation>(game: G, path: &Path, seed: u32) -> Result<Vec<History<G>>, ArenaError> {
    let refuse = |line, reason| ArenaError::BadOpening { path: path.into(), line, reason };
    let bytes = files::read(path)?;
    let text = files::decode(&bytes).ok_or_else(|| refuse(1, "it is not text".into()))?;
    let mut openings = Vec::new();
    let mut seen = HashSet::new();
    for (line, text) in (1..).zip(text.lines()) {
        let moves = text.split('#').next().unwrap_or_default().trim();
        let history = History::parse(game, None, moves).map_err(|error| refuse(line, error.to_string()))?;
        if history.outcome().is_some() {
            return Err(refuse(line, "the game is over after these moves".into()));
        } else if !history.moves().is_empty() && seen.insert(game.key(history.position())) {
            openings.push(history);
        }
    }
    if openings.is_empty() {
        return Err(refuse(1, "it has no moves".into()));
    }
    openings.shuffle(&mut rng_for(seed, 0));
    Ok(openings)
}
