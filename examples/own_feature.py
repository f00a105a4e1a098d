"""Does it help an Awale player to know how many of its pits can sow into the other row?

    python examples/own_feature.py OUT

Fits a network with that feature and one without, matches them at equal depth, and draws a PDF.
"""

import argparse
from collections.abc import Callable
from pathlib import Path

import makool


def plain(state: makool.State) -> dict[str, float]:
    return state.features("tiny")


def with_reach(state: makool.State) -> dict[str, float]:
    dense = state.features("dense")
    # Pits 1 to 6 are the mover's, and 7 to 12 the opponent's.
    reaching = [dense[f"pit_{place + 1}"] >= 6 - place % 6 for place in range(12)]
    return {**plain(state), "own_reach": sum(reaching[:6]), "other_reach": sum(reaching[6:])}


def player(features: Callable[[makool.State], dict[str, float]], rows: int, out: Path) -> makool.AlphaBeta:
    frame = makool.generate("awale", rows=rows, features=features)
    inputs = frame[frame.attrs["features"]]
    model = makool.LMRegressor(hidden=(8, 4), epochs=30).fit(inputs, frame["target"], groups=frame["game_id"])
    model.report(out / features.__name__, inputs, frame["target"], frame["game_id"], width="174mm")
    print(f"{features.__name__}: test MSE {model.summary_['test']['mse']:.4f}")
    return makool.AlphaBeta(model.evaluator(features), depth=3, name=features.__name__)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("--rows", type=int, default=40_000)
    parser.add_argument("--games", type=int, default=100)
    arguments = parser.parse_args()
    new, old = (player(features, arguments.rows, arguments.out) for features in [with_reach, plain])
    result = makool.match("awale", new, old, games=arguments.games, out=arguments.out / "games.json")
    elo = f"{result['elo']:+.0f} ± {result['elo_error']:.0f}"
    print(f"with_reach against plain: {result['score']:.1%}, Elo {elo}")
    print(f"The figure is {arguments.out / 'with_reach' / 'model-regression.pdf'}")


if __name__ == "__main__":
    main()
