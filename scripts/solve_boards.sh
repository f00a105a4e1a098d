#!/usr/bin/env bash
# Tries to solve Al-Hawalees under other rules than the standard ones, into runs/proofs:
#     scripts/solve_boards.sh columns=5,seeds=3 rules=paper
# Each gets a value network of its own and then MINUTES (15) of proving. The same command goes on.
set -euo pipefail

for options in "$@"; do
    game=hawalees:$options
    folder=runs/proofs/${options//[=,]/-}
    makool pipeline --game "$game" --out "$folder"
    network=$(echo "$folder"/*/models/value.safetensors)
    built=$(makool proof build --game "$game" --agent "net:model=$network" --minutes "${MINUTES:-15}" --out "$folder/proof")
    echo "$built"
    [[ $built == "Still open"* ]] || python3 "$(dirname "$0")/check_proof.py" --game "$game" "$folder/proof"
done
