//! Options of an agent that can have no effect.

use makool_engine::features::Learnable;
use makool_engine::time::Timing;
use makool_engine::{Parameters, Scope};

use crate::spec::Strategy;
use crate::{AgentFactory, Source};

impl<G: Learnable> AgentFactory<G> {
    /// Whether the parameters of that scope have a say in this agent's play.
    pub fn heeds(&self, scope: Scope) -> bool {
        let Strategy::Search(options) = self.spec.strategy else { return false };
        let is_selective = options.reductions && G::LONGEST.is_none();
        let has_clock = self.spec.limits.clock.is_some();
        match scope {
            Scope::Search => is_selective,
            Scope::Threats => is_selective && self.game.has_sudden_wins(),
            Scope::HandSet => is_selective && self.cutoffs.is_none(),
            Scope::HandSetMoves => {
                is_selective && (self.cutoffs.is_none() || options.parameters::<G>().steer_from > 2)
            }
            Scope::Steered => is_selective && self.cutoffs.is_some(),
            Scope::Clock => has_clock,
            Scope::SoftTiming => has_clock && self.timing() == Timing::Soft,
            Scope::LearnedTiming => has_clock && self.timing() == Timing::Learned,
        }
    }

    /// For each option that changes nothing, a sentence that says why.
    pub fn idle_options(&self) -> Vec<String> {
        let spec = &self.spec;
        let orders = self.knowledge.classifier.is_some();
        let mut idle = Vec::new();
        let mut note = |is_idle: bool, option: &str, reason: &str| {
            idle.extend(is_idle.then(|| format!("{option} has no effect in {spec}: {reason}")));
        };
        if let Strategy::Search(options) = spec.strategy {
            let order_from = options.parameters::<G>().rate_from;
            let deepest = [spec.limits.depth, G::LONGEST].into_iter().flatten().min();
            let is_too_shallow = deepest.is_some_and(|depth| depth < order_from);
            let too_shallow =
                format!("it orders moves only from depth {order_from} on; order_from changes that");
            note(orders && is_too_shallow, "the move classifier", &too_shallow);
            note(!orders && options.order_from.is_some(), "order_from", "no move classifier is named");
            let names_cutoffs = self.cutoffs.is_some() && !orders && spec.classifier.is_used();
            note(names_cutoffs && !self.heeds(Scope::Steered), "classifier", "this search reduces nothing");
            let is_clockless = spec.limits.clock.is_none();
            note(
                options.timing.is_some() && is_clockless,
                "timing",
                "there is no clock, unless a UCI controller sends one",
            );
            let lacks_estimator = options.timing == Some(Timing::Learned) && self.estimator.is_none();
            note(lacks_estimator && !is_clockless, "timing", "there is no estimator, so it is soft");
            for (parameter, _) in
                Parameters::ALL.iter().zip(options.overrides).filter(|pair| pair.1.is_some())
            {
                note(
                    !self.heeds(parameter.scope),
                    parameter.name,
                    "it is for another sort of search or of timing",
                );
            }
        }
        let is_bare_hybrid = spec.strategy == Strategy::Hybrid && spec.classifier == Source::None;
        note(is_bare_hybrid && spec.model.is_used(), "model", "only the classifier would use it");
        idle
    }
}
