//! The numbers that decide where the search spends its effort and its time.

use core::ops::RangeInclusive;

/// Which searches a parameter has a say in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// Every selective one.
    Search,
    /// Those of a game with sudden wins.
    Threats,
    /// Those without a cutoff classifier.
    HandSet,
    /// Those, and any whose classifier steers only from a greater depth than 2.
    HandSetMoves,
    /// Those with one.
    Steered,
    /// Those under a game clock.
    Clock,
    /// Those of them whose timing is soft.
    SoftTiming,
    /// Those of them whose timing is learned.
    LearnedTiming,
}

/// One of the [`Parameters`], for whatever sets them by name.
#[derive(Debug)]
pub struct Parameter {
    /// The name of its field.
    pub name: &'static str,
    /// Where it has a say.
    pub scope: Scope,
    /// The values that make sense.
    pub range: RangeInclusive<i16>,
    /// A change that is large enough to show in games.
    pub step: i16,
    /// Its field.
    pub field: fn(&mut Parameters) -> &mut i16,
}

macro_rules! parameters {
    ($($(#[$doc:meta])* $name:ident = $default:literal in $range:expr, step $step:literal, $scope:ident;)*) => {
        /// Every number of the search. Depths are the plies still to search.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct Parameters {
            /// Whether any move or position is reduced or pruned.
            pub reductions: bool,
            /// Whether a stored result of a deeper search stands in for a shallower one.
            pub deeper_hits: bool,
            /// From this depth on, moves are ordered by the move classifier, if there is one.
            pub rate_from: u8,
            $($(#[$doc])* pub $name: i16,)*
        }

        impl Parameters {
            /// For a game whose own have not been tuned.
            pub const SELECTIVE: Parameters =
                Parameters { reductions: true, deeper_hits: true, rate_from: 14, $($name: $default,)* };

            /// Those that can be tuned.
            pub const ALL: &[Parameter] = &[$(Parameter {
                name: stringify!($name),
                scope: Scope::$scope,
                range: $range,
                step: $step,
                field: |parameters| &mut parameters.$name,
            }),*];
        }
    };
}

parameters! {
    /// The first window of an iteration reaches this far from the last score; 0 opens it wide.
    aspiration = 150 in 0..=2000, step 30, Search;

    /// At 1, wins in one move and forced replies cost no depth, in a game that has many of them.
    threats = 1 in 0..=1, step 1, Threats;

    /// Near the leaves, a position with many moves tries this many for each ply of depth.
    moves_per_ply = 3 in 1..=30, step 1, Search;

    /// From this depth on, every child is evaluated before any is searched.
    evaluate_from = 3 in 2..=12, step 1, HandSet;
    /// The distance between evaluation and bound that costs a position one ply.
    gap_per_ply = 150 in 20..=2000, step 40, HandSet;
    /// The most plies that a position loses in that way.
    gap_plies = 2 in 0..=8, step 1, HandSet;
    /// From this depth on, a quiet move after the first loses a ply.
    reduce_from = 3 in 2..=30, step 1, HandSetMoves;
    /// From this depth on, one after the second loses another.
    reduce_late_from = 5 in 2..=30, step 2, HandSetMoves;
    /// From this depth on, one after the first loses one more.
    reduce_more_from = 9 in 2..=30, step 2, HandSetMoves;

    /// From this depth on, the classifier sets each move's effort.
    steer_from = 2 in 2..=12, step 1, Steered;
    /// The plies that a move loses for each unit of log-odds and of ln(depth), in hundredths.
    slope = 70 in 0..=300, step 15, Steered;
    /// Moves lose plies from these log-odds down, in hundredths.
    reduce_below = -140 in -600..=300, step 50, Steered;
    /// Below these log-odds, in hundredths, a move at depth 0 would be pruned.
    prune_below = -320 in -1500..=0, step 60, Steered;
    /// That bound falls by this much with each ply of depth.
    prune_per_ply = 30 in 0..=300, step 15, Steered;
    /// As `moves_per_ply`, under the classifier.
    steered_moves_per_ply = 99 in 1..=99, step 1, Steered;
    /// As `gap_per_ply`, under the classifier.
    steered_gap_per_ply = 300 in 20..=2000, step 80, Steered;
    /// As `gap_plies`, under the classifier.
    steered_gap_plies = 0 in 0..=8, step 1, Steered;

    /// The moves that the time left is shared among.
    moves_ahead = 20 in 2..=100, step 3, Clock;
    /// No iteration begins after this percentage of the move's share.
    soft_percent = 65 in 10..=300, step 15, SoftTiming;
    /// No iteration begins that is predicted to end after this percentage of it.
    fit_percent = 120 in 20..=500, step 25, LearnedTiming;
    /// That grows by this percentage if the best move has just changed.
    unstable_percent = 0 in 0..=400, step 40, LearnedTiming;
    /// And by this one for each 100 points that the score has fallen in two iterations.
    falling_percent = 0 in 0..=400, step 30, LearnedTiming;
    /// It shrinks by this percentage as the expected result goes from even to certain.
    decided_percent = 0 in 0..=95, step 20, LearnedTiming;
}

impl Parameters {
    /// The score is that of plain minimax to the same depth.
    pub const EXACT: Parameters =
        Parameters { reductions: false, deeper_hits: false, ..Parameters::SELECTIVE };
}
