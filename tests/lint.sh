#!/usr/bin/env bash
# Runs the quick linters, which tests/run.sh installs. tests/tidy.sh is the slow one.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# CMake keeps folders in order, and this does the same for the modules inside them.
python3 -B tests/include_circles.py
flake8 client docs tests
client/po/update.sh --check
shellcheck .ci/run client/po/*.sh deploy/*.sh deploy/debian/p* tests/*.sh tests/*/*.sh docs/images/*.sh
find client common maps server tests -name '*.[ch]' -print0 | xargs -0 clang-format-14 --dry-run --Werror
