//! Solving a position: finding out what to prove, proving it, and keeping the work.

use std::path::{Path, PathBuf};
use std::time::Instant;

use makool_data::Observer;
use makool_data::text::bytes;
use makool_engine::features::Learnable;
use makool_engine::proof_cost::UNPROVABLE;
use makool_rules::History;
use makool_rules::cpu::Portable;
use serde::Serialize;

use super::forecast::{claims, outlook_among};
use super::holding::Holder;
use super::journal::{Journal, Strategies};
use super::store::{Entry, UNCHOSEN};
use super::watch::watch;
use super::*;

/// The greatest share of the time up to a deadline that goes to the rehearsals before an attempt.
const REHEARSAL_SHARE: f64 = 0.25;
/// How often every result is tried.
const ROUNDS: usize = 4;
/// The longest code of a root. The store has room for twice that.
const LONGEST_CODE: usize = 127;
/// The mark of the positions that the finished proof needs.
const NEEDED: u8 = u8::MAX;

/// A position to solve, and what the work may take.
pub struct Build<'a, G: Learnable> {
    /// The rules, [until the game is decided](makool_rules::Game::until_decided).
    pub game: G,
    /// The position, which has no history.
    pub root: G::Position,
    /// The result to try first, if not the one that is forecast.
    pub expected: Option<Claim>,
    /// Finished proofs of other positions, to build on.
    pub parts: &'a [PathBuf],
    /// When to leave the proof open.
    pub deadline: Option<Instant>,
    /// The most memory for the strategies, in bytes.
    pub memory: f64,
    /// For a mere trial, which is not rehearsed: the positions that it may add.
    pub trial: Option<usize>,
    /// The file of the work, and in the end of the proof.
    pub out: &'a Path,
    /// One for each thread.
    pub guides: Guides<G>,
    /// Is told of progress, and may interrupt.
    pub observer: &'a dyn Observer,
}

/// Where a build has come to.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Built {
    /// What is proved, unless the proof is still open.
    pub result: Option<Claim>,
    /// The positions of the proof, or of the work so far.
    pub positions: usize,
    /// Whether the time or the memory has run out, or the user has interrupted.
    pub is_cut_short: bool,
}

impl Built {
    /// What the checker finds that a file proves.
    pub fn checked<G: Learnable>(
        game: &G,
        proof: &ProofFile,
        observer: &dyn Observer,
    ) -> Result<Built, ProofError> {
        observer.begin(&format!("checking {}", proof.path.display()), proof.header.records);
        let (claim, positions) = check(game, proof, &|positions| observer.advance(positions))?;
        Ok(Built { result: Some(claim), positions, is_cut_short: false })
    }
}

impl<G: Learnable> Build<'_, G> {
    /// Goes on from whatever the file holds. A result is given only once the checker has accepted its proof.
    pub fn run(&self) -> Result<Built, ProofError> {
        if self.game.position_code(&self.root).len() > LONGEST_CODE {
            return Err(ProofError::LongPositions { game: G::NAME, most: LONGEST_CODE });
        }
        let header = Header::open(&self.game, &self.root);
        let mut strategies = match earlier_work(self.out, &header)? {
            Some(proof) if proof.header.extent == Extent::Whole => {
                let built = Built::checked(&self.game, &proof, self.observer)?;
                self.observer.note(format!("{} is finished already", self.out.display()).into());
                return Ok(built);
            }
            Some(journal) => Strategies::replay(journal.body()),
            None => Strategies::default(),
        };
        self.parts.iter().try_for_each(|part| self.merge(part, &strategies))?;

        let journal = Journal::begin(&header, &mut strategies, self.out)?;
        let is_full = || strategies.bytes() as f64 > self.memory;
        let most = self.trial.map_or(usize::MAX, |more| strategies.positions() + more);
        let is_up = || is_full() || strategies.positions() > most;
        let mut tally = Tally::until(&is_up).by(self.deadline);
        tally.journal = Some(&journal);
        let result = self.solve(&strategies, &tally);
        journal.close()?;
        if result.is_none() && is_full() {
            self.observer.note(
                format!("the work fills its {} of memory; it can go on with more", bytes(self.memory)).into(),
            );
        }
        let Some(claim) = result else {
            let is_late = self.deadline.is_some_and(|deadline| deadline <= Instant::now());
            let is_cut_short = is_late || is_full() || self.observer.interrupted();
            return Ok(Built { result, positions: strategies.positions(), is_cut_short });
        };

        self.mark_needed(claim, &strategies)?;
        let needed = strategies.marked(NEEDED);
        let proof = ProofFile::assemble(Header { result, extent: Extent::Whole, ..header }, needed, self.out);
        // The journal has not been checked, so the proof replaces it only if the checker accepts the proof.
        let built = Built::checked(&self.game, &proof, self.observer).map_err(|error| match error {
            ProofError::Flawed { path, flaw } => ProofError::FlawedWork { path, flaw },
            other => other,
        })?;
        proof.save()?;
        Ok(built)
    }

    /// Adds the positions of a checked proof that have no move yet. Those that have one lead only to one
    /// another, so no cycle can arise.
    fn merge(&self, path: &Path, strategies: &Strategies) -> Result<(), ProofError> {
        let part = ProofFile::open(path)?;
        let (claim, root) = part.claim(&self.game)?;
        Built::checked(&self.game, &part, self.observer)?;
        for goal in claim.goals() {
            let store = strategies.of(goal.draw_suffices);
            self.walk(goal, root, |position, code| {
                let number = part.find(&self.game, position)?.0;
                let place = *part.record(number).last()?;
                let is_new = store.place(code).is_none_or(|old| old >= UNCHOSEN);
                store.update(code, |_| is_new.then_some(Entry { place, mark: 0 }));
                Some(is_new.then_some(place))
            })?;
        }
        Ok(())
    }

    /// Tries the results in turn, the likeliest first, and after each round with more diligence.
    fn solve(&self, strategies: &Strategies, tally: &Tally) -> Option<Claim> {
        let root = History::new(self.game, self.root);
        if let Some(outcome) = root.outcome() {
            return Some(outcome.into());
        }
        for round in 0..ROUNDS {
            let expected = self.expected.filter(|_| round == 0);
            let mut untried = expected.map_or_else(|| claims(&root, &self.guides), |expected| vec![expected]);
            while let Some(&first) = untried.first() {
                let Outlook { result, forecast } = self.outlook(&untried, &root, strategies, tally);
                let claim = result.unwrap_or(first);
                untried.retain(|&other| other != claim);
                strategies.holds.reopen();
                let text = claim.text::<G>();
                let attempt = || self.attempt(claim, &root, strategies, tally);
                match watch(strategies, tally, self.observer, &format!("proving: {text}"), forecast, &attempt)
                {
                    Ok(()) => return Some(claim),
                    Err(Setback::Stopped) => return None,
                    Err(Setback::Costs(_)) => self.observer.note(format!("found no proof of: {text}").into()),
                }
            }
            self.guides.scale_diligence(4.0);
        }
        self.observer.note("no result could be proved with these guides".into());
        None
    }

    /// Which of these results to try, and what is left to do for it, if rehearsals can tell that in good time.
    fn outlook(
        &self,
        claims: &[Claim],
        root: &History<G>,
        strategies: &Strategies,
        tally: &Tally,
    ) -> Outlook {
        if self.trial.is_some() {
            return Outlook::default();
        }
        let now = Instant::now();
        let share =
            self.deadline.map(|deadline| deadline.saturating_duration_since(now).mul_f64(REHEARSAL_SHARE));
        let is_stopped = || tally.is_stopped() || self.observer.interrupted();
        let time = share.map_or(REHEARSAL_TIME, |share| share.min(REHEARSAL_TIME));
        let mut brief = Tally::until(&is_stopped).by(Some(now + time));
        brief.journal = tally.journal;
        self.observer.begin("rehearsing the proof", 0);
        outlook_among(claims, root, strategies, &self.guides, &brief)
    }

    fn attempt(
        &self,
        claim: Claim,
        root: &History<G>,
        strategies: &Strategies,
        tally: &Tally,
    ) -> Result<(), Setback> {
        let goals = claim.goals();
        let share = 1.0 / goals.len() as f64;
        tally.credit(-tally.share_done());
        goals.into_iter().try_for_each(|goal| {
            if goal.allows_returns::<G>() {
                Holder::new(goal, strategies, &self.guides, tally).prove(root, share)
            } else {
                Prover::new(goal, strategies.of(goal.draw_suffices), &self.guides, tally)
                    .prove(root, UNPROVABLE, share)
            }
        })
    }

    /// Leaves out the work on moves that were given up.
    fn mark_needed(&self, claim: Claim, strategies: &Strategies) -> Result<(), ProofError> {
        claim.goals().into_iter().try_for_each(|goal| {
            self.walk(goal, self.root, |_, code| {
                // A strategy without returns keeps to its own store, where a win's moves might close a cycle.
                let may_win = !goal.draw_suffices || goal.allows_returns::<G>();
                let won = if may_win { strategies.wins.mark(code, NEEDED) } else { None };
                let entry =
                    won.or_else(|| strategies.holds.mark(code, NEEDED).filter(|_| goal.draw_suffices))?;
                Some((entry.mark != NEEDED).then_some(entry.place))
            })
        })
    }

    /// Follows a strategy against every defence. For a position and its code, `visit` gives the place of the move
    /// to follow, none for a position that has been seen, and nothing at all for one that the strategy lacks.
    fn walk(
        &self,
        goal: Goal,
        root: G::Position,
        visit: impl Fn(&G::Position, &[u8]) -> Option<Option<u8>>,
    ) -> Result<(), ProofError> {
        let game = self.game;
        let mut waiting = next_choices(Portable, game, goal, root);
        while let Some(position) = waiting.pop() {
            if game.is_over(Portable, &position) {
                continue;
            }
            let missing = || ProofError::FlawedWork {
                path: self.out.into(),
                flaw: format!("it has no move for {}", game.position_text(&position)),
            };
            if let Some(place) = visit(&position, &game.position_code(&position)).ok_or_else(missing)? {
                let mv = game.moves(Portable, &position).nth(place.into()).ok_or_else(missing)?;
                waiting.extend(next_choices(Portable, game, goal, game.play(Portable, &position, mv)));
            }
        }
        Ok(())
    }
}

/// What the file holds already, if anything. Fails if that is other work, or if another process is adding to it.
fn earlier_work(out: &Path, own: &Header) -> Result<Option<ProofFile>, ProofError> {
    if !out.exists() || out.metadata().is_ok_and(|file| file.is_file() && file.len() == 0) {
        return Ok(None);
    }
    let file = ProofFile::open(out)?;
    let Header { game, position, extent, .. } = &file.header;
    if (game, position) != (&own.game, &own.position) || *extent == Extent::Book {
        let about = if *extent == Extent::Book { "a book".into() } else { format!("{position} in {game}") };
        return Err(ProofError::OtherWork { path: out.into(), about });
    } else if Journal::is_in_use(out) {
        return Err(ProofError::Busy(out.into()));
    }
    Ok(Some(file))
}
