//! Several networks whose outputs are averaged, with the record of how they were chosen.

use serde::{Deserialize, Serialize};

use crate::training::Stop;
use crate::{Guess, Network, Range};

/// A further input, which rises from -1 to 1 while one of the model's inputs passes through a range.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ramp {
    /// That input's place, from 0.
    pub input: usize,
    /// The range, in scaled units.
    #[serde(flatten)]
    pub range: Range,
}

impl Ramp {
    /// Its value while its input has this one.
    pub fn at(self, input: f64) -> f64 {
        self.range.scale(input).clamp(-1.0, 1.0)
    }
}

/// One network of a committee.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Member {
    /// Its share in the average.
    pub share: f64,
    /// What it takes after the model's own inputs.
    pub ramps: Vec<Ramp>,
    /// Its outputs are linear. Without a hidden layer it is a straight line.
    pub network: Network,
}

impl Member {
    /// Its outputs for one row of the model's inputs.
    pub fn run(&self, inputs: &[f64]) -> Vec<f64> {
        let ramps = self.ramps.iter().map(|ramp| ramp.at(inputs[ramp.input]));
        self.network.run(&inputs.iter().copied().chain(ramps).collect::<Vec<_>>())
    }

    /// Whether it suits a model with that many inputs and outputs.
    pub(crate) fn fits(&self, inputs: usize, outputs: usize) -> bool {
        self.ramps.iter().all(|ramp| ramp.input < inputs && ramp.range.radius() > 0.0)
            && self.network.fits(inputs + self.ramps.len(), outputs)
    }
}

/// The weighted mean of some members' outputs for one row.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Vote {
    /// For each output, the mean.
    pub outputs: Vec<f64>,
    /// For each output, the standard deviation among the members.
    pub spreads: Vec<f64>,
}

impl Vote {
    /// That of a single member.
    pub fn alone(outputs: Vec<f64>) -> Vote {
        Vote { spreads: vec![0.0; outputs.len()], outputs }
    }

    /// What it says of one output.
    pub fn guess(&self, output: usize) -> Guess {
        Guess { value: self.outputs[output], spread: self.spreads[output] }
    }

    /// From each member's share and outputs. The shares must have a sum of 1.
    pub fn of<T: AsRef<[f64]>>(members: &[(f64, T)]) -> Vote {
        let mut vote = Vote::default();
        for output in 0..members.first().map_or(0, |(_, outputs)| outputs.as_ref().len()) {
            let values = || members.iter().map(|(share, outputs)| (share, outputs.as_ref()[output]));
            let mean: f64 = values().map(|(share, value)| share * value).sum();
            vote.outputs.push(mean);
            vote.spreads
                .push(values().map(|(share, value)| share * (value - mean).powi(2)).sum::<f64>().sqrt());
        }
        vote
    }
}

/// What a committee like the saved one said of a row that it had not seen.
#[derive(Clone, Debug, PartialEq)]
pub struct HeldOut {
    /// The row's place in the data set.
    pub row: usize,
    /// The vote. Its shares, too, were chosen without this row.
    pub vote: Vote,
    /// What a straight line said.
    pub line: Vec<f64>,
}

/// How one sort of member did in cross-validation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trial {
    /// The sort, in a few words.
    pub name: String,
    /// How many networks of this sort are averaged.
    pub networks: usize,
    /// The epochs planned for each.
    pub epochs: usize,
    /// Its RMSE on the held-out rows as a share of the mean's, or for classes its log loss.
    pub error: f64,
    /// Its share in the committee.
    pub share: f64,
}

/// How a committee was chosen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Election {
    /// Each sort of member that was tried.
    pub trials: Vec<Trial>,
    /// Into how many folds the rows were dealt.
    pub folds: usize,
    /// The held-out rows that had the inputs of a row that was trained on.
    pub repeated_rows: usize,
    /// Whether the members have learned from all rows. If training was cut short, some lack those of one fold.
    pub is_whole: bool,
    /// Why it ended.
    pub stop: Stop,
    /// The time that it took.
    pub seconds: f64,
}

/// Networks whose outputs are averaged.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Committee {
    /// Their shares have a sum of 1.
    pub members: Vec<Member>,
    /// The straight line that it is compared with.
    pub line: Network,
    /// How it was chosen.
    pub election: Election,
    /// What its figures come from.
    #[serde(skip)]
    pub held_out: Vec<HeldOut>,
}

impl Committee {
    /// The vote on one row of inputs.
    pub fn vote(&self, inputs: &[f64]) -> Vote {
        Vote::of(&self.members.iter().map(|member| (member.share, member.run(inputs))).collect::<Vec<_>>())
    }

    /// The weights of all members together.
    pub fn weight_count(&self) -> usize {
        self.members.iter().map(|member| member.network.weights.len()).sum()
    }
}
