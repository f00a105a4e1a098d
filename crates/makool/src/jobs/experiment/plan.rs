//! An experiment's file, and the conditions that it stands for.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use makool_data::options::BadOption;
use makool_data::{Dialect, Kind};
use makool_players::AgentSpec;
use makool_report::Style;
use makool_train::classifier::ClassifierSettings;
use makool_train::{Method, Selection, Training};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::jobs::data::Source;
use crate::jobs::generate::Generation;
use crate::jobs::matches::Duel;

/// The most runs of one experiment.
const MAX_RUNS: usize = 10_000;

/// All settings of one condition.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    pub game: Option<String>,
    pub generate: Option<Generation>,
    pub table: Option<Table>,
    #[serde(default)]
    pub train: Training,
    /// The classifier, in place of a network.
    pub classify: Option<ClassifierSettings>,
    pub tables: Option<Endgames>,
    /// Its agent gets whatever network, classifier and endgame table the run has made.
    #[serde(rename = "match")]
    pub games: Option<Duel>,
}

/// An endgame table to build, as by `tables build`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Endgames {
    pub seeds: u32,
}

/// A file to learn from, with the flags of `train` that say how.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Table {
    #[serde(default)]
    data: PathBuf,
    #[serde(flatten)]
    dialect: Dialect,
    #[serde(flatten)]
    pub selection: Selection,
}

impl Table {
    /// Its files, whose paths lead from the folder `home`.
    pub fn source(&self, home: &Path) -> Source {
        let target_file = self.dialect.target_file.as_ref().map(|path| home.join(path));
        let dialect = Dialect { target_file, ..self.dialect.clone() };
        Source { paths: vec![home.join(&self.data)], dialect, game: None }
    }
}

/// One cell of the grid.
pub struct Cell {
    /// The settings that vary, with their values as text.
    pub varied: Map<String, Value>,
    pub settings: Settings,
    /// The same as the file has them, by which finished work is known again.
    pub written: Value,
}

/// What a file asks for.
pub struct Plan {
    pub seeds: Vec<u32>,
    pub style: Style,
    /// The last setting of the grid changes fastest.
    pub cells: Vec<Cell>,
}

#[derive(Deserialize)]
struct File {
    seeds: Option<Vec<u32>>,
    #[serde(default)]
    grid: Map<String, Value>,
    #[serde(default)]
    figure: Style,
    #[serde(flatten)]
    shared: Map<String, Value>,
}

/// A setting that varies: its name for people, its section and key, and its values.
struct Axis {
    name: String,
    path: Vec<String>,
    values: Vec<Value>,
}

impl Axis {
    /// A value as tables and legends show it. An agent goes by its name.
    fn label(&self, value: &Value) -> String {
        let is_agent = self.path.last().is_some_and(|key| key == "agent" || key == "opponent");
        let agent = value.as_str().filter(|_| is_agent).and_then(|text| text.parse::<AgentSpec>().ok());
        agent.map_or_else(|| as_text(value), |agent| agent.label().into())
    }

    /// The method that alone takes the setting, as in `train.adam.batch`.
    fn method(&self) -> Option<&str> {
        let [_, method, _] = &self.path[..] else { return None };
        Some(method)
    }
}

impl Plan {
    /// Fails with the fault of the text.
    pub fn parse(text: &str) -> Result<Plan, String> {
        let file: File = toml::from_str(text).map_err(|error| error.to_string().trim_end().to_owned())?;
        let seeds = file.seeds.unwrap_or(vec![1]);
        if seeds.is_empty() || (1..seeds.len()).any(|place| seeds[..place].contains(&seeds[place])) {
            return Err("seeds must be a list of different numbers".into());
        }
        let mut cells = vec![(Map::new(), Value::Object(file.shared))];
        let axes = axes(file.grid)?;
        for axis in &axes {
            if seeds.len() * cells.len() * axis.values.len() > MAX_RUNS {
                return Err(format!("it has more than {MAX_RUNS} runs"));
            }
            let mut crossed = Vec::new();
            for (cell, value) in
                cells.iter().flat_map(|cell| axis.values.iter().map(move |value| (cell, value)))
            {
                let (mut varied, mut written) = cell.clone();
                varied.insert(axis.name.clone(), json!(axis.label(value)));
                *place(&mut written, &axis.path).ok_or(format!("{} is no section", axis.path[0]))? =
                    value.clone();
                crossed.push((varied, written));
            }
            cells = crossed;
        }
        let is_used = |method: &str| cells.iter().any(|(_, written)| method_of(written) == method);
        let is_idle = |method: &&&str| cells[0].1["train"].get(**method).is_some() && !is_used(method);
        if let Some(method) = Method::NAMES.iter().find(is_idle) {
            return Err(format!("[train.{method}] does nothing, since no condition has that method"));
        }
        for (varied, written) in &mut cells {
            keep_own_method(written)?;
            // A setting of another method does not vary here.
            let is_foreign = |axis: &&Axis| axis.method().is_some_and(|method| method != method_of(written));
            axes.iter().filter(is_foreign).for_each(|axis| varied[&axis.name] = json!(""));
        }
        let mut seen = HashSet::new();
        cells.retain(|cell| seen.insert(cell.clone()));

        let cell = |(varied, written): (_, Value)| {
            // TOML's own reader says in which key a fault lies.
            let table = toml::Value::try_from(&written).map_err(|error| error.to_string())?;
            let settings: Settings =
                table.try_into().map_err(|error| error.to_string().trim_end().replace('\n', " "))?;
            settings.check().map_err(|error| error.0)?;
            if settings.classify.is_some() && written.get("train").is_some() {
                return Err("it has both [train] and [classify]".into());
            }
            if let Some(key) = ["seed", "out"].iter().find(|key| written["match"].get(key).is_some()) {
                return Err(format!("[match] takes no {key}, since each run has its own"));
            }
            Ok::<_, String>(Cell { varied, settings, written })
        };
        Ok(Plan { seeds, style: file.figure, cells: cells.into_iter().map(cell).collect::<Result<_, _>>()? })
    }
}

impl Settings {
    fn check(&self) -> Result<(), BadOption> {
        self.train.check()?;
        self.classify.iter().try_for_each(ClassifierSettings::check)?;
        if let Some(table) = &self.table {
            table.dialect.check()?;
            table.selection.check()?;
        }
        let fault = match (&self.game, &self.generate, &self.table, &self.games) {
            (_, None, None, None) => "it needs [table], [generate] or [match]",
            (_, Some(_), Some(_), _) => "it has both [table] and [generate]",
            (_, _, Some(table), _) if table.data.as_os_str().is_empty() => "[table] needs data, its file",
            (None, Some(_), ..) | (None, .., Some(_)) => "[generate] and [match] need a game",
            (_, None, None, _) if self.classify.is_some() => "[classify] needs [table] or [generate]",
            (.., None) if self.tables.is_some() => "[tables] needs [match]",
            (_, Some(rows), _, Some(_)) if !self.can_play_by(rows.kind()) => {
                "[match] needs a network for positions, or with [classify] a classifier of moves or cutoffs"
            }
            _ => return Ok(()),
        };
        Err(BadOption(fault.into()))
    }

    /// Whether an agent can use what is fitted to rows of that kind.
    fn can_play_by(&self, kind: Kind) -> bool {
        match self.classify {
            Some(_) => matches!(kind, Kind::Moves | Kind::Cutoffs),
            None => kind == Kind::Positions && self.train.method != Some(Method::Auto),
        }
    }
}

fn method_of(written: &Value) -> &str {
    written["train"]["method"].as_str().unwrap_or(Method::Lm.name())
}

/// Adds the section of a condition's own method, such as `[train.adam]`, to `[train]`, and drops those of the others.
fn keep_own_method(written: &mut Value) -> Result<(), String> {
    let own = method_of(written).to_owned();
    let Some(train) = written.get_mut("train").and_then(Value::as_object_mut) else { return Ok(()) };
    for &method in Method::NAMES {
        match train.shift_remove(method) {
            Some(Value::Object(options)) if method == own => train.extend(options),
            Some(Value::Object(_)) | None => {}
            Some(_) => {
                return Err(format!("train.{method} must be a section, with the options of that method"));
            }
        }
    }
    Ok(())
}

/// Adds each setting within `value` to the list, with its section and key.
fn list_settings(path: Vec<String>, value: Value, listed: &mut Vec<(Vec<String>, Value)>) {
    let Value::Object(section) = value else { return listed.push((path, value)) };
    for (key, value) in section {
        list_settings([&path[..], &[key]].concat(), value, listed);
    }
}

/// A bare key of the grid is `game`, or else a setting of `[train]`.
fn axes(grid: Map<String, Value>) -> Result<Vec<Axis>, String> {
    let mut listed = Vec::new();
    for (key, value) in grid {
        let is_bare = !value.is_object() && key != "game" && !key.contains('.');
        let section = is_bare.then_some("train");
        list_settings(
            section.into_iter().chain(key.split('.')).map(String::from).collect(),
            value,
            &mut listed,
        );
    }
    let axis = |(path, values): &(Vec<String>, Value)| {
        let is_unique = listed.iter().filter(|other| other.0.last() == path.last()).count() == 1;
        let name = path[if is_unique { path.len() - 1 } else { 0 }..].join(".");
        let values = values.as_array().filter(|values| !values.is_empty());
        let values = values.ok_or(format!("{name} in [grid] must be a list of the values to try"))?;
        Ok(Axis { name, path: path.clone(), values: values.clone() })
    };
    listed.iter().map(axis).collect()
}

fn place<'a>(written: &'a mut Value, path: &[String]) -> Option<&'a mut Value> {
    path.iter()
        .try_fold(written, |section, key| Some(section.as_object_mut()?.entry(key).or_insert(json!({}))))
}

fn as_text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(as_text).collect::<Vec<_>>().join(","),
        other => other.to_string(),
    }
}
