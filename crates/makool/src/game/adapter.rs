//! A user's [`Game`] as the rules, the notation and the knowledge that the engine asks for.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;

use arrayvec::ArrayVec;
use makool_engine::features::{FeatureSet, Learnable};
use makool_engine::score::MAX_EVALUATION;
use makool_engine::{Heuristics, Score};
use makool_rules::cpu::Cpu;
use makool_rules::spec::{Spec, SpecError};
use makool_rules::{Notation, NotationError, Outcome, Side};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{Features, Game};

/// The most legal moves that the transposition table can tell apart.
const MAX_MOVES: usize = 127;

/// The rules whose positions are `G`. They have no options.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Adapter<G>(PhantomData<G>);

/// Hashes each piece with the hash so far as its seed, so keys are the same in every run.
struct Chained(u64);

impl Hasher for Chained {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        self.0 = xxh3_64_with_seed(bytes, self.0);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

#[inline]
fn hash(value: impl Hash) -> u64 {
    let mut hasher = Chained(0);
    value.hash(&mut hasher);
    hasher.finish()
}

impl<G: Game> makool_rules::Game for Adapter<G> {
    type Position = G;
    type Move = G::Move;
    type Moves = arrayvec::IntoIter<G::Move, MAX_MOVES>;
    type PerMove<T: Copy> = [T; MAX_MOVES];

    #[inline(always)]
    fn per_move<T: Copy>(value: T) -> [T; MAX_MOVES] {
        [value; MAX_MOVES]
    }

    fn start(&self) -> G {
        G::START
    }

    fn to_move(&self, position: &G) -> Side {
        position.to_move()
    }

    fn moves(&self, cpu: impl Cpu, position: &G) -> Self::Moves {
        let mut moves = ArrayVec::new();
        if !self.is_over(cpu, position) {
            let fit = position.moves().all(|mv| moves.try_push(mv).is_ok());
            assert!(
                fit && !moves.is_empty(),
                "{} must have an outcome or 1 to {MAX_MOVES} moves",
                position.text()
            );
        }
        moves.into_iter()
    }

    fn is_over(&self, _: impl Cpu, position: &G) -> bool {
        position.outcome().is_some()
    }

    fn play(&self, _: impl Cpu, position: &G, mv: G::Move) -> G {
        position.play(mv)
    }

    fn verdict(&self, position: &G) -> Outcome {
        position.outcome().unwrap_or(Outcome::Draw)
    }

    fn is_irreversible(&self, _: &G, _: &G) -> bool {
        false
    }

    fn key(&self, position: &G) -> u64 {
        hash(position)
    }
}

impl<G: Game> fmt::Display for Adapter<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(G::NAME)
    }
}

impl<G: Game> Notation for Adapter<G> {
    const NAME: &'static str = G::NAME;
    const SIDES: [&'static str; 2] = G::SIDES;

    fn from_spec(_: &mut Spec) -> Result<Self, SpecError> {
        Ok(Adapter(PhantomData))
    }

    fn parse_position(&self, text: &str) -> Result<G, NotationError> {
        G::parse(text.trim()).map_err(|reason| NotationError::position(text, reason))
    }

    fn position_text(&self, position: &G) -> String {
        position.text()
    }

    fn move_text(&self, _: &G, mv: G::Move) -> String {
        mv.to_string()
    }

    fn diagram(&self, position: &G) -> String {
        let mark = |owner: &Option<Side>| owner.map_or(".", |side| ["X", "O"][side as usize]);
        let rows: Vec<String> =
            position.squares().iter().map(|row| row.iter().map(mark).collect::<Vec<_>>().join(" ")).collect();
        if rows.is_empty() { position.text() } else { rows.join("\n") }
    }

    /// Where every first move is one character, a game may also be written as one word.
    fn split_moves(text: &str) -> Vec<&str> {
        let is_gap = |c: char| c == ',' || c.is_whitespace();
        if !text.trim().contains(is_gap) && G::START.moves().all(|mv| mv.to_string().len() == 1) {
            return text.matches(|c: char| !is_gap(c)).collect();
        }
        text.split(is_gap).filter(|word| !word.is_empty()).collect()
    }

    fn join_moves(moves: &[String]) -> String {
        moves.join(" ")
    }
}

impl<G: Game> Heuristics for Adapter<G> {
    fn evaluate(&self, position: &G) -> Score {
        position.evaluate().clamp(-MAX_EVALUATION, MAX_EVALUATION)
    }

    fn lead(&self, _: &G) -> i32 {
        0
    }

    fn move_slot(&self, position: &G, mv: G::Move) -> usize {
        hash((position.to_move(), mv)) as usize
    }
}

impl<G: Game> Learnable for Adapter<G> {
    const FEATURE_SETS: &'static [FeatureSet<Self>] =
        &[FeatureSet { name: "own-1", write: |_, position, row| position.features(&mut Features(row)) }];
    const DEPTH: u8 = G::DEPTH;

    fn material(&self, _: &G) -> u32 {
        0
    }

    fn final_material(&self, _: &G) -> [u8; 2] {
        [0; 2]
    }

    fn board_size(&self) -> u32 {
        0
    }
}
