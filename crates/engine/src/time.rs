//! The time manager: how much of a game clock one move may take. All times are milliseconds.

use crate::score::{Score, expected_result};
use crate::{Iteration, Parameters};

/// The increments that are kept in reserve, against a machine that stalls.
const RESERVED_INCREMENTS: f64 = 40.0;
/// The largest reserve.
const MOST_RESERVE: f64 = 200.0;
/// When this part of the reserve is gone, a move takes only the least part of its usual time.
const ALARMING_LOSS: f64 = 0.2;
const LEAST_PACE: f64 = 0.05;
/// A search that may stop between iterations is cut off at this many times its share.
const MOST_SHARES: f64 = 5.0;
/// No move takes more than this part of the time left.
const MOST_OF_CLOCK: f64 = 0.4;

/// How a search spends its share of the clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timing {
    /// It runs until the share is gone, and stops in mid-iteration.
    Even,
    /// It begins no iteration once most of the share is gone.
    Soft,
    /// It begins no iteration that the estimator does not expect to fit.
    Learned,
}

/// One side's clock.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GameClock {
    /// The time for the rest of the game.
    pub left: f64,
    /// The time that each move adds.
    pub increment: f64,
    /// The moves until the clock is filled again, if it will be.
    pub moves_to_go: Option<f64>,
}

impl GameClock {
    /// Takes off the time of a move and adds the increment. Says whether the move came in time.
    pub fn spend(&mut self, ms: f64) -> bool {
        let is_in_time = ms <= self.left;
        self.left = (self.left - ms).max(0.0) + self.increment;
        is_in_time
    }
}

/// The time for one move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Allowance {
    /// What a move should take on average.
    pub share: f64,
    /// When it is cut off.
    pub most: f64,
}

/// See the [module](self).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TimeManager {
    /// How the share is spent.
    pub timing: Timing,
    /// Its numbers.
    pub parameters: Parameters,
}

impl TimeManager {
    /// The time for the next move. Every timing gets the same share.
    pub fn allowance(&self, clock: GameClock) -> Allowance {
        let reserve = (RESERVED_INCREMENTS * clock.increment).min(MOST_RESERVE);
        let spare = (clock.left - reserve).max(0.0);
        let moves = clock.moves_to_go.unwrap_or(f64::INFINITY).min(self.parameters.moves_ahead.into());
        // No move plans to touch the reserve. Once stalls have, moves get so short that they are seldom stalled.
        let missing = if spare > 0.0 { 0.0 } else { 1.0 - clock.left / reserve.max(f64::MIN_POSITIVE) };
        let earned = 0.75 * clock.increment * (1.0 - missing / ALARMING_LOSS).max(LEAST_PACE);
        let limit = MOST_OF_CLOCK * clock.left.min(spare + earned / MOST_OF_CLOCK);
        let share = (spare / moves + earned).min(limit);
        Allowance {
            share,
            most: if self.timing == Timing::Even { share } else { (MOST_SHARES * share).min(limit) },
        }
    }

    /// Whether to begin another iteration after the `finished` ones, which took the part `spent` of
    /// the share. `growth` predicts the factor by which it would raise the nodes so far.
    pub fn begins_another<M: Eq>(
        &self,
        spent: f64,
        finished: &[Iteration<M>],
        growth: impl FnOnce() -> f64,
    ) -> bool {
        /// An iteration that multiplies the nodes by more is too rare to ask the estimator about.
        const MOST_GROWTH: f64 = 4.0;
        let part = |percent: i16| f64::from(percent) / 100.0;
        match (self.timing, finished) {
            (Timing::Even, _) => true,
            (Timing::Learned, [.., third, second, last]) => {
                let Parameters { fit_percent, unstable_percent, falling_percent, decided_percent, .. } =
                    self.parameters;
                let fall: Score = (third.score - last.score).clamp(0, 200);
                let budget = part(fit_percent)
                    * (1.0 + part(unstable_percent) * f64::from(last.best != second.best))
                    * (1.0 + part(falling_percent) * f64::from(fall) / 100.0)
                    * (1.0 - part(decided_percent) * f64::from(expected_result(last.score).abs()));
                spent * MOST_GROWTH < budget || spent < budget && spent * growth() <= budget
            }
            _ => spent < part(self.parameters.soft_percent),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn manager(timing: Timing) -> TimeManager {
        let parameters =
            Parameters { moves_ahead: 10, soft_percent: 60, fit_percent: 120, ..Parameters::SELECTIVE };
        TimeManager { timing, parameters }
    }

    #[test]
    fn a_search_that_takes_all_it_may_never_loses_on_time() {
        for (timing, increment) in [(Timing::Even, 0.0), (Timing::Soft, 0.0), (Timing::Learned, 3.0)] {
            let mut clock = GameClock { left: 300.0, increment, moves_to_go: None };
            assert!((0..500).all(|_| clock.spend(manager(timing).allowance(clock).most)));
        }
        let mut clock = GameClock { left: 130.0, increment: 2.0, moves_to_go: None };
        assert_eq!(manager(Timing::Even).allowance(clock), Allowance { share: 6.5, most: 6.5 });
        assert!(clock.spend(130.0) && !clock.spend(2.1));
    }

    #[test]
    fn the_reserve_outlasts_a_stall_at_any_move_and_fills_up_again() {
        for timing in [Timing::Even, Timing::Soft, Timing::Learned] {
            let mut clock = GameClock { left: 300.0, increment: 3.0, moves_to_go: None };
            for turn in 1..=1000 {
                let stall = if turn % 200 == 50 { 110.0 } else { 0.0 };
                assert!(clock.spend(manager(timing).allowance(clock).most + stall), "{timing:?} {turn}");
            }
        }
    }

    #[test]
    fn a_machine_on_which_every_move_takes_five_times_as_long_loses_no_game() {
        let mut clock = GameClock { left: 300.0, increment: 3.0, moves_to_go: None };
        assert!((0..1000).all(|_| clock.spend(5.0 * manager(Timing::Even).allowance(clock).most)));
        assert!(clock.left > 90.0);
    }

    #[test]
    fn only_learned_timing_goes_by_the_predicted_growth() {
        let finished =
            [Iteration { depth: 1, best: (), score: 0, runner_up: 0, counts: Default::default() }; 3];
        let begins = |timing| {
            [(0.5, 2.0), (0.5, 3.0), (0.9, 1.2), (0.9, 2.0)]
                .map(|(spent, growth)| manager(timing).begins_another(spent, &finished, || growth))
        };
        assert_eq!(begins(Timing::Even), [true; 4]);
        assert_eq!(begins(Timing::Soft), [true, true, false, false]);
        assert_eq!(begins(Timing::Learned), [true, false, true, false]);
    }
}
