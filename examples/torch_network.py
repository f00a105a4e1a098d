"""Trains a value network for Awale in PyTorch, and lets it play inside Makool's search at full speed.

python examples/torch_network.py value.safetensors
"""

import argparse
from pathlib import Path

import torch
from torch import nn

import makool

GAME = "awale"
BATCH = 256


def trained(rows: int, epochs: int) -> nn.Sequential:
    frame = makool.generate(GAME, rows=rows)
    inputs = torch.tensor([makool.State(GAME, position).inputs() for position in frame["position"]])
    targets = torch.tensor(frame["target"].to_list()).unsqueeze(1)
    torch.manual_seed(1)
    network = nn.Sequential(
        nn.Linear(inputs.shape[1], 32), nn.ReLU(), nn.Linear(32, 16), nn.ReLU(), nn.Linear(16, 1), nn.Tanh()
    )
    optimiser = torch.optim.Adam(network.parameters(), lr=3e-3)
    for _ in range(epochs):
        for batch in torch.randperm(rows).split(BATCH):
            optimiser.zero_grad()
            torch.autograd.backward(nn.functional.mse_loss(network(inputs[batch]), targets[batch]))
            optimiser.step()
    return network


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("--rows", type=int, default=100_000)
    arguments = parser.parse_args()
    makool.save_value_network(arguments.out, GAME, trained(arguments.rows, epochs=4))
    result = makool.match(GAME, f"net:model={arguments.out},depth=6", "alphabeta:depth=6", games=100)
    speed = result["pace"][0]["nodes_per_second"]
    print(f"Against alphabeta at depth 6: {result['score']:.1%}, at {speed:,.0f} nodes a second")


if __name__ == "__main__":
    main()
