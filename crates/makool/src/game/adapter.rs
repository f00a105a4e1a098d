//! A user's [`Game`] as the rules, the notation and the knowledge that the engine asks for.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;

use arrayvec::ArrayVec;
use makool_engine::endgame::WithEndgame;
use makool_engine::features::{FeatureSet, Learnable};
use makool_engine::score::{self, MAX_EVALUATION};
use makool_engine::{Heuristics, Score};
use makool_rules::cpu::Cpu;
use makool_rules::spec::{Spec, SpecError};
use makool_rules::{Notation, NotationError, Outcome, Side};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{Features, Game, endgame, for_mover, inputs, lead, view};

/// The most legal moves that the transposition table can tell apart.
const MAX_MOVES: usize = 127;

/// The rules whose positions are `G`. They have no options.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Adapter<G> {
    /// Whether the game writes features of its own.
    has_features: bool,
    has_grid: bool,
    has_pits: bool,
    /// Whether a game ends as soon as it has a [sure winner](Game::sure_winner).
    ends_when_decided: bool,
    positions: PhantomData<G>,
}

impl<G: Game> Adapter<G> {
    /// The game's own rules, under which it goes on although it is decided.
    pub(super) fn played_to_the_end(&self) -> Self {
        Adapter { ends_when_decided: false, ..*self }
    }

    #[inline(always)]
    fn outcome(&self, position: &G) -> Option<Outcome> {
        let decided = || position.sure_winner().filter(|_| self.ends_when_decided).map(Outcome::Win);
        position.outcome().or_else(decided)
    }
}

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
    const ALTERNATES: bool = false;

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
        self.outcome(position).is_some()
    }

    fn play(&self, _: impl Cpu, position: &G, mv: G::Move) -> G {
        position.play(mv)
    }

    fn verdict(&self, position: &G) -> Outcome {
        self.outcome(position).unwrap_or(Outcome::Draw)
    }

    fn is_irreversible(&self, before: &G, after: &G) -> bool {
        before.stores() != after.stores()
    }

    fn key(&self, position: &G) -> u64 {
        hash(position)
    }

    fn until_decided(&self) -> Self {
        Adapter { ends_when_decided: true, ..*self }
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
        Ok(Adapter {
            has_features: !Features::of(&G::START).is_empty(),
            has_grid: inputs::has_grid::<G>(),
            has_pits: inputs::has_pits::<G>(),
            ends_when_decided: false,
            positions: PhantomData,
        })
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
        view::diagram(position)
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

    fn lead(&self, position: &G) -> i32 {
        lead(position)
    }

    /// Games of pieces are won by a line or a capture. Those of seeds are won by a count, seldom at a stroke.
    fn has_sudden_wins(&self) -> bool {
        self.has_grid
    }

    fn settled(&self, position: &G) -> Option<Score> {
        position.sure_winner().map(|winner| score::settled(winner == position.to_move(), lead(position)))
    }

    fn move_slot(&self, position: &G, mv: G::Move) -> usize {
        hash((position.to_move(), mv)) as usize
    }
}

impl<G: Game> Learnable for Adapter<G> {
    const FEATURE_SETS: &'static [FeatureSet<Self>] = &[
        FeatureSet { name: "own-1", write: |_, position, row| position.features(&mut Features(row)) },
        FeatureSet {
            name: "board-1",
            write: |game, position, row| {
                if game.has_grid { inputs::of_grid(position, row) } else { inputs::of_pits(position, row) }
            },
        },
    ];

    fn usual_depth(&self) -> u8 {
        G::DEPTH
    }

    fn feature_sets(&self) -> &'static [FeatureSet<Self>] {
        let has_board = self.has_grid || self.has_pits;
        &Self::FEATURE_SETS[usize::from(!self.has_features)..1 + usize::from(has_board)]
    }

    /// On a grid the search also follows threats, so one ply of it sees far enough.
    fn practice_depth(&self) -> u8 {
        if self.has_grid { 1 } else { 3 }
    }

    fn each_image(&self, position: &G, mut take: impl FnMut(&G)) {
        position.symmetries().for_each(|image| take(&image));
    }

    fn material(&self, position: &G) -> u32 {
        let pieces = position.squares().into_iter().flatten().flatten().count();
        pieces as u32 + inputs::seeds_in_pits(position)
    }

    fn final_material(&self, position: &G) -> [u8; 2] {
        for_mover(position, position.stores().unwrap_or_default())
    }

    fn board_size(&self) -> u32 {
        G::START.pits().iter().map(|pits| pits.len() as u32).sum()
    }

    fn with_endgame<W: WithEndgame<Self>>(self, work: W) -> Option<W::Output> {
        endgame::has_tables::<G>().then(|| work.run(self))
    }
}
