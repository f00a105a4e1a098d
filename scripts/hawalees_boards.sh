#!/usr/bin/env bash
# Trains a value network for each Al-Hawalees board but the standard one, into runs/boards.
# A board whose network is there is skipped, so the same command goes on after a kill.
set -euo pipefail
mkdir -p runs/boards
cd runs/boards

for columns in 4 5 6 7 8; do
    for seeds in 2 3 4; do
        game=hawalees:columns=$columns,seeds=$seeds
        network=value-${columns}x$seeds.safetensors
        [[ $columns == 7 && $seeds == 2 || -e $network ]] && continue
        makool generate --game "$game" --rows 250000 --agent alphabeta:depth=4 --out first.parquet
        makool train --data first.parquet --split 96,2,2 --epochs 4 --decay 20 --out first.safetensors
        makool generate --game "$game" --rows 750000 --agent net:model=first.safetensors,depth=4 --seed 2 --out second.parquet
        makool train --data second.parquet --split 96,2,2 --epochs 4 --decay 20 --warm-start first.safetensors --out "$network"
    done
done
