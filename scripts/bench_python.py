"""The Python package against its peers: random games against OpenSpiel, and fits against MLPRegressor.

    python scripts/bench_python.py Concrete_Data.csv winequality-red.csv

Needs the package, and `pip install open_spiel`. Everything runs on one thread.
"""

import argparse
import random
import time
import warnings
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd
import pyspiel
from sklearn.compose import TransformedTargetRegressor
from sklearn.exceptions import ConvergenceWarning
from sklearn.model_selection import KFold, cross_validate
from sklearn.neural_network import MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from threadpoolctl import threadpool_limits

import makool
import makool_cli

SHAPE = (10, 5)
GAMES = 2000


def our_game(chance: random.Random) -> int:
    state, plies = makool.State("awale"), 0
    while legal := state.legal():
        state, plies = state.after(chance.choice(legal)), plies + 1
    return plies


def their_game(game: Any, chance: random.Random) -> int:
    state, plies = game.new_initial_state(), 0
    while legal := state.legal_actions():
        state.apply_action(chance.choice(legal))
        plies += 1
    return plies


def games() -> None:
    oware, chance = pyspiel.load_game("oware"), random.Random(1)
    players = {"makool.State": partial(our_game, chance), "OpenSpiel": partial(their_game, oware, chance)}
    best = dict.fromkeys(players, 0.0)
    for name, play in 3 * list(players.items()):
        start = time.perf_counter()
        plies = sum(play() for _ in range(GAMES))
        best[name] = max(best[name], plies / (time.perf_counter() - start))
    rows = [[name, f"{speed:,.0f}", f"{speed / best['OpenSpiel']:.2f}"] for name, speed in best.items()]
    makool_cli.print_table(["Random Awale games", "Moves a second", "÷ OpenSpiel"], rows)


def candidates(seed: int) -> dict[str, dict[str, Any]]:
    """For each method a few settings, of which the best counts."""

    def theirs(**settings: Any) -> Any:
        network = MLPRegressor(hidden_layer_sizes=SHAPE, activation="tanh", random_state=seed, **settings)
        return TransformedTargetRegressor(
            make_pipeline(StandardScaler(), network), transformer=StandardScaler()
        )

    def ours(**settings: Any) -> Any:
        return makool.LMRegressor(SHAPE, split=(1, 0, 0), random_state=seed, threads=1, **settings)

    alphas = [0.01, 0.1, 1.0, 3.0, 10.0]
    return {
        "Adam": {
            f"alpha={alpha}, rate={rate}": theirs(alpha=alpha, learning_rate_init=rate, max_iter=2000)
            for alpha in [0.001, *alphas[:3]]
            for rate in [0.001, 0.01]
        },
        "L-BFGS": {f"alpha={alpha}": theirs(solver="lbfgs", alpha=alpha, max_iter=2000) for alpha in alphas},
        "LM": {
            f"decay={decay}, epochs={epochs}": ours(decay=decay, epochs=epochs)
            for decay in [0.03, 0.1, 0.3, 0.6]
            for epochs in [8, 16, 40, 80]
        },
    }


def fits(path: Path, seeds: list[int]) -> None:
    table = pd.read_csv(path, sep=None, engine="python").to_numpy(float)

    def measured(method: str, name: str) -> tuple[float, float]:
        """The mean error, and the seconds of five folds. A seed decides the folds and the first weights."""
        errors, seconds = 0.0, 0.0
        for seed in seeds:
            estimator, folds = candidates(seed)[method][name], KFold(5, shuffle=True, random_state=seed)
            found = cross_validate(
                estimator, table[:, :-1], table[:, -1], cv=folds, scoring="neg_mean_squared_error"
            )
            errors -= found["test_score"].mean()
            seconds += found["fit_time"].sum()
        return errors / len(seeds), seconds / len(seeds)

    results = {
        method: sorted((*measured(method, name), name) for name in settings)
        for method, settings in candidates(0).items()
    }
    goal, their_seconds, _ = min(results["Adam"][0], results["L-BFGS"][0])
    shown = {f"{method}, its best": own[0] for method, own in results.items()}
    if reaching := [result for result in results["LM"] if result[0] <= goal]:
        shown["LM, the quickest that is as good"] = min(reaching, key=lambda result: result[1])
    rows = [
        [method, name, f"{error:.4g}", f"{seconds:.3f}", f"{seconds / their_seconds:.2f}"]
        for method, (error, seconds, name) in shown.items()
    ]
    makool_cli.print_table([path.name, "Settings", "5-fold MSE", "Seconds", "÷ the better peer"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "tables", type=Path, nargs="*", help="CSV files of numbers, each with the target last"
    )
    parser.add_argument("--seeds", type=int, nargs="+", default=[2612, 2613, 2614])
    arguments = parser.parse_args()
    warnings.simplefilter("ignore", ConvergenceWarning)
    games()
    with threadpool_limits(1):
        for path in arguments.tables:
            fits(path, arguments.seeds)


if __name__ == "__main__":
    main()
