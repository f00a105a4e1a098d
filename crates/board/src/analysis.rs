//! Judging moves: each legal one of a position, and each played one of a record.

use makool_data::Progress;
use makool_engine::Score;
use makool_engine::score::expected_result;
use makool_players::{Agent, AgentFactory, AgentSpec, Limits, MoveTimer, PlayerError, Roster};
use makool_rules::{Game, History, Side};

use crate::record::{Line, Ply, Record, RecordText, Replay, move_number};
use crate::review::{Fault, Judgement, Picture, Review, Weighed};
use crate::view::BoardView;
use crate::{AnyBoard, Boards};

/// The time for a position, unless the agent has limits of its own.
const USUAL_MS: f64 = 100.0;
/// How a comment of Makool's starts, so that a later analysis can replace it.
const SIGNATURE: &str = "Makool:";

/// Every legal move of a position with its score for the mover, all at one depth.
pub(crate) struct MoveScores<G: Game> {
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
    /// What was found, and the annotated record unless it cannot be read. Fails only if the agent does.
    pub fn review(&self, entry: &RecordText) -> Result<(Review, Option<Record>), PlayerError> {
        let read = entry
            .record
            .clone()
            .and_then(|record| Ok((record.game(self.boards, self.assumed.as_ref())?, record)));
        let reason = match read {
            Ok((game, mut record)) => match game.annotate(self, &mut record)? {
                Ok(review) => return Ok((review, Some(record))),
                Err(reason) => reason,
            },
            Err(reason) => reason,
        };
        Ok((Review { error: Some(reason), ..Review::default() }, None))
    }

    pub(crate) fn annotate<G: BoardView>(
        &self,
        game: G,
        record: &mut Record,
    ) -> Result<Result<Review, String>, PlayerError> {
        let Replay { history, flaw, note } = match record.replay(game) {
            Ok(replay) => replay,
            Err(reason) => return Ok(Err(reason)),
        };
        let error = flaw.or_else(|| record.line.flaw_in_variations(&history, 0));
        record.line.respell(&history.until(0));
        let factory = judging(game, self.roster, self.agent)?;
        let mut agent = factory.agent()?;
        let mut moves = Vec::new();
        let given = record.opening_plies();
        // From the end backwards, so that what is found out about later positions is remembered.
        for (ply, written) in record.line.plies[..history.moves().len()].iter_mut().enumerate().rev() {
            let judgement = judge(&history, ply, ply < given, &mut *agent, &factory)?;
            write_fault(&history, ply, &judgement.weighed, written);
            moves.push(judgement);
            (self.progress)(1);
        }
        moves.reverse();
        record.state_rules(&history);
        Ok(Ok(Review {
            game: game.to_string(),
            sides: G::SIDES,
            players: G::SIDES.map(|side| record.tag(side).unwrap_or(side).into()),
            tags: record.tags.clone(),
            text: record.words().join(" "),
            moves,
            error,
            note,
            ..Review::default()
        }))
    }
}

/// The agent of that spec, or else the strongest, with the limits for judging a position.
pub(crate) fn judging<G: BoardView>(
    game: G,
    roster: &Roster,
    spec: Option<&AgentSpec>,
) -> Result<AgentFactory<G>, PlayerError> {
    let mut factory = roster.load(game, spec)?;
    let usual = if factory.spec.is_full_search() { Limits::ms(USUAL_MS) } else { factory.limits() };
    factory.spec.limits = factory.spec.limits.or(usual);
    Ok(factory)
}

/// Turns a value for the first side into one for `side`, and back. Adding zero turns -0 into 0.
fn seen_by(side: Side, value: f32) -> f32 {
    if side == Side::First { value } else { -value + 0.0 }
}

/// Compares the move after `ply` plies with the best. A move that `is_given` by a referee is nobody's fault.
pub(crate) fn judge<G: BoardView>(
    history: &History<G>,
    ply: usize,
    is_given: bool,
    agent: &mut dyn Agent<G>,
    factory: &AgentFactory<G>,
) -> Result<Judgement, PlayerError> {
    let mut before = history.until(ply);
    before.go_on();
    let game = history.game();
    let position = before.position();
    let played = history.moves()[ply];
    let scores = MoveScores::new(agent, &before, factory.limits())?;
    let own = scores.moves.iter().copied().find(|pair| pair.0 == played).unwrap_or(scores.moves[0]);
    let side = game.to_move(position);
    let winner = factory.book.as_ref().and_then(|book| book.winner_after(&before, played));
    // No move is better than one that is proved to win, whatever a search makes of it.
    let is_best = own.1 == scores.moves[0].1 || winner == Some(side);
    let best = if is_best || is_given { own } else { scores.moves[0] };
    let [value, best_value] = [own.1, best.1].map(expected_result);
    let fault = Fault::of(best_value - value);
    let picture = |_| {
        let [played, better] = [played, best.0].map(|mv| game.gesture(position, mv));
        Picture { look: game.look(), cells: game.cells(position), played, better }
    };
    Ok(Judgement {
        number: move_number(history, ply),
        side: G::SIDES[side as usize],
        mv: game.move_text(position, played),
        weighed: Weighed {
            value: seen_by(side, value),
            best: game.move_text(position, best.0),
            best_value: seen_by(side, best_value),
        },
        depth: scores.depth,
        fault,
        proved: winner.map(|winner| G::SIDES[winner as usize]),
        position: game.position_text(position),
        picture: fault.map(picture),
    })
}

/// Writes any fault of the move after `ply` plies into its record, in place of what an earlier analysis wrote.
pub(crate) fn write_fault<G: BoardView>(
    history: &History<G>,
    ply: usize,
    weighed: &Weighed,
    written: &mut Ply,
) {
    let signed = written.comments.iter_mut().find_map(|comment| Some((comment.find(SIGNATURE)?, comment)));
    if let Some((start, comment)) = signed {
        let old = comment.split_off(start);
        comment.truncate(comment.trim_end().len());
        let was_added = |line: &Line| matches!(&line.plies[..], [only] if line.comments.is_empty() && only.comments.is_empty() && only.variations.is_empty() && old.contains(&format!("; {} ", only.text)));
        written.variations.pop_if(|line| was_added(line));
        written.comments.retain(|comment| !comment.is_empty());
    }
    let game = history.game();
    let position = &history.positions()[ply];
    let [value, best_value] =
        [weighed.value, weighed.best_value].map(|value| seen_by(game.to_move(position), value));
    if let Some((fault, better)) = Fault::of(best_value - value).zip(game.parse_move(position, &weighed.best))
    {
        let better = Ply::of(game, position, better);
        written.comments.push(format!(
            "{SIGNATURE} {}, {value:+.2}; {} gives {best_value:+.2}",
            fault.name(),
            better.text
        ));
        written.variations.push(Line { comments: Vec::new(), plies: vec![better] });
    }
}
