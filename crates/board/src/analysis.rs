//! Judging moves: each legal one of a position, and each played one of a record.

use makool_engine::Score;
use makool_engine::score::expected_result;
use makool_players::{Agent, AgentSpec, Book, Limits, MoveTimer, PlayerError, Roster};
use makool_rules::{Game, History, Side};
use makool_work::Progress;

use crate::record::{Line, Ply, Record, RecordText, Replay, move_number};
use crate::review::{Fault, Judgement, Review};
use crate::view::BoardView;
use crate::{AnyBoard, Boards};

/// The time for a position, unless the agent has limits of its own.
const USUAL_MS: f64 = 100.0;
/// How a comment of Makool's starts, so that a later analysis can replace it.
const SIGNATURE: &str = "Makool:";

/// Every legal move of a position with its score for the mover, all at one depth.
pub struct MoveScores<G: Game> {
    /// That depth.
    pub depth: u8,
    /// From the best down.
    pub moves: Vec<(G::Move, Score)>,
}

impl<G: Game> MoveScores<G> {
    /// Searches a game that is not over. Fails for an agent that gives moves no scores.
    pub fn new(agent: &mut dyn Agent<G>, history: &History<G>, limits: Limits) -> Result<Self, PlayerError> {
        let (depth, scores) =
            agent.weigh_moves(history, &MoveTimer::start(limits)).ok_or(PlayerError::NotScoring)?;
        let mut moves: Vec<_> = history.legal().into_iter().zip(scores).collect();
        moves.sort_by_key(|&(_, score)| -score);
        Ok(MoveScores { depth, moves })
    }
}

/// How games are analysed.
pub struct Analyst<'a> {
    /// The games that a record may name.
    pub boards: &'a Boards,
    /// Where agents come from.
    pub roster: &'a Roster<'a>,
    /// Who judges, if not the strongest.
    pub agent: Option<&'a AgentSpec>,
    /// The game of a record that does not name one.
    pub assumed: Option<AnyBoard>,
    /// Counts moves.
    pub progress: Progress<'a>,
}

impl Analyst<'_> {
    /// What was found, and the annotated record. Whatever cannot be read or played is written
    /// again as it was. Fails only if the agent does.
    pub fn review(&self, entry: &RecordText) -> Result<(Review, String), PlayerError> {
        let read = entry
            .record
            .clone()
            .and_then(|record| Ok((record.game(self.boards, self.assumed.as_ref())?, record)));
        let reason = match read {
            Ok((game, mut record)) => match game.annotate(self, &mut record)? {
                Ok(review) => return Ok((review, record.to_string())),
                Err(reason) => reason,
            },
            Err(reason) => reason,
        };
        Ok((Review { error: Some(reason), ..Review::default() }, format!("{}\n", entry.source)))
    }

    pub(crate) fn annotate<G: BoardView>(
        &self,
        game: G,
        record: &mut Record,
    ) -> Result<Result<Review, String>, PlayerError> {
        let Replay { history, flaw } = match record.replay(game) {
            Ok(replay) => replay,
            Err(reason) => return Ok(Err(reason)),
        };
        let error = flaw.or_else(|| record.line.flaw_in_variations(&history, 0));
        let mut factory = self.roster.load(game, self.agent)?;
        factory.spec.limits = factory.spec.limits.or(match factory.spec.is_full_search() {
            true => Limits::ms(USUAL_MS),
            false => factory.limits(),
        });
        let mut agent = factory.agent()?;
        let mut moves = Vec::new();
        // From the end backwards, so that what is found out about later positions is remembered.
        for (ply, written) in record.line.plies[..history.moves().len()].iter_mut().enumerate().rev() {
            let before = history.until(ply);
            let scores = MoveScores::new(&mut *agent, &before, factory.limits())?;
            moves.push(judge(&before, history.moves()[ply], &scores, factory.book.as_ref(), written));
            (self.progress)(1);
        }
        moves.reverse();
        record.state_rules(&game);
        Ok(Ok(Review {
            game: game.to_string(),
            sides: G::SIDES,
            players: G::SIDES.map(|side| record.tag(side).unwrap_or(side).into()),
            tags: record.tags.clone(),
            text: record.words().join(" "),
            moves,
            error,
            ..Review::default()
        }))
    }
}

/// Compares the move that was played with the best, and writes any fault into the record.
fn judge<G: BoardView>(
    before: &History<G>,
    played: G::Move,
    scores: &MoveScores<G>,
    book: Option<&Book<G>>,
    written: &mut Ply,
) -> Judgement {
    let game = before.game();
    let position = before.position();
    let own = scores.moves.iter().copied().find(|pair| pair.0 == played).unwrap_or(scores.moves[0]);
    let side = game.to_move(position);
    let winner = book.and_then(|book| book.winner_after(before, played));
    // No move is better than one that is proved to win, whatever a search makes of it.
    let best = if own.1 == scores.moves[0].1 || winner == Some(side) { own } else { scores.moves[0] };
    let [value, best_value] = [own.1, best.1].map(expected_result);
    let fault = Fault::of(best_value - value);
    let better = Ply::of(game, position, best.0);

    if let Some(place) = written.comments.iter().position(|comment| comment.starts_with(SIGNATURE)) {
        let old = written.comments.remove(place);
        let was_added = |line: &Line| matches!(&line.plies[..], [only] if line.comments.is_empty() && only.comments.is_empty() && only.variations.is_empty() && old.contains(&format!("; {} ", only.text)));
        written.variations.pop_if(|line| was_added(line));
    }
    if let Some(fault) = fault {
        written.comments.push(format!(
            "{SIGNATURE} {}, {value:+.2}; {} gives {best_value:+.2}",
            fault.name(),
            better.text
        ));
        written.variations.push(Line { comments: Vec::new(), plies: vec![better.clone()] });
    }
    // Adding zero turns -0 into 0.
    let for_first = |value: f32| if side == Side::First { value } else { -value + 0.0 };
    Judgement {
        number: move_number(before.moves().len()),
        side: G::SIDES[side as usize],
        mv: game.move_text(position, played),
        value: for_first(value),
        best: better.text,
        best_value: for_first(best_value),
        depth: scores.depth,
        fault,
        proved: winner.map(|winner| G::SIDES[winner as usize]),
    }
}
