//! Who is likely to win, and what the proof will take, from a rehearsal by the prover itself.

use std::time::{Duration, Instant};

use makool_engine::features::Learnable;
use makool_engine::score::Score;
use makool_rules::{History, Outcome};

use super::holding::Holder;
use super::journal::Strategies;
use super::work::Work;
use super::{Claim, Guides, Prover, Setback, Tally};

/// The most time for the rehearsals of all results. A build has as much as a forecast, so that both expect the same result.
pub const REHEARSAL_TIME: Duration = Duration::from_secs(180);
/// The score from which a win is rehearsed before a draw.
const PROMISING: Score = 300;
/// The lines that a rehearsal starts with.
const LINES: f64 = 8.0;
/// A strategy whose lines may return cannot be sampled. It is built, up to this many positions.
const MOST_HELD: usize = 20_000;
/// The memory of a position beside its code: its move, its slot in a store, and its place in the list for sorting.
const BYTES: f64 = 35.0;
/// By a rehearsal's *reach*, which is ln(its estimate / the positions that it proved): the median of ln(truth / estimate), and
/// the distance from that within which nine proofs in ten fell. These are given for the size, and then for the time.
/// A rehearsal looks ahead from fewer positions than a proof, and so finds dearer moves.
/// They were set from 130 proofs of standard Al-Hawalees, and `scripts/bench_forecasts.py` tests them on others.
const ERRORS: [(f64, [f64; 4]); 6] = [
    (0.0, [0.0, 0.3, 0.0, 0.2]),
    (1.0, [0.15, 0.65, 0.05, 0.2]),
    (2.5, [-0.05, 0.9, 0.0, 0.4]),
    (3.5, [-0.2, 1.35, 0.1, 0.7]),
    (5.0, [-1.2, 1.5, -0.3, 0.95]),
    (12.0, [-2.0, 3.6, -1.5, 2.8]),
];

/// The same for any reach.
fn errors(reach: f64) -> [f64; 4] {
    let above = ERRORS.partition_point(|row| row.0 <= reach).clamp(1, ERRORS.len() - 1);
    let [(from, low), (to, high)] = [ERRORS[above - 1], ERRORS[above]];
    let along = ((reach - from) / (to - from)).clamp(0.0, 1.0);
    std::array::from_fn(|column| low[column] + along * (high[column] - low[column]))
}

/// What is left to do for a proof.
#[derive(Clone, Copy, Debug)]
pub struct Forecast {
    /// The positions that the proof will keep.
    pub positions: f64,
    /// The time to find them.
    pub seconds: f64,
    /// The memory of the work.
    pub bytes: f64,
    /// Nine times in ten, the true positions are within this factor, and so is the memory.
    pub factor: f64,
    /// The same for the time.
    pub time_factor: f64,
}

impl Forecast {
    /// From the work that a rehearsal has estimated, and the positions that it has proved.
    fn new(work: Work, proved: usize, code_bytes: usize, threads: usize) -> Forecast {
        let [bias, spread, time_bias, time_spread] =
            errors((f64::from(work.positions).max(1.0) / proved.max(1) as f64).ln());
        let corrected = |value: f32| f64::from(value) * bias.exp();
        Forecast {
            positions: corrected(work.kept),
            seconds: f64::from(work.seconds) * time_bias.exp() / threads as f64,
            bytes: corrected(work.positions) * (BYTES + code_bytes as f64),
            factor: spread.exp(),
            time_factor: time_spread.exp(),
        }
    }
}

/// The results in the order in which they are rehearsed, the likeliest by a search first.
pub(super) fn claims<G: Learnable>(root: &History<G>, guides: &Guides<G>) -> Vec<Claim> {
    let (favourite, score) = guides.own().favourite(root);
    let mut claims = [Outcome::Win(favourite), Outcome::Draw, Outcome::Win(!favourite)].map(Claim::from);
    claims.swap(0, usize::from(score < PROMISING));
    claims.into()
}

/// Rehearses a claim none of whose lines may return. What is proved on the way stays in the strategies.
fn rehearse<G: Learnable>(
    claim: Claim,
    root: &History<G>,
    strategies: &Strategies,
    guides: &Guides<G>,
    tally: &Tally,
) -> Result<Forecast, Setback> {
    let before = strategies.positions();
    let mut all = Work::default();
    for goal in claim.goals() {
        let (result, work) =
            Prover::new(goal, strategies.of(goal.draw_suffices), guides, tally).rehearse(root, LINES);
        result?;
        all.add(work);
    }
    Ok(Forecast::new(all, strategies.positions() - before, code_bytes(root), guides.threads()))
}

fn code_bytes<G: Learnable>(root: &History<G>) -> usize {
    root.game().position_code(root.position()).len()
}

/// Builds the strategies of a draw whose lines may return, if they are small.
fn hold<G: Learnable>(
    root: &History<G>,
    strategies: &Strategies,
    guides: &Guides<G>,
    tally: &Tally,
) -> Result<Forecast, Setback> {
    let (start, before) = (Instant::now(), strategies.positions());
    let is_up = || tally.is_stopped() || strategies.positions() > before + MOST_HELD;
    let mut brief = Tally::until(&is_up).by(tally.deadline);
    brief.journal = tally.journal;
    strategies.holds.reopen();
    for goal in Claim::Draw.goals() {
        Holder::new(goal, strategies, guides, &brief).prove(root, 0.5)?;
    }
    let (positions, seconds) = (strategies.positions() - before, start.elapsed().as_secs_f32());
    let work = Work { positions: positions as f32, kept: positions as f32, seconds, ..Work::default() };
    Ok(Forecast::new(work, positions, code_bytes(root), 1))
}

/// What a position is expected to come to.
#[derive(Clone, Copy, Debug, Default)]
pub struct Outlook {
    /// The result that a rehearsal has borne out, or else the likeliest that none has failed at.
    pub result: Option<Claim>,
    /// What its proof will take, if the rehearsal came to an end.
    pub forecast: Option<Forecast>,
}

/// Rehearses the results of a game that is not over, until one is borne out.
pub fn outlook<G: Learnable>(root: &History<G>, guides: &Guides<G>, tally: &Tally) -> Outlook {
    outlook_among(&claims(root, guides), root, &Strategies::default(), guides, tally)
}

/// The same among some results, the likeliest first, and on top of earlier work.
pub(super) fn outlook_among<G: Learnable>(
    claims: &[Claim],
    root: &History<G>,
    strategies: &Strategies,
    guides: &Guides<G>,
    tally: &Tally,
) -> Outlook {
    let mut likeliest = None;
    for &claim in claims {
        let rehearsed = if claim.allows_returns::<G>() {
            hold(root, strategies, guides, tally)
        } else {
            rehearse(claim, root, strategies, guides, tally)
        };
        match rehearsed {
            Ok(forecast) => return Outlook { result: Some(claim), forecast: Some(forecast) },
            Err(Setback::Stopped) => likeliest = likeliest.or(Some(claim)),
            Err(Setback::Costs(_)) => {}
        }
    }
    Outlook { result: likeliest, forecast: None }
}
