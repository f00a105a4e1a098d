#!/usr/bin/env bash
# Copies the models and the report of a run into the repository: scripts/ship.sh runs/GAME, or runs/GAME/proofs
set -euo pipefail
run=${1:?name the folder of a run, such as runs/awale}
root=$(dirname "$0")/..
if [[ $(basename "$run") == proofs ]]; then
    game=$(basename "$(dirname "$run")")
    models=$run report=$run/report shipped=$root/reports/$game-proofs
else
    game=$(basename "$run")
    models=$run/models report=$run/reports shipped=$root/reports/$game
fi

mkdir -p "$root/models/$game" "$shipped"
cp "$models"/*.safetensors "$root/models/$game/"
cp "$report/summary.json" "$shipped/"
# The page goes alone, so it loses its links to the plots' files. On one line it makes a short diff.
sed -E 's# <a href="[^"]*\.(svg|png|pdf|csv)">[A-Z]+</a>##g' "$report/index.html" | paste -s -d ' ' - >"$shipped/index.html"
