//! What a generated data set says about itself.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize};

use crate::Kind;

/// The version of the data set format.
const FORMAT: u32 = 1;

/// The most numbered columns that one name may stand for.
const LONGEST_RUN: u16 = 1024;

/// The first feature set of the resource estimator, and the later one that has all of its columns.
const COST_SETS: [&str; 2] = ["cost-1", "cost-2"];
/// The columns of that first set, which its files do not list.
const FIRST_COST_INPUTS: &str = "board_size+material+moves+mobility[2]+static_value+learned+depth+inverse_depth\
    +odd_depth+warm+ln_nodes_back[3]+growth_back[3]+first_move_share[2]+value_back[3]+changed_move_back[2]\
    +margin_back[2]+swing+branching+moves_tried+hash_share+ending_share";

/// Today's name for the feature set that a file names. Columns are found by name, so a file may have fewer.
fn current_features(name: &str) -> String {
    if name == COST_SETS[0] { COST_SETS[1] } else { name }.into()
}

fn read_features<'de, D: Deserializer<'de>>(file: D) -> Result<String, D::Error> {
    String::deserialize(file).map(|name| current_features(&name))
}

/// Where generated rows, and any model fitted to them, come from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Origin {
    /// What the rows are.
    pub kind: Kind,
    /// The game's spec, with its rule options.
    pub game: String,
    /// The name and version of the feature set.
    #[serde(deserialize_with = "read_features")]
    pub features: String,
    /// For moves and resources, the hash of the value network that their features come from.
    pub network: Option<String>,
    /// For moves, what makes one good.
    pub label: Option<String>,
}

/// A column that holds a feature.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputColumn {
    /// Its header, which has no space, `+`, `:` or bracket.
    pub name: String,
    /// For a one-hot column, how many inputs it becomes; `None` for a plain number.
    pub levels: Option<u8>,
}

/// All that training needs to know of generated rows. Files hold it as text, in [`Schema::COLUMN`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Schema {
    /// Where the rows come from.
    pub origin: Origin,
    /// The features, or none if the file does not list them.
    pub inputs: Vec<InputColumn>,
}

impl Schema {
    /// The name of the column.
    pub const COLUMN: &str = "dataset";
    /// How its text starts.
    pub const PREFIX: &str = "makool-";
}

/// The inputs in short: `pit[12]:20` stands for `pit_1` to `pit_12`, with 20 levels each.
fn write_inputs(mut inputs: &[InputColumn]) -> String {
    let mut runs = Vec::new();
    while let Some(first) = inputs.first() {
        let stem = first.name.strip_suffix("_1").unwrap_or(&first.name);
        let continues = |&(number, input): &(usize, &InputColumn)| {
            input.levels == first.levels && input.name == format!("{stem}_{number}")
        };
        let count = (1..).zip(inputs).take_while(continues).count();
        let name = if count == 0 { first.name.clone() } else { format!("{stem}[{count}]") };
        runs.push(first.levels.map_or(name.clone(), |levels| format!("{name}:{levels}")));
        inputs = &inputs[count.max(1)..];
    }
    runs.join("+")
}

fn read_inputs(text: &str) -> Option<Vec<InputColumn>> {
    let mut inputs = Vec::new();
    for run in text.split('+') {
        let (name, levels) = match run.split_once(':') {
            Some((name, levels)) => (name, Some(levels.parse().ok().filter(|&levels| levels > 0)?)),
            None => (run, None),
        };
        match name.strip_suffix(']').and_then(|name| name.split_once('[')) {
            Some((stem, count)) => {
                let numbers = 1..=count.parse::<u16>().ok().filter(|&count| count <= LONGEST_RUN)?;
                inputs.extend(numbers.map(|number| InputColumn { name: format!("{stem}_{number}"), levels }));
            }
            None => inputs.push(InputColumn { name: name.into(), levels }),
        }
    }
    Some(inputs)
}

impl fmt::Display for Schema {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.origin)?;
        if self.inputs.is_empty() { Ok(()) } else { write!(f, " inputs={}", write_inputs(&self.inputs)) }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{FORMAT} {} {} {}", Schema::PREFIX, self.kind.name(), self.game, self.features)?;
        for (key, value) in [("net", &self.network), ("label", &self.label)] {
            if let Some(value) = value {
                write!(f, " {key}={value}")?;
            }
        }
        Ok(())
    }
}

impl FromStr for Schema {
    type Err = String;

    fn from_str(text: &str) -> Result<Schema, String> {
        let damaged = || format!("its {} column is damaged: {text:?}", Schema::COLUMN);
        let words: Vec<&str> = text.strip_prefix(Schema::PREFIX).ok_or_else(damaged)?.split(' ').collect();
        crate::files::check_format(words[0].parse().map_err(|_| damaged())?, FORMAT)?;
        let [_, kind, game, features, options @ ..] = words.as_slice() else { return Err(damaged()) };
        let option = |key| options.iter().find_map(|word| word.strip_prefix(key)).map(String::from);
        let origin = Origin {
            kind: kind
                .parse()
                .map_err(|_| format!("its rows are {kind:?}, a kind that this Makool does not know"))?,
            game: game.to_string(),
            features: current_features(features),
            network: option("net="),
            label: option("label="),
        };
        let listed =
            option("inputs=").or_else(|| (*features == COST_SETS[0]).then(|| FIRST_COST_INPUTS.into()));
        let inputs = listed.map_or(Some(Vec::new()), |text| read_inputs(&text));
        Ok(Schema { origin, inputs: inputs.ok_or_else(damaged)? })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_schema_is_read_as_it_was_written() {
        let text = "makool-1 moves awale x-1 net=0f inputs=pit[2]:20+lead+pit_2+lone[1]";
        let schema: Schema = text.parse().unwrap();
        let inputs: Vec<_> = schema.inputs.iter().map(|input| (input.name.as_str(), input.levels)).collect();
        assert_eq!(
            inputs,
            [("pit_1", Some(20)), ("pit_2", Some(20)), ("lead", None), ("pit_2", None), ("lone_1", None)]
        );
        assert_eq!(schema.to_string(), text);
        assert!(text.replace(":20", ":0").parse::<Schema>().unwrap_err().contains("damaged"));
    }
}
