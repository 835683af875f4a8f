#!/usr/bin/env bash
# Runs the linters, on the build trees that tests/run.sh and tests/fuzz.sh have made.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

sources() {
    find client common learning maps server tests -name "$1" -print0
}

tidy() {
    xargs -0 -n 4 -P "$(nproc)" clang-tidy-14 -p "$1" --quiet 2>&1 | sed '/warnings\? generated\.$/d'
}

# CMake keeps folders in order. This fails if modules include each other in a circle.
grep -roP '#include "\K[^"]+' --include='*.[ch]' client common learning maps server |
    sed -E 's#^.*/([^/]+/[^/]+)\.[ch]:(.*)\.h$#\1 \2#; t; s#\.[ch]:(.*)\.h$# \1#' | grep -E '^(server|store|maps|arenas|clients|admin|cli|daemon|web)/' | tsort >/dev/null
flake8 docs learning tests
shellcheck .ci/run deploy/*.sh deploy/debian/p* tests/*.sh tests/*/*.sh docs/images/*.sh
sources '*.[ch]' | xargs -0 clang-format-14 --dry-run --Werror
sources '*.c' | grep -zv -e ^tests/fuzz/ -e ^client/browser/ | tidy build-tests
sources '*.c' | grep -z ^tests/fuzz/ | tidy build-fuzz
