//! Judging moves: each legal one of a position, and each played one of a record.

use makool_data::Progress;
use makool_engine::Score;
use makool_engine::score::expected_result;
use makool_players::{Agent, AgentFactory, AgentSpec, Limits, MoveTimer, PlayerError, Roster};
use makool_rules::{Game, History};

use crate::record::{Record, RecordText, Replay, move_number};
use crate::review::{Fault, Judgement, LEAST_SHOWN, Picture, Review, Weighed};
use crate::view::BoardView;
use crate::{AnyBoard, Boards, annotation};

/// The time for a position, unless the agent has limits of its own.
const USUAL_MS: f64 = 100.0;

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
            let position = &history.positions()[ply];
            annotation::take(game.to_move(position), written);
            if judgement.weighed.fault.is_some() {
                annotation::write(&game, position, &judgement.weighed, written);
            }
            moves.push(judgement);
            (self.progress)(1);
        }
        moves.reverse();
        record.state_rules(&history);
        let mut review = Review {
            game: game.to_string(),
            sides: G::SIDES,
            players: G::SIDES.map(|side| record.tag(side).unwrap_or(side).into()),
            tags: record.tags.clone(),
            text: record.words().join(" "),
            moves,
            error,
            note,
            ..Review::default()
        };
        review.drop_other_pictures();
        Ok(Ok(review))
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
    let weighed = Weighed { value, best: game.move_text(position, best.0), best_value, fault };
    let picture = (weighed.loss() >= LEAST_SHOWN).then(|| {
        let [played, better] = [played, best.0].map(|mv| game.gesture(position, mv));
        Picture { look: game.look(), cells: game.cells(position), played, better }
    });
    Ok(Judgement {
        number: move_number(history, ply),
        side: G::SIDES[side as usize],
        mv: game.move_text(position, played),
        weighed: weighed.seen_by(side),
        depth: scores.depth,
        proved: winner.map(|winner| G::SIDES[winner as usize]),
        position: game.position_text(position),
        picture,
    })
}
