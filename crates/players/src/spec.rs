//! Agents by name: `KIND[:key=value,...]`.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

use makool_data::Kind;
use makool_engine::MAX_DEPTH;
use makool_engine::textbook::Backup;
use makool_engine::time::GameClock;
use makool_rules::spec::{Spec, SpecError};

use crate::agents::GreedyCost;
use crate::models::AnyRules;
use crate::uci::Launch;
use crate::{GameModel, Limits, SearchOptions};

const KINDS: [&str; 10] =
    ["default", "random", "greedy", "minimax", "alphabeta", "net", "hybrid", "expectimax", "mcts", "uci"];
/// The depths of the named levels.
const LEVELS: [(&str, u8); 4] = [("initiation", 2), ("beginner", 4), ("amateur", 8), ("grandmaster", 14)];

/// The longest time that an option may give: a day.
const MAX_MS: f64 = 86_400_000.0;

/// Takes `clock=MS[+INCREMENT]`.
fn take_clock(spec: &mut Spec) -> Result<Option<GameClock>, SpecError> {
    let Some(value) = spec.text("clock") else { return Ok(None) };
    let (left, increment) = value.split_once('+').unwrap_or((&value, "0"));
    let ms = |text: &str, least: f64| text.trim().parse().ok().filter(|ms| (least..=MAX_MS).contains(ms));
    match ms(left, 0.01).zip(ms(increment, 0.0)) {
        Some((left, increment)) => Ok(Some(GameClock { left, increment, moves_to_go: None })),
        None => {
            let expected =
                "the milliseconds for a game, and after a + any for each move, such as 300+3".into();
            Err(SpecError::BadValue { key: "clock", value, expected })
        }
    }
}

/// Where a model or a table comes from.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Source {
    /// The spec does not say, and the agent does what is usual for it.
    #[default]
    Unnamed,
    /// `none`
    None,
    /// `shipped`
    Shipped,
    /// Any other word.
    File(PathBuf),
}

impl Source {
    /// Takes the option `key`, or else `default`.
    fn take(spec: &mut Spec, key: &'static str, default: Source) -> Source {
        match spec.text(key).as_deref() {
            None => default,
            Some("none") => Source::None,
            Some("shipped") if key != "tables" => Source::Shipped,
            Some(path) => Source::File(path.into()),
        }
    }

    pub(crate) fn is_used(&self) -> bool {
        matches!(self, Source::Shipped | Source::File(_))
    }
}

/// How an agent chooses, with the options that only its kind has.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Strategy {
    Random,
    Greedy(GreedyCost),
    Textbook(Backup),
    Search(SearchOptions),
    Hybrid,
    Mcts,
    UciEngine(Launch),
}

/// An agent as the user named it, whatever the game.
#[derive(Clone, Debug, PartialEq)]
pub struct AgentSpec {
    text: String,
    kind: String,
    /// What results and plots call it, if not its text.
    pub name: Option<String>,
    pub(crate) strategy: Strategy,
    /// The limits for a move.
    pub limits: Limits,
    /// The share of its moves that it leaves to chance.
    pub blunder: f64,
    /// The name of a hand-written evaluation other than the baseline.
    pub variant: Option<String>,
    /// The value network.
    pub model: Source,
    /// The endgame table.
    pub tables: Source,
    /// A move classifier or a cutoff classifier.
    pub classifier: Source,
    /// The resource estimator.
    pub estimator: Source,
    /// The proof or the book that it plays by. Only the kind `default` leaves it unnamed.
    pub proof: Source,
    /// The proof-cost estimator.
    pub proof_cost: Source,
}

impl FromStr for AgentSpec {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<AgentSpec, SpecError> {
        let mut spec: Spec = text.parse()?;
        let mut agent = AgentSpec {
            text: text.trim().into(),
            kind: spec.name().into(),
            name: spec.text("name").filter(|name| !name.is_empty()),
            strategy: Strategy::Random,
            limits: Limits::default(),
            blunder: 0.0,
            variant: None,
            model: Source::None,
            tables: Source::None,
            classifier: Source::None,
            estimator: Source::None,
            proof: Source::None,
            proof_cost: Source::None,
        };
        agent.strategy = agent.take_strategy(&mut spec)?;
        if matches!(spec.name(), "minimax" | "alphabeta") {
            agent.variant =
                spec.text("eval").map(|name| name.to_lowercase()).filter(|name| name != "baseline");
        }
        match agent.strategy {
            Strategy::Random | Strategy::Greedy(_) => agent.limits.clock = take_clock(&mut spec)?,
            Strategy::UciEngine(_) => agent.take_limits(&mut spec)?,
            _ => {
                agent.take_limits(&mut spec)?;
                agent.take_helpers(&mut spec)?;
                agent.blunder = spec.number("blunder", 0.0..=1.0)?.unwrap_or(0.0);
            }
        }
        spec.finish()?;
        Ok(agent)
    }
}

impl AgentSpec {
    /// `net` with that model, or without one `alphabeta`. Any path will do, even one with a comma.
    pub fn searching(model: Source, limits: Limits) -> AgentSpec {
        let kind = if model.is_used() { "net" } else { "alphabeta" };
        let file =
            if let Source::File(path) = &model { Some(format!("model={}", path.display())) } else { None };
        let text = joined(kind, file.into_iter().chain(limits.options()));
        AgentSpec { text, limits, model, ..kind.parse().expect("a known kind") }
    }

    /// The agent of a user who names none. The kind `default` is the same with options.
    pub fn user_default() -> AgentSpec {
        "default".parse().expect("a known kind")
    }

    /// Whether the kind is `default`, which stands for another kind in each game.
    pub(crate) fn is_default(&self) -> bool {
        self.kind == "default"
    }

    /// What `default` stands for in a game: `net`, or `alphabeta` if no shipped network covers the rules.
    pub(crate) fn resolved(&self, game: &dyn AnyRules) -> AgentSpec {
        let is_covered = GameModel::open(game, Kind::Positions, None).is_ok();
        let (kind, model) = if is_covered { ("net", Source::Shipped) } else { ("alphabeta", Source::None) };
        AgentSpec { kind: kind.into(), model, ..self.clone() }
    }

    fn take_strategy(&mut self, spec: &mut Spec) -> Result<Strategy, SpecError> {
        Ok(match self.kind.as_str() {
            "random" => Strategy::Random,
            "greedy" => {
                if spec.choice("ties", &[("first", false), ("net", true)])? == Some(true) {
                    self.model = Source::take(spec, "model", Source::Shipped);
                }
                Strategy::Greedy(
                    spec.choice(
                        "cost",
                        &[
                            ("f", GreedyCost::F),
                            ("h", GreedyCost::H),
                            ("d", GreedyCost::D),
                            ("abs", GreedyCost::Abs),
                        ],
                    )?
                    .unwrap_or(GreedyCost::D),
                )
            }
            "minimax" => Strategy::Textbook(Backup::Minimax),
            "expectimax" => {
                self.model = Source::take(spec, "model", Source::None);
                Strategy::Textbook(Backup::Expectimax {
                    slip: spec.number("slip", 0.0..=1.0)?.unwrap_or(0.1),
                })
            }
            "default" | "alphabeta" => Strategy::Search(SearchOptions::take(spec)?),
            "net" => {
                self.model = Source::take(spec, "model", Source::Shipped);
                Strategy::Search(SearchOptions::take(spec)?)
            }
            "hybrid" => {
                self.model = Source::take(spec, "model", Source::None);
                Strategy::Hybrid
            }
            "mcts" => Strategy::Mcts,
            "uci" => Strategy::UciEngine(Launch::take(spec)?),
            _ => return Err(spec.unknown("agent", &KINDS)),
        })
    }

    fn take_limits(&mut self, spec: &mut Spec) -> Result<(), SpecError> {
        self.limits = Limits {
            depth: spec.number("depth", 1..=MAX_DEPTH)?.or(spec.choice("level", &LEVELS)?),
            nodes: spec.number("nodes", 1..=1_000_000_000_000)?,
            ms: spec.number("ms", 0.01..=MAX_MS)?,
            clock: take_clock(spec)?,
        };
        Ok(())
    }

    fn take_helpers(&mut self, spec: &mut Spec) -> Result<(), SpecError> {
        let full = self.is_full_search();
        let hybrid = self.strategy == Strategy::Hybrid;
        self.tables = Source::take(spec, "tables", Source::Unnamed);
        self.classifier =
            Source::take(spec, "classifier", if hybrid { Source::Shipped } else { Source::Unnamed });
        self.estimator = Source::take(spec, "estimator", Source::Unnamed);
        self.proof =
            Source::take(spec, "proof", if self.is_default() { Source::Unnamed } else { Source::None });
        self.proof_cost = Source::take(spec, "proof_cost", Source::Unnamed);
        for (key, source, useful) in [
            ("classifier", &self.classifier, full || hybrid),
            ("estimator", &self.estimator, full),
            ("proof", &self.proof, full),
            ("proof_cost", &self.proof_cost, full),
        ] {
            if source.is_used() && !useful {
                let expected = format!("none, because {} has no use for one", self.kind);
                return Err(SpecError::BadValue { key, value: "...".into(), expected });
            }
        }
        Ok(())
    }

    /// What results and plots call it.
    pub fn label(&self) -> &str {
        self.name.as_deref().unwrap_or(&self.text)
    }

    /// The limits in play: those given, or else the kind's own.
    pub(crate) fn limits_in_play(&self) -> Limits {
        self.limits.or(match self.strategy {
            Strategy::Random | Strategy::Greedy(_) => Limits::default(),
            Strategy::Textbook(_) | Strategy::Hybrid => Limits::depth(4),
            Strategy::Mcts => Limits { nodes: Some(1000), ..Limits::default() },
            Strategy::Search(_) | Strategy::UciEngine(_) => Limits::ms(20.0),
        })
    }

    /// Whether the agent is `net`, which uses every learned model unless it is told not to.
    pub(crate) fn is_net(&self) -> bool {
        self.kind == "net"
    }

    /// Whether the agent is `net` or `alphabeta`.
    pub fn is_full_search(&self) -> bool {
        matches!(self.strategy, Strategy::Search(_))
    }

    /// The options of the full search, if that is what the agent does.
    pub fn search_options(&mut self) -> Option<&mut SearchOptions> {
        if let Strategy::Search(options) = &mut self.strategy { Some(options) } else { None }
    }

    /// The spec with every option spelled out, and with `files` for those that name a file.
    pub(crate) fn in_full(&self, files: &[String]) -> String {
        let own = match &self.strategy {
            Strategy::Random
            | Strategy::Hybrid
            | Strategy::Mcts
            | Strategy::Textbook(Backup::Minimax | Backup::AlphaBeta) => None,
            Strategy::Greedy(cost) => Some(format!("cost={cost:?}").to_lowercase()),
            Strategy::Textbook(Backup::Expectimax { slip }) => Some(format!("slip={slip}")),
            Strategy::UciEngine(launch) => Some(launch.to_string()),
            Strategy::Search(options) => Some(options.in_full()),
        };
        let variant = self.variant.as_ref().map(|name| format!("eval={name}"));
        let blunder = (self.blunder > 0.0).then(|| format!("blunder={}", self.blunder));
        let options = self.limits_in_play().options().chain([own, variant, blunder].into_iter().flatten());
        joined(&self.kind, options.chain(files.iter().cloned()))
    }
}

fn joined(kind: &str, options: impl Iterator<Item = String>) -> String {
    let options = options.collect::<Vec<_>>().join(",");
    if options.is_empty() { kind.into() } else { format!("{kind}:{options}") }
}

impl fmt::Display for AgentSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
