#!/usr/bin/env bash
# Copies the models of a run into the repository, and rebuilds their page: scripts/ship.sh runs/GAME, or runs/GAME/proofs
set -euo pipefail
run=${1:?name the folder of a run, such as runs/awale}
root=$(dirname "$0")/..
if [[ $(basename "$run") == proofs ]]; then
    game=$(basename "$(dirname "$run")")
    models=$run page=$game-proofs
else
    game=$(basename "$run")
    models=$run/models page=$game
fi

mkdir -p "$root/models/$game"
cp "$models"/*.safetensors "$root/models/$game/"
# The binary holds the shipped models, and plays by them for the page.
cargo build --release --manifest-path "$root/Cargo.toml"
python3 "$root/scripts/reports.py" "$page"
