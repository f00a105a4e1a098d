//! `alphabeta` and `net`: the engine's search, with its tables, its threads and its time.

use makool_engine::cost::{CostFeatures, PreviousSearch, WARM_ITERATIONS};
use makool_engine::cutoffs::{CutoffClassifier, Selective};
use makool_engine::features::Learnable;
use makool_engine::time::TimeManager;
use makool_engine::{
    Clock, Counts, FullSearch, Iteration, Knowledge, MAX_DEPTH, Parameters, Root, Score, SearchTables, Trace,
};
use makool_rules::{History, Side, with_cpu};

use super::table_size::{self, FIRST_NODES_PER_MS};
use crate::estimator::{Budget, Estimator};
use crate::{Agent, AgentFactory, Answer, Choice, Limits, MoveTimer, SearchOptions, Watch};

/// Fewer nodes than this say more about a search's set-up than about its speed.
const TIMED_NODES: u64 = 2000;

/// The full search, with whatever knowledge it is given. Clones share the transposition table.
#[derive(Clone)]
pub struct Searcher<G: Learnable> {
    knowledge: Knowledge<G>,
    cutoffs: Option<CutoffClassifier>,
    estimator: Option<Estimator>,
    /// Whether the estimator was named. It then sizes the table for every move without a time limit, and skips
    /// iterations under any limit, not only under a game clock.
    budgets: bool,
    manager: TimeManager,
    options: SearchOptions,
    tables: SearchTables,
    /// The size that the transposition table has at the start of a game.
    first_bytes: usize,
    nodes_per_ms: f64,
    finished: Vec<Iteration<G::Move>>,
    previous: Option<PreviousSearch>,
}

impl<G: Learnable> Searcher<G> {
    pub(crate) fn new(factory: &AgentFactory<G>, options: SearchOptions) -> Self {
        let budgets = factory.spec.estimator.is_used() && factory.estimator.is_some();
        let first_bytes = table_size::by_rule(&factory.game, factory.limits(), options.hash);
        Searcher {
            knowledge: factory.knowledge.clone(),
            cutoffs: factory.cutoffs.clone(),
            estimator: factory.estimator.clone(),
            budgets,
            manager: TimeManager { timing: factory.timing(), parameters: options.parameters::<G>() },
            options,
            tables: SearchTables::new(first_bytes),
            first_bytes,
            nodes_per_ms: FIRST_NODES_PER_MS,
            finished: Vec::new(),
            previous: None,
        }
    }

    /// The iterations that the last search finished, from depth 1 on.
    pub fn finished(&self) -> &[Iteration<G::Move>] {
        &self.finished
    }

    /// The size of the transposition table.
    pub fn table_bytes(&self) -> usize {
        self.tables.table().bytes()
    }

    /// How much of it is in use.
    pub fn bytes_used(&self) -> usize {
        self.tables.table().bytes_used()
    }

    /// What the resource estimator sees of a search of this position from a clear table.
    pub fn cost_features(&mut self, history: &History<G>) -> CostFeatures {
        let learned = self.knowledge.value.is_some();
        CostFeatures::new(history.game(), history.position(), &mut self.knowledge.value, learned)
    }

    /// What the estimator sees of the next search in a game, which starts from the table of the last one.
    pub fn features_in_play(&mut self, history: &History<G>) -> CostFeatures {
        let mut features = self.cost_features(history);
        features.previous = self.previous;
        features
    }

    /// Forgets all earlier searches.
    pub fn clear(&mut self) {
        self.tables.clear();
        self.previous = None;
    }

    /// Searches on as many threads as the options say. The helpers share nothing but the
    /// transposition table, and what they leave in it speeds the main search up.
    pub fn search(&mut self, history: &History<G>, timer: &MoveTimer, watch: Watch<G>) -> Choice<G> {
        self.finished.clear();
        if let Some((best, score)) =
            self.knowledge.table.as_ref().and_then(|table| table.winning_move(history))
        {
            let counts = Counts { table_hits: 1, ..Counts::default() };
            return Choice { score: Some(score), counts, ..Choice::bare(best) };
        }
        if self.budgets {
            self.grow_table(history, timer);
        }
        self.tables.age();
        let helpers_timer = &MoveTimer::start(Limits::default());
        std::thread::scope(|scope| {
            let spawn = |number| {
                let helper = self.clone();
                scope.spawn(move || helper.help(history, number, helpers_timer))
            };
            let helpers: Vec<_> = (1..self.options.threads).map(spawn).collect();
            let mut choice = self.deepen(history, timer, watch);
            helpers_timer.stop();
            choice.counts.nodes += helpers.into_iter().filter_map(|helper| helper.join().ok()).sum::<u64>();
            choice
        })
    }

    /// Searches on one thread by the untuned hand-set rules, and shows `trace` the moves. These searches train the
    /// cutoff classifier. It would only confirm its own mistakes if it steered them, and it plays worse if they
    /// use the tuned rules, which reduce more.
    pub fn trace(&mut self, history: &History<G>, limits: Limits, trace: &mut dyn Trace) {
        self.tables.age();
        let mut root = Root::of(history);
        let timer = MoveTimer::start(limits);
        let Parameters { aspiration, steer_from, reductions, deeper_hits, .. } = self.manager.parameters;
        let parameters =
            Parameters { aspiration, steer_from, reductions, deeper_hits, ..Parameters::SELECTIVE };
        let policy = Selective { parameters, classifier: None, trace: Some(trace) };
        let mut search = FullSearch::new(&mut root, &mut self.knowledge, &mut self.tables, policy, &timer);
        with_cpu!(|cpu| search.deepen(cpu, timer.max_depth(), |_, _| true));
    }

    fn policy<'t>(&self) -> Selective<'t> {
        Selective { parameters: self.manager.parameters, classifier: self.cutoffs.clone(), trace: None }
    }

    fn budget(&self, timer: &MoveTimer) -> Budget {
        table_size::budget(timer.limits, timer.allowed_ms(), self.nodes_per_ms, self.options.hash)
    }

    /// Lets the transposition table grow to what the estimator expects the search to need. Under a time limit it
    /// keeps the size that it was made with, since to get the memory can take longer than the whole search.
    fn grow_table(&mut self, history: &History<G>, timer: &MoveTimer) {
        if timer.limits.is_timed() {
            return;
        }
        let features = self.cost_features(history);
        let budget = self.budget(timer);
        let Some(estimator) = &mut self.estimator else { return };
        let wanted = table_size::by_estimate(estimator, &features, budget, timer.max_depth());
        if wanted >= 2 * self.table_bytes() {
            self.tables = SearchTables::new(wanted);
            self.previous = None;
        }
    }

    fn deepen(&mut self, history: &History<G>, timer: &MoveTimer, watch: Watch<G>) -> Choice<G> {
        let share = timer.manage(&self.manager);
        let is_forced = timer.limits.is_timed() && history.legal().len() == 1;
        let predicts = self.estimator.is_some() && !is_forced && (self.budgets || share.is_some());
        let features = if predicts { self.features_in_play(history) } else { CostFeatures::default() };
        let budget = self.budget(timer);

        let mut root = Root::of(history);
        let policy = self.policy();
        let mut search = FullSearch::new(&mut root, &mut self.knowledge, &mut self.tables, policy, timer);
        let last = with_cpu!(|cpu| search.deepen(cpu, timer.max_depth(), |search, iteration| {
            self.finished.push(*iteration);
            watch(&choice_of(search, iteration));
            let finished = &self.finished[..];
            let growth = |estimator: &mut Estimator| estimator.growth(&features, finished);
            let is_affordable = |estimator: &mut Estimator| {
                let nodes = growth(estimator) * iteration.counts.nodes as f64;
                finished.len() < WARM_ITERATIONS || estimator.fits(nodes, budget)
            };
            let has_time = share.is_none_or(|share| {
                let growth = || self.estimator.as_mut().map_or(1.0, growth);
                self.manager.begins_another(timer.used_ms() / share, finished, growth)
            });
            !is_forced && has_time && (!self.budgets || self.estimator.as_mut().is_none_or(is_affordable))
        }));
        let choice = choice_of(&search, &last);

        if last.counts.nodes > TIMED_NODES && timer.limits.is_timed() {
            self.nodes_per_ms = last.counts.nodes as f64 / timer.elapsed_ms();
        }
        if let Some(last) = self.finished.last().filter(|_| !is_forced) {
            self.previous = Some(PreviousSearch { depth: last.depth, nodes: last.counts.nodes });
        }
        choice
    }

    /// A helper thread's search, and its nodes. Every other helper skips every other depth, to run ahead.
    fn help(mut self, history: &History<G>, number: usize, timer: &MoveTimer) -> u64 {
        let mut root = Root::of(history);
        let policy = self.policy();
        let mut search = FullSearch::new(&mut root, &mut self.knowledge, &mut self.tables, policy, timer);
        for depth in (2..=MAX_DEPTH).step_by(1 + number % 2).take_while(|_| !timer.is_up(0)) {
            with_cpu!(|cpu| search.iterate(cpu, depth));
        }
        search.counts().nodes
    }
}

/// The exact score of each legal move at `depth`, unless the search is stopped.
pub(crate) fn move_scores<G: Learnable>(
    search: &mut FullSearch<G>,
    history: &History<G>,
    depth: u8,
) -> Option<Vec<Score>> {
    history.legal().into_iter().map(|mv| with_cpu!(|cpu| search.score_move(cpu, mv, depth))).collect()
}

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

impl<G: Learnable> Agent<G> for Searcher<G> {
    fn new_game(&mut self, _: Side, _: u64) {
        // A table that the estimator grew in one game must not change the play in the next.
        if self.table_bytes() > self.first_bytes {
            self.tables = SearchTables::new(self.first_bytes);
        }
        self.clear();
    }

    fn think(&mut self, history: &History<G>, timer: &MoveTimer, watch: Watch<G>) -> Answer<G> {
        Ok(self.search(history, timer, watch))
    }

    fn prepare(&mut self, history: &History<G>, timer: &MoveTimer) -> u8 {
        self.grow_table(history, timer);
        history.game().usual_depth()
    }

    fn score_moves(&mut self, history: &History<G>, depth: u8, timer: &MoveTimer) -> Option<Vec<Score>> {
        let mut root = Root::of(history);
        let policy = self.policy();
        let mut search = FullSearch::new(&mut root, &mut self.knowledge, &mut self.tables, policy, timer);
        move_scores(&mut search, history, depth)
    }
}
