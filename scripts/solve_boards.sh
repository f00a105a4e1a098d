#!/usr/bin/env bash
# Tries to solve Al-Hawalees under other rules than the standard ones, into runs/proofs:
#     scripts/solve_boards.sh columns=5,seeds=3 rules=paper
# Each gets MINUTES (15), and a finished proof goes through both checkers. The same command goes on.
set -euo pipefail

for options in "$@"; do
    game=hawalees:$options
    proof=runs/proofs/${options//[=,]/-}.proof
    built=$(makool proof build --game "$game" --minutes "${MINUTES:-15}" --out "$proof")
    echo "$built"
    [[ $built == "Still open"* ]] || python3 "$(dirname "$0")/check_proof.py" --game "$game" "$proof"
done
