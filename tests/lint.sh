#!/usr/bin/env bash
# Runs the quick linters, which tests/run.sh installs. tests/tidy.sh is the slow one.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# CMake keeps folders in order. This fails if modules include each other in a circle.
grep -roP '#include "\K[^"]+' --include='*.[ch]' client common maps server |
    sed -E 's#^.*/([^/]+/[^/]+)\.[ch]:(.*)\.h$#\1 \2#; t; s#\.[ch]:(.*)\.h$# \1#' | grep -E '^(server|store|maps|arenas|clients|admin|cli|daemon|web)/' | tsort >/dev/null
flake8 client docs tests
shellcheck .ci/run deploy/*.sh deploy/debian/p* tests/*.sh tests/*/*.sh docs/images/*.sh
find client common maps server tests -name '*.[ch]' -print0 | xargs -0 clang-format-14 --dry-run --Werror
