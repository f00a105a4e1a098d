#!/usr/bin/env bash
# Tries to solve Al-Hawalees under other rules than the standard ones, into runs/proofs:
#     scripts/solve_boards.sh columns=5,seeds=3 rules=paper
# Each gets a proof-cost estimator of its own and then MINUTES (15) of proving. The same command goes on.
set -euo pipefail

for options in "$@"; do
    game=hawalees:$options
    proof=runs/proofs/${options//[=,]/-}.proof
    estimator=$(makool proof learn --game "$game" --rounds 4 --rows 150000 | sed -n 's/^Model: //p')
    [[ $options == *paper* && $options == *columns* ]] && agent=alphabeta || agent=net # No network is shipped for those.
    built=$(makool proof build --game "$game" --agent "$agent:proof_cost=$estimator" --minutes "${MINUTES:-15}" --out "$proof")
    echo "$built"
    [[ $built == "Still open"* ]] || makool proof verify "$proof"
done
