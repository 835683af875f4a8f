#!/usr/bin/env bash
# Runs clang-tidy, on the build trees that tests/run.sh and tests/fuzz.sh have made.
# tests/web.sh covers the browser's files.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

tidy() {
    xargs -0 -n 4 -P "$(nproc)" clang-tidy-14 -p "$1" --quiet 2>&1 | sed '/warnings\? generated\.$/d'
}

find client common maps server tests -name '*.c' -print0 | grep -zv -e ^tests/fuzz/ -e ^tests/coverage/ -e ^client/browser/ |
    tidy build-tests
find tests/fuzz -name '*.c' -print0 | tidy build-fuzz
echo "clang-tidy found nothing."
