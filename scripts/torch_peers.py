"""Adam and SOAP in PyTorch on one-hot inputs, made as fast as we know how.

Autograd's backward pass through an EmbeddingBag is slow, so the gradient is written out by hand. The
first layer is an embedding bag in both directions: forwards a bag of weights for each row, and
backwards a bag of δs for each input. Rows are dealt into batches once, so that the second kind of
bag is also made once, and each pass takes the batches in a new order.
"""

import time
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor


@dataclass(frozen=True)
class Rows:
    """For each row, the inputs that are on and the target."""

    active: NDArray[np.int32]
    targets: NDArray[np.float32]


@dataclass(frozen=True)
class Recipe:
    """How a peer trains. Its rate rises over the `warmup` share of the steps, and then falls to zero."""

    optimiser: str
    passes: int
    batch: int
    rate: float
    betas: tuple[float, float]
    warmup: float
    penalty: float = 3.0  # λ in SSE + λ·SSW, as in Makool


def sum_bags(table: Tensor, members: Tensor, starts: Tensor) -> Tensor:
    return torch.embedding_bag(table, members, starts)[0]


class Batch:
    """Some rows, by row and by input."""

    def __init__(self, rows: Rows, chosen: NDArray[np.int64], inputs: int) -> None:
        columns = rows.active.shape[1]
        active = rows.active.take(chosen, axis=0).ravel()
        counts = np.bincount(active, minlength=inputs)
        # NumPy sorts 16-bit keys by radix.
        places = np.argsort(active.astype(np.uint16), kind="stable").astype(np.int32)
        self.active = torch.from_numpy(active)
        self.row_starts = torch.arange(0, active.size, columns, dtype=torch.int32)
        self.members = torch.from_numpy(places // columns)
        self.input_starts = torch.from_numpy((counts.cumsum() - counts).astype(np.int32))
        self.targets = torch.from_numpy(rows.targets[chosen, None])


def deal(rows: Rows, order: NDArray[np.int64], size: int, inputs: int) -> list[Batch]:
    return [Batch(rows, chosen, inputs) for chosen in np.array_split(order, max(1, len(order) // size))]


class Network:
    """A value network: isru hidden layers and a tanh output. All its weights are views of one tensor."""

    def __init__(self, tensors: dict[str, NDArray[np.float64]]) -> None:
        layers = range(1, len(tensors) // 2 + 1)
        start = [tensors[f"layer{number}.{kind}"] for number in layers for kind in ("weight", "bias")]
        self.flat = torch.cat([torch.tensor(part, dtype=torch.float32).ravel() for part in start])
        self.gradient = torch.zeros_like(self.flat)

        def views(flat: Tensor) -> list[Tensor]:
            pieces = flat.split([part.size for part in start])
            return [piece.view(part.shape) for piece, part in zip(pieces, start, strict=True)]

        self.parts = views(self.flat)
        self.gradients = views(self.gradient)
        self.weights = self.parts[::2]
        self.biases = self.parts[1::2]
        self.inputs = len(self.weights[0])
        self.one = torch.ones(())

    def forwards(self, batch: Batch) -> tuple[Tensor, list[tuple[Tensor, Tensor]]]:
        """The outputs, and for each hidden layer its outputs and 1/√(1 + x²) of its sums."""
        hidden = []
        sums = sum_bags(self.weights[0], batch.active, batch.row_starts).add_(self.biases[0])
        for weights, biases in zip(self.weights[1:], self.biases[1:], strict=True):
            scale = torch.addcmul(self.one, sums, sums).rsqrt_()
            hidden.append((sums.mul_(scale), scale))
            sums = torch.addmm(biases, sums, weights)
        return sums.tanh_(), hidden

    def differentiate(self, batch: Batch) -> None:
        """Writes the gradient of half the batch's sum of squared errors."""
        outputs, hidden = self.forwards(batch)
        deltas = torch.ops.aten.tanh_backward(outputs - batch.targets, outputs)
        for layer in range(len(hidden), 0, -1):
            values, scale = hidden[layer - 1]
            torch.mm(values.T, deltas, out=self.gradients[2 * layer])
            torch.sum(deltas, 0, out=self.gradients[2 * layer + 1])
            deltas = torch.mm(deltas, self.weights[layer].T).mul_(scale.pow_(3))
        self.gradients[0].copy_(sum_bags(deltas, batch.members, batch.input_starts))
        torch.sum(deltas, 0, out=self.gradients[1])

    def error(self, rows: Rows) -> float:
        """The mean squared error."""
        batches = deal(rows, np.arange(len(rows.targets)), 4096, self.inputs)
        squares = (float((self.forwards(batch)[0] - batch.targets).square().sum()) for batch in batches)
        return sum(squares) / len(rows.targets)


def adam(network: Network, recipe: Recipe) -> Callable[[float], None]:
    """A step of Adam at a given rate: PyTorch's fused kernel, without torch.optim's time round it."""
    steps = torch.zeros(())
    moments = [[torch.zeros_like(network.flat)] for _ in range(2)]

    def step(rate: float) -> None:
        torch.ops.aten._fused_adam_.default(
            [network.flat],
            [network.gradient],
            *moments,
            [],
            [steps.add_(1)],
            lr=rate,
            beta1=recipe.betas[0],
            beta2=recipe.betas[1],
            weight_decay=0.0,
            eps=1e-8,
            amsgrad=False,
            maximize=False,
        )

    return step


def soap(network: Network, recipe: Recipe) -> Callable[[float], None]:
    """The same for heavyball's SOAP."""
    import heavyball

    # Eager: compiling its kernels would need a C++ compiler, and be timed with the first steps.
    heavyball.utils.compile_mode = None
    optimiser = heavyball.SOAP(
        network.parts,
        lr=recipe.rate,
        betas=recipe.betas,
        weight_decay=0.0,
        precondition_frequency=40,
        merge_dims=False,
    )

    def step(rate: float) -> None:
        for part, gradient in zip(network.parts, network.gradients, strict=True):
            part.grad = gradient
        for group in optimiser.param_groups:
            group["lr"] = rate
        optimiser.step()

    return step


def train(network: Network, rows: Rows, recipe: Recipe) -> float:
    """Trains on one thread, and returns the seconds that it took. No error is measured on the way."""
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    step = {"Adam": adam, "SOAP": soap}[recipe.optimiser](network, recipe)
    rng = np.random.default_rng(1)
    began = time.perf_counter()
    batches = deal(rows, rng.permutation(len(rows.targets)), recipe.batch, network.inputs)
    order = np.concatenate([rng.permutation(len(batches)) for _ in range(recipe.passes)])
    progress = (np.arange(len(order)) + 0.5) / len(order)
    rates = recipe.rate * np.interp(progress, [0, recipe.warmup, 1], [0, 1, 0])
    with torch.inference_mode(recipe.optimiser == "Adam"):
        for number, rate in zip(order.tolist(), rates.tolist(), strict=True):
            network.differentiate(batches[number])
            network.gradient.add_(network.flat, alpha=recipe.penalty / len(batches))
            step(rate)
    return time.perf_counter() - began
