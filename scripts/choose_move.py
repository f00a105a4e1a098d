"""Chooses a move with an exported value network, run by onnxruntime.

    makool export --model models/awale/value.safetensors --out value.onnx
    python scripts/choose_move.py value.onnx --moves "F f B"

The rules and the features come from the makool command; the judgement is the network's alone.
"""

import argparse
import json
from pathlib import Path

import numpy as np
import onnxruntime

import makool_cli


def move_values(network: Path, moves: str) -> dict[str, float]:
    """The mover's expected result after each legal move."""
    runtime = onnxruntime.InferenceSession(str(network))
    metadata = runtime.get_modelmeta().custom_metadata_map
    origin, inputs = json.loads(metadata["origin"]), json.loads(metadata["inputs"])
    game = origin["game"]
    now = makool_cli.run("show", game=game, moves=moves)

    def value(move: str) -> float:
        after = makool_cli.run("show", game=game, moves=f"{moves} {move}")
        if after["result"] is not None:
            return {now["to_move"]: 1.0, "draw": 0.0}.get(after["result"], -1.0)
        table = makool_cli.run("features", game=game, features=origin["features"], position=after["position"])
        row = [table["columns"][column["name"]][0] for column in inputs]
        # The network speaks for the side to move, which by now is the opponent unless the mover goes again.
        sign = 1 if after["to_move"] == now["to_move"] else -1
        return sign * float(runtime.run(None, {"input": np.array([row], dtype=np.float32)})[0][0, 0])

    return {move: value(move) for move in now["legal"]}


def main() -> None:
    parser = argparse.ArgumentParser(description="Chooses a move with an exported value network.")
    parser.add_argument("network", type=Path, help="an .onnx file from makool export")
    parser.add_argument("--moves", default="", help="the game so far")
    arguments = parser.parse_args()
    values = move_values(arguments.network, arguments.moves)
    best = max(values, key=lambda move: values[move], default=None)
    print(f"{best} (expected result {values[best]:+.2f})" if best else "the game is over")


if __name__ == "__main__":
    main()
