"""The commands `search`, `match`, `grade` and `generate`."""

import json
import os
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from . import _native
from ._agents import Agent, Described, describe
from ._native import State
from ._options import Path, encoded
from ._watch import Watch

Features = Callable[[State], Mapping[str, float]]


def _watch(threads: int | None, progress: bool, *agents: Described | None) -> Watch:
    """Python runs one thread at a time, and on one thread a function with a memory also plays repeatably."""
    calls_python = any(agent is not None and agent.calls_python() for agent in agents)
    return Watch(1 if threads is None and calls_python else threads, progress)


def search(
    state: State, agent: Agent | None = None, *, seed: int = 1, progress: bool = True
) -> dict[str, Any]:
    """The agent's `move`, with the other keys of `makool search --json`. Without one it is `default`."""
    player = None if agent is None else describe(agent)
    with Watch(1, progress) as watch:
        return dict(json.loads(_native.search(state, player, seed, watch)))


def match(
    game: str,
    first: Agent,
    second: Agent,
    games: int = 100,
    *,
    seed: int = 1,
    opening_plies: int | None = None,
    openings: Path | None = None,
    sprt: tuple[float, float] | None = None,
    out: Path | None = None,
    threads: int | None = None,
    progress: bool = True,
) -> dict[str, Any]:
    """Paired games, as by `makool match`, with the keys of its JSON. The result is that of `first`.

    `out` saves the games as .json or .ogn.
    """
    agents = describe(first), describe(second)
    schedule = encoded(games=games, seed=seed, opening_plies=opening_plies, openings=openings, out=out)
    with _watch(threads, progress, *agents) as watch:
        return dict(json.loads(_native.duel(game, agents, schedule, sprt, watch)))


def grade(
    game: str,
    agent: Agent | None,
    truth: Path | Iterable[Path],
    *,
    positions: int | None = None,
    seed: int = 1,
    threads: int | None = None,
    progress: bool = True,
) -> dict[str, Any]:
    """The agent's errors against perfect play, as by `makool grade`, with the keys of its JSON.

    `truth` names one or more endgame tables or files of true values. Without an agent it is `default`.
    """
    player = None if agent is None else describe(agent)
    paths = [truth] if isinstance(truth, str | os.PathLike) else truth
    options = encoded(truth=[os.fspath(path) for path in paths], positions=positions, seed=seed)
    with _watch(threads, progress, player) as watch:
        return dict(json.loads(_native.grade(game, player, options, watch)))


def generate(
    game: str,
    rows: int,
    *,
    kind: str = "positions",
    agent: Agent | None = None,
    features: str | Features | None = None,
    seed: int = 1,
    threads: int | None = None,
    progress: bool = True,
) -> pd.DataFrame:
    """The rows that `makool generate` would write. `attrs["features"]` lists the feature columns.

    `features` is the name of a feature set, or a function from a State to named numbers.
    """
    if callable(features) and kind != "positions":
        raise ValueError("only positions have a choice of features")
    player = None if agent is None else describe(agent)
    options = encoded(kind=kind, rows=rows, features=None if callable(features) else features, seed=seed)
    with _watch(threads, progress, player) as watch:
        columns, names = _native.generate(game, player, options, watch)
        frame = pd.DataFrame(
            {name: cells if dtype == "str" else np.frombuffer(cells, dtype) for name, dtype, cells in columns}
        )
        if callable(features):
            own = _worked_out(features, game, frame["position"], watch)
            frame = _joined(frame.drop(columns=[*names, "dataset"]), own)
            names = list(own.columns)
    frame.attrs["features"] = names
    return frame


def _worked_out(features: Features, game: str, positions: pd.Series, watch: Watch) -> pd.DataFrame:
    rows: list[Mapping[str, float]] = []
    for position in positions:
        watch.show("features", len(rows), len(positions), "")
        rows.append(features(State(game, position)))
    return pd.DataFrame(rows).rename(columns=str)


def _joined(frame: pd.DataFrame, own: pd.DataFrame) -> pd.DataFrame:
    if taken := list(own.columns.intersection(frame.columns)):
        raise ValueError(f"the data set has columns called {taken} already; give those features other names")
    return frame.join(own)
