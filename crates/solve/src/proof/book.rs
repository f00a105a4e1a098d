//! The top of a proof: its main line, and the book that a player carries.

use std::collections::{BinaryHeap, HashSet};
use std::path::Path;

use makool_rules::cpu::Portable;
use makool_rules::{History, Notation};

use super::*;

/// For each record, how many positions lie below it, counting one again for each line that reaches it.
struct Sizes<'a, G> {
    game: G,
    goal: Goal,
    proof: &'a ProofFile,
    /// 0 until it is known.
    known: Vec<f32>,
}

impl<G: Notation> Sizes<'_, G> {
    /// The record of a prover's position, and the position after its move.
    fn step(&self, position: &G::Position) -> Option<(usize, G::Position)> {
        let (record, mv) = self.proof.find(&self.game, position)?;
        Some((record, self.game.play(Portable, position, mv?)))
    }

    /// The size of the proof from a prover's position: 0 if the game is over.
    fn of(&mut self, position: &G::Position) -> f32 {
        let Some((record, next)) = self.step(position) else { return 0.0 };
        if self.known[record] == 0.0 {
            self.known[record] = 1.0;
            self.known[record] += self.after(next);
        }
        self.known[record]
    }

    /// The size of the proof from any position.
    fn after(&mut self, position: G::Position) -> f32 {
        next_choices(Portable, self.game, self.goal, position).iter().map(|reply| self.of(reply)).sum()
    }
}

/// The game in which the defender always makes the reply that takes the largest proof.
fn main_line<G: Notation>(sizes: &mut Sizes<G>, mut line: History<G>, goal: Goal) -> History<G> {
    let game = sizes.game;
    while line.outcome().is_none() {
        let position = *line.position();
        let mv = if game.to_move(&position) == goal.prover {
            sizes.proof.find(&game, &position).and_then(|(_, mv)| mv)
        } else {
            line.legal()
                .into_iter()
                .max_by_key(|&mv| sizes.after(game.play(Portable, &position, mv)).to_bits())
        };
        let Some(mv) = mv else { break };
        line.play(mv);
    }
    line
}

/// Writes as many of a win's positions as fit in `bytes`: those with the largest proofs, so that what is
/// left out is quickly proved again. Gives their number, and the main line. The proof must have been checked.
pub fn write_book<G: Notation>(
    game: G,
    proof: &ProofFile,
    bytes: usize,
    out: &Path,
) -> Result<(usize, History<G>), ProofError> {
    const HEADER_BYTES: usize = 512;
    let game = game.until_decided();
    let (claim, root) = proof.claim(&game)?;
    let goal =
        Goal::win(claim.winner().ok_or_else(|| proof.refusal("it proves a draw, and only a win has a top"))?);
    let mut sizes = Sizes { game, goal, proof, known: vec![0.0; proof.header.records] };
    let room = bytes.saturating_sub(HEADER_BYTES) / (proof.header.code_bytes + 1);

    let mut met = next_choices(Portable, game, goal, root);
    let mut largest = BinaryHeap::new();
    let mut queued = 0;
    let mut taken = HashSet::new();
    while taken.len() < room {
        // Positive floats are in the order of their bits.
        largest.extend((queued..met.len()).map(|index| (sizes.of(&met[index]).to_bits(), index)));
        queued = met.len();
        let Some((_, index)) = largest.pop() else { break };
        if let Some((record, next)) = sizes.step(&met[index])
            && taken.insert(record)
        {
            met.extend(next_choices(Portable, game, goal, next));
        }
    }
    let header = Header { extent: Extent::Book, ..proof.header.clone() };
    ProofFile::assemble(header, taken.iter().map(|&record| proof.record(record)).collect(), out).save()?;
    Ok((taken.len(), main_line(&mut sizes, History::new(game, root), goal)))
}
