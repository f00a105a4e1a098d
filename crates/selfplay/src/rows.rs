//! The rows of any learned model: generating them, and reading the positions of a user's.

use makool_data::{DataSet, InputColumn, Kind, Observer, Origin, POSITION, Schema};
use makool_engine::features::{Feature, FeatureSet, Learnable};
use makool_players::{AgentFactory, Limits};
use makool_rules::with_game;

use crate::learned::with_model;
use crate::{GameRows, Generator, Label, SelfPlayError, Shard, Size};

/// What to generate.
pub struct Request<G: Learnable> {
    /// What the rows are.
    pub kind: Kind,
    /// For positions: their features.
    pub features: &'static FeatureSet<G>,
    /// For moves: what makes one good.
    pub label: Label,
    /// The rows of all shards together, below 2³¹.
    pub rows: usize,
    /// Which of them to make.
    pub shard: Shard,
    /// Decides all that is random.
    pub seed: u32,
}

impl<G: Learnable> Request<G> {
    /// All of that many rows, with the default label.
    pub fn new(kind: Kind, features: &'static FeatureSet<G>, rows: usize, seed: u32) -> Self {
        Request { kind, features, label: Label::default(), rows, shard: Shard::WHOLE, seed }
    }
}

/// Hands `take` the rows from the agent's games and searches, a batch at a time, and gives the
/// number of games in them.
pub fn generate<G: Learnable, E: From<SelfPlayError>>(
    agent: &AgentFactory<G>,
    request: &Request<G>,
    observer: &dyn Observer,
    take: &mut dyn FnMut(DataSet) -> Result<(), E>,
) -> Result<usize, E> {
    with_model!(request.kind, |M| generate_for::<M, G, E>(agent.clone(), request, observer, take))
}

fn generate_for<M: GameRows, G: Learnable, E: From<SelfPlayError>>(
    mut agent: AgentFactory<G>,
    request: &Request<G>,
    observer: &dyn Observer,
    take: &mut dyn FnMut(DataSet) -> Result<(), E>,
) -> Result<usize, E> {
    let Request { kind, rows, shard, seed, .. } = *request;
    if !M::suits::<G>() {
        return Err(SelfPlayError::Unsuited { game: agent.game.to_string(), kind }.into());
    }
    if agent.spec.is_full_search() {
        let depth = G::LONGEST.unwrap_or(M::effort(&agent.game, Size::Quick).depth);
        agent.spec.limits = agent.spec.limits.or(Limits::depth(depth));
    }
    let mut schema = schema(kind, &agent.game, M::features(&agent.game, Some(request.features.name))?);
    schema.origin.network = agent.value.as_ref().map(|value| value.model.hash());
    M::complete_origin(&mut schema.origin, request);

    let recorder = &|| M::recorder(agent.clone(), request);
    let generator = Generator { recorder, chunk_rows: M::CHUNK_ROWS, rows, shard, seed };
    observer.begin(&format!("self-play for {}", kind.name()), generator.shard_rows());
    let mut all_games = 0;
    for batch in generator.batches(observer) {
        let (batch, games) = batch?;
        all_games += games;
        take(DataSet { schema: Some(schema.clone()), ..batch })?;
    }
    Ok(all_games)
}

/// The schema of rows that have these features, and depend on nothing else.
pub(crate) fn schema<G: Learnable>(kind: Kind, game: &G, (name, features): (&str, Vec<Feature>)) -> Schema {
    let game = game.base_rules().to_string();
    Schema {
        origin: Origin { kind, game, features: name.into(), network: None, label: None },
        inputs: features.into_iter().map(|Feature { name, levels }| InputColumn { name, levels }).collect(),
    }
}

/// The feature columns of a data set. One that does not list them is of a built-in game.
pub fn inputs_of(own: &Schema) -> Result<Vec<InputColumn>, SelfPlayError> {
    if !own.inputs.is_empty() {
        return Ok(own.inputs.clone());
    }
    let Origin { kind, game, features: name, .. } = &own.origin;
    let today = with_game!(game, |game| {
        with_model!(kind, |M| M::features(&game, Some(name))).map(|features| schema(*kind, &game, features))
    })??;
    if today.origin.features != *name {
        let known = today.origin.features;
        return Err(SelfPlayError::UnknownFeatures { game: game.clone(), name: name.clone(), known });
    }
    Ok(today.inputs)
}

/// The set of a position's features that has that name, or else the game's first.
pub fn feature_set<G: Learnable>(
    game: &G,
    name: Option<&str>,
) -> Result<&'static FeatureSet<G>, SelfPlayError> {
    let first = game.feature_sets().first().ok_or(SelfPlayError::NoFeatures(G::NAME))?;
    let Some(name) = name else { return Ok(first) };
    FeatureSet::find(game, &name.to_lowercase()).ok_or_else(|| {
        let known = game.feature_sets().iter().map(|set| set.name).collect::<Vec<_>>().join(", ");
        SelfPlayError::UnknownFeatures { game: game.to_string(), name: name.into(), known }
    })
}

/// Each row's position, with its text: from the column `position`, or from the only column.
pub(crate) fn positions<G: Learnable>(
    game: &G,
    rows: &DataSet,
) -> Result<Vec<(String, G::Position)>, SelfPlayError> {
    let texts: Vec<String> = match &rows.columns[..] {
        [only] => only.values.labels().collect(),
        _ => rows.field(POSITION)?.labels().collect(),
    };
    let parse = |(row, text): (usize, String)| match game.parse_position(&text) {
        Ok(position) => Ok((text, position)),
        Err(error) => Err(SelfPlayError::BadRow { row, reason: error.to_string() }),
    };
    (1..).zip(texts).map(parse).collect()
}
