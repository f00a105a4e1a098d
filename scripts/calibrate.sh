#!/usr/bin/env bash
# Sets the intervals of the shipped estimators by real searches, for each game and board that has a value network.
# Each is then checked on as many other searches. Run it on an idle machine, and build Makool again afterwards.
set -euo pipefail
cd "$(dirname "$0")/../models"

calibrate() {
    echo "$1, $2"
    makool estimate --game "$1" --agent "$2" --trials 1500 --calibrate "$3.safetensors"
}

for game in awale hawalees loa tictactoe; do calibrate "$game" alphabeta "$game/resources"; done
for game in awale loa tictactoe; do calibrate "$game" net "$game/resources"; done
for board in columns={4..8},seeds={2..4}; do calibrate "hawalees:$board" net hawalees/resources; done
calibrate hawalees:rules=paper net hawalees/resources-paper
calibrate hawalees:rules=paper,sowing=either net hawalees/resources-paper-either
