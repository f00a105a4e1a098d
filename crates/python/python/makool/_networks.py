"""Value networks that were trained elsewhere."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from . import _native
from ._options import Path, encoded

TORCH_FUNCTIONS = {"Tanh": "tanh", "ReLU": "relu", "Sigmoid": "logistic"}
# These do nothing to a row once training is over.
TORCH_IDLE = {"Dropout", "Flatten", "Identity"}


def save_value_network(
    path: Path,
    game: str,
    layers: Iterable[Any],
    *,
    features: str | None = None,
    activation: str | None = None,
    output: str | None = None,
) -> None:
    """Writes a model file for the agent `net:model=PATH`.

    The network takes `State.inputs(features)`, and gives the result that the side to move can expect.
    `layers` is a PyTorch `Sequential`, or for each layer its weights [inputs, units] and its biases. Those
    also need an `activation` (tanh, relu, logistic, isru or screlu), and have a tanh `output` unless that
    is "linear".
    """
    source = "arrays"
    if hasattr(layers, "state_dict"):
        if activation or output:
            raise ValueError("a Sequential has its own activation and output")
        layers, activation, output = _from_torch(layers)
        source = "PyTorch"
    if activation is None:
        raise ValueError("name the hidden units' function, such as activation='relu'")

    arrays = [(np.asarray(weights, float), np.asarray(biases, float)) for weights, biases in layers]
    sizes = [len(weights) for weights, _ in arrays[:1]]
    for number, (weights, biases) in enumerate(arrays, 1):
        if weights.shape != (sizes[-1], *biases.shape) or biases.ndim != 1:
            shapes = f"weights of shape {weights.shape} and biases of shape {biases.shape}"
            raise ValueError(f"layer {number} has {shapes}; they must be [inputs, units] and [units]")
        sizes.append(len(biases))
    shape = encoded(
        features=features,
        sizes=sizes,
        activation=activation,
        output=output or "tanh",
        source=f"makool.save_value_network, from {source}",
    )
    flat = np.concatenate([[], *(array.ravel() for layer in arrays for array in layer)])
    _native.save_value_network(path, game, shape, flat)


def _from_torch(sequential: Any) -> tuple[list[Any], str, str]:
    """The layers, the function of the hidden ones, and that of the last."""
    if type(sequential).__name__ != "Sequential":
        raise ValueError("of PyTorch's modules, only a Sequential says in which order its layers run")
    layers = []
    functions = []
    for module in sequential:
        name = type(module).__name__
        if name == "Linear":
            biases = [0] * module.out_features if module.bias is None else module.bias.tolist()
            layers.append((module.weight.T.tolist(), biases))
            functions.append("linear")
        elif name in TORCH_FUNCTIONS and functions[-1:] == ["linear"]:
            functions[-1] = TORCH_FUNCTIONS[name]
        elif name not in TORCH_IDLE:
            raise ValueError(
                f"Makool cannot run {name} there; each Linear may be followed by Tanh, ReLU or Sigmoid"
            )
    if len(set(functions[:-1])) != 1:
        raise ValueError("the network needs hidden layers, all with the same function")
    return layers, functions[0], functions[-1]
