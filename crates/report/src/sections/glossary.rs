//! The meanings of the technical words that a page uses.

use crate::figure::Panel;
use crate::page::{Block, Section};

/// A term, the words by which a page uses it, and its meaning.
type Entry = (&'static str, &'static [&'static str], &'static str);

#[rustfmt::skip]
const OF_MODELS: &[Entry] = &[
    ("AUC", &["auc"], "The area under the ROC curve: the chance that a row of a class gets a higher score for it than a row of another. Guessing has 0.5, and a perfect model 1."),
    ("committee", &["committee"], "Several networks whose answers are averaged."),
    ("cross-validation", &["cross-validation", "held-out"], "Testing on each part of the rows, called a fold, with a model that has learned from the other folds only. The tested rows are said to be held out."),
    ("damping, mu", &["damping", "mu"], "How cautious the steps of training are."),
    ("discriminant", &["discriminant"], "The mixture of the inputs that best tells the classes apart."),
    ("effective weights", &["effective weights"], "How many of a network's weights the data really determine."),
    ("epoch", &["epoch", "epochs"], "One pass of training over the rows."),
    ("gradient", &["gradient"], "The slope of the error as the weights change. It is 0 at a minimum."),
    ("lm, br, adam, sgd, gd", &["lm", "br", "adam", "sgd", "gd"], "Ways to train a network: Levenberg-Marquardt, the same with Bayesian regularisation, Adam, stochastic gradient descent and plain gradient descent."),
    ("ln", &["ln"], "The natural logarithm. A difference of 0.1 in it is a factor of about 1.1, and one of 0.7 a factor of 2."),
    ("log loss", &["log loss"], "The mean of -ln p, where p is the chance that the model gave the true class. It is 0 for a model that is always sure and right, and punishes sure mistakes most."),
    ("m, b", &["mae"], "The slope and the intercept of the line that best fits the predictions to the true values. A perfect model has 1 and 0."),
    ("MAE", &["mae"], "The mean absolute error: how far off a prediction is on average."),
    ("Mahalanobis classifier", &["mahalanobis"], "It keeps a centre and a spread for each class, and picks the nearest class, with distances counted in that spread. A class of a greater size reaches further."),
    ("majority class", &["majority"], "The commonest class. Always naming it is the plain alternative to a classifier."),
    ("MSE, RMSE", &["mse", "rmse", "mean squared error"], "The mean squared error, and its root. The root is a typical error in the units of what is predicted, in which large errors count most."),
    ("network", &["weights"], "Layers of simple units, joined by the weights that training sets. A shape such as 8-16-1 gives the number of units in each layer."),
    ("probabilistic distance clustering", &["clustering"], "A way to move the centres of the classes towards where the rows lie."),
    ("R", &["r"], "The correlation of the predictions with the true values: 1 if they rise together on a straight line, and 0 if they are unrelated."),
    ("ramp", &["ramps"], "An added input that rises from -1 to 1 over a stretch of another input, which helps a network to learn steps."),
    ("recall, precision", &["recall", "precision"], "The share of a class's rows that were found, and the share of the rows given that class that belong to it."),
    ("tanh, isru, logistic, relu, screlu", &["tanh", "isru", "logistic", "relu", "screlu"], "The curves by which a network's units bend their sums. The first three are shaped like an S, relu cuts off what is negative, and screlu clips to between 0 and 1 and then squares."),
    ("training, validation, test", &["validation", "test"], "The rows that a model learns from, those that choose when it stops, and those that had no say. Only the test rows show fairly how it does on new ones."),
];

#[rustfmt::skip]
const OF_GAMES: &[Entry] = &[
    ("agent", &["agent", "agents"], "A player. After its kind come its options: ms, nodes and depth limit the search for each move, clock gives it time for the whole game, and model, classifier and estimator name its models."),
    ("alpha", &["alpha"], "The score that the side to move is sure of so far in a search. A move that raises it is the best yet, and one that is too good for the opponent to allow cuts the search of that position off."),
    ("alphabeta", &["alphabeta"], "The player that searches with a formula written by hand, and has learned nothing."),
    ("child, sibling", &["child", "siblings"], "The position after a move, and another move of the same position."),
    ("D", &["second is d"], "The move classifier's score for good."),
    ("Elo", &["elo"], "A difference in strength. At 0 a player takes half of the points, at +100 it takes 64%, and at +400 it takes 91%. In brackets is the 95% interval: the range that the games leave likely."),
    ("evaluation", &["evaluation"], "A judgement of a position without any search, by a network or by a formula."),
    ("features", &["features"], "The numbers that describe a position or a move to a model. A set of them has a name and a version, such as onehot-1. In onehot and squares each value of a count has an input of its own, and dense has plain numbers."),
    ("greedy", &["greedy"], "The player that looks only at what its own move does."),
    ("hybrid", &["hybrid"], "The player that searches for captures only, and lets the move classifier break ties."),
    ("iteration", &["iteration", "iterations"], "A search goes one ply deep, then two, and so on. Each of these is an iteration."),
    ("label", &["label"], "The answer that a row is to teach. With margin:0.1, a move is good if its expected result is within 0.1 of the best move's."),
    ("loa", &["loa"], "Lines of Action."),
    ("material", &["material"], "A side's seeds or pieces."),
    ("mcts", &["mcts"], "The player that judges moves by playing many games out at random."),
    ("minimax, alpha-beta", &["minimax", "expectimax"], "Minimax searches every move to a given depth, and alpha-beta finds the same value while it skips moves that cannot matter. Expectimax allows for an opponent who slips."),
    ("mover", &["mover"], "The side to move."),
    ("net", &["net"], "The player that searches with the value network."),
    ("node", &["nodes", "node"], "A position that a search visits."),
    ("ply", &["ply", "plies", "depth"], "One move of one side. The depth of a search is counted in plies."),
    ("principal variation", &["principal variation"], "The line of play that a search expects."),
    ("signed root", &["signed root"], "The square root of a number's size, with its sign kept. It spreads out the small differences."),
    ("transposition table", &["transposition table"], "A search's memory of the positions that it has met."),
];

/// The terms that occur in the sections. Those of games are left out unless the report is about a game.
pub fn blocks(sections: &[Section], is_of_games: bool) -> Vec<Block> {
    let texts = sections.iter().flat_map(|section| &section.blocks).flat_map(texts);
    let words = texts.flat_map(|text| text.split(|letter: char| !letter.is_alphanumeric() && letter != '-'));
    let page = format!(" {} ", words.collect::<Vec<_>>().join(" ").to_lowercase());
    let entries = OF_MODELS.iter().chain(OF_GAMES.iter().filter(|_| is_of_games));
    let used = entries.filter(|(_, words, _)| words.iter().any(|word| page.contains(&format!(" {word} "))));
    let mut terms: Vec<(String, String)> =
        used.map(|&(term, _, meaning)| (term.into(), meaning.into())).collect();
    terms.sort_by_key(|(term, _)| term.to_lowercase());
    Vec::from_iter((!terms.is_empty()).then_some(Block::Terms(terms)))
}

fn texts(block: &Block) -> Vec<&str> {
    match block {
        Block::Subheading(text) | Block::Text(text) | Block::Lead(_, text) => vec![text],
        Block::Terms(terms) => terms.iter().map(|(_, meaning)| meaning.as_str()).collect(),
        Block::Listing(listing) => listing.cells().collect(),
        Block::Figure(figure) => {
            figure.panels.iter().flat_map(labels).chain([figure.caption.as_str()]).collect()
        }
        Block::Html(_) => Vec::new(),
    }
}

fn labels(panel: &Panel) -> Vec<&str> {
    match panel {
        Panel::Chart(chart) => vec![&chart.title, &chart.x.label, &chart.y.label],
        other => vec![other.title()],
    }
}
