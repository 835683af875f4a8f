#!/usr/bin/env bash
# Prints how often each skill beats the one below in every mode, and what thought for folds and for
# the hand is worth. Usage: tests/bench/tournaments.sh BIN_FOLDER [MATCHES]
set -euo pipefail
bot=$1/snakefold-bot
matches=${2:-200}

# duel MIND MIND OPTIONS... plays that many on each of the mode's maps.
duel() {
    printf '%-28s %-6s v %-20s' "${*:3}" "$1" "$2"
    "$bot" tournament --no-replays --matches "$matches" "$@" 2>/dev/null |
        awk -v mind="$1" '$1 == mind && NF == 10 { print $5 "% of " $2 + $3 " (" $6 " to " $7 ")" }'
}

duel hard hard-ignoring-folds --mode territory
duel hard hard-ignoring-folds --cutting
duel hard hard-ignoring-folds --mode trails
duel hard hard-ignoring-hand --handed-fruit
for rules in "--mode territory" "--mode trails" --cutting --handed-fruit "--mode arena" "--mode survival"; do
    read -ra options <<<"$rules"
    duel hard normal "${options[@]}"
    duel normal easy "${options[@]}"
done
