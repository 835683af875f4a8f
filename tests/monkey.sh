#!/usr/bin/env bash
# Lets the monkey play for a long time, after tests/run.sh has made its build tree.
#   tests/monkey.sh MINUTES [FIRST_SEED]
# With no seed it takes one from the date. BUILD names another build tree.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

if (($# < 1 || $# > 2)); then
    echo "usage: tests/monkey.sh MINUTES [FIRST_SEED]" >&2
    exit 2
fi
build=${BUILD:-build-tests}
cmake --build "$build" --parallel "$(nproc)" --target monkey >/dev/null
exec "$build/testbin/monkey" --minutes "$1" --seed "${2:-$(($(date +%s) % 1000000 * 1000))}"
