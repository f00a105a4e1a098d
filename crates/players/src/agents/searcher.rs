//! `alphabeta` and `net`: iterative deepening around the engine's search.

use makool_engine::cost::{CostFeatures, WARM_ITERATIONS};
use makool_engine::features::Learnable;
use makool_engine::{
    Clock, Iteration, Knowledge, MAX_DEPTH, Parameters, Root, Score, Search, SearchTables, Selective,
};
use makool_rules::{History, Side, with_cpu};

use crate::estimator::{Budget, Estimator};
use crate::{Agent, Choice, Forfeit, Limits, MoveTimer, SearchOptions, Watch};

const MIB: f64 = 1024.0 * 1024.0;
/// The most hash memory that an agent takes without being told to.
const DEFAULT_MAX_HASH: f64 = 64.0 * MIB;
/// The factor by which the nodes grow over a game's [usual depth](Learnable::DEPTH).
const GROWTH_TO_USUAL_DEPTH: f64 = 201.6;
/// The speed that is assumed until a search has measured it.
const FIRST_NODES_PER_MS: f64 = 15_000.0;
/// The most that one iteration is believed to multiply the nodes by.
const MOST_GROWTH: f64 = 1.5;
/// A table serves the next moves too, so it gets this many times what one search needs.
const SEARCHES_KEPT: usize = 4;

/// The full search, with whatever knowledge it is given.
pub struct Searcher<G: Learnable> {
    knowledge: Knowledge<G>,
    estimator: Option<Estimator>,
    options: SearchOptions,
    memory: SearchTables,
    nodes_per_ms: f64,
    finished: Vec<Iteration<G::Move>>,
}

impl<G: Learnable> Searcher<G> {
    /// Unless the options or the estimator says otherwise, the hash table is sized for `limits`.
    pub(crate) fn new(
        knowledge: Knowledge<G>,
        estimator: Option<Estimator>,
        options: SearchOptions,
        limits: Limits,
    ) -> Self {
        let nodes = [
            limits
                .depth
                .map(|depth| 32.0 * GROWTH_TO_USUAL_DEPTH.powf(f64::from(depth) / f64::from(G::DEPTH))),
            limits.nodes.map(|nodes| nodes as f64),
            limits.ms.map(|ms| ms * FIRST_NODES_PER_MS),
        ];
        let usual = (16.0 * nodes.into_iter().flatten().fold(f64::INFINITY, f64::min))
            .clamp(16_384.0, DEFAULT_MAX_HASH);
        let bytes = if estimator.is_some() { 0.0 } else { options.hash.map_or(usual, |hash| hash * MIB) };
        let memory = SearchTables::new(bytes as usize);
        Searcher {
            knowledge,
            estimator,
            options,
            memory,
            nodes_per_ms: FIRST_NODES_PER_MS,
            finished: Vec::new(),
        }
    }

    /// The iterations that the last search finished, from depth 1 on.
    pub fn finished(&self) -> &[Iteration<G::Move>] {
        &self.finished
    }

    /// The hash memory that is in use.
    pub fn bytes_used(&self) -> usize {
        self.memory.table().bytes_used()
    }

    /// What the resource estimator sees of the position.
    pub fn cost_features(&mut self, history: &History<G>) -> CostFeatures {
        let learned = self.knowledge.value.is_some();
        CostFeatures::new(history.game(), history.position(), &mut self.knowledge.value, learned)
    }

    /// Forgets all earlier searches.
    pub fn clear(&mut self) {
        self.memory.clear();
    }

    /// Searches on as many threads as the options say. The helpers share nothing but the hash
    /// table, and what they leave in it speeds the main search up.
    pub fn search(&mut self, history: &History<G>, timer: &MoveTimer, watch: Watch<G>) -> Choice<G> {
        self.finished.clear();
        if let Some((best, score)) =
            self.knowledge.table.as_ref().and_then(|table| table.winning_move(history))
        {
            let mut choice = Choice { score: Some(score), ..Choice::bare(best) };
            choice.counts.table_hits = 1;
            return choice;
        }
        let cost_features = self.estimator.is_some().then(|| self.cost_features(history));
        if let Some(cost_features) = &cost_features {
            self.make_room(cost_features, timer);
        }
        let helpers_timer = &MoveTimer::start(Limits::default());
        std::thread::scope(|scope| {
            let spawn = |number| {
                let knowledge = self.knowledge.clone();
                let memory = self.memory.clone();
                let parameters = self.options.parameters;
                scope.spawn(move || help(history, knowledge, memory, parameters, number, helpers_timer))
            };
            let helpers: Vec<_> = (1..self.options.threads).map(spawn).collect();
            let mut choice = self.deepen(history, timer, cost_features, watch);
            helpers_timer.end_in(0.0);
            choice.counts.nodes += helpers.into_iter().filter_map(|helper| helper.join().ok()).sum::<u64>();
            choice
        })
    }

    /// Lets the hash table grow to what the deepest search within the budget needs.
    fn make_room(&mut self, cost_features: &CostFeatures, timer: &MoveTimer) {
        let Some(estimator) = &mut self.estimator else { return };
        let depth = estimator.plan(cost_features, budget(timer, &self.options, self.nodes_per_ms));
        let nodes = estimator.nodes::<()>(cost_features, depth.min(timer.max_depth()), &[]);
        let allowed = self.options.hash.map_or(DEFAULT_MAX_HASH, |hash| hash * MIB) as usize;
        let wanted = (SEARCHES_KEPT * estimator.hash_bytes(nodes)).min(allowed);
        if wanted >= 2 * self.memory.table().bytes() {
            self.memory = SearchTables::new(wanted);
        }
    }

    fn deepen(
        &mut self,
        history: &History<G>,
        timer: &MoveTimer,
        cost_features: Option<CostFeatures>,
        watch: Watch<G>,
    ) -> Choice<G> {
        let mut root = Root::of(history);
        let policy = Selective::from(self.options.parameters);
        let mut search = Search::new(&mut root, &mut self.knowledge, &mut self.memory, policy, timer);
        let is_forced = timer.limits.ms.is_some() && history.legal().len() == 1;
        let last = with_cpu!(|cpu| search.deepen(cpu, timer.max_depth(), |search, iteration| {
            self.finished.push(*iteration);
            watch(&choice_of(search, iteration));
            let (Some(estimator), Some(features)) = (&mut self.estimator, &cost_features) else {
                return !is_forced;
            };
            if is_forced || self.finished.len() < WARM_ITERATIONS {
                return !is_forced;
            }
            // A few nodes say more about the set-up than about the speed.
            let nodes = iteration.counts.nodes as f64;
            if nodes > 2000.0 {
                self.nodes_per_ms = nodes / timer.elapsed_ms();
            }
            // The estimator has learned from clear tables. In play, iterations that the table answers
            // can make it predict a growth that never comes.
            let estimate = estimator.nodes(features, iteration.depth + 1, &self.finished).value;
            estimator.fits(estimate.min(MOST_GROWTH * nodes), budget(timer, &self.options, self.nodes_per_ms))
        }));
        choice_of(&search, &last)
    }
}

/// The one form of the search that agents run.
type FullSearch<'a, G> = Search<'a, G, Knowledge<G>, SearchTables, Selective<'a>, MoveTimer>;

fn choice_of<G: Learnable>(search: &FullSearch<G>, iteration: &Iteration<G::Move>) -> Choice<G> {
    let Iteration { best, score, depth, counts, .. } = *iteration;
    let plies = usize::from(depth) - usize::from(!search.stopped());
    Choice {
        best,
        score: Some(score),
        depth,
        counts,
        continuation: search.continuation(best).take(plies).collect(),
    }
}

fn budget(timer: &MoveTimer, options: &SearchOptions, nodes_per_ms: f64) -> Budget {
    let nodes =
        [timer.limits.nodes.map(|nodes| nodes as f64), timer.allowed_ms().map(|ms| ms * nodes_per_ms)];
    Budget {
        nodes: nodes.into_iter().flatten().fold(f64::INFINITY, f64::min),
        bytes: options.hash.map_or(f64::INFINITY, |hash| hash * MIB),
    }
}

/// A helper thread's search. Every other helper skips every other depth, to run ahead.
fn help<G: Learnable>(
    history: &History<G>,
    mut knowledge: Knowledge<G>,
    mut memory: SearchTables,
    parameters: Parameters,
    number: usize,
    timer: &MoveTimer,
) -> u64 {
    let mut root = Root::of(history);
    let mut search = Search::new(&mut root, &mut knowledge, &mut memory, Selective::from(parameters), timer);
    let mut nodes = 0;
    for depth in (2..=MAX_DEPTH).step_by(1 + number % 2).take_while(|_| !timer.is_up(0)) {
        nodes = with_cpu!(|cpu| search.iterate(cpu, depth)).counts.nodes;
    }
    nodes
}

impl<G: Learnable> Agent<G> for Searcher<G> {
    fn new_game(&mut self, _: Side, _: u64) {
        // A table that the estimator grew in one game must not change the play in the next.
        if self.estimator.is_some() {
            self.memory = SearchTables::new(0);
        }
        self.clear();
    }

    fn think(
        &mut self,
        history: &History<G>,
        timer: &MoveTimer,
        watch: Watch<G>,
    ) -> Result<Choice<G>, Forfeit> {
        Ok(self.search(history, timer, watch))
    }

    fn score_moves(&mut self, history: &History<G>, depth: u8, timer: &MoveTimer) -> Option<Vec<Score>> {
        let mut root = Root::of(history);
        let knowledge = &mut self.knowledge;
        let memory = &mut self.memory;
        let mut search =
            Search::new(&mut root, knowledge, memory, Selective::from(self.options.parameters), timer);
        history.legal().into_iter().map(|mv| with_cpu!(|cpu| search.score_move(cpu, mv, depth))).collect()
    }
}
