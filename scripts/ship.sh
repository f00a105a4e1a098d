#!/usr/bin/env bash
# Copies the models and the report of a run into the repository: scripts/ship.sh runs/GAME
set -euo pipefail
run=${1:?name the folder of a run, such as runs/awale}
game=$(basename "$run")
root=$(dirname "$0")/..

mkdir -p "$root/models/$game" "$root/reports/$game"
for model in "$run"/models/*.safetensors; do
    [[ $(basename "$model") == first-* ]] || cp "$model" "$root/models/$game/"
done
cp "$run/reports/summary.json" "$root/reports/$game/"
# The page goes alone, so it loses its links to the plots' files. On one line it makes a short diff.
sed -E 's# <a href="[^"]*\.(svg|png|csv)">[A-Z]+</a>##g' "$run/reports/index.html" | paste -s -d ' ' - >"$root/reports/$game/index.html"
